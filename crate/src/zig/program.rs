//! A tree as a [`Program`]: its Decls are the symbols, and its declared types follow them.

use super::read::string_at;
use super::tree::{DeclId, FieldType, Tree, TypeId};
use crate::base::{Id, Source};
use crate::liveness::{
    Capabilities, Details, Item, ItemCounts, ItemFlags, ItemId, ItemKind, Measure, Name, Program, WrittenName,
};

/// How many of a type's fields its shape lists.
const MOST_FIELDS: usize = 100;

/// What an [`ItemId`] stands for.
#[derive(Debug, Clone, Copy)]
pub enum Definition {
    Decl(DeclId),
    Type(TypeId),
}

impl DeclId {
    pub fn item(self) -> ItemId {
        ItemId(self.0)
    }
}

impl Tree {
    pub(super) fn type_item(&self, ty: TypeId) -> ItemId {
        ItemId::new(self.decls.len() + ty.index())
    }

    pub(super) fn definition(&self, item: ItemId) -> Definition {
        match item.index().checked_sub(self.decls.len()) {
            None => Definition::Decl(DeclId(item.0)),
            Some(index) => Definition::Type(TypeId::new(index)),
        }
    }

    pub(super) fn as_decl(&self, item: ItemId) -> Option<DeclId> {
        match self.definition(item) {
            Definition::Decl(decl) => Some(decl),
            Definition::Type(_) => None,
        }
    }

    pub(super) fn name(&self, item: ItemId) -> &str {
        match self.definition(item) {
            Definition::Decl(decl) => &self.decls[decl].name,
            Definition::Type(ty) => &self.types[ty].name,
        }
    }

    /// Empty for a Decl.
    fn field_types(&self, item: ItemId) -> &[FieldType] {
        match self.definition(item) {
            Definition::Decl(_) => &[],
            Definition::Type(ty) => &self.types[ty].field_types,
        }
    }
}

impl Program for Tree {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            measures: &[Measure::Symbols],
            has_values: true,
            has_passes: false,
            can_prune: true,
            has_sigils: false,
            renumbers_names: false,
            is_line_based: false,
        }
    }

    fn sources(&self) -> &[Source] {
        std::slice::from_ref(&self.source)
    }

    fn counts(&self) -> ItemCounts {
        ItemCounts {
            symbols: self.decls.len(),
            types: self.types.len(),
            anchors: 0,
        }
    }

    fn item(&self, item: ItemId) -> Item<'_> {
        let (kind, span) = match self.definition(item) {
            Definition::Decl(decl) => (ItemKind::Decl, self.decls[decl].span),
            Definition::Type(ty) => (ItemKind::Type, self.types[ty].span),
        };
        Item {
            name: Name::Text(self.name(item).as_bytes()),
            kind,
            span,
            flags: ItemFlags::empty(),
        }
    }

    fn spell(&self, _item: ItemId, name: Name) -> String {
        String::from_utf8_lossy(name.text()).into_owned()
    }

    /// A Decl's name is a string of its own. A type's is a word in a type expression.
    fn written_name(&self, item: ItemId) -> String {
        match self.definition(item) {
            Definition::Decl(decl) => format!("\"{}\"", self.decls[decl].name),
            Definition::Type(ty) => self.types[ty].name.clone(),
        }
    }

    fn name_at(&self, _source: usize, offset: usize, _enclosing: Option<ItemId>) -> Option<WrittenName> {
        let (range, name) = string_at(&self.source.bytes, offset)?;
        Some(WrittenName {
            range,
            candidates: vec![format!("@{name}"), format!("%{name}")],
        })
    }

    fn details(&self, item: ItemId) -> Details<'_> {
        Details {
            field_count: self.field_types(item).len(),
            ..Details::default()
        }
    }

    fn shape(&self, item: ItemId) -> String {
        let fields = self.field_types(item).iter().take(MOST_FIELDS);
        let names: Vec<&str> = fields.map(|&field| self.types[field.ty].name.as_str()).collect();
        if names.is_empty() {
            "{}".to_owned()
        } else {
            format!("{{ {} }}", names.join(", "))
        }
    }

    fn bodies_read(&self) -> usize {
        0
    }
}
