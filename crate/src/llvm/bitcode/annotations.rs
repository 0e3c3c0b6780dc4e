//! The metadata of instructions: locations, debug records and attachments. See `parseFunctionBody` in LLVM's
//! BitcodeReader.cpp, and `parseMetadataAttachment` in MetadataLoader.cpp.

use super::body::BodyReader;
use super::codes::body as code;
use super::fault::Result;
use super::record::{Record, lookup};
use super::stream::Block;
use crate::diagnostic::Corruption;
use crate::llvm::ir::{Opcode, Operand, RefKind, Site};

impl BodyReader<'_> {
    /// A record of a function block that is no instruction.
    #[inline]
    pub fn annotation(&mut self, record: &Record) -> Result<()> {
        match record.code {
            code::BUNDLE => self.bundle(record),
            // This one names a value, not metadata that holds it.
            code::DEBUG_SIMPLE_VALUE => self.debug_record(record),
            _ if !self.tables.nodes.any_matter() => Ok(()),
            code::LOCATION => self.location(record),
            code::DEBUG_VALUE..=code::DEBUG_DECLARE_VALUE => self.debug_record(record),
            _ => Ok(()),
        }
    }

    /// The location of the previous instruction.
    fn location(&mut self, record: &Record) -> Result<()> {
        const SCOPE: usize = 2;
        const INLINED_AT: usize = 3;
        let Some(&instruction) = self.instructions.last() else {
            return Err(record.corrupt(Corruption::LocationWithoutInstruction));
        };
        let site = Site::in_instruction(RefKind::DebugLocation, instruction.opcode, instruction.at);
        for field in [SCOPE, INLINED_AT] {
            // The field holds an id plus one.
            self.record_metadata(site, record.field(field)?.wrapping_sub(1));
        }
        Ok(())
    }

    /// The fields are the location, the variable or label, an expression and the value. An assignment adds its
    /// id, another expression and the address.
    fn debug_record(&mut self, record: &Record) -> Result<()> {
        const LOCATION: usize = 0;
        const VALUE: usize = 3;
        const ADDRESS: usize = 6;
        // Operands are numbered as in text, where the value is the first.
        const ADDRESS_IN_TEXT: u32 = 4;
        let value_site = Site::in_instruction(RefKind::DebugValue, Opcode::DebugRecord, record.at());
        for (index, &field) in record.fields.iter().enumerate() {
            match index {
                LOCATION => self.record_metadata(value_site.with_kind(RefKind::DebugLocation), field),
                VALUE if record.code == code::DEBUG_SIMPLE_VALUE => {
                    return self.record_simple_value(record, value_site, self.relative(field));
                }
                ADDRESS => self.record_metadata(value_site.with_index(ADDRESS_IN_TEXT), field),
                _ => self.record_metadata(value_site, field),
            }
        }
        Ok(())
    }

    fn record_simple_value(&mut self, record: &Record, site: Site, id: u64) -> Result<()> {
        if let Some(constant) = self
            .tables
            .values
            .constant_if_it_matters(self.module, id, record.bit)?
        {
            self.recorder
                .record_metadata(self.module, site, Operand::Constant(constant));
        }
        Ok(())
    }

    /// Each record has pairs of a kind and a node. One of odd length starts with an instruction's index; the
    /// others are the function's own.
    pub fn attachments(&mut self, mut block: Block, record: &mut Record) -> Result<()> {
        while block.next_record(record)? {
            let (index, pairs) = record.fields.as_rchunks();
            let mut opcode = Opcode::None;
            let mut at = record.at();
            if let &[index] = index {
                let Some(instruction) = lookup(self.instructions, index) else {
                    return Err(record.corrupt(Corruption::AttachmentToNoInstruction));
                };
                opcode = instruction.opcode;
                at = instruction.at;
            }
            for &[kind, node] in pairs {
                if self.tables.nodes.matters(node) {
                    let kind = self.tables.attachment_kind(kind, record.bit)?;
                    self.record_metadata(Site::attachment(kind, opcode, at), node);
                }
            }
        }
        Ok(())
    }

    /// Records a use of metadata, if it can decide anything.
    #[inline]
    pub fn record_metadata(&mut self, site: Site, id: u64) {
        if self.tables.nodes.matters(id) {
            self.record_metadata_that_matters(site, id);
        }
    }

    fn record_metadata_that_matters(&mut self, site: Site, id: u64) {
        let nodes = &mut self.tables.nodes;
        let Some(arguments) = nodes.arg_list(id) else {
            let operand = nodes.add_to(self.module, self.file, id);
            self.recorder.record_metadata(self.module, site, operand);
            return;
        };
        let mut site = site.with_kind(RefKind::ArgList).with_index(0);
        for argument in arguments.range() {
            let operand = nodes.add_to(self.module, self.file, nodes.operand(argument));
            self.recorder.record_metadata(self.module, site, operand);
            site.advance();
        }
    }
}
