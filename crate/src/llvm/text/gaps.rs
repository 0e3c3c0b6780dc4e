//! What a text uses without defining, and what it defines twice: the marks of a paste or a typing mistake.

use foldhash::HashMap;

use super::lexer::Lexer;
use super::parser::Parser;
use super::token::{Kind, Token};
use crate::base::nearest;
use crate::base::{Position, spell};
use crate::diagnostic::{FindingCode, InputFinding};
use crate::llvm::ir::{Body, Flags, NodeClass, Reference, StructBody, StructId, Symbol, SymbolId};
use crate::rules::Rule;

/// How many missing names a finding lists.
const LISTED: usize = 5;
/// Looking for a near spelling reads every defined name, so only this many undefined types get it.
const WITH_SUGGESTION: usize = 20;

/// The missing names of one kind.
struct Gap {
    noun: &'static str,
    count: usize,
    /// The first few, with where they are first used.
    first: Vec<(String, Position)>,
    consequence: &'static str,
}

impl Gap {
    fn new<T>(
        noun: &'static str,
        consequence: &'static str,
        missing: impl Iterator<Item = T>,
        describe: impl Fn(T) -> (String, Position),
    ) -> Option<Self> {
        let missing: Vec<T> = missing.collect();
        let count = missing.len();
        (count > 0).then(|| Self {
            noun,
            count,
            first: missing.into_iter().take(LISTED).map(describe).collect(),
            consequence,
        })
    }

    fn finding(self, defined: impl Fn(usize) -> Vec<String>) -> InputFinding {
        let mut names = self
            .first
            .iter()
            .map(|(name, _)| name.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        if self.count > self.first.len() {
            names += &format!(" and {} more", self.count - self.first.len());
        }
        let (plural, verb) = if self.count == 1 { ("", "is") } else { ("s", "are") };
        let suggest = |(place, (name, _)): (usize, &(String, Position))| {
            nearest(name, defined(place)).map(|near| format!("For {name}, did you mean {near}? "))
        };
        let suggestions: String = self.first.iter().enumerate().filter_map(suggest).collect();
        let (subject, at) = self.first.into_iter().next().unwrap_or_default();
        crate::diagnostic::UntypedFinding {
            code: FindingCode::IncompleteModule,
            subject,
            message: format!(
                "The {}{plural} {names} {verb} used but never defined. {}",
                self.noun, self.consequence
            ),
            help: Some(format!(
                "{suggestions}Give the whole module, with any output filters switched off."
            )),
            at: Some(at),
        }
        .done()
    }
}

impl Parser<'_> {
    pub fn report_gaps(&mut self) {
        let mut findings: Vec<InputFinding> = [
            self.missing_symbols(),
            self.missing_nodes(),
            self.missing_comdats(),
            self.missing_groups(),
            self.missing_locals(),
        ]
        .into_iter()
        .flatten()
        .collect();
        let structs = &self.graph.types.structs;
        let undefined = structs
            .ids()
            .filter(|&id| structs[id].body == StructBody::Undefined);
        let defined = || {
            let defined = structs
                .ids()
                .filter(|&id| structs[id].body != StructBody::Undefined);
            defined.map(|id| self.graph.struct_name(id)).collect::<Vec<_>>()
        };
        if findings.is_empty() {
            let spelling = |place, id| {
                (place < WITH_SUGGESTION).then(|| nearest(&self.graph.struct_name(id), defined()))?
            };
            findings.extend(
                undefined
                    .enumerate()
                    .map(|(place, id)| self.undefined_type(id, spelling(place, id))),
            );
        } else {
            let consequence =
                "A missing type counts as opaque, so the types of its fields may be retained after all.";
            let gap = Gap::new("type", consequence, undefined, |id| {
                (self.graph.struct_name(id), structs[id].span.start)
            });
            findings.extend(gap.map(|gap| gap.finding(|_| defined())));
        }
        self.graph.findings.append(&mut findings);
    }

    fn missing_symbols(&self) -> Option<InputFinding> {
        let graph = &self.graph;
        let is_undeclared = |&id: &SymbolId| graph.symbols[id].flags.contains(Flags::UNDECLARED);
        let is_implied =
            |id: SymbolId| graph.symbols[id].intrinsic.is_some() && self.rules.has(Rule::ImpliedIntrinsics);
        let missing = graph
            .symbols
            .ids()
            .filter(is_undeclared)
            .filter(|&id| !is_implied(id));
        let consequence = "A missing global counts as a declaration; its definition could keep more alive.";
        let gap = Gap::new("global", consequence, missing, |id| {
            (graph.symbol_name(id), graph.symbols[id].span.start)
        })?;
        Some(gap.finding(|_| {
            graph
                .symbols
                .ids()
                .filter(|id| !is_undeclared(id))
                .map(|id| graph.symbol_name(id))
                .collect()
        }))
    }

    fn missing_nodes(&self) -> Option<InputFinding> {
        let missing = self
            .graph
            .metadata
            .entries()
            .filter(|(_, node)| node.class == NodeClass::Missing);
        let consequence =
            "Metadata keeps no global alive, but it can retain a type or decide which vtable slots go.";
        let name_at = |at: Position| (self.spelling(Lexer::new(self.lexer.text, at.0).token), at);
        Some(
            Gap::new("metadata node", consequence, missing, |(_, node)| {
                name_at(node.at)
            })?
            .finding(|_| Vec::new()),
        )
    }

    fn missing_comdats(&self) -> Option<InputFinding> {
        let graph = &self.graph;
        let named = |defined: bool| {
            let chosen = graph
                .comdats
                .iter()
                .filter(move |comdat| comdat.span.range().is_empty() != defined);
            chosen.map(|comdat| (spell('$', graph.names.get(comdat.name)), comdat.span.start))
        };
        let consequence = "A missing comdat counts as `any`; it could have more members.";
        let gap = Gap::new("comdat", consequence, named(false), |named| named)?;
        Some(gap.finding(|_| named(true).map(|(name, _)| name).collect()))
    }

    fn missing_groups(&self) -> Option<InputFinding> {
        let awaited = self.scope.awaited_groups.iter();
        let mut missing: Vec<_> = awaited.filter_map(|(&group, &at)| Some((at?, group))).collect();
        missing.sort_unstable();
        let consequence = "Attributes keep no global alive under GlobalDCE, but one can retain a type. \
                           Their absence shows that the text was filtered, so more may be missing.";
        let gap = Gap::new(
            "attribute group",
            consequence,
            missing.into_iter(),
            |(at, group)| (format!("#{group}"), at),
        );
        Some(gap?.finding(|_| Vec::new()))
    }

    fn missing_locals(&self) -> Option<InputFinding> {
        let undefined = &self.locals.undefined;
        let consequence = "If lines are missing from a function, what they use may be alive after all.";
        let describe = |&(token, _): &(Token, u32)| (self.spelling(token), Position(token.start));
        let gap = Gap::new("local name", consequence, undefined.iter(), describe)?;
        Some(gap.finding(|place| self.locals_before(undefined[place])))
    }

    /// The local names that a function has spelled, other than this use, up to its end.
    fn locals_before(&self, (used, function_start): (Token, u32)) -> Vec<String> {
        let mut lexer = Lexer::new(self.lexer.text, function_start);
        let mut names = Vec::new();
        while lexer.token.kind != Kind::End
            && (lexer.token.start == function_start || lexer.token.kind != Kind::Define)
        {
            let is_named = matches!(lexer.token.kind, Kind::Local | Kind::Label);
            if is_named && used.kind == Kind::Local && lexer.content(lexer.token) != lexer.content(used) {
                names.push(spell('%', &lexer.content(lexer.token)));
            }
            lexer.advance();
        }
        names
    }

    fn undefined_type(&self, id: StructId, near: Option<String>) -> InputFinding {
        let name = self.graph.struct_name(id);
        let at = self.graph.types.structs[id].span.start;
        let user = self
            .template_parameter_at(at)
            .map(|parameter| format!(" by the template parameter {parameter}"));
        let help = match near {
            Some(near) => format!("Did you mean {near}?"),
            None if user.is_some() => format!(
                "The compiler's printer missed the type in debug information. Add `{name} = type {{ … }}`, or emit bitcode."
            ),
            None => format!("Add `{name} = type {{ … }}`. Until then it counts as opaque."),
        };
        let message = format!(
            "{name} is used{} but never defined, so `llvm-as` rejects the module",
            user.unwrap_or_default()
        );
        crate::diagnostic::UntypedFinding {
            code: FindingCode::UndefinedType,
            subject: name,
            message,
            help: Some(help),
            at: Some(at),
        }
        .done()
    }

    /// The name of the `DITemplateValueParameter` that the text just before a position opens.
    fn template_parameter_at(&self, at: Position) -> Option<String> {
        const NODE: &[u8] = b"!DITemplateValueParameter(";
        const LOOK_BACK: usize = 1_000;
        let from = (at.0 as usize).saturating_sub(LOOK_BACK);
        let start = from + memchr::memmem::rfind(&self.lexer.text[from..at.0 as usize], NODE)?;
        let mut lexer = Lexer::new(self.lexer.text, (start + NODE.len()) as u32);
        let mut name = "without a name".to_owned();
        while lexer.token.start < at.0 {
            match lexer.token.kind {
                Kind::String => name = self.spelling(lexer.token),
                Kind::Equal | Kind::End => return None,
                _ => {}
            }
            lexer.advance();
        }
        Some(name)
    }

    /// Makes one symbol of the definitions that share a name, with the references of them all.
    pub fn merge_repeated_definitions(&mut self) {
        let mut by_symbol = HashMap::<SymbolId, Vec<Symbol>>::default();
        for (id, earlier) in std::mem::take(&mut self.scope.repeated) {
            by_symbol.entry(id).or_default().push(earlier);
        }
        let mut groups: Vec<_> = by_symbol.into_iter().collect();
        groups.sort_by_key(|&(id, _)| id);
        for (id, mut all) in groups {
            all.push(self.graph.symbols[id].clone());
            let (subject, count, at) = (self.graph.symbol_name(id), all.len(), all[1].span.start);
            self.graph.symbols[id] = self.merged(&all);
            self.graph.findings.push(
                crate::diagnostic::UntypedFinding {
                    code: FindingCode::AmbiguousName,
                    message: format!(
                        "{count} definitions are called {subject}. They count as one, alive if any of them is"
                    ),
                    subject,
                    help: Some("Switch demangling off to tell them apart.".to_owned()),
                    at: Some(at),
                }
                .done(),
            );
        }
    }

    fn merged(&mut self, all: &[Symbol]) -> Symbol {
        let rank = |symbol: &&Symbol| (symbol.is_declaration(), symbol.code().is_none());
        let mut merged = all.iter().min_by_key(rank).unwrap_or(&all[0]).clone();
        if let Some(root) = all
            .iter()
            .find(|symbol| !symbol.is_declaration() && !symbol.linkage.is_discardable())
        {
            merged.linkage = root.linkage;
        }
        self.graph.begin_references();
        let runs = all
            .iter()
            .flat_map(|symbol| [Some(symbol.header), symbol.code().map(|code| code.references)])
            .flatten();
        let references: Vec<Reference> = runs
            .flat_map(|run| self.graph.references_in(run))
            .map(|(_, r)| *r)
            .collect();
        for reference in references {
            self.graph.push_reference(reference);
        }
        merged.header = self.graph.end_references();
        if let Body::Read(code) = &mut merged.body {
            code.references = Default::default();
            code.instructions = all
                .iter()
                .filter_map(Symbol::code)
                .map(|code| code.instructions)
                .sum();
        }
        merged
    }
}
