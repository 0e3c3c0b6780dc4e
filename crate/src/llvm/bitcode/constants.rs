//! The records of a constants block. See `parseConstants` in LLVM's BitcodeReader.cpp.

use super::codes::{binary_opcode, cast_opcode, compare_opcode};
use super::fault::Result;
use super::record::{Record, characters, range_length, signed};
use super::stream::Block;
use super::types::TypeTable;
use super::values::{Value, Values};
use crate::base::digest_of_numbers;
use crate::diagnostic::{BitcodeConstruct, Corruption};
use crate::llvm::ir::{Form, Module, Opcode, Shape, TypeId, Wrapper};

// `ConstantsCodes` in LLVMBitCodes.h.
const SET_TYPE: u32 = 1;
const NULL: u32 = 2;
const UNDEF: u32 = 3;
const INTEGER: u32 = 4;
const WIDE_INTEGER: u32 = 5;
const FLOAT: u32 = 6;
const AGGREGATE: u32 = 7;
const STRING: u32 = 8;
const C_STRING: u32 = 9;
const BINARY: u32 = 10;
const CAST: u32 = 11;
const PLAIN_GEP: u32 = 12;
const SELECT: u32 = 13;
const EXTRACT_ELEMENT: u32 = 14;
const INSERT_ELEMENT: u32 = 15;
const SHUFFLE: u32 = 16;
const COMPARE: u32 = 17;
const RESIZING_SHUFFLE: u32 = 19;
const INBOUNDS_GEP: u32 = 20;
const BLOCK_ADDRESS: u32 = 21;
const DATA: u32 = 22;
const INRANGE_INDEX_GEP: u32 = 24;
const UNARY: u32 = 25;
const POISON: u32 = 26;
const DSO_LOCAL_EQUIVALENT: u32 = 27;
const NO_CFI: u32 = 29;
const INRANGE_GEP: u32 = 31;
const GEP: u32 = 32;
const PTRAUTH: u32 = 33;
const PTRAUTH_WITH_DEACTIVATION: u32 = 34;
const ASSEMBLY: u32 = 30;
const UNTYPED_ASSEMBLY: [u32; 3] = [18, 23, 28];

/// A buffer for `read`.
pub fn new_record() -> Record {
    Record::with_strings(&[STRING, C_STRING])
}

pub fn read(
    mut block: Block,
    record: &mut Record,
    module: &Module,
    types: &TypeTable,
    values: &mut Values,
) -> Result<()> {
    // Each constant has the type that was set last, or else `i32`.
    let mut current_type = None;
    while block.next_record(record)? {
        if record.code == SET_TYPE {
            current_type = Some(types.in_field(record, 0)?);
            continue;
        }
        let ty = *current_type.get_or_insert_with(|| module.types.intern(Shape::Integer(32), &[]));
        match record.code {
            STRING | C_STRING => values.push(string(record, module, ty)),
            DATA => values.push(data(record, module, ty)),
            ASSEMBLY => values.push(assembly(record, module, 2)?),
            code if UNTYPED_ASSEMBLY.contains(&code) => values.push(assembly(record, module, 1)?),
            AGGREGATE => values.push_pending(ty, Form::Aggregate, record.fields.iter().copied(), record),
            PLAIN_GEP | INBOUNDS_GEP | INRANGE_INDEX_GEP | INRANGE_GEP | GEP => {
                let (form, first_pair) = gep(record, types)?;
                let base = first_pair + 1;
                record.require_field(base)?;
                let operands = record.fields_from(base).iter().step_by(2).copied();
                values.push_pending(ty, form, operands, record);
            }
            _ => {
                let (form, operand_fields) = fixed_layout(record, module, ty)?;
                if let Some(&last) = operand_fields.last() {
                    record.require_field(last)?;
                }
                let operands = operand_fields.iter().map(|&index| record.fields[index]);
                values.push_pending(ty, form, operands, record);
            }
        }
    }
    Ok(())
}

/// The form of a constant, and which of its record's fields are operands.
fn fixed_layout(record: &Record, module: &Module, ty: TypeId) -> Result<(Form, &'static [usize])> {
    let expression = |opcode, variant: u64| Form::Expression {
        opcode,
        variant: variant as u32,
    };
    let wrapped = |wrapper, block: u64| Form::Wrapped {
        wrapper,
        block: block as u32,
    };
    Ok(match record.code {
        NULL => (Form::Zero, &[]),
        UNDEF => (Form::Undef, &[]),
        POISON => (Form::Poison, &[]),
        INTEGER => (Form::Integer(signed(record.field(0)?)), &[]),
        WIDE_INTEGER => (wide_integer(record)?, &[]),
        FLOAT if record.fields.len() == 1 => (Form::Literal(record.field(0)?), &[]),
        FLOAT => (
            Form::Literal(digest_of_numbers(record.fields.iter().copied())),
            &[],
        ),
        UNARY => (expression(Opcode::FNeg, 0), &[1]),
        BINARY => {
            let opcode = binary_opcode(record.field(0)?, is_float(module, ty));
            let flags = record.field_or_zero(3);
            (expression(opcode, flags), &[1, 2])
        }
        CAST => (expression(cast_opcode(record.field(0)?), 0), &[2]),
        SELECT => (expression(Opcode::Select, 0), &[0, 1, 2]),
        EXTRACT_ELEMENT => (expression(Opcode::ExtractElement, 0), &[1, 3]),
        INSERT_ELEMENT => (expression(Opcode::InsertElement, 0), &[0, 1, 3]),
        SHUFFLE => (expression(Opcode::ShuffleVector, 0), &[0, 1, 2]),
        RESIZING_SHUFFLE => (expression(Opcode::ShuffleVector, 0), &[1, 2, 3]),
        COMPARE => {
            let predicate = record.field(3)?;
            (expression(compare_opcode(predicate), predicate), &[1, 2])
        }
        BLOCK_ADDRESS => (wrapped(Wrapper::BlockAddress, record.field(2)?), &[1]),
        DSO_LOCAL_EQUIVALENT => (wrapped(Wrapper::DsoLocalEquivalent, 0), &[1]),
        NO_CFI => (wrapped(Wrapper::NoCfi, 0), &[1]),
        PTRAUTH => (wrapped(Wrapper::PtrAuth, 0), &[0, 1, 2, 3]),
        PTRAUTH_WITH_DEACTIVATION => (wrapped(Wrapper::PtrAuth, 0), &[0, 1, 2, 3, 4]),
        _ => return Err(record.unknown(BitcodeConstruct::Constant)),
    })
}

pub fn is_float(module: &Module, ty: TypeId) -> bool {
    let scalar = module.types.element(ty, 0).unwrap_or(ty);
    matches!(module.types[scalar].shape, Shape::Primitive(_))
}

/// The form of a GEP, and the field where its pairs of type and value start. The source type comes first, then
/// in newer records the flags and a range.
fn gep(record: &Record, types: &TypeTable) -> Result<(Form, usize)> {
    let inbounds = match record.code {
        PLAIN_GEP => false,
        INBOUNDS_GEP => true,
        _ => record.field(1)? & 1 != 0,
    };
    let first_pair = match record.code {
        PLAIN_GEP | INBOUNDS_GEP => 1,
        INRANGE_GEP => 3 + range_length(record.field(2)?, record.fields_from(3)),
        _ => 2,
    };
    let form = Form::Gep {
        source: types.in_field(record, 0)?,
        inbounds,
        inrange: matches!(record.code, INRANGE_INDEX_GEP | INRANGE_GEP),
    };
    Ok((form, first_pair))
}

/// An integer of more than 64 bits, as words from the lowest up. Words that are left out are zero.
fn wide_integer(record: &Record) -> Result<Form> {
    let low = signed(record.field(0)?);
    let high_words = record.fields_from(1);
    let fits_in_64_bits = if low < 0 {
        !high_words.is_empty() && high_words.iter().all(|&word| signed(word) == -1)
    } else {
        high_words.iter().all(|&word| signed(word) == 0)
    };
    if fits_in_64_bits {
        Ok(Form::Integer(low))
    } else {
        Ok(Form::Literal(digest_of_numbers(record.fields.iter().copied())))
    }
}

fn string(record: &mut Record, module: &Module, ty: TypeId) -> Value {
    record.string();
    if record.code == C_STRING {
        record.characters.push(0);
    }
    let form = Form::of_text(&record.characters, |preview| module.names.intern(preview));
    let id = module.constants.intern(&module.types, ty, form, &[]);
    Value::leaf(id, record)
}

/// An array or a vector of numbers. A vector is spelled out, since folding takes it apart.
fn data(record: &Record, module: &Module, ty: TypeId) -> Value {
    let Module { constants, types, .. } = module;
    let (Shape::Vector { .. }, Some(lane_type)) = (types[ty].shape, types.element(ty, 0)) else {
        let id = constants.intern(types, ty, Form::of_numbers(&record.fields), &[]);
        return Value::leaf(id, record);
    };
    let mut lanes = Vec::with_capacity(record.fields.len());
    for &bits in &record.fields {
        let form = match types[lane_type].shape {
            Shape::Integer(_) => Form::Integer(bits as i64),
            _ => Form::Literal(bits),
        };
        lanes.push(constants.intern(types, lane_type, form, &[]));
    }
    let id = constants.intern(types, ty, Form::Aggregate, &lanes);
    Value::leaf(id, record)
}

/// From field `start`, the text and then the constraints.
fn assembly(record: &Record, module: &Module, start: usize) -> Result<Value> {
    let text = counted_string(record, start)?;
    let constraints = counted_string(record, start + 1 + text.len())?;
    Ok(Value::Assembly {
        text: module.names.intern(&text),
        constraints: module.names.intern(&constraints),
    })
}

/// The string whose length is in field `start`, and whose characters follow.
fn counted_string(record: &Record, start: usize) -> Result<Vec<u8>> {
    let length = usize::try_from(record.field(start)?).unwrap_or(usize::MAX);
    match record.fields_from(start + 1).get(..length) {
        Some(fields) => Ok(characters(fields)),
        None => Err(record.corrupt(Corruption::RecordTooShort)),
    }
}
