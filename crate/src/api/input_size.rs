//! The limit on input, for a caller that reads files and wants to stop in time.

use crate::{Error, input};

/// Fails as [`Workspace::open`](crate::Workspace::open) would on inputs of this many bytes together.
pub fn check_input_size(total_bytes: u64) -> Result<(), Error> {
    let total_bytes = usize::try_from(total_bytes).unwrap_or(usize::MAX);
    Ok(input::check_size(total_bytes)?)
}
