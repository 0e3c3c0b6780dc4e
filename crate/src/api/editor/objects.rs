//! What stands in for an editor where an input is machine code: a tree whose branches open and close.

use crate::api::context::Context;
use crate::api::{Error, ObjectPlace, ObjectRow, Page};
use crate::liveness::ItemId;
use crate::query::objects::{self, Node, Part};
use crate::wording;

/// A tree with no more nodes than this starts with every branch open.
const SMALL_TREE: usize = 100;

pub fn objects(
    context: &Context,
    input: u32,
    toggled: &[String],
    offset: usize,
    limit: usize,
) -> Page<ObjectRow> {
    let tree = Tree::new(context, input, toggled.to_vec());
    Page::of(tree.visible().into_iter(), offset, limit, |index| {
        let node = &tree.nodes[index];
        let text = wording::objects::row(context.analysis(), node.part);
        ObjectRow {
            depth: node.depth,
            branch: branch_id(node),
            open: tree.is_open(index),
            item: symbol_of(node).map(|symbol| context.item(symbol)),
            text: text.name,
            detail: text.detail,
            title: text.full_name,
            kept: node.is_kept,
            size: node.size,
        }
    })
}

pub fn place_in_objects(
    context: &Context,
    input: u32,
    toggled: &[String],
    name: &str,
) -> Result<Option<ObjectPlace>, Error> {
    let symbol = context.find(name)?;
    let mut tree = Tree::new(context, input, toggled.to_vec());
    let Some(found) = tree.nodes.iter().position(|node| symbol_of(node) == Some(symbol)) else {
        return Ok(None);
    };
    tree.open_around(found);
    Ok(Some(ObjectPlace {
        index: tree.visible().partition_point(|&index| index < found),
        toggled: tree.toggled,
    }))
}

struct Tree<'a> {
    nodes: Vec<Node<'a>>,
    /// The ids of the branches that are not as they start.
    toggled: Vec<String>,
    has_one_root: bool,
}

impl<'a> Tree<'a> {
    fn new(context: &'a Context, input: u32, toggled: Vec<String>) -> Self {
        let inputs = &context.loaded.input_of_module;
        let modules: Vec<usize> = (0..inputs.len())
            .filter(|&module| inputs[module] == input as usize)
            .collect();
        let nodes = objects::tree(context.analysis(), &modules);
        Self {
            has_one_root: nodes.iter().filter(|node| node.depth == 0).count() == 1,
            nodes,
            toggled,
        }
    }

    fn is_open(&self, index: usize) -> bool {
        let starts_open = self.nodes.len() <= SMALL_TREE || (index == 0 && self.has_one_root);
        branch_id(&self.nodes[index]).is_some_and(|id| starts_open != self.toggled.contains(&id))
    }

    /// The indexes of the nodes that no closed branch hides.
    fn visible(&self) -> Vec<usize> {
        let mut visible = Vec::new();
        let mut deepest = 0;
        for (index, node) in self.nodes.iter().enumerate() {
            if node.depth <= deepest {
                visible.push(index);
                deepest = node.depth + u32::from(self.is_open(index));
            }
        }
        visible
    }

    fn open_around(&mut self, inner: usize) {
        let mut depth = self.nodes[inner].depth;
        for index in (0..inner).rev() {
            if self.nodes[index].depth >= depth {
                continue;
            }
            depth = self.nodes[index].depth;
            if !self.is_open(index) {
                self.toggle(index);
            }
        }
    }

    fn toggle(&mut self, index: usize) {
        let Some(id) = branch_id(&self.nodes[index]) else {
            return;
        };
        if self.toggled.contains(&id) {
            self.toggled.retain(|other| *other != id);
        } else {
            self.toggled.push(id);
        }
    }
}

/// It stays the same when other options load other members.
fn branch_id(node: &Node) -> Option<String> {
    if !node.is_branch {
        return None;
    }
    match node.part {
        Part::Archive { first_module, .. } => Some(format!("archive {first_module}")),
        Part::Module(module) => Some(format!("module {module}")),
        Part::Section { section, index } => Some(format!("section {index} of {}", section.module)),
        Part::Symbol(..) => None,
    }
}

fn symbol_of(node: &Node) -> Option<ItemId> {
    match node.part {
        Part::Symbol(symbol, _) => Some(symbol),
        _ => None,
    }
}
