//! Source files and lines. The graph keeps no debug fields, so a question reads the records again.

use foldhash::HashMap;

use super::codes::{block, body};
use super::fault::Result;
use super::module::Module;
use super::node_layouts as layouts;
use super::record::{Record, lookup};
use super::stream::{Block, Entry, Extent};
use super::values::Value;
use crate::graph::{Position, Run, SourceLine, SymbolId};

/// The id of the attachment kind `dbg`, which is fixed.
const DBG: u64 = 0;
/// How many nodes are passed on the way to a file, since scopes can form a cycle.
const MAX_SCOPES: usize = 64;

/// What a metadata id says about a place in the source.
#[derive(Clone, Copy)]
enum Clue {
    Nothing,
    Text(Run),
    Step(Step),
}

/// A line, or 0, and the id that leads on: a scope, a variable, a file or a file's name.
#[derive(Clone, Copy)]
struct Step {
    line: u32,
    next: u32,
}

impl Step {
    /// Most fields hold an id plus one.
    fn new(line: u64, next: u64) -> Self {
        Self { line: line as u32, next: (next as u32).wrapping_sub(1) }
    }
}

/// The clues of the module, or of one body.
#[derive(Default)]
pub struct Lines {
    clues: Vec<Clue>,
    definitions: HashMap<SymbolId, Step>,
}

impl Lines {
    pub fn of_module(file: &[u8], module: &Module) -> Result<Self> {
        let mut lines = Self::default();
        for extent in &module.metadata_blocks {
            lines.read_metadata(extent.open(file, &module.info), module)?;
        }
        Ok(lines)
    }

    pub fn find(
        &self,
        file: &[u8],
        module: &Module,
        symbol: SymbolId,
        at: Option<Position>,
    ) -> Option<SourceLine> {
        let mut local = Self::default();
        let mut step = match module.bodies[symbol] {
            Some(body) => local.read_body(file, module, body, at).ok()??,
            None => *self.definitions.get(&symbol)?,
        };
        for _ in 0..MAX_SCOPES {
            let id = u64::from(step.next);
            match *lookup(&self.clues, id).or_else(|| lookup(&local.clues, id - self.clues.len() as u64))? {
                Clue::Step(Step { line, next }) => {
                    step = Step { line: if step.line == 0 { line } else { step.line }, next }
                }
                Clue::Text(name) if step.line != 0 => {
                    return Some(SourceLine {
                        file: String::from_utf8_lossy(&file[name.range()]).into_owned(),
                        line: step.line,
                    });
                }
                _ => return None,
            }
        }
        None
    }

    /// The location of the instruction at `at` or, failing that, the function's own.
    fn read_body(
        &mut self,
        file: &[u8],
        module: &Module,
        extent: Extent,
        at: Option<Position>,
    ) -> Result<Option<Step>> {
        let mut block = extent.open(file, &module.info);
        let (mut record, mut latest, mut is_wanted) = (Record::default(), None, false);
        loop {
            match block.next_entry(&mut record)? {
                Entry::Record if body::is_instruction(record.code) => is_wanted = Some(record.at()) == at,
                Entry::Record if matches!(record.code, body::LOCATION | body::SAME_LOCATION) => {
                    if record.code == body::LOCATION {
                        latest = Some(Step::new(record.field(0)?, record.field(2)?));
                    }
                    if is_wanted {
                        return Ok(latest);
                    }
                }
                Entry::Block(inner) if inner.id == block::METADATA => {
                    self.read_metadata(inner.open(file, &module.info), module)?
                }
                Entry::Block(inner) if inner.id == block::ATTACHMENTS => {
                    return subprogram(inner.open(file, &module.info));
                }
                Entry::End => return Ok(None),
                _ => {}
            }
        }
    }

    fn read_metadata(&mut self, mut block: Block, module: &Module) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            match record.code {
                layouts::STRINGS => {
                    layouts::strings(&record, block.file(), |text| self.clues.push(Clue::Text(text)))?
                }
                layouts::GLOBAL_ATTACHMENTS => {
                    if let Value::Symbol(symbol) = module.tables.values.get(record.field(0)?) {
                        self.definitions
                            .extend(debug_attachment(record.fields_from(1)).map(|step| (symbol, step)));
                    }
                }
                code if layouts::takes_an_id(code) => self.clues.push(clue(&record)),
                _ => {}
            }
        }
        Ok(())
    }
}

fn clue(record: &Record) -> Clue {
    let field = |index| record.field_or_zero(index);
    let file_or_scope = |file| if field(file) == 0 { field(1) } else { field(file) };
    Clue::Step(match record.code {
        layouts::FILE | layouts::GLOBAL_VARIABLE_EXPRESSION => Step::new(0, field(1)),
        layouts::SUBPROGRAM | layouts::GLOBAL_VARIABLE => Step::new(field(5), file_or_scope(4)),
        layouts::LEXICAL_BLOCK => Step::new(field(3), file_or_scope(2)),
        layouts::LEXICAL_BLOCK_FILE => Step::new(0, file_or_scope(2)),
        _ => return Clue::Nothing,
    })
}

/// The `!dbg` of a function, among the attachments of its body.
fn subprogram(mut block: Block) -> Result<Option<Step>> {
    let mut record = Record::default();
    while block.next_record(&mut record)? {
        if record.fields.len().is_multiple_of(2) {
            return Ok(debug_attachment(&record.fields));
        }
    }
    Ok(None)
}

fn debug_attachment(pairs: &[u64]) -> Option<Step> {
    pairs
        .as_chunks()
        .0
        .iter()
        .find(|&&[kind, _]| kind == DBG)
        .map(|&[_, node]| Step { line: 0, next: node as u32 })
}
