//! What to cut: the exits from the user's own code, and the fewest or best cuts anywhere.

use super::exits;
use crate::api::context::Context;
use crate::api::{Cuts, CutsQuery, Error, ProposedCut, at_most};
use crate::base::{printable, threads};
use crate::liveness::{Measure, Size};
use crate::query::cuts::{self, Plan, Proposal};
use crate::query::exits::{Exit, Exits, Strand};
use crate::query::matches::Matches;
use crate::wording;

const LISTED_ROOTS: usize = 10;

/// Of a chain that keeps a match whatever is edited.
const MOST_STEPS: usize = 20;

pub fn cuts(context: &Context, query: &CutsQuery) -> Result<Cuts, Error> {
    let measure = context.measure(query.measure)?;
    let limit = at_most(query.limit);
    let mut answer = match &query.glob {
        Some(glob) => freeing(context, glob, measure, limit)?,
        None => best(context, measure, limit),
    };
    let is_own_given = !context.analysis().own_globs().is_empty();
    answer.shows_exits = is_own_given || do_exits_tell_more(context, &answer);
    answer.shows_cuts = !answer.shows_exits || (!is_own_given && has_better_cuts(&answer));
    if query.glob.is_none() && answer.shows_exits && answer.shows_cuts {
        answer.message = format!("{} {}", wording::exits::MORE_INSIDE_OWN_CODE, answer.message);
    }
    Ok(answer)
}

/// They do not in one module of IR without source lines, if the other cuts are the user's to make too.
fn do_exits_tell_more(context: &Context, answer: &Cuts) -> bool {
    let is_one_module = context.analysis().program().sources().len() == 1;
    let is_one_module_of_ir = is_one_module && answer.total.file_bytes.is_none();
    let has_lines = answer.exits.iter().any(|exit| exit.step.own_line.is_some());
    !answer.exits.is_empty() && (!is_one_module_of_ir || has_lines || !are_all_own(&answer.cuts))
}

/// Whether cuts higher up in own code do more than the exits, which are all at its border.
fn has_better_cuts(answer: &Cuts) -> bool {
    if answer.exits_free.is_some() {
        return are_all_own(&answer.cuts) && answer.cuts.len() < answer.exit_count;
    }
    let gain = |size: crate::api::Size| size.get(answer.measure);
    let best_exit = answer.exits.first().map_or(0, |exit| gain(exit.frees));
    let is_better = |cut: &ProposedCut| cut.step.in_own_code && gain(cut.frees) > best_exit;
    answer.cuts.iter().any(is_better)
}

fn are_all_own(cuts: &[ProposedCut]) -> bool {
    !cuts.is_empty() && cuts.iter().all(|cut| cut.step.in_own_code)
}

fn freeing(context: &Context, glob: &str, measure: Measure, limit: usize) -> Result<Cuts, Error> {
    let analysis = context.analysis();
    let (matches, _) = threads::both(
        || exits::find_matches(context, glob),
        || analysis.retention().dominators(),
    );
    let matches = matches?;
    let glob = printable(glob, usize::MAX);
    let (found, region) = Exits::toward(analysis, &matches.goals());
    let order = found.by_gain(measure);

    let mut answer = with_exits(context, &found, &order, measure, limit);
    answer.matched = matches.alive.len();
    answer.exit_message =
        wording::exits::what_they_keep(&found, &glob, analysis.retention().total(), measure);
    answer.exits_free = Some(context.size(found.frees));
    answer.kept_anyway = exits::kept_anyway(context, &matches, &found, &region, measure, MOST_STEPS);
    answer.notes = exits::notes(context, &found, Some(&matches));
    if analysis.own_globs().is_empty() || matches.goals().is_empty() {
        add_fewest_cuts(&mut answer, context, &glob, &matches, measure);
        return Ok(answer);
    }
    answer.message = format!("{}.", answer.exit_message);
    answer.frees = answer.exits_free;
    for &exit in &order {
        let exit = &found.all[exit];
        let cuttable = exit.strands.iter().filter(|strand| strand.edge.is_cuttable());
        answer
            .cuts
            .extend(cuttable.map(|strand| exit_as_cut(context, exit, strand)));
    }
    Ok(answer)
}

fn add_fewest_cuts(answer: &mut Cuts, context: &Context, glob: &str, matches: &Matches, measure: Measure) {
    let analysis = context.analysis();
    let plan = cuts::freeing(analysis, &matches.alive, measure);
    answer.message = wording::sizes::plan(analysis, glob, &matches.alive, &plan);
    match plan {
        Plan::Cut { .. } if matches.alive.is_empty() => {}
        Plan::Cut { proposals, frees } => {
            answer.cuts = proposed_cuts(context, &proposals);
            answer.frees = Some(context.size(frees));
        }
        Plan::Blocked(roots) => {
            let listed = roots.iter().take(LISTED_ROOTS);
            answer.blocked_by = listed.map(|&root| context.root(root)).collect();
        }
    }
}

fn best(context: &Context, measure: Measure, limit: usize) -> Cuts {
    let analysis = context.analysis();
    let found = Exits::everywhere(analysis);
    let mut order = found.by_gain(measure);
    order.retain(|&exit| found.all[exit].frees.get(measure) > 0);

    let mut answer = with_exits(context, &found, &order, measure, limit);
    let best = order.first().map(|&exit| &found.all[exit]);
    answer.exit_message = wording::exits::best_edits(best, analysis.retention().total(), measure);
    if best.is_some() || !analysis.own_globs().is_empty() {
        answer.notes = exits::notes(context, &found, None);
    }
    if analysis.own_globs().is_empty() {
        let proposals = cuts::best(analysis, limit, measure);
        answer.message = wording::sizes::best_cut(&proposals);
        answer.cuts = proposed_cuts(context, &proposals);
        return answer;
    }
    answer.message = format!("{}.", answer.exit_message);
    for &exit in order.iter().take(limit) {
        let exit = &found.all[exit];
        answer.cuts.push(exit_as_cut(context, exit, &exit.strands[0]));
    }
    answer
}

/// An answer with the exits of `order`, and as yet without cuts and sentences.
fn with_exits(context: &Context, found: &Exits, order: &[usize], measure: Measure, limit: usize) -> Cuts {
    let listed = order.iter().take(limit);
    Cuts {
        cuts: Vec::new(),
        message: String::new(),
        matched: 0,
        frees: None,
        blocked_by: Vec::new(),
        exits: listed
            .map(|&exit| exits::exit(context, &found.all[exit]))
            .collect(),
        shows_exits: false,
        shows_cuts: false,
        exit_count: order.len(),
        exit_message: String::new(),
        exits_free: None,
        shared_targets: exits::shared_targets(context, found, measure),
        kept_anyway: None,
        total: context.size(context.analysis().retention().total()),
        measure: measure.into(),
        notes: Vec::new(),
        caveats: context.caveats(),
    }
}

fn proposed_cuts(context: &Context, proposals: &[Proposal]) -> Vec<ProposedCut> {
    let describe = |proposal: &Proposal| ProposedCut {
        step: context.step(proposal.bundle.edge),
        references: proposal.bundle.count as usize,
        frees: context.size(proposal.frees),
    };
    proposals.iter().map(describe).collect()
}

/// What an exit frees is put down to its first strand.
fn exit_as_cut(context: &Context, exit: &Exit, strand: &Strand) -> ProposedCut {
    let is_first = strand.index == exit.strands[0].index;
    ProposedCut {
        step: context.step(strand.edge),
        references: strand.count as usize,
        frees: context.size(if is_first { exit.frees } else { Size::default() }),
    }
}
