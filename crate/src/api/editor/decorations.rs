//! What to dim and what to underline.

use std::ops::Range;

use super::definitions_in;
use crate::api::context::Context;
use crate::api::{Decoration, DecorationKind, Severity};
use crate::base::{Position, Span};
use crate::liveness::LossReason;
use crate::query::Analysis;

/// Of each sort, in one module.
const MOST_DECORATIONS: usize = 20_000;

pub fn decorations(context: &Context, input: u32, first_line: u32, last_line: u32) -> Vec<Decoration> {
    let mut decorations = Vec::new();
    for module in context.text_modules(input) {
        let range = module.start_of_line(first_line)..module.start_of_line(last_line.saturating_add(1));
        let unused = unused_definitions(context.analysis(), range.clone());
        for span in unused.into_iter().filter_map(|span| context.span(span)) {
            decorations.push(Decoration {
                span,
                kind: DecorationKind::Removed,
                message: None,
            });
        }
        decorations.extend(underlined_findings(context, range));
    }
    decorations.sort_by_key(|decoration| (decoration.span.line, decoration.span.column));
    decorations
}

/// Those that are removed, dropped or merged, and those that lost to another module's.
fn unused_definitions(analysis: &Analysis, range: Range<Position>) -> Vec<Span> {
    let removed = definitions_in(analysis, range.clone()).filter(|&item| !analysis.liveness.is_needed(item));
    let mut spans: Vec<Span> = removed
        .take(MOST_DECORATIONS)
        .map(|item| analysis.program().item(item).span)
        .collect();
    let copies = analysis
        .counts()
        .symbols()
        .flat_map(|symbol| analysis.names.losing_copies(symbol));
    let unused = copies
        .filter(|copy| copy.reason != LossReason::Appended)
        .map(|copy| copy.span);
    spans.extend(
        unused
            .filter(|span| span.start < range.end && span.end > range.start)
            .take(MOST_DECORATIONS),
    );
    spans
}

fn underlined_findings(context: &Context, range: Range<Position>) -> Vec<Decoration> {
    let findings = context.analysis().liveness.findings().iter();
    let in_range = findings.filter(|finding| finding.at.is_some_and(|at| range.contains(&at)));
    let mut decorations = Vec::new();
    for finding in in_range.take(MOST_DECORATIONS) {
        let finding = context.finding(finding);
        let Some(span) = finding.span else {
            continue;
        };
        let kind = match finding.severity {
            Severity::Error => DecorationKind::Error,
            Severity::Warning => DecorationKind::Warning,
            Severity::Note => DecorationKind::Note,
        };
        let message = Some(finding.message);
        decorations.push(Decoration { span, kind, message });
    }
    decorations
}
