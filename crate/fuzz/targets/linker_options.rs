//! The options of `ld.lld`, one argument to a line.
#![no_main]

use libfuzzer_sys::fuzz_target;
use whyalive_fuzz::link_with;

fuzz_target!(|text: &str| {
    link_with(text.lines().map(str::to_owned).collect(), b"EXTERN(f)", text.len());
});
