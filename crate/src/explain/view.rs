//! Chooses the part of the graph that is worth drawing, and folds the rest into counted nodes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use foldhash::{HashMap, HashSet};

use super::links::{Hop, Link, Owner, State};
use super::{Case, Subject, least};
use crate::llvm::ir::SymbolId;

/// How many nodes a fold lets out when it is opened.
const UNFOLDED: usize = 20;
/// How many children or neighbours a node starts with.
const NEIGHBOURS: usize = 6;
/// How many hops are drawn at each end of a long chain.
const CHAIN_END: usize = 12;
/// How many hops from a root the overview goes into what a symbol retains. Depth is width on a screen.
const OVERVIEW_DEPTH: usize = 7;
/// A node with more arrows than this, such as a personality function, keeps only those that explain something.
const HUB: usize = 4;
/// Beyond this a layout takes seconds and shows nothing more.
const MOST_EDGES: usize = 450;

pub struct Request {
    pub around: Option<Subject>,
    pub open: Vec<Fold>,
    pub nodes: usize,
    pub types: bool,
    pub removed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fold {
    Roots,
    Removed,
    /// What a node refers to.
    Targets(Subject),
    /// What refers to a node.
    Holders(Subject),
    /// The middle of the long chain with this index.
    Chain(usize),
}

pub struct Folded {
    pub fold: Fold,
    pub count: usize,
    /// The nodes that lead into it and out of it.
    pub from: Option<Owner>,
    pub to: Option<Owner>,
}

pub struct Arrow {
    pub link: Link,
    pub state: State,
    pub on_chain: bool,
}

pub struct View {
    pub nodes: BTreeSet<Owner>,
    pub on_chain: HashSet<Owner>,
    pub folds: Vec<Folded>,
    pub arrows: Vec<Arrow>,
    pub hidden_arrows: usize,
}

/// Every function body must have been read. `flawed` are hops that a finding is about.
pub fn view(case: Case, request: &Request, flawed: &[Hop]) -> View {
    let mut plan = Plan {
        case,
        request,
        nodes: BTreeSet::new(),
        foldable: BTreeSet::new(),
        chain_folds: Vec::new(),
    };
    let chains: Vec<Vec<Hop>> = request
        .around
        .iter()
        .flat_map(|&it| case.chains(it))
        .map(|chain| chain.hops)
        .collect();
    let everything = Subject::all(case.graph).filter(|&subject| plan.admits(subject.into()));
    if everything.clone().nth(request.nodes).is_none() {
        let everything: Vec<Owner> = everything.chain(request.around).map(Owner::from).collect();
        plan.show_whole(everything);
    } else if let Some(subject) = request.around {
        plan.show_around(subject, &chains);
    } else {
        plan.show_heaviest(flawed);
    }
    request.open.iter().for_each(|&fold| plan.unfold(fold, UNFOLDED));
    plan.finish(&chains)
}

struct Plan<'a> {
    case: Case<'a>,
    request: &'a Request,
    nodes: BTreeSet<Owner>,
    /// The folds to draw, if anything is left in them.
    foldable: BTreeSet<Fold>,
    chain_folds: Vec<Folded>,
}

impl Plan<'_> {
    fn admits(&self, owner: Owner) -> bool {
        owner.subject().is_none_or(|subject| {
            let is_needed = self.case.survives(subject) || self.case.is_lost(subject);
            (self.request.types || subject.symbol().is_some()) && (self.request.removed || is_needed)
        })
    }

    fn show_whole(&mut self, everything: Vec<Owner>) {
        self.nodes.extend(everything);
        let links = self.case.links().all().iter();
        let lists = links
            .filter(|link| link.hop.from.subject().is_none() && self.nodes.contains(&link.hop.to.into()));
        let lists: Vec<Owner> = lists.map(|link| link.hop.from).collect();
        self.nodes.extend(lists);
    }

    /// The roots and, largest first, what they retain.
    fn show_heaviest(&mut self, flawed: &[Hop]) {
        let (case, keeping) = (self.case, self.case.keeping());
        self.foldable.extend([Fold::Roots, Fold::Removed]);
        self.unfold(Fold::Roots, NEIGHBOURS);
        for hop in flawed.iter().take(NEIGHBOURS) {
            hop.from.symbol().inspect(|&holder| _ = self.connect(holder));
            self.nodes.extend([hop.from, hop.to.into()]);
        }
        let heaviest = |holder| {
            let held = keeping
                .held_by(holder)
                .into_iter()
                .filter(|&symbol| !case.is_root(symbol));
            keeping
                .largest(held, NEIGHBOURS)
                .into_iter()
                .map(|(symbol, amount)| (amount, Reverse(symbol)))
        };
        let holders = self
            .nodes
            .iter()
            .filter_map(|node| node.symbol())
            .map(Some)
            .chain([None]);
        let mut candidates: BinaryHeap<_> = holders.flat_map(heaviest).collect();
        // Nearly every node will have a fold beside it, and room is left for opening some.
        while self.nodes.len() < self.request.nodes / 4
            && let Some((_, Reverse(symbol))) = candidates.pop()
        {
            if self.connect(symbol) && case.marked_through(symbol).nth(OVERVIEW_DEPTH - 1).is_none() {
                candidates.extend(heaviest(Some(symbol)));
            }
        }
        self.foldable.extend(
            self.nodes
                .iter()
                .filter_map(|node| node.subject())
                .map(Fold::Targets),
        );
    }

    /// Shows an alive symbol with the hops that lead to it from the picture, unless those are many.
    fn connect(&mut self, symbol: SymbolId) -> bool {
        let way = std::iter::once(symbol)
            .chain(self.case.marked_through(symbol).map(|edge| edge.from))
            .map(Owner::from);
        let missing: Vec<Owner> = way
            .take_while(|node| !self.nodes.contains(node))
            .take(CHAIN_END)
            .collect();
        let is_near = missing.len() < CHAIN_END;
        self.nodes.extend(missing.into_iter().filter(|_| is_near));
        is_near
    }

    fn show_around(&mut self, subject: Subject, chains: &[Vec<Hop>]) {
        self.nodes.insert(subject.into());
        for (index, hops) in chains.iter().enumerate() {
            let opened = self
                .request
                .open
                .iter()
                .filter(|&&fold| fold == Fold::Chain(index))
                .count();
            let (head, tail) = (
                CHAIN_END,
                hops.len().saturating_sub(CHAIN_END + opened * UNFOLDED),
            );
            let drawn = if tail > head + 2 {
                let (from, to) = (Some(hops[head].from), Some(hops[tail].from));
                self.chain_folds.push(Folded {
                    fold: Fold::Chain(index),
                    count: tail - head - 1,
                    from,
                    to,
                });
                [&hops[..head], &hops[tail..]]
            } else {
                [&hops[..], &[]]
            };
            self.nodes.extend(
                drawn
                    .into_iter()
                    .flatten()
                    .flat_map(|hop| [hop.from, hop.to.into()]),
            );
        }
        for fold in [Fold::Holders(subject), Fold::Targets(subject)] {
            self.foldable.insert(fold);
            let neighbours = self.largest(fold, NEIGHBOURS);
            self.nodes.extend(neighbours);
        }
    }

    /// Lets nodes out of a fold. They get folds of their own, which lead on in the same direction.
    fn unfold(&mut self, fold: Fold, count: usize) {
        if let Fold::Targets(at) | Fold::Holders(at) = fold
            && !self.nodes.contains(&at.into())
        {
            return;
        }
        let onward = if matches!(fold, Fold::Holders(_)) {
            Fold::Holders
        } else {
            Fold::Targets
        };
        for node in self.largest(fold, count) {
            self.nodes.insert(node);
            self.foldable.extend(node.subject().map(onward));
        }
    }

    /// Symbols before types, and of those the ones that retain most.
    fn largest(&self, fold: Fold, count: usize) -> Vec<Owner> {
        let keeping = self.case.keeping();
        let weigh = |owner: Owner| {
            let amounts = owner
                .symbol()
                .map(|symbol| (keeping.retained(symbol), keeping.own(self.case.graph, symbol)));
            (Reverse(amounts), owner)
        };
        least(self.inside(fold).into_iter().map(weigh).collect(), count)
            .into_iter()
            .map(|(_, owner)| owner)
            .collect()
    }

    fn inside(&self, fold: Fold) -> Vec<Owner> {
        let (case, graph, links) = (self.case, self.case.graph, self.case.links());
        let symbols = graph.symbols.ids();
        let mut inside: Vec<Owner> = match fold {
            Fold::Roots => symbols
                .filter(|&symbol| case.is_root(symbol))
                .map(Owner::from)
                .collect(),
            Fold::Removed => symbols
                .filter(|&symbol| !case.outcome.is_alive(symbol))
                .map(Owner::from)
                .collect(),
            Fold::Targets(from) => {
                let comdats = &case.outcome.edges.comdats;
                let siblings = from
                    .symbol()
                    .and_then(|symbol| comdats.of(symbol))
                    .map(|comdat| comdats.members(comdat));
                let siblings = siblings.unwrap_or_default().iter().map(|&sibling| sibling.into());
                links
                    .out_of(graph, from.into())
                    .map(|link| link.hop.to.into())
                    .chain(siblings)
                    .collect()
            }
            Fold::Holders(to) => links.toward(graph, to).map(|link| link.hop.from).collect(),
            Fold::Chain(_) => Vec::new(),
        };
        inside.retain(|&owner| self.admits(owner) && !self.nodes.contains(&owner));
        inside.sort_unstable();
        inside.dedup();
        inside
    }

    fn finish(mut self, chains: &[Vec<Hop>]) -> View {
        let mut folds = std::mem::take(&mut self.chain_folds);
        for &fold in &self.foldable {
            let (from, to) = match fold {
                Fold::Targets(from) => (Some(from.into()), None),
                Fold::Holders(to) => (None, Some(to.into())),
                _ => (None, None),
            };
            folds.extend(
                Some(Folded {
                    fold,
                    count: self.inside(fold).len(),
                    from,
                    to,
                })
                .filter(|it| it.count > 0),
            );
        }
        let is_drawn = |hop: &&Hop| self.nodes.contains(&hop.from) && self.nodes.contains(&hop.to.into());
        let chain_hops: Vec<Hop> = chains.iter().flatten().filter(is_drawn).copied().collect();
        let ends = chain_hops.iter().flat_map(|hop| [hop.from, hop.to.into()]);
        let on_chain = ends.chain(self.request.around.map(Owner::from)).collect();

        let mut arrows = self.arrows(&chain_hops);
        let all_arrows = arrows.len();
        if !folds.is_empty() {
            self.thin_out_hubs(&mut arrows);
        }
        let most = MOST_EDGES.max(3 * self.nodes.len());
        if arrows.len() > most {
            arrows.sort_by_key(|arrow| (!arrow.on_chain, !self.is_first_way(arrow.link.hop), arrow.state));
            arrows.truncate(most);
        }
        let hidden_arrows = all_arrows - arrows.len();
        View {
            nodes: self.nodes,
            on_chain,
            folds,
            arrows,
            hidden_arrows,
        }
    }

    fn thin_out_hubs(&self, arrows: &mut Vec<Arrow>) {
        let mut entering = HashMap::<Subject, usize>::default();
        arrows
            .iter()
            .for_each(|arrow| *entering.entry(arrow.link.hop.to).or_default() += 1);
        arrows.retain(
            |&Arrow {
                 link: Link { hop, .. },
                 state,
                 on_chain,
             }| {
                let is_asked_for = |end: Subject, fold: fn(Subject) -> Fold| {
                    self.request.around == Some(end) || self.request.open.contains(&fold(end))
                };
                entering[&hop.to] <= HUB
                    || on_chain
                    || state != State::Followed
                    || self.is_first_way(hop)
                    || is_asked_for(hop.to, Fold::Holders)
                    || hop
                        .from
                        .subject()
                        .is_some_and(|from| is_asked_for(from, Fold::Targets))
            },
        );
    }

    /// One for each pair of drawn nodes, by the hop that matters most.
    fn arrows(&self, chain_hops: &[Hop]) -> Vec<Arrow> {
        let case = self.case;
        let mut arrows = BTreeMap::<(Owner, Subject), Arrow>::new();
        let recorded = self
            .nodes
            .iter()
            .flat_map(|&from| case.links().out_of(case.graph, from));
        let first_ways = self
            .nodes
            .iter()
            .filter_map(|node| self.first_way(node.subject()?));
        let implied = first_ways
            .chain(chain_hops.iter().copied())
            .map(|hop| Link { hop, count: 0 });
        for link in recorded.chain(implied) {
            let Hop { from, to, .. } = link.hop;
            if from == to.into() || !self.nodes.contains(&from) || !self.nodes.contains(&to.into()) {
                continue;
            }
            let state = case.state(link.hop);
            let empty = Arrow {
                link: Link { count: 0, ..link },
                state,
                on_chain: false,
            };
            let arrow = arrows.entry((from, to)).or_insert(empty);
            arrow.link.count += link.count;
            if state < arrow.state {
                (arrow.link.hop, arrow.state) = (link.hop, state);
            }
        }
        for hop in chain_hops {
            arrows
                .entry((hop.from, hop.to))
                .and_modify(|arrow| arrow.on_chain = true);
        }
        arrows.into_values().collect()
    }

    /// The hop by which the collector came to something.
    fn first_way(&self, subject: Subject) -> Option<Hop> {
        match subject {
            Subject::Symbol(symbol) => self.case.marked_through(symbol).next().map(Hop::followed),
            Subject::Type(ty) => self.case.found_through(ty),
        }
    }

    fn is_first_way(&self, hop: Hop) -> bool {
        self.first_way(hop.to).is_some_and(|first| first.from == hop.from)
    }
}
