//! The symbols that back ends refer to by themselves, after the IR has been swept.

use super::Audit;
use crate::diagnostic::FindingCode;
use crate::llvm::ir::{Flags, SymbolId};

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

impl Audit<'_> {
    pub(super) fn libcalls(&mut self) {
        let (case, graph) = (self.case, self.case.graph);
        for (id, symbol) in graph.symbols.entries() {
            // A local of such a name is the program's own business, and no back end means it.
            let is_candidate = !case.outcome.is_alive(id) && !symbol.linkage.is_local();
            if !is_candidate || !self.was_emitted(id) {
                continue;
            }
            let Some((purpose, witness)) = self.purpose(case.naming.bare(id)) else {
                continue;
            };
            let removed = case.naming.called(id);
            let message =
                format!("{removed} is removed, but the back end may refer to it by itself, for {purpose}");
            let help = format!(
                "Unless a library supplies it at link time, put {removed} in llvm.used or add it to --keep."
            );
            self.add(
                FindingCode::NeededByCodegen,
                id.into(),
                symbol.span.start,
                message,
                help,
            )
            .witness = witness;
        }
    }

    /// What a back end would need the symbol of this name for, in this program, and the survivor that shows it.
    fn purpose(&self, name: &[u8]) -> Option<(&'static str, Option<SymbolId>)> {
        const LONGEST: usize = 32;
        let graph = self.case.graph;
        let name = Some(name).filter(|name| name.len() <= LONGEST && !name.starts_with(b"_Z"))?;
        let name = std::str::from_utf8(name).ok()?;
        if MEMORY.contains(&name) {
            Some(("copying, filling or comparing memory", None))
        } else if STACK.contains(&name) {
            Some(("guarding or probing the stack", None))
        } else if THREAD_LOCALS.contains(&name) {
            let variable = self
                .survivors()
                .find(|&id| graph.symbols[id].flags.contains(Flags::THREAD_LOCAL))?;
            Some(("thread-local variables", Some(variable)))
        } else if is_arithmetic_helper(name) {
            Some(("arithmetic that the target has no instruction for", None))
        } else if RUNTIME_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
            Some(("operations that the target's runtime library carries out", None))
        } else {
            let stem = [Some(name), name.strip_suffix(['f', 'l'])]
                .into_iter()
                .flatten()
                .find(|stem| MATH.contains(stem))?;
            // `frem` leaves no trace in the graph.
            let intrinsic = if stem == "fmod" {
                None
            } else {
                Some(self.lowered_to(stem)?)
            };
            Some(("floating-point operations", intrinsic))
        }
    }

    /// A live intrinsic that can become a call of a mathematical function.
    fn lowered_to(&self, function: &str) -> Option<SymbolId> {
        let intrinsic = match function {
            "fmax" => "llvm.maxnum.".to_owned(),
            "fmin" => "llvm.minnum.".to_owned(),
            "sincos" => "llvm.sin".to_owned(),
            _ => format!("llvm.{function}."),
        };
        self.survivors()
            .find(|&symbol| self.case.naming.bare(symbol).starts_with(intrinsic.as_bytes()))
    }
}

fn is_arithmetic_helper(name: &str) -> bool {
    let without_mode = |name: &str| {
        MODES
            .iter()
            .find_map(|mode| name.strip_suffix(mode))
            .map(str::to_owned)
    };
    let typed = name
        .strip_prefix("__")
        .map(|name| name.strip_suffix(['2', '3', '4']).unwrap_or(name));
    let stems = std::iter::successors(typed.and_then(without_mode), |stem| without_mode(stem));
    stems.take(2).any(|stem| OPERATIONS.contains(&stem.as_str()))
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
