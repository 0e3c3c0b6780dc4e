//! Pairing: before anything is linked, a module's types are matched with the program's by symbol and by name.

use foldhash::{HashMap, HashSet};

use super::pull::Mover;
use super::visible::visible_structs;
use crate::llvm::ir::{
    Difference, Label, Linkage, MergeReason, Module, Shape, StructId, SymbolId, TypeId, TypeMapping, Types,
};
use crate::rules::Rule;

pub type Pair = (TypeId, TypeId);

/// What two types are to each other, their children aside.
pub enum Match {
    /// They agree, whatever their children are.
    Whole,
    IfChildrenDo,
    Never(Difference),
    /// Not together with the other pairs of this walk.
    NotNow,
}

/// Walks two types side by side. A failure is remembered for every pair on the way down to it, so that a long
/// chain of types is not walked once for each of them.
pub fn compare(
    (left, right): (&Types, &Types),
    first: Pair,
    failures: &mut HashMap<Pair, Difference>,
    mut judge: impl FnMut(Pair) -> Match,
) -> Result<(), Difference> {
    let mut path: Vec<(Pair, usize)> = Vec::new();
    let mut next = Some(first);
    while let Some(pair) = next {
        let of_first = |own| {
            path.first()
                .map_or(own, |&(_, entered)| Difference::Field(entered as u32 - 1))
        };
        match failures
            .get(&pair)
            .map_or_else(|| judge(pair), |&difference| Match::Never(difference))
        {
            Match::Whole => {}
            Match::IfChildrenDo => path.push((pair, 0)),
            Match::NotNow => return Err(of_first(Difference::Shape)),
            Match::Never(difference) => {
                failures.extend(
                    path.iter()
                        .map(|&(pair, entered)| (pair, Difference::Field(entered as u32 - 1))),
                );
                return Err(of_first(difference));
            }
        }
        next = None;
        while let (None, Some(((a, b), entered))) = (next, path.last_mut()) {
            next = left
                .children(*a)
                .get(*entered)
                .copied()
                .zip(right.children(*b).get(*entered).copied());
            *entered += 1;
            if next.is_none() {
                path.pop();
            }
        }
    }
    Ok(())
}

/// Compares two types without their children. Two opaque structs count as different.
pub fn outlines((left, a): (&Module, TypeId), (right, b): (&Module, TypeId)) -> Match {
    let same_count = left.types.children(a).len() == right.types.children(b).len();
    let difference = match (left.types[a].shape, right.types[b].shape) {
        (Shape::Identified(_), Shape::Identified(_)) => match (left.types.packing(a), right.types.packing(b))
        {
            (None, _) | (_, None) => Some(Difference::Opaque),
            (ours, theirs) => (ours != theirs).then_some(Difference::Packing),
        },
        (
            Shape::Target { name: ours, integers },
            Shape::Target {
                name: theirs,
                integers: others,
            },
        ) => (left.names.get(ours) != right.names.get(theirs)
            || left.names.get(integers) != right.names.get(others))
        .then_some(Difference::Shape),
        (ours, theirs) => (ours != theirs).then_some(Difference::Shape),
    };
    difference
        .or((!same_count).then_some(Difference::FieldCount))
        .map_or(Match::IfChildrenDo, Match::Never)
}

pub fn is_opaque(types: &Types, ty: TypeId) -> bool {
    types.as_struct(ty).is_some() && types.packing(ty).is_none()
}

/// The state of pairing one module. Each pair is the module's type, then the program's.
#[derive(Default)]
struct Pairing {
    failures: HashMap<Pair, Difference>,
    /// The program's opaque types that take the fields of their partner.
    completions: Vec<Pair>,
    completed: HashSet<TypeId>,
}

impl Mover<'_> {
    pub fn pair_types(&mut self, in_order: &[SymbolId]) {
        let rules = self.program.rules;
        for id in self.module.types.structs.ids() {
            self.program.name_struct(self.translation.struct_id(id));
        }
        let mut pairing = Pairing::default();
        for &id in in_order.iter().filter(|_| rules.has(Rule::TypesBySymbol)) {
            if let Some((rival, pair)) = self.rival(id).and_then(|it| Some((it, self.types_of(id, it)?))) {
                self.pair(&mut pairing, pair, MergeReason::Symbol(rival));
            }
        }
        for id in visible_structs(self.module, rules) {
            let own = self.translation.struct_id(id);
            self.program.structs.see(own);
            if let Some(namesake) = self.namesake(own).filter(|_| rules.has(Rule::TypesByName)) {
                let pair = (
                    self.module.types.structs[id].ty,
                    self.program.graph.types.structs[namesake].ty,
                );
                self.pair(&mut pairing, pair, MergeReason::Name(own));
            }
        }
        pairing
            .completions
            .into_iter()
            .for_each(|pair| self.complete(pair));
    }

    /// What a shared symbol says about types. An opaque pointer says nothing.
    fn types_of(&self, id: SymbolId, rival: SymbolId) -> Option<Pair> {
        let (new, old) = (&self.module.symbols[id], &self.program.graph.symbols[rival]);
        let (ours, theirs) = new.value_type.zip(old.value_type)?;
        if new.linkage == Linkage::Appending && old.linkage == Linkage::Appending {
            return self
                .module
                .types
                .element(ours, 0)
                .zip(self.program.graph.types.element(theirs, 0));
        }
        (self.program.has_typed_pointers() && new.address_space == old.address_space)
            .then_some((ours, theirs))
    }

    /// The linked type whose name is this one's without its numeric suffix.
    fn namesake(&self, own: StructId) -> Option<StructId> {
        let graph = &self.program.graph;
        let name = graph.names.of(graph.types.structs[own].label);
        let dot = name
            .iter()
            .rposition(|&byte| byte == b'.')
            .filter(|&dot| dot > 0)?;
        if !name.get(dot + 1)?.is_ascii_digit() || !self.program.structs.has_name(own) {
            return None;
        }
        self.program
            .structs
            .partner(Label::Named(graph.names.find(&name[..dot])?))
    }

    /// Pairs two types and all their parts, or nothing.
    fn pair(&mut self, pairing: &mut Pairing, first: Pair, merger: MergeReason) {
        let (module, graph) = (&*self.module, &self.program.graph);
        let pairs_opaque = self.program.rules.has(Rule::PairOpaqueTypes);
        let settled = &mut self.translation.types;
        let (mut assumed, completions_before) =
            (HashMap::<TypeId, TypeId>::default(), pairing.completions.len());
        let result = compare(
            (&module.types, &graph.types),
            first,
            &mut pairing.failures,
            |(ours, theirs)| {
                match (*settled.slot(ours), assumed.get(&ours).copied()) {
                    (Some(partner), _) | (_, Some(partner)) if partner == theirs => return Match::Whole,
                    (Some(_), _) => return Match::Never(Difference::Shape),
                    (_, Some(_)) => return Match::NotNow,
                    _ => assumed.insert(ours, theirs),
                };
                let is_struct =
                    |types: &Types, ty| types.as_struct(ty).is_some() || types.packing(ty).is_some();
                if !pairs_opaque || !is_struct(&module.types, ours) || !is_struct(&graph.types, theirs) {
                    outlines((module, ours), (graph, theirs))
                } else if is_opaque(&module.types, ours) {
                    Match::Whole
                } else if !is_opaque(&graph.types, theirs) {
                    outlines((module, ours), (graph, theirs))
                } else if pairing.completed.insert(theirs) {
                    pairing.completions.push((ours, theirs));
                    Match::Whole
                } else {
                    Match::NotNow
                }
            },
        );
        if result.is_err() {
            pairing
                .completions
                .drain(completions_before..)
                .for_each(|(_, it)| _ = pairing.completed.remove(&it));
            return;
        }
        for (ours, theirs) in assumed {
            self.translation.types[ours] = Some(theirs);
            if let Some(id) = self.module.types.as_struct(ours) {
                self.program.merge(self.translation.struct_id(id), theirs, merger);
            }
        }
    }

    fn complete(&mut self, (ours, theirs): Pair) {
        let opaque = self.program.graph.types.as_struct(theirs);
        let Some((opaque, packed)) = opaque.zip(self.module.types.packing(ours)) else {
            return;
        };
        let fields = self.module.types.children(ours).to_vec();
        let fields: Vec<TypeId> = fields.into_iter().map(|field| self.map_type(field)).collect();
        self.program.fill(opaque, packed, &fields);
        let donor = self
            .module
            .types
            .as_struct(ours)
            .map(|id| self.translation.struct_id(id));
        self.program.structs.records[opaque].destiny = TypeMapping::Completed(donor);
    }
}
