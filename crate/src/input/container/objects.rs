//! The section of an ELF, Mach-O, COFF or WebAssembly object that holds bitcode.

use object::{File, FileKind, Object, ObjectSection};
use wasmparser::{BinaryReader, CustomSectionReader};

use crate::diagnostic::{Error, InputProblem, Result};
use crate::llvm::bitcode::is_bitcode;

/// From `-fembed-bitcode` and rustc, from `-ffat-lto-objects`, and the former on Apple's targets.
const SECTIONS: [&[u8]; 3] = [b".llvmbc", FAT_SECTION, b"__bitcode"];
const FAT_SECTION: &[u8] = b".llvm.lto";
const WASM_HEADER: &[u8] = b"\0asm\x01\0\0\0";
/// A component counts as an object, so that the reader of WebAssembly refuses it by name.
const COMPONENT_HEADER: &[u8] = b"\0asm\x0d\0\x01\0";
const WASM_CUSTOM_SECTION: u8 = 0;

pub fn is_object(bytes: &[u8]) -> bool {
    let is_wasm = bytes.starts_with(WASM_HEADER) || bytes.starts_with(COMPONENT_HEADER);
    is_wasm || FileKind::parse(bytes).is_ok_and(|kind| kind != FileKind::Archive)
}

/// Why an object has bitcode beside its machine code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Embedded {
    /// For a linker that is told to take it.
    FatObject,
    Other,
}

/// `None` for any file but a sound object that has bitcode.
pub fn embedded_bitcode(bytes: &[u8]) -> Option<(Embedded, &[u8])> {
    let found = is_object(bytes).then(|| bitcode_section(bytes).ok())?;
    found.filter(|(_, content)| is_bitcode(content))
}

/// Empty if there is none.
pub fn bitcode_section(bytes: &[u8]) -> Result<(Embedded, &[u8])> {
    if bytes.starts_with(WASM_HEADER) {
        let content = wasm_section(bytes).map_err(|cause| corrupt(bytes, cause.offset(), cause.message()))?;
        return Ok((Embedded::Other, content));
    }
    if let Ok(FileKind::MachOFat32 | FileKind::MachOFat64) = FileKind::parse(bytes) {
        return Err(Error::new(InputProblem::UniversalBinary));
    }
    let file = File::parse(bytes).map_err(|cause| corrupt(bytes, 0, cause))?;
    for section in file.sections() {
        let name = section.name_bytes().unwrap_or_default();
        if SECTIONS.contains(&name) {
            let start = section.file_range().map_or(0, |(start, _)| start);
            let content = section.data().map_err(|cause| corrupt(bytes, start, cause))?;
            let purpose = if name == FAT_SECTION {
                Embedded::FatObject
            } else {
                Embedded::Other
            };
            return Ok((purpose, content));
        }
    }
    Ok((Embedded::Other, &[]))
}

/// Reads only the headers of sections, so that the decoders of their contents are not linked.
fn wasm_section(bytes: &[u8]) -> wasmparser::Result<&[u8]> {
    let mut reader = BinaryReader::new(bytes, 0);
    reader.read_bytes(WASM_HEADER.len())?;
    while !reader.eof() {
        let id = reader.read_u8()?;
        let content = reader.read_reader()?;
        if id == WASM_CUSTOM_SECTION {
            let section = CustomSectionReader::new(content)?;
            if SECTIONS.contains(&section.name().as_bytes()) {
                return Ok(section.data());
            }
        }
    }
    Ok(&[])
}

fn corrupt(bytes: &[u8], offset: u64, cause: impl ToString) -> Error {
    let offset = offset.min(bytes.len() as u64) as usize;
    let cause = cause.to_string();
    Error::at(offset, InputProblem::CorruptObject { cause })
}
