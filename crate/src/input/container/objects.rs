//! The section of an ELF, Mach-O, COFF or WebAssembly object that holds bitcode.

use object::{File, FileKind, Object, ObjectSection};

use super::in_lower_case;
use crate::diagnostic::{Error, Result};

/// From `-fembed-bitcode` and rustc, from `-ffat-lto-objects`, and the former on Apple's targets.
const SECTIONS: [&[u8]; 3] = [b".llvmbc", b".llvm.lto", b"__bitcode"];
const WASM_MAGIC: &[u8] = b"\0asm\x01\0\0\0";

pub fn is_object(bytes: &[u8]) -> bool {
    bytes.starts_with(WASM_MAGIC) || FileKind::parse(bytes).is_ok_and(|kind| kind != FileKind::Archive)
}

/// Empty if there is none.
pub fn bitcode_section(bytes: &[u8]) -> Result<&[u8]> {
    if bytes.starts_with(WASM_MAGIC) {
        return wasm_section(bytes);
    }
    if matches!(
        FileKind::parse(bytes),
        Ok(FileKind::MachOFat32 | FileKind::MachOFat64)
    ) {
        return Err(
            Error::new("this is a universal file, with code for several architectures")
                .with_help("take one of them out with `lipo -thin ARCH FILE -output ONE`"),
        );
    }
    let corrupt = |offset: u64, problem: object::Error| {
        let offset = offset.min(bytes.len() as u64) as usize;
        Error::at(
            offset,
            format!(
                "this object file is cut off or corrupt: {}",
                in_lower_case(&problem)
            ),
        )
    };
    let file = File::parse(bytes).map_err(|problem| corrupt(0, problem))?;
    let section = file
        .sections()
        .find(|section| section.name_bytes().is_ok_and(|name| SECTIONS.contains(&name)));
    let Some(section) = section else { return Ok(&[]) };
    section
        .data()
        .map_err(|problem| corrupt(section.file_range().map_or(0, |(start, _)| start), problem))
}

/// A section is a kind and a length. One of kind 0 starts with its name.
fn wasm_section(bytes: &[u8]) -> Result<&[u8]> {
    let mut rest = &bytes[WASM_MAGIC.len()..];
    while let [kind, after_kind @ ..] = rest {
        let corrupt = || {
            Error::at(
                bytes.len() - rest.len(),
                "this object file is cut off or corrupt: a section does not fit",
            )
        };
        let (section, after) = counted(after_kind).ok_or_else(corrupt)?;
        if *kind == 0 {
            let (name, content) = counted(section).ok_or_else(corrupt)?;
            if SECTIONS.contains(&name) {
                return Ok(content);
            }
        }
        rest = after;
    }
    Ok(&[])
}

/// Splits off as many bytes as the LEB128 number before them says.
fn counted(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    const LONGEST: usize = 5;
    let digits = bytes.iter().take(LONGEST).position(|byte| byte & 0x80 == 0)? + 1;
    let count = bytes[..digits]
        .iter()
        .rev()
        .fold(0u64, |count, byte| count << 7 | u64::from(byte & 0x7F));
    bytes[digits..].split_at_checked(usize::try_from(count).ok()?)
}
