//! What the ids in a module's records stand for, and the metadata blocks that add to it.

use foldhash::HashMap;

use super::attributes::Attributes;
use super::fault::Result;
use super::metadata::Nodes;
use super::node_layouts as layouts;
use super::record::{Record, characters};
use super::stream::Block;
use super::types::TypeTable;
use super::unknown::Unknown;
use super::values::{Value, Values};
use crate::base::Position;
use crate::llvm::ir::{Module, Name, SymbolId};

#[derive(Default)]
pub struct Tables {
    pub types: TypeTable,
    pub attributes: Attributes,
    pub values: Values,
    pub nodes: Nodes,
    /// The names of attachments, by id.
    kinds: HashMap<u64, Name>,
    /// Functions whose direct calls go to an intrinsic instead.
    pub redirects: HashMap<SymbolId, SymbolId>,
    pub unknown: Unknown,
}

/// What a metadata block says beside its nodes.
#[derive(Default)]
pub struct MetadataUses {
    pub attachments: Vec<Attachment>,
    pub lists: Vec<NamedList>,
}

pub struct Attachment {
    pub symbol: SymbolId,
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
    pub fn kind(&self, id: u64) -> Option<Name> {
        self.kinds.get(&id).copied()
    }

    /// Reads a block of nodes or of kinds. `Nodes::settle` must follow.
    pub fn read_metadata(
        &mut self,
        mut block: Block,
        record: &mut Record,
        graph: &Module,
        uses: &mut MetadataUses,
    ) -> Result<()> {
        let mut name = None;
        while block.next_record(record)? {
            match record.code {
                layouts::STRINGS => {
                    layouts::strings(record, block.file(), |text| self.nodes.push_string(text))?
                }
                layouts::VALUE => {
                    let constant = self.values.constant_if_any(graph, record.field(1)?, record.bit)?;
                    self.nodes.push_value(graph, constant);
                }
                layouts::KIND => {
                    self.kinds.insert(
                        record.field(0)?,
                        graph.names.intern(&characters(record.fields_from(1))),
                    );
                }
                layouts::NAME => name = Some(graph.names.intern(record.string())),
                layouts::NAMED_LIST => {
                    let name = name
                        .take()
                        .ok_or_else(|| record.corrupt("named metadata has no name"))?;
                    uses.lists.push(NamedList {
                        name,
                        nodes: record.fields.clone(),
                        at: record.at(),
                    });
                }
                layouts::GLOBAL_ATTACHMENTS => {
                    let Value::Symbol(symbol) = self.values.get(record.field(0)?) else {
                        return Err(record.corrupt("metadata is attached to a global that does not exist"));
                    };
                    let attachment = |&[kind, node]: &[u64; 2]| Attachment {
                        symbol,
                        kind,
                        node,
                        at: record.at(),
                    };
                    uses.attachments
                        .extend(record.fields_from(1).as_chunks().0.iter().map(attachment));
                }
                layouts::TUPLE | layouts::DISTINCT_TUPLE | layouts::ARG_LIST => {
                    self.nodes.push_node(record)?
                }
                code if layouts::takes_an_id(code) => {
                    if layouts::class_name(code).is_none() {
                        self.unknown.note("a metadata node", record);
                    }
                    self.nodes.push_node(record)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
