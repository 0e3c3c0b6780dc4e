//! A limit on a demangler's output: a name of a hundred bytes can stand for gigabytes of text.

use std::fmt::{self, Write};

/// In bytes.
pub const LONGEST: usize = 4096;

/// What `print` writes, cut short with `…` if it is too long. `None` if it fails for another reason.
pub fn bounded(print: impl FnOnce(&mut Bounded) -> fmt::Result) -> Option<String> {
    let mut out = Bounded {
        text: String::with_capacity(128),
        overflowed: false,
    };
    match print(&mut out) {
        Ok(()) => Some(out.text),
        Err(_) if out.overflowed => Some(out.text + "…"),
        Err(_) => None,
    }
}

pub struct Bounded {
    text: String,
    overflowed: bool,
}

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.overflowed |= self.text.len() + text.len() > LONGEST;
        if self.overflowed {
            return Err(fmt::Error);
        }
        self.text.push_str(text);
        Ok(())
    }
}
