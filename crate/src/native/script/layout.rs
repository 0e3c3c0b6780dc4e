//! Where the scripts put an input section, and whether they keep or discard it. Mirrors `computeInputSections`,
//! `shouldKeep` and `getOutputSectionName` in lld's `LinkerScript`.

use foldhash::{HashMap, HashSet};
use object::elf::SHF_WRITE;

use super::patterns::Description;
use crate::base::file_name;
use crate::base::glob::{Glob, GlobSet};
use crate::liveness::ScriptLine;
use crate::native::files::normal;

const DISCARD: &str = "/DISCARD/";

/// Without a script, `.text.f` goes to `.text`. A name that starts with another comes before it.
const DEFAULT_OUTPUTS: [&str; 22] = [
    ".text",
    ".data.rel.ro",
    ".data",
    ".rodata",
    ".bss.rel.ro",
    ".bss",
    ".ltext",
    ".ldata",
    ".lrodata",
    ".lbss",
    ".gcc_except_table",
    ".init_array",
    ".fini_array",
    ".tbss",
    ".tdata",
    ".ARM.exidx",
    ".ARM.extab",
    ".ctors",
    ".dtors",
    ".sbss",
    ".sdata",
    ".srodata",
];

/// An object as a script's patterns see it.
#[derive(Debug, Clone, Copy)]
pub struct ObjectName<'a> {
    pub archive: Option<&'a str>,
    /// Its path, or its name in the archive.
    pub name: &'a str,
}

#[derive(Debug, Default)]
pub struct Placement<'a> {
    pub keep: Option<&'a Rule>,
    pub discard: Option<&'a Rule>,
    /// The number of the description that takes it into `output`. Those are laid out in order.
    pub description: Option<usize>,
    /// Absent for an orphan, which no script places, and for what is discarded.
    pub output: Option<&'a OutputSection>,
}

/// An input section description, as it is written.
#[derive(Debug, Clone)]
pub struct Rule {
    pub origin: ScriptLine,
    pub text: String,
}

#[derive(Debug, Clone)]
pub struct OutputSection {
    pub name: String,
    /// It takes no room in the file.
    pub no_load: bool,
    /// Off for `(INFO)` and the like, which take no room in the program.
    pub allocated: bool,
    pub(super) constraint: Option<Constraint>,
    /// It stands in `OVERWRITE_SECTIONS`.
    overwrites: bool,
}

/// lld tests all the sections of an output together. Here each is tested alone, which can only give it another output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Constraint {
    ReadOnly,
    Writable,
}

impl OutputSection {
    pub(super) fn new(name: &str, overwrites: bool) -> Self {
        Self {
            name: name.to_owned(),
            no_load: false,
            allocated: true,
            constraint: None,
            overwrites,
        }
    }

    fn accepts(&self, flags: u64) -> bool {
        let is_writable = flags & SHF_WRITE.0 != 0;
        self.constraint
            .is_none_or(|constraint| is_writable == (constraint == Constraint::Writable))
    }
}

/// What a description stands in.
#[derive(Clone)]
pub(super) enum Target {
    /// An index into the outputs.
    Output(usize),
    Class(String),
}

#[derive(Default)]
pub(super) struct LayoutBuilder {
    /// There is a `SECTIONS` without `INSERT`.
    pub replaces_default: bool,
    outputs: Vec<OutputSection>,
    descriptions: Vec<(Description, Target)>,
    /// The first output that takes each class.
    class_outputs: HashMap<String, usize>,
}

impl LayoutBuilder {
    pub fn add_output(&mut self, output: OutputSection) -> Target {
        self.outputs.push(output);
        Target::Output(self.outputs.len() - 1)
    }

    pub fn add_description(&mut self, description: Description, target: Target) {
        self.descriptions.push((description, target));
    }

    pub fn add_use_of_class(&mut self, class: String, user: &Target) {
        if let Target::Output(output) = user {
            self.class_outputs.entry(class).or_insert(*output);
        }
    }

    pub fn finish(self) -> Layout {
        let outputs = self.outputs;
        let overwriting = outputs.iter().filter(|output| output.overwrites);
        let overwritten: HashSet<&str> = overwriting.map(|output| output.name.as_str()).collect();
        let is_in_force =
            |&index: &usize| outputs[index].overwrites || !overwritten.contains(&*outputs[index].name);

        let mut descriptions = Vec::new();
        for (description, target) in self.descriptions {
            let output = match target {
                Target::Output(output) => Some(output),
                Target::Class(class) => self.class_outputs.get(&class).copied(),
            };
            descriptions.push((description, output.filter(is_in_force)));
        }
        descriptions.sort_by_key(|(_, output)| !output.is_some_and(|index| outputs[index].overwrites));

        let mut globs = Vec::new();
        let mut owners = Vec::new();
        for (index, (description, _)) in descriptions.iter().enumerate() {
            for (place, pattern) in description.sections.iter().enumerate() {
                globs.push(Glob::new(pattern.text.as_bytes()));
                owners.push((index, place));
            }
        }
        Layout {
            replaces_default: self.replaces_default,
            outputs,
            descriptions,
            section_patterns: GlobSet::new(globs),
            owners,
        }
    }
}

pub struct Layout {
    replaces_default: bool,
    outputs: Vec<OutputSection>,
    /// In the order in which they take sections, each with the index of its output.
    descriptions: Vec<(Description, Option<usize>)>,
    section_patterns: GlobSet,
    /// For each of those patterns: the index of its description, and its own index there.
    owners: Vec<(usize, usize)>,
}

impl Layout {
    /// Whether any script has a `KEEP`.
    pub fn keeps_anything(&self) -> bool {
        self.descriptions.iter().any(|(description, _)| description.keep)
    }

    /// The first description that matches takes the section. Any `KEEP` that matches keeps it, whatever files it excludes.
    pub fn place(&self, object: ObjectName, section_name: &[u8], flags: u64) -> Placement<'_> {
        let mut placement = Placement::default();
        let mut is_taken = false;
        for pattern in self.section_patterns.matches(section_name) {
            let (index, place) = self.owners[pattern];
            let (description, output) = &self.descriptions[index];
            let could_keep = description.keep && placement.keep.is_none();
            if (is_taken && !could_keep)
                || !description.flags.accepts(flags)
                || !description.file.matches(object)
            {
                continue;
            }
            if could_keep {
                placement.keep = Some(&description.rule);
            }
            let Some(output) = output.map(|index| &self.outputs[index]) else {
                continue;
            };
            let excluded_files = &description.sections[place].excluded_files;
            if is_taken || !output.accepts(flags) || excluded_files.iter().any(|file| file.matches(object)) {
                continue;
            }
            is_taken = true;
            if output.name == DISCARD {
                placement.discard = Some(&description.rule);
            } else {
                placement.output = Some(output);
                placement.description = Some(index);
            }
        }
        placement
    }

    /// The output section of an input section that no script places.
    pub fn orphan_name<'a>(&self, section_name: &'a [u8]) -> &'a [u8] {
        if section_name == b"COMMON" {
            return b".bss";
        }
        if self.replaces_default {
            return section_name;
        }
        let takes_it = |output: &&[u8]| matches!(section_name.strip_prefix(*output), Some([] | [b'.', ..]));
        DEFAULT_OUTPUTS
            .into_iter()
            .map(str::as_bytes)
            .find(takes_it)
            .unwrap_or(section_name)
    }

    /// The descriptions that keep or discard, and whose pattern matches none of these paths but would match one if it
    /// were written from another folder.
    pub fn patterns_for_other_spellings(&self, paths: &[&str]) -> Vec<String> {
        let mut by_file_name = HashMap::<&str, Vec<&str>>::default();
        for path in paths {
            by_file_name.entry(file_name(path)).or_default().push(path);
        }
        let mut texts = Vec::new();
        for (description, output) in &self.descriptions {
            let discards = output.is_some_and(|index| self.outputs[index].name == DISCARD);
            let Some(pattern) = description
                .file
                .anchored_path()
                .filter(|_| description.keep || discards)
            else {
                continue;
            };
            let as_written = Glob::new(pattern.as_bytes());
            let in_any_folder =
                Glob::new(format!("*/{}", normal(pattern).trim_start_matches("../")).as_bytes());
            let candidates = if as_written.has_wildcards() {
                paths
            } else {
                by_file_name
                    .get(file_name(pattern))
                    .map_or(&[][..], Vec::as_slice)
            };
            let is_missed = |path: &&str| {
                !as_written.matches(path.as_bytes()) && in_any_folder.matches(format!("/{path}").as_bytes())
            };
            if candidates.iter().any(is_missed) {
                texts.push(description.rule.text.clone());
            }
        }
        texts
    }
}
