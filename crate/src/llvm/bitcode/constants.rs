//! The records of a constants block.

use super::codes::{binary_opcode, cast_opcode, compare_opcode};
use super::fault::Result;
use super::record::{Record, characters, range_length, signed};
use super::stream::Block;
use super::types::TypeTable;
use super::values::{Value, Values};
use crate::base::digest;
use crate::llvm::ir::{Form, Module, Opcode, Shape, TypeId, Wrapper};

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
    graph: &Module,
    types: &TypeTable,
    values: &mut Values,
) -> Result<()> {
    let mut current = None;
    while block.next_record(record)? {
        if record.code == SET_TYPE {
            current = Some(types.in_field(record, 0)?);
            continue;
        }
        let ty = *current.get_or_insert_with(|| graph.types.intern(Shape::Integer(32), &[]));
        match record.code {
            STRING | C_STRING => values.push(string(record, graph, ty)),
            DATA => values.push(data(record, graph, ty)),
            ASSEMBLY => values.push(assembly(record, graph, 2)?),
            code if UNTYPED_ASSEMBLY.contains(&code) => values.push(assembly(record, graph, 1)?),
            AGGREGATE => values.push_pending(ty, Form::Aggregate, record.fields.iter().copied(), record.at()),
            PLAIN_GEP | INBOUNDS_GEP | INRANGE_INDEX_GEP | INRANGE_GEP | GEP => {
                let (form, first) = gep(record, types)?;
                record.field(first + 1)?;
                let operands = record.fields_from(first + 1).iter().step_by(2).copied();
                values.push_pending(ty, form, operands, record.at());
            }
            _ => {
                let (form, operands) = fixed_layout(record, graph, ty)?;
                operands.last().map(|&last| record.field(last)).transpose()?;
                values.push_pending(
                    ty,
                    form,
                    operands.iter().map(|&index| record.fields[index]),
                    record.at(),
                );
            }
        }
    }
    Ok(())
}

/// The form of a constant, and which of its record's fields are operands.
fn fixed_layout(record: &Record, graph: &Module, ty: TypeId) -> Result<(Form, &'static [usize])> {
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
        FLOAT => (Form::Literal(digest(&record.fields)), &[]),
        UNARY => (expression(Opcode::FNeg, 0), &[1]),
        BINARY => (
            expression(
                binary_opcode(record.field(0)?, is_float(graph, ty)),
                record.field_or_zero(3),
            ),
            &[1, 2],
        ),
        CAST => (expression(cast_opcode(record.field(0)?), 0), &[2]),
        SELECT => (expression(Opcode::Select, 0), &[0, 1, 2]),
        EXTRACT_ELEMENT => (expression(Opcode::ExtractElement, 0), &[1, 3]),
        INSERT_ELEMENT => (expression(Opcode::InsertElement, 0), &[0, 1, 3]),
        SHUFFLE => (expression(Opcode::ShuffleVector, 0), &[0, 1, 2]),
        RESIZING_SHUFFLE => (expression(Opcode::ShuffleVector, 0), &[1, 2, 3]),
        COMPARE => (
            expression(compare_opcode(record.field(3)?), record.field(3)?),
            &[1, 2],
        ),
        BLOCK_ADDRESS => (wrapped(Wrapper::BlockAddress, record.field(2)?), &[1]),
        DSO_LOCAL_EQUIVALENT => (wrapped(Wrapper::DsoLocalEquivalent, 0), &[1]),
        NO_CFI => (wrapped(Wrapper::NoCfi, 0), &[1]),
        PTRAUTH => (wrapped(Wrapper::PtrAuth, 0), &[0, 1, 2, 3]),
        PTRAUTH_WITH_DEACTIVATION => (wrapped(Wrapper::PtrAuth, 0), &[0, 1, 2, 3, 4]),
        _ => return Err(record.unknown("a constant")),
    })
}

pub fn is_float(graph: &Module, ty: TypeId) -> bool {
    let scalar = graph.types.element(ty, 0).unwrap_or(ty);
    matches!(graph.types[scalar].shape, Shape::Primitive(_))
}

/// The form of a GEP, and the field where its pairs of type and value start.
fn gep(record: &Record, types: &TypeTable) -> Result<(Form, usize)> {
    let (inbounds, first) = match record.code {
        PLAIN_GEP | INBOUNDS_GEP => (record.code == INBOUNDS_GEP, 1),
        INRANGE_GEP => (
            record.field(1)? & 1 != 0,
            3 + range_length(record.field(2)?, record.fields_from(3)),
        ),
        _ => (record.field(1)? & 1 != 0, 2),
    };
    let inrange = matches!(record.code, INRANGE_INDEX_GEP | INRANGE_GEP);
    Ok((
        Form::Gep {
            source: types.in_field(record, 0)?,
            inbounds,
            inrange,
        },
        first,
    ))
}

fn wide_integer(record: &Record) -> Result<Form> {
    let low = signed(record.field(0)?);
    let rest = record.fields_from(1);
    // Words that are left out are zero.
    let fits = rest.iter().all(|&word| signed(word) == low >> 63) && (low >= 0 || !rest.is_empty());
    Ok(if fits {
        Form::Integer(low)
    } else {
        Form::Literal(digest(&record.fields))
    })
}

fn string(record: &mut Record, graph: &Module, ty: TypeId) -> Value {
    record.string();
    if record.code == C_STRING {
        record.characters.push(0);
    }
    Value::Constant {
        id: graph.constants.intern(
            &graph.types,
            ty,
            Form::of_text(&graph.names, &record.characters),
            &[],
        ),
        depth: 0,
    }
}

/// An array or a vector of numbers. A vector is spelled out, since folding takes it apart.
fn data(record: &Record, graph: &Module, ty: TypeId) -> Value {
    let Module { constants, types, .. } = graph;
    let id = match (types[ty].shape, types.element(ty, 0)) {
        (Shape::Vector { .. }, Some(lane)) => {
            let is_integer = matches!(types[lane].shape, Shape::Integer(_));
            let form = |bits| {
                if is_integer {
                    Form::Integer(bits as i64)
                } else {
                    Form::Literal(bits)
                }
            };
            let lanes: Vec<_> = record
                .fields
                .iter()
                .map(|&bits| constants.intern(types, lane, form(bits), &[]))
                .collect();
            constants.intern(types, ty, Form::Aggregate, &lanes)
        }
        _ => constants.intern(types, ty, Form::of_numbers(&record.fields), &[]),
    };
    Value::Constant { id, depth: 0 }
}

/// From field `start`, the text and then the constraints, each after its length.
fn assembly(record: &Record, graph: &Module, start: usize) -> Result<Value> {
    let counted = |at: usize| {
        let length = usize::try_from(record.field(at)?).unwrap_or(usize::MAX);
        let fields = record
            .fields_from(at + 1)
            .get(..length)
            .ok_or_else(|| record.too_short())?;
        Ok((graph.names.intern(&characters(fields)), at + 1 + length))
    };
    let (text, next) = counted(start)?;
    Ok(Value::Assembly {
        text,
        constraints: counted(next)?.0,
    })
}
