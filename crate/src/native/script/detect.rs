//! Whether a file is a script, by its first tokens.

use super::commands::Command;
use super::expression::is_symbol;
use super::lexer::{Lexer, Mode};
use crate::base::decode;
use crate::diagnostic::Result;

/// How many bytes are looked at. A script may start with a long licence.
const START: usize = 64 << 10;

/// How files start that a linker takes. Not all of them have a NUL byte early on.
const SIGNATURES: [&[u8]; 5] = [b"\x7fELF", b"\0asm", b"!<arch>", b"!<thin>", b"BC\xC0\xDE"];

/// Whether a linker would take this input for a script.
pub fn is_text(bytes: &[u8]) -> bool {
    !SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) && !start_of(bytes).contains('\0')
}

/// Whether this is a linker script or a version script, as opposed to any other text.
pub fn looks_like_script(bytes: &[u8]) -> bool {
    starts_with(bytes, command) || looks_like_version_script(bytes)
}

pub fn looks_like_version_script(bytes: &[u8]) -> bool {
    starts_with(bytes, version_node)
}

fn start_of(bytes: &[u8]) -> String {
    let start = bytes[..bytes.len().min(START)].to_vec();
    String::from_utf8_lossy(&decode(start.into()).text).into_owned()
}

fn starts_with(bytes: &[u8], is_next: fn(&mut Lexer) -> Result<bool>) -> bool {
    is_text(bytes) && is_next(&mut Lexer::new("", &start_of(bytes))).unwrap_or(false)
}

fn command(lexer: &mut Lexer) -> Result<bool> {
    let first = lexer.next(Mode::Expression)?;
    let second = lexer.next(Mode::Expression)?;
    Ok(match Command::named(first) {
        Some(Command::Include | Command::Bare) => true,
        Some(_) => matches!(second, "(" | "{"),
        None if matches!(first, "PROVIDE" | "PROVIDE_HIDDEN" | "HIDDEN" | "ASSERT") => second == "(",
        // IR starts so too, with `source_filename = "a.c"` or `$f = comdat any`, but no semicolon ends its line.
        None => is_symbol(first) && second == "=" && ends_with_semicolon(lexer)?,
    })
}

fn ends_with_semicolon(lexer: &mut Lexer) -> Result<bool> {
    if lexer.peek(Mode::Expression)?.starts_with('"') {
        return Ok(false);
    }
    super::expression::expression(lexer, &mut Vec::new())?;
    lexer.eat(";")
}

fn version_node(lexer: &mut Lexer) -> Result<bool> {
    if lexer.peek(Mode::Versions)? != "{" {
        lexer.next(Mode::Versions)?;
    }
    Ok(lexer.eat("{")? && matches!(lexer.next(Mode::Versions)?, "global" | "local") && lexer.eat(":")?)
}
