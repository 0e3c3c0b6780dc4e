//! The ways in which people type a symbol's name, or paste it from another tool.

use std::borrow::Cow;

use super::demangle::{Demangled, canonical, is_identifier, split_outside_brackets, without_arguments};

/// The spellings that a GLOB is tried on, beside the name itself.
pub fn spellings<'a>(name: &[u8], demangled: Option<&'a Demangled>) -> Vec<Cow<'a, str>> {
    let mut spellings = Vec::new();
    let Some(demangled) = demangled else {
        if let Some(generic) = without_instance_number(name) {
            spellings.push(Cow::Owned(generic));
        }
        return spellings;
    };
    let Demangled { full, path } = demangled;
    spellings.push(Cow::Borrowed(path.as_str()));
    if full != path {
        spellings.push(Cow::Borrowed(full));
    }
    // `core::fmt::Error as *` is a GLOB for `<core::fmt::Error as Debug>::fmt`.
    if let Some(of_type) = path.strip_prefix('<') {
        spellings.push(Cow::Borrowed(of_type));
    }
    spellings.extend(plain_paths(demangled).into_iter().map(Cow::Owned));
    spellings
}

/// A symbol's paths without arguments: its own and, for a Rust method, those through its type and its trait.
fn plain_paths(demangled: &Demangled) -> Vec<String> {
    let mut paths = vec![without_arguments(&demangled.path)];
    for path in demangled.impl_paths() {
        paths.push(without_arguments(&path));
    }
    paths
}

/// `debug.print` for `debug.print__anon_520`, which is what Zig calls an instance of a generic function.
pub fn without_instance_number(name: &[u8]) -> Option<String> {
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let generic = name[..name.len() - digits].strip_suffix(b"__anon_")?;
    (digits > 0 && !generic.is_empty()).then(|| String::from_utf8_lossy(generic).into_owned())
}

/// Whether text has something that the demanglers print in different ways.
pub fn looks_pasted(text: &str) -> bool {
    text.contains("::h") || text.contains(['<', '(', '[', '$', '{'])
}

/// How a NAME that is not spelt as this crate prints it describes a symbol, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LooseFit {
    /// As `Pasted`, and with the hash that tells the instances of a Rust function apart.
    PastedWithHash,
    /// As another demangler prints it.
    Pasted,
    WholePlainPath,
    /// `vector<int>::push_back`, without the default arguments.
    EndOfLabel,
    EndOfPlainPath,
}

/// A NAME, ready to be compared with many symbols.
pub struct LooseName<'a> {
    text: &'a str,
    canonical: String,
}

impl<'a> LooseName<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            canonical: canonical(text),
        }
    }

    pub fn fit(&self, name: &[u8], demangled: &Demangled) -> Option<LooseFit> {
        let plain_paths = plain_paths(demangled);
        if plain_paths.contains(&self.canonical) {
            return Some(if self.has_hash_of(name) {
                LooseFit::PastedWithHash
            } else {
                LooseFit::WholePlainPath
            });
        }
        if plain_paths.iter().any(|path| ends_path(path, &self.canonical)) {
            return Some(LooseFit::EndOfPlainPath);
        }
        // The other forms take long to work out, and each of them has the symbol's last identifier.
        let mut identifiers = plain_paths[0].rsplit(|character| !is_identifier(character));
        if !self
            .canonical
            .contains(identifiers.find(|word| word.starts_with(|first: char| !first.is_numeric()))?)
        {
            return None;
        }
        if self.is_pasted(demangled) {
            return Some(if self.has_hash_of(name) {
                LooseFit::PastedWithHash
            } else {
                LooseFit::Pasted
            });
        }
        let label = canonical(&demangled.label());
        (label == self.canonical || ends_path(&label, &self.canonical)).then_some(LooseFit::EndOfLabel)
    }

    fn is_pasted(&self, demangled: &Demangled) -> bool {
        let full = canonical(&demangled.full);
        let path = canonical(&demangled.path);
        if self.canonical == full || self.canonical == path {
            return true;
        }
        // A return type may be left out, and no two demanglers agree on the expressions in one.
        let Some(start) = full.rfind(&format!("{path}(")) else {
            return false;
        };
        let Some(return_type) = self.canonical.strip_suffix(&full[start..]) else {
            return false;
        };
        return_type.is_empty() || (start > 0 && return_type.ends_with([' ', '*', '&', '>', ')']))
    }

    fn has_hash_of(&self, name: &[u8]) -> bool {
        let last_part = split_outside_brackets(self.text, "::").pop().unwrap_or_default();
        let Some(hash) = last_part.get(.."h0123456789abcdef".len()) else {
            return false;
        };
        memchr::memmem::find(name, format!("17{hash}E").as_bytes()).is_some()
    }
}

fn ends_path(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|rest| rest.ends_with("::"))
}
