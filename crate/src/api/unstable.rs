//! Questions that only the playground needs. They may change in any release.

use super::answers::{prune, tables, why};
pub use super::input_buffer::InputBuffer;
use super::{
    DiffLine, Error, Excerpt, Limits, ObjectPlace, ObjectRow, Page, PruneStyle, PruneSummary, Referrer,
    TableQuery, Workspace, editor,
};
use crate::base::limits::MAX_INPUT_BYTES;
use crate::rules::{NEWEST, OLDEST};

/// What this build of the crate accepts.
pub fn limits() -> Limits {
    Limits {
        llvm_versions: (OLDEST..=NEWEST).map(u32::from).collect(),
        largest_input: MAX_INPUT_BYTES,
    }
}

/// The paths of the files that an input names but does not hold, as a thin archive does. They must be inputs too.
#[cfg(feature = "native")]
pub fn files_named_by(input: &super::Input) -> Vec<String> {
    crate::session::thin_members(input.name(), input.bytes())
}

/// Some lines of a text that need not be valid input, to show an error in its place.
pub fn excerpt_of(bytes: Vec<u8>, first_line: u32, lines: u32) -> Excerpt {
    editor::excerpt_of_bytes(bytes.into(), first_line, lines)
}

/// A window of the list that [`Why::referrers`](crate::Why::referrers) is the start of.
pub fn referrers(
    workspace: &Workspace,
    name: &str,
    offset: usize,
    limit: usize,
) -> Result<Page<Referrer>, Error> {
    let context = &workspace.context;
    Ok(why::referrers(
        context,
        context.references()?,
        context.find(name)?,
        offset,
        limit,
    ))
}

/// The index of a NAME's row in the table of symbols or of types, whichever has it, unless the query leaves it out.
pub fn row_of(workspace: &Workspace, query: &TableQuery, name: &str) -> Result<Option<usize>, Error> {
    tables::row_of(&workspace.context, query, name)
}

/// The index of a NAME's row in the outline of an input.
pub fn outline_row_of(workspace: &Workspace, input: u32, name: &str) -> Result<Option<usize>, Error> {
    let symbol = workspace.context.find(name)?;
    Ok(editor::symbols_of_input(&workspace.context, input)
        .iter()
        .position(|&other| other == symbol))
}

/// A window of the tree of an input's objects. `toggled` lists the branches that are not as they start.
pub fn objects(
    workspace: &Workspace,
    input: u32,
    toggled: &[String],
    offset: usize,
    limit: usize,
) -> Page<ObjectRow> {
    editor::objects(&workspace.context, input, toggled, offset, limit)
}

/// Opens the branches of that tree around a NAME, if the input defines it.
pub fn place_in_objects(
    workspace: &Workspace,
    input: u32,
    toggled: &[String],
    name: &str,
) -> Result<Option<ObjectPlace>, Error> {
    editor::place_in_objects(&workspace.context, input, toggled, name)
}

/// Whether [`Workspace::prune`] removes anything, and what it mends.
pub fn prune_summary(workspace: &Workspace) -> Result<PruneSummary, Error> {
    prune::summary(&workspace.context)
}

/// [`Workspace::prune`] in a chosen style.
pub fn prune_as(workspace: &Workspace, style: PruneStyle) -> Result<Vec<u8>, Error> {
    prune::text(&workspace.context, style)
}

/// [`Workspace::prune_diff`] in a chosen style.
pub fn prune_diff_as(
    workspace: &Workspace,
    style: PruneStyle,
    offset: usize,
    limit: usize,
) -> Result<Page<DiffLine>, Error> {
    prune::diff(&workspace.context, style, offset, limit)
}
