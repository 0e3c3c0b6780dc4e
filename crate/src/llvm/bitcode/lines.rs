//! Source files and lines. The module keeps no debug fields, so a question reads the records again. See
//! `DILocation::getFilename` and `DIScope::getFile` in LLVM's DebugInfoMetadata.h.

use foldhash::HashMap;

use super::codes::{block, body};
use super::fault::Result;
use super::module::ModuleIndex;
use super::node_layouts as layouts;
use super::record::{Record, lookup};
use super::stream::{Block, Entry, Extent};
use super::values::Value;
use crate::base::{Position, Run};
use crate::llvm::ir::{SourceLine, SymbolId};

/// The id of the attachment kind `dbg`, which is fixed.
const DBG: u64 = 0;
/// How many nodes are passed on the way to a file, since scopes can form a cycle.
const MAX_SCOPES: usize = 64;

/// What a metadata id says about a place in the source.
#[derive(Clone, Copy)]
enum DebugEntry {
    Nothing,
    /// A run of the file's bytes.
    String(Run),
    Step(Step),
}

/// One step on the way from a location to the name of its file.
#[derive(Clone, Copy)]
struct Step {
    /// 0 if this step gives none.
    line: u32,
    /// The id of a scope, a variable, a file or a file's name.
    next: u32,
}

impl Step {
    /// For a field that holds an id plus one.
    fn new(line: u64, next_field: u64) -> Self {
        Self {
            line: line as u32,
            next: (next_field as u32).wrapping_sub(1),
        }
    }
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
    definitions: HashMap<SymbolId, Step>,
    instructions: HashMap<Position, Step>,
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

    /// The line of the instruction at `at` or, failing that, of the symbol.
    pub fn find(
        &mut self,
        file: &[u8],
        index: &ModuleIndex,
        symbol: SymbolId,
        at: Option<Position>,
    ) -> Option<SourceLine> {
        let Some(extent) = index.bodies[symbol] else {
            let definition = *self.module.definitions.get(&symbol)?;
            return self.follow(file, definition, &[]);
        };
        if self.body_owner != Some(symbol) {
            self.body = DebugInfo::of_body(file, index, symbol, extent).ok()?;
            self.body_owner = Some(symbol);
        }
        let instruction = at.and_then(|at| self.body.instructions.get(&at));
        let first = *instruction.or(self.body.definitions.get(&symbol))?;
        self.follow(file, first, &self.body.entries)
    }

    /// Goes up to the name of a file, and takes the first line on the way.
    fn follow(&self, file: &[u8], first: Step, body_entries: &[DebugEntry]) -> Option<SourceLine> {
        let module_entries = &self.module.entries;
        let mut line = first.line;
        let mut id = u64::from(first.next);
        for _ in 0..MAX_SCOPES {
            let entry = match id.checked_sub(module_entries.len() as u64) {
                Some(id_in_body) => lookup(body_entries, id_in_body)?,
                None => lookup(module_entries, id)?,
            };
            match *entry {
                DebugEntry::Step(step) => {
                    if line == 0 {
                        line = step.line;
                    }
                    id = step.next.into();
                }
                DebugEntry::String(name) if line != 0 => {
                    let file = String::from_utf8_lossy(&file[name.range()]).into_owned();
                    return Some(SourceLine { file, line });
                }
                _ => return None,
            }
        }
        None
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
                        last_location = Some(Step::new(record.field(0)?, record.field(2)?));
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
                        && let Some(step) = debug_attachment(record.fields_from(1))
                    {
                        self.definitions.insert(symbol, step);
                    }
                }
                code if layouts::takes_an_id(code) => self.entries.push(debug_entry(&record)),
                _ => {}
            }
        }
        Ok(())
    }
}

fn debug_entry(record: &Record) -> DebugEntry {
    let field = |index| record.field_or_zero(index);
    let step = match record.code {
        // To the file's name, or to the variable.
        layouts::FILE | layouts::GLOBAL_VARIABLE_EXPRESSION => Step::new(0, field(1)),
        layouts::SUBPROGRAM | layouts::GLOBAL_VARIABLE => Step::new(field(5), file_or_scope(record, 4)),
        layouts::LEXICAL_BLOCK => Step::new(field(3), file_or_scope(record, 2)),
        layouts::LEXICAL_BLOCK_FILE => Step::new(0, file_or_scope(record, 2)),
        _ => return DebugEntry::Nothing,
    };
    DebugEntry::Step(step)
}

/// A node without a file is in the file of its scope.
fn file_or_scope(record: &Record, file_field: usize) -> u64 {
    const SCOPE: usize = 1;
    match record.field_or_zero(file_field) {
        0 => record.field_or_zero(SCOPE),
        file => file,
    }
}

/// The `!dbg` of a function. Its own attachments are in the record of even length.
fn subprogram(mut block: Block) -> Result<Option<Step>> {
    let mut record = Record::default();
    while block.next_record(&mut record)? {
        if record.fields.len().is_multiple_of(2) {
            return Ok(debug_attachment(&record.fields));
        }
    }
    Ok(None)
}

/// The `!dbg` among pairs of a kind and a node.
fn debug_attachment(fields: &[u64]) -> Option<Step> {
    let (pairs, _) = fields.as_chunks();
    let &[_, node] = pairs.iter().find(|&&[kind, _]| kind == DBG)?;
    Some(Step {
        line: 0,
        next: node as u32,
    })
}
