//! Names that a demangler rewrote in place, as Compiler Explorer does: `call i32 @int twice<int>(int)(i32 %x)`.

use std::ops::Range;

use super::Notes;
use super::lines::{lines, starts_with_any, words};
use crate::base::MappedText;
use crate::diagnostic::Repair;

/// Words of IR that can follow a global's name after a space.
#[rustfmt::skip]
const FOLLOWERS: &[&str] = &[
    "to", "align", "acquire", "monotonic", "unordered", "release", "acq_rel", "seq_cst", "syncscope", "personality",
    "prologue", "unwind",
];

/// What a demangler prints after the parameters of a function.
const QUALIFIERS: &[&str] = &[" const", " volatile", " restrict", " &&", " &", " noexcept"];

/// Longest first, so that the first match is the whole operator.
const OPERATORS: &[&str] = &[
    "<=>", "<<=", ">>=", "->*", "()", "[]", "<<", ">>", "<=", ">=", "->", "<", ">", ",", "\"\" ",
];

/// Puts such names in quotation marks. `None` if there is none up to `failed_at`, where the parser gave up.
pub fn quote_names(text: &MappedText, failed_at: usize, notes: &mut Notes) -> Option<MappedText> {
    let mut rewrite = text.rewrite();
    for line in lines(text.bytes()) {
        if rewrite.first_change().is_none() && line.start > failed_at {
            return None;
        }
        for name in names(line.text) {
            let spelling = &line.text[name.clone()];
            if !is_demangled(spelling) {
                continue;
            }
            let start = line.start + name.start;
            let end = line.start + name.end;
            rewrite.replace(start..start, b"\"");
            for at in memchr::memchr_iter(b'"', spelling) {
                rewrite.replace(start + at..start + at + 1, b"\\22");
            }
            rewrite.replace(end..end, b"\"");
        }
    }
    let first_name = rewrite.first_change();
    let quoted = rewrite.finish()?;
    notes.repaired(first_name, Repair::DemangledNames);
    Some(quoted)
}

/// Two plain words alone, as in `@a b`, are more likely a typing mistake than `@vtable for D`.
fn is_demangled(name: &[u8]) -> bool {
    name.iter().any(|byte| b"(<:[{".contains(byte))
        || words(name).any(|word| matches!(word, b"for" | b"operator"))
}

/// The unquoted names of globals and comdats on one line, without their sigils.
fn names(line: &[u8]) -> Vec<Range<usize>> {
    let mut names = Vec::new();
    let mut at = 0;
    let mut depth = 0_usize;
    // Whether the next name outside parentheses is followed by its arguments or parameters.
    let mut awaits_callee = false;
    while let Some(&byte) = line.get(at) {
        let rest = &line[at + 1..];
        at += 1;
        match byte {
            b';' => break,
            b'"' => at += memchr::memchr(b'"', rest).map_or(rest.len(), |length| length + 1),
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            // A comdat's name stands at the start of a line or in `comdat(…)`.
            b'$' if !matches!(line[..at - 1].trim_ascii_end().last(), None | Some(b'(')) => {}
            b'@' | b'$' if !rest.starts_with(b"\"") => {
                let is_callee = depth == 0 && awaits_callee;
                if is_callee {
                    awaits_callee = false;
                }
                let Some(length) = name_length(rest, is_callee) else {
                    break;
                };
                names.push(at..at + length);
                at += length;
            }
            b'@' if depth == 0 => awaits_callee = false,
            b'%' | b'!' => at += word_length(rest),
            b'a'..=b'z' => {
                let word = &line[at - 1..at + word_length(rest)];
                awaits_callee |= matches!(word, b"define" | b"declare" | b"call" | b"invoke");
                at += word.len() - 1;
            }
            _ => {}
        }
    }
    names
}

/// The length of the name that `text` starts with. A callee's last pair of brackets holds its arguments.
/// `None` if the line ends inside brackets.
fn name_length(text: &[u8], is_callee: bool) -> Option<usize> {
    let mut at = 0;
    // How many `<` are open.
    let mut angles = 0_usize;
    let mut last_parentheses: Option<Range<usize>> = None;
    while let Some(&byte) = text.get(at) {
        let (before, rest) = text.split_at(at);
        let follows_parentheses = last_parentheses.as_ref().is_some_and(|range| range.end == at);
        at += match byte {
            b'o' if rest.starts_with(b"operator") => operator_length(rest),
            b'(' | b'[' | b'{' => {
                let length = bracketed_length(rest)?;
                let is_return_type = before.trim_ascii_end().ends_with(b"decltype");
                if byte == b'(' && angles == 0 && !is_return_type {
                    last_parentheses = Some(at..at + length);
                }
                length
            }
            b'<' => {
                angles += 1;
                1
            }
            b'-' if rest.starts_with(b"->") => 2,
            b'>' if angles > 0 => {
                angles -= 1;
                1
            }
            _ if angles > 0 => 1,
            b',' | b')' | b']' | b'}' | b'>' | b';' | b'\t' => break,
            b' ' if ends_at_space(before, rest, follows_parentheses) => break,
            _ => word_length(rest).max(1),
        };
    }
    match last_parentheses {
        Some(arguments) if is_callee && arguments.end == at => Some(arguments.start),
        _ => Some(at),
    }
}

/// Whether the name `before` ends at the space that `rest` starts with.
fn ends_at_space(before: &[u8], rest: &[u8], follows_parentheses: bool) -> bool {
    if starts_with_any(rest, QUALIFIERS) || starts_with_any(rest, &[" [clone ", " (.", " requires ", " || "])
    {
        return false;
    }
    let starts_constraint = before.ends_with(b" requires");
    let opens_requirements = rest.starts_with(b" { {") || rest.starts_with(b" { typename ");
    if starts_constraint || opens_requirements {
        return false;
    }
    if follows_parentheses {
        return true;
    }
    let next = &rest[1..];
    let word = &next[..word_length(next)];
    match next.first() {
        Some(b'{') => !starts_with_any(next, &["{lambda", "{unnamed"]),
        None | Some(b'=' | b'!' | b'#' | b' ' | b']' | b'}' | b')' | b'>' | b';') => true,
        _ => FOLLOWERS.iter().any(|follower| follower.as_bytes() == word) && !before.ends_with(b"thunk"),
    }
}

fn operator_length(text: &[u8]) -> usize {
    let word = text
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        .count();
    if word != "operator".len() {
        return word;
    }
    let rest = &text[word..];
    // `operator<<int>` is `operator<` with template arguments.
    if let [b'<', b'<', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] = rest {
        return word + 1;
    }
    match OPERATORS.iter().find(|sign| rest.starts_with(sign.as_bytes())) {
        Some(sign) => word + sign.len(),
        None => word,
    }
}

/// The length of `(…)`, `[…]` or `{…}`, or `None` if the line does not close it.
fn bracketed_length(text: &[u8]) -> Option<usize> {
    let mut depth = 0_usize;
    let mut in_string = false;
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'"' => in_string = !in_string,
            b'(' | b'[' | b'{' if !in_string => depth += 1,
            b')' | b']' | b'}' if !in_string => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

fn word_length(text: &[u8]) -> usize {
    text.iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_.$-".contains(byte))
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In each line, the names that need quotation marks stand between `«` and `»`.
    #[test]
    fn names_are_found_wherever_they_stand() {
        for marked in [
            "$«int twice<int>(int)» = comdat any",
            "@«vtable for D» = constant [2 x ptr] [ptr @«typeinfo for D», ptr @«D::f(P*) const»], comdat",
            "define void @«D::~D()»(ptr %this) unnamed_addr comdat($«D::~D()») personality ptr @gxx {",
            "declare void @«operator delete(void*, unsigned long)»(ptr, i64) #2",
            "  %r = call i1 @«bool operator< <int>(A<int> const&, A<int> const&)»(ptr %a, ptr @«f()::x»)",
            "  call void @«std::ostream::operator<<(int)»(ptr @«std::cout», i32 1)",
            "  invoke void @«main::{lambda(int)#1}::operator()(int) const &»(ptr %l) to label %a unwind label %b",
            "  call void @«(anonymous namespace)::f[abi:cxx11](int) [clone .cold]»(i32 0) #3",
            "  call void @«decltype ({parm#1}->x) get<A>(A)»(ptr %a)",
            "define void @«f<int>(int) requires A<T> && requires { {fp < 1} -> B; }»(i32 %x) #1 {",
            "  %g = load atomic i8, ptr @«guard variable for f()::x» acquire, align 8",
            "  store i64 ptrtoint (ptr @«non-virtual thunk to D::f()» to i64), ptr %p",
            "  call void %callback(ptr @«g(int)»)",
            "  call void @«example::square::h0123456789abcdef»(i32 %x) ; calls @f(int)",
            "  call void @plain(ptr @\"quoted (int)\", { ptr } { ptr @x }, <1 x ptr> <ptr @y>)",
            "  store ptr @typing mistake, ptr %p",
        ] {
            let text = MappedText::unchanged(marked.replace(['«', '»'], "").into());
            let quoted = quote_names(&text, 0, &mut Notes::default()).unwrap_or(text);
            assert_eq!(
                String::from_utf8_lossy(quoted.bytes()),
                marked.replace(['«', '»'], "\"")
            );
        }
    }
}
