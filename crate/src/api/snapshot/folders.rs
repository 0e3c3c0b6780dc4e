//! Keeps the folders of the sender's machine out of a snapshot that is shared.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::HashMap;

use crate::base::{file_name, installed_part, is_absolute, split_member};
use crate::liveness::Frame;
use crate::query::Analysis;

pub enum Folders {
    Shown,
    Hidden {
        /// For the file of each module, the part of its path that is shown.
        files: HashMap<String, String>,
        /// What was taken from the start of those, longest first.
        starts: Vec<String>,
    },
}

impl Folders {
    /// A module keeps the folders that tell it from another of its name, or show that it is the toolchain's.
    pub fn hidden(analysis: &Analysis) -> Self {
        let sources = analysis.program().sources().iter();
        let mut paths: Vec<&str> = sources.map(|source| split_member(&source.name).0).collect();
        paths.sort_unstable();
        paths.dedup();
        let mut uses = HashMap::<&str, usize>::default();
        for end in paths.iter().flat_map(|path| ends(path)) {
            *uses.entry(end).or_default() += 1;
        }

        let mut files = HashMap::default();
        let mut starts = Vec::new();
        for path in paths {
            let unique = || ends(path).find(|end| uses[end] == 1);
            let shown = installed_part(path).or_else(unique).unwrap_or(path);
            starts.push(path[..path.len() - shown.len()].to_owned());
            files.insert(path.to_owned(), shown.to_owned());
        }
        starts.retain(|start| start.len() > 1);
        starts.sort_unstable_by_key(|start| (Reverse(start.len()), start.clone()));
        starts.dedup();
        Self::Hidden { files, starts }
    }

    pub fn module(&self, name: &str) -> String {
        let (file, member) = split_member(name);
        match (self, member) {
            (Self::Shown, _) => name.to_owned(),
            (Self::Hidden { files, .. }, None) => files[file].clone(),
            (Self::Hidden { files, .. }, Some(member)) => format!("{}({})", files[file], self.path(member)),
        }
    }

    /// A frame's file and directory.
    pub fn source(&self, frame: &Frame) -> (String, String) {
        if matches!(self, Self::Shown) {
            return (frame.file.clone(), frame.directory.clone());
        }
        let path = frame.path();
        if let Some(installed) = installed_part(&path) {
            let directory = installed
                .strip_suffix(&frame.file)
                .filter(|_| !is_absolute(&frame.file));
            return match directory {
                Some(directory) => (frame.file.clone(), directory.to_owned()),
                None => (installed.to_owned(), String::new()),
            };
        }
        (self.path(&frame.file), String::new())
    }

    /// A path that is relative to the project stays.
    pub fn path(&self, path: &str) -> String {
        let is_outside = is_absolute(path) || path.starts_with("..");
        match self {
            Self::Hidden { .. } if is_outside => installed_part(path).unwrap_or(file_name(path)).to_owned(),
            _ => path.to_owned(),
        }
    }

    /// Takes the folders of modules out, and those of any absolute path.
    pub fn sentence<'a>(&self, words: &'a str) -> Cow<'a, str> {
        let Self::Hidden { starts, .. } = self else {
            return Cow::Borrowed(words);
        };
        if !words.contains(['/', '\\']) {
            return Cow::Borrowed(words);
        }
        let mut words = words.to_owned();
        for start in starts {
            words = words.replace(start, "");
        }
        let pieces = words.split_inclusive([' ', '"', '`', '=', '\n']);
        Cow::Owned(pieces.map(|piece| self.path(piece)).collect())
    }
}

/// `c.o`, `b/c.o` and `a/b/c.o` for `a/b/c.o`.
fn ends(path: &str) -> impl Iterator<Item = &str> {
    let after_separators = path.rmatch_indices(['/', '\\']).map(|(at, _)| &path[at + 1..]);
    after_separators.chain([path])
}
