//! What is in a finished program although no chain from a root reaches it.

use super::Analysis;
use crate::liveness::{ItemId, LinkerRoot, References, RootReason, Size};

impl Analysis {
    /// `None` where the question does not arise: nothing is unexplained although every reference is known, or none is known.
    pub fn unexplained(&self) -> Option<Size> {
        let reason = Some(RootReason::Linker(LinkerRoot::Unexplained));
        let is_unexplained = |&symbol: &ItemId| self.collection().root_reason(symbol) == reason;
        let symbols: Vec<ItemId> = self.counts().symbols().filter(is_unexplained).collect();
        match self.program().references() {
            References::None => None,
            References::Complete if symbols.is_empty() => None,
            _ => Some(self.retention().retained_by(symbols)),
        }
    }
}
