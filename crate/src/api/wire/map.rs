//! The map of a whole program: a few groups of symbols, and the references that join them.

use super::{Measure, Page, Retainer, Size, Step};

questions! {
    /// Asks what is in a [`Region`], and what keeps it.
    pub struct RegionQuery {
        /// The [`GraphNode::id`](crate::GraphNode::id) of the region.
        pub id: String,
        /// The id of another region, if only the references from that one are wanted.
        pub from: Option<String>,
        /// That of the map.
        pub measure: Option<Measure>,
        /// How many rows of each list to skip.
        pub offset: usize,
        /// How many rows each list may have; 0 for all.
        pub limit: usize,
    }
}

answers! {
    /// What a map shows as a whole.
    pub struct MapSummary {
        /// The total, the largest region and what brings that in, as sentences.
        pub headline: String,
        /// What chose the regions and their joins.
        pub measure: Measure,
        /// Everything that is alive.
        pub total: Size,
    }

    /// A node of a map: a crate, a namespace, a library or a file, or several small ones.
    pub struct Region {
        /// Its alive symbols.
        pub alive: Size,
        /// Its removed symbols.
        pub removed: Size,
        /// Its share of all that is alive, from 0 to 1.
        pub share: f64,
        /// Both sizes in words, with a semicolon between them.
        pub text: String,
        /// Whether it is mostly the user's own code.
        pub own: bool,
        /// Whether a root is in it.
        pub root: bool,
    }

    /// The symbols of a [`Region`], and the references into it.
    pub struct RegionContents {
        /// Its alive symbols, by their own size.
        pub symbols: Page<Retainer>,
        /// Those that bring in most come first.
        pub references: Page<Entrance>,
    }

    /// All references from one symbol to another in another [`Region`].
    pub struct Entrance {
        /// The first of them. In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub step: Step,
        /// How many there are.
        pub references: usize,
        /// How much of the region is first reached this way, in the map's measure.
        pub brings: u64,
        /// What cutting them alone frees.
        pub frees: Size,
    }
}
