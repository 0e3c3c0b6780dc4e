//! Hands the inputs to lld's resolution, and makes a program of what it loads.

use super::cache::ParsedInput;
use super::language::FrozenModule;
use super::survey::Survey;
use super::{Language, Settings};
use crate::diagnostic::Result;
use crate::rules::RuleChoice;

pub struct Linked {
    pub language: Language,
    /// For each module, the index of its file.
    pub input_of_module: Vec<usize>,
    /// Every module of IR, those in archives and recordings too.
    pub modules: Vec<FrozenModule>,
}

/// `parsed` has one entry for each file, with modules if it is IR.
#[cfg(feature = "native")]
pub fn link(
    parsed: &[ParsedInput],
    survey: &Survey,
    rules: &RuleChoice,
    settings: &Settings,
) -> Result<Linked> {
    use super::mixed::{BitcodeReader, MixedProgram};
    use crate::query::names::name_matcher;
    use crate::{llvm, native};

    let mut reader = BitcodeReader::new(rules, survey.has_only_ir_somewhere());
    let mut files = Vec::new();
    for (index, ParsedInput { file, modules, .. }) in parsed.iter().enumerate() {
        if !modules.is_empty() {
            let units: Result<_> = modules.iter().map(FrozenModule::unit).collect();
            let units = units.map_err(|error| error.in_input(index))?;
            reader.add_given(&file.name, &file.bytes, units);
        }
        files.push(native::files::File {
            name: file.name.clone(),
            bytes: file.bytes.clone(),
        });
    }
    let matcher = name_matcher(&settings.keep);
    let keep = (!settings.keep.is_empty()).then_some(&matcher as &dyn Fn(&[u8]) -> bool);
    let program = native::load(&files, &settings.linker_args, keep, &reader)?;

    let modules: Vec<FrozenModule> = reader.units().into_iter().map(FrozenModule::Llvm).collect();
    if modules.is_empty() {
        return Ok(Linked {
            input_of_module: program.input_of_module(),
            language: Language::Native(program.into()),
            modules,
        });
    }
    let pointers: Vec<_> = modules.iter().map(FrozenModule::pointers).collect();
    let rules = rules.resolve(llvm::link::pointers(&pointers));
    let program =
        MixedProgram::new(program, &reader, rules).map_err(|error| native::in_its_input(error, &files))?;
    Ok(Linked {
        input_of_module: program.input_of_module(),
        language: Language::Mixed(program.into()),
        modules,
    })
}

#[cfg(not(feature = "native"))]
pub fn link(_: &[ParsedInput], _: &Survey, _: &RuleChoice, _: &Settings) -> Result<Linked> {
    Err(crate::diagnostic::Error::new(
        crate::diagnostic::NativeProblem::NotBuiltIn,
    ))
}
