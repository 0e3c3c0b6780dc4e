//! The entries of a data layout string that decide sizes. See `DataLayout::parseSpecification` and
//! `DataLayout::getAlignment` in LLVM's DataLayout.cpp.

use std::collections::BTreeMap;

/// What holds unless a module says otherwise. Floats and vectors without an entry are aligned to their size.
const DEFAULT_ENTRIES: &str = "p:64:64-i8:8-i16:16-i32:32-i64:32";

#[derive(Clone, Copy)]
pub struct Scalar {
    pub bits: u64,
    /// In bytes.
    pub align: u64,
}

/// Alignments are in bytes, and are those of the ABI, not the preferred ones.
#[derive(Default)]
pub struct Specs {
    /// By address space.
    pointers: BTreeMap<u32, Scalar>,
    /// These three give an alignment for a number of bits.
    integers: BTreeMap<u64, u64>,
    floats: BTreeMap<u64, u64>,
    vectors: BTreeMap<u64, u64>,
    pub aggregate_align: u64,
}

impl Specs {
    pub fn parse(data_layout: &str) -> Self {
        let mut specs = Self {
            aggregate_align: 1,
            ..Self::default()
        };
        for entry in DEFAULT_ENTRIES.split('-').chain(data_layout.split('-')) {
            specs.add(entry);
        }
        specs
    }

    fn add(&mut self, entry: &str) {
        let Some((letter, rest)) = entry.split_at_checked(1) else {
            return;
        };
        // Flags of a pointer entry, such as the `u` of `pu1:64:64`, say nothing of its size.
        let fields = rest.trim_start_matches(char::is_alphabetic).split(':');
        // A field that is left out, such as the address space of `p:32:32`, is 0.
        let numbers: Vec<u32> = fields.map(|field| field.parse().unwrap_or(0)).collect();
        match (letter, numbers.as_slice()) {
            ("p", &[address_space, bits, align, ..]) => {
                let pointer = Scalar {
                    bits: bits.into(),
                    align: align_in_bytes(align),
                };
                self.pointers.insert(address_space, pointer);
            }
            ("i" | "f" | "v", &[bits, align, ..]) => {
                let alignments = match letter {
                    "i" => &mut self.integers,
                    "f" => &mut self.floats,
                    _ => &mut self.vectors,
                };
                alignments.insert(bits.into(), align_in_bytes(align));
            }
            ("a", &[_, align, ..]) => self.aggregate_align = align_in_bytes(align),
            _ => {}
        }
    }

    /// An address space without an entry is like address space 0.
    pub fn pointer(&self, address_space: u32) -> Scalar {
        *self.pointers.get(&address_space).unwrap_or(&self.pointers[&0])
    }

    /// A width without an entry is aligned like the next wider one, or else like the widest.
    pub fn integer(&self, bits: u64) -> Scalar {
        let next_wider = self.integers.range(bits..).next();
        let entry = next_wider.or(self.integers.last_key_value());
        let align = entry.map_or(1, |(_, &align)| align);
        Scalar { bits, align }
    }

    pub fn float(&self, bits: u64) -> Scalar {
        exact_or_natural(&self.floats, bits)
    }

    pub fn vector(&self, bits: u64) -> Scalar {
        exact_or_natural(&self.vectors, bits)
    }
}

fn exact_or_natural(alignments: &BTreeMap<u64, u64>, bits: u64) -> Scalar {
    let align = match alignments.get(&bits) {
        Some(&align) => align,
        None => bits.div_ceil(8).next_power_of_two(),
    };
    Scalar { bits, align }
}

fn align_in_bytes(bits: u32) -> u64 {
    u64::from(bits / 8).max(1)
}
