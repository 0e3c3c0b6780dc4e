//! Sizes and offsets of types. See `DataLayout::getTypeAllocSize` and `StructLayout` in LLVM's DataLayout.cpp.

mod specs;
mod target_types;
mod triple;

use super::{Module, Primitive, Shape, TypeId, Types};
use crate::base::Table;
use specs::{Scalar, Specs};

/// The size and alignment of each type that a module had when this was made.
#[derive(Debug)]
pub struct Layout {
    /// `None` for a type without a size.
    extents: Table<TypeId, Option<Extent>>,
}

/// In bytes.
#[derive(Debug, Clone, Copy)]
struct Extent {
    /// With the padding that an array would give it.
    size: u64,
    align: u64,
}

impl Extent {
    /// `None` if the size overflows.
    fn padded(size: u64, align: u64) -> Option<Self> {
        let size = size.checked_next_multiple_of(align)?;
        Some(Self { size, align })
    }

    fn of_scalar(scalar: Scalar) -> Option<Self> {
        Self::padded(scalar.bits.div_ceil(8), scalar.align)
    }

    fn repeated(self, count: u64) -> Option<Self> {
        Self::padded(self.size.checked_mul(count)?, self.align)
    }
}

/// A step of the walk that measures the parts of a type before the type.
enum Visit {
    Enter(TypeId),
    Leave(TypeId),
}

impl Layout {
    /// With `use_triple`, a module without a data layout takes its target's.
    pub fn new(module: &Module, use_triple: bool) -> Self {
        let specs = if module.data_layout.is_empty() && use_triple {
            Specs::parse(triple::data_layout(&module.triple))
        } else {
            Specs::parse(&module.data_layout)
        };
        let types = &module.types;
        let count = types.count();
        let mut layout = Self {
            extents: Table::filled(None, count),
        };
        let mut entered = Table::<TypeId, bool>::filled(false, count);
        let mut pending: Vec<Visit> = entered.ids().map(Visit::Enter).collect();
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(ty) if entered[ty] => {}
                Visit::Enter(ty) => {
                    entered[ty] = true;
                    pending.push(Visit::Leave(ty));
                    // A pointer is as large whatever it points to, which may be the struct that holds it.
                    if !matches!(types[ty].shape, Shape::Pointer(_)) {
                        pending.extend(types.children(ty).iter().copied().map(Visit::Enter));
                    }
                }
                Visit::Leave(ty) => layout.extents[ty] = layout.measure(module, &specs, ty),
            }
        }
        layout
    }

    /// How many bytes a variable of this type takes.
    pub fn size(&self, ty: TypeId) -> Option<u64> {
        Some(self.extents[ty]?.size)
    }

    /// The offset of element `index` of a struct, an array or a vector.
    pub fn offset_of(&self, types: &Types, ty: TypeId, index: u64) -> Option<u64> {
        match types.packing(ty) {
            Some(packed) => self
                .field_offsets(types, ty, packed)
                .nth(usize::try_from(index).ok()?),
            None => self.size(types.element(ty, 0)?)?.checked_mul(index),
        }
    }

    /// The element of a struct or array that `offset` falls in, and the offset within it.
    pub fn element_at(&self, types: &Types, ty: TypeId, offset: u64) -> Option<(usize, u64)> {
        if offset >= self.size(ty)? {
            return None;
        }
        if let Some(packed) = types.packing(ty) {
            let starts = self
                .field_offsets(types, ty, packed)
                .take_while(|&start| start <= offset);
            let (index, start) = starts.enumerate().last()?;
            return Some((index, offset - start));
        }
        let Shape::Array(_) = types[ty].shape else {
            return None;
        };
        let stride = self.size(types.element(ty, 0)?)?;
        let index = usize::try_from(offset.checked_div(stride)?).ok()?;
        Some((index, offset % stride))
    }

    /// Ends at the first field without a size.
    fn field_offsets(&self, types: &Types, ty: TypeId, packed: bool) -> impl Iterator<Item = u64> {
        let mut fields = StructLayout::new(packed);
        types
            .children(ty)
            .iter()
            .map_while(move |&field| fields.add(self.extents[field]?))
    }

    /// The type's parts have been measured.
    fn measure(&self, module: &Module, specs: &Specs, ty: TypeId) -> Option<Extent> {
        let types = &module.types;
        match types[ty].shape {
            Shape::Array(len) => self.extents[types.element(ty, 0)?]?.repeated(len),
            Shape::Vector { len, .. } => {
                let lane = types.element(ty, 0)?;
                let lane_bits = match scalar(specs, types[lane].shape) {
                    Some(scalar) => scalar.bits,
                    None => self.size(lane)?.checked_mul(8)?,
                };
                Extent::of_scalar(specs.vector(lane_bits.checked_mul(len.into())?))
            }
            Shape::Struct { .. } | Shape::Identified(_) => {
                let packed = types.packing(ty)?;
                let mut fields = StructLayout::new(packed);
                for &field in types.children(ty) {
                    fields.add(self.extents[field]?)?;
                }
                let least_align = if packed { 1 } else { specs.aggregate_align };
                Extent::padded(fields.end, fields.align.max(least_align))
            }
            Shape::Target { name, integers } => {
                let integers = module.names.integers(integers);
                target_types::extent(specs, module.names.get(name), &integers)
            }
            shape => Extent::of_scalar(scalar(specs, shape)?),
        }
    }
}

/// Places the fields of a struct, one after another.
struct StructLayout {
    packed: bool,
    end: u64,
    align: u64,
}

impl StructLayout {
    fn new(packed: bool) -> Self {
        Self {
            packed,
            end: 0,
            align: 1,
        }
    }

    /// Returns the field's offset, or `None` if that overflows.
    fn add(&mut self, field: Extent) -> Option<u64> {
        let align = if self.packed { 1 } else { field.align };
        let start = self.end.checked_next_multiple_of(align)?;
        self.end = start.checked_add(field.size)?;
        self.align = self.align.max(align);
        Some(start)
    }
}

fn scalar(specs: &Specs, shape: Shape) -> Option<Scalar> {
    Some(match shape {
        Shape::Pointer(address_space) => specs.pointer(address_space),
        Shape::Integer(bits) => specs.integer(bits.into()),
        Shape::Primitive(Primitive::Half | Primitive::BFloat) => specs.float(16),
        Shape::Primitive(Primitive::Float) => specs.float(32),
        Shape::Primitive(Primitive::Double) => specs.float(64),
        Shape::Primitive(Primitive::X86Fp80) => specs.float(80),
        Shape::Primitive(Primitive::Fp128 | Primitive::PpcFp128) => specs.float(128),
        Shape::Primitive(Primitive::X86Mmx) => specs.vector(64),
        Shape::Primitive(Primitive::X86Amx) => Scalar {
            bits: 8192,
            align: 64,
        },
        _ => return None,
    })
}
