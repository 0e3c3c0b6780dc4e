//! Source files and lines. The module keeps no debug fields, so a question reads the records again.

use foldhash::HashMap;

use super::codes::{block, body};
use super::fault::Result;
use super::module::ModuleIndex;
use super::node_layouts as layouts;
use super::record::{Record, lookup};
use super::stream::{Block, Entry, Extent};
use super::values::Value;
use crate::base::{Position, Run};
use crate::liveness::Frame;
use crate::llvm::ir::{DebugNode, DebugNodes, SymbolId};

/// The id of the attachment kind `dbg`, which is fixed.
const DBG: u64 = 0;

/// A metadata id.
type Id = u32;

/// What a metadata id says about a place in the source.
#[derive(Clone, Copy)]
enum DebugEntry {
    Nothing,
    /// A run of the file's bytes.
    String(Run),
    File {
        name: Option<Id>,
        directory: Option<Id>,
    },
    Node {
        node: DebugNode<Id>,
        name: Option<Id>,
    },
}

/// The debug information of a module, and of the body that was asked about last.
pub struct SourceLines {
    module: DebugInfo,
    body: DebugInfo,
    body_owner: Option<SymbolId>,
}

#[derive(Default)]
struct DebugInfo {
    /// By metadata id. A body's ids go on from the module's.
    entries: Vec<DebugEntry>,
    /// Whether there is a `DIFile` among them. A compile unit has one.
    has_files: bool,
    definitions: HashMap<SymbolId, Id>,
    instructions: HashMap<Position, DebugNode<Id>>,
}

impl SourceLines {
    pub fn new(file: &[u8], index: &ModuleIndex) -> Result<Self> {
        let mut module = DebugInfo::default();
        for extent in &index.metadata_blocks {
            module.read_metadata(extent.open(file, &index.info), index)?;
        }
        Ok(Self {
            module,
            body: DebugInfo::default(),
            body_owner: None,
        })
    }

    /// The frames of the instruction at `at` or, failing that, the one of the symbol.
    pub fn find(
        &mut self,
        file: &[u8],
        index: &ModuleIndex,
        symbol: SymbolId,
        at: Option<Position>,
    ) -> Option<Vec<Frame>> {
        // Without this, a module that has no debug information would be decoded again for nothing.
        if !self.module.has_files {
            return None;
        }
        let mut owner = &self.module;
        let mut body_entries = &[][..];
        if let Some(extent) = index.bodies[symbol] {
            if self.body_owner != Some(symbol) {
                self.body = DebugInfo::of_body(file, index, symbol, extent).ok()?;
                self.body_owner = Some(symbol);
            }
            owner = &self.body;
            body_entries = &self.body.entries;
        }
        let nodes = BitcodeNodes {
            file,
            module_entries: &self.module.entries,
            body_entries,
        };
        Some(match at.and_then(|at| owner.instructions.get(&at)) {
            Some(&location) => nodes.frames(location),
            None => vec![nodes.definition(*owner.definitions.get(&symbol)?)?],
        })
    }
}

struct BitcodeNodes<'a> {
    file: &'a [u8],
    module_entries: &'a [DebugEntry],
    body_entries: &'a [DebugEntry],
}

impl BitcodeNodes<'_> {
    fn entry(&self, id: Id) -> Option<DebugEntry> {
        let id = u64::from(id);
        match id.checked_sub(self.module_entries.len() as u64) {
            Some(id_in_body) => lookup(self.body_entries, id_in_body).copied(),
            None => lookup(self.module_entries, id).copied(),
        }
    }

    fn string(&self, id: Option<Id>) -> Option<String> {
        match self.entry(id?)? {
            DebugEntry::String(text) => Some(String::from_utf8_lossy(&self.file[text.range()]).into_owned()),
            _ => None,
        }
    }
}

impl DebugNodes for BitcodeNodes<'_> {
    type Id = Id;

    fn node(&self, id: Id) -> Option<DebugNode<Id>> {
        match self.entry(id)? {
            DebugEntry::Node { node, .. } => Some(node),
            _ => None,
        }
    }

    fn name(&self, definition: Id) -> Option<String> {
        match self.entry(definition)? {
            DebugEntry::Node { name, .. } => self.string(name),
            _ => None,
        }
    }

    fn file(&self, file: Id) -> Option<(String, String)> {
        match self.entry(file)? {
            DebugEntry::File { name, directory } => {
                Some((self.string(name)?, self.string(directory).unwrap_or_default()))
            }
            _ => None,
        }
    }
}

impl DebugInfo {
    fn of_body(file: &[u8], index: &ModuleIndex, function: SymbolId, extent: Extent) -> Result<Self> {
        let mut block = extent.open(file, &index.info);
        let mut record = Record::default();
        let mut info = Self::default();
        let mut last_instruction = Position(0);
        let mut last_location = None;
        loop {
            match block.next_entry(&mut record)? {
                Entry::Record if body::is_instruction(record.code) => last_instruction = record.at(),
                Entry::Record if matches!(record.code, body::LOCATION | body::SAME_LOCATION) => {
                    if record.code == body::LOCATION {
                        let scope = optional_id(record.field(2)?);
                        last_location = Some(location(record.field(0)?, scope, record.field_or_zero(3)));
                    }
                    if let Some(location) = last_location {
                        info.instructions.insert(last_instruction, location);
                    }
                }
                Entry::Block(inner) if inner.id == block::METADATA => {
                    info.read_metadata(inner.open(file, &index.info), index)?;
                }
                Entry::Block(inner) if inner.id == block::ATTACHMENTS => {
                    if let Some(subprogram) = subprogram(inner.open(file, &index.info))? {
                        info.definitions.insert(function, subprogram);
                    }
                }
                Entry::End => return Ok(info),
                _ => {}
            }
        }
    }

    fn read_metadata(&mut self, mut block: Block, index: &ModuleIndex) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            match record.code {
                layouts::STRINGS => {
                    layouts::strings(&record, block.file(), |text| {
                        self.entries.push(DebugEntry::String(text))
                    })?;
                }
                layouts::GLOBAL_ATTACHMENTS => {
                    if let Value::Symbol(symbol) = index.tables.values.get(record.field(0)?)
                        && let Some(variable) = debug_attachment(record.fields_from(1))
                    {
                        self.definitions.insert(symbol, variable);
                    }
                }
                code if layouts::takes_an_id(code) => {
                    self.has_files |= code == layouts::FILE;
                    self.entries.push(debug_entry(&record));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn debug_entry(record: &Record) -> DebugEntry {
    let field = |index| record.field_or_zero(index);
    let id = |index| optional_id(field(index));
    let mut node = location(0, id(1), 0);
    let mut name = None;
    match record.code {
        layouts::FILE => {
            return DebugEntry::File {
                name: id(1),
                directory: id(2),
            };
        }
        // Its scope cannot be left out, and so is written as it is.
        layouts::LOCATION => node = location(field(1), Some(field(3) as Id), field(4)),
        layouts::SUBPROGRAM | layouts::GLOBAL_VARIABLE => {
            name = id(3).or(id(2));
            node.file = id(4);
            node.line = field(5) as u32;
            node.is_definition = true;
        }
        layouts::LEXICAL_BLOCK | layouts::LEXICAL_BLOCK_FILE => node.file = id(2),
        layouts::GLOBAL_VARIABLE_EXPRESSION => {}
        _ => return DebugEntry::Nothing,
    }
    DebugEntry::Node { node, name }
}

fn location(line: u64, scope: Option<Id>, inlined_at_field: u64) -> DebugNode<Id> {
    DebugNode {
        line: line as u32,
        file: None,
        scope,
        inlined_at: optional_id(inlined_at_field),
        is_definition: false,
    }
}

/// For a field that holds an id plus one.
fn optional_id(field: u64) -> Option<Id> {
    (field as Id).checked_sub(1)
}

/// The `!dbg` of a function. Its own attachments are in the record of even length.
fn subprogram(mut block: Block) -> Result<Option<Id>> {
    let mut record = Record::default();
    while block.next_record(&mut record)? {
        if record.fields.len().is_multiple_of(2) {
            return Ok(debug_attachment(&record.fields));
        }
    }
    Ok(None)
}

/// The `!dbg` among pairs of a kind and a node.
fn debug_attachment(fields: &[u64]) -> Option<Id> {
    let (pairs, _) = fields.as_chunks();
    let &[_, node] = pairs.iter().find(|&&[kind, _]| kind == DBG)?;
    Some(node as Id)
}
