//! The crate or namespaces that a symbol is in.

use super::Names;
use super::demangle::{after_arguments, is_identifier, is_inline_namespace, namespace};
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
        let demangled = self.demangled(symbol);
        let text = String::from_utf8_lossy(self.text(symbol));
        let part = match &demangled {
            Some(demangled) => part_of_path(&demangled.path, depth),
            None => part_of_dotted_name(&text, depth),
        };
        match part {
            Some(part) => Some(printable(part, LONGEST_NAME)),
            None => (depth == 0).then(|| GLOBAL.to_owned()),
        }
    }

    /// The first parts of a symbol's path, outermost first, without its own name. A name in C has none.
    pub fn namespaces(&self, symbol: ItemId, most: usize) -> Vec<String> {
        let parts = (0..most).map_while(|depth| self.namespace(symbol, depth));
        parts
            .filter(|part| part != GLOBAL && part != CONSTANTS && !is_inline_namespace(part))
            .collect()
    }
}

/// `std`, then `vector`, for `std::vector<int>::push_back`.
fn part_of_path(path: &str, depth: usize) -> Option<&str> {
    let mut part = namespace(path)?;
    let start = path.find(&format!("{part}::")).or_else(|| path.find(part))?;
    let mut rest = &path[start + part.len()..];
    for _ in 0..depth {
        rest = after_arguments(rest).strip_prefix("::")?;
        let length = rest.find(|character| !is_identifier(character))?;
        (part, rest) = rest.split_at(length);
        if part.is_empty() || !after_arguments(rest).starts_with("::") {
            return None;
        }
    }
    Some(part)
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
    use super::{part_of_dotted_name, part_of_path};

    #[test]
    fn a_path_has_a_namespace_at_each_depth_but_the_last() {
        let parts = |path| Vec::from_iter((0..).map_while(|depth| part_of_path(path, depth)));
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
