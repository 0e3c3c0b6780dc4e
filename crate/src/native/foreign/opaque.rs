//! Mach-O and COFF objects. Their relocations are not read, so a loaded one keeps all that it defines or uses.

use bytes::Bytes;
use foldhash::HashMap;
use object::{
    BinaryFormat, FileKind, Object as _, ObjectComdat, ObjectKind, ObjectSection, ObjectSymbol, SectionKind,
};

use crate::base::Format;
use crate::diagnostic::{Error, InputProblem, NativeProblem, Result};
use crate::liveness::{LinkerRoot, References};
use crate::native::model::{
    Binding, FileSymbol, Home, Link, Object, Root, Section, SectionFlags, SectionIndex, Symbol, SymbolKind,
    Target, Text,
};

/// `None` for a file of another format. An import member of a COFF archive is one: its name stays a declaration.
pub fn read(bytes: &Bytes) -> Result<Option<Object>> {
    let format = match FileKind::parse(&bytes[..]) {
        Ok(FileKind::MachO32 | FileKind::MachO64) => Format::MachO,
        Ok(FileKind::Coff | FileKind::CoffBig) => Format::Coff,
        Ok(FileKind::MachOFat32 | FileKind::MachOFat64) => {
            return Err(Error::new(InputProblem::UniversalBinary));
        }
        _ => return Ok(None),
    };
    let file = object::File::parse(&bytes[..]).map_err(corrupt)?;
    if file.kind() != ObjectKind::Relocatable {
        return Err(Error::new(NativeProblem::NotForThisLinker));
    }
    let mut reader = Reader {
        file: &file,
        object: Object::empty(format, bytes.clone()),
        names: Vec::new(),
        sections: HashMap::default(),
    };
    reader
        .add_sections()
        .and_then(|()| reader.add_symbols())
        .map_err(corrupt)?;
    reader.object.made_names = reader.names.into();
    Ok(Some(reader.object))
}

pub fn add_roots(link: &mut Link) {
    let resolution = &link.resolution;
    for &file in &resolution.load_order {
        let object = resolution.object(file);
        if !matches!(object.format, Format::MachO | Format::Coff) {
            continue;
        }
        link.references = References::Partial;
        link.reports_undefined = false;
        let sections = object
            .sections
            .ids()
            .map(|section| Target::Section(file, section));
        let symbols = object
            .symbols
            .ids()
            .map(|symbol| Target::Symbol(FileSymbol { file, symbol }));
        link.roots.extend(sections.chain(symbols).map(|target| Root {
            target,
            reason: LinkerRoot::Opaque,
            line: None,
        }));
    }
}

fn corrupt(cause: object::Error) -> Error {
    let cause = cause.to_string();
    Error::at(0, InputProblem::CorruptObject { cause })
}

struct Reader<'a> {
    file: &'a object::File<'a>,
    object: Object,
    names: Vec<u8>,
    /// The sections that are in the program's image, each with its address.
    sections: HashMap<object::SectionIndex, (SectionIndex, u64)>,
}

impl Reader<'_> {
    fn add_sections(&mut self) -> object::Result<()> {
        for section in self.file.sections() {
            let flags = match section.kind() {
                SectionKind::Text => SectionFlags::CODE,
                SectionKind::Data | SectionKind::Tls | SectionKind::TlsVariables => SectionFlags::WRITABLE,
                SectionKind::UninitializedData | SectionKind::UninitializedTls => {
                    SectionFlags::WRITABLE | SectionFlags::ZEROED
                }
                SectionKind::ReadOnlyData
                | SectionKind::ReadOnlyDataWithRel
                | SectionKind::ReadOnlyString => SectionFlags::empty(),
                _ => continue,
            };
            // This checks that the section lies inside the file.
            section.data()?;
            let index = self.object.sections.push(Section {
                name: Text::made(&mut self.names, section.name_bytes()?),
                size: section.size(),
                offset: section.file_range().map_or(0, |(start, _)| start as u32),
                number: section.index().0 as u32,
                flags: flags | SectionFlags::MARKED | SectionFlags::ALLOCATED,
                ..Section::default()
            });
            self.sections.insert(section.index(), (index, section.address()));
        }
        Ok(())
    }

    fn add_symbols(&mut self) -> object::Result<()> {
        let in_comdats: foldhash::HashSet<_> =
            self.file.comdats().flat_map(|comdat| comdat.sections()).collect();
        for symbol in self.file.symbols() {
            let place = symbol
                .section_index()
                .and_then(|section| self.sections.get(&section));
            let (home, value) = match place {
                _ if matches!(
                    symbol.kind(),
                    object::SymbolKind::Section | object::SymbolKind::File
                ) =>
                {
                    continue;
                }
                Some(&(section, address)) => {
                    (Home::Section(section), symbol.address().saturating_sub(address))
                }
                None if symbol.is_local() => continue,
                None if symbol.is_undefined() => (Home::Undefined, 0),
                None => (Home::Absolute, 0),
            };
            // Only one copy of a COFF comdat is linked, as of weak definitions.
            let is_weak = symbol.is_weak()
                || symbol.is_common()
                || symbol
                    .section_index()
                    .is_some_and(|section| in_comdats.contains(&section));
            let name = self.undecorated(symbol.name_bytes()?);
            self.object.symbols.push(Symbol {
                name: Text::made(&mut self.names, name),
                home,
                value,
                kind: match symbol.kind() {
                    // Mach-O's labels for the starts of sections.
                    _ if name.starts_with(b"ltmp") => SymbolKind::Marker,
                    _ if home == Home::Undefined => SymbolKind::Untyped,
                    object::SymbolKind::Text => SymbolKind::Function,
                    _ => SymbolKind::Variable,
                },
                binding: match (symbol.is_local(), is_weak) {
                    (true, _) => Binding::Local,
                    (false, true) => Binding::Weak,
                    (false, false) => Binding::Global,
                },
                ..Symbol::default()
            });
        }
        Ok(())
    }

    /// As IR has it.
    fn undecorated<'n>(&self, name: &'n [u8]) -> &'n [u8] {
        let has_prefix = self.file.format() == BinaryFormat::MachO
            || self.file.architecture() == object::Architecture::I386;
        name.strip_prefix(b"_").filter(|_| has_prefix).unwrap_or(name)
    }
}
