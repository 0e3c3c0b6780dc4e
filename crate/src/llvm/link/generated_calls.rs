//! The calls that code generation may add, which no symbol table lists. Instructions are not kept with their types,
//! and the features of a processor are not read, so this errs on the side of too many. A name that nothing defines
//! does no harm.

use crate::base::Id;
use crate::llvm::assembler::operand_words;
use crate::llvm::ir::{Arithmetic, Flags, Module, Primitive, RefKind, Shape, Symbol, SymbolId, TypeId};

use super::undecorated;

/// If `holder` is compiled, the output may refer to `name`.
pub struct GeneratedCall {
    pub holder: SymbolId,
    pub name: Vec<u8>,
}

/// For the bodies that have been read.
pub fn generated_calls(module: &Module) -> Vec<GeneratedCall> {
    let target = Target::of(module);
    let mut calls = Vec::new();
    for (holder, symbol) in module.symbols.entries() {
        if symbol.flags.contains(Flags::UNLINKED) {
            continue;
        }
        let mut add = |names: &str| {
            let names = names.split_whitespace().map(|name| name.as_bytes().to_vec());
            calls.extend(names.map(|name| GeneratedCall { holder, name }));
        };
        if symbol.intrinsic.is_some() {
            add(&target.for_intrinsic(&String::from_utf8_lossy(module.names.of(symbol.label))));
        } else if let Some(code) = symbol.code() {
            code.arithmetic
                .iter()
                .for_each(|operation| add(&target.for_arithmetic(operation)));
        }
        if has_personality(module, symbol) {
            add("_Unwind_Resume __cxa_end_cleanup");
        }
    }
    for assembly in module.assembly() {
        let Some(holder) = assembly.owner else { continue };
        let names =
            operand_words(module.names.get(assembly.text)).filter_map(|word| undecorated(module, word));
        calls.extend(names.map(|name| GeneratedCall {
            holder,
            name: name.to_vec(),
        }));
    }
    calls
}

/// What any function of a module may call: the routines for the floating-point types that it has and that the
/// processor may lack, and those that unwind tables name.
pub fn ambient_calls(module: &Module) -> Vec<Vec<u8>> {
    let target = Target::of(module);
    let mut names = String::new();
    if target.has_quad {
        names += &soft_float_routines("tf", target.has_128_bits);
    }
    let has_hard_single = module.triple.ends_with("hf");
    let has_hard_double = has_hard_single && !module.triple.contains("m-") && !module.triple.contains("m.");
    for (is_used, is_hard, mode, letter) in [
        (target.has_float, has_hard_single, "sf", "f"),
        (target.has_double, has_hard_double, "df", "d"),
    ] {
        match target.family {
            _ if !is_used => {}
            // Even with the hardware, 64-bit integers are converted by a routine.
            Family::Arm if is_hard => names += &ARM_WIDE_CONVERSIONS.replace('#', letter),
            Family::Arm => names += &[ARM_WIDE_CONVERSIONS, ARM_FLOAT].concat().replace('#', letter),
            Family::Small => names += &soft_float_routines(mode, false),
            _ if target.has_128_bits => names += &WIDE_CONVERSIONS.replace('#', mode),
            _ => {}
        }
    }
    if target.family == Family::Arm {
        names += " __aeabi_unwind_cpp_pr0";
    }
    names
        .split_whitespace()
        .map(|name| name.as_bytes().to_vec())
        .collect()
}

// `#` stands for the floating-point type.
const ARM_FLOAT: &str = " __aeabi_#add __aeabi_#sub __aeabi_#mul __aeabi_#div __aeabi_#cmpeq __aeabi_#cmplt \
    __aeabi_#cmple __aeabi_#cmpge __aeabi_#cmpgt __aeabi_#cmpun __aeabi_#2iz __aeabi_#2uiz __aeabi_i2# __aeabi_ui2# \
    __aeabi_f2# __aeabi_#2f";
const ARM_WIDE_CONVERSIONS: &str = " __aeabi_#2lz __aeabi_#2ulz __aeabi_l2# __aeabi_ul2#";
const SOFT_FLOAT: &str = " __add#3 __sub#3 __mul#3 __div#3 __eq#2 __ne#2 __lt#2 __le#2 __gt#2 __ge#2 __unord#2 \
    __fix#si __fix#di __fixuns#si __fixuns#di __floatsi# __floatdi# __floatunsi# __floatundi# __extendsf#2 \
    __extenddf#2 __trunc#sf2 __trunc#df2";
const WIDE_CONVERSIONS: &str = " __fix#ti __fixuns#ti __floatti# __floatunti#";

fn soft_float_routines(mode: &str, has_128_bits: bool) -> String {
    [SOFT_FLOAT, if has_128_bits { WIDE_CONVERSIONS } else { "" }]
        .concat()
        .replace('#', mode)
}

fn has_personality(module: &Module, symbol: &Symbol) -> bool {
    let mut references = module.references_in(symbol.header);
    references.any(|(_, reference)| reference.kind == RefKind::Personality)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    /// It has instructions for 64-bit integers, `float` and `double`.
    Wide,
    Wasm,
    X86,
    Arm,
    /// It may lack those for multiplication, division and floating point, as RISC-V may.
    Small,
}

/// A module's processor, and the types that it has.
struct Target {
    family: Family,
    is_thumb_1: bool,
    has_128_bits: bool,
    has_float: bool,
    has_double: bool,
    has_quad: bool,
}

impl Target {
    fn of(module: &Module) -> Self {
        let triple = &module.triple;
        let architecture = triple.split('-').next().unwrap_or_default();
        let is_bare_riscv = architecture.starts_with("riscv") && !triple.contains("linux");
        let family = match architecture {
            _ if architecture.starts_with("wasm") => Family::Wasm,
            _ if architecture.is_empty() || architecture.contains("64") && !is_bare_riscv => Family::Wide,
            _ if architecture.ends_with("86") => Family::X86,
            _ if architecture.starts_with("arm") || architecture.starts_with("thumb") => Family::Arm,
            _ => Family::Small,
        };
        let has =
            |shape| (0..module.types.count()).any(|index| module.types[TypeId::new(index)].shape == shape);
        Self {
            family,
            is_thumb_1: architecture.contains("v6m") || architecture.contains("m.base"),
            has_128_bits: has(Shape::Integer(128)),
            has_float: has(Shape::Primitive(Primitive::Float)),
            has_double: has(Shape::Primitive(Primitive::Double)),
            has_quad: has(Shape::Primitive(Primitive::Fp128)),
        }
    }

    fn for_arithmetic(&self, operation: Arithmetic) -> String {
        let narrow = match (self.family, operation) {
            (Family::Wide | Family::Wasm, _) => "",
            (Family::Arm, Arithmetic::SIGNED_DIVISION) => "__aeabi_idiv __aeabi_idivmod __aeabi_ldivmod",
            (Family::Arm, Arithmetic::UNSIGNED_DIVISION) => "__aeabi_uidiv __aeabi_uidivmod __aeabi_uldivmod",
            (Family::Arm, Arithmetic::MULTIPLICATION) if self.is_thumb_1 => "__aeabi_lmul",
            (Family::Arm, Arithmetic::SHIFT) => "__aeabi_llsl __aeabi_llsr __aeabi_lasr",
            (Family::X86, Arithmetic::SIGNED_DIVISION) => "__divdi3 __moddi3",
            (Family::X86, Arithmetic::UNSIGNED_DIVISION) => "__udivdi3 __umoddi3",
            (Family::Small, Arithmetic::SIGNED_DIVISION) => "__divsi3 __modsi3 __divdi3 __moddi3",
            (Family::Small, Arithmetic::UNSIGNED_DIVISION) => "__udivsi3 __umodsi3 __udivdi3 __umoddi3",
            (Family::Small, Arithmetic::MULTIPLICATION) => "__mulsi3 __muldi3",
            (Family::Small, Arithmetic::SHIFT) => "__ashldi3 __lshrdi3 __ashrdi3",
            _ => "",
        };
        let wide = match operation {
            _ if !self.has_128_bits => "",
            Arithmetic::SIGNED_DIVISION => "__divti3 __modti3",
            Arithmetic::UNSIGNED_DIVISION => "__udivti3 __umodti3",
            _ if self.family == Family::Wide => "",
            Arithmetic::MULTIPLICATION => "__multi3",
            _ => "__ashlti3 __lshrti3 __ashrti3",
        };
        // Bitcode has one code for `srem` and `frem`.
        let is_remainder = operation == Arithmetic::REMAINDER;
        match (is_remainder && self.has_float, is_remainder && self.has_double) {
            _ if !is_remainder => format!("{narrow} {wide}"),
            (true, true) => "fmodf fmod".to_owned(),
            (true, false) => "fmodf".to_owned(),
            (false, true) => "fmod".to_owned(),
            (false, false) => String::new(),
        }
    }

    /// For a name such as `llvm.sin.f32`.
    fn for_intrinsic(&self, name: &str) -> String {
        let mut parts = name.split('.').skip(1);
        let operation = parts.next().unwrap_or_default();
        let overload = parts.next().unwrap_or_default();
        let functions = match operation {
            "memcpy" | "memmove" | "memset" if overload == "inline" => return String::new(),
            "memset" if self.family == Family::Arm => {
                return "memset __aeabi_memset __aeabi_memset4 __aeabi_memset8 __aeabi_memclr __aeabi_memclr4 __aeabi_memclr8".to_owned();
            }
            "memcpy" | "memmove" if self.family == Family::Arm => {
                return "# __aeabi_# __aeabi_#4 __aeabi_#8".replace('#', operation);
            }
            "memcpy" | "memmove" | "memset" => return operation.to_owned(),
            "powi" => return "__powisf2 __powidf2".to_owned(),
            "smul" | "umul" if name.ends_with("i128") => return "__multi3 __muloti4".to_owned(),
            "minnum" => "fmin",
            "maxnum" => "fmax",
            "sin" => "sin sincos",
            "cos" => "cos sincos",
            "exp2" => "exp2 ldexp",
            "fabs" | "copysign" | "fmuladd" => "",
            "sqrt" if !matches!(self.family, Family::Arm | Family::Small) => "",
            function => function,
        };
        let suffix = match overload {
            _ if overload.ends_with("f32") => "f",
            _ if overload.ends_with("f64") => "",
            "f80" | "f128" => "l",
            _ => return String::new(),
        };
        functions
            .split_whitespace()
            .map(|function| format!("{function}{suffix} "))
            .collect()
    }
}
