//! Has the program's language write a reproducer.

use super::{Collected, Run};
use crate::diagnostic::Result;
use crate::liveness::{Finding, ItemId};
use crate::llvm::neutral::{LlvmCollection, owner, symbol_id, symbol_item};
use crate::llvm::reduce::{self, Evidence, Request, Roots};
use crate::query::chains::explaining_chain;
use crate::query::{Analysis, ReferenceGraph};
use crate::rules::Rule;
use crate::zig;

pub struct Reproducer {
    pub file: &'static str,
    pub text: String,
    /// What starts a line of comment in its language.
    pub comment_marker: &'static str,
    /// The shell command that shows the result with the toolchain itself, if there is one.
    pub command: Option<String>,
    /// The item's NAME in the text.
    pub selection: String,
    /// The NAME in the text of each symbol that it has.
    pub names: Vec<(ItemId, String)>,
    /// The pairs of symbols that have a reference in the text.
    pub references: Vec<(ItemId, ItemId)>,
    pub roots: Roots,
    /// The symbols that a linker keeps visible, which the reproducer has to be told.
    pub visible: Vec<ItemId>,
    /// The rule that is on for a linker, if the reproducer depends on it.
    pub implied_rule: Option<Rule>,
    /// Whether it is two modules, for `llvm-link`.
    pub is_pair: bool,
}

impl Run {
    /// `findings` are those about the item that are to appear again.
    pub fn reduce(
        &self,
        references: &ReferenceGraph,
        item: ItemId,
        findings: &[&Finding],
    ) -> Result<Reproducer> {
        match &self.collected {
            Collected::Llvm(collection) => reduce_ir(&self.analysis, collection, references, item, findings),
            #[cfg(feature = "native")]
            Collected::Mixed(collection) => collection.reduce(item, findings),
            #[cfg(feature = "native")]
            Collected::Native(_) => Err(crate::diagnostic::Error::new(
                crate::diagnostic::QuestionProblem::NeedsIr,
            )),
            Collected::Snapshot(_) => Err(crate::diagnostic::Error::new(
                crate::diagnostic::SnapshotProblem::HasNoCode,
            )),
            Collected::Zig(outcome) => {
                let explain = |item| explaining_chain(&self.analysis, references, item);
                let reproducer = zig::reduce(outcome, item, findings, &explain);
                Ok(Reproducer {
                    file: reproducer.file,
                    text: reproducer.text,
                    comment_marker: "//",
                    command: None,
                    selection: reproducer.selection,
                    names: reproducer.names,
                    references: reproducer.references,
                    roots: Roots::AsRequested,
                    visible: Vec::new(),
                    implied_rule: None,
                    is_pair: false,
                })
            }
        }
    }
}

pub(super) fn reduce_ir(
    analysis: &Analysis,
    collection: &LlvmCollection,
    references: &ReferenceGraph,
    item: ItemId,
    findings: &[&Finding],
) -> Result<Reproducer> {
    let chain_to = |item: ItemId| {
        let edges = explaining_chain(analysis, references, item);
        edges.into_iter().map(|edge| collection.hop(edge))
    };
    let mut request = Request {
        subject: owner(&collection.module, item)
            .subject()
            .expect("no NAME means an anchor"),
        chain: chain_to(item).collect(),
        findings: Vec::new(),
        settings: &collection.settings,
    };
    for finding in findings {
        let holder = finding.edge().map(|edge| edge.from);
        let holder = holder.filter(|&holder| analysis.counts().is_symbol(holder));
        request.findings.push(Evidence {
            code: finding.code(),
            hop: finding.edge().map(|edge| collection.hop(edge)),
            witness: finding.witness().map(symbol_id),
            chains: holder
                .into_iter()
                .chain(finding.witness())
                .flat_map(chain_to)
                .collect(),
        });
    }

    let reproducer = reduce::reduce(
        collection.module.read_all_bodies()?,
        &collection.outcome,
        &request,
    );
    let names = reproducer.names.into_iter();
    let pairs = reproducer.references.into_iter();
    Ok(Reproducer {
        file: reduce::FILE,
        is_pair: reproducer.command.starts_with("split-file"),
        text: reproducer.text,
        comment_marker: ";",
        command: Some(reproducer.command),
        selection: reproducer.selection,
        names: names.map(|(symbol, name)| (symbol_item(symbol), name)).collect(),
        references: pairs
            .map(|(from, to)| (symbol_item(from), symbol_item(to)))
            .collect(),
        roots: reproducer.roots,
        visible: Vec::new(),
        implied_rule: None,
    })
}
