//! Two levels of nested sizes.

use std::cmp::Reverse;

use crate::api::context::Context;
use crate::api::{Cell, Error, Grouping, Treemap, TreemapQuery};
use crate::diagnostic::QuestionProblem;
use crate::liveness::{ItemId, Measure, Size};
use crate::query::namespaces::{self, Namespace};
use crate::query::partition::{PartId, PartName, Partition, WHOLE};
use crate::wording;

/// The most cells in the parent of a treemap, and in each of those.
const CELLS: [usize; 2] = [40, 12];
/// How many cells are kept at each end of a long trail.
const TRAIL_END: usize = 4;
/// How the id of the small rest starts. The number of larger cells and the id of their parent follow.
const REST: &str = "+more ";
const SEPARATOR: &str = "::";
/// No name of a part has it, since names are printable.
const PART_SEPARATOR: &str = "\t";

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
    Part(PartId),
}

pub fn treemap(context: &Context, query: &TreemapQuery) -> Result<Treemap, Error> {
    let map = Map {
        context,
        grouping: query.grouping,
        partition: query.by.map(|by| context.analysis().partition(by.into())),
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
    /// It takes the place of the grouping.
    partition: Option<&'a Partition>,
    measure: Measure,
}

impl Map<'_> {
    /// The node with an id, after the way down to it. The empty id is the whole program's.
    fn find(&self, id: &str) -> Result<(Vec<Node>, Node), Error> {
        if id.is_empty() {
            return Ok((Vec::new(), Node::Everything));
        }
        let found = match self.grouping {
            _ if self.partition.is_some() => self.find_by_names(id.split(PART_SEPARATOR)),
            Grouping::Dominators => self.find_retainer(self.context.find(id)?),
            Grouping::Namespaces => self.find_by_names(id.split(SEPARATOR)),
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

    fn find_by_names<'a>(&self, names: impl Iterator<Item = &'a str>) -> Option<(Vec<Node>, Node)> {
        let mut ancestors = Vec::new();
        let mut node = Node::Everything;
        for name in names {
            let is_named = |child: &Node| self.group_name(child).as_deref() == Some(name);
            let child = self.children(&node).into_iter().find(is_named)?;
            ancestors.push(node);
            node = child;
        }
        Some((ancestors, node))
    }

    /// What a namespace or a part is called within its parent.
    fn group_name(&self, node: &Node) -> Option<String> {
        match node {
            Node::Namespace { path, .. } => path.last().cloned(),
            Node::Part(part) => {
                let name = &self.partition?.parts[*part].name;
                Some(wording::groups::name(self.context.analysis(), name))
            }
            _ => None,
        }
    }

    fn children_of_part(&self, part: PartId) -> Vec<Node> {
        let Some(partition) = self.partition else {
            return Vec::new();
        };
        let node = |&child: &PartId| match partition.parts[child].name {
            PartName::Symbol(symbol) => Node::Symbol(symbol),
            _ => Node::Part(child),
        };
        let part = &partition.parts[part];
        let symbols = part.symbols.iter().copied().map(Node::Symbol);
        part.children.iter().map(node).chain(symbols).collect()
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        let analysis = self.context.analysis();
        let held_by = |holder| {
            let mut held = analysis.retention().held_by(holder);
            held.sort_unstable();
            held.into_iter().map(Node::Retainer).collect()
        };
        match node {
            Node::Everything if self.partition.is_some() => self.children_of_part(WHOLE),
            Node::Part(part) => self.children_of_part(*part),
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
            Node::Part(part) => self.partition.map(|all| all.parts[part].own).unwrap_or_default(),
        }
    }

    /// `None` if there is nothing to zoom into.
    fn id(&self, node: &Node) -> Option<String> {
        match node {
            Node::Retainer(symbol) if self.size(node).symbols > 1 => {
                Some(self.context.analysis().names.id(*symbol))
            }
            Node::Namespace { path, .. } => Some(path.join(SEPARATOR)),
            Node::Part(part) => {
                let outwards = self.partition?.outwards(*part).filter(|&part| part != WHOLE);
                let mut names: Vec<String> = outwards
                    .filter_map(|part| self.group_name(&Node::Part(part)))
                    .collect();
                names.reverse();
                Some(names.join(PART_SEPARATOR))
            }
            _ => None,
        }
    }

    /// `levels` has the most children for each level that is still to be filled in.
    fn cell(&self, node: &Node, levels: &[usize]) -> Cell {
        let (label, item) = match node {
            Node::Everything => (wording::sizes::EVERYTHING_ALIVE.to_owned(), None),
            Node::Namespace { .. } | Node::Part(_) => (self.group_name(node).unwrap_or_default(), None),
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
