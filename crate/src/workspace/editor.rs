//! What an editor shows in and beside the text of an input.

use std::ops::Range;

use memchr::memchr_iter;

use super::places::{TextModule, is_in_name};
use super::{Decoration, DecorationKind, Error, ErrorKind, Excerpt, Hover, OutlineRow, Page, Workspace};
use crate::base::Position;
use crate::base::lines::Point;
use crate::diagnostic::Severity;
use crate::explain::Subject;
use crate::llvm::ir::{Flags, LossReason, StructBody, SymbolKind};

/// In bytes. An editor becomes slow on longer lines.
const LONGEST_LINE: usize = 4_000;
const MOST_DECORATIONS: usize = 20_000;

impl Workspace {
    /// What to dim and underline from `first_line` to `last_line` of an input.
    pub fn decorations(&self, input: u32, first_line: u32, last_line: u32) -> Vec<Decoration> {
        let (describer, graph) = (self.describer(), &self.program.graph);
        let mut decorations = Vec::new();
        for module in self.text_modules(input) {
            let [start, end] = [first_line, last_line.saturating_add(1)]
                .map(|line| module.position(module.source.offset_of_given(module.lines.line_start(line))));
            let is_removed = |&&subject: &&Subject| {
                !describer.case.survives(subject)
                    && !describer.case.is_lost(subject)
                    && self.is_written(subject)
            };
            let removed = self
                .overlapping(start..end)
                .iter()
                .filter(is_removed)
                .take(MOST_DECORATIONS);
            let losing_copies = graph
                .linked
                .iter()
                .flat_map(|linked| linked.symbols.ids().flat_map(|id| linked.losing_copies.get(id)));
            let unused = losing_copies
                .filter(|it| it.loss != LossReason::Appended && it.span.start < end && it.span.end > start);
            let spans = removed
                .map(|subject| subject.span(graph))
                .chain(unused.take(MOST_DECORATIONS).map(|it| it.span));
            let spans = spans.filter_map(|span| self.program.span(span));
            decorations.extend(spans.map(|span| Decoration {
                span,
                kind: DecorationKind::Removed,
                message: None,
            }));

            let flaws = self
                .analysis
                .flaws
                .iter()
                .filter(|flaw| flaw.finding.at.is_some_and(|at| (start..end).contains(&at)));
            decorations.extend(flaws.take(MOST_DECORATIONS).filter_map(|flaw| {
                let kind = match flaw.finding.code.severity() {
                    Severity::Error => DecorationKind::Error,
                    Severity::Warning => DecorationKind::Warning,
                    Severity::Note => DecorationKind::Note,
                };
                let finding = describer.finding(flaw);
                Some(Decoration {
                    span: finding.span?,
                    kind,
                    message: Some(finding.message),
                })
            }));
        }
        decorations.sort_by_key(|decoration| (decoration.span.line, decoration.span.column));
        decorations
    }

    /// The symbol or type that is named at a position of an input, or else the one being defined there.
    pub fn hover(&mut self, input: u32, line: u32, column: u32) -> Result<Option<Hover>, Error> {
        self.program.read_all_bodies()?;
        let describer = self.describer();
        Ok(self.text_modules(input).find_map(|module| {
            let given = module.lines.offset(Point { line, column });
            let offset = Some(module.source.offset_of_given(given))
                .filter(|&it| module.source.given_offset(it) == given)?;
            let at = module.position(offset);
            let enclosing = self
                .overlapping(at..Position(at.0 + 1))
                .iter()
                .copied()
                .rfind(|&it| self.is_written(it));
            let named = self.name_at(&module, offset, enclosing);
            let subject = named.as_ref().map(|&(subject, _)| subject).or(enclosing)?;
            Some(Hover {
                item: describer.item(subject),
                name_span: named.map(|(_, range)| module.span(range)),
                definition: self
                    .program
                    .span(subject.span(&self.program.graph))
                    .filter(|_| self.is_written(subject)),
                demangled: describer.demangled(subject),
                reason: describer.case.reason(subject),
            })
        }))
    }

    /// Some lines of a text input, for one that is too large to put in an editor.
    pub fn excerpt(&self, input: u32, first_line: u32, lines: u32) -> Result<Excerpt, Error> {
        self.inputs()
            .get(input as usize)
            .ok_or_else(|| Error::no_such_input(input as usize))?;
        let all = self
            .program
            .lines(input)
            .ok_or_else(|| Error::new(ErrorKind::Unsupported, "this input is not text"))?;
        let total_lines = all.count();
        let first_line = first_line.clamp(1, total_lines);
        let first = all.line_start(first_line);
        let starts = std::iter::once(first)
            .chain(memchr_iter(b'\n', &all.text[first..]).map(|newline| first + newline + 1));
        let shown = starts.take(lines as usize).map(|start| {
            let end = all.line_end(start, LONGEST_LINE);
            let is_whole = all.text.get(end).is_none_or(|byte| b"\r\n".contains(byte));
            String::from_utf8_lossy(&all.text[start..end]).into_owned() + if is_whole { "" } else { "…" }
        });
        Ok(Excerpt {
            first_line,
            total_lines,
            text: shown.collect::<Vec<_>>().join("\n"),
        })
    }

    /// The symbols of an input, one a line: what an editor can show of bitcode.
    pub fn outline(&self, input: u32, offset: usize, limit: usize) -> Page<OutlineRow> {
        let (describer, program) = (self.describer(), &self.program);
        let is_in_input =
            |&subject: &Subject| program.modules[program.module_of(subject) as usize].input == input;
        let symbols: Vec<_> = program
            .in_order()
            .iter()
            .copied()
            .filter(is_in_input)
            .filter_map(Subject::symbol)
            .collect();
        Page::of(symbols.into_iter(), offset, limit, |id| {
            let (symbol, item) = (&program.graph.symbols[id], describer.item(id));
            let (linkage, name) = (describer.linkage(id), describer.case.naming.called(id));
            let text = match symbol.kind {
                SymbolKind::Function if symbol.is_declaration() => format!("declare {name}"),
                SymbolKind::Function => format!("define {linkage} {name}"),
                SymbolKind::Variable if symbol.flags.contains(Flags::CONSTANT) => {
                    format!("{name} = {linkage} constant")
                }
                SymbolKind::Variable => format!("{name} = {linkage} global"),
                SymbolKind::Alias | SymbolKind::Ifunc => format!("{name} = {linkage} {}", item.kind),
                SymbolKind::Decl => name,
            };
            OutlineRow {
                text,
                module: item.module,
                item: Some(item),
            }
        })
    }

    fn text_modules(&self, input: u32) -> impl Iterator<Item = TextModule<'_>> {
        let modules = self
            .program
            .modules
            .iter()
            .enumerate()
            .filter(move |(_, module)| module.input == input);
        modules.filter_map(|(index, _)| self.program.text_module(index))
    }

    /// Whether the text has a line for it. The span of one that does not is its first use.
    fn is_written(&self, subject: Subject) -> bool {
        let graph = &self.program.graph;
        match subject {
            Subject::Symbol(symbol) => !graph.symbols[symbol].flags.contains(Flags::UNDECLARED),
            Subject::Type(ty) => graph.types.structs[ty].body != StructBody::Undefined,
        }
    }

    /// The definitions that reach into a range, and what is first used inside those without being defined.
    fn overlapping(&self, range: Range<Position>) -> &[Subject] {
        let (all, graph) = (self.program.in_order(), &self.program.graph);
        let [first, end] =
            [range.start, range.end].map(|at| all.partition_point(|subject| subject.span(graph).start < at));
        let before = all[..first].iter().rposition(|&subject| self.is_written(subject));
        &all[before
            .filter(|&index| all[index].span(graph).end > range.start)
            .unwrap_or(first)..end.max(first)]
    }

    fn name_at(
        &self,
        module: &TextModule,
        offset: usize,
        enclosing: Option<Subject>,
    ) -> Option<(Subject, Range<usize>)> {
        let (graph, text) = (&self.program.graph, &module.source.bytes);
        let spelling = |range: Range<usize>| String::from_utf8_lossy(&text[range]).into_owned();
        if graph.is_value_tree() {
            let string = crate::base::string_literal_at(text, offset)?;
            let name: String = serde_json::from_str(&spelling(string.clone())).ok()?;
            let found = self
                .program
                .find_exact(&format!("@{name}"))
                .or_else(|| self.program.find_exact(&format!("%{name}")));
            return Some((found?, string));
        }
        let token = crate::base::string_literal_at(text, offset)
            .or_else(|| crate::base::string_literal_at(text, offset + 1))
            .unwrap_or_else(|| {
                let inside = (offset
                    + usize::from(text.get(offset).is_some_and(|byte| b"@%".contains(byte))))
                .min(text.len());
                let length = |bytes: &mut dyn Iterator<Item = &u8>| {
                    bytes.take_while(|&&byte| is_in_name(byte)).count()
                };
                inside - length(&mut text[..inside].iter().rev())..inside + length(&mut text[inside..].iter())
            });
        let token = token
            .start
            .checked_sub(1)
            .filter(|&sigil| b"@%".contains(&text[sigil]))?..token.end;
        let (name, index) = (spelling(token.clone()), graph.source_index(module.source.start));
        let subject = self
            .program
            .find_in_module(index, &name)
            .or_else(|| self.program.find_exact(&name))?;
        // In a function, `%3` is nearly always a value.
        let in_function = enclosing
            .and_then(Subject::symbol)
            .is_some_and(|it| graph.symbols[it].kind == SymbolKind::Function);
        let is_value =
            in_function && subject.ty().is_some() && self.program.naming().bare(subject).is_empty();
        (!is_value).then_some((subject, token))
    }
}
