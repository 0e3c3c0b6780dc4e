//! A finished WebAssembly program. Its code names functions, globals and tables by index, so those references
//! need no relocations. Which data is used, and who takes a function's address, only relocations tell.

mod entities;
mod names;
mod references;

use std::sync::Arc;

use bytes::Bytes;
use wasmparser::{ElementKind, ExternalKind};

use self::entities::Entities;
use super::binary::{self, Binary, section_id};
use super::decoder::WasmDecoder;
use super::linking::{self, LinkingSection};
use super::output;
use crate::base::{Table, threads};
use crate::diagnostic::{InputFindingKind, NativeFinding, Result, WasmIndex};
use crate::liveness::{LinkerRoot, References};
use crate::native::model::{
    FileSymbol, InputFile, Link, LinkFinding, Object, Root, Section, Sweep, SymbolIndex, Target,
};
use crate::native::resolver::Resolver;

/// Whether a file is WebAssembly that has been linked. With relocations it differs from an object only in that
/// the host can reach its memory.
pub fn is_finished(bytes: &[u8]) -> bool {
    let Ok(sections) = binary::sections(bytes) else {
        return false;
    };
    if sections.iter().all(|section| section.name != linking::SECTION) {
        return true;
    }
    let Ok(binary) = Binary::read(bytes) else {
        return false;
    };
    let mut exports = binary.exports.iter();
    let mut memory_imports = binary.memory_imports.iter();
    exports.any(|export| export.value.kind == ExternalKind::Memory)
        || memory_imports.any(|import| import.value.name != "__linear_memory")
}

pub fn link(name: &str, input: usize, bytes: &Bytes) -> Result<Link> {
    let binary = Binary::read(bytes)?;
    let linking = binary.custom_section(linking::SECTION);
    let linking = linking
        .map(|section| LinkingSection::read(&binary, section))
        .transpose()?;
    let (entities, code) = threads::both(
        || Entities::new(&binary, linking.as_ref()),
        || references::scan_code(&binary),
    );
    let entities = entities?;
    let references = references::find(&binary, linking.as_ref(), &entities, code?)?;
    let roots = roots(&binary, &entities)?;

    let mut object = entities.into_object(bytes);
    object.decoder = Box::new(WasmDecoder {
        references,
        signatures: Table::default(),
    });
    let mut resolver = Resolver::default();
    let file = resolver.add(InputFile {
        name: name.to_owned(),
        input,
        object: Arc::new(object),
        is_lazy: false,
    });
    let root = |(symbol, reason)| Root {
        target: Target::Symbol(FileSymbol { file, symbol }),
        reason,
        line: None,
    };
    let finding = |kind| LinkFinding {
        kind: InputFindingKind::Native(kind),
        subject: name.to_owned(),
        file: None,
    };
    let resolution = resolver.finish();
    Ok(Link {
        output: output::place(&resolution, |object, section| {
            output_name(&binary, object, section)
        }),
        resolution,
        roots: roots.into_iter().map(root).collect(),
        sweep: Sweep::Finished,
        references: if linking.is_some() {
            References::Complete
        } else {
            References::Partial
        },
        findings: custom_sections(&binary).map(finding).into_iter().collect(),
        ..Link::default()
    })
}

fn roots(binary: &Binary, entities: &Entities) -> Result<Vec<(SymbolIndex, LinkerRoot)>> {
    let mut roots = Vec::new();
    let mut add = |space, index, at, reason| -> Result<()> {
        roots.extend(entities.symbol(space, index, at)?.map(|symbol| (symbol, reason)));
        Ok(())
    };
    if let Some(start) = &binary.start {
        add(
            WasmIndex::Function,
            start.value,
            start.range.start,
            LinkerRoot::Entry,
        )?;
    }
    for export in &binary.exports {
        if let Some(space) = names::space_of(export.value.kind) {
            add(
                space,
                export.value.index,
                export.range.start,
                LinkerRoot::ExportedToHost,
            )?;
        }
    }
    for (index, element) in (0..).zip(&binary.elements) {
        if let ElementKind::Active { table_index, .. } = element.value.kind
            && (table_index.unwrap_or(0) as usize) < binary.table_imports.len()
        {
            add(
                WasmIndex::Element,
                index,
                element.range.start,
                LinkerRoot::FillsHostTable,
            )?;
        }
    }
    // A segment has a symbol of its own only if there are no relocations.
    for (index, segment) in (0..).zip(&binary.segments) {
        add(
            WasmIndex::Segment,
            index,
            segment.range.start,
            LinkerRoot::DataSegment,
        )?;
    }
    roots.extend(&entities.roots);
    Ok(roots)
}

/// The section of the file that something is in or, for data, the segment if that has a name.
fn output_name<'a>(binary: &Binary, object: &'a Object, section: &Section) -> &'a [u8] {
    let name = object.text(section.name);
    let mut sections = binary.sections.iter();
    let holder = sections.find(|holder| holder.whole.contains(&(section.offset as usize)));
    match holder.map(|holder| holder.id) {
        Some(section_id::CODE) => b"code",
        Some(section_id::DATA) if name.starts_with(b".") => name,
        Some(section_id::DATA) => b"data",
        Some(section_id::GLOBAL) => b"global",
        Some(section_id::TABLE) => b"table",
        Some(section_id::TAG) => b"tag",
        Some(section_id::ELEMENT) => b"element",
        _ => name,
    }
}

/// What the file holds beside the program, if that is more than a twentieth of it.
fn custom_sections(binary: &Binary) -> Option<NativeFinding> {
    let custom = binary
        .sections
        .iter()
        .filter(|section| section.id == section_id::CUSTOM);
    let size = |section: &binary::Section| section.whole.len() as u64;
    let bytes: u64 = custom.clone().map(size).sum();
    let largest = custom.max_by_key(|section| size(section))?;
    (bytes * 20 > binary.bytes.len() as u64).then(|| NativeFinding::CustomSections {
        bytes,
        largest: largest.name.to_owned(),
    })
}
