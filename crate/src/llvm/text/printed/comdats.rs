//! The short cut through comdats, of which C++ has one for nearly every function. See `comdat_definition`.

use super::cursor::Cursor;
use crate::base::Span;
use crate::llvm::text::parser::Parser;
use crate::llvm::text::token::{Kind, Token};

/// How many names are interned together. See `Names::intern_each`.
const BATCH: usize = 64;

impl Parser<'_> {
    /// Takes some lines of `$name = comdat any`, from the current token on. `None` if it takes none.
    #[inline(never)]
    pub fn printed_comdats(&mut self) -> Option<()> {
        let lexer = self.lexer;
        let mut cursor = Cursor::new(lexer.text, self.token().start);
        let mut lines = Vec::with_capacity(BATCH);
        while lines.len() < BATCH
            && let Some(line) = printed_comdat(&mut cursor)
        {
            lines.push(line);
        }
        let texts = lines.iter().map(|&(name, _)| lexer.undecoded_content(name));
        let names = self.module.names.intern_each(texts);

        let mut last_end = None;
        for (name, (_, span)) in names.into_iter().zip(lines) {
            let id = self.comdat(name, span.start);
            let comdat = &mut self.module.comdats[id];
            if comdat.is_defined() {
                break;
            }
            comdat.span = span;
            last_end = Some(span.end);
        }
        self.lexer = lexer.resumed_at(last_end?.0);
        Some(())
    }
}

/// Moves to the next comdat, and gives the name and the span of this one. The last comdat is left to the grammar, so
/// that a head start stops short of the end of what has arrived.
#[inline(always)]
fn printed_comdat(cursor: &mut Cursor) -> Option<(Token, Span)> {
    let start = cursor.here();
    let name = cursor.name(Kind::ComdatName, Kind::ComdatName)?;
    cursor.expect(b" = comdat any")?;
    let end = cursor.here();
    cursor.skip_line_breaks()?;
    let is_followed_by_another = cursor.rest().starts_with(b"$");
    is_followed_by_another.then_some((name, Span { start, end }))
}
