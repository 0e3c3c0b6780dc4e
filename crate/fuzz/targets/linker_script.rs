//! Linker scripts, version scripts and dynamic lists, each applied to one object.
#![no_main]

use libfuzzer_sys::fuzz_target;
use whyalive_fuzz::link_with;

fuzz_target!(|data: &[u8]| {
    // The first byte says what the text is for.
    let option = match data.first() {
        Some(b'V') if !data.starts_with(b"VERSION") => "--version-script",
        Some(b'{') if data.len().is_multiple_of(2) => "--version-script",
        Some(b'{') => "--dynamic-list",
        _ => "--script",
    };
    link_with(vec![option.to_owned(), "script".to_owned()], data, data.len());
});
