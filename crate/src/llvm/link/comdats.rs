//! Comdat selection: a group that two modules have is taken from one of them, whole.

use foldhash::HashSet;

use super::program::Measure;
use super::pull::Mover;
use crate::base::{Table, digest, spell};
use crate::llvm::ir::{
    Bases, Comdat, ComdatId, ConstantId, Flags, Form, Label, Layout, Linkage, LossReason, Module, Name,
    Selection, Symbol, SymbolId, SymbolKind,
};
use crate::rules::Rule;

/// A comdat of the program.
pub struct LinkedComdat {
    id: ComdatId,
    module: usize,
    /// Each with the module whose copy it was when it joined.
    members: Vec<(SymbolId, usize)>,
}

/// Whose members of a comdat are linked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Program,
    Module,
    Both,
}

/// The comdats of the module that is being linked.
#[derive(Default)]
pub struct Comdats {
    /// An alias has that of its base object.
    of: Table<SymbolId, Option<ComdatId>>,
    /// Each alias's base object, and any other symbol itself.
    bases: Table<SymbolId, Option<SymbolId>>,
    /// The symbol that is named like the comdat.
    keys: Table<ComdatId, Option<SymbolId>>,
    sides: Table<ComdatId, Side>,
    lazy_members: Table<ComdatId, Vec<SymbolId>>,
}

impl Comdats {
    pub fn new(module: &Module, in_order: &[SymbolId]) -> Self {
        let mut finder = Bases::new(module);
        let base = |(id, symbol): (SymbolId, &Symbol)| match symbol.kind {
            SymbolKind::Alias => finder.of(symbol.value?),
            _ => Some(id),
        };
        let bases: Table<SymbolId, _> = module.symbols.entries().map(base).collect();
        let of: Table<SymbolId, _> = bases.iter().map(|&base| module.symbols[base?].comdat).collect();
        let mut named = Table::<Name, Option<SymbolId>>::default();
        let mut lazy_members = Table::filled(Vec::new(), module.comdats.len());
        for &id in in_order {
            let symbol = &module.symbols[id];
            if let Label::Named(name) = symbol.label {
                *named.slot(name) = Some(id);
            }
            if let Some(comdat) = of[id].filter(|_| symbol.linkage.is_link_once()) {
                lazy_members[comdat].push(id);
            }
        }
        let keys = module
            .comdats
            .iter()
            .map(|comdat| *named.slot(comdat.name))
            .collect();
        Self {
            of,
            bases,
            keys,
            sides: Table::filled(Side::Module, module.comdats.len()),
            lazy_members,
        }
    }

    pub fn side_of(&self, id: SymbolId) -> Option<(ComdatId, Side)> {
        self.of[id].map(|comdat| (comdat, self.sides[comdat]))
    }

    pub fn take_lazy_members(&mut self, id: SymbolId) -> Vec<SymbolId> {
        self.of[id]
            .map(|comdat| std::mem::take(&mut self.lazy_members[comdat]))
            .unwrap_or_default()
    }
}

impl Mover<'_> {
    pub fn choose_comdats(&mut self) {
        for comdat in self.module.comdats.ids() {
            let name = self.name(self.module.comdats[comdat].name);
            let Some(old) = self.program.comdats.get(&name) else {
                continue;
            };
            let first = old.module;
            self.comdats.sides[comdat] = self.side(old.id, comdat).unwrap_or_else(|difference| {
                let (program, name) = (
                    &mut *self.program,
                    spell('$', self.module.names.get(self.module.comdats[comdat].name)),
                );
                let (first, second) = (
                    program.module_name(first),
                    program.module_name(self.translation.module),
                );
                let message = format!("The comdats {name} of {first} and {second} {difference}.");
                program.conflict(
                    name,
                    self.translation.position(self.module.comdats[comdat].span.start),
                    message,
                );
                Side::Program
            });
            if self.comdats.sides[comdat] == Side::Module {
                self.evict(name);
            }
        }
        if self.program.rules.has(Rule::LosingComdatPrivates) {
            self.release_private_members();
        }
    }

    fn side(&self, old: ComdatId, new: ComdatId) -> Result<Side, String> {
        use Selection::{Any, ExactMatch, Largest, NoDeduplicate, SameSize};
        let program = &*self.program;
        let Comdat { name, selection, .. } = program.graph.comdats[old];
        let measures = || {
            let old = program.name_holder(Label::Named(name));
            let old = old.filter(|&key| program.graph.symbols[key].kind != SymbolKind::Function);
            let new =
                self.comdats.keys[new].filter(|&key| self.module.symbols[key].kind != SymbolKind::Function);
            let measures = old
                .zip(new)
                .map(|(old, new)| (program.globals[old].measure, self.measure(new)));
            measures.ok_or("are chosen by size or content, but no variable has their name")
        };
        let require = |holds: bool, or_else: &str| {
            if holds {
                Ok(Side::Program)
            } else {
                Err(or_else.to_owned())
            }
        };
        match (selection, self.module.comdats[new].selection) {
            (Any, Any) => Ok(Side::Program),
            (NoDeduplicate, NoDeduplicate) => Ok(Side::Both),
            (Any | Largest, Any | Largest) => Ok(measures().map(|(old, new)| {
                if new.size > old.size {
                    Side::Module
                } else {
                    Side::Program
                }
            })?),
            (SameSize, SameSize) => require(
                measures().map(|(old, new)| old.size == new.size)?,
                "are `samesize`, but differ in size",
            ),
            (ExactMatch, ExactMatch) => require(
                measures().map(|(old, new)| (old.size, old.content) == (new.size, new.content))?,
                "are `exactmatch`, but differ in content",
            ),
            (old, new) => Err(format!(
                "are `{}` and `{}`, which do not mix",
                old.name(),
                new.name()
            )),
        }
    }

    /// Turns the program's members of a comdat that has lost into declarations.
    fn evict(&mut self, name: Name) {
        let program = &mut *self.program;
        let members = program
            .comdats
            .get_mut(&name)
            .map(|comdat| std::mem::take(&mut comdat.members));
        for (member, module) in members.into_iter().flatten() {
            if program.globals[member].module == module {
                program.lose(member, LossReason::Comdat(name));
                let graph = &mut *program.graph;
                super::translate::declare(&graph.types, &mut graph.symbols[member]);
            }
        }
    }

    fn release_private_members(&mut self) {
        let comdats = &mut self.comdats;
        let aliased: HashSet<SymbolId> = comdats
            .bases
            .entries()
            .filter_map(|(id, base)| base.filter(|&base| base != id))
            .collect();
        for (id, symbol) in self.module.symbols.entries() {
            let has_lost = matches!(comdats.side_of(id), Some((_, Side::Program)));
            if has_lost
                && symbol.comdat.is_some()
                && symbol.linkage == Linkage::Private
                && !aliased.contains(&id)
            {
                self.linkages[id] = Linkage::AvailableExternally;
                comdats.of[id] = None;
            }
        }
    }

    /// Makes the program's copy of a definition a member of its comdat.
    pub fn join_comdat(&mut self, id: SymbolId, linked: SymbolId) {
        let Some(comdat) = self.comdats.of[id] else { return };
        let Comdat {
            name,
            selection,
            span,
        } = self.module.comdats[comdat];
        let (name, span, module) = (
            self.name(name),
            self.translation.span(span),
            self.translation.module,
        );
        let graph = &mut self.program.graph;
        let entry = self.program.comdats.entry(name).or_insert_with(|| {
            let id = graph.comdats.push(Comdat {
                name,
                selection,
                span,
            });
            LinkedComdat {
                id,
                module,
                members: Vec::new(),
            }
        });
        graph.comdats[entry.id].selection = selection;
        entry.members.push((linked, module));
        graph.symbols[linked].comdat = self.module.symbols[id].comdat.map(|_| entry.id);
    }

    pub fn measure(&self, id: SymbolId) -> Measure {
        let Some(base) = self.comdats.bases[id].map(|base| &self.module.symbols[base]) else {
            return Measure::default();
        };
        let can_compete = base.linkage == Linkage::Common || base.comdat.is_some();
        if base.kind != SymbolKind::Variable || !can_compete || base.flags.contains(Flags::DECLARATION) {
            return Measure::default();
        }
        let from_triple = self.program.rules.has(Rule::LayoutFromTriple);
        let layout = self.layout.get_or_init(|| Layout::new(self.module, from_triple));
        let is_compared = base
            .comdat
            .is_some_and(|it| self.module.comdats[it].selection == Selection::ExactMatch);
        Measure {
            size: base.value_type.and_then(|ty| layout.size(ty)).unwrap_or(0),
            content: base
                .value
                .filter(|_| is_compared)
                .map_or(0, |value| content(self.module, value)),
        }
    }
}

/// A digest of a constant that does not depend on its module's ids.
fn content(module: &Module, constant: ConstantId) -> u64 {
    let (mut pending, mut seen, mut sum) = (vec![constant], HashSet::default(), 0);
    while let Some(part) = pending.pop() {
        sum = match module.constants[part].form {
            Form::Global(symbol) => digest((sum, module.names.of(module.symbols[symbol].label))),
            Form::Text { digest: text, .. } => digest((sum, text)),
            Form::Gep { .. } => digest(sum),
            form => digest((sum, form)),
        };
        if seen.insert(part) {
            pending.extend(module.constants.operands(part));
        }
    }
    sum
}
