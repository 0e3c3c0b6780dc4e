//! The workspace. It holds the state, and forwards each question to its file in `answers` or `editor`.

use super::answers::{
    check, cuts, diagram, diff, exits, graph, map, names, prune, reduce, report, steps, tables, top, treemap,
    why,
};
use super::context::Context;
use super::editor;
use super::wire::*;

/// Inputs, options, and the analysis of them that questions are answered from.
///
/// Whatever the verdict does not need is worked out when a question first asks for it. That can mean decoding
/// more bitcode, which is why most questions can fail.
///
/// A NAME may be written with or without its sigil, mangled or demangled. A GLOB may use `*`, `?` and `[a-z]`,
/// and matches either spelling. A `limit` of 0 means all.
pub struct Workspace {
    pub(super) context: Context,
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
        let context = Context::new(inputs, options, None, progress)?;
        Ok(Self { context })
    }

    /// Replaces inputs and options, and runs again from the first stage that the change affects.
    /// After an error the workspace is as it was.
    pub fn load(
        &mut self,
        inputs: Vec<Input>,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<(), Error> {
        if !self.context.is_of(&inputs, options) {
            self.context = Context::new(inputs, options, Some(&self.context), progress)?;
        }
        Ok(())
    }

    /// Like [`load`](Self::load), with the same inputs.
    pub fn set_options(&mut self, options: &Options) -> Result<(), Error> {
        self.load(self.inputs().to_vec(), options, &mut |_| {})
    }

    /// The options of the analysis.
    pub fn options(&self) -> &Options {
        &self.context.options
    }

    /// The inputs of the analysis.
    pub fn inputs(&self) -> &[Input] {
        &self.context.inputs
    }

    /// Works out now what searching and selecting would on their first use.
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.context.prepare()
    }

    /// What a permalink to this analysis holds, with the LLVM version resolved and a NAME selected.
    pub fn link_state(&self, selection: Option<&str>) -> Result<LinkState, Error> {
        self.context.link_state(selection)
    }

    /// Like [`link_state`](Self::link_state), but for others to open: without the folders of this machine, and
    /// perhaps with a [`snapshot`](Self::snapshot) in place of the inputs.
    pub fn shared_state(
        &self,
        selection: Option<&str>,
        contents: SharedContents,
    ) -> Result<LinkState, Error> {
        super::snapshot::shared_state(&self.context, selection, contents)
    }

    /// The symbols, sizes, references, reasons and source lines as a file, without code or data. It opens as any
    /// other input does, and answers as this workspace does.
    pub fn snapshot(&self) -> Result<Vec<u8>, Error> {
        super::snapshot::save(&self.context)
    }

    /// The symbol or type that a NAME means. An unknown one gets suggestions.
    pub fn item(&self, name: &str) -> Result<Item, Error> {
        names::item(&self.context, name)
    }

    /// The verdict in numbers, and what was loaded.
    pub fn summary(&self) -> Summary {
        report::summary(&self.context)
    }

    /// The summary, the findings and the largest removed symbols. No dead function body is decoded for it.
    pub fn brief_report(&self) -> Report {
        report::brief_report(&self.context)
    }

    /// The [brief report](Self::brief_report), with the status of every symbol and type.
    pub fn report(&self) -> Report {
        report::report(&self.context)
    }

    /// What the cuts in the options change, if there are any: the value for [`Report::effect_of_cuts`].
    pub fn effect_of_cuts(&self, limit: usize) -> Result<Option<Diff>, Error> {
        diff::effect_of_cuts(&self.context, limit)
    }

    /// The findings, errors first.
    pub fn findings(&self, offset: usize, limit: usize) -> Page<Finding> {
        report::findings(&self.context, offset, limit)
    }

    /// The first findings that put every answer in doubt, such as a root that matches nothing.
    pub fn caveats(&self) -> Vec<Finding> {
        self.context.caveats()
    }

    /// A guard for CI. It fails on an error finding, an incomplete module or an option that matches nothing; if a
    /// `dead` GLOB matches something that survives, or code without bitcode may refer to it; and if an `alive`
    /// one matches nothing, or something that does not survive.
    pub fn check(&mut self, dead: &[String], alive: &[String]) -> Result<Check, Error> {
        self.check_with(&CheckQuery {
            dead: dead.to_vec(),
            alive: alive.to_vec(),
            ..CheckQuery::default()
        })
    }

    /// Like [`check`](Self::check), and it also fails if more is alive than a budget allows.
    pub fn check_with(&mut self, query: &CheckQuery) -> Result<Check, Error> {
        check::check(&self.context, query)
    }

    /// For what survives, chains from a root. For what does not, why nothing holds it.
    pub fn why(&mut self, name: &str) -> Result<Why, Error> {
        self.why_within(name, 0)
    }

    /// Like [`why`](Self::why), but a chain of more than `steps` loses its middle: see [`Step::skipped`].
    pub fn why_within(&mut self, name: &str, steps: usize) -> Result<Why, Error> {
        why::why(self.context.with_references()?, name, steps)
    }

    /// Whether a text that is not the NAME of one item is a GLOB or a namespace, and so one for
    /// [`why_all`](Self::why_all).
    pub fn means_many(&self, text: &str) -> bool {
        exits::means_many(&self.context, text)
    }

    /// Why the symbols of a GLOB or a namespace are alive: their chains, grouped by where they leave the user's own
    /// code. It lists `limit` of those exits, and a part of a chain with more than `steps` loses its middle.
    pub fn why_all(&mut self, glob: &str, limit: usize, steps: usize) -> Result<WhyAll, Error> {
        exits::why_all(self.context.with_references()?, glob, limit, steps)
    }

    /// What each symbol alone keeps alive, largest first, and the same by crate or namespace.
    pub fn top(&mut self, limit: usize) -> Result<Top, Error> {
        self.top_with(&TopQuery {
            limit,
            ..TopQuery::default()
        })
    }

    /// Like [`top`](Self::top), in a chosen measure, as a tree, or by groups that add up.
    pub fn top_with(&mut self, query: &TopQuery) -> Result<Top, Error> {
        top::top(&self.context, query)
    }

    /// The fewest references whose removal frees every symbol that a GLOB matches, and the exits from the user's
    /// own code that lead to one.
    pub fn cuts(&mut self, glob: &str) -> Result<Cuts, Error> {
        self.cuts_with(&CutsQuery {
            glob: Some(glob.to_owned()),
            ..CutsQuery::default()
        })
    }

    /// The single cuts that free most, best first.
    pub fn best_cuts(&mut self, limit: usize) -> Result<Cuts, Error> {
        self.cuts_with(&CutsQuery {
            limit,
            ..CutsQuery::default()
        })
    }

    /// Like [`cuts`](Self::cuts) or, without a GLOB, [`best_cuts`](Self::best_cuts), in a chosen measure.
    pub fn cuts_with(&mut self, query: &CutsQuery) -> Result<Cuts, Error> {
        cuts::cuts(self.context.with_references()?, query)
    }

    /// Two levels of what is alive, nested by what keeps it or by namespace.
    pub fn treemap(&mut self, query: &TreemapQuery) -> Result<Treemap, Error> {
        treemap::treemap(&self.context, query)
    }

    /// What appeared, vanished, or changed its status or size from `old` to this workspace, and which references are to blame.
    /// Renumbered anonymous globals and changed Rust hashes are no difference.
    pub fn diff(&mut self, old: &mut Self, limit: usize) -> Result<Diff, Error> {
        self.diff_with(old, &DiffQuery::first(limit))
    }

    /// Like [`diff`](Self::diff), in a chosen measure and with a limit on growth.
    pub fn diff_with(&mut self, old: &mut Self, query: &DiffQuery) -> Result<Diff, Error> {
        diff::diff(&old.context, &self.context, query)
    }

    /// What changed from the `old` options to the present ones, on the same inputs.
    pub fn diff_options(&mut self, old: &Options, limit: usize) -> Result<Diff, Error> {
        diff::diff_options(old, &self.context, limit)
    }

    /// A window of the table of symbols.
    pub fn symbols(&mut self, query: &TableQuery) -> Result<Page<SymbolRow>, Error> {
        tables::symbols(&self.context, query)
    }

    /// A window of the table of types.
    pub fn types(&mut self, query: &TableQuery) -> Result<Page<TypeRow>, Error> {
        Ok(tables::types(&self.context, query))
    }

    /// The symbols and types that have every word of `text` in a spelling of their name, best first.
    pub fn search(&self, text: &str, limit: usize) -> Vec<Item> {
        names::search(&self.context, text, limit)
    }

    /// The part of the graph that is worth drawing: all of a small module, else the chains to
    /// [`around`](GraphQuery::around) and its neighbours, else the roots and what they retain most.
    pub fn graph(&mut self, query: &GraphQuery) -> Result<GraphView, Error> {
        graph::graph(self.context.with_references()?, query)
    }

    /// The symbols in a region of a [map](GraphQuery::map), and the references into it.
    pub fn region(&mut self, query: &RegionQuery) -> Result<RegionContents, Error> {
        map::region(&self.context, query)
    }

    /// What [`graph`](Self::graph) shows, as DOT or Mermaid.
    pub fn diagram(&mut self, format: DiagramFormat, query: &GraphQuery) -> Result<String, Error> {
        Ok(diagram::text(&self.graph(query)?, format))
    }

    /// The values of a Decl in pre-order, with what the look-ahead makes of each.
    pub fn value(&self, name: &str, offset: usize, limit: usize) -> Result<Page<ValueNode>, Error> {
        steps::values(&self.context, name, offset, limit)
    }

    /// The events of the collection, in order: roots, each mark with its reason, each sweep, and then each type.
    pub fn steps(&self, offset: usize, limit: usize) -> Page<CollectionStep> {
        steps::steps(&self.context, offset, limit)
    }

    /// The input without what was removed. It must be one whole module, as text, or a value tree.
    pub fn prune(&mut self) -> Result<Vec<u8>, Error> {
        prune::text(&self.context, PruneStyle::Mended)
    }

    /// The lines that [`prune`](Self::prune) changes, with some around them.
    pub fn prune_diff(&mut self, offset: usize, limit: usize) -> Result<Page<DiffLine>, Error> {
        prune::diff(&self.context, PruneStyle::Mended, offset, limit)
    }

    /// A small input that gives a NAME, or the first finding with a code, the same status for the same reason.
    pub fn reduce(&mut self, name: &str) -> Result<Reduced, Error> {
        reduce::reduce(&self.context, name)
    }

    /// What to dim and underline from `first_line` to `last_line` of an input.
    pub fn decorations(&self, input: u32, first_line: u32, last_line: u32) -> Vec<Decoration> {
        editor::decorations(&self.context, input, first_line, last_line)
    }

    /// The symbol or type that is named at a position of an input, or else the one being defined there.
    pub fn hover(&mut self, input: u32, line: u32, column: u32) -> Result<Option<Hover>, Error> {
        editor::hover(&self.context, input, line, column)
    }

    /// Some lines of a text input, for one that is too large to put in an editor.
    pub fn excerpt(&self, input: u32, first_line: u32, lines: u32) -> Result<Excerpt, Error> {
        editor::excerpt(&self.context, input, first_line, lines)
    }

    /// The symbols of an input, one a line: what an editor can show of bitcode.
    pub fn outline(&self, input: u32, offset: usize, limit: usize) -> Page<OutlineRow> {
        editor::outline(&self.context, input, offset, limit)
    }
}
