//! The way back from a linked module to its inputs.

use super::Unit;
use super::translation::Translation;
use crate::base::Position;
use crate::diagnostic::Result;
use crate::liveness::Frame;
use crate::llvm::ir::{Code, Module, Origin, SymbolId};

pub struct Inputs {
    pub units: Vec<Unit>,
    pub translations: Vec<Translation>,
}

impl Origin for Inputs {
    /// Only a function that was left out can still be unread.
    fn read_body(&mut self, output: &Module, function: SymbolId) -> Result<Code> {
        let (index, id) = definition_of(output, function);
        let module = &self.units[index].module;
        let code = module.read_body(id)?;
        let code = code.expect("a body is lazy only if its input has one");
        let translation = &mut self.translations[index];
        translation.catch_up(module, output);
        Ok(translation.code(module, output, code))
    }

    fn frames(&mut self, output: &Module, symbol: SymbolId, at: Option<Position>) -> Vec<Frame> {
        let (index, id) = definition_of(output, symbol);
        // An appending array has entries from other modules too.
        let at = match at {
            Some(at) if output.source_index(at) == index => {
                Some(Position(at.0 - output.sources[index].start.0))
            }
            _ => None,
        };
        self.units[index].module.frames(id, at)
    }
}

/// The index of a symbol's module, and its id there.
fn definition_of(output: &Module, symbol: SymbolId) -> (usize, SymbolId) {
    let linked = output.linked.as_ref().expect("the linker records its decisions");
    let index = output.source_index(output.symbols[symbol].span.start);
    (index, linked.symbols[symbol].in_module)
}
