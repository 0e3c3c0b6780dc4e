//! Findings: what is wrong, or worth knowing, about an input, the options or the result.

use super::{Edge, ItemId};
use crate::base::Position;
use crate::diagnostic::{FindingCode, InputFinding};
use crate::rules::Rule;

#[derive(Debug, Clone)]
pub struct Finding {
    pub kind: FindingKind,
    pub at: Option<Position>,
}

#[derive(Debug, Clone)]
pub enum FindingKind {
    /// From a reader or the linker, which know only names.
    Input(InputFinding),
    /// From a snapshot.
    Recorded(Box<super::RecordedFinding>),
    /// A setting, such as `keep main`, that a snapshot was saved without.
    IgnoredBySnapshot {
        setting: String,
    },

    /// A survivor uses a type in a place that only `rule` would search.
    LostType {
        edge: Edge,
        rule: Rule,
    },
    /// A reference stays although its target is removed, since `rule` is off.
    DanglingReference {
        edge: Edge,
        rule: Rule,
    },
    /// A Decl is freed before its holder is lowered, since `rule` is off.
    FreedBeforeLowering {
        edge: Edge,
        rule: Rule,
    },
    /// An attachment that the verifier checks names a removed symbol.
    DanglingAttachment {
        edge: Edge,
    },
    /// `unlisted` more symbols share its fate, and have no finding.
    DebugValueLost {
        edge: Edge,
        unlisted: usize,
    },
    /// `holder` has the inline assembler, unless it is the module's.
    NamedInAsm {
        symbol: ItemId,
        holder: Option<ItemId>,
    },
    /// `witness` is the survivor that calls for it.
    NeededByCodegen {
        symbol: ItemId,
        purpose: Libcall,
        witness: Option<ItemId>,
    },
    /// `bound` is a survivor that stands for the start or the end of its section.
    NeededByLinker {
        symbol: ItemId,
        bound: ItemId,
    },
    LinkerMayDrop {
        symbol: ItemId,
        section: Vec<u8>,
    },
    /// `load` leads to the vtable that had `function` at `offset`.
    EmptiedSlotIsLoaded {
        function: ItemId,
        load: Edge,
        offset: u64,
    },

    /// A GLOB of the roots matches nothing. `near` are the items that may have been meant.
    UnmatchedKeep {
        glob: String,
        near: Vec<ItemId>,
    },
    /// A GLOB of the roots matches only symbols, such as this one, that go whenever they are unused.
    IdleKeep {
        symbol: ItemId,
    },
    /// The cut with this index masks nothing.
    IdleCut {
        index: usize,
        from: ItemId,
        to: ItemId,
    },
}

/// What a back end refers to a symbol for, after the IR has been swept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Libcall {
    Memory,
    Stack,
    ThreadLocals,
    Arithmetic,
    Runtime,
    FloatingPoint,
}

impl FindingKind {
    /// For a program that numbers the items and the edges of another anew.
    pub fn renumber(&mut self, new_id: &dyn Fn(ItemId) -> ItemId, new_edge: &dyn Fn(Edge) -> Edge) {
        let renumber = |item: &mut ItemId| *item = new_id(*item);
        match self {
            Self::Input(_) | Self::IgnoredBySnapshot { .. } => {}
            Self::Recorded(finding) => finding.item.iter_mut().for_each(renumber),
            Self::LostType { edge, .. }
            | Self::DanglingReference { edge, .. }
            | Self::FreedBeforeLowering { edge, .. }
            | Self::DanglingAttachment { edge }
            | Self::DebugValueLost { edge, .. } => *edge = new_edge(*edge),
            Self::NamedInAsm {
                symbol,
                holder: other,
            }
            | Self::NeededByCodegen {
                symbol,
                witness: other,
                ..
            } => {
                renumber(symbol);
                other.iter_mut().for_each(renumber);
            }
            Self::NeededByLinker { symbol, bound } => [symbol, bound].into_iter().for_each(renumber),
            Self::LinkerMayDrop { symbol, .. } | Self::IdleKeep { symbol } => renumber(symbol),
            Self::EmptiedSlotIsLoaded { function, load, .. } => {
                renumber(function);
                *load = new_edge(*load);
            }
            Self::UnmatchedKeep { near, .. } => near.iter_mut().for_each(renumber),
            Self::IdleCut { from, to, .. } => [from, to].into_iter().for_each(renumber),
        }
    }
}

impl From<InputFinding> for Finding {
    fn from(finding: InputFinding) -> Self {
        Self {
            at: finding.at,
            kind: FindingKind::Input(finding),
        }
    }
}

impl Finding {
    pub fn at(at: Position, kind: FindingKind) -> Self {
        Self { kind, at: Some(at) }
    }

    pub fn code(&self) -> FindingCode {
        match &self.kind {
            FindingKind::Input(finding) => finding.code(),
            FindingKind::Recorded(finding) => finding.code,
            FindingKind::LostType { .. } => FindingCode::LostType,
            FindingKind::DanglingReference { .. }
            | FindingKind::FreedBeforeLowering { .. }
            | FindingKind::DanglingAttachment { .. } => FindingCode::DanglingReference,
            FindingKind::DebugValueLost { .. } => FindingCode::DebugValueLost,
            FindingKind::NamedInAsm { .. } => FindingCode::NamedInAsm,
            FindingKind::NeededByCodegen { .. } => FindingCode::NeededByCodegen,
            FindingKind::NeededByLinker { .. } => FindingCode::NeededByLinker,
            FindingKind::LinkerMayDrop { .. } => FindingCode::LinkerMayDrop,
            FindingKind::EmptiedSlotIsLoaded { .. } => FindingCode::EmptiedSlotIsLoaded,
            FindingKind::UnmatchedKeep { .. }
            | FindingKind::IdleKeep { .. }
            | FindingKind::IgnoredBySnapshot { .. }
            | FindingKind::IdleCut { .. } => FindingCode::UnmatchedOption,
        }
    }

    /// The item that the audit found fault with. `None` for a finding about an input or an option.
    pub fn audited_item(&self) -> Option<ItemId> {
        match self.kind {
            FindingKind::NamedInAsm { symbol, .. }
            | FindingKind::NeededByCodegen { symbol, .. }
            | FindingKind::NeededByLinker { symbol, .. }
            | FindingKind::LinkerMayDrop { symbol, .. } => Some(symbol),
            FindingKind::EmptiedSlotIsLoaded { function, .. } => Some(function),
            _ => self.edge().map(|edge| edge.to),
        }
    }

    /// The edge that shows it.
    pub fn edge(&self) -> Option<Edge> {
        match self.kind {
            FindingKind::LostType { edge, .. }
            | FindingKind::DanglingReference { edge, .. }
            | FindingKind::FreedBeforeLowering { edge, .. }
            | FindingKind::DanglingAttachment { edge }
            | FindingKind::DebugValueLost { edge, .. } => Some(edge),
            FindingKind::EmptiedSlotIsLoaded { load, .. } => Some(load),
            _ => None,
        }
    }

    /// The rule that is to blame by being off.
    pub fn rule(&self) -> Option<Rule> {
        match self.kind {
            FindingKind::LostType { rule, .. }
            | FindingKind::DanglingReference { rule, .. }
            | FindingKind::FreedBeforeLowering { rule, .. } => Some(rule),
            _ => None,
        }
    }

    /// A survivor without which there would be no finding, although it holds no edge to the item.
    pub fn witness(&self) -> Option<ItemId> {
        match self.kind {
            FindingKind::NamedInAsm { holder, .. } => holder,
            FindingKind::NeededByCodegen { witness, .. } => witness,
            FindingKind::NeededByLinker { bound, .. } => Some(bound),
            _ => None,
        }
    }
}
