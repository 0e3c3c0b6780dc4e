//! Several modules as one program, and the `module:@name` that means what linking renamed.

use foldhash::HashMap;

use super::Program;
use super::shelf::Shelved;
use crate::explain::Subject;
use crate::explain::lookup::{Written, name_matcher};
use crate::explain::names::printable;
use crate::llvm::ir::{Extraction, Label, LinkReason, Module as Graph};
use crate::llvm::link::{self, Unit};
use crate::rules::RuleChoice;
use crate::workspace::{Error, Module};

/// By module, whether it is a type, and what the module calls it.
pub type Originals = HashMap<(usize, bool, Label), Subject>;

/// Links two or more modules, and completes their descriptions.
pub fn link(
    shelf: &[Shelved],
    modules: &mut [Module],
    rules: &RuleChoice,
    keep: &[String],
) -> Result<std::sync::Arc<Graph>, Error> {
    let pointers = link::pointers(&shelf.iter().flat_map(Shelved::pointers).collect::<Vec<_>>());
    let units: Vec<Unit> = shelf.iter().flat_map(|shelved| &shelved.units).cloned().collect();
    let graph = link::link(&units, rules.resolve(pointers), &name_matcher(keep)).map_err(|error| {
        let file = error
            .location
            .as_ref()
            .map(|location| printable(&location.file, usize::MAX));
        let module = modules.iter().find(|module| Some(&module.name) == file.as_ref());
        Error::in_input(&error, module.map_or(0, |module| module.input as usize))
    })?;
    let admissions = graph.linked.iter().flat_map(|linked| &linked.modules);
    for ((module, source), &admission) in modules.iter_mut().zip(&graph.sources).zip(admissions) {
        module.name = printable(&source.name, usize::MAX);
        module.linked = admission != Extraction::NotExtracted;
        if let Extraction::Extracted { symbol, .. } = admission {
            module.pulled_by = Some(graph.symbol_name(symbol));
        }
    }
    Ok(graph)
}

impl Program {
    /// The id of what linking renamed, since a suffix depends on all the other modules.
    pub(super) fn qualified(&self, subject: Subject) -> Option<String> {
        let is_renamed = self.naming().original_label(subject) != subject.label(&self.graph);
        (is_renamed && !self.is_extra_copy(subject)).then(|| {
            let module = &self.modules[self.module_of(subject) as usize].name;
            format!("{module}:{}", self.naming().original_name(subject))
        })
    }

    pub(super) fn find_qualified(&self, name: &str) -> Option<Subject> {
        self.graph.linked.as_ref()?;
        self.modules.iter().enumerate().find_map(|(index, module)| {
            self.find_in_module(index, name.strip_prefix(&module.name)?.strip_prefix(':')?)
        })
    }

    /// What a module calls by a name, if that is its own copy or one that beat its definition.
    pub fn find_in_module(&self, module: usize, name: &str) -> Option<Subject> {
        self.graph.linked.as_ref()?;
        let (originals, written) = (
            self.originals.get_or_init(|| self.originals()),
            Written::new(name),
        );
        let keys = written
            .labels(&self.graph)
            .flat_map(|label| [(module, false, label), (module, true, label)]);
        keys.filter_map(|key| originals.get(&key).copied())
            .find(|&subject| written.allows(subject))
    }

    fn originals(&self) -> Originals {
        let (graph, mut originals) = (&self.graph, Originals::default());
        for subject in Subject::all(graph).filter(|&subject| !self.is_extra_copy(subject)) {
            let (label, is_type) = (self.naming().original_label(subject), subject.symbol().is_none());
            let losing_copies = subject
                .symbol()
                .zip(graph.linked.as_ref())
                .map(|(symbol, linked)| linked.losing_copies.get(symbol));
            let spans = losing_copies
                .into_iter()
                .flatten()
                .map(|rival| rival.span)
                .chain([subject.span(graph)]);
            originals.extend(spans.map(|span| ((graph.source_index(span.start), is_type, label), subject)));
        }
        originals
    }

    /// Whether the linker made it, beside the symbol that has its original name.
    fn is_extra_copy(&self, subject: Subject) -> bool {
        let record = subject
            .symbol()
            .zip(self.graph.linked.as_ref())
            .map(|(symbol, linked)| linked.symbols[symbol]);
        record.is_some_and(|record| {
            matches!(
                record.arrival,
                LinkReason::TargetOf(_) | LinkReason::Undeduplicated
            )
        })
    }
}
