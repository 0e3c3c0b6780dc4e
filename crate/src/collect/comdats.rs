//! Which symbols live and die together.

use crate::graph::{ComdatId, ConstantId, Flags, Form, Graph, Groups, Opcode, SymbolId, SymbolKind, Table};
use crate::rules::{Rule, RuleSet};

#[derive(Debug, Default)]
pub struct Comdats {
    of: Table<SymbolId, Option<ComdatId>>,
    members: Groups<ComdatId, SymbolId>,
}

impl Comdats {
    pub(super) fn new(graph: &Graph, rules: RuleSet) -> Self {
        if graph.comdats.is_empty() {
            return Self::default();
        }
        let mut bases = Bases { graph, known: Table::default() };
        let of = graph.symbols.entries().map(|(_, symbol)| match symbol.kind {
            _ if symbol.flags.contains(Flags::UNLINKED) => None,
            SymbolKind::Alias if rules.has(Rule::ComdatAliases) => {
                graph.symbols[bases.of(symbol.value?)?].comdat
            }
            _ => symbol.comdat,
        });
        Self::from_membership(graph, of.collect())
    }

    fn from_membership(graph: &Graph, of: Table<SymbolId, Option<ComdatId>>) -> Self {
        let pairs = of.entries().filter_map(|(symbol, comdat)| Some(((*comdat)?, symbol)));
        Self { members: Groups::new(graph.comdats.len(), pairs.collect()), of }
    }

    /// The same groups with only some of their members.
    pub(super) fn restricted_to(&self, graph: &Graph, stays: impl Fn(SymbolId) -> bool) -> Self {
        let of = self.of.entries().map(|(symbol, comdat)| comdat.filter(|_| stays(symbol)));
        Self::from_membership(graph, of.collect())
    }

    #[inline]
    pub fn of(&self, symbol: SymbolId) -> Option<ComdatId> {
        *self.of.get(symbol.0 as usize)?
    }

    #[inline]
    pub fn members(&self, comdat: ComdatId) -> &[SymbolId] {
        self.members.get(comdat)
    }
}

/// Finds the variable or function that an aliasee is an address in.
struct Bases<'a> {
    graph: &'a Graph,
    known: Table<ConstantId, Base>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Base {
    #[default]
    Unknown,
    /// Also the answer while a constant is being worked on, which ends a cycle of aliases.
    None,
    Object(SymbolId),
}

impl Bases<'_> {
    fn of(&mut self, aliasee: ConstantId) -> Option<SymbolId> {
        let mut pending = vec![(aliasee, false)];
        while let Some((constant, parts_done)) = pending.pop() {
            if parts_done {
                self.known[constant] = self.combine(constant).map_or(Base::None, Base::Object);
            } else if *self.known.slot(constant) == Base::Unknown {
                self.known[constant] = Base::None;
                pending.push((constant, true));
                pending.extend(self.parts(constant).iter().map(|&part| (part, false)));
            }
        }
        self.get(aliasee)
    }

    fn parts(&self, constant: ConstantId) -> &[ConstantId] {
        match self.graph.constants.as_global(constant).map(|symbol| &self.graph.symbols[symbol]) {
            Some(symbol) if symbol.kind == SymbolKind::Alias => symbol.value.as_slice(),
            _ => self.graph.constants.operands(constant),
        }
    }

    fn combine(&self, constant: ConstantId) -> Option<SymbolId> {
        let part = |index| self.get(*self.parts(constant).get(index)?);
        match self.graph.constants[constant].form {
            Form::Global(symbol) if self.graph.symbols[symbol].kind == SymbolKind::Alias => part(0),
            Form::Global(symbol) => Some(symbol),
            Form::Gep { .. } => part(0),
            Form::Expression { opcode, .. } => match opcode {
                Opcode::Add => part(0).xor(part(1)),
                Opcode::Sub => part(0).filter(|_| part(1).is_none()),
                Opcode::IntToPtr | Opcode::PtrToInt | Opcode::PtrToAddr | Opcode::BitCast => part(0),
                _ => None,
            },
            _ => None,
        }
    }

    fn get(&self, constant: ConstantId) -> Option<SymbolId> {
        match self.known[constant] {
            Base::Object(symbol) => Some(symbol),
            _ => None,
        }
    }
}
