//! Tests written for LLVM's `lit`: their `RUN` lines, and the files that `split-file` makes of them.

use super::lines::{Line, contains, holds_ir, lines};
use super::{Notes, Part};
use crate::base::MappedText;

/// The options that match a `RUN` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunOptions {
    /// Patterns for `--keep`. One empty pattern stands for internalizing everything.
    pub keep: Vec<String>,
    /// Whether the test runs GlobalOpt and not GlobalDCE.
    pub global_opt: bool,
    /// Rules to switch off.
    pub without: Vec<String>,
}

impl RunOptions {
    /// As written on the command line.
    pub fn flags(&self) -> String {
        let is_plain = |word: &str| {
            !word.is_empty()
                && word
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
        };
        let quoted = |word: &String| {
            if is_plain(word) {
                word.clone()
            } else {
                format!("'{}'", word.replace('\'', "'\\''"))
            }
        };
        let keep = self
            .keep
            .iter()
            .map(|pattern| format!("--keep {}", quoted(pattern)));
        let pass = self.global_opt.then(|| "--pass globalopt".to_owned());
        let without = self.without.iter().map(|rule| format!("--without {rule}"));
        keep.chain(pass).chain(without).collect::<Vec<_>>().join(" ")
    }

    fn of_command(command: &str) -> Self {
        let words = command
            .split_whitespace()
            .map(|word| word.replace(['\'', '"'], ""));
        let words: Vec<String> = words
            .skip_while(|word| word != "opt")
            .take_while(|word| word != "|")
            .collect();
        let (mut options, mut passes) = (Self::default(), Vec::new());
        for (index, word) in words.iter().enumerate().filter(|(_, word)| word.starts_with('-')) {
            let flag = word.trim_start_matches('-');
            let next_word = words.get(index + 1).map_or("", String::as_str);
            match flag.split_once('=').unwrap_or((flag, next_word)) {
                ("passes" | "p", list) => passes.extend(list.split([',', '(', ')', '<', '>'])),
                ("internalize-public-api-list", list) => {
                    options.keep.extend(list.split(',').map(str::to_owned))
                }
                ("enable-vfe", "false" | "0") => options.without.push("vfe".to_owned()),
                (legacy_pass, _) => passes.push(legacy_pass),
            }
        }
        options.global_opt = passes.contains(&"globalopt") && !passes.contains(&"globaldce");
        if !passes.contains(&"internalize") {
            options.keep.clear();
        } else if options.keep.is_empty() && !command.contains("internalize-public-api-file") {
            options.keep.push(String::new());
        }
        options
    }
}

/// The options of the first `RUN` line that needs any.
pub fn run_options(text: &MappedText, notes: &mut Notes) -> Option<RunOptions> {
    let mut command = String::new();
    let mut start = None;
    for line in lines(text.bytes()) {
        let Some(part) = comment(&line).and_then(|comment| comment.trim_ascii().strip_prefix(b"RUN:")) else {
            continue;
        };
        let start_of_command = *start.get_or_insert(text.given_offset(line.start));
        command.push_str(&String::from_utf8_lossy(part.strip_suffix(b"\\").unwrap_or(part)));
        if part.ends_with(b"\\") {
            continue;
        }
        let options = RunOptions::of_command(&command);
        if options != RunOptions::default() {
            let message = format!(
                "The options that match this test's RUN line are `{}`.",
                options.flags()
            );
            notes.repaired(Some(start_of_command), message);
            return Some(options);
        }
        command.clear();
        start = None;
    }
    None
}

/// The parts of a `split-file` test that are IR, each under its own name.
pub fn split(text: &MappedText, notes: &mut Notes) -> Vec<Part> {
    let markers: Vec<_> = lines(text.bytes())
        .filter_map(|line| Some((line, part_name(&line)?)))
        .collect();
    let Some((first, _)) = markers.first() else {
        return Vec::new();
    };
    let preamble = &text.bytes()[..first.start];
    // Comments such as `;--- helpers ---` look alike, and must not tear a module apart.
    let is_file_name = |name: &str| !name.contains(' ') && name.contains('.');
    if holds_ir(preamble)
        || !(contains(preamble, "split-file") || markers.iter().all(|(_, name)| is_file_name(name)))
    {
        return Vec::new();
    }

    let ends = markers
        .iter()
        .skip(1)
        .map(|(line, _)| line.start)
        .chain([text.bytes().len()]);
    let all = markers
        .iter()
        .zip(ends)
        .map(|((line, name), end)| (*name, text.slice(line.next..end)));
    let (modules, others): (Vec<_>, Vec<_>) =
        all.partition(|(name, part)| name.ends_with(".ll") || holds_ir(part.bytes()));
    if !modules.is_empty() {
        let mut message = format!(
            "The input is a split-file test, whose modules were linked: {}.",
            listed(&modules)
        );
        if !others.is_empty() {
            message += &format!(" The parts that are not IR were skipped: {}.", listed(&others));
        }
        notes.repaired(Some(text.given_offset(first.start)), message);
    }
    modules
        .into_iter()
        .map(|(name, text)| Part {
            name: Some(name.to_owned()),
            text,
        })
        .collect()
}

fn listed(parts: &[(&str, MappedText)]) -> String {
    const MOST: usize = 10;
    let names: Vec<_> = parts
        .iter()
        .take(MOST)
        .map(|(name, _)| format!("`{name}`"))
        .collect();
    let rest = if parts.len() > MOST {
        format!(" and {} more", parts.len() - MOST)
    } else {
        String::new()
    };
    names.join(", ") + &rest
}

fn part_name<'a>(line: &Line<'a>) -> Option<&'a str> {
    let name = comment(line)?.strip_prefix(b"--- ")?.trim_ascii();
    str::from_utf8(name).ok().filter(|name| !name.is_empty())
}

fn comment<'a>(line: &Line<'a>) -> Option<&'a [u8]> {
    [";", "#", "//"]
        .iter()
        .find_map(|mark| line.text.strip_prefix(mark.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn run_lines_become_flags() {
        for (run, flags) in [
            (
                "opt -passes=internalize,globaldce -internalize-public-api-list=main,f* %s",
                "--keep main --keep 'f*'",
            ),
            (
                "opt < %s -internalize -internalize-public-api-list foo -S | FileCheck -globalopt",
                "--keep foo",
            ),
            ("opt -passes='internalize' %s", "--keep ''"),
            ("llvm-as < %s | opt -globalopt -S", "--pass globalopt"),
            (
                "opt %s \\\n; RUN: -passes=globaldce -enable-vfe=false",
                "--without vfe",
            ),
            (
                "opt -S %s\n; RUN: opt -passes='module(globalopt)' %s",
                "--pass globalopt",
            ),
            ("opt -passes=globalopt,globaldce %s", ""),
        ] {
            let text = MappedText::unchanged(format!("; RUN: {run}\n").into());
            assert_eq!(
                run_options(&text, &mut Notes::default())
                    .unwrap_or_default()
                    .flags(),
                flags,
                "{run}"
            );
        }
    }
}
