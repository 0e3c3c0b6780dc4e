//! What the ids in a module's records stand for, and the metadata blocks that add to it. See
//! `parseOneMetadata` in LLVM's MetadataLoader.cpp.

use foldhash::HashMap;

use super::attributes::Attributes;
use super::fault::{Fault, Result};
use super::metadata::Nodes;
use super::node_layouts as layouts;
use super::record::{Record, characters};
use super::skipped::SkippedRecords;
use super::stream::Block;
use super::types::TypeTable;
use super::values::{Value, Values};
use crate::base::{Position, Table};
use crate::diagnostic::{BitcodeConstruct, Corruption};
use crate::llvm::ir::{Intrinsic, Module, Name, SymbolId};

#[derive(Clone, Default)]
pub struct Tables {
    pub types: TypeTable,
    pub attributes: Attributes,
    pub values: Values,
    pub nodes: Nodes,
    /// Of the file's symbols. Every call asks, and the symbols themselves do not fit in the processor's cache.
    pub intrinsics: Table<SymbolId, Option<Intrinsic>>,
    /// The names of attachments, by id.
    kinds: HashMap<u64, Name>,
    /// Functions whose direct calls go to an intrinsic instead.
    pub redirects: HashMap<SymbolId, SymbolId>,
    pub skipped: SkippedRecords,
}

/// What a metadata block says beside its nodes.
#[derive(Default)]
pub struct MetadataUses {
    pub attachments: Vec<(SymbolId, Attachment)>,
    pub lists: Vec<NamedList>,
}

#[derive(Clone)]
pub struct Attachment {
    pub kind: u64,
    pub node: u64,
    pub at: Position,
}

pub struct NamedList {
    pub name: Name,
    pub nodes: Vec<u64>,
    pub at: Position,
}

impl Tables {
    /// `bit` is the place that asks for it.
    pub fn attachment_kind(&self, id: u64, bit: u64) -> Result<Name> {
        match self.kinds.get(&id) {
            Some(&name) => Ok(name),
            None => Err(Fault::corrupt(bit, Corruption::UndefinedAttachmentKind)),
        }
    }

    /// Reads a block of nodes or of kinds. `Nodes::resolve_since` must follow.
    pub fn read_metadata(
        &mut self,
        mut block: Block,
        record: &mut Record,
        module: &Module,
        uses: &mut MetadataUses,
    ) -> Result<()> {
        // A named list has its name in the record before it.
        let mut list_name = None;
        while block.next_record(record)? {
            match record.code {
                layouts::STRINGS => {
                    layouts::strings(record, block.file(), |text| self.nodes.push_string(text))?
                }
                layouts::VALUE => {
                    let constant = self
                        .values
                        .constant_if_any(module, record.field(1)?, record.bit)?;
                    self.nodes.push_value(module, constant);
                }
                layouts::KIND => {
                    let name = module.names.intern(&characters(record.fields_from(1)));
                    self.kinds.insert(record.field(0)?, name);
                }
                layouts::NAME => list_name = Some(module.names.intern(record.string())),
                layouts::NAMED_LIST => {
                    let Some(name) = list_name.take() else {
                        return Err(record.corrupt(Corruption::UnnamedNamedMetadata));
                    };
                    uses.lists.push(NamedList {
                        name,
                        nodes: record.fields.clone(),
                        at: record.at(),
                    });
                }
                layouts::GLOBAL_ATTACHMENTS => {
                    let Value::Symbol(symbol) = self.values.get(record.field(0)?) else {
                        return Err(record.corrupt(Corruption::AttachmentToNoGlobal));
                    };
                    let at = record.at();
                    let (pairs, _) = record.fields_from(1).as_chunks();
                    for &[kind, node] in pairs {
                        uses.attachments.push((symbol, Attachment { kind, node, at }));
                    }
                }
                layouts::TUPLE | layouts::DISTINCT_TUPLE | layouts::ARG_LIST => {
                    self.nodes.push_node(record)?
                }
                code if layouts::takes_an_id(code) => {
                    if layouts::class_name(code).is_none() {
                        self.skipped.note(BitcodeConstruct::MetadataNode, record);
                    }
                    self.nodes.push_node(record)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
