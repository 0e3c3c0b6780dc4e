//! A link, in terms that no object format owns.

mod link;
mod object;
mod resolution;

pub use link::*;
pub use object::*;
pub use resolution::*;
