//! Links one module: its selected symbols, and on demand whatever those mention.

use std::cell::OnceCell;

use super::archives::{Want, defines};
use super::comdats::Comdats;
use super::program::{Global, Program};
use super::select::Verdict;
use super::translate::{Translation, declare, is_in_prototype};
use crate::base::{Run, Table};
use crate::diagnostic::Result;
use crate::llvm::ir::{
    ConstantId, Form, Label, Layout, LinkReason, Linkage, LinkedSymbol, LossReason, Module, Name, NodeId,
    Operand, RefKind, Symbol, SymbolId, Target, TypeId,
};
use crate::rules::Rule;

/// The ids in it are the module's, but for those called `linked`, `rival` or `by`.
pub struct Mover<'a> {
    pub program: &'a mut Program,
    pub module: &'a Module,
    pub translation: &'a mut Translation,
    pub comdats: Comdats,
    /// As written, but for the private members of a losing comdat.
    pub linkages: Table<SymbolId, Linkage>,
    /// Set for the definitions that are to be linked.
    pub arrivals: Table<SymbolId, Option<LinkReason>>,
    /// Variables that lost in a `nodeduplicate` comdat.
    pub losers: Vec<SymbolId>,
    pub layout: OnceCell<Layout>,
    /// What is selected and not yet created, the next one last.
    selected: Vec<SymbolId>,
    /// What is created and not yet searched for mentions, with its copy in the program.
    pub bodies: Vec<(Contents, SymbolId)>,
    constants: Table<ConstantId, Depth>,
    nodes: Table<NodeId, Depth>,
    wanted: Vec<Want>,
}

pub enum Contents {
    Definition(SymbolId),
    Entries(Vec<ConstantId>),
}

/// What a constant or a node has been searched for.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Depth {
    #[default]
    Nothing,
    Types,
    TypesAndGlobals,
}

impl<'a> Mover<'a> {
    pub fn new(program: &'a mut Program, module: &'a Module, translation: &'a mut Translation) -> Self {
        Self {
            linkages: module.symbols.iter().map(|symbol| symbol.linkage).collect(),
            arrivals: Table::filled(None, module.symbols.len()),
            program,
            module,
            translation,
            comdats: Comdats::default(),
            losers: Vec::new(),
            layout: OnceCell::new(),
            selected: Vec::new(),
            bodies: Vec::new(),
            constants: Table::default(),
            nodes: Table::default(),
            wanted: Vec::new(),
        }
    }

    /// Returns what the linked code needs from other modules.
    pub fn run(mut self) -> Result<Vec<Want>> {
        self.merge_properties();
        let mut in_order: Vec<SymbolId> = self.module.symbols.ids().collect();
        in_order.sort_by_key(|&id| (self.module.symbols[id].kind, self.module.symbols[id].span.start));
        self.comdats = Comdats::new(self.module, &in_order);
        self.choose_comdats();
        self.selected = self.select(&in_order);
        self.selected.reverse();
        self.pair_types(&in_order);

        self.link_selected()?;
        for id in std::mem::take(&mut self.losers) {
            self.add_local_copy(id, LinkReason::Undeduplicated, Linkage::Private);
        }
        self.link_selected()?;
        self.map_remaining_metadata();
        Ok(self.wanted)
    }

    fn merge_properties(&mut self) {
        const FLAG: &str = "Virtual Function Elim";
        let (program, module) = (&mut *self.program, self.translation.module);
        if program.graph.triple.is_empty() {
            program.graph.triple.clone_from(&self.module.triple);
        }
        if program.graph.data_layout.is_empty() {
            program.graph.data_layout.clone_from(&self.module.data_layout);
        }
        let Some(value) = self.module.module_flag(FLAG) else {
            return;
        };
        let (first, first_value) = *program.elimination_flag.get_or_insert((module, value));
        if value != first_value {
            let (first, second) = (program.module_name(first), program.module_name(module));
            let message = format!("The flag `{FLAG}` is {first_value} in {first} but {value} in {second}.");
            program.conflict(second.to_owned(), program.graph.sources[module].start, message);
        }
    }

    pub fn name(&mut self, name: Name) -> Name {
        self.program.graph.intern_name(self.module.names.get(name))
    }

    pub fn map_type(&mut self, ty: TypeId) -> TypeId {
        self.program.map_type(self.module, self.translation, ty)
    }

    /// Whether the module's copy of a symbol is linked, given that something mentions it. Asking pulls it in.
    pub fn links(&mut self, id: SymbolId, by: Option<SymbolId>) -> bool {
        if self.arrivals[id].is_some() {
            return true;
        }
        let linkage = self.linkages[id];
        let is_beaten = self
            .rival(id)
            .is_some_and(|rival| defines(&self.program.graph.symbols[rival]));
        if is_beaten || self.module.symbols[id].is_declaration() || !linkage.is_discardable() {
            return false;
        }
        self.arrivals[id] = Some(by.map_or(LinkReason::Always, LinkReason::MentionedBy));
        if !linkage.is_local() {
            let siblings = self.select_siblings(id);
            self.selected.push(id);
            self.selected.extend(siblings);
        }
        true
    }

    /// Gives a symbol its place in the program.
    fn mention(&mut self, id: SymbolId, by: Option<SymbolId>) {
        if self.translation.symbols[id].is_some() {
            return;
        }
        let (is_linked, rival) = (self.links(id, by), self.rival(id));
        let linked = match rival {
            _ if is_linked && self.linkages[id] == Linkage::Appending => self.append(id, rival),
            _ if is_linked => self.define(id, rival),
            Some(rival) => {
                self.map_pointee(id);
                rival
            }
            None => {
                let (mut symbol, global) =
                    self.prototype(id, by.map_or(LinkReason::Always, LinkReason::MentionedBy));
                declare(&self.program.graph.types, &mut symbol);
                self.program.add_visible(symbol, global)
            }
        };
        self.translation.symbols[id] = Some(linked);
        let symbol = &self.program.graph.symbols[linked];
        if !defines(symbol) && self.linkages[id] != Linkage::ExternWeak {
            self.wanted.push(Want {
                label: symbol.label,
                by,
            });
        }
    }

    fn define(&mut self, id: SymbolId, rival: Option<SymbolId>) -> SymbolId {
        let (symbol, global) = self.prototype(id, self.arrivals[id].unwrap_or(LinkReason::Always));
        let linked = match rival {
            Some(rival) => {
                let loss = match self.contest(rival, id) {
                    Verdict::Replace(loss) => loss,
                    Verdict::Keep(_) => LossReason::Weaker,
                };
                self.program.lose(rival, loss);
                self.program.replace(rival, symbol, global);
                rival
            }
            None if symbol.linkage.is_local() => self.program.add(symbol, global),
            None => self.program.add_visible(symbol, global),
        };
        self.join_comdat(id, linked);
        self.bodies.push((Contents::Definition(id), linked));
        linked
    }

    /// A symbol as the program will have it, without its contents.
    pub fn prototype(&mut self, id: SymbolId, arrival: LinkReason) -> (Symbol, Global) {
        if let Some(ty) = self.module.symbols[id].value_type {
            self.map_type(ty);
        }
        for reference in self.module.symbols[id].header.ids() {
            let reference = self.module.references[reference];
            if let (Target::Type(ty), true) = (reference.target(), is_in_prototype(&reference)) {
                self.map_type(ty);
            }
        }
        let symbol = self.translation.prototype(self.module, &self.program.graph, id);
        let record = LinkedSymbol {
            in_module: id,
            original: symbol.label,
            arrival,
        };
        let global = Global {
            module: self.translation.module,
            record,
            measure: self.measure(id),
        };
        (
            Symbol {
                linkage: self.linkages[id],
                ..symbol
            },
            global,
        )
    }

    /// With typed pointers, the module's users of a symbol that the program already has get a cast of it.
    fn map_pointee(&mut self, id: SymbolId) {
        if let Some(ty) = self.module.symbols[id]
            .value_type
            .filter(|_| self.program.has_typed_pointers())
        {
            self.map_type(ty);
        }
    }

    /// An alias must stay an address in its own module's definition, even if that loses.
    fn mention_as_target(&mut self, id: SymbolId, by: SymbolId) {
        let needs_copy = self.program.rules.has(Rule::AliasTargetCopies)
            && !self.module.symbols[id].is_declaration()
            && !self.links(id, Some(by));
        if !needs_copy {
            self.mention(id, Some(by));
        } else if !self.translation.alias_targets.contains_key(&id) {
            let linked = self.add_local_copy(id, LinkReason::TargetOf(by), Linkage::Internal);
            self.translation.alias_targets.insert(id, linked);
        }
    }

    fn add_local_copy(&mut self, id: SymbolId, arrival: LinkReason, linkage: Linkage) -> SymbolId {
        let (symbol, global) = self.prototype(id, arrival);
        let label = if arrival == LinkReason::Undeduplicated {
            Label::Numbered(0)
        } else {
            symbol.label
        };
        let linked = self.program.add(
            Symbol {
                label,
                linkage,
                ..symbol
            },
            global,
        );
        self.join_comdat(id, linked);
        self.bodies.push((Contents::Definition(id), linked));
        linked
    }

    fn link_selected(&mut self) -> Result<()> {
        self.search_bodies()?;
        while let Some(id) = self.selected.pop() {
            self.mention(id, None);
            self.search_bodies()?;
        }
        Ok(())
    }

    fn search_bodies(&mut self) -> Result<()> {
        while let Some((contents, linked)) = self.bodies.pop() {
            match contents {
                Contents::Definition(id) => {
                    self.module.read_body(id)?;
                    let symbol = &self.module.symbols[id];
                    let body = symbol.code().map(|code| code.references).unwrap_or_default();
                    self.search(symbol.header, Some(linked));
                    self.search(body, Some(linked));
                }
                Contents::Entries(entries) => {
                    entries
                        .into_iter()
                        .for_each(|entry| self.descend(Operand::Constant(entry), Some(linked)));
                }
            }
        }
        Ok(())
    }

    /// Maps the types of some references and, if they are those of a linked symbol, pulls in their globals.
    fn search(&mut self, references: Run, by: Option<SymbolId>) {
        let by_metadata = by.filter(|_| self.program.rules.has(Rule::MetadataPulls));
        for reference in references.ids() {
            let reference = self.module.references[reference];
            match (reference.target(), by) {
                _ if self.translation.strips(self.module, &reference) => {}
                (Target::Type(ty), _) => _ = self.map_type(ty),
                (Target::Symbol(id), Some(by))
                    if matches!(reference.kind, RefKind::Aliasee | RefKind::Resolver) =>
                {
                    self.mention_as_target(id, by);
                }
                (Target::Symbol(id), _) => self.mention(id, by),
                // Outside metadata, its globals follow as references of their own.
                (Target::Constant(constant), _) => {
                    self.descend(
                        Operand::Constant(constant),
                        by_metadata.filter(|_| reference.kind.is_metadata()),
                    );
                }
                (Target::Node(node), _) => self.descend(Operand::Node(node), by_metadata),
            }
        }
    }

    fn descend(&mut self, first: Operand, by: Option<SymbolId>) {
        let metadata = &self.module.metadata;
        if matches!(first, Operand::Node(_)) && !metadata.holds_global() && !metadata.holds_struct() {
            return;
        }
        let depth = if by.is_some() {
            Depth::TypesAndGlobals
        } else {
            Depth::Types
        };
        let mut pending = vec![first];
        while let Some(operand) = pending.pop() {
            match operand {
                Operand::Node(node) if *self.nodes.slot(node) < depth => {
                    self.nodes[node] = depth;
                    pending.extend(self.module.metadata.operands(node).iter().rev());
                }
                Operand::Constant(id)
                    if self.module.constants[id].matters() && *self.constants.slot(id) < depth =>
                {
                    self.constants[id] = depth;
                    let constant = self.module.constants[id];
                    match constant.form {
                        Form::Global(symbol) if by.is_some() => self.mention(symbol, by),
                        Form::Global(_) => continue,
                        Form::Gep { source, .. } => _ = self.map_type(source),
                        _ => {}
                    }
                    self.map_type(constant.ty);
                    pending.extend(
                        self.module
                            .constants
                            .operands(id)
                            .iter()
                            .rev()
                            .map(|&it| Operand::Constant(it)),
                    );
                }
                _ => {}
            }
        }
    }

    /// Named metadata and the attachments of declarations come last, when nothing can be pulled in any more.
    fn map_remaining_metadata(&mut self) {
        let named: Vec<Run> = self
            .translation
            .named_lists(self.module)
            .map(|list| list.references)
            .collect();
        let declared = self.module.symbols.entries().filter(|&(id, symbol)| {
            let is_the_copy = |linked| self.program.globals[linked].module == self.translation.module;
            symbol.is_declaration() && self.translation.symbols[id].is_some_and(is_the_copy)
        });
        let headers: Vec<Run> = declared.map(|(_, symbol)| symbol.header).collect();
        named
            .into_iter()
            .chain(headers)
            .for_each(|references| self.search(references, None));
    }
}
