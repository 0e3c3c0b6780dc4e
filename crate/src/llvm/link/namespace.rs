//! Who has which name. LLVM appends a number to a name that is taken: see `ValueSymbolTable::makeUniqueName` in
//! ValueSymbolTable.cpp and `StructType::setName` in Type.cpp.

use crate::base::Table;
use crate::llvm::ir::{Label, Name, Names};

/// Symbols and types each have one, with one counter for all suffixes.
pub struct Namespace<T> {
    holders: Table<Name, Option<T>>,
    next_suffix: u32,
    next_number: u32,
}

impl<T> Default for Namespace<T> {
    fn default() -> Self {
        Self::counting_from(0)
    }
}

impl<T> Namespace<T> {
    pub fn counting_from(first_suffix: u32) -> Self {
        Self {
            holders: Table::default(),
            next_suffix: first_suffix,
            next_number: 0,
        }
    }

    /// For the names that LLVM gives to temporary copies, which use up suffixes too.
    pub fn skip_suffixes(&mut self, count: u32) {
        self.next_suffix += count;
    }
}

impl<T: Copy> Namespace<T> {
    pub fn holder(&self, label: Label) -> Option<T> {
        let Label::Named(name) = label else { return None };
        *self.holders.get(name.0 as usize)?
    }

    /// The label that `holder` gets: the wanted one if that is free, and for a number the next one.
    pub fn claim(&mut self, names: &Names, wanted: Label, separator: &str, holder: T) -> Label {
        let Label::Named(stem) = wanted else {
            let number = self.next_number;
            self.next_number += 1;
            return Label::Numbered(number);
        };
        let mut name = stem;
        while self.holders.slot(name).is_some() {
            let suffix = format!("{separator}{}", self.next_suffix);
            name = names.intern(&[names.get(stem), suffix.as_bytes()].concat());
            self.next_suffix += 1;
        }
        self.holders[name] = Some(holder);
        Label::Named(name)
    }

    pub fn release(&mut self, label: Label) {
        if let Label::Named(name) = label {
            *self.holders.slot(name) = None;
        }
    }
}
