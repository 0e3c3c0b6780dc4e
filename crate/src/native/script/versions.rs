//! Version scripts and dynamic lists: which symbols they name, and which they make local.
//! Mirrors `readVersionScript` in lld's `ScriptParser`, and `SymbolTable::scanVersionScript`.

use foldhash::HashMap;

use super::lexer::{Lexer, Mode, unquote};
use crate::base::demangle::demangle;
use crate::base::glob::{Glob, GlobSet};
use crate::diagnostic::{Result, ScriptSyntax};

pub struct SymbolPattern {
    text: String,
    has_wildcards: bool,
    /// It stands in `extern "C++"`, and is for the demangled name.
    is_cpp: bool,
}

impl SymbolPattern {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            has_wildcards: text.contains(['*', '?', '[']),
            is_cpp: false,
        }
    }
}

/// `V1 { global: f; local: *; };`
#[derive(Default)]
pub struct VersionNode {
    /// Empty for the anonymous node.
    name: String,
    globals: Vec<SymbolPattern>,
    locals: Vec<SymbolPattern>,
}

/// Reads up to the end of the file, or to the brace that closes `VERSION`.
pub fn read_nodes(lexer: &mut Lexer, nodes: &mut Vec<VersionNode>) -> Result<()> {
    while !matches!(lexer.peek(Mode::Versions)?, "" | "}") {
        let name = if lexer.peek(Mode::Versions)? == "{" {
            ""
        } else {
            lexer.name()?
        };
        let node = read_symbols(lexer)?;
        nodes.push(VersionNode {
            name: name.to_owned(),
            ..node
        });
        // The versions that this one builds on.
        while lexer.goes_on_until(";")? {
            lexer.word(Mode::Versions, ScriptSyntax::Token(";"))?;
        }
    }
    Ok(())
}

pub fn read_dynamic_list(lexer: &mut Lexer, patterns: &mut Vec<SymbolPattern>) -> Result<()> {
    patterns.extend(read_symbols(lexer)?.globals);
    lexer.expect(";")
}

fn read_symbols(lexer: &mut Lexer) -> Result<VersionNode> {
    let mut node = VersionNode::default();
    let mut is_local = false;
    lexer.expect("{")?;
    while lexer.goes_on_until("}")? {
        let token = lexer.word(Mode::Versions, ScriptSyntax::Name)?;
        if matches!(token, "global" | "local") && lexer.eat(":")? {
            is_local = token == "local";
            continue;
        }
        let patterns = if is_local {
            &mut node.locals
        } else {
            &mut node.globals
        };
        if token == "extern" {
            read_extern(lexer, patterns)?;
        } else {
            patterns.push(SymbolPattern::new(unquote(token)));
        }
        end_of_pattern(lexer)?;
    }
    Ok(node)
}

/// Only here do quotes make a pattern plain.
fn read_extern(lexer: &mut Lexer, patterns: &mut Vec<SymbolPattern>) -> Result<()> {
    let is_cpp = match lexer.peek(Mode::Versions)? {
        "\"C\"" => false,
        "\"C++\"" => true,
        _ => return Err(lexer.unexpected(ScriptSyntax::Language)),
    };
    lexer.next(Mode::Versions)?;
    lexer.expect("{")?;
    while lexer.goes_on_until("}")? {
        let token = lexer.word(Mode::Versions, ScriptSyntax::Name)?;
        let mut pattern = SymbolPattern::new(unquote(token));
        pattern.has_wildcards &= !token.starts_with('"');
        pattern.is_cpp = is_cpp;
        patterns.push(pattern);
        end_of_pattern(lexer)?;
    }
    Ok(())
}

fn end_of_pattern(lexer: &mut Lexer) -> Result<()> {
    if lexer.peek(Mode::Versions)? == "}" {
        Ok(())
    } else {
        lexer.expect(";")
    }
}

/// Patterns for one spelling of names, each known by its index in the whole list.
struct Matcher {
    plain: HashMap<Vec<u8>, Vec<usize>>,
    globs: GlobSet,
    glob_indexes: Vec<usize>,
}

impl Matcher {
    fn new(patterns: &[SymbolPattern], is_cpp: bool) -> Self {
        let mut plain = HashMap::<Vec<u8>, Vec<usize>>::default();
        let mut globs = Vec::new();
        let mut glob_indexes = Vec::new();
        for (index, pattern) in patterns
            .iter()
            .enumerate()
            .filter(|(_, pattern)| pattern.is_cpp == is_cpp)
        {
            if pattern.has_wildcards {
                globs.push(Glob::new(pattern.text.as_bytes()));
                glob_indexes.push(index);
            } else {
                let text = if is_cpp {
                    without_spaces(&pattern.text)
                } else {
                    pattern.text.clone().into_bytes()
                };
                plain.entry(text).or_default().push(index);
            }
        }
        Self {
            plain,
            globs: GlobSet::new(globs),
            glob_indexes,
        }
    }

    fn is_empty(&self) -> bool {
        self.plain.is_empty() && self.glob_indexes.is_empty()
    }

    fn add_matches(&self, plain_name: &[u8], name: &[u8], indexes: &mut Vec<usize>) {
        indexes.extend(self.plain.get(plain_name).into_iter().flatten());
        indexes.extend(
            self.globs
                .matches(name)
                .into_iter()
                .map(|glob| self.glob_indexes[glob]),
        );
    }
}

/// Demanglers differ in where they put spaces, as in `> >`.
fn without_spaces(text: &str) -> Vec<u8> {
    text.bytes().filter(|&byte| byte != b' ').collect()
}

pub struct SymbolPatterns {
    as_written: Matcher,
    demangled: Matcher,
}

impl SymbolPatterns {
    pub(super) fn new(patterns: Vec<SymbolPattern>) -> Self {
        Self {
            as_written: Matcher::new(&patterns, false),
            demangled: Matcher::new(&patterns, true),
        }
    }

    /// `f@@V` is matched as `f`.
    pub fn matches(&self, name: &[u8]) -> bool {
        let (stem, version) = split_version(name);
        let name = if matches!(version, Version::Other(_)) {
            name
        } else {
            stem
        };
        !self.matching(name).is_empty()
    }

    /// The indexes of the patterns that match, in no order.
    fn matching(&self, name: &[u8]) -> Vec<usize> {
        let mut indexes = Vec::new();
        if !self.as_written.is_empty() {
            self.as_written.add_matches(name, name, &mut indexes);
        }
        if !self.demangled.is_empty() {
            let demangled = demangle(name).map(|demangled| demangled.full);
            let demangled = demangled.unwrap_or_else(|| String::from_utf8_lossy(name).into_owned());
            self.demangled
                .add_matches(&without_spaces(&demangled), demangled.as_bytes(), &mut indexes);
        }
        indexes
    }
}

enum Version<'a> {
    None,
    /// `f@@V`
    Default,
    /// `f@V`
    Other(&'a [u8]),
}

fn split_version(name: &[u8]) -> (&[u8], Version<'_>) {
    let Some(sign) = memchr::memchr(b'@', name) else {
        return (name, Version::None);
    };
    let version = match &name[sign + 1..] {
        [b'@', ..] => Version::Default,
        version => Version::Other(version),
    };
    (&name[..sign], version)
}

pub struct Versions {
    /// In the order of precedence.
    patterns: SymbolPatterns,
    /// What each of the patterns stands for.
    meanings: Vec<Meaning>,
    node_names: Vec<String>,
}

struct Meaning {
    node: usize,
    is_local: bool,
    has_wildcards: bool,
}

impl Versions {
    /// A plain name wins over a pattern, and that over `*`. Among names the first node wins, and among patterns the last.
    pub(super) fn new(nodes: Vec<VersionNode>) -> Self {
        let mut ranked = Vec::new();
        let mut node_names = Vec::new();
        for (index, node) in nodes.into_iter().enumerate() {
            let globals = node.globals.into_iter().map(|pattern| (pattern, false));
            let locals = node.locals.into_iter().map(|pattern| (pattern, true));
            for (pattern, is_local) in globals.chain(locals) {
                // lld files an anonymous node's locals as the first version of all, and its globals as the second.
                let position = if node.name.is_empty() {
                    i64::from(!is_local)
                } else {
                    index as i64 + 2
                };
                let rank = match (pattern.has_wildcards, pattern.text == "*") {
                    (false, _) => (0, position),
                    (true, false) => (1, -position),
                    (true, true) => (2, -position),
                };
                let meaning = Meaning {
                    node: index,
                    is_local,
                    has_wildcards: pattern.has_wildcards,
                };
                ranked.push((rank, pattern, meaning));
            }
            node_names.push(node.name);
        }
        ranked.sort_by_key(|(rank, ..)| *rank);
        let (patterns, meanings) = ranked
            .into_iter()
            .map(|(_, pattern, meaning)| (pattern, meaning))
            .unzip();
        Self {
            patterns: SymbolPatterns::new(patterns),
            meanings,
            node_names,
        }
    }

    /// Whether a `local:` takes this definition, whose name may have a version.
    pub fn localizes(&self, name: &[u8]) -> bool {
        let (stem, version) = split_version(name);
        let applies = |&index: &usize| {
            let meaning = &self.meanings[index];
            match version {
                Version::None => true,
                Version::Default => meaning.is_local && !meaning.has_wildcards,
                Version::Other(version) => self.node_names[meaning.node].as_bytes() == version,
            }
        };
        let winner = self.patterns.matching(stem).into_iter().filter(applies).min();
        winner.is_some_and(|index| self.meanings[index].is_local)
    }
}
