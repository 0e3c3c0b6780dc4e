//! Shared links, and the linking of the modules in one.
//!
//! A changed byte in a real link only breaks its checksum. So the input is what a link holds: the settings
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
    _ = LinkState::from_link(&format!("#v1:{}", String::from_utf8_lossy(data)));
    _ = LinkState::from_link(&pack(data));
    if let Ok(state) = LinkState::from_link(&pack(&fields(data))) {
        let link = state.to_link("").expect("a small state fits a link");
        assert_eq!(LinkState::from_link(&link).as_ref().ok(), Some(&state));
        exercise(state.inputs, &state.options, data.len());
    }
});

fn pack(state: &[u8]) -> String {
    format!("#v1:{}", URL_SAFE_NO_PAD.encode([compress_to_vec_zlib(state, 0), vec![0]].concat()))
}

/// The parts of `data` as a link's fields, with a name before each file.
fn fields(mut data: &[u8]) -> Vec<u8> {
    let mut state = Vec::new();
    let mut add = |field: &[u8]| state.extend([format!("{}:", field.len()).as_bytes(), field].concat());
    for file in 0.. {
        let Some(end) = data.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) else { break };
        add(&data[..end]);
        add(format!("file{file}").as_bytes());
        data = &data[end + SEPARATOR.len()..];
    }
    add(data);
    state
}
