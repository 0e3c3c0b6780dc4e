//! A function block, decoded when something first needs it.

use super::codes::{block, body as code};
use super::constants;
use super::fault::{Fault, Result};
use super::module::ModuleIndex;
use super::record::{Record, lookup};
use super::stream::{Block, BlockInfo, Entry, Extent};
use super::tables::{MetadataUses, Tables};
use super::values::Value;
use crate::base::Position;
use crate::llvm::ir::{BodyStart, Code, Module, Opcode, Operand, Recorder, RefKind, Site, SymbolId, TypeId};

/// Kept from one body to the next, so that none allocates.
pub struct Buffers {
    recorder: Recorder,
    record: Record,
    nested: Record,
    constants: Record,
    /// The place of each instruction, for its attachments.
    instructions: Vec<(Opcode, Position)>,
    bundle_inputs: Vec<BundleInput>,
}

impl Default for Buffers {
    fn default() -> Self {
        let (record, nested, instructions, bundle_inputs) = Default::default();
        Self {
            recorder: Recorder::default(),
            record,
            nested,
            constants: constants::new_record(),
            instructions,
            bundle_inputs,
        }
    }
}

/// An input of an operand bundle, which comes before its call.
#[derive(Clone, Copy)]
pub struct BundleInput {
    pub kind: RefKind,
    /// In its bundle.
    pub index: u32,
    /// Of a value or of metadata.
    pub id: u64,
}

pub struct BodyReader<'a> {
    pub file: &'a [u8],
    pub graph: &'a Module,
    pub recorder: &'a mut Recorder,
    pub tables: &'a mut Tables,
    pub function: SymbolId,
    pub bundle_inputs: &'a mut Vec<BundleInput>,
    /// The id of the next instruction that has a result.
    pub next_value: u32,
    /// The highest value id that an operand has named, and where.
    pub highest_operand: (u64, u64),
    pub opening: Option<BodyStart>,
    pub probes: bool,
    pub instructions: u32,
}

pub fn read(
    file: &[u8],
    module: &mut ModuleIndex,
    buffers: &mut Buffers,
    graph: &Module,
    function: SymbolId,
) -> Result<Code> {
    let ModuleIndex {
        info, tables, bodies, ..
    } = module;
    let extent = bodies[function].ok_or(Fault::corrupt(0, "a function's body is missing"))?;
    let marks = (tables.values.mark(), tables.nodes.mark());
    let parameters = graph.symbols[function]
        .value_type
        .map_or(0, |ty| graph.types.children(ty).len() - 1);

    let Buffers {
        recorder,
        record,
        nested,
        constants,
        instructions,
        bundle_inputs,
    } = buffers;
    recorder.begin();
    instructions.clear();
    bundle_inputs.clear();
    let mut reader = BodyReader {
        next_value: (tables.values.count() + parameters) as u32,
        file,
        graph,
        recorder,
        tables,
        function,
        bundle_inputs,
        highest_operand: (0, 0),
        opening: None,
        probes: false,
        instructions: 0,
    };
    let result = reader.run(extent, info, [record, nested, constants], instructions);
    let (instructions, opening) = (reader.instructions, reader.opening.unwrap_or(BodyStart::Other));
    tables.values.rewind(marks.0);
    tables.nodes.rewind(marks.1);
    result.map(|()| Code {
        references: graph.references.append(recorder.recorded()),
        instructions,
        start: opening,
    })
}

impl BodyReader<'_> {
    fn run(
        &mut self,
        extent: Extent,
        info: &BlockInfo,
        records: [&mut Record; 3],
        places: &mut Vec<(Opcode, Position)>,
    ) -> Result<()> {
        let [record, nested, constant] = records;
        let mut body = extent.open(self.file, info);
        let mut blocks_left = 0;
        loop {
            match body.next_entry(record)? {
                Entry::Record if code::is_instruction(record.code) => {
                    let opcode = self.instruction(record)?;
                    blocks_left -= i128::from(opcode.is_terminator());
                    places.push((opcode, record.at()));
                }
                Entry::Record if record.code == code::BLOCK_COUNT => blocks_left = record.field(0)?.into(),
                Entry::Record => self.annotation(record, places.last())?,
                Entry::Block(inner) => {
                    let block = inner.open(self.file, info);
                    match inner.id {
                        block::CONSTANTS => self.constants(block, constant)?,
                        block::METADATA => self.metadata(block, nested, inner)?,
                        block::ATTACHMENTS if self.tables.nodes.any_matter() => {
                            self.attachments(block, nested, places)?
                        }
                        _ => {}
                    }
                }
                Entry::End => break,
            }
        }
        // Both would show that a record was misread, and with it every later value id.
        if self.highest_operand.0 >= self.next_value.into() {
            return Err(Fault::corrupt(
                self.highest_operand.1,
                "an instruction uses a value that does not exist",
            ));
        }
        if blocks_left != 0 {
            return Err(Fault::corrupt(
                extent.start,
                "a function does not have its stated number of blocks",
            ));
        }
        Ok(())
    }

    fn constants(&mut self, block: Block, record: &mut Record) -> Result<()> {
        let Tables { types, values, .. } = self.tables;
        values.skip_to(self.next_value as usize);
        constants::read(block, record, self.graph, types, values)?;
        self.next_value = values.count() as u32;
        Ok(())
    }

    fn metadata(&mut self, block: Block, record: &mut Record, extent: Extent) -> Result<()> {
        let mark = self.tables.nodes.mark();
        self.tables
            .read_metadata(block, record, self.graph, &mut MetadataUses::default())?;
        self.tables.nodes.settle(mark, extent.start)
    }

    /// A record of odd length starts with an instruction's index; the others are the function's own.
    fn attachments(
        &mut self,
        mut block: Block,
        record: &mut Record,
        places: &[(Opcode, Position)],
    ) -> Result<()> {
        while block.next_record(record)? {
            let (instruction, pairs) = record.fields.as_rchunks();
            let site = match instruction.first() {
                None => Site::new(RefKind::GlobalAttachment, record.at()),
                Some(&index) => {
                    let missing =
                        || record.corrupt("metadata is attached to an instruction that does not exist");
                    let &(opcode, at) = lookup(places, index).ok_or_else(missing)?;
                    Site {
                        opcode,
                        ..Site::new(RefKind::InstructionAttachment, at)
                    }
                }
            };
            for &[kind, node] in pairs {
                if self.tables.nodes.matters(node) {
                    let missing = || record.corrupt("an attachment is of a kind that does not exist");
                    self.record_metadata(
                        Site {
                            detail: self.tables.kind(kind).ok_or_else(missing)?.0,
                            ..site
                        },
                        node,
                    );
                }
            }
        }
        Ok(())
    }

    /// A record that is no instruction. A location belongs to the `previous` one.
    #[inline]
    fn annotation(&mut self, record: &Record, previous: Option<&(Opcode, Position)>) -> Result<()> {
        match record.code {
            code::BUNDLE => self.bundle(record),
            code::DEBUG_SIMPLE_VALUE => self.debug_record(record),
            _ if !self.tables.nodes.any_matter() => Ok(()),
            code::LOCATION => {
                let &(opcode, at) =
                    previous.ok_or_else(|| record.corrupt("a location follows no instruction"))?;
                let site = Site {
                    opcode,
                    ..Site::new(RefKind::DebugLocation, at)
                };
                self.record_metadata(site, record.field(2)?.wrapping_sub(1));
                self.record_metadata(site, record.field(3)?.wrapping_sub(1));
                Ok(())
            }
            code::DEBUG_VALUE..=code::DEBUG_DECLARE_VALUE => self.debug_record(record),
            _ => Ok(()),
        }
    }

    /// The fields are the location, the variable or label, an expression and the value.
    /// An assignment adds its id, another expression and the address.
    fn debug_record(&mut self, record: &Record) -> Result<()> {
        for (index, &field) in record.fields.iter().enumerate() {
            // Text has the value first, and the address fifth.
            let (kind, detail) = match index {
                0 => (RefKind::DebugLocation, 0),
                6 => (RefKind::DebugValue, 4),
                _ => (RefKind::DebugValue, 0),
            };
            let site = Site {
                kind,
                opcode: Opcode::DebugRecord,
                detail,
                at: record.at(),
            };
            if record.code != code::DEBUG_SIMPLE_VALUE || index < 3 {
                self.record_metadata(site, field);
            } else if index == 3 {
                let value = self.relative(field);
                if let Some(constant) = self
                    .tables
                    .values
                    .constant_if_it_matters(self.graph, value, record.bit)?
                {
                    self.recorder
                        .record_metadata(self.graph, site, Operand::Constant(constant));
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn record_metadata(&mut self, site: Site, id: u64) {
        self.tables
            .nodes
            .record(self.graph, self.recorder, self.file, site, id);
    }

    /// The id that an operand stands for: operands count back from the next value.
    #[inline]
    pub fn relative(&self, field: u64) -> u64 {
        self.next_value.wrapping_sub(field as u32).into()
    }

    /// Reads the operand in field `*next`. Its type follows it if it is defined later.
    #[inline]
    pub fn typed_operand(&self, record: &Record, next: &mut usize) -> Result<u64> {
        let id = self.relative(record.field(*next)?);
        *next += 1 + usize::from(id >= self.next_value.into());
        Ok(id)
    }

    #[inline]
    pub fn record_value(&mut self, record: &Record, site: Site, id: u64) -> Result<()> {
        match self.tables.values.get(id) {
            Value::Local if id > self.highest_operand.0 => self.highest_operand = (id, record.bit),
            Value::Local => {}
            Value::Symbol(symbol) => self.recorder.record_symbol(site, symbol),
            _ => {
                if let Some(constant) = self
                    .tables
                    .values
                    .constant_if_it_matters(self.graph, id, record.bit)?
                {
                    self.recorder.record_constant(self.graph, site, constant);
                }
            }
        }
        Ok(())
    }

    /// Records the type in field `index`.
    #[inline]
    pub fn record_type(
        &mut self,
        record: &Record,
        index: usize,
        kind: RefKind,
        opcode: Opcode,
    ) -> Result<TypeId> {
        let ty = self.tables.types.in_field(record, index)?;
        self.recorder.record_type(
            self.graph,
            Site {
                opcode,
                ..Site::new(kind, record.at())
            },
            ty,
        );
        Ok(ty)
    }
}
