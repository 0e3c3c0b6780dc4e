//! Where wasm-ld puts each function and segment, and what it spends on imports and exports.

use foldhash::HashMap;

use crate::native::model::{NO_OUTPUT, Object, Output, OutputSection, Resolution, Section, SectionFlags};

/// An import has the name of its module, mostly `env`, two lengths, its sort and its type.
const IMPORT_SIZE: u32 = 7;
/// An export has its sort and its index.
const EXPORT_SIZE: u32 = 2;

/// A segment whose name starts with one of these and a dot is merged with the others that do.
/// See `getOutputDataSegmentName` in lld's wasm/Writer.cpp.
const MERGED_SEGMENTS: [&[u8]; 6] = [b".text", b".data", b".bss", b".rodata", b".tdata", b".tbss"];

pub fn describe(resolution: &Resolution) -> Output {
    Output {
        import_size: IMPORT_SIZE,
        export_size: EXPORT_SIZE,
        imports_undefined: true,
        ..place(resolution, output_name)
    }
}

/// `name_of` gives the output section of each section that is allocated.
pub fn place<'a>(resolution: &'a Resolution, name_of: impl Fn(&'a Object, &Section) -> &'a [u8]) -> Output {
    let mut output = Output::default();
    let mut indexes = HashMap::default();
    for file in resolution.files.iter() {
        let object = file.object();
        let mut place = |section: &Section| {
            if !section.flags.contains(SectionFlags::ALLOCATED) {
                return NO_OUTPUT;
            }
            let name = name_of(object, section);
            *indexes.entry(name).or_insert_with(|| {
                output.sections.push(OutputSection {
                    name: name.to_vec(),
                    order: 0,
                    is_in_file: true,
                });
                output.sections.len() as u32 - 1
            })
        };
        let sections = object.sections.iter().filter(|_| file.is_loaded());
        output.placements.push(sections.map(&mut place).collect());
    }
    output
}

fn output_name<'a>(object: &'a Object, section: &Section) -> &'a [u8] {
    if section.flags.contains(SectionFlags::CODE) {
        return b"code";
    }
    let name = object.text(section.name);
    let is_in = |merged: &&[u8]| {
        name.strip_prefix(*merged)
            .is_some_and(|rest| rest.starts_with(b"."))
    };
    MERGED_SEGMENTS.into_iter().find(is_in).unwrap_or(name)
}
