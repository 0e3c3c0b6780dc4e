//! The files, read and linked into one program: the part of an analysis that most options leave as it is.

use std::sync::{Arc, OnceLock};

use super::cache::{self, ParsedInput};
use super::language::{FrozenModule, Language};
use super::lld::{self, Linked};
use super::survey::Survey;
use super::vanished::VanishedSymbols;
use super::{File, Linker, Progress, Settings, total_length};
use crate::base::lines::Lines;
use crate::diagnostic::{Error, QuestionProblem, Result, RunOptions};
use crate::input::{self, Stages};
use crate::liveness::Program;
use crate::query::names::Names;
use crate::rules::Group;
use crate::snapshot::Snapshot;

pub struct Loaded {
    pub language: Language,
    pub linker: Linker,
    pub program: Arc<dyn Program>,
    pub names: Arc<Names>,
    /// For each of the program's sources, the index of its file.
    pub input_of_module: Vec<usize>,
    /// With the version settled.
    pub read_with: input::Settings,
    /// The GLOBs that archive members were linked for.
    keep: Vec<String>,
    linker_args: Vec<String>,
    survey: Survey,
    /// How many modules the files of IR hold.
    given_modules: usize,
    /// All that were read.
    modules: Vec<FrozenModule>,
    /// One for each file. What only the linker reads has no modules here.
    parsed: Vec<ParsedInput>,
    lines: Vec<OnceLock<Option<Lines>>>,
    vanished: OnceLock<VanishedSymbols>,
}

impl Loaded {
    /// What has not changed since the `earlier` program is not read again.
    pub fn new(
        files: &[File],
        settings: &Settings,
        earlier: Option<&Self>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self> {
        input::check_size(total_length(files))?;
        let snapshot = super::snapshot::load(files)?;
        let mut survey = Survey::new(files, &settings.linker_args);
        if snapshot.is_some() {
            survey.is_ir.fill(false);
        }
        let earlier = earlier.map_or(&[][..], |loaded| &loaded.parsed);
        let wanted = for_reading(settings);
        let (mut parsed, mut read_with) = cache::parse_all(files, &survey.is_ir, &wanted, earlier, progress)?;
        if settings.stage.is_some() && parsed.iter().all(|input| input.stages.shown.is_none()) {
            return Err(Error::new(QuestionProblem::NoStages));
        }

        let given_modules = cache::modules_of(&parsed).count();
        let linker = match &snapshot {
            Some(snapshot) => super::snapshot::linker_of(snapshot),
            None => survey.linker(settings, given_modules)?,
        };
        let linked = if let Some(snapshot) = snapshot {
            Linked {
                input_of_module: vec![0; snapshot.sources().len()],
                language: Language::Snapshot(snapshot),
                modules: Vec::new(),
            }
        } else if linker == Linker::Lld {
            progress(Progress::Linking);
            let mut linked = lld::link(&parsed, &survey, &read_with.rules, settings)?;
            // Only now are the modules in archives known, which may call for another version.
            let settled = cache::settle_version(&wanted, &linked.modules);
            if settled != read_with {
                (parsed, read_with) = cache::parse_all(files, &survey.is_ir, &settled, &parsed, progress)?;
                linked = lld::link(&parsed, &survey, &read_with.rules, settings)?;
            }
            linked
        } else {
            if survey.is_ir.contains(&false) {
                let earlier = [earlier, &parsed].concat();
                (parsed, read_with) =
                    cache::parse_all(files, &vec![true; files.len()], &wanted, &earlier, progress)?;
            }
            link_modules(&parsed, &read_with, settings, progress)?
        };

        let program = linked.language.program();
        Ok(Self {
            language: linked.language,
            linker,
            names: Arc::new(Names::new(Arc::clone(&program))),
            program,
            input_of_module: linked.input_of_module,
            read_with,
            keep: settings.keep.clone(),
            linker_args: settings.linker_args.clone(),
            survey,
            given_modules,
            modules: linked.modules,
            lines: files.iter().map(|_| OnceLock::new()).collect(),
            vanished: OnceLock::new(),
            parsed,
        })
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        match &self.language {
            Language::Snapshot(snapshot) => Some(snapshot),
            _ => None,
        }
    }

    pub fn has_files(&self, files: &[File]) -> bool {
        self.parsed.iter().map(|input| &input.file).eq(files)
    }

    /// The user's choices, with the version that these files call for.
    pub fn settle(&self, settings: &Settings) -> input::Settings {
        cache::settle_version(&for_reading(settings), &self.modules)
    }

    /// Whether reading and linking with `settings` would give this program again.
    pub fn suits(&self, settings: &Settings) -> bool {
        if self.snapshot().is_some() {
            return true;
        }
        let linker = self.survey.linker(settings, self.given_modules);
        if self.linker_args != settings.linker_args || linker.ok() != Some(self.linker) {
            return false;
        }
        let wanted = self.settle(settings);
        if self.read_with.stage != wanted.stage
            || !cache::are_read_alike(&self.modules, &self.read_with, &wanted)
        {
            return false;
        }
        let is_for_lld = self.linker == Linker::Lld;
        if self.keep != settings.keep
            && (is_for_lld || self.modules.iter().any(FrozenModule::is_archive_member))
        {
            return false;
        }
        let ours = self.read_with.rules.resolve(self.language.pointers());
        let theirs = wanted.rules.resolve(self.language.pointers());
        let links_alike = ours.agrees_on(theirs, Group::Linking) && ours.agrees_on(theirs, Group::Upgrades);
        let links_ir = self.modules.len() > 1 || is_for_lld && !self.modules.is_empty();
        links_alike || !links_ir
    }

    /// Those of the first pass log among the files, with the index of that file.
    pub fn stages(&self) -> Option<(usize, &Stages)> {
        let mut stages = self.parsed.iter().map(|input| &input.stages).enumerate();
        stages.find(|(_, stages)| stages.shown.is_some())
    }

    /// `None` without stages.
    pub fn vanished(&self) -> Option<&VanishedSymbols> {
        let (_, stages) = self.stages()?;
        Some(self.vanished.get_or_init(|| VanishedSymbols::new(stages)))
    }

    /// The options of the first test file's `RUN` line.
    pub fn run_options(&self) -> Option<&RunOptions> {
        self.parsed.iter().find_map(|input| input.run_options.as_ref())
    }

    /// `None` for a binary file.
    pub fn lines(&self, input: usize) -> Option<&Lines> {
        let index_lines = || {
            let module = self.input_of_module.iter().position(|&other| other == input)?;
            let source = &self.program.sources()[module];
            source
                .format
                .is_text()
                .then(|| Lines::new(source.given().clone()))
        };
        self.lines.get(input)?.get_or_init(index_lines).as_ref()
    }

    /// Says which file an error is in that arose after reading, as one in a function body can.
    pub fn with_input(&self, error: Error) -> Error {
        let module = self
            .program
            .sources()
            .iter()
            .position(|source| error.is_in_file(&source.name));
        error.in_input(module.map_or(0, |module| self.input_of_module[module]))
    }
}

/// As `llvm-link` does.
fn link_modules(
    parsed: &[ParsedInput],
    read_with: &input::Settings,
    settings: &Settings,
    progress: &mut dyn FnMut(Progress),
) -> Result<Linked> {
    let mut modules: Vec<FrozenModule> = Vec::new();
    let mut input_of_module = Vec::new();
    for (index, input) in parsed.iter().enumerate() {
        modules.extend_from_slice(&input.modules);
        input_of_module.resize(modules.len(), index);
    }
    if modules.len() > 1 {
        progress(Progress::Linking);
    }
    let language = Language::link(&modules, &read_with.rules, &settings.keep).map_err(|error| {
        let module = modules.iter().position(|module| error.is_in_file(module.name()));
        error.in_input(module.map_or(0, |module| input_of_module[module]))
    })?;
    Ok(Linked {
        language,
        input_of_module,
        modules,
    })
}

fn for_reading(settings: &Settings) -> input::Settings {
    input::Settings {
        rules: settings.rules.clone(),
        stage: settings.stage,
    }
}
