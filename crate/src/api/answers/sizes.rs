//! Retained sizes, and cuts.

use crate::api::context::Context;
use crate::api::{Cuts, Error, ProposedCut, at_most};
use crate::base::printable;
use crate::diagnostic::QuestionProblem;
use crate::liveness::ItemId;
use crate::query::cuts::{self, Plan, Proposal};
use crate::wording;

const LISTED_ROOTS: usize = 10;

pub fn cuts(context: &Context, glob: &str) -> Result<Cuts, Error> {
    let analysis = context.analysis();
    let mut matches = symbols_meant_by(context, glob)?;
    matches.retain(|&symbol| analysis.liveness.survives(symbol));
    let plan = cuts::freeing(analysis, &matches);
    let message = wording::sizes::plan(analysis, &printable(glob, usize::MAX), &matches, &plan);
    let mut answer = answer(context, message, &[]);
    answer.matched = matches.len();
    match plan {
        Plan::Cut { .. } if matches.is_empty() => {}
        Plan::Cut { proposals, frees } => {
            answer.cuts = proposals
                .iter()
                .map(|proposal| proposed_cut(context, proposal))
                .collect();
            answer.frees = Some(context.size(frees));
        }
        Plan::Blocked(roots) => {
            answer.blocked_by = roots
                .iter()
                .take(LISTED_ROOTS)
                .map(|&root| context.root(root))
                .collect();
        }
    }
    Ok(answer)
}

pub fn best_cuts(context: &Context, limit: usize) -> Cuts {
    let proposals = cuts::best(context.analysis(), at_most(limit));
    answer(context, wording::sizes::best_cut(&proposals), &proposals)
}

/// What a GLOB matches or, failing that, what it means as a NAME.
fn symbols_meant_by(context: &Context, glob: &str) -> Result<Vec<ItemId>, Error> {
    let names = &context.analysis().names;
    let mut matches = names.matching(glob);
    matches.retain(|&item| names.counts().is_symbol(item));
    if !matches.is_empty() {
        return Ok(matches);
    }
    match names.find(glob) {
        Ok(item) if names.counts().is_symbol(item) => Ok(vec![item]),
        _ => Err(Error::from(QuestionProblem::UnmatchedGlob {
            glob: glob.to_owned(),
            candidates: names
                .suggestions(glob)
                .into_iter()
                .map(|item| names.readable_id(item))
                .collect(),
        })),
    }
}

fn answer(context: &Context, message: String, proposals: &[Proposal]) -> Cuts {
    Cuts {
        cuts: proposals
            .iter()
            .map(|proposal| proposed_cut(context, proposal))
            .collect(),
        message,
        matched: 0,
        frees: None,
        blocked_by: Vec::new(),
        caveats: context.caveats(),
    }
}

fn proposed_cut(context: &Context, proposal: &Proposal) -> ProposedCut {
    ProposedCut {
        step: context.step(proposal.bundle.edge),
        references: proposal.bundle.count as usize,
        frees: context.size(proposal.frees),
    }
}
