//! The layouts of instructions other than calls.

use super::body::BodyReader;
use super::codes::{binary_opcode, body as code, cast_opcode, compare_opcode};
use super::constants::is_float;
use super::fault::Result;
use super::record::{Record, signed};
use crate::llvm::ir::{BodyStart, Opcode, RefKind, Site};

impl BodyReader<'_> {
    #[inline]
    pub fn instruction(&mut self, record: &Record) -> Result<Opcode> {
        let opcode = match record.code {
            code::CALL => return self.call(record, Opcode::Call),
            code::INVOKE => return self.call(record, Opcode::Invoke),
            code::CALL_BR => return self.call(record, Opcode::CallBr),
            _ => self.operation(record)?,
        };
        let has_result = match opcode {
            Opcode::Store | Opcode::Fence => false,
            _ => opcode == Opcode::CatchSwitch || !opcode.is_terminator(),
        };
        self.next_value += u32::from(has_result);
        self.instructions += 1;
        if self.opening.is_none() {
            self.opening = Some(
                match (opcode == Opcode::Ret && record.fields.is_empty(), self.probes) {
                    (true, false) => BodyStart::RetVoid,
                    (true, true) => BodyStart::PseudoProbesThenRetVoid,
                    (false, _) => BodyStart::Other,
                },
            );
        }
        Ok(opcode)
    }

    #[inline]
    fn operation(&mut self, record: &Record) -> Result<Opcode> {
        let next = &mut 0;
        match record.code {
            code::LOAD | code::ATOMIC_LOAD => {
                let pointer = self.typed_operand(record, next)?;
                self.record_type(record, *next, RefKind::InstructionType, Opcode::Load)?;
                self.operands(record, Opcode::Load, [pointer])
            }
            code::STORE | code::ATOMIC_STORE => {
                let (pointer, value) = (
                    self.typed_operand(record, next)?,
                    self.typed_operand(record, next)?,
                );
                self.operands(record, Opcode::Store, [value, pointer])
            }
            code::ALLOCA => {
                self.record_type(record, 0, RefKind::Allocated, Opcode::Alloca)?;
                self.operands(record, Opcode::Alloca, [record.field(2)?])
            }
            code::GEP => {
                self.record_type(record, 1, RefKind::GepSource, Opcode::GetElementPtr)?;
                self.operand_list(record, Opcode::GetElementPtr, 2, 0)
            }
            code::CAST => {
                let value = self.typed_operand(record, next)?;
                let opcode = cast_opcode(record.field(*next + 1)?);
                self.record_type(record, *next, RefKind::InstructionType, opcode)?;
                self.operands(record, opcode, [value])
            }
            code::BINARY => {
                let pair = [
                    self.typed_operand(record, next)?,
                    self.untyped_operand(record, next)?,
                ];
                let opcode = binary_opcode(record.field(*next)?, self.has_float_constant(record, pair)?);
                self.operands(record, opcode, pair)
            }
            code::COMPARE => {
                let pair = [
                    self.typed_operand(record, next)?,
                    self.untyped_operand(record, next)?,
                ];
                self.operands(record, compare_opcode(record.field(*next)?), pair)
            }
            code::BR => {
                let condition = record.fields.get(2).map(|&field| self.relative(field));
                self.operands(record, Opcode::Br, condition)
            }
            code::RET => self.operand_list(record, Opcode::Ret, 0, 0),
            code::PHI => {
                self.record_type(record, 0, RefKind::InstructionType, Opcode::Phi)?;
                let next_value = self.next_value;
                let incoming = record.fields_from(1).as_chunks().0.iter();
                let ids = incoming.map(|&[value, _]| next_value.wrapping_sub(signed(value) as u32).into());
                self.operands(record, Opcode::Phi, ids)
            }
            _ => self.rare_operation(record),
        }
    }

    fn rare_operation(&mut self, record: &Record) -> Result<Opcode> {
        const TYPED: bool = true;
        const UNTYPED: bool = false;
        let (opcode, layout): (_, &[bool]) = match record.code {
            code::UNREACHABLE => (Opcode::Unreachable, &[]),
            code::FENCE => (Opcode::Fence, &[]),
            code::UNARY => (Opcode::FNeg, &[TYPED]),
            code::FREEZE => (Opcode::Freeze, &[TYPED]),
            code::RESUME => (Opcode::Resume, &[TYPED]),
            code::EXTRACT_VALUE => (Opcode::ExtractValue, &[TYPED]),
            code::INSERT_VALUE => (Opcode::InsertValue, &[TYPED, TYPED]),
            code::EXTRACT_ELEMENT => (Opcode::ExtractElement, &[TYPED, TYPED]),
            code::INSERT_ELEMENT => (Opcode::InsertElement, &[TYPED, UNTYPED, TYPED]),
            code::SHUFFLE => (Opcode::ShuffleVector, &[TYPED, UNTYPED, TYPED]),
            code::CMPXCHG => (Opcode::CmpXchg, &[TYPED, TYPED, UNTYPED]),
            code::ATOMIC_RMW => (Opcode::AtomicRmw, &[TYPED, TYPED]),
            code::UNTYPED_ATOMIC_RMW => (Opcode::AtomicRmw, &[TYPED, UNTYPED]),
            code::CLEANUP_RET => (Opcode::CleanupRet, &[UNTYPED]),
            code::CATCH_RET => (Opcode::CatchRet, &[UNTYPED]),
            code::CATCH_SWITCH => (Opcode::CatchSwitch, &[UNTYPED]),
            _ => return self.irregular_operation(record),
        };
        let (mut ids, next) = ([0; 3], &mut 0);
        for (id, &is_typed) in ids.iter_mut().zip(layout) {
            *id = if is_typed {
                self.typed_operand(record, next)?
            } else {
                self.untyped_operand(record, next)?
            };
        }
        self.operands(record, opcode, ids.into_iter().take(layout.len()))
    }

    fn irregular_operation(&mut self, record: &Record) -> Result<Opcode> {
        let next = &mut 0;
        match record.code {
            code::SELECT => {
                let (chosen, other) = (
                    self.typed_operand(record, next)?,
                    self.untyped_operand(record, next)?,
                );
                let condition = self.typed_operand(record, next)?;
                self.operands(record, Opcode::Select, [condition, chosen, other])
            }
            // The cases of a switch are plain integers.
            code::SWITCH => self.operands(record, Opcode::Switch, [self.relative(record.field(1)?)]),
            code::INDIRECT_BR => self.operands(record, Opcode::IndirectBr, [self.relative(record.field(1)?)]),
            code::VA_ARG => {
                self.record_type(record, 2, RefKind::InstructionType, Opcode::VaArg)?;
                self.operands(record, Opcode::VaArg, [self.relative(record.field(1)?)])
            }
            code::LANDING_PAD => {
                self.record_type(record, 0, RefKind::InstructionType, Opcode::LandingPad)?;
                self.operand_list(record, Opcode::LandingPad, 3, 1)
            }
            code::CATCH_PAD => self.operand_list(record, Opcode::CatchPad, 2, 0),
            code::CLEANUP_PAD => self.operand_list(record, Opcode::CleanupPad, 2, 0),
            _ => Err(record.unknown("an instruction")),
        }
    }

    #[inline]
    fn untyped_operand(&self, record: &Record, next: &mut usize) -> Result<u64> {
        *next += 1;
        Ok(self.relative(record.field(*next - 1)?))
    }

    /// Records operands, given in the order in which text has them.
    #[inline]
    fn operands(
        &mut self,
        record: &Record,
        opcode: Opcode,
        ids: impl IntoIterator<Item = u64>,
    ) -> Result<Opcode> {
        for (id, detail) in ids.into_iter().zip(0..) {
            self.record_value(
                record,
                Site {
                    kind: RefKind::Operand,
                    opcode,
                    detail,
                    at: record.at(),
                },
                id,
            )?;
        }
        Ok(opcode)
    }

    /// Records the typed operands from field `next` to the end, each after `gap` other fields.
    #[inline]
    fn operand_list(
        &mut self,
        record: &Record,
        opcode: Opcode,
        mut next: usize,
        gap: usize,
    ) -> Result<Opcode> {
        // A pad's first operand is its parent, which is never a constant that matters.
        let detail = u32::from(matches!(opcode, Opcode::CatchPad | Opcode::CleanupPad));
        let mut site = Site {
            kind: RefKind::Operand,
            opcode,
            detail,
            at: record.at(),
        };
        while next < record.fields.len() {
            next += gap;
            let id = self.typed_operand(record, &mut next)?;
            self.record_value(record, site, id)?;
            site.detail += 1;
        }
        Ok(opcode)
    }

    /// `add` and `fadd` share a code. The difference shows only in a reference, and so in a constant.
    #[inline]
    fn has_float_constant(&mut self, record: &Record, operands: [u64; 2]) -> Result<bool> {
        for id in operands {
            if let Some(constant) = self
                .tables
                .values
                .constant_if_it_matters(self.graph, id, record.bit)?
            {
                return Ok(is_float(self.graph, self.graph.constants[constant].ty));
            }
        }
        Ok(false)
    }
}
