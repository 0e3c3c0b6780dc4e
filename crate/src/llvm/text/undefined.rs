//! Names that a text uses without defining: the marks of a filter, a cut or a typing mistake.
//!
//! `LLParser::validateEndOfModule` (LLParser.cpp) refuses these, except attribute groups. Here they are findings.

use super::lexer::Lexer;
use super::locals::UndefinedLocal;
use super::parser::{Parser, finding};
use super::token::Kind;
use crate::base::{Position, nearest, spell};
use crate::diagnostic::{InputFinding, MissingName, MissingNames, NameKind, TemplateParameter, TextFinding};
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
        let gaps = [
            (NameKind::Global, self.missing_symbols()),
            (NameKind::MetadataNode, self.missing_nodes()),
            (NameKind::Comdat, self.missing_comdats()),
            (NameKind::AttributeGroup, self.missing_groups()),
            (NameKind::Local, self.missing_locals()),
            (NameKind::Type, self.missing_types()),
        ];
        let kinds_missing = gaps.iter().filter(|(_, missing)| missing.is_some()).count();
        let mut findings = Vec::new();
        for (kind, missing) in gaps {
            let Some(Missing { names, at }) = missing else {
                continue;
            };
            let subject = names.first[0].name.clone();
            match kind {
                // In a module that lacks nothing else, this is a fault of the compiler that printed it.
                NameKind::Type if kinds_missing == 1 => findings = self.undefined_types(),
                NameKind::AttributeGroup if kinds_missing == 1 && !self.has_lost_its_groups() => {
                    findings.push(finding(TextFinding::UndefinedAttributeGroups(names), subject, at));
                }
                _ => findings.push(finding(TextFinding::MissingNames(kind, names), subject, at)),
            }
        }
        self.module.findings.append(&mut findings);
    }

    fn missing_symbols(&self) -> Option<Missing> {
        let module = &self.module;
        let is_declared = |id: &SymbolId| !module.symbols[*id].flags.contains(Flags::UNDECLARED);
        let mut missing = Vec::new();
        for (id, symbol) in module.symbols.entries() {
            let is_implied = symbol.intrinsic.is_some() && self.rules.has(Rule::ImpliedIntrinsics);
            if !is_declared(&id) && !is_implied {
                missing.push(id);
            }
        }
        Missing::new(&missing, |&id| {
            let declared = module.symbols.ids().filter(is_declared);
            Use {
                name: module.symbol_name(id),
                at: module.symbols[id].span.start,
                candidates: declared.map(|id| module.symbol_name(id)).collect(),
            }
        })
    }

    fn missing_nodes(&self) -> Option<Missing> {
        let mut first_uses = Vec::new();
        for (_, node) in self.module.metadata.entries() {
            if node.class == NodeClass::Missing {
                first_uses.push(node.at);
            }
        }
        Missing::new(&first_uses, |&at| Use {
            name: self.spelling(Lexer::new(self.lexer.text, at.0).token),
            at,
            candidates: Vec::new(),
        })
    }

    fn missing_comdats(&self) -> Option<Missing> {
        let comdats = &self.module.comdats;
        let is_defined = |comdat: &&Comdat| comdat.is_defined();
        let name = |comdat: &Comdat| spell('$', self.module.names.get(comdat.name));
        let missing: Vec<&Comdat> = comdats.iter().filter(|comdat| !is_defined(comdat)).collect();
        Missing::new(&missing, |comdat| Use {
            name: name(comdat),
            at: comdat.span.start,
            candidates: comdats.iter().filter(is_defined).map(name).collect(),
        })
    }

    fn missing_groups(&self) -> Option<Missing> {
        let mut missing = Vec::new();
        for (&group, &first_use) in &self.scope.awaited_groups {
            if let Some(at) = first_use {
                missing.push((at, group));
            }
        }
        missing.sort_unstable();
        Missing::new(&missing, |&(at, group)| Use {
            name: format!("#{group}"),
            at,
            candidates: Vec::new(),
        })
    }

    /// Whether this is a compiler's output that had attribute groups. In a test written by hand they are often
    /// just left out.
    fn has_lost_its_groups(&self) -> bool {
        let groups = &self.scope.awaited_groups;
        if groups.values().any(|first_use| first_use.is_none()) {
            return false;
        }
        // LLVM's printer writes this line, and the groups after the last function: the text is cut off.
        if self.lexer.text.trim_ascii_start().starts_with(b"; ModuleID") {
            return true;
        }
        // Compiler Explorer's filter also takes the groups off definitions, of which the first had `#0`.
        let mut users = self.scope.function_groups.iter();
        let is_on_a_definition = users.any(|&(function, _)| !self.module.symbols[function].is_declaration());
        !is_on_a_definition && !groups.contains_key(&0)
    }

    fn missing_locals(&self) -> Option<Missing> {
        Missing::new(&self.locals.undefined, |local| Use {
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

    fn missing_types(&self) -> Option<Missing> {
        Missing::new(&self.undefined_structs(), |&id| self.struct_use(id))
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

/// The missing names of one kind, of which there is at least one.
struct Missing {
    names: MissingNames,
    /// Where the first is used.
    at: Position,
}

impl Missing {
    /// Only those that a finding lists are described.
    fn new<T>(missing: &[T], describe: impl Fn(&T) -> Use) -> Option<Self> {
        let uses: Vec<Use> = missing.iter().take(LISTED).map(describe).collect();
        let at = uses.first()?.at;
        let mut first = Vec::new();
        for Use { name, candidates, .. } in uses {
            let suggestion = nearest(&name, candidates);
            first.push(MissingName { name, suggestion });
        }
        let names = MissingNames {
            count: missing.len(),
            first,
        };
        Some(Self { names, at })
    }
}
