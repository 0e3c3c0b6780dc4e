//! Why there is no answer.

use std::fmt;

words! {
    /// What an [`Error`] is about.
    #[non_exhaustive]
    pub enum ErrorKind {
        /// An input cannot be read or linked, or passes a limit.
        Input = "input",
        /// A NAME or GLOB matches nothing, or a NAME matches several things.
        Name = "name",
        /// An option is not valid.
        Option = "option",
        /// The question does not apply to this input.
        Unsupported = "unsupported",
        /// A link is damaged.
        Link = "link",
        /// An input is machine code, and this build leaves out the feature `native`, which reads that.
        NeedsNative = "needs-native",
    }
}

answers! {
    /// Why there is no answer.
    #[cfg_attr(test, ts(rename = "Failure"))]
    pub struct Error {
        /// What it is about.
        pub kind: ErrorKind,
        /// What went wrong.
        pub message: String,
        /// What to do about it.
        pub help: Option<String>,
        /// NAMEs or rules that may have been meant.
        pub suggestions: Vec<String>,
        /// Where in the inputs it is.
        pub place: Option<Box<ErrorPlace>>,
        /// What a program can offer to do about it.
        pub action: Option<Box<super::Remedy>>,
    }

    /// Where an [`Error`] is: a line of text, a byte of a binary file, or a whole file.
    pub struct ErrorPlace {
        /// Which of the inputs.
        pub input: u32,
        /// The name of the input, or of the archive member.
        pub file: String,
        /// The place in a text input.
        pub text: Option<TextPlace>,
        /// The byte offset in a binary input.
        pub offset: Option<u64>,
    }

    /// A place in a text input, with the text around it.
    pub struct TextPlace {
        /// Counted from 1.
        pub line: u32,
        /// Counted from 1, in UTF-16 units.
        pub column: u32,
        /// The line, or a part of it if it is long, without control characters.
        pub excerpt: String,
        /// The offset of the place in `excerpt`, in bytes of UTF-8.
        pub excerpt_offset: usize,
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            help: None,
            suggestions: Vec::new(),
            place: None,
            action: None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            match (&place.text, place.offset) {
                (Some(text), _) => write!(formatter, "{}:{}:{}: ", place.file, text.line, text.column)?,
                (None, Some(offset)) => write!(formatter, "{}: byte {offset}: ", place.file)?,
                (None, None) => write!(formatter, "{}: ", place.file)?,
            }
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
