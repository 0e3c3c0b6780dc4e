//! What accompanies an answer: findings, caveats, notes and hints.

use whyalive::{COMFORTABLE_PERMALINK_LENGTH, Finding, LONGEST_PERMALINK_LENGTH, Severity, Summary};

use super::phrases::number;
use super::remedy::how_to_apply;
use super::text::{BAD, BOLD, DOUBTFUL, FAINT, GOOD, HELPFUL, Text};

pub fn findings(text: &mut Text, findings: &[Finding]) {
    for each in findings {
        finding(text, each);
    }
}

/// The findings that put an answer in doubt, but for those that its text has `shown` already.
pub fn caveats(text: &mut Text, caveats: &[Finding], shown: &[Finding]) {
    let unshown: Vec<&Finding> = caveats.iter().filter(|caveat| !shown.contains(caveat)).collect();
    if !unshown.is_empty() {
        text.heading("This answer may be wrong");
    }
    for caveat in unshown {
        finding(text, caveat);
    }
}

fn finding(text: &mut Text, finding: &Finding) {
    let style = match finding.severity {
        Severity::Error => BAD,
        Severity::Warning => DOUBTFUL.bold(),
        Severity::Note => HELPFUL.bold(),
    };
    text.label(style, format!("{}[{}]", finding.severity, finding.code));
    text.line(&finding.message);
    if let (Some(file), Some(line)) = (&finding.file, finding.line) {
        let place = match finding.span {
            Some(span) => format!("{file}:{line}:{}", span.column),
            None => format!("{file}:{line}"),
        };
        text.styled_line(FAINT, format!("  at {place}"));
    }
    if let Some(advice) = &finding.advice {
        text.styled(HELPFUL, "  help: ");
        text.line(advice);
    }
    if let Some(action) = &finding.action {
        text.styled(HELPFUL, "  try: ");
        text.line(how_to_apply(action));
    }
}

pub fn note(text: &mut Text, note: &str) {
    text.label(HELPFUL, "note");
    text.line(note);
}

/// A line that stands among those of Cargo's progress.
pub fn cargo_status(text: &mut Text, verb: &str, rest: &str) {
    text.styled(GOOD.bold(), format!("{verb:>12} "));
    text.line(rest);
}

/// What limits the verdict, and the options that may suit the input better.
pub fn notes_and_hints(text: &mut Text, summary: &Summary) {
    for sentence in &summary.notes {
        note(text, sentence);
    }
    for suggestion in &summary.suggestions {
        // A finding above may have given the same advice.
        if text.as_str().contains(&format!("`{}`", suggestion.flags)) {
            continue;
        }
        text.label(HELPFUL, "hint");
        text.plain(format!("{} Try ", suggestion.message));
        text.styled_line(BOLD, &suggestion.flags);
    }
}

/// Says nothing about a permalink that can be posted as it is.
pub fn permalink_length(text: &mut Text, length: usize) {
    let refuser = if length > LONGEST_PERMALINK_LENGTH {
        "a browser"
    } else if length > COMFORTABLE_PERMALINK_LENGTH {
        "most issue trackers"
    } else {
        return;
    };
    let sentences = format!(
        "at {} characters, this permalink is too long for {refuser}. Attach it as a file, which whyalive opens \
         too, or make a short one with `whyalive reduce --share NAME`.",
        number(length)
    );
    note(text, &sentences);
}

pub fn holds_snapshot(text: &mut Text) {
    text.label(HELPFUL, "note");
    text.line("the permalink holds a snapshot: names, sizes, references and source lines; `--contents inputs` shares the files");
}
