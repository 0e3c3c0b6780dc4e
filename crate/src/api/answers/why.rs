//! Why one symbol or type has its status.

use std::cmp::Reverse;

use super::report::stage;
use crate::api::context::Context;
use crate::api::{Error, Options, Page, Referrer, SourceLine, Status, Step, Why, at_most};
use crate::base::threads;
use crate::liveness::{Edge, EdgeState, ItemId};
use crate::query::chains::{Chain, chains};
use crate::query::dead_code::dead_cycle;
use crate::query::{self, Analysis, ReferenceGraph};
use crate::wording;

/// How many referrers, mentions, findings or members of a cycle are listed.
const LISTED: usize = 12;
/// For how many steps of a chain the lines are read beforehand.
const MOST_OPENED: usize = 50;

pub fn why(context: &Context, name: &str, steps: usize) -> Result<Why, Error> {
    let analysis = context.analysis();
    let (found, _) = threads::both(
        || context.find(name).inspect(|&item| prepare(analysis, item)),
        || analysis.retention(),
    );
    let mut why = match found {
        Ok(item) => explain(
            context,
            context.references_to_explain(item)?,
            item,
            at_most(steps),
        ),
        Err(unknown) => explain_vanished(context, name).ok_or(unknown)?,
    };
    why.caveats = context.caveats();
    Ok(why)
}

/// Works out what `explain` needs beside the retention graph, which another thread builds meanwhile.
fn prepare(analysis: &Analysis, item: ItemId) {
    // An error comes again when the references are asked for.
    _ = analysis.references_to_explain(item);
    analysis.timeline();
}

/// Without the caveats, which an answer gives only once.
pub fn explain(context: &Context, references: &ReferenceGraph, item: ItemId, most_steps: usize) -> Why {
    let analysis = context.analysis();
    let program = analysis.program();
    let details = program.details(item);
    let is_symbol = analysis.counts().is_symbol(item);
    let chains = chains(analysis, references, item);
    let ((retained, linking), ()) = threads::both(
        || {
            (
                analysis.retention().retained_by_one(item),
                wording::linking::sentences(analysis, item),
            )
        },
        || open_debug_information(analysis, &chains),
    );
    let referrers = referrers(context, references, item, 0, LISTED);
    let mentions = query::referrers::mentions(analysis, references, item);
    let cycle = if analysis.liveness.survives(item) {
        Vec::new()
    } else {
        dead_cycle(analysis, references, item)
    };
    let findings = analysis.liveness.findings().iter();
    let findings = findings.filter(|finding| analysis.item_of(finding) == Some(item));
    let definition_line = if is_symbol {
        program.definition_line(item).filter(|frame| frame.line > 0)
    } else {
        None
    };
    Why {
        item: context.item(item),
        demangled: context.demangled(item),
        reason: wording::reasons::verdict(analysis, references, item),
        paths: chains
            .iter()
            .map(|chain| path(context, &chain.edges, most_steps))
            .collect(),
        roots: chains.iter().map(|chain| context.root(chain.root)).collect(),
        referrers: referrers.rows,
        referrer_count: referrers.total,
        cycle: cycle
            .into_iter()
            .take(LISTED)
            .map(|member| context.item(member))
            .collect(),
        mentions: mentions.take(LISTED).map(|edge| context.step(edge)).collect(),
        linking,
        merged_into: details.merged_into.map(|into| context.item(into)),
        vanished_in: None,
        linkage: details.linkage.map(str::to_owned),
        comdat: details.comdat.map(wording::short_name),
        section: program
            .machine_symbol(item)
            .and_then(|symbol| symbol.section)
            .map(wording::short_name),
        shape: (!is_symbol).then(|| program.shape(item)),
        span: context.span(program.item(item).span),
        source: definition_line.map(SourceLine::from),
        own: is_symbol.then(|| context.size(references.size(analysis, item))),
        retained: retained.map(|size| context.size(size)),
        findings: findings
            .take(LISTED)
            .map(|finding| context.finding(finding))
            .collect(),
        caveats: Vec::new(),
    }
}

/// The first line of each module takes long, and the later ones do not.
fn open_debug_information(analysis: &Analysis, chains: &[Chain]) {
    let module_of = |edge: &Edge| analysis.names.module_of(edge.from);
    let steps = chains
        .iter()
        .flat_map(|chain| chain.edges.iter().take(MOST_OPENED));
    let mut edges: Vec<Edge> = steps
        .filter(|edge| analysis.program().is_function_definition(edge.from))
        .copied()
        .collect();
    // The largest module starts first.
    edges.sort_by_key(|edge| {
        (
            Reverse(analysis.program().sources()[module_of(edge)].bytes.len()),
            module_of(edge),
        )
    });
    edges.dedup_by_key(|edge| module_of(edge));
    threads::warm_up(&edges, |&edge| _ = analysis.collection().frames(edge));
}

pub fn referrers(
    context: &Context,
    references: &ReferenceGraph,
    item: ItemId,
    offset: usize,
    limit: usize,
) -> Page<Referrer> {
    let analysis = context.analysis();
    let edges = query::referrers::referrers(analysis, references, item);
    Page::of(edges.into_iter(), offset, limit, |edge| {
        let rule = match analysis.liveness.state(edge) {
            EdgeState::Followed | EdgeState::Dead => None,
            _ => edge.obstacle.and_then(|obstacle| obstacle.rule()),
        };
        Referrer {
            item: context.item(edge.from),
            step: context.step(edge),
            reason: wording::reasons::why_not_followed(analysis, references, edge),
            rule: rule.map(|rule| rule.name().to_owned()),
        }
    })
}

/// A chain of more than `most_steps` loses its middle.
pub fn path(context: &Context, edges: &[Edge], most_steps: usize) -> Vec<Step> {
    let skipped = edges.len().saturating_sub(most_steps);
    let gap = edges.len().min(most_steps) / 2;
    let shown = edges[..gap].iter().chain(&edges[gap + skipped..]);
    let mut steps: Vec<Step> = shown.map(|&edge| context.step(edge)).collect();
    if let Some(after_gap) = steps.get_mut(gap) {
        after_gap.skipped = skipped;
    }
    steps
}

/// For a symbol that only an earlier dump of a pass log has: its explanation in the last such dump.
fn explain_vanished(context: &Context, name: &str) -> Option<Why> {
    let vanished = &context.loaded.vanished()?.find(name)?.dumped;
    let options = Options {
        stage: Some(vanished.stage - 1),
        cuts: Vec::new(),
        ..context.options.clone()
    };
    let earlier = context.with_options(&options).ok()?;
    let references = earlier.references().ok()?;
    let symbol = earlier.find(&vanished.name).ok()?;
    let when = wording::diagnostics::vanished_when(&vanished.when);

    let mut why = explain(&earlier, references, symbol, 1);
    why.reason = wording::summary::vanished(earlier.analysis(), references, symbol, &when);
    why.item.status = Status::Removed;
    why.item.root = false;
    why.vanished_in = stage(context, vanished.stage);
    why.paths.clear();
    why.roots.clear();
    why.retained = None;
    Some(why)
}
