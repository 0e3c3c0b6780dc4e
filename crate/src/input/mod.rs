//! The front door: one input's bytes in, its modules out. The format is detected from the content.

mod container;
mod foreign;
pub mod machine_code;
mod paste;
mod textual;

use bytes::Bytes;

pub use crate::base::{ByteOrderMark, decode};
pub use crate::llvm::text::HeadStart;
pub use container::is_container;
#[cfg(feature = "native")]
pub use container::{Embedded, embedded_bitcode};
pub use paste::{Stages, Vanished};

use crate::base::limits::{MAX_INPUT_BYTES, MAX_IR_BYTES};
use crate::base::{Location, MappedText};
use crate::diagnostic::{Error, InputProblem, Result, RunOptions};
use crate::llvm::{ParsedModule, bitcode};
use crate::rules::RuleChoice;
use crate::zig;

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub bytes: Bytes,
    pub head_start: HeadStart,
}

impl PartialEq for File {
    /// Does not compare a large buffer with itself.
    fn eq(&self, other: &Self) -> bool {
        let is_same_buffer = self.bytes.as_ptr_range() == other.bytes.as_ptr_range();
        self.name == other.name && (is_same_buffer || self.bytes == other.bytes)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Settings {
    pub rules: RuleChoice,
    /// Counted from 1. An input without stages ignores it.
    pub stage: Option<u32>,
}

/// One module, which can still be given findings.
pub enum Parsed {
    Llvm(Box<ParsedModule>),
    Zig(Box<zig::Tree>),
}

impl From<ParsedModule> for Parsed {
    fn from(module: ParsedModule) -> Self {
        Self::Llvm(Box::new(module))
    }
}

/// What one input holds.
#[derive(Default)]
pub struct Reading {
    /// Never empty. Findings about the input as a whole are in the first.
    pub modules: Vec<Parsed>,
    pub stages: Stages,
    /// The options that match a test's `RUN` line.
    pub run_options: Option<RunOptions>,
}

/// Every error has its `location`: with a line in text, with only an offset in a binary file, and at offset 0
/// with `offset` unset if it is about the input as a whole. `progress` is told how many bytes have been read.
pub fn read(file: &File, settings: &Settings, progress: &mut dyn FnMut(usize)) -> Result<Reading> {
    detect(file, settings, progress).map_err(|error| located_in_file(error, &file.name))
}

fn detect(file: &File, settings: &Settings, progress: &mut dyn FnMut(usize)) -> Result<Reading> {
    let File { name, bytes, .. } = file;
    check_ir_size(bytes.len())?;
    let modules: Vec<ParsedModule> = if bitcode::is_bitcode(bytes) {
        let modules = match bitcode::read(name, bytes.clone(), &settings.rules) {
            Err(_) if foreign::has_converted_line_ends(bytes) => {
                return Err(Error::new(InputProblem::BinarySavedAsText));
            }
            result => result?,
        };
        modules.into_iter().map(ParsedModule::from).collect()
    } else if is_container(bytes) {
        container::read(name, bytes.clone(), &settings.rules, progress)?
    } else {
        return textual::read(file, settings, progress);
    };
    Ok(Reading {
        modules: modules.into_iter().map(Parsed::from).collect(),
        ..Reading::default()
    })
}

/// Whether an input can give several modules or machine code. It parses nothing.
pub fn may_need_linking(bytes: &Bytes, stage: Option<u32>) -> bool {
    if bitcode::is_bitcode(bytes) {
        return bitcode::has_several_modules(bytes);
    }
    if is_container(bytes) {
        return true;
    }
    let mut notes = paste::Notes::default();
    let text = MappedText::unchanged(decode(bytes.clone()).text);
    paste::choose_stage(text, stage, &mut notes)
        .is_ok_and(|(_, text)| paste::parts(text, &mut notes).len() > 1)
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_INPUT_BYTES {
        return Err(Error::new(InputProblem::TooLarge));
    }
    Ok(())
}

pub fn check_ir_size(bytes: usize) -> Result<()> {
    if bytes > MAX_IR_BYTES {
        return Err(Error::new(InputProblem::TooMuchIr));
    }
    Ok(())
}

/// Gives an error that has no location yet one without a line.
fn located_in_file(mut error: Error, name: &str) -> Error {
    if error.location.is_none() {
        error.location = Some(Location {
            file: name.to_owned(),
            offset: error.offset.unwrap_or(0),
            line: None,
        });
    }
    error
}
