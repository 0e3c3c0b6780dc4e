//! Finds the permalink in an argument, a paste or a file, and tells it from input that merely mentions one.

/// How far into a text a permalink's `#` may be.
pub const SEARCHED_BYTES: usize = 4096;

/// What comes just before the permalink in a saved web page. Such pages are kept for years, so this never changes.
const CASE_ELEMENT: &[u8] = b"id=\"whyalive-case\">";

/// What follows the `#` of a permalink.
#[derive(Debug, PartialEq, Eq)]
pub struct Fragment<'a> {
    pub version: u32,
    /// The rest of the text, from the first digit of base 64 on.
    pub payload: &'a [u8],
}

/// The fragment of the permalink that `text` is, perhaps after some words.
pub fn find(text: &[u8]) -> Option<Fragment<'_>> {
    let text = text.trim_ascii_start();
    if let Some(fragment) = parse_fragment(text) {
        // Without a `#`, the text could be a label of IR or the GLOB `v8::*`.
        if fragment.payload.first().is_some_and(u8::is_ascii_alphanumeric) {
            return Some(fragment);
        }
    }
    for at in 0..text.len().min(SEARCHED_BYTES) {
        let after_hash = strip_plain_or_escaped(&text[at..], b"#", b"%23");
        if let Some(fragment) = after_hash.and_then(parse_fragment) {
            let before = &text[..at];
            return (is_start_of_saved_page(before) || is_words_and_address(before)).then_some(fragment);
        }
    }
    None
}

/// Reads `v1:`.
fn parse_fragment(text: &[u8]) -> Option<Fragment<'_>> {
    let text = text.strip_prefix(b"v")?;
    let digit_count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, rest) = text.split_at(digit_count);
    Some(Fragment {
        version: str::from_utf8(digits).ok()?.parse().ok()?,
        payload: strip_plain_or_escaped(rest, b":", b"%3A")?,
    })
}

/// Chat programs may percent-encode the `#` or the `:`.
fn strip_plain_or_escaped<'a>(text: &'a [u8], plain: &[u8], escaped: &[u8]) -> Option<&'a [u8]> {
    match text.split_at_checked(escaped.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(escaped) => Some(rest),
        _ => text.strip_prefix(plain),
    }
}

fn is_start_of_saved_page(before_hash: &[u8]) -> bool {
    before_hash.starts_with(b"<") && before_hash.ends_with(CASE_ELEMENT)
}

/// Whether all that comes before a `#` is prose and then an address, and so no part of an input.
fn is_words_and_address(before_hash: &[u8]) -> bool {
    let text = String::from_utf8_lossy(before_hash);
    let is_binary = text.contains(|character: char| character.is_control() && !character.is_whitespace());
    if is_binary || text.lines().any(starts_like_input) {
        return false;
    }
    // The last word is the address, whose query may hold an `=`.
    let words = text.trim_end_matches(|character: char| !character.is_whitespace());
    !words.contains(['=', '{']) && !words.contains("declare ")
}

/// Comments, JSON, Markdown's code fences and inline assembly can all hold an address.
fn starts_like_input(line: &str) -> bool {
    const STARTS: [&str; 7] = [";", "//", "/*", "{", "```", "~~~", "module asm"];
    STARTS.iter().any(|start| line.trim_start().starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_permalink_is_found_however_it_is_introduced() {
        for before in [
            "v1:",
            "#v1:",
            "#v1%3A",
            "%23v1%3a",
            "\r\n\r\n  https://example.org/play/?theme=dark#v1:",
            "<https://example.org/#v1:",
            "[Open in the playground](<https://example.org/#v1:",
            "It fails; see issue #12 and https://example.org/#v1:",
            "Hi @ana,\r\rvoil\u{e0} the case:\r> https://example.org/#v1:",
        ] {
            let text = format!("{before}eNo");
            let expected = Fragment {
                version: 1,
                payload: b"eNo",
            };
            assert_eq!(find(text.as_bytes()), Some(expected), "{text}");
        }
    }

    #[test]
    fn input_that_mentions_a_permalink_is_none() {
        for text in [
            "",
            "a.ll",
            "v8::internal::*",
            "v1:\n  ret void",
            "https://example.org/#top",
            ";https://example.org/#v1:eNo\n@g = global i8 0",
            "A case:\n; from https://example.org/#v1:eNo\n@g = global i8 0",
            "@g = global i8 0 ; https://example.org/#v1:eNo",
            "declare void @f() ; https://example.org/#v1:eNo",
            "module asm \"# https://example.org/#v1:eNo\"",
            "{\"note\":\"https://example.org/#v1:eNo\"}",
            "A report\n```llvm\n```\n[Open](<https://example.org/#v1:eNo>)",
            "\0asm https://example.org/#v1:eNo",
        ] {
            assert_eq!(find(text.as_bytes()), None, "{text}");
        }
    }
}
