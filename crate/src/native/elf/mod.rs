//! ELF: its objects and shared libraries, and the way in which lld links them.

pub mod finished;
mod link;
mod machine;
mod object;
mod output;
mod relocations;
mod roots;
mod sections;
mod shared;
mod unwind;

use ::object::Endianness;
use ::object::elf::{self, FileHeader32, FileHeader64};
use ::object::read::elf::FileHeader;
use bytes::Bytes;

pub use link::link;

use super::model::{Object, Text};
use crate::diagnostic::{Error, InputProblem, NativeProblem, Result};

/// The offset of `EI_CLASS`.
const CLASS: usize = 4;
const CLASS_64: u8 = 2;

pub fn is_elf(bytes: &[u8]) -> bool {
    bytes.starts_with(&elf::ELFMAG)
}

fn is_64_bit(bytes: &[u8]) -> bool {
    bytes.get(CLASS) == Some(&CLASS_64)
}

/// The options that change how an object is read.
#[derive(Clone, Copy)]
pub struct Reading {
    /// False with `-O0`.
    pub merges: bool,
}

/// An object or a shared library.
pub fn read(bytes: Bytes, reading: Reading) -> Result<Object> {
    if is_64_bit(&bytes) {
        read_as::<FileHeader64<Endianness>>(&bytes, reading)
    } else {
        read_as::<FileHeader32<Endianness>>(&bytes, reading)
    }
}

fn read_as<Elf: FileHeader<Endian = Endianness>>(bytes: &Bytes, reading: Reading) -> Result<Object> {
    let header = Elf::parse(&bytes[..]).or_corrupt(0)?;
    let endian = header.endian().or_corrupt(0)?;
    match header.e_type(endian) {
        elf::ET_REL => object::read(bytes, header, endian, reading),
        elf::ET_DYN => shared::read(bytes, header, endian),
        _ => Err(Error::new(NativeProblem::ProgramAmongObjects)),
    }
}

/// The offset of something that lies inside a file.
fn offset_in<T: ?Sized>(file: &[u8], part: &T) -> usize {
    std::ptr::from_ref(part).addr() - file.as_ptr().addr()
}

/// `name` lies inside the file.
fn text_in(file: &[u8], name: &[u8]) -> Text {
    if name.is_empty() {
        return Text::default();
    }
    Text::in_file(offset_in(file, name), name.len())
}

#[cold]
fn corrupt(offset: usize, cause: impl ToString) -> Error {
    let cause = cause.to_string();
    Error::at(offset, InputProblem::CorruptObject { cause })
}

trait OrCorrupt<T> {
    fn or_corrupt(self, offset: usize) -> Result<T>;
}

impl<T> OrCorrupt<T> for ::object::Result<T> {
    #[inline]
    fn or_corrupt(self, offset: usize) -> Result<T> {
        self.map_err(|cause| corrupt(offset, cause))
    }
}
