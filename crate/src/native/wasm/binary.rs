//! The sections of a WebAssembly file and their entries, each with the bytes that it takes up.
//!
//! Function bodies stay encoded. Objects, shared libraries and finished programs all start here.

use std::ops::Range;

use wasmparser::{
    BinaryReader, CustomSectionReader, Data, Element, Export, FromReader, FunctionBody, Global, Import,
    ImportSectionReader, MemoryType, RecGroup, SectionLimited, Table, TagType, TypeRef,
};

use crate::diagnostic::{Error, Result, WasmIndex, WasmProblem};

pub const MAGIC: &[u8] = b"\0asm";
const CORE_MODULE: u32 = 1;
/// The upper half of the version field, which is 1 for a component.
const LAYER_SHIFT: u32 = 16;

pub mod section_id {
    pub const CUSTOM: u8 = 0;
    pub const TYPE: u8 = 1;
    pub const IMPORT: u8 = 2;
    pub const FUNCTION: u8 = 3;
    pub const TABLE: u8 = 4;
    pub const MEMORY: u8 = 5;
    pub const GLOBAL: u8 = 6;
    pub const EXPORT: u8 = 7;
    pub const START: u8 = 8;
    pub const ELEMENT: u8 = 9;
    pub const CODE: u8 = 10;
    pub const DATA: u8 = 11;
    pub const DATA_COUNT: u8 = 12;
    pub const TAG: u8 = 13;
}

pub struct Section<'a> {
    pub id: u8,
    /// Empty unless it is a custom section.
    pub name: &'a str,
    /// With its header.
    pub whole: Range<usize>,
    /// After the header and a custom section's name. Relocations and DWARF count from its start.
    pub content: Range<usize>,
}

/// One entry of a section.
pub struct Entry<T> {
    pub value: T,
    pub range: Range<usize>,
}

/// The imports of one sort, which come before the definitions in that sort's index space.
pub type Imports<'a> = Vec<Entry<Import<'a>>>;

#[derive(Default)]
pub struct Binary<'a> {
    pub bytes: &'a [u8],
    pub sections: Vec<Section<'a>>,
    pub function_imports: Imports<'a>,
    pub global_imports: Imports<'a>,
    pub table_imports: Imports<'a>,
    pub memory_imports: Imports<'a>,
    pub tag_imports: Imports<'a>,
    /// The type index of each defined function. There are as many as `bodies`.
    pub functions: Vec<Entry<u32>>,
    pub bodies: Vec<Entry<FunctionBody<'a>>>,
    pub globals: Vec<Entry<Global<'a>>>,
    pub tables: Vec<Entry<Table<'a>>>,
    pub memories: Vec<Entry<MemoryType>>,
    pub tags: Vec<Entry<TagType>>,
    pub exports: Vec<Entry<Export<'a>>>,
    pub start: Option<Entry<u32>>,
    pub elements: Vec<Entry<Element<'a>>>,
    pub segments: Vec<Entry<Data<'a>>>,
}

impl<'a> Binary<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut binary = Self {
            bytes,
            ..Self::default()
        };
        for section in sections(bytes)? {
            binary.read_section(&section)?;
            binary.sections.push(section);
        }
        if binary.functions.len() != binary.bodies.len() {
            let problem = WasmProblem::BodyCount {
                functions: binary.functions.len(),
                bodies: binary.bodies.len(),
            };
            let code = binary.section(section_id::CODE);
            return Err(Error::at(
                code.map_or(bytes.len(), |code| code.whole.start),
                problem,
            ));
        }
        Ok(binary)
    }

    fn read_section(&mut self, section: &Section) -> Result<()> {
        let id = section.id;
        if id != section_id::CUSTOM && self.section(id).is_some() {
            return Err(Error::at(
                section.whole.start,
                WasmProblem::RepeatedSection { id },
            ));
        }
        let mut reader = self.reader(section);
        match id {
            section_id::CUSTOM | section_id::TYPE | section_id::DATA_COUNT => {}
            section_id::IMPORT => self.read_imports(reader)?,
            section_id::FUNCTION => self.functions = entries(reader)?,
            section_id::TABLE => self.tables = entries(reader)?,
            section_id::MEMORY => self.memories = entries(reader)?,
            section_id::GLOBAL => self.globals = entries(reader)?,
            section_id::EXPORT => self.exports = entries(reader)?,
            section_id::ELEMENT => self.elements = entries(reader)?,
            section_id::CODE => self.bodies = entries(reader)?,
            section_id::DATA => self.segments = entries(reader)?,
            section_id::TAG => self.tags = entries(reader)?,
            section_id::START => {
                let value = reader.read_var_u32()?;
                let range = section.whole.clone();
                self.start = Some(Entry { value, range });
            }
            _ => return Err(Error::at(section.whole.start, WasmProblem::UnknownSection { id })),
        }
        Ok(())
    }

    fn read_imports(&mut self, reader: BinaryReader<'a>) -> Result<()> {
        let section_end = reader.range().end;
        let imports = ImportSectionReader::new(reader)?.into_imports_with_offsets();
        let imports: Vec<(u64, Import)> = imports.collect::<Result<_, _>>()?;
        for (index, &(start, value)) in imports.iter().enumerate() {
            let end = imports.get(index + 1).map_or(section_end, |&(next, _)| next);
            let list = match value.ty {
                TypeRef::Func(_) | TypeRef::FuncExact(_) => &mut self.function_imports,
                TypeRef::Global(_) => &mut self.global_imports,
                TypeRef::Table(_) => &mut self.table_imports,
                TypeRef::Memory(_) => &mut self.memory_imports,
                TypeRef::Tag(_) => &mut self.tag_imports,
            };
            let range = start as usize..end as usize;
            list.push(Entry { value, range });
        }
        Ok(())
    }

    pub fn section(&self, id: u8) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.id == id)
    }

    pub fn custom_section(&self, name: &str) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.name == name)
    }

    pub fn reader(&self, section: &Section) -> BinaryReader<'a> {
        reader_of(self.bytes, section.content.clone())
    }

    /// The encoding of each type. An object has no recursive groups, so equal signatures have equal bytes.
    pub fn signatures(&self) -> Result<Vec<&'a [u8]>> {
        let Some(section) = self.section(section_id::TYPE) else {
            return Ok(Vec::new());
        };
        let groups = entries::<RecGroup>(self.reader(section))?;
        Ok(groups.into_iter().map(|group| &self.bytes[group.range]).collect())
    }
}

impl Entry<Data<'_>> {
    /// Where the segment's bytes are, after its header.
    pub fn content(&self) -> Range<usize> {
        self.range.end - self.value.data.len()..self.range.end
    }
}

/// Reads only the headers.
pub fn sections(bytes: &[u8]) -> Result<Vec<Section<'_>>> {
    let mut reader = BinaryReader::new(bytes, 0);
    reader.read_bytes(MAGIC.len())?;
    match reader.read_u32()? {
        CORE_MODULE => {}
        version if version >> LAYER_SHIFT == 1 => return Err(Error::new(WasmProblem::Component)),
        version => return Err(Error::at(MAGIC.len(), WasmProblem::Version(version))),
    }
    let mut sections = Vec::new();
    while !reader.eof() {
        let start = reader.current_position();
        let id = reader.read_u8()?;
        let content = reader.read_reader();
        let content = content.map_err(|_| Error::at(start, WasmProblem::CutOffSection))?;
        let end = reader.current_position();
        let (name, length) = if id == section_id::CUSTOM {
            let custom = CustomSectionReader::new(content)?;
            (custom.name(), custom.data().len())
        } else {
            ("", content.bytes_remaining())
        };
        sections.push(Section {
            id,
            name,
            whole: start..end,
            content: end - length..end,
        });
    }
    Ok(sections)
}

pub fn reader_of(bytes: &[u8], range: Range<usize>) -> BinaryReader<'_> {
    let start = range.start as u64;
    BinaryReader::new(&bytes[range], start)
}

fn entries<'a, T: FromReader<'a>>(reader: BinaryReader<'a>) -> Result<Vec<Entry<T>>> {
    entries_of(SectionLimited::new(reader)?)
}

pub fn entries_of<'a, T: FromReader<'a>>(list: SectionLimited<'a, T>) -> Result<Vec<Entry<T>>> {
    let mut values = list.into_iter();
    let mut start = values.original_position() as usize;
    let mut entries = Vec::new();
    while let Some(value) = values.next() {
        let end = values.original_position() as usize;
        entries.push(Entry {
            value: value?,
            range: start..end,
        });
        start = end;
    }
    Ok(entries)
}

/// The entry of `list` that an index at the offset `at` names.
pub fn lookup<T>(list: &[T], of: WasmIndex, index: u32, at: usize) -> Result<&T> {
    let entry = list.get(index as usize);
    entry.ok_or_else(|| Error::at(at, WasmProblem::Index { of, index }))
}

impl From<wasmparser::Error> for Error {
    fn from(error: wasmparser::Error) -> Self {
        let cause = error.message().to_owned();
        Self::at(error.offset() as usize, WasmProblem::Malformed { cause })
    }
}
