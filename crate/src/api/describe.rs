//! From ids to the wire types that most answers are made of.

use super::context::Context;
use super::options::remedy;
use super::{Finding, Frame, Item, Kind, Measure, OwnLine, Root, Severity, Size, SourceLine, Status, Step};
use crate::base::{printable, printable_lines};
use crate::diagnostic::{self, FindingCode};
use crate::liveness::{self, Edge, EdgeState, FindingKind, ItemId, ItemKind, TypeDecision};
use crate::query::names::function_label;
use crate::query::own;
use crate::rules::Rule;
use crate::wording;

/// How many caveats an answer carries.
const MOST_CAVEATS: usize = 20;

impl Context {
    /// For a symbol or a type.
    pub fn item(&self, id: ItemId) -> Item {
        let analysis = self.analysis();
        let item = analysis.program().item(id);
        Item {
            id: analysis.names.id(id),
            name: analysis.names.printed(id),
            label: analysis.names.label(id),
            kind: item.kind.into(),
            status: analysis.liveness.status(id).into(),
            module: analysis.names.module_of(id) as u32,
            root: analysis.counts().is_symbol(id) && analysis.liveness.is_root(id),
            declaration: item.is_declaration(),
        }
    }

    pub fn size(&self, size: liveness::Size) -> Size {
        let has_machine_code = self.has_machine_code();
        Size {
            symbols: size.symbols,
            functions: size.functions,
            instructions: size.instructions,
            bytes: size.bytes,
            file_bytes: has_machine_code.then_some(size.file_bytes),
            ram_bytes: has_machine_code.then_some(size.ram_bytes),
        }
    }

    pub fn item_unless_anchor(&self, id: ItemId) -> Option<Item> {
        (!self.analysis().counts().is_anchor(id)).then(|| self.item(id))
    }

    pub fn demangled(&self, item: ItemId) -> Option<String> {
        let demangled = self.analysis().names.demangled(item)?;
        Some(printable(&demangled.full, usize::MAX))
    }

    pub fn root(&self, root: ItemId) -> Root {
        Root {
            name: self.analysis().names.printed(root),
            item: self.item_unless_anchor(root),
            reason: wording::reasons::root_reason(self.analysis(), root),
        }
    }

    pub fn step(&self, edge: Edge) -> Step {
        let analysis = self.analysis();
        let names = &analysis.names;
        let words = wording::edges::edge(analysis, edge);
        let position = analysis.collection().position(edge);
        let span = self.span_of_reference(position, edge.to);
        let frames = analysis.collection().frames(edge);
        let own_line = analysis.own_line(edge, &frames);
        Step {
            from: names.printed(edge.from),
            to: names.printed(edge.to),
            kind: words.kind.into_owned(),
            r#where: words.place,
            line: span.map(|span| span.line),
            text: words.text,
            from_id: (!analysis.counts().is_anchor(edge.from)).then(|| names.id(edge.from)),
            from_label: names.label(edge.from),
            target: self.item(edge.to),
            module: analysis.program().source_index(position) as u32,
            span,
            source: self.source_of(edge, &frames),
            frames: frames.iter().map(Frame::from).collect(),
            in_own_code: own_line.is_some() || analysis.is_own(edge.from),
            own_line: own_line.map(OwnLine::from),
            followed: analysis.liveness.state(edge) == EdgeState::Followed,
            cuttable: edge.is_cuttable(),
            note: wording::linking::extraction_note(analysis, edge.to),
            skipped: 0,
        }
    }

    /// The innermost line of an edge or, where its code belongs to no line, that of its holder.
    fn source_of(&self, edge: Edge, frames: &[liveness::Frame]) -> Option<SourceLine> {
        let innermost = frames.first()?;
        let frame = match innermost.line {
            0 => self.analysis().program().definition_line(edge.from)?,
            _ => innermost.clone(),
        };
        (frame.line > 0).then(|| frame.into())
    }

    pub fn finding(&self, finding: &liveness::Finding) -> Finding {
        let analysis = self.analysis();
        let item = analysis.item_of(finding);
        let subject = match &finding.kind {
            FindingKind::Input(finding) => finding.subject.clone(),
            FindingKind::Recorded(finding) => printable(&finding.subject, usize::MAX),
            FindingKind::IgnoredBySnapshot { setting } => printable(setting, usize::MAX),
            FindingKind::UnmatchedKeep { glob, .. } => printable(glob, usize::MAX),
            _ => item.map(|item| analysis.names.printed(item)).unwrap_or_default(),
        };
        let span = match (finding.at, item) {
            (Some(at), Some(item)) => self.span_of_reference(at, item),
            (Some(at), None) => self.span_of_text(at, &subject),
            (None, _) => None,
        };
        let message = wording::findings::finding(analysis, finding);
        let rule = self.rule_to_blame(finding, item);
        let advice = message.advice.or(rule
            .filter(|rule| rule.info().versions.is_some())
            .map(diagnostic::Advice::SwitchOn));
        Finding {
            code: finding.code().name().to_owned(),
            severity: finding.code().severity().into(),
            subject,
            message: printable_lines(&message.text),
            line: span.map(|span| span.line),
            advice: message.help.as_deref().map(printable_lines),
            file: finding
                .at
                .map(|at| analysis.names.module_name(analysis.program().source_index(at))),
            span,
            id: item.map(|item| analysis.names.id(item)),
            rule: rule.map(|rule| rule.name().to_owned()),
            action: advice.map(|advice| remedy(&advice, Some(&self.options))),
        }
    }

    pub fn caveats(&self) -> Vec<Finding> {
        let findings = self.analysis().liveness.findings().iter();
        let caveats = findings.filter(|finding| finding.code().undermines_answers());
        caveats
            .take(MOST_CAVEATS)
            .map(|finding| self.finding(finding))
            .collect()
    }

    fn rule_to_blame(&self, finding: &liveness::Finding, item: Option<ItemId>) -> Option<Rule> {
        if finding.code() != FindingCode::DuplicateType {
            return finding.rule();
        }
        let linking = self.analysis().program().type_linking(item?)?;
        let TypeDecision::KeptApart { reason, .. } = linking.decision? else {
            return None;
        };
        self.run.rules.lacks(reason.merging_rule()?)
    }
}

impl From<ItemKind> for Kind {
    fn from(kind: ItemKind) -> Self {
        match kind {
            ItemKind::Function => Self::Function,
            // No answer has an anchor as an item.
            ItemKind::Variable | ItemKind::Anchor => Self::Variable,
            ItemKind::Alias => Self::Alias,
            ItemKind::Ifunc => Self::Ifunc,
            ItemKind::Decl => Self::Decl,
            ItemKind::Type => Self::Type,
        }
    }
}

impl From<liveness::Status> for Status {
    fn from(status: liveness::Status) -> Self {
        match status {
            liveness::Status::Alive => Self::Alive,
            liveness::Status::Removed => Self::Removed,
            liveness::Status::Retained => Self::Retained,
            liveness::Status::Dropped => Self::Dropped,
            liveness::Status::Lost => Self::Lost,
            liveness::Status::Merged => Self::Merged,
        }
    }
}

impl From<diagnostic::Severity> for Severity {
    fn from(severity: diagnostic::Severity) -> Self {
        match severity {
            diagnostic::Severity::Error => Self::Error,
            diagnostic::Severity::Warning => Self::Warning,
            diagnostic::Severity::Note => Self::Note,
        }
    }
}

/// `3 symbols (120 instructions, 16 bytes)`, as the answers' own sentences give a size.
impl std::fmt::Display for Size {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&wording::sizes::size(liveness::Size {
            symbols: self.symbols,
            functions: self.functions,
            instructions: self.instructions,
            bytes: self.bytes,
            file_bytes: self.file_bytes.unwrap_or(0),
            ram_bytes: self.ram_bytes.unwrap_or(0),
        }))
    }
}

impl From<liveness::Measure> for Measure {
    fn from(measure: liveness::Measure) -> Self {
        match measure {
            liveness::Measure::File => Self::File,
            liveness::Measure::Ram => Self::Ram,
            liveness::Measure::Instructions => Self::Instructions,
            liveness::Measure::Bytes => Self::Bytes,
            liveness::Measure::Symbols => Self::Symbols,
        }
    }
}

impl From<Measure> for liveness::Measure {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::File => Self::File,
            Measure::Ram => Self::Ram,
            Measure::Instructions => Self::Instructions,
            Measure::Bytes => Self::Bytes,
            Measure::Symbols => Self::Symbols,
        }
    }
}

impl From<&liveness::Frame> for Frame {
    fn from(frame: &liveness::Frame) -> Self {
        Self {
            function: function_label(&frame.function),
            file: printable(&frame.file, usize::MAX),
            line: frame.line,
        }
    }
}

impl From<own::OwnLine> for OwnLine {
    fn from(line: own::OwnLine) -> Self {
        Self {
            frame: Frame::from(&line.frame),
            through: line.through.as_ref().map(wording::exits::through),
            text: wording::exits::own_line(&line),
        }
    }
}

impl From<liveness::Frame> for SourceLine {
    fn from(frame: liveness::Frame) -> Self {
        Self {
            file: printable(&frame.file, usize::MAX),
            line: frame.line,
        }
    }
}
