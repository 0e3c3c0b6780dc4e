//! What differs between two analyses.

use super::{Finding, Item, Size, Status, Step};

answers! {
    /// The answer to `diff`.
    pub struct Diff {
        /// The difference in one sentence.
        pub message: String,
        /// Symbols and types that appeared, vanished or changed status: causes first, then the largest.
        pub changes: Vec<Change>,
        /// How many changes there are in all.
        pub total: usize,
        /// What is alive only in the new analysis.
        pub gained: Size,
        /// What is alive only in the old one.
        pub freed: Size,
        /// How many types are retained only in the new analysis.
        pub types_gained: usize,
        /// How many are retained only in the old one.
        pub types_freed: usize,
        /// Findings that only the new analysis has.
        pub new_findings: Vec<Finding>,
        /// Findings that only the old one has.
        pub fixed_findings: Vec<Finding>,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }

    /// One symbol or type that differs.
    pub struct Change {
        /// As it is in the new analysis, or in the old one if it vanished. In JSON its fields stand beside the
        /// others.
        #[serde(flatten)]
        pub item: Item,
        /// Its old status, unless it appeared.
        pub old: Option<Status>,
        /// Its new status, unless it vanished.
        pub new: Option<Status>,
        /// The reference to blame: the new one that brought it to life, or the old one that kept it.
        pub blame: Option<Step>,
    }
}
