//! Pairing: before anything is linked, a module's types are matched with the output's by symbol and by name.
//!
//! Mirrors `IRLinker::computeTypeMapping` and `TypeMapTy::addTypeMapping` in LLVM's IRMover.cpp.
//! Each `Pair` is the module's type, then the output's.

use foldhash::{HashMap, HashSet};

use super::mover::Mover;
use super::type_comparison::{Agreement, Pair, compare, compare_shapes, is_opaque};
use super::type_finder::visible_structs;
use crate::base::Table;
use crate::llvm::ir::{
    Difference, Label, Linkage, MergeReason, Module, StructId, SymbolId, TypeId, TypeMapping, Types,
};
use crate::rules::Rule;

/// The state of pairing one module.
#[derive(Default)]
struct Pairing {
    failures: HashMap<Pair, Difference>,
    /// The output's opaque types that take the fields of their partner.
    completions: Vec<Pair>,
    completed: HashSet<TypeId>,
}

impl Mover<'_> {
    pub fn pair_types(&mut self, in_order: &[SymbolId]) {
        let rules = self.composite.rules;
        for id in self.module.types.structs.ids() {
            self.composite.name_struct(self.translation.struct_id(id));
        }
        let mut pairing = Pairing::default();
        if rules.has(Rule::TypesBySymbol) {
            for &id in in_order {
                if let Some(rival) = self.rival(id)
                    && let Some(pair) = self.types_of_symbols(id, rival)
                {
                    self.pair(&mut pairing, pair, MergeReason::Symbol(rival));
                }
            }
        }
        for id in visible_structs(self.module, rules) {
            let linked = self.translation.struct_id(id);
            self.composite.structs.mark_seen(linked);
            if rules.has(Rule::TypesByName)
                && let Some(namesake) = self.namesake(linked)
            {
                let ours = self.module.types.structs[id].ty;
                let theirs = self.composite.output.types.structs[namesake].ty;
                self.pair(&mut pairing, (ours, theirs), MergeReason::Name(linked));
            }
        }
        for pair in pairing.completions {
            self.complete(pair);
        }
    }

    /// What a shared symbol says about types. An opaque pointer says nothing.
    fn types_of_symbols(&self, id: SymbolId, rival: SymbolId) -> Option<Pair> {
        let output = &self.composite.output;
        let new = &self.module.symbols[id];
        let old = &output.symbols[rival];
        let ours = new.value_type?;
        let theirs = old.value_type?;
        if new.linkage == Linkage::Appending && old.linkage == Linkage::Appending {
            Some((
                self.module.types.element(ours, 0)?,
                output.types.element(theirs, 0)?,
            ))
        } else if self.composite.has_typed_pointers() && new.address_space == old.address_space {
            Some((ours, theirs))
        } else {
            None
        }
    }

    /// The linked type whose name is this one's without its numeric suffix: see `getTypeNamePrefix`.
    fn namesake(&self, linked: StructId) -> Option<StructId> {
        let output = &self.composite.output;
        let name = output.names.of(output.types.structs[linked].label);
        let dot = name.iter().rposition(|&byte| byte == b'.')?;
        let has_suffix = dot > 0 && name.get(dot + 1).is_some_and(u8::is_ascii_digit);
        if !has_suffix || !self.composite.structs.has_name(linked) {
            return None;
        }
        let prefix = output.names.find(&name[..dot])?;
        self.composite.structs.merge_target(Label::Named(prefix))
    }

    /// Pairs two types and all their parts, or nothing.
    fn pair(&mut self, pairing: &mut Pairing, first: Pair, reason: MergeReason) {
        let module = self.module;
        let output = &self.composite.output;
        let mut attempt = Attempt {
            module,
            output,
            pairs_opaque: self.composite.rules.has(Rule::PairOpaqueTypes),
            settled: &mut self.translation.types,
            completed: &mut pairing.completed,
            assumed: HashMap::default(),
            completions: Vec::new(),
        };
        let result = compare(
            &module.types,
            &output.types,
            first,
            &mut pairing.failures,
            |pair| attempt.assume(pair),
        );
        let Attempt {
            assumed, completions, ..
        } = attempt;
        if result.is_err() {
            for (_, opaque) in completions {
                pairing.completed.remove(&opaque);
            }
            return;
        }
        pairing.completions.extend(completions);
        for (ours, theirs) in assumed {
            self.translation.types[ours] = Some(theirs);
            if let Some(id) = module.types.as_struct(ours) {
                self.composite
                    .merge(self.translation.struct_id(id), theirs, reason);
            }
        }
    }

    /// Gives an opaque type of the output its partner's fields: `linkDefinedTypeBodies`.
    fn complete(&mut self, (ours, theirs): Pair) {
        let types = &self.module.types;
        let Some(opaque) = self.composite.output.types.as_struct(theirs) else {
            return;
        };
        let Some(packed) = types.packing(ours) else { return };
        let mut fields = Vec::new();
        for &field in types.children(ours) {
            fields.push(self.map_type(field));
        }
        self.composite.set_body(opaque, packed, &fields);
        let partner = types.as_struct(ours).map(|id| self.translation.struct_id(id));
        self.composite.structs.records[opaque].mapping = TypeMapping::Completed(partner);
    }
}

/// What one call of `pair` has assumed so far: LLVM's `SpeculativeTypes` and `SpeculativeDstOpaqueTypes`.
struct Attempt<'a> {
    module: &'a Module,
    output: &'a Module,
    pairs_opaque: bool,
    settled: &'a mut Table<TypeId, Option<TypeId>>,
    completed: &'a mut HashSet<TypeId>,
    assumed: HashMap<TypeId, TypeId>,
    completions: Vec<Pair>,
}

impl Attempt<'_> {
    fn assume(&mut self, pair: Pair) -> Agreement {
        let (ours, theirs) = pair;
        match *self.settled.slot(ours) {
            Some(partner) if partner == theirs => return Agreement::Whole,
            Some(_) => return Agreement::Never(Difference::Shape),
            None => {}
        }
        match self.assumed.get(&ours) {
            Some(&partner) if partner == theirs => return Agreement::Whole,
            Some(_) => return Agreement::NotNow,
            None => {}
        }
        self.assumed.insert(ours, theirs);

        let are_structs = is_struct(&self.module.types, ours) && is_struct(&self.output.types, theirs);
        if self.pairs_opaque && are_structs {
            if is_opaque(&self.module.types, ours) {
                return Agreement::Whole;
            }
            if is_opaque(&self.output.types, theirs) {
                // It can take the fields of one type only.
                if !self.completed.insert(theirs) {
                    return Agreement::NotNow;
                }
                self.completions.push(pair);
                return Agreement::Whole;
            }
        }
        compare_shapes(self.module, self.output, pair)
    }
}

/// Identified or literal.
fn is_struct(types: &Types, ty: TypeId) -> bool {
    types.as_struct(ty).is_some() || types.packing(ty).is_some()
}
