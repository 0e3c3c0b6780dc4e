//! The result of a collection, in terms that no language owns. Every question is asked of a `Liveness`.
//!
//! A language offers two things: a [`Program`], which is what it read, and a [`Collection`], which is what
//! its collector made of that under some options. Both are frozen, and both work out details on demand.

mod collection;
mod edge;
mod finding;
mod frame;
mod item;
mod linker;
mod linking;
mod place;
mod program;
mod reason;
mod recorded;
mod size;
mod value;

use std::sync::Arc;

pub use collection::*;
pub use edge::*;
pub use finding::*;
pub use frame::*;
pub use item::*;
pub use linker::*;
pub use linking::*;
pub use place::*;
pub use program::*;
pub use reason::*;
pub use recorded::*;
pub use size::*;
pub use value::*;

use crate::base::Table;

pub struct Liveness {
    program: Arc<dyn Program>,
    collection: Arc<dyn Collection>,
    statuses: Table<ItemId, Status>,
    findings: Vec<Finding>,
}

impl Liveness {
    pub fn new(
        program: Arc<dyn Program>,
        collection: Arc<dyn Collection>,
        mut findings: Vec<Finding>,
    ) -> Self {
        let reported = program.counts().reported();
        let statuses = reported.map(|item| collection.status(item)).collect();
        findings.sort_by_key(|finding| (finding.code().severity(), finding.at));
        Self {
            program,
            collection,
            statuses,
            findings,
        }
    }

    pub fn program(&self) -> &dyn Program {
        &*self.program
    }

    pub fn collection(&self) -> &dyn Collection {
        &*self.collection
    }

    /// Errors first, then by position.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// An anchor is always alive.
    #[inline]
    pub fn status(&self, item: ItemId) -> Status {
        self.statuses
            .get(item.0 as usize)
            .copied()
            .unwrap_or(Status::Alive)
    }

    #[inline]
    pub fn survives(&self, item: ItemId) -> bool {
        matches!(self.status(item), Status::Alive | Status::Retained)
    }

    #[inline]
    pub fn is_lost(&self, item: ItemId) -> bool {
        self.status(item) == Status::Lost
    }

    /// Whether the output has it, or ought to.
    #[inline]
    pub fn is_needed(&self, item: ItemId) -> bool {
        self.survives(item) || self.is_lost(item)
    }

    pub fn is_root(&self, item: ItemId) -> bool {
        self.root_reason(item).is_some_and(RootReason::makes_a_root)
    }

    /// Why chains start at an item, if they do.
    pub fn root_reason(&self, item: ItemId) -> Option<RootReason> {
        match self.statuses.get(item.0 as usize) {
            None => Some(RootReason::Anchor),
            Some(Status::Alive) => self.collection.root_reason(item),
            Some(_) => None,
        }
    }

    /// What became of an edge, given what became of its ends.
    pub fn state(&self, edge: Edge) -> EdgeState {
        if edge.obstacle == Some(Obstacle::Cut) {
            return EdgeState::Cut;
        }
        if !self.is_needed(edge.from) {
            return match edge.obstacle {
                None => EdgeState::Dead,
                Some(_) => EdgeState::Unfollowed,
            };
        }
        let dangles = match edge.role {
            Role::TypeUse => self.is_lost(edge.to),
            _ => edge.obstacle.is_none_or(Obstacle::leaves_the_reference) && !self.survives(edge.to),
        };
        if dangles {
            EdgeState::Dangling
        } else if edge.obstacle.is_none() && self.survives(edge.from) {
            EdgeState::Followed
        } else {
            EdgeState::Unfollowed
        }
    }
}
