//! The way back from a linked graph to its modules.

use super::Unit;
use super::translate::Translation;
use crate::base::Position;
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::{Code, Module, Origin, SourceLine, SymbolId};

pub struct Modules {
    pub units: Vec<Unit>,
    pub translations: Vec<Translation>,
}

/// The index of a symbol's module, and its id there.
fn home(graph: &Module, symbol: SymbolId) -> Option<(usize, SymbolId)> {
    let in_module = graph.linked.as_ref()?.symbols[symbol].in_module;
    Some((graph.source_index(graph.symbols[symbol].span.start), in_module))
}

impl Origin for Modules {
    /// Only a function that was left out can still be unread.
    fn read_body(&mut self, graph: &Module, function: SymbolId) -> Result<Code> {
        let no_body = || Error::new("this function has no body in any module");
        let (index, id) = home(graph, function).ok_or_else(no_body)?;
        let (module, translation) = (self.units[index].graph(), &mut self.translations[index]);
        let code = module.read_body(id)?.ok_or_else(no_body)?;
        translation.catch_up(module, graph);
        Ok(translation.code(module, graph, code))
    }

    fn source_line(&mut self, graph: &Module, symbol: SymbolId, at: Option<Position>) -> Option<SourceLine> {
        let (index, id) = home(graph, symbol)?;
        let at = at.filter(|&at| graph.source_index(at) == index);
        self.units[index]
            .graph()
            .source_line(id, at.map(|at| Position(at.0 - graph.sources[index].start.0)))
    }
}
