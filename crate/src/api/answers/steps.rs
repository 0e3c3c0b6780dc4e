//! How the collector went about it: its events in order, and what it saw of a Decl's values.

use crate::api::context::Context;
use crate::api::{Action, CollectionStep, Error, LookAhead, Page, ValueNode};
use crate::base::printable;
use crate::diagnostic::QuestionProblem;
use crate::liveness::{Event, Sight, Value};
use crate::wording;

/// In characters.
const LONGEST_DATA: usize = 60;

pub fn steps(context: &Context, offset: usize, limit: usize) -> Page<CollectionStep> {
    let events = &context.analysis().timeline().events;
    Page::of(events.iter(), offset, limit, |&event| step(context, event))
}

pub fn values(context: &Context, name: &str, offset: usize, limit: usize) -> Result<Page<ValueNode>, Error> {
    let collection = context.analysis().collection();
    let symbol = context.find(name)?;
    let count = collection.value_count(symbol).ok_or(QuestionProblem::NoValues)?;
    let values = Page::of(0..count, offset, limit, |index| collection.value(symbol, index));
    Ok(Page {
        total: values.total,
        offset,
        rows: values
            .rows
            .into_iter()
            .flatten()
            .map(|value| value_node(context, &value))
            .collect(),
    })
}

fn step(context: &Context, event: Event) -> CollectionStep {
    let analysis = context.analysis();
    let item = event.item();
    let position = match event.edge() {
        Some(edge) => analysis.collection().position(edge),
        None => analysis.program().item(item).span.start,
    };
    CollectionStep {
        action: match event {
            Event::Rooted(_) => Action::Root,
            Event::Marked(_) | Event::MarkedByLookAhead(_) | Event::MarkedByLowering(_) => Action::Mark,
            Event::Lowered(_) => Action::Lower,
            Event::Swept(_) | Event::Freed(_) => Action::Sweep,
            Event::Dangled(_) => Action::Dangle,
            Event::TypeFound(_) => Action::Retain,
            Event::TypeLost(_) => Action::Lose,
            Event::TypeDropped(_) => Action::Drop,
            Event::TypeMerged(_) => Action::Merge,
            Event::TypeKeptApart(_) => Action::KeepApart,
        },
        item: context.item(item),
        by: event
            .edge()
            .and_then(|edge| context.item_unless_anchor(edge.from)),
        text: wording::events::event(analysis, event),
        span: context.span_of_reference(position, item),
    }
}

fn value_node(context: &Context, value: &Value) -> ValueNode {
    let (look_ahead, rule) = match value.sight {
        None => (None, None),
        Some(Sight::Seen) => (Some(LookAhead::Seen), None),
        Some(Sight::Stopped(rule)) => (Some(LookAhead::Stopped), Some(rule)),
        Some(Sight::Unseen(rule)) => (Some(LookAhead::Unseen), Some(rule)),
    };
    ValueNode {
        depth: value.depth.into(),
        field: printable(&value.field, LONGEST_DATA),
        tag: wording::short_name(value.tag.as_bytes()),
        text: value
            .data
            .map(|data| printable(&String::from_utf8_lossy(data), LONGEST_DATA)),
        target: value.target.map(|target| context.item(target)),
        look_ahead,
        rule: rule.map(|rule| rule.name().to_owned()),
        span: context.span(value.span),
    }
}
