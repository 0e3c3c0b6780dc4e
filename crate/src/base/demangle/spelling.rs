//! The forms in which a name that a person typed or pasted is compared with a demangled one.

use super::brackets::tokens;
use super::cpp::without_abi_tags;
use super::is_identifier;

/// The standard libraries put their names in these, and nobody types them.
const INLINE_NAMESPACES: [&str; 3] = ["::__cxx11::", "::__1::", "::__ndk1::"];

/// What one demangler writes, and what another does. Neither side has optional spaces.
const SYNONYMS: [(&str, &str); 6] = [
    (
        "std::basic_string<char,std::char_traits<char>,std::allocator<char>>",
        "std::string",
    ),
    ("std::basic_istream<char,std::char_traits<char>>", "std::istream"),
    ("std::basic_ostream<char,std::char_traits<char>>", "std::ostream"),
    (
        "std::basic_iostream<char,std::char_traits<char>>",
        "std::iostream",
    ),
    ("decltype(nullptr)", "std::nullptr_t"),
    ("const const", "const"),
];

/// Rust's older mangling, as `llvm-cxxfilt` leaves it.
const RUST_ESCAPES: [(&str, &str); 17] = [
    ("_$LT$", "<"),
    ("_$u7b$", "{"),
    ("$LT$", "<"),
    ("$GT$", ">"),
    ("$LP$", "("),
    ("$RP$", ")"),
    ("$RF$", "&"),
    ("$BP$", "*"),
    ("$C$", ","),
    ("$u20$", " "),
    ("$u2b$", "+"),
    ("$u3b$", ";"),
    ("$u3d$", "="),
    ("$u5b$", "["),
    ("$u5d$", "]"),
    ("$u7b$", "{"),
    ("$u7d$", "}"),
];

/// `std::vector::push_back` for `std::__1::vector<int>::push_back.12`.
pub fn without_arguments(path: &str) -> String {
    let mut plain = String::with_capacity(path.len());
    for token in tokens(path) {
        let starts_part = plain.is_empty() || plain.ends_with("::");
        if token.text == "." {
            break;
        }
        if token.inside('<').is_some() && !starts_part {
            // `operator<< <int>` has a space before its arguments.
            plain.truncate(plain.trim_end().len());
        } else {
            plain.push_str(token.text);
        }
    }
    without_inline_namespaces(plain)
}

/// One form for the ways in which `c++filt`, `llvm-cxxfilt`, `rustfilt` and this crate print one name.
pub fn canonical(name: &str) -> String {
    let mut name = without_abi_tags(name);
    if let Some(clause) = name.find(" requires ") {
        name.truncate(clause);
    }
    name = without_rust_hashes(&name);
    if name.contains('$') {
        name = RUST_ESCAPES
            .iter()
            .fold(name.replace("..", "::"), |name, (escape, text)| {
                name.replace(escape, text)
            });
    }
    name = without_optional_spaces(&with_plain_lambdas(&name));
    // The suffix that LLVM added, as GNU's and LLVM's tools show it.
    for opening in ["[clone.", "(."] {
        while let Some((before, suffix)) = name.split_once(opening)
            && suffix.starts_with(is_identifier)
        {
            name = format!("{before}.{}", suffix.replacen([']', ')'], "", 1));
        }
    }
    name = without_inline_namespaces(name);
    for (long, short) in SYNONYMS {
        if name.contains(long) {
            name = without_optional_spaces(&name.replace(long, &format!("{short} ")));
        }
    }
    name
}

/// Whether it is one that a standard library has for its version, and that nobody writes.
pub fn is_inline_namespace(name: &str) -> bool {
    INLINE_NAMESPACES
        .iter()
        .any(|inline| inline.trim_matches(':') == name)
}

fn without_inline_namespaces(mut name: String) -> String {
    if name.contains("::__") {
        for namespace in INLINE_NAMESPACES {
            name = name.replace(namespace, "::");
        }
    }
    name
}

/// Only a space between two words means something.
fn without_optional_spaces(name: &str) -> String {
    let mut result = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if result.ends_with(is_identifier) && word.starts_with(is_identifier) {
            result.push(' ');
        }
        result.push_str(word);
    }
    result
}

/// Drops the `::h0123456789abcdef` of Rust's older mangling, and the `[0123456789abcdef]` after a crate in its newer.
pub(super) fn without_rust_hashes(name: &str) -> String {
    let mut result = String::with_capacity(name.len());
    let mut rest = name;
    while let Some(first) = rest.chars().next() {
        let after_hash = match first {
            ':' => rest.strip_prefix("::h").and_then(after_hash_digits),
            '[' => after_hash_digits(&rest[1..]).and_then(|after| after.strip_prefix(']')),
            _ => None,
        };
        if let Some(after) = after_hash {
            rest = after;
        } else {
            result.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    result
}

/// A hash has 64 bits, and may be printed without its leading zeros.
fn after_hash_digits(text: &str) -> Option<&str> {
    let digits = text.bytes().take_while(u8::is_ascii_hexdigit).count();
    (12..=16).contains(&digits).then(|| &text[digits..])
}

/// `lambda2(int)` for GNU's `{lambda(int)#2}` and for LLVM's `'lambda0'(int)`.
fn with_plain_lambdas(name: &str) -> String {
    let mut name = name.to_owned();
    while let Some(start) = name.rfind("{lambda(") {
        let Some(lambda) = tokens(&name[start..]).next() else {
            break;
        };
        let inside = lambda.inside('{').unwrap_or_default();
        let (signature, number) = inside.rsplit_once('#').unwrap_or((inside, "1"));
        let plain = signature.replacen("lambda", &format!("lambda{number}"), 1);
        name.replace_range(start..start + lambda.text.len(), &plain);
    }
    while let Some((before, rest)) = name.split_once("'lambda")
        && let Some((index, after)) = rest.split_once('\'')
    {
        let number = index.parse::<u32>().map_or(1, |index| u64::from(index) + 2);
        name = format!("{before}lambda{number}{after}");
    }
    name
}
