//! What `resolve` needs to know of IR in order to extract archive members, as lld does.

use super::Unit;
use super::composite::Composite;
use super::translation::Translation;
use crate::llvm::ir::{Label, Linkage, Symbol, SymbolId};
use crate::resolve::{self, Extractor, SymbolTable};

pub type Request = resolve::Request<Label, SymbolId>;
pub type Inclusion = resolve::Inclusion<Label, SymbolId>;

pub fn extractor(units: &[Unit]) -> Extractor<Label, SymbolId> {
    // With no IR outside archives, nothing would ask for a member.
    let links_all = units.iter().all(|unit| unit.on_demand || unit.has_no_bitcode());
    Extractor::new(units.iter().map(|unit| unit.on_demand && !links_all))
}

pub struct Symbols<'a> {
    pub units: &'a [Unit],
    pub translations: &'a [Translation],
    pub composite: &'a Composite,
    pub is_kept: &'a dyn Fn(&[u8]) -> bool,
}

impl SymbolTable for Symbols<'_> {
    type Name = Label;

    fn definitions(&self, file: usize) -> Vec<Label> {
        let mut labels = Vec::new();
        for (id, symbol) in self.units[file].module.symbols.entries() {
            let label = self.translations[file].labels[id];
            if is_shared(symbol) && is_definition(symbol) && symbol.linkage != Linkage::Appending {
                labels.push(label);
            }
        }
        labels
    }

    fn is_defined(&self, label: Label) -> bool {
        let linked = self.composite.visible(label);
        linked.is_some_and(|linked| is_definition(&self.composite.output.symbols[linked]))
    }

    fn is_entry_point(&self, label: Label) -> bool {
        let name = self.spelling(label);
        matches!(name, b"main" | b"__main_argc_argv") || (self.is_kept)(name)
    }

    fn spelling(&self, label: Label) -> &[u8] {
        self.composite.output.names.of(label)
    }
}

/// Whether other modules can name it.
pub fn is_shared(symbol: &Symbol) -> bool {
    !symbol.linkage.is_local() && matches!(symbol.label, Label::Named(_))
}

/// The opposite of LLVM's `isDeclarationForLinker`: an `available_externally` body is no definition.
pub fn is_definition(symbol: &Symbol) -> bool {
    !symbol.is_declaration() && symbol.linkage != Linkage::AvailableExternally
}
