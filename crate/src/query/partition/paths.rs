//! The parts that a symbol is in, outermost first, for each way to sort symbols.

use foldhash::HashMap;

use super::{By, PartName};
use crate::base::{file_name, printable, split_member};
use crate::liveness::ItemId;
use crate::query::Analysis;
use crate::query::names::demangle::{is_rust, shorten, split_mangled, without_arguments};

/// How many levels of namespaces are told apart.
const DEEPEST: usize = 4;
/// In characters.
const LONGEST_NAME: usize = 200;
/// What Zig puts between the name of a generic function and the number of an instance.
const ZIG_INSTANCE: &str = "__anon_";

pub struct Paths<'a> {
    analysis: &'a Analysis,
    by: By,
    /// For each module, its archive if it has one, then itself.
    objects: Vec<Vec<PartName>>,
    /// How many Rust functions have each path. The older mangling tells instances apart only by a hash.
    rust_copies: HashMap<String, usize>,
}

impl<'a> Paths<'a> {
    pub fn new(analysis: &'a Analysis, by: By, symbols: &[ItemId]) -> Self {
        let mut paths = Self {
            analysis,
            by,
            objects: objects(analysis),
            rust_copies: HashMap::default(),
        };
        if matches!(by, By::Crate | By::Generic) {
            analysis.names.demangle_all();
        }
        if by == By::Generic {
            for &symbol in symbols {
                if let Some(path) = paths.rust_path(symbol) {
                    *paths.rust_copies.entry(path).or_default() += 1;
                }
            }
        }
        paths
    }

    pub fn of(&self, symbol: ItemId) -> Vec<PartName> {
        if self.by == By::Symbol {
            return vec![PartName::Symbol(symbol)];
        }
        if self.analysis.program().item(symbol).is_declaration() {
            return vec![PartName::Declarations];
        }
        match self.by {
            By::Crate => self.crate_of(symbol),
            By::File => match self.source_file(symbol) {
                Some(file) => vec![other(&file)],
                None => self.object(symbol).to_vec(),
            },
            By::Section => match self.analysis.program().output_section(symbol) {
                Some(section) => vec![other(&String::from_utf8_lossy(&section))],
                None => vec![PartName::NoSection],
            },
            By::Generic => vec![
                self.template(symbol)
                    .as_deref()
                    .map_or(PartName::NotGeneric, other),
            ],
            By::Object | By::Symbol => self.object(symbol).to_vec(),
        }
    }

    /// C has no namespaces, so there a library or a file stands for a crate.
    fn crate_of(&self, symbol: ItemId) -> Vec<PartName> {
        let namespaces = self.analysis.names.namespaces(symbol, DEEPEST);
        if !namespaces.is_empty() {
            return namespaces.into_iter().map(PartName::Namespace).collect();
        }
        if self.objects.len() > 1 {
            return self.object(symbol).to_vec();
        }
        match self.source_file(symbol) {
            Some(file) => vec![other(file_name(&file))],
            None => vec![PartName::Global],
        }
    }

    fn object(&self, symbol: ItemId) -> &[PartName] {
        &self.objects[self.analysis.names.module_of(symbol)]
    }

    fn source_file(&self, symbol: ItemId) -> Option<String> {
        let file = self.analysis.program().source_file(symbol)?;
        // One header is reached by several paths, such as `bin/../include`.
        Some(path_clean::clean(file).to_string_lossy().into_owned())
    }

    /// The name of the template that a symbol is an instance of.
    fn template(&self, symbol: ItemId) -> Option<String> {
        let Some(demangled) = self.analysis.names.demangled(symbol) else {
            let name = String::from_utf8_lossy(self.analysis.names.text(symbol));
            return Some(name.split_once(ZIG_INSTANCE)?.0.to_owned());
        };
        let template = without_arguments(&demangled.path);
        let has_arguments = template.matches('<').count() < demangled.path.matches('<').count();
        let copies = self
            .rust_path(symbol)
            .and_then(|path| self.rust_copies.get(&path));
        let is_generic_impl = template.starts_with('<') && template.matches('<').count() > 1;
        if is_generic_impl {
            return Some(shorten(&template));
        }
        (has_arguments || copies.is_some_and(|&copies| copies > 1)).then_some(template)
    }

    fn rust_path(&self, symbol: ItemId) -> Option<String> {
        let (mangling, _) = split_mangled(self.analysis.names.text(symbol))?;
        let demangled = self.analysis.names.demangled(symbol)?;
        is_rust(mangling).then(|| without_arguments(&demangled.path))
    }
}

/// Files are called by their own name, unless that needs its folder to tell it from another.
fn objects(analysis: &Analysis) -> Vec<Vec<PartName>> {
    let sources = analysis.program().sources();
    let mut is_ambiguous = HashMap::<&str, (&str, bool)>::default();
    for source in sources {
        let (path, _) = split_member(&source.name);
        let (first, differs) = is_ambiguous.entry(file_name(path)).or_insert((path, false));
        *differs |= *first != path;
    }
    let mut objects = Vec::new();
    for source in sources {
        let (path, member) = split_member(&source.name);
        let name = if is_ambiguous[file_name(path)].1 {
            path
        } else {
            file_name(path)
        };
        objects.push([name].into_iter().chain(member).map(other).collect());
    }
    objects
}

fn other(name: &str) -> PartName {
    PartName::Other(printable(name, LONGEST_NAME))
}
