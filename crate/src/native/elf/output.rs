//! The sizes of the entries in the tables that lld adds to an ELF output.

use object::{Architecture, Object as _};

use super::roots::is_dynamic;
use crate::base::Format;
use crate::native::model::{Output, Resolution};
use crate::native::options::Options;

/// An entry of `.eh_frame_hdr`.
const UNWIND_SEARCH_ENTRY_SIZE: u32 = 8;
/// A symbol's entry in `.gnu.version`.
const VERSION_SIZE: u32 = 2;
/// A definition's share of `.gnu.hash`.
const HASH_SIZE: u32 = 7;
/// An entry of the PLT, on every processor that is modelled.
const STUB_SIZE: u32 = 16;

pub fn describe(options: &Options, resolution: &Resolution) -> Output {
    let mut objects = resolution.files.iter().map(|file| file.object());
    let first = objects.find(|object| object.format == Format::Elf);
    let header = first.and_then(|object| object::File::parse(&object.bytes[..]).ok());
    let is_64_bit = header.as_ref().is_none_or(object::File::is_64);
    let has_addends =
        header.is_none_or(|file| !matches!(file.architecture(), Architecture::I386 | Architecture::Arm));

    let word = if is_64_bit { 8 } else { 4 };
    let symbol_size = if is_64_bit { 24 } else { 16 } + VERSION_SIZE;
    let relocation_size = if has_addends { 3 * word } else { 2 * word };
    let if_dynamic = |size| if is_dynamic(options, resolution) { size } else { 0 };
    Output {
        slot_size: word,
        stub_size: STUB_SIZE,
        dynamic_relocation_size: if options.shared || options.pie {
            relocation_size
        } else {
            0
        },
        unwind_search_entry_size: if options.eh_frame_hdr {
            UNWIND_SEARCH_ENTRY_SIZE
        } else {
            0
        },
        import_size: if_dynamic(symbol_size),
        export_size: if_dynamic(symbol_size + HASH_SIZE),
        imports_undefined: options.shared,
        ..Output::default()
    }
}
