//! Bytes to tokens. The lexer never fails: what it cannot read becomes a token that no rule accepts.
//!
//! Mirrors `LLLexer::LexToken` (LLLexer.cpp). `advance` has short cuts for the commonest tokens, `any_token`
//! reads all of them, and a test holds the two to the same result.

use std::borrow::Cow;

use super::keywords::KEYWORDS;
use super::scan::{self, Window};
use super::token::{Kind, Token};
use super::vocabulary::Vocabulary;

#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    pub text: &'a [u8],
    pub token: Token,
    /// Where the token before `token` ends.
    pub previous_end: u32,
    pub keywords: &'static Vocabulary,
}

impl<'a> Lexer<'a> {
    /// A lexer that holds the first token at or after `offset`.
    pub fn new(text: &'a [u8], offset: u32) -> Self {
        let token = Token {
            kind: Kind::End,
            escaped: false,
            value: 0,
            start: offset,
            end: offset,
        };
        let mut lexer = Self {
            text,
            token,
            previous_end: offset,
            keywords: &KEYWORDS,
        };
        lexer.advance();
        lexer
    }

    /// The same lexer, as if its last token had ended at `offset`.
    #[inline(always)]
    pub fn resumed_at(mut self, offset: u32) -> Self {
        self.token.end = offset;
        self.advance();
        self
    }

    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn set(&mut self, kind: Kind, start: usize, end: usize, value: u32) {
        self.token = Token {
            kind,
            escaped: false,
            value,
            start: start as u32,
            end: end as u32,
        };
    }

    /// Reads the short tokens that compilers mostly write, with one check of the bounds and no loop.
    /// The others, and the last ones of the text, are left to `any_token`.
    pub fn advance(&mut self) {
        self.previous_end = self.token.end;
        let at = self.token.end as usize;
        let Some(ahead) = self.text.get(at..).and_then(<[u8]>::first_chunk::<24>) else {
            return self.any_token(at);
        };
        // The placeholders cut `rest` to the 18 bytes that `short_token` takes.
        match ahead {
            [b',', ..] => self.set(Kind::Comma, at, at + 1, 0),
            [b' ', rest @ .., _, _, _, _, _] => self.short_token(at + 1, rest),
            [b'\n', b'!', b'0'..=b'9', ..] => self.name(at + 1, Kind::MetadataName, Kind::MetadataNumber),
            [b'\n', b' ', b' ', rest @ .., _, _, _] => self.short_token(at + 3, rest),
            [rest @ .., _, _, _, _, _, _] => self.short_token(at, rest),
        }
    }

    #[inline(always)]
    fn short_token(&mut self, start: usize, ahead: &[u8; 18]) {
        let [window @ .., _, _] = ahead;
        let [_, after_sigil @ .., _] = ahead;
        let kind = match ahead {
            [b'p', b't', b'r', b' ' | b',', ..] => return self.set(Kind::Ptr, start, start + 3, 0),
            [b'a', b'l', b'i', b'g', b'n', b' ', ..] => return self.set(Kind::Align, start, start + 5, 0),
            [b'a'..=b'z', ..] => return self.short_word(start, window),
            [digit @ b'0'..=b'9', b'\n' | b',' | b' ' | b')', ..] => {
                return self.set(Kind::Integer, start, start + 1, u32::from(digit - b'0'));
            }
            [b'0'..=b'9', ..] => match scan::digits(window) {
                (value, len @ ..8) if matches!(window[len], b'\n' | b',' | b' ' | b')') => {
                    return self.set(Kind::Integer, start, start + len, value);
                }
                _ => return self.any_token(start),
            },
            [b'%', b'0'..=b'9', ..] => return self.short_number(Kind::LocalNumber, start, after_sigil),
            [b'!', b'0'..=b'9', ..] => return self.short_number(Kind::MetadataNumber, start, after_sigil),
            [b'=', ..] => Kind::Equal,
            [b'(', ..] => Kind::OpenParen,
            [b')', ..] => Kind::CloseParen,
            [b'{', ..] => Kind::OpenBrace,
            [b'#', b'0'..=b'9', ..] => return self.short_number(Kind::AttributeGroup, start, after_sigil),
            _ => return self.any_token(start),
        };
        self.set(kind, start, start + 1, 0);
    }

    #[inline(always)]
    fn short_word(&mut self, start: usize, window: &Window) {
        let len = scan::name_len(window);
        match window.get(len) {
            Some(b':') => self.set(Kind::Label, start, start + len + 1, 0),
            Some(_) => match self.keywords.find_short(window, len) {
                entry if entry.kind == Kind::Word => self.any_token(start),
                entry => self.set(entry.kind, start, start + len, entry.value.into()),
            },
            None => self.any_token(start),
        }
    }

    #[inline(always)]
    fn short_number(&mut self, kind: Kind, start: usize, digits: &Window) {
        match scan::digits(digits) {
            (value, len @ ..8) => self.set(kind, start, start + 1 + len, value),
            _ => self.any_token(start),
        }
    }

    #[inline(never)]
    fn any_token(&mut self, mut at: usize) {
        let kind = loop {
            match self.byte(at) {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => return self.word(at),
                b'0'..=b'9' => return self.integer(at),
                b'%' => return self.name(at, Kind::Local, Kind::LocalNumber),
                b'@' => return self.name(at, Kind::Global, Kind::GlobalNumber),
                b'!' => return self.metadata(at),
                b'#' => return self.name(at, Kind::DebugRecord, Kind::AttributeGroup),
                b'"' => return self.string(at),
                b' ' | b'\n' => at = scan::blanks_end(self.text, at),
                b'\t' | b'\r' => at += 1,
                b';' => at = self.comment_end(at),
                b',' => break Kind::Comma,
                b'=' => break Kind::Equal,
                b'(' => break Kind::OpenParen,
                b')' => break Kind::CloseParen,
                b'[' => break Kind::OpenBracket,
                b']' => break Kind::CloseBracket,
                b'{' => break Kind::OpenBrace,
                b'}' => break Kind::CloseBrace,
                b'<' => break Kind::Less,
                b'>' => break Kind::Greater,
                b'*' => break Kind::Star,
                b'|' => break Kind::Bar,
                b'/' if self.byte(at + 1) == b'*' => match self.block_comment_end(at) {
                    Some(end) => at = end,
                    None => break Kind::Invalid,
                },
                _ => return self.rare(at),
            }
        };
        self.set(kind, at, at + 1, 0);
    }

    /// A run of NUL bytes ends a comment too, so that it cannot hide the lines that it has overwritten.
    #[inline(always)]
    fn comment_end(&self, start: usize) -> usize {
        let mut end = scan::find_line_break_or_nul(self.text, start);
        while let [0] | [0, 1..=u8::MAX, ..] = self.text[end..] {
            end = scan::find_line_break_or_nul(self.text, end + 1);
        }
        end
    }

    #[cold]
    fn block_comment_end(&self, start: usize) -> Option<usize> {
        let content = start + "/*".len();
        let length = memchr::memmem::find(&self.text[content..], b"*/")?;
        Some(content + length + "*/".len())
    }

    #[inline(always)]
    fn word(&mut self, start: usize) {
        let end = scan::name_end(self.text, start);
        if self.byte(end) == b':' {
            return self.set(Kind::Label, start, end + 1, 0);
        }
        let entry = self.keywords.find(self.text, start, end);
        self.set(entry.kind, start, end, entry.value.into());
        if entry.kind == Kind::Word {
            self.classify_word();
        }
    }

    /// Words that end in a number: `i24`, `cc10`, `u0xFF`.
    fn classify_word(&mut self) {
        match self.slice(self.token) {
            [b'i', width @ ..] if let Some(bits) = decimal(width) => {
                self.token.kind = Kind::IntegerType;
                self.token.value = bits;
            }
            [b'c', b'c', number @ ..] if decimal(number).is_some() => self.token.kind = Kind::Attribute,
            [b'u' | b's', b'0', b'x', ..] => self.token.kind = Kind::Number,
            _ => {}
        }
    }

    #[inline(always)]
    fn integer(&mut self, start: usize) {
        let (value, len) = scan::digits(&scan::window(self.text, start));
        match self.byte(start + len) {
            b':' => self.set(Kind::LabelNumber, start, start + len + 1, value),
            next if scan::is_name_byte(next) => self.rare(start),
            _ => self.set(Kind::Integer, start, start + len, value),
        }
    }

    /// A sigil, and a name or a number.
    #[inline(always)]
    fn name(&mut self, start: usize, named: Kind, numbered: Kind) {
        let (value, len) = scan::digits(&scan::window(self.text, start + 1));
        match len {
            1..8 => self.set(numbered, start, start + 1 + len, value),
            0 if self.byte(start + 1) == b'"' => self.quoted(named, start, start + 1),
            0 => {
                let end = scan::name_end(self.text, start + 1);
                let kind = if end > start + 1 { named } else { Kind::Invalid };
                self.set(kind, start, end, 0);
            }
            _ => self.long_number(start, numbered),
        }
    }

    #[cold]
    fn long_number(&mut self, start: usize, kind: Kind) {
        let end = self.digits_end(start + 1);
        match decimal(&self.text[start + 1..end]) {
            Some(value) => self.set(kind, start, end, value),
            None => self.set(Kind::Invalid, start, end, 0),
        }
    }

    #[inline(always)]
    fn metadata(&mut self, start: usize) {
        let first = self.byte(start + 1);
        if first.is_ascii_digit() {
            return self.name(start, Kind::MetadataName, Kind::MetadataNumber);
        }
        let mut end = scan::name_end(self.text, start + 1);
        let escaped = self.byte(end) == b'\\';
        while self.byte(end) == b'\\' {
            end = scan::name_end(self.text, end + 1);
        }
        let kind = if end > start + 1 {
            Kind::MetadataName
        } else {
            Kind::Exclaim
        };
        self.set(kind, start, end, 0);
        self.token.escaped = escaped;
    }

    fn string(&mut self, start: usize) {
        self.quoted(Kind::String, start, start);
        if self.token.kind == Kind::String && self.byte(self.token.end as usize) == b':' {
            self.token.kind = Kind::Label;
            self.token.end += 1;
        }
    }

    #[inline(always)]
    fn quoted(&mut self, kind: Kind, start: usize, quote: usize) {
        let mut close = scan::find_either(self.text, quote + 1, b'"', b'\\');
        let escaped = self.byte(close) == b'\\';
        if escaped {
            close = scan::find_either(self.text, close, b'"', b'"');
        }
        if close == self.text.len() {
            return self.set(Kind::UnclosedString, start, close, 0);
        }
        self.set(kind, start, close + 1, 0);
        self.token.escaped = escaped;
    }

    /// The end of the text, `$name`, `^0`, `...`, unusual labels, and numbers other than small integers.
    #[inline(never)]
    fn rare(&mut self, start: usize) {
        if start >= self.text.len() {
            return self.set(Kind::End, self.text.len(), self.text.len(), 0);
        }
        let name_end = scan::name_end(self.text, start);
        if name_end > start && self.byte(name_end) == b':' {
            return match decimal(&self.text[start..name_end]) {
                Some(number) => self.set(Kind::LabelNumber, start, name_end + 1, number),
                None => self.set(Kind::Label, start, name_end + 1, 0),
            };
        }
        match self.text[start..] {
            [b'$', b'"', ..] => self.quoted(Kind::ComdatName, start, start + 1),
            [b'$', ..] if name_end > start + 1 => self.set(Kind::ComdatName, start, name_end, 0),
            [b'^', ..] => self.name(start, Kind::Invalid, Kind::SummaryId),
            [b'.', b'.', b'.', ..] => self.set(Kind::Ellipsis, start, start + 3, 0),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => self.number(start),
            // Newer versions spell infinities and NaNs as signed words.
            [b'-' | b'+', b'a'..=b'z', ..] => {
                self.set(Kind::Word, start, scan::name_end(self.text, start + 1), 0)
            }
            _ => self.set(Kind::Invalid, start, start + 1, 0),
        }
    }

    fn number(&mut self, start: usize) {
        let mut end = self.digits_end(start + 1);
        let is_hexadecimal =
            self.text[start..end].ends_with(b"0") && self.byte(end) == b'x' && end - start <= 2;
        if is_hexadecimal && self.byte(end + 1).is_ascii_alphanumeric() {
            end = scan::name_end(self.text, end);
        } else if self.byte(end) == b'.' {
            end = self.digits_end(end + 1);
            if matches!(self.byte(end), b'e' | b'E') {
                let has_sign = matches!(self.byte(end + 1), b'-' | b'+');
                end = self.digits_end(end + 1 + usize::from(has_sign));
            }
        }
        match decimal(&self.text[start..end]) {
            Some(value) => self.set(Kind::Integer, start, end, value),
            None => self.set(Kind::Number, start, end, 0),
        }
    }

    fn digits_end(&self, start: usize) -> usize {
        let mut end = start;
        while self.byte(end).is_ascii_digit() {
            end += 1;
        }
        end
    }

    /// Takes the comma here and the `align 8` after it in one step, if that is how they are written.
    #[inline(always)]
    pub fn eat_plain_alignment(&mut self) -> bool {
        const PREFIX: &[u8] = b" align ";
        let rest = self
            .text
            .get(self.token.end as usize..)
            .and_then(|rest| rest.strip_prefix(PREFIX));
        let is_there = matches!(rest, Some([b'1'..=b'9', b'\n' | b',', ..]));
        if is_there {
            self.token.end += PREFIX.len() as u32 + 1;
            self.advance();
        }
        is_there
    }

    /// Skips from an opening bracket to its partner. With `None`, it has stopped at what no brackets hold.
    pub fn skip_brackets(&mut self) -> Option<()> {
        let mut depth = 0;
        loop {
            let kind = self.token.kind;
            if matches!(
                kind,
                Kind::End | Kind::UnclosedString | Kind::Global | Kind::Define
            ) {
                return None;
            }
            self.advance();
            depth += kind.nesting();
            if depth <= 0 {
                return Some(());
            }
        }
    }

    /// The token after the current one.
    pub fn peek(&self) -> Token {
        let mut ahead = *self;
        ahead.advance();
        ahead.token
    }

    /// Whether the current token is the first on its line. Only unknown syntax has to ask.
    pub fn starts_line(&self) -> bool {
        self.text[self.previous_end as usize..self.token.start as usize]
            .iter()
            .any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    #[inline]
    pub fn slice(&self, token: Token) -> &'a [u8] {
        &self.text[token.start as usize..token.end as usize]
    }

    /// What a name, label or string says: no sigil, colon or quotes, and escapes decoded.
    #[inline(always)]
    pub fn content(&self, token: Token) -> Cow<'a, [u8]> {
        let inner = self.undecoded_content(token);
        if token.escaped {
            Cow::Owned(unescape(inner))
        } else {
            Cow::Borrowed(inner)
        }
    }

    /// `content`, with its escapes as they are.
    #[inline(always)]
    pub fn undecoded_content(&self, token: Token) -> &'a [u8] {
        let spelling = self.slice(token);
        let bare = match token.kind {
            Kind::String => spelling,
            Kind::Label | Kind::LabelNumber => &spelling[..spelling.len() - 1],
            _ => spelling.get(1..).unwrap_or_default(),
        };
        match bare {
            [b'"', inner @ .., b'"'] => inner,
            _ => bare,
        }
    }
}

fn decimal(digits: &[u8]) -> Option<u32> {
    if digits.is_empty() {
        return None;
    }
    let mut value: u32 = 0;
    for &byte in digits {
        let digit = char::from(byte).to_digit(10)?;
        value = value.checked_mul(10)?.checked_add(digit)?;
    }
    Some(value)
}

/// Decodes `\\` and `\XX`, as LLVM's `UnEscapeLexed` does. Any other backslash stands for itself.
fn unescape(mut text: &[u8]) -> Vec<u8> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let mut decoded = Vec::with_capacity(text.len());
    loop {
        let (byte, rest) = match text {
            [] => return decoded,
            [b'\\', b'\\', rest @ ..] => (b'\\', rest),
            [b'\\', high, low, rest @ ..] if let (Some(high), Some(low)) = (digit(*high), digit(*low)) => {
                ((high << 4 | low) as u8, rest)
            }
            [byte, rest @ ..] => (*byte, rest),
        };
        decoded.push(byte);
        text = rest;
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        " ", " ", "\n", "\n  ", ",", "(", ")", "{", "#", "=", ":", "%", "!", "@", "\"", "\\", ";", ".", "-", "0", "7", "1234567",
        "12345678", "ptr", "align", "i32", "i7", "x", "load", "dereferenceable", "dereferenceable_or_null", "é",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2_000, ..Default::default() })]

        #[test]
        fn the_short_cuts_give_the_same_tokens(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
            let text = pieces.concat();
            let mut quick = Lexer::new(text.as_bytes(), 0);
            while quick.token.kind != Kind::End {
                let mut general = quick;
                general.any_token(quick.token.end as usize);
                quick.advance();
                prop_assert_eq!(quick.token, general.token);
            }
        }
    }
}
