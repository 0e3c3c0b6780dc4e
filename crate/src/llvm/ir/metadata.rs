//! Metadata nodes: no edge to a symbol, but where types hide. See `MDNode` in LLVM's Metadata.h.

use std::sync::atomic::{AtomicBool, Ordering};

use super::append_only::AppendOnly;
use super::{ConstantId, Constants, Name, NodeId, RefKind};
use crate::base::{Id, Position, Run};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Operand {
    #[default]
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

impl Node {
    #[inline]
    fn new(header: NodeHeader, operands: Run) -> Self {
        Self {
            class: header.class,
            distinct: header.distinct,
            at: header.at,
            operands,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn header(&self) -> NodeHeader {
        NodeHeader {
            class: self.class,
            distinct: self.distinct,
            at: self.at,
        }
    }
}

/// `!name = !{…}`.
#[derive(Debug, Clone)]
pub struct NamedMetadata {
    pub name: Name,
    pub at: Position,
    /// One reference for each operand. A name can be defined more than once; the lists add up.
    pub references: Run,
}

#[derive(Default)]
pub struct Metadata {
    nodes: AppendOnly<Node>,
    operands: AppendOnly<Operand>,
    pub named: Vec<NamedMetadata>,
    holds_struct: AtomicBool,
    holds_global: AtomicBool,
}

impl Metadata {
    /// A node that can be referred to before `ModuleBuilder::define_node` fills it in.
    #[inline]
    pub fn reserve(&mut self, at: Position) -> NodeId {
        let header = NodeHeader {
            class: NodeClass::Missing,
            distinct: false,
            at,
        };
        NodeId::new(self.nodes.push_mut(Node::new(header, Run::default())))
    }

    #[inline]
    pub(super) fn define(
        &mut self,
        constants: &Constants,
        id: NodeId,
        header: NodeHeader,
        operands: &[Operand],
    ) {
        self.note_constants(constants, operands);
        let operands = Run::append(self.operands.as_vec(), operands);
        self.nodes.as_vec()[id.index()] = Node::new(header, operands);
    }

    /// Adds a node whose id is `count()`. Its operands may name nodes that the caller is about to add.
    pub fn push(&self, constants: &Constants, header: NodeHeader, operands: &[Operand]) {
        self.note_constants(constants, operands);
        self.nodes.push(Node::new(header, self.operands.append(operands)));
    }

    #[inline]
    fn note_constants(&self, constants: &Constants, operands: &[Operand]) {
        for &operand in operands {
            let Operand::Constant(constant) = operand else {
                continue;
            };
            if constants[constant].holds_struct {
                self.holds_struct.store(true, Ordering::Relaxed);
            }
            if constants[constant].holds_global {
                self.holds_global.store(true, Ordering::Relaxed);
            }
        }
    }

    /// Whether any node so far has a constant with a struct type in it. If not, no walk need enter a node.
    #[inline]
    pub fn holds_struct(&self) -> bool {
        self.holds_struct.load(Ordering::Relaxed)
    }

    /// Whether any node so far has a constant with a global in it.
    #[inline]
    pub fn holds_global(&self) -> bool {
        self.holds_global.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn operands(&self, id: NodeId) -> &[Operand] {
        self.operands.slice(self[id].operands)
    }

    pub fn entries(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        (0..).map(NodeId).zip(self.nodes.iter())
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
        self.nodes.get(id.index())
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
