//! From ids to the wire types that most answers are made of.

use super::analysis::Analysis;
use super::failure::whole;
use super::program::Program;
use super::{Finding, Item, Kind, Root, Severity, Size, SourceLine, Span, Status, Step};
use crate::base::Position;
use crate::diagnostic::FindingCode;
use crate::explain::audit::Flaw;
use crate::explain::keeping::Amount;
use crate::explain::links::{Hop, Owner, State, Via};
use crate::explain::names::printable;
use crate::explain::wording::Wording;
use crate::explain::{Case, Subject};
use crate::llvm::collect::{TypeMark, UseKind};
use crate::llvm::ir::{self as graph, Opcode, StructBody, SymbolId, SymbolKind};

pub struct Describer<'a> {
    pub program: &'a Program,
    pub case: Case<'a>,
    pub wording: Wording<'a>,
}

impl<'a> Describer<'a> {
    pub fn new(program: &'a Program, analysis: &'a Analysis) -> Self {
        let case = analysis.case(program);
        Self {
            program,
            case,
            wording: Wording::new(case),
        }
    }

    pub fn item(&self, subject: impl Into<Subject>) -> Item {
        let (subject, graph) = (subject.into(), self.case.graph);
        Item {
            id: self.program.id(subject),
            name: subject.name(graph),
            label: self.case.naming.label(subject),
            kind: self.kind(subject),
            status: self.status(subject),
            module: self.program.module_of(subject),
            root: subject.symbol().is_some_and(|symbol| self.case.is_root(symbol)),
            declaration: match subject {
                Subject::Symbol(symbol) => graph.symbols[symbol].is_declaration(),
                Subject::Type(ty) => !matches!(graph.types.structs[ty].body, StructBody::Fields { .. }),
            },
        }
    }

    pub fn kind(&self, subject: Subject) -> Kind {
        subject
            .symbol()
            .map_or(Kind::Type, |symbol| match self.case.graph.symbols[symbol].kind {
                SymbolKind::Variable => Kind::Variable,
                SymbolKind::Function => Kind::Function,
                SymbolKind::Alias => Kind::Alias,
                SymbolKind::Ifunc => Kind::Ifunc,
                SymbolKind::Decl => Kind::Decl,
            })
    }

    pub fn status(&self, subject: Subject) -> Status {
        match subject {
            Subject::Symbol(symbol) if self.case.outcome.is_alive(symbol) => Status::Alive,
            Subject::Symbol(_) => Status::Removed,
            Subject::Type(ty) => match self.case.type_fate(ty) {
                TypeMark::Retained(_) => Status::Retained,
                TypeMark::Lost(..) => Status::Lost,
                TypeMark::Dropped => Status::Dropped,
                TypeMark::Merged(_) => Status::Merged,
            },
        }
    }

    pub fn merged_into(&self, subject: Subject) -> Option<Subject> {
        let (Subject::Type(ty), types) = (subject, &self.case.graph.types) else {
            return None;
        };
        types.as_struct(types.structs[ty].merged_into?).map(Subject::Type)
    }

    pub fn demangled(&self, subject: Subject) -> Option<String> {
        self.case
            .naming
            .demangled(subject)
            .map(|name| printable(&name.full, usize::MAX))
    }

    /// Empty for a Decl.
    pub fn linkage(&self, symbol: SymbolId) -> &'static str {
        if self.case.graph.is_value_tree() {
            ""
        } else {
            self.case.graph.symbols[symbol].linkage.name()
        }
    }

    pub fn root(&self, root: Owner) -> Root {
        let item = root.subject().map(|subject| self.item(subject));
        Root {
            name: self.case.owner_name(root),
            item,
            reason: self.case.root_reason(root),
        }
    }

    pub fn owner_label(&self, owner: Owner) -> String {
        owner.subject().map_or_else(
            || self.case.owner_name(owner),
            |subject| self.case.naming.label(subject),
        )
    }

    pub fn step(&self, hop: Hop) -> Step {
        let (case, words, span) = (self.case, self.wording.words(hop), self.hop_span(hop));
        Step {
            from: case.owner_name(hop.from),
            to: hop.to.name(case.graph),
            kind: words.kind.to_owned(),
            r#where: words.place,
            line: span.map(|span| span.line),
            text: words.text,
            from_id: hop.from.subject().map(|subject| self.program.id(subject)),
            from_label: self.owner_label(hop.from),
            target: self.item(hop.to),
            module: case.graph.source_index(case.position(hop)) as u32,
            span,
            source: hop
                .from
                .symbol()
                .and_then(|from| self.source_line(from, self.instruction(hop))),
            followed: case.state(hop) == State::Followed,
            cuttable: hop.is_cuttable(),
            note: case.pull_note(hop.to),
            skipped: 0,
        }
    }

    pub fn hop_span(&self, hop: Hop) -> Option<Span> {
        self.name_span(self.case.position(hop), hop.to)
    }

    pub fn name_span(&self, at: Position, subject: Subject) -> Option<Span> {
        let name = self.case.naming.original_name(subject);
        let is_string = self.case.graph.is_value_tree() && subject.symbol().is_some();
        self.program
            .span_of_name(at, &if is_string { format!("\"{name}\"") } else { name })
    }

    /// Of the instruction at `at`, or else of the symbol's definition.
    pub fn source_line(&self, symbol: SymbolId, at: Option<Position>) -> Option<SourceLine> {
        let graph::SourceLine { file, line } = self.case.graph.source_line(symbol, at)?;
        Some(SourceLine {
            file: printable(&file, usize::MAX),
            line,
        })
    }

    /// Where a hop is, if that is in an instruction.
    fn instruction(&self, hop: Hop) -> Option<Position> {
        match hop.via {
            Via::Use(UseKind::Reference(id) | UseKind::Replacement(id), _)
            | Via::Mention { reference: id, .. } => {
                let reference = &self.case.graph.references[id];
                (reference.opcode != Opcode::None).then_some(reference.at)
            }
            Via::Use(UseKind::VirtualCall(_), _) => Some(self.case.position(hop)),
            _ => None,
        }
    }

    pub fn finding(&self, flaw: &Flaw) -> Finding {
        let crate::explain::audit::Finding {
            code,
            subject: name,
            message,
            help,
            at,
        } = &flaw.finding;
        let subject = self.case.subject_of(flaw);
        let span = at.and_then(|at| match subject {
            Some(subject) => self.name_span(at, subject),
            None => self.program.span_of_name(at, name),
        });
        let of_duplicate = || {
            self.case
                .rule_for_duplicate(subject.filter(|_| *code == FindingCode::DuplicateType)?)
        };
        let rule = flaw.rule.or_else(of_duplicate);
        Finding {
            code: code.name().to_owned(),
            severity: code.severity().into(),
            subject: name.clone(),
            message: whole(message),
            line: span.map(|span| span.line),
            advice: help.as_deref().map(whole),
            file: at.map(|at| {
                self.program.modules[self.case.graph.source_index(at)]
                    .name
                    .clone()
            }),
            span,
            id: subject.map(|subject| self.program.id(subject)),
            rule: rule.map(|rule| rule.name().to_owned()),
        }
    }
}

impl From<crate::diagnostic::Severity> for Severity {
    fn from(severity: crate::diagnostic::Severity) -> Self {
        match severity {
            crate::diagnostic::Severity::Error => Self::Error,
            crate::diagnostic::Severity::Warning => Self::Warning,
            crate::diagnostic::Severity::Note => Self::Note,
        }
    }
}

pub fn size(amount: Amount) -> Size {
    let Amount {
        instructions,
        bytes,
        symbols,
        functions,
    } = amount;
    Size {
        symbols,
        functions,
        instructions,
        bytes,
    }
}
