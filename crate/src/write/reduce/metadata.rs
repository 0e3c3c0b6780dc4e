//! Metadata of a skeleton, with as little debug information as the verifier takes.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use foldhash::HashMap;

use super::cast::swept_global;
use super::module::{LAST_INDEX, Skeleton};
use crate::explain::Subject;
use crate::explain::links::{Hop, Owner, Via};
use crate::llvm::collect::TypeMark;
use crate::llvm::ir::{Name, NodeClass, Opcode, RefKind, Reference, SymbolId, SymbolKind, Target};

const UNITS: &str = "!llvm.dbg.cu";
const FLAGS: &str = "!llvm.module.flags";

#[derive(Default)]
pub struct Nodes {
    numbered: Vec<String>,
    lists: BTreeMap<String, Vec<String>>,
    /// The compile unit of all subprograms.
    unit: Option<String>,
    subprograms: HashMap<SymbolId, String>,
}

impl Nodes {
    fn add(&mut self, node: String) -> String {
        self.numbered.push(node);
        format!("!{}", self.numbered.len() - 1)
    }

    fn list(&mut self, name: &str, node: String) -> String {
        let node = self.add(node);
        self.lists.entry(name.to_owned()).or_default().push(node.clone());
        node
    }

    pub fn add_flag(&mut self, key: &str, value: &str) {
        let flag = format!("!{{i32 1, !\"{key}\", {value}}}");
        if !self.numbered.contains(&flag) {
            self.list(FLAGS, flag);
        }
    }

    fn add_unit(&mut self, fields: &str) -> String {
        let file = "!DIFile(filename: \"reduced\", directory: \"\")";
        self.list(
            UNITS,
            format!("distinct !DICompileUnit(language: DW_LANG_C99, file: {file}{fields})"),
        )
    }

    fn add_subprogram(&mut self, fields: &str) -> String {
        let unit = self.unit.take().unwrap_or_else(|| self.add_unit(""));
        let unit = self.unit.insert(unit).clone();
        self.add(format!(
            "distinct !DISubprogram(unit: {unit}, spFlags: DISPFlagDefinition{fields})"
        ))
    }

    fn subprogram(&mut self, function: SymbolId, fields: &str) -> String {
        let node = self
            .subprograms
            .remove(&function)
            .unwrap_or_else(|| self.add_subprogram(fields));
        self.subprograms.insert(function, node.clone());
        node
    }

    pub fn subprogram_of(&self, function: SymbolId) -> Option<&String> {
        self.subprograms.get(&function)
    }

    pub fn location_in(&self, function: SymbolId) -> Option<String> {
        self.subprogram_of(function)
            .map(|scope| format!("!DILocation(scope: {scope})"))
    }
}

impl Skeleton<'_> {
    /// A typed constant with a hop's target in it, which a sweep treats as it did the original.
    fn in_metadata(&self, hop: Hop) -> String {
        let ty = match hop.to {
            Subject::Symbol(symbol) => {
                return format!("{} {}", self.pointer_to(&self.pointee(symbol)), self.name(hop.to));
            }
            Subject::Type(ty) => ty,
        };
        let (name, ptr) = (self.name(hop.to), self.ptr);
        match (swept_global(self.case, hop), self.case.type_fate(ty)) {
            (None, _) => format!("{name} poison"),
            (Some(global), TypeMark::Dropped) => {
                format!(
                    "{ptr} {}",
                    self.offset_from(hop, &self.address(global, &self.use_of(hop)), "i8")
                )
            }
            (Some(global), _) if self.is_typed => format!("{name}* {}", self.address(global, &name)),
            (Some(global), _) => {
                format!(
                    "{{ {name}, ptr }} {{ {name} poison, ptr {} }}",
                    self.name(global.into())
                )
            }
        }
    }

    /// The node that has the constant.
    fn holding_node(&self, hop: Hop) -> String {
        let is_tuple = |node| self.case.graph.metadata[node].class == NodeClass::Tuple;
        match hop.via {
            Via::Mention { node: Some(node), .. } if !is_tuple(node) => self.template_parameter(hop),
            _ => format!("!{{{}}}", self.in_metadata(hop)),
        }
    }

    fn template_parameter(&self, hop: Hop) -> String {
        format!("!DITemplateValueParameter(value: {})", self.in_metadata(hop))
    }

    /// The field by which a debug node leads to a constant.
    fn template_field(&self, hop: Hop) -> String {
        format!(", templateParams: !{{{}}}", self.template_parameter(hop))
    }

    fn template_type(&self, hop: Hop) -> String {
        format!(
            "!DICompositeType(tag: DW_TAG_structure_type{})",
            self.template_field(hop)
        )
    }

    /// A name after `!`, in which LLVM escapes what it would otherwise quote.
    fn metadata_name(&self, name: Name) -> String {
        let mut text = String::from('!');
        for (index, &byte) in self.case.graph.names.get(name).iter().enumerate() {
            if byte.is_ascii_alphabetic() || b"-$._".contains(&byte) || (index > 0 && byte.is_ascii_digit()) {
                text.push(byte.into());
            } else {
                _ = write!(text, "\\{byte:02X}");
            }
        }
        text
    }

    /// A global's attachments. A function's `!dbg` is left to `Nodes::subprogram_of`.
    pub fn attachments(&mut self, id: SymbolId) -> Vec<String> {
        let symbol = &self.case.graph.symbols[id];
        let hops = self
            .references_of(id)
            .into_iter()
            .filter(|(_, it)| it.kind == RefKind::GlobalAttachment);
        let attachment = |(hop, reference): (Hop, &Reference)| {
            let (kind, field) = (
                self.metadata_name(reference.attachment_kind()?),
                self.template_field(hop),
            );
            let node = match symbol.kind {
                _ if kind != "!dbg" => self.holding_node(hop),
                SymbolKind::Function if symbol.is_declaration() => {
                    format!("!DISubprogram(name: \"f\"{field})")
                }
                SymbolKind::Function => {
                    self.nodes.subprogram(id, &field);
                    return None;
                }
                _ => {
                    self.nodes.add_unit("");
                    let variable =
                        format!("distinct !DIGlobalVariable(name: \"v\", isDefinition: false{field})");
                    format!(
                        "!DIGlobalVariableExpression(var: {}, expr: !DIExpression())",
                        self.nodes.add(variable)
                    )
                }
            };
            Some(format!("{kind} {}", self.nodes.add(node)))
        };
        hops.filter_map(attachment).collect()
    }

    pub fn metadata_instruction(&mut self, id: SymbolId, hop: Hop, reference: &Reference) -> Option<String> {
        Some(match reference.kind {
            RefKind::InstructionAttachment => {
                format!(
                    "call void poison(), {} {}",
                    self.metadata_name(reference.attachment_kind()?),
                    self.holding_node(hop)
                )
            }
            RefKind::MetadataArgument => {
                let is_node = matches!(reference.target(), Target::Node(_));
                let argument = if is_node {
                    self.holding_node(hop)
                } else {
                    self.in_metadata(hop)
                };
                // Only an intrinsic may take metadata, but it need not be one that exists.
                let index = reference.index().min(LAST_INDEX) as usize;
                let call = self.intrinsic(
                    "void",
                    &format!("takes.metadata{index}"),
                    &("i8, ".repeat(index) + "metadata"),
                );
                format!("{call}({}metadata {argument})", "i8 0, ".repeat(index))
            }
            RefKind::DebugLocation => {
                let (caller, callee) = (
                    self.nodes.subprogram(id, ""),
                    self.nodes.add_subprogram(&self.template_field(hop)),
                );
                format!(
                    "call void poison(), !dbg !DILocation(scope: {callee}, inlinedAt: !DILocation(scope: {caller}))"
                )
            }
            RefKind::DebugValue | RefKind::ArgList | RefKind::DebugVariable => {
                self.debug_value(id, hop, reference)
            }
            _ => return None,
        })
    }

    fn debug_value(&mut self, id: SymbolId, hop: Hop, reference: &Reference) -> String {
        let (mut value, mut expression, mut fields) = ("i8 0".to_owned(), String::new(), String::new());
        match reference.kind {
            RefKind::DebugVariable => fields = format!(", type: {}", self.template_type(hop)),
            RefKind::ArgList => {
                let index = reference.index().min(LAST_INDEX);
                value = format!(
                    "!DIArgList({}{})",
                    "i8 0, ".repeat(index as usize),
                    self.in_metadata(hop)
                );
                expression = format!("DW_OP_LLVM_arg, {index}, DW_OP_stack_value");
            }
            _ => value = self.in_metadata(hop),
        }
        let scope = self.nodes.subprogram(id, "");
        let variable = self
            .nodes
            .add(format!("!DILocalVariable(scope: {scope}{fields})"));
        let location = format!("!DILocation(scope: {scope})");
        if reference.opcode == Opcode::DebugRecord {
            return format!("#dbg_value({value}, {variable}, !DIExpression({expression}), {location})");
        }
        let call = self.intrinsic("void", "dbg.value", "metadata, metadata, metadata");
        format!(
            "{call}(metadata {value}, metadata {variable}, metadata !DIExpression({expression})), !dbg {location}"
        )
    }

    /// For a call of a debug intrinsic that is itself on the chain.
    pub fn debug_arguments(&mut self, caller: SymbolId, intrinsic: SymbolId) -> Vec<String> {
        let scope = self.nodes.subprogram(caller, "");
        let name = self.case.naming.bare(intrinsic);
        let mut arguments = if name == b"llvm.dbg.label" {
            vec![self.nodes.add(format!(
                "!DILabel(scope: {scope}, name: \"l\", file: null, line: 0)"
            ))]
        } else {
            let variable = self.nodes.add(format!("!DILocalVariable(scope: {scope})"));
            vec![
                format!("{} poison", self.ptr),
                variable,
                "!DIExpression()".to_owned(),
            ]
        };
        if name == b"llvm.dbg.assign" {
            let id = self.nodes.add("distinct !DIAssignID()".to_owned());
            arguments.extend([id, format!("{} poison", self.ptr), "!DIExpression()".to_owned()]);
        }
        arguments
            .into_iter()
            .map(|argument| format!("metadata {argument}"))
            .collect()
    }

    /// The named lists and all numbered nodes. It must come after everything that adds a node.
    pub fn named_metadata(&mut self) -> String {
        for &hop in &self.cast.hops {
            let Owner::List(list) = hop.from else { continue };
            match self
                .metadata_name(self.case.graph.metadata.named[list as usize].name)
                .as_str()
            {
                UNITS => {
                    _ = self
                        .nodes
                        .add_unit(&format!(", retainedTypes: !{{{}}}", self.template_type(hop)))
                }
                FLAGS => self.nodes.add_flag("flag", &self.in_metadata(hop)),
                name => _ = self.nodes.list(name, self.holding_node(hop)),
            }
        }
        let has_debug_info = self.nodes.numbered.iter().any(|node| node.contains("!DI"));
        if has_debug_info && !self.case.outcome.edges.debug_info_stripped {
            self.nodes.add_flag("Debug Info Version", "i32 3");
        }
        let lists = self
            .nodes
            .lists
            .iter()
            .map(|(name, nodes)| format!("{name} = !{{{}}}\n", nodes.join(", ")));
        lists
            .chain(
                self.nodes
                    .numbered
                    .iter()
                    .enumerate()
                    .map(|(number, node)| format!("!{number} = {node}\n")),
            )
            .collect()
    }
}
