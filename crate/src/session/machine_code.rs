//! The way of inputs that are machine code, which the linker's collector takes whole.

use super::{File, Language, Settings};
use crate::diagnostic::Result;
use crate::input::machine_code::{is_machine_code, is_tar};

/// The program, and for each of its modules the index of its file. `None` if the files are for another language.
#[cfg(feature = "native")]
pub fn load(files: &[File], settings: &Settings) -> Result<Option<(Language, Vec<usize>)>> {
    use crate::native::{self, script};
    use crate::query::names::name_matcher;

    // Any text may be what a linker's option names.
    let is_for_linker = |file: &File| {
        is_machine_code(&file.bytes)
            || script::looks_like_script(&file.bytes)
            || !settings.linker_args.is_empty() && script::is_text(&file.bytes)
    };
    let has_recording = files.iter().any(|file| is_tar(&file.bytes));
    let has_machine_code = || files.iter().any(|file| is_machine_code(&file.bytes));
    if !(has_recording || has_machine_code() && files.iter().all(is_for_linker)) {
        return Ok(None);
    }
    let copy = |file: &File| native::files::File {
        name: file.name.clone(),
        bytes: file.bytes.clone(),
    };
    let files: Vec<_> = files.iter().map(copy).collect();
    let matcher = name_matcher(&settings.keep);
    let keep = (!settings.keep.is_empty()).then_some(&matcher as &dyn Fn(&[u8]) -> bool);
    let program = native::load(&files, &settings.linker_args, keep)?;
    let input_of_module = program.input_of_module();
    Ok(Some((Language::Native(program.into()), input_of_module)))
}

#[cfg(not(feature = "native"))]
pub fn load(files: &[File], settings: &Settings) -> Result<Option<(Language, Vec<usize>)>> {
    use crate::diagnostic::{Error, NativeProblem};

    let is_for_linker = |file: &File| is_tar(&file.bytes) || is_machine_code(&file.bytes);
    if !settings.linker_args.is_empty() || files.iter().any(is_for_linker) {
        return Err(Error::new(NativeProblem::NotBuiltIn));
    }
    Ok(None)
}
