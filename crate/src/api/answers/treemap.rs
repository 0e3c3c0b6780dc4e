//! Two levels of nested sizes.

use std::cmp::Reverse;

use crate::api::context::Context;
use crate::api::{Cell, Error, Grouping, Treemap, TreemapQuery};
use crate::diagnostic::QuestionProblem;
use crate::liveness::{ItemId, Measure, Size};
use crate::query::namespaces::{self, Namespace};
use crate::wording;

/// The most cells in the parent of a treemap, and in each of those.
const CELLS: [usize; 2] = [40, 12];
/// How many cells are kept at each end of a long trail.
const TRAIL_END: usize = 4;
/// How the id of the small rest starts. The number of larger cells and the id of their parent follow.
const REST: &str = "+more ";
const SEPARATOR: &str = "::";

/// What a cell stands for.
#[derive(Clone)]
enum Node {
    Everything,
    /// A symbol with all that it alone keeps alive.
    Retainer(ItemId),
    /// A symbol alone.
    Symbol(ItemId),
    Namespace {
        path: Vec<String>,
        members: Vec<ItemId>,
        size: Size,
    },
}

pub fn treemap(context: &Context, query: &TreemapQuery) -> Result<Treemap, Error> {
    let map = Map {
        context,
        grouping: query.grouping,
        measure: query.measure.into(),
    };
    let id = query.parent.as_deref().unwrap_or_default();
    let (skipped, id) = split_rest(id).unwrap_or((0, id));
    let (ancestors, node) = map.find(id)?;
    let mut trail: Vec<Cell> = ancestors.iter().map(|ancestor| map.cell(ancestor, &[])).collect();
    if skipped == 0 {
        let parent = map.cell(&node, &CELLS);
        return Ok(Treemap { trail, parent });
    }
    trail.push(map.cell(&node, &[]));
    let children = map.ranked_children(&node);
    let mut parent = map.rest(&node, &children, skipped.min(children.len()));
    parent.children = map.cells(&node, &children, skipped, &CELLS);
    Ok(Treemap { trail, parent })
}

fn split_rest(id: &str) -> Option<(usize, &str)> {
    let (skipped, parent) = id.strip_prefix(REST)?.split_once(' ')?;
    Some((skipped.parse().ok()?, parent))
}

struct Map<'a> {
    context: &'a Context,
    grouping: Grouping,
    measure: Measure,
}

impl Map<'_> {
    /// The node with an id, after the way down to it. The empty id is the whole program's.
    fn find(&self, id: &str) -> Result<(Vec<Node>, Node), Error> {
        if id.is_empty() {
            return Ok((Vec::new(), Node::Everything));
        }
        let found = match self.grouping {
            Grouping::Dominators => self.find_retainer(self.context.find(id)?),
            Grouping::Namespaces => self.find_namespace(id),
        };
        found.ok_or_else(|| QuestionProblem::NotAlive(id.to_owned()).into())
    }

    fn find_retainer(&self, symbol: ItemId) -> Option<(Vec<Node>, Node)> {
        let retention = self.context.analysis().retention();
        retention.retained(symbol)?;
        let mut holders: Vec<Node> = retention.holders(symbol).map(Node::Retainer).collect();
        if holders.len() > 2 * TRAIL_END {
            holders.drain(TRAIL_END..holders.len() - TRAIL_END);
        }
        holders.push(Node::Everything);
        holders.reverse();
        Some((holders, Node::Retainer(symbol)))
    }

    fn find_namespace(&self, id: &str) -> Option<(Vec<Node>, Node)> {
        let mut ancestors = Vec::new();
        let mut node = Node::Everything;
        for name in id.split(SEPARATOR) {
            let is_named =
                |child: &Node| matches!(child, Node::Namespace { path, .. } if path[path.len() - 1] == name);
            let child = self.children(&node).into_iter().find(is_named)?;
            ancestors.push(node);
            node = child;
        }
        Some((ancestors, node))
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        let analysis = self.context.analysis();
        let held_by = |holder| {
            let mut held = analysis.retention().held_by(holder);
            held.sort_unstable();
            held.into_iter().map(Node::Retainer).collect()
        };
        match node {
            Node::Everything if self.grouping == Grouping::Dominators => held_by(None),
            Node::Everything => namespaces::outermost(analysis)
                .into_iter()
                .map(|inner| nested(&[], inner))
                .collect(),
            Node::Retainer(symbol) => held_by(Some(*symbol)),
            Node::Symbol(_) => Vec::new(),
            Node::Namespace { path, members, .. } => {
                let contents = namespaces::contents(analysis, members, path.len());
                let inner = contents.namespaces.into_iter().map(|inner| nested(path, inner));
                inner
                    .chain(contents.symbols.into_iter().map(Node::Symbol))
                    .collect()
            }
        }
    }

    /// Largest first.
    fn ranked_children(&self, node: &Node) -> Vec<Node> {
        let mut children = self.children(node);
        children.sort_by_cached_key(|child| Reverse(self.size(child).rank(self.measure)));
        children
    }

    fn size(&self, node: &Node) -> Size {
        let retention = self.context.analysis().retention();
        match *node {
            Node::Everything => retention.total(),
            Node::Retainer(symbol) => retention.retained(symbol).unwrap_or_default(),
            Node::Symbol(symbol) => retention.own(symbol),
            Node::Namespace { size, .. } => size,
        }
    }

    /// `None` if there is nothing to zoom into.
    fn id(&self, node: &Node) -> Option<String> {
        match node {
            Node::Retainer(symbol) if self.size(node).symbols > 1 => {
                Some(self.context.analysis().names.id(*symbol))
            }
            Node::Namespace { path, .. } => Some(path.join(SEPARATOR)),
            _ => None,
        }
    }

    /// `levels` has the most children for each level that is still to be filled in.
    fn cell(&self, node: &Node, levels: &[usize]) -> Cell {
        let (label, item) = match node {
            Node::Everything => (wording::sizes::EVERYTHING_ALIVE.to_owned(), None),
            Node::Namespace { path, .. } => (path[path.len() - 1].clone(), None),
            Node::Retainer(symbol) | Node::Symbol(symbol) => {
                let item = self.context.item(*symbol);
                (item.label.clone(), Some(item))
            }
        };
        let mut children = Vec::new();
        if !levels.is_empty() {
            children = self.cells(node, &self.ranked_children(node), 0, levels);
        }
        Cell {
            id: self.id(node),
            label,
            item,
            size: self.context.size(self.size(node)),
            children,
        }
    }

    /// Cells for the largest children after the `skipped` ones, and one for the rest. `levels` is not empty.
    fn cells(&self, parent: &Node, children: &[Node], skipped: usize, levels: &[usize]) -> Vec<Cell> {
        // Each page of the rest is longer than the one before, so that a few clicks reach any symbol.
        let most = levels[0].max(skipped.min(10 * CELLS[0]));
        let shown = children.iter().skip(skipped).take(most);
        let mut cells: Vec<Cell> = shown.map(|child| self.cell(child, &levels[1..])).collect();
        let next = skipped.saturating_add(most);
        if next < children.len() {
            cells.push(self.rest(parent, children, next));
        }
        cells
    }

    fn rest(&self, parent: &Node, children: &[Node], skipped: usize) -> Cell {
        let rest = &children[skipped..];
        Cell {
            id: Some(format!("{REST}{skipped} {}", self.id(parent).unwrap_or_default())),
            label: wording::sizes::rest(rest.len()),
            item: None,
            size: self
                .context
                .size(rest.iter().map(|child| self.size(child)).sum::<Size>()),
            children: Vec::new(),
        }
    }
}

fn nested(outer: &[String], inner: Namespace) -> Node {
    let mut path = outer.to_vec();
    path.push(inner.name);
    Node::Namespace {
        path,
        members: inner.members,
        size: inner.own,
    }
}
