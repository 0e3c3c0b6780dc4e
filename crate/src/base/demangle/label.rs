//! Labels: a path that is short enough for a row or a node, and still tells it from its neighbours.

use super::brackets::{Token, split_outside_brackets, tokens};
use super::is_identifier;

/// In characters. A label gives up its arguments, the innermost first, until it is no longer than this.
const COMFORTABLE: usize = 80;

/// In characters. A label that is longer even without its arguments loses its middle.
const LONGEST: usize = 90;

/// Arguments such as `<char>` are always worth their room, in bytes.
const SHORT_ARGUMENTS: usize = 12;

/// How many brackets deep a `<T as Trait>`, a tuple or a slice is still looked into.
const DEEPEST: usize = 6;

/// Template arguments that nearly always are the default, and so tell nothing apart.
const USUAL_DEFAULTS: [&str; 7] = [
    "allocator",
    "char_traits",
    "default_delete",
    "less",
    "hash",
    "equal_to",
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
        let label = fold(path, detail);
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
    fold(path, Detail::None)
}

fn fold(path: &str, detail: Detail) -> String {
    let mut folded = String::new();
    add_folded(&mut folded, path, detail, 0);
    folded
}

/// `depth` counts the brackets that `path` is in. There a name loses its namespace, but a closure keeps its function.
fn add_folded(out: &mut String, path: &str, detail: Detail, depth: usize) {
    let mut name_start = out.len();
    for token in tokens(path) {
        let follows_name = token.start > 0 && out.ends_with(|last| is_identifier(last) || last == '>');
        let may_enter = depth < DEEPEST;
        if let Some(inside) = token.inside('<') {
            let is_impl = token.start == 0 || inside.starts_with("impl ");
            if is_impl && may_enter {
                add_enclosed(out, token, inside, detail, depth);
            } else {
                add_arguments(out, token, inside, detail, depth);
            }
        } else if token.inside('(').is_some() && follows_name && token.text.len() > SHORT_ARGUMENTS {
            out.push_str("(…)");
        } else if depth == 0 {
            out.push_str(token.text);
        } else if may_enter && let Some(elements) = token.inside('(').or(token.inside('[')) {
            add_enclosed(out, token, elements, detail, depth);
        } else if token.text == "::" && !path[token.end()..].starts_with(['{', '*']) {
            out.truncate(name_start);
        } else {
            out.push_str(token.text);
            if matches!(token.text, " " | "&" | "*" | "," | "+") {
                name_start = out.len();
            }
        }
    }
}

/// For `<T as Trait>`, a tuple or a slice.
fn add_enclosed(out: &mut String, token: Token, inside: &str, detail: Detail, depth: usize) {
    let (open, rest) = token.text.split_at(1);
    out.push_str(open);
    add_folded(out, inside, detail, depth + 1);
    out.push_str(&rest[inside.len()..]);
}

fn add_arguments(out: &mut String, token: Token, inside: &str, detail: Detail, depth: usize) {
    if token.text.len() <= SHORT_ARGUMENTS {
        return out.push_str(token.text);
    }
    let inner_detail = match detail {
        Detail::None => return out.push_str("<…>"),
        Detail::Short => Detail::None,
        Detail::Nested(0) => Detail::Short,
        Detail::Nested(levels) => Detail::Nested(levels - 1),
    };
    out.push('<');
    for (index, argument) in split_outside_brackets(inside, ",").into_iter().enumerate() {
        let argument = argument.trim();
        if index > 0 && is_usual_default(argument) {
            continue;
        }
        if index > 0 {
            out.push_str(", ");
        }
        let start = out.len();
        add_folded(out, argument, inner_detail, depth + 1);
        if detail == Detail::Short && out.len() - start > SHORT_ARGUMENTS {
            out.truncate(start);
            // One ellipsis stands for any number of arguments.
            if out.ends_with("…, ") {
                out.truncate(start - ", ".len());
            } else {
                out.push('…');
            }
        }
    }
    out.push('>');
}

fn is_usual_default(argument: &str) -> bool {
    let name = argument.split_once('<').map_or(argument, |(name, _)| name);
    let Some((namespace, name)) = name.rsplit_once("::") else {
        return false;
    };
    (namespace.starts_with("std") || namespace == "alloc::alloc") && USUAL_DEFAULTS.contains(&name)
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
