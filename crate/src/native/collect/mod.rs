//! The linker's collector: what it marks under some rules, and by which edges.

mod charges;
mod companion;
mod groups;
mod layout;
mod mark;
mod via;

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

pub use companion::Companion;
pub use via::Via;

use self::charges::Charges;
use super::NativeProgram;
use super::model::{FileId, SectionFlags, SectionIndex, Sweep};
use super::references::Reference;
use crate::base::{Id, Table};
use crate::diagnostic::Result;
use crate::liveness::{Edge, ItemId, LinkerRoot, Obstacle, ScriptLine, Site, TieKind};
use crate::rules::{Rule, RuleSet};

pub struct Settings {
    pub rules: RuleSet,
    /// Roots beside those of the link.
    pub keep: Vec<ItemId>,
    pub cuts: HashSet<(ItemId, ItemId)>,
}

pub struct NativeCollection {
    pub program: Arc<NativeProgram>,
    settings: Settings,
    pub(super) marks: Table<ItemId, Option<Mark>>,
    /// The marked items.
    pub(super) order: Vec<ItemId>,
    /// How many of those a root reaches. The rest stay only because nothing is swept.
    pub(super) reached: usize,
    /// For each file and section, whether it is marked.
    live_sections: Table<FileId, Vec<bool>>,
    /// The sections that a script drops, with an index into `Link::dropped`.
    dropped: HashMap<(FileId, SectionIndex), usize>,
    /// For a piece, the first one that is alive and has the same bytes.
    twins: OnceLock<HashMap<ItemId, ItemId>>,
    charges: OnceLock<Charges>,
}

/// Why an item is marked.
#[derive(Debug, Clone, Copy)]
pub enum Mark {
    /// The user named it.
    Kept,
    /// An index into `Link::roots`.
    Listed(u32),
    Root(LinkerRoot),
    /// The `Companion` knows why.
    ByCompanion,
    Through {
        holder: ItemId,
        site: Site,
    },
}

impl NativeCollection {
    pub fn new(program: Arc<NativeProgram>, settings: Settings) -> Result<Self> {
        Self::with_companion(program, settings, &mut companion::Alone)
    }

    pub fn with_companion(
        program: Arc<NativeProgram>,
        settings: Settings,
        companion: &mut dyn Companion,
    ) -> Result<Self> {
        let count = program.items.atoms.len();
        let files = program.resolution().files.iter();
        let dropped = program.link.dropped.iter().enumerate();
        let mut collection = Self {
            settings,
            marks: Table::filled(None, count),
            order: Vec::new(),
            reached: 0,
            live_sections: files
                .map(|file| vec![false; file.object().sections.len()])
                .collect(),
            dropped: dropped
                .map(|(index, &(file, section, _))| ((file, section), index))
                .collect(),
            twins: OnceLock::new(),
            charges: OnceLock::new(),
            program,
        };
        mark::mark(&mut collection, companion)?;
        Ok(collection)
    }

    #[inline]
    pub fn is_alive(&self, item: ItemId) -> bool {
        self.marks[item].is_some() && self.dropped_at(item).is_none()
    }

    /// Where a script drops an item's section, whether that is marked or not.
    #[inline]
    pub fn dropped_at(&self, item: ItemId) -> Option<&ScriptLine> {
        if self.dropped.is_empty() {
            return None;
        }
        let atom = self.program.atom(item);
        let &index = self.dropped.get(&(atom.file, atom.section()?))?;
        Some(&self.program.link.dropped[index].2)
    }

    pub fn is_section_dropped(&self, file: FileId, section: SectionIndex) -> bool {
        self.dropped.contains_key(&(file, section))
    }

    /// A section that takes no part in marking counts as marked.
    pub fn is_section_marked(&self, file: FileId, section: SectionIndex) -> bool {
        let flags = self.program.resolution().object(file).sections[section].flags;
        self.live_sections[file][section.index()]
            || !flags.contains(SectionFlags::MARKED)
            || self.program.link.sweep != Sweep::Removes
    }

    /// Whether the atoms of a section live one by one.
    #[inline]
    fn is_split(&self, flags: SectionFlags) -> bool {
        flags.contains(SectionFlags::BY_SYMBOL)
            || flags.contains(SectionFlags::MERGE) && self.has(Rule::MergePieces)
    }

    #[inline]
    fn has(&self, rule: Rule) -> bool {
        self.settings.rules.has(rule)
    }

    #[inline]
    pub fn edge(&self, from: ItemId, to: ItemId, via: Via, offset: u32) -> Edge {
        Edge {
            from,
            to,
            role: via.role(),
            obstacle: self.obstacle(from, to, via),
            site: via.site(offset),
        }
    }

    #[inline]
    pub fn reference_edge(&self, holder: ItemId, reference: Reference) -> Edge {
        self.edge(
            holder,
            reference.to,
            Via::Relocation(reference.kind),
            reference.offset,
        )
    }

    #[inline]
    fn obstacle(&self, from: ItemId, to: ItemId, via: Via) -> Option<Obstacle> {
        if matches!(via, Via::Relocation(_))
            && !self.settings.cuts.is_empty()
            && self.settings.cuts.contains(&(from, to))
        {
            return Some(Obstacle::Cut);
        }
        if via == Via::Tie(TieKind::IgnoredStartStop) {
            return Some(Obstacle::StartStopIgnored);
        }
        self.settings.rules.lacks(via.rule()?).map(Obstacle::RuleOff)
    }

    /// Visits the edges that an item has beside its relocations and its groups.
    #[inline]
    pub fn each_implied_edge(&self, holder: ItemId, mut visit: impl FnMut(Edge)) {
        let owner = self.program.atom(holder).owner;
        if owner != holder {
            visit(self.edge(holder, owner, Via::Owner, 0));
        }
        for &(target, kind) in self.program.ties.of_holder(holder) {
            if let Some(target) = target.item() {
                visit(self.edge(holder, target, Via::Tie(kind), 0));
            }
        }
    }
}
