//! `call`, `invoke` and `callbr`, with their operand bundles. See `FUNC_CODE_INST_CALL` in `parseFunctionBody`,
//! in LLVM's BitcodeReader.cpp.

use super::body::BodyReader;
use super::fault::Result;
use super::record::Record;
use super::values::Value;
use crate::diagnostic::Corruption;
use crate::llvm::ir::{Call, Name, Opcode, Primitive, RefKind, Shape, SymbolId, TypeId};
use crate::rules::Pointers;

/// An input of an operand bundle, whose record comes before its call's.
#[derive(Clone, Copy)]
pub struct BundleInput {
    /// Of a value or of metadata.
    id: u64,
    is_metadata: bool,
    /// See `Call::bundle_input`.
    index: u32,
}

impl BodyReader<'_> {
    pub fn call(&mut self, record: &Record, opcode: Opcode) -> Result<()> {
        const ATTRIBUTES: usize = 0;
        let types = &self.module.types;
        let signature_field = signature_field(record, opcode)?;
        let signature = self.tables.types.in_field(record, signature_field)?;
        let signature_id = record.field(signature_field)?;
        let (Shape::Function { .. }, &[result, ref parameters @ ..]) =
            (types[signature].shape, types.children(signature))
        else {
            return Err(record.corrupt(Corruption::BadCallType));
        };
        let mut next = signature_field + 1;
        let callee = self.typed_operand(record, &mut next)?;

        let mut call = Call {
            opcode,
            at: record.at(),
            intrinsic: None,
        };
        self.record_type(call.site(RefKind::InstructionType), result);
        match self.tables.values.get(callee) {
            Value::Symbol(symbol) => self.direct_callee(&mut call, symbol, signature_id),
            Value::Assembly { text, constraints } => {
                self.body.add_inline_assembly(text, call.at);
                self.keep_indirect_pointees(call, constraints, signature_id);
            }
            _ => self.record_value(record, call.callee(), callee)?,
        }
        self.arguments(record, call, parameters, next)?;
        self.record_bundle_inputs(record, call)?;
        let tables = &*self.tables;
        for ty in tables
            .attributes
            .types(&tables.types, record.field(ATTRIBUTES)?, signature_id)
        {
            self.recorder
                .record_type(self.module, call.site(RefKind::Attribute), ty);
        }

        if call.is_checked_load() {
            self.checked_load(record, call, next)?;
        }
        self.body.add_call(call);
        if types[result].shape != Shape::Primitive(Primitive::Void) {
            self.next_value += 1;
        }
        Ok(())
    }

    fn direct_callee(&mut self, call: &mut Call, mut callee: SymbolId, signature_id: u64) {
        call.intrinsic = self.tables.intrinsics[callee];
        let redirects = &self.tables.redirects;
        if call.opcode == Opcode::Call
            && !redirects.is_empty()
            && let Some(&intrinsic) = redirects.get(&callee)
        {
            callee = intrinsic;
            call.intrinsic = self.module.symbols[callee].intrinsic;
        }
        self.recorder.record_symbol(call.callee(), callee);
        if call.intrinsic.is_some() && self.module.pointers == Pointers::Upgraded {
            let name = self.module.names.of(self.module.symbols[callee].label);
            if name.starts_with(b"llvm.preserve.array.") || name.starts_with(b"llvm.preserve.struct.") {
                self.keep_pointee(*call, 0, signature_id);
            }
        }
    }

    /// When LLVM forgets pointees, it keeps those that a call needs as `elementtype` attributes: see
    /// `propagateAttributeTypes`.
    fn keep_pointee(&mut self, call: Call, argument: usize, signature_id: u64) {
        if let Some(pointee) = self.tables.types.pointee_of_parameter(signature_id, argument) {
            self.record_type(call.site(RefKind::Attribute), pointee);
        }
    }

    /// Inline assembler needs the pointee of each argument whose constraint is indirect, like `=*m`.
    fn keep_indirect_pointees(&mut self, call: Call, constraints: Name, signature_id: u64) {
        if self.module.pointers != Pointers::Upgraded {
            return;
        }
        let mut argument = 0;
        for constraint in self.module.names.get(constraints).split(|&byte| byte == b',') {
            let is_indirect = constraint.contains(&b'*');
            let takes_argument = match constraint.first() {
                // An output.
                Some(b'=') => is_indirect,
                // A clobber or a label.
                Some(b'~' | b'!') => false,
                _ => true,
            };
            if takes_argument {
                if is_indirect {
                    self.keep_pointee(call, argument, signature_id);
                }
                argument += 1;
            }
        }
    }

    /// From field `next` on. Fixed arguments take their types from the signature; further ones carry their own.
    fn arguments(
        &mut self,
        record: &Record,
        call: Call,
        parameters: &[TypeId],
        mut next: usize,
    ) -> Result<()> {
        let mut index = 0;
        for &parameter in parameters {
            let id = self.untyped_operand(record, &mut next)?;
            match self.module.types[parameter].shape {
                Shape::Primitive(Primitive::Label) => {}
                Shape::Primitive(Primitive::Metadata) => {
                    if !self.tables.nodes.exists(id) {
                        return Err(record.corrupt(Corruption::UndefinedMetadataArgument));
                    }
                    self.record_metadata(call.metadata_argument(index), id);
                }
                _ => self.record_value(record, call.argument(index), id)?,
            }
            index += 1;
        }
        while next < record.fields.len() {
            let id = self.typed_operand(record, &mut next)?;
            self.record_value(record, call.argument(index), id)?;
            index += 1;
        }
        Ok(())
    }

    fn checked_load(&mut self, record: &Record, call: Call, first_argument: usize) -> Result<()> {
        let arguments = record.fields_from(first_argument);
        let Some(&type_id) = arguments.get(Call::CHECKED_LOAD_TYPE_ID as usize) else {
            return Ok(());
        };
        let type_id = self.relative(type_id);
        let offset = self.relative(arguments[Call::CHECKED_LOAD_OFFSET as usize]);
        let offset = self
            .tables
            .values
            .constant_if_any(self.module, offset, record.bit)?;
        let type_id = self.tables.nodes.add_to(self.module, self.file, type_id);
        self.body.add_checked_load(call, offset, type_id);
        Ok(())
    }

    /// The record of an operand bundle: its tag, then its inputs.
    pub fn bundle(&mut self, record: &Record) -> Result<()> {
        // LLVM's `OB_METADATA`.
        const METADATA_FOLLOWS: u64 = 0x8000_0000;
        let mut next = 1;
        let mut index = 0;
        while let Some(&field) = record.fields.get(next) {
            if field == METADATA_FOLLOWS {
                next += 1;
                let id = self.untyped_operand(record, &mut next)?;
                self.bundle_inputs.push(BundleInput {
                    id,
                    is_metadata: true,
                    index,
                });
            } else {
                let id = self.typed_operand(record, &mut next)?;
                self.bundle_inputs.push(BundleInput {
                    id,
                    is_metadata: false,
                    index,
                });
                index += 1;
            }
        }
        Ok(())
    }

    fn record_bundle_inputs(&mut self, record: &Record, call: Call) -> Result<()> {
        for position in 0..self.bundle_inputs.len() {
            let input = self.bundle_inputs[position];
            let site = call.bundle_input(input.index, input.is_metadata);
            if input.is_metadata {
                self.record_metadata(site, input.id);
            } else {
                self.record_value(record, site, input.id)?;
            }
        }
        self.bundle_inputs.clear();
        Ok(())
    }
}

/// The field that holds the signature. It follows the attributes, the flags and any destinations.
fn signature_field(record: &Record, opcode: Opcode) -> Result<usize> {
    const HAS_FAST_MATH_FLAGS: u64 = 1 << 17;
    match opcode {
        Opcode::Invoke => Ok(4),
        Opcode::CallBr => {
            let indirect_destinations = record.field(3)?.min(record.fields.len() as u64);
            Ok(4 + indirect_destinations as usize)
        }
        _ if record.field(1)? & HAS_FAST_MATH_FLAGS != 0 => Ok(3),
        _ => Ok(2),
    }
}
