//! Links one module: its selected symbols, and on demand whatever those mention.
//!
//! Mirrors `IRLinker::run`, `shouldLink` and `linkGlobalValueProto` in LLVM's IRMover.cpp.

use std::cell::OnceCell;

use super::archives::{Request, is_definition};
use super::comdats::Comdats;
use super::composite::{Composite, Global};
use super::mentions::Searched;
use super::select::loss_reason;
use super::translation::{Translation, make_declaration};
use crate::base::Table;
use crate::diagnostic::{LinkConflict, LinkFindingKind, Result};
use crate::llvm::ir::{
    ConstantId, Label, Layout, LinkReason, Linkage, LinkedSymbol, LossReason, Module, Name, Symbol, SymbolId,
    Target, TypeId,
};
use crate::resolve::Resolution;
use crate::rules::Rule;

pub struct Mover<'a> {
    pub composite: &'a mut Composite,
    pub module: &'a Module,
    pub translation: &'a mut Translation,
    pub comdats: Comdats,
    /// As written, but for the private members of a losing comdat.
    pub linkages: Table<SymbolId, Linkage>,
    /// Set for the definitions that are to be linked.
    pub reasons: Table<SymbolId, Option<LinkReason>>,
    /// Variables that lost in a `nodeduplicate` comdat.
    pub losers: Vec<SymbolId>,
    pub layout: OnceCell<Layout>,
    /// What is selected and not yet created, the next one last.
    selected: Vec<SymbolId>,
    /// What is created and not yet searched for mentions, with its copy in the output.
    pub unsearched: Vec<(Contents, SymbolId)>,
    pub searched: Searched,
    requests: Vec<Request>,
}

pub enum Contents {
    Definition(SymbolId),
    /// Of an appending array.
    Entries(Vec<ConstantId>),
}

impl<'a> Mover<'a> {
    pub fn new(composite: &'a mut Composite, module: &'a Module, translation: &'a mut Translation) -> Self {
        Self {
            composite,
            module,
            translation,
            comdats: Comdats::default(),
            linkages: module.symbols.iter().map(|symbol| symbol.linkage).collect(),
            reasons: Table::filled(None, module.symbols.len()),
            losers: Vec::new(),
            layout: OnceCell::new(),
            selected: Vec::new(),
            unsearched: Vec::new(),
            searched: Searched::default(),
            requests: Vec::new(),
        }
    }

    /// Returns what the linked code needs from other modules.
    pub fn run(mut self) -> Result<Vec<Request>> {
        self.merge_target();
        self.merge_elimination_flag();
        // LLVM takes variables, then functions, aliases and ifuncs.
        let symbols = &self.module.symbols;
        let mut in_order: Vec<SymbolId> = symbols.ids().collect();
        in_order.sort_by_key(|&id| (symbols[id].kind, symbols[id].span.start));

        self.comdats = Comdats::new(self.module, &in_order);
        if self.is_chosen_ahead() {
            self.selected = self.select_prevailing(&in_order);
        } else {
            self.choose_comdats();
            self.selected = self.select(&in_order);
        }
        self.selected.reverse();
        self.pair_types(&in_order);

        self.link_selected()?;
        for id in std::mem::take(&mut self.losers) {
            self.add_local_copy(id, LinkReason::Undeduplicated, Linkage::Private);
        }
        self.link_selected()?;
        self.map_remaining_metadata();
        Ok(self.requests)
    }

    fn merge_target(&mut self) {
        let output = &mut self.composite.output;
        if output.triple.is_empty() {
            output.triple.clone_from(&self.module.triple);
        }
        if output.data_layout.is_empty() {
            output.data_layout.clone_from(&self.module.data_layout);
        }
    }

    /// The one module flag that decides anything here and must have one value: see `linkModuleFlagsMetadata`.
    fn merge_elimination_flag(&mut self) {
        let name = "Virtual Function Elim";
        let Some(second) = self.module.module_flag(name) else {
            return;
        };
        let index = self.translation.module_index;
        let (first_index, first) = *self.composite.elimination_flag.get_or_insert((index, second));
        if first != second {
            let kind = LinkFindingKind::Conflict(LinkConflict::Flag { name, first, second });
            let source = &self.composite.output.sources[index];
            self.composite
                .report(kind, source.name.clone(), first_index, source.start);
        }
    }

    fn link_selected(&mut self) -> Result<()> {
        self.search_new_contents()?;
        while let Some(id) = self.selected.pop() {
            self.mention(id, None);
            self.search_new_contents()?;
        }
        Ok(())
    }

    /// The output's id for one of the module's names.
    pub fn name(&mut self, name: Name) -> Name {
        self.composite.output.intern_name(self.module.names.get(name))
    }

    pub fn map_type(&mut self, ty: TypeId) -> TypeId {
        self.composite.map_type(self.module, self.translation, ty)
    }

    /// Whether the module's copy of a symbol is linked, given that something mentions it. Asking selects it.
    pub fn should_link(&mut self, id: SymbolId, by: Option<SymbolId>) -> bool {
        if self.reasons[id].is_some() {
            return true;
        }
        let linkage = self.linkages[id];
        if self.is_chosen_ahead() && !linkage.is_local() {
            return false;
        }
        let rival = self.rival(id);
        let is_beaten = rival.is_some_and(|rival| is_definition(&self.composite.output.symbols[rival]));
        if is_beaten || self.module.symbols[id].is_declaration() || !linkage.is_discardable() {
            return false;
        }
        self.reasons[id] = Some(reason_of_mention(by));
        if !linkage.is_local() {
            let siblings = self.select_siblings(id);
            self.selected.push(id);
            self.selected.extend(siblings);
        }
        true
    }

    /// Gives a symbol its place in the output.
    pub fn mention(&mut self, id: SymbolId, by: Option<SymbolId>) {
        if self.translation.symbols[id].is_some() {
            return;
        }
        if self.is_chosen_ahead() {
            self.select_for_inlining(id, reason_of_mention(by));
        }
        let is_linked = self.should_link(id, by);
        let rival = self.rival(id);
        let linked = if is_linked && self.linkages[id] == Linkage::Appending {
            self.append(id, rival)
        } else if is_linked {
            self.define(id, rival)
        } else if let Some(rival) = rival {
            self.map_pointee(id);
            rival
        } else {
            self.declare(id, by)
        };
        self.translation.symbols[id] = Some(linked);
        let symbol = &self.composite.output.symbols[linked];
        if !is_definition(symbol) && self.linkages[id] != Linkage::ExternWeak {
            let name = symbol.label;
            self.requests.push(Request { name, by });
        }
    }

    /// An alias must stay an address in its own module's definition, even if that loses.
    pub fn mention_as_target(&mut self, id: SymbolId, by: SymbolId) {
        let needs_copy = self.composite.rules.has(Rule::AliasTargetCopies)
            && !self.module.symbols[id].is_declaration()
            && (!self.should_link(id, Some(by)) || self.is_only_for_inlining(id));
        if !needs_copy {
            self.mention(id, Some(by));
        } else if !self.translation.alias_targets.contains_key(&id) {
            let linked = self.add_local_copy(id, LinkReason::TargetOf(by), Linkage::Internal);
            self.translation.alias_targets.insert(id, linked);
        }
    }

    fn declare(&mut self, id: SymbolId, by: Option<SymbolId>) -> SymbolId {
        let (mut symbol, global) = self.prototype(id, reason_of_mention(by));
        make_declaration(&self.composite.output.types, &mut symbol);
        self.composite.add_visible(symbol, global)
    }

    fn define(&mut self, id: SymbolId, rival: Option<SymbolId>) -> SymbolId {
        let reason = self.reasons[id].unwrap_or(LinkReason::Always);
        let (symbol, global) = self.prototype(id, reason);
        let linked = match rival {
            Some(rival) => {
                let loss = match self.resolve(rival, id) {
                    Resolution::Replace(loss) => loss_reason(loss),
                    Resolution::Keep(_) => LossReason::Weaker,
                };
                self.composite.record_loss(rival, loss);
                self.composite.replace(rival, symbol, global);
                rival
            }
            None if symbol.linkage.is_local() => self.composite.add(symbol, global),
            None => self.composite.add_visible(symbol, global),
        };
        self.join_comdat(id, linked);
        self.unsearched.push((Contents::Definition(id), linked));
        linked
    }

    fn add_local_copy(&mut self, id: SymbolId, reason: LinkReason, linkage: Linkage) -> SymbolId {
        let (mut symbol, global) = self.prototype(id, reason);
        symbol.linkage = linkage;
        if reason == LinkReason::Undeduplicated {
            symbol.label = Label::Numbered(0);
        }
        let linked = self.composite.add(symbol, global);
        self.join_comdat(id, linked);
        self.unsearched.push((Contents::Definition(id), linked));
        linked
    }

    /// A symbol as the output will have it, without its contents: LLVM's `copyGlobalValueProto`.
    pub fn prototype(&mut self, id: SymbolId, reason: LinkReason) -> (Symbol, Global) {
        let module = self.module;
        if let Some(ty) = module.symbols[id].value_type {
            self.map_type(ty);
        }
        for (_, reference) in module.references_in(module.symbols[id].header) {
            if let Target::Type(ty) = reference.target() {
                self.map_type(ty);
            }
        }
        let mut symbol = self.translation.prototype(module, &self.composite.output, id);
        symbol.linkage = self.linkages[id];
        let global = Global {
            module_index: self.translation.module_index,
            record: LinkedSymbol {
                in_module: id,
                original: symbol.label,
                reason,
            },
            data: self.variable_data(id),
        };
        (symbol, global)
    }

    /// With typed pointers, the module's users of a symbol that the output already has get a cast of it.
    fn map_pointee(&mut self, id: SymbolId) {
        if self.composite.has_typed_pointers()
            && let Some(ty) = self.module.symbols[id].value_type
        {
            self.map_type(ty);
        }
    }
}

fn reason_of_mention(by: Option<SymbolId>) -> LinkReason {
    match by {
        Some(by) => LinkReason::MentionedBy(by),
        None => LinkReason::Always,
    }
}
