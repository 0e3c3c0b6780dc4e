//! Places in the program's source code, from debug information.

use std::borrow::Cow;

/// A line of one function. Where code was inlined, one instruction is in several frames.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    /// Its linkage name, else its plain name, else empty.
    pub function: String,
    /// As the compiler recorded it.
    pub file: String,
    /// What a relative `file` is in. It may be empty.
    pub directory: String,
    /// 0 for code that belongs to no line.
    pub line: u32,
}

impl Frame {
    /// The file with its directory.
    pub fn path(&self) -> Cow<'_, str> {
        if self.directory.is_empty() || crate::base::is_absolute(&self.file) {
            return Cow::Borrowed(&self.file);
        }
        Cow::Owned(format!("{}/{}", self.directory.trim_end_matches('/'), self.file))
    }
}
