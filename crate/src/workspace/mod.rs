//! The public API: load inputs, set options, ask questions.

mod analysis;
mod compare;
mod describe;
mod diagram;
mod editor;
mod failure;
mod pictures;
mod places;
mod program;
mod prune;
mod reduce;
mod report;
mod settings;
mod sizes;
mod tables;
mod why;
mod wire;

pub use settings::rules;
pub use wire::*;

use crate::explain::{Case, Subject};
use analysis::Analysis;
use describe::Describer;
use program::Program;

/// Inputs, options, and the analysis of them that questions are answered from.
///
/// Whatever the verdict does not need is worked out when a question first asks for it. That can mean decoding
/// more bitcode, which is why most questions take `&mut self` and can fail.
///
/// A NAME may be written with or without its sigil, mangled or demangled. A GLOB may use `*`, `?` and `[a-z]`,
/// and matches either spelling. A `limit` of 0 means all.
pub struct Workspace {
    options: Options,
    program: Program,
    analysis: Analysis,
}

impl Workspace {
    /// Reads the inputs, links them in order, and collects.
    pub fn open(inputs: Vec<Input>, options: &Options) -> Result<Self, Error> {
        Self::open_with_progress(inputs, options, &mut |_| {})
    }

    /// Like [`open`](Self::open). `progress` is called on the calling thread.
    pub fn open_with_progress(
        inputs: Vec<Input>,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        Self::new(inputs, options, None, progress)
    }

    fn new(
        inputs: Vec<Input>,
        options: &Options,
        earlier: Option<&Program>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        let mut program = Program::new(inputs, options, earlier, progress)?;
        progress(program.progress(Phase::Collecting));
        let analysis = Analysis::new(&mut program, options)?;
        Ok(Self {
            options: options.clone(),
            program,
            analysis,
        })
    }

    /// Replaces inputs and options, and runs again from the first stage that the change affects.
    /// After an error the workspace is as it was.
    pub fn load(
        &mut self,
        inputs: Vec<Input>,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<(), Error> {
        if !self.program.has_inputs(&inputs) || !self.program.suits(options)? {
            *self = Self::new(inputs, options, Some(&self.program), progress)?;
        } else if self.options != *options {
            progress(self.program.progress(Phase::Collecting));
            self.analysis = Analysis::new(&mut self.program, options)?;
            self.options = options.clone();
        }
        Ok(())
    }

    /// Like [`load`](Self::load), with the same inputs.
    pub fn set_options(&mut self, options: &Options) -> Result<(), Error> {
        self.load(self.inputs().to_vec(), options, &mut |_| {})
    }

    /// The options of the analysis.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The inputs of the analysis.
    pub fn inputs(&self) -> &[Input] {
        &self.program.inputs
    }

    /// The symbol or type that a NAME means. An unknown one gets suggestions.
    pub fn item(&self, name: &str) -> Result<Item, Error> {
        Ok(self.describer().item(self.find(name)?))
    }

    /// What a link to this analysis holds, with the LLVM version resolved and a NAME selected.
    pub fn link_state(&self, selection: Option<&str>) -> Result<LinkState, Error> {
        Ok(LinkState {
            inputs: self.inputs().to_vec(),
            options: Options {
                llvm: Some(self.analysis.llvm.into()),
                ..self.options.clone()
            },
            selection: selection
                .map(|name| self.item(name))
                .transpose()?
                .map(|item| item.id),
            view: None,
        })
    }

    /// Works out now what searching and selecting would on their first use.
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.program.read_all_bodies()?;
        let case = self.case();
        case.naming.search_index().alphabetical_ranks();
        case.naming.find_exact("");
        case.keeping().dominators();
        case.links();
        self.program.in_order();
        (0..self.inputs().len() as u32).for_each(|input| _ = self.program.lines(input));
        Ok(())
    }

    fn case(&self) -> Case<'_> {
        self.analysis.case(&self.program)
    }

    fn describer(&self) -> Describer<'_> {
        Describer::new(&self.program, &self.analysis)
    }

    fn find(&self, name: &str) -> Result<Subject, Error> {
        self.program.find(name)
    }
}

/// For the rest of the crate, where a limit is always a number.
fn at_most(limit: usize) -> usize {
    if limit == 0 { usize::MAX } else { limit }
}

impl<T> Page<T> {
    fn of<Row>(
        all: impl ExactSizeIterator<Item = Row>,
        offset: usize,
        limit: usize,
        describe: impl FnMut(Row) -> T,
    ) -> Self {
        Self {
            total: all.len(),
            offset,
            rows: all.skip(offset).take(at_most(limit)).map(describe).collect(),
        }
    }
}
