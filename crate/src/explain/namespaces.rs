//! Sizes summed by crate or outermost namespace.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Case;
use super::demangle::{is_identifier, namespace};
use super::keeping::Amount;
use super::names::{Naming, printable};
use crate::llvm::ir::SymbolId;

const LONGEST_NAME: usize = 60;

#[derive(Default)]
pub struct Namespace {
    pub name: String,
    pub members: Vec<SymbolId>,
    pub own: Amount,
    /// What its members each keep alive, with nothing counted twice.
    pub retained: Amount,
}

/// The namespaces of alive symbols, by what they retain.
pub fn namespaces(case: Case) -> Vec<Namespace> {
    case.naming.demangle_all();
    let (keeping, mut members) = (case.keeping(), HashMap::<String, Vec<SymbolId>>::default());
    for symbol in case
        .graph
        .symbols
        .ids()
        .filter(|&symbol| case.outcome.is_alive(symbol))
    {
        members
            .entry(namespace_of(case.naming, symbol))
            .or_default()
            .push(symbol);
    }
    let sum_up = |(name, mut members): (String, Vec<SymbolId>)| {
        members.sort_unstable_by_key(|symbol| keeping.dominators().subtree(symbol.0).start);
        let mut namespace = Namespace {
            name: printable(&name, LONGEST_NAME),
            ..Namespace::default()
        };
        let mut counted_up_to = 0;
        for &symbol in &members {
            namespace.own += keeping.own(case.graph, symbol);
            let subtree = keeping.dominators().subtree(symbol.0);
            if subtree.start >= counted_up_to {
                namespace.retained += keeping.retained(symbol).unwrap_or_default();
                counted_up_to = subtree.end;
            }
        }
        Namespace { members, ..namespace }
    };
    let mut namespaces: Vec<_> = members.into_iter().map(sum_up).collect();
    namespaces.sort_unstable_by(|a, b| (Reverse(a.retained), &a.name).cmp(&(Reverse(b.retained), &b.name)));
    namespaces
}

fn namespace_of(naming: Naming, symbol: SymbolId) -> String {
    const GLOBAL: &str = "(global)";
    if naming.is_generated(symbol) {
        return "(constants)".to_owned();
    }
    if let Some(demangled) = naming.demangled(symbol) {
        return namespace(&demangled.path).unwrap_or(GLOBAL).to_owned();
    }
    // Zig's names and LLVM's intrinsics are paths with dots.
    let name = String::from_utf8_lossy(naming.bare(symbol));
    let is_path = |(first, rest): &(&str, &str)| {
        !first.is_empty() && first.chars().all(is_identifier) && rest.starts_with(char::is_alphabetic)
    };
    name.split_once('.')
        .filter(is_path)
        .map_or(GLOBAL, |(first, _)| first)
        .to_owned()
}
