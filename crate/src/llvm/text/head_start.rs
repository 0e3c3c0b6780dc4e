//! Reads the start of a text while the rest is still arriving, as a browser hands a file over in pieces.
//!
//! Where the last whole entity ends is a guess, since a line break means nothing in IR. If the parser may have seen
//! the end of what has arrived, all that it read is dropped, and the text is read as any other. So is one with an error.

use std::fmt;
use std::sync::Arc;

use memchr::{memrchr, memrchr_iter};

use super::Settings;
use super::lexer::Lexer;
use super::module::seems_to_start_function_or_node;
use super::parser::{BYTES_FOR_A_NAME, Hindsight, Parser};
use super::token::Kind;
use crate::base::{Format, Lock, Source};
use crate::llvm::ir::Names;
use crate::rules::{Group, Pointers, RuleChoice};

/// What has been read of one text. Clones share it, and only one of them can use it. The default has read nothing.
#[derive(Clone, Default)]
pub struct HeadStart(Arc<Lock<Option<PausedParser>>>);

/// A parser between two entities, without its text.
pub(super) struct PausedParser {
    parser: Parser<'static>,
    /// Where the last entity ends.
    offset: u32,
    /// How much of the text had arrived.
    seen: usize,
}

impl HeadStart {
    /// For a text that will have about `length` bytes, and is likely to be read by the default rules.
    pub fn new(length: usize) -> Self {
        let settings = Settings {
            rules: &RuleChoice::default(),
            merge_repeated: false,
        };
        let nothing = Source::new("", Format::Text, Vec::new());
        let mut parser = Parser::new(&nothing, settings, Hindsight::default(), None);
        parser.text_length = length;
        parser.module.names = Names::borrowing(nothing.bytes.clone(), length / BYTES_FOR_A_NAME);
        let paused = PausedParser::new(parser, 0);
        Self(Arc::new(Lock::from(Some(paused))))
    }

    /// `arrived` is all of the text so far.
    pub fn read_more(&self, arrived: &[u8]) {
        let mut paused = self.0.lock();
        *paused = paused.take().and_then(|paused| paused.read_more(arrived));
    }

    /// Frees what was read.
    pub fn discard(&self) {
        *self.0.lock() = None;
    }

    /// The parser, with the whole text, unless it has given up or read with other settings.
    pub(super) fn resume<'a>(&self, source: &'a Source, settings: Settings) -> Option<Parser<'a>> {
        let paused = self.0.lock().take()?;
        let rules = settings.rules.resolve(Pointers::Opaque);
        if settings.merge_repeated || !rules.agrees_on(paused.parser.rules, Group::Reading) {
            return None;
        }
        let mut parser = paused.resume(&source.bytes);
        parser.rules = rules;
        parser.module.sources = vec![source.clone()];
        Some(parser)
    }
}

impl PausedParser {
    fn new(parser: Parser<'_>, seen: usize) -> Self {
        Self {
            offset: parser.lexer.previous_end,
            seen,
            parser: Parser {
                lexer: Lexer::new(&[], 0),
                ..parser
            },
        }
    }

    fn resume(self, text: &[u8]) -> Parser<'_> {
        Parser {
            lexer: Lexer::new(text, self.offset),
            ..self.parser
        }
    }

    /// `None` if it gives up.
    fn read_more(mut self, arrived: &[u8]) -> Option<Self> {
        let Some((whole_lines, stop)) = guess_stop(arrived, self.seen) else {
            self.seen = arrived.len();
            return Some(self);
        };
        let mut parser = self.resume(whole_lines);
        parser
            .entities_while(&mut |_| {}, |token| token.start < stop)
            .ok()?;
        if may_have_seen_the_end(&parser) {
            return None;
        }
        Some(Self::new(parser, arrived.len()))
    }
}

/// The text without its unfinished line, and the start of its last line that seems to begin an entity. Only what
/// follows `from` is searched, so that a long function is not searched again for each piece.
fn guess_stop(text: &[u8], from: usize) -> Option<(&[u8], u32)> {
    let last_break = from + memrchr(b'\n', &text[from..])?;
    let mut line_starts = memrchr_iter(b'\n', &text[from..last_break]).map(|index| from + index + 1);
    let stop = line_starts.find(|&start| {
        let line = &text[start..];
        seems_to_start_function_or_node(line) || matches!(line, [b'%' | b'$' | b'@', ..])
    })?;
    Some((&text[..=last_break], stop as u32))
}

/// The grammar looks at two tokens after an entity, and further only to make sense of an unknown word.
fn may_have_seen_the_end(parser: &Parser) -> bool {
    // An unclosed comment is invalid.
    let is_cut_off = |kind| matches!(kind, Kind::End | Kind::UnclosedString | Kind::Invalid);
    is_cut_off(parser.kind()) || is_cut_off(parser.lexer.peek().kind) || parser.unknown_words.count_uses() > 0
}

/// It changes no result, so an input is the same with and without it.
impl PartialEq for HeadStart {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for HeadStart {}

impl fmt::Debug for HeadStart {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("HeadStart")
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::llvm::text::read;
    use crate::llvm::text::test_support::{INSERTIONS, SPLITTABLE, assert_same, dump, fixtures};

    fn arriving_in_pieces(text: &[u8], piece: usize) -> HeadStart {
        let head_start = HeadStart::new(text.len());
        for length in (0..text.len()).step_by(piece) {
            head_start.read_more(&text[..length]);
        }
        head_start.read_more(text);
        head_start
    }

    fn dump_after(text: &[u8], head_start: &HeadStart) -> String {
        dump(text, |source, settings| {
            read(source.clone(), settings, head_start, &mut |_| {})
        })
    }

    #[track_caller]
    fn assert_pieces_change_nothing(text: &[u8], piece: usize, name: &str) {
        let at_once = dump_after(text, &HeadStart::default());
        assert_same(
            &at_once,
            &dump_after(text, &arriving_in_pieces(text, piece)),
            name,
        );
    }

    #[test]
    fn all_but_the_last_entity_is_read_ahead_and_not_again() {
        let head_start = arriving_in_pieces(SPLITTABLE.as_bytes(), 200);
        let offset = head_start.0.lock().as_ref().unwrap().offset as usize;
        assert!(SPLITTABLE[offset..].starts_with("\n!3 = "));

        let blanked = SPLITTABLE.replacen("type {", "      ", 1);
        let at_once = dump_after(SPLITTABLE.as_bytes(), &HeadStart::default());
        assert_same(&at_once, &dump_after(blanked.as_bytes(), &head_start), "blanked");
    }

    #[test]
    fn a_piece_may_end_among_comdats() {
        let text: String = (0..100)
            .map(|index| format!("$c{index} = comdat any\n\n"))
            .collect();
        let head_start = arriving_in_pieces(text.as_bytes(), 300);
        let offset = head_start.0.lock().as_ref().unwrap().offset as usize;
        assert_eq!(text[offset..].trim(), "$c99 = comdat any");
    }

    #[test]
    fn what_was_read_by_other_rules_is_not_used() {
        let source = Source::new("test.ll", Format::Text, SPLITTABLE);
        let resumes_with = |llvm| {
            let settings = Settings {
                rules: &RuleChoice {
                    llvm,
                    ..RuleChoice::default()
                },
                merge_repeated: false,
            };
            let head_start = arriving_in_pieces(SPLITTABLE.as_bytes(), 200);
            head_start.resume(&source, settings).is_some()
        };
        assert!(resumes_with(None));
        assert!(!resumes_with(Some(14)));
    }

    #[test]
    fn an_entity_that_goes_on_after_the_guess_is_read_whole() {
        let texts = [
            "@a = global ptr\n@b\n, section \"late\"\n@b = global i8 0\n",
            "@a = global ptr\n@b /* \n */, section \"late\"\n@b = global i8 0\n",
            "@a = global ptr\n@\"b\n\", section \"late\"\n@\"b\n\" = global i8 0\n",
            "%a = type { i8,\n%b }\n%b = type i8\n",
            "define void @f() {\n%a = alloca i8\n%b = alloca i8\nret void\n}\n@g = global i8 0\n",
        ];
        for text in texts {
            for piece in 1..text.len() {
                assert_pieces_change_nothing(text.as_bytes(), piece, text);
            }
        }
    }

    #[test]
    fn the_fixtures_give_the_same_modules() {
        for (name, text) in fixtures() {
            assert_pieces_change_nothing(&text, text.len() / 7 + 1, &name);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 600, ..Default::default() })]

        #[test]
        fn an_edited_text_gives_the_same_module_or_error(
            edits in prop::collection::vec((any::<Index>(), select(INSERTIONS)), 0..3),
            broken_spaces in prop::collection::vec(any::<Index>(), 0..20),
            piece in 1..300usize,
        ) {
            let mut lines: Vec<&str> = SPLITTABLE.split_inclusive('\n').collect();
            for (line, insertion) in edits {
                lines.insert(line.index(lines.len()), insertion);
            }
            let mut text = lines.concat().into_bytes();
            let spaces: Vec<usize> = memchr::memchr_iter(b' ', &text).collect();
            for space in broken_spaces {
                text[*space.get(&spaces)] = b'\n';
            }
            assert_pieces_change_nothing(&text, piece, &String::from_utf8_lossy(&text));
        }
    }
}
