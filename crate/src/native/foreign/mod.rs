//! Files that take part in a link through their symbol tables alone: bitcode, which another language reads, and
//! the objects of formats whose relocations are not read.

mod extraction;
mod opaque;
mod stand_ins;

pub use extraction::{extract_for_rustc, extract_generated_calls, extract_runtime_calls};

use super::Wishes;
use super::files::File;
use super::model::{InputFile, Link, Object};
use super::options::Options;
use crate::base::Format;
use crate::diagnostic::Result;
use crate::resolve::ForeignFile;

/// Whoever can read bitcode.
pub trait ForeignReader: Sync {
    /// `None` unless the file is to be taken as bitcode.
    fn read(&self, file: &File, options: &Options) -> Result<Option<ForeignFile>>;

    /// Whether a file is bitcode for WebAssembly.
    fn is_for_wasm(&self, file: &File) -> bool;

    /// The names that a file's code may call once it is compiled, although its symbol table lacks them.
    fn generated_calls(&self, file: &InputFile) -> Result<Vec<Vec<u8>>>;
}

/// `None` for a file that is left to the link's own format.
pub fn read(file: &File, options: &Options, bitcode: &dyn ForeignReader) -> Result<Option<Object>> {
    if let Some(table) = bitcode.read(file, options)? {
        return Ok(Some(stand_ins::object(table, file.bytes.clone(), options.flavor)));
    }
    opaque::read(&file.bytes)
}

/// Says what such files mean for a link whose names are resolved.
pub fn complete(link: &mut Link, wishes: &Wishes) {
    opaque::add_roots(link);
    // IR is mostly given without the C library.
    let mut formats = link.resolution.files.iter().map(|file| file.object().format);
    if !wishes.is_recorded && formats.any(|format| format == Format::Bitcode) {
        link.reports_undefined = false;
    }
}
