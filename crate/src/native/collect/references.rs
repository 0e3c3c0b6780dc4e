//! A section's relocations, as references from one atom to another.

use crate::base::{Id, Run, Table};
use crate::diagnostic::Result;
use crate::liveness::{ItemId, RelocationKind};
use crate::native::NativeProgram;
use crate::native::items::Reach;
use crate::native::model::{FileId, Relocation, SectionIndex};

#[derive(Debug, Clone, Copy)]
pub struct Reference {
    pub to: ItemId,
    /// In the holder's section.
    pub offset: u32,
    pub kind: RelocationKind,
}

/// The references of the sections that have been read.
pub struct ReferenceStore {
    all: Vec<Reference>,
    by_holder: Table<ItemId, Run>,
    is_read: Table<ItemId, bool>,
    /// The references to sections that have no atom.
    to_empty: foldhash::HashMap<ItemId, Vec<Reach>>,
    scratch: Vec<Relocation>,
}

impl ReferenceStore {
    pub fn new(items: usize) -> Self {
        Self {
            all: Vec::new(),
            by_holder: Table::filled(Run::default(), items),
            is_read: Table::filled(false, items),
            to_empty: foldhash::HashMap::default(),
            scratch: Vec::new(),
        }
    }

    /// Empty unless its section has been read.
    #[inline]
    pub fn of(&self, holder: ItemId) -> &[Reference] {
        &self.all[self.by_holder[holder].range()]
    }

    pub fn empty_targets(&self, holder: ItemId) -> &[Reach] {
        self.to_empty.get(&holder).map_or(&[], Vec::as_slice)
    }

    pub fn is_read(&self, holder: ItemId) -> bool {
        self.is_read[holder]
    }

    /// Reads the section of an item, unless that has been done.
    pub fn read(&mut self, program: &NativeProgram, item: ItemId) -> Result<()> {
        let atom = program.atom(item);
        let Some(section) = atom.section().filter(|_| !self.is_read[item]) else {
            return Ok(());
        };
        let atoms = program.items.in_section(atom.file, section);
        (*self.is_read)[atoms.range()].fill(true);
        program.each_reference(
            atom.file,
            section,
            &mut self.scratch,
            |holder, relocation, reach| match reach {
                Reach::Item(to) => {
                    let run = &mut self.by_holder[holder];
                    if run.range().is_empty() {
                        run.start = self.all.len() as u32;
                    }
                    self.all.push(Reference::new(to, relocation));
                    run.end = self.all.len() as u32;
                }
                Reach::Empty(..) => self.to_empty.entry(holder).or_default().push(reach),
                Reach::Nothing => {}
            },
        )
    }
}

impl Reference {
    #[inline]
    pub fn new(to: ItemId, relocation: &Relocation) -> Self {
        Self {
            to,
            offset: relocation.offset as u32,
            kind: relocation.kind,
        }
    }
}

impl NativeProgram {
    /// Replaces `relocations` with those of a section, in order of their offsets.
    pub fn read_relocations(
        &self,
        file: FileId,
        section: SectionIndex,
        relocations: &mut Vec<Relocation>,
    ) -> Result<()> {
        let file = &self.resolution().files[file];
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

    /// Visits the relocations of a section with their holders, one holder after another.
    #[inline]
    pub fn each_reference(
        &self,
        file: FileId,
        section: SectionIndex,
        scratch: &mut Vec<Relocation>,
        mut visit: impl FnMut(ItemId, &Relocation, Reach),
    ) -> Result<()> {
        let atoms = self.items.in_section(file, section).range();
        if atoms.is_empty() {
            return Ok(());
        }
        self.read_relocations(file, section, scratch)?;
        let mut covering = atoms.start;
        for relocation in scratch.iter() {
            let starts_before = |index| u64::from(self.atom(ItemId::new(index)).offset) <= relocation.offset;
            while covering + 1 < atoms.end && starts_before(covering + 1) {
                covering += 1;
            }
            let holder = self.atom(ItemId::new(covering)).owner;
            visit(
                holder,
                relocation,
                self.items.reach(self.resolution(), file, relocation),
            );
        }
        Ok(())
    }
}
