//! IR and value trees as people paste them. A clean file never gets here: the front door parses first.

mod blocks;
mod characters;
mod demangled;
mod dumps;
mod joined;
pub(super) mod lines;
mod lit;
mod margins;
mod notes;
mod omissions;
mod patch;
mod prose;
mod stages;

pub use demangled::quote_names;
pub use lit::run_options;
pub use notes::Notes;
pub use omissions::{first_nul_run, without_omission_marks, without_unfinished_definition};
pub use prose::{without_prose_around_ir, without_prose_around_value_tree};
pub use stages::{Stages, Vanished};

use crate::base::MappedText;
use crate::diagnostic::{Result, StageKind};
use stages::Stage;

/// How much of a file is searched for marks that the parser would take for comments.
const HEAD_BYTES: usize = 64 << 10;

/// The text of one module.
pub struct Part {
    /// Its name, if the input has several.
    pub name: Option<String>,
    pub text: MappedText,
}

/// Finds the stages of one form in a text. It finds none in a text that does not have that form.
type Splitter = fn(&MappedText, &mut Notes) -> Vec<Stage>;

/// Outermost form first: a code block may hold a shell session, and that a pass log.
const SPLITTERS: [Splitter; 5] = [
    |text, _| blocks::fenced(text),
    |text, _| blocks::after_prompts(text),
    dumps::stages,
    |text, _| patch::files(text),
    |text, _| joined::versions(text),
];

pub fn head(text: &[u8]) -> &[u8] {
    &text[..text.len().min(HEAD_BYTES)]
}

/// Whether `text` may be a pass log or a split-file test, which can parse as one module although they are not.
pub fn has_separators(text: &[u8]) -> bool {
    ["; *** IR ", ";--- ", "split-file"]
        .iter()
        .any(|mark| lines::contains(head(text), mark))
}

/// The stages of a paste, and the text of the one that is `wanted` or else of the default one.
pub fn choose_stage(
    text: MappedText,
    wanted: Option<u32>,
    notes: &mut Notes,
) -> Result<(Stages, MappedText)> {
    let text = characters::repair(text, notes);
    let text = omissions::without_nul_runs(text, notes);
    let mut all = vec![Stage::new(StageKind::WholeInput, text)];
    for splitter in SPLITTERS {
        all = all.into_iter().flat_map(|stage| split(stage, splitter)).collect();
    }
    let (stages, mut text) = Stages::choose(all, wanted, notes)?;
    if patch::is_patch(text.bytes()) {
        text = patch::apply(&text, notes);
    }
    Ok((stages, text))
}

/// The stages within `stage`, or else `stage` alone.
fn split(mut stage: Stage, splitter: Splitter) -> Vec<Stage> {
    if stage.dump.is_some() {
        return vec![stage];
    }
    stage.text = margins::strip(stage.text, &mut stage.notes);
    let mut inner_stages = splitter(&stage.text, &mut stage.notes);
    if inner_stages.is_empty() {
        return vec![stage];
    }
    for inner in &mut inner_stages {
        inner.notes = stage.notes.clone();
    }
    inner_stages
}

/// The modules that `text` is made of, which is mostly one.
pub fn parts(text: MappedText, notes: &mut Notes) -> Vec<Part> {
    let mut parts = lit::split_file(&text, notes);
    if parts.is_empty() {
        parts = joined::program(&text, notes);
    }
    if parts.is_empty() {
        parts.push(Part { name: None, text });
    }
    parts
}
