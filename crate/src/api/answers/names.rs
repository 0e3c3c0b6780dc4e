//! Symbols and types by name, with those that have vanished from a pass log.

use crate::api::context::Context;
use crate::api::{Error, Item, Status, at_most};
use crate::base::printable;
use crate::query::names::LONGEST_LABEL;
use crate::session::vanished::VanishedSymbol;

pub fn item(context: &Context, name: &str) -> Result<Item, Error> {
    let unknown = match context.find(name) {
        Ok(item) => return Ok(context.item(item)),
        Err(unknown) => unknown,
    };
    match context.loaded.vanished().and_then(|vanished| vanished.find(name)) {
        Some(symbol) => Ok(vanished_item(context, symbol)),
        None => Err(unknown),
    }
}

/// What the shown stage has comes first.
pub fn search(context: &Context, text: &str, limit: usize) -> Vec<Item> {
    let limit = at_most(limit);
    let found = context.analysis().names.search(text, limit);
    let mut items: Vec<Item> = found.into_iter().map(|item| context.item(item)).collect();
    if let Some(vanished) = context.loaded.vanished() {
        let room = limit - items.len();
        for symbol in vanished.search(text).into_iter().take(room) {
            items.push(vanished_item(context, symbol));
        }
    }
    items
}

fn vanished_item(context: &Context, symbol: &VanishedSymbol) -> Item {
    let loaded = &context.loaded;
    let input = loaded.stages().map_or(0, |(input, _)| input);
    let first_module = loaded.input_of_module.partition_point(|&other| other < input);
    let name = printable(&symbol.dumped.name, usize::MAX);
    Item {
        id: name.clone(),
        name,
        label: printable(&symbol.label(), LONGEST_LABEL),
        kind: symbol.dumped.kind.into(),
        status: Status::Removed,
        module: first_module as u32,
        root: false,
        declaration: symbol.dumped.is_declaration,
    }
}
