//! A module as a `Program`.

use std::borrow::Cow;
use std::sync::Arc;

use super::{contents, item_id, linking, owner, symbol_id, written_names};
use crate::base::{Format, Source, Span, printable, spell};
use crate::liveness::{
    Capabilities, Contents, Details, Frame, Item, ItemCounts, ItemFlags, ItemId, ItemKind, Leaf, LosingCopy,
    LosingReferrer, Measure, ModuleLinking, Name, Program, SymbolLinking, TypeLinking, WrittenName,
};
use crate::llvm::edges::{Owner, Subject};
use crate::llvm::ir::{
    Flags, Label, LinkReason, Linkage, Module, StructBody, StructId, SymbolId, SymbolKind, Target,
};

/// In characters.
const LONGEST_SHAPE: usize = 200;
const LONGEST_LIST_NAME: usize = 80;

pub struct LlvmProgram {
    pub module: Arc<Module>,
}

impl LlvmProgram {
    /// The first definition of a module that refers to a symbol, as far as bodies have been read.
    pub fn first_holder_in(&self, source: usize, target: ItemId) -> Option<ItemId> {
        let module = &*self.module;
        let target = Target::Symbol(symbol_id(target));
        let holds = |&id: &SymbolId| {
            module.source_index(module.symbols[id].span.start) == source
                && !module.symbols[id].flags.contains(Flags::UNLINKED)
                && module
                    .references_of(id)
                    .any(|(_, reference)| reference.target() == target)
        };
        module.symbols.ids().find(holds).map(super::symbol_item)
    }

    #[inline]
    pub fn is_alias(&self, item: ItemId) -> bool {
        let symbol = self.module.symbols.get(item.0 as usize);
        symbol.is_some_and(|symbol| symbol.kind == SymbolKind::Alias)
    }
}

impl Program for LlvmProgram {
    fn capabilities(&self) -> Capabilities {
        let is_one_text = matches!(&self.module.sources[..], [source] if source.format == Format::Text);
        Capabilities {
            measures: &[Measure::Instructions, Measure::Bytes, Measure::Symbols],
            has_values: false,
            has_passes: true,
            can_prune: is_one_text,
            has_sigils: true,
            renumbers_names: true,
            is_line_based: true,
        }
    }

    fn sources(&self) -> &[Source] {
        &self.module.sources
    }

    fn counts(&self) -> ItemCounts {
        ItemCounts {
            symbols: self.module.symbols.len(),
            types: self.module.types.structs.len(),
            anchors: self.module.metadata.named.len(),
        }
    }

    fn item(&self, item: ItemId) -> Item<'_> {
        item_of(&self.module, owner(&self.module, item))
    }

    fn name_of(&self, item: ItemId) -> Name<'_> {
        match owner(&self.module, item) {
            Owner::Subject(Subject::Symbol(id)) => name(&self.module, self.module.symbols[id].label),
            other => item_of(&self.module, other).name,
        }
    }

    fn is_function_definition(&self, item: ItemId) -> bool {
        let symbol = self.module.symbols.get(item.0 as usize);
        symbol.is_some_and(|symbol| symbol.kind == SymbolKind::Function && !symbol.is_declaration())
    }

    fn spell(&self, item: ItemId, name: Name) -> String {
        let sigil = match owner(&self.module, item) {
            Owner::Subject(Subject::Symbol(_)) => '@',
            Owner::Subject(Subject::Type(_)) => '%',
            Owner::List(_) => {
                return format!(
                    "!{}",
                    printable(&String::from_utf8_lossy(name.text()), LONGEST_LIST_NAME)
                );
            }
        };
        match name {
            Name::Text(text) => spell(sigil, text),
            Name::Number(number) => format!("{sigil}{number}"),
        }
    }

    fn name_at(&self, source: usize, offset: usize, enclosing: Option<ItemId>) -> Option<WrittenName> {
        let in_function = enclosing.is_some_and(|item| self.item(item).kind == ItemKind::Function);
        written_names::name_at(&self.module.sources[source].bytes, offset, in_function)
    }

    fn encoded_length(&self, symbol: ItemId) -> u64 {
        self.module.symbols[symbol_id(symbol)].encoded_length()
    }

    fn details(&self, item: ItemId) -> Details<'_> {
        let module = &*self.module;
        let mut details = Details::default();
        match owner(module, item) {
            Owner::Subject(Subject::Symbol(id)) => {
                let symbol = &module.symbols[id];
                details.linkage = Some(symbol.linkage.name());
                details.comdat = symbol
                    .comdat
                    .map(|comdat| module.names.get(module.comdats[comdat].name));
            }
            Owner::Subject(Subject::Type(id)) => {
                let definition = &module.types.structs[id];
                let merged_into = definition
                    .merged_into
                    .and_then(|into| module.types.as_struct(into));
                details.merged_into = merged_into.map(|into| item_id(module, into));
                details.field_count = module.types.children(definition.ty).len();
            }
            Owner::List(_) => {}
        }
        details
    }

    fn shape(&self, item: ItemId) -> String {
        let module = &*self.module;
        match owner(module, item) {
            Owner::Subject(Subject::Symbol(id)) => match module.symbols[id].value {
                Some(value) => module.type_name(module.constants[value].ty),
                None => String::new(),
            },
            Owner::Subject(Subject::Type(id)) => struct_shape(module, id),
            Owner::List(_) => String::new(),
        }
    }

    fn contents(&self, symbol: ItemId) -> Option<Contents<'_>> {
        let value = self.module.symbols[symbol_id(symbol)].value?;
        Some(contents::start_of(&self.module, value))
    }

    fn content_leaves(&self, symbol: ItemId) -> Option<Vec<Leaf>> {
        let value = self.module.symbols[symbol_id(symbol)].value?;
        Some(contents::leaves_of(&self.module, value))
    }

    fn definition_line(&self, symbol: ItemId) -> Option<Frame> {
        self.module.frames(symbol_id(symbol), None).pop()
    }

    /// Unless the IR names one, it goes by what the symbol holds, under the names of ELF.
    fn output_section(&self, symbol: ItemId) -> Option<Cow<'_, [u8]>> {
        let symbol = &self.module.symbols[symbol_id(symbol)];
        if let Some(section) = symbol.section {
            return Some(self.module.names.get(section).into());
        }
        let section: &[u8] = match symbol.kind {
            SymbolKind::Alias | SymbolKind::Ifunc => return None,
            SymbolKind::Function => b".text",
            SymbolKind::Variable if symbol.flags.contains(Flags::CONSTANT) => b".rodata",
            SymbolKind::Variable => {
                let is_zeroed = symbol
                    .value
                    .is_some_and(|value| self.module.constants.are_zero(&[value]));
                match (symbol.flags.contains(Flags::THREAD_LOCAL), is_zeroed) {
                    (false, false) => b".data",
                    (false, true) => b".bss",
                    (true, false) => b".tdata",
                    (true, true) => b".tbss",
                }
            }
        };
        Some(section.into())
    }

    fn original_name(&self, item: ItemId) -> Name<'_> {
        let module = &*self.module;
        match (&module.linked, owner(module, item).subject()) {
            (Some(linked), Some(Subject::Symbol(id))) => name(module, linked.symbols[id].original),
            (Some(linked), Some(Subject::Type(id))) => name(module, linked.types[id].original),
            _ => self.item(item).name,
        }
    }

    fn symbol_linking(&self, symbol: ItemId) -> Option<SymbolLinking> {
        linking::of_symbol(&self.module, symbol_id(symbol))
    }

    fn type_linking(&self, ty: ItemId) -> Option<TypeLinking> {
        linking::of_type(&self.module, owner(&self.module, ty).subject()?.ty()?)
    }

    fn module_linking(&self, module: usize) -> ModuleLinking {
        linking::of_module(&self.module, module)
    }

    fn losing_copies(&self) -> Vec<LosingCopy> {
        linking::losing_copies(&self.module)
    }

    fn losing_referrer(&self, symbol: ItemId) -> Option<LosingReferrer> {
        linking::losing_referrer(&self.module, symbol_id(symbol))
    }

    fn types_after_linking(&self) -> usize {
        match &self.module.linked {
            Some(linked) => linked.types_after_linking(),
            None => self.module.types.structs.len(),
        }
    }

    fn bodies_read(&self) -> usize {
        self.module
            .symbols
            .iter()
            .filter(|symbol| symbol.code().is_some())
            .count()
    }
}

#[inline]
pub fn item_of(module: &Module, owner: Owner) -> Item<'_> {
    match owner {
        Owner::Subject(Subject::Symbol(id)) => symbol_item(module, id),
        Owner::Subject(Subject::Type(id)) => type_item(module, id),
        Owner::List(list) => Item {
            name: Name::Text(module.names.get(module.metadata.named[list as usize].name)),
            kind: ItemKind::Anchor,
            span: Span::default(),
            flags: ItemFlags::empty(),
        },
    }
}

#[inline]
fn symbol_item(module: &Module, id: SymbolId) -> Item<'_> {
    let symbol = &module.symbols[id];
    let mut flags = ItemFlags::empty();
    flags.set(ItemFlags::DECLARATION, symbol.is_declaration());
    flags.set(ItemFlags::UNWRITTEN, symbol.flags.contains(Flags::UNDECLARED));
    flags.set(ItemFlags::READ_ONLY, symbol.flags.contains(Flags::CONSTANT));
    flags.set(ItemFlags::SUPERSEDED, symbol.flags.contains(Flags::UNLINKED));
    flags.set(ItemFlags::LIST, symbol.linkage == Linkage::Appending);
    match module.linked.as_ref().map(|linked| linked.symbols[id].reason) {
        Some(LinkReason::TargetOf(_) | LinkReason::Undeduplicated) => flags.insert(ItemFlags::EXTRA_COPY),
        Some(LinkReason::NotExtracted) => flags.insert(ItemFlags::NOT_EXTRACTED),
        _ => {}
    }
    Item {
        name: name(module, symbol.label),
        kind: match symbol.kind {
            SymbolKind::Variable => ItemKind::Variable,
            SymbolKind::Function => ItemKind::Function,
            SymbolKind::Alias => ItemKind::Alias,
            SymbolKind::Ifunc => ItemKind::Ifunc,
        },
        span: symbol.span,
        flags,
    }
}

fn type_item(module: &Module, id: StructId) -> Item<'_> {
    let definition = &module.types.structs[id];
    let mut flags = ItemFlags::empty();
    flags.set(
        ItemFlags::DECLARATION,
        !matches!(definition.body, StructBody::Fields { .. }),
    );
    flags.set(ItemFlags::UNWRITTEN, definition.body == StructBody::Undefined);
    flags.set(ItemFlags::SUPERSEDED, definition.merged_into.is_some());
    Item {
        name: name(module, definition.label),
        kind: ItemKind::Type,
        span: definition.span,
        flags,
    }
}

#[inline]
fn name(module: &Module, label: Label) -> Name<'_> {
    match label {
        Label::Named(name) => Name::Text(module.names.get(name)),
        Label::Numbered(number) => Name::Number(number),
    }
}

fn struct_shape(module: &Module, id: StructId) -> String {
    let definition = &module.types.structs[id];
    let is_packed = match definition.body {
        StructBody::Fields { packed } => packed,
        StructBody::Opaque => return "opaque".to_owned(),
        StructBody::Undefined => return "undefined".to_owned(),
    };
    // No field takes fewer than two characters.
    let fields = module
        .types
        .children(definition.ty)
        .iter()
        .take(LONGEST_SHAPE / 2);
    let fields: Vec<String> = fields.map(|&field| module.type_name(field)).collect();
    let body = if fields.is_empty() {
        "{}".to_owned()
    } else {
        format!("{{ {} }}", printable(&fields.join(", "), LONGEST_SHAPE))
    };
    if is_packed { format!("<{body}>") } else { body }
}
