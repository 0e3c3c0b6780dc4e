//! Markdown as GitHub reads it. Whatever may come from an input goes inside code, where it is only text.
//!
//! Backslashes would not do: they do not stop `@main` from notifying a user, nor `a::b::c` from getting an emoji.

use crate::base::printable;

/// Text that is safe to put on a line.
#[derive(Debug, Clone, Default)]
pub struct Inline(String);

impl Inline {
    /// The library's own words, as they are.
    pub fn words(words: &'static str) -> Self {
        Self(words.to_owned())
    }

    /// A name.
    pub fn code(text: &str) -> Self {
        let text = printable(text, usize::MAX);
        if text.is_empty() {
            return Self::default();
        }
        let longest_run = text.split(|character| character != '`').map(str::len).max();
        let ticks = "`".repeat(longest_run.unwrap_or(0) + 1);
        // A reader takes one space off each end, unless there is nothing else.
        let needs_padding = text.starts_with([' ', '`']) || text.ends_with([' ', '`']);
        let padding = if needs_padding && text.contains(|character| character != ' ') {
            " "
        } else {
            ""
        };
        Self(format!("{ticks}{padding}{text}{padding}{ticks}"))
    }

    /// A sentence that may hold names anywhere. Each stretch of it that is not plain words becomes code.
    pub fn prose(sentence: &str) -> Self {
        let mut pieces = Vec::new();
        let sentence = printable(&sentence.replace('\n', " "), usize::MAX);
        for stretch in stretches(&sentence) {
            let core = without_punctuation(stretch);
            let is_list_marker = pieces.is_empty() && starts_list(stretch);
            if is_plain(core) && !is_list_marker {
                pieces.push(stretch.to_owned());
            } else if core.is_empty() || is_list_marker {
                pieces.push(Self::code(stretch).0);
            } else {
                pieces.push(Self::code(without_quoting_ticks(core)).0 + &stretch[core.len()..]);
            }
        }
        Self(pieces.join(" "))
    }

    pub fn bold(self) -> Self {
        if self.0.is_empty() {
            self
        } else {
            Self(format!("**{}**", self.0))
        }
    }

    /// With a space between the two.
    pub fn then(self, next: Self) -> Self {
        if self.0.is_empty() || next.0.is_empty() {
            return Self(self.0 + &next.0);
        }
        Self(format!("{} {}", self.0, next.0))
    }

    /// For a cell of a table, which cannot start with spaces.
    pub fn indented(self, depth: usize) -> Self {
        const DEEPEST: usize = 12;
        Self("&emsp;".repeat(depth.min(DEEPEST)) + &self.0)
    }
}

/// Splits at spaces, but not inside what a name has in brackets or quotes.
fn stretches(sentence: &str) -> Vec<&str> {
    let mut stretches = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    let mut quote = None;
    for (index, character) in sentence.char_indices() {
        match character {
            '"' | '`' if quote.is_none() => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ if quote.is_some() => {}
            // A remark in round brackets is prose.
            '(' if index == start => {}
            '<' | '[' | '{' | '(' => depth += 1,
            '>' | ']' | '}' | ')' => depth = depth.saturating_sub(1),
            ' ' if depth == 0 => {
                stretches.push(&sentence[start..index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    stretches.push(&sentence[start..]);
    stretches.retain(|stretch| !stretch.is_empty());
    stretches
}

/// Without what the sentence puts after a name, such as a comma or the end of a remark in brackets.
fn without_punctuation(stretch: &str) -> &str {
    let core = stretch.trim_end_matches([',', '.', ';', ':', '?']);
    match core.strip_suffix(')') {
        Some(inside) if !inside.contains('(') => inside,
        _ => core,
    }
}

/// Whether it is a word or a figure, which Markdown leaves as it is.
fn is_plain(stretch: &str) -> bool {
    let inner = stretch.trim_start_matches('(').trim_end_matches([')', ',', '.']);
    let is_word = inner.starts_with(char::is_alphabetic)
        && inner
            .chars()
            .all(|character| character.is_alphabetic() || "'-".contains(character));
    let figure = inner.strip_prefix(['+', '-']).unwrap_or(inner);
    let is_figure = figure.starts_with(|first: char| first.is_ascii_digit())
        && figure
            .chars()
            .all(|character| character.is_ascii_digit() || ",.%".contains(character));
    is_word || is_figure || matches!(inner, "→" | "…")
}

/// `1.` or `1)`.
fn starts_list(stretch: &str) -> bool {
    let number = stretch.strip_suffix(['.', ')']);
    number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The library's sentences quote with backticks themselves.
fn without_quoting_ticks(stretch: &str) -> &str {
    let inner = stretch.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    inner
        .filter(|inner| !inner.is_empty() && !inner.contains('`'))
        .unwrap_or(stretch)
}

/// Blocks, one after another.
#[derive(Default)]
pub struct Document(String);

impl Document {
    pub fn finish(self) -> String {
        self.0
    }

    pub fn heading(&mut self, heading: &'static str) {
        self.paragraph(Inline(format!("#### {heading}")));
    }

    pub fn paragraph(&mut self, content: Inline) {
        self.block([content.0]);
    }

    pub fn list(&mut self, entries: impl IntoIterator<Item = Inline>) {
        self.block(entries.into_iter().map(|entry| format!("- {}", entry.0)));
    }

    pub fn numbered_list(&mut self, entries: impl IntoIterator<Item = Inline>) {
        let numbered = entries.into_iter().zip(1..);
        self.block(numbered.map(|(entry, number)| format!("{number}. {}", entry.0)));
    }

    /// The first columns hold `figures`, which are set to the right. Without rows there is no table.
    pub fn table(&mut self, headings: &[&'static str], figures: usize, rows: Vec<Vec<Inline>>) {
        if rows.is_empty() {
            return;
        }
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let alignment = |column| if column < figures { "--:" } else { "---" }.to_owned();
        let mut lines = vec![
            line(headings.iter().map(|&heading| heading.to_owned()).collect()),
            line((0..headings.len()).map(alignment).collect()),
        ];
        for row in rows {
            // A table is split at bars before anything else is read, code included.
            lines.push(line(row.iter().map(|cell| cell.0.replace('|', "\\|")).collect()));
        }
        self.block(lines);
    }

    fn block(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter().filter(|line| !line.is_empty()).peekable();
        if lines.peek().is_some() && !self.0.is_empty() {
            self.0.push('\n');
        }
        for line in lines {
            self.0 += &line;
            self.0.push('\n');
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::{Document, Inline};

    /// The code and the other text that a reader finds. It fails on any markup but paragraphs and tables.
    fn read(document: Document) -> (Vec<String>, String) {
        let (mut code, mut text) = (Vec::new(), String::new());
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
        let source = document.finish();
        for event in Parser::new_ext(&source, options) {
            match event {
                Event::Code(content) => code.push(content.to_string()),
                Event::Text(content) => text += &content,
                Event::Start(
                    Tag::Paragraph | Tag::Table(_) | Tag::TableHead | Tag::TableRow | Tag::TableCell,
                ) => {}
                Event::End(_) => {}
                other => panic!("{other:?} in {source}"),
            }
        }
        (code, text)
    }

    #[test]
    fn a_sentence_keeps_each_name_in_one_piece() {
        let sentence = "@main keeps <f64 as Display>::fmt (1,200 bytes, 4.5%), see `--keep`.";
        assert_eq!(
            Inline::prose(sentence).0,
            "`@main` keeps `<f64 as Display>::fmt` (1,200 bytes, 4.5%), see `--keep`."
        );
    }

    const HOSTILE: &str = r#"[-a1 .:|`\\*_~<>()\[\]!#@&;$"+=]{1,12}"#;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_name_in_a_table_reads_back_as_it_is(name in HOSTILE) {
            let mut document = Document::default();
            document.table(&["a", "b"], 0, vec![vec![Inline::code(&name), Inline::code("next")]]);
            prop_assert_eq!(read(document).0, [name, "next".to_owned()]);
        }

        #[test]
        fn no_sentence_makes_markup_or_mentions_anybody(sentence in HOSTILE) {
            let mut document = Document::default();
            document.paragraph(Inline::prose(&sentence));
            let (_, text) = read(document);
            prop_assert!(!text.contains(['@', '#', '<', '&', '\\', '`']), "{}", text);
        }
    }
}
