//! The input without what was removed, whole or as a diff.

use std::sync::OnceLock;

use super::{DiffLine, Error, ErrorKind, LineChange, Page, Pass, Workspace};
use crate::base::Format;
use crate::base::edit::{self, Change, Pruned};
use crate::explain::names::printable;
use crate::llvm::prune;
use crate::llvm::text;

/// How many characters of a line the diff shows.
const LONGEST_LINE: usize = 400;

/// Kept with the analysis, since the page asks for the diff a few lines at a time.
pub struct Pruning {
    pruned: Pruned,
    diff: OnceLock<Vec<edit::DiffLine>>,
}

impl Workspace {
    /// The input without what was removed. It must be one whole module, as text, or a value tree.
    pub fn prune(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.pruning()?.pruned.text.clone())
    }

    /// The lines that [`prune`](Self::prune) changes, with some around them.
    pub fn prune_diff(&mut self, offset: usize, limit: usize) -> Result<Page<DiffLine>, Error> {
        let Pruning { pruned, diff } = self.pruning()?;
        let input = &self.program.graph.sources[0].bytes;
        let describe = |line: &edit::DiffLine| {
            let shown = |text: &[u8]| line_at(text, line.start as usize);
            let (old, new) = (Some(line.old_line), Some(line.new_line));
            let (change, old_line, new_line, text) = match line.change {
                Change::Kept => (LineChange::Same, old, new, shown(input)),
                Change::Removed => (LineChange::Removed, old, None, shown(input)),
                Change::Added => (LineChange::Added, None, new, shown(&pruned.text)),
                Change::Gap(count) => (LineChange::Gap, None, None, format!("{count} unchanged lines")),
            };
            DiffLine {
                change,
                old_line,
                new_line,
                text,
            }
        };
        Ok(Page::of(
            diff.get_or_init(|| pruned.diff(input)).iter(),
            offset,
            limit,
            describe,
        ))
    }

    fn pruning(&self) -> Result<&Pruning, Error> {
        let make = || {
            Ok(Pruning {
                pruned: self.pruned()?,
                diff: OnceLock::new(),
            })
        };
        self.analysis
            .pruning
            .get_or_init(make)
            .as_ref()
            .map_err(Error::clone)
    }

    fn pruned(&self) -> Result<Pruned, Error> {
        let (graph, outcome) = (&self.program.graph, &self.analysis.outcome);
        let [source] = graph.sources.as_slice() else {
            return Err(self.run_instead(
                "several modules",
                "llvm-link -S FILE... -o linked.ll",
                "linked.ll",
            ));
        };
        let pruned = match source.format {
            Format::Bitcode => {
                return Err(self.run_instead("bitcode", "llvm-dis FILE -o module.ll", "module.ll"));
            }
            Format::ValueTree => prune::value_tree(graph, outcome),
            Format::Text => {
                let settings = text::Settings {
                    rules: &self.program.settings.rules,
                    merge_repeated: true,
                };
                text::trace(source, settings)
                    .and_then(|trace| prune::module(graph, outcome, trace, prune::Style::Mended))
                    .map(|it| it.pruned)
            }
        };
        pruned.map_err(|error| Error {
            kind: ErrorKind::Unsupported,
            ..self.program.failure(&error.located_in(&source))
        })
    }

    fn run_instead(&self, what: &str, conversion: &str, text_file: &str) -> Error {
        let pass = self.options.pass;
        let passes = match self.options.keep.as_slice() {
            [] => pass.to_string(),
            keep => {
                format!(
                    "internalize,{pass} -internalize-public-api-list={}",
                    printable(&keep.join(","), 200)
                )
            }
        };
        let caveat = if pass == Pass::GlobalOpt {
            ", which may remove more"
        } else {
            ""
        };
        Error::new(ErrorKind::Unsupported, format!("`prune` rewrites the text of one module, not {what}")).with_help(format!(
            "run `{conversion}` and prune {text_file}, or let LLVM remove the same parts with `opt -S -passes={passes} {text_file}`{caveat}"
        ))
    }
}

fn line_at(text: &[u8], start: usize) -> String {
    let rest = &text[start..text.len().min(start + 4 * LONGEST_LINE + 4)];
    let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
    printable(&String::from_utf8_lossy(line).replace('\t', "    "), LONGEST_LINE)
}
