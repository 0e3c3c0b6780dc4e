//! Source files and lines. The graph keeps no debug fields, so a question reads the records again.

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
        Self {
            line: line as u32,
            next: (next as u32).wrapping_sub(1),
        }
    }
}

/// The clues of a module, and of the body that was asked about last.
pub struct Lines {
    module: Clues,
    body: Option<(SymbolId, Clues)>,
}

#[derive(Default)]
struct Clues {
    by_id: Vec<Clue>,
    definitions: HashMap<SymbolId, Step>,
    instructions: HashMap<Position, Step>,
}

impl Lines {
    pub fn new(file: &[u8], module: &ModuleIndex) -> Result<Self> {
        let mut clues = Clues::default();
        for extent in &module.metadata_blocks {
            clues.read_metadata(extent.open(file, &module.info), module)?;
        }
        Ok(Self {
            module: clues,
            body: None,
        })
    }

    /// The line of the instruction at `at` or, failing that, of the symbol.
    pub fn find(
        &mut self,
        file: &[u8],
        module: &ModuleIndex,
        symbol: SymbolId,
        at: Option<Position>,
    ) -> Option<SourceLine> {
        let own = match module.bodies[symbol] {
            Some(extent) => {
                if self.body.as_ref().is_none_or(|&(function, _)| function != symbol) {
                    self.body = Some((symbol, Clues::of_body(file, module, symbol, extent).ok()?));
                }
                &self.body.as_ref()?.1
            }
            None => &self.module,
        };
        let mut step = *at
            .and_then(|at| own.instructions.get(&at))
            .or(own.definitions.get(&symbol))?;
        for _ in 0..MAX_SCOPES {
            let (id, shared) = (u64::from(step.next), &self.module.by_id);
            match *lookup(shared, id).or_else(|| lookup(&own.by_id, id - shared.len() as u64))? {
                Clue::Step(Step { line, next }) => {
                    step = Step {
                        line: if step.line == 0 { line } else { step.line },
                        next,
                    }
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
}

impl Clues {
    fn of_body(file: &[u8], module: &ModuleIndex, function: SymbolId, extent: Extent) -> Result<Self> {
        let mut block = extent.open(file, &module.info);
        let (mut clues, mut record) = (Self::default(), Record::default());
        let (mut instruction, mut latest) = (Position(0), None);
        loop {
            match block.next_entry(&mut record)? {
                Entry::Record if body::is_instruction(record.code) => instruction = record.at(),
                Entry::Record if matches!(record.code, body::LOCATION | body::SAME_LOCATION) => {
                    if record.code == body::LOCATION {
                        latest = Some(Step::new(record.field(0)?, record.field(2)?));
                    }
                    clues.instructions.extend(latest.map(|step| (instruction, step)));
                }
                Entry::Block(inner) if inner.id == block::METADATA => {
                    clues.read_metadata(inner.open(file, &module.info), module)?
                }
                Entry::Block(inner) if inner.id == block::ATTACHMENTS => {
                    clues
                        .definitions
                        .extend(subprogram(inner.open(file, &module.info))?.map(|step| (function, step)));
                }
                Entry::End => return Ok(clues),
                _ => {}
            }
        }
    }

    fn read_metadata(&mut self, mut block: Block, module: &ModuleIndex) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            match record.code {
                layouts::STRINGS => {
                    layouts::strings(&record, block.file(), |text| self.by_id.push(Clue::Text(text)))?
                }
                layouts::GLOBAL_ATTACHMENTS => {
                    if let Value::Symbol(symbol) = module.tables.values.get(record.field(0)?) {
                        self.definitions
                            .extend(debug_attachment(record.fields_from(1)).map(|step| (symbol, step)));
                    }
                }
                code if layouts::takes_an_id(code) => self.by_id.push(clue(&record)),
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
        .map(|&[_, node]| Step {
            line: 0,
            next: node as u32,
        })
}
