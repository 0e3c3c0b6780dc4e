//! The reader of LLVM IR text: one pass over borrowed bytes.
//!
//! It mirrors `LLLexer` and `LLParser` (llvm/lib/AsmParser), but keeps only what refers to a symbol or a type.

mod attributes;
mod calls;
mod constants;
mod expressions;
mod functions;
mod globals;
mod head_start;
mod instructions;
mod keywords;
mod lexer;
mod locals;
mod metadata;
mod module;
mod parser;
#[cfg(not(target_arch = "wasm32"))]
mod parts;
mod printed;
mod recent_names;
mod repeated;
mod scan;
mod scope;
mod source_lines;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod test_support;
mod token;
pub mod trace;
mod types;
mod undefined;
mod unknown;
mod vocabulary;

use crate::base::Source;
use crate::diagnostic::Result;
use crate::llvm::ir::ModuleBuilder;
use crate::rules::RuleChoice;
pub use head_start::HeadStart;
use parser::{Hindsight, Parser};
use trace::Trace;

#[derive(Debug, Clone, Copy)]
pub struct Settings<'a> {
    pub rules: &'a RuleChoice,
    /// Whether definitions that share a name become one symbol, as demangled names need, or an error.
    pub merge_repeated: bool,
}

/// Reads a module, from where `head_start` got to in the same text. Names that it never defines are findings, not
/// errors. `progress` is told how many bytes have been read.
pub fn read(
    source: Source,
    settings: Settings,
    head_start: &HeadStart,
    progress: &mut dyn FnMut(usize),
) -> Result<ModuleBuilder> {
    let mut resumed = head_start.resume(&source, settings);
    #[cfg(not(target_arch = "wasm32"))]
    if resumed.is_none() && !settings.merge_repeated {
        return parts::read(&source, settings, parts::Sharing::of(&source.bytes), progress);
    }
    let (module, _) = parse(&source, settings, None, |parser| {
        if let Some(resumed) = resumed.take() {
            *parser = resumed;
        }
        parser.top_level_entities(progress)
    })?;
    Ok(module)
}

/// Reads a module again, for the spans of its parts. The ids are those that `read` gives.
pub fn trace(source: &Source, settings: Settings) -> Result<Trace> {
    let (_, trace) = parse(source, settings, Some(Trace::new()), |parser| {
        parser.top_level_entities(&mut |_| {})
    })?;
    Ok(trace)
}

/// Makes passes over the text until one learns nothing that it should have known from the start.
fn parse<'a>(
    source: &'a Source,
    settings: Settings,
    trace: Option<Trace>,
    mut pass: impl FnMut(&mut Parser<'a>) -> Result<()>,
) -> Result<(ModuleBuilder, Trace)> {
    let mut hindsight = Hindsight::default();
    loop {
        let mut parser = Parser::new(source, settings, hindsight.clone(), trace.clone());
        let result = pass(&mut parser);
        if parser.learned != hindsight {
            hindsight = parser.learned;
            continue;
        }
        return match result {
            Ok(()) => Ok(parser.finish()),
            Err(error) => Err(error.located_in(source)),
        };
    }
}
