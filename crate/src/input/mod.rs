//! The front door: one input's bytes in, its modules out. The format is detected from the content.

mod container;
mod foreign;
mod paste;
mod textual;
mod value_tree;

use bytes::Bytes;

pub use paste::{RunOptions, Stages};

use crate::base::Location;
use crate::base::limits::MAX_INPUT_BYTES;
use crate::diagnostic::{Error, Result};
use crate::llvm::{ParsedModule, bitcode};
use crate::rules::RuleChoice;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Settings {
    pub rules: RuleChoice,
    /// Counted from 1. An input without stages ignores it.
    pub stage: Option<u32>,
}

/// What one input holds.
#[derive(Default)]
pub struct Reading {
    /// Never empty. Findings about the input as a whole are in the first.
    pub modules: Vec<ParsedModule>,
    pub stages: Stages,
    /// The options that match a test's `RUN` line.
    pub run_options: Option<RunOptions>,
}

/// Every error has its `location`: with a line in text, with only an offset in a binary file, and at offset 0
/// with `offset` unset if it is about the input as a whole. `progress` is told how many bytes have been read.
pub fn read(
    name: &str,
    bytes: Bytes,
    settings: &Settings,
    progress: &mut dyn FnMut(usize),
) -> Result<Reading> {
    detect(name, bytes, settings, progress).map_err(|mut error| {
        let offset = error.offset.unwrap_or(0);
        error.location.get_or_insert_with(|| Location {
            file: name.to_owned(),
            offset,
            line: None,
        });
        error
    })
}

fn detect(name: &str, bytes: Bytes, settings: &Settings, progress: &mut dyn FnMut(usize)) -> Result<Reading> {
    check_size(bytes.len())?;
    if bitcode::is_bitcode(&bytes) {
        let modules = bitcode::read(name, bytes, &settings.rules)?
            .into_iter()
            .map(ParsedModule::from)
            .collect();
        return Ok(Reading {
            modules,
            ..Reading::default()
        });
    }
    if container::is_container(&bytes) {
        return Ok(Reading {
            modules: container::read(name, bytes, &settings.rules, progress)?,
            ..Reading::default()
        });
    }
    if let Some(foreign) = foreign::guess_binary(&bytes) {
        return Err(foreign.error());
    }
    textual::read(name, bytes, settings, progress)
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_INPUT_BYTES {
        return Ok(());
    }
    let limit = if MAX_INPUT_BYTES >= 1 << 30 {
        "1 GiB".to_owned()
    } else {
        format!("{} MiB", MAX_INPUT_BYTES >> 20)
    };
    let elsewhere = if cfg!(target_arch = "wasm32") {
        ", or use the command line, which takes 1 GiB"
    } else {
        ""
    };
    Err(
        Error::new(format!("the input is larger than the limit of {limit}")).with_help(format!(
            "give bitcode, which is several times smaller than text, or leave out debug info{elsewhere}"
        )),
    )
}
