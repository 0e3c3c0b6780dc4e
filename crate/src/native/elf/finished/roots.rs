//! The roots and ties that can still be seen in a finished program. `KEEP` and `-u` have left no trace.

use super::image::{Image, Spot};
use super::symbols::{bounded_section, spot_of};
use super::tables::Tables;
use crate::base::Groups;
use crate::liveness::{LinkerRoot, TieKind};
use crate::native::model::{FileId, Holder, Link, Root, SectionFlags, SectionIndex, Target, Tie};

/// The starts of the names of what a linker makes for the loader and the unwinder.
const LINKER_MADE: [&[u8]; 16] = [
    b".ARM.exidx",
    b".dynamic",
    b".dynstr",
    b".dynsym",
    b".eh_frame",
    b".gnu.hash",
    b".gnu.version",
    b".got",
    b".hash",
    b".igot",
    b".interp",
    b".plt",
    b".rel.",
    b".rela.",
    b".relr.",
    b".relro_padding",
];

/// What start-up code calls the table that a microcontroller reads at reset.
const VECTOR_TABLES: [&[u8]; 4] = [b".intvec", b".isr_vector", b".vector_table", b".vectors"];

/// What the headers and the dynamic symbols of a program say.
pub struct Entrances {
    pub entry: u64,
    /// The names of the dynamic symbols that are defined.
    pub exports: Vec<Vec<u8>>,
    pub is_library: bool,
}

pub fn is_linker_made(name: &[u8]) -> bool {
    LINKER_MADE.iter().any(|start| name.starts_with(start))
}

pub fn add_roots(link: &mut Link, file: FileId, image: &Image, entrances: &Entrances, tables: &Tables) {
    let resolution = &link.resolution;
    let object = resolution.object(file);
    let mut add = |target, reason| {
        link.roots.push(Root {
            target,
            reason,
            line: None,
        })
    };

    // A library has no entry, and says so with address 0, where firmware may well start.
    if let Some(entry) = image
        .code_at(entrances.entry)
        .filter(|_| entrances.entry != 0 || !entrances.is_library)
    {
        add(target_at(file, entry), LinkerRoot::Entry);
    }
    let reason = if entrances.is_library {
        LinkerRoot::ExportedWithAll
    } else {
        LinkerRoot::ExportedToLibrary
    };
    for global in entrances.exports.iter().filter_map(|name| resolution.find(name)) {
        add(Target::Global(global), reason);
    }
    for (index, section) in object.sections.entries() {
        let name = object.section_name(index);
        if section.flags.contains(SectionFlags::RESERVED)
            || is_linker_made(name)
            || VECTOR_TABLES.contains(&name)
        {
            add(Target::Section(file, index), LinkerRoot::Reserved);
        } else if section.flags.contains(SectionFlags::RETAIN) && !name.starts_with(b".") {
            // One retained function gives the flag to all of `.text`, so it counts only for a section of its own kind.
            add(Target::Section(file, index), LinkerRoot::Retained);
        }
    }
    for &personality in &tables.personalities {
        add(target_at(file, personality), LinkerRoot::Personality);
    }
}

pub fn add_ties(link: &mut Link, file: FileId, tables: &Tables) {
    let resolution = &link.resolution;
    let object = resolution.object(file);
    for &(function, table) in &tables.exception_tables {
        let holder = Holder::At(file, function.section, function.offset);
        link.ties.push(Tie {
            holder,
            target: target_at(file, table),
            kind: TieKind::Unwinding,
        });
    }

    let spots = object
        .symbols
        .iter()
        .filter_map(spot_of)
        .map(|spot| (spot.section, spot));
    let spots = Groups::<SectionIndex, Spot>::new(object.sections.len(), spots.collect());
    let sections: foldhash::HashMap<&[u8], SectionIndex> = object
        .sections
        .ids()
        .map(|section| (object.section_name(section), section))
        .collect();
    for (id, global) in resolution.globals.entries() {
        let Some(&section) = bounded_section(&global.name).and_then(|name| sections.get(name)) else {
            continue;
        };
        for &spot in [Spot { section, offset: 0 }].iter().chain(spots.get(section)) {
            link.ties.push(Tie {
                holder: Holder::Global(id),
                target: target_at(file, spot),
                kind: TieKind::StartStop,
            });
        }
    }
}

fn target_at(file: FileId, spot: Spot) -> Target {
    Target::At(file, spot.section, spot.offset)
}
