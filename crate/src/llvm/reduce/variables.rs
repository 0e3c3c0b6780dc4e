//! The variables, aliases and ifuncs of a skeleton.

use std::fmt::Write as _;

use super::initializers::LIST_PADDING;
use super::skeleton::{Skeleton, Typed};
use crate::llvm::ir::{Flags, Linkage, RefKind, SymbolId, SymbolKind};

impl Skeleton<'_> {
    pub fn variable(&mut self, id: SymbolId) -> String {
        let symbol = &self.module.symbols[id];
        let keyword = if symbol.flags.contains(Flags::CONSTANT) {
            "constant"
        } else {
            "global"
        };
        let initializer = self.initializer(id, &|hop, pointee| self.mention(hop, pointee));
        let mut text = format!(
            "{} = {}{keyword} {}",
            self.name(id),
            self.linkage(id),
            initializer.ty
        );
        if !symbol.is_declaration() {
            _ = write!(text, " {}", initializer.value);
        }
        if symbol.linkage == Linkage::Appending && initializer.value.contains(LIST_PADDING) {
            self.add_helper(LIST_PADDING, format!("{LIST_PADDING} = external global i8"));
        }
        text += &self.placement(id, ", ");
        for attachment in self
            .vtable_attachments(id)
            .into_iter()
            .chain(self.attachments(id))
        {
            _ = write!(text, ", {attachment}");
        }
        for hop in self.held_as(id, RefKind::VariableAttribute) {
            _ = write!(text, " preallocated({})", self.name(hop.to));
        }
        text
    }

    /// The pointers are left blank, since a typed one would ask for its target's type, and so on round a cycle.
    pub fn variable_type(&self, id: SymbolId) -> String {
        self.initializer(id, &|_, _| String::new()).ty
    }

    /// The type of the slice that is, or is in, the value type of a variable, an alias or an ifunc.
    pub fn held_value_type(&self, id: SymbolId) -> Option<String> {
        let kind = match self.module.symbols[id].kind {
            SymbolKind::Alias => RefKind::AliasType,
            SymbolKind::Ifunc => RefKind::IfuncType,
            _ => RefKind::VariableType,
        };
        let &hop = self.held_as(id, kind).first()?;
        Some(self.used_type(hop))
    }

    pub fn alias_or_ifunc_type(&self, id: SymbolId) -> String {
        let is_ifunc = self.module.symbols[id].kind == SymbolKind::Ifunc;
        match self.held_value_type(id) {
            Some(ty) if is_ifunc => format!("void ({ty})"),
            Some(ty) => ty,
            None => "void ()".to_owned(),
        }
    }

    pub fn alias_or_ifunc(&mut self, id: SymbolId) -> String {
        let ty = self.alias_or_ifunc_type(id);
        let definition = if self.module.symbols[id].kind == SymbolKind::Ifunc {
            let resolver_type = format!("{} ()", self.pointer_to(&ty));
            format!(
                "ifunc {ty}, {}",
                self.target(id, RefKind::Resolver, &resolver_type)
            )
        } else {
            format!("alias {ty}, {}", self.target(id, RefKind::Aliasee, &ty))
        };
        let mut text = format!("{} = {}{definition}", self.name(id), self.linkage(id));
        for attachment in self.attachments(id) {
            _ = write!(text, ", {attachment}");
        }
        text
    }

    /// The aliasee or the resolver, with its type, which is that of a pointer to `pointee`.
    fn target(&self, id: SymbolId, kind: RefKind, pointee: &str) -> String {
        let hops = self.held_as(id, kind);
        let to_symbol = hops.iter().find(|hop| hop.to.symbol().is_some());
        let to_type = hops.iter().find(|hop| hop.to.symbol().is_none());
        let base = |pointee: &str| match to_symbol {
            Some(&hop) => self.mention(hop, pointee),
            None => "null".to_owned(),
        };
        let value = match to_type {
            // A resolver must stay a function's own address, and only `inrange` keeps such a GEP from being folded.
            Some(hop) if kind == RefKind::Resolver => {
                format!(
                    "getelementptr inrange(0, 1) ({}, ptr {}, i32 0)",
                    self.name(hop.to),
                    base("i8")
                )
            }
            Some(&hop) => self.offset_from(hop, &base(&self.used_type(hop)), pointee),
            None if kind == RefKind::Aliasee && self.must_not_resolve(id) => {
                let start = Typed::new(self.ptr, base("i8"));
                self.cast(self.with_offset(&start, 1).value, "i8", pointee)
            }
            None => base(pointee),
        };
        format!("{} {value}", self.pointer_to(pointee))
    }
}
