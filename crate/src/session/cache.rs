//! Inputs that have been read. They are kept, so that editing one module of a program reads only that one again.

use super::language::FrozenModule;
use super::{File, Progress, threads};
use crate::diagnostic::{Result, RunOptions};
use crate::input::{self, Reading, Settings, Stages};
use crate::llvm::link;
use crate::rules::{Group, Pointers, Rule, RuleSet};

#[derive(Clone)]
pub struct ParsedInput {
    pub file: File,
    settings: Settings,
    pub modules: Vec<FrozenModule>,
    pub stages: Stages,
    pub run_options: Option<RunOptions>,
}

/// Reads the files that are `chosen` and not among the `earlier` ones. The rest get no modules. Also returns the
/// settings with their version settled.
pub fn parse_all(
    files: &[File],
    chosen: &[bool],
    wanted: &Settings,
    earlier: &[ParsedInput],
    progress: &mut dyn FnMut(Progress),
) -> Result<(Vec<ParsedInput>, Settings)> {
    let chosen_files = files.iter().zip(chosen).filter(|&(_, &is_chosen)| is_chosen);
    let sizes = chosen_files.map(|(file, _)| file.bytes.len());
    input::check_ir_size(sizes.fold(0, usize::saturating_add))?;
    // The version depends on all modules. The unchanged ones give a guess, which is nearly always right.
    let unchanged = earlier.iter().filter(|parsed| files.contains(&parsed.file));
    let guess = settle_version(wanted, modules_of(unchanged));
    let mut parsed = parse_missing(files, chosen, &guess, earlier, progress)?;
    let settled = settle_version(wanted, modules_of(&parsed));
    if settled != guess {
        parsed = parse_missing(files, chosen, &settled, &parsed, progress)?;
    }
    Ok((parsed, settled))
}

pub fn modules_of<'a>(
    inputs: impl IntoIterator<Item = &'a ParsedInput>,
) -> impl Iterator<Item = &'a FrozenModule> {
    inputs.into_iter().flat_map(|input| &input.modules)
}

/// All modules must be read by one version, and only the newer ones take both kinds of pointer, or newer syntax.
pub fn settle_version<'a>(
    wanted: &Settings,
    modules: impl IntoIterator<Item = &'a FrozenModule>,
) -> Settings {
    let modules: Vec<&FrozenModule> = modules.into_iter().collect();
    let pointers: Vec<Pointers> = modules.iter().map(|module| module.pointers()).collect();
    let syntax = modules
        .iter()
        .map(|module| module.syntax())
        .max()
        .unwrap_or_default();
    let version = wanted.rules.version_for_syntax(link::pointers(&pointers), syntax);
    let mut settings = wanted.clone();
    for own in pointers {
        let was_typed = matches!(own, Pointers::Typed | Pointers::Upgraded);
        if was_typed && wanted.rules.version(own) != version {
            settings.rules.llvm = Some(version);
        }
    }
    settings
}

fn parse_missing(
    files: &[File],
    chosen: &[bool],
    settings: &Settings,
    earlier: &[ParsedInput],
    progress: &mut dyn FnMut(Progress),
) -> Result<Vec<ParsedInput>> {
    let mut reusable: Vec<&ParsedInput> = earlier.iter().collect();
    reusable.retain(|parsed| !parsed.modules.is_empty() && parsed.suits(settings));
    let mut reused = Vec::new();
    let mut missing = Vec::new();
    for (file, &is_chosen) in files.iter().zip(chosen) {
        match reusable.iter().position(|parsed| parsed.file == *file) {
            _ if !is_chosen => reused.push(Some(ParsedInput::new(file, settings, Reading::default()))),
            Some(position) => {
                // The linker tells its files apart by where their bytes are.
                let file = file.clone();
                reused.push(Some(ParsedInput {
                    file,
                    ..reusable.remove(position).clone()
                }));
            }
            None => {
                reused.push(None);
                missing.push(file);
            }
        }
    }

    let mut readings = threads::read_all(&missing, settings, progress).into_iter();
    let mut all = Vec::new();
    for (index, (file, reused)) in files.iter().zip(reused).enumerate() {
        if let Some(parsed) = reused {
            all.push(parsed);
        } else if let Some(reading) = readings.next() {
            let reading = reading.map_err(|error| error.in_input(index))?;
            all.push(ParsedInput::new(file, settings, reading));
        }
    }
    Ok(all)
}

impl ParsedInput {
    fn new(file: &File, settings: &Settings, reading: Reading) -> Self {
        Self {
            file: file.clone(),
            settings: settings.clone(),
            modules: reading.modules.into_iter().map(FrozenModule::from).collect(),
            stages: reading.stages,
            run_options: reading.run_options,
        }
    }

    /// Whether reading the file with `settings` would give the same modules.
    pub fn suits(&self, settings: &Settings) -> bool {
        if self.stages.shown.is_some() && self.settings.stage != settings.stage {
            return false;
        }
        are_read_alike(&self.modules, &self.settings, settings)
    }
}

pub fn are_read_alike(modules: &[FrozenModule], one: &Settings, other: &Settings) -> bool {
    let mut pointers = modules.iter().map(FrozenModule::pointers);
    pointers.all(|pointers| {
        reading_rules(one, pointers).agrees_on(reading_rules(other, pointers), Group::Reading)
    })
}

/// A module with opaque pointers reads the same whether typed ones are allowed or not.
fn reading_rules(settings: &Settings, pointers: Pointers) -> RuleSet {
    let rules = settings.rules.resolve(pointers);
    if pointers == Pointers::Opaque {
        return rules.with(Rule::TypedPointers, false);
    }
    rules
}
