//! Reads an input of wasm-ld. See `ObjFile::parse` and `SharedFile::parse` in lld's wasm/InputFiles.cpp.

use std::ops::Range;

use bytes::Bytes;
use foldhash::HashSet;
use wasmparser::{ComdatSymbolKind, ExternalKind, SegmentFlags, SymbolFlags as WasmFlags, TypeRef};

use super::binary::{Binary, lookup, section_id};
use super::decoder::{
    Reference, WasmDecoder, function_sections, relocation_kind, section_at, section_holding, segment_section,
    text_in,
};
use super::linking::{self, LinkingSection, visit_relocations};
use crate::base::{Format, Groups, Id, Table};
use crate::diagnostic::{Error, Result, WasmIndex, WasmProblem};
use crate::native::model::{
    Binding, Home, Object, Section, SectionFlags, SectionGroup, SectionIndex, Symbol, SymbolFlags,
    SymbolIndex, SymbolKind, Text, Visibility,
};

/// `wasmparser` has no name for this flag of a segment.
const RETAIN: SegmentFlags = SegmentFlags::from_bits_retain(4);

/// How the options of a link bear on each of its objects.
#[derive(Default)]
pub struct Settings<'a> {
    pub merges_strings: bool,
    /// Whether the output spells out the zeros of `.bss`.
    pub writes_zeros: bool,
    pub imports_undefined_functions: bool,
    pub imported: HashSet<&'a str>,
}

pub fn read(bytes: &Bytes, settings: &Settings) -> Result<Object> {
    let binary = Binary::read(bytes)?;
    if binary.custom_section("dylink.0").is_some() {
        return Ok(read_shared_library(bytes, &binary));
    }
    let linking = match binary.custom_section(linking::SECTION) {
        Some(section) => LinkingSection::read(&binary, section)?,
        // An rlib holds its metadata in a module that has nothing else.
        None if binary.bodies.is_empty() && binary.segments.is_empty() => LinkingSection::default(),
        None => return Err(Error::at(0, WasmProblem::NotAnObject)),
    };
    let reader = Reader {
        binary: &binary,
        linking: &linking,
        settings,
    };
    let mut object = Object::empty(Format::Wasm, bytes.clone());
    object.sections = reader.sections();
    for symbol in &linking.symbols {
        let symbol = reader.symbol(symbol, &mut object.sections);
        object.symbols.push(symbol);
    }
    for function in &linking.init_functions {
        let (index, at) = (function.value.symbol_index, function.range.start);
        lookup(&object.symbols, WasmIndex::Symbol, index, at)?;
        let symbol = &mut object.symbols[SymbolIndex(index)];
        symbol.flags |= SymbolFlags::CONSTRUCTOR;
        if let Home::Section(section) = symbol.home {
            object.sections[section].flags |= SectionFlags::CONSTRUCTORS;
        }
    }
    object.groups = reader.comdats(&mut object.sections)?;
    object.decoder = Box::new(WasmDecoder {
        references: reader.references(&object.sections)?,
        signatures: reader.signatures()?,
    });
    Ok(object)
}

/// What it imports is no concern of wasm-ld's.
fn read_shared_library(bytes: &Bytes, binary: &Binary) -> Object {
    let mut library = Object::empty(Format::SharedLibrary, bytes.clone());
    for export in &binary.exports {
        let kind = match export.value.kind {
            ExternalKind::Func | ExternalKind::FuncExact => SymbolKind::Function,
            ExternalKind::Global => SymbolKind::Variable,
            _ => continue,
        };
        // Each library has its own of these.
        if !export.value.name.starts_with("__wasm_") {
            library.symbols.push(Symbol {
                name: text_in(binary, export.value.name.as_bytes()),
                home: Home::Absolute,
                kind,
                binding: Binding::Global,
                ..Symbol::default()
            });
        }
    }
    library
}

/// An object's sections are its functions, then its data segments, globals, tables and tags.
struct Reader<'a> {
    binary: &'a Binary<'a>,
    linking: &'a LinkingSection<'a>,
    settings: &'a Settings<'a>,
}

impl Reader<'_> {
    fn sections(&self) -> Table<SectionIndex, Section> {
        let binary = self.binary;
        let segments = (0..binary.segments.len()).map(|index| self.segment(index));
        let globals = binary.globals.iter().map(|global| &global.range);
        let tables = binary.tables.iter().map(|table| &table.range);
        let tags = binary.tags.iter().map(|tag| &tag.range);
        let others = globals.chain(tables).chain(tags);
        let others = others.map(|range| section_at(range.clone(), SectionFlags::empty()));
        function_sections(binary).chain(segments).chain(others).collect()
    }

    fn segment(&self, index: usize) -> Section {
        let (segment, about) = (&self.binary.segments[index], &self.linking.segments[index]);
        let mut section = segment_section(segment, about.name);
        section.name = text_in(self.binary, about.name.as_bytes());
        section.alignment = 1u32.checked_shl(about.alignment).unwrap_or(1);
        if about.name.starts_with(".bss") && !self.settings.writes_zeros {
            section.flags |= SectionFlags::ZEROED;
        }
        if about.flags.contains(RETAIN) {
            section.flags |= SectionFlags::RETAIN;
        }
        // wasm-ld keeps every string of a live segment, so only one that is alone can live as a piece.
        let data = segment.value.data;
        let is_mergeable = about.flags.contains(SegmentFlags::STRINGS) && about.alignment == 0;
        let is_one_string = || memchr::memchr(0, data).is_some_and(|end| end + 1 == data.len());
        if self.settings.merges_strings && is_mergeable && is_one_string() {
            section.flags |= SectionFlags::MERGE | SectionFlags::STRINGS;
            section.entry_size = 1;
        }
        section
    }

    /// The sections of one index space, and how many imports come before them in it.
    fn space(&self, space: WasmIndex) -> (Range<usize>, usize) {
        let binary = self.binary;
        let spaces = [
            (
                WasmIndex::Function,
                binary.bodies.len(),
                binary.function_imports.len(),
            ),
            (WasmIndex::Segment, binary.segments.len(), 0),
            (
                WasmIndex::Global,
                binary.globals.len(),
                binary.global_imports.len(),
            ),
            (WasmIndex::Table, binary.tables.len(), binary.table_imports.len()),
            (WasmIndex::Tag, binary.tags.len(), binary.tag_imports.len()),
        ];
        let mut start = 0;
        for (this, count, imports) in spaces {
            if this == space {
                return (start..start + count, imports);
            }
            start += count;
        }
        (0..0, 0)
    }

    fn section_of(&self, space: WasmIndex, index: u32) -> Option<SectionIndex> {
        let (mut sections, imports) = self.space(space);
        let section = sections.nth((index as usize).checked_sub(imports)?)?;
        Some(SectionIndex::new(section))
    }

    /// A function, global, table or tag also gets the name of its first symbol.
    fn symbol(&self, read: &linking::Symbol, sections: &mut Table<SectionIndex, Section>) -> Symbol {
        let mut symbol = Symbol {
            name: text_in(self.binary, read.name.as_bytes()),
            value: read.offset.into(),
            size: read.size.into(),
            kind: match read.space {
                WasmIndex::Function => SymbolKind::Function,
                WasmIndex::Section => SymbolKind::Marker,
                _ => SymbolKind::Variable,
            },
            binding: binding(read),
            flags: self.flags(read),
            ..Symbol::default()
        };
        if read.flags.contains(WasmFlags::UNDEFINED) {
            return symbol;
        }
        // Only the definition that wins decides whether a name is hidden.
        if read.flags.contains(WasmFlags::VISIBILITY_HIDDEN) {
            symbol.visibility = Visibility::Hidden;
        }
        let section = read.index.and_then(|index| self.section_of(read.space, index));
        symbol.home = section.map_or(Home::Absolute, Home::Section);
        if let Some(section) = section.filter(|_| read.space != WasmIndex::Segment) {
            let section = &mut sections[section];
            symbol.size = section.size;
            if section.name.is_empty() {
                section.name = symbol.name;
            }
        }
        symbol
    }

    fn flags(&self, symbol: &linking::Symbol) -> SymbolFlags {
        let mut flags = SymbolFlags::empty();
        flags.set(SymbolFlags::EXPORTED, symbol.flags.contains(WasmFlags::EXPORTED));
        flags.set(SymbolFlags::NO_STRIP, symbol.flags.contains(WasmFlags::NO_STRIP));
        flags.set(SymbolFlags::SYNTHETIC, symbol.name.starts_with(".L"));
        if symbol.flags.contains(WasmFlags::UNDEFINED) {
            let is_imported = symbol.flags.contains(WasmFlags::EXPLICIT_NAME)
                || symbol.space == WasmIndex::Function && self.settings.imports_undefined_functions
                || self.settings.imported.contains(symbol.name);
            flags.set(SymbolFlags::IMPORTED, is_imported);
        }
        flags
    }

    fn comdats(&self, sections: &mut Table<SectionIndex, Section>) -> Result<Vec<SectionGroup>> {
        let mut groups = Vec::new();
        for (name, entries) in &self.linking.comdats {
            let mut members = Vec::new();
            for entry in entries {
                let space = match entry.value.kind {
                    ComdatSymbolKind::Func => WasmIndex::Function,
                    ComdatSymbolKind::Data => WasmIndex::Segment,
                    _ => continue,
                };
                let index = entry.value.index;
                let missing = || Error::at(entry.range.start, WasmProblem::Index { of: space, index });
                let member = self.section_of(space, index).ok_or_else(missing)?;
                sections[member].flags |= SectionFlags::GROUPED;
                members.push(member);
            }
            groups.push(SectionGroup {
                signature: None,
                name: text_in(self.binary, name.as_bytes()),
                members,
                is_comdat: true,
                keeps_members: false,
            });
        }
        Ok(groups)
    }

    fn references(&self, sections: &[Section]) -> Result<Groups<SectionIndex, Reference>> {
        let symbols = &self.linking.symbols;
        let mut references = Vec::new();
        for (id, space) in [
            (section_id::CODE, WasmIndex::Function),
            (section_id::DATA, WasmIndex::Segment),
        ] {
            let (holders, _) = self.space(space);
            visit_relocations(self.binary, id, symbols, |at, relocation| {
                let Some(position) = section_holding(&sections[holders.clone()], at) else {
                    return;
                };
                let holder = holders.start + position;
                let target = symbols[relocation.index as usize].space;
                if target == WasmIndex::Section {
                    return;
                }
                let reference = Reference {
                    offset: at as u32 - sections[holder].offset,
                    symbol: SymbolIndex(relocation.index),
                    kind: relocation_kind(relocation.ty, target),
                };
                references.push((SectionIndex::new(holder), reference));
            })?;
        }
        Ok(Groups::new(sections.len(), references))
    }

    fn signatures(&self) -> Result<Table<SymbolIndex, Text>> {
        let binary = self.binary;
        let types = binary.signatures()?;
        let signature = |symbol: &linking::Symbol| {
            let (WasmIndex::Function, Some(index)) = (symbol.space, symbol.index) else {
                return Ok(Text::default());
            };
            let ty = match binary
                .function_imports
                .get(index as usize)
                .map(|import| import.value.ty)
            {
                Some(TypeRef::Func(ty) | TypeRef::FuncExact(ty)) => ty,
                _ => binary.functions[index as usize - binary.function_imports.len()].value,
            };
            Ok(text_in(binary, lookup(&types, WasmIndex::Type, ty, symbol.at)?))
        };
        self.linking.symbols.iter().map(signature).collect()
    }
}

fn binding(symbol: &linking::Symbol) -> Binding {
    if symbol.flags.contains(WasmFlags::BINDING_LOCAL) || symbol.space == WasmIndex::Section {
        Binding::Local
    } else if symbol.flags.contains(WasmFlags::BINDING_WEAK) {
        Binding::Weak
    } else {
        Binding::Global
    }
}
