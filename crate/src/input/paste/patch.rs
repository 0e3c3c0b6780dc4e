//! Patches: the text as it is after the patch.

use super::lines::{Line, contains, definition_end, holds_input, is_body_line, lines, starts_definition};
use super::{Notes, Stage};
use crate::base::MappedText;

pub fn is_patch(text: &[u8]) -> bool {
    lines(text).any(|line| match line.text {
        [b'+', added @ ..] => {
            starts_definition(added) || added.starts_with(b"  %") || contains(added, "\"decls\"")
        }
        text => Hunk::parse(text).is_some(),
    })
}

/// Each file of the patch that holds IR or a value tree, still with its marks and hunk headers.
pub fn files(text: &MappedText) -> Vec<Stage> {
    let all = lines(text.bytes());
    let headers: Vec<Line> = all
        .clone()
        .zip(all.skip(1))
        .filter(|(line, next)| line.text.starts_with(b"+++ ") && Hunk::parse(next.text).is_some())
        .map(|(line, _)| line)
        .collect();
    let ends = headers
        .iter()
        .skip(1)
        .map(|line| line.start)
        .chain([text.bytes().len()]);
    let file = |(header, end): (&Line, usize)| {
        let path = header.text[4..]
            .split(|&byte| byte == b'\t')
            .next()
            .unwrap_or_default();
        let path = String::from_utf8_lossy(path.strip_prefix(b"b/").unwrap_or(path));
        Stage::new(format!("`{path}` in the patch"), text.slice(header.next..end))
    };
    let has_input = |stage: &Stage| holds_input(apply(&stage.text, &mut Notes::default()).bytes());
    headers.iter().zip(ends).map(file).filter(has_input).collect()
}

/// The added lines and their context. Of hunks that show only part of a file, the whole definitions.
pub fn apply(text: &MappedText, notes: &mut Notes) -> MappedText {
    let has_headers = lines(text.bytes()).any(|line| Hunk::parse(line.text).is_some());
    let mut rewrite = text.rewrite();
    let mut lines_left = if has_headers { 0 } else { usize::MAX };
    let mut partial_hunk = None;
    for line in lines(text.bytes()) {
        if let Some(hunk) = Hunk::parse(line.text) {
            lines_left = hunk.new_lines;
            if hunk.is_new_file {
                rewrite.remove(line.range());
            } else {
                partial_hunk.get_or_insert(text.given_offset(line.start));
            }
        } else if lines_left == 0 || matches!(line.text.first(), Some(b'-' | b'\\')) {
            rewrite.remove(line.range());
        } else {
            lines_left -= 1;
            let has_mark = matches!(line.text.first(), Some(b'+' | b' '));
            rewrite.remove(line.start..line.start + usize::from(has_mark));
        }
    }
    let patched = rewrite.finish().unwrap_or_else(|| text.clone());
    notes.repaired(
        None,
        "The input is a patch. Its added lines and their context were read.",
    );
    if has_headers && lines_left > 0 {
        let end = text.given_offset(text.bytes().len());
        notes.incomplete(Some(end), "The patch stops before the end of its last hunk.");
    }
    if partial_hunk.is_none() {
        return patched;
    }
    notes.incomplete(
        partial_hunk,
        "The patch shows only parts of the file, and only the definitions that it shows in full were read.",
    );
    whole_definitions(&patched).unwrap_or(patched)
}

/// Drops hunk headers, and the pieces of functions that hunks begin and end in.
fn whole_definitions(text: &MappedText) -> Option<MappedText> {
    let bytes = text.bytes();
    let mut hunk_ends = lines(bytes)
        .filter(|line| Hunk::parse(line.text).is_some())
        .map(|line| line.start);
    let (mut rewrite, mut hunk_end, mut kept_up_to) = (text.rewrite(), 0, 0);
    let mut is_cut_off = false;
    for line in lines(bytes) {
        while line.start >= hunk_end {
            hunk_end = hunk_ends.next().unwrap_or(bytes.len());
            is_cut_off = false;
        }
        if !is_cut_off && line.start >= kept_up_to && starts_definition(line.text) {
            let length = definition_end(&bytes[line.start..hunk_end]);
            is_cut_off = length.is_none();
            kept_up_to = line.start + length.unwrap_or(0);
        }
        let is_piece = is_cut_off || is_body_line(&line) || line.trimmed() == b"}";
        if line.start >= kept_up_to && (is_piece || Hunk::parse(line.text).is_some()) {
            rewrite.remove(line.range());
        }
    }
    rewrite.finish()
}

struct Hunk {
    is_new_file: bool,
    new_lines: usize,
}

impl Hunk {
    /// Reads `@@ -0,0 +1,20 @@`.
    fn parse(line: &[u8]) -> Option<Self> {
        let mut ranges = line.strip_prefix(b"@@ -")?.split(|&byte| byte == b' ');
        let is_new_file = ranges.next()? == b"0,0";
        let new = str::from_utf8(ranges.next()?.strip_prefix(b"+")?).ok()?;
        let new_lines = new
            .split_once(',')
            .map_or(Some(1), |(_, count)| count.parse().ok())?;
        Some(Self {
            is_new_file,
            new_lines,
        })
    }
}
