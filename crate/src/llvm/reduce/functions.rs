//! The functions of a skeleton: a header, and one instruction for each reference.

use std::fmt::Write as _;

use super::body::Body;
use super::initializers::constructor_entry;
use super::skeleton::Skeleton;
use crate::llvm::collect::{Passage, UseKind};
use crate::llvm::edges::{Hop, Via};
use crate::llvm::ir::{Flags, Opcode, RefKind, Shape, SymbolId, TypeId, Wrapper};
use crate::rules::Rule;

pub struct Signature {
    pub result: String,
    parameters: Vec<Parameter>,
}

pub struct Parameter {
    ty: String,
    attribute: Option<String>,
}

impl Signature {
    pub fn ty(&self) -> String {
        let types: Vec<&str> = self
            .parameters
            .iter()
            .map(|parameter| parameter.ty.as_str())
            .collect();
        format!("{} ({})", self.result, types.join(", "))
    }
}

impl Parameter {
    fn plain(ty: String) -> Self {
        Self { ty, attribute: None }
    }
}

impl std::fmt::Display for Parameter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.attribute {
            Some(attribute) => write!(formatter, "{} {attribute}", self.ty),
            None => formatter.write_str(&self.ty),
        }
    }
}

impl Skeleton<'_> {
    pub fn function(&mut self, id: SymbolId) -> String {
        let mut attachments = String::new();
        for attachment in self.attachments(id) {
            _ = write!(attachments, " {attachment}");
        }
        if self.module.symbols[id].is_declaration() {
            return format!("declare{attachments} {}", self.header(id, false));
        }
        let body = self.body(id);
        let header = self.header(id, body.needs_personality);
        if let Some(subprogram) = self.nodes.subprogram_of(id) {
            _ = write!(attachments, " !dbg {subprogram}");
        }
        let lines = body.finish(&self.plain_ret(id), self.nodes.location_in(id));
        format!("define {header}{attachments} {{\n{lines}}}")
    }

    /// `void ()`, but for intrinsics, resolvers, and where the slice needs a result or a parameter.
    pub fn signature(&self, id: SymbolId) -> Signature {
        if let Some(ty) = self.intrinsic_type(id) {
            return self.original_signature(ty);
        }
        let mut parameters = Vec::new();
        for &hop in self.slice.held_by(id) {
            let Some(reference) = self.reference(hop) else {
                continue;
            };
            match (reference.kind, reference.opcode) {
                (RefKind::Signature, _) => parameters.push(Parameter::plain(self.used_type(hop))),
                (RefKind::Attribute, Opcode::None) => parameters.push(self.by_value_parameter(hop)),
                _ => {}
            }
        }
        let result = match self.returned_pointee(id) {
            Some(pointee) => self.pointer_to(&pointee),
            None => "void".to_owned(),
        };
        Signature { result, parameters }
    }

    fn original_signature(&self, ty: TypeId) -> Signature {
        let types = &self.module.types;
        let mut names = types
            .children(ty)
            .iter()
            .map(|&child| self.module.type_name(child));
        let result = names.next().unwrap_or_else(|| "void".to_owned());
        let mut parameters: Vec<Parameter> = names.map(Parameter::plain).collect();
        if types[ty].shape == (Shape::Function { variadic: true }) {
            parameters.push(Parameter::plain("...".to_owned()));
        }
        Signature { result, parameters }
    }

    /// The verifier checks an intrinsic's type, so that one stays as it is.
    pub fn intrinsic_type(&self, id: SymbolId) -> Option<TypeId> {
        let symbol = &self.module.symbols[id];
        symbol.intrinsic.and(symbol.value_type)
    }

    pub fn by_value_parameter(&self, hop: Hop) -> Parameter {
        let name = self.name(hop.to);
        Parameter {
            ty: self.pointer_to(&name),
            attribute: Some(format!("byval({name})")),
        }
    }

    /// What the pointer that a function returns points to. `None` if it returns nothing.
    fn returned_pointee(&self, id: SymbolId) -> Option<String> {
        for &hop in self.slice.toward(id) {
            if self.has_kind(hop, RefKind::Resolver)
                && let Some(ifunc) = hop.from.symbol()
            {
                return Some(self.alias_or_ifunc_type(ifunc));
            }
        }
        if self.slice.held_by(id).iter().any(|&hop| self.is_returned(hop)) {
            return Some("i8".to_owned());
        }
        None
    }

    fn is_returned(&self, hop: Hop) -> bool {
        self.reference(hop)
            .is_some_and(|reference| reference.kind == RefKind::Operand && reference.opcode == Opcode::Ret)
    }

    pub fn plain_ret(&self, id: SymbolId) -> String {
        match self.returned_pointee(id) {
            Some(pointee) => format!("ret {} null", self.pointer_to(&pointee)),
            None => "ret void".to_owned(),
        }
    }

    /// What is between `define` and the attachments.
    fn header(&self, id: SymbolId, needs_personality: bool) -> String {
        let Signature { result, parameters } = self.signature(id);
        let parameters: Vec<String> = parameters.iter().map(Parameter::to_string).collect();
        let mut header = format!(
            "{}{result} {}({})",
            self.linkage(id),
            self.name(id),
            parameters.join(", ")
        );
        if self.module.symbols[id].flags.contains(Flags::NAKED) {
            header += " naked";
        }
        header += &self.placement(id, " ");
        for (kind, keyword) in [
            (RefKind::Prefix, "prefix"),
            (RefKind::Prologue, "prologue"),
            (RefKind::Personality, "personality"),
        ] {
            if let Some(&hop) = self.held_as(id, kind).first() {
                _ = write!(header, " {keyword} {}", self.pointer(hop));
            } else if kind == RefKind::Personality && needs_personality {
                _ = write!(header, " {keyword} {} poison", self.ptr);
            }
        }
        header
    }

    fn body(&mut self, id: SymbolId) -> Body {
        let mut body = Body::new(self.ptr);
        // Whether a constructor is dropped depends on its first instruction alone.
        match self.is_empty_constructor(id) {
            Some(true) => body.push_terminator(self.plain_ret(id)),
            Some(false) => body.push("fence seq_cst"),
            None => {}
        }
        if let Some(named) = self.slice.named_in_assembly
            && named.holder == Some(id)
        {
            body.push(format!(
                "call void asm sideeffect {}, \"\"()",
                self.assembly_naming(named.symbol)
            ));
        }
        if self.is_wrapped_in(id, Wrapper::BlockAddress) {
            body.branch_to("block");
        }
        let mut hops = self.slice.held_by(id).to_vec();
        hops.sort_by_key(|&hop| self.is_returned(hop));
        for hop in hops {
            self.write_instruction(&mut body, id, hop);
        }
        body
    }

    /// For a function in the list of constructors, whether its entry is dropped.
    fn is_empty_constructor(&self, id: SymbolId) -> Option<bool> {
        for &hop in self.slice.held_by(self.constructor_list?) {
            if constructor_entry(self.module, hop).is_some_and(|entry| entry.function == Some(id)) {
                return Some(matches!(hop.via, Via::Use(_, Passage::Erased(Rule::EmptyCtors))));
            }
        }
        None
    }

    /// Writes nothing for a hop that belongs in the header.
    fn write_instruction(&mut self, body: &mut Body, id: SymbolId, hop: Hop) {
        if let Via::Use(UseKind::VirtualCall(call), _) = hop.via {
            self.write_virtual_call(body, call);
        }
        let Some(reference) = self.reference(hop) else {
            return;
        };
        match reference.kind {
            kind if kind.is_metadata() => self.write_metadata_use(body, id, hop, reference),
            RefKind::Callee | RefKind::DebugIntrinsic => self.write_call(body, id, hop, reference.opcode),
            RefKind::Argument | RefKind::Bundle | RefKind::LifetimeMarker | RefKind::RetiredArgument => {
                self.write_argument(body, hop, reference);
            }
            RefKind::Operand if reference.opcode == Opcode::Ret => {
                let pointee = self.returned_pointee(id).unwrap_or_default();
                body.push_terminator(format!(
                    "ret {} {}",
                    self.pointer_to(&pointee),
                    self.mention(hop, &pointee)
                ));
            }
            RefKind::Operand => self.write_operand(body, hop, reference),
            _ if reference.opcode != Opcode::None => self.write_type_use(body, hop, reference),
            _ => {}
        }
    }
}
