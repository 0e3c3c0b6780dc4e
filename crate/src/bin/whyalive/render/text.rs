//! Styled lines. All text passes through [`Text`], which keeps control characters off the terminal.

use std::borrow::Cow;
use std::fmt::{Display, Write as _};

use clap::builder::styling::{AnsiColor, Style};
use whyalive::Status;

use super::phrases::number;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const HELPFUL: Style = AnsiColor::Cyan.on_default();

/// Lines under construction.
pub struct Text {
    content: String,
    has_colour: bool,
}

impl Text {
    pub fn new(has_colour: bool) -> Self {
        Self {
            content: String::new(),
            has_colour,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// Adds to the present line.
    pub fn styled(&mut self, style: Style, part: impl Display) {
        let style = if self.has_colour { style } else { PLAIN };
        // Writing to a `String` cannot fail.
        _ = write!(self.content, "{style}{}{style:#}", printable(&part.to_string()));
    }

    pub fn plain(&mut self, part: impl Display) {
        self.styled(PLAIN, part);
    }

    pub fn end_line(&mut self) {
        self.content.push('\n');
    }

    /// Adds to the present line, and ends it.
    pub fn styled_line(&mut self, style: Style, part: impl Display) {
        self.styled(style, part);
        self.end_line();
    }

    pub fn line(&mut self, part: impl Display) {
        self.styled_line(PLAIN, part);
    }

    /// One empty line, except at the start.
    pub fn paragraph(&mut self) {
        if !self.content.is_empty() && !self.content.ends_with("\n\n") {
            self.end_line();
        }
    }

    pub fn heading(&mut self, heading: impl Display) {
        self.paragraph();
        self.styled_line(BOLD, heading);
    }

    /// Starts a paragraph with a word such as `note: `.
    pub fn label(&mut self, style: Style, label: impl Display) {
        self.paragraph();
        self.styled(style, label);
        self.plain(": ");
    }

    /// Adds a document with its line breaks and tabs.
    pub fn verbatim(&mut self, document: &str) {
        for line in document.lines() {
            let cells: Vec<_> = line.split('\t').map(printable).collect();
            self.content.push_str(&cells.join("\t"));
            self.end_line();
        }
    }

    pub fn status(&mut self, status: Status, width: usize) {
        let style = match status {
            Status::Alive | Status::Retained => GOOD,
            Status::Removed | Status::Dropped => DOUBTFUL,
            Status::Lost => BAD,
            Status::Merged => HELPFUL,
        };
        self.styled(style, format!("{status:width$}"));
    }

    /// Says how much of a list is not shown. `ending` finishes the sentence.
    pub fn and_more(&mut self, total: usize, shown: usize, ending: &str) {
        if total > shown {
            self.styled_line(FAINT, format!("  … and {} more{ending}", number(total - shown)));
        }
    }
}

/// `text` with every character that a terminal would act on spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut spelled = String::new();
    for character in text.chars() {
        if is_unprintable(character) {
            spelled.extend(character.escape_default());
        } else {
            spelled.push(character);
        }
    }
    Cow::Owned(spelled)
}

/// Control characters, and those that reorder the text around them.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
