//! The inputs, read and linked into one graph: the part of an analysis that most options leave as it is.

mod linking;
mod reading;
mod shelf;

use std::sync::{Arc, OnceLock};

use super::failure::whole;
use super::settings::for_reading;
use super::{Error, ErrorKind, Input, Module, Options, Phase, Progress};
use crate::base::lines::Lines;
use crate::diagnostic as error;
use crate::diagnostic::FindingCode;
use crate::diagnostic::RunOptions;
use crate::explain::Subject;
use crate::explain::lookup::Miss;
use crate::explain::names::{NameCache, Naming, printable};
use crate::explain::wording::listed;
use crate::input::{self as read, Stages};
use crate::llvm::ir::Module as Graph;
use crate::llvm::link::Unit;
use crate::rules::Group;
use shelf::Shelved;

pub struct Program {
    pub inputs: Vec<Input>,
    pub graph: Arc<Graph>,
    /// One for each of the graph's sources.
    pub modules: Vec<Module>,
    pub stages: Stages,
    pub run_options: Option<RunOptions>,
    pub settings: read::Settings,
    /// The GLOBs that archive members were linked for.
    keep: Vec<String>,
    /// One for each input.
    shelf: Vec<Shelved>,
    names: NameCache,
    /// By input.
    lines: Vec<OnceLock<Option<Lines>>>,
    in_order: OnceLock<Vec<Subject>>,
    originals: OnceLock<linking::Originals>,
}

impl Program {
    /// What has not changed since the `earlier` program is not read again.
    pub fn new(
        inputs: Vec<Input>,
        options: &Options,
        earlier: Option<&Self>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        let earlier = earlier
            .map(|program| program.shelf.as_slice())
            .unwrap_or_default();
        let (mut shelf, settings) = shelf::fill(&inputs, &for_reading(options)?, earlier, progress)?;
        let stages = shelf
            .iter()
            .map(|shelved| &shelved.stages)
            .find(|stages| stages.shown.is_some())
            .cloned();
        if settings.stage.is_some() && stages.is_none() {
            return Err(
                Error::new(ErrorKind::Option, "no input has stages to choose from")
                    .with_help("stages come from `opt -print-after-all -print-module-scope`"),
            );
        }
        let mut modules: Vec<Module> = shelf
            .iter()
            .zip(0..)
            .flat_map(|(it, input)| it.describe_modules(input))
            .collect();
        let graph = if modules.len() > 1 {
            let total = reading::total_length(&inputs) as u64;
            progress(Progress {
                phase: Phase::Linking,
                done: total,
                total,
            });
            linking::link(&shelf, &mut modules, &settings.rules, &options.keep)?
        } else {
            let only = shelf
                .first_mut()
                .and_then(|shelved| shelved.units.pop())
                .map(Unit::into_graph);
            only.ok_or_else(|| Error::new(ErrorKind::Option, "there is no input"))?
        };
        refuse_machine_code(&graph)?;
        Ok(Self {
            lines: inputs.iter().map(|_| OnceLock::new()).collect(),
            inputs,
            graph,
            modules,
            stages: stages.unwrap_or_default(),
            run_options: shelf.iter().find_map(|shelved| shelved.run_options.clone()),
            settings,
            keep: options.keep.clone(),
            shelf,
            names: NameCache::default(),
            in_order: OnceLock::new(),
            originals: OnceLock::new(),
        })
    }

    pub fn has_inputs(&self, inputs: &[Input]) -> bool {
        self.inputs.len() == inputs.len()
            && self
                .inputs
                .iter()
                .zip(inputs)
                .all(|(ours, theirs)| ours.is(theirs))
    }

    /// Whether reading and linking with `options` would give this graph again.
    pub fn suits(&self, options: &Options) -> Result<bool, Error> {
        let settings = shelf::settled(&for_reading(options)?, self.shelf.iter());
        let has_archive = self
            .shelf
            .iter()
            .flat_map(|shelved| &shelved.units)
            .any(Unit::is_on_demand);
        let [ours, theirs] =
            [&self.settings, &settings].map(|settings| settings.rules.resolve(self.graph.pointers));
        let links_alike = [Group::Linking, Group::Upgrades]
            .iter()
            .all(|&group| ours.agrees_on(theirs, group));
        Ok(self.settings.stage == settings.stage
            && (!has_archive || self.keep == options.keep)
            && self.shelf.iter().all(|shelved| shelved.suits(&settings))
            && (self.modules.len() == 1 || links_alike))
    }

    /// For a phase after reading.
    pub fn progress(&self, phase: Phase) -> Progress {
        let total = reading::total_length(&self.inputs) as u64;
        Progress {
            phase,
            done: total,
            total,
        }
    }

    pub fn naming(&self) -> Naming<'_> {
        Naming::new(&self.graph, &self.names)
    }

    pub fn read_all_bodies(&self) -> Result<(), Error> {
        self.graph
            .read_all_bodies()
            .map_err(|error| self.failure(&error))?;
        Ok(())
    }

    /// For an error that arose after the inputs were read.
    pub fn failure(&self, error: &error::Error) -> Error {
        let file = error.location.as_ref().map(|location| &location.file);
        let module = self
            .graph
            .sources
            .iter()
            .position(|source| Some(&source.name) == file);
        Error::in_input(
            error,
            module.map_or(0, |module| self.modules[module].input as usize),
        )
    }

    /// `None` for a binary input.
    pub fn lines(&self, input: u32) -> Option<&Lines> {
        let index = || {
            let source = &self.graph.sources[self.modules.iter().position(|module| module.input == input)?];
            (source.format != crate::base::Format::Bitcode).then(|| Lines::new(source.given().clone()))
        };
        self.lines.get(input as usize)?.get_or_init(index).as_ref()
    }

    /// Every symbol and type, by its position.
    pub fn in_order(&self) -> &[Subject] {
        self.in_order.get_or_init(|| {
            let mut placed: Vec<_> = Subject::all(&self.graph)
                .map(|it| (it.span(&self.graph).start, it))
                .collect();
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
        self.find_qualified(name)
            .or_else(|| self.naming().find_exact(name))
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
        Error {
            suggestions,
            ..Error::new(ErrorKind::Name, message)
        }
    }

    /// A sentence that offers what a GLOB without matches may have been meant to match.
    pub fn did_you_mean(&self, glob: &str) -> Option<String> {
        let near = self
            .naming()
            .suggestions(glob)
            .into_iter()
            .take(3)
            .map(|subject| self.naming().called(subject));
        Some(listed(&near.collect::<Vec<_>>(), "or"))
            .filter(|near| !near.is_empty())
            .map(|near| format!("Did you mean {near}?"))
    }

    /// The most readable NAME that means a subject and nothing else.
    fn spelling(&self, subject: Subject) -> String {
        const LONGEST: usize = 120;
        let naming = self.naming();
        let readable = naming
            .demangled(subject)
            .map(|name| [name.path.clone(), name.full.clone()]);
        let means_it =
            |name: &String| name.len() <= LONGEST && naming.find(name).is_ok_and(|found| found == subject);
        whole(
            &readable
                .into_iter()
                .flatten()
                .find(means_it)
                .unwrap_or_else(|| self.id(subject)),
        )
    }
}

/// An object file or an archive without bitcode is a finding, unless there is nothing else.
fn refuse_machine_code(graph: &Graph) -> Result<(), Error> {
    let finding = graph
        .findings
        .iter()
        .find(|finding| finding.code() == FindingCode::NoBitcode);
    let Some(finding) = finding.filter(|_| graph.sources.iter().all(|source| source.bytes.is_empty())) else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Input, format!("there is no bitcode in {}", printable(&finding.subject, usize::MAX)))
        .with_help("compile with `-flto` (clang) or `-C embed-bitcode=yes` (rustc; with Cargo, set `lto` in the profile)"))
}
