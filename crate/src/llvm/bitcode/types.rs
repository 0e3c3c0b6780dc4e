//! The type table. It lists every identified struct, so no body need be read to know them.

use foldhash::HashMap;

use super::fault::{Fault, Result};
use super::record::{Record, lookup};
use super::stream::Block;
use super::unknown::Unknown;
use crate::base::limits::MAX_NESTING;
use crate::base::{Span, digest};
use crate::llvm::ir::{Label, ModuleBuilder, Name, Primitive, Shape, StructBody, StructId, TypeId};
use crate::rules::Pointers;

const COUNT: u32 = 1;
const OPAQUE: u32 = 6;
const INTEGER: u32 = 7;
const TYPED_POINTER: u32 = 8;
const ARRAY: u32 = 11;
const VECTOR: u32 = 12;
const LITERAL_STRUCT: u32 = 18;
const NAME: u32 = 19;
const IDENTIFIED_STRUCT: u32 = 20;
const FUNCTION: u32 = 21;
const POINTER: u32 = 25;
const TARGET: u32 = 26;

#[derive(Default)]
pub struct TypeTable {
    entries: Vec<Entry>,
    /// For typed pointers that are read as `ptr`: what a signature's parameters pointed to.
    /// Old attributes such as a bare `byval` take their type from there.
    pointees: HashMap<(u64, usize), TypeId>,
}

#[derive(Clone, Copy)]
struct Entry {
    ty: TypeId,
    pointee: Option<TypeId>,
    depth: usize,
}

/// How the table writes pointers.
pub fn pointers(mut block: Block) -> Result<Pointers> {
    let mut record = Record::default();
    while block.next_record(&mut record)? {
        match record.code {
            TYPED_POINTER => return Ok(Pointers::Typed),
            POINTER => return Ok(Pointers::Opaque),
            _ => {}
        }
    }
    Ok(Pointers::Absent)
}

impl TypeTable {
    pub fn read(
        mut block: Block,
        graph: &mut ModuleBuilder,
        keep_pointees: bool,
        unknown: &mut Unknown,
    ) -> Result<Self> {
        let mut reader = Reader {
            graph,
            keep_pointees,
            table: Self::default(),
            state: State::default(),
        };
        let mut record = Record::with_strings(&[NAME]);
        while block.next_record(&mut record)? {
            match record.code {
                COUNT => {}
                NAME => {
                    reader.state.name = Some(record.string())
                        .filter(|name| !name.is_empty())
                        .map(|name| reader.graph.intern_name(name))
                }
                _ => reader.add(&record, unknown)?,
            }
        }
        if !reader.state.ahead.is_empty() {
            return Err(record.corrupt("a type is built from one that the type table does not define"));
        }
        Ok(reader.table)
    }

    /// The type that field `index` of a record names.
    #[inline]
    pub fn in_field(&self, record: &Record, index: usize) -> Result<TypeId> {
        self.get(record.field(index)?)
            .ok_or_else(|| record.corrupt("a record names a type that does not exist"))
    }

    #[inline]
    pub fn get(&self, id: u64) -> Option<TypeId> {
        lookup(&self.entries, id).map(|entry| entry.ty)
    }

    /// What a parameter of the signature with this id is a typed pointer to.
    pub fn pointee_of_parameter(&self, signature: u64, parameter: usize) -> Option<TypeId> {
        self.pointees.get(&(signature, parameter)).copied()
    }
}

struct Reader<'a> {
    graph: &'a mut ModuleBuilder,
    keep_pointees: bool,
    table: TypeTable,
    state: State,
}

#[derive(Default)]
struct State {
    /// For the next struct or target type.
    name: Option<Name>,
    unnamed: u32,
    /// Structs that were mentioned before their record, by id.
    ahead: HashMap<u64, StructId>,
    children: Vec<TypeId>,
    depth: usize,
}

impl Reader<'_> {
    fn add(&mut self, record: &Record, unknown: &mut Unknown) -> Result<()> {
        self.state.children.clear();
        self.state.depth = 0;
        let entry = match record.code {
            OPAQUE | IDENTIFIED_STRUCT => Entry {
                ty: self.define_struct(record),
                pointee: None,
                depth: 0,
            },
            _ => {
                let shape = self.shape(record, unknown)?;
                let pointee = self
                    .state
                    .children
                    .first()
                    .copied()
                    .filter(|_| record.code == TYPED_POINTER);
                if pointee.is_some() && !self.keep_pointees {
                    self.state.children.clear();
                }
                Entry {
                    ty: self.graph.intern_type(shape, &self.state.children),
                    pointee,
                    depth: self.state.depth,
                }
            }
        };
        if entry.depth > MAX_NESTING {
            return Err(Fault::TooDeep { bit: record.bit });
        }
        self.table.entries.push(entry);
        Ok(())
    }

    fn define_struct(&mut self, record: &Record) -> TypeId {
        let body = if record.code == OPAQUE {
            StructBody::Opaque
        } else {
            self.add_children(record.fields_from(1));
            StructBody::Fields {
                packed: record.field_or_zero(0) != 0,
            }
        };
        let id = self.state.ahead.remove(&(self.table.entries.len() as u64));
        let id = id.unwrap_or_else(|| new_struct(self.graph));
        let label = self
            .state
            .name
            .take()
            .map_or(Label::Numbered(self.state.unnamed), Label::Named);
        self.state.unnamed += u32::from(matches!(label, Label::Numbered(_)));
        self.graph.types.define_struct(id, body, &self.state.children);
        let definition = &mut self.graph.types.structs[id];
        (definition.label, definition.span) = (
            label,
            Span {
                start: record.at(),
                end: record.at(),
            },
        );
        definition.ty
    }

    fn shape(&mut self, record: &Record, unknown: &mut Unknown) -> Result<Shape> {
        let small = |index| {
            u32::try_from(record.field(index)?).map_err(|_| record.corrupt("a type is impossibly large"))
        };
        Ok(match record.code {
            INTEGER if record.field(0)? == 0 => return Err(record.corrupt("an integer type has no bits")),
            INTEGER => Shape::Integer(small(0)?),
            POINTER => Shape::Pointer(small(0)?),
            TYPED_POINTER => {
                self.add_children(&[record.field(0)?]);
                Shape::Pointer(record.field_or_zero(1) as u32)
            }
            ARRAY => {
                self.add_children(&[record.field(1)?]);
                Shape::Array(record.field(0)?)
            }
            VECTOR => {
                self.add_children(&[record.field(1)?]);
                Shape::Vector {
                    len: small(0)?,
                    scalable: record.field_or_zero(2) != 0,
                }
            }
            LITERAL_STRUCT => {
                self.add_children(record.fields_from(1));
                Shape::Struct {
                    packed: record.field(0)? != 0,
                }
            }
            FUNCTION => self.function(record)?,
            TARGET => {
                let parameters = record.fields_from(1).split_at_checked(small(0)? as usize);
                let (types, integers) = parameters.ok_or_else(|| record.too_short())?;
                self.add_children(types);
                let name = self
                    .state
                    .name
                    .take()
                    .unwrap_or_else(|| self.graph.intern_name(b""));
                Shape::Target {
                    name,
                    integers: integers
                        .iter()
                        .fold(0, |earlier: u64, &next| digest((earlier, next))),
                }
            }
            code => primitive(code).map(Shape::Primitive).unwrap_or_else(|| {
                unknown.note("a type", record);
                let name = self.graph.intern_name(format!("type {code}").as_bytes());
                Shape::Target {
                    name,
                    integers: digest(&record.fields),
                }
            }),
        })
    }

    fn function(&mut self, record: &Record) -> Result<Shape> {
        record.field(1)?;
        self.add_children(record.fields_from(1));
        let signature = self.table.entries.len() as u64;
        for (parameter, &id) in record.fields_from(2).iter().enumerate() {
            let pointee = lookup(&self.table.entries, id).and_then(|entry| entry.pointee);
            if let Some(pointee) = pointee.filter(|&pointee| self.graph.types[pointee].holds_struct) {
                self.table.pointees.insert((signature, parameter), pointee);
            }
        }
        Ok(Shape::Function {
            variadic: record.field(0)? != 0,
        })
    }

    fn add_children(&mut self, ids: &[u64]) {
        for &id in ids {
            let (ty, depth) = match lookup(&self.table.entries, id) {
                Some(entry) => (entry.ty, entry.depth),
                None => {
                    let id = *self
                        .state
                        .ahead
                        .entry(id)
                        .or_insert_with(|| new_struct(self.graph));
                    (self.graph.types.structs[id].ty, 0)
                }
            };
            self.state.depth = self.state.depth.max(depth + 1);
            self.state.children.push(ty);
        }
    }
}

/// A struct whose record will give it its name and place.
fn new_struct(graph: &mut ModuleBuilder) -> StructId {
    graph.types.add_struct(Label::Numbered(0), Span::default())
}

fn primitive(code: u32) -> Option<Primitive> {
    Some(match code {
        2 => Primitive::Void,
        3 => Primitive::Float,
        4 => Primitive::Double,
        5 => Primitive::Label,
        10 => Primitive::Half,
        13 => Primitive::X86Fp80,
        14 => Primitive::Fp128,
        15 => Primitive::PpcFp128,
        16 => Primitive::Metadata,
        17 => Primitive::X86Mmx,
        22 => Primitive::Token,
        23 => Primitive::BFloat,
        24 => Primitive::X86Amx,
        _ => return None,
    })
}
