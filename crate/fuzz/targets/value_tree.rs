//! Value trees, in any encoding.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use whyalive_fuzz::open_if;

fuzz_target!(|data: &[u8]| -> Corpus { open_if(data.contains(&b'{'), data) });
