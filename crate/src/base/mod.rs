//! What every part uses: ids and tables, limits, positions in an input, edits to it, escaping, globs, demangling
//! and threads.

pub mod demangle;
mod digest;
pub mod edit;
mod encoding;
mod escape;
pub mod glob;
mod late;
pub mod limits;
pub mod lines;
mod literal;
mod lock;
mod mapped_text;
mod provenance;
mod signatures;
mod source;
mod spelling;
mod table;
pub mod threads;

pub use digest::{content_digest, digest, digest_of_numbers};
pub use encoding::{ByteOrderMark, decode};
pub use escape::*;
pub use late::LateIndex;
pub use literal::{is_in_plain_name, string_literal_at};
pub use lock::Lock;
pub use mapped_text::*;
pub use provenance::*;
pub use signatures::{is_archive, is_tar};
pub use source::*;
pub use spelling::nearest;
pub use table::*;
