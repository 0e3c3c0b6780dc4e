//! The files, read and linked into one program: the part of an analysis that most options leave as it is.

use std::sync::{Arc, OnceLock};

use super::cache::{self, ParsedInput};
use super::language::{FrozenModule, Language};
use super::vanished::VanishedSymbols;
use super::{File, Linker, Progress, Settings, machine_code, total_length};
use crate::base::lines::Lines;
use crate::diagnostic::{Error, QuestionProblem, Result, RunOptions};
use crate::input::{self, Stages};
use crate::liveness::Program;
use crate::query::names::Names;
use crate::rules::Group;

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
    files: Vec<File>,
    /// One for each file, unless they are machine code.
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
        if let Some((language, input_of_module)) = machine_code::load(files, settings)? {
            return Ok(Self {
                linker: Linker::Lld,
                ..Self::of(language, input_of_module, files, settings)
            });
        }
        let earlier = earlier.map_or(&[][..], |loaded| &loaded.parsed);
        let (parsed, read_with) = cache::parse_all(files, &for_reading(settings), earlier, progress)?;
        if settings.stage.is_some() && parsed.iter().all(|input| input.stages.shown.is_none()) {
            return Err(Error::new(QuestionProblem::NoStages));
        }

        let mut modules: Vec<&FrozenModule> = Vec::new();
        let mut input_of_module = Vec::new();
        for (index, input) in parsed.iter().enumerate() {
            modules.extend(&input.modules);
            input_of_module.resize(modules.len(), index);
        }
        if modules.len() > 1 {
            progress(Progress::Linking);
        }
        let language = Language::link(&modules, &read_with.rules, &settings.keep).map_err(|error| {
            let module = modules.iter().position(|module| error.is_in_file(module.name()));
            error.in_input(module.map_or(0, |module| input_of_module[module]))
        })?;
        Ok(Self {
            read_with,
            parsed,
            ..Self::of(language, input_of_module, files, settings)
        })
    }

    fn of(language: Language, input_of_module: Vec<usize>, files: &[File], settings: &Settings) -> Self {
        let program = language.program();
        Self {
            language,
            linker: Linker::LlvmLink,
            names: Arc::new(Names::new(Arc::clone(&program))),
            program,
            input_of_module,
            read_with: for_reading(settings),
            keep: settings.keep.clone(),
            linker_args: settings.linker_args.clone(),
            files: files.to_vec(),
            lines: files.iter().map(|_| OnceLock::new()).collect(),
            vanished: OnceLock::new(),
            parsed: Vec::new(),
        }
    }

    pub fn has_files(&self, files: &[File]) -> bool {
        self.files == files
    }

    /// The user's choices, with the version that these files call for.
    pub fn settle(&self, settings: &Settings) -> input::Settings {
        cache::settle_version(&for_reading(settings), self.parsed.iter())
    }

    /// Whether reading and linking with `settings` would give this program again.
    pub fn suits(&self, settings: &Settings) -> bool {
        if self.linker_args != settings.linker_args {
            return false;
        }
        if self.parsed.is_empty() {
            return self.keep == settings.keep;
        }
        let wanted = self.settle(settings);
        if self.read_with.stage != wanted.stage || !self.parsed.iter().all(|input| input.suits(&wanted)) {
            return false;
        }
        let mut modules = self.parsed.iter().flat_map(|input| &input.modules);
        if self.keep != settings.keep && modules.any(FrozenModule::is_archive_member) {
            return false;
        }
        let ours = self.read_with.rules.resolve(self.language.pointers());
        let theirs = wanted.rules.resolve(self.language.pointers());
        let links_alike = ours.agrees_on(theirs, Group::Linking) && ours.agrees_on(theirs, Group::Upgrades);
        self.input_of_module.len() == 1 || links_alike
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

fn for_reading(settings: &Settings) -> input::Settings {
    input::Settings {
        rules: settings.rules.clone(),
        stage: settings.stage,
    }
}
