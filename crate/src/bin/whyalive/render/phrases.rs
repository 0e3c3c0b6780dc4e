//! Numbers, places and references, as parts of a line.

use std::fmt::Display;

use whyalive::{Root, SourceLine, Step, Summary};

use super::text::{FAINT, Text};

/// A reference in words, and where it is.
pub fn reference(text: &mut Text, step: &Step, summary: &Summary) {
    text.plain(&step.text);
    let mut parts = Vec::new();
    match &step.own_line {
        Some(own) => {
            parts.extend(place(summary, step.module, step.line, None));
            parts.push(format!("from {}", own.text));
        }
        None => parts.extend(place(summary, step.module, step.line, step.source.as_ref())),
    }
    if !parts.is_empty() {
        text.styled(FAINT, format!("  ({})", parts.join(", ")));
    }
}

/// `a.ll:12, from a.cpp:3`, with the parts that are known and not obvious.
pub fn place(
    summary: &Summary,
    module: u32,
    line: Option<u32>,
    source: Option<&SourceLine>,
) -> Option<String> {
    let mut parts = Vec::new();
    match (summary.modules.get(module as usize), line) {
        (Some(module), Some(line)) => parts.push(format!("{}:{line}", module.name)),
        (Some(module), None) if summary.modules.len() > 1 => parts.push(short_module_name(&module.name)),
        (None, Some(line)) => parts.push(format!("line:{line}")),
        _ => {}
    }
    if let Some(source) = source {
        // Compilers record their own headers by way of `lib/gcc/x86_64-linux-gnu/12/../../../../include`.
        let path = path_clean::clean(without_rustc_commit(&source.file));
        parts.push(format!("from {}:{}", path.display(), source.line));
    }
    if parts.is_empty() {
        return None;
    }
    Some(parts.join(", "))
}

/// `library/core/src/fmt/mod.rs`, which rustc records below `/rustc/` and the hash of its own commit.
fn without_rustc_commit(path: &str) -> &str {
    let below = path.strip_prefix("/rustc/").and_then(|rest| rest.split_once('/'));
    below.map_or(path, |(_, rest)| rest)
}

/// A recorded link has whole paths, and the member of an rlib only repeats that archive's name.
fn short_module_name(name: &str) -> String {
    let (file, member) = name.split_at(name.find('(').unwrap_or(name.len()));
    let is_installed = file.contains("/lib/") || file.contains("/deps/");
    match file.rsplit_once('/') {
        Some((_, rlib)) if rlib.ends_with(".rlib") => rlib.to_owned(),
        Some((_, file)) if is_installed => format!("{file}{member}"),
        _ => name.to_owned(),
    }
}

pub fn root_label(root: &Root) -> &str {
    match &root.item {
        Some(item) => &item.label,
        None => &root.name,
    }
}

/// `1 symbol`, `1,929 symbols`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = number(count);
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// `1,929`.
pub fn number(count: impl Display) -> String {
    let mut digits = count.to_string();
    let mut group_start = digits.len();
    while group_start > 3 {
        group_start -= 3;
        digits.insert(group_start, ',');
    }
    digits
}
