//! Why one symbol or type has its status.

use super::{Finding, Frame, Item, OwnLine, Size, SourceLine, Span, Stage};

answers! {
    /// The answer to `why`.
    pub struct Why {
        /// In JSON its fields, such as `name` and `status`, stand beside the others.
        #[serde(flatten)]
        pub item: Item,
        /// The whole demangled name, if it is mangled.
        pub demangled: Option<String>,
        /// The answer in one sentence.
        pub reason: String,
        /// Chains from a root. The first is a shortest one, and the others arrive by other ways. A root has
        /// one empty chain. For what is lost or dangling, they lead along the reference that was not followed.
        pub paths: Vec<Vec<Step>>,
        /// Where each of `paths` starts.
        pub roots: Vec<Root>,
        /// Who refers to it, alive ones first, and why that does or does not keep it. Long lists are cut short.
        pub referrers: Vec<Referrer>,
        /// How many referrers there are in all.
        pub referrer_count: usize,
        /// The members of the dead cycle that it sits in, itself first. Long lists are cut short.
        pub cycle: Vec<Item>,
        /// Metadata that mentions it without keeping it. Long lists are cut short.
        pub mentions: Vec<Step>,
        /// What linking decided about it, as sentences.
        pub linking: Vec<String>,
        /// The type that replaced a merged one.
        pub merged_into: Option<Item>,
        /// The first stage of a pass log that no longer has it.
        pub vanished_in: Option<Stage>,
        /// As written in the input.
        pub linkage: Option<String>,
        /// The name of its comdat.
        pub comdat: Option<String>,
        /// The input section of a symbol of machine code.
        pub section: Option<String>,
        /// A type's definition, such as `{ i32, ptr }`.
        pub shape: Option<String>,
        /// Its definition in a text input.
        pub span: Option<Span>,
        /// Its definition in the source code.
        pub source: Option<SourceLine>,
        /// A symbol's own size.
        pub own: Option<Size>,
        /// What an alive symbol alone keeps alive, itself included.
        pub retained: Option<Size>,
        /// The findings about it.
        pub findings: Vec<Finding>,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }

    /// One reference.
    pub struct Step {
        /// The name of what holds it: a symbol, a type or named metadata.
        pub from: String,
        /// The name of what it refers to.
        pub to: String,
        /// The kind of reference, such as `call`.
        pub kind: String,
        /// Its place in the holder, for people: `initializer[0][4]`, `DIArgList argument 0`.
        pub r#where: String,
        /// Its line, in a text input.
        pub line: Option<u32>,
        /// Its place in words: `slot 5 of vtable for Square`.
        pub text: String,
        /// The holder's [`Item::id`], unless that is metadata.
        pub from_id: Option<String>,
        /// The holder's [`Item::label`].
        pub from_label: String,
        /// What it refers to.
        pub target: Item,
        /// The index of the module that holds it.
        pub module: u32,
        /// Its place in a text input.
        pub span: Option<Span>,
        /// Its place in the source code.
        pub source: Option<SourceLine>,
        /// Its place in the source code through inlining: the innermost frame first, and the holder's last.
        pub frames: Vec<Frame>,
        /// The innermost of those that is in the user's own code.
        pub own_line: Option<OwnLine>,
        /// Whether it is in the user's own code.
        pub in_own_code: bool,
        /// Whether the collector follows it.
        pub followed: bool,
        /// Whether a person could remove it, so that a [`Cut`](crate::Cut) makes sense.
        pub cuttable: bool,
        /// Something more about it, such as the archive member that it pulled in.
        pub note: Option<String>,
        /// How many steps of a long chain were left out just before this one.
        pub skipped: usize,
    }

    /// Where a chain starts.
    pub struct Root {
        /// A symbol's name, or that of named metadata.
        pub name: String,
        /// The symbol, unless it is metadata.
        pub item: Option<Item>,
        /// Why it is a root.
        pub reason: String,
    }

    /// A symbol or type that refers to another.
    pub struct Referrer {
        /// The holder of the reference.
        pub item: Item,
        /// Its first reference.
        pub step: Step,
        /// Why the reference keeps nothing: its holder is dead, the slot was emptied, a rule is off, it is cut.
        pub reason: Option<String>,
        /// The rule that decides this.
        pub rule: Option<String>,
    }

    /// What a reproducer says in place of the original's words.
    pub struct Rewording {
        /// What is true of the original.
        pub original: String,
        /// What is true of the reproducer.
        pub reduced: String,
    }

    /// A small input that gives one symbol or type the same status for the same reason.
    pub struct Reduced {
        /// A name for the file.
        pub file: String,
        /// IR text or a value tree.
        pub text: String,
        /// The options that reproduce the verdict on `text`.
        pub options: super::Options,
        /// The subject's NAME in `text`.
        pub selection: String,
        /// Where `text` gives the reason, or a step of its chain, in other words than the original.
        pub differences: Vec<Rewording>,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }
}
