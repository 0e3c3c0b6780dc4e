//! The records of instructions other than calls. See `parseFunctionBody` in LLVM's BitcodeReader.cpp, and
//! `FunctionCodes` in LLVMBitCodes.h for the fields of each.

use super::body::BodyReader;
use super::codes::{binary_opcode, body as code, cast_opcode, compare_opcode};
use super::constants::is_float;
use super::fault::Result;
use super::record::{Record, signed};
use super::values::Value;
use crate::diagnostic::BitcodeConstruct;
use crate::llvm::ir::{Access, Opcode, RefKind, Scalar, Site};

/// How a record writes an operand.
#[derive(Clone, Copy)]
enum Encoding {
    Typed,
    Untyped,
}

impl BodyReader<'_> {
    #[inline]
    pub fn instruction(&mut self, record: &Record) -> Result<Opcode> {
        let opcode = match record.code {
            code::CALL => Opcode::Call,
            code::INVOKE => Opcode::Invoke,
            code::CALL_BR => Opcode::CallBr,
            _ => return self.other_than_call(record),
        };
        self.call(record, opcode)?;
        Ok(opcode)
    }

    #[inline]
    fn other_than_call(&mut self, record: &Record) -> Result<Opcode> {
        let opcode = self.common_instruction(record)?;
        self.next_value += u32::from(opcode.has_result());
        if opcode == Opcode::Ret && record.fields.is_empty() {
            self.body.add_ret_void();
        } else {
            self.body.add_instruction();
        }
        Ok(opcode)
    }

    #[inline]
    fn common_instruction(&mut self, record: &Record) -> Result<Opcode> {
        let mut next = 0;
        match record.code {
            code::LOAD | code::ATOMIC_LOAD => self.load(record),
            code::STORE | code::ATOMIC_STORE => self.store(record),
            code::ALLOCA => {
                self.record_type_field(record, 0, RefKind::Allocated, Opcode::Alloca)?;
                // Unlike other operands, the count is an absolute id.
                let count = record.field(2)?;
                self.record_operands(record, Opcode::Alloca, [count])
            }
            code::GEP => {
                self.record_type_field(record, 1, RefKind::GepSource, Opcode::GetElementPtr)?;
                self.record_operands_from(record, first_operand(record, Opcode::GetElementPtr), 2)
            }
            code::CAST => {
                let value = self.typed_operand(record, &mut next)?;
                let opcode = cast_opcode(record.field(next + 1)?);
                self.record_type_field(record, next, RefKind::InstructionType, opcode)?;
                self.record_operands(record, opcode, [value])
            }
            code::BINARY => {
                let left = self.typed_operand(record, &mut next)?;
                let right = self.untyped_operand(record, &mut next)?;
                let on_floats = self.has_float_constant(record, [left, right])?;
                let opcode = binary_opcode(record.field(next)?, on_floats);
                self.body.add_arithmetic(opcode);
                self.record_operands(record, opcode, [left, right])
            }
            code::COMPARE => {
                let left = self.typed_operand(record, &mut next)?;
                let right = self.untyped_operand(record, &mut next)?;
                let opcode = compare_opcode(record.field(next)?);
                self.record_operands(record, opcode, [left, right])
            }
            code::BR => match record.fields.get(2) {
                Some(&condition) => self.record_operands(record, Opcode::Br, [self.relative(condition)]),
                None => Ok(Opcode::Br),
            },
            code::RET => self.record_operands_from(record, first_operand(record, Opcode::Ret), 0),
            code::PHI => self.phi(record),
            _ => self.rare_instruction(record),
        }
    }

    /// The pointer, the type, the alignment, and whether it is volatile.
    #[inline]
    fn load(&mut self, record: &Record) -> Result<Opcode> {
        let mut next = 0;
        let pointer = self.typed_operand(record, &mut next)?;
        self.record_type_field(record, next, RefKind::InstructionType, Opcode::Load)?;
        let first = self.recorder.recorded_mut().len();
        self.record_operands(record, Opcode::Load, [pointer])?;
        if self.recorder.recorded_mut().len() > first && record.field_or_zero(next + 2) == 0 {
            let ty = self.tables.types.in_field(record, next)?;
            let access = Access::Load(Scalar::of(self.module.types[ty].shape));
            access.mark(&mut self.recorder.recorded_mut()[first..]);
        }
        Ok(Opcode::Load)
    }

    /// The pointer, the value, the alignment, and whether it is volatile.
    #[inline]
    fn store(&mut self, record: &Record) -> Result<Opcode> {
        let mut next = 0;
        let pointer = self.typed_operand(record, &mut next)?;
        let value = self.typed_operand(record, &mut next)?;
        let first = self.recorder.recorded_mut().len();
        self.record_operands(record, Opcode::Store, [value, pointer])?;
        if self.recorder.recorded_mut().len() > first && record.field_or_zero(next + 1) == 0 {
            let access = match self.tables.values.get(value) {
                Value::Local => Access::StoreOfLocal,
                _ => Access::StoreOfConstant,
            };
            access.mark(&mut self.recorder.recorded_mut()[first..]);
        }
        Ok(Opcode::Store)
    }

    /// The type, then pairs of a value and a block. A value may lie ahead, so its distance has a sign.
    #[inline]
    fn phi(&mut self, record: &Record) -> Result<Opcode> {
        self.record_type_field(record, 0, RefKind::InstructionType, Opcode::Phi)?;
        let (incoming, _flags) = record.fields_from(1).as_chunks();
        let mut site = first_operand(record, Opcode::Phi);
        for &[distance, _block] in incoming {
            let id = self.relative(signed(distance) as u64);
            self.record_value(record, site, id)?;
            site.advance();
        }
        Ok(Opcode::Phi)
    }

    /// Most start with a fixed number of operands, in the order of the text.
    fn rare_instruction(&mut self, record: &Record) -> Result<Opcode> {
        use Encoding::{Typed, Untyped};
        let (opcode, encodings): (Opcode, &[Encoding]) = match record.code {
            code::UNREACHABLE => (Opcode::Unreachable, &[]),
            code::FENCE => (Opcode::Fence, &[]),
            code::UNARY => (Opcode::FNeg, &[Typed]),
            code::FREEZE => (Opcode::Freeze, &[Typed]),
            code::RESUME => (Opcode::Resume, &[Typed]),
            code::EXTRACT_VALUE => (Opcode::ExtractValue, &[Typed]),
            code::INSERT_VALUE => (Opcode::InsertValue, &[Typed, Typed]),
            code::EXTRACT_ELEMENT => (Opcode::ExtractElement, &[Typed, Typed]),
            code::INSERT_ELEMENT => (Opcode::InsertElement, &[Typed, Untyped, Typed]),
            code::SHUFFLE => (Opcode::ShuffleVector, &[Typed, Untyped, Typed]),
            code::CMPXCHG => (Opcode::CmpXchg, &[Typed, Typed, Untyped]),
            code::ATOMIC_RMW => (Opcode::AtomicRmw, &[Typed, Typed]),
            code::UNTYPED_ATOMIC_RMW => (Opcode::AtomicRmw, &[Typed, Untyped]),
            code::CLEANUP_RET => (Opcode::CleanupRet, &[Untyped]),
            code::CATCH_RET => (Opcode::CatchRet, &[Untyped]),
            code::CATCH_SWITCH => (Opcode::CatchSwitch, &[Untyped]),
            _ => return self.irregular_instruction(record),
        };
        let mut site = first_operand(record, opcode);
        let mut next = 0;
        for encoding in encodings {
            let id = match encoding {
                Typed => self.typed_operand(record, &mut next)?,
                Untyped => self.untyped_operand(record, &mut next)?,
            };
            self.record_value(record, site, id)?;
            site.advance();
        }
        Ok(opcode)
    }

    fn irregular_instruction(&mut self, record: &Record) -> Result<Opcode> {
        match record.code {
            code::SELECT => {
                let mut next = 0;
                let if_true = self.typed_operand(record, &mut next)?;
                let if_false = self.untyped_operand(record, &mut next)?;
                let condition = self.typed_operand(record, &mut next)?;
                self.record_operands(record, Opcode::Select, [condition, if_true, if_false])
            }
            // The cases of a switch are plain integers.
            code::SWITCH => {
                let condition = self.relative(record.field(1)?);
                self.record_operands(record, Opcode::Switch, [condition])
            }
            code::INDIRECT_BR => {
                let address = self.relative(record.field(1)?);
                self.record_operands(record, Opcode::IndirectBr, [address])
            }
            code::VA_ARG => {
                self.record_type_field(record, 2, RefKind::InstructionType, Opcode::VaArg)?;
                let list = self.relative(record.field(1)?);
                self.record_operands(record, Opcode::VaArg, [list])
            }
            code::LANDING_PAD => self.landing_pad(record),
            code::CATCH_PAD => self.funclet_pad(record, Opcode::CatchPad),
            code::CLEANUP_PAD => self.funclet_pad(record, Opcode::CleanupPad),
            _ => Err(record.unknown(BitcodeConstruct::Instruction)),
        }
    }

    /// The type, a cleanup flag and a count, then the kind and the value of each clause.
    fn landing_pad(&mut self, record: &Record) -> Result<Opcode> {
        self.record_type_field(record, 0, RefKind::InstructionType, Opcode::LandingPad)?;
        let mut site = first_operand(record, Opcode::LandingPad);
        let mut next = 3;
        while next < record.fields.len() {
            next += 1;
            let id = self.typed_operand(record, &mut next)?;
            self.record_value(record, site, id)?;
            site.advance();
        }
        Ok(Opcode::LandingPad)
    }

    /// The parent, which is never a constant that matters, and a count, then the arguments.
    fn funclet_pad(&mut self, record: &Record, opcode: Opcode) -> Result<Opcode> {
        let after_parent = first_operand(record, opcode).with_index(1);
        self.record_operands_from(record, after_parent, 2)
    }

    /// Records operands, given in the order in which text has them, and passes the opcode on.
    #[inline]
    fn record_operands<const N: usize>(
        &mut self,
        record: &Record,
        opcode: Opcode,
        ids: [u64; N],
    ) -> Result<Opcode> {
        let mut site = first_operand(record, opcode);
        for id in ids {
            self.record_value(record, site, id)?;
            site.advance();
        }
        Ok(opcode)
    }

    /// Records the typed operands from field `next` to the end, and passes the opcode on.
    #[inline]
    fn record_operands_from(&mut self, record: &Record, mut site: Site, mut next: usize) -> Result<Opcode> {
        while next < record.fields.len() {
            let id = self.typed_operand(record, &mut next)?;
            self.record_value(record, site, id)?;
            site.advance();
        }
        Ok(site.opcode)
    }

    #[inline]
    fn record_type_field(
        &mut self,
        record: &Record,
        field: usize,
        kind: RefKind,
        opcode: Opcode,
    ) -> Result<()> {
        let ty = self.tables.types.in_field(record, field)?;
        self.record_type(Site::in_instruction(kind, opcode, record.at()), ty);
        Ok(())
    }

    /// `add` and `fadd` share a code. The difference shows only in a reference, and so in a constant.
    #[inline]
    fn has_float_constant(&mut self, record: &Record, operands: [u64; 2]) -> Result<bool> {
        for id in operands {
            if let Some(constant) = self
                .tables
                .values
                .constant_if_it_matters(self.module, id, record.bit)?
            {
                return Ok(is_float(self.module, self.module.constants[constant].ty));
            }
        }
        Ok(false)
    }
}

#[inline]
fn first_operand(record: &Record, opcode: Opcode) -> Site {
    Site::in_instruction(RefKind::Operand, opcode, record.at())
}
