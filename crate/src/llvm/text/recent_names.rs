//! A small cache before the table of names. Most look-ups are of a few types and kinds of attachment.

use super::parser::Parser;
use super::token::Token;
use crate::llvm::ir::Name;

const SLOTS: usize = 256;

pub struct RecentNames([Option<Name>; SLOTS]);

impl Default for RecentNames {
    fn default() -> Self {
        Self([None; _])
    }
}

impl RecentNames {
    /// The length and the last byte tell most names apart, and cost less than a hash.
    #[inline]
    fn slot(&mut self, text: &[u8]) -> &mut Option<Name> {
        let last = text.last().copied().unwrap_or(0);
        &mut self.0[(11 * (text.len() % SLOTS) + usize::from(last)) % SLOTS]
    }
}

impl Parser<'_> {
    /// `intern` for a name that has likely come up a short while ago.
    pub fn intern_recurring(&mut self, token: Token) -> Name {
        let text = self.lexer.content(token);
        let slot = self.scope.recent_names.slot(&text);
        match *slot {
            Some(name) if self.module.names.is_spelt(name, &text) => name,
            _ => *slot.insert(self.module.intern_name(&text)),
        }
    }
}
