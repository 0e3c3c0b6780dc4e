//! What pruning did to an input. Only `unstable` uses these.

words! {
    /// What to do where LLVM would print a module that does not assemble.
    pub enum PruneStyle {
        /// Make every repair.
        Mended = "mended",
        /// Leave the fault in, as LLVM does.
        AsPrinted = "as-printed",
    }

    /// A way in which a pruned module is mended.
    pub enum RepairKind {
        /// A lost type keeps its definition.
        KeptLostType = "kept-lost-type",
        /// A type that the input never defined gets a definition.
        DefinedType = "defined-type",
        /// A symbol loses an attachment that needs a removed global.
        DeletedAttachment = "deleted-attachment",
        /// References to a removed symbol become `null`, in either style.
        Nulled = "nulled",
        /// A removed thread-local stays as a declaration, in either style.
        Declared = "declared",
    }
}

answers! {
    /// What pruning does to the input.
    pub struct PruneSummary {
        /// Whether any of the input's text is removed.
        pub removes_anything: bool,
        /// The first repairs that make the mended module assemble.
        pub repairs: Vec<Repair>,
        /// How many repairs there are in all.
        pub repair_count: usize,
        /// Whether the module as LLVM would print it is another, which does not assemble.
        pub differs_as_printed: bool,
    }

    /// One thing that is mended in a pruned module.
    pub struct Repair {
        /// What is done.
        pub kind: RepairKind,
        /// The NAME of the symbol or type that it is done for.
        pub id: String,
        /// A sentence that says so.
        pub text: String,
    }
}
