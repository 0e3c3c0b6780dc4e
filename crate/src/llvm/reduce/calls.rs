//! The calls of a skeleton. Where only the arguments matter, it calls `poison`, which mentions nothing else.

use super::body::Body;
use super::skeleton::{LAST_INDEX, Skeleton};
use crate::llvm::edges::Hop;
use crate::llvm::ir::{Intrinsic, Opcode, Primitive, RefKind, Reference, Shape, SymbolId, TypeId};

impl Skeleton<'_> {
    /// For a hop to a callee.
    pub fn write_call(&mut self, body: &mut Body, caller: SymbolId, hop: Hop, opcode: Opcode) {
        let Some(callee) = hop.to.symbol() else {
            return body.push_call(opcode, &format!("void {}()", self.mention(hop, "void ()")));
        };
        let signature = self.signature(callee);
        let Some(ty) = self.intrinsic_type(callee) else {
            let result = signature.result;
            let address = self.mention(hop, &format!("{result} ()"));
            return body.push_call(opcode, &format!("{result} {address}()"));
        };

        let arguments = if self.module.symbols[callee].intrinsic == Some(Intrinsic::Debug) {
            self.debug_arguments(caller, callee)
        } else {
            self.intrinsic_arguments(callee, ty)
        };
        let is_variadic = self.module.types[ty].shape == Shape::Function { variadic: true };
        let written_type = if is_variadic {
            signature.ty()
        } else {
            signature.result
        };
        body.push_call(
            opcode,
            &format!("{written_type} {}({})", self.name(callee), arguments.join(", ")),
        );
    }

    /// For a hop to what a call is given.
    pub fn write_argument(&mut self, body: &mut Body, hop: Hop, reference: &Reference) {
        let pointer = self.pointer(hop);
        let index = reference.index().min(LAST_INDEX) as usize;
        let padding = "i8 0, ".repeat(index);
        let call = match reference.kind {
            RefKind::Bundle => format!("void poison() [ \"bundle\"({pointer}) ]"),
            RefKind::LifetimeMarker => {
                let name = if self.is_typed {
                    "lifetime.start.p0i8"
                } else {
                    "lifetime.start.p0"
                };
                let marker = self.declare_intrinsic("void", name, &format!("i64, {}", self.ptr));
                format!("{marker}(i64 1, {pointer})")
            }
            RefKind::RetiredArgument => {
                let check = self.declare_intrinsic("void", "stackprotectorcheck", self.ptr);
                format!("{check}({pointer})")
            }
            _ if reference.opcode == Opcode::CallBr => {
                let constraints = "X,".repeat(index) + "X";
                return body.push_branch(|next| {
                    format!("callbr void asm \"\", \"{constraints}\"({padding}{pointer}) to label %{next} []")
                });
            }
            _ => format!("void poison({padding}{pointer})"),
        };
        body.push_call(reference.opcode, &call);
    }

    /// Gives what a call of it has between its opcode and its arguments.
    pub fn declare_intrinsic(&mut self, result: &str, name: &str, parameters: &str) -> String {
        let name = format!("@llvm.{name}");
        self.add_helper(&name, format!("declare {result} {name}({parameters})"));
        format!("{result} {name}")
    }

    /// Values that the verifier accepts for the parameters of an intrinsic.
    fn intrinsic_arguments(&mut self, callee: SymbolId, signature: TypeId) -> Vec<String> {
        let module = self.module;
        let name = self.bare_name(callee);
        let parameters = module.types.children(signature).get(1..).unwrap_or_default();
        let mut arguments = Vec::new();
        for (index, &parameter) in parameters.iter().enumerate() {
            let value = match module.types[parameter].shape {
                Shape::Primitive(Primitive::Metadata) => {
                    metadata_argument(name, index + 1 == parameters.len())
                }
                Shape::Pointer(_) if name.starts_with(b"llvm.threadlocal.address") => {
                    let variable = "@some.thread_local";
                    self.add_helper(variable, format!("{variable} = external thread_local global i8"));
                    variable
                }
                Shape::Pointer(_) => "poison",
                Shape::Integer(_) => "0",
                _ => "zeroinitializer",
            };
            arguments.push(format!("{} {value}", module.type_name(parameter)));
        }
        arguments
    }
}

/// The constrained operations take their modes as strings. Other intrinsics get a list of alias scopes.
fn metadata_argument(intrinsic: &[u8], is_last: bool) -> &'static str {
    match intrinsic.strip_prefix(b"llvm.experimental.constrained.") {
        Some(_) if is_last => r#"!"fpexcept.strict""#,
        Some(operation) if operation.starts_with(b"fcmp") => r#"!"oeq""#,
        Some(_) => r#"!"round.dynamic""#,
        None => r#"!{!{!"scope", !{!"domain"}}}"#,
    }
}
