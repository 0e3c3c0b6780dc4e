//! Keeps the folders of the sender's machine out of a permalink.

use std::collections::HashMap;

use crate::LinkState;
use crate::base::is_absolute;

const SEPARATORS: [char; 2] = ['/', '\\'];

impl LinkState {
    /// Renames each input whose name is an absolute path to the shortest end of it that tells it from the others.
    /// The content of the inputs stays as it is.
    pub fn shorten_absolute_paths(&mut self) {
        self.shorten_paths(is_absolute);
    }

    /// The same for the paths that `may_change` picks.
    pub(in crate::api) fn shorten_paths(&mut self, may_change: fn(&str) -> bool) {
        let mut names: Vec<String> = self.inputs.iter().map(|input| input.name.clone()).collect();
        // A file that is given twice need not be told from itself.
        names.sort();
        names.dedup();
        let mut names_with_end: HashMap<&str, usize> = HashMap::new();
        for end in names.iter().flat_map(|name| ends(name)) {
            *names_with_end.entry(end).or_default() += 1;
        }

        let mut new_names = HashMap::new();
        for input in &mut self.inputs {
            if !may_change(&input.name) {
                continue;
            }
            let ends = ends(&input.name);
            let unique = ends.iter().find(|end| names_with_end[**end] == 1);
            if let Some(end) = unique.or(ends.last()) {
                let end = (*end).to_owned();
                new_names.insert(std::mem::replace(&mut input.name, end.clone()), end);
            }
        }

        let cuts = self.options.cuts.iter_mut();
        let cut_names = cuts.flat_map(|cut| [&mut cut.from, &mut cut.to]);
        for name in cut_names.chain(&mut self.selection) {
            rename_module(name, &new_names);
        }
    }
}

/// A NAME can start with its module, as `FILE:@a` or `FILE(member):@a`.
fn rename_module(name: &mut String, new_names: &HashMap<String, String>) {
    let mut ends_of_file = name.match_indices([':', '(']).map(|(at, _)| at);
    if let Some(end) = ends_of_file.find(|&end| new_names.contains_key(&name[..end])) {
        *name = format!("{}{}", new_names[&name[..end]], &name[end..]);
    }
}

/// `c.ll`, `b/c.ll` and `a/b/c.ll` for `/a/b/c.ll`.
fn ends(name: &str) -> Vec<&str> {
    let mut ends: Vec<&str> = name
        .rmatch_indices(SEPARATORS)
        .map(|(at, _)| &name[at + 1..])
        .collect();
    ends.push(name);
    ends.retain(|end| !end.is_empty() && !is_absolute(end));
    ends
}

#[cfg(test)]
mod tests {
    use crate::{Cut, Input, LinkState};

    fn shortened(names: &[&str]) -> Vec<String> {
        let mut state = LinkState {
            inputs: names.iter().map(|name| Input::new(*name, "")).collect(),
            ..LinkState::default()
        };
        state.shorten_absolute_paths();
        state.inputs.into_iter().map(|input| input.name).collect()
    }

    #[test]
    fn names_follow_their_modules() {
        let mut state = LinkState {
            inputs: vec![Input::new("build/a.ll", ""), Input::new(r"C:\ana\b.a", "")],
            selection: Some("build/a.ll:@f".into()),
            ..LinkState::default()
        };
        state.options.cuts = vec![Cut::new("std::f", r"C:\ana\b.a(c.o):@g")];
        state.shorten_paths(|_| true);
        assert_eq!(state.inputs[0].name(), "a.ll");
        assert_eq!(state.selection.as_deref(), Some("a.ll:@f"));
        assert_eq!(state.options.cuts, [Cut::new("std::f", "b.a(c.o):@g")]);
    }

    #[test]
    fn only_the_folders_that_tell_inputs_apart_stay() {
        assert_eq!(shortened(&["/home/ana/a.ll", "src/b.ll"]), ["a.ll", "src/b.ll"]);
        assert_eq!(
            shortened(&[r"C:\Users\ana\a.ll", r"\\host\b.ll"]),
            ["a.ll", "b.ll"]
        );
        assert_eq!(shortened(&["/home/ana/a.ll", "/home/ana/a.ll"]), ["a.ll", "a.ll"]);
        assert_eq!(
            shortened(&["/home/ana/x/a.ll", "/home/ana/y/a.ll", "a.ll"]),
            ["x/a.ll", "y/a.ll", "a.ll"]
        );
    }
}
