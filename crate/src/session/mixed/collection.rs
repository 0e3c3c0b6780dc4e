//! What link-time optimisation and the linker leave of both sides, as one [`Collection`].

use std::sync::Arc;

use super::MixedProgram;
use super::edges::{Own, native_site};
use super::items::Side;
use super::mark::{Mark, Marker, Marks, virtual_slots};
use super::visible::{hidden_roots, visible_symbols};
use crate::base::{Id, Position, Run};
use crate::diagnostic::Result;
use crate::liveness::{
    Collection, Edge, Event, Frame, Group, ItemId, LinkerRoot, LinkerTable, NoRootReason, Place, Program,
    RootReason, ScriptLine, SectionVerdict, Size, Status, TieKind, TypeReason,
};
use crate::llvm::collect;
use crate::llvm::ir::SymbolId;
use crate::llvm::neutral::{LlvmCollection, symbol_id, symbol_item};
use crate::native::{self, NativeCollection};
use crate::rules::Rule;
use crate::session::language::Request;

pub struct MixedCollection {
    pub program: Arc<MixedProgram>,
    /// Without what the linker removes after the pass.
    pub ir: LlvmCollection,
    pub(super) native: NativeCollection,
    pub(super) marks: Marks,
}

impl MixedCollection {
    pub fn new(program: Arc<MixedProgram>, request: &Request) -> Result<Self> {
        let items = &program.items;
        let keep = request.keep.unwrap_or_default();
        let mut late_roots = hidden_roots(&program);
        late_roots.retain(|&(_, reason)| {
            reason != LinkerRoot::RuntimeCall || request.rules.has(Rule::RuntimeCalls)
        });
        let roots = late_roots
            .iter()
            .map(|&(item, _)| item)
            .chain(keep.iter().copied());
        let settings = collect::Settings {
            rules: request.rules,
            pass: request.pass,
            keep: Some(visible_symbols(&program, roots)),
            is_for_linker: true,
            cuts: cuts_in_ir(&program, request.cuts),
        };
        let mut ir = LlvmCollection::new(Arc::clone(&program.ir.module), settings)?;

        let in_native = |&(from, to): &(ItemId, ItemId)| items.in_native(from).zip(items.in_native(to));
        let settings = native::Settings {
            rules: request.rules,
            keep: keep.iter().filter_map(|&item| items.in_native(item)).collect(),
            cuts: request.cuts.iter().filter_map(in_native).collect(),
        };
        let mut marker = Marker::new(&program, &ir, late_roots);
        let native = NativeCollection::with_companion(Arc::clone(&program.native), settings, &mut marker)?;
        let marks = marker.marks;

        let stays = |symbol| is_alive(&program, &marks, &native, items.of_ir(symbol_item(symbol)));
        collect::sweep_further(&program.ir.module, &mut ir.outcome, stays)?;
        Ok(Self {
            program,
            ir,
            native,
            marks,
        })
    }

    pub(super) fn is_alive(&self, symbol: ItemId) -> bool {
        is_alive(&self.program, &self.marks, &self.native, symbol)
    }

    /// The kept definitions that are local, and so no roots.
    pub fn kept_without_root(&self) -> Vec<ItemId> {
        let symbols = self.ir.outcome.kept_without_root.iter();
        symbols
            .map(|&symbol| self.program.items.of_ir(symbol_item(symbol)))
            .collect()
    }

    /// Leaves out the members that have no item, or that the pass has removed from a group which stays.
    fn group_of_native(&self, mut group: Group) -> Option<Group> {
        let items = &self.program.items;
        let mut members: Vec<ItemId> = group
            .members
            .iter()
            .filter_map(|&item| items.of_native(item))
            .collect();
        let is_alive = members.iter().any(|&member| self.is_alive(member));
        let belongs = |&item: &ItemId| !is_alive || self.program.is_compiled(item, &self.ir);
        members.retain(belongs);
        group.members = members;
        let holders = group
            .holders
            .iter()
            .filter_map(|&(holder, site)| Some((items.of_native(holder)?, native_site(site))));
        group.holders = holders.filter(|(holder, _)| belongs(holder)).collect();
        (group.members.len() > 1 || !group.kind.is_mutual()).then_some(group)
    }

    fn group_of_ir(&self, mut group: Group) -> Group {
        for (holder, _) in &mut group.holders {
            *holder = self.program.items.of_ir(*holder);
        }
        for member in &mut group.members {
            *member = self.program.items.bound(*member);
        }
        group
    }

    fn own_edge(&self, edge: Edge) -> Own {
        self.program.own_edge(edge, &self.ir)
    }

    /// The item of the linker's side that has the reason for a symbol's mark.
    fn marked_by_linker(&self, symbol: ItemId) -> Option<ItemId> {
        let is_by_linker = matches!(self.marks.of[symbol], Some(Mark::ByLinker));
        self.program.items.in_native(symbol).filter(|_| is_by_linker)
    }
}

fn is_alive(program: &MixedProgram, marks: &Marks, native: &NativeCollection, symbol: ItemId) -> bool {
    let on_linker_side = program.items.in_native(symbol);
    marks.of[symbol].is_some() && on_linker_side.is_none_or(|item| native.dropped_at(item).is_none())
}

fn cuts_in_ir(program: &MixedProgram, cuts: &[(ItemId, ItemId)]) -> Vec<(SymbolId, SymbolId)> {
    let mut in_ir = Vec::new();
    for &(from, to) in cuts {
        if let Some(from) = program.items.in_ir(from) {
            let targets = program.items.bound_to(to).into_iter();
            in_ir.extend(targets.map(|to| (symbol_id(from), symbol_id(to))));
        }
    }
    in_ir
}

impl Collection for MixedCollection {
    fn status(&self, item: ItemId) -> Status {
        match self.program.items.side(item) {
            Side::Ir(ty) if !self.program.counts().is_symbol(item) => self.ir.status(ty),
            _ if self.is_alive(item) => Status::Alive,
            _ => Status::Removed,
        }
    }

    fn root_reason(&self, symbol: ItemId) -> Option<RootReason> {
        match self.marks.of[symbol]? {
            Mark::ByLinker => self.native.root_reason(self.marked_by_linker(symbol)?),
            Mark::Root(reason) => Some(reason),
            Mark::Through(_) => None,
        }
    }

    fn script_line(&self, symbol: ItemId) -> Option<&ScriptLine> {
        self.native.script_line(self.program.items.in_native(symbol)?)
    }

    fn no_root_reason(&self, symbol: ItemId) -> NoRootReason {
        let id = match self.program.items.side(symbol) {
            Side::Native(id) => return self.native.no_root_reason(id),
            Side::Ir(id) => id,
        };
        let stand_in = self.program.items.in_native(symbol);
        let is_visible = self
            .ir
            .settings
            .keep
            .as_ref()
            .is_some_and(|visible| visible.binary_search(&symbol_id(id)).is_ok());
        let is_more_than_ir = self.program.has_machine_code() || !self.program.recorded_options().is_empty();
        match (self.ir.no_root_reason(id), stand_in) {
            (NoRootReason::OnlyDeclared, _) => NoRootReason::OnlyDeclared,
            (_, Some(stand_in)) if is_visible || self.marks.of[symbol].is_some() => {
                self.native.no_root_reason(stand_in)
            }
            (NoRootReason::Internalized, _) if is_more_than_ir => NoRootReason::OnlyKnownToIr,
            (reason, _) => reason,
        }
    }

    fn type_reason(&self, ty: ItemId) -> Option<TypeReason> {
        self.ir.type_reason(self.program.items.in_ir(ty)?)
    }

    fn first_edge(&self, item: ItemId) -> Option<Edge> {
        if !self.program.counts().is_symbol(item) {
            let edge = self.ir.first_edge(self.program.items.in_ir(item)?)?;
            return Some(self.program.edge_of_ir(edge));
        }
        match self.marks.of[item]? {
            Mark::ByLinker => self
                .program
                .edge_of_native(self.native.first_edge(self.marked_by_linker(item)?)?),
            Mark::Root(_) => None,
            Mark::Through(edge) => Some(edge),
        }
    }

    fn first_edges_are_shortest(&self) -> bool {
        true
    }

    fn keeping_edges(&self, symbol: ItemId, visit: &mut dyn FnMut(Edge)) {
        let program = &*self.program;
        let mut visit_if_kept = |edge: Edge| {
            if self.is_alive(edge.to) {
                visit(edge);
            }
        };
        if let Some(holder) = program
            .items
            .in_ir(symbol)
            .filter(|&holder| self.ir.status(holder) == Status::Alive)
        {
            self.ir
                .keeping_edges(holder, &mut |edge| visit_if_kept(program.edge_of_ir(edge)));
            program.generated_edges(holder).for_each(&mut visit_if_kept);
        }
        if let Some(holder) = program.items.in_native(symbol) {
            self.native.keeping_edges(holder, &mut |edge| {
                program
                    .edge_of_native(edge)
                    .into_iter()
                    .for_each(&mut visit_if_kept)
            });
        }
    }

    fn refers_to(&self, holder: ItemId, target: ItemId) -> bool {
        let items = &self.program.items;
        let in_ir = |holder| {
            items
                .bound_to(target)
                .into_iter()
                .any(|target| self.ir.refers_to(holder, target))
        };
        let in_native = |(holder, target)| self.native.refers_to(holder, target);
        items.in_ir(holder).is_some_and(in_ir)
            || items
                .in_native(holder)
                .zip(items.in_native(target))
                .is_some_and(in_native)
    }

    fn all_edges(&self, visit: &mut dyn FnMut(Edge)) -> Result<()> {
        let program = &*self.program;
        self.ir.all_edges(&mut |edge| visit(program.edge_of_ir(edge)))?;
        for holder in program.ir.counts().symbols() {
            program.generated_edges(holder).for_each(&mut *visit);
        }
        self.native.all_edges(&mut |edge| {
            // The linker never sees a symbol that the pass has removed.
            let is_unseen = |edge: &Edge| {
                self.is_alive(edge.from) && edge.obstacle.is_none() && !program.is_compiled(edge.to, &self.ir)
            };
            if let Some(edge) = program.edge_of_native(edge).filter(|edge| !is_unseen(edge)) {
                visit(edge);
            }
        })
    }

    fn groups(&self) -> Vec<Group> {
        let of_native = self
            .native
            .groups()
            .into_iter()
            .filter_map(|group| self.group_of_native(group));
        let of_ir = virtual_slots(&self.ir).map(|group| self.group_of_ir(group));
        of_native.chain(of_ir).collect()
    }

    fn place(&self, edge: Edge) -> Place {
        match self.own_edge(edge) {
            Own::Native(own) => self.native.place(own),
            Own::Generated => Place::Tie(TieKind::GeneratedCall),
            Own::Ir(own) => {
                let mut place = self.ir.place(own);
                place.renumber(&|item| self.program.items.of_ir(item));
                place
            }
        }
    }

    fn position(&self, edge: Edge) -> Position {
        let sources = &self.program.sources;
        match (self.own_edge(edge), self.program.items.side(edge.from)) {
            (Own::Ir(own), _) => sources.of_ir(self.ir.position(own)),
            (Own::Native(own), Side::Native(_)) => sources.of_native(self.native.position(own)),
            _ => self.program.item(edge.from).span.start,
        }
    }

    fn frames(&self, edge: Edge) -> Vec<Frame> {
        match self.own_edge(edge) {
            Own::Ir(own) => self.ir.frames(own),
            Own::Native(own) => self.native.frames(own),
            Own::Generated => Vec::new(),
        }
    }

    fn size(&self, symbol: ItemId) -> Size {
        match self.program.items.side(symbol) {
            Side::Ir(id) => self.ir.size(id),
            Side::Native(id) => self.native.size(id),
        }
    }

    fn table_entries(&self, symbol: ItemId, visit: &mut dyn FnMut(LinkerTable, Size)) {
        if let Side::Native(id) = self.program.items.side(symbol) {
            self.native.table_entries(id, visit);
        }
    }

    fn unswept(&self) -> Option<Size> {
        self.native.unswept()?;
        let is_unswept =
            |&item: &ItemId| self.root_reason(item) == Some(RootReason::Linker(LinkerRoot::NotCollected));
        let rest = self
            .marks
            .order
            .iter()
            .copied()
            .skip_while(|item| !is_unswept(item));
        Some(
            rest.filter(|&item| self.is_alive(item))
                .map(|item| self.size(item))
                .sum(),
        )
    }

    fn sections(&self) -> Vec<SectionVerdict<'_>> {
        let mut sections = self.native.sections();
        for section in &mut sections {
            section.module = self.program.sources.module_of_native(section.module);
            let first = section
                .symbols
                .ids()
                .next()
                .and_then(|first| self.program.items.of_native(first));
            section.symbols = first.map_or(Run::default(), |first| Run {
                start: first.0,
                end: (first.index() + section.symbols.range().len()) as u32,
            });
        }
        sections
    }

    fn events(&self) -> Vec<Event> {
        let alive = self.marks.order.iter().filter(|&&item| self.is_alive(item));
        let marked = alive.map(|&item| self.first_edge(item).map_or(Event::Rooted(item), Event::Marked));
        let removed = self
            .program
            .counts()
            .symbols()
            .filter(|&item| !self.is_alive(item));
        marked.chain(removed.map(Event::Swept)).collect()
    }
}
