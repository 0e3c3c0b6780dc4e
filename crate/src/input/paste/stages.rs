//! The alternatives that one input may offer: the dumps of a pass log, code blocks, the files of a patch.

use super::Notes;
use super::dumps::{Dump, Unit};
use super::lines::{defined_global, lines};
use crate::base::MappedText;
use crate::diagnostic::{Error, Result};

#[derive(Clone, Debug)]
pub struct Stage {
    /// For a sentence: "the dump after GlobalDCEPass", "code block 2".
    pub(super) title: String,
    pub(super) text: MappedText,
    pub(super) dump: Option<Dump>,
    /// The repairs that led to it.
    pub(super) notes: Notes,
}

impl Stage {
    pub(super) fn new(title: String, text: MappedText) -> Self {
        Self {
            title,
            text,
            dump: None,
            notes: Notes::default(),
        }
    }

    /// For a list: the pass that a dump follows, or else what the stage is.
    pub fn label(&self) -> String {
        match &self.dump {
            Some(dump) if dump.pass.is_empty() => "at the start".to_owned(),
            Some(dump) if dump.is_before => format!("before {}", dump.pass),
            Some(dump) => dump.pass.clone(),
            None => self.title.replace('`', ""),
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
    /// Completes "it vanished": `in GlobalDCEPass`.
    pub when: String,
}

impl Stages {
    /// Picks `wanted`, or else the last dump, or else the first stage.
    pub(super) fn choose(
        all: Vec<Stage>,
        wanted: Option<u32>,
        notes: &mut Notes,
    ) -> Result<(Self, MappedText)> {
        let last_dump = all.iter().rposition(|stage| stage.dump.is_some());
        let has_choice = all.len() > 1 || last_dump.is_some();
        let number = wanted
            .filter(|_| has_choice)
            .unwrap_or(last_dump.unwrap_or(0) as u32 + 1);
        let Some(chosen) = (number as usize).checked_sub(1).and_then(|index| all.get(index)) else {
            return Err(
                Error::new(format!("there is no stage {number}")).with_help(format!(
                    "the stages of this input are numbered from 1 to {}",
                    all.len()
                )),
            );
        };
        let (text, title) = (chosen.text.clone(), &chosen.title);
        notes.append(&chosen.notes);
        let start = Some(text.given_offset(0));
        if all.len() > 1 {
            let choice = format!("Stage {number} of {} was read: {title}.", all.len());
            notes.repaired(start, format!("{choice} `--stage N` picks another."));
        } else if !title.is_empty() {
            notes.repaired(start, format!("Of the whole input, {title} was read."));
        }
        Ok((
            if has_choice {
                Self {
                    all,
                    shown: Some(number),
                }
            } else {
                Self::default()
            },
            text,
        ))
    }

    /// Searches the dumps before the one that is shown, latest first, for a global whose spelling `is_wanted`.
    pub fn vanished(&self, mut is_wanted: impl FnMut(&str) -> bool) -> Option<Vanished> {
        let up_to_shown = self.all.get(..self.shown? as usize)?;
        let mut judged = foldhash::HashSet::default();
        up_to_shown
            .windows(2)
            .enumerate()
            .rev()
            .find_map(|(index, pair)| {
                let (before, after) = (pair[0].dump.as_ref()?, pair[1].dump.as_ref()?);
                let names = lines(pair[0].text.bytes()).filter_map(|line| defined_global(line.text));
                let mut new_names = names
                    .filter(|&name| judged.insert(name))
                    .map(String::from_utf8_lossy);
                let name = new_names.find(|name| is_wanted(name))?.into_owned();
                Some(Vanished {
                    name,
                    stage: index as u32 + 2,
                    when: between(before, after),
                })
            })
    }
}

fn between(before: &Dump, after: &Dump) -> String {
    let suspect = match (before.is_before, after.is_before) {
        (_, false) => after,
        (true, true) => before,
        (false, true) => return format!("after {} and before {}", before.pass, after.pass),
    };
    if after.follows_unseen_pass {
        format!(
            "in a call-graph pass such as the inliner, which dumped no whole module, or in {}",
            suspect.pass
        )
    } else if before.unit == Unit::CallGraph && suspect.unit == Unit::Function {
        "when the call-graph passes ended and deleted the functions that they had made unused".to_owned()
    } else {
        format!("in {}", suspect.pass)
    }
}
