//! The signs that IR was shortened or cut off.

use memchr::memmem;

use super::Notes;
use super::lines::{contains, holds_ir, lines, quotation, starts_definition};
use crate::base::MappedText;
use crate::diagnostic::Omission;

/// Where the first run of NUL bytes starts. A single one is only the end of a C string.
pub fn first_nul_run(text: &[u8]) -> Option<usize> {
    memmem::find(text, b"\0\0")
}

/// Drops the NUL bytes that a file system gives for blocks that were never written.
pub fn without_nul_runs(text: MappedText, notes: &mut Notes) -> MappedText {
    let bytes = text.bytes();
    if first_nul_run(bytes).is_none() || !holds_ir(bytes) {
        return text;
    }
    let mut rewrite = text.rewrite();
    let mut end = 0;
    while let Some(distance) = first_nul_run(&bytes[end..]) {
        let start = end + distance;
        end = start + bytes[start..].iter().take_while(|&&byte| byte == 0).count();
        rewrite.replace(start..end, b"\n");
    }
    notes.incomplete(rewrite.first_change(), Omission::NulBytes);
    rewrite.finish().unwrap_or(text)
}

/// Drops lines such as `...` and `[truncated; too many lines]`.
pub fn without_omission_marks(text: MappedText, notes: &mut Notes) -> MappedText {
    let mut rewrite = text.rewrite();
    for line in lines(text.bytes()) {
        if !is_omission_mark(line.trimmed()) {
            continue;
        }
        if rewrite.first_change().is_none() {
            let omission = Omission::Marked {
                line: quotation(line.text),
            };
            notes.incomplete(Some(text.given_offset(line.start)), omission);
        }
        rewrite.remove(line.range());
    }
    rewrite.finish().unwrap_or(text)
}

fn is_omission_mark(line: &[u8]) -> bool {
    const WORDS: [&str; 4] = ["truncated", "snip", "omitted", "elided"];
    const LONGEST_REMARK: usize = 79;
    let inside = match line {
        [b'[', inside @ .., b']'] | [b'<', inside @ .., b'>'] | [b'(', inside @ .., b')'] => inside,
        _ => line,
    };
    let is_dots = inside.len() >= 3 && inside.iter().all(|&byte| byte == b'.');
    if is_dots || inside == "…".as_bytes() {
        return true;
    }
    let is_bracketed = inside.len() < line.len();
    let is_remark = is_bracketed || inside.starts_with(b"...");
    is_remark
        && inside.len() <= LONGEST_REMARK
        && !inside.contains(&b'@')
        && WORDS.iter().any(|word| contains(inside, word))
}

/// The definitions that are whole, if the text stops in the one that follows `complete_up_to`.
pub fn without_unfinished_definition(
    text: &MappedText,
    complete_up_to: usize,
    notes: &mut Notes,
) -> Option<MappedText> {
    let (whole, rest) = text.bytes().split_at_checked(complete_up_to)?;
    let mut unread = lines(rest).filter(|line| !line.is_blank_or_comment());
    let unfinished = unread.next()?;
    // More definitions after the unfinished one mean a missing bracket or quotation mark, not a missing end.
    if !holds_ir(whole) || unread.any(|line| starts_definition(line.text)) {
        return None;
    }
    let end = whole.len() + unfinished.start;
    let omission = Omission::StopsInDefinition {
        first_line: quotation(unfinished.text),
    };
    notes.incomplete(Some(text.given_offset(end)), omission);
    Some(text.slice(0..end))
}
