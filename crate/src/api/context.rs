//! All that an answer is made from: the inputs, the options, and the analysis of them.

use std::sync::Arc;

use super::answers::prune::Prunings;
use super::options::settings;
use super::{Error, Input, LinkState, Options, Phase, Progress};
use crate::diagnostic;
use crate::liveness::{ItemId, Measure};
use crate::query::{Analysis, ReferenceGraph};
use crate::session::{self, File, Loaded, Run};

pub struct Context {
    pub inputs: Vec<Input>,
    pub options: Options,
    pub loaded: Arc<Loaded>,
    pub run: Run,
    /// Kept, since the page asks for the diff a few lines at a time.
    pub prunings: Prunings,
}

impl Context {
    /// Takes from the `earlier` context whatever the change does not affect.
    pub fn new(
        inputs: Vec<Input>,
        options: &Options,
        earlier: Option<&Self>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        let files = files(&inputs);
        let total = session::total_length(&files);
        let mut progress = |step| progress(describe_progress(step, total));
        let earlier = earlier.map(|context| &context.loaded);
        let (loaded, run) = analyse(&files, options, earlier, &mut progress)
            .map_err(|error| Error::under_options(&error, options))?;
        // A file that had been read before has no use for its head start.
        for file in files {
            file.head_start.discard();
        }
        Ok(Self {
            inputs,
            options: options.clone(),
            loaded,
            run,
            prunings: Prunings::default(),
        })
    }

    /// The same inputs under other options.
    pub fn with_options(&self, options: &Options) -> Result<Self, Error> {
        Self::new(self.inputs.clone(), options, Some(self), &mut |_| {})
    }

    pub fn is_of(&self, inputs: &[Input], options: &Options) -> bool {
        self.options == *options && self.loaded.has_files(&files(inputs))
    }

    pub fn analysis(&self) -> &Analysis {
        &self.run.analysis
    }

    /// Decodes every function body.
    pub fn references(&self) -> Result<&ReferenceGraph, Error> {
        Ok(self
            .analysis()
            .references()
            .map_err(|error| self.loaded.with_input(error))?)
    }

    /// The same, but it may have only the edges that explain one item.
    pub fn references_to_explain(&self, item: ItemId) -> Result<&ReferenceGraph, Error> {
        let references = self.analysis().references_to_explain(item);
        Ok(references.map_err(|error| self.loaded.with_input(error))?)
    }

    pub fn has_machine_code(&self) -> bool {
        self.analysis()
            .program()
            .capabilities()
            .measures
            .contains(&Measure::File)
    }

    pub fn require_ir(&self) -> Result<(), Error> {
        if self.loaded.snapshot().is_some() {
            return Err(diagnostic::Error::new(diagnostic::SnapshotProblem::HasNoCode).into());
        }
        if self.has_machine_code() {
            return Err(diagnostic::QuestionProblem::NeedsIr.into());
        }
        Ok(())
    }

    /// Itself, unless only sizes are known.
    pub fn with_references(&self) -> Result<&Self, Error> {
        if self.analysis().program().references() == crate::liveness::References::None {
            return Err(diagnostic::QuestionProblem::NeedsRelocations.into());
        }
        Ok(self)
    }

    pub fn find(&self, name: &str) -> Result<ItemId, Error> {
        let names = &self.analysis().names;
        Ok(names
            .find(name)
            .map_err(|miss| names.explain_miss(name, miss, None))?)
    }

    pub fn link_state(&self, selection: Option<&str>) -> Result<LinkState, Error> {
        let mut state = LinkState {
            inputs: self.inputs.clone(),
            options: self.options.clone(),
            selection: None,
            view: None,
            baseline: None,
        };
        state.options.llvm = Some(self.run.llvm.into());
        if let Some(name) = selection {
            state.selection = Some(self.analysis().names.id(self.find(name)?));
        }
        Ok(state)
    }

    pub fn prepare(&self) -> Result<(), Error> {
        let analysis = self.analysis();
        self.references()?;
        analysis.names.search_index().alphabetical_ranks();
        analysis.names.prepare_index();
        analysis.names.in_order();
        analysis.retention().dominators();
        analysis.timeline();
        for input in 0..self.inputs.len() {
            self.loaded.lines(input);
        }
        Ok(())
    }
}

fn analyse(
    files: &[File],
    options: &Options,
    earlier: Option<&Arc<Loaded>>,
    progress: &mut dyn FnMut(session::Progress),
) -> diagnostic::Result<(Arc<Loaded>, Run)> {
    let settings = settings(options)?;
    let loaded = match earlier {
        Some(loaded) if loaded.has_files(files) && loaded.suits(&settings) => Arc::clone(loaded),
        _ => Arc::new(Loaded::new(files, &settings, earlier.map(Arc::as_ref), progress)?),
    };
    progress(session::Progress::Collecting);
    let run = Run::new(&loaded, &settings)?;
    Ok((loaded, run))
}

fn files(inputs: &[Input]) -> Vec<File> {
    let file = |input: &Input| File {
        name: input.name.clone(),
        bytes: input.bytes.clone(),
        head_start: input.head_start.clone(),
    };
    inputs.iter().map(file).collect()
}

fn describe_progress(progress: session::Progress, all_bytes: usize) -> Progress {
    let (phase, done, total) = match progress {
        session::Progress::Reading { done, total } => (Phase::Reading, done, total),
        session::Progress::Linking => (Phase::Linking, all_bytes, all_bytes),
        session::Progress::Collecting => (Phase::Collecting, all_bytes, all_bytes),
    };
    Progress {
        phase,
        done: done as u64,
        total: total as u64,
    }
}
