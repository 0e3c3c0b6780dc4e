//! Retained sizes, cuts and the treemap.

use std::cmp::Reverse;

use super::describe::{Describer, size};
use super::{
    Cell, Cuts, Error, ErrorKind, Grouping, Measure, Namespace, ProposedCut, Retainer, Size, Top, Treemap,
    TreemapQuery, Workspace, at_most,
};
use crate::explain::cuts::{self, Plan, Proposal};
use crate::explain::keeping::Amount;
use crate::explain::names::printable;
use crate::explain::namespaces::{self, namespaces};
use crate::explain::wording::{counted, grouped};
use crate::explain::{Subject, least};
use crate::llvm::ir::SymbolId;

const LISTED_ROOTS: usize = 10;
/// The most cells in the parent of a treemap, and in each of those.
const CELLS: [usize; 2] = [40, 12];
const TRAIL_END: usize = 4;

impl Workspace {
    /// What each symbol alone keeps alive, largest first, and the same by crate or namespace.
    pub fn top(&mut self, limit: usize) -> Result<Top, Error> {
        let describer = self.describer();
        let (graph, keeping) = (describer.case.graph, describer.case.keeping());
        let retainer = |(symbol, retained)| Retainer {
            item: describer.item(symbol),
            retained: size(retained),
            own: size(keeping.own(graph, symbol)),
        };
        let namespace = |it: namespaces::Namespace| Namespace {
            name: it.name,
            retained: size(it.retained),
            own: size(it.own),
        };
        Ok(Top {
            namespaces: namespaces(describer.case).into_iter().take(at_most(limit)).map(namespace).collect(),
            symbols: keeping.top(at_most(limit)).into_iter().map(retainer).collect(),
            total: size(keeping.total()),
            note: "Instructions are IR instructions, and bytes are data by the data layout. Neither is machine code."
                .to_owned(),
        })
    }

    /// The fewest references whose removal frees every symbol that a GLOB matches.
    pub fn cuts(&mut self, glob: &str) -> Result<Cuts, Error> {
        let (describer, shown) = (self.describer(), printable(glob, usize::MAX));
        let case = describer.case;
        let mut matches: Vec<SymbolId> = case
            .naming
            .matching(glob)
            .into_iter()
            .filter_map(Subject::symbol)
            .collect();
        if matches.is_empty() {
            let unmatched = || {
                self.program.with_suggestions(
                    format!("no symbol matches `{shown}`"),
                    &case.naming.suggestions(glob),
                )
            };
            matches.push(
                self.find(glob)
                    .ok()
                    .and_then(Subject::symbol)
                    .ok_or_else(unmatched)?,
            );
        }
        matches.retain(|&symbol| case.outcome.is_alive(symbol));
        let mut answer = Cuts {
            cuts: Vec::new(),
            message: String::new(),
            matched: matches.len(),
            frees: None,
            blocked_by: Vec::new(),
        };
        match cuts::freeing(case, &matches) {
            Plan::Cut { .. } if matches.is_empty() => {
                answer.message = format!("Nothing that matches {shown} is alive.")
            }
            Plan::Cut { proposals, frees } => {
                answer.message = format!(
                    "{} {} the {} of {shown}. In all, that frees {}.",
                    counted(proposals.len(), "cut"),
                    if proposals.len() == 1 { "frees" } else { "free" },
                    if matches.len() == 1 {
                        "one live match".to_owned()
                    } else {
                        format!("{} live matches", grouped(matches.len() as u64))
                    },
                    describe_amount(frees)
                );
                answer.frees = Some(size(frees));
                answer.cuts = proposals
                    .iter()
                    .map(|proposal| proposed(&describer, proposal))
                    .collect();
            }
            Plan::Blocked(roots) => {
                let cause = roots.first().map(|&root| {
                    let role = if matches.contains(&root) {
                        "matches and is"
                    } else {
                        "shares a comdat with a match and is"
                    };
                    format!(
                        ": {} {role} a root, as {}",
                        case.naming.called(root),
                        case.root_reason(root.into())
                    )
                });
                answer.message = format!(
                    "No set of cuts frees all of {shown}{}.",
                    cause.unwrap_or_default()
                );
                answer.blocked_by = roots
                    .iter()
                    .take(LISTED_ROOTS)
                    .map(|&root| describer.root(root.into()))
                    .collect();
            }
        }
        Ok(answer)
    }

    /// The single cuts that free most, best first.
    pub fn best_cuts(&mut self, limit: usize) -> Result<Cuts, Error> {
        let describer = self.describer();
        let proposals = cuts::best(describer.case, at_most(limit));
        let message = match proposals.first() {
            Some(best) => format!("The best single cut frees {}.", describe_amount(best.frees)),
            None => "No single cut frees anything.".to_owned(),
        };
        let cuts = proposals
            .iter()
            .map(|proposal| proposed(&describer, proposal))
            .collect();
        Ok(Cuts {
            cuts,
            message,
            matched: 0,
            frees: None,
            blocked_by: Vec::new(),
        })
    }

    /// Two levels of what is alive, nested by what keeps it or by namespace.
    pub fn treemap(&mut self, query: &TreemapQuery) -> Result<Treemap, Error> {
        let cells = Cells {
            describer: self.describer(),
            measure: query.measure,
        };
        let keeping = cells.describer.case.keeping();
        let everything = plain_cell("Everything alive".to_owned(), keeping.total());
        let gone = |id: &str| {
            Error::new(
                ErrorKind::Name,
                format!("`{}` is not alive", printable(id, usize::MAX)),
            )
        };
        match (query.grouping, query.parent.as_deref()) {
            (Grouping::Dominators, None) => Ok(Treemap {
                trail: Vec::new(),
                parent: Cell {
                    children: cells.held_by(None, &CELLS),
                    ..everything
                },
            }),
            (Grouping::Dominators, Some(id)) => {
                let is_alive = |&symbol: &SymbolId| keeping.retained(symbol).is_some();
                let symbol = self.find(id)?.symbol().filter(is_alive).ok_or_else(|| gone(id))?;
                let mut holders: Vec<SymbolId> = keeping.holders(symbol).collect();
                holders.reverse();
                if holders.len() > 2 * TRAIL_END {
                    holders.drain(TRAIL_END..holders.len() - TRAIL_END);
                }
                let trail =
                    std::iter::once(everything).chain(holders.into_iter().map(|it| cells.retainer(it, &[])));
                Ok(Treemap {
                    trail: trail.collect(),
                    parent: cells.retainer(symbol, &CELLS),
                })
            }
            (Grouping::Namespaces, None) => {
                let all = namespaces(cells.describer.case);
                let sized = all
                    .iter()
                    .enumerate()
                    .map(|(index, namespace)| (index, namespace.own));
                let children = cells.largest(sized, CELLS[0], |index| cells.namespace(&all[index], CELLS[1]));
                Ok(Treemap {
                    trail: Vec::new(),
                    parent: Cell {
                        children,
                        ..everything
                    },
                })
            }
            (Grouping::Namespaces, Some(id)) => {
                let found = namespaces(cells.describer.case)
                    .into_iter()
                    .find(|namespace| namespace.name == id);
                let parent = cells.namespace(&found.ok_or_else(|| gone(id))?, CELLS[0] * 3);
                Ok(Treemap {
                    trail: vec![everything],
                    parent,
                })
            }
        }
    }
}

fn proposed(describer: &Describer, proposal: &Proposal) -> ProposedCut {
    ProposedCut {
        step: describer.step(proposal.hop),
        references: proposal.references as usize,
        frees: size(proposal.frees),
    }
}

/// `3 symbols (120 instructions, 16 bytes)`.
pub(super) fn describe_amount(amount: Amount) -> String {
    format!("{}{}", counted(amount.symbols, "symbol"), in_brackets(amount))
}

/// ` (120 instructions, 16 bytes)`, without what is zero.
pub(super) fn in_brackets(amount: Amount) -> String {
    let parts = [(amount.instructions, "instruction"), (amount.bytes, "byte")]
        .into_iter()
        .filter(|&(count, _)| count > 0);
    let parts: Vec<String> = parts.map(|(count, noun)| counted(count, noun)).collect();
    if parts.is_empty() {
        String::new()
    } else {
        format!(" ({})", parts.join(", "))
    }
}

struct Cells<'a> {
    describer: Describer<'a>,
    measure: Measure,
}

impl Cells<'_> {
    /// `levels` has the most children for each level that is still to be filled in.
    fn retainer(&self, symbol: SymbolId, levels: &[usize]) -> Cell {
        let retained = self.describer.case.keeping().retained(symbol).unwrap_or_default();
        let cell = self.symbol(symbol, size(retained));
        let id = cell
            .item
            .as_ref()
            .filter(|_| retained.symbols > 1)
            .map(|item| item.id.clone());
        Cell {
            id,
            children: self.held_by(Some(symbol), levels),
            ..cell
        }
    }

    fn held_by(&self, holder: Option<SymbolId>, levels: &[usize]) -> Vec<Cell> {
        let (Some((&most, deeper)), keeping) = (levels.split_first(), self.describer.case.keeping()) else {
            return Vec::new();
        };
        let held = keeping
            .held_by(holder)
            .into_iter()
            .filter_map(|symbol| Some((symbol, keeping.retained(symbol)?)));
        self.largest(held, most, |symbol| self.retainer(symbol, deeper))
    }

    fn namespace(&self, namespace: &namespaces::Namespace, most: usize) -> Cell {
        let own = |symbol| {
            self.describer
                .case
                .keeping()
                .own(self.describer.case.graph, symbol)
        };
        let members = namespace.members.iter().map(|&symbol| (symbol, own(symbol)));
        let children = self.largest(members, most, |symbol| self.symbol(symbol, size(own(symbol))));
        Cell {
            id: Some(namespace.name.clone()),
            children,
            ..plain_cell(namespace.name.clone(), namespace.own)
        }
    }

    fn symbol(&self, symbol: SymbolId, size: Size) -> Cell {
        let item = self.describer.item(symbol);
        Cell {
            id: None,
            label: item.label.clone(),
            item: Some(item),
            size,
            children: Vec::new(),
        }
    }

    /// Cells for the largest parts, and one for the rest.
    fn largest<T: Ord + Copy>(
        &self,
        parts: impl Iterator<Item = (T, Amount)>,
        most: usize,
        cell: impl Fn(T) -> Cell,
    ) -> Vec<Cell> {
        let weigh = |amount: Amount| match self.measure {
            Measure::Instructions => amount.instructions,
            Measure::Bytes => amount.bytes,
            Measure::Symbols => amount.symbols,
        };
        let ranked: Vec<_> = parts
            .map(|(part, amount)| (Reverse((weigh(amount), amount)), part))
            .collect();
        let largest = least(ranked.clone(), most);
        let rest: Vec<Amount> = ranked
            .iter()
            .filter(|&it| Some(it) > largest.last())
            .map(|(weight, _)| weight.0.1)
            .collect();
        let label = format!("{} more", grouped(rest.len() as u64));
        let rest = (!rest.is_empty()).then(|| plain_cell(label, rest.into_iter().sum()));
        largest
            .into_iter()
            .map(|(_, part)| cell(part))
            .chain(rest)
            .collect()
    }
}

fn plain_cell(label: String, amount: Amount) -> Cell {
    Cell {
        id: None,
        label,
        item: None,
        size: size(amount),
        children: Vec::new(),
    }
}
