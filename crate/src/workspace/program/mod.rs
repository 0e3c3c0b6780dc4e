//! The inputs, read and linked into one graph: the part of an analysis that most options leave as it is.

mod linking;
mod reading;

use std::sync::OnceLock;

use super::failure::whole;
use super::lines::Lines;
use super::{Error, ErrorKind, Format, Input, Module, Phase, Progress};
use crate::error;
use crate::explain::Subject;
use crate::explain::lookup::Miss;
use crate::explain::names::{NameCache, Naming, printable};
use crate::explain::wording::listed;
use crate::graph::{self, Graph, Pointers};
use crate::link;
use crate::read::{self, RunOptions, Stages};
use crate::rules::{Group, Rule, RuleChoice};

pub struct Program {
    pub inputs: Vec<Input>,
    pub graph: Graph,
    /// One for each of the graph's sources.
    pub modules: Vec<Module>,
    pub stages: Stages,
    pub run_options: Option<RunOptions>,
    pub settings: read::Settings,
    /// How each module wrote its pointers, which decided the version that it was read as.
    pointers: Vec<Pointers>,
    names: NameCache,
    /// By input.
    lines: Vec<OnceLock<Option<Lines>>>,
    in_order: OnceLock<Vec<Subject>>,
    originals: OnceLock<linking::Originals>,
}

impl Program {
    pub fn new(
        inputs: Vec<Input>,
        settings: read::Settings,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        let (mut stages, mut run_options) = (Stages::default(), None);
        let (mut modules, mut unlinked) = (Vec::new(), Vec::new());
        for (reading, input) in reading::read_all(&inputs, &settings, progress)?.into_iter().zip(0..) {
            if stages.all.is_empty() {
                stages = reading.stages;
            }
            run_options = run_options.or(reading.run_options);
            modules.extend(
                reading.modules.iter().map(|module| describe_module(&module.graph.sources[0], input)),
            );
            unlinked.extend(reading.modules);
        }
        if settings.stage.is_some() && stages.all.is_empty() {
            return Err(Error::new(ErrorKind::Option, "no input has stages to choose from")
                .with_help("stages come from `opt -print-after-all -print-module-scope`"));
        }
        let pointers: Vec<Pointers> = unlinked.iter().map(|module| module.graph.pointers).collect();
        // All modules must be read by one version, and only the newer ones take both kinds of pointer.
        let version = settings.rules.version(link::pointers(&pointers));
        if pointers.iter().any(|&own| own == Pointers::Typed && settings.rules.version(own) != version) {
            let rules = RuleChoice { llvm: Some(version), ..settings.rules };
            return Self::new(inputs, read::Settings { rules, ..settings }, progress);
        }
        let graph = match unlinked.len() {
            0 => return Err(Error::new(ErrorKind::Option, "there is no input")),
            1 => unlinked.remove(0).graph,
            _ => {
                let total = reading::total_length(&inputs) as u64;
                progress(Progress { phase: Phase::Linking, done: total, total });
                linking::link(unlinked, &mut modules, &settings.rules)?
            }
        };
        Ok(Self {
            lines: inputs.iter().map(|_| OnceLock::new()).collect(),
            inputs,
            graph,
            modules,
            stages,
            run_options,
            settings,
            pointers,
            names: NameCache::default(),
            in_order: OnceLock::new(),
            originals: OnceLock::new(),
        })
    }

    pub fn has_inputs(&self, inputs: &[Input]) -> bool {
        self.inputs.len() == inputs.len()
            && self.inputs.iter().zip(inputs).all(|(ours, theirs)| ours.is(theirs))
    }

    /// Whether reading and linking with `settings` would give this graph again.
    pub fn suits(&self, settings: &read::Settings) -> bool {
        let agrees = |&pointers: &Pointers| {
            let [ours, theirs] = [&self.settings, settings].map(|settings| {
                let rules = settings.rules.resolve(pointers);
                if pointers == Pointers::Opaque || (pointers == Pointers::Absent && self.modules.len() == 1) {
                    rules.with(Rule::TypedPointers, false)
                } else {
                    rules
                }
            });
            let links_alike =
                || [Group::Linking, Group::Upgrades].iter().all(|&group| ours.agrees_on(theirs, group));
            ours.agrees_on(theirs, Group::Reading) && (self.modules.len() == 1 || links_alike())
        };
        self.settings.stage == settings.stage
            && self.pointers.iter().chain([&self.graph.pointers]).all(agrees)
    }

    /// For a phase after reading.
    pub fn progress(&self, phase: Phase) -> Progress {
        let total = reading::total_length(&self.inputs) as u64;
        Progress { phase, done: total, total }
    }

    pub fn naming(&self) -> Naming<'_> {
        Naming::new(&self.graph, &self.names)
    }

    pub fn read_all_bodies(&mut self) -> Result<(), Error> {
        self.graph.load_all_bodies().map_err(|error| self.failure(&error))
    }

    /// For an error that arose after the inputs were read.
    pub fn failure(&self, error: &error::Error) -> Error {
        let file = error.location.as_ref().map(|location| &location.file);
        let module = self.graph.sources.iter().position(|source| Some(&source.name) == file);
        Error::in_input(error, module.map_or(0, |module| self.modules[module].input as usize))
    }

    /// `None` for a binary input.
    pub fn lines(&self, input: u32) -> Option<&Lines> {
        let index = || {
            let source = &self.graph.sources[self.modules.iter().position(|module| module.input == input)?];
            (source.format != graph::Format::Bitcode).then(|| Lines::new(source.given().clone()))
        };
        self.lines.get(input as usize)?.get_or_init(index).as_ref()
    }

    /// Every symbol and type, by its position.
    pub fn in_order(&self) -> &[Subject] {
        self.in_order.get_or_init(|| {
            let mut placed: Vec<_> =
                Subject::all(&self.graph).map(|it| (it.span(&self.graph).start, it)).collect();
            placed.sort_unstable();
            placed.into_iter().map(|(_, subject)| subject).collect()
        })
    }

    pub fn module_of(&self, subject: Subject) -> u32 {
        self.graph.source_index(subject.span(&self.graph).start) as u32
    }

    /// The NAME that means a subject whatever the options are.
    pub fn id(&self, subject: Subject) -> String {
        let name = subject.name(&self.graph);
        match subject {
            Subject::Type(_) if self.graph.is_value_tree() => format!("%{name}"),
            // These start the ids of other things.
            Subject::Symbol(_) if self.graph.is_value_tree() && name.starts_with(['@', '%', '!', '+']) => {
                format!("@{name}")
            }
            _ => self.qualified(subject).unwrap_or(name),
        }
    }

    /// For an id, or a name as LLVM prints it.
    pub fn find_exact(&self, name: &str) -> Option<Subject> {
        self.find_qualified(name).or_else(|| self.naming().find_exact(name))
    }

    pub fn find(&self, name: &str) -> Result<Subject, Error> {
        if let Some(subject) = self.find_qualified(name) {
            return Ok(subject);
        }
        let shown = printable(name, 200);
        self.naming().find(name).map_err(|miss| match miss {
            Miss::Unknown(near) => {
                self.with_suggestions(format!("no symbol or type is called `{shown}`"), &near)
            }
            Miss::Ambiguous(all) => {
                self.with_suggestions(format!("`{shown}` can mean more than one thing"), &all)
            }
        })
    }

    pub fn with_suggestions(&self, message: String, candidates: &[Subject]) -> Error {
        let suggestions = candidates.iter().map(|&subject| self.spelling(subject)).collect();
        Error { suggestions, ..Error::new(ErrorKind::Name, message) }
    }

    /// A sentence that offers what a GLOB without matches may have been meant to match.
    pub fn did_you_mean(&self, glob: &str) -> Option<String> {
        let near =
            self.naming().suggestions(glob).into_iter().take(3).map(|subject| self.naming().called(subject));
        Some(listed(&near.collect::<Vec<_>>(), "or"))
            .filter(|near| !near.is_empty())
            .map(|near| format!("Did you mean {near}?"))
    }

    /// The most readable NAME that means a subject and nothing else.
    fn spelling(&self, subject: Subject) -> String {
        const LONGEST: usize = 120;
        let naming = self.naming();
        let readable = naming.demangled(subject).map(|name| [name.path.clone(), name.full.clone()]);
        let means_it =
            |name: &String| name.len() <= LONGEST && naming.find(name).is_ok_and(|found| found == subject);
        whole(&readable.into_iter().flatten().find(means_it).unwrap_or_else(|| self.id(subject)))
    }
}

impl Input {
    /// Equality that does not compare a large buffer with itself.
    fn is(&self, other: &Self) -> bool {
        self.name == other.name && (std::ptr::eq(self.bytes(), other.bytes()) || self.bytes == other.bytes)
    }
}

fn describe_module(source: &graph::Source, input: u32) -> Module {
    let format = match source.format {
        graph::Format::Text => Format::Text,
        graph::Format::Bitcode => Format::Bitcode,
        graph::Format::ValueTree => Format::ValueTree,
    };
    Module { name: printable(&source.name, usize::MAX), input, format, linked: true, pulled_by: None }
}
