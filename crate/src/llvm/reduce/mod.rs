//! Reproducers: a skeleton, written from the module, that gives a symbol or a type its status for the same reason.
//!
//! `slice` chooses the symbols, types and references. `skeleton` writes them, with a file for each part of
//! the syntax. `pair` serves what only a link of two modules shows.

mod addresses;
mod body;
mod calls;
mod command;
mod contents;
mod functions;
mod globalopt;
mod initializers;
mod metadata;
mod nodes;
mod operands;
mod pair;
mod skeleton;
mod slice;
mod variables;
mod vtables;

use super::collect::{Outcome, Settings};
use super::edges::{Hop, Subject};
use super::ir::{AllBodies, SymbolId};
use crate::diagnostic::FindingCode;
use skeleton::Skeleton;
use slice::Slice;

/// The name by which `Reproducer::command` calls the reproducer.
pub const FILE: &str = "reduced.ll";

pub struct Request<'a> {
    pub subject: Subject,
    /// The hops that give the subject its status, from a root or from dead code down to it.
    pub chain: Vec<Hop>,
    /// The findings about the subject that are to appear again.
    pub findings: Vec<Evidence>,
    pub settings: &'a Settings,
}

/// What causes a finding.
pub struct Evidence {
    pub code: FindingCode,
    /// The reference that shows it.
    pub hop: Option<Hop>,
    /// A survivor without which there would be no finding, although it holds no reference to the subject.
    pub witness: Option<SymbolId>,
    /// The hops that give the holder of `hop`, and the witness, their status.
    pub chains: Vec<Hop>,
}

pub struct Reproducer {
    /// The shell command that shows the result with LLVM's own tools.
    pub command: String,
    pub text: String,
    /// The subject's NAME in the text.
    pub selection: String,
    /// The NAME in the text of each symbol that it has.
    pub names: Vec<(SymbolId, String)>,
    /// The pairs of symbols that have a reference in the text.
    pub references: Vec<(SymbolId, SymbolId)>,
    pub roots: Roots,
}

/// Which roots give the subject its status in a reproducer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Roots {
    /// Those of the request, as far as the reproducer has them.
    AsRequested,
    /// Whatever linkage makes a root.
    ByLinkage,
    /// Everything is internalized.
    None,
}

pub fn reduce(module: AllBodies, outcome: &Outcome, request: &Request) -> Reproducer {
    let module = &*module;
    let has_finding = |code| request.findings.iter().any(|finding| finding.code == code);
    if let Subject::Type(ty) = request.subject
        && let Some(pair) = pair::of_types(module, outcome, ty, has_finding(FindingCode::DuplicateType))
    {
        return pair;
    }

    let slice = Slice::new(module, outcome, request);
    let skeleton = Skeleton::new(module, outcome, &slice, request.settings.pass);
    let names = slice
        .symbols
        .iter()
        .map(|&symbol| (symbol, skeleton.name(symbol)));
    let flags = command::opt_flags(module, &slice, request.settings);
    let mut reproducer = Reproducer {
        command: format!("opt -S {flags} {FILE}"),
        selection: skeleton.name(request.subject),
        names: names.collect(),
        references: slice.references(),
        roots: Roots::AsRequested,
        text: skeleton.write(),
    };
    if let Subject::Symbol(symbol) = request.subject
        && has_finding(FindingCode::DuplicateSymbol)
    {
        reproducer.command = command::link_then_opt(&flags);
        reproducer.text = pair::split_file(&reproducer.text, &pair::second_definition(module, symbol));
    }
    reproducer
}
