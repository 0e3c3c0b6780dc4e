//! The symbols that back ends refer to by themselves, after the IR has been swept: LLVM's `RuntimeLibcalls`.

use super::{removed_definitions, survivors};
use crate::liveness::{Finding, FindingKind, Libcall};
use crate::llvm::ir::{Flags, SymbolId};
use crate::llvm::neutral::{LlvmCollection, symbol_item};

/// No library call has a longer name.
const LONGEST_NAME: usize = 32;

#[rustfmt::skip]
const MEMORY: &[&str] = &[
    "memcpy", "memmove", "memset", "memcmp", "bcmp", "bzero", "__bzero", "mempcpy",
];

/// With `f` and `l` after them too. Intrinsics and `frem` turn into these.
#[rustfmt::skip]
const MATH: &[&str] = &[
    "acos", "asin", "atan", "atan2", "ceil", "copysign", "cos", "cosh", "exp", "exp10", "exp2", "floor",
    "fma", "fmax", "fmin", "fmod", "frexp", "ldexp", "llrint", "llround", "log", "log10", "log2", "lrint",
    "lround", "nearbyint", "pow", "rint", "round", "roundeven", "sin", "sincos", "sqrt", "tan", "trunc",
];

#[rustfmt::skip]
const STACK: &[&str] = &[
    "__stack_chk_fail", "__stack_chk_guard", "__security_cookie", "__security_check_cookie", "__chkstk",
    "_chkstk", "___chkstk_ms", "_alloca", "__morestack", "__rust_probestack", "__zig_probe_stack",
];

const THREAD_LOCALS: &[&str] = &[
    "_tls_index",
    "_tls_array",
    "__tls_get_addr",
    "__emutls_get_address",
];

#[rustfmt::skip]
const RUNTIME_PREFIXES: &[&str] = &[
    "__aeabi_", "__atomic_", "__sync_", "__aarch64_", "__gnu_h2f", "__gnu_f2h", "_Unwind_Resume",
];

/// An arithmetic helper is `__`, one of these, one or two machine modes, and perhaps its number of operands.
#[rustfmt::skip]
const OPERATIONS: &[&str] = &[
    "add", "ashl", "ashr", "clz", "cmp", "ctz", "div", "divmod", "eq", "extend", "fix", "fixuns", "float",
    "floatun", "ge", "gt", "le", "lshr", "lt", "mod", "mul", "mulo", "ne", "neg", "parity", "popcount",
    "powi", "sub", "trunc", "ucmp", "udiv", "udivmod", "umod", "unord", "bswap",
];
const MODES: &[&str] = &[
    "qi", "hi", "si", "di", "ti", "hf", "bf", "sf", "df", "xf", "tf", "kf",
];

pub fn removed_libcalls(collection: &LlvmCollection) -> Vec<Finding> {
    let module = &*collection.module;
    let mut findings = Vec::new();
    for id in removed_definitions(collection) {
        let symbol = &module.symbols[id];
        let name = module.names.of(symbol.label);
        // A local of such a name is the program's own business, and no back end means it.
        if symbol.linkage.is_local() || name.len() > LONGEST_NAME || name.starts_with(b"_Z") {
            continue;
        }
        if let Ok(name) = std::str::from_utf8(name)
            && let Some((purpose, witness)) = purpose(collection, name)
        {
            let kind = FindingKind::NeededByCodegen {
                symbol: symbol_item(id),
                purpose,
                witness: witness.map(symbol_item),
            };
            findings.push(Finding::at(symbol.span.start, kind));
        }
    }
    findings
}

/// What a back end would need the symbol of this name for, in this program, and the survivor that shows it.
fn purpose(collection: &LlvmCollection, name: &str) -> Option<(Libcall, Option<SymbolId>)> {
    if MEMORY.contains(&name) {
        return Some((Libcall::Memory, None));
    }
    if STACK.contains(&name) {
        return Some((Libcall::Stack, None));
    }
    if THREAD_LOCALS.contains(&name) {
        let symbols = &collection.module.symbols;
        let variable = survivors(collection).find(|&id| symbols[id].flags.contains(Flags::THREAD_LOCAL))?;
        return Some((Libcall::ThreadLocals, Some(variable)));
    }
    if is_arithmetic_helper(name) {
        return Some((Libcall::Arithmetic, None));
    }
    if RUNTIME_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
        return Some((Libcall::Runtime, None));
    }
    match math_function(name)? {
        // `frem` leaves no reference behind.
        "fmod" => Some((Libcall::FloatingPoint, None)),
        function => Some((Libcall::FloatingPoint, Some(intrinsic_for(collection, function)?))),
    }
}

/// `sin` for `sin`, `sinf` and `sinl`.
fn math_function(name: &str) -> Option<&str> {
    if MATH.contains(&name) {
        return Some(name);
    }
    name.strip_suffix(['f', 'l']).filter(|stem| MATH.contains(stem))
}

/// A live intrinsic that can become a call of a mathematical function.
fn intrinsic_for(collection: &LlvmCollection, function: &str) -> Option<SymbolId> {
    let module = &*collection.module;
    let prefix = match function {
        "fmax" => "llvm.maxnum.".to_owned(),
        "fmin" => "llvm.minnum.".to_owned(),
        "sincos" => "llvm.sin".to_owned(),
        _ => format!("llvm.{function}."),
    };
    survivors(collection).find(|&id| {
        module
            .names
            .of(module.symbols[id].label)
            .starts_with(prefix.as_bytes())
    })
}

fn is_arithmetic_helper(name: &str) -> bool {
    let Some(name) = name.strip_prefix("__") else {
        return false;
    };
    let name = name.strip_suffix(['2', '3', '4']).unwrap_or(name);
    let Some(stem) = without_mode(name) else {
        return false;
    };
    OPERATIONS.contains(&stem) || without_mode(stem).is_some_and(|stem| OPERATIONS.contains(&stem))
}

fn without_mode(name: &str) -> Option<&str> {
    MODES.iter().find_map(|mode| name.strip_suffix(mode))
}

#[cfg(test)]
mod tests {
    use super::is_arithmetic_helper;

    #[test]
    fn arithmetic_helpers_are_known_by_their_form() {
        for name in [
            "__udivti3",
            "__mulodi4",
            "__fixunsdfsi",
            "__extendhfsf2",
            "__floatundidf",
        ] {
            assert!(is_arithmetic_helper(name), "{name}");
        }
        for name in ["udivti3", "__div3", "__midi", "__add"] {
            assert!(!is_arithmetic_helper(name), "{name}");
        }
    }
}
