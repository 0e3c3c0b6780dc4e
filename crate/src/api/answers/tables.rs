//! Sorted and filtered lists of symbols and types, a window at a time.

use crate::api::context::Context;
use crate::api::{Error, Kind, Page, SortKey, Status, SymbolRow, TableQuery, TypeRow, at_most};
use crate::liveness::{ItemId, Measure, Size};
use crate::query::names::Words;
use crate::query::{Analysis, ReferenceGraph, least};
use crate::wording;

type Key = [u64; 4];

/// A row's sort key, and then its index in the order of the input.
type Rank = (Key, usize);

/// The table of symbols shows the sizes of removed functions, and so needs every body.
#[derive(Clone, Copy)]
enum Table<'a> {
    Symbols(&'a ReferenceGraph, Measure),
    Types,
}

pub fn symbols(context: &Context, query: &TableQuery) -> Result<Page<SymbolRow>, Error> {
    let analysis = context.analysis();
    let references = context.references()?;
    let table = Table::Symbols(references, context.measure(query.measure)?);
    Ok(window(analysis, table, query, |symbol| SymbolRow {
        item: context.item(symbol),
        demangled: context.demangled(symbol),
        linkage: analysis
            .program()
            .details(symbol)
            .linkage
            .unwrap_or_default()
            .to_owned(),
        own: context.size(references.size(analysis, symbol)),
        retained: analysis
            .retention()
            .retained(symbol)
            .map(|size| context.size(size)),
    }))
}

pub fn types(context: &Context, query: &TableQuery) -> Page<TypeRow> {
    let analysis = context.analysis();
    window(analysis, Table::Types, query, |ty| TypeRow {
        item: context.item(ty),
        shape: analysis.program().shape(ty),
        merged_into: analysis
            .program()
            .details(ty)
            .merged_into
            .map(|into| context.item(into)),
        linking: wording::linking::type_decision(analysis, ty),
    })
}

pub fn row_of(context: &Context, query: &TableQuery, name: &str) -> Result<Option<usize>, Error> {
    let analysis = context.analysis();
    let item = context.find(name)?;
    let table = if analysis.counts().is_symbol(item) {
        Table::Symbols(context.references()?, context.measure(query.measure)?)
    } else {
        Table::Types
    };
    let ranks = ranks(analysis, table, query);
    let own = ranks
        .iter()
        .find(|&&(_, index)| analysis.names.in_order()[index] == item);
    Ok(own.map(|own| ranks.iter().filter(|&rank| rank < own).count()))
}

fn window<Row>(
    analysis: &Analysis,
    table: Table,
    query: &TableQuery,
    row: impl Fn(ItemId) -> Row,
) -> Page<Row> {
    let ranks = ranks(analysis, table, query);
    let total = ranks.len();
    let end = query.offset.saturating_add(at_most(query.limit));
    let shown = least(ranks, end).into_iter().skip(query.offset);
    Page {
        total,
        offset: query.offset,
        rows: shown
            .map(|(_, index)| row(analysis.names.in_order()[index]))
            .collect(),
    }
}

/// Of the rows that a query lets through, unsorted.
fn ranks(analysis: &Analysis, table: Table, query: &TableQuery) -> Vec<Rank> {
    let words = Words::new(&query.search);
    let is_searching = !query.search.trim().is_empty();
    let mut ranks = Vec::new();
    for (index, &item) in analysis.names.in_order().iter().enumerate() {
        let is_in_table = analysis.counts().is_symbol(item) == matches!(table, Table::Symbols(..));
        if !is_in_table || !passes_filters(analysis, query, item) {
            continue;
        }
        if is_searching && !analysis.names.search_index().matches(item, &words) {
            continue;
        }
        let mut key = sort_key(analysis, table, query.sort, item, index);
        if query.descending {
            key = key.map(|part| u64::MAX - part);
        }
        ranks.push((key, index));
    }
    ranks
}

fn passes_filters(analysis: &Analysis, query: &TableQuery, item: ItemId) -> bool {
    (query.statuses.is_empty() || query.statuses.contains(&analysis.liveness.status(item).into()))
        && (query.kinds.is_empty() || query.kinds.contains(&analysis.program().item(item).kind.into()))
        && query
            .module
            .is_none_or(|module| module as usize == analysis.names.module_of(item))
}

fn sort_key(analysis: &Analysis, table: Table, sort: SortKey, item: ItemId, index: usize) -> Key {
    let retained = || analysis.retention().retained(item).unwrap_or_default();
    let number = match (sort, table) {
        (SortKey::Position, _) => index as u64,
        (SortKey::Name, _) => analysis.names.search_index().alphabetical_ranks()[item].into(),
        (SortKey::Kind, _) => Kind::from(analysis.program().item(item).kind) as u64,
        (SortKey::Status, _) => Status::from(analysis.liveness.status(item)) as u64,
        (SortKey::Module, _) => analysis.names.module_of(item) as u64,
        (SortKey::Size, Table::Symbols(references, measure)) => {
            return size_key(references.size(analysis, item), measure);
        }
        (SortKey::Retained, Table::Symbols(_, measure)) => return size_key(retained(), measure),
        (_, Table::Types) => analysis.program().details(item).field_count as u64,
    };
    [number, 0, 0, 0]
}

/// Other measures break ties, since by any one of them many symbols have no size.
fn size_key(size: Size, measure: Measure) -> Key {
    [size.get(measure), size.instructions, size.bytes, size.symbols]
}
