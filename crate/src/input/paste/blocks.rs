//! Code blocks in a bug report, and the outputs of commands in a shell session.

use memchr::memmem;

use super::lines::{Line, holds_input, lines, quotation, sections, starts_with_any};
use super::{Notes, Stage, margins, patch};
use crate::base::MappedText;
use crate::diagnostic::StageKind;

/// The fenced blocks that hold IR or a value tree.
pub fn fenced(text: &MappedText) -> Vec<Stage> {
    let mut stages = Vec::new();
    let mut lines = lines(text.bytes());
    while let Some(opening) = lines.next() {
        let Some(fence) = Fence::opened_by(&opening) else {
            continue;
        };
        let end = lines.find_map(|line| fence.closes_on(&line));
        let block = text.slice(opening.next..end.unwrap_or(text.bytes().len()));
        stages.push(Stage::new(StageKind::CodeBlock(stages.len() + 1), block));
    }
    stages.retain(has_input);
    stages
}

/// What each command printed, where that is IR or a value tree.
pub fn after_prompts(text: &MappedText) -> Vec<Stage> {
    let outputs = sections(text.bytes(), |line| command(line.text));
    let Some(first) = outputs.first() else {
        return Vec::new();
    };
    let mut stages = vec![Stage::new(
        StageKind::BeforeFirstPrompt,
        text.slice(0..first.start),
    )];
    for output in outputs {
        let command = quotation(output.title);
        stages.push(Stage::new(
            StageKind::CommandOutput { command },
            text.slice(output.body),
        ));
    }
    stages.retain(has_input);
    stages
}

fn has_input(stage: &Stage) -> bool {
    let bare = margins::strip(stage.text.clone(), &mut Notes::default());
    holds_input(bare.bytes()) || patch::is_patch(bare.bytes())
}

enum Fence {
    /// Markdown's run of backticks or tildes.
    Run { mark: u8, length: usize },
    /// The tags of Jira, HTML and forums.
    Tag { closing: &'static str },
}

impl Fence {
    fn opened_by(line: &Line) -> Option<Self> {
        const TAGS: [(&str, &str); 4] = [
            ("{code", "{code}"),
            ("{noformat", "{noformat}"),
            ("<pre", "</pre>"),
            ("[code", "[/code]"),
        ];
        let text = line.trimmed();
        if starts_with_any(text, &["```", "~~~"]) {
            let mark = text[0];
            let length = text.iter().take_while(|&&byte| byte == mark).count();
            // More of the mark further on makes it code within a sentence.
            if text[length..].contains(&mark) {
                return None;
            }
            return Some(Self::Run { mark, length });
        }
        let ends_in_tag = matches!(text.last(), Some(b'}' | b'>' | b']'));
        if !ends_in_tag {
            return None;
        }
        let (_, closing) = TAGS
            .iter()
            .find(|(opening, _)| text.starts_with(opening.as_bytes()))?;
        Some(Self::Tag { closing })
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
                if run < length || !is_fence {
                    return None;
                }
                code
            }
            Self::Tag { closing } => {
                let code = text.strip_suffix(closing.as_bytes())?;
                code.strip_suffix(b"</code>").unwrap_or(code)
            }
        };
        Some(line.start + code.len())
    }
}

/// The command on a line such as `$ opt -S a.ll`, `me@host:~/src$ cat a.ll` or `PS C:\src> type a.ll`.
fn command(line: &[u8]) -> Option<&[u8]> {
    for sign in ["$ ", "% ", "❯ ", "> "] {
        let Some(at) = memmem::find(line, sign.as_bytes()) else {
            continue;
        };
        let is_prompt = if sign == "> " {
            is_windows_prompt(&line[..at])
        } else {
            is_unix_prompt(&line[..at])
        };
        if is_prompt {
            return Some(&line[at + sign.len()..]);
        }
    }
    None
}

/// `C:\src` or `PS C:\src`.
fn is_windows_prompt(prompt: &[u8]) -> bool {
    let path = prompt.strip_prefix(b"PS ").unwrap_or(prompt);
    matches!(path, [_, b':', b'\\', ..])
}

/// Nothing, `~/src` or `[me@host src]`.
fn is_unix_prompt(prompt: &[u8]) -> bool {
    match prompt.first() {
        None => true,
        Some(b'[' | b'~' | b'a'..=b'z' | b'A'..=b'Z') => {
            let first_word = prompt.split(|&byte| byte == b' ').next().unwrap_or_default();
            let names_host_or_home = first_word.contains(&b'@') || first_word.contains(&b'~');
            names_host_or_home && !prompt.contains(&b'"')
        }
        Some(_) => false,
    }
}
