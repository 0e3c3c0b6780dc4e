//! Tells what sorts of code an input has, from which the linker is chosen. Every build knows that, even one that
//! cannot read machine code.

use object::FileKind;
use object::read::archive::ArchiveFile;

use super::container::{RUST_METADATA, embedded_bitcode, is_object};
use super::paste::head;
use super::paste::lines::{holds_input, lines, resembles_ir};
use crate::llvm::bitcode::is_bitcode;

/// How many objects, or members of archives, there are of each sort.
#[derive(Debug, Clone, Copy, Default)]
pub struct Objects {
    pub bitcode: usize,
    pub machine_code: usize,
    /// Machine code with its bitcode embedded.
    pub both: usize,
}

impl Objects {
    /// Counts those of an archive or an object. What a thin archive holds is not known, and counts as machine code.
    pub fn add(&mut self, bytes: &[u8]) {
        let Ok(archive) = ArchiveFile::parse(bytes) else {
            return self.add_object(bytes);
        };
        self.machine_code += usize::from(archive.is_thin() && archive.members().next().is_some());
        for member in archive.members().map_while(Result::ok) {
            if !member.name().starts_with(RUST_METADATA.as_bytes()) {
                self.add_object(member.data(bytes).unwrap_or_default());
            }
        }
    }

    fn add_object(&mut self, bytes: &[u8]) {
        if is_bitcode(bytes) {
            self.bitcode += 1;
        } else if embedded_bitcode(bytes).is_some() {
            self.both += 1;
        } else if is_object(bytes) && !matches!(FileKind::parse(bytes), Ok(FileKind::CoffImport)) {
            self.machine_code += 1;
        }
    }
}

/// Whether the start of a text has a line of IR or of a value tree.
pub fn resembles_input(text: &[u8]) -> bool {
    holds_input(head(text)) || lines(head(text)).any(|line| resembles_ir(line.text))
}
