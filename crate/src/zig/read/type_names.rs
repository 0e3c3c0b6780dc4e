//! Finds the declared types that a type expression such as `[2]*const Row` names.

use foldhash::HashMap;

const ROOT: usize = 0;

/// A trie of names, by word: a name may have several, as `std.ArrayList(u8)` has.
pub struct TypeNames<'a, T> {
    edges: HashMap<(usize, &'a str), usize>,
    /// For each node, the type whose name ends there.
    types: Vec<Option<T>>,
}

impl<'a, T: Copy> TypeNames<'a, T> {
    pub fn new(names: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        let mut trie = Self {
            edges: HashMap::default(),
            types: vec![None],
        };
        for (name, id) in names {
            let mut node = ROOT;
            for token in tokens(name) {
                let new_node = trie.types.len();
                node = *trie.edges.entry((node, token)).or_insert(new_node);
                if node == new_node {
                    trie.types.push(None);
                }
            }
            trie.types[node] = Some(id);
        }
        trie
    }

    /// Every type whose name occurs in `expression` as a whole word.
    pub fn used_by(&self, expression: &str) -> Vec<T> {
        let mut found = Vec::new();
        // The nodes of the names that have started and still fit.
        let mut partial_matches = Vec::new();
        for token in tokens(expression) {
            partial_matches.push(ROOT);
            partial_matches.retain_mut(|node| {
                let Some(&next) = self.edges.get(&(*node, token)) else {
                    return false;
                };
                *node = next;
                if let Some(ty) = self.types[next] {
                    found.push(ty);
                }
                true
            });
        }
        found
    }
}

/// Whole words, in any script, and every other character by itself.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace());
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let word = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
        let (token, rest) = text.split_at(word.max(first.len_utf8()));
        text = rest;
        Some(token)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_match() {
        let names = TypeNames::new(["Row", "List(Row)", "a.B", "行"].map(|name| (name, name)));
        assert_eq!(names.used_by("[2]*const Row"), ["Row"]);
        assert_eq!(names.used_by("?List(Row)"), ["Row", "List(Row)"]);
        assert_eq!(names.used_by("fn (a.B, []行) void"), ["a.B", "行"]);
        assert_eq!(
            names.used_by("Rows my_Row Row2 MyList(u8) aa.B a.Bb 行列"),
            [""; 0]
        );
    }
}
