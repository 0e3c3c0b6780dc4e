//! The files that a link can open, by path. They are all in memory: no path ever reaches the disk.

use bytes::Bytes;
use foldhash::HashMap;

use crate::base::file_name;

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub bytes: Bytes,
}

#[derive(Default)]
pub struct Files {
    files: Vec<File>,
    /// The index of the file at each path, as `normal` writes it.
    by_path: HashMap<String, usize>,
    /// The indexes of the files that have each last component, in order.
    by_file_name: HashMap<String, Vec<usize>>,
}

impl Files {
    /// Of two files at one path, the first is found.
    pub fn new(files: Vec<File>) -> Self {
        let mut by_path = HashMap::default();
        let mut by_file_name = HashMap::<String, Vec<usize>>::default();
        for (index, file) in files.iter().enumerate() {
            let path = normal(&file.name);
            by_file_name
                .entry(file_name(&path).to_owned())
                .or_default()
                .push(index);
            by_path.entry(path).or_insert(index);
        }
        Self {
            files,
            by_path,
            by_file_name,
        }
    }

    pub fn all(&self) -> &[File] {
        &self.files
    }

    /// An absolute path starts at the top folder, as under lld's `--chroot .`.
    pub fn at(&self, path: &str) -> Option<&File> {
        let &index = self.by_path.get(&normal(path))?;
        Some(&self.files[index])
    }

    /// The first file whose path ends with `path`. A recording does not say which folder the link ran in, but it holds
    /// only files that the link did open.
    pub fn ending_with(&self, path: &str) -> Option<&File> {
        let path = normal(path);
        let ending = format!("/{}", path.trim_start_matches("../"));
        self.named_like(&path)
            .find(|file| format!("/{}", normal(&file.name)).ends_with(&ending))
    }

    /// The files that have the last component of `path`.
    pub fn named_like(&self, path: &str) -> impl Iterator<Item = &File> + use<'_> {
        let indexes = self.by_file_name.get(file_name(path));
        indexes.into_iter().flatten().map(|&index| &self.files[index])
    }
}

/// A path without `.`, without `..` where it can go up, and without a leading slash.
pub fn normal(path: &str) -> String {
    let mut components = Vec::new();
    for component in path.split(SEPARATORS) {
        match component {
            "" | "." => {}
            ".." if components.last().is_some_and(|&last| last != "..") => {
                components.pop();
            }
            ".." if path.starts_with(SEPARATORS) => {}
            _ => components.push(component),
        }
    }
    components.join("/")
}

/// A link may have run on Windows.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// `path` as seen from the folder that `neighbour` is in.
pub fn beside(neighbour: &str, path: &str) -> String {
    match neighbour.rsplit_once(SEPARATORS) {
        Some((folder, _)) if !path.starts_with(SEPARATORS) => format!("{folder}/{path}"),
        _ => path.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::{File, Files};

    #[test]
    fn paths_resolve_among_the_files() {
        let file = |name: &str| File {
            name: name.to_owned(),
            bytes: Default::default(),
        };
        let files = Files::new(vec![file("usr/lib/libc.a"), file("home/app/memory.x")]);
        for path in [
            "/usr/lib/libc.a",
            "./usr//lib/gcc/../libc.a",
            "/../usr/lib/libc.a",
            r"usr\lib\libc.a",
        ] {
            assert_eq!(files.at(path).unwrap().name, "usr/lib/libc.a", "{path}");
        }
        assert!(files.at("../usr/lib/libc.a").is_none());
        assert!(files.at("memory.x").is_none());
        assert!(files.ending_with("memory.x").is_some());
        assert!(files.ending_with("../app/memory.x").is_some());
        assert!(files.ending_with("pp/memory.x").is_none());
    }
}
