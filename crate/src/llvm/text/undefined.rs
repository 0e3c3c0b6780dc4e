//! Names that a text uses without defining: the marks of a filter, a cut or a typing mistake.
//!
//! `LLParser::validateEndOfModule` (LLParser.cpp) refuses these. Here they are findings.

use super::lexer::Lexer;
use super::locals::UndefinedLocal;
use super::parser::{Parser, finding};
use super::token::Kind;
use crate::base::{Position, nearest, spell};
use crate::diagnostic::{InputFinding, MissingName, NameKind, TemplateParameter, TextFinding};
use crate::llvm::ir::{Comdat, Flags, NodeClass, StructBody, StructId, SymbolId};
use crate::rules::Rule;

/// How many missing names a finding lists.
const LISTED: usize = 5;
/// Looking for a near spelling reads every defined name, so only this many undefined types get it.
const TYPES_WITH_SUGGESTION: usize = 20;

/// The first use of a name that is never defined.
struct Use {
    name: String,
    at: Position,
    /// The defined names that it may misspell.
    candidates: Vec<String>,
}

impl Parser<'_> {
    pub fn report_undefined_names(&mut self) {
        let missing = [
            self.missing_symbols(),
            self.missing_nodes(),
            self.missing_comdats(),
            self.missing_groups(),
            self.missing_locals(),
        ];
        let mut findings: Vec<InputFinding> = missing.into_iter().flatten().collect();
        // In a module that lacks nothing else, an undefined type is a fault of the compiler that printed it.
        if findings.is_empty() {
            findings = self.undefined_types();
        } else if let Some(types) = self.missing_types() {
            findings.push(types);
        }
        self.module.findings.append(&mut findings);
    }

    fn missing_symbols(&self) -> Option<InputFinding> {
        let module = &self.module;
        let is_declared = |id: &SymbolId| !module.symbols[*id].flags.contains(Flags::UNDECLARED);
        let mut missing = Vec::new();
        for (id, symbol) in module.symbols.entries() {
            let is_implied = symbol.intrinsic.is_some() && self.rules.has(Rule::ImpliedIntrinsics);
            if !is_declared(&id) && !is_implied {
                missing.push(id);
            }
        }
        missing_names(NameKind::Global, &missing, |&id| {
            let declared = module.symbols.ids().filter(is_declared);
            Use {
                name: module.symbol_name(id),
                at: module.symbols[id].span.start,
                candidates: declared.map(|id| module.symbol_name(id)).collect(),
            }
        })
    }

    fn missing_nodes(&self) -> Option<InputFinding> {
        let mut first_uses = Vec::new();
        for (_, node) in self.module.metadata.entries() {
            if node.class == NodeClass::Missing {
                first_uses.push(node.at);
            }
        }
        missing_names(NameKind::MetadataNode, &first_uses, |&at| Use {
            name: self.spelling(Lexer::new(self.lexer.text, at.0).token),
            at,
            candidates: Vec::new(),
        })
    }

    fn missing_comdats(&self) -> Option<InputFinding> {
        let comdats = &self.module.comdats;
        let is_defined = |comdat: &&Comdat| !comdat.span.range().is_empty();
        let name = |comdat: &Comdat| spell('$', self.module.names.get(comdat.name));
        let missing: Vec<&Comdat> = comdats.iter().filter(|comdat| !is_defined(comdat)).collect();
        missing_names(NameKind::Comdat, &missing, |comdat| Use {
            name: name(comdat),
            at: comdat.span.start,
            candidates: comdats.iter().filter(is_defined).map(name).collect(),
        })
    }

    fn missing_groups(&self) -> Option<InputFinding> {
        let mut missing = Vec::new();
        for (&group, &first_use) in &self.scope.awaited_groups {
            if let Some(at) = first_use {
                missing.push((at, group));
            }
        }
        missing.sort_unstable();
        missing_names(NameKind::AttributeGroup, &missing, |&(at, group)| Use {
            name: format!("#{group}"),
            at,
            candidates: Vec::new(),
        })
    }

    fn missing_locals(&self) -> Option<InputFinding> {
        missing_names(NameKind::Local, &self.locals.undefined, |local| Use {
            name: self.spelling(local.token),
            at: Position(local.token.start),
            candidates: self.other_local_names(local),
        })
    }

    /// The other local names that the function of `undefined` spells.
    fn other_local_names(&self, undefined: &UndefinedLocal) -> Vec<String> {
        let mut names = Vec::new();
        if undefined.token.kind != Kind::Local {
            return names;
        }
        let own_name = self.lexer.content(undefined.token);
        let mut lexer = Lexer::new(self.lexer.text, undefined.function_start);
        lexer.advance();
        while !matches!(lexer.token.kind, Kind::End | Kind::Define) {
            if matches!(lexer.token.kind, Kind::Local | Kind::Label) {
                let name = lexer.content(lexer.token);
                if name != own_name {
                    names.push(spell('%', &name));
                }
            }
            lexer.advance();
        }
        names
    }

    fn missing_types(&self) -> Option<InputFinding> {
        missing_names(NameKind::Type, &self.undefined_structs(), |&id| {
            self.struct_use(id)
        })
    }

    /// One finding for each.
    fn undefined_types(&self) -> Vec<InputFinding> {
        let mut findings = Vec::new();
        for id in self.undefined_structs() {
            let name = self.module.struct_name(id);
            let at = self.module.types.structs[id].span.start;
            let mut suggestion = None;
            if findings.len() < TYPES_WITH_SUGGESTION {
                suggestion = nearest(&name, self.defined_struct_names());
            }
            let used_by = self.template_parameter_at(at);
            findings.push(finding(
                TextFinding::UndefinedType { used_by, suggestion },
                name,
                at,
            ));
        }
        findings
    }

    fn undefined_structs(&self) -> Vec<StructId> {
        let structs = &self.module.types.structs;
        structs
            .ids()
            .filter(|&id| structs[id].body == StructBody::Undefined)
            .collect()
    }

    fn defined_struct_names(&self) -> Vec<String> {
        let structs = &self.module.types.structs;
        let defined = structs
            .ids()
            .filter(|&id| structs[id].body != StructBody::Undefined);
        defined.map(|id| self.module.struct_name(id)).collect()
    }

    fn struct_use(&self, id: StructId) -> Use {
        Use {
            name: self.module.struct_name(id),
            at: self.module.types.structs[id].span.start,
            candidates: self.defined_struct_names(),
        }
    }

    /// The `DITemplateValueParameter` that the text just before a position opens.
    fn template_parameter_at(&self, at: Position) -> Option<TemplateParameter> {
        const OPENING: &[u8] = b"!DITemplateValueParameter(";
        const LOOK_BACK: usize = 1_000;
        let from = (at.0 as usize).saturating_sub(LOOK_BACK);
        let start = from + memchr::memmem::rfind(&self.lexer.text[from..at.0 as usize], OPENING)?;
        let mut lexer = Lexer::new(self.lexer.text, (start + OPENING.len()) as u32);
        let mut name = None;
        while lexer.token.start < at.0 {
            match lexer.token.kind {
                Kind::String => name = Some(self.spelling(lexer.token)),
                // Another definition has started.
                Kind::Equal | Kind::End => return None,
                _ => {}
            }
            lexer.advance();
        }
        Some(TemplateParameter { name })
    }
}

/// One finding for all that is `missing`, if anything is. Only those that it lists are described.
fn missing_names<T>(kind: NameKind, missing: &[T], describe: impl Fn(&T) -> Use) -> Option<InputFinding> {
    let mut first = Vec::new();
    let mut earliest = None;
    for Use { name, at, candidates } in missing.iter().take(LISTED).map(describe) {
        if earliest.is_none() {
            earliest = Some(at);
        }
        let suggestion = nearest(&name, candidates);
        first.push(MissingName { name, suggestion });
    }
    let subject = first.first()?.name.clone();
    let count = missing.len();
    Some(finding(
        TextFinding::MissingNames { kind, count, first },
        subject,
        earliest?,
    ))
}
