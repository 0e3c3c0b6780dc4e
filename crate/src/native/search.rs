//! Where a link looks for libraries and scripts. Mirrors lld's `DriverUtils.cpp` and `ScriptParser::addFile`.

use super::files::{File, Files, beside, normal};
use crate::diagnostic::{InvocationProblem, Wanted};

pub struct Search {
    pub files: Files,
    /// From `-L` and `SEARCH_DIR`. One that starts with `=` is in the sysroot.
    pub library_paths: Vec<String>,
    pub sysroot: String,
    pub is_recorded: bool,
}

impl Search {
    /// A path as the link's own folder sees it.
    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.at(path).or_else(|| self.in_unknown_folder(path))
    }

    /// What `-lNAME` means.
    pub fn library(&self, name: &str, is_static: bool) -> Option<&File> {
        let names = match name.strip_prefix(':') {
            Some(exact) => vec![exact.to_owned()],
            None if is_static => vec![format!("lib{name}.a")],
            None => vec![format!("lib{name}.so"), format!("lib{name}.a")],
        };
        let exactly = self
            .in_library_paths(&names)
            .find_map(|path| self.files.at(&path));
        exactly
            .or_else(|| {
                self.in_library_paths(&names)
                    .find_map(|path| self.files.ending_with(&path))
            })
            .or_else(|| names.iter().find_map(|name| self.in_unknown_folder(name)))
    }

    /// What `-T`, `--version-script` and `INCLUDE` mean.
    pub fn script(&self, path: &str) -> Option<&File> {
        self.files
            .at(path)
            .or_else(|| self.on_library_path(path))
            .or_else(|| self.in_unknown_folder(path))
    }

    /// What a name in the `INPUT` or `GROUP` of `script` means, unless it starts with `-l`.
    pub fn script_input(&self, path: &str, script: &str) -> Option<&File> {
        if let Some(path) = path.strip_prefix('=') {
            return self.file(&self.in_sysroot(path));
        }
        if !path.starts_with('/') {
            return self.files.at(&beside(script, path)).or_else(|| self.script(path));
        }
        let is_under_sysroot = normal(script).starts_with(&format!("{}/", normal(&self.sysroot)));
        if is_under_sysroot {
            self.file(&self.in_sysroot(path))
        } else {
            self.file(path)
        }
    }

    /// What a name in an object's `.deplibs` means.
    pub fn dependent_library(&self, name: &str, is_static: bool) -> Option<&File> {
        self.library(name, is_static)
            .or_else(|| self.on_library_path(name))
            .or_else(|| self.file(name))
    }

    pub fn not_found(&self, name: &str, wanted: Wanted) -> InvocationProblem {
        InvocationProblem::NotFound {
            name: name.to_owned(),
            wanted,
            is_recorded: self.is_recorded,
        }
    }

    fn on_library_path(&self, name: &str) -> Option<&File> {
        self.in_library_paths(&[name.to_owned()])
            .find_map(|path| self.files.at(&path))
    }

    /// Each name in the first folder, then each in the second.
    fn in_library_paths(&self, names: &[String]) -> impl Iterator<Item = String> {
        self.library_paths.iter().flat_map(move |folder| {
            let folder = match folder.strip_prefix('=') {
                Some(folder) => self.in_sysroot(folder),
                None => folder.clone(),
            };
            names.iter().map(move |name| format!("{folder}/{name}"))
        })
    }

    fn in_sysroot(&self, path: &str) -> String {
        format!("{}/{path}", self.sysroot)
    }

    /// A loose file may have no folder at all: one that is dropped on the page has only its name.
    fn in_unknown_folder(&self, path: &str) -> Option<&File> {
        let by_name_alone = || self.files.named_like(path).next().filter(|_| !self.is_recorded);
        self.files.ending_with(path).or_else(by_name_alone)
    }
}
