//! Marks from the roots. See `MarkLive::run` and `MarkLive::mark` in lld's ELF/MarkLive.cpp.
//!
//! The order makes no difference to what is marked, so it is chosen for the reasons that it gives. References are
//! followed breadth first. Only when none is left does a section keep the rest of its symbols, and only after that
//! come the roots that a chain would explain better.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Companion, Mark, NativeCollection, Via};
use crate::base::{Id, Run, Table};
use crate::diagnostic::Result;
use crate::liveness::{ItemId, LinkerRoot, TieKind};
use crate::native::NativeProgram;
use crate::native::items::{Origin, Reach};
use crate::native::model::{FileId, Root, SectionFlags, SectionIndex, Sweep, Target};
use crate::rules::Rule;

pub fn mark(collection: &mut NativeCollection, companion: &mut dyn Companion) -> Result<()> {
    let program = Arc::clone(&collection.program);
    let mut marker = Marker {
        program: &program,
        is_file_entered: Table::filled(false, program.resolution().files.len()),
        collection,
        companion,
        scanned: 0,
        shared: VecDeque::new(),
        late_roots: VecDeque::new(),
    };
    marker.add_roots();
    marker.companion.add_roots();
    marker.run()?;
    marker.collection.reached = marker.collection.order.len();
    match program.link.sweep {
        Sweep::Removes => Ok(()),
        Sweep::Off => marker.mark_the_rest(LinkerRoot::NotCollected),
        Sweep::Finished => marker.mark_the_rest(LinkerRoot::Unexplained),
    }
}

/// The rule without which something is no root.
fn rule_of(reason: LinkerRoot) -> Option<Rule> {
    use LinkerRoot::*;
    match reason {
        Entry | InitOrFini | Required | UsedByScript | CalledByLinker => Some(Rule::NamedRoots),
        ExportedWithAll | ExportedByName | ExportedByObject | ExportedToLibrary | ExportedEvenHidden
        | ExportedToHost | Visible | NotLocal => Some(Rule::ExportedRoots),
        Reserved => Some(Rule::ReservedSections),
        Retained | KeptByLosingCopy => Some(Rule::RetainedSections),
        Keep => Some(Rule::ScriptKeep),
        Personality => Some(Rule::Personalities),
        ExceptionTable => Some(Rule::ExceptionTables),
        Constructor => Some(Rule::InitFunctions),
        RuntimeCall => Some(Rule::RuntimeCalls),
        NamedInAssembler | UsedStatic | Allocator => None,
        Opaque | DataSegment | FillsHostTable | FileStructure | NotAllocated | MadeByLinker
        | KeptByDiscarded | NotCollected | Unexplained => None,
    }
}

struct Marker<'a> {
    program: &'a NativeProgram,
    collection: &'a mut NativeCollection,
    companion: &'a mut dyn Companion,
    /// How many of the marked items have had their edges followed.
    scanned: usize,
    /// Marked items, each with others that stay because it does.
    shared: VecDeque<(ItemId, Run)>,
    late_roots: VecDeque<(ItemId, LinkerRoot)>,
    is_file_entered: Table<FileId, bool>,
}

impl Marker<'_> {
    fn add_roots(&mut self) {
        for item in self.collection.settings.keep.clone() {
            if !matches!(self.program.atom(item).origin, Origin::Stranded(_)) {
                self.mark(item, Mark::Kept);
            }
        }
        for (index, root) in self.program.link.roots.iter().enumerate() {
            if self.allows(root.reason) {
                self.add_listed_root(root, Mark::Listed(index as u32));
            }
        }
        if let Some(item) = self.program.items.of_linker() {
            self.mark(item, Mark::Root(LinkerRoot::MadeByLinker));
        }
        if self.allows(LinkerRoot::Personality) {
            for &personality in &self.program.ties.personalities {
                self.reach(personality, Mark::Root(LinkerRoot::Personality));
            }
        }
        if self.allows(LinkerRoot::ExceptionTable) {
            let tables = self
                .program
                .ties
                .exception_tables
                .iter()
                .filter_map(|table| table.item());
            self.late_roots
                .extend(tables.map(|table| (table, LinkerRoot::ExceptionTable)));
        }
    }

    fn allows(&self, reason: LinkerRoot) -> bool {
        rule_of(reason).is_none_or(|rule| self.collection.has(rule))
    }

    fn add_listed_root(&mut self, root: &Root, mark: Mark) {
        let resolution = self.program.resolution();
        self.reach(self.program.items.reach_target(resolution, root.target), mark);
        // Of a section that lives piece by piece, lld keeps only the first.
        if let Target::Section(file, section) = root.target
            && !resolution.object(file).sections[section]
                .flags
                .contains(SectionFlags::MERGE)
        {
            for item in self.program.items.in_section(file, section).ids() {
                self.mark(item, mark);
            }
        }
    }

    fn run(&mut self) -> Result<()> {
        loop {
            while self.scan_level()? {}
            if let Some((holder, others)) = self.shared.front_mut() {
                let holder = *holder;
                match others.ids().next() {
                    Some(other) => {
                        others.start += 1;
                        self.follow(holder, other, Via::Sharing, 0);
                    }
                    None => _ = self.shared.pop_front(),
                }
            } else if let Some((item, reason)) = self.late_roots.pop_front() {
                self.mark(item, Mark::Root(reason));
            } else if !self.companion.add_late_root() {
                return Ok(());
            }
        }
    }

    /// Follows the edges of all that is marked so far, on both sides. Returns whether there was any.
    fn scan_level(&mut self) -> Result<bool> {
        for item in self.companion.take_reached() {
            self.mark(item, Mark::ByCompanion);
        }
        let level = self.scanned..self.collection.order.len();
        self.scanned = level.end;
        let has_advanced = self.companion.advance();
        for index in level.clone() {
            self.scan(self.collection.order[index])?;
        }
        Ok(has_advanced || !level.is_empty())
    }

    /// Starts at what nothing refers to, so that the rest has chains.
    fn mark_the_rest(&mut self, reason: LinkerRoot) -> Result<()> {
        let atoms = &self.program.items.atoms;
        let stays = |item: ItemId| reason == LinkerRoot::Unexplained || atoms[item].section().is_some();
        let is_left = |&item: &ItemId| self.collection.marks[item].is_none() && stays(item);
        let left: Vec<ItemId> = atoms.ids().filter(is_left).collect();
        let mut has_holder = Table::<ItemId, bool>::filled(false, atoms.len());
        for &item in &left {
            let references = self.program.references_of(item).iter();
            let referred = references.map(|reference| reference.to);
            let tied = self
                .program
                .ties
                .of_holder(item)
                .iter()
                .filter_map(|(target, _)| target.item());
            for owner in referred.chain(tied).map(|target| atoms[target].owner) {
                has_holder[owner] |= owner != item;
            }
        }
        let (held, free): (Vec<ItemId>, Vec<ItemId>) =
            left.into_iter().partition(|&item| has_holder[atoms[item].owner]);
        self.late_roots
            .extend(free.into_iter().chain(held).map(|item| (item, reason)));
        self.run()
    }

    fn scan(&mut self, item: ItemId) -> Result<()> {
        let program = self.program;
        let atom = program.atom(item);
        if let Some(section) = atom.section() {
            self.enter_section(item, atom.file, section);
        }
        if atom.owner == item {
            for alias in program.items.cluster(item).ids().skip(1) {
                self.follow(item, alias, Via::Sharing, 0);
            }
        } else {
            self.follow(item, atom.owner, Via::Owner, 0);
        }

        program.check_references(item)?;
        for reference in program.references_of(item) {
            self.follow(
                item,
                reference.to,
                Via::Relocation(reference.kind),
                reference.offset,
            );
        }
        if self.collection.has(Rule::Relocations) {
            for target in program.empty_targets(item) {
                self.keep_empty(target);
            }
        }
        for &(target, kind) in program.ties.of_holder(item) {
            match target {
                Reach::Item(target) => self.follow(item, target, Via::Tie(kind), 0),
                _ if self.collection.obstacle(item, item, Via::Tie(kind)).is_none() => {
                    self.keep_empty(target)
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn enter_section(&mut self, item: ItemId, file: FileId, section: SectionIndex) {
        let is_live = &mut self.collection.live_sections[file][section.index()];
        if self.program.atom(item).is_alone {
            *is_live = true;
        } else if !std::mem::replace(is_live, true) {
            self.keep_neighbours(item, file, section);
        }
        if !std::mem::replace(&mut self.is_file_entered[file], true) {
            for &target in self.program.ties.of_file(file) {
                self.follow(item, target, Via::Tie(TieKind::SameObject), 0);
            }
        }
    }

    /// Queues the other atoms of a section and of its group.
    fn keep_neighbours(&mut self, item: ItemId, file: FileId, section: SectionIndex) {
        let group = self.program.ties.group(self.program.resolution(), file, section);
        let group = group.filter(|_| self.collection.has(Rule::SectionGroups));
        let members = group.map_or(std::slice::from_ref(&section), |group| &group.members);
        for &member in members {
            let others = self.collection.kept_with_section(file, member, group.is_some());
            if others
                .ids()
                .any(|other: ItemId| self.collection.marks[other].is_none())
            {
                self.shared.push_back((item, others));
            }
        }
    }

    #[inline]
    fn follow(&mut self, holder: ItemId, target: ItemId, via: Via, offset: u32) {
        if self.collection.marks[target].is_some() || self.collection.obstacle(holder, target, via).is_some()
        {
            return;
        }
        if self.collection.dropped_at(holder).is_some() {
            self.late_roots.push_back((target, LinkerRoot::KeptByDiscarded));
            return;
        }
        let site = via.site(offset);
        self.mark(target, Mark::Through { holder, site });
    }

    fn reach(&mut self, target: Reach, mark: Mark) {
        match target {
            Reach::Item(item) => self.mark(item, mark),
            _ => self.keep_empty(target),
        }
    }

    fn keep_empty(&mut self, target: Reach) {
        if let Reach::Empty(file, section) = target {
            self.collection.live_sections[file][section.index()] = true;
        }
    }

    #[inline]
    fn mark(&mut self, item: ItemId, mark: Mark) {
        if self.collection.marks[item].is_none() && self.companion.enter(item) {
            self.collection.marks[item] = Some(mark);
            self.collection.order.push(item);
        }
    }
}
