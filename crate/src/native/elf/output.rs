//! The sizes of the tables that lld adds to an ELF output. See its ELF/SyntheticSections.cpp.

use object::{Architecture, Object as _};

use super::roots::is_dynamic;
use crate::base::{Format, file_name};
use crate::native::model::{Definition, GlobalFlags, Output, Resolution};
use crate::native::options::Options;

/// Of `.eh_frame_hdr`.
const UNWIND_SEARCH_HEADER_SIZE: u32 = 12;
const UNWIND_SEARCH_ENTRY_SIZE: u32 = 8;
/// A symbol's entry in `.gnu.version`.
const VERSION_SIZE: u32 = 2;
/// A definition's share of `.gnu.hash`, and what that has without any.
const GNU_HASH_SIZE: u32 = 6;
const GNU_HASH_HEADER_SIZE: u32 = 28;
/// Any symbol's share of `.hash`.
const SYSV_HASH_SIZE: u32 = 8;
/// An entry of the PLT, on every processor that is modelled.
const STUB_SIZE: u32 = 16;
/// What `.gnu.version_r` spends on a library, and on two versions of it with their names.
const NEEDED_VERSIONS_SIZE: u32 = 72;
/// A note's header, before the build's id.
const NOTE_HEADER_SIZE: u32 = 16;
/// How many entries `.dynamic` always has, and how many more with the usual start files and a C library.
const DYNAMIC_ENTRIES: u32 = 7;
const HOSTED_DYNAMIC_ENTRIES: u32 = 19;
/// `auipc` and `jalr` become one `jal` if the target is within a mebibyte.
const RELAXED_CALL_SAVING: u32 = 4;
/// The slots at the start of `.got.plt`.
const RESERVED_SLOTS: u32 = 3;

pub fn describe(options: &Options, resolution: &Resolution) -> Output {
    let mut objects = resolution.files.iter().map(|file| file.object());
    let first = objects.find(|object| object.format == Format::Elf);
    let header = first.and_then(|object| object::File::parse(&object.bytes[..]).ok());
    let is_64_bit = header.as_ref().is_none_or(object::File::is_64);
    let is_riscv = header
        .as_ref()
        .is_some_and(|file| matches!(file.architecture(), Architecture::Riscv32 | Architecture::Riscv64));
    let has_addends =
        header.is_none_or(|file| !matches!(file.architecture(), Architecture::I386 | Architecture::Arm));
    let word = if is_64_bit { 8 } else { 4 };
    let relocation_size = if has_addends { 3 * word } else { 2 * word };

    let mut output = Output {
        slot_size: word,
        stub_size: STUB_SIZE,
        is_laid_out: true,
        fixed_size: build_id_size(options),
        ..Output::default()
    };
    if is_riscv && options.value_of("no-relax").is_none() {
        output.call_shrinkage = RELAXED_CALL_SAVING;
    }
    let binds_calls = ["Bsymbolic", "Bsymbolic-functions"]
        .iter()
        .any(|option| options.value_of(option).is_some());
    output.exports_have_stubs = options.shared && !binds_calls;
    if options.eh_frame_hdr {
        output.unwind_search_entry_size = UNWIND_SEARCH_ENTRY_SIZE;
        output.fixed_size += UNWIND_SEARCH_HEADER_SIZE;
    }
    if options.shared || options.pie {
        // Packed, a relocation takes little more than a bit.
        output.dynamic_relocation_size = if packs_relocations(options) {
            0
        } else {
            relocation_size
        };
        output.imports_undefined = true;
    }
    if is_dynamic(options, resolution) {
        output.import_relocation_size = relocation_size;
        add_dynamic_tables(&mut output, options, resolution);
    }
    output
}

fn add_dynamic_tables(output: &mut Output, options: &Options, resolution: &Resolution) {
    let word = output.slot_size;
    let has_sysv_hash = options.value_of("hash-style") != Some("gnu");
    let libraries = used_libraries(resolution);
    output.import_size = 8 + 2 * word;
    if has_sysv_hash {
        output.import_size += SYSV_HASH_SIZE;
        output.fixed_size += SYSV_HASH_SIZE;
    }
    let mut entries = DYNAMIC_ENTRIES + libraries.len() as u32;
    if !libraries.is_empty() {
        output.import_size += VERSION_SIZE;
        entries += HOSTED_DYNAMIC_ENTRIES;
        output.fixed_size += STUB_SIZE;
        output.fixed_writable_size += RESERVED_SLOTS * word;
    }
    output.export_size = output.import_size + GNU_HASH_SIZE;
    output.fixed_writable_size += entries * 2 * word;

    let interpreter = options.value_of("dynamic-linker").filter(|_| !options.shared);
    let names = libraries
        .iter()
        .copied()
        .chain(interpreter)
        .chain(options.value_of("soname"));
    output.fixed_size += names.map(|name| name.len() as u32 + 1).sum::<u32>();
    output.fixed_size += libraries.len() as u32 * NEEDED_VERSIONS_SIZE;
    // The table of symbols starts with an empty one.
    output.fixed_size += output.import_size + GNU_HASH_HEADER_SIZE + output.fixed_writable_size;
}

/// The file names of the shared libraries that define something for an object.
fn used_libraries(resolution: &Resolution) -> Vec<&str> {
    let used = resolution
        .globals
        .iter()
        .filter(|global| global.flags.contains(GlobalFlags::NEEDED_BY_OBJECT));
    let mut names: Vec<&str> = used
        .filter_map(|global| match global.definition {
            Definition::Shared(symbol) => Some(file_name(&resolution.files[symbol.file].input.name)),
            _ => None,
        })
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn build_id_size(options: &Options) -> u32 {
    match options.value_of("build-id") {
        None | Some("none") => 0,
        Some("fast") => NOTE_HEADER_SIZE + 8,
        Some("md5" | "uuid") => NOTE_HEADER_SIZE + 16,
        Some(_) => NOTE_HEADER_SIZE + 20,
    }
}

fn packs_relocations(options: &Options) -> bool {
    let by_keyword = options
        .written
        .iter()
        .any(|option| option == "-z pack-relative-relocs");
    by_keyword
        || options
            .value_of("pack-dyn-relocs")
            .is_some_and(|style| style != "none")
}
