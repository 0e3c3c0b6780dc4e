//! What the names and flags of sections decide: where they go, which are roots, and which `__start_X` keeps.
//! See `MarkLive::run` in lld's ELF/MarkLive.cpp.

use foldhash::HashMap;

use crate::base::{Id, split_member};
use crate::liveness::{LinkerRoot, ScriptLine, TieKind};
use crate::native::invocation::Invocation;
use crate::native::model::{
    Definition, FileId, Holder, Link, NO_OUTPUT, OutputSection, Root, Section, SectionFlags, SectionIndex,
    Target, Tie, Visibility,
};
use crate::native::script::{ObjectName, Placement};

pub fn place(link: &mut Link, invocation: &Invocation) {
    let mut placer = Placer {
        invocation,
        by_description: HashMap::default(),
        by_name: HashMap::default(),
        link,
    };
    for file in placer.link.resolution.files.ids() {
        placer.place_file(file);
    }
}

struct Placer<'a> {
    invocation: &'a Invocation,
    link: &'a mut Link,
    /// The index in `Output::sections` for each description, and for the orphans of each name.
    by_description: HashMap<usize, u32>,
    by_name: HashMap<Vec<u8>, u32>,
}

impl Placer<'_> {
    fn place_file(&mut self, id: FileId) {
        let file = &self.link.resolution.files[id];
        if !file.is_loaded() {
            self.link.output.placements.push(Vec::new());
            return;
        }
        let input = file.input.clone();
        let object = &*input.object;
        let object_name = match split_member(&input.name) {
            (archive, Some(name)) => ObjectName {
                archive: Some(archive),
                name,
            },
            (name, None) => ObjectName { archive: None, name },
        };
        let mut placements = vec![NO_OUTPUT; object.sections.len()];
        let mut dropped = HashMap::<SectionIndex, &ScriptLine>::default();
        for (index, section) in object.sections.entries() {
            let matters = section
                .flags
                .intersects(SectionFlags::MARKED | SectionFlags::ALLOCATED);
            if !matters || self.link.resolution.files[id].is_discarded(index) {
                continue;
            }
            let name = object.text(section.name);
            let placement = self
                .invocation
                .scripts
                .layout
                .place(object_name, name, section.elf_flags.into());
            self.add_root(id, index, section, &placement);
            self.tie_to_bounds(id, index, name);
            match placement.discard {
                Some(rule) => _ = dropped.insert(index, &rule.origin),
                None => placements[index.index()] = self.output_section(name, &placement),
            }
        }
        for (index, section) in object.sections.entries().filter(|_| !dropped.is_empty()) {
            let line = dropped.get(&index).or_else(|| dropped.get(&section.depends_on?));
            self.link
                .dropped
                .extend(line.map(|&line| (id, index, line.clone())));
        }
        self.link.output.placements.push(placements);
    }

    fn add_root(&mut self, file: FileId, index: SectionIndex, section: &Section, placement: &Placement) {
        let mut add = |reason, line: Option<&ScriptLine>| {
            self.link.roots.push(Root {
                target: Target::Section(file, index),
                reason,
                line: line.cloned(),
            });
        };
        if section.flags.contains(SectionFlags::NEVER_SWEPT) {
            return add(LinkerRoot::NotAllocated, None);
        }
        if section.flags.contains(SectionFlags::RETAIN) {
            add(LinkerRoot::Retained, None);
        }
        if is_link_ordered(section) || !section.flags.contains(SectionFlags::MARKED) {
            return;
        }
        if section.flags.contains(SectionFlags::RESERVED) {
            add(LinkerRoot::Reserved, None);
        }
        if let Some(rule) = placement.keep {
            add(LinkerRoot::Keep, Some(&rule.origin));
        }
    }

    /// lld defines `__start_X` and `__stop_X` for a section whose name is a C identifier.
    fn tie_to_bounds(&mut self, file: FileId, index: SectionIndex, name: &[u8]) {
        if !is_c_identifier(name) {
            return;
        }
        let is_link_ordered = is_link_ordered(&self.link.resolution.object(file).sections[index]);
        let keeps = !self.invocation.options.start_stop_gc || name.starts_with(b"__libc_");
        for prefix in [&b"__start_"[..], b"__stop_"] {
            let Some(id) = self.link.resolution.find(&[prefix, name].concat()) else {
                continue;
            };
            let global = &mut self.link.resolution.globals[id];
            if matches!(global.definition, Definition::Object(_)) || self.link.assignments.contains_key(&id) {
                continue;
            }
            global.definition = Definition::Assigned;
            global.visibility = Visibility::Hidden;
            if !is_link_ordered {
                self.link.ties.push(Tie {
                    holder: Holder::Global(id),
                    target: Target::Section(file, index),
                    kind: if keeps {
                        TieKind::StartStop
                    } else {
                        TieKind::IgnoredStartStop
                    },
                });
            }
        }
    }

    fn output_section(&mut self, section_name: &[u8], placement: &Placement) -> u32 {
        let name = match placement.output {
            Some(output) => output.name.as_bytes(),
            None => self.invocation.scripts.layout.orphan_name(section_name),
        };
        let known = match placement.description {
            Some(description) => self.by_description.get(&description),
            None => self.by_name.get(name),
        };
        if let Some(&index) = known {
            return index;
        }
        let sections = &mut self.link.output.sections;
        let index = sections.len() as u32;
        sections.push(OutputSection {
            name: name.to_vec(),
            order: placement.description.unwrap_or(usize::MAX),
            is_in_file: placement
                .output
                .is_none_or(|output| output.allocated && !output.no_load),
        });
        match placement.description {
            Some(description) => self.by_description.insert(description, index),
            None => self.by_name.insert(name.to_vec(), index),
        };
        index
    }
}

/// Even if it links to no section.
fn is_link_ordered(section: &Section) -> bool {
    u64::from(section.elf_flags) & object::elf::SHF_LINK_ORDER.0 != 0
}

fn is_c_identifier(name: &[u8]) -> bool {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(is_in_word)
}
