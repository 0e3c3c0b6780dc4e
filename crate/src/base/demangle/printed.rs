//! Names that a tool has demangled already, as wasm-ld and wasm-bindgen do for a program's name section.

use super::brackets::split_outside_brackets;
use super::spelling::without_rust_hashes;
use super::{Demangled, cpp, rust};

/// What may follow the parameters of a C++ method.
const QUALIFIERS: [&str; 4] = [" &&", " &", " volatile", " const"];

/// `None` for a name with neither a path nor parameters.
pub fn read_printed(name: &[u8]) -> Option<Demangled> {
    let (name, suffix) = split_suffix(str::from_utf8(name).ok()?);
    let read = match before_parameters(name) {
        Some(head) => Demangled {
            full: name.to_owned(),
            path: cpp::without_abi_tags(without_return_type(head)),
        },
        None if name.contains("::") => {
            let full = without_rust_hashes(name);
            let path = rust::path(&full);
            Demangled { full, path }
        }
        None => return None,
    };
    Some(read.with_suffix(suffix))
}

/// Splits off the `.1` that tells a name from an earlier one.
fn split_suffix(name: &str) -> (&str, &str) {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    match stem.strip_suffix('.') {
        Some(stem) => name.split_at(stem.len()),
        None => (name, ""),
    }
}

fn before_parameters(mut name: &str) -> Option<&str> {
    for qualifier in QUALIFIERS {
        name = name.strip_suffix(qualifier).unwrap_or(name);
    }
    let mut depth = 0_usize;
    for (at, byte) in name.strip_suffix(')')?.bytes().enumerate().rev() {
        match byte {
            b'(' if depth == 0 => return Some(&name[..at]).filter(|head| !head.is_empty()),
            b'(' => depth -= 1,
            b')' => depth += 1,
            _ => {}
        }
    }
    None
}

/// Only an instance of a template has one. An operator's name can have spaces of its own.
fn without_return_type(head: &str) -> &str {
    let words = split_outside_brackets(head, " ");
    let is_operator = |word: &&str| word.starts_with("operator") || word.contains("::operator");
    let first = words
        .iter()
        .position(is_operator)
        .unwrap_or(words.len().saturating_sub(1));
    let skipped: usize = words[..first].iter().map(|word| word.len() + 1).sum();
    head.get(skipped..)
        .filter(|_| head.ends_with('>'))
        .unwrap_or(head)
}

#[cfg(test)]
mod tests {
    use super::read_printed;

    #[test]
    fn a_printed_name_has_the_path_that_its_mangling_has() {
        let cases = [
            ("app::Square::area() const", "app::Square::area"),
            ("app::Square::~Square().1", "app::Square::~Square.1"),
            (
                "app::Less::operator()(int, void (*)(int)) const &",
                "app::Less::operator()",
            ),
            ("operator new(unsigned long)", "operator new"),
            (
                "std::pair<int, int> const& app::twice<a::B<int, 2>>(int)",
                "app::twice<a::B<int, 2>>",
            ),
            (
                "(anonymous namespace)::f[abi:ne220]()",
                "(anonymous namespace)::f",
            ),
            ("core::fmt::write::h0123456789abcdef", "core::fmt::write"),
            (
                "<alloc[1a2b3c4d5e6f7a8b]::vec::Vec<u8>>::push",
                "alloc::vec::Vec<u8>::push",
            ),
        ];
        for (printed, path) in cases {
            assert_eq!(read_printed(printed.as_bytes()).unwrap().path, path);
        }
        assert_eq!(read_printed(b"memcpy.2"), None);
    }
}
