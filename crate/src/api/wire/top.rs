//! Where the size of a program is.

use super::{Finding, Item, Measure, Size};

words! {
    /// What the symbols of a [`SizeGroup`] share.
    #[non_exhaustive]
    pub enum GroupBy {
        /// The crate or namespace, nested. What is in none goes by its archive, object or source file.
        Crate = "crate",
        /// The source file or, without debug information, the object.
        File = "file",
        /// The archive, then its member.
        Object = "object",
        /// The section of the output.
        Section = "section",
        /// The template or generic function.
        Generic = "generic",
        /// Nothing: each symbol is a group.
        Symbol = "symbol",
    }
}

questions! {
    /// Asks where the size is.
    pub struct TopQuery {
        /// How many rows each list may have; 0 for all.
        pub limit: usize,
        /// What ranks the rows. By default the first of [`Capabilities::measures`](crate::Capabilities::measures).
        pub measure: Option<Measure>,
        /// Whether to give [`Top::tree`].
        pub tree: bool,
        /// The NAME of the symbol that the tree starts at. By default it starts at the roots.
        pub under: Option<String>,
        /// How to make [`Top::groups`], if they are wanted.
        pub by: Option<GroupBy>,
    }
}

answers! {
    /// The answer to `top`.
    pub struct Top {
        /// Alive symbols, by what they retain.
        pub symbols: Vec<Retainer>,
        /// Crates and namespaces, in the same order. Empty if a tree or groups were asked for.
        pub namespaces: Vec<Namespace>,
        /// What each symbol alone keeps alive, nested, in pre-order. Empty unless it was asked for.
        pub tree: Vec<TreeRow>,
        /// Largest first. Their own sizes add up to the total. Empty unless they were asked for.
        pub groups: Vec<SizeGroup>,
        /// What the symbols of each group share.
        pub by: Option<GroupBy>,
        /// What ranks the rows.
        pub measure: Measure,
        /// Everything that is alive.
        pub total: Size,
        /// In a finished program with relocations: the part of the total that no chain from a root reaches.
        pub unexplained: Option<Size>,
        /// What the sizes mean.
        pub note: String,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }

    /// A symbol and what it alone keeps alive.
    pub struct Retainer {
        /// In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub item: Item,
        /// What would go with it, itself included.
        pub retained: Size,
        /// The symbol alone.
        pub own: Size,
    }

    /// A crate or an outermost namespace.
    pub struct Namespace {
        /// Such as `core`.
        pub name: String,
        /// What its symbols each keep alive, with nothing counted twice.
        pub retained: Size,
        /// Its alive symbols alone.
        pub own: Size,
    }

    /// A run of symbols of which each alone keeps the next, or the siblings that are too small for a row.
    pub struct TreeRow {
        /// How many rows it is nested in.
        pub depth: usize,
        /// For people: `main → run → parse`, `12 more`.
        pub label: String,
        /// The run, outermost first. A long one loses its middle, and the small rest has none.
        pub run: Vec<Item>,
        /// How many symbols the run has, or how many siblings the rest.
        pub count: usize,
        /// What would go with it, the rows nested in it included.
        pub retained: Size,
        /// The symbols of the run alone. For the rest, all that it retains.
        pub own: Size,
    }

    /// Alive symbols that have something in common, with the constants that only they keep.
    pub struct SizeGroup {
        /// Within the group around it: `fmt` in `core`. A name in brackets is a description.
        pub name: String,
        /// Its symbols alone, those of the groups in it included.
        pub own: Size,
        /// What its symbols each keep alive, with nothing counted twice.
        pub retained: Size,
        /// How many instances a template has.
        pub copies: Option<usize>,
        /// The largest groups in it.
        pub groups: Vec<SizeGroup>,
    }
}
