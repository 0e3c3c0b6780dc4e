//! The symbols that an expression uses. No value is computed, so precedence does not matter.
//! Mirrors `readExpr` and `readPrimary` in lld's `ScriptParser`.

use super::Mention;
use super::lexer::{Lexer, Mode, unquote};
use crate::base::limits::MAX_NESTING;
use crate::diagnostic::{Error, Result, ScriptSyntax};

const BINARY_OPERATORS: [&str; 18] = [
    "*", "/", "%", "+", "-", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&", "^", "|", "&&", "||",
];

pub fn expression(lexer: &mut Lexer, uses: &mut Vec<Mention>) -> Result<()> {
    Reader {
        lexer,
        uses,
        depth: 0,
    }
    .expression()
}

/// An expression without operators outside its parentheses. A fill is one, so that `=0x90 /DISCARD/` is no division.
pub fn operand(lexer: &mut Lexer, uses: &mut Vec<Mention>) -> Result<()> {
    Reader {
        lexer,
        uses,
        depth: 0,
    }
    .operand()
}

struct Reader<'r, 'a> {
    lexer: &'r mut Lexer<'a>,
    uses: &'r mut Vec<Mention>,
    depth: usize,
}

impl Reader<'_, '_> {
    fn expression(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(Error::too_deep(self.lexer.offset()?));
        }
        loop {
            self.operand()?;
            if self.lexer.eat("?")? {
                self.expression()?;
                self.lexer.expect(":")?;
            } else if BINARY_OPERATORS.contains(&self.lexer.peek(Mode::Expression)?) {
                self.lexer.next(Mode::Expression)?;
            } else {
                break;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Result<()> {
        while matches!(self.lexer.peek(Mode::Expression)?, "~" | "!" | "-" | "+") {
            self.lexer.next(Mode::Expression)?;
        }
        if self.lexer.eat("(")? {
            self.expression()?;
            return self.lexer.expect(")");
        }
        let token = self.lexer.peek(Mode::Expression)?;
        let is_value = is_number(token) || matches!(token, "." | "SIZEOF_HEADERS");
        if !is_value && !is_symbol(token) {
            return Err(self.lexer.unexpected(ScriptSyntax::Expression));
        }
        let origin = self.lexer.origin()?;
        self.lexer.next(Mode::Expression)?;
        if !is_value && !self.arguments_of(token)? {
            let name = unquote(token).to_owned();
            self.uses.push(Mention { name, origin });
        }
        Ok(())
    }

    /// Reads the arguments, if `name` is a function. The name in `DEFINED(name)` is not a use of that symbol.
    fn arguments_of(&mut self, name: &str) -> Result<bool> {
        match name {
            "ADDR" | "ALIGNOF" | "CONSTANT" | "DEFINED" | "LENGTH" | "LOADADDR" | "ORIGIN" | "SIZEOF" => {
                self.lexer.name_in_parentheses()?;
                return Ok(true);
            }
            "ABSOLUTE"
            | "ALIGN"
            | "DATA_SEGMENT_ALIGN"
            | "DATA_SEGMENT_END"
            | "DATA_SEGMENT_RELRO_END"
            | "LOG2CEIL"
            | "MAX"
            | "MIN" => self.values()?,
            // lld lacks these two of GNU ld, and has symbols of their names.
            "BLOCK" | "NEXT" if self.lexer.peek(Mode::Expression)? == "(" => self.values()?,
            "ASSERT" => {
                self.lexer.expect("(")?;
                self.expression()?;
                self.lexer.expect(",")?;
                self.lexer.name()?;
            }
            "SEGMENT_START" => {
                self.lexer.expect("(")?;
                self.lexer.name()?;
                self.lexer.expect(",")?;
                self.expression()?;
            }
            _ => return Ok(false),
        }
        self.lexer.expect(")")?;
        Ok(true)
    }

    /// An opening parenthesis, and one expression or two.
    fn values(&mut self) -> Result<()> {
        self.lexer.expect("(")?;
        self.expression()?;
        if self.lexer.eat(",")? {
            self.expression()?;
        }
        Ok(())
    }
}

pub fn is_symbol(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || "_.$\"".contains(first))
}

fn is_number(token: &str) -> bool {
    number(token).is_some()
}

/// `0x1f`, `1fh`, `31`, `4K` or `1M`. GNU ld also takes `0x10K`.
pub fn number(token: &str) -> Option<u64> {
    let token = token.to_ascii_lowercase();
    if let Some(digits) = token.strip_suffix('h') {
        return u64::from_str_radix(digits, 16).ok();
    }
    let (digits, unit) = match (token.strip_suffix('k'), token.strip_suffix('m')) {
        (Some(digits), _) => (digits, 1 << 10),
        (_, Some(digits)) => (digits, 1 << 20),
        _ => (token.as_str(), 1),
    };
    let count = match digits.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => digits.parse(),
    };
    Some(count.ok()?.wrapping_mul(unit))
}
