//! How a skeleton writes a pointer to a symbol or a use of a type, with opaque or with typed pointers.

use super::skeleton::{Skeleton, Typed};
use crate::llvm::edges::{Hop, Subject, Via};
use crate::llvm::ir::{Shape, SymbolId, SymbolKind, Target, TypeId, Wrapper};

impl Skeleton<'_> {
    /// The type that a hop leads to: behind a typed pointer, unless its holder has it by value.
    pub fn used_type(&self, hop: Hop) -> String {
        let name = self.name(hop.to);
        let is_struct = |ty: TypeId| matches!(self.module.types[ty].shape, Shape::Identified(_));
        let is_by_value = self.written_type(hop).is_some_and(is_struct);
        if self.is_typed && !is_by_value {
            name + "*"
        } else {
            name
        }
    }

    /// The type that the holder of a hop names, which is its target or has that in it.
    fn written_type(&self, hop: Hop) -> Option<TypeId> {
        if let (Via::Field(index), Some(Subject::Type(outer))) = (hop.via, hop.from.subject()) {
            let types = &self.module.types;
            return types.element(types.structs[outer].ty, index.into());
        }
        match self.reference(hop)?.target() {
            Target::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn pointer_to(&self, pointee: &str) -> String {
        if self.is_typed {
            format!("{pointee}*")
        } else {
            "ptr".to_owned()
        }
    }

    /// A pointer to `from` as one to `to`.
    pub fn cast(&self, value: String, from: &str, to: &str) -> String {
        if self.is_typed && from != to {
            format!("bitcast ({from}* {value} to {to}*)")
        } else {
            value
        }
    }

    /// What a symbol's address points to.
    pub fn pointee(&self, symbol: SymbolId) -> String {
        match self.module.symbols[symbol].kind {
            SymbolKind::Function => self.signature(symbol).ty(),
            SymbolKind::Alias | SymbolKind::Ifunc => self.alias_or_ifunc_type(symbol),
            _ => self.variable_type(symbol),
        }
    }

    /// A symbol's address as a pointer to `pointee`, without that type.
    pub fn address(&self, symbol: SymbolId, pointee: &str) -> String {
        self.wrapped_address("", symbol, pointee)
    }

    fn wrapped_address(&self, keyword: &str, symbol: SymbolId, pointee: &str) -> String {
        let address = format!("{keyword}{}", self.name(symbol));
        if self.is_typed {
            self.cast(address, &self.pointee(symbol), pointee)
        } else {
            address
        }
    }

    /// A constant that mentions a hop's target in the same way, as a pointer to `pointee`.
    pub fn mention(&self, hop: Hop, pointee: &str) -> String {
        let Some(symbol) = hop.to.symbol() else {
            return self.offset_from(hop, "null", pointee);
        };
        let name = self.name(symbol);
        match self.reference(hop).and_then(|reference| reference.wrapper) {
            Some(Wrapper::BlockAddress) => self.cast(format!("blockaddress({name}, %block)"), "i8", pointee),
            Some(Wrapper::DsoLocalEquivalent) => {
                self.wrapped_address("dso_local_equivalent ", symbol, pointee)
            }
            Some(Wrapper::NoCfi) => self.wrapped_address("no_cfi ", symbol, pointee),
            Some(Wrapper::PtrAuth) => format!("ptrauth (ptr {name}, i32 0)"),
            None => self.address(symbol, pointee),
        }
    }

    /// The same as a `ptr` or an `i8*`.
    pub fn pointer(&self, hop: Hop) -> Typed {
        Typed::new(self.ptr, self.mention(hop, "i8"))
    }

    /// An address some bytes past a `ptr` or an `i8*`.
    pub fn with_offset(&self, pointer: &Typed, bytes: u64) -> Typed {
        Typed::new(self.ptr, format!("getelementptr (i8, {pointer}, i64 {bytes})"))
    }

    /// An address computed with the type that a hop leads to: the one way for a pointer to hold a type.
    pub fn offset_from(&self, hop: Hop, base: &str, pointee: &str) -> String {
        let ty = self.used_type(hop);
        let pointer = self.pointer_to(&ty);
        self.cast(
            format!("getelementptr ({ty}, {pointer} {base}, i32 1)"),
            &ty,
            pointee,
        )
    }
}
