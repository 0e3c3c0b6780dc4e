//! A place in the text, from which the short cuts take bytes. Past a `None` or `false`, it has not moved.

use crate::base::Position;
use crate::llvm::ir::{Opcode, Primitive};
use crate::llvm::text::scan;
use crate::llvm::text::token::{Kind, Token};
use crate::llvm::text::vocabulary::Vocabulary;

/// `scan::digits` reads eight digits at most, so a number is known to be whole only if it has fewer.
const MOST_DIGITS: usize = 7;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    text_len: u32,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn new(text: &'a [u8], offset: u32) -> Self {
        Self {
            rest: &text[offset as usize..],
            text_len: text.len() as u32,
        }
    }

    #[inline(always)]
    pub fn offset(&self) -> u32 {
        self.text_len - self.rest.len() as u32
    }

    #[inline(always)]
    pub fn here(&self) -> Position {
        Position(self.offset())
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// For a short cut that is not inlined. It moves a copy, so that this cursor can stay in registers.
    #[inline(always)]
    pub fn with_copy<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        let result = read(&mut copy)?;
        *self = copy;
        Some(result)
    }

    #[inline(always)]
    pub fn skip(&mut self, len: usize) -> Option<()> {
        self.rest = self.rest.get(len..)?;
        Some(())
    }

    #[inline(always)]
    pub fn expect<const N: usize>(&mut self, literal: &[u8; N]) -> Option<()> {
        let (head, rest) = self.rest.split_first_chunk()?;
        if head != literal {
            return None;
        }
        self.rest = rest;
        Some(())
    }

    #[inline(always)]
    pub fn eat<const N: usize>(&mut self, literal: &[u8; N]) -> bool {
        self.expect(literal).is_some()
    }

    /// A few digits. The caller must check what follows them.
    #[inline(always)]
    pub fn number(&mut self) -> Option<u32> {
        let (value, len) = scan::digits(self.rest.first_chunk()?);
        if !(1..=MOST_DIGITS).contains(&len) {
            return None;
        }
        self.skip(len)?;
        Some(value)
    }

    /// `number`, without its value.
    #[inline(always)]
    pub fn skip_number(&mut self) -> Option<()> {
        match self.rest {
            [b'0'..=b'9', b'\n' | b',' | b' ', ..] => self.skip(1),
            _ => self.number().map(drop),
        }
    }

    /// `12:`.
    #[inline(always)]
    pub fn label_number(&mut self) -> Option<Token> {
        let mut ahead = *self;
        let value = ahead.number()?;
        ahead.expect(b":")?;
        let token = self.token(Kind::LabelNumber, self.rest.len() - ahead.rest.len(), value);
        *self = ahead;
        Some(token)
    }

    /// Spaces and a comment, as after a label, up to the end of their line.
    #[inline(always)]
    pub fn skip_padded_comment(&mut self) {
        if !self.rest.starts_with(b" ") {
            return;
        }
        let start = scan::blanks_end(self.rest, 0);
        if self.rest.get(start) == Some(&b';') {
            self.rest = &self.rest[scan::find_line_break_or_nul(self.rest, start)..];
        }
    }

    /// One or more.
    #[inline(always)]
    pub fn skip_line_breaks(&mut self) -> Option<()> {
        let breaks = self.rest.iter().take_while(|byte| matches!(byte, b'\n' | b'\r'));
        match breaks.count() {
            0 => None,
            len => self.skip(len),
        }
    }

    /// One of the opcodes that most code is made of, with the space after it.
    #[inline(always)]
    pub fn common_opcode(&mut self) -> Option<Opcode> {
        let opcode = match self.rest.first()? {
            b'l' if self.eat(b"load ") => Opcode::Load,
            b's' if self.eat(b"store ") => Opcode::Store,
            b'a' if self.eat(b"alloca ") => Opcode::Alloca,
            b'c' if self.eat(b"call ") => Opcode::Call,
            b'g' if self.eat(b"getelementptr ") => Opcode::GetElementPtr,
            b'b' if self.eat(b"br ") => Opcode::Br,
            b'r' if self.eat(b"ret ") => Opcode::Ret,
            _ => return None,
        };
        Some(opcode)
    }

    /// The commonest types but `ptr`, which need no look-up. Any other word is as for `peek_word`.
    #[inline(always)]
    pub fn peek_type(&self, keywords: &Vocabulary) -> Option<Token> {
        let integer = |len, bits| Some(self.token(Kind::IntegerType, len, bits));
        let primitive = |len, primitive: Primitive| Some(self.token(Kind::Primitive, len, primitive as u32));
        match self.rest.first_chunk::<6>()? {
            [b'i', b'6', b'4', b' ' | b',', ..] => integer(3, 64),
            [b'i', b'3', b'2', b' ' | b',', ..] => integer(3, 32),
            [b'i', b'8', b' ' | b',', ..] => integer(2, 8),
            [b'v', b'o', b'i', b'd', b' ' | b'\n', _] => primitive(4, Primitive::Void),
            b"label " => primitive(5, Primitive::Label),
            [b'a'..=b'z', ..] => self.peek_rare_word(keywords),
            _ => None,
        }
    }

    /// An integer of any size and sign, whose value does not matter. The caller must check what follows it.
    #[inline(always)]
    pub fn skip_integer(&mut self) -> Option<()> {
        let sign = usize::from(self.rest.first() == Some(&b'-'));
        let digits = self.rest[sign..].iter().take_while(|byte| byte.is_ascii_digit());
        match digits.count() {
            0 => None,
            len => self.skip(sign + len),
        }
    }

    /// The word here, without taking it. Its kind is `Word` unless the vocabulary has it.
    #[inline(always)]
    pub fn peek_word(&self, vocabulary: &Vocabulary) -> Option<Token> {
        let window = self.rest.first_chunk()?;
        let mut len = scan::name_len(window);
        let entry = if len < window.len() {
            vocabulary.find_short(window, len)
        } else {
            len = scan::name_end(self.rest, len);
            vocabulary.find(self.rest, 0, len)
        };
        Some(self.token(entry.kind, len, entry.value.into()))
    }

    #[inline(never)]
    pub fn peek_rare_word(self, vocabulary: &Vocabulary) -> Option<Token> {
        self.peek_word(vocabulary)
    }

    /// Moves past a token that starts here.
    #[inline(always)]
    pub fn take(&mut self, token: Token) -> Option<()> {
        self.skip((token.end - token.start) as usize)
    }

    /// The sigil here and a number, as in `!12`.
    #[inline(always)]
    pub fn numbered(&mut self, kind: Kind) -> Option<Token> {
        let mut ahead = *self;
        ahead.skip(1)?;
        let value = ahead.number()?;
        let token = self.token(kind, self.rest.len() - ahead.rest.len(), value);
        *self = ahead;
        Some(token)
    }

    /// The sigil here and a number, a bare name, or a quoted name without escapes.
    #[inline(always)]
    pub fn name(&mut self, named: Kind, numbered: Kind) -> Option<Token> {
        let len = match *self.rest.get(1)? {
            b'0'..=b'9' => return self.numbered(numbered),
            b'"' => {
                let close = scan::find_either(self.rest, 2, b'"', b'\\');
                if self.rest.get(close) != Some(&b'"') {
                    return None;
                }
                close + 1
            }
            first if scan::is_name_byte(first) => scan::name_end(self.rest, 1),
            _ => return None,
        };
        let token = self.token(named, len, 0);
        self.skip(len)?;
        Some(token)
    }

    #[inline(always)]
    pub fn skip_word(&mut self) -> Option<()> {
        self.skip(scan::name_end(self.rest, 0))
    }

    /// The string that starts here.
    #[inline(always)]
    pub fn skip_string(&mut self) -> Option<()> {
        let close = scan::find_either(self.rest, 1, b'"', b'"');
        self.skip(close + 1)
    }

    #[inline(always)]
    fn token(&self, kind: Kind, len: usize, value: u32) -> Token {
        Token {
            kind,
            escaped: false,
            value,
            start: self.offset(),
            end: self.offset() + len as u32,
        }
    }
}
