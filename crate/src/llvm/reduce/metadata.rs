//! The places in metadata from which a skeleton mentions a symbol or a type.

use std::fmt::Write as _;

use super::body::Body;
use super::nodes::{COMPILE_UNITS, MODULE_FLAGS};
use super::skeleton::{LAST_INDEX, Skeleton, Typed};
use crate::llvm::collect::{Outcome, TypeMark};
use crate::llvm::edges::{Hop, Owner, Part, Parts, Subject, Via};
use crate::llvm::ir::{
    Module, Name, NodeClass, Opcode, Operand, RefKind, Reference, SymbolId, SymbolKind, Target,
};

impl Skeleton<'_> {
    /// A global's attachments. A function's `!dbg` is left to `Nodes::subprogram_of`.
    pub fn attachments(&mut self, id: SymbolId) -> Vec<String> {
        let mut attachments = Vec::new();
        for hop in self.held_as(id, RefKind::GlobalAttachment) {
            let kind = self.attachment_kind(hop);
            let node = if kind == "!dbg" {
                self.debug_attachment(id, hop)
            } else {
                Some(self.holding_node(hop))
            };
            if let Some(node) = node {
                attachments.push(format!("{kind} {}", self.nodes.add(node)));
            }
        }
        attachments
    }

    fn debug_attachment(&mut self, id: SymbolId, hop: Hop) -> Option<String> {
        let symbol = &self.module.symbols[id];
        let field = self.template_field(hop);
        if symbol.kind != SymbolKind::Function {
            self.nodes.add_compile_unit("");
            let variable = self.nodes.add(format!(
                "distinct !DIGlobalVariable(name: \"v\", isDefinition: false{field})"
            ));
            return Some(format!(
                "!DIGlobalVariableExpression(var: {variable}, expr: !DIExpression())"
            ));
        }
        if symbol.is_declaration() {
            return Some(format!("!DISubprogram(name: \"f\"{field})"));
        }
        self.nodes.ensure_subprogram(id, &field);
        None
    }

    /// For a hop through the metadata of an instruction of the function `id`.
    pub fn write_metadata_use(&mut self, body: &mut Body, id: SymbolId, hop: Hop, reference: &Reference) {
        match reference.kind {
            RefKind::InstructionAttachment => {
                match reference.opcode {
                    Opcode::Ret => body.push_terminator(self.plain_ret(id)),
                    Opcode::Unreachable => body.push_terminator("unreachable"),
                    Opcode::Fence => body.push("fence seq_cst"),
                    Opcode::Call | Opcode::Invoke => body.push_call(reference.opcode, "void poison()"),
                    opcode => self.write_with_pointer(body, opcode, &Typed::new(self.ptr, "poison")),
                }
                body.attach(&format!(
                    "{} {}",
                    self.attachment_kind(hop),
                    self.holding_node(hop)
                ));
            }
            RefKind::MetadataArgument => {
                let argument = match reference.target() {
                    Target::Node(_) => self.holding_node(hop),
                    _ => self.constant_in_metadata(hop),
                };
                // Only an intrinsic may take metadata, but it need not be one that exists.
                let index = reference.index().min(LAST_INDEX) as usize;
                let parameters = "i8, ".repeat(index) + "metadata";
                let callee = self.declare_intrinsic("void", &format!("takes.metadata{index}"), &parameters);
                body.push(format!(
                    "call {callee}({}metadata {argument})",
                    "i8 0, ".repeat(index)
                ));
            }
            RefKind::DebugLocation => {
                let caller = self.nodes.ensure_subprogram(id, "");
                let callee = self.nodes.add_subprogram(&self.template_field(hop));
                body.push("call void poison()");
                body.attach(&format!(
                    "!dbg !DILocation(scope: {callee}, inlinedAt: !DILocation(scope: {caller}))"
                ));
            }
            RefKind::DebugValue | RefKind::ArgList | RefKind::DebugVariable => {
                body.push(self.debug_value(id, hop, reference));
            }
            _ => {}
        }
    }

    /// A debug record, or a call of `llvm.dbg.value`.
    fn debug_value(&mut self, id: SymbolId, hop: Hop, reference: &Reference) -> String {
        let mut value = "i8 0".to_owned();
        let mut operations = String::new();
        let mut fields = String::new();
        match reference.kind {
            RefKind::DebugVariable => fields = format!(", type: {}", self.template_type(hop)),
            RefKind::ArgList => {
                let index = reference.index().min(LAST_INDEX) as usize;
                value = format!(
                    "!DIArgList({}{})",
                    "i8 0, ".repeat(index),
                    self.constant_in_metadata(hop)
                );
                operations = format!("DW_OP_LLVM_arg, {index}, DW_OP_stack_value");
            }
            _ => value = self.constant_in_metadata(hop),
        }
        let scope = self.nodes.ensure_subprogram(id, "");
        let variable = self
            .nodes
            .add(format!("!DILocalVariable(scope: {scope}{fields})"));
        let expression = format!("!DIExpression({operations})");
        let location = format!("!DILocation(scope: {scope})");
        if reference.opcode == Opcode::DebugRecord {
            return format!("#dbg_value({value}, {variable}, {expression}, {location})");
        }
        let callee = self.declare_intrinsic("void", "dbg.value", "metadata, metadata, metadata");
        format!(
            "call {callee}(metadata {value}, metadata {variable}, metadata {expression}), !dbg {location}"
        )
    }

    /// For a call of a debug intrinsic that is itself on the chain.
    pub fn debug_arguments(&mut self, caller: SymbolId, intrinsic: SymbolId) -> Vec<String> {
        let scope = self.nodes.ensure_subprogram(caller, "");
        let name = self.bare_name(intrinsic);
        if name == b"llvm.dbg.label" {
            let label = self.nodes.add(format!(
                "!DILabel(scope: {scope}, name: \"l\", file: null, line: 0)"
            ));
            return vec![format!("metadata {label}")];
        }
        let value = format!("{} poison", self.ptr);
        let expression = "!DIExpression()".to_owned();
        let variable = self.nodes.add(format!("!DILocalVariable(scope: {scope})"));
        let mut arguments = vec![value.clone(), variable, expression.clone()];
        if name == b"llvm.dbg.assign" {
            let assignment = self.nodes.add("distinct !DIAssignID()".to_owned());
            arguments.extend([assignment, value, expression]);
        }
        arguments
            .iter()
            .map(|argument| format!("metadata {argument}"))
            .collect()
    }

    /// The named lists and all numbered nodes. It must come after everything that adds a node.
    pub fn named_metadata(&mut self) -> String {
        for &hop in &self.slice.hops {
            if let Owner::List(list) = hop.from {
                let name = self.metadata_name(self.module.metadata.named[list as usize].name);
                self.add_list_operand(&name, hop);
            }
        }
        if self.nodes.has_debug_info() && !self.outcome.edges.debug_info_stripped {
            self.nodes.add_flag("Debug Info Version", "i32 3");
        }
        self.nodes.write()
    }

    fn add_list_operand(&mut self, list: &str, hop: Hop) {
        let index = self.reference(hop).map_or(0, Reference::index).min(LAST_INDEX) as usize;
        match list {
            COMPILE_UNITS => {
                while self.nodes.list_length(list) < index {
                    self.nodes.add_compile_unit("");
                }
                let field = format!(", retainedTypes: !{{{}}}", self.template_type(hop));
                self.nodes.add_compile_unit(&field);
            }
            MODULE_FLAGS => {
                // The keys of flags must differ.
                for padding in self.nodes.list_length(list)..index {
                    self.nodes.add_flag(&format!("flag{padding}"), "i32 0");
                }
                let key = format!("flag{}", self.nodes.list_length(list));
                self.nodes.add_flag(&key, &self.constant_in_metadata(hop));
            }
            _ => {
                self.nodes.pad_list(list, index);
                self.nodes.add_to_list(list, self.holding_node(hop));
            }
        }
    }

    /// A typed constant with a hop's target in it, which a sweep treats as it did the original.
    fn constant_in_metadata(&self, hop: Hop) -> String {
        let name = self.name(hop.to);
        let ty = match hop.to {
            Subject::Symbol(symbol) => return format!("{} {name}", self.pointer_to(&self.pointee(symbol))),
            Subject::Type(ty) => self.module.types.structs[ty].ty,
        };
        let Some(global) = swept_global(self.module, self.outcome, hop) else {
            return format!("{name} poison");
        };
        if self.outcome.types[ty] == TypeMark::Dropped {
            let base = self.address(global, &self.used_type(hop));
            format!("{} {}", self.ptr, self.offset_from(hop, &base, "i8"))
        } else if self.is_typed {
            format!("{name}* {}", self.address(global, &name))
        } else {
            let fields = [Typed::new(name, "poison"), Typed::new("ptr", self.name(global))];
            Typed::literal_struct(&fields).to_string()
        }
    }

    /// The node that has the constant: a plain one, or a template parameter for any of debug information.
    fn holding_node(&self, hop: Hop) -> String {
        if let Via::Mention { node: Some(node), .. } = hop.via
            && self.module.metadata[node].class != NodeClass::Tuple
        {
            return self.template_parameter(hop);
        }
        format!("!{{{}}}", self.constant_in_metadata(hop))
    }

    fn template_parameter(&self, hop: Hop) -> String {
        format!(
            "!DITemplateValueParameter(value: {})",
            self.constant_in_metadata(hop)
        )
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

    /// With its `!`.
    fn attachment_kind(&self, hop: Hop) -> String {
        let kind = self.reference(hop).and_then(Reference::attachment_kind);
        kind.map(|kind| self.metadata_name(kind)).unwrap_or_default()
    }

    /// A name after `!`, in which LLVM escapes what it would otherwise quote.
    fn metadata_name(&self, name: Name) -> String {
        let mut text = String::from('!');
        for (index, &byte) in self.module.names.get(name).iter().enumerate() {
            if byte.is_ascii_alphabetic() || b"-$._".contains(&byte) || (index > 0 && byte.is_ascii_digit()) {
                text.push(byte.into());
            } else {
                _ = write!(text, "\\{byte:02X}");
            }
        }
        text
    }
}

/// For a type in metadata that a sweep took away or left an `undef` of: a global in its constant.
pub fn swept_global(module: &Module, outcome: &Outcome, hop: Hop) -> Option<SymbolId> {
    let (Via::Mention { reference, node }, Subject::Type(ty)) = (hop.via, hop.to) else {
        return None;
    };
    let reference = &module.references[reference];
    let is_swept = match outcome.types[module.types.structs[ty].ty] {
        TypeMark::Retained(found) | TypeMark::Lost(found, _) => found.left_behind,
        _ => true,
    };
    if !is_swept || !reference.kind.is_metadata() {
        return None;
    }
    let operands = match (node, reference.target()) {
        (Some(node), _) => module.metadata.operands(node).to_vec(),
        (None, Target::Constant(constant)) => vec![Operand::Constant(constant)],
        _ => return None,
    };
    let mut parts = Parts::new(module);
    for operand in operands {
        if let Operand::Constant(constant) = operand
            && parts.start(Part::Constant(constant)).any(|part| part == hop.to)
            && let Some(global) = parts.start(Part::Constant(constant)).find_map(Subject::symbol)
        {
            return Some(global);
        }
    }
    None
}
