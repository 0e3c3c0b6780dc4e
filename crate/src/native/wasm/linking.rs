//! The `linking` and `reloc.*` sections: symbols, segment names, init functions, comdats and relocations.

use wasmparser::{
    ComdatSymbol, InitFunc, Linking, LinkingSectionReader, RelocSectionReader, RelocationEntry,
    RelocationType, Segment, SymbolFlags, SymbolInfo,
};

use super::binary::{Binary, Entry, Imports, Section, entries_of, lookup};
use crate::diagnostic::{Error, Result, WasmIndex, WasmProblem};

pub const SECTION: &str = "linking";

#[derive(Default)]
pub struct LinkingSection<'a> {
    pub symbols: Vec<Symbol<'a>>,
    /// One for each data segment.
    pub segments: Vec<Segment<'a>>,
    pub init_functions: Vec<Entry<InitFunc>>,
    pub comdats: Vec<(&'a str, Vec<Entry<ComdatSymbol>>)>,
}

pub struct Symbol<'a> {
    pub name: &'a str,
    pub flags: SymbolFlags,
    /// `Segment` for data, and `Section` for the start of a custom section.
    pub space: WasmIndex,
    /// In that space, which counts imports. Undefined and absolute data has none.
    pub index: Option<u32>,
    /// For data: where it is in its segment.
    pub offset: u32,
    pub size: u32,
    /// The offset of its entry in the file.
    pub at: usize,
}

impl<'a> LinkingSection<'a> {
    /// Every index in a symbol is checked.
    pub fn read(binary: &Binary<'a>, section: &Section) -> Result<Self> {
        let mut linking = Self::default();
        for subsection in LinkingSectionReader::new(binary.reader(section))? {
            match subsection? {
                Linking::SymbolTable(symbols) => {
                    for symbol in symbols.into_iter_with_offsets() {
                        let (at, symbol) = symbol?;
                        linking.symbols.push(read_symbol(binary, symbol, at as usize)?);
                    }
                }
                Linking::SegmentInfo(segments) => {
                    for segment in segments {
                        linking.segments.push(segment?);
                    }
                }
                Linking::InitFuncs(functions) => linking.init_functions = entries_of(functions)?,
                Linking::ComdatInfo(comdats) => {
                    for comdat in comdats {
                        let comdat = comdat?;
                        linking.comdats.push((comdat.name, entries_of(comdat.symbols)?));
                    }
                }
                Linking::TargetArch(_) | Linking::Unknown { .. } => {}
            }
        }
        let unnamed = Segment {
            name: "",
            alignment: 0,
            flags: Default::default(),
        };
        linking.segments.resize(binary.segments.len(), unnamed);
        Ok(linking)
    }
}

fn read_symbol<'a>(binary: &Binary<'a>, info: SymbolInfo<'a>, at: usize) -> Result<Symbol<'a>> {
    let indexed =
        |space, flags: SymbolFlags, index, name: Option<&'a str>, imports: &Imports<'a>, defined| {
            let import = imports.get(index as usize);
            let exists = if flags.contains(SymbolFlags::UNDEFINED) {
                import.is_some()
            } else {
                (imports.len()..imports.len() + defined).contains(&(index as usize))
            };
            if !exists {
                return Err(Error::at(at, WasmProblem::Index { of: space, index }));
            }
            Ok(Symbol {
                name: name
                    .or(import.map(|import| import.value.name))
                    .unwrap_or_default(),
                index: Some(index),
                ..Symbol::new(space, flags, at)
            })
        };
    match info {
        SymbolInfo::Func { flags, index, name } => {
            let imports = &binary.function_imports;
            indexed(
                WasmIndex::Function,
                flags,
                index,
                name,
                imports,
                binary.bodies.len(),
            )
        }
        SymbolInfo::Global { flags, index, name } => {
            let imports = &binary.global_imports;
            indexed(
                WasmIndex::Global,
                flags,
                index,
                name,
                imports,
                binary.globals.len(),
            )
        }
        SymbolInfo::Table { flags, index, name } => {
            let imports = &binary.table_imports;
            indexed(WasmIndex::Table, flags, index, name, imports, binary.tables.len())
        }
        SymbolInfo::Event { flags, index, name } => {
            let imports = &binary.tag_imports;
            indexed(WasmIndex::Tag, flags, index, name, imports, binary.tags.len())
        }
        SymbolInfo::Section { flags, .. } => Ok(Symbol::new(WasmIndex::Section, flags, at)),
        SymbolInfo::Data { flags, name, symbol } => {
            let mut data = Symbol::new(WasmIndex::Segment, flags, at);
            data.name = name;
            if let Some(place) = symbol.filter(|_| !flags.contains(SymbolFlags::ABSOLUTE)) {
                let segment = lookup(&binary.segments, WasmIndex::Segment, place.index, at)?;
                let length = segment.value.data.len() as u32;
                data.index = Some(place.index);
                data.offset = place.offset.min(length);
                data.size = place.size.min(length - data.offset);
            }
            Ok(data)
        }
    }
}

impl Symbol<'_> {
    fn new(space: WasmIndex, flags: SymbolFlags, at: usize) -> Self {
        Self {
            name: "",
            flags,
            space,
            index: None,
            offset: 0,
            size: 0,
            at,
        }
    }
}

/// Visits the relocations of the code or the data section that name a symbol, each with the offset in the file
/// that it patches. The index of the symbol is checked.
pub fn visit_relocations(
    binary: &Binary,
    target_id: u8,
    symbols: &[Symbol],
    mut visit: impl FnMut(usize, RelocationEntry),
) -> Result<()> {
    for section in binary
        .sections
        .iter()
        .filter(|section| section.name.starts_with("reloc."))
    {
        let relocations = RelocSectionReader::new(binary.reader(section))?;
        let index = relocations.section_index();
        let target = lookup(&binary.sections, WasmIndex::Section, index, section.content.start)?;
        if target.id != target_id {
            continue;
        }
        for relocation in relocations.entries().into_iter_with_offsets() {
            let (at, relocation) = relocation?;
            if relocation.offset as usize >= target.content.len() {
                return Err(Error::at(at as usize, WasmProblem::RelocationOutside));
            }
            if relocation.ty != RelocationType::TypeIndexLeb {
                lookup(symbols, WasmIndex::Symbol, relocation.index, at as usize)?;
                visit(target.content.start + relocation.offset as usize, relocation);
            }
        }
    }
    Ok(())
}
