//! Code blocks in a bug report, and the outputs of commands in a shell session.

use std::ops::Range;

use super::lines::{Line, holds_input, lines, quotation, starts_with_any};
use super::{Notes, Stage, margins};
use crate::base::MappedText;

/// The fenced blocks that hold IR or a value tree.
pub fn fenced(text: &MappedText) -> Vec<Stage> {
    let mut blocks = Vec::new();
    let mut open: Option<(Fence, usize)> = None;
    for line in lines(text.bytes()) {
        match (&open, Fence::on(&line)) {
            (None, Some(fence)) => open = Some((fence, line.next)),
            (Some((opening, start)), _) => {
                if let Some(end) = opening.closes_on(&line) {
                    blocks.push(*start..end);
                    open = None;
                }
            }
            (None, None) => {}
        }
    }
    blocks.extend(open.map(|(_, start)| start..text.bytes().len()));
    let titled = blocks
        .into_iter()
        .zip(1..)
        .map(|(range, number)| (format!("code block {number}"), range));
    stages_with_input(text, titled)
}

/// What each command printed, where that is IR or a value tree.
pub fn after_prompts(text: &MappedText) -> Vec<Stage> {
    let prompts: Vec<_> = lines(text.bytes())
        .filter_map(|line| Some((line, command(line.text)?)))
        .collect();
    let Some((first, _)) = prompts.first() else {
        return Vec::new();
    };
    let ends = prompts
        .iter()
        .skip(1)
        .map(|(line, _)| line.start)
        .chain([text.bytes().len()]);
    let outputs = prompts
        .iter()
        .zip(ends)
        .map(|((line, command), end)| (format!("the output of `{}`", quotation(command)), line.next..end));
    let before = (
        "the text before the first shell prompt".to_owned(),
        0..first.start,
    );
    stages_with_input(text, std::iter::once(before).chain(outputs))
}

fn stages_with_input(text: &MappedText, blocks: impl Iterator<Item = (String, Range<usize>)>) -> Vec<Stage> {
    let has_input = |stage: &Stage| {
        let bare = margins::strip(stage.text.clone(), &mut Notes::default());
        holds_input(bare.bytes()) || super::patch::is_patch(bare.bytes())
    };
    blocks
        .map(|(title, range)| Stage::new(title, text.slice(range)))
        .filter(has_input)
        .collect()
}

enum Fence {
    /// Markdown's run of backticks or tildes.
    Run { mark: u8, length: usize },
    /// The tags of Jira, HTML and forums, by their closing one.
    Tag(&'static str),
}

impl Fence {
    fn on(line: &Line) -> Option<Self> {
        const TAGS: [(&str, &str); 4] = [
            ("{code", "{code}"),
            ("{noformat", "{noformat}"),
            ("<pre", "</pre>"),
            ("[code", "[/code]"),
        ];
        let text = line.trimmed();
        if starts_with_any(text, &["```", "~~~"]) {
            let length = text.iter().take_while(|&&byte| byte == text[0]).count();
            // More of the mark further on makes it code within a sentence.
            return (!text[length..].contains(&text[0])).then_some(Self::Run {
                mark: text[0],
                length,
            });
        }
        let stands_alone = matches!(text.last(), Some(b'}' | b'>' | b']'));
        let (_, closing) = TAGS
            .iter()
            .find(|(opening, _)| stands_alone && text.starts_with(opening.as_bytes()))?;
        Some(Self::Tag(closing))
    }

    /// Where the block ends, if it does so on this line. People often close one at the end of its last line.
    fn closes_on(&self, line: &Line) -> Option<usize> {
        let text = line.text.trim_ascii_end();
        let code = match *self {
            Self::Run { mark, length } => {
                let run = text.iter().rev().take_while(|&&byte| byte == mark).count();
                let code = &text[..text.len() - run];
                // Compilers underline with tildes, and comments may quote a fence.
                let is_fence = code.trim_ascii().is_empty() || (mark == b'`' && !line.is_blank_or_comment());
                (run >= length && is_fence).then_some(code)?
            }
            Self::Tag(closing) => {
                let code = text.strip_suffix(closing.as_bytes())?;
                code.strip_suffix(b"</code>").unwrap_or(code)
            }
        };
        Some(line.start + code.len())
    }
}

/// The command on a line such as `$ opt -S a.ll`, `me@host:~/src$ cat a.ll` or `PS C:\src> type a.ll`.
fn command(line: &[u8]) -> Option<&[u8]> {
    let sign = ["$ ", "% ", "❯ ", "> "].iter().find_map(|sign| {
        let at = memchr::memmem::find(line, sign.as_bytes())?;
        let is_prompt = match (*sign, &line[..at]) {
            ("> ", before) => matches!(
                before.strip_prefix(b"PS ").unwrap_or(before),
                [_, b':', b'\\', ..]
            ),
            (_, []) => true,
            (_, before @ [b'[' | b'~' | b'a'..=b'z' | b'A'..=b'Z', ..]) => {
                let place = before.split(|&byte| byte == b' ').next().unwrap_or_default();
                place.iter().any(|byte| b"@~".contains(byte)) && !before.contains(&b'"')
            }
            _ => false,
        };
        is_prompt.then_some(at + sign.len())
    });
    sign.map(|start| &line[start..])
}
