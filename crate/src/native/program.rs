//! A link with its items: all that does not depend on rules, cuts or the roots that the user names.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::debug_info::DebugInfo;
use super::items::{Atom, ItemNames, Items, Origin};
use super::model::{FileId, GlobalId, Link, Object, Resolution, Section, SectionFlags, SectionIndex};
use super::references::{self, FileReferences};
use super::ties::Ties;
use crate::base::{Id, Position, Source, Span, Table, threads};
use crate::diagnostic::{Error, LinkProblem, Result};
use crate::liveness::{ItemId, LosingReferrer};

pub struct NativeProgram {
    pub link: Link,
    pub items: Items,
    pub(super) names: ItemNames,
    pub(super) ties: Ties,
    pub(super) references: Table<FileId, FileReferences>,
    /// One for each file.
    pub(super) sources: Vec<Source>,
    pub(super) debug_info: Table<FileId, DebugInfo>,
    /// For each archive member, the symbol that it was loaded for the sake of.
    pub(super) first_holders: Vec<OnceLock<Option<ItemId>>>,
    /// For each symbol, the first reference to it from a discarded section.
    pub(super) losing_referrers: OnceLock<HashMap<ItemId, LosingReferrer>>,
}

impl NativeProgram {
    pub fn new(link: Link) -> Result<Self> {
        let sources = sources(&link.resolution)?;
        let items = Items::new(&link)?;
        let ((ties, references), names) = threads::both(
            || {
                (
                    Ties::new(&link, &items),
                    references::of_files(&link.resolution, &items),
                )
            },
            || ItemNames::new(&link.resolution, &items),
        );
        Ok(Self {
            first_holders: sources.iter().map(|_| OnceLock::new()).collect(),
            names,
            ties: ties?,
            references,
            items,
            debug_info: sources.iter().map(|_| DebugInfo::default()).collect(),
            sources,
            link,
            losing_referrers: OnceLock::new(),
        })
    }

    #[inline]
    pub fn resolution(&self) -> &Resolution {
        &self.link.resolution
    }

    #[inline]
    pub fn atom(&self, item: ItemId) -> &Atom {
        &self.items.atoms[item]
    }

    /// The file that an item is in, or is first used in.
    #[inline]
    pub fn object_of(&self, item: ItemId) -> &Object {
        self.resolution().object(self.atom(item).file)
    }

    #[inline]
    pub fn section_of(&self, item: ItemId) -> Option<&Section> {
        Some(&self.object_of(item).sections[self.atom(item).section()?])
    }

    /// Empty for an item that has no section.
    #[inline]
    pub fn section_flags(&self, item: ItemId) -> SectionFlags {
        self.section_of(item)
            .map_or(SectionFlags::empty(), |section| section.flags)
    }

    #[inline]
    pub fn name(&self, item: ItemId) -> &[u8] {
        self.names.get(self.resolution(), &self.items, item)
    }

    /// The bytes that an item owns, if its file holds them.
    pub fn bytes_of(&self, item: ItemId) -> &[u8] {
        let atom = self.atom(item);
        let contents = atom
            .section()
            .map_or(&[][..], |section| self.object_of(item).contents(section));
        let rest = contents.get(atom.offset as usize..).unwrap_or_default();
        let length = self.items.length(self.resolution(), item);
        &rest[..length.min(rest.len() as u64) as usize]
    }

    /// The name that an item stands for, if no loaded object defines it.
    pub fn declared_global(&self, item: ItemId) -> Option<GlobalId> {
        match self.atom(item).origin {
            Origin::Declared(global) => Some(global),
            _ => None,
        }
    }

    /// For each file, which of the user's inputs holds it.
    pub fn input_of_module(&self) -> Vec<usize> {
        self.resolution()
            .files
            .iter()
            .map(|file| file.input.input)
            .collect()
    }

    /// The position of a byte of a section, or of the file's start. It is always inside the file.
    #[inline]
    pub fn position(&self, file: FileId, section: Option<SectionIndex>, offset: u64) -> Position {
        let source = &self.sources[file.index()];
        let start = section.map_or(0, |section| {
            self.resolution().object(file).sections[section].offset
        });
        let last = source.bytes.len().saturating_sub(1) as u64;
        Position(source.start.0 + offset.saturating_add(start.into()).min(last) as u32)
    }

    /// Only its start means anything: a section's bytes need not be in the file.
    #[inline]
    pub fn span(&self, item: ItemId) -> Span {
        let atom = self.atom(item);
        let start = self.position(atom.file, atom.section(), atom.offset.into());
        Span { start, end: start }
    }
}

fn sources(resolution: &Resolution) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    let mut start = 0_u32;
    for file in resolution.files.iter() {
        let mut source = Source::new(
            &file.input.name,
            file.object().format,
            file.object().bytes.clone(),
        );
        source.start = Position(start);
        // Even an empty file needs a position of its own.
        let length = u32::try_from(source.bytes.len().max(1)).ok();
        let end = length.and_then(|length| start.checked_add(length));
        start = end.ok_or_else(|| Error::new(LinkProblem::TooLarge))?;
        sources.push(source);
    }
    Ok(sources)
}
