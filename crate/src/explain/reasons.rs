//! Verdicts as sentences.

use foldhash::{HashMap, HashSet};

use super::links::{Hop, Owner, State, Via};
use super::wording::{Wording, counted, name_text};
use super::{Case, Subject};
use crate::llvm::collect::{Mark, Passage, Preserved, RootReason, Spared, TypeMark, hiding_rule};
use crate::llvm::ir::{Linkage, StructId, SymbolId, SymbolKind};
use crate::rules::Rule;

/// What the dead code that refers to something hangs from.
enum DeadEnd {
    /// A survivor refers to it, but the reference does not count.
    Blocked(Hop),
    Unreferenced(Subject),
    Cycle,
}

impl Case<'_> {
    /// Why something has its status, in one sentence. Every function body must have been read.
    pub fn reason(self, subject: Subject) -> String {
        let called = self.naming.called(subject);
        let symbol = match subject {
            Subject::Symbol(symbol) => symbol,
            Subject::Type(ty) => return format!("{called} is {}.", self.type_reason(ty)),
        };
        match self.outcome.marks[symbol] {
            Mark::Root(_) => format!("{called} is a root: {}.", self.root_reason(symbol.into())),
            Mark::Spared(_) => format!("{called} is alive: {}.", self.root_reason(symbol.into())),
            Mark::Marked(_) => match self.first_chain(symbol).as_slice() {
                hops @ [first, .., last] => format!(
                    "{called} is alive through {}, {} from the root {}.",
                    Wording::new(self).words(*last).text,
                    counted(hops.len(), "step"),
                    self.owner_called(first.from)
                ),
                [only] => format!(
                    "{called} is alive through {}, which is a root.",
                    Wording::new(self).words(*only).text
                ),
                [] => format!("{called} is alive."),
            },
            Mark::Removed if let Some(reason) = self.left_out(symbol) => {
                format!("{called} is removed: linking left it out, as {reason}.")
            }
            Mark::Removed => {
                format!(
                    "{called} is removed: {}. It is no root, since {}.",
                    self.why_dead(subject),
                    self.no_root(symbol)
                )
            }
        }
    }

    /// Why a chain can start here, as a clause.
    pub fn root_reason(self, root: Owner) -> String {
        let Some(id) = root.symbol() else {
            return "named metadata is never removed".to_owned();
        };
        let symbol = &self.graph.symbols[id];
        if let Mark::Spared(spared) = self.outcome.marks[id] {
            return match spared {
                Spared::Cycle => "it is in a dead cycle, and GlobalOpt only counts uses",
                Spared::Comdat => "GlobalOpt deletes only the local members of a comdat in use",
                Spared::Ifunc => "this GlobalOpt deletes no ifunc",
            }
            .to_owned();
        }
        let Mark::Root(reason) = self.outcome.marks[id] else {
            return "it is alive".to_owned();
        };
        let fixed = match reason {
            _ if symbol.linkage == Linkage::Appending => {
                "it has appending linkage, so that the linker reads it"
            }
            RootReason::Linkage => {
                return format!(
                    "it has {} linkage, so that other modules may use it",
                    symbol.linkage.name()
                );
            }
            RootReason::Preserved(Preserved::ComdatWith(member)) => {
                return format!(
                    "it shares a comdat with {}, which stays visible",
                    self.naming.called(member)
                );
            }
            RootReason::Preserved(Preserved::Kept) => "it matches --keep",
            RootReason::Preserved(Preserved::DefinedElsewhere) => "another module defines it",
            RootReason::Preserved(Preserved::DllExport) => "it is dllexport, which --keep leaves visible",
            RootReason::Preserved(Preserved::ExternallyInitialized) => {
                "it is externally_initialized, which --keep leaves visible"
            }
            RootReason::Preserved(Preserved::Used) => "it is in llvm.used, which --keep leaves visible",
            RootReason::Preserved(Preserved::SpecialName) => {
                "LLVM never makes a symbol of this name internal"
            }
            RootReason::Preserved(Preserved::Ifunc) => "LLVM never makes an ifunc internal",
            RootReason::Naked => "GlobalOpt deletes no naked function",
            RootReason::Declared => "it has \"root\": true",
            RootReason::NamedWithoutRoots => "no Decl is marked as a root, so every named one is",
        };
        fixed.to_owned()
    }

    /// Why a hop keeps nothing, as a clause, and the rule that decides so. `None` if it is followed.
    pub fn why_not_followed(self, hop: Hop) -> Option<(String, Option<Rule>)> {
        match self.state(hop) {
            State::Followed => None,
            State::Dead => {
                let holder = hop.from.subject()?;
                let status = if holder.symbol().is_some() {
                    "removed"
                } else {
                    "dropped"
                };
                Some((format!("its holder is {status}: {}", self.why_dead(holder)), None))
            }
            _ => Some(self.obstacle(hop)),
        }
    }

    pub(super) fn obstacle(self, hop: Hop) -> (String, Option<Rule>) {
        let fixed = |clause: &str, rule| (clause.to_owned(), rule);
        match hop.via {
            Via::Use(_, Passage::Cut) => fixed("the reference is cut", None),
            Via::Use(_, Passage::RuleOff(rule)) if self.graph.is_value_tree() => (
                format!(
                    "it was freed before that was lowered, as the rule `{}` is off",
                    rule.name()
                ),
                Some(rule),
            ),
            Via::Use(_, Passage::RuleOff(rule)) => (format!("the rule `{}` is off", rule.name()), Some(rule)),
            Via::Use(_, Passage::Weak(rule)) => {
                fixed("a blockaddress does not keep its function", Some(rule))
            }
            Via::Use(_, Passage::Erased(Rule::Vfe)) if self.survives(hop.to) => fixed(
                "only virtual calls keep the functions of this vtable",
                Some(Rule::Vfe),
            ),
            Via::Use(_, Passage::Erased(Rule::Vfe)) => fixed(
                "the slot is emptied, as no live virtual call loads it",
                Some(Rule::Vfe),
            ),
            Via::Use(_, Passage::Erased(Rule::EmptyCtors)) => fixed(
                "the entry is dropped, as its constructor does nothing",
                Some(Rule::EmptyCtors),
            ),
            Via::Use(_, Passage::Erased(rule @ Rule::GlobalOptNeverLoaded)) => fixed(
                "GlobalOpt deletes the store, as the variable is never loaded",
                Some(rule),
            ),
            Via::Use(_, Passage::Erased(rule @ Rule::GlobalOptNeverStored)) => fixed(
                "GlobalOpt folds the load, as the variable is never stored to",
                Some(rule),
            ),
            Via::Use(_, Passage::Erased(rule @ Rule::GlobalOptAliases)) => {
                fixed("GlobalOpt puts the alias's target there", Some(rule))
            }
            Via::Use(_, Passage::Erased(rule)) => fixed("LLVM's reader takes the reference out", Some(rule)),
            Via::Use(_, Passage::Followed) => fixed("the collector never came to it", None),
            Via::Field(_) => fixed("the printer misses the type that holds it", None),
            Via::Mention { .. } if hop.to.symbol().is_some() => fixed("metadata keeps no symbol alive", None),
            Via::Mention { reference, .. } => {
                match hiding_rule(
                    self.graph,
                    self.outcome.edges.rules,
                    &self.graph.references[reference],
                ) {
                    Some(rule) => (
                        format!("the printer does not look there while `{}` is off", rule.name()),
                        Some(rule),
                    ),
                    None => fixed(
                        "the constant that has the type is gone from there after the sweep",
                        None,
                    ),
                }
            }
        }
    }

    fn type_reason(self, ty: StructId) -> String {
        let through = || {
            self.found_through(ty)
                .map(|hop| Wording::new(self).words(hop).text)
                .unwrap_or_default()
        };
        match self.type_fate(ty) {
            TypeMark::Retained(found) if found.left_behind && found.parent.is_none() => {
                format!(
                    "retained through {}, as the type of the undef or poison that the sweep left there",
                    through()
                )
            }
            TypeMark::Retained(_) => format!("retained through {}", through()),
            TypeMark::Lost(_, rule) => {
                format!(
                    "lost: it is used by {}, which the printer misses while `{}` is off",
                    through(),
                    rule.name()
                )
            }
            TypeMark::Dropped => format!("dropped: {}", self.why_dead(ty.into())),
            TypeMark::Merged(into) => match self.graph.types.as_struct(into) {
                Some(into) => format!("merged into {}", self.naming.called(into)),
                None => "merged into another type".to_owned(),
            },
        }
    }

    /// Why nothing keeps a removed symbol or a dropped type, as a clause.
    fn why_dead(self, subject: Subject) -> String {
        match self.dead_end(subject, &mut |_| {}) {
            DeadEnd::Blocked(hop) => {
                let (place, (obstacle, _)) = (Wording::new(self).words(hop).text, self.obstacle(hop));
                if hop.to == subject {
                    format!("{place} refers to it, but {obstacle}")
                } else {
                    let top = self.naming.called(hop.to);
                    format!("it is reached only through {top}; {place} refers to that, but {obstacle}")
                }
            }
            DeadEnd::Unreferenced(top) if top == subject => {
                let mentions = self
                    .links()
                    .toward(self.graph, subject)
                    .any(|link| link.hop.from != subject.into());
                if mentions {
                    "only metadata mentions it, which keeps nothing alive"
                } else {
                    "nothing refers to it"
                }
                .to_owned()
            }
            DeadEnd::Unreferenced(top) => {
                format!(
                    "only dead code refers to it, from {}, which nothing uses",
                    self.naming.called(top)
                )
            }
            DeadEnd::Cycle => "only a dead cycle refers to it".to_owned(),
        }
    }

    /// The hops behind `reason`, for a removed symbol or a dropped type: from a blocked reference, from what
    /// nothing uses, or round a dead cycle, down to the subject.
    pub fn dead_chain(self, subject: Subject) -> Vec<Hop> {
        let mut onward = HashMap::<Owner, Hop>::default();
        let first = match self.dead_end(subject, &mut |hop| _ = onward.insert(hop.from, hop)) {
            DeadEnd::Blocked(hop) => Some(hop),
            DeadEnd::Unreferenced(top) => onward.get(&top.into()).copied(),
            DeadEnd::Cycle => return self.chain_from_cycle(subject),
        };
        std::iter::successors(first, |hop| onward.get(&hop.to.into()).copied()).collect()
    }

    fn chain_from_cycle(self, subject: Subject) -> Vec<Hop> {
        let (mut hops, mut seen, mut next) = (Vec::new(), HashSet::default(), Some(subject));
        while let Some(dead) = next.filter(|&dead| seen.insert(dead)) {
            let mut uses = self.links().toward(self.graph, dead).map(|link| link.hop);
            let hop = uses.find(|hop| dead.symbol().is_none() || !matches!(hop.via, Via::Mention { .. }));
            hops.extend(hop);
            next = hop.and_then(|hop| hop.from.subject());
        }
        hops.reverse();
        hops
    }

    /// Searches backwards, nearest first. A blocked reference tells most, so the search goes on until it has one.
    /// `trail` is told the hop by which each dead holder was found.
    fn dead_end(self, subject: Subject, trail: &mut dyn FnMut(Hop)) -> DeadEnd {
        let (graph, links) = (self.graph, self.links());
        let mut seen = vec![false; links.network.node_count()];
        seen[subject.index(graph)] = true;
        let (mut queue, mut next, mut end) = (vec![subject], 0, DeadEnd::Cycle);
        while let Some(&dead) = queue.get(next) {
            next += 1;
            let mut is_referenced = false;
            for hop in links.toward(graph, dead).map(|link| link.hop) {
                let is_mere_metadata = matches!(hop.via, Via::Mention { .. }) && dead.symbol().is_some();
                match hop.from.subject().filter(|&from| !self.survives(from)) {
                    _ if is_mere_metadata => continue,
                    None => return DeadEnd::Blocked(hop),
                    Some(from) if !std::mem::replace(&mut seen[from.index(graph)], true) => {
                        trail(hop);
                        queue.push(from);
                    }
                    Some(_) => {}
                }
                is_referenced = true;
            }
            if !is_referenced && matches!(end, DeadEnd::Cycle) {
                end = DeadEnd::Unreferenced(dead);
            }
        }
        end
    }

    /// Why a removed symbol is no root, as a clause.
    fn no_root(self, id: SymbolId) -> String {
        let symbol = &self.graph.symbols[id];
        let clause = if symbol.kind == SymbolKind::Decl {
            "it does not have \"root\": true".to_owned()
        } else if symbol.is_declaration() {
            "it is only declared".to_owned()
        } else if self.outcome.internalized[id] && !symbol.linkage.is_discardable() {
            "--keep made it internal".to_owned()
        } else {
            format!("it has {} linkage", symbol.linkage.name())
        };
        let comdats = &self.outcome.edges.comdats;
        match comdats.of(id).filter(|&comdat| comdats.members(comdat).len() > 1) {
            Some(comdat)
                if comdats
                    .members(comdat)
                    .iter()
                    .all(|&member| !self.outcome.is_alive(member)) =>
            {
                let comdat = name_text(self.graph, self.graph.comdats[comdat].name);
                format!("{clause}, and the rest of its comdat ${comdat} is dead too")
            }
            _ => clause,
        }
    }
}
