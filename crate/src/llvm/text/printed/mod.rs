//! Short cuts for the commonest lines, spelt exactly as LLVM's printer spells them (AsmWriter.cpp). They compare
//! bytes instead of making tokens, which takes a fraction of the time.
//!
//! The grammar never depends on them. A short cut that meets anything else returns `None`, and the grammar reads
//! the same line from its start. So each must do what the grammar does, in the same order, and before it gives up
//! only what may be done twice. The tests hold the two to the same module.
//!
//! Most short cuts are inlined, so that the cursor stays in registers. Calls and the rarer paths are not: a browser
//! takes half a second to optimise one function that holds them all, and runs slow code meanwhile.

mod calls;
mod comdats;
mod cursor;
mod functions;
mod instructions;
mod metadata;
mod operands;
mod statements;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use super::parser::Parser;

impl Parser<'_> {
    /// The module that the page starts with reads only small inputs, and is better off without this code.
    #[inline(always)]
    pub fn takes_short_cuts(&self) -> bool {
        !cfg!(feature = "start-up") && self.trace.is_none() && !self.learned.has_star
    }
}
