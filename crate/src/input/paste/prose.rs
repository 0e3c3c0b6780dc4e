//! What people write around IR, and the marks that they leave where they shortened it.

use super::Notes;
use super::lines::{
    Line, contains, definition_end, is_body_line, lines, quotation, resembles_ir, starts_definition,
};
use crate::base::MappedText;

/// Drops lines such as `...` and `[truncated; too many lines]`.
pub fn without_omissions(text: MappedText, notes: &mut Notes) -> MappedText {
    let mut rewrite = text.rewrite();
    let mut omissions = lines(text.bytes())
        .filter(|line| marks_omission(line.trimmed()))
        .peekable();
    if let Some(first) = omissions.peek() {
        let message = format!(
            "Part of the module is left out here, as `{}` says.",
            quotation(first.text)
        );
        notes.incomplete(Some(text.given_offset(first.start)), message);
    }
    omissions.for_each(|line| rewrite.remove(line.range()));
    rewrite.finish().unwrap_or(text)
}

fn marks_omission(line: &[u8]) -> bool {
    let (is_bracketed, inside) = match line {
        [b'[', inside @ .., b']'] | [b'<', inside @ .., b'>'] | [b'(', inside @ .., b')'] => (true, inside),
        _ => (false, line),
    };
    let is_dots = (inside.len() >= 3 && inside.iter().all(|&byte| byte == b'.')) || inside == "…".as_bytes();
    let is_remark =
        (is_bracketed || inside.starts_with(b"...")) && !inside.contains(&b'@') && inside.len() < 80;
    is_dots
        || (is_remark
            && ["truncated", "snip", "omitted", "elided"]
                .iter()
                .any(|word| contains(inside, word)))
}

/// The IR in `text`, without what stands before its first definition and after its last.
pub fn around_ir(text: MappedText, notes: &mut Notes) -> MappedText {
    let text = without_lead_in(text, notes);
    let bytes = &text.bytes().clone();
    let last = lines(bytes).filter(|line| starts_definition(line.text)).last();
    let Some(end) = last.and_then(|line| Some(line.start + definition_end(&bytes[line.start..])?)) else {
        return text;
    };
    let mut rest = lines(&bytes[end..])
        .filter(|line| !line.is_blank_or_comment())
        .peekable();
    let Some(&first) = rest.peek() else { return text };
    let is_cut_keyword = |keyword: &&str| keyword.as_bytes().starts_with(&bytes[end + first.start..]);
    if [
        "define",
        "declare",
        "attributes",
        "target triple",
        "target datalayout",
    ]
    .iter()
    .any(is_cut_keyword)
    {
        notes.incomplete(
            Some(text.given_offset(end + first.start)),
            "The input stops in the middle of a word.",
        );
        return text.slice(0..end + first.start);
    }
    let continues =
        matches!(first.trimmed().first(), Some(b',' | b'{' | b'}')) || first.trimmed().starts_with(b"!");
    if continues || rest.any(|line| hides_mistake(&line)) {
        return text;
    }
    skipped(notes, text.given_offset(end + first.start), "after", &first);
    text.slice(0..end + first.start)
}

fn without_lead_in(text: MappedText, notes: &mut Notes) -> MappedText {
    let bytes = text.bytes().clone();
    let code = lines(&bytes).filter(|line| !line.is_blank_or_comment());
    let Some(definition) = code.clone().find(|line| starts_definition(line.text)) else {
        return text;
    };
    let lead_in: Vec<Line> = code.take_while(|line| line.start < definition.start).collect();
    let (Some(first), Some(last)) = (lead_in.first(), lead_in.last()) else {
        return text;
    };
    if lead_in.iter().any(hides_mistake) {
        return text;
    }
    let at = text.given_offset(first.start);
    if ends_a_function(&lead_in) {
        notes.incomplete(
            Some(at),
            "The input starts in the middle of a function, which was skipped.",
        );
    } else {
        skipped(notes, at, "before", first);
    }
    text.slice(last.next..text.bytes().len())
}

/// Whether these lines are the tail of a function, perhaps after some prose.
fn ends_a_function(lead_in: &[Line]) -> bool {
    let [rest @ .., last] = lead_in else { return false };
    let body = rest.iter().rev().take_while(|line| is_body_line(line));
    let is_instruction = |line: &Line| !line.trimmed().ends_with(b";");
    last.trimmed() == b"}" && (rest.is_empty() || body.take(1).any(is_instruction))
}

/// Instructions are indented, and often quoted by an error message. A mistyped definition is not.
fn hides_mistake(line: &Line) -> bool {
    resembles_ir(line.text) && !line.text.starts_with(b"  %")
}

/// The value tree in `text`: from the brace that starts a line to the one that matches its indentation.
pub fn around_value_tree(text: MappedText, notes: &mut Notes) -> MappedText {
    let bytes = text.bytes().clone();
    let filled = lines(&bytes).filter(|line| !line.trimmed().is_empty());
    let is_prose = |line: &Line| !line.trimmed().starts_with(b"\"") && !contains(line.text, "\":");
    let opening = filled
        .clone()
        .find(|line| line.trimmed().starts_with(b"{") || !is_prose(line));
    let Some(opening) = opening.filter(|line| line.trimmed().starts_with(b"{")) else {
        return text;
    };
    let closing = filled
        .clone()
        .filter(|line| line.trimmed().ends_with(b"}") || !is_prose(line))
        .last();
    let end = closing
        .filter(|line| line.trimmed().ends_with(b"}"))
        .map_or(0, |line| line.next);
    let end = if end > opening.start {
        end
    } else {
        text.bytes().len()
    };

    if let Some(first) = filled.clone().next().filter(|line| line.start < opening.start) {
        skipped(notes, text.given_offset(first.start), "before", &first);
    }
    if let Some(first) = filled.clone().find(|line| line.start >= end) {
        skipped(notes, text.given_offset(first.start), "after", &first);
    }
    text.slice(opening.start..end)
}

fn skipped(notes: &mut Notes, at: usize, side: &str, first: &Line) {
    let message = format!(
        "The text {side} the code was skipped. It starts with `{}`.",
        quotation(first.text)
    );
    notes.repaired(Some(at), message);
}
