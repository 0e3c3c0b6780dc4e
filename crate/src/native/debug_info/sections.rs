//! The DWARF sections of an ELF or WebAssembly file: found, decompressed and, in an object, relocated.

use std::sync::Arc;

use bytes::Bytes;
use gimli::{RunTimeEndian, SectionId};
use object::{CompressedData, CompressionFormat, File, Object, ObjectKind, ObjectSection, SectionFlags, elf};
use ruzstd::decoding::FrameDecoder;

use super::deferred::Deferred;
use super::relocate::{Layout, is_allocated, relocate};
use crate::base::limits::MAX_INPUT_BYTES;
use crate::native::wasm::binary;

/// What functions, variables and lines need. The location lists, which are large, are left alone.
const NEEDED: [SectionId; 9] = [
    SectionId::DebugInfo,
    SectionId::DebugAbbrev,
    SectionId::DebugAddr,
    SectionId::DebugLine,
    SectionId::DebugLineStr,
    SectionId::DebugRanges,
    SectionId::DebugRngLists,
    SectionId::DebugStr,
    SectionId::DebugStrOffsets,
];

pub struct Sections {
    found: Vec<(SectionId, Bytes)>,
    /// Of the sections that are still to be relocated.
    deferred: Vec<(SectionId, Deferred)>,
    pub endian: RunTimeEndian,
    /// Whether the address 0 stands for something that the linker removed.
    pub zero_is_removed: bool,
}

impl Sections {
    pub fn of_elf(bytes: &Bytes, file: &File, layout: &Arc<Layout>) -> Self {
        let mut found = Vec::new();
        let mut deferred = Vec::new();
        for section in file.sections() {
            // A section in a group holds a type unit.
            let is_in_group = matches!(
                section.flags(),
                SectionFlags::Elf { sh_flags, .. } if sh_flags.contains(elf::SHF_GROUP)
            );
            // Most sections are code or data, and reading their long names takes time.
            if is_in_group || is_allocated(&section) {
                continue;
            }
            let Some(id) = section.name().ok().and_then(needed) else {
                continue;
            };
            let data = section.compressed_data().ok();
            let Some(mut content) = data.and_then(|data| decompress(bytes, data)) else {
                continue;
            };
            if file.kind() == ObjectKind::Relocatable && section.relocations().next().is_some() {
                if let Some(relocations) = Deferred::new(bytes, file, section.index(), layout) {
                    deferred.push((id, relocations));
                } else {
                    let mut copy = Vec::from(content);
                    relocate(&mut copy, file, &section, layout);
                    content = copy.into();
                }
            }
            found.push((id, content));
        }
        Self {
            found,
            deferred,
            endian: if file.is_little_endian() {
                RunTimeEndian::Little
            } else {
                RunTimeEndian::Big
            },
            zero_is_removed: true,
        }
    }

    /// An object needs no relocating: its DWARF already holds the offsets that are true of the object itself.
    pub fn of_wasm(bytes: &Bytes, sections: &[binary::Section]) -> Self {
        let found = sections
            .iter()
            .filter_map(|section| Some((needed(section.name)?, bytes.slice(section.content.clone()))));
        Self {
            found: found.collect(),
            deferred: Vec::new(),
            endian: RunTimeEndian::Little,
            // An object has its first variable there.
            zero_is_removed: !sections.iter().any(|section| section.name == "linking"),
        }
    }

    pub fn deferred(&self, id: SectionId) -> Option<&Deferred> {
        let section = self.deferred.iter().find(|(found, _)| *found == id);
        section.map(|(_, relocations)| relocations)
    }

    /// Empty if the file has none.
    pub fn get(&self, id: SectionId) -> &[u8] {
        let section = self.found.iter().find(|(found, _)| *found == id);
        section.map_or(&[], |(_, content)| content)
    }
}

/// GNU's older form of compression calls `.debug_info` `.zdebug_info`.
fn needed(name: &str) -> Option<SectionId> {
    let name = name.strip_prefix(".z").or_else(|| name.strip_prefix('.'))?;
    NEEDED.into_iter().find(|id| id.name()[1..] == *name)
}

fn decompress(file: &Bytes, section: CompressedData) -> Option<Bytes> {
    if section.format == CompressionFormat::None {
        return Some(file.slice_ref(section.data));
    }
    let size = usize::try_from(section.uncompressed_size).ok();
    let size = size.filter(|&size| size <= MAX_INPUT_BYTES)?;
    match section.format {
        CompressionFormat::Zlib => {
            let content = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(section.data, size);
            content.ok().map(Bytes::from)
        }
        CompressionFormat::Zstandard => {
            let mut content = Vec::new();
            content.try_reserve_exact(size).ok()?;
            let mut decoder = FrameDecoder::new();
            decoder.decode_all_to_vec(section.data, &mut content).ok()?;
            Some(content.into())
        }
        _ => None,
    }
}
