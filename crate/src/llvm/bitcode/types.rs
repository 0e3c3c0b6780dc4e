//! The type table. It lists every identified struct, so no body need be read to know them. See
//! `parseTypeTableBody` in LLVM's BitcodeReader.cpp.

use foldhash::HashMap;

use super::fault::{Fault, FaultKind, Result};
use super::record::{Record, lookup};
use super::skipped::SkippedRecords;
use super::stream::Block;
use crate::base::Span;
use crate::base::limits::MAX_NESTING;
use crate::diagnostic::{BitcodeConstruct, Corruption};
use crate::llvm::ir::{Label, ModuleBuilder, Name, Primitive, Shape, StructBody, StructId, TypeId};
use crate::rules::Pointers;

// `TypeCodes` in LLVMBitCodes.h.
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

#[derive(Clone, Default)]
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
    /// How many levels of children it has, up to the nearest identified structs.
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
    pub fn read(mut block: Block, module: &mut ModuleBuilder, skipped: &mut SkippedRecords) -> Result<Self> {
        let mut reader = TypeReader {
            module,
            skipped,
            table: Self::default(),
            name: None,
            unnamed_structs: 0,
            forward_references: HashMap::default(),
            children: Vec::new(),
            depth: 0,
        };
        let mut record = Record::with_strings(&[NAME]);
        while block.next_record(&mut record)? {
            match record.code {
                COUNT => {}
                NAME => reader.set_name(record.string()),
                _ => reader.add_type(&record)?,
            }
        }
        if !reader.forward_references.is_empty() {
            return Err(record.corrupt(Corruption::UndefinedElementType));
        }
        Ok(reader.table)
    }

    /// The type that field `index` of a record names.
    #[inline]
    pub fn in_field(&self, record: &Record, index: usize) -> Result<TypeId> {
        self.get(record.field(index)?)
            .ok_or_else(|| record.corrupt(Corruption::UndefinedType))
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

struct TypeReader<'a> {
    module: &'a mut ModuleBuilder,
    skipped: &'a mut SkippedRecords,
    table: TypeTable,
    /// For the next struct or target type.
    name: Option<Name>,
    unnamed_structs: u32,
    /// By id, the structs that were mentioned before their record.
    forward_references: HashMap<u64, StructId>,
    /// Of the type that is being read, as is `depth`.
    children: Vec<TypeId>,
    depth: usize,
}

impl TypeReader<'_> {
    fn set_name(&mut self, name: &[u8]) {
        self.name = match name {
            [] => None,
            _ => Some(self.module.intern_name(name)),
        };
    }

    fn add_type(&mut self, record: &Record) -> Result<()> {
        self.children.clear();
        self.depth = 0;
        if matches!(record.code, OPAQUE | IDENTIFIED_STRUCT) {
            let ty = self.define_struct(record);
            self.table.entries.push(Entry {
                ty,
                pointee: None,
                depth: 0,
            });
            return Ok(());
        }
        let shape = self.shape(record)?;
        if self.depth > MAX_NESTING {
            return Err(Fault::new(record.bit, FaultKind::TooDeep));
        }
        let mut pointee = None;
        if record.code == TYPED_POINTER {
            pointee = self.children.first().copied();
            if self.module.pointers == Pointers::Upgraded {
                self.children.clear();
            }
        }
        let ty = self.module.intern_type(shape, &self.children);
        self.table.entries.push(Entry {
            ty,
            pointee,
            depth: self.depth,
        });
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
        let id_in_file = self.table.entries.len() as u64;
        let id = match self.forward_references.remove(&id_in_file) {
            Some(id) => id,
            None => new_struct(self.module),
        };
        let label = self.next_label();
        self.module.types.define_struct(id, body, &self.children);
        let definition = &mut self.module.types.structs[id];
        definition.label = label;
        definition.span = record.span();
        definition.ty
    }

    fn next_label(&mut self) -> Label {
        if let Some(name) = self.name.take() {
            return Label::Named(name);
        }
        let number = self.unnamed_structs;
        self.unnamed_structs += 1;
        Label::Numbered(number)
    }

    /// Also fills `children`.
    fn shape(&mut self, record: &Record) -> Result<Shape> {
        Ok(match record.code {
            INTEGER => match narrow_field(record, 0)? {
                0 => return Err(record.corrupt(Corruption::ZeroWidthInteger)),
                bits => Shape::Integer(bits),
            },
            POINTER => Shape::Pointer(narrow_field(record, 0)?),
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
                    len: narrow_field(record, 0)?,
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
            TARGET => self.target(record)?,
            code => match primitive(code) {
                Some(primitive) => Shape::Primitive(primitive),
                None => self.unknown(record),
            },
        })
    }

    /// A variadic flag, the result, then the parameters.
    fn function(&mut self, record: &Record) -> Result<Shape> {
        record.require_field(1)?;
        self.add_children(record.fields_from(1));
        let signature = self.table.entries.len() as u64;
        for (parameter, &id) in record.fields_from(2).iter().enumerate() {
            if let Some(entry) = lookup(&self.table.entries, id)
                && let Some(pointee) = entry.pointee
                && self.module.types[pointee].holds_struct
            {
                self.table.pointees.insert((signature, parameter), pointee);
            }
        }
        Ok(Shape::Function {
            variadic: record.field(0)? != 0,
        })
    }

    /// The number of type parameters, those, then the integer parameters.
    fn target(&mut self, record: &Record) -> Result<Shape> {
        let type_count = narrow_field(record, 0)? as usize;
        let Some((types, integers)) = record.fields_from(1).split_at_checked(type_count) else {
            return Err(record.corrupt(Corruption::RecordTooShort));
        };
        self.add_children(types);
        let name = self.name.take().unwrap_or_else(|| self.module.intern_name(b""));
        let integers = self.module.names.intern_integers(integers);
        Ok(Shape::Target { name, integers })
    }

    /// A type of a newer LLVM stands for itself, like a target type.
    fn unknown(&mut self, record: &Record) -> Shape {
        self.skipped.note(BitcodeConstruct::Type, record);
        let name = format!("type {}", record.code);
        Shape::Target {
            name: self.module.intern_name(name.as_bytes()),
            integers: self.module.names.intern_integers(&record.fields),
        }
    }

    fn add_children(&mut self, ids: &[u64]) {
        for &id in ids {
            let child = match lookup(&self.table.entries, id) {
                Some(&entry) => entry,
                None => self.forward_reference(id),
            };
            self.depth = self.depth.max(child.depth + 1);
            self.children.push(child.ty);
        }
    }

    /// Only an identified struct can be mentioned before its record.
    fn forward_reference(&mut self, id: u64) -> Entry {
        let id = *self
            .forward_references
            .entry(id)
            .or_insert_with(|| new_struct(self.module));
        Entry {
            ty: self.module.types.structs[id].ty,
            pointee: None,
            depth: 0,
        }
    }
}

fn narrow_field(record: &Record, index: usize) -> Result<u32> {
    u32::try_from(record.field(index)?).map_err(|_| record.corrupt(Corruption::TypeTooLarge))
}

/// A struct whose record will give it its name and place.
fn new_struct(module: &mut ModuleBuilder) -> StructId {
    module.types.add_struct(Label::Numbered(0), Span::default())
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
