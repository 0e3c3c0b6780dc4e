//! The marks as a [`Collection`].

use crate::base::{Format, Id, Position, Table};
use crate::diagnostic::Result;
use crate::liveness::{
    Collection, Edge, Event, Frame, Group, ItemId, LinkerTable, NoRootReason, Place, RootReason, ScriptLine,
    SectionStatus, SectionVerdict, Size, Status, TieKind,
};
use crate::native::NativeCollection;
use crate::native::collect::{Mark, Via};
use crate::native::items::Origin;
use crate::native::model::{Binding, FileId, Loading, SectionFlags, SectionIndex, Sweep, Visibility};

impl Collection for NativeCollection {
    fn status(&self, item: ItemId) -> Status {
        if self.is_alive(item) {
            Status::Alive
        } else {
            Status::Removed
        }
    }

    fn root_reason(&self, symbol: ItemId) -> Option<RootReason> {
        match self.marks[symbol]? {
            Mark::Kept => Some(RootReason::Kept),
            Mark::Listed(index) => Some(RootReason::Linker(self.program.link.roots[index as usize].reason)),
            Mark::Root(reason) => Some(RootReason::Linker(reason)),
            Mark::Through { .. } | Mark::ByCompanion => None,
        }
    }

    fn script_line(&self, symbol: ItemId) -> Option<&ScriptLine> {
        self.dropped_at(symbol).or_else(|| match self.marks[symbol]? {
            Mark::Listed(index) => self.program.link.roots[index as usize].line.as_ref(),
            _ => None,
        })
    }

    fn no_root_reason(&self, symbol: ItemId) -> NoRootReason {
        if self.dropped_at(symbol).is_some() {
            return NoRootReason::Discarded;
        }
        let resolution = self.program.resolution();
        let atom = self.program.atom(symbol);
        let defined = match atom.origin {
            Origin::Declared(_) => return NoRootReason::OnlyDeclared,
            Origin::Symbol(_) => atom
                .symbol()
                .filter(|&symbol| resolution.symbol(symbol).binding != Binding::Local),
            _ => None,
        };
        let global = defined.and_then(|symbol| resolution.files[symbol.file].global(symbol.symbol));
        match global.map(|global| resolution.globals[global].visibility) {
            Some(Visibility::Hidden) => NoRootReason::Hidden,
            Some(_) => NoRootReason::NotExported,
            None => NoRootReason::SectionNotKept,
        }
    }

    fn first_edge(&self, item: ItemId) -> Option<Edge> {
        let Mark::Through { holder, site } = self.marks[item]? else {
            return None;
        };
        Some(self.edge(holder, item, Via::of(site), site.0))
    }

    /// They are among those that do not rest on sharing a section, which says less than a reference does.
    fn first_edges_are_shortest(&self) -> bool {
        true
    }

    fn keeping_edges(&self, symbol: ItemId, visit: &mut dyn FnMut(Edge)) {
        if !self.is_alive(symbol) {
            return;
        }
        let mut visit_if_followed = |edge: Edge| {
            if edge.obstacle.is_none() && edge.to != symbol && self.is_alive(edge.to) {
                visit(edge);
            }
        };
        for &reference in self.program.references_of(symbol) {
            visit_if_followed(self.reference_edge(symbol, reference));
        }
        self.each_implied_edge(symbol, &mut visit_if_followed);
        if let Some(twin) = self.twin(symbol) {
            visit_if_followed(self.edge(symbol, twin, Via::Tie(TieKind::EqualBytes), 0));
        }
    }

    fn refers_to(&self, holder: ItemId, target: ItemId) -> bool {
        self.program
            .references_of(holder)
            .iter()
            .any(|reference| reference.to == target)
    }

    fn all_edges(&self, visit: &mut dyn FnMut(Edge)) -> Result<()> {
        self.edges_from(|_| true, visit)
    }

    /// The few holders are found in order of their ids, which is the order that their references have in memory.
    fn edges_into(&self, wanted: &Table<ItemId, bool>, visit: &mut dyn FnMut(Edge)) -> Result<()> {
        let mut matters = Table::<ItemId, bool>::with_capacity(self.marks.len());
        for holder in self.marks.ids() {
            let mut references = self.program.references_of(holder).iter();
            let mut is_holder = references.any(|reference| wanted[reference.to]);
            self.each_implied_edge(holder, |edge| is_holder |= wanted[edge.to]);
            matters.push(is_holder || self.program.check_references(holder).is_err());
        }
        self.edges_from(|holder| matters[holder], &mut |edge| {
            if wanted[edge.to] {
                visit(edge);
            }
        })
    }

    fn groups(&self) -> Vec<Group> {
        self.all_groups()
    }

    fn place(&self, edge: Edge) -> Place {
        let program = &*self.program;
        let (from, to) = (program.atom(edge.from), program.atom(edge.to));
        match Via::of(edge.site) {
            Via::Relocation(kind) => Place::Relocation {
                kind,
                offset: edge.site.0.saturating_sub(from.offset),
                is_in_code: program.section_flags(edge.from).contains(SectionFlags::CODE),
            },
            Via::Tie(kind) => Place::Tie(kind),
            Via::Owner | Via::Sharing if from.owner == to.owner && from.offset == to.offset => {
                Place::SameAddress
            }
            Via::Owner | Via::Sharing if from.owner == to.owner => Place::Overlap,
            Via::Owner | Via::Sharing => {
                let object = program.object_of(edge.from);
                let section = from.section().filter(|_| from.section() == to.section());
                let group = from
                    .section()
                    .and_then(|section| program.ties.group(program.resolution(), from.file, section));
                match section {
                    Some(section) => Place::SharedSection(object.section_name(section).to_vec()),
                    None => Place::Comdat(group.map_or(Vec::new(), |group| object.text(group.name).to_vec())),
                }
            }
        }
    }

    fn position(&self, edge: Edge) -> Position {
        match self.relocation_site(edge) {
            Some((file, section, offset)) => self.program.position(file, Some(section), offset),
            None => self.program.span(edge.from).start,
        }
    }

    fn frames(&self, edge: Edge) -> Vec<Frame> {
        match self.relocation_site(edge) {
            Some((file, section, offset)) => self.program.frames_at(file, section, offset),
            None => Vec::new(),
        }
    }

    fn size(&self, symbol: ItemId) -> Size {
        self.charge(symbol)
    }

    fn table_entries(&self, symbol: ItemId, visit: &mut dyn FnMut(LinkerTable, Size)) {
        for (table, entries) in self.entries_in_tables(symbol) {
            if entries != Size::default() {
                visit(table, entries);
            }
        }
    }

    fn unswept(&self) -> Option<Size> {
        let rest = self.order[self.reached..]
            .iter()
            .filter(|&&item| self.is_alive(item));
        (self.program.link.sweep == Sweep::Off).then(|| rest.map(|&item| self.charge(item)).sum())
    }

    fn sections(&self) -> Vec<SectionVerdict<'_>> {
        let mut verdicts = Vec::new();
        let files = self.program.resolution().files.entries();
        for (id, file) in files.filter(|(_, file)| file.is_loaded()) {
            let mut items = self.program.items.in_file(id).ids();
            let is_in_use = file.loading == Loading::Always || items.any(|item| self.is_alive(item));
            for (index, section) in file.object().sections.entries() {
                if !section.flags.contains(SectionFlags::ALLOCATED) {
                    continue;
                }
                let has_lost = section.flags.contains(SectionFlags::COMMON)
                    && self.program.items.in_section(id, index).range().is_empty();
                // wasm-ld lists the copy that lost among what it removes, unless it is retained.
                let is_swept_copy = file.object().format == Format::Wasm
                    && self.program.link.sweep == Sweep::Removes
                    && !(section.flags.contains(SectionFlags::RETAIN) && is_in_use);
                let status = if file.is_discarded(index) && !is_swept_copy || has_lost {
                    SectionStatus::Discarded
                } else if !self.is_section_marked(id, index) {
                    SectionStatus::Removed
                } else if self.is_section_dropped(id, index) {
                    SectionStatus::Discarded
                } else {
                    SectionStatus::Alive
                };
                verdicts.push(SectionVerdict {
                    module: id.index(),
                    name: file.object().text(section.name),
                    size: section.size,
                    status,
                    symbols: self.program.items.in_section(id, index),
                });
            }
        }
        verdicts
    }

    fn events(&self) -> Vec<Event> {
        let alive = self.order.iter().filter(|&&item| self.is_alive(item));
        let marked = alive.map(|&item| self.first_edge(item).map_or(Event::Rooted(item), Event::Marked));
        let swept = self
            .marks
            .ids()
            .filter(|&item| !self.is_alive(item))
            .map(Event::Swept);
        marked.chain(swept).collect()
    }
}

impl NativeCollection {
    /// Alive holders come first, so that a reader meets them first among an item's referrers.
    fn edges_from(&self, is_wanted: impl Fn(ItemId) -> bool, visit: &mut dyn FnMut(Edge)) -> Result<()> {
        let mut visit = |edge: Edge| {
            if edge.from != edge.to {
                visit(edge);
            }
        };
        let unmarked = self.marks.ids().filter(|&item| self.marks[item].is_none());
        for holder in self
            .order
            .iter()
            .copied()
            .chain(unmarked)
            .filter(|&holder| is_wanted(holder))
        {
            self.program.check_references(holder)?;
            for &reference in self.program.references_of(holder) {
                visit(self.reference_edge(holder, reference));
            }
            self.each_implied_edge(holder, &mut visit);
        }
        Ok(())
    }

    /// The file, the section and the offset of the relocation that an edge stands for, if it stands for one.
    pub fn relocation_site(&self, edge: Edge) -> Option<(FileId, SectionIndex, u64)> {
        let atom = self.program.atom(edge.from);
        let is_relocation = matches!(Via::of(edge.site), Via::Relocation(_));
        is_relocation.then_some((atom.file, atom.section()?, edge.site.0.into()))
    }
}
