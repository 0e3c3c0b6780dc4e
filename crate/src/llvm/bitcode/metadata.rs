//! Metadata ids. See `BitcodeReaderMetadataList` in LLVM's MetadataLoader.cpp.
//!
//! Metadata *matters* if it leads to a global or a struct type. Nearly none does, and the rest can decide
//! nothing. So a node goes into the module only if it matters, or is a tuple that a global or a named list asks for.

use std::collections::VecDeque;

use super::fault::{Fault, Result};
use super::node_layouts as layouts;
use super::record::{Record, lookup};
use crate::base::{Groups, Id, Position, Run};
use crate::diagnostic::Corruption;
use crate::llvm::ir::{ConstantId, Module, NodeClass, NodeHeader, NodeId, Operand};

/// The id of an operand that is null.
const NULL: u32 = u32::MAX;

/// What one metadata id stands for.
#[derive(Clone, Copy)]
struct Slot {
    content: Content,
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
    /// A node that is in the module.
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
#[derive(Clone, Default)]
pub struct Nodes {
    slots: Vec<Slot>,
    operands: Vec<u32>,
    /// The first slot that matters, if any.
    first_that_matters: Option<usize>,
    /// The nodes that have an id in the module and are still to be added to it, in the order of those ids.
    queue: VecDeque<Node>,
    operand_buffer: Vec<Operand>,
    /// Only the original may add to the module, or a node could be added twice.
    is_copy: bool,
    has_refused: bool,
}

/// How much `Nodes` held at some time.
#[derive(Clone, Copy)]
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
        if self.first_that_matters >= Some(mark.slots) {
            self.first_that_matters = None;
        }
    }

    /// From now on, `add_to` refuses.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn become_copy(&mut self) {
        self.is_copy = true;
    }

    /// Whether `add_to` has refused since the last call.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn take_refusal(&mut self) -> bool {
        std::mem::take(&mut self.has_refused)
    }

    #[inline]
    pub fn any_matter(&self) -> bool {
        self.first_that_matters.is_some()
    }

    #[inline]
    pub fn matters(&self, id: u64) -> bool {
        lookup(&self.slots, id).is_some_and(|slot| slot.matters)
    }

    pub fn exists(&self, id: u64) -> bool {
        id < self.slots.len() as u64
    }

    /// For a `DIArgList`, the indexes to give to `operand`.
    pub fn arg_list(&self, id: u64) -> Option<Run> {
        match lookup(&self.slots, id)?.content {
            Content::ArgList(arguments) => Some(arguments),
            _ => None,
        }
    }

    pub fn operand(&self, index: usize) -> u64 {
        self.operands[index].into()
    }

    pub fn push_string(&mut self, text: Run) {
        self.slots.push(Slot {
            content: Content::String(text),
            matters: false,
        });
    }

    /// `None` is for a local value.
    pub fn push_value(&mut self, module: &Module, constant: Option<ConstantId>) {
        let matters = constant.is_some_and(|constant| module.constants[constant].matters());
        if matters {
            self.first_that_matters.get_or_insert(self.slots.len());
        }
        let content = constant.map_or(Content::Local, Content::Constant);
        self.slots.push(Slot { content, matters });
    }

    /// Adds a tuple, a debug node or a `DIArgList`.
    pub fn push_node(&mut self, record: &Record) -> Result<()> {
        let operands = self.push_operands(record)?;
        let content = if record.code == layouts::ARG_LIST {
            Content::ArgList(operands)
        } else {
            Content::Node(Node {
                code: u8::try_from(record.code).unwrap_or(u8::MAX),
                distinct: layouts::is_distinct(record),
                at: record.at(),
                operands,
            })
        };
        self.slots.push(Slot {
            content,
            matters: false,
        });
        Ok(())
    }

    fn push_operands(&mut self, record: &Record) -> Result<Run> {
        let start = self.operands.len() as u32;
        match record.code {
            layouts::TUPLE | layouts::DISTINCT_TUPLE => self
                .operands
                .extend(record.fields.iter().copied().map(nullable_id)),
            layouts::GENERIC => self
                .operands
                .extend(record.fields_from(3).iter().copied().map(nullable_id)),
            layouts::ARG_LIST => self.operands.extend(record.fields.iter().copied().map(plain_id)),
            layouts::LOCATION => {
                let scope = plain_id(record.field(3)?);
                let inlined_at = nullable_id(record.field(4)?);
                self.operands.extend([scope, inlined_at]);
            }
            _ => {
                for &index in layouts::operand_fields(record) {
                    let field = record.field_or_zero(index);
                    if field != 0 {
                        self.operands.push(nullable_id(field));
                    }
                }
            }
        }
        Ok(Run {
            start,
            end: self.operands.len() as u32,
        })
    }

    /// Checks what was added since `mark`, which may refer forwards, and finds out which of it matters. `bit` is
    /// where a fault is reported.
    pub fn resolve_since(&mut self, mark: NodesMark, bit: u64) -> Result<()> {
        // With one added, `NULL` wraps around to zero.
        let ids_plus_one = self.operands[mark.operands..].iter().map(|id| id.wrapping_add(1));
        if ids_plus_one.fold(0, u32::max) > self.slots.len() as u32 {
            return Err(Fault::corrupt(bit, Corruption::UndefinedNodeOperand));
        }
        if self.any_matter() {
            self.propagate_mattering(mark.slots);
        }
        Ok(())
    }

    /// Marks each slot from `first` on that leads to one that matters.
    fn propagate_mattering(&mut self, first: usize) {
        // Both count slots from `first`. An edge goes from an operand to a node that has it.
        let mut edges: Vec<(NodeId, NodeId)> = Vec::new();
        let mut pending: Vec<NodeId> = Vec::new();
        for index in first..self.slots.len() {
            let operands = match self.slots[index].content {
                Content::Node(node) => &self.operands[node.operands.range()],
                Content::ArgList(arguments) => &self.operands[arguments.range()],
                _ => continue,
            };
            let user = NodeId::new(index - first);
            if operands.iter().any(|&id| self.matters(id.into())) {
                self.slots[index].matters = true;
                pending.push(user);
                continue;
            }
            for &id in operands {
                if id != NULL && id as usize >= first {
                    edges.push((NodeId::new(id as usize - first), user));
                }
            }
        }
        if pending.is_empty() {
            return;
        }
        let users = Groups::new(self.slots.len() - first, edges);
        while let Some(node) = pending.pop() {
            for &user in users.get(node) {
                let slot = &mut self.slots[first + user.index()];
                if !slot.matters {
                    slot.matters = true;
                    pending.push(user);
                }
            }
        }
    }

    /// Puts a piece of metadata into the module, with all that it needs.
    pub fn add_to(&mut self, module: &Module, file: &[u8], id: u64) -> Operand {
        if self.is_copy {
            self.has_refused = true;
            return Operand::Null;
        }
        let added = self.enqueue(module, file, id);
        while let Some(&node) = self.queue.front() {
            let class = class(module, node);
            self.operand_buffer.clear();
            for index in node.operands.range() {
                let id = self.operand(index);
                if class == NodeClass::Tuple || self.matters(id) {
                    let operand = self.enqueue(module, file, id);
                    self.operand_buffer.push(operand);
                }
            }
            let header = NodeHeader {
                class,
                distinct: node.distinct,
                at: node.at,
            };
            module
                .metadata
                .push(&module.constants, header, &self.operand_buffer);
            self.queue.pop_front();
        }
        added
    }

    /// The operand that an id stands for. A node that is not in the module yet joins the queue.
    fn enqueue(&mut self, module: &Module, file: &[u8], id: u64) -> Operand {
        let Some(slot) = lookup(&self.slots, id) else {
            return Operand::Null;
        };
        match slot.content {
            Content::String(text) => Operand::String(module.names.intern(&file[text.range()])),
            Content::Constant(constant) => Operand::Constant(constant),
            Content::Local | Content::ArgList(_) => Operand::Null,
            Content::Added(added) => Operand::Node(added),
            Content::Node(node) => {
                let added = NodeId::new(module.metadata.count() + self.queue.len());
                self.slots[id as usize].content = Content::Added(added);
                self.queue.push_back(node);
                Operand::Node(added)
            }
        }
    }
}

/// An id too large for 32 bits becomes one that does not exist.
#[inline]
fn plain_id(field: u64) -> u32 {
    field.min(u64::from(NULL - 1)) as u32
}

/// For a field that holds an id plus one, or 0 for null.
#[inline]
fn nullable_id(field: u64) -> u32 {
    plain_id(field).wrapping_sub(1)
}

fn class(module: &Module, node: Node) -> NodeClass {
    match node.code.into() {
        layouts::TUPLE | layouts::DISTINCT_TUPLE => NodeClass::Tuple,
        layouts::LOCATION => NodeClass::Location,
        code => match layouts::class_name(code) {
            Some(name) => NodeClass::Debug(module.names.intern(name.as_bytes())),
            None => NodeClass::Missing,
        },
    }
}
