//! Where the size is: by symbol, as a tree, and by group.

use crate::api::context::Context;
use crate::api::{Error, GroupBy, Namespace, Retainer, SizeGroup, Top, TopQuery, TreeRow, at_most};
use crate::base::threads;
use crate::diagnostic::QuestionProblem;
use crate::liveness::{ItemId, Measure, Size};
use crate::query::namespaces;
use crate::query::partition::{By, PartId, PartName, Partition, WHOLE};
use crate::query::tree::{self, Content, Row};
use crate::wording;

/// How many symbols are kept at each end of a long run.
const RUN_END: usize = 10;
/// Unless all groups are asked for, one inside another is listed if it has one part in this many of the total.
const SMALLEST_INNER_SHARE: u64 = 25;
/// Then a group inside another is also named after one inside it that has this many percent of it.
const NEARLY_ALL: u128 = 90;

pub fn top(context: &Context, query: &TopQuery) -> Result<Top, Error> {
    let analysis = context.analysis();
    let measure = context.measure(query.measure)?;
    threads::both(
        || query.by.map(|by| analysis.partition(by.into())),
        || analysis.retention().dominators(),
    );
    let retention = analysis.retention();
    let limit = at_most(query.limit);
    let mut top = Top {
        symbols: Vec::new(),
        namespaces: Vec::new(),
        tree: Vec::new(),
        groups: Vec::new(),
        by: query.by,
        measure: measure.into(),
        total: context.size(retention.total()),
        unexplained: analysis.unexplained().map(|size| context.size(size)),
        note: wording::sizes::what_sizes_mean(analysis),
        caveats: context.caveats(),
    };
    for (symbol, retained) in retention.largest(measure, analysis.counts().symbols(), limit) {
        top.symbols.push(Retainer {
            item: context.item(symbol),
            retained: context.size(retained),
            own: context.size(retention.own(symbol)),
        });
    }

    let wants_tree = query.tree || query.under.is_some();
    if wants_tree {
        let under = query.under.as_deref().map(|name| alive_symbol(context, name));
        let rows = tree::rows(retention, under.transpose()?, measure, limit);
        top.tree = rows.iter().map(|row| tree_row(context, row, measure)).collect();
    }
    if let Some(by) = query.by {
        let groups = Groups {
            context,
            partition: analysis.partition(by.into()),
            by,
            measure,
            limit,
        };
        top.groups = groups.outermost();
    }
    // Namespaces need every name demangled, which takes longer than all the rest.
    if !wants_tree && query.by.is_none() {
        top.namespaces = outermost_namespaces(context, measure, limit);
    }
    Ok(top)
}

fn alive_symbol(context: &Context, name: &str) -> Result<ItemId, Error> {
    let item = context.find(name)?;
    match context.analysis().retention().retained(item) {
        Some(_) => Ok(item),
        None => Err(QuestionProblem::NotAlive(name.to_owned()).into()),
    }
}

fn outermost_namespaces(context: &Context, measure: Measure, limit: usize) -> Vec<Namespace> {
    let mut all = namespaces::outermost(context.analysis());
    all.sort_by_key(|namespace| std::cmp::Reverse(namespace.retained.rank(measure)));
    let describe = |namespace: namespaces::Namespace| Namespace {
        name: namespace.name,
        retained: context.size(namespace.retained),
        own: context.size(namespace.own),
    };
    all.into_iter().take(limit).map(describe).collect()
}

fn tree_row(context: &Context, row: &Row, measure: Measure) -> TreeRow {
    let analysis = context.analysis();
    let retained = context.size(row.retained);
    let run = match &row.content {
        Content::Run(run) => run,
        &Content::Rest(count) => {
            return TreeRow {
                depth: row.depth,
                label: wording::sizes::rest(count),
                run: Vec::new(),
                count,
                retained,
                own: retained,
            };
        }
    };
    let mut listed = run.clone();
    if listed.len() > 2 * RUN_END {
        listed.drain(RUN_END..run.len() - RUN_END);
    }
    let own = run.iter().map(|&symbol| analysis.retention().own(symbol));
    TreeRow {
        depth: row.depth,
        label: wording::groups::run(analysis, run, measure),
        run: listed.into_iter().map(|symbol| context.item(symbol)).collect(),
        count: run.len(),
        retained,
        own: context.size(own.sum()),
    }
}

struct Groups<'a> {
    context: &'a Context,
    partition: &'a Partition,
    by: GroupBy,
    measure: Measure,
    limit: usize,
}

impl Groups<'_> {
    /// The largest, and one for the rest, so that they add up.
    fn outermost(&self) -> Vec<SizeGroup> {
        let mut listed = self.partition.ranked_children(WHOLE, self.measure);
        let is_apart = |&mut part: &mut PartId| self.partition.parts[part].name == PartName::NotGeneric;
        let apart = listed.pop_if(is_apart);
        let is_worth_a_row = |&&part: &&PartId| self.limit == usize::MAX || self.amount(part) > 0;
        let mut rows = listed.iter().take(self.limit).take_while(is_worth_a_row).count();
        if self.amount(WHOLE) == 0 || listed.len() == rows + 1 && rows < self.limit {
            rows = listed.len().min(self.limit);
        }
        let rest = listed.split_off(rows);

        let mut groups: Vec<SizeGroup> = listed.into_iter().map(|part| self.group(part)).collect();
        if !rest.is_empty() {
            let own: Size = rest.iter().map(|&part| self.partition.parts[part].own).sum();
            let members = rest.iter().flat_map(|&part| self.partition.symbols_in(part));
            let retained = self.context.analysis().retention().retained_by(members.collect());
            groups.push(SizeGroup {
                name: wording::groups::rest(rest.len()),
                own: self.context.size(own),
                retained: self.context.size(retained),
                copies: None,
                groups: Vec::new(),
            });
        }
        groups.extend(apart.map(|part| self.group(part)));
        groups
    }

    /// Parts are only a few levels deep.
    fn group(&self, id: PartId) -> SizeGroup {
        let part = &self.partition.parts[id];
        let mut inner = self.partition.ranked_children(id, self.measure);
        if self.limit != usize::MAX {
            inner.retain(|&child| self.amount(child) > self.amount(WHOLE) / SMALLEST_INNER_SHARE);
            inner.truncate(self.limit);
        }
        let is_template = self.by == GroupBy::Generic && matches!(part.name, PartName::Other(_));
        SizeGroup {
            name: wording::groups::name(self.context.analysis(), &part.name),
            own: self.context.size(part.own),
            retained: self.context.size(part.retained),
            copies: is_template.then_some(part.members),
            groups: inner
                .into_iter()
                .map(|child| self.inner_group(id, child))
                .collect(),
        }
    }

    /// `backtrace::symbolize::gimli` in one row, and not in three with nearly the same figures.
    fn inner_group(&self, parent: PartId, child: PartId) -> SizeGroup {
        let mut innermost = child;
        while self.limit != usize::MAX
            && let Some(&largest) = self.partition.ranked_children(innermost, self.measure).first()
            && u128::from(self.amount(largest)) * 100 >= u128::from(self.amount(child)) * NEARLY_ALL
        {
            innermost = largest;
        }
        SizeGroup {
            name: wording::groups::path_within(self.context.analysis(), self.partition, parent, innermost),
            ..self.group(innermost)
        }
    }

    fn amount(&self, part: PartId) -> u64 {
        self.partition.parts[part].own.get(self.measure)
    }
}

impl From<GroupBy> for By {
    fn from(by: GroupBy) -> Self {
        match by {
            GroupBy::Crate => Self::Crate,
            GroupBy::File => Self::File,
            GroupBy::Object => Self::Object,
            GroupBy::Section => Self::Section,
            GroupBy::Generic => Self::Generic,
            GroupBy::Symbol => Self::Symbol,
        }
    }
}
