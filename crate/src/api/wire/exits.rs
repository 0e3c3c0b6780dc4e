//! Where chains leave the user's own code.

use super::{Cut, Finding, Item, Measure, Root, Size, Step};

answers! {
    /// A line of one function in the source code. Where code was inlined, one reference is in several frames.
    pub struct Frame {
        /// Short and demangled, as a label is. Empty if the debug information does not say.
        pub function: String,
        /// As the compiler recorded it.
        pub file: String,
        /// Counted from 1. It is 0 where the compiler merged the code of several lines.
        pub line: u32,
    }

    /// The innermost [`Frame`] that is in the user's own code.
    pub struct OwnLine {
        /// In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub frame: Frame,
        /// The function that was inlined or the macro that was expanded there, such as `Result::unwrap`.
        pub through: Option<String>,
        /// For people: `src/lib.rs:14, through Result::unwrap`.
        pub text: String,
    }

    /// A place in the user's own code by which chains leave it, with the references that one edit there removes.
    /// Without debug information, those are all from one symbol to another.
    pub struct Exit {
        /// The most telling of the references. In JSON its fields, such as `to` and `frames`, stand beside the others.
        #[serde(flatten)]
        pub step: Step,
        /// For people: `src/main.rs:41` or, without debug information, the module.
        pub location: String,
        /// For people: `in app::main, through println!`.
        pub surroundings: String,
        /// How many references there are.
        pub references: usize,
        /// What the others refer to, if not to the target of `step`.
        pub other_targets: Vec<Item>,
        /// What this edit frees by itself.
        pub frees: Size,
        /// The cuts that try the edit out. Empty if those would also mask the references of other lines.
        pub cuts: Vec<Cut>,
    }

    /// What several exits refer to, so that none of them frees it alone.
    pub struct SharedTarget {
        /// What they refer to.
        pub item: Item,
        /// How many exits there are.
        pub exits: usize,
        /// The [`Exit::location`] of the first few.
        pub locations: Vec<String>,
        /// What goes if none of them refers to it.
        pub frees: Size,
    }

    /// The matches that stay whatever is edited in the user's own code.
    pub struct KeptAnyway {
        /// In one sentence, without its full stop.
        pub message: String,
        /// How many there are.
        pub count: usize,
        /// Their own sizes.
        pub size: Size,
        /// The largest of them.
        pub items: Vec<Item>,
        /// A shortest chain to one of them from each of a few roots. A root that is a match has an empty one.
        pub paths: Vec<Vec<Step>>,
        /// Where each of `paths` starts.
        pub roots: Vec<Root>,
    }

    /// The answer to `why` for a GLOB or a namespace.
    pub struct WhyAll {
        /// As it was asked.
        pub glob: String,
        /// The answer in a sentence or two.
        pub reason: String,
        /// How many alive symbols match.
        pub matched: usize,
        /// How many removed symbols match.
        pub removed: usize,
        /// The own sizes of the alive ones.
        pub size: Size,
        /// The largest matches, alive ones first.
        pub items: Vec<Item>,
        /// The chains, grouped by where they leave the user's code. Those that lead most directly to a match are first.
        pub exits: Vec<ExitChain>,
        /// How many exits there are in all.
        pub exit_count: usize,
        /// What stays without any of them.
        pub kept_anyway: Option<KeptAnyway>,
        /// The part of a size that the sentences give.
        pub measure: Measure,
        /// What limits the answer, such as a lack of debug information.
        pub notes: Vec<String>,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }

    /// An exit, with a shortest chain through it to a match.
    pub struct ExitChain {
        /// In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub exit: Exit,
        /// Where the chain starts.
        pub root: Root,
        /// The steps from the root to the exit's holder.
        pub before: Vec<Step>,
        /// The steps from the exit's target to a match.
        pub after: Vec<Step>,
    }
}
