//! Why an item has its status, as sentences and clauses.

use super::grammar::counted;
use super::{edges, linker, linking, short_name};
use crate::liveness::{
    Edge, EdgeState, GroupKind, ItemId, NoRootReason, Obstacle, Place, Role, RootReason, Status, TypeReason,
};
use crate::query::chains::first_chain;
use crate::query::dead_code::{DeadEnd, dead_end};
use crate::query::{Analysis, ReferenceGraph};

/// Why an item has its status, in one sentence.
pub fn verdict(analysis: &Analysis, references: &ReferenceGraph, item: ItemId) -> String {
    let name = analysis.names.display_name(item);
    match analysis.liveness.status(item) {
        Status::Alive => format!("{name} {}.", why_alive(analysis, item)),
        Status::Removed => format!("{name} is removed: {}.", why_removed(analysis, references, item)),
        Status::Dropped => format!("{name} is dropped: {}.", why_dead(analysis, references, item)),
        Status::Retained | Status::Lost => format!("{name} is {}.", why_needed(analysis, item)),
        Status::Merged => match analysis.program().details(item).merged_into {
            Some(into) => format!("{name} is merged into {}.", analysis.names.display_name(into)),
            None => format!("{name} is merged into another type."),
        },
    }
}

/// `is a root: it has external linkage`, for an item that chains start at.
pub fn start_of_chains(analysis: &Analysis, item: ItemId) -> String {
    let reason = root_reason(analysis, item);
    if analysis.liveness.is_root(item) {
        format!("is a root: {reason}")
    } else {
        format!("is alive, although no root reaches it: {reason}")
    }
}

/// Why a chain can start at an item, as a clause.
pub fn root_reason(analysis: &Analysis, item: ItemId) -> String {
    let Some(reason) = analysis.liveness.root_reason(item) else {
        return "it is alive".to_owned();
    };
    if let Some(recorded) = analysis.program().recorded(item)
        && reason != RootReason::Anchor
    {
        return recorded.root.to_owned();
    }
    let clause = match reason {
        RootReason::Linkage => {
            return format!(
                "it has {} linkage, so that other modules may use it",
                linkage(analysis, item)
            );
        }
        RootReason::ComdatWith(member) => {
            let member = analysis.names.display_name(member);
            return format!("it shares a comdat with {member}, which stays visible");
        }
        RootReason::Linker(reason) => return linker::root_reason(analysis, item, reason),
        RootReason::Anchor => "named metadata is never removed",
        RootReason::Appending => "it has appending linkage, so that the linker reads it",
        RootReason::Kept => "it is one of the symbols to keep",
        RootReason::DefinedElsewhere => "another module defines it",
        RootReason::DllExport => "it is dllexport, and so is not made internal",
        RootReason::ExternallyInitialized => "it is externally_initialized, and so is not made internal",
        RootReason::Used => "it is in llvm.used, and so is not made internal",
        RootReason::SpecialName => "LLVM never makes a symbol of this name internal",
        RootReason::VisibleIfunc => "LLVM never makes an ifunc internal",
        RootReason::Naked => "GlobalOpt deletes no naked function",
        RootReason::SparedIfunc => "this GlobalOpt deletes no ifunc",
        RootReason::SparedCycle => {
            "it is in a dead cycle, which GlobalOpt cannot free, since it only counts uses"
        }
        RootReason::SparedComdat => {
            "GlobalOpt deletes no visible member of a comdat that has had a member in use"
        }
        RootReason::Declared => "it has \"root\": true",
        RootReason::NamedWithoutRoots => "no Decl is marked as a root, so every named one is",
    };
    clause.to_owned()
}

/// Why an edge keeps nothing, as a clause. `None` if it is followed.
pub fn why_not_followed(analysis: &Analysis, references: &ReferenceGraph, edge: Edge) -> Option<String> {
    match analysis.liveness.state(edge) {
        EdgeState::Followed => None,
        EdgeState::Dead => {
            let status = if analysis.counts().is_symbol(edge.from) {
                "removed"
            } else {
                "dropped"
            };
            Some(format!(
                "its holder is {status}: {}",
                why_dead(analysis, references, edge.from)
            ))
        }
        _ => Some(obstacle(analysis, edge)),
    }
}

/// Why a symbol is removed, as one or two sentences without the last full stop.
pub fn why_removed(analysis: &Analysis, references: &ReferenceGraph, symbol: ItemId) -> String {
    if let Some(reason) = linking::left_out(analysis, symbol) {
        return format!("linking left it out, as {reason}");
    }
    if analysis.collection().no_root_reason(symbol) == NoRootReason::Discarded {
        return no_root_reason(analysis, symbol);
    }
    let cause = why_dead(analysis, references, symbol);
    format!("{cause}. It is no root, since {}", why_no_root(analysis, symbol))
}

/// `retained through …` or `lost: …`.
pub fn why_needed(analysis: &Analysis, ty: ItemId) -> String {
    let first_edge = analysis.collection().first_edge(ty);
    let place = first_edge
        .map(|edge| edges::edge(analysis, edge).text)
        .unwrap_or_default();
    match analysis.collection().type_reason(ty) {
        None => format!("retained through {place}"),
        Some(TypeReason::LeftBehind) => {
            format!("retained through {place}, as the type of the undef or poison that the sweep left there")
        }
        Some(TypeReason::NotSearched(rule)) => {
            format!(
                "lost: it is used by {place}, which the printer misses while `{}` is off",
                rule.name()
            )
        }
    }
}

fn why_alive(analysis: &Analysis, symbol: ItemId) -> String {
    if analysis.liveness.root_reason(symbol).is_some() {
        return start_of_chains(analysis, symbol);
    }
    let chain = first_chain(analysis, symbol);
    let (Some(first), Some(&last)) = (chain.first(), chain.last()) else {
        return "is alive".to_owned();
    };
    let how = match analysis.collection().place(last) {
        Place::SharedSection(section) => {
            format!(
                "because it shares {} with {}",
                short_name(&section),
                analysis.names.display_name(last.from)
            )
        }
        _ => format!("through {}", edges::edge(analysis, last).text),
    };
    let start = analysis.names.display_name(first.from);
    let steps = counted(chain.len(), "step");
    let spared = if analysis.program().capabilities().has_passes {
        "the pass spares"
    } else {
        "no root reaches"
    };
    match (chain.len(), analysis.liveness.is_root(first.from)) {
        (1, true) => format!("is alive {how}, which is a root"),
        (1, false) => format!("is alive {how}, which {spared}"),
        (_, true) => format!("is alive {how}, {steps} from the root {start}"),
        (_, false) => format!("is alive {how}, {steps} from {start}, which {spared}"),
    }
}

/// Why nothing keeps a removed symbol or a dropped type, as a clause.
fn why_dead(analysis: &Analysis, references: &ReferenceGraph, item: ItemId) -> String {
    match dead_end(analysis, references, item) {
        DeadEnd::Blocked(edge) => {
            let place = edges::edge(analysis, edge).text;
            let obstacle = obstacle(analysis, edge);
            if edge.to == item {
                return format!("{place} refers to it, but {obstacle}");
            }
            let top = analysis.names.display_name(edge.to);
            format!("it is reached only through {top}; {place} refers to that, but {obstacle}")
        }
        DeadEnd::Unreferenced(top) if top == item => {
            if let Some(definition) = linking::losing_referrer(analysis, item) {
                format!("only {definition} refers to it")
            } else if references.entering(item).any(|edge| edge.from != item) {
                "only metadata mentions it, which keeps nothing alive".to_owned()
            } else {
                "nothing refers to it".to_owned()
            }
        }
        DeadEnd::Unreferenced(top) => {
            let name = analysis.names.display_name(top);
            match linking::losing_referrer(analysis, top) {
                Some(definition) => {
                    format!("only dead code refers to it, from {name}, and only {definition} uses that")
                }
                None => format!("only dead code refers to it, from {name}, which nothing uses"),
            }
        }
        DeadEnd::Cycle => "only a dead cycle refers to it".to_owned(),
    }
}

/// What stops the collector along an edge, as a clause.
pub fn obstacle(analysis: &Analysis, edge: Edge) -> String {
    let Some(obstacle) = edge.obstacle else {
        return match edge.role {
            Role::Field => "the printer misses the type that holds it",
            _ => "the collector never came to it",
        }
        .to_owned();
    };
    let clause = match obstacle {
        Obstacle::RuleOff(rule) => return format!("the rule `{}` is off", rule.name()),
        Obstacle::FreedTooEarly(rule) => {
            return format!(
                "it was freed before that was lowered, as the rule `{}` is off",
                rule.name()
            );
        }
        Obstacle::NotSearched(rule) => {
            return format!("the printer does not look there while `{}` is off", rule.name());
        }
        Obstacle::StartStopIgnored => "lld lets that keep a section only with -z nostart-stop-gc",
        Obstacle::Recorded { .. } => match analysis.collection().place(edge) {
            Place::Recorded(place) => return place.obstacle,
            _ => "the collector does not follow it",
        },
        Obstacle::Cut => "the reference is cut",
        Obstacle::BlockAddress(_) => "a blockaddress does not keep its function",
        Obstacle::VirtualSlot(_) if analysis.liveness.survives(edge.to) => {
            "only virtual calls keep the functions of this vtable"
        }
        Obstacle::VirtualSlot(_) => "the slot is emptied, as no live virtual call loads it",
        Obstacle::EmptyConstructor(_) => "the entry is dropped, as its constructor does nothing",
        Obstacle::ErasedByReader(_) => "LLVM's reader takes the reference out",
        Obstacle::NeverLoaded(_) => "GlobalOpt deletes the stores to a variable that is never loaded",
        Obstacle::NeverStored(_) => "GlobalOpt folds the loads of a variable that is never stored to",
        Obstacle::AliasResolved(_) => "GlobalOpt puts what an alias stands for in its place",
        Obstacle::Metadata | Obstacle::BindingMetadata => "metadata keeps no symbol alive",
        Obstacle::ConstantDestroyed => "the constant that has the type is gone from there after the sweep",
    };
    clause.to_owned()
}

/// Why a symbol is no root by itself, as a clause.
pub fn no_root_reason(analysis: &Analysis, symbol: ItemId) -> String {
    if let Some(recorded) = analysis.program().recorded(symbol) {
        return recorded.no_root.to_owned();
    }
    match analysis.collection().no_root_reason(symbol) {
        NoRootReason::Linkage => format!("it has {} linkage", linkage(analysis, symbol)),
        NoRootReason::OnlyDeclared => "it is only declared".to_owned(),
        NoRootReason::Internalized => {
            "it is none of the symbols to keep, and so was made internal".to_owned()
        }
        NoRootReason::OnlyKnownToIr => {
            "neither machine code nor a root names it, and so it was made internal".to_owned()
        }
        NoRootReason::NotDeclared => "it does not have \"root\": true".to_owned(),
        NoRootReason::NotExported => "the link neither names nor exports it".to_owned(),
        NoRootReason::Hidden => "it is hidden, and the link does not name it".to_owned(),
        NoRootReason::SectionNotKept => {
            "it is local, and nothing tells the linker to keep its section".to_owned()
        }
        NoRootReason::Discarded => linker::discarded(analysis, symbol),
    }
}

fn why_no_root(analysis: &Analysis, symbol: ItemId) -> String {
    let clause = no_root_reason(analysis, symbol);
    let groups = analysis.groups();
    let Some(comdat) = groups.comdat_of(symbol).map(|comdat| &groups.all[comdat]) else {
        return clause;
    };
    if comdat
        .members
        .iter()
        .any(|&member| analysis.liveness.survives(member))
    {
        return clause;
    }
    let name = short_name(&comdat.name);
    match comdat.kind {
        GroupKind::Section => format!("{clause}, and the rest of its section {name} is dead too"),
        GroupKind::Address => format!("{clause}, and its aliases are dead too"),
        _ => format!("{clause}, and the rest of its comdat ${name} is dead too"),
    }
}

fn linkage(analysis: &Analysis, symbol: ItemId) -> &str {
    analysis.program().details(symbol).linkage.unwrap_or_default()
}
