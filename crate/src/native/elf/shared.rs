//! What a shared library defines and needs. See `SharedFile::parse` in lld's ELF/InputFiles.cpp.

use bytes::Bytes;
use object::read::elf::{FileHeader, Sym, VersionTable};
use object::{Endianness, elf};

use super::object::{binding, kind};
use super::{OrCorrupt, offset_in, text_in};
use crate::base::Format;
use crate::diagnostic::Result;
use crate::native::model::{Home, Object, Symbol, Text};

/// A definition of version V is listed as `f@V` and, if V is the default, as `f`. A use is listed as it is written.
pub fn read<Elf: FileHeader<Endian = Endianness>>(
    bytes: &Bytes,
    header: &Elf,
    endian: Endianness,
) -> Result<Object> {
    let data = &bytes[..];
    let table_offset = header.e_shoff(endian).into().min(data.len() as u64) as usize;
    let sections = header.sections(endian, data).or_corrupt(table_offset)?;
    let symbols = sections
        .symbols(endian, data, elf::SHT_DYNSYM)
        .or_corrupt(table_offset)?;
    let versions = sections
        .versions(endian, data)
        .or_corrupt(table_offset)?
        .unwrap_or_default();

    let mut library = Object::empty(Format::SharedLibrary, bytes.clone());
    let mut made_names = Vec::new();
    for (index, raw) in symbols.enumerate().filter(|(_, raw)| !raw.is_local()) {
        let at = offset_in(data, raw);
        let name = symbols.symbol_name(endian, raw).or_corrupt(at)?;
        let is_defined = raw.st_shndx(endian) != elf::SHN_UNDEF;
        let version_index = versions.version_index(endian, index);
        let version = VersionTable::version(&versions, version_index.index()).or_corrupt(at)?;
        let symbol = Symbol {
            name: text_in(data, name),
            home: if is_defined {
                Home::Absolute
            } else {
                Home::Undefined
            },
            kind: kind(raw, name),
            binding: binding(raw),
            ..Symbol::default()
        };
        let has_plain_name = if is_defined {
            !version_index.is_hidden()
        } else {
            version.is_none()
        };
        if has_plain_name {
            library.symbols.push(symbol);
        }
        if let Some(version) = version {
            let name = Text::made(&mut made_names, &[name, b"@", version.name()].concat());
            library.symbols.push(Symbol { name, ..symbol });
        }
    }
    library.made_names = made_names.into();
    Ok(library)
}
