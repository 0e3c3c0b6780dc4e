//! The alternatives that one input may offer: the dumps of a pass log, code blocks, the files of a patch.

use foldhash::HashSet;

use super::Notes;
use super::dumps::Dump;
use super::lines::{defined_global, lines};
use crate::base::MappedText;
use crate::diagnostic::{Error, InputProblem, Repair, Result, StageKind, VanishedWhen};

#[derive(Clone, Debug)]
pub struct Stage {
    pub kind: StageKind,
    pub(super) text: MappedText,
    pub(super) dump: Option<Dump>,
    /// The repairs that led to it.
    pub(super) notes: Notes,
}

impl Stage {
    pub(super) fn new(kind: StageKind, text: MappedText) -> Self {
        Self {
            kind,
            text,
            dump: None,
            notes: Notes::default(),
        }
    }
}

/// Empty for an input that offers no choice.
#[derive(Clone, Debug, Default)]
pub struct Stages {
    pub all: Vec<Stage>,
    /// The number of the one that was read, counted from 1.
    pub shown: Option<u32>,
}

/// A symbol that an earlier dump has, and the one that is shown does not.
#[derive(Debug, PartialEq, Eq)]
pub struct Vanished {
    /// As the dump spells it, with its sigil.
    pub name: String,
    /// The number of the first stage without it. The one before is the last with it.
    pub stage: u32,
    pub when: VanishedWhen,
}

impl Stages {
    /// Picks `wanted`, or else the last dump, or else the first stage.
    pub(super) fn choose(
        all: Vec<Stage>,
        wanted: Option<u32>,
        notes: &mut Notes,
    ) -> Result<(Self, MappedText)> {
        let count = all.len();
        let last_dump = all.iter().rposition(|stage| stage.dump.is_some());
        let has_choice = count > 1 || last_dump.is_some();
        let number = match wanted {
            Some(number) if has_choice => number,
            _ => last_dump.unwrap_or(0) as u32 + 1,
        };
        if !(1..=count).contains(&(number as usize)) {
            return Err(Error::new(InputProblem::NoSuchStage {
                wanted: number,
                count,
            }));
        }

        let chosen = &all[number as usize - 1];
        let text = chosen.text.clone();
        let kind = chosen.kind.clone();
        let start = Some(text.given_offset(0));
        notes.append(&chosen.notes);
        if count > 1 {
            notes.repaired(start, Repair::ChosenStage { number, count, kind });
        } else if kind != StageKind::WholeInput {
            notes.repaired(start, Repair::OnlyStage(kind));
        }
        if !has_choice {
            return Ok((Self::default(), text));
        }
        let shown = Some(number);
        Ok((Self { all, shown }, text))
    }

    /// Searches the dumps before the one that is shown, latest first, for a global whose spelling `is_wanted`.
    pub fn vanished(&self, mut is_wanted: impl FnMut(&str) -> bool) -> Option<Vanished> {
        let mut seen = HashSet::default();
        for number in (2..=self.shown?).rev() {
            let earlier = &self.all[number as usize - 2];
            let later = &self.all[number as usize - 1];
            let (Some(earlier_dump), Some(later_dump)) = (&earlier.dump, &later.dump) else {
                continue;
            };
            for name in lines(earlier.text.bytes()).filter_map(|line| defined_global(line.text)) {
                if !seen.insert(name) {
                    continue;
                }
                let name = String::from_utf8_lossy(name);
                if is_wanted(&name) {
                    return Some(Vanished {
                        name: name.into_owned(),
                        stage: number,
                        when: earlier_dump.passes_until(later_dump),
                    });
                }
            }
        }
        None
    }
}
