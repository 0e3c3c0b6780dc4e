//! The reader of LLVM bitcode, from LLVM 5 on. It reads a module's symbols, types and metadata at once, and each
//! function body when the module asks for it. See `BitcodeReader` in LLVM's BitcodeReader.cpp.
//!
//! - The bitstream, which knows nothing of IR: `bits`, `abbreviation`, `record`, `stream`.
//! - The file and its module block: `file`, `module`, `globals`, `objc`.
//! - What the ids in records stand for: `tables`, with `types`, `attributes`, `values` and `metadata`.
//! - A function block: `body`, with `instructions`, `calls` and `annotations`. Many at once: `read_ahead`.
//! - Source lines: `lines`.

mod abbreviation;
mod annotations;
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
#[cfg(not(target_arch = "wasm32"))]
mod read_ahead;
mod record;
mod skipped;
mod stream;
mod tables;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod types;
mod values;

use bytes::Bytes;

pub use file::is_bitcode;

use crate::base::{Format, Position, Source};
use crate::diagnostic::{Error, Result};
use crate::liveness::Frame;
use crate::llvm::ir::{Code, Module, ModuleBuilder, Origin, SymbolId};
use crate::rules::RuleChoice;
use fault::Fault;
use file::ModuleInFile;
use lines::SourceLines;
use module::ModuleIndex;

/// Reads every module of a file; there is at least one. Errors come located.
pub fn read(name: &str, bytes: Bytes, rules: &RuleChoice) -> Result<Vec<ModuleBuilder>> {
    let whole = Source::new(name, Format::Bitcode, bytes);
    let mut places = file::modules(&whole.bytes).map_err(|fault| located(fault, &whole, None))?;
    if places.len() == 1 {
        return Ok(vec![read_module(whole, places.remove(0), rules)?]);
    }
    // Linking lays sources end to end, so each module has only its own part of the file.
    let mut modules = Vec::new();
    for (mut place, number) in places.into_iter().zip(1..) {
        let bytes = whole.bytes.slice(place.extent.span().range());
        place.extent = place.extent.at_start();
        let source = Source::new(format!("{name}(module {number})"), Format::Bitcode, bytes);
        modules.push(read_module(source, place, rules)?);
    }
    Ok(modules)
}

pub fn has_several_modules(bytes: &Bytes) -> bool {
    file::modules(bytes).is_ok_and(|modules| modules.len() > 1)
}

fn read_module(source: Source, place: ModuleInFile, rules: &RuleChoice) -> Result<ModuleBuilder> {
    let mut module = ModuleBuilder::new(source.clone());
    let mut index = module::read(&source.bytes, &place, &mut module, rules)
        .map_err(|fault| located(fault, &source, place.producer.as_deref()))?;
    module.findings = index.tables.skipped.take_findings(&source.name);
    module.set_origin(BitcodeOrigin {
        source,
        producer: place.producer,
        index,
        buffers: body::Buffers::default(),
        #[cfg(not(target_arch = "wasm32"))]
        read_ahead: read_ahead::ReadAhead::default(),
        lines: None,
    });
    Ok(module)
}

fn located(fault: Fault, source: &Source, producer: Option<&str>) -> Error {
    fault.into_error(producer).located_in(source)
}

struct BitcodeOrigin {
    source: Source,
    producer: Option<String>,
    index: ModuleIndex,
    buffers: body::Buffers,
    #[cfg(not(target_arch = "wasm32"))]
    read_ahead: read_ahead::ReadAhead,
    /// Read for the first question about a source line.
    lines: Option<SourceLines>,
}

impl Origin for BitcodeOrigin {
    fn read_body(&mut self, module: &Module, function: SymbolId) -> Result<Code> {
        let index = &mut self.index;
        let place = body::Place::of(function, &self.source.bytes, &index.info, &index.bodies);
        let decoded = body::decode(place, &mut index.tables, &mut self.buffers, module);
        let findings = index.tables.skipped.take_findings(&self.source.name);
        decoded.map_err(|fault| located(fault, &self.source, self.producer.as_deref()))?;
        for finding in findings {
            module.add_body_finding(function, finding);
        }
        Ok(self.buffers.add_to(module, function))
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn read_ahead(&mut self, module: &Module, symbols: &[SymbolId]) {
        let input = read_ahead::Input {
            source: &self.source,
            index: &self.index,
            module,
        };
        self.read_ahead.read(input, symbols);
    }

    fn frames(&mut self, _: &Module, symbol: SymbolId, at: Option<Position>) -> Vec<Frame> {
        let file = &self.source.bytes;
        if self.lines.is_none() {
            self.lines = SourceLines::new(file, &self.index).ok();
        }
        let frames = self
            .lines
            .as_mut()
            .and_then(|lines| lines.find(file, &self.index, symbol, at));
        frames.unwrap_or_default()
    }
}
