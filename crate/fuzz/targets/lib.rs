//! What the fuzz targets share.

#[path = "../../tests/all/exercise.rs"]
mod exercise;

pub use exercise::exercise;

use libfuzzer_sys::Corpus;
use whyalive::Input;

/// Opens `data` as one file, if it is of the target's format. Its length picks the options, so that
/// seeds and findings are plain files.
pub fn open_if(is_of_format: bool, data: &[u8]) -> Corpus {
    if !is_of_format {
        return Corpus::Reject;
    }
    exercise(vec![Input::new("input", data.to_vec())], &exercise::varied_options(data.len()), data.len());
    Corpus::Keep
}

pub fn is_bitcode(data: &[u8]) -> bool {
    data.starts_with(b"BC\xc0\xde") || data.starts_with(b"\xde\xc0\x17\x0b")
}

/// Links one object, with a file named `script` and a library `lib/libx.a` at hand.
pub fn link_with(linker_args: Vec<String>, script: &[u8], choice: usize) {
    let inputs = vec![
        Input::new("main.o", &include_bytes!("../../tests/fixtures/containers/native.o")[..]),
        Input::new("lib/libx.a", &b"!<arch>\n"[..]),
        Input::new("script", script.to_vec()),
    ];
    let mut options = whyalive::Options::default();
    options.linker_args = linker_args;
    exercise(inputs, &options, choice);
}
