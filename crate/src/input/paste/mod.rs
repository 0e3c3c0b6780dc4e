//! IR and value trees as people paste them. A clean file never gets here: the front door parses first.

mod blocks;
mod characters;
mod demangled;
mod dumps;
mod encoding;
mod joined;
pub(super) mod lines;
mod lit;
mod margins;
mod notes;
mod patch;
mod prose;
mod stages;

pub use demangled::quote_names;
pub use encoding::decode;
pub use lit::{RunOptions, run_options};
pub use notes::Notes;
pub use prose::{around_ir, around_value_tree, without_omissions};
pub use stages::Stages;

use crate::base::MappedText;
use crate::diagnostic::Result;
use stages::Stage;

/// How much of a file is searched for marks that the parser would take for comments.
const HEAD_BYTES: usize = 64 << 10;

/// The text of one module.
pub struct Part {
    /// Its name, if the input has several.
    pub name: Option<String>,
    pub text: MappedText,
}

pub fn head(text: &[u8]) -> &[u8] {
    &text[..text.len().min(HEAD_BYTES)]
}

/// Whether `text` may be a pass log or a split-file test, which can parse as one module although they are not.
pub fn has_separators(text: &[u8]) -> bool {
    ["; *** IR ", ";--- ", "split-file"]
        .iter()
        .any(|mark| lines::contains(head(text), mark))
}

/// Finds the modules in a paste. Where it offers a choice, `stage` picks one.
pub fn unwrap(text: MappedText, stage: Option<u32>, notes: &mut Notes) -> Result<(Stages, MappedText)> {
    let whole = Stage::new(String::new(), characters::repair(text, notes));
    let mut all = vec![whole];
    let dividers: [fn(&mut Stage) -> Vec<Stage>; 5] = [
        |stage| blocks::fenced(&stage.text),
        |stage| blocks::after_prompts(&stage.text),
        |stage| dumps::stages(&stage.text, &mut stage.notes),
        |stage| patch::files(&stage.text),
        |stage| joined::versions(&stage.text),
    ];
    for divide in dividers {
        all = all.into_iter().flat_map(|stage| divided(stage, divide)).collect();
    }
    let (stages, chosen) = Stages::choose(all, stage, notes)?;
    let text = if patch::is_patch(chosen.bytes()) {
        patch::apply(&chosen, notes)
    } else {
        chosen
    };
    Ok((stages, text))
}

/// The modules that `text` is made of, which is mostly one.
pub fn parts(text: MappedText, notes: &mut Notes) -> Vec<Part> {
    let dividers = [lit::split, joined::program];
    let parts = dividers
        .iter()
        .map(|divide| divide(&text, notes))
        .find(|parts| !parts.is_empty());
    parts.unwrap_or_else(|| vec![Part { name: None, text }])
}

fn divided(mut stage: Stage, divide: fn(&mut Stage) -> Vec<Stage>) -> Vec<Stage> {
    if stage.dump.is_some() {
        return vec![stage];
    }
    stage.text = margins::strip(stage.text, &mut stage.notes);
    let mut inner = divide(&mut stage);
    inner
        .iter_mut()
        .for_each(|inner| inner.notes = stage.notes.clone());
    if inner.is_empty() { vec![stage] } else { inner }
}
