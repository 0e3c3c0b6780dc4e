//! Tells the inputs that only a linker of machine code can take. Every build knows them, even one that cannot read them.

use object::read::archive::ArchiveFile;

use super::container::bitcode_section;
use crate::llvm::bitcode::is_bitcode;

/// Where a tar has `ustar`.
const TAR_MAGIC_OFFSET: usize = 257;

pub fn is_tar(bytes: &[u8]) -> bool {
    let has_header = bytes
        .get(TAR_MAGIC_OFFSET..)
        .is_some_and(|rest| rest.starts_with(b"ustar"));
    has_header && bytes[..TAR_MAGIC_OFFSET].contains(&0)
}

/// An ELF or WebAssembly file, or an archive of them, without any bitcode. A thin archive counts.
pub fn is_machine_code(bytes: &[u8]) -> bool {
    let Ok(archive) = ArchiveFile::parse(bytes) else {
        return is_object(bytes) && !has_bitcode(bytes);
    };
    let has_thin_members = archive.is_thin() && archive.members().next().is_some();
    let members = archive.members().map_while(Result::ok);
    let mut contents = members.filter_map(|member| member.data(bytes).ok()).peekable();
    let is_one_of_objects = has_thin_members || contents.peek().is_some_and(|first| is_object(first));
    is_one_of_objects && !contents.any(has_bitcode)
}

fn is_object(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7FELF") || bytes.starts_with(b"\0asm")
}

fn has_bitcode(bytes: &[u8]) -> bool {
    is_bitcode(bytes) || is_object(bytes) && bitcode_section(bytes).is_ok_and(is_bitcode)
}
