//! Sorted and filtered lists of symbols and types.

use super::{Item, Kind, Measure, Size, Status};

words! {
    /// The column that a table is sorted by.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum SortKey {
        /// The order of the input.
        #[default]
        Position = "position",
        /// The label.
        Name = "name",
        /// The kind.
        Kind = "kind",
        /// The status.
        Status = "status",
        /// The module.
        Module = "module",
        /// A symbol's own size; a type's number of fields.
        Size = "size",
        /// What a symbol alone keeps alive.
        Retained = "retained",
    }
}

questions! {
    /// Asks for one window of a table.
    pub struct TableQuery {
        /// Words that must all occur in the mangled or demangled name, in any case.
        pub search: String,
        /// The statuses to list. Empty for all.
        pub statuses: Vec<Status>,
        /// The kinds to list. Empty for all.
        pub kinds: Vec<Kind>,
        /// The one module to list.
        pub module: Option<u32>,
        /// The column to sort by.
        pub sort: SortKey,
        /// What sizes are sorted by. By default the first of [`Capabilities::measures`](crate::Capabilities::measures).
        #[cfg_attr(test, ts(optional = nullable))]
        pub measure: Option<Measure>,
        /// Whether the largest comes first.
        pub descending: bool,
        /// The index of the first row.
        pub offset: usize,
        /// The most rows to return. 0 for all.
        pub limit: usize,
    }
}

answers! {
    /// One row of the table of symbols.
    pub struct SymbolRow {
        /// In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub item: Item,
        /// The whole demangled name, if it is mangled.
        pub demangled: Option<String>,
        /// As written in the input. Empty for a Decl.
        pub linkage: String,
        /// The symbol alone.
        pub own: Size,
        /// What it alone keeps alive, if it is alive.
        pub retained: Option<Size>,
    }

    /// One row of the table of types.
    pub struct TypeRow {
        /// In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub item: Item,
        /// Its definition, such as `{ i32, ptr }`, cut short if it is long.
        pub shape: String,
        /// The type that replaced a merged one.
        pub merged_into: Option<Item>,
        /// What linking decided about it, as a sentence.
        pub linking: Option<String>,
    }
}
