//! Sorted and filtered lists of symbols and types, a window at a time.

use super::describe::{Describer, size};
use super::{Error, Item, Page, SortKey, SymbolRow, TableQuery, TypeRow, Workspace, at_most};
use crate::explain::keeping::Amount;
use crate::explain::{Subject, least};
use crate::llvm::ir::{StructId, SymbolId};

impl Workspace {
    /// A window of the table of symbols.
    pub fn symbols(&mut self, query: &TableQuery) -> Result<Page<SymbolRow>, Error> {
        self.program.read_all_bodies()?;
        let describer = self.describer();
        let keeping = describer.case.keeping();
        Ok(window(&describer, query, Subject::symbol, |symbol: SymbolId| {
            SymbolRow {
                item: describer.item(symbol),
                demangled: describer.demangled(symbol.into()),
                linkage: describer.linkage(symbol).to_owned(),
                own: size(keeping.own(describer.case.graph, symbol)),
                retained: keeping.retained(symbol).map(size),
            }
        }))
    }

    /// A window of the table of types.
    pub fn types(&mut self, query: &TableQuery) -> Result<Page<TypeRow>, Error> {
        let describer = self.describer();
        Ok(window(&describer, query, Subject::ty, |ty: StructId| TypeRow {
            item: describer.item(ty),
            shape: describer.case.naming.shape(ty),
            merged_into: describer.merged_into(ty.into()).map(|into| describer.item(into)),
            linking: describer.case.type_linking(ty),
        }))
    }

    /// The symbols and types that have every word of `text` in a spelling of their name, best first.
    pub fn search(&self, text: &str, limit: usize) -> Vec<Item> {
        let describer = self.describer();
        self.program
            .naming()
            .search(text, at_most(limit))
            .into_iter()
            .map(|subject| describer.item(subject))
            .collect()
    }
}

fn window<Id, Row>(
    describer: &Describer,
    query: &TableQuery,
    belongs: impl Fn(Subject) -> Option<Id>,
    row: impl Fn(Id) -> Row,
) -> Page<Row> {
    let (program, case) = (describer.program, describer.case);
    let found = (!query.search.trim().is_empty()).then(|| case.naming.search_index().matches(&query.search));
    let is_listed = |subject: Subject| {
        belongs(subject).is_some()
            && found
                .as_ref()
                .is_none_or(|found| found[subject.index(case.graph)])
            && (query.statuses.is_empty() || query.statuses.contains(&describer.status(subject)))
            && (query.kinds.is_empty() || query.kinds.contains(&describer.kind(subject)))
            && query
                .module
                .is_none_or(|module| module == program.module_of(subject))
    };
    let listed = program
        .in_order()
        .iter()
        .enumerate()
        .filter(|&(_, &subject)| is_listed(subject));
    let keyed = listed.map(|(position, &subject)| {
        let key = sort_key(describer, query.sort, subject, position);
        (
            if query.descending {
                key.map(|part| !part)
            } else {
                key
            },
            position,
        )
    });
    let keyed: Vec<_> = keyed.collect();
    let (total, end) = (keyed.len(), query.offset.saturating_add(at_most(query.limit)));
    let subjects = least(keyed, end)
        .into_iter()
        .skip(query.offset)
        .map(|(_, position)| program.in_order()[position]);
    Page {
        total,
        offset: query.offset,
        rows: subjects.filter_map(&belongs).map(row).collect(),
    }
}

fn sort_key(describer: &Describer, sort: SortKey, subject: Subject, position: usize) -> [u64; 3] {
    let (case, graph) = (describer.case, describer.case.graph);
    let of_amount = |amount: Amount| [amount.instructions, amount.bytes, amount.symbols];
    let number = match (sort, subject) {
        (SortKey::Position, _) => position as u64,
        (SortKey::Name, _) => case.naming.search_index().alphabetical_ranks()[subject.index(graph)].into(),
        (SortKey::Kind, _) => describer.kind(subject) as u64,
        (SortKey::Status, _) => describer.status(subject) as u64,
        (SortKey::Module, _) => describer.program.module_of(subject).into(),
        (SortKey::Size, Subject::Symbol(symbol)) => return of_amount(case.keeping().own(graph, symbol)),
        (SortKey::Retained, Subject::Symbol(symbol)) => {
            return of_amount(case.keeping().retained(symbol).unwrap_or_default());
        }
        (SortKey::Size | SortKey::Retained, Subject::Type(ty)) => {
            graph.types.children(graph.types.structs[ty].ty).len() as u64
        }
    };
    [number, 0, 0]
}
