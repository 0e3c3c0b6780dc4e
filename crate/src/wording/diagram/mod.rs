//! A picture of the graph as text: DOT for Graphviz, Mermaid for Markdown.
//!
//! Nodes and groups are called by their index, so users' text occurs only in labels, and there escaped.

mod dot;
mod mermaid;

#[derive(Debug, Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub groups: Vec<Group>,
}

#[derive(Debug)]
pub struct Node {
    pub label: String,
    /// A second line, so that status does not rest on colour alone.
    pub remark: Option<String>,
    pub outline: Outline,
    pub tone: Tone,
    pub group: Option<usize>,
}

#[derive(Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub tone: Tone,
}

#[derive(Debug)]
pub struct Group {
    pub label: String,
    /// A group with a parent has no groups in it.
    pub parent: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    Code,
    Data,
    Type,
    /// Metadata, and what stands for many nodes.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// On a chain to the selection.
    Lit,
    /// Removed, or not followed.
    Faint,
    /// Lost or dangling.
    Broken,
}

/// How the lines of a tone are drawn.
struct Pen {
    colour: &'static str,
    width: u8,
    dashed: bool,
}

impl Tone {
    /// `None` leaves it to the renderer's defaults.
    fn pen(self) -> Option<Pen> {
        let (colour, width, dashed) = match self {
            Self::Plain => return None,
            Self::Lit => ("#1a66d2", 2, false),
            Self::Faint => ("#888888", 1, true),
            Self::Broken => ("#d1242f", 3, true),
        };
        Some(Pen {
            colour,
            width,
            dashed,
        })
    }
}

/// A line in the part of a diagram's text that declares nodes and groups.
#[derive(Clone, Copy)]
enum Declaration {
    GroupStart(usize),
    Node(usize),
    GroupEnd,
}

impl Diagram {
    /// The declarations in the order of writing, each with how many groups are around it.
    fn declarations(&self) -> Vec<(usize, Declaration)> {
        // List 0 is the top level, and list `n + 1` what group `n` contains.
        let list_of = |group: Option<usize>| group.map_or(0, |group| group + 1);
        let mut lists = vec![Vec::new(); self.groups.len() + 1];
        for (index, node) in self.nodes.iter().enumerate() {
            lists[list_of(node.group)].push(Declaration::Node(index));
        }
        for (index, group) in self.groups.iter().enumerate() {
            lists[list_of(group.parent)].push(Declaration::GroupStart(index));
        }

        let mut pending = Vec::new();
        for &declaration in lists[0].iter().rev() {
            pending.push((0, declaration));
        }
        let mut declarations = Vec::new();
        while let Some((depth, declaration)) = pending.pop() {
            if let Declaration::GroupStart(group) = declaration {
                pending.push((depth, Declaration::GroupEnd));
                for &inner in lists[group + 1].iter().rev() {
                    pending.push((depth + 1, inner));
                }
            }
            declarations.push((depth, declaration));
        }
        declarations
    }
}
