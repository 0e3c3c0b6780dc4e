//! What a permalink holds: the inputs or, where those are large or machine code, a snapshot.

use super::folders::Folders;
use crate::api::context::Context;
use crate::api::permalink::LONGEST_PERMALINK_LENGTH;
use crate::api::{Cut, Error, Input, LinkState, Options, SharedContents};
use crate::base::file_name;

/// No real input of more bytes compresses to a permalink that a browser opens, so it is not tried.
const HOPELESS_BYTES: usize = 32 << 20;

pub fn shared_state(
    context: &Context,
    selection: Option<&str>,
    contents: SharedContents,
) -> Result<LinkState, Error> {
    let mut state = context.link_state(selection)?;
    if may_name_inputs_by_path(context) {
        state.shorten_absolute_paths();
    } else {
        state.shorten_paths(|_| true);
    }
    let holds_inputs = match contents {
        SharedContents::Auto => {
            !context.has_machine_code() && context.loaded.snapshot().is_none() && fits_a_browser(&state)
        }
        SharedContents::Inputs => true,
        SharedContents::Snapshot => false,
    };
    if holds_inputs {
        return Ok(state);
    }

    // The cuts stay options, so that whoever opens the permalink can take them back.
    let mut uncut_options = context.options.clone();
    uncut_options.cuts.clear();
    let uncut = context.with_options(&uncut_options)?;
    let snapshot = super::write(&uncut, Folders::hidden(uncut.analysis()))?;
    let first_name = file_name(context.inputs[0].name());
    let name = format!("{}.snapshot", first_name.trim_end_matches(".snapshot"));
    let inputs = vec![Input::new(name, snapshot)];

    // Items keep their ids, but a NAME can have a module's folders in it.
    let saved = Context::new(inputs.clone(), &Options::default(), None, &mut |_| {})?;
    let name_of = |item| saved.analysis().names.id(item);
    let mut shared = LinkState {
        inputs,
        ..LinkState::default()
    };
    let cuts = context.run.cuts.iter();
    shared.options.cuts = cuts
        .map(|&(from, to)| Cut::new(name_of(from), name_of(to)))
        .collect();
    if let Some(name) = selection {
        shared.selection = Some(name_of(context.find(name)?));
    }
    Ok(shared)
}

/// Linker scripts, thin archives and globs for own code can all depend on the relative path of an input.
fn may_name_inputs_by_path(context: &Context) -> bool {
    let is_thin_archive = |input: &Input| input.bytes().starts_with(b"!<thin>");
    context.has_machine_code()
        || !context.options.own.is_empty()
        || context.inputs.iter().any(is_thin_archive)
}

fn fits_a_browser(state: &LinkState) -> bool {
    let bytes: usize = state.inputs.iter().map(|input| input.bytes().len()).sum();
    // Base 64 takes a third more room, so half the limit fits even if nothing compresses.
    let surely_fits = bytes <= LONGEST_PERMALINK_LENGTH / 2;
    let fits = || {
        state
            .to_link("")
            .is_ok_and(|link| link.len() <= LONGEST_PERMALINK_LENGTH)
    };
    surely_fits || (bytes <= HOPELESS_BYTES && fits())
}
