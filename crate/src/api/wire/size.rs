//! What keeps how much alive, and what to cut.

use super::{Exit, Finding, GroupBy, Item, KeptAnyway, Root, SharedTarget, Size, Step};

words! {
    /// How a [`Treemap`] nests.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Grouping {
        /// A symbol contains what it alone keeps alive.
        #[default]
        Dominators = "dominators",
        /// A crate or namespace contains its symbols.
        Namespaces = "namespaces",
    }

    /// The part of a [`Size`] that ranks things.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Measure {
        /// IR instructions.
        #[default]
        Instructions = "instructions",
        /// Data.
        Bytes = "bytes",
        /// Symbols.
        Symbols = "symbols",
        /// Bytes of machine code, constants and initial data.
        File = "file",
        /// Bytes of writable data.
        Ram = "ram",
    }
}

questions! {
    /// Asks for [`Cuts`].
    pub struct CutsQuery {
        /// What to free: a GLOB, a NAME or a namespace. Without one, the answer is what frees most.
        pub glob: Option<String>,
        /// What ranks them. By default bytes of the file for machine code, and else instructions.
        pub measure: Option<Measure>,
        /// How many exits to list and, without a GLOB, how many cuts. 0 for all.
        pub limit: usize,
    }

    /// Asks for two levels of a [`Treemap`].
    pub struct TreemapQuery {
        /// The [`Cell::id`] to zoom into. By default the whole program.
        pub parent: Option<String>,
        /// How cells nest.
        pub grouping: Grouping,
        /// If it is given, cells nest as the groups of `top` do, whatever the grouping.
        #[cfg_attr(test, ts(optional = nullable))]
        pub by: Option<GroupBy>,
        /// What ranks them.
        pub measure: Measure,
    }
}

answers! {
    /// The answer to `cuts`.
    pub struct Cuts {
        /// For a GLOB, a smallest set that frees every match. Else the single cuts that free most, best first.
        /// With [`Options::own`](crate::Options::own) they are the references of the exits instead.
        pub cuts: Vec<ProposedCut>,
        /// The answer in one sentence.
        pub message: String,
        /// How many alive symbols the GLOB matches.
        pub matched: usize,
        /// For a GLOB, what all the cuts together free.
        pub frees: Option<Size>,
        /// The roots that make every set fail. Long lists are cut short.
        pub blocked_by: Vec<Root>,
        /// For a GLOB, each place where a chain to a match leaves the user's code for the last time. Else the
        /// places there that free something. Those that free most are first.
        pub exits: Vec<Exit>,
        /// Whether people should be shown the exits, and first. Else they tell no more than `cuts`.
        pub shows_exits: bool,
        /// Whether people should be shown `cuts`. Else those are in other people's code, or no better than the exits.
        pub shows_cuts: bool,
        /// How many exits there are in all.
        pub exit_count: usize,
        /// What the exits keep, in one sentence without its full stop.
        pub exit_message: String,
        /// For a GLOB, what all the exits together free.
        pub exits_free: Option<Size>,
        /// What only several exits together free, largest first. Long lists are cut short.
        pub shared_targets: Vec<SharedTarget>,
        /// For a GLOB, the matches that stay without any of the exits.
        pub kept_anyway: Option<KeptAnyway>,
        /// Everything that is alive.
        pub total: Size,
        /// What ranks them.
        pub measure: Measure,
        /// What limits the answer, such as a lack of debug information.
        pub notes: Vec<String>,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }

    /// All references from one symbol to another.
    pub struct ProposedCut {
        /// The first of them. In JSON its fields, such as `from` and `to`, stand beside the others.
        #[serde(flatten)]
        pub step: Step,
        /// How many references there are.
        pub references: usize,
        /// What this cut frees by itself.
        pub frees: Size,
    }

    /// Two levels of nested sizes.
    pub struct Treemap {
        /// The way down from the whole program to the parent, without children. Long ways lose their middle.
        pub trail: Vec<Cell>,
        /// What is zoomed into, with its children and theirs.
        pub parent: Cell,
    }

    /// One rectangle of a [`Treemap`].
    pub struct Cell {
        /// The value for [`TreemapQuery::parent`], if there is something to zoom into.
        pub id: Option<String>,
        /// For people.
        pub label: String,
        /// The symbol, unless this is a comdat, a namespace or the small rest.
        pub item: Option<Item>,
        /// All that it contains. What the children leave over is its own.
        pub size: Size,
        /// Largest first. The smallest are summed up in a last one.
        pub children: Vec<Cell>,
    }
}
