//! Hashes that are the same in every run, so that output is too.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

#[inline]
pub fn digest(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
