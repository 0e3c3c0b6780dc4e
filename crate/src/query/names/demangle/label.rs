//! Labels: a path that is short enough for a row or a node, and still tells it from its neighbours.

use super::brackets::{Token, split_outside_brackets, tokens};
use super::is_identifier;

/// In characters. A label gives up its arguments, the innermost first, until it is no longer than this.
const COMFORTABLE: usize = 80;

/// In characters. A label that is longer even without its arguments loses its middle.
const LONGEST: usize = 90;

/// Arguments such as `<char>` are always worth their room, in bytes.
const SHORT_ARGUMENTS: usize = 12;

/// How deep `<T as Trait>` may nest before it is folded like an argument.
const DEEPEST_IMPL: usize = 4;

/// Template arguments that nearly always are the default, and so tell nothing apart.
const USUAL_DEFAULTS: [&str; 7] = [
    "allocator<",
    "char_traits<",
    "default_delete<",
    "less<",
    "hash<",
    "equal_to<",
    "Global",
];

/// How much of a list of template arguments is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    /// Every argument without its namespace, and this many levels of their own before only `Short` ones.
    Nested(u8),
    /// The short arguments, such as `true` and `char`.
    Short,
    None,
}

pub fn label(path: &str) -> String {
    use Detail::{Nested, Short};
    if !path.contains(['<', '(']) {
        return without_middle(path.to_owned());
    }
    for detail in [Nested(2), Nested(1), Nested(0), Short] {
        let label = fold(path, detail, 0);
        if label.chars().count() <= COMFORTABLE {
            return label;
        }
        // What tells apart two instances of a long name is worth the room of its namespaces.
        let unqualified = without_namespaces(&label);
        if unqualified.chars().count() <= COMFORTABLE {
            return unqualified;
        }
    }
    without_middle(shorten(path))
}

/// Folds long arguments, and the paths inside `<T as Trait>`: `<Vec<…> as Drop>::drop`.
pub fn shorten(path: &str) -> String {
    fold(path, Detail::None, 0)
}

/// `impl_depth` counts the `<T as Trait>` that `path` is inside.
fn fold(path: &str, detail: Detail, impl_depth: usize) -> String {
    let mut folded = String::new();
    for token in tokens(path) {
        let follows_name = folded.ends_with(|last| is_identifier(last) || last == '>');
        if let Some(inside) = token.inside('<') {
            let is_impl = token.start == 0 || token.text.starts_with("<impl ");
            if is_impl && impl_depth < DEEPEST_IMPL {
                let header = unqualified(&fold(inside, detail, impl_depth + 1));
                folded.push_str(&format!("<{header}>"));
            } else {
                folded.push_str(&arguments(token, inside, detail));
            }
        } else if token.inside('(').is_some() && follows_name && token.text.len() > SHORT_ARGUMENTS {
            folded.push_str("(…)");
        } else if let Some(inside) = token.inside('(').or(token.inside('['))
            && impl_depth > 0
            && impl_depth < DEEPEST_IMPL
        {
            // A tuple or a slice.
            let elements = unqualified(&fold(inside, detail, impl_depth + 1));
            folded.push_str(&token.text.replacen(inside, &elements, 1));
        } else {
            folded.push_str(token.text);
        }
    }
    folded
}

fn arguments(token: Token, inside: &str, detail: Detail) -> String {
    if token.text.len() <= SHORT_ARGUMENTS {
        return token.text.to_owned();
    }
    let inner_detail = match detail {
        Detail::None => return "<…>".to_owned(),
        Detail::Short => Detail::None,
        Detail::Nested(0) => Detail::Short,
        Detail::Nested(levels) => Detail::Nested(levels - 1),
    };
    let mut shown: Vec<String> = Vec::new();
    for argument in split_outside_brackets(inside, ",") {
        let mut argument = unqualified(&fold(argument.trim(), inner_detail, 1));
        if !shown.is_empty() && is_usual_default(&argument) {
            continue;
        }
        if detail == Detail::Short && argument.len() > SHORT_ARGUMENTS {
            argument = "…".to_owned();
        }
        if argument != "…" || shown.last() != Some(&argument) {
            shown.push(argument);
        }
    }
    format!("<{}>", shown.join(", "))
}

fn is_usual_default(argument: &str) -> bool {
    let is_it =
        |default: &&str| argument == *default || (default.ends_with('<') && argument.starts_with(default));
    USUAL_DEFAULTS.iter().any(is_it)
}

/// `&Stdout as Write` for `&std::io::Stdout as std::io::Write`. A closure keeps the function that it is in.
fn unqualified(text: &str) -> String {
    let mut result = String::new();
    let mut path_start = 0;
    let mut copied_up_to = 0;
    for token in tokens(text) {
        let rest = &text[token.start..];
        if token.start < copied_up_to {
            continue;
        }
        if rest.starts_with("::") && !rest.starts_with("::{") && !rest.starts_with("::*") {
            result.truncate(path_start);
            copied_up_to = token.start + "::".len();
            continue;
        }
        result.push_str(token.text);
        if matches!(token.text, " " | "&" | "*" | "," | "+") {
            path_start = result.len();
        }
    }
    result
}

/// `…::vector<int>::clear` for `std::vector<int>::clear`: all from the first part with arguments on.
fn without_namespaces(label: &str) -> String {
    let parts = split_outside_brackets(label, "::");
    let namespaces = parts
        .iter()
        .take_while(|part| part.chars().all(is_identifier))
        .count();
    if namespaces < 2 || namespaces == parts.len() {
        return label.to_owned();
    }
    format!("…::{}", parts[namespaces..].join("::"))
}

/// The end of a path is the name of the thing itself, so it gets the most room.
pub fn without_middle(label: String) -> String {
    const HEAD: usize = 24;
    let length = label.chars().count();
    if length <= LONGEST {
        return label;
    }
    let head: String = label.chars().take(HEAD).collect();
    let tail: String = label.chars().skip(length - (LONGEST - HEAD - 1)).collect();
    format!("{head}…{tail}")
}
