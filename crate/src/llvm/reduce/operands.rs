//! For each opcode, the least instruction that has a given constant or type in it.

use super::body::Body;
use super::skeleton::{Skeleton, Typed};
use crate::llvm::edges::Hop;
use crate::llvm::ir::{Opcode, RefKind, Reference};

/// The index of the address among the operands of a `store`.
const STORE_ADDRESS: u32 = 1;

impl Skeleton<'_> {
    /// For a hop of the kind `Operand`.
    pub fn write_operand(&self, body: &mut Body, hop: Hop, reference: &Reference) {
        let mut pointer = self.pointer(hop);
        if let Some(load) = self.slice.slot_load
            && load.hop == hop
            && let Some(vtable) = hop.to.symbol()
        {
            let offset = self.slot_offset(vtable, load.function);
            pointer = self.with_offset(&pointer, offset);
        }
        let volatile = self.volatile(hop);
        match reference.opcode {
            Opcode::Store if reference.index() == STORE_ADDRESS => {
                body.push(format!("store {volatile}i8 0, {pointer}"))
            }
            Opcode::Load if let Some(offset) = self.folded_offset(hop) => {
                let address = match offset {
                    0 => self.mention(hop, self.ptr),
                    _ => self.cast(self.with_offset(&pointer, offset).value, "i8", self.ptr),
                };
                body.push(format!(
                    "load {}, {} {address}",
                    self.ptr,
                    self.pointer_to(self.ptr)
                ));
            }
            Opcode::Load => body.push(format!("load {volatile}i8, {pointer}")),
            opcode => self.write_with_pointer(body, opcode, &pointer),
        }
    }

    /// `pointer` is a `ptr` or an `i8*`. An opcode that can take none becomes a `store`.
    pub fn write_with_pointer(&self, body: &mut Body, opcode: Opcode, pointer: &Typed) {
        let name = opcode.name();
        let vector = format!("<1 x {}>", pointer.ty);
        match opcode {
            Opcode::Load => body.push(format!("load i8, {pointer}")),
            Opcode::GetElementPtr => body.push(format!("getelementptr i8, {pointer}, i32 1")),
            Opcode::AtomicRmw => body.push(format!("atomicrmw add {pointer}, i8 1 monotonic")),
            Opcode::CmpXchg => body.push(format!("cmpxchg {pointer}, i8 0, i8 1 monotonic monotonic")),
            Opcode::VaArg => body.push(format!("va_arg {pointer}, i8")),
            Opcode::Call | Opcode::Invoke => body.push_call(opcode, &format!("void poison({pointer})")),

            Opcode::InsertElement => body.push(format!("insertelement {vector} poison, {pointer}, i32 0")),
            Opcode::ExtractElement => body.push(format!("extractelement {vector} <{pointer}>, i32 0")),
            Opcode::ShuffleVector => {
                body.push(format!(
                    "shufflevector {vector} <{pointer}>, {vector} poison, <1 x i32> zeroinitializer"
                ));
            }

            Opcode::Br => body.push_branch(|next| {
                format!("br i1 ptrtoint ({pointer} to i1), label %{next}, label %{next}")
            }),
            Opcode::Switch => {
                body.push_branch(|next| format!("switch {}, label %{next} []", as_integer(pointer)))
            }
            Opcode::IndirectBr => body.push_branch(|next| format!("indirectbr {pointer}, [label %{next}]")),
            Opcode::LandingPad => body.push_landing_pad(&format!("catch {pointer}")),
            Opcode::CleanupPad => body.push_cleanup_pad(&pointer.to_string()),
            Opcode::CatchPad => body.push_catch_pad(&pointer.to_string()),
            Opcode::Resume => {
                body.needs_personality = true;
                body.push_terminator(format!("{name} {pointer}"));
            }

            _ => match on_pointer(opcode, pointer).or_else(|| on_number(opcode, pointer)) {
                Some(instruction) => body.push(instruction),
                None => self.write_with_value(body, opcode, pointer),
            },
        }
    }

    /// For the opcodes that take a value of any type. Any other becomes a `store`.
    fn write_with_value(&self, body: &mut Body, opcode: Opcode, operand: &Typed) {
        let ty = &operand.ty;
        match opcode {
            Opcode::Phi => body.push_phi(ty, &operand.value),
            Opcode::Select => body.push(format!("select i1 poison, {operand}, {ty} poison")),
            Opcode::Freeze => body.push(format!("freeze {operand}")),
            Opcode::InsertValue => body.push(format!("insertvalue {{ {ty} }} poison, {operand}, 0")),
            Opcode::ExtractValue => body.push(format!("extractvalue {{ {ty} }} {{ {operand} }}, 0")),
            _ => body.push(format!("store {operand}, {} poison", self.pointer_to(ty))),
        }
    }

    /// For a hop to a type that an instruction names.
    pub fn write_type_use(&self, body: &mut Body, hop: Hop, reference: &Reference) {
        let opcode = reference.opcode;
        let ty = self.used_type(hop);
        let address = Typed::new(self.pointer_to(&ty), "poison");
        let value = Typed::new(&ty, "poison");
        let is_pointer = ty.ends_with('*');
        match (reference.kind, opcode) {
            (RefKind::Allocated, _) | (_, Opcode::Alloca) => body.push(format!("alloca {ty}")),
            (RefKind::GepSource, _) | (_, Opcode::GetElementPtr) => {
                body.push(format!("getelementptr {ty}, {address}, i32 1"));
            }
            (RefKind::Attribute, _) => {
                let parameter = self.by_value_parameter(hop);
                body.push_call(opcode, &format!("void poison({parameter} poison)"));
            }
            (_, Opcode::Load) => body.push(format!("load {ty}, {address}")),
            (_, Opcode::VaArg) => body.push(format!("va_arg {} poison, {ty}", self.ptr)),
            (_, Opcode::IntToPtr) if is_pointer => body.push(format!("inttoptr i64 0 to {ty}")),
            (
                _,
                Opcode::Store
                | Opcode::Phi
                | Opcode::Select
                | Opcode::Freeze
                | Opcode::InsertValue
                | Opcode::ExtractValue,
            ) => {
                self.write_with_value(body, opcode, &value);
            }
            _ if is_pointer && let Some(instruction) = on_pointer(opcode, &value) => body.push(instruction),
            _ => body.push_call(opcode, &format!("void poison({value})")),
        }
    }
}

/// For the opcodes that take a pointer to anything.
fn on_pointer(opcode: Opcode, pointer: &Typed) -> Option<String> {
    let name = opcode.name();
    Some(match opcode {
        Opcode::ICmp => format!("icmp eq {pointer}, null"),
        Opcode::PtrToInt | Opcode::PtrToAddr => format!("{name} {pointer} to i64"),
        Opcode::BitCast => format!("bitcast {pointer} to {}", pointer.ty),
        Opcode::AddrSpaceCast if pointer.ty == "ptr" => format!("{name} {pointer} to ptr addrspace(1)"),
        Opcode::AddrSpaceCast => format!("{name} {pointer} to i8 addrspace(1)*"),
        _ => return None,
    })
}

/// For the opcodes that take a number, into which the pointer is cast.
fn on_number(opcode: Opcode, pointer: &Typed) -> Option<String> {
    let name = opcode.name();
    let integer = as_integer(pointer);
    let float = format!("double bitcast ({integer} to double)");
    Some(match opcode {
        Opcode::Alloca => format!("alloca i8, {integer}"),
        Opcode::Trunc => format!("trunc {integer} to i8"),
        Opcode::ZExt | Opcode::SExt => format!("{name} {integer} to i128"),
        Opcode::IntToPtr => format!("inttoptr {integer} to {}", pointer.ty),
        Opcode::UiToFp | Opcode::SiToFp => format!("{name} {integer} to double"),
        Opcode::FpToUi | Opcode::FpToSi => format!("{name} {float} to i64"),
        Opcode::FpTrunc => format!("fptrunc {float} to float"),
        Opcode::FpExt => format!("fpext {float} to fp128"),
        Opcode::FNeg => format!("fneg {float}"),
        Opcode::FCmp => format!("fcmp oeq {float}, 1.0"),
        Opcode::FAdd | Opcode::FSub | Opcode::FMul | Opcode::FDiv | Opcode::FRem => {
            format!("{name} {float}, 1.0")
        }
        _ if opcode.is_binary() => format!("{name} {integer}, 1"),
        _ => return None,
    })
}

fn as_integer(pointer: &Typed) -> String {
    format!("i64 ptrtoint ({pointer} to i64)")
}
