//! The operands that must be a global, so that `null` cannot stand in for one that a cut has freed.
//!
//! See `Verifier::visitIntrinsicCall` and `Verifier::verifyAttachedCallBundle` in LLVM's Verifier.cpp.

use crate::base::Position;
use crate::diagnostic::{Error, OutputProblem, Result};
use crate::llvm::collect::Outcome;
use crate::llvm::ir::{Module, RefKind, Reference, SymbolId, Target};

const THREAD_LOCAL_ADDRESS: &str = "llvm.threadlocal.address";

/// How the names of intrinsics start, each with the index of the argument that must be a global.
const GLOBAL_ARGUMENTS: [(&str, u32); 5] = [
    (THREAD_LOCAL_ADDRESS, 0),
    ("llvm.localrecover", 0),
    ("llvm.init.trampoline", 1),
    ("llvm.gcroot", 1),
    ("llvm.amdgcn.call.whole.wave", 0),
];

const ATTACHED_CALL: &str = "clang.arc.attachedcall";

/// The functions that an `ATTACHED_CALL` bundle may name.
const ATTACHED_FUNCTIONS: [&str; 3] = [
    "objc_retainAutoreleasedReturnValue",
    "objc_claimAutoreleasedReturnValue",
    "objc_unsafeClaimAutoreleasedReturnValue",
];

/// A survivor's use of a removed thread-local variable, for which a declaration can stand in.
pub struct ThreadLocalUse {
    pub variable: SymbolId,
    pub at: Position,
}

/// Fails at the first such operand that no declaration can serve.
pub fn removed_thread_locals(module: &Module, outcome: &Outcome) -> Result<Vec<ThreadLocalUse>> {
    let mut uses = Vec::new();
    for holder in module.symbols.ids().filter(|&symbol| outcome.is_alive(symbol)) {
        // A call's arguments follow its callee.
        let mut callee = None;
        for (_, reference) in module.references_of(holder) {
            let Target::Symbol(target) = reference.target() else {
                continue;
            };
            if reference.kind == RefKind::Callee {
                callee = Some(target);
                continue;
            }
            let Some(user) = needs_a_global(module, callee, reference, target) else {
                continue;
            };
            // The next call may be indirect, and then has no callee to end this one.
            callee = None;
            if outcome.is_alive(target) {
                continue;
            }
            if user != THREAD_LOCAL_ADDRESS {
                let problem = OutputProblem::OperandMustBeGlobal {
                    holder: module.symbol_name(holder),
                    operand: module.symbol_name(target),
                    user,
                };
                return Err(Error::at(reference.at.0 as usize, problem));
            }
            uses.push(ThreadLocalUse {
                variable: target,
                at: reference.at,
            });
        }
    }
    Ok(uses)
}

/// The intrinsic or the bundle that insists on a global for a reference, if one does.
fn needs_a_global(
    module: &Module,
    callee: Option<SymbolId>,
    reference: &Reference,
    target: SymbolId,
) -> Option<&'static str> {
    let name_of = |symbol: SymbolId| module.names.of(module.symbols[symbol].label);
    if reference.kind == RefKind::Bundle
        && ATTACHED_FUNCTIONS
            .iter()
            .any(|name| name.as_bytes() == name_of(target))
    {
        return Some(ATTACHED_CALL);
    }
    if reference.kind != RefKind::Argument {
        return None;
    }
    let callee = name_of(callee?);
    let (intrinsic, _) = GLOBAL_ARGUMENTS
        .into_iter()
        .find(|&(prefix, index)| index == reference.index() && callee.starts_with(prefix.as_bytes()))?;
    Some(intrinsic)
}
