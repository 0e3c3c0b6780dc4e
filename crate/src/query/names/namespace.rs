//! The crate or namespaces that a symbol is in.

use super::Names;
use super::demangle::{after_arguments, is_identifier, is_inline_namespace, namespace, split_before_colons};
use crate::base::printable;
use crate::liveness::ItemId;

const GLOBAL: &str = "(global)";
const CONSTANTS: &str = "(constants)";
const LONGEST_NAME: usize = 60;

impl Names {
    /// The part of a symbol's path that lies `depth` levels deep, unless that is its own name or past it.
    /// Every symbol has one at depth 0.
    pub fn namespace(&self, symbol: ItemId, depth: usize) -> Option<String> {
        if self.is_generated(symbol) {
            return (depth == 0).then(|| CONSTANTS.to_owned());
        }
        let part = self.parts_of_name(symbol, depth + 1).into_iter().nth(depth);
        part.or_else(|| (depth == 0).then(|| GLOBAL.to_owned()))
    }

    /// The first parts of a symbol's path, outermost first, without its own name. A name in C has none.
    pub fn namespaces(&self, symbol: ItemId, most: usize) -> Vec<String> {
        if self.is_generated(symbol) {
            return Vec::new();
        }
        let mut parts = self.parts_of_name(symbol, most);
        parts.retain(|part| !is_inline_namespace(part));
        parts
    }

    /// Whether a symbol's namespaces come from the dots in its name.
    pub fn is_dotted(&self, symbol: ItemId) -> bool {
        let text = self.text(symbol);
        memchr::memchr(b'.', text).is_some()
            && part_of_dotted_name(&String::from_utf8_lossy(text), 0).is_some()
            && !self.is_generated(symbol)
            && self.demangled(symbol).is_none()
    }

    fn parts_of_name(&self, symbol: ItemId, most: usize) -> Vec<String> {
        let shown = |part: &str| printable(part, LONGEST_NAME);
        if let Some(path) = self.path_for_namespaces(symbol) {
            return parts_of_path(&path).take(most).map(shown).collect();
        }
        let text = String::from_utf8_lossy(self.text(symbol));
        let parts = (0..most).map_while(|depth| part_of_dotted_name(&text, depth));
        parts.map(shown).collect()
    }
}

/// `std`, then `vector`, for `std::vector<int>::push_back`.
fn parts_of_path(path: &str) -> impl Iterator<Item = &str> {
    let outermost = namespace(path).zip(split_before_colons(path).map(|(_, rest)| rest));
    let parts = std::iter::successors(outermost, |&(_, rest)| {
        let rest = after_arguments(rest).strip_prefix("::")?;
        let (part, rest) = rest.split_at(rest.find(|character| !is_identifier(character))?);
        (!part.is_empty() && after_arguments(rest).starts_with("::")).then_some((part, rest))
    });
    parts.map(|(part, _)| part)
}

/// Zig's names and LLVM's intrinsics are paths with dots.
fn part_of_dotted_name(name: &str, depth: usize) -> Option<&str> {
    let mut rest = name;
    let mut part = "";
    for _ in 0..=depth {
        (part, rest) = rest.split_once('.')?;
        if part.is_empty() || !part.chars().all(is_identifier) || !rest.starts_with(char::is_alphabetic) {
            return None;
        }
    }
    Some(part)
}

#[cfg(test)]
mod tests {
    use super::{part_of_dotted_name, parts_of_path};

    #[test]
    fn a_path_has_a_namespace_at_each_depth_but_the_last() {
        let parts = |path| Vec::from_iter(parts_of_path(path));
        assert_eq!(
            parts("std::vector<std::pair<int, int>>::push_back"),
            ["std", "vector"]
        );
        assert_eq!(
            parts("core::fmt::num::imp::fmt_u64"),
            ["core", "fmt", "num", "imp"]
        );
        assert_eq!(parts("std::sort<int*>"), ["std"]);
        assert_eq!(part_of_dotted_name("std.debug.print", 1), Some("debug"));
        assert_eq!(part_of_dotted_name("std.debug.print", 2), None);
        assert_eq!(part_of_dotted_name("helper.1", 0), None);
    }
}
