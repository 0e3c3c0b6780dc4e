//! Limits on the size of a program, and on its growth.

use super::{Item, Measure, Step};

questions! {
    /// Asks for a [`Check`](crate::Check).
    pub struct CheckQuery {
        /// GLOBs whose matches must not survive.
        pub dead: Vec<String>,
        /// GLOBs whose matches must survive.
        pub alive: Vec<String>,
        /// The most that may be alive: `64KiB`, `2kB` or a number.
        pub max_size: Option<String>,
        /// What that is counted in. By default the first of [`Capabilities::measures`](crate::Capabilities::measures).
        pub measure: Option<Measure>,
    }
}

answers! {
    /// Whether a size, or its growth, is within a limit.
    pub struct Budget {
        /// Whether `actual` is at most `allowed`.
        pub passed: bool,
        /// The outcome in one sentence.
        pub message: String,
        /// What the numbers count.
        pub measure: Measure,
        /// The limit, rounded down.
        pub allowed: u64,
        /// The size, or the growth, which may be negative.
        pub actual: i64,
        /// If it is past the limit, what accounts for most of it. Nothing is counted twice.
        pub blame: Vec<Culprit>,
    }

    /// A symbol that accounts for some of a size, or of its growth.
    pub struct Culprit {
        /// In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub item: Item,
        /// How much, in the budget's measure.
        pub amount: u64,
        /// How it does, to follow its name: `grew by 2.05 kB`.
        pub text: String,
        /// The reference that keeps it.
        pub step: Option<Step>,
    }
}
