//! Makes a finished program's symbols like an object's, and adds some for the bytes that have none.

use super::image::{Image, Spot, is_thread_local};
use crate::base::Table;
use crate::native::elf::text_in;
use crate::native::model::{
    Binding, Home, Object, SectionFlags, SectionIndex, Symbol, SymbolFlags, SymbolKind, Text,
};

/// The fewest printable characters that are taken for a string.
const SHORTEST_STRING: usize = 4;

/// A symbol's value is an address, or for thread-local data an offset into all such data.
pub fn make_relative(object: &mut Object, image: &Image) {
    let thread_local = object
        .sections
        .ids()
        .filter(|&section| is_thread_local(object, section));
    let thread_local_start = thread_local
        .map(|section| image.addresses[section])
        .min()
        .unwrap_or(0);
    for index in object.symbols.ids() {
        let Home::Section(section) = object.symbols[index].home else {
            continue;
        };
        let base = if is_thread_local(object, section) {
            thread_local_start
        } else {
            0
        };
        let symbol = &mut object.symbols[index];
        symbol.value = match symbol.kind {
            SymbolKind::Section => 0,
            _ => symbol
                .value
                .wrapping_add(base)
                .wrapping_sub(image.addresses[section]),
        };
    }
}

/// GNU ld writes `printf@GLIBC_2.2.5` for what a library defines, and so for a variable that is copied from one.
pub fn drop_imported_versions(object: &mut Object) {
    for index in object.symbols.ids() {
        let symbol = &object.symbols[index];
        let name = object.symbol_name(index);
        let may_be_imported = symbol.home == Home::Undefined || symbol.kind == SymbolKind::Variable;
        if let Some(sign) = memchr::memchr(b'@', name).filter(|_| may_be_imported) {
            object.symbols[index].name = text_in(&object.bytes, &name[..sign]);
        }
    }
}

/// The stretches that symbols with a size cover, in order and apart.
pub struct Covered(Vec<(Spot, u64)>);

impl Covered {
    pub fn new(object: &Object) -> Self {
        let mut stretches = Vec::new();
        for symbol in object.symbols.iter().filter(|symbol| symbol.size > 0) {
            if let Some(start) = spot_of(symbol) {
                stretches.push((start, symbol.value.saturating_add(symbol.size)));
            }
        }
        stretches.sort_unstable();
        stretches.dedup_by(|(start, end), (earlier_start, earlier_end)| {
            let overlaps = start.section == earlier_start.section && start.offset < *earlier_end;
            if overlaps {
                *earlier_end = (*end).max(*earlier_end);
            }
            overlaps
        });
        Self(stretches)
    }

    pub fn contains(&self, spot: Spot) -> bool {
        let after = self.0.partition_point(|&(start, _)| start <= spot);
        self.0[..after]
            .last()
            .is_some_and(|&(start, end)| start.section == spot.section && spot.offset < end)
    }
}

pub fn spot_of(symbol: &Symbol) -> Option<Spot> {
    match (symbol.home, symbol.kind) {
        (_, SymbolKind::Section | SymbolKind::Marker) => None,
        (Home::Section(section), _) => Some(Spot {
            section,
            offset: symbol.value,
        }),
        _ => None,
    }
}

/// The name of the sections that `__start_X` or `__stop_X` stands for.
pub fn bounded_section(name: &[u8]) -> Option<&[u8]> {
    name.strip_prefix(b"__start_")
        .or_else(|| name.strip_prefix(b"__stop_"))
}

/// A label such as `_sbss` marks a boundary. Whoever uses it does not mean the variable that happens to lie there.
pub fn drop_boundaries(object: &mut Object, covered: &Covered, is_table: &Table<SectionIndex, bool>) {
    for index in object.symbols.ids() {
        let symbol = &object.symbols[index];
        let Some(spot) = spot_of(symbol) else {
            continue;
        };
        let name = object.symbol_name(index);
        let section = &object.sections[spot.section];
        let is_label = symbol.size == 0 && !matches!(symbol.kind, SymbolKind::Function | SymbolKind::Ifunc);
        let is_within_code = section.flags.contains(SectionFlags::CODE) && spot.offset > 0;
        let is_boundary = is_label && !name.starts_with(b".L") && !is_within_code && covered.contains(spot);
        if is_label && bounded_section(name).is_some() {
            object.symbols[index] = Symbol {
                home: Home::Absolute,
                binding: Binding::Global,
                ..*symbol
            };
        } else if is_boundary || spot.offset >= section.size || is_table[spot.section] {
            object.symbols[index] = Symbol {
                kind: SymbolKind::Marker,
                home: Home::Absolute,
                ..Symbol::default()
            };
        }
    }
}

/// Starts a symbol at each of these spots that has none. Otherwise all constants and vtables without a name would be
/// one item, through which everything reaches everything.
pub fn add_anonymous(object: &mut Object, spots: &[Spot]) {
    let label = |symbol: &Symbol| Some((spot_of(symbol)?, symbol.size == 0));
    let mut labels: Vec<(Spot, bool)> = object.symbols.iter().filter_map(label).collect();
    labels.sort_unstable();
    let mut made_names = object.made_names.to_vec();
    let string_name = Text::made(&mut made_names, b".str");
    for (index, spot) in spots.iter().enumerate() {
        let section = &object.sections[spot.section];
        let after = labels.partition_point(|&(start, _)| start <= *spot);
        let is_labelled = labels[..after].last().is_some_and(|&(start, lacks_size)| {
            // A function in assembly that has no size reaches to the next symbol.
            let is_open_code = lacks_size && section.flags.contains(SectionFlags::CODE);
            start == *spot || is_open_code && start.section == spot.section
        });
        if is_labelled {
            continue;
        }
        let next = spots.get(index + 1).filter(|next| next.section == spot.section);
        let end = next.map_or(section.size, |next| next.offset);
        let bytes = object
            .contents(spot.section)
            .get(spot.offset as usize..end as usize);
        let name = if is_string(bytes.unwrap_or_default()) {
            string_name
        } else {
            section.name
        };
        object.symbols.push(anonymous(name, *spot));
    }
    object.made_names = made_names.into();
}

pub fn anonymous(name: Text, spot: Spot) -> Symbol {
    Symbol {
        name,
        home: Home::Section(spot.section),
        value: spot.offset,
        flags: SymbolFlags::SYNTHETIC,
        ..Symbol::default()
    }
}

fn is_string(bytes: &[u8]) -> bool {
    let is_printable = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let length = bytes.iter().take_while(is_printable).count();
    length >= SHORTEST_STRING || length > 0 && length == bytes.len()
}
