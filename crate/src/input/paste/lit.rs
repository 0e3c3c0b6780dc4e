//! Tests written for LLVM's `lit`: their `RUN` lines, and the files that `split-file` makes of them.

use shlex::Shlex;

use super::lines::{Line, contains, holds_ir, lines, sections};
use super::{Notes, Part, characters, head};
use crate::base::MappedText;
use crate::diagnostic::{Repair, RunOptions};
use crate::rules::Rule;

/// The options of the first `RUN` line that needs any.
pub fn run_options(text: &MappedText, notes: &mut Notes) -> Option<RunOptions> {
    if !contains(head(text.bytes()), "RUN:") {
        return None;
    }
    // The parser takes any line ends, so they may not have been repaired.
    let mut rewrite = text.rewrite();
    characters::replace_carriage_returns(text.bytes(), &mut rewrite);
    let text = rewrite.finish().unwrap_or_else(|| text.clone());

    let mut command = String::new();
    let mut command_start = None;
    for line in lines(text.bytes()) {
        let Some(part) = run_directive(&line) else {
            continue;
        };
        if command_start.is_none() {
            command_start = Some(text.given_offset(line.start));
        }
        if let Some(continued) = part.strip_suffix(b"\\") {
            command.push_str(&String::from_utf8_lossy(continued));
            continue;
        }
        command.push_str(&String::from_utf8_lossy(part));
        let options = options_of(&command);
        if options != RunOptions::default() {
            notes.repaired(command_start, Repair::RunLine(options.clone()));
            return Some(options);
        }
        command.clear();
        command_start = None;
    }
    None
}

fn run_directive<'a>(line: &Line<'a>) -> Option<&'a [u8]> {
    comment(line)?.trim_ascii().strip_prefix(b"RUN:")
}

/// What the first `opt` of a pipeline is asked for.
fn options_of(command: &str) -> RunOptions {
    let from_opt = Shlex::new(command).skip_while(|word| word != "opt");
    let words: Vec<String> = from_opt.take_while(|word| word != "|").collect();

    let mut options = RunOptions::default();
    let mut passes = Vec::new();
    for (index, word) in words.iter().enumerate() {
        if !word.starts_with('-') {
            continue;
        }
        let flag = word.trim_start_matches('-');
        let next_word = words.get(index + 1).map_or("", String::as_str);
        let (name, value) = flag.split_once('=').unwrap_or((flag, next_word));
        match name {
            "passes" | "p" => passes.extend(value.split([',', '(', ')', '<', '>'])),
            "internalize-public-api-list" => options.keep.extend(value.split(',').map(str::to_owned)),
            "enable-vfe" if matches!(value, "false" | "0") => options.without.push(Rule::Vfe),
            // The legacy pass manager has a flag for each pass.
            _ => passes.push(name),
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

/// The parts of a `split-file` test that are IR, each under its own name.
pub fn split_file(text: &MappedText, notes: &mut Notes) -> Vec<Part> {
    let files = sections(text.bytes(), file_name);
    let Some(first) = files.first() else {
        return Vec::new();
    };
    let preamble = &text.bytes()[..first.start];
    // Comments such as `;--- helpers ---` look alike, and must not tear a module apart.
    let are_file_names = files
        .iter()
        .all(|file| !file.title.contains(' ') && file.title.contains('.'));
    let is_split_file = are_file_names || contains(preamble, "split-file");
    if !is_split_file || holds_ir(preamble) {
        return Vec::new();
    }

    let mut parts = Vec::new();
    let mut modules = Vec::new();
    let mut skipped = Vec::new();
    for file in &files {
        let name = file.title.to_owned();
        let content = text.slice(file.body.clone());
        if name.ends_with(".ll") || holds_ir(content.bytes()) {
            modules.push(name.clone());
            parts.push(Part {
                name: Some(name),
                text: content,
            });
        } else {
            skipped.push(name);
        }
    }
    if !parts.is_empty() {
        notes.repaired(
            Some(text.given_offset(first.start)),
            Repair::SplitFile { modules, skipped },
        );
    }
    parts
}

/// The name in `;--- a.ll`.
fn file_name<'a>(line: &Line<'a>) -> Option<&'a str> {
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

    fn options(run: &str) -> RunOptions {
        let text = MappedText::unchanged(format!("; RUN: {run}\n").into());
        run_options(&text, &mut Notes::default()).unwrap_or_default()
    }

    #[test]
    fn internalize_gives_the_globs_to_keep() {
        let list = "opt -passes=internalize,globaldce -internalize-public-api-list=main,f* %s";
        assert_eq!(options(list).keep, ["main", "f*"]);
        let legacy = "opt < %s -internalize -internalize-public-api-list foo -S";
        assert_eq!(options(legacy).keep, ["foo"]);
        let quoted = "opt -passes=internalize -internalize-public-api-list 'a b,c' %s";
        assert_eq!(options(quoted).keep, ["a b", "c"]);
        assert_eq!(options("opt -passes='internalize' %s").keep, [""]);
    }

    #[test]
    fn globalopt_counts_only_without_globaldce() {
        assert!(options("llvm-as < %s | opt -globalopt -S").global_opt);
        assert!(options("opt -S %s\n; RUN: opt -passes='module(globalopt)' %s").global_opt);
        assert!(!options("opt -passes=globalopt,globaldce %s").global_opt);
        assert!(!options("opt -S %s | FileCheck -globalopt").global_opt);
    }

    #[test]
    fn a_command_may_go_on_in_the_next_line() {
        let run = "opt %s \\\n; RUN: -passes=globaldce -enable-vfe=false";
        assert_eq!(options(run).without, [Rule::Vfe]);
    }
}
