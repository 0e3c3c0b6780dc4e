//! What an editor shows in and beside the text of an input.

use super::{Item, Span};

words! {
    /// How a stretch of text is marked.
    #[non_exhaustive]
    pub enum DecorationKind {
        /// The definition of a removed symbol, or of a dropped or merged type.
        Removed = "removed",
        /// The place of an error finding.
        Error = "error",
        /// The place of a warning.
        Warning = "warning",
        /// The place of a note.
        Note = "note",
    }

    /// What pruning did to a line.
    #[non_exhaustive]
    pub enum LineChange {
        /// It stays.
        Same = "same",
        /// It goes.
        Removed = "removed",
        /// It is the mended form of lines that go.
        Added = "added",
        /// It stands for many lines that stay.
        Gap = "gap",
    }
}

answers! {
    /// A marked stretch of text.
    pub struct Decoration {
        /// The stretch.
        pub span: Span,
        /// How it is marked.
        pub kind: DecorationKind,
        /// A finding's message.
        pub message: Option<String>,
    }

    /// The symbol or type at a position.
    pub struct Hover {
        /// What is named there, or else what is being defined there.
        pub item: Item,
        /// The name under the position, if there is one.
        pub name_span: Option<Span>,
        /// Where it is defined, if that is in a text input.
        pub definition: Option<Span>,
        /// The whole demangled name, if it is mangled.
        pub demangled: Option<String>,
        /// Why it has its status, in one sentence.
        pub reason: String,
    }

    /// Some lines of a text input.
    pub struct Excerpt {
        /// The number of the first, counted from 1.
        pub first_line: u32,
        /// How many lines the input has.
        pub total_lines: u32,
        /// The lines, joined by line feeds. Very long ones are cut short.
        pub text: String,
    }

    /// One symbol of an input, as a line in place of text that bitcode does not have.
    pub struct OutlineRow {
        /// Such as `define internal @helper`.
        pub text: String,
        /// The index of its module.
        pub module: u32,
        /// What it is after linking, unless it was left out.
        pub item: Option<Item>,
    }

    /// One row of the tree of archives, objects, sections and symbols that machine code has in place of text.
    pub struct ObjectRow {
        /// How many rows it is nested in.
        pub depth: u32,
        /// If other rows are nested in it, the id by which it is opened and closed.
        pub branch: Option<String>,
        /// Whether those rows follow.
        pub open: bool,
        /// The symbol, if it is one.
        pub item: Option<Item>,
        /// A short name.
        pub text: String,
        /// A few words after that, such as `never loaded`, or the section that a symbol has to itself.
        pub detail: String,
        /// The whole name.
        pub title: String,
        /// Whether any of it is in the output.
        pub kept: bool,
        /// In bytes, as the object gives them. For an archive or an object, of the sections that stay.
        pub size: u64,
    }

    /// Where a symbol is among the [`ObjectRow`]s.
    pub struct ObjectPlace {
        /// The branches to toggle, now that those around the symbol are open.
        pub toggled: Vec<String>,
        /// The index of its row then.
        pub index: usize,
    }

    /// One line of the difference between an input and its pruned form.
    pub struct DiffLine {
        /// What happened to it.
        pub change: LineChange,
        /// Its number in the input.
        pub old_line: Option<u32>,
        /// Its number in the pruned text.
        pub new_line: Option<u32>,
        /// The line, cut short if it is very long, or how many lines a gap stands for.
        pub text: String,
    }
}
