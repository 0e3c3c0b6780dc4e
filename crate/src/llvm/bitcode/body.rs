//! A function block, decoded when something first needs it. See `parseFunctionBody` in LLVM's BitcodeReader.cpp.

use super::calls::BundleInput;
use super::codes::{block, body as code};
use super::constants;
use super::fault::{Fault, Result};
use super::record::Record;
use super::stream::{Block, BlockInfo, Entry, Extent};
use super::tables::{MetadataUses, Tables};
use super::values::Value;
use crate::base::{Position, Table};
use crate::diagnostic::Corruption;
use crate::llvm::ir::{BodyBuilder, Code, Module, Opcode, Recorder, Site, SymbolId, TypeId};

/// Kept from one body to the next, so that none allocates.
#[derive(Default)]
pub struct Buffers {
    records: Records,
    pub recorder: Recorder,
    pub body: BodyBuilder,
    instructions: Vec<Instruction>,
    bundle_inputs: Vec<BundleInput>,
}

impl Buffers {
    /// Adds the body that was decoded last to the module.
    pub fn add_to(&self, module: &Module, function: SymbolId) -> Code {
        let references = module.references.append(self.recorder.recorded());
        self.body.finish(module, function, references)
    }
}

struct Records {
    instruction: Record,
    constant: Record,
    metadata: Record,
}

impl Default for Records {
    fn default() -> Self {
        Self {
            instruction: Record::default(),
            constant: constants::new_record(),
            metadata: Record::default(),
        }
    }
}

/// What a location or an attachment, which come in later records, need to know of their instruction.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub opcode: Opcode,
    pub at: Position,
}

pub struct BodyReader<'a> {
    pub file: &'a [u8],
    pub module: &'a Module,
    pub tables: &'a mut Tables,
    pub recorder: &'a mut Recorder,
    pub body: &'a mut BodyBuilder,
    /// The instructions so far.
    pub instructions: &'a mut Vec<Instruction>,
    /// For the next call.
    pub bundle_inputs: &'a mut Vec<BundleInput>,
    /// The id of the next instruction that has a result.
    pub next_value: u32,
    /// The highest value id that an operand has named, and the bit where it did.
    highest_operand: u64,
    highest_operand_bit: u64,
}

/// Where a function's body is.
pub struct Place<'a> {
    function: SymbolId,
    file: &'a [u8],
    info: &'a BlockInfo,
    extent: Option<Extent>,
}

impl<'a> Place<'a> {
    pub fn of(
        function: SymbolId,
        file: &'a [u8],
        info: &'a BlockInfo,
        bodies: &Table<SymbolId, Option<Extent>>,
    ) -> Self {
        Self {
            function,
            file,
            info,
            extent: bodies[function],
        }
    }
}

/// Decodes a body into `buffers`, from which `Buffers::add_to` takes it.
pub fn decode(place: Place, tables: &mut Tables, buffers: &mut Buffers, module: &Module) -> Result<()> {
    let Some(extent) = place.extent else {
        return Err(Fault::corrupt(0, Corruption::MissingBody));
    };
    let signature = module.symbols[place.function].value_type;
    let parameters = signature.map_or(0, |ty| module.types.children(ty).len() - 1);
    let module_values = tables.values.mark();
    let module_nodes = tables.nodes.mark();

    buffers.recorder.begin();
    buffers.body.begin();
    buffers.instructions.clear();
    buffers.bundle_inputs.clear();
    let mut reader = BodyReader {
        next_value: (tables.values.count() + parameters) as u32,
        file: place.file,
        module,
        tables,
        recorder: &mut buffers.recorder,
        body: &mut buffers.body,
        instructions: &mut buffers.instructions,
        bundle_inputs: &mut buffers.bundle_inputs,
        highest_operand: 0,
        highest_operand_bit: 0,
    };
    let result = reader.function_block(extent, place.info, &mut buffers.records);
    // The next body reuses the ids of this one, even after a fault.
    tables.values.rewind(module_values);
    tables.nodes.rewind(module_nodes);
    result
}

impl BodyReader<'_> {
    fn function_block(&mut self, extent: Extent, info: &BlockInfo, records: &mut Records) -> Result<()> {
        let mut function = extent.open(self.file, info);
        let mut stated_blocks = 0;
        let mut terminators = 0;
        loop {
            let record = &mut records.instruction;
            match function.next_entry_inline(record)? {
                Entry::Record if code::is_instruction(record.code) => {
                    let opcode = self.instruction(record)?;
                    terminators += u64::from(opcode.is_terminator());
                    self.instructions.push(Instruction {
                        opcode,
                        at: record.at(),
                    });
                }
                Entry::Record if record.code == code::BLOCK_COUNT => stated_blocks = record.field(0)?,
                Entry::Record => self.annotation(record)?,
                Entry::Block(inner) => self.inner_block(inner, info, records)?,
                Entry::End => break,
            }
        }
        // Either would show that a record was misread, and with it every later value id.
        if self.highest_operand >= self.next_value.into() {
            return Err(Fault::corrupt(
                self.highest_operand_bit,
                Corruption::UndefinedValue,
            ));
        }
        if terminators != stated_blocks {
            return Err(Fault::corrupt(extent.start, Corruption::WrongBlockCount));
        }
        Ok(())
    }

    fn inner_block(&mut self, extent: Extent, info: &BlockInfo, records: &mut Records) -> Result<()> {
        let inner = extent.open(self.file, info);
        match extent.id {
            block::CONSTANTS => self.constants(inner, &mut records.constant),
            block::METADATA => self.metadata(inner, &mut records.metadata, extent),
            block::ATTACHMENTS if self.tables.nodes.any_matter() => {
                self.attachments(inner, &mut records.metadata)
            }
            _ => Ok(()),
        }
    }

    fn constants(&mut self, block: Block, record: &mut Record) -> Result<()> {
        let values = &mut self.tables.values;
        values.skip_to(self.next_value as usize);
        constants::read(block, record, self.module, &self.tables.types, values)?;
        self.next_value = values.count() as u32;
        Ok(())
    }

    fn metadata(&mut self, block: Block, record: &mut Record, extent: Extent) -> Result<()> {
        let mark = self.tables.nodes.mark();
        self.tables
            .read_metadata(block, record, self.module, &mut MetadataUses::default())?;
        self.tables.nodes.resolve_since(mark, extent.start)
    }

    /// The id that an operand stands for: operands count back from the next value.
    #[inline]
    pub fn relative(&self, field: u64) -> u64 {
        self.next_value.wrapping_sub(field as u32).into()
    }

    /// Reads the operand in field `*next`, and moves on. Its type follows it if it is defined later: see
    /// `getValueTypePair`.
    #[inline]
    pub fn typed_operand(&self, record: &Record, next: &mut usize) -> Result<u64> {
        let id = self.untyped_operand(record, next)?;
        let is_forward_reference = id >= self.next_value.into();
        *next += usize::from(is_forward_reference);
        Ok(id)
    }

    /// Reads the operand in field `*next`, whose type the instruction implies, and moves on.
    #[inline]
    pub fn untyped_operand(&self, record: &Record, next: &mut usize) -> Result<u64> {
        let field = record.field(*next)?;
        *next += 1;
        Ok(self.relative(field))
    }

    #[inline]
    pub fn record_value(&mut self, record: &Record, site: Site, id: u64) -> Result<()> {
        match self.tables.values.get(id) {
            Value::Local => {
                if id > self.highest_operand {
                    self.highest_operand = id;
                    self.highest_operand_bit = record.bit;
                }
            }
            Value::Symbol(symbol) => self.recorder.record_symbol(site, symbol),
            _ => {
                if let Some(constant) =
                    self.tables
                        .values
                        .constant_if_it_matters(self.module, id, record.bit)?
                {
                    self.recorder.record_constant(self.module, site, constant);
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn record_type(&mut self, site: Site, ty: TypeId) {
        self.recorder.record_type(self.module, site, ty);
    }
}
