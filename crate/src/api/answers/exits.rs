//! Exits as wire types, and `why` for many symbols.

use std::cmp::Reverse;

use super::why::path;
use crate::api::context::Context;
use crate::api::{Cut, Error, Exit, ExitChain, Item, KeptAnyway, SharedTarget, WhyAll, at_most};
use crate::base::printable;
use crate::diagnostic::QuestionProblem;
use crate::liveness::{ItemId, Measure, Size};
use crate::query::chains::first_chain;
use crate::query::exits::{self, Exits, Region};
use crate::query::least;
use crate::query::matches::Matches;
use crate::wording;

/// How many matches, other targets of an exit, or locations of a shared target are listed.
const LISTED: usize = 10;
const LISTED_CHAINS: usize = 3;
const LISTED_SHARED_TARGETS: usize = 5;

pub fn why_all(context: &Context, glob: &str, limit: usize, steps: usize) -> Result<WhyAll, Error> {
    let analysis = context.analysis();
    let measure = context.measure(None)?;
    let matches = find_matches(context, glob)?;
    let (exits, region) = Exits::toward(analysis, &matches.goals());
    let size = own_size(context, &matches.alive);
    let glob = printable(glob, usize::MAX);
    let listed = exits.all.iter().take(at_most(limit));
    Ok(WhyAll {
        reason: wording::exits::why_all(&glob, &matches, size, exits.all.len(), measure),
        glob,
        matched: matches.alive.len(),
        removed: matches.all.len() - matches.alive.len(),
        size: context.size(size),
        items: largest(context, &matches.all, measure),
        exits: listed
            .map(|exit| exit_chain(context, exit, &region, at_most(steps)))
            .collect(),
        exit_count: exits.all.len(),
        kept_anyway: kept_anyway(context, &matches, &exits, &region, measure, at_most(steps)),
        measure: measure.into(),
        notes: notes(context, &exits, Some(&matches)),
        caveats: context.caveats(),
    })
}

pub fn means_many(context: &Context, text: &str) -> bool {
    let has_wildcards = text.contains(['*', '?']) && Matches::of_glob(context.analysis(), text).is_some();
    has_wildcards || Matches::of_namespace(context.analysis(), text).is_some()
}

pub fn find_matches(context: &Context, glob: &str) -> Result<Matches, Error> {
    let names = &context.analysis().names;
    Matches::find(context.analysis(), glob).ok_or_else(|| {
        let near = names.suggestions(glob).into_iter();
        Error::from(QuestionProblem::UnmatchedGlob {
            glob: glob.to_owned(),
            candidates: near.map(|item| names.readable_id(item)).collect(),
        })
    })
}

pub fn exit(context: &Context, exit: &exits::Exit) -> Exit {
    let analysis = context.analysis();
    let first = exit.strands[0].edge;
    let mut other_targets = Vec::new();
    for strand in &exit.strands {
        let target = strand.edge.to;
        if other_targets.len() < LISTED && target != first.to && !other_targets.contains(&target) {
            other_targets.push(target);
        }
    }
    Exit {
        step: context.step(first),
        location: wording::exits::location(analysis, exit),
        surroundings: wording::exits::surroundings(analysis, exit),
        references: exit.strands.iter().map(|strand| strand.count as usize).sum(),
        other_targets: other_targets.into_iter().map(|item| context.item(item)).collect(),
        frees: context.size(exit.frees),
        cuts: cuts_that_try(context, exit).unwrap_or_default(),
    }
}

/// The ones that free most, unless one of their exits frees as much alone.
pub fn shared_targets(context: &Context, exits: &Exits, measure: Measure) -> Vec<SharedTarget> {
    let mut ranked = Vec::new();
    for (index, shared) in exits.shared.iter().enumerate() {
        let frees = shared.frees.get(measure);
        if shared
            .exits
            .iter()
            .all(|&exit| exits.all[exit].frees.get(measure) < frees)
        {
            ranked.push((Reverse(frees), index));
        }
    }
    let location = |&exit: &usize| wording::exits::location(context.analysis(), &exits.all[exit]);
    let describe = |shared: &exits::SharedTarget| SharedTarget {
        item: context.item(shared.target),
        exits: shared.exits.len(),
        locations: shared.exits.iter().take(LISTED).map(location).collect(),
        frees: context.size(shared.frees),
    };
    let best = least(ranked, LISTED_SHARED_TARGETS).into_iter();
    best.map(|(_, index)| describe(&exits.shared[index])).collect()
}

pub fn kept_anyway(
    context: &Context,
    matches: &Matches,
    exits: &Exits,
    region: &Region,
    measure: Measure,
    most_steps: usize,
) -> Option<KeptAnyway> {
    let analysis = context.analysis();
    let mut kept = matches.alive.clone();
    kept.retain(|&symbol| exits.leave_alive(symbol));
    if kept.is_empty() {
        return None;
    }
    let size = own_size(context, &kept);
    let mut roots = region.roots(analysis);
    roots.truncate(LISTED_CHAINS);
    let way_from = |&root: &ItemId| path(context, &region.way_from(analysis, root), most_steps);
    Some(KeptAnyway {
        message: wording::exits::kept_anyway(kept.len(), matches.alive.len(), size, measure),
        count: kept.len(),
        size: context.size(size),
        items: largest(context, &kept, measure),
        paths: roots.iter().map(way_from).collect(),
        roots: roots.iter().map(|&root| context.root(root)).collect(),
    })
}

pub fn notes(context: &Context, exits: &Exits, matches: Option<&Matches>) -> Vec<String> {
    let analysis = context.analysis();
    let is_own_and_alive = |symbol| analysis.liveness.survives(symbol) && analysis.is_own(symbol);
    let mut notes = Vec::new();
    if exits.all.is_empty() {
        if !analysis.counts().symbols().any(is_own_and_alive) {
            notes.push(wording::exits::NO_OWN_CODE.to_owned());
        }
    } else if analysis.program().capabilities().has_sigils && exits.all.iter().all(|exit| exit.line.is_none())
    {
        notes.push(wording::exits::NO_LINES.to_owned());
    }
    notes.extend(matches.and_then(|matches| wording::exits::stand_ins(analysis, matches)));
    notes
}

fn exit_chain(context: &Context, found: &exits::Exit, region: &Region, most_steps: usize) -> ExitChain {
    let analysis = context.analysis();
    let edge = found.strands[0].edge;
    let before = first_chain(analysis, edge.from);
    ExitChain {
        exit: exit(context, found),
        root: context.root(before.first().unwrap_or(&edge).from),
        before: path(context, &before, most_steps),
        after: path(context, &region.way_from(analysis, edge.to), most_steps),
    }
}

fn cuts_that_try(context: &Context, exit: &exits::Exit) -> Option<Vec<Cut>> {
    let analysis = context.analysis();
    let cut = |strand: &exits::Strand| {
        let bundle = analysis.retention().cuttable_bundle(strand.index)?;
        let (from, to) = (strand.edge.from, strand.edge.to);
        (bundle.count == strand.count).then(|| Cut::new(analysis.names.id(from), analysis.names.id(to)))
    };
    exit.strands.iter().map(cut).collect()
}

fn own_size(context: &Context, symbols: &[ItemId]) -> Size {
    let retention = context.analysis().retention();
    symbols.iter().map(|&symbol| retention.own(symbol)).sum()
}

/// A removed symbol counts as nothing.
fn largest(context: &Context, symbols: &[ItemId], measure: Measure) -> Vec<Item> {
    let retention = context.analysis().retention();
    let rank = |&symbol: &ItemId| (Reverse(retention.own(symbol).rank(measure)), symbol);
    let largest = least(symbols.iter().map(rank).collect(), LISTED).into_iter();
    largest.map(|(_, symbol)| context.item(symbol)).collect()
}
