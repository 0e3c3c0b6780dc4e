//! Hashes that are the same in every run, so that output is too.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

#[inline]
pub fn digest(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// The same in every release and on every machine, as what a snapshot holds must be.
pub fn content_digest(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes, 0)
}

/// The `content_digest` of numbers in little-endian order.
pub fn digest_of_numbers(numbers: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = xxhash_rust::xxh64::Xxh64::new(0);
    for number in numbers {
        hasher.update(&number.to_le_bytes());
    }
    hasher.digest()
}
