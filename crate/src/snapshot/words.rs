//! The words that a snapshot holds in place of numbers. Each is part of the format, and keeps its meaning.

use crate::liveness::{
    Capabilities, GroupKind, ItemFlags, ItemKind, LinkerRoot, LinkerTable, Measure, References, Role,
    RootReason, Status,
};

/// The keys of the table of facts.
pub mod fact {
    pub const CAPABILITY: &str = "capability";
    pub const LINKER: &str = "linker";
    pub const LLVM: &str = "llvm";
    pub const MEASURE: &str = "measure";
    pub const NOTE: &str = "note";
    pub const OWN: &str = "own";
    pub const PRODUCER: &str = "producer";
    pub const REFERENCES: &str = "references";
    pub const SETTING: &str = "setting";
    pub const TYPES_AFTER_LINKING: &str = "types-after-linking";
}

/// Stands for an item's name at the end of those of its section and its comdat, and for the holder's in a place.
pub const NAME_MARK: &str = "\u{1}";

/// Stands for a site's offset in a place, which is written like `0x1c`.
pub const OFFSET_MARK: &str = "\u{2}";

/// The same for one that is written like `28`.
pub const DECIMAL_OFFSET_MARK: &str = "\u{3}";

/// Capabilities.
pub const SHORTEST_FIRST_EDGES: &str = "shortest-first-edges";
pub const SIGILS: &str = "sigils";
pub const RENUMBERED_NAMES: &str = "renumbered-names";

/// Flags of an item beside those of `FLAGS`.
pub const VTABLE: &str = "vtable";
pub const ENDS_LINE: &str = "ends-line";
pub const CONTINUES_LINE: &str = "continues-line";
pub const HAS_LEAVES: &str = "has-leaves";
pub const MACHINE_CODE: &str = "machine-code";
pub const OVERHEAD: &str = "overhead";
pub const DISCARDED: &str = "discarded";

/// The cause of a type that is retained for an `undef`. That of a lost one is the name of a rule.
pub const LEFT_BEHIND: &str = "left-behind";

/// Obstacles: the user's, one that leaves the reference in the output, and any other.
pub const CUT: &str = "cut";
pub const LEAVES_REFERENCE: &str = "leaves-reference";
pub const NOT_FOLLOWED: &str = "not-followed";

/// The values of a type that have a word.
pub struct Vocabulary<T: 'static>(&'static [(T, &'static str)]);

impl<T: Copy + PartialEq> Vocabulary<T> {
    pub fn word(&self, value: T) -> Option<&'static str> {
        self.entries().find(|entry| entry.0 == value).map(|entry| entry.1)
    }

    pub fn value(&self, word: &str) -> Option<T> {
        self.entries().find(|entry| entry.1 == word).map(|entry| entry.0)
    }

    pub fn entries(&self) -> impl Iterator<Item = (T, &'static str)> {
        self.0.iter().copied()
    }
}

pub const KINDS: Vocabulary<ItemKind> = Vocabulary(&[
    (ItemKind::Function, "function"),
    (ItemKind::Variable, "variable"),
    (ItemKind::Alias, "alias"),
    (ItemKind::Ifunc, "ifunc"),
    (ItemKind::Decl, "decl"),
    (ItemKind::Type, "type"),
    (ItemKind::Anchor, "anchor"),
]);

pub const FLAGS: Vocabulary<ItemFlags> = Vocabulary(&[
    (ItemFlags::DECLARATION, "declaration"),
    (ItemFlags::UNWRITTEN, "unwritten"),
    (ItemFlags::READ_ONLY, "read-only"),
    (ItemFlags::SUPERSEDED, "superseded"),
    (ItemFlags::EXTRA_COPY, "extra-copy"),
    (ItemFlags::NOT_EXTRACTED, "not-extracted"),
    (ItemFlags::LIST, "list"),
    (ItemFlags::SYNTHETIC, "synthetic"),
    (ItemFlags::UNNAMED, "unnamed"),
    (ItemFlags::LOSING, "losing"),
    (ItemFlags::DEMANGLED, "demangled"),
]);

pub const STATUSES: Vocabulary<Status> = Vocabulary(&[
    (Status::Alive, "alive"),
    (Status::Removed, "removed"),
    (Status::Retained, "retained"),
    (Status::Dropped, "dropped"),
    (Status::Lost, "lost"),
    (Status::Merged, "merged"),
]);

pub const ROLES: Vocabulary<Role> = Vocabulary(&[
    (Role::Reference, "reference"),
    (Role::Metadata, "metadata"),
    (Role::TypeUse, "type-use"),
    (Role::Field, "field"),
    (Role::Group, "group"),
    (Role::Implied, "implied"),
]);

pub const GROUPS: Vocabulary<GroupKind> = Vocabulary(&[
    (GroupKind::Comdat, "comdat"),
    (GroupKind::VirtualSlot, "virtual-slot"),
    (GroupKind::Section, "section"),
    (GroupKind::Address, "address"),
    (GroupKind::Object, "object"),
]);

pub const LINKER_TABLES: Vocabulary<LinkerTable> = Vocabulary(&[
    (LinkerTable::UnwindRecords, "unwind-records"),
    (LinkerTable::UnwindIndex, "unwind-index"),
    (LinkerTable::DynamicRelocations, "dynamic-relocations"),
    (LinkerTable::Indirections, "indirections"),
    (LinkerTable::DynamicSymbols, "dynamic-symbols"),
]);

pub const MEASURES: Vocabulary<Measure> = Vocabulary(&[
    (Measure::File, "file"),
    (Measure::Ram, "ram"),
    (Measure::Instructions, "instructions"),
    (Measure::Bytes, "data"),
    (Measure::Symbols, "symbols"),
]);

pub const REFERENCES: Vocabulary<References> = Vocabulary(&[
    (References::Complete, "complete"),
    (References::Partial, "partial"),
    (References::None, "none"),
]);

/// One reason of each sort that questions tell apart. A root's own reason is held as a sentence.
pub const ROOTS: Vocabulary<RootReason> = Vocabulary(&[
    (RootReason::Kept, "root"),
    (RootReason::SparedCycle, "spared"),
    (RootReason::Linker(LinkerRoot::NotCollected), "not-collected"),
    (RootReason::Linker(LinkerRoot::Unexplained), "unexplained"),
    (RootReason::Linker(LinkerRoot::MadeByLinker), "made-by-linker"),
]);

pub fn sort_of_root(reason: RootReason) -> &'static str {
    let usual = if reason.makes_a_root() { "root" } else { "spared" };
    ROOTS.word(reason).unwrap_or(usual)
}

pub fn capabilities(capabilities: Capabilities) -> impl Iterator<Item = &'static str> {
    let words = [
        capabilities.has_sigils.then_some(SIGILS),
        capabilities.renumbers_names.then_some(RENUMBERED_NAMES),
    ];
    words.into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::{FLAGS, ItemFlags};

    #[test]
    fn every_flag_has_a_word() {
        assert!(ItemFlags::all().iter().all(|flag| FLAGS.word(flag).is_some()));
    }
}
