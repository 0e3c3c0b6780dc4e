//! The values inside a symbol, for a language whose collector looks through them.

use super::ItemId;
use crate::base::Span;
use crate::rules::Rule;

pub struct Value<'a> {
    /// 0 for an outermost value.
    pub depth: u16,
    /// Its place in its parent: `val`, `[0]`, `ptr`.
    pub field: String,
    pub tag: &'a str,
    /// A leaf's data, as written.
    pub data: Option<&'a [u8]>,
    /// The symbol that it names.
    pub target: Option<ItemId>,
    /// `None` where the collector has no look-ahead.
    pub sight: Option<Sight>,
    pub span: Span,
}

/// What the collector's look-ahead makes of a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Seen,
    /// It comes to the value, but does not look inside, since this rule is off.
    Stopped(Rule),
    /// It stopped further up, since this rule is off.
    Unseen(Rule),
}
