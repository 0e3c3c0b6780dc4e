//! Many patterns, of which a name is tried only against those whose plain text it has.

use foldhash::HashMap;

use super::Glob;

pub struct GlobSet {
    globs: Vec<Glob>,
    /// The patterns that are filed under text with which a name must start.
    by_prefix: Trie,
    /// Those that are filed under text that a name must have somewhere.
    by_infix: Trie,
}

impl GlobSet {
    pub fn new(globs: Vec<Glob>) -> Self {
        let literals: Vec<Vec<Vec<u8>>> = globs.iter().map(Glob::literals).collect();
        let mut uses = HashMap::<&[u8], usize>::default();
        for literal in literals.iter().flatten() {
            *uses.entry(literal).or_default() += 1;
        }

        let mut by_prefix = Trie::new();
        let mut by_infix = Trie::new();
        for (index, literals) in literals.iter().enumerate() {
            // The text that the fewest patterns share rules out the most. Of equals, the prefix is cheapest to find.
            let choices = literals
                .iter()
                .enumerate()
                .filter(|(_, literal)| !literal.is_empty());
            match choices.min_by_key(|(_, literal)| uses[literal.as_slice()]) {
                None => by_prefix.insert(b"", index),
                Some((0, prefix)) => by_prefix.insert(prefix, index),
                Some((_, infix)) => by_infix.insert(infix, index),
            }
            // A pattern also matches its own text.
            by_prefix.insert(&globs[index].text, index);
        }
        Self {
            globs,
            by_prefix,
            by_infix,
        }
    }

    /// The indexes of the patterns that match, in order.
    pub fn matches(&self, name: &[u8]) -> Vec<usize> {
        if self.globs.is_empty() {
            return Vec::new();
        }
        let mut indexes = self.candidates(name);
        indexes.retain(|&index| self.globs[index].matches(name));
        indexes
    }

    fn candidates(&self, name: &[u8]) -> Vec<usize> {
        let mut indexes = Vec::new();
        self.by_prefix.add_prefixes_of(name, &mut indexes);
        if !self.by_infix.is_empty() {
            for start in 0..name.len() {
                self.by_infix.add_prefixes_of(&name[start..], &mut indexes);
            }
        }
        indexes.sort_unstable();
        indexes.dedup();
        indexes
    }
}

struct Trie {
    /// The root comes first.
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    /// For each byte that can come next, the node that it leads to.
    children: Vec<(u8, usize)>,
    /// The patterns that are filed under the text that ends here.
    globs: Vec<usize>,
}

impl Trie {
    fn new() -> Self {
        Self {
            nodes: vec![Node::default()],
        }
    }

    fn is_empty(&self) -> bool {
        self.nodes.len() == 1
    }

    fn insert(&mut self, text: &[u8], glob: usize) {
        let mut node = 0;
        for &byte in text {
            node = match self.child(node, byte) {
                Some(child) => child,
                None => {
                    let child = self.nodes.len();
                    self.nodes.push(Node::default());
                    self.nodes[node].children.push((byte, child));
                    child
                }
            };
        }
        self.nodes[node].globs.push(glob);
    }

    /// Adds the patterns that are filed under any start of `text`.
    fn add_prefixes_of(&self, text: &[u8], found: &mut Vec<usize>) {
        let mut node = 0;
        found.extend_from_slice(&self.nodes[node].globs);
        for &byte in text {
            let Some(child) = self.child(node, byte) else {
                return;
            };
            node = child;
            found.extend_from_slice(&self.nodes[node].globs);
        }
    }

    fn child(&self, node: usize, byte: u8) -> Option<usize> {
        let &(_, child) = self.nodes[node]
            .children
            .iter()
            .find(|&&(next, _)| next == byte)?;
        Some(child)
    }
}

#[cfg(test)]
mod tests {
    use super::{Glob, GlobSet};

    fn set_of(patterns: &[String]) -> GlobSet {
        GlobSet::new(
            patterns
                .iter()
                .map(|pattern| Glob::new(pattern.as_bytes()))
                .collect(),
        )
    }

    /// Every text of up to three of the pieces.
    fn texts(pieces: &[&str]) -> Vec<String> {
        let mut texts = vec![String::new()];
        for _ in 0..3 {
            let longer = texts
                .iter()
                .flat_map(|text| pieces.iter().map(move |piece| format!("{text}{piece}")));
            texts = longer.chain([String::new()]).collect();
        }
        texts
    }

    #[test]
    fn a_set_agrees_with_its_patterns() {
        let set = set_of(&texts(&["a", "b", "*", "?", "[ab]", r"\*"]));
        for name in texts(&["a", "b", "*", "[ab]"]) {
            let name = name.as_bytes();
            let one_by_one: Vec<usize> = (0..set.globs.len())
                .filter(|&index| set.globs[index].matches(name))
                .collect();
            assert_eq!(set.matches(name), one_by_one, "{name:?}");
        }
    }

    #[test]
    fn a_name_meets_few_of_many_patterns() {
        for shape in ["api::f#_x", "api::f#_*", "*::f#_*", "api::*f#_?"] {
            let patterns: Vec<String> = (0..2000).map(|n| shape.replace('#', &n.to_string())).collect();
            assert_eq!(set_of(&patterns).candidates(b"api::f123_x"), [123], "{shape}");
        }
    }
}
