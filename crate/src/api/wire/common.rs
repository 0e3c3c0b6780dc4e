//! What most answers are made of.

words! {
    /// What sort of thing an [`Item`] is.
    #[non_exhaustive]
    pub enum Kind {
        /// A function, defined or declared.
        Function = "function",
        /// A global variable, defined or declared.
        Variable = "variable",
        /// Another name for an address.
        Alias = "alias",
        /// A function that a resolver picks at load time.
        Ifunc = "ifunc",
        /// A Decl of a value tree.
        Decl = "decl",
        /// An identified struct, or a declared type of a value tree.
        Type = "type",
    }

    /// The verdict. A symbol is alive or removed; a type has one of the other four.
    pub enum Status {
        /// The symbol survives.
        Alive = "alive",
        /// The symbol is deleted.
        Removed = "removed",
        /// The type's definition is printed.
        Retained = "retained",
        /// Nothing needs the type.
        Dropped = "dropped",
        /// A survivor needs the type, but the finder misses it.
        Lost = "lost",
        /// Linking replaced the type with another.
        Merged = "merged",
    }

    /// How serious a [`Finding`] is.
    pub enum Severity {
        /// The output is broken.
        Error = "error",
        /// The program may break later, or the answer may be wrong.
        Warning = "warning",
        /// Worth knowing.
        Note = "note",
    }
}

answers! {
    /// A symbol or a type, with its verdict.
    pub struct Item {
        /// The NAME that means exactly this item, in any question and in links. It equals `name`, except for
        /// a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
        pub id: String,
        /// As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
        pub name: String,
        /// Short and for people: demangled, or what an anonymous constant holds. It has no control
        /// characters, and need not be unique.
        pub label: String,
        /// What sort of thing it is.
        pub kind: Kind,
        /// The verdict.
        pub status: Status,
        /// An index into [`Summary::modules`](crate::Summary::modules).
        pub module: u32,
        /// Whether it is alive without anything referring to it.
        pub root: bool,
        /// Whether it is a symbol without a definition, or an opaque type.
        pub declaration: bool,
    }

    /// An amount of IR or of machine code.
    #[derive(Copy, Default, Eq)]
    pub struct Size {
        /// Symbols, declarations included.
        pub symbols: u64,
        /// The function definitions among them.
        pub functions: u64,
        /// IR instructions.
        pub instructions: u64,
        /// Data, by the module's data layout.
        pub bytes: u64,
        /// What machine code takes in the output file, or in flash: code, constants and initial data. Null for IR.
        pub file_bytes: Option<u64>,
        /// What machine code takes in RAM: writable data, zeroed too. Null for IR.
        pub ram_bytes: Option<u64>,
    }

    /// A stretch of a text input, as the user gave it. Lines and columns count from 1, and columns count
    /// UTF-16 units, as editors do.
    #[derive(Copy, Eq)]
    pub struct Span {
        /// Which of the inputs.
        pub input: u32,
        /// The first line.
        pub line: u32,
        /// The first column.
        pub column: u32,
        /// The last line.
        pub end_line: u32,
        /// The column just past the end.
        pub end_column: u32,
    }

    /// A place in the program's source code, from debug info.
    pub struct SourceLine {
        /// As the compiler recorded it.
        pub file: String,
        /// Counted from 1.
        pub line: u32,
    }

    /// Something that is wrong, or worth knowing, about the input or the result.
    pub struct Finding {
        /// Its kind, such as `lost-type`.
        pub code: String,
        /// How serious it is.
        pub severity: Severity,
        /// The name of the symbol, type or file that it is about.
        pub subject: String,
        /// What happened.
        pub message: String,
        /// The line of the input, if that is text.
        pub line: Option<u32>,
        /// What to do about it.
        pub advice: Option<String>,
        /// The name of the module that it is in.
        pub file: Option<String>,
        /// What to underline.
        pub span: Option<Span>,
        /// The subject's [`Item::id`], if it is a symbol or a type.
        pub id: Option<String>,
        /// The rule that is to blame by being off.
        pub rule: Option<String>,
        /// What a program can offer to do about it.
        pub action: Option<super::Remedy>,
    }

    /// One window of a long list.
    pub struct Page<T> {
        /// The length of the whole list.
        pub total: usize,
        /// The index of the first row.
        pub offset: usize,
        /// The rows in the window.
        pub rows: Vec<T>,
    }
}
