//! Saves an analysis as a snapshot. It is here because it records both what `query` knows and what `wording` says.

mod edges;
mod folders;
mod items;
mod sharing;

use std::hash::Hash;

use bytes::Bytes;
use foldhash::HashMap;

pub use sharing::shared_state;

use super::Error;
use super::answers::report::summary;
use super::context::Context;
use super::options::settings;
use crate::diagnostic;
use crate::liveness::{Frame, ItemId, ModuleLinking};
use crate::query::Analysis;
use crate::query::names::function_label;
use crate::session::snapshot::{fixed_settings, linker_word};
use crate::snapshot::tables::{
    FactRow, FindingRow, FrameRow, ModuleRow, PlaceRow, ScopeRow, SiteRow, Tables, TextId,
};
use crate::snapshot::words::{self, fact};
use folders::Folders;

pub fn save(context: &Context) -> Result<Vec<u8>, Error> {
    write(context, Folders::Shown)
}

fn write(context: &Context, folders: Folders) -> Result<Vec<u8>, Error> {
    let mut recorder = Recorder {
        context,
        analysis: context.analysis(),
        folders,
        tables: Tables::default(),
        texts: HashMap::default(),
        labels: HashMap::default(),
        scopes: HashMap::default(),
        frames: HashMap::default(),
        places: HashMap::default(),
        sites: HashMap::default(),
    };
    recorder.add_facts()?;
    recorder.add_modules();
    recorder.add_edges()?;
    recorder.add_groups();
    recorder.add_items();
    recorder.add_findings();
    Ok(recorder.tables.write().map_err(diagnostic::Error::new)?)
}

struct Recorder<'a> {
    context: &'a Context,
    analysis: &'a Analysis,
    folders: Folders,
    tables: Tables,
    /// What the tables have already, with its index there.
    texts: HashMap<Bytes, TextId>,
    /// By the name of the function.
    labels: HashMap<String, TextId>,
    scopes: HashMap<ScopeRow, u32>,
    /// By scope, line and optional outer frame.
    frames: HashMap<(u32, u32, u32), u32>,
    places: HashMap<PlaceRow, u32>,
    sites: HashMap<SiteRow, u32>,
}

impl Recorder<'_> {
    fn add_facts(&mut self) -> Result<(), Error> {
        let (context, program) = (self.context, self.analysis.program());
        let capabilities = program.capabilities();
        self.add_fact(fact::PRODUCER, concat!("whyalive ", env!("CARGO_PKG_VERSION")));
        self.add_fact(fact::LLVM, &context.run.llvm.to_string());
        self.add_fact(fact::LINKER, linker_word(context.loaded.linker));
        self.add_fact(
            fact::TYPES_AFTER_LINKING,
            &program.types_after_linking().to_string(),
        );
        self.add_facts_of(fact::REFERENCES, words::REFERENCES.word(program.references()));
        let measures = capabilities.measures.iter();
        self.add_facts_of(
            fact::MEASURE,
            measures.filter_map(|&measure| words::MEASURES.word(measure)),
        );
        self.add_facts_of(fact::CAPABILITY, words::capabilities(capabilities));
        if self.analysis.collection().first_edges_are_shortest() {
            self.add_fact(fact::CAPABILITY, words::SHORTEST_FIRST_EDGES);
        }
        self.add_facts_of(fact::OWN, self.analysis.own_globs());
        self.add_facts_of(fact::NOTE, summary(context).notes);
        match context.loaded.snapshot() {
            Some(earlier) => self.add_facts_of(fact::SETTING, earlier.facts(fact::SETTING)),
            None => {
                let mut resolved = settings(&context.link_state(None)?.options)?;
                resolved.linker = Some(context.loaded.linker);
                self.add_facts_of(fact::SETTING, fixed_settings(&resolved));
            }
        }
        Ok(())
    }

    fn add_facts_of(&mut self, key: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for value in values {
            self.add_fact(key, value.as_ref());
        }
    }

    fn add_fact(&mut self, key: &str, value: &str) {
        let row = FactRow {
            key: self.text(key),
            value: self.sentence(value),
        };
        self.tables.facts.push(row);
    }

    fn add_modules(&mut self) {
        let program = self.analysis.program();
        for (index, source) in program.sources().iter().enumerate() {
            let linking = program.module_linking(index);
            let row = ModuleRow {
                name: self.text(self.folders.module(&source.name)),
                is_linked: !matches!(linking, ModuleLinking::NotExtracted),
                pulled_by: match linking {
                    ModuleLinking::Extracted(extraction) => optional(Some(extraction.symbol)),
                    _ => 0,
                },
            };
            self.tables.modules.push(row);
        }
    }

    fn add_findings(&mut self) {
        for finding in self.analysis.liveness.findings() {
            let worded = self.context.finding(finding);
            let module = finding.at.map(|at| self.analysis.program().source_index(at));
            let row = FindingRow {
                code: self.text(&worded.code),
                subject: self.sentence(&worded.subject),
                message: self.sentence(&worded.message),
                help: self.sentence(&worded.advice.unwrap_or_default()),
                item: optional(self.analysis.item_of(finding)),
                module: module.map_or(0, |module| module as u32 + 1),
            };
            self.tables.findings.push(row);
        }
    }

    /// The optional index of the innermost of some frames in a holder.
    fn frames(&mut self, frames: &[Frame], holder: ItemId) -> u32 {
        let names = &self.analysis.names;
        // Only in own code does a question need more of a function's name than its label, which is much shorter.
        let needs_names = self.analysis.is_own_module(names.module_of(holder));
        let mut outer = 0;
        for frame in frames.iter().rev() {
            let is_holder = frame.function.as_bytes() == names.text(holder);
            let function = match (is_holder, needs_names) {
                (true, _) => TextId::default(),
                (false, true) => self.text(&frame.function),
                (false, false) => self.label_of(&frame.function),
            };
            let (file, directory) = self.folders.source(frame);
            let scope = ScopeRow {
                is_holder,
                function,
                file: self.text(file),
                directory: self.text(directory),
            };
            let scope = index_of(scope, &mut self.scopes, &mut self.tables.scopes);
            let rows = &mut self.tables.frames;
            outer = *self.frames.entry((scope, frame.line, outer)).or_insert_with(|| {
                let index = rows.len() as u32 + 1;
                rows.push(FrameRow {
                    scope,
                    line: frame.line,
                    outer: if outer == 0 { 0 } else { index - outer },
                });
                index
            });
        }
        outer
    }

    fn label_of(&mut self, function: &str) -> TextId {
        if let Some(&known) = self.labels.get(function) {
            return known;
        }
        let label = self.text(function_label(function));
        self.labels.insert(function.to_owned(), label);
        label
    }

    /// For words that may have the name of a module in them.
    fn sentence(&mut self, words: &str) -> TextId {
        self.text(self.folders.sentence(words).as_bytes())
    }

    fn text(&mut self, text: impl AsRef<[u8]>) -> TextId {
        let text = text.as_ref();
        if let Some(&known) = self.texts.get(text) {
            return known;
        }
        let text = Bytes::copy_from_slice(text);
        let id = self.tables.texts.add(text.clone());
        self.texts.insert(text, id);
        id
    }
}

/// Adds a row to a table, unless that has it.
fn index_of<Row: Copy + Eq + Hash>(row: Row, known: &mut HashMap<Row, u32>, table: &mut Vec<Row>) -> u32 {
    *known.entry(row).or_insert_with(|| {
        table.push(row);
        table.len() as u32 - 1
    })
}

fn optional(item: Option<ItemId>) -> u32 {
    item.map_or(0, |item| item.0 + 1)
}
