//! Metadata ids. Nearly all metadata leads to no global and no struct type, and so can decide nothing.
//! A node goes into the graph only if it does lead to one, or is a tuple that a global or a named list asks for.

use std::collections::VecDeque;

use super::fault::{Fault, Result};
use super::node_layouts as layouts;
use super::record::{Record, lookup};
use crate::base::{Groups, Position, Run};
use crate::llvm::ir::{ConstantId, Module, NodeClass, NodeHeader, NodeId, Operand, Recorder, RefKind, Site};

const NULL: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Slot {
    content: Content,
    /// Whether it leads to a global or a struct type.
    matters: bool,
}

#[derive(Clone, Copy)]
enum Content {
    /// A run of the file's bytes.
    String(Run),
    Constant(ConstantId),
    /// An argument or instruction.
    Local,
    ArgList(Run),
    Node(Node),
    /// A node that is in the graph.
    Added(NodeId),
}

#[derive(Clone, Copy)]
struct Node {
    code: u8,
    distinct: bool,
    at: Position,
    operands: Run,
}

/// The module's metadata, then that of the body that is being read.
#[derive(Default)]
pub struct Nodes {
    slots: Vec<Slot>,
    operands: Vec<u32>,
    /// The first slot that matters, if any.
    first_that_matters: Option<usize>,
    /// The nodes that have an id in the module and are still to be added to it, in the order of their ids.
    undefined: VecDeque<Node>,
    buffer: Vec<Operand>,
}

#[derive(Clone, Copy, Default)]
pub struct NodesMark {
    slots: usize,
    operands: usize,
}

impl Nodes {
    pub fn mark(&self) -> NodesMark {
        NodesMark {
            slots: self.slots.len(),
            operands: self.operands.len(),
        }
    }

    pub fn rewind(&mut self, mark: NodesMark) {
        self.slots.truncate(mark.slots);
        self.operands.truncate(mark.operands);
        self.first_that_matters = self.first_that_matters.filter(|&first| first < mark.slots);
    }

    #[inline]
    pub fn any_matter(&self) -> bool {
        self.first_that_matters.is_some()
    }

    pub fn push_string(&mut self, text: Run) {
        self.slots.push(Slot {
            content: Content::String(text),
            matters: false,
        });
    }

    pub fn push_value(&mut self, graph: &Module, constant: Option<ConstantId>) {
        let matters = constant.is_some_and(|constant| graph.constants[constant].matters());
        if matters {
            self.first_that_matters.get_or_insert(self.slots.len());
        }
        self.slots.push(Slot {
            content: constant.map_or(Content::Local, Content::Constant),
            matters,
        });
    }

    /// Adds a tuple, a debug node or a `DIArgList`.
    pub fn push_node(&mut self, record: &Record) -> Result<()> {
        let start = self.operands.len() as u32;
        let plain = |&field: &u64| field.min(u64::from(NULL - 1)) as u32;
        let optional = |field: &u64| plain(field).wrapping_sub(1);
        match record.code {
            layouts::TUPLE | layouts::DISTINCT_TUPLE => {
                self.operands.extend(record.fields.iter().map(optional))
            }
            layouts::GENERIC => self.operands.extend(record.fields_from(3).iter().map(optional)),
            layouts::ARG_LIST => self.operands.extend(record.fields.iter().map(plain)),
            layouts::LOCATION => self
                .operands
                .extend([plain(&record.field(3)?), optional(&record.field(4)?)]),
            _ => {
                let fields = layouts::operand_fields(record)
                    .iter()
                    .filter_map(|&index| record.fields.get(index));
                self.operands
                    .extend(fields.filter(|&&field| field != 0).map(optional));
            }
        }
        let operands = Run {
            start,
            end: self.operands.len() as u32,
        };
        let distinct = match record.code {
            layouts::TUPLE | layouts::DISTINCT_TUPLE => record.code == layouts::DISTINCT_TUPLE,
            _ => record.field_or_zero(0) & 1 != 0,
        };
        let node = Node {
            code: u8::try_from(record.code).unwrap_or(u8::MAX),
            distinct,
            at: record.at(),
            operands,
        };
        let content = if record.code == layouts::ARG_LIST {
            Content::ArgList(operands)
        } else {
            Content::Node(node)
        };
        self.slots.push(Slot {
            content,
            matters: false,
        });
        Ok(())
    }

    /// Checks what was added since `mark`, which may refer forwards, and finds out which of it matters.
    pub fn settle(&mut self, mark: NodesMark, bit: u64) -> Result<()> {
        let count = self.slots.len() as u32;
        // With one added, null is zero.
        if self.operands[mark.operands..]
            .iter()
            .fold(0, |most, id| id.wrapping_add(1).max(most))
            > count
        {
            return Err(Fault::corrupt(
                bit,
                "a node of this block names metadata that does not exist",
            ));
        }
        if self.any_matter() {
            self.spread(mark.slots);
        }
        Ok(())
    }

    fn spread(&mut self, first: usize) {
        let (mut waiting, mut reached) = (Vec::new(), Vec::new());
        for index in first..self.slots.len() {
            let (Content::Node(Node { operands, .. }) | Content::ArgList(operands)) =
                self.slots[index].content
            else {
                continue;
            };
            let operands = &self.operands[operands.range()];
            if operands.iter().any(|&id| self.matters(id.into())) {
                self.slots[index].matters = true;
                reached.push(index - first);
            } else {
                let in_block = operands
                    .iter()
                    .filter(|&&id| id != NULL)
                    .filter_map(|id| id.checked_sub(first as u32));
                waiting.extend(in_block.map(|operand| (NodeId(operand), (index - first) as u32)));
            }
        }
        if reached.is_empty() {
            return;
        }
        let users = Groups::new(self.slots.len() - first, waiting);
        while let Some(node) = reached.pop() {
            for &user in users.get(NodeId(node as u32)) {
                if !std::mem::replace(&mut self.slots[first + user as usize].matters, true) {
                    reached.push(user as usize);
                }
            }
        }
    }

    #[inline]
    pub fn matters(&self, id: u64) -> bool {
        lookup(&self.slots, id).is_some_and(|slot| slot.matters)
    }

    pub fn exists(&self, id: u64) -> bool {
        id < self.slots.len() as u64
    }

    /// Records a use by an instruction, if it can decide anything. A `DebugValue` that is a node is a `DebugVariable`.
    #[inline]
    pub fn record(&mut self, graph: &Module, recorder: &mut Recorder, file: &[u8], site: Site, id: u64) {
        if self.matters(id) {
            self.record_operand(graph, recorder, file, site, id);
        }
    }

    fn record_operand(&mut self, graph: &Module, recorder: &mut Recorder, file: &[u8], site: Site, id: u64) {
        if let Content::ArgList(values) = self.slots[id as usize].content {
            for (index, detail) in values.range().zip(0..) {
                let value = self.add(graph, file, self.operands[index].into());
                recorder.record_metadata(
                    graph,
                    Site {
                        kind: RefKind::ArgList,
                        detail,
                        ..site
                    },
                    value,
                );
            }
        } else {
            let operand = self.add(graph, file, id);
            let is_variable = site.kind == RefKind::DebugValue && matches!(operand, Operand::Node(_));
            let kind = if is_variable {
                RefKind::DebugVariable
            } else {
                site.kind
            };
            recorder.record_metadata(graph, Site { kind, ..site }, operand);
        }
    }

    /// Puts a piece of metadata into the graph, with all that it needs.
    pub fn add(&mut self, graph: &Module, file: &[u8], id: u64) -> Operand {
        let added = self.reserve(graph, file, id);
        while let Some(&node) = self.undefined.front() {
            let class = class(graph, node);
            self.buffer.clear();
            for index in node.operands.range() {
                let id = self.operands[index].into();
                if class == NodeClass::Tuple || self.matters(id) {
                    let operand = self.reserve(graph, file, id);
                    self.buffer.push(operand);
                }
            }
            let header = NodeHeader {
                class,
                distinct: node.distinct,
                at: node.at,
            };
            graph.metadata.push(&graph.constants, header, &self.buffer);
            self.undefined.pop_front();
        }
        added
    }

    fn reserve(&mut self, graph: &Module, file: &[u8], id: u64) -> Operand {
        let Some(slot) = usize::try_from(id).ok().and_then(|id| self.slots.get_mut(id)) else {
            return Operand::Null;
        };
        match slot.content {
            Content::String(text) => Operand::String(graph.names.intern(&file[text.range()])),
            Content::Constant(constant) => Operand::Constant(constant),
            Content::Local | Content::ArgList(_) => Operand::Null,
            Content::Added(id) => Operand::Node(id),
            Content::Node(node) => {
                let id = NodeId((graph.metadata.count() + self.undefined.len()) as u32);
                slot.content = Content::Added(id);
                self.undefined.push_back(node);
                Operand::Node(id)
            }
        }
    }
}

fn class(graph: &Module, node: Node) -> NodeClass {
    match node.code.into() {
        layouts::TUPLE | layouts::DISTINCT_TUPLE => NodeClass::Tuple,
        layouts::LOCATION => NodeClass::Location,
        code => layouts::class_name(code).map_or(NodeClass::Missing, |name| {
            NodeClass::Debug(graph.names.intern(name.as_bytes()))
        }),
    }
}
