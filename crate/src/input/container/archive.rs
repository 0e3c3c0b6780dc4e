//! The members of an `ar` archive, which a Rust `.rlib` is too.

use bytes::Bytes;
use object::archive::MAGIC;
use object::read::archive::ArchiveFile;

use super::{Contents, modules_of};
use crate::diagnostic::{Error, FrontDoorFinding, InputProblem, Result};
use crate::rules::RuleChoice;

/// How the name starts of the member in which rustc describes a crate. It holds no code.
pub const RUST_METADATA: &str = "lib.rmeta";

pub fn read(
    name: &str,
    bytes: &Bytes,
    rules: &RuleChoice,
    progress: &mut dyn FnMut(usize),
) -> Result<Contents> {
    let archive = ArchiveFile::parse(&bytes[..]).map_err(|cause| corrupt(MAGIC.len(), cause))?;
    if archive.is_thin() {
        return Err(Error::new(InputProblem::ThinArchive));
    }

    let mut modules = Vec::new();
    let mut without_bitcode = Vec::new();
    let mut read_up_to = MAGIC.len();
    for member in archive.members() {
        let member = member.map_err(|cause| corrupt(read_up_to, cause))?;
        let (start, length) = member.file_range();
        let content = member
            .data(&bytes[..])
            .map_err(|cause| corrupt(start as usize, cause))?;
        let member_name = String::from_utf8_lossy(member.name());
        if !member_name.starts_with(RUST_METADATA) {
            let module_name = format!("{name}({member_name})");
            let found = modules_of(&module_name, &bytes.slice_ref(content), rules)?;
            if found.is_empty() {
                without_bitcode.push(member_name.into_owned());
            }
            modules.extend(found);
        }
        read_up_to = (start + length) as usize;
        progress(read_up_to);
    }

    check_index(&archive, bytes.len())?;

    let unseen = if !without_bitcode.is_empty() {
        Some(FrontDoorFinding::MembersWithoutBitcode(without_bitcode))
    } else if modules.is_empty() {
        Some(FrontDoorFinding::ArchiveWithoutCode)
    } else {
        None
    };
    Ok(Contents { modules, unseen })
}

/// An archive has no length of its own, so only its index can show that it ends before its last member.
fn check_index(archive: &ArchiveFile, length: usize) -> Result<()> {
    // The members are read without the index, so one that is damaged does no harm.
    let Ok(Some(symbols)) = archive.symbols() else {
        return Ok(());
    };
    for symbol in symbols.map_while(Result::ok) {
        if symbol.offset().0 >= length as u64 {
            let symbol = String::from_utf8_lossy(symbol.name()).into_owned();
            return Err(Error::at(length, InputProblem::ArchiveLacksMember { symbol }));
        }
    }
    Ok(())
}

fn corrupt(offset: usize, cause: object::Error) -> Error {
    let cause = cause.to_string();
    Error::at(offset, InputProblem::CorruptArchive { cause })
}
