//! Sizes and offsets of types, by the module's data layout.

use super::{Module, Primitive, Shape, TypeId, Types};
use crate::base::Table;

/// The size and alignment of every type of a graph, in bytes.
#[derive(Debug)]
pub struct Layout {
    /// `None` for a type without a size.
    extents: Table<TypeId, Option<Extent>>,
}

#[derive(Debug, Clone, Copy)]
struct Extent {
    /// With the padding that an array would give it.
    size: u64,
    align: u64,
}

impl Layout {
    /// If the module has no data layout, `use_triple` takes the pointer size from its target triple.
    pub fn new(graph: &Module, use_triple: bool) -> Self {
        let mut specs = Specs::default();
        if graph.data_layout.is_empty() && use_triple {
            specs.parse(layout_of_triple(&graph.triple));
        }
        specs.parse(&graph.data_layout);

        let types = &graph.types;
        let mut layout = Self {
            extents: Table::filled(None, types.count()),
        };
        let mut entered = Table::<TypeId, bool>::filled(false, types.count());
        let mut pending: Vec<(TypeId, bool)> = entered.ids().map(|ty| (ty, false)).collect();
        while let Some((ty, children_done)) = pending.pop() {
            if children_done {
                layout.extents[ty] = layout.measure(types, &specs, ty);
            } else if !std::mem::replace(&mut entered[ty], true) {
                pending.push((ty, true));
                if !matches!(types[ty].shape, Shape::Pointer(_)) {
                    pending.extend(types.children(ty).iter().map(|&child| (child, false)));
                }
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
            return starts
                .enumerate()
                .last()
                .map(|(index, start)| (index, offset - start));
        }
        let Shape::Array(_) = types[ty].shape else {
            return None;
        };
        let stride = self.size(types.element(ty, 0)?)?;
        Some((
            usize::try_from(offset.checked_div(stride)?).ok()?,
            offset % stride,
        ))
    }

    fn field_offsets(&self, types: &Types, ty: TypeId, packed: bool) -> impl Iterator<Item = u64> {
        types.children(ty).iter().scan(0u64, move |end, &field| {
            let extent = self.extents[field]?;
            let start = end.checked_next_multiple_of(if packed { 1 } else { extent.align })?;
            *end = start.checked_add(extent.size)?;
            Some(start)
        })
    }

    fn measure(&self, types: &Types, specs: &Specs, ty: TypeId) -> Option<Extent> {
        let (size, align) = match types[ty].shape {
            Shape::Array(len) => {
                let element = self.extents[types.element(ty, 0)?]?;
                (element.size.checked_mul(len)?, element.align)
            }
            Shape::Vector { len, .. } => {
                let bits = specs.scalar(types[types.element(ty, 0)?].shape)?.0 * u64::from(len);
                (bits.div_ceil(8), specs.exact_or_natural(b'v', bits))
            }
            Shape::Struct { .. } | Shape::Identified(_) => {
                let packed = types.packing(ty)?;
                let (mut end, mut align) = (0u64, if packed { 1 } else { specs.aggregate_align });
                for &field in types.children(ty) {
                    let extent = self.extents[field]?;
                    let field_align = if packed { 1 } else { extent.align };
                    end = end
                        .checked_next_multiple_of(field_align)?
                        .checked_add(extent.size)?;
                    align = align.max(field_align);
                }
                (end, align)
            }
            scalar => specs
                .scalar(scalar)
                .map(|(bits, align)| (bits.div_ceil(8), align))?,
        };
        Some(Extent {
            size: size.checked_next_multiple_of(align)?,
            align,
        })
    }
}

/// The entries of a data layout string that decide sizes. Later entries win.
struct Specs {
    /// Address space, bits, alignment.
    pointers: Vec<(u32, u64, u64)>,
    /// Letter (`i`, `f` or `v`), bits, alignment.
    scalars: Vec<(u8, u64, u64)>,
    aggregate_align: u64,
}

impl Default for Specs {
    fn default() -> Self {
        let scalars = vec![(b'i', 8, 1), (b'i', 16, 2), (b'i', 32, 4), (b'i', 64, 4)];
        Self {
            pointers: vec![(0, 64, 8)],
            scalars,
            aggregate_align: 1,
        }
    }
}

impl Specs {
    fn parse(&mut self, layout: &str) {
        for entry in layout.split('-') {
            let Some((letter, rest)) = entry.split_at_checked(1) else {
                continue;
            };
            // Flags of a pointer entry, such as the `u` of `pu1:64:64`, say nothing of its size.
            let fields = rest.trim_start_matches(char::is_alphabetic).split(':');
            let numbers: Vec<u32> = fields.map(|field| field.parse().unwrap_or(0)).collect();
            let bytes = |bits: u32| u64::from(bits / 8).max(1);
            match (letter.as_bytes(), numbers.as_slice()) {
                (b"p", &[space, bits, align, ..]) => self.pointers.push((space, bits.into(), bytes(align))),
                (&[letter @ (b'i' | b'f' | b'v')], &[bits, align, ..]) => {
                    self.scalars.push((letter, bits.into(), bytes(align)));
                }
                (b"a", &[_, align, ..]) => self.aggregate_align = bytes(align),
                _ => {}
            }
        }
    }

    /// Bits and alignment.
    fn scalar(&self, shape: Shape) -> Option<(u64, u64)> {
        let (letter, bits) = match shape {
            Shape::Pointer(space) => {
                let in_space = |space| self.pointers.iter().rfind(|entry| entry.0 == space);
                return in_space(space)
                    .or(in_space(0))
                    .map(|&(_, bits, align)| (bits, align));
            }
            Shape::Integer(bits) => {
                let integers = self.scalars.iter().filter(|entry| entry.0 == b'i');
                let next_wider = integers
                    .clone()
                    .rev()
                    .filter(|entry| entry.1 >= bits.into())
                    .min_by_key(|e| e.1);
                return next_wider
                    .or(integers.max_by_key(|entry| entry.1))
                    .map(|entry| (bits.into(), entry.2));
            }
            Shape::Primitive(Primitive::Half | Primitive::BFloat) => (b'f', 16),
            Shape::Primitive(Primitive::Float) => (b'f', 32),
            Shape::Primitive(Primitive::Double) => (b'f', 64),
            Shape::Primitive(Primitive::X86Fp80) => (b'f', 80),
            Shape::Primitive(Primitive::Fp128 | Primitive::PpcFp128) => (b'f', 128),
            Shape::Primitive(Primitive::X86Mmx) => (b'v', 64),
            _ => return None,
        };
        Some((bits, self.exact_or_natural(letter, bits)))
    }

    fn exact_or_natural(&self, letter: u8, bits: u64) -> u64 {
        let exact = self
            .scalars
            .iter()
            .rfind(|entry| entry.0 == letter && entry.1 == bits);
        exact.map_or(bits.div_ceil(8).next_power_of_two(), |entry| entry.2)
    }
}

/// As much of a target's layout as pointers and 64-bit integers need.
fn layout_of_triple(triple: &str) -> &'static str {
    const NARROW: [&str; 13] = [
        "wasm32",
        "arm",
        "thumb",
        "riscv32",
        "mips",
        "powerpc",
        "ppc",
        "sparc",
        "nvptx",
        "hexagon",
        "loongarch32",
        "xtensa",
        "aarch64_32",
    ];
    let architecture = triple.split('-').next().unwrap_or_default();
    let is_wide =
        (architecture.contains("64") && !architecture.ends_with("_32")) || architecture == "sparcv9";
    match architecture {
        "" | "unknown" => "",
        "i386" | "i486" | "i586" | "i686" if !triple.contains("windows") => "p:32:32-f64:32",
        "i386" | "i486" | "i586" | "i686" => "p:32:32-i64:64",
        "avr" => "p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8",
        "msp430" => "p:16:16-i32:16-i64:16-f32:16-f64:16",
        _ if triple.ends_with("x32") => "p:32:32-i64:64",
        _ if !is_wide && NARROW.iter().any(|family| architecture.starts_with(family)) => "p:32:32-i64:64",
        _ => "i64:64-i128:128",
    }
}
