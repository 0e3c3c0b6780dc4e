//! Metadata nodes: no edge to a symbol, but where types hide.

use super::{ConstantId, Constants, Name, NodeId, RefKind};
use crate::base::{Position, Run, Table};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operand {
    Null,
    Node(NodeId),
    Constant(ConstantId),
    String(Name),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NodeClass {
    /// Referred to, but not defined, or not read because it cannot matter.
    Missing,
    /// `!{…}`, with every operand in place.
    Tuple,
    /// `!DILocation`, with the nodes among its operands.
    Location,
    /// Another debug node, such as `DISubprogram`, with the nodes and constants among its operands.
    Debug(Name),
}

#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub class: NodeClass,
    pub distinct: bool,
    pub at: Position,
    operands: Run,
}

/// `!name = !{…}`.
#[derive(Debug, Clone)]
pub struct NamedMetadata {
    pub name: Name,
    pub at: Position,
    /// One reference for each operand. A name can be defined more than once; the lists add up.
    pub references: Run,
}

#[derive(Debug, Default)]
pub struct Metadata {
    nodes: Table<NodeId, Node>,
    operands: Vec<Operand>,
    pub named: Vec<NamedMetadata>,
    /// Whether any node has a constant with a struct type in it. If not, no walk need enter a node.
    pub holds_struct: bool,
    /// Whether any node has a constant with a global in it.
    pub holds_global: bool,
}

impl Metadata {
    /// A node that can be referred to before `define` fills it in.
    #[inline]
    pub fn reserve(&mut self, at: Position) -> NodeId {
        self.nodes.push(Node {
            class: NodeClass::Missing,
            distinct: false,
            at,
            operands: Run::default(),
        })
    }

    #[inline]
    pub fn define(&mut self, constants: &Constants, id: NodeId, header: NodeHeader, operands: &[Operand]) {
        for operand in operands {
            if let Operand::Constant(constant) = *operand {
                self.holds_struct |= constants[constant].holds_struct;
                self.holds_global |= constants[constant].holds_global;
            }
        }
        let NodeHeader { class, distinct, at } = header;
        self.nodes[id] = Node {
            class,
            distinct,
            at,
            operands: Run::append(&mut self.operands, operands),
        };
    }

    #[inline]
    pub fn operands(&self, id: NodeId) -> &[Operand] {
        &self.operands[self.nodes[id].operands.range()]
    }

    pub fn entries(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.nodes.entries()
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }
}

/// What is known of a node before its operands are read.
#[derive(Debug, Clone, Copy)]
pub struct NodeHeader {
    pub class: NodeClass,
    pub distinct: bool,
    pub at: Position,
}

impl std::ops::Index<NodeId> for Metadata {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

/// Where metadata holds a constant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    PlainNode,
    DebugField,
    DebugValue,
    ArgList,
    Argument,
}

impl Place {
    pub fn in_node(class: NodeClass) -> Self {
        if class == NodeClass::Tuple {
            Self::PlainNode
        } else {
            Self::DebugField
        }
    }

    pub fn of_reference(kind: RefKind) -> Self {
        match kind {
            RefKind::ArgList => Self::ArgList,
            RefKind::DebugValue => Self::DebugValue,
            _ => Self::Argument,
        }
    }
}
