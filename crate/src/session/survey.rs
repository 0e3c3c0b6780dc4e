//! A first look at the inputs, which says whose rules link them.

use super::{File, Linker, Settings};
use crate::base::{file_name, is_tar};
use crate::diagnostic::{Error, NativeProblem, Result};
use crate::input::is_container;
use crate::input::machine_code::{Objects, resembles_input};
use crate::llvm::bitcode::is_bitcode;

pub struct Survey {
    /// For each file, whether it is text or bitcode by itself. Any linker takes such a file as IR.
    pub is_ir: Vec<bool>,
    objects: Objects,
    /// The first recorded link, linker script or option of the linker.
    only_for_lld: Option<String>,
    is_recorded: bool,
}

impl Survey {
    pub fn new(files: &[File], linker_args: &[String]) -> Self {
        let mut survey = Self {
            is_ir: vec![false; files.len()],
            objects: Objects::default(),
            only_for_lld: linker_args.first().cloned(),
            is_recorded: false,
        };
        for (index, file) in files.iter().enumerate() {
            let is_recording = is_tar(&file.bytes);
            survey.is_recorded |= is_recording;
            if is_bitcode(&file.bytes) {
                survey.is_ir[index] = true;
            } else if !is_recording && is_container(&file.bytes) {
                survey.objects.add(&file.bytes);
            } else if is_recording || files.len() > 1 && is_for_linker(file, linker_args) {
                survey.only_for_lld.get_or_insert_with(|| file.name.clone());
            } else {
                survey.is_ir[index] = true;
            }
        }
        survey
    }

    /// `modules` is how many the files of IR hold.
    pub fn linker(&self, settings: &Settings, modules: usize) -> Result<Linker> {
        let has_several_modules = modules + self.objects.bitcode > 1;
        let is_whole_program = !settings.keep.is_empty() && (has_several_modules || self.objects.both > 0);
        match (settings.linker, &self.only_for_lld) {
            (Some(Linker::LlvmLink), Some(name)) => Err(Error::new(NativeProblem::OnlyForLld(name.clone()))),
            (Some(linker), _) => Ok(linker),
            (None, Some(_)) => Ok(Linker::Lld),
            (None, None) if self.objects.machine_code > 0 || is_whole_program => Ok(Linker::Lld),
            (None, None) => Ok(Linker::LlvmLink),
        }
    }

    /// Whether some of the loose code exists only as IR. Then the question is one about IR, and the bitcode that is
    /// embedded in machine code is read in its place.
    #[cfg(feature = "native")]
    pub fn has_only_ir_somewhere(&self) -> bool {
        !self.is_recorded && (self.objects.bitcode > 0 || self.is_ir.contains(&true))
    }
}

/// Whether a text is a script, or a file that an option names.
fn is_for_linker(file: &File, linker_args: &[String]) -> bool {
    let name = file_name(&file.name);
    let is_named = !name.is_empty() && linker_args.iter().any(|argument| argument.contains(name));
    looks_like_script(&file.bytes) || is_named && !resembles_input(&file.bytes)
}

#[cfg(feature = "native")]
fn looks_like_script(bytes: &[u8]) -> bool {
    crate::native::script::looks_like_script(bytes) || bytes.starts_with(crate::native::wasm::STUB_MAGIC)
}

/// This build cannot tell, and leaves whatever may be one to a build that can.
#[cfg(not(feature = "native"))]
fn looks_like_script(bytes: &[u8]) -> bool {
    !resembles_input(bytes)
}
