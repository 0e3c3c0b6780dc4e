//! Inputs that have been read. They are kept, so that editing one module of a program reads only that one again.

use super::reading;
use crate::diagnostic::RunOptions;
use crate::explain::names::printable;
use crate::input::{Reading, Settings, Stages};
use crate::llvm::link::{self, Unit};
use crate::rules::Pointers;
use crate::rules::{Group, Rule, RuleChoice, RuleSet};
use crate::workspace::{Error, Format, Input, Module, Progress};

#[derive(Clone)]
pub struct Shelved {
    pub input: Input,
    settings: Settings,
    /// Empty once a program of one module has taken its graph.
    pub units: Vec<Unit>,
    /// Each module's name and format, and how it writes its pointers.
    modules: Vec<(String, crate::base::Format, Pointers)>,
    pub stages: Stages,
    pub run_options: Option<RunOptions>,
}

/// Reads what is not on the `earlier` shelf. Also returns the settings that the version has been settled in.
pub fn fill(
    inputs: &[Input],
    wanted: &Settings,
    earlier: &[Shelved],
    progress: &mut dyn FnMut(Progress),
) -> Result<(Vec<Shelved>, Settings), Error> {
    let unchanged = earlier
        .iter()
        .filter(|shelved| inputs.iter().any(|input| input.is(&shelved.input)));
    let guess = settled(wanted, unchanged);
    let shelf = fill_with(inputs, &guess, earlier, progress)?;
    let settings = settled(wanted, shelf.iter());
    Ok((
        if settings == guess {
            shelf
        } else {
            fill_with(inputs, &settings, &shelf, progress)?
        },
        settings,
    ))
}

/// All modules must be read by one version, and only the newer ones take both kinds of pointer.
pub fn settled<'a>(wanted: &Settings, shelf: impl Iterator<Item = &'a Shelved>) -> Settings {
    let pointers: Vec<Pointers> = shelf.flat_map(Shelved::pointers).collect();
    let version = wanted.rules.version(link::pointers(&pointers));
    let disagrees = |&own: &Pointers| {
        matches!(own, Pointers::Typed | Pointers::Upgraded) && wanted.rules.version(own) != version
    };
    let llvm = if pointers.iter().any(disagrees) {
        Some(version)
    } else {
        wanted.rules.llvm
    };
    Settings {
        rules: RuleChoice {
            llvm,
            ..wanted.rules.clone()
        },
        ..wanted.clone()
    }
}

fn fill_with(
    inputs: &[Input],
    settings: &Settings,
    earlier: &[Shelved],
    progress: &mut dyn FnMut(Progress),
) -> Result<Vec<Shelved>, Error> {
    // A program of one module needs a graph that is not shared.
    let can_be_shared = |shelved: &&Shelved| shelved.units.len() > usize::from(inputs.len() == 1);
    let mut spare: Vec<&Shelved> = earlier
        .iter()
        .filter(can_be_shared)
        .filter(|it| it.suits(settings))
        .collect();
    let mut take = |input: &Input| {
        Some(
            spare
                .remove(spare.iter().position(|it| it.input.is(input))?)
                .clone(),
        )
    };
    let mut shelf: Vec<Option<Shelved>> = inputs.iter().map(&mut take).collect();
    let missing: Vec<usize> = (0..inputs.len())
        .filter(|&index| shelf[index].is_none())
        .collect();
    for (&index, reading) in missing
        .iter()
        .zip(reading::read_some(inputs, &missing, settings, progress)?)
    {
        shelf[index] = Some(Shelved::new(&inputs[index], settings, reading));
    }
    Ok(shelf.into_iter().flatten().collect())
}

impl Shelved {
    fn new(input: &Input, settings: &Settings, reading: Reading) -> Self {
        let graphs = reading.modules.iter().map(|module| &module.graph);
        Self {
            input: input.clone(),
            settings: settings.clone(),
            modules: graphs
                .map(|it| (it.sources[0].name.clone(), it.sources[0].format, it.pointers))
                .collect(),
            units: reading.modules.into_iter().map(Unit::from).collect(),
            stages: reading.stages,
            run_options: reading.run_options,
        }
    }

    pub fn pointers(&self) -> impl Iterator<Item = Pointers> {
        self.modules.iter().map(|&(_, _, pointers)| pointers)
    }

    /// Whether reading the input with `settings` would give the same modules.
    pub fn suits(&self, settings: &Settings) -> bool {
        let agrees = |pointers| {
            let [ours, theirs] = [&self.settings, settings].map(|settings| settings.rules.resolve(pointers));

            let if_typed = |rules: RuleSet| {
                rules.with(
                    Rule::TypedPointers,
                    rules.has(Rule::TypedPointers) && pointers != Pointers::Opaque,
                )
            };
            if_typed(ours).agrees_on(if_typed(theirs), Group::Reading)
        };
        (self.stages.shown.is_none() || self.settings.stage == settings.stage) && self.pointers().all(agrees)
    }

    /// As they are before linking. `input` is the index of this one.
    pub fn describe_modules(&self, input: u32) -> impl Iterator<Item = Module> {
        self.modules.iter().map(move |(name, format, _)| Module {
            name: printable(name, usize::MAX),
            input,
            format: match format {
                crate::base::Format::Text => Format::Text,
                crate::base::Format::Bitcode => Format::Bitcode,
                crate::base::Format::ValueTree => Format::ValueTree,
            },
            linked: true,
            pulled_by: None,
        })
    }
}

impl Input {
    /// Equality that does not compare a large buffer with itself.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.name == other.name && (std::ptr::eq(self.bytes(), other.bytes()) || self.bytes == other.bytes)
    }
}
