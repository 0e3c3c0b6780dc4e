//! Bitcode, bare or in the Darwin wrapper.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use whyalive_fuzz::{is_bitcode, open_if};

fuzz_target!(|data: &[u8]| -> Corpus { open_if(is_bitcode(data), data) });
