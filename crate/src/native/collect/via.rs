//! The ways in which one item keeps another, and how an edge's `Site` stands for them.

use crate::liveness::{RelocationKind, Role, Site, TieKind};
use crate::rules::Rule;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Via {
    Relocation(RelocationKind),
    Tie(TieKind),
    /// From an alias, or a symbol inside another, to the owner of its bytes.
    Owner,
    /// The two are in one section, or in one group.
    Sharing,
}

/// The second number of a site is an index into this. The first is a relocation's offset in its section.
const ALL: [Via; 20] = [
    Via::Relocation(RelocationKind::Call),
    Via::Relocation(RelocationKind::Address),
    Via::Relocation(RelocationKind::Pointer),
    Via::Relocation(RelocationKind::Got),
    Via::Relocation(RelocationKind::GotCall),
    Via::Relocation(RelocationKind::TableSlot),
    Via::Relocation(RelocationKind::Marker),
    Via::Relocation(RelocationKind::IndirectCall),
    Via::Relocation(RelocationKind::TableContents),
    Via::Tie(TieKind::StartStop),
    Via::Tie(TieKind::IgnoredStartStop),
    Via::Tie(TieKind::Assignment),
    Via::Tie(TieKind::SameObject),
    Via::Tie(TieKind::Dependent),
    Via::Tie(TieKind::Unwinding),
    Via::Tie(TieKind::UnwindIndex),
    Via::Tie(TieKind::Group),
    Via::Tie(TieKind::EqualBytes),
    Via::Owner,
    Via::Sharing,
];

impl Via {
    #[inline]
    pub fn site(self, offset: u32) -> Site {
        let index = ALL.iter().position(|&via| via == self);
        Site(offset, index.expect("every way is listed") as u32)
    }

    #[inline]
    pub fn of(site: Site) -> Self {
        ALL[site.1 as usize]
    }

    #[inline]
    pub fn role(self) -> Role {
        match self {
            Self::Relocation(_) => Role::Reference,
            Self::Sharing | Self::Tie(TieKind::SameObject) => Role::Group,
            Self::Tie(_) | Self::Owner => Role::Implied,
        }
    }

    /// The rule without which it keeps nothing.
    #[inline]
    pub fn rule(self) -> Option<Rule> {
        match self {
            Self::Relocation(RelocationKind::Marker) => Some(Rule::MarkerRelocations),
            Self::Relocation(_) => Some(Rule::Relocations),
            Self::Tie(TieKind::StartStop) => Some(Rule::StartStop),
            Self::Tie(TieKind::SameObject) => Some(Rule::InitFunctions),
            Self::Tie(TieKind::Dependent | TieKind::UnwindIndex) => Some(Rule::LinkOrder),
            Self::Tie(TieKind::Unwinding) => Some(Rule::ExceptionTables),
            Self::Tie(TieKind::Group) => Some(Rule::SectionGroups),
            Self::Tie(
                TieKind::IgnoredStartStop
                | TieKind::Assignment
                | TieKind::EqualBytes
                | TieKind::GeneratedCall,
            )
            | Self::Owner
            | Self::Sharing => None,
        }
    }
}
