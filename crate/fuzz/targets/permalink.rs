//! Permalinks, and the linking of the modules in one.
//!
//! A changed byte in a real permalink only breaks its checksum. So the input is what a permalink holds: the settings
//! and then each file, with `SEPARATOR` between them. It is packed here.
#![no_main]

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use libfuzzer_sys::fuzz_target;
use miniz_oxide::deflate::compress_to_vec_zlib;
use whyalive::LinkState;
use whyalive_fuzz::exercise;

const SEPARATOR: &[u8] = b"\n--------\n";

fuzz_target!(|data: &[u8]| {
    // The data stands in for each layer in turn: the whole text, its digits, and its fields.
    _ = LinkState::from_link_bytes(data);
    _ = LinkState::from_link_bytes(&[b"#v1:", data].concat());
    _ = LinkState::from_link(&pack(data));

    if let Ok(mut state) = LinkState::from_link(&pack(&to_fields(data))) {
        state.shorten_absolute_paths();
        let permalink = state.to_link("").expect("a small state fits a permalink");
        assert_eq!(LinkState::from_link(&permalink).as_ref(), Ok(&state));
        exercise(state.inputs, &state.options, data.len());
    }
});

fn pack(fields: &[u8]) -> String {
    let mut compressed = compress_to_vec_zlib(fields, 0);
    compressed.push(0);
    format!("#v1:{}", URL_SAFE_NO_PAD.encode(compressed))
}

/// The parts of `data` as the fields of a permalink, with a name before each file.
fn to_fields(mut data: &[u8]) -> Vec<u8> {
    let mut fields = Vec::new();
    let mut files = 0;
    while let Some(end) = data.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        push_field(&mut fields, &data[..end]);
        push_field(&mut fields, format!("file{files}").as_bytes());
        files += 1;
        data = &data[end + SEPARATOR.len()..];
    }
    push_field(&mut fields, data);
    fields
}

fn push_field(fields: &mut Vec<u8>, field: &[u8]) {
    fields.extend_from_slice(format!("{}:", field.len()).as_bytes());
    fields.extend_from_slice(field);
}
