//! Arrays with appending linkage, such as `llvm.global_ctors`: every module adds its entries.

use foldhash::HashMap;

use super::pull::{Contents, Mover};
use super::translate::Translation;
use crate::base::Position;
use crate::llvm::ir::{
    ConstantId, Flags, Form, LinkReason, Linkage, LossReason, Module, ModuleBuilder, RefKind, Shape, Site,
    Symbol, SymbolId, Target, TypeId,
};
use crate::rules::Rule;

/// One module's entries of an array.
pub struct Part {
    pub module: usize,
    /// In the module's ids. An array of plain numbers or zeros lists none.
    entries: Vec<ConstantId>,
    len: u64,
    /// Where the module's initializer is.
    at: Position,
}

impl Mover<'_> {
    pub fn append(&mut self, id: SymbolId, rival: Option<SymbolId>) -> SymbolId {
        let (symbol, global) = self.prototype(id, LinkReason::Always);
        let linked = match rival {
            None => self.program.add_visible(symbol, global),
            Some(rival) if self.program.graph.symbols[rival].linkage != Linkage::Appending => {
                self.program.replace(rival, symbol, global);
                rival
            }
            Some(rival) => {
                self.program.skip_suffix();
                self.program
                    .losses
                    .insert((global.module, id), LossReason::Appended);
                self.check_alike(rival, &symbol);
                rival
            }
        };
        let part = self.part(id, linked);
        self.bodies
            .push((Contents::Entries(part.entries.clone()), linked));
        self.program.arrays.entry(linked).or_default().push(part);
        linked
    }

    fn part(&mut self, id: SymbolId, linked: SymbolId) -> Part {
        let symbol = &self.module.symbols[id];
        let name = self.module.names.of(symbol.label);
        let has_keys = matches!(name, b"llvm.global_ctors" | b"llvm.global_dtors")
            && self.program.rules.has(Rule::CtorKeys);
        let initializer = self
            .module
            .references_of(id)
            .find(|(_, it)| it.kind == RefKind::Initializer);
        let at = self
            .translation
            .position(initializer.map_or(symbol.span.start, |(_, it)| it.at));
        let mut len = match symbol.value_type.map(|ty| self.module.types[ty].shape) {
            Some(Shape::Array(len)) => len,
            _ => 0,
        };
        let mut entries = symbol
            .value
            .map(|array| self.module.constants.operands(array).to_vec())
            .unwrap_or_default();
        entries.retain(|&entry| {
            let constants = &self.module.constants;
            let key = constants.operands(entry).get(2).filter(|_| has_keys);
            let key = key.and_then(|&key| constants.as_global(constants.strip_pointer_casts(key)));
            let stays = key.is_none_or(|key| self.links(key, Some(linked)));
            len = len.saturating_sub(u64::from(!stays));
            stays
        });
        Part {
            module: self.translation.module,
            entries,
            len,
            at,
        }
    }

    fn check_alike(&mut self, rival: SymbolId, new: &Symbol) {
        const COMPARED: Flags = Flags::CONSTANT
            .union(Flags::HIDDEN)
            .union(Flags::PROTECTED)
            .union(Flags::UNNAMED_ADDR);
        let program = &mut *self.program;
        let old = &program.graph.symbols[rival];
        let differences = [
            (
                "element type",
                element(&program.graph, old) != element(&program.graph, new),
            ),
            (
                "constness, visibility or `unnamed_addr`",
                old.flags & COMPARED != new.flags & COMPARED,
            ),
            ("alignment", old.align != new.align),
            ("section", old.section != new.section),
            ("address space", old.address_space != new.address_space),
        ];
        if let Some((property, _)) = differences.into_iter().find(|&(_, differs)| differs) {
            let (name, second) = (
                program.graph.symbol_name(rival),
                program.module_name(self.translation.module),
            );
            let first = program.module_name(program.globals[rival].module);
            let message =
                format!("The appending arrays {name} of {first} and {second} differ in {property}.");
            program.conflict(name, new.span.start, message);
        }
    }
}

fn element(graph: &Module, array: &Symbol) -> Option<TypeId> {
    graph.types.element(array.value_type?, 0)
}

/// Gives a linked array its type, its initializer and its references, each at the place in its own module.
pub fn concatenate(graph: &mut ModuleBuilder, array: SymbolId, parts: &[Part], translations: &[Translation]) {
    let (Some(element), Some(first)) = (element(graph, &graph.symbols[array]), parts.first()) else {
        return;
    };
    let len = parts.iter().fold(0u64, |len, part| len.saturating_add(part.len));
    let ty = graph.types.intern(Shape::Array(len), &[element]);
    let placed: Vec<(ConstantId, Position)> = parts
        .iter()
        .flat_map(|part| {
            part.entries
                .iter()
                .map(|&entry| (translations[part.module].constant(entry), part.at))
        })
        .collect();
    let entries: Vec<ConstantId> = placed.iter().map(|&(entry, _)| entry).collect();
    let value = graph
        .constants
        .intern(&graph.types, ty, Form::Aggregate, &entries);

    graph.begin_references();
    graph.record_type(
        Site::new(RefKind::VariableType, graph.symbols[array].span.start),
        ty,
    );
    graph.record_constant(Site::new(RefKind::Initializer, first.at), value);

    let places = first_places(graph, placed);
    for reference in graph.recorded_mut() {
        if let Target::Symbol(symbol) = reference.target() {
            reference.at = places.get(&symbol).copied().unwrap_or(reference.at);
        }
    }
    let header = graph.end_references();
    let symbol = &mut graph.symbols[array];
    (symbol.value_type, symbol.value, symbol.header) = (Some(ty), Some(value), header);
}

/// For each global in some entries, the place of the first entry that has it.
fn first_places(graph: &Module, mut pending: Vec<(ConstantId, Position)>) -> HashMap<SymbolId, Position> {
    let (mut places, mut seen) = (HashMap::default(), foldhash::HashSet::default());
    pending.reverse();
    while let Some((constant, at)) = pending.pop() {
        if let Some(symbol) = graph.constants.as_global(constant) {
            places.entry(symbol).or_insert(at);
        } else if seen.insert(constant) {
            pending.extend(
                graph
                    .constants
                    .operands(constant)
                    .iter()
                    .map(|&operand| (operand, at)),
            );
        }
    }
    places
}
