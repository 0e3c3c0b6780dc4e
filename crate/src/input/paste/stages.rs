//! The alternatives that one input may offer: the dumps of a pass log, code blocks, the files of a patch.

use foldhash::HashSet;

use super::Notes;
use super::dumps::Dump;
use super::lines::{code_words, defined_global, lines};
use crate::base::MappedText;
use crate::diagnostic::{Error, InputProblem, Repair, Result, StageKind, VanishedWhen};
use crate::liveness::ItemKind;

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

    /// Where it starts in the text as the user gave it.
    pub fn start(&self) -> usize {
        self.text.given_offset(0)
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
    pub kind: ItemKind,
    pub is_declaration: bool,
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
        let start = Some(chosen.start());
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

    /// The symbols that the dumps before the shown one have and it has not, those that vanished last first.
    pub fn vanished(&self) -> Vec<Vanished> {
        let mut vanished = Vec::new();
        let Some(shown) = self.shown else {
            return vanished;
        };
        let shown_text = self.all[shown as usize - 1].text.bytes();
        let mut seen: HashSet<&[u8]> = lines(shown_text)
            .filter_map(|line| defined_global(line.text))
            .collect();
        for number in (2..=shown).rev() {
            let earlier = &self.all[number as usize - 2];
            let later = &self.all[number as usize - 1];
            let (Some(earlier_dump), Some(later_dump)) = (&earlier.dump, &later.dump) else {
                continue;
            };
            for line in lines(earlier.text.bytes()) {
                if let Some(name) = defined_global(line.text)
                    && seen.insert(name)
                {
                    vanished.push(Vanished::new(
                        name,
                        line.text,
                        number,
                        earlier_dump.passes_until(later_dump),
                    ));
                }
            }
        }
        vanished
    }
}

impl Vanished {
    /// Goes by the keywords in the `line` that defines it, since parsing every dump would take too long.
    fn new(name: &[u8], line: &[u8], stage: u32, when: VanishedWhen) -> Self {
        let words = code_words(line);
        let has = |keyword: &str| words.iter().any(|word| word == keyword.as_bytes());
        let kind = if !line.starts_with(b"@") {
            ItemKind::Function
        } else if has("alias") {
            ItemKind::Alias
        } else if has("ifunc") {
            ItemKind::Ifunc
        } else {
            ItemKind::Variable
        };
        Self {
            name: String::from_utf8_lossy(name).into_owned(),
            kind,
            is_declaration: has("declare") || has("external") || has("extern_weak"),
            stage,
            when,
        }
    }
}
