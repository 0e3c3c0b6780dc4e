//! Why a symbol is a root or is none, and why a type has its status.

use super::{ItemId, LinkerRoot};
use crate::rules::Rule;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RootReason {
    Anchor,
    /// Its linkage lets other modules use it.
    Linkage,
    /// A list that the linker reads.
    Appending,
    /// The user named it.
    Kept,
    /// This member of its comdat stays visible.
    ComdatWith(ItemId),
    DefinedElsewhere,
    DllExport,
    ExternallyInitialized,
    /// A member of `llvm.used`.
    Used,
    /// A name that is never made internal, such as `__stack_chk_guard`.
    SpecialName,
    /// An ifunc is never made internal.
    VisibleIfunc,
    /// GlobalOpt deletes no naked function.
    Naked,
    /// An old GlobalOpt deletes no ifunc.
    SparedIfunc,
    /// GlobalOpt counts uses, and so spares a dead cycle.
    SparedCycle,
    /// GlobalOpt spares the visible members of a comdat that has had a member in use.
    SparedComdat,
    /// A Decl with `"root": true`.
    Declared,
    /// A named Decl in a value tree that has no root.
    NamedWithoutRoots,
    Linker(LinkerRoot),
}

impl RootReason {
    /// False for an anchor, and where a symbol survives only because the collector is too weak to free it.
    pub fn makes_a_root(self) -> bool {
        !matches!(
            self,
            Self::Anchor
                | Self::SparedIfunc
                | Self::SparedCycle
                | Self::SparedComdat
                | Self::Linker(LinkerRoot::NotCollected | LinkerRoot::Unexplained)
        )
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoRootReason {
    /// Its linkage lets it go when unused.
    Linkage,
    OnlyDeclared,
    /// The user named other roots.
    Internalized,
    /// A Decl without `"root": true`.
    NotDeclared,
    /// Link-time optimisation made it internal, since nothing but IR has its name.
    OnlyKnownToIr,
    /// A global definition of machine code.
    NotExported,
    Hidden,
    /// A local definition, or bytes without a name.
    SectionNotKept,
    /// A script drops its section, whatever refers to it.
    Discarded,
}

/// What a type's first edge does not tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypeReason {
    /// It is retained as the type of the `undef` or `poison` that took a destroyed constant's place.
    LeftBehind,
    /// It is lost, since only this rule would find it.
    NotSearched(Rule),
}
