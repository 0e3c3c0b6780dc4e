//! The events of a collection, a sentence each.

use super::{edges, linking, reasons};
use crate::liveness::{Edge, Event};
use crate::query::Analysis;

pub fn event(analysis: &Analysis, event: Event) -> String {
    let place = |edge: Edge| edges::edge(analysis, edge).text;
    let predicate = match event {
        Event::Rooted(symbol) => reasons::start_of_chains(analysis, symbol),
        Event::Marked(edge) => format!("is marked through {}", place(edge)),
        Event::MarkedByLookAhead(edge) => format!("is marked, as the look-ahead comes to {}", place(edge)),
        Event::MarkedByLowering(edge) => format!("is marked, as lowering comes to {}", place(edge)),
        Event::Lowered(_) => "is lowered, which marks every Decl that it mentions".to_owned(),
        Event::Swept(_) => "is swept, since nothing alive keeps it".to_owned(),
        Event::Freed(_) => "is freed: its turn has come, and it is not marked".to_owned(),
        Event::Dangled(edge) => format!("is needed by {}, but has been freed", place(edge)),
        Event::TypeFound(edge) | Event::TypeLost(edge) => {
            format!("is {}", reasons::why_needed(analysis, edge.to))
        }
        Event::TypeDropped(_) => "is dropped, since nothing that is left uses it".to_owned(),
        Event::TypeMerged(ty) | Event::TypeKeptApart(ty) => {
            let decision = linking::type_decision(analysis, ty).unwrap_or_default();
            return format!(
                "The linker came to {}. {decision}",
                linking::with_module(analysis, ty)
            );
        }
    };
    format!("{} {predicate}.", analysis.names.display_name(event.item()))
}
