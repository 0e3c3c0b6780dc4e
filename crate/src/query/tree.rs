//! The rows of the dominator tree that are worth showing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::RetentionGraph;
use crate::liveness::{ItemId, Measure, Size};

/// A symbol joins the row above it if it retains this many percent of what the row does.
const NEARLY_ALL: u64 = 90;
/// An only child joins with this many percent of what its parent retains. A smaller one would misname the row.
const NOTICEABLE: u64 = 10;

pub struct Row {
    pub depth: usize,
    pub content: Content,
    /// What would go with it, the rows below it included.
    pub retained: Size,
}

pub enum Content {
    /// Symbols of which each alone keeps the next.
    Run(Vec<ItemId>),
    /// This many siblings that have no row.
    Rest(usize),
}

/// The `limit` runs that retain most below a symbol or below the roots, in pre-order, and rows for what that leaves out.
pub fn rows(retention: &RetentionGraph, under: Option<ItemId>, measure: Measure, limit: usize) -> Vec<Row> {
    let mut tree = Tree {
        retention,
        measure,
        nodes: vec![Node::default()],
        candidates: BinaryHeap::new(),
    };
    let outermost = match under {
        Some(symbol) => vec![symbol],
        None => retention.held_by(None),
    };
    tree.offer(0, outermost);
    let hides_nothing = limit == usize::MAX || retention.total().get(measure) == 0;
    while tree.nodes.len() <= limit
        && let Some((_, Reverse(symbol), parent)) = tree.candidates.pop()
        && (hides_nothing || parent == 0 && under.is_some() || tree.amount(symbol) > 0)
    {
        tree.add(parent, symbol);
    }
    tree.into_rows()
}

#[derive(Default)]
struct Node {
    run: Vec<ItemId>,
    /// All the symbols right below the run, largest first.
    held: Vec<ItemId>,
    /// The nodes of the first of those.
    children: Vec<usize>,
}

struct Tree<'a> {
    retention: &'a RetentionGraph,
    measure: Measure,
    /// The first stands for the roots.
    nodes: Vec<Node>,
    /// For each node the largest symbol below it that has no row yet, with its rank and that node.
    candidates: BinaryHeap<((u64, Size), Reverse<ItemId>, usize)>,
}

impl Tree<'_> {
    fn retained(&self, symbol: ItemId) -> Size {
        self.retention.retained(symbol).unwrap_or_default()
    }

    fn amount(&self, symbol: ItemId) -> u64 {
        self.retained(symbol).get(self.measure)
    }

    fn offer(&mut self, node: usize, mut held: Vec<ItemId>) {
        held.sort_by_cached_key(|&symbol| (Reverse(self.retained(symbol).rank(self.measure)), symbol));
        self.nodes[node].held = held;
        self.offer_next(node);
    }

    fn offer_next(&mut self, node: usize) {
        let Node { held, children, .. } = &self.nodes[node];
        if let Some(&symbol) = held.get(children.len()) {
            let rank = self.retained(symbol).rank(self.measure);
            self.candidates.push((rank, Reverse(symbol), node));
        }
    }

    fn add(&mut self, parent: usize, first: ItemId) {
        let mut run = vec![first];
        let mut held = Vec::new();
        let mut last = first;
        loop {
            let children = self.retention.held_by(Some(last));
            let next = self.continuation(first, last, &children);
            held.extend(children.into_iter().filter(|&child| Some(child) != next));
            let Some(next) = next else { break };
            run.push(next);
            last = next;
        }

        let node = self.nodes.len();
        self.nodes.push(Node {
            run,
            ..Node::default()
        });
        self.nodes[parent].children.push(node);
        self.offer_next(parent);
        self.offer(node, held);
    }

    /// The child of a run's last symbol that would only say again what the run says.
    fn continuation(&self, first: ItemId, last: ItemId, children: &[ItemId]) -> Option<ItemId> {
        let largest = children.iter().copied().max_by_key(|&child| self.amount(child))?;
        let has_share = |percent: u64, of: ItemId| {
            u128::from(self.amount(largest)) * 100 >= u128::from(self.amount(of)) * u128::from(percent)
        };
        let count = children.iter().filter(|&&child| self.amount(child) > 0).count();
        let continues = match count {
            0 => false,
            1 => has_share(NOTICEABLE, last),
            _ => has_share(NEARLY_ALL, first),
        };
        continues.then_some(largest)
    }

    fn into_rows(mut self) -> Vec<Row> {
        let mut rows = Vec::new();
        // The nodes from the top down to the present one, each with how many of its children are done.
        let mut trail = vec![(0, 0)];
        while let Some((node, done)) = trail.pop() {
            let depth = trail.len();
            if let Some(&child) = self.nodes[node].children.get(done) {
                let run = std::mem::take(&mut self.nodes[child].run);
                rows.push(Row {
                    depth,
                    retained: self.retained(run[0]),
                    content: Content::Run(run),
                });
                trail.extend([(node, done + 1), (child, 0)]);
                continue;
            }
            let rest = &self.nodes[node].held[done..];
            if done > 0 && !rest.is_empty() {
                rows.push(Row {
                    depth,
                    content: Content::Rest(rest.len()),
                    retained: rest.iter().map(|&symbol| self.retained(symbol)).sum(),
                });
            }
        }
        rows
    }
}
