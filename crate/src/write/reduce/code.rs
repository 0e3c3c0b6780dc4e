//! Functions of a skeleton: one instruction for each reference. Where only the arguments of a call matter, it
//! calls `poison`, so that it mentions nothing else.

use std::fmt::Write as _;

use super::cast::constructor_entry;
use super::module::{LAST_INDEX, Skeleton};
use crate::explain::links::{Hop, Via};
use crate::llvm::collect::{Passage, UseKind};
use crate::llvm::ir::{
    Flags, Intrinsic, Opcode, Primitive, RefKind, Reference, Shape, SymbolId, TypeId, Wrapper,
};
use crate::rules::Rule;

pub struct Signature {
    result: String,
    /// Each with its attributes.
    parameters: Vec<(String, String)>,
}

impl Signature {
    pub fn ty(&self) -> String {
        let types: Vec<&str> = self.parameters.iter().map(|(ty, _)| ty.as_str()).collect();
        format!("{} ({})", self.result, types.join(", "))
    }
}

impl Skeleton<'_> {
    /// `void ()`, but for intrinsics, resolvers, and where a type of the chain is in it.
    pub fn signature(&self, id: SymbolId) -> Signature {
        let graph = self.case.graph;
        if let Some((ty, [result, parameters @ ..])) =
            self.intrinsic_type(id).map(|ty| (ty, graph.types.children(ty)))
        {
            let is_variadic = graph.types[ty].shape == Shape::Function { variadic: true };
            let types = parameters
                .iter()
                .map(|&ty| graph.type_name(ty))
                .chain(is_variadic.then(|| "...".to_owned()));
            return Signature {
                result: graph.type_name(*result),
                parameters: types.map(|ty| (ty, String::new())).collect(),
            };
        }
        let ifunc = self
            .references_to(id)
            .find(|(_, it)| it.kind == RefKind::Resolver);
        let ifunc = ifunc.and_then(|(hop, _)| hop.from.symbol());
        let parameters =
            self.references_of(id)
                .into_iter()
                .filter_map(|(hop, it)| match (it.kind, it.opcode) {
                    (RefKind::Signature, _) => Some((self.use_of(hop), String::new())),
                    (RefKind::Attribute, Opcode::None) => Some(self.by_value(hop)),
                    _ => None,
                });
        Signature {
            result: ifunc.map_or("void".to_owned(), |ifunc| {
                self.pointer_to(&self.indirect_type(ifunc))
            }),
            parameters: parameters.collect(),
        }
    }

    fn intrinsic_type(&self, id: SymbolId) -> Option<TypeId> {
        let symbol = &self.case.graph.symbols[id];
        symbol.value_type.filter(|_| symbol.intrinsic.is_some())
    }

    fn by_value(&self, hop: Hop) -> (String, String) {
        let name = self.name(hop.to);
        (self.pointer_to(&name), format!(" byval({name})"))
    }

    pub fn function(&mut self, id: SymbolId) -> String {
        let symbol = &self.case.graph.symbols[id];
        let Signature { result, parameters } = self.signature(id);
        let parameters: Vec<String> = parameters
            .into_iter()
            .map(|(ty, attributes)| ty + &attributes)
            .collect();
        let mut header = format!(
            "{}{result} {}({})",
            self.linkage(id),
            self.name(id.into()),
            parameters.join(", ")
        );
        if symbol.flags.contains(Flags::NAKED) {
            header += " naked";
        }
        header += &self.placement(id, " ");
        let references = self.references_of(id);
        for (kind, keyword) in [
            (RefKind::Prefix, "prefix"),
            (RefKind::Prologue, "prologue"),
            (RefKind::Personality, "personality"),
        ] {
            if let Some(&(hop, _)) = references.iter().find(|(_, it)| it.kind == kind) {
                _ = write!(header, " {keyword} {} {}", self.ptr, self.mention(hop, "i8"));
            }
        }
        let attachments: String = self
            .attachments(id)
            .iter()
            .map(|attachment| format!(" {attachment}"))
            .collect();
        if symbol.is_declaration() {
            return format!("declare{attachments} {header}");
        }
        let lines = self.lines(
            id,
            if result == "void" {
                "ret void".to_owned()
            } else {
                format!("ret {result} null")
            },
        );
        let subprogram = self
            .nodes
            .subprogram_of(id)
            .map(|node| format!(" !dbg {node}"))
            .unwrap_or_default();
        let mut text = format!("define {header}{attachments}{subprogram} {{\n");
        for line in lines {
            let needs_location = line.starts_with("call ") && !line.contains(", !dbg !DILocation(");
            let location = self.nodes.location_in(id).filter(|_| needs_location);
            let location = location
                .map(|location| format!(", !dbg {location}"))
                .unwrap_or_default();
            _ = writeln!(
                text,
                "{}{line}{location}",
                if line.ends_with(':') { "" } else { "  " }
            );
        }
        text + "}"
    }

    fn lines(&mut self, id: SymbolId, ret: String) -> Vec<String> {
        let mut lines: Vec<String> = self
            .cast
            .held_by(id)
            .filter_map(|hop| self.instruction(id, hop))
            .collect();
        if let Some((named, _)) = self.cast.assembly.filter(|&(_, owner)| owner == Some(id)) {
            lines.push(format!(
                "call void asm sideeffect {}, \"\"()",
                self.assembler_naming(named)
            ));
        }
        match self.is_empty_constructor(id) {
            Some(true) if !lines.is_empty() => _ = lines.splice(..0, [ret.clone(), "unreached:".to_owned()]),
            Some(false) => lines.insert(0, "fence seq_cst".to_owned()),
            _ => {}
        }
        if self
            .references_to(id)
            .any(|(_, it)| it.wrapper == Some(Wrapper::BlockAddress))
        {
            lines.extend(["br label %block".to_owned(), "block:".to_owned()]);
        }
        lines.push(ret);
        lines
    }

    /// For a function in the list of constructors, whether its entry is dropped.
    fn is_empty_constructor(&self, id: SymbolId) -> Option<bool> {
        let runs_it =
            |&hop: &Hop| constructor_entry(self.case, hop).is_some_and(|(function, _)| function == Some(id));
        let hop = self.cast.held_by(self.constructor_list?).find(runs_it)?;
        Some(matches!(hop.via, Via::Use(_, Passage::Erased(Rule::EmptyCtors))))
    }

    fn instruction(&mut self, id: SymbolId, hop: Hop) -> Option<String> {
        let ptr = self.ptr;
        if let Via::Use(UseKind::VirtualCall(call), _) = hop.via {
            let (type_id, offset, _) = self.virtual_call(call);
            let load = self.intrinsic(
                &format!("{{ {ptr}, i1 }}"),
                "type.checked.load",
                &format!("{ptr}, i32, metadata"),
            );
            return Some(format!("{load}({ptr} poison, i32 {offset}, metadata {type_id})"));
        }
        let reference = self.reference(hop)?;
        if reference.kind.is_metadata() {
            return self.metadata_instruction(id, hop, reference);
        }
        match reference.kind {
            RefKind::Callee | RefKind::DebugIntrinsic => Some(self.call(id, hop)),
            RefKind::Argument => {
                let before = "i8 0, ".repeat(reference.index().min(LAST_INDEX) as usize);
                Some(format!(
                    "call void poison({before}{ptr} {})",
                    self.mention(hop, "i8")
                ))
            }
            RefKind::Bundle => Some(format!(
                "call void poison() [ \"bundle\"({ptr} {}) ]",
                self.mention(hop, "i8")
            )),
            RefKind::Operand => Some(self.operand(hop, reference)),
            RefKind::LifetimeMarker => {
                let name = if self.is_typed {
                    "lifetime.start.p0i8"
                } else {
                    "lifetime.start.p0"
                };
                let marker = self.intrinsic("void", name, &format!("i64, {ptr}"));
                Some(format!("{marker}(i64 1, {ptr} {})", self.mention(hop, "i8")))
            }
            RefKind::RetiredArgument => {
                let check = self.intrinsic("void", "stackprotectorcheck", ptr);
                Some(format!("{check}({ptr} {})", self.mention(hop, "i8")))
            }
            _ => self.type_instruction(hop, reference),
        }
    }

    /// Declares an intrinsic, and returns a call of it without the arguments.
    pub fn intrinsic(&mut self, result: &str, name: &str, parameters: &str) -> String {
        let name = self.helper(&format!("llvm.{name}"), |name| {
            format!("declare {result} {name}({parameters})")
        });
        format!("call {result} {name}")
    }

    fn type_instruction(&self, hop: Hop, reference: &Reference) -> Option<String> {
        let ty = self.use_of(hop);
        let pointer = self.pointer_to(&ty);
        Some(match (reference.kind, reference.opcode) {
            (_, Opcode::None) => return None,
            (RefKind::Allocated, _) => format!("alloca {ty}"),
            (RefKind::GepSource, _) => format!("getelementptr {ty}, {pointer} poison, i32 1"),
            (RefKind::Attribute, _) => {
                let (pointer, attribute) = self.by_value(hop);
                format!("call void poison({pointer}{attribute} poison)")
            }
            (_, Opcode::Load) => format!("load {ty}, {pointer} poison"),
            (_, Opcode::Store) => format!("store {ty} poison, {pointer} poison"),
            _ => format!("call void poison({ty} poison)"),
        })
    }

    fn operand(&self, hop: Hop, reference: &Reference) -> String {
        let (ptr, mut value) = (self.ptr, self.mention(hop, "i8"));
        if let Some(((_, function), vtable)) = self
            .cast
            .slot_load
            .filter(|&(load, _)| load == hop)
            .zip(hop.to.symbol())
        {
            value = format!(
                "getelementptr (i8, {ptr} {value}, i64 {})",
                self.slot_offset(vtable, function)
            );
        }
        match (reference.opcode, reference.index()) {
            (Opcode::Load, _) => format!("load i8, {ptr} {value}"),
            (Opcode::Store, 1) => format!("store i8 0, {ptr} {value}"),
            (Opcode::GetElementPtr, _) => format!("getelementptr i8, {ptr} {value}, i32 1"),
            (Opcode::ICmp, _) => format!("icmp eq {ptr} {value}, null"),
            (Opcode::Select, _) => format!("select i1 poison, {ptr} {value}, {ptr} null"),
            (Opcode::PtrToInt, _) => format!("ptrtoint {ptr} {value} to i64"),
            (Opcode::AtomicRmw, _) => format!("atomicrmw add {ptr} {value}, i8 1 monotonic"),
            (Opcode::CmpXchg, _) => format!("cmpxchg {ptr} {value}, i8 0, i8 1 monotonic monotonic"),
            _ => format!("store {ptr} {value}, {} poison", self.pointer_to(ptr)),
        }
    }

    fn call(&mut self, caller: SymbolId, hop: Hop) -> String {
        let graph = self.case.graph;
        let intrinsic = hop
            .to
            .symbol()
            .and_then(|callee| Some((callee, self.intrinsic_type(callee)?)));
        let Some((callee, ty)) = intrinsic else {
            return format!("call void {}()", self.mention(hop, "void ()"));
        };
        let parameters = graph.types.children(ty).get(1..).unwrap_or_default();
        let argument = |(index, &ty)| self.intrinsic_argument(callee, ty, index + 1 == parameters.len());
        let mut arguments: Vec<String> = parameters.iter().enumerate().map(argument).collect();
        if graph.symbols[callee].intrinsic == Some(Intrinsic::Debug) {
            arguments = self.debug_arguments(caller, callee);
        }
        let signature = self.signature(callee);
        let is_variadic = graph.types[ty].shape == Shape::Function { variadic: true };
        let ty = if is_variadic {
            signature.ty()
        } else {
            signature.result
        };
        format!("call {ty} {}({})", self.name(hop.to), arguments.join(", "))
    }

    /// A value that the verifier accepts for a parameter of an intrinsic.
    fn intrinsic_argument(&mut self, callee: SymbolId, parameter: TypeId, is_last: bool) -> String {
        let (graph, name) = (self.case.graph, self.case.naming.bare(callee));
        let constrained = name.strip_prefix(b"llvm.experimental.constrained.");
        let value = match graph.types[parameter].shape {
            Shape::Primitive(Primitive::Metadata) if let Some(operation) = constrained => {
                let mode = if operation.starts_with(b"fcmp") {
                    "oeq"
                } else {
                    "round.dynamic"
                };
                format!("!\"{}\"", if is_last { "fpexcept.strict" } else { mode })
            }
            Shape::Primitive(Primitive::Metadata) => "!{!{!\"scope\", !{!\"domain\"}}}".to_owned(),
            Shape::Pointer(_) if name.starts_with(b"llvm.threadlocal.address") => self
                .helper("some.thread_local", |name| {
                    format!("{name} = external thread_local global i8")
                }),
            Shape::Pointer(_) => "poison".to_owned(),
            Shape::Integer(_) => "0".to_owned(),
            _ => "zeroinitializer".to_owned(),
        };
        format!("{} {value}", graph.type_name(parameter))
    }
}
