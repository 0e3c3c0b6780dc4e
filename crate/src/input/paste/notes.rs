//! What the user is told about the repairs.

use crate::base::{Position, Source};
use crate::diagnostic::{FrontDoorFinding, InputFinding, InputFindingKind, Omission, PasteNote, Repair};
use crate::input::Parsed;

/// Each note has an offset in the text as the user gave it, unless it is about all of it.
#[derive(Clone, Debug, Default)]
pub struct Notes(Vec<(Option<usize>, PasteNote)>);

impl Notes {
    pub fn repaired(&mut self, at: Option<usize>, repair: Repair) {
        self.0.push((at, PasteNote::Repair(repair)));
    }

    pub fn incomplete(&mut self, at: Option<usize>, omission: Omission) {
        self.0.push((at, PasteNote::Omission(omission)));
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// Makes them the first findings of `module`.
    pub fn report_in(self, module: &mut Parsed) {
        let (source, findings) = match module {
            Parsed::Llvm(module) => {
                let module = &mut *module.builder;
                (&module.sources[0], &mut module.findings)
            }
            Parsed::Zig(tree) => (&tree.source, &mut tree.findings),
        };
        let notes = self.0.into_iter().map(|(at, note)| finding(note, at, source));
        findings.splice(0..0, notes);
    }
}

fn finding(note: PasteNote, given_offset: Option<usize>, source: &Source) -> InputFinding {
    let mut at = None;
    let mut skipped_line = None;
    if let Some(given_offset) = given_offset {
        let offset = source.offset_of_given(given_offset);
        let line = source.given_line_number(given_offset);
        let nearest_kept_line = source.given_line_number(source.given_offset(offset));
        if line == nearest_kept_line {
            at = Some(Position(offset as u32));
        } else {
            skipped_line = Some(line);
        }
    }
    InputFinding {
        kind: InputFindingKind::FrontDoor(FrontDoorFinding::Paste { note, skipped_line }),
        subject: source.name.clone(),
        at,
    }
}
