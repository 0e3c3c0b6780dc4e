//! The reader of LLVM bitcode, from LLVM 5 on. It reads a module's symbols, types and metadata at once,
//! and each function body when the graph asks for it.

mod abbreviation;
mod attributes;
mod bits;
mod body;
mod calls;
mod codes;
mod constants;
mod fault;
mod file;
mod globals;
mod instructions;
mod lines;
mod metadata;
mod module;
mod node_layouts;
mod objc;
mod record;
mod stream;
mod tables;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod types;
mod unknown;
mod values;

use bytes::Bytes;

pub use file::is_bitcode;

use crate::base::{Format, Position, Source};
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::{Code, Module, ModuleBuilder, Origin, SourceLine, SymbolId};
use crate::rules::RuleChoice;
use fault::Fault;
use file::ModuleInFile;
use lines::Lines;
use module::ModuleIndex;

/// Reads every module of a file; there is at least one. Errors come located.
pub fn read(name: &str, bytes: Bytes, rules: &RuleChoice) -> Result<Vec<ModuleBuilder>> {
    let whole = Source::new(name, Format::Bitcode, bytes);
    let mut modules = file::modules(&whole.bytes).map_err(|fault| located(fault, &whole, None))?;
    if modules.len() == 1 {
        return Ok(vec![read_module(whole, modules.remove(0), rules)?]);
    }
    // Linking lays sources end to end, so each has only its own part of the file.
    let parts = modules.into_iter().zip(1..).map(|(mut module, number)| {
        let bytes = whole.bytes.slice(module.extent.span().range());
        module.extent = module.extent.at_start();
        read_module(
            Source::new(format!("{name}(module {number})"), Format::Bitcode, bytes),
            module,
            rules,
        )
    });
    parts.collect()
}

fn read_module(source: Source, place: ModuleInFile, rules: &RuleChoice) -> Result<ModuleBuilder> {
    let mut graph = ModuleBuilder::new(source.clone());
    let module = module::read(&source.bytes, &place, &mut graph, rules);
    let mut module = module.map_err(|fault| located(fault, &source, place.producer.as_deref()))?;
    graph.findings.extend(module.tables.unknown.take(&source.name));
    let (buffers, lines) = Default::default();
    graph.set_origin(BitcodeOrigin {
        source,
        producer: place.producer,
        module,
        buffers,
        lines,
    });
    Ok(graph)
}

fn located(fault: Fault, source: &Source, producer: Option<&str>) -> Error {
    fault.into_error(producer).located_in(&source)
}

struct BitcodeOrigin {
    source: Source,
    producer: Option<String>,
    module: ModuleIndex,
    buffers: body::Buffers,
    /// Read for the first question about a source line.
    lines: Option<Lines>,
}

impl Origin for BitcodeOrigin {
    fn read_body(&mut self, graph: &Module, function: SymbolId) -> Result<Code> {
        let code = body::read(
            &self.source.bytes,
            &mut self.module,
            &mut self.buffers,
            graph,
            function,
        );
        for finding in self.module.tables.unknown.take(&self.source.name) {
            graph.add_body_finding(function, finding);
        }
        code.map_err(|fault| located(fault, &self.source, self.producer.as_deref()))
    }

    fn source_line(&mut self, _: &Module, symbol: SymbolId, at: Option<Position>) -> Option<SourceLine> {
        let lines = &mut self.lines;
        if lines.is_none() {
            *lines = Lines::new(&self.source.bytes, &self.module).ok();
        }
        lines.as_mut()?.find(&self.source.bytes, &self.module, symbol, at)
    }
}
