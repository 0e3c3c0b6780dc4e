//! How items keep each other without a relocation: by groups, by `SHF_LINK_ORDER`, by unwind records, and as the
//! format says. See `MarkLive::scanEhFrameSection` in lld's ELF/MarkLive.cpp.

use foldhash::{HashMap, HashSet};

use super::items::{Items, Reach};
use super::model::{
    FileId, Holder, Link, Object, Resolution, SectionFlags, SectionGroup, SectionIndex, Target, UnwindRecord,
};
use crate::base::{Groups, Id, Table, digest, threads};
use crate::diagnostic::Result;
use crate::liveness::{ItemId, RelocationKind, TieKind};

const NO_GROUP: u32 = u32::MAX;

pub struct Ties {
    by_holder: Groups<ItemId, (Reach, TieKind)>,
    /// What stays once any definition of a file does.
    by_file: Groups<FileId, ItemId>,
    /// What CIEs name.
    pub personalities: Vec<Reach>,
    /// What FDEs name and the linker keeps, whatever becomes of their functions.
    pub exception_tables: Vec<Reach>,
    /// For each item, the size of its FDEs in the output, or in a finished program of all its `TableEntry`s.
    pub unwind_bytes: Table<ItemId, u32>,
    /// The size of the CIEs, of which equal ones count once.
    pub shared_unwind_bytes: u64,
    /// For a table of a finished program, how many of its bytes are among those of other items.
    pub charged_elsewhere: HashMap<ItemId, u64>,
    /// For each file and section, the index of the group that keeps it.
    group_of: Table<FileId, Vec<u32>>,
}

/// What one file adds.
#[derive(Default)]
struct FileTies {
    ties: Vec<(ItemId, (Reach, TieKind))>,
    personalities: Vec<Reach>,
    exception_tables: Vec<Reach>,
    unwind_bytes: Vec<(ItemId, u32)>,
    /// The digest and the size of each CIE.
    shared_records: Vec<(u64, u32)>,
    group_of: Vec<u32>,
}

impl Ties {
    pub fn new(link: &Link, items: &Items) -> Result<Self> {
        let resolution = &link.resolution;
        let mut all = Self {
            by_holder: Groups::default(),
            by_file: Groups::default(),
            personalities: Vec::new(),
            exception_tables: Vec::new(),
            unwind_bytes: Table::filled(0, items.atoms.len()),
            shared_unwind_bytes: 0,
            charged_elsewhere: HashMap::default(),
            group_of: Table::default(),
        };
        let mut shared_records = HashSet::default();
        let mut by_holder = Vec::new();
        let files: Vec<FileId> = resolution.files.ids().collect();
        for ties in threads::map(&files, |&file| of_file(resolution, items, file)) {
            let ties = ties?;
            by_holder.extend(ties.ties);
            all.personalities.extend(ties.personalities);
            all.exception_tables.extend(ties.exception_tables);
            shared_records.extend(ties.shared_records);
            all.group_of.push(ties.group_of);
            for (function, size) in ties.unwind_bytes {
                let size = size.saturating_add(link.output.unwind_search_entry_size);
                all.unwind_bytes[function] = all.unwind_bytes[function].saturating_add(size);
            }
        }

        all.shared_unwind_bytes = shared_records.iter().map(|&(_, size)| u64::from(size)).sum();
        for entry in &link.output.table_entries {
            let table = items.at(entry.file, entry.table, 0).item();
            let owner = items.at(entry.file, entry.owner.0, entry.owner.1).item();
            if let Some((table, owner)) = table.zip(owner) {
                all.unwind_bytes[owner] = all.unwind_bytes[owner].saturating_add(entry.size);
                *all.charged_elsewhere.entry(table).or_default() += u64::from(entry.size);
            }
        }

        let mut by_file = Vec::new();
        for tie in &link.ties {
            let target = items.reach_target(resolution, tie.target);
            match tie.holder {
                Holder::Global(global) => {
                    by_holder.extend(items.of_global(global).map(|holder| (holder, (target, tie.kind))))
                }
                Holder::At(file, section, offset) => {
                    let holder = items.at(file, section, offset).item();
                    by_holder.extend(holder.map(|holder| (holder, (target, tie.kind))));
                }
                Holder::File(file) => by_file.extend(target.item().map(|target| (file, target))),
            }
        }
        all.by_holder = Groups::new(items.atoms.len(), by_holder);
        all.by_file = Groups::new(files.len(), by_file);
        Ok(all)
    }

    #[inline]
    pub fn of_holder(&self, holder: ItemId) -> &[(Reach, TieKind)] {
        self.by_holder.get(holder)
    }

    pub fn of_file(&self, file: FileId) -> &[ItemId] {
        self.by_file.get(file)
    }

    /// The group whose members a section keeps.
    #[inline]
    pub fn group<'a>(
        &self,
        resolution: &'a Resolution,
        file: FileId,
        section: SectionIndex,
    ) -> Option<&'a SectionGroup> {
        let index = *self.group_of[file].get(section.index())?;
        resolution.object(file).groups.get(index as usize)
    }
}

fn of_file(resolution: &Resolution, items: &Items, file: FileId) -> Result<FileTies> {
    let mut ties = FileTies::default();
    if !resolution.files[file].is_loaded() {
        return Ok(ties);
    }
    let object = resolution.object(file);
    ties.group_of = group_of(object);
    for (index, section) in object.sections.entries() {
        let start = items.at(file, index, 0);
        if let Some(parent) = section.depends_on
            && let Some(holder) = items
                .reach_target(resolution, Target::Section(file, parent))
                .item()
        {
            ties.ties.push((holder, (start, TieKind::Dependent)));
            if start.item().is_none() && section.described_code().is_some() {
                let added = ties.add_unwind_index(resolution, items, holder, index);
                added.map_err(|error| resolution.files[file].input.locate(error))?;
            }
        }
        // A group keeps only the first piece of a section that lives piece by piece, but every piece keeps the group.
        if section
            .flags
            .contains(SectionFlags::MERGE | SectionFlags::GROUPED)
        {
            let pieces = items.in_section(file, index).ids::<ItemId>().skip(1);
            ties.ties
                .extend(pieces.map(|piece| (piece, (start, TieKind::Group))));
        }
    }
    let records = object.decoder.unwind_records(object);
    for record in records.map_err(|error| resolution.files[file].input.locate(error))? {
        if !resolution.files[file].is_discarded(record.section) {
            ties.add_record(resolution, items, file, &record);
        }
    }
    Ok(ties)
}

fn group_of(object: &Object) -> Vec<u32> {
    let mut group_of = Vec::new();
    for (index, group) in object
        .groups
        .iter()
        .enumerate()
        .filter(|(_, group)| group.keeps_members)
    {
        group_of.resize(object.sections.len(), NO_GROUP);
        for member in &group.members {
            group_of[member.index()] = index as u32;
        }
    }
    group_of
}

impl FileTies {
    /// An entry starts with its function's address. `first` is the first item in the section of that code.
    fn add_unwind_index(
        &mut self,
        resolution: &Resolution,
        items: &Items,
        first: ItemId,
        index: SectionIndex,
    ) -> Result<()> {
        let code = items.atoms[first];
        let object = resolution.object(code.file);
        let mut relocations = Vec::new();
        object.decoder.relocations(object, index, &mut relocations)?;
        relocations.sort_by_key(|relocation| (relocation.offset, relocation.kind == RelocationKind::Marker));
        let is_in_code = |item: &ItemId| {
            items.atoms[*item].file == code.file && items.atoms[*item].section() == code.section()
        };
        let mut function = first;
        for relocation in &relocations {
            let target = items.reach(resolution, code.file, relocation);
            match target.item().filter(is_in_code) {
                Some(item) => function = items.atoms[item].owner,
                None => self.ties.push((function, (target, TieKind::UnwindIndex))),
            }
        }
        Ok(())
    }

    fn add_record(&mut self, resolution: &Resolution, items: &Items, file: FileId, record: &UnwindRecord) {
        let reach = |relocation| items.reach(resolution, file, relocation);
        let Some(function) = &record.function else {
            self.personalities.extend(record.others.iter().map(reach));
            let rest = resolution
                .object(file)
                .contents(record.section)
                .get(record.offset as usize..);
            let bytes = rest.and_then(|rest| rest.get(..record.size as usize));
            self.shared_records.push((digest(bytes), record.size));
            return;
        };
        let flags = |target: ItemId| {
            let atom = &items.atoms[target];
            let section = &resolution.object(atom.file).sections[atom.section()?];
            Some((section.flags, section.depends_on.is_some()))
        };
        let is_kept_by_record = |target: ItemId| {
            flags(target).is_some_and(|(flags, is_dependent)| {
                !is_dependent && !flags.intersects(SectionFlags::CODE | SectionFlags::GROUPED)
            })
        };
        let described = reach(function).item().map(|item| items.atoms[item].owner);
        if let Some(described) = described {
            self.unwind_bytes.push((described, record.size));
        }
        for target in std::iter::once(function).chain(&record.others).map(reach) {
            let Some(item) = target.item().filter(|&item| is_kept_by_record(item)) else {
                continue;
            };
            self.exception_tables.push(target);
            if let Some(described) = described.filter(|&described| described != item) {
                self.ties.push((described, (target, TieKind::Unwinding)));
            }
        }
    }
}
