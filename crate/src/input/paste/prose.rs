//! What people write around IR or a value tree.

use super::Notes;
use super::lines::{
    Line, contains, definition_end, is_body_line, lines, lines_from, quotation, resembles_ir,
    starts_definition,
};
use crate::base::MappedText;
use crate::diagnostic::{Omission, Repair};

/// The IR in `text`, without what stands before its first definition and after its last.
pub fn without_prose_around_ir(mut text: MappedText, notes: &mut Notes) -> MappedText {
    if let Some(start) = start_of_ir(&text, notes) {
        text = text.slice(start..text.bytes().len());
    }
    if let Some(end) = end_of_ir(&text, notes) {
        text = text.slice(0..end);
    }
    text
}

/// `None` if nothing before the first definition may be skipped.
fn start_of_ir(text: &MappedText, notes: &mut Notes) -> Option<usize> {
    let definition = lines(text.bytes()).find(|line| starts_definition(line.text))?;
    let before = lines(&text.bytes()[..definition.start]);
    let prose: Vec<Line> = before.filter(|line| !line.is_blank_or_comment()).collect();
    let first = prose.first()?;
    let last = prose.last()?;
    if prose.iter().any(may_be_mistyped_definition) {
        return None;
    }
    if is_end_of_function(&prose) {
        notes.incomplete(Some(text.given_offset(first.start)), Omission::StartsInFunction);
    } else {
        note_text_before(text, first, notes);
    }
    Some(last.next)
}

/// `None` if nothing after the last definition may be skipped.
fn end_of_ir(text: &MappedText, notes: &mut Notes) -> Option<usize> {
    const KEYWORDS: [&str; 5] = [
        "define",
        "declare",
        "attributes",
        "target triple",
        "target datalayout",
    ];
    let bytes = text.bytes();
    let definition = lines(bytes).filter(|line| starts_definition(line.text)).last()?;
    let definition_length = definition_end(&bytes[definition.start..])?;
    let after = lines_from(bytes, definition.start + definition_length);
    let mut prose = after.filter(|line| !line.is_blank_or_comment()).peekable();
    let first = *prose.peek()?;

    let rest = &bytes[first.start..];
    if KEYWORDS
        .iter()
        .any(|keyword| keyword.as_bytes().starts_with(rest))
    {
        notes.incomplete(Some(text.given_offset(first.start)), Omission::StopsInWord);
        return Some(first.start);
    }
    let continues_definition = matches!(first.trimmed().first(), Some(b',' | b'{' | b'}' | b'!'));
    if continues_definition || prose.any(|line| may_be_mistyped_definition(&line)) {
        return None;
    }
    note_text_after(text, &first, notes);
    Some(first.start)
}

/// Whether these lines are the tail of a function, perhaps after some prose.
fn is_end_of_function(lines: &[Line]) -> bool {
    match lines {
        [] => false,
        [only] => only.trimmed() == b"}",
        [.., previous, last] => {
            // A statement of C ends in a semicolon.
            let is_instruction = is_body_line(previous) && !previous.trimmed().ends_with(b";");
            is_instruction && last.trimmed() == b"}"
        }
    }
}

/// Instructions are indented, and often quoted by an error message. A mistyped definition is not.
fn may_be_mistyped_definition(line: &Line) -> bool {
    resembles_ir(line.text) && !line.text.starts_with(b"  %")
}

/// The value tree in `text`: from the brace that starts a line to the last one that ends a line.
pub fn without_prose_around_value_tree(text: MappedText, notes: &mut Notes) -> MappedText {
    let filled = || lines(text.bytes()).filter(|line| !line.trimmed().is_empty());
    let opens = |line: &Line| line.trimmed().starts_with(b"{");
    let closes = |line: &Line| line.trimmed().ends_with(b"}");

    let start = match filled().find(|line| opens(line) || holds_json_key(line)) {
        Some(line) if opens(&line) => line.start,
        _ => return text.clone(),
    };
    let end = match filled()
        .filter(|line| closes(line) || holds_json_key(line))
        .last()
    {
        Some(line) if closes(&line) && line.next > start => line.next,
        _ => text.bytes().len(),
    };
    if let Some(first) = filled().next()
        && first.start < start
    {
        note_text_before(&text, &first, notes);
    }
    if let Some(first) = filled().find(|line| line.start >= end) {
        note_text_after(&text, &first, notes);
    }
    text.slice(start..end)
}

fn holds_json_key(line: &Line) -> bool {
    line.trimmed().starts_with(b"\"") || contains(line.text, "\":")
}

fn note_text_before(text: &MappedText, first: &Line, notes: &mut Notes) {
    let first_line = quotation(first.text);
    notes.repaired(
        Some(text.given_offset(first.start)),
        Repair::TextBefore { first_line },
    );
}

fn note_text_after(text: &MappedText, first: &Line, notes: &mut Notes) {
    let first_line = quotation(first.text);
    notes.repaired(
        Some(text.given_offset(first.start)),
        Repair::TextAfter { first_line },
    );
}
