//! A `Liveness`, with what is worked out from it when a question first needs it.

use std::sync::{Arc, OnceLock};

use super::names::Names;
use super::own::OwnCode;
use super::partition::{By, Partition};
use super::{Groups, ReferenceGraph, RetentionGraph, Timeline};
use crate::diagnostic::Result;
use crate::liveness::{Collection, Finding, FindingKind, ItemCounts, ItemId, Liveness, Measure, Program};

pub struct Analysis {
    pub liveness: Liveness,
    /// Shared among the analyses of one program.
    pub names: Arc<Names>,
    /// The GLOBs by which the user says which code is theirs.
    own_globs: Vec<String>,
    own_code: OnceLock<OwnCode>,
    groups: OnceLock<Groups>,
    retention: OnceLock<RetentionGraph>,
    references: OnceLock<Result<ReferenceGraph>>,
    first_explained: OnceLock<(ItemId, Result<ReferenceGraph>)>,
    timeline: OnceLock<Timeline>,
    partitions: [OnceLock<Partition>; By::COUNT],
    linked_crates: OnceLock<Partition>,
}

impl Analysis {
    pub fn new(liveness: Liveness, names: Arc<Names>, own_globs: Vec<String>) -> Self {
        Self {
            liveness,
            names,
            own_globs,
            own_code: OnceLock::new(),
            groups: OnceLock::new(),
            retention: OnceLock::new(),
            references: OnceLock::new(),
            first_explained: OnceLock::new(),
            timeline: OnceLock::new(),
            partitions: Default::default(),
            linked_crates: OnceLock::new(),
        }
    }

    pub fn program(&self) -> &dyn Program {
        self.liveness.program()
    }

    pub fn collection(&self) -> &dyn Collection {
        self.liveness.collection()
    }

    pub fn counts(&self) -> ItemCounts {
        self.names.counts()
    }

    pub fn own_globs(&self) -> &[String] {
        &self.own_globs
    }

    pub(super) fn own_code(&self) -> &OwnCode {
        self.own_code.get_or_init(|| OwnCode::new(self))
    }

    pub fn groups(&self) -> &Groups {
        self.groups.get_or_init(|| Groups::new(&self.liveness))
    }

    pub fn retention(&self) -> &RetentionGraph {
        self.retention
            .get_or_init(|| RetentionGraph::new(&self.liveness, self.groups()))
    }

    /// Decodes every function body. A question that needs those takes the result as an argument.
    pub fn references(&self) -> Result<&ReferenceGraph> {
        let references = self
            .references
            .get_or_init(|| ReferenceGraph::new(&self.liveness, self.groups(), None));
        references.as_ref().map_err(Clone::clone)
    }

    /// At least the edges that explain an item: those into it, and those into all that does not survive.
    ///
    /// They are few, and the command asks about one item only. Whoever asks about a second gets all edges.
    pub fn references_to_explain(&self, item: ItemId) -> Result<&ReferenceGraph> {
        if self.references.get().is_some() {
            return self.references();
        }
        let (first, references) = self.first_explained.get_or_init(|| {
            let items = (0..self.counts().total() as u32).map(ItemId);
            let wanted = items
                .map(|target| target == item || !self.liveness.survives(target))
                .collect();
            (
                item,
                ReferenceGraph::new(&self.liveness, self.groups(), Some(&wanted)),
            )
        });
        if *first != item {
            return self.references();
        }
        references.as_ref().map_err(Clone::clone)
    }

    pub fn timeline(&self) -> &Timeline {
        self.timeline.get_or_init(|| Timeline::new(&self.liveness))
    }

    /// The alive symbols, sorted into parts.
    pub fn partition(&self, by: By) -> &Partition {
        self.partitions[by as usize].get_or_init(|| Partition::of_alive(self, by))
    }

    /// The alive and the removed symbols, by crate.
    pub fn linked_crates(&self) -> &Partition {
        self.linked_crates
            .get_or_init(|| Partition::of_linked(self, By::Crate))
    }

    /// What ranks sizes unless the user chooses.
    pub fn default_measure(&self) -> Measure {
        let measures = self.program().capabilities().measures;
        measures.first().copied().unwrap_or(Measure::Symbols)
    }

    /// The symbol or type that a finding is about.
    pub fn item_of(&self, finding: &Finding) -> Option<ItemId> {
        match &finding.kind {
            FindingKind::Input(finding) => self.names.find_printed(&finding.subject),
            FindingKind::Recorded(finding) => finding.item,
            FindingKind::IdleCut { to, .. } => Some(*to),
            FindingKind::IdleKeep { symbol } => Some(*symbol),
            _ => finding.audited_item(),
        }
    }
}
