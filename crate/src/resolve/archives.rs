//! The order in which files are linked. A lazy file, such as an archive member, is extracted when something needs
//! a symbol that it defines, wherever it stands among the inputs. See `LazySymbol` in lld's ELF/Symbols.h.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

/// What extraction asks of the linker that drives it. Files are numbered in the order of the inputs.
pub trait SymbolTable {
    type Name: Copy + Eq + Hash;

    /// The names that a lazy file defines for other files.
    fn definitions(&self, file: usize) -> Vec<Self::Name>;

    /// Whether a file that is linked so far defines a name.
    fn is_defined(&self, name: Self::Name) -> bool;

    /// Whether a name is needed even if no file refers to it.
    fn is_entry_point(&self, name: Self::Name) -> bool;

    fn spelling(&self, name: Self::Name) -> &[u8];
}

/// A name that the program needs from another file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request<Name, Referrer> {
    pub name: Name,
    /// `None` for an entry point.
    pub by: Option<Referrer>,
}

/// Whether a file is part of the program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Inclusion<Name, Referrer> {
    /// It is not lazy.
    Always,
    Extracted(Request<Name, Referrer>),
    NotExtracted,
}

impl<Name, Referrer> Inclusion<Name, Referrer> {
    pub fn is_linked(&self) -> bool {
        !matches!(self, Self::NotExtracted)
    }
}

/// The linker takes `next_file`, links it, and makes a `request` for each name that it leaves undefined.
pub struct Extractor<Name, Referrer> {
    inclusions: Vec<Inclusion<Name, Referrer>>,
    /// The first file that has been neither linked nor listed in `lazy_definitions`.
    next_input: usize,
    /// For each name, the first lazy file so far that defines it.
    lazy_definitions: HashMap<Name, usize>,
    requests: VecDeque<Request<Name, Referrer>>,
    /// The first request for each name that no file so far defines.
    undefined: HashMap<Name, Request<Name, Referrer>>,
    are_entry_points_requested: bool,
}

impl<Name: Copy + Eq + Hash, Referrer: Copy> Extractor<Name, Referrer> {
    /// Takes, for each file, whether it is lazy.
    pub fn new(is_lazy: impl IntoIterator<Item = bool>) -> Self {
        let mut inclusions = Vec::new();
        for is_lazy in is_lazy {
            inclusions.push(if is_lazy {
                Inclusion::NotExtracted
            } else {
                Inclusion::Always
            });
        }
        Self {
            inclusions,
            next_input: 0,
            lazy_definitions: HashMap::default(),
            requests: VecDeque::new(),
            undefined: HashMap::default(),
            are_entry_points_requested: false,
        }
    }

    pub fn request(&mut self, request: Request<Name, Referrer>) {
        self.requests.push_back(request);
    }

    /// The file to link next. What is requested comes before the next input, and entry points come last.
    pub fn next_file(&mut self, symbols: &impl SymbolTable<Name = Name>) -> Option<usize> {
        loop {
            if let Some(file) = self.extract(symbols) {
                return Some(file);
            }
            let file = self.next_input;
            if let Some(inclusion) = self.inclusions.get(file) {
                self.next_input += 1;
                if inclusion.is_linked() {
                    return Some(file);
                }
                self.add_lazy_file(symbols, file);
            } else if self.are_entry_points_requested {
                return None;
            } else {
                self.request_entry_points(symbols);
            }
        }
    }

    /// One for each file.
    pub fn into_inclusions(self) -> Vec<Inclusion<Name, Referrer>> {
        self.inclusions
    }

    /// Works through the requests until one extracts a file.
    fn extract(&mut self, symbols: &impl SymbolTable<Name = Name>) -> Option<usize> {
        while let Some(request) = self.requests.pop_front() {
            if symbols.is_defined(request.name) {
                continue;
            }
            let Some(&file) = self.lazy_definitions.get(&request.name) else {
                self.undefined.entry(request.name).or_insert(request);
                continue;
            };
            if !self.inclusions[file].is_linked() {
                self.inclusions[file] = Inclusion::Extracted(request);
                return Some(file);
            }
        }
        None
    }

    fn add_lazy_file(&mut self, symbols: &impl SymbolTable<Name = Name>, file: usize) {
        for name in symbols.definitions(file) {
            self.lazy_definitions.entry(name).or_insert(file);
            if let Some(request) = self.undefined.remove(&name) {
                self.requests.push_back(request);
            }
        }
    }

    fn request_entry_points(&mut self, symbols: &impl SymbolTable<Name = Name>) {
        self.are_entry_points_requested = true;
        let mut entry_points = Vec::new();
        for (&name, &file) in &self.lazy_definitions {
            if symbols.is_entry_point(name) {
                entry_points.push((file, name));
            }
        }
        // The map has no order of its own.
        entry_points.sort_by_key(|&(file, name)| (file, symbols.spelling(name)));
        for (_, name) in entry_points {
            self.request(Request { name, by: None });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Extractor, Request, SymbolTable};

    /// Each file is written `defined names : undefined names`, with `lazy` before it if it is.
    struct Link {
        files: Vec<(&'static str, &'static str)>,
        order: Vec<usize>,
    }

    impl SymbolTable for Link {
        type Name = &'static str;

        fn definitions(&self, file: usize) -> Vec<&'static str> {
            self.files[file].0.split_whitespace().collect()
        }

        fn is_defined(&self, name: &'static str) -> bool {
            self.order
                .iter()
                .any(|&file| self.definitions(file).contains(&name))
        }

        fn is_entry_point(&self, name: &'static str) -> bool {
            name == "start"
        }

        fn spelling(&self, name: &'static str) -> &[u8] {
            name.as_bytes()
        }
    }

    fn order(files: &[&'static str]) -> Vec<usize> {
        let mut extractor = Extractor::new(files.iter().map(|file| file.starts_with("lazy")));
        let parse = |file: &&'static str| file.trim_start_matches("lazy").split_once(':').unwrap();
        let mut link = Link {
            files: files.iter().map(parse).collect(),
            order: Vec::new(),
        };
        while let Some(file) = extractor.next_file(&link) {
            link.order.push(file);
            for name in link.files[file].1.split_whitespace() {
                extractor.request(Request { name, by: Some(file) });
            }
        }
        link.order
    }

    #[test]
    fn a_member_is_extracted_from_before_or_after_its_user() {
        assert_eq!(
            order(&["lazy a :", "main : a b", "lazy b : c", "lazy c :", "lazy d :"]),
            [1, 0, 2, 3]
        );
    }

    #[test]
    fn the_first_lazy_definition_wins_unless_the_name_is_defined() {
        assert_eq!(order(&["lazy a :", "lazy a :", "main : a"]), [2, 0]);
        assert_eq!(order(&["lazy a :", "a :", "main : a"]), [1, 2]);
    }

    #[test]
    fn an_entry_point_needs_no_reference() {
        assert_eq!(order(&["lazy a :", "lazy start : a", "other :"]), [2, 1, 0]);
    }
}
