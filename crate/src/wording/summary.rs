//! Remarks on a whole analysis, and the labels of what its views draw.

use super::grammar::grouped;
use super::reasons::why_removed;
use super::short_name;
use crate::base::printable;
use crate::liveness::{Group, GroupKind, ItemFlags, ItemId, ItemKind};
use crate::query::names::demangle::demangle;
use crate::query::neighbourhood::{Fold, FoldNode};
use crate::query::{Analysis, ReferenceGraph};

pub const GLOBALOPT_MAY_REMOVE_MORE: &str =
    "Only GlobalOpt's deletion and its simplest rewrites are modelled. The real pass may remove more.";

pub const RUN_LINE_DIFFERS: &str = "This test's RUN line runs it with other options.";
pub const USE_RUN_LINE: &str = "Use its options";

pub const MOST_ARE_ROOTS: &str =
    "Most definitions are roots, since other modules might use them. A whole program has only main.";
pub const START_FROM_MAIN: &str = "Start from main";

const LONGEST_GROUP_LABEL: usize = 60;

/// For an item of the last dump of a pass log that has it. `when` says which pass came next.
pub fn vanished(earlier: &Analysis, references: &ReferenceGraph, symbol: ItemId, when: &str) -> String {
    let name = earlier.names.display_name(symbol);
    let when = printable(when, usize::MAX);
    if earlier.liveness.survives(symbol) {
        return format!(
            "{name} vanished {when}. In the dump before it was still in use, so its users were rewritten or it was \
             inlined since."
        );
    }
    let cause = why_removed(earlier, references, symbol);
    format!("{name} vanished {when}. It was already dead in the dump before: {cause}.")
}

/// A symbol as one line, in place of the text that bitcode does not have.
pub fn outline_row(analysis: &Analysis, symbol: ItemId) -> String {
    let item = analysis.program().item(symbol);
    let linkage = analysis.program().details(symbol).linkage.unwrap_or_default();
    let name = analysis.names.display_name(symbol);
    match item.kind {
        ItemKind::Function if item.is_declaration() => format!("declare {name}"),
        ItemKind::Function => format!("define {linkage} {name}"),
        ItemKind::Variable if item.flags.contains(ItemFlags::READ_ONLY) => {
            format!("{name} = {linkage} constant")
        }
        ItemKind::Variable => format!("{name} = {linkage} global"),
        ItemKind::Alias => format!("{name} = {linkage} alias"),
        ItemKind::Ifunc => format!("{name} = {linkage} ifunc"),
        ItemKind::Decl | ItemKind::Type | ItemKind::Anchor => name,
    }
}

pub fn fold_label(node: &FoldNode) -> String {
    let what = match node.fold {
        Fold::Roots => "more roots",
        Fold::Removed => "removed",
        Fold::Targets(_) | Fold::Holders(_) => "more",
        Fold::Chain(_) => "in between",
    };
    format!("+{} {what}", grouped(node.count as u64))
}

pub fn comdat_label(comdat: &Group) -> String {
    let name = match demangle(&comdat.name) {
        Some(demangled) => printable(&demangled.label(), LONGEST_GROUP_LABEL),
        None => short_name(&comdat.name),
    };
    match comdat.kind {
        GroupKind::Section => format!("section {name}"),
        GroupKind::Address => format!("aliases of {name}"),
        _ => format!("comdat {name}"),
    }
}

pub fn unchanged_lines(count: u32) -> String {
    format!("{count} unchanged lines")
}

pub const OPTIMISATION_MAY_REMOVE_MORE: &str =
    "Link-time optimisation inlines and folds the IR, and so may remove more than is shown here.";

pub const IR_HAS_NO_FILE_SIZE: &str = " Until then the IR has no size in the file or in RAM.";
