//! The relocations of the loaded files, as references from one atom to another.
//!
//! All are decoded at once, file by file: that is quicker than in the order of marking, and threads can share it.

use super::NativeProgram;
use super::items::{Items, Reach};
use super::model::{FileId, Relocation, Resolution, SectionIndex};
use crate::base::{Id, Table, threads};
use crate::diagnostic::{Error, Result};
use crate::liveness::{ItemId, RelocationKind};

#[derive(Debug, Clone, Copy)]
pub struct Reference {
    pub to: ItemId,
    /// In the holder's section.
    pub offset: u32,
    pub kind: RelocationKind,
}

/// Those of one file, in order of their holders.
#[derive(Default)]
pub struct FileReferences {
    first_atom: u32,
    /// For each atom where its references start, and then where the last one's end.
    starts: Vec<u32>,
    all: Vec<Reference>,
    /// The references to sections that have no atom.
    to_empty: Vec<(ItemId, Reach)>,
    /// The linker does not read what it removes, so damage is an error only for who needs that section.
    damaged: Vec<(SectionIndex, Error)>,
}

pub fn of_files(resolution: &Resolution, items: &Items) -> Table<FileId, FileReferences> {
    let files: Vec<FileId> = resolution.files.ids().collect();
    let references = threads::map(&files, |&file| of_file(resolution, items, file));
    references.into_iter().collect()
}

fn of_file(resolution: &Resolution, items: &Items, file: FileId) -> FileReferences {
    let atoms = items.in_file(file);
    let mut found = FileReferences {
        first_atom: atoms.start,
        starts: Vec::with_capacity(atoms.range().len() + 1),
        ..FileReferences::default()
    };
    let mut relocations = Vec::new();
    for section in resolution.object(file).sections.ids() {
        let in_section = items.in_section(file, section);
        if in_section.range().is_empty() {
            continue;
        }
        if let Err(error) = read_relocations(resolution, file, section, &mut relocations) {
            found.damaged.push((section, error));
            relocations.clear();
        }
        let mut covering = ItemId(in_section.start);
        for relocation in &relocations {
            let starts_before = |item: ItemId| u64::from(items.atoms[item].offset) <= relocation.offset;
            while covering.0 + 1 < in_section.end && starts_before(ItemId(covering.0 + 1)) {
                covering.0 += 1;
            }
            let holder = items.atoms[covering].owner;
            found.add(holder, relocation, items.reach(resolution, file, relocation));
        }
    }
    found.start_list_of(ItemId(atoms.end));
    found.all.shrink_to_fit();
    found
}

impl FileReferences {
    #[inline]
    fn add(&mut self, holder: ItemId, relocation: &Relocation, reach: Reach) {
        match reach {
            Reach::Item(to) => {
                self.start_list_of(holder);
                self.all.push(Reference {
                    to,
                    offset: relocation.offset as u32,
                    kind: relocation.kind,
                });
            }
            Reach::Empty(..) => self.to_empty.push((holder, reach)),
            Reach::Nothing => {}
        }
    }

    /// Ends the lists of all atoms before it.
    #[inline]
    fn start_list_of(&mut self, holder: ItemId) {
        let index = (holder.0 - self.first_atom) as usize;
        self.starts.resize(index + 1, self.all.len() as u32);
    }
}

/// Replaces `relocations` with those of a section, in order of their offsets.
pub fn read_relocations(
    resolution: &Resolution,
    file: FileId,
    section: SectionIndex,
    relocations: &mut Vec<Relocation>,
) -> Result<()> {
    let file = &resolution.files[file];
    relocations.clear();
    let read = file
        .object()
        .decoder
        .relocations(file.object(), section, relocations);
    read.map_err(|error| file.input.locate(error))?;
    if !relocations.is_sorted_by_key(|relocation| relocation.offset) {
        relocations.sort_by_key(|relocation| relocation.offset);
    }
    Ok(())
}

impl NativeProgram {
    /// In order of their offsets.
    #[inline]
    pub fn references_of(&self, holder: ItemId) -> &[Reference] {
        let file = &self.references[self.atom(holder).file];
        let index = holder.index() - file.first_atom as usize;
        match file.starts.get(index..index + 2) {
            Some(&[start, end]) => &file.all[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The sections without an atom that an item refers to.
    pub(super) fn empty_targets(&self, holder: ItemId) -> impl Iterator<Item = Reach> {
        let all = &self.references[self.atom(holder).file].to_empty;
        let start = all.partition_point(|&(other, _)| other < holder);
        let own = all[start..]
            .iter()
            .take_while(move |&&(other, _)| other == holder);
        own.map(|&(_, target)| target)
    }

    /// Fails if the relocations of an item's section are damaged.
    #[inline]
    pub(super) fn check_references(&self, holder: ItemId) -> Result<()> {
        let atom = self.atom(holder);
        let damaged = &self.references[atom.file].damaged;
        match damaged.binary_search_by_key(&atom.section(), |&(section, _)| Some(section)) {
            Ok(index) => Err(damaged[index].1.clone()),
            Err(_) => Ok(()),
        }
    }
}
