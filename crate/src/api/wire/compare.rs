//! What differs between two analyses.

use super::{Budget, Finding, Item, Measure, Size, Status, Step};

questions! {
    /// Asks for a [`Diff`].
    pub struct DiffQuery {
        /// How many rows each list may have; 0 for all.
        pub limit: usize,
        /// What ranks the rows, and what `max_growth` is counted in. By default the first that both sides have.
        pub measure: Option<Measure>,
        /// The most that the total may grow by: `2kB`, `64KiB`, `1.5%` or a number.
        pub max_growth: Option<String>,
    }
}

answers! {
    /// The answer to `diff`.
    pub struct Diff {
        /// The change in the total, as sentences.
        pub headline: String,
        /// The difference in one sentence.
        pub message: String,
        /// Symbols and types that appeared, vanished or changed status: causes first, then the largest.
        pub changes: Vec<Change>,
        /// How many changes there are in all.
        pub total: usize,
        /// The symbols that are alive on both sides with another size, the largest change first.
        pub resized: Vec<Resized>,
        /// How many of those there are in all.
        pub resized_count: usize,
        /// All that is alive on each side.
        pub total_size: SizeChange,
        /// What ranks the rows.
        pub measure: Measure,
        /// Whether the growth is within [`DiffQuery::max_growth`], if that is given.
        pub budget: Option<Budget>,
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
        /// Whether it changed by itself, and not along with the holder of that reference.
        pub cause: bool,
        /// A symbol alone, on the side where it is alive.
        pub own: Size,
        /// That, with all that changed along with it. Those of the causes add up to what is gained and freed.
        pub with_followers: Size,
    }

    /// A symbol whose own size differs.
    pub struct Resized {
        /// As it is in the new analysis. In JSON its fields, such as `name`, stand beside the others.
        #[serde(flatten)]
        pub item: Item,
        /// Its old size.
        pub old: Size,
        /// Its new size.
        pub new: Size,
    }

    /// A size on both sides.
    #[derive(Copy)]
    pub struct SizeChange {
        /// Before.
        pub old: Size,
        /// After.
        pub new: Size,
    }
}
