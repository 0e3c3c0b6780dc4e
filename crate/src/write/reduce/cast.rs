//! What goes into a reproducer: one chain, and whatever its verdict and its validity depend on.

use foldhash::{HashMap, HashSet};

use super::Request;
use crate::diagnostic::FindingCode;
use crate::explain::audit::Flaw;
use crate::explain::links::{Hop, Owner, Part, Parts, State, Via};
use crate::explain::{Case, Subject};
use crate::llvm::collect::{Event, Mark, Preserved, RootReason, TypeMark, Use, UseKind};
use crate::llvm::ir::{Operand, StructId, SymbolId, SymbolKind, Target, ValueId};

#[derive(Default)]
pub struct Cast {
    /// In order of appearance, so that a chain reads from its root down.
    pub symbols: Vec<SymbolId>,
    pub types: Vec<StructId>,
    pub hops: Vec<Hop>,
    /// A symbol that assembler names, and the function with that assembler unless it is the module's.
    pub assembly: Option<(SymbolId, Option<SymbolId>)>,
    /// A plain load from a vtable, and the function in the slot that it loads.
    pub slot_load: Option<(Hop, SymbolId)>,
    /// Whether a special name depends on the target.
    pub needs_triple: bool,
    subjects: HashSet<Subject>,
    /// Indexes into `hops`.
    by_holder: HashMap<Owner, Vec<usize>>,
}

impl Cast {
    pub fn new(case: Case, request: &Request) -> Self {
        let mut builder = Builder {
            case,
            cast: Self::default(),
            counted: HashSet::default(),
        };
        builder.explain(request.subject);
        request
            .flaws
            .iter()
            .for_each(|flaw| builder.add_flaw(flaw, request.subject));
        builder.complete();
        builder.cast
    }

    pub fn has(&self, subject: impl Into<Subject>) -> bool {
        self.subjects.contains(&subject.into())
    }

    pub fn held_by(&self, holder: impl Into<Owner>) -> impl Iterator<Item = Hop> + Clone {
        self.by_holder
            .get(&holder.into())
            .into_iter()
            .flatten()
            .map(|&index| self.hops[index])
    }

    pub fn references(&self) -> Vec<(SymbolId, SymbolId)> {
        self.hops
            .iter()
            .filter(|hop| hop.is_cuttable())
            .filter_map(|hop| hop.from.symbol().zip(hop.to.symbol()))
            .collect()
    }

    fn add(&mut self, subject: Subject) {
        match subject {
            _ if !self.subjects.insert(subject) => {}
            Subject::Symbol(symbol) => self.symbols.push(symbol),
            Subject::Type(ty) => self.types.push(ty),
        }
    }

    fn add_hop(&mut self, hop: Hop) {
        if self.held_by(hop.from).any(|known| known == hop) {
            return;
        }
        hop.from
            .subject()
            .into_iter()
            .chain([hop.to])
            .for_each(|subject| self.add(subject));
        self.by_holder.entry(hop.from).or_default().push(self.hops.len());
        self.hops.push(hop);
    }
}

struct Builder<'a> {
    case: Case<'a>,
    cast: Cast,
    /// The symbols for which GlobalOpt has a use in the cast.
    counted: HashSet<SymbolId>,
}

impl Builder<'_> {
    fn explain(&mut self, subject: Subject) {
        let case = self.case;
        let hops = match subject {
            Subject::Symbol(symbol) if case.survives(subject) => case.first_chain(symbol),
            _ => case
                .chains(subject)
                .into_iter()
                .next()
                .map_or_else(|| self.dead_hops(subject), |chain| chain.hops),
        };
        self.add_hops(hops);
        self.cast.add(subject);
    }

    /// The way to something that does not survive, from a root if a survivor is at its start.
    fn dead_hops(&self, subject: Subject) -> Vec<Hop> {
        let hops = self.case.dead_chain(subject);
        let holder = hops
            .first()
            .and_then(|hop| hop.from.subject())
            .filter(|&holder| self.case.survives(holder));
        let to_holder = holder.and_then(|holder| self.case.chains(holder).into_iter().next());
        to_holder
            .map(|chain| chain.hops)
            .into_iter()
            .flatten()
            .chain(hops)
            .collect()
    }

    fn add_hops(&mut self, hops: Vec<Hop>) {
        hops.into_iter().for_each(|hop| self.cast.add_hop(hop));
    }

    fn add_reference(&mut self, from: SymbolId, to: SymbolId) {
        let mut links = self
            .case
            .links()
            .toward(self.case.graph, to.into())
            .map(|link| link.hop);
        let is_it =
            |hop: &Hop| hop.from == from.into() && matches!(hop.via, Via::Use(UseKind::Reference(_), _));
        links
            .find(is_it)
            .into_iter()
            .for_each(|hop| self.cast.add_hop(hop));
    }

    fn add_flaw(&mut self, flaw: &Flaw, subject: Subject) {
        // A lost type's hop is the end of its chain already.
        let Some(symbol) = subject.symbol() else { return };
        let holders = flaw
            .hop
            .and_then(|hop| hop.from.symbol())
            .into_iter()
            .chain(flaw.witness);
        holders.for_each(|holder| self.explain(holder.into()));
        flaw.hop.into_iter().for_each(|hop| self.cast.add_hop(hop));
        match (flaw.finding.code, flaw.hop) {
            (FindingCode::NamedInAsm, _) => self.cast.assembly = Some((symbol, flaw.witness)),
            (FindingCode::EmptiedSlotIsLoaded, Some(load)) => {
                load.to
                    .symbol()
                    .into_iter()
                    .for_each(|vtable| self.add_reference(vtable, symbol));
                self.cast.slot_load = Some((load, symbol));
            }
            _ => {}
        }
    }

    /// Adds what the symbols and hops so far cannot do without, and so on.
    fn complete(&mut self) {
        let marks = self.decl_marks();
        let (mut symbols, mut hops) = (0, 0);
        while symbols < self.cast.symbols.len() || hops < self.cast.hops.len() {
            while let Some(&symbol) = self.cast.symbols.get(symbols) {
                symbols += 1;
                self.complete_root(symbol);
                self.complete_target(symbol);
                // A Decl must be marked as early as it was, or it is freed.
                marks
                    .get(&symbol)
                    .into_iter()
                    .for_each(|&edge| self.add_mark(edge));
            }
            while let Some(&hop) = self.cast.hops.get(hops) {
                hops += 1;
                self.complete_hop(hop);
            }
        }
    }

    /// For each anonymous Decl, the edge that marked it.
    fn decl_marks(&self) -> HashMap<SymbolId, Use> {
        let marks = self.case.outcome.events.iter().filter_map(|event| match *event {
            Event::DeclMarked { edge, .. } => Some((edge.to, edge)),
            _ => None,
        });
        marks.collect()
    }

    fn add_mark(&mut self, edge: Use) {
        if !self.cast.has(edge.from) {
            self.explain(edge.from.into());
        }
        self.cast.add_hop(Hop::followed(edge));
    }

    fn complete_root(&mut self, symbol: SymbolId) {
        let case = self.case;
        match case.outcome.marks[symbol] {
            Mark::Root(RootReason::Preserved(Preserved::ComdatWith(member))) => self.cast.add(member.into()),
            Mark::Root(RootReason::Preserved(Preserved::Used)) => {
                case.graph
                    .special_symbol("llvm.used")
                    .into_iter()
                    .for_each(|list| self.add_reference(list, symbol));
            }
            Mark::Root(RootReason::Preserved(Preserved::SpecialName)) => self.cast.needs_triple = true,
            Mark::Spared(_) => self.add_counted_uses(symbol),
            _ => {}
        }
    }

    /// GlobalOpt leaves what has a use, so going from user to user ends in a cycle, a root or a protected comdat.
    fn add_counted_uses(&mut self, first: SymbolId) {
        let (case, mut next) = (self.case, Some(first));
        while let Some(symbol) = next.filter(|&symbol| self.counted.insert(symbol)) {
            let user_of = |symbol: SymbolId| {
                let mut hops = case
                    .links()
                    .toward(case.graph, symbol.into())
                    .map(|link| link.hop);
                hops.find(|&hop| case.state(hop) == State::Followed)
            };
            let comdats = &case.outcome.edges.comdats;
            let members = comdats
                .of(symbol)
                .map(|comdat| comdats.members(comdat))
                .unwrap_or_default();
            let hop = user_of(symbol).or_else(|| members.iter().find_map(|&member| user_of(member)));
            hop.into_iter().for_each(|hop| self.cast.add_hop(hop));
            next = hop.and_then(|hop| hop.from.symbol());
        }
    }

    /// An alias, an ifunc and a list of used globals must each have a target.
    fn complete_target(&mut self, symbol: SymbolId) {
        let case = self.case;
        let is_use = |hop: &Hop| matches!(hop.via, Via::Use(UseKind::Reference(_), _));
        let is_indirect = matches!(
            case.graph.symbols[symbol].kind,
            SymbolKind::Alias | SymbolKind::Ifunc
        );
        let is_list = matches!(case.naming.bare(symbol), b"llvm.used" | b"llvm.compiler.used");
        if (is_indirect || is_list) && !self.cast.held_by(symbol).any(|hop| is_use(&hop)) {
            let target = case
                .links()
                .out_of(case.graph, symbol.into())
                .map(|link| link.hop)
                .find(is_use);
            target.into_iter().for_each(|hop| self.cast.add_hop(hop));
        }
    }

    fn complete_hop(&mut self, hop: Hop) {
        let case = self.case;
        if let (Via::Use(UseKind::VirtualCall(call), _), Some(callee)) = (hop.via, hop.to.symbol()) {
            self.add_reference(case.outcome.edges.vtables.entry(call).vtable, callee);
        }
        if let (Via::Use(UseKind::Reference(id), _), true) = (hop.via, case.graph.is_value_tree()) {
            // A `variable` on the way names its owner.
            let values = &case.graph.values;
            let way = values.ancestry(ValueId(case.graph.references[id].index()));
            way.filter_map(|value| values.all[value].decl)
                .for_each(|decl| self.cast.add(decl.into()));
        }
        if let Some(global) = swept_global(case, hop) {
            self.cast.add(global.into());
        }
        if let Some((function, _)) = constructor_entry(case, hop) {
            function
                .into_iter()
                .for_each(|function| self.cast.add(function.into()));
        }
    }
}

/// For a type in metadata that a sweep took away or left an `undef` of: a global in its constant.
pub fn swept_global(case: Case, hop: Hop) -> Option<SymbolId> {
    let (Via::Mention { reference, node }, Subject::Type(ty)) = (hop.via, hop.to) else {
        return None;
    };
    let (graph, reference) = (case.graph, &case.graph.references[reference]);
    let is_swept = match case.type_fate(ty) {
        TypeMark::Retained(found) | TypeMark::Lost(found, _) => found.left_behind,
        _ => true,
    };
    let operands = match (node, reference.target()) {
        _ if !is_swept || !reference.kind.is_metadata() => return None,
        (Some(node), _) => graph.metadata.operands(node).to_vec(),
        (None, Target::Constant(constant)) => vec![Operand::Constant(constant)],
        _ => return None,
    };
    let mut parts = Parts::new(graph);
    operands.into_iter().find_map(|operand| {
        let Operand::Constant(constant) = operand else {
            return None;
        };
        parts
            .start(Part::Constant(constant))
            .find(|&part| part == hop.to)?;
        parts.start(Part::Constant(constant)).find_map(Subject::symbol)
    })
}

/// For a hop out of the list of constructors or destructors: the function of its entry, and the key if it is to that.
pub fn constructor_entry(case: Case, hop: Hop) -> Option<(Option<SymbolId>, Option<SymbolId>)> {
    let (list, to) = hop.from.symbol().zip(hop.to.symbol())?;
    let constants = &case.graph.constants;
    let is_list = matches!(
        case.naming.bare(list),
        b"llvm.global_ctors" | b"llvm.global_dtors"
    );
    let entries = constants.operands(case.graph.symbols[list].value.filter(|_| is_list)?);
    let fields = entries.iter().map(|&entry| {
        let field = |index| {
            constants.as_global(constants.strip_pointer_casts(*constants.operands(entry).get(index)?))
        };
        (field(1), field(2))
    });
    let as_key = fields.clone().find(|&(_, key)| key == Some(to));
    let is_function = as_key.is_none() || fields.clone().any(|(function, _)| function == Some(to));
    if is_function {
        Some((Some(to), None))
    } else {
        as_key
    }
}
