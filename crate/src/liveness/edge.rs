//! Edges: one item's mention of another, and what stands in the collector's way along it.

use super::ItemId;
use crate::rules::Rule;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    /// The holder.
    pub from: ItemId,
    pub to: ItemId,
    pub role: Role,
    /// Why the collector does not follow it, even from a surviving holder.
    pub obstacle: Option<Obstacle>,
    pub site: Site,
}

impl Edge {
    /// Whether it is a reference that a person could remove.
    pub fn is_cuttable(self) -> bool {
        self.role == Role::Reference
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A symbol uses a symbol.
    Reference,
    /// Metadata mentions a symbol.
    Metadata,
    /// A symbol or an anchor uses a type.
    TypeUse,
    /// A type has a type in a field.
    Field,
    /// A symbol keeps a member of its comdat.
    Group,
    /// A symbol keeps another by a rule of the linker, with no reference that could be removed.
    Implied,
}

/// Where in its holder an edge is. Only the language knows what the numbers mean: ask `Collection::place`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Site(pub u32, pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// The user masked it.
    Cut,
    RuleOff(Rule),
    /// The target was freed before the holder was lowered, since this rule is off.
    FreedTooEarly(Rule),
    /// A `blockaddress`, which is replaced if its function goes.
    BlockAddress(Rule),
    /// A slot of a vtable whose functions only virtual calls keep.
    VirtualSlot(Rule),
    /// An entry for a constructor that does nothing.
    EmptyConstructor(Rule),
    /// The toolchain's reader takes the reference out.
    ErasedByReader(Rule),
    /// A store to a variable that is never loaded.
    NeverLoaded(Rule),
    /// A load from a variable that is never stored to, which is folded.
    NeverStored(Rule),
    /// A use of an alias, which gets the aliasee instead.
    AliasResolved(Rule),
    /// Metadata keeps no symbol alive.
    Metadata,
    /// The same, but the verifier insists on its target.
    BindingMetadata,
    /// The type finder does not look there while this rule is off.
    NotSearched(Rule),
    /// The constant that has the type is gone from there after the sweep.
    ConstantDestroyed,
    /// A snapshot has its words, with the edge's place.
    Recorded {
        rule: Option<Rule>,
        leaves_the_reference: bool,
    },
    /// The linker does not let `__start_X` keep the sections named X.
    StartStopIgnored,
}

impl Obstacle {
    /// The rule that decides it.
    pub fn rule(self) -> Option<Rule> {
        match self {
            Self::RuleOff(rule)
            | Self::FreedTooEarly(rule)
            | Self::BlockAddress(rule)
            | Self::VirtualSlot(rule)
            | Self::EmptyConstructor(rule)
            | Self::ErasedByReader(rule)
            | Self::NeverLoaded(rule)
            | Self::NeverStored(rule)
            | Self::AliasResolved(rule)
            | Self::NotSearched(rule) => Some(rule),
            Self::Recorded { rule, .. } => rule,
            Self::Cut
            | Self::Metadata
            | Self::BindingMetadata
            | Self::ConstantDestroyed
            | Self::StartStopIgnored => None,
        }
    }

    /// Whether the reference stays in the output, and so dangles if its target goes.
    pub fn leaves_the_reference(self) -> bool {
        matches!(
            self,
            Self::RuleOff(_)
                | Self::FreedTooEarly(_)
                | Self::BindingMetadata
                | Self::Recorded {
                    leaves_the_reference: true,
                    ..
                }
        )
    }
}

/// What became of an edge, in order of importance to a reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeState {
    /// A survivor needs its target, which is removed or lost.
    Dangling,
    Followed,
    Cut,
    Unfollowed,
    /// It would be followed, but its holder is dead.
    Dead,
}
