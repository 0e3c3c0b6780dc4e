//! Patches: the text as it is after the patch.

use super::lines::{
    Line, contains, definition_end, holds_input, is_body_line, lines, quotation, sections, starts_definition,
    starts_with_any,
};
use super::{Notes, Stage};
use crate::base::MappedText;
use crate::diagnostic::{Omission, Repair, StageKind};

pub fn is_patch(text: &[u8]) -> bool {
    lines(text).any(|line| adds_input(&line) || is_hunk_header(&line))
}

fn adds_input(line: &Line) -> bool {
    let Some(added) = line.text.strip_prefix(b"+") else {
        return false;
    };
    starts_definition(added) || added.starts_with(b"  %") || contains(added, "\"decls\"")
}

/// Each file of the patch that holds IR or a value tree, still with its marks and hunk headers.
pub fn files(text: &MappedText) -> Vec<Stage> {
    let bytes = text.bytes();
    let mut stages = Vec::new();
    for file in sections(bytes, |line| patched_path(bytes, line)) {
        let hunks = text.slice(file.body);
        let patched = apply(&hunks, &mut Notes::default());
        if holds_input(patched.bytes()) {
            stages.push(Stage::new(StageKind::PatchedFile { path: file.title }, hunks));
        }
    }
    stages
}

/// The path in `+++ b/test.ll`, if a hunk follows that line.
fn patched_path(text: &[u8], line: &Line) -> Option<String> {
    let path_and_date = line.text.strip_prefix(b"+++ ")?;
    let next_line = lines(&text[line.next..]).next()?;
    if !is_hunk_header(&next_line) {
        return None;
    }
    let path = path_and_date.split(|&byte| byte == b'\t').next()?;
    let path = path.strip_prefix(b"b/").unwrap_or(path);
    Some(String::from_utf8_lossy(path).into_owned())
}

/// The added lines and their context. Of hunks that show only part of a file, the whole definitions.
pub fn apply(text: &MappedText, notes: &mut Notes) -> MappedText {
    let has_headers = lines(text.bytes()).any(|line| is_hunk_header(&line));
    let mut rewrite = text.rewrite();
    let mut lines_left = if has_headers { 0 } else { usize::MAX };
    let mut state = if has_headers {
        State::BetweenFiles
    } else {
        State::InHunk
    };
    let mut first_partial_hunk = None;
    let mut first_uncounted = None;
    let mut first_left_out = None;
    for line in lines(text.bytes()) {
        if let Some(hunk) = Hunk::parse(line.text) {
            state = State::InHunk;
            lines_left = hunk.new_lines;
            if hunk.is_new_file {
                rewrite.remove(line.range());
            } else if first_partial_hunk.is_none() {
                first_partial_hunk = Some(text.given_offset(line.start));
            }
            continue;
        }
        if lines_left == 0 {
            state = state.at_uncounted(&line);
        }
        let has_mark = matches!(line.text.first(), Some(b'+' | b' '));
        let is_removed = matches!(line.text.first(), Some(b'-' | b'\\'));
        if state != State::InHunk || is_removed {
            let holds_ir = adds_input(&line) || starts_definition(line.text);
            if state == State::AfterHunk && holds_ir && first_left_out.is_none() {
                first_left_out = Some(line);
            }
            rewrite.remove(line.range());
            continue;
        }
        if lines_left > 0 {
            lines_left -= 1;
        } else if !line.trimmed().is_empty() && first_uncounted.is_none() {
            first_uncounted = Some(text.given_offset(line.start));
        }
        rewrite.remove(line.start..line.start + usize::from(has_mark));
    }
    let patched = rewrite.finish().unwrap_or_else(|| text.clone());

    notes.repaired(None, Repair::Patch);
    if first_uncounted.is_some() {
        notes.repaired(first_uncounted, Repair::LongHunk);
    }
    if let Some(line) = first_left_out {
        let omission = Omission::OutsideHunk {
            line: quotation(line.text),
        };
        notes.incomplete(Some(text.given_offset(line.start)), omission);
    }
    if has_headers && lines_left > 0 {
        let end = text.given_offset(text.bytes().len());
        notes.incomplete(Some(end), Omission::PatchStopsInHunk);
    }
    if first_partial_hunk.is_none() {
        return patched;
    }
    notes.incomplete(first_partial_hunk, Omission::PatchShowsParts);
    whole_definitions(&patched).unwrap_or(patched)
}

/// Where a line of a patch stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// In a mail's text, or in the headers of a file.
    BetweenFiles,
    InHunk,
    /// In text that follows a hunk, and is no header.
    AfterHunk,
}

impl State {
    /// The state at a line that no hunk header counts. A patch that was edited by hand has such lines in its hunks.
    fn at_uncounted(self, line: &Line) -> Self {
        let is_signature = line.text == b"-- " || line.text == b"--";
        if is_signature || starts_with_any(line.text, &["diff ", "Index: ", "--- ", "+++ "]) {
            return Self::BetweenFiles;
        }
        let fits_hunk = matches!(line.text.first(), None | Some(b'+' | b'-' | b' ' | b'\\'));
        if self == Self::InHunk && !fits_hunk {
            return Self::AfterHunk;
        }
        self
    }
}

/// Drops hunk headers, and the pieces of functions that hunks begin and end in.
fn whole_definitions(text: &MappedText) -> Option<MappedText> {
    let bytes = text.bytes();
    let mut hunk_starts = lines(bytes).filter(is_hunk_header).map(|line| line.start);
    let mut rewrite = text.rewrite();
    let mut hunk_end = 0;
    let mut kept_up_to = 0;
    // Whether a definition has started that does not end within this hunk.
    let mut is_cut_off = false;
    for line in lines(bytes) {
        while line.start >= hunk_end {
            hunk_end = hunk_starts.next().unwrap_or(bytes.len());
            is_cut_off = false;
        }
        if !is_cut_off && line.start >= kept_up_to && starts_definition(line.text) {
            match definition_end(&bytes[line.start..hunk_end]) {
                Some(length) => kept_up_to = line.start + length,
                None => is_cut_off = true,
            }
        }
        if line.start < kept_up_to {
            continue;
        }
        let is_piece = is_cut_off || is_body_line(&line) || line.trimmed() == b"}";
        if is_piece || is_hunk_header(&line) {
            rewrite.remove(line.range());
        }
    }
    rewrite.finish()
}

fn is_hunk_header(line: &Line) -> bool {
    Hunk::parse(line.text).is_some()
}

struct Hunk {
    is_new_file: bool,
    new_lines: usize,
}

impl Hunk {
    /// Reads `@@ -0,0 +1,20 @@`.
    fn parse(line: &[u8]) -> Option<Self> {
        let mut ranges = line.strip_prefix(b"@@ -")?.split(|&byte| byte == b' ');
        let old_range = ranges.next()?;
        let new_range = ranges.next()?.strip_prefix(b"+")?;
        let new_lines = match str::from_utf8(new_range).ok()?.split_once(',') {
            Some((_, count)) => count.parse().ok()?,
            None => 1,
        };
        Some(Self {
            is_new_file: old_range == b"0,0",
            new_lines,
        })
    }
}
