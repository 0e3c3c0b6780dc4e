//! The reader of LLVM IR text: one pass over borrowed bytes.

mod attributes;
mod calls;
mod constants;
mod functions;
mod gaps;
mod instructions;
mod keywords;
mod lexer;
mod locals;
mod metadata;
mod module;
mod parser;
mod scan;
mod scope;
mod source_lines;
mod token;
pub mod trace;
mod types;
mod unknown;
mod vocabulary;

use crate::base::Source;
use crate::diagnostic::Result;
use crate::llvm::ir::ModuleBuilder;
use crate::rules::RuleChoice;
use parser::{Hindsight, Parser};
use trace::Trace;

#[derive(Debug, Clone, Copy)]
pub struct Settings<'a> {
    pub rules: &'a RuleChoice,
    /// Whether definitions that share a name become one symbol, as demangled names need, or an error.
    pub merge_repeated: bool,
}

/// Reads a module. Names that it never defines are findings, not errors. `progress` is told how many
/// bytes have been read.
pub fn read(source: Source, settings: Settings, progress: &mut dyn FnMut(usize)) -> Result<ModuleBuilder> {
    parse(&source, settings, None, progress).map(|(graph, _)| graph)
}

/// Reads a module again, for the spans of its parts. The ids are those that `read` gives.
pub fn trace(source: &Source, settings: Settings) -> Result<Trace> {
    parse(source, settings, Some(Trace::new()), &mut |_| {}).map(|(_, trace)| trace)
}

fn parse(
    source: &Source,
    settings: Settings,
    trace: Option<Trace>,
    progress: &mut dyn FnMut(usize),
) -> Result<(ModuleBuilder, Trace)> {
    let mut hindsight = Hindsight::default();
    loop {
        let mut parser = Parser::new(source, settings, hindsight.clone(), trace.clone());
        let outcome = parser.module(progress);
        if parser.learned == hindsight {
            return outcome
                .map(|()| parser.finish())
                .map_err(|error| error.located_in(&source));
        }
        hindsight = parser.learned;
    }
}
