//! The names that a finished program has for its functions, globals, tables and segments.

use foldhash::{HashMap, HashSet};
use wasmparser::{ExternalKind, Name, NameMap, NameSectionReader, SymbolFlags};

use crate::diagnostic::WasmIndex;
use crate::native::wasm::binary::Binary;
use crate::native::wasm::linking::LinkingSection;

#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub space: WasmIndex,
    pub index: u32,
    pub name: &'a str,
    pub origin: Origin,
}

/// From the best to the worst. wasm-ld demangles what it puts in the name section.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    GlobalSymbol,
    LocalSymbol,
    NameSection,
    Export,
}

/// In order of space, index and origin.
pub struct Names<'a>(Vec<Named<'a>>);

impl<'a> Names<'a> {
    pub fn new(binary: &Binary<'a>, linking: Option<&LinkingSection<'a>>) -> Self {
        let mut names = Vec::new();
        if let Some(section) = binary.custom_section("name") {
            // A program is valid whatever its custom sections hold, so damage only costs the names after it.
            let _ = read_name_section(NameSectionReader::new(binary.reader(section)), &mut names);
        }
        let symbols = linking.iter().flat_map(|linking| &linking.symbols);
        for symbol in symbols.filter(|symbol| symbol.space != WasmIndex::Segment) {
            let is_local = symbol.flags.contains(SymbolFlags::BINDING_LOCAL);
            names.extend(symbol.index.map(|index| Named {
                space: symbol.space,
                index,
                name: symbol.name,
                origin: if is_local {
                    Origin::LocalSymbol
                } else {
                    Origin::GlobalSymbol
                },
            }));
        }
        // wasm-ld exports a wrapper as `_start`, which is also the name of the function that it wraps.
        let exported: HashSet<&str> = binary.exports.iter().map(|export| export.value.name).collect();
        let namesakes = names.iter().filter(|named| exported.contains(named.name));
        let namesakes: HashMap<&str, (WasmIndex, u32)> = namesakes
            .map(|named| (named.name, (named.space, named.index)))
            .collect();
        for export in &binary.exports {
            let is_another = |&(space, index): &(WasmIndex, u32)| {
                Some(space) == space_of(export.value.kind) && index != export.value.index
            };
            if namesakes.get(export.value.name).is_some_and(is_another) {
                continue;
            }
            names.extend(space_of(export.value.kind).map(|space| Named {
                space,
                index: export.value.index,
                name: export.value.name,
                origin: Origin::Export,
            }));
        }
        names.retain(|named| !named.name.is_empty());
        names.sort_by_key(|named| (named.space as u8, named.index, named.origin));
        Self(names)
    }

    /// The best first.
    pub fn of(&self, space: WasmIndex, index: usize) -> &[Named<'a>] {
        let key = |named: &Named| (named.space as u8, named.index as usize);
        let start = self.0.partition_point(|named| key(named) < (space as u8, index));
        let rest = &self.0[start..];
        let count = rest
            .iter()
            .take_while(|named| key(named) == (space as u8, index))
            .count();
        &rest[..count]
    }
}

/// `None` for a memory, which gets no symbol.
pub fn space_of(kind: ExternalKind) -> Option<WasmIndex> {
    match kind {
        ExternalKind::Func | ExternalKind::FuncExact => Some(WasmIndex::Function),
        ExternalKind::Global => Some(WasmIndex::Global),
        ExternalKind::Table => Some(WasmIndex::Table),
        ExternalKind::Tag => Some(WasmIndex::Tag),
        ExternalKind::Memory => None,
    }
}

fn read_name_section<'a>(
    section: NameSectionReader<'a>,
    names: &mut Vec<Named<'a>>,
) -> wasmparser::Result<()> {
    for subsection in section {
        let (space, map): (WasmIndex, NameMap) = match subsection? {
            Name::Function(map) => (WasmIndex::Function, map),
            Name::Global(map) => (WasmIndex::Global, map),
            Name::Table(map) => (WasmIndex::Table, map),
            Name::Tag(map) => (WasmIndex::Tag, map),
            Name::Element(map) => (WasmIndex::Element, map),
            Name::Data(map) => (WasmIndex::Segment, map),
            _ => continue,
        };
        for naming in map {
            let naming = naming?;
            names.push(Named {
                space,
                index: naming.index,
                name: naming.name,
                origin: Origin::NameSection,
            });
        }
    }
    Ok(())
}
