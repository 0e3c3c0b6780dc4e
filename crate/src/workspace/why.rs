//! Why one symbol or type has its status.

use foldhash::HashSet;

use super::describe::{Describer, size};
use super::{Error, Item, Options, Referrer, Status, Step, Why, Workspace, at_most};
use crate::explain::links::{Hop, Via};
use crate::explain::names::printable;
use crate::explain::wording::name_text;
use crate::explain::{Subject, demangle, least};

/// How many referrers, mentions or members of a cycle are listed.
const LISTED: usize = 12;

impl Workspace {
    /// For what survives, chains from a root. For what does not, why nothing holds it.
    pub fn why(&mut self, name: &str) -> Result<Why, Error> {
        self.why_within(name, 0)
    }

    /// Like [`why`](Self::why), but a chain of more than `steps` loses its middle: see [`Step::skipped`].
    pub fn why_within(&mut self, name: &str, steps: usize) -> Result<Why, Error> {
        self.program.read_all_bodies()?;
        match self.find(name) {
            Ok(subject) => Ok(self.explain(subject, at_most(steps))),
            Err(unknown) => self.explain_vanished(name).ok_or(unknown),
        }
    }

    /// Every function body must have been read.
    pub(super) fn explain(&self, subject: Subject, steps: usize) -> Why {
        let describer = self.describer();
        let (case, graph) = (describer.case, describer.case.graph);
        let chains = case.chains(subject);
        let (mentions, references): (Vec<Hop>, Vec<Hop>) =
            (case.links().toward(graph, subject).map(|link| link.hop)).partition(|hop| {
                hop.from.subject().is_none()
                    || (subject.symbol().is_some() && matches!(hop.via, Via::Mention { .. }))
            });
        let (referrers, referrer_count) = referrers(&describer, &references);
        let cycle = if case.survives(subject) {
            Vec::new()
        } else {
            case.dead_cycle(subject)
        };
        let symbol = subject.symbol();
        let flaws = self
            .analysis
            .flaws
            .iter()
            .filter(|flaw| case.subject_of(flaw) == Some(subject));
        Why {
            item: describer.item(subject),
            demangled: describer.demangled(subject),
            reason: case.reason(subject),
            paths: chains
                .iter()
                .map(|chain| path(&describer, &chain.hops, steps))
                .collect(),
            roots: chains.iter().map(|chain| describer.root(chain.root)).collect(),
            referrers,
            referrer_count,
            cycle: cycle
                .into_iter()
                .take(LISTED)
                .map(|member| describer.item(member))
                .collect(),
            mentions: mentions
                .into_iter()
                .take(LISTED)
                .map(|hop| describer.step(hop))
                .collect(),
            linking: case.linking(subject),
            merged_into: describer.merged_into(subject).map(|into| describer.item(into)),
            vanished_in: None,
            linkage: symbol
                .map(|symbol| describer.linkage(symbol).to_owned())
                .filter(|linkage| !linkage.is_empty()),
            comdat: symbol
                .and_then(|symbol| graph.symbols[symbol].comdat)
                .map(|it| name_text(graph, graph.comdats[it].name)),
            shape: if let Subject::Type(ty) = subject {
                Some(case.naming.shape(ty))
            } else {
                None
            },
            span: self.program.span(subject.span(graph)),
            source: symbol.and_then(|symbol| describer.source_line(symbol, None)),
            own: symbol.map(|symbol| size(case.keeping().own(graph, symbol))),
            retained: symbol
                .and_then(|symbol| case.keeping().retained(symbol))
                .map(size),
            findings: flaws.take(LISTED).map(|flaw| describer.finding(flaw)).collect(),
        }
    }

    /// For a symbol that only an earlier dump of a pass log has: its explanation in the last such dump.
    fn explain_vanished(&self, name: &str) -> Option<Why> {
        let wanted = name.trim_start_matches('@').trim_matches('"');
        let vanished = self.program.stages.vanished(|spelling| {
            let bare = spelling.trim_start_matches('@').trim_matches('"');
            bare == wanted
                || demangle::demangle(bare.as_bytes())
                    .is_some_and(|it| it.path == wanted || it.full == wanted)
        })?;
        let options = Options {
            stage: Some(vanished.stage - 1),
            cuts: Vec::new(),
            ..self.options.clone()
        };
        let earlier = Self::open(self.inputs().to_vec(), &options).ok()?;
        let subject = earlier.find(&vanished.name).ok()?;
        let why = earlier.explain(subject, 1);
        let before = if why.item.status == Status::Alive {
            "In the dump before it was still in use, so its users were rewritten or it was inlined since."
                .to_owned()
        } else {
            let cause = why
                .reason
                .split_once(" is removed: ")
                .map_or(why.reason.as_str(), |(_, cause)| cause);
            format!("It was already dead in the dump before: {cause}")
        };
        let (called, when) = (
            earlier.program.naming().called(subject),
            printable(
                &crate::wording::diagnostics::vanished_when(&vanished.when),
                usize::MAX,
            ),
        );
        Some(Why {
            reason: format!("{called} vanished {when}. {before}"),
            item: Item {
                status: Status::Removed,
                root: false,
                ..why.item
            },
            vanished_in: self.stage(vanished.stage),
            paths: Vec::new(),
            roots: Vec::new(),
            retained: None,
            ..why
        })
    }
}

fn path(describer: &Describer, hops: &[Hop], most: usize) -> Vec<Step> {
    let skipped = hops.len().saturating_sub(most);
    let (head, tail) = (
        &hops[..hops.len().min(most) / 2],
        &hops[hops.len().min(most) / 2 + skipped..],
    );
    let mut steps: Vec<Step> = head.iter().chain(tail).map(|&hop| describer.step(hop)).collect();
    if let Some(after_gap) = steps.get_mut(head.len()) {
        after_gap.skipped = skipped;
    }
    steps
}

/// The holders whose references matter most, and how many holders there are.
fn referrers(describer: &Describer, hops: &[Hop]) -> (Vec<Referrer>, usize) {
    let case = describer.case;
    let rank = |(index, &hop): (usize, &Hop)| {
        (
            case.state(hop),
            hop.from.symbol().and_then(|it| case.moment(it)),
            index,
        )
    };
    let mut listed = HashSet::default();
    let best = least(hops.iter().enumerate().map(rank).collect(), 2 * LISTED)
        .into_iter()
        .map(|(_, _, index)| hops[index]);
    let referrers = best
        .filter(|hop| listed.insert(hop.from))
        .take(LISTED)
        .filter_map(|hop| {
            let (reason, rule) = case.why_not_followed(hop).unzip();
            let rule = rule.flatten().map(|rule| rule.name().to_owned());
            Some(Referrer {
                item: describer.item(hop.from.subject()?),
                step: describer.step(hop),
                reason,
                rule,
            })
        });
    (
        referrers.collect(),
        hops.chunk_by(|a, b| a.from == b.from).count(),
    )
}
