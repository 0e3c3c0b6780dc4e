//! Rust and C++ names as people write them.

use std::fmt::{self, Write};

use cpp_demangle::DemangleOptions;

/// A name of a hundred bytes can stand for gigabytes of text.
const LONGEST: usize = 4096;

/// A demangled name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demangled {
    /// `void ns::f<int>(int)`. A Rust name has no hash.
    pub full: String,
    /// `ns::f<int>`: without return type and parameters, and in Rust alike for both manglings.
    pub path: String,
    is_rust: bool,
}

impl Demangled {
    pub fn with_suffix(&self, suffix: &str) -> Self {
        Self {
            full: [&self.full, suffix].concat(),
            path: [&self.path, suffix].concat(),
            ..*self
        }
    }

    /// Rust keeps the gist of short arguments, which are all that tells one `drop_in_place` from the next.
    pub fn label(&self) -> String {
        fold(&self.path, self.is_rust)
    }
}

/// Splits a mangled name into the mangling and what LLVM has added to it, such as `.12`.
pub fn split_mangled(name: &[u8]) -> Option<(&str, &str)> {
    // `\01` tells LLVM not to add the target's prefix, which on Darwin is one more underscore.
    let name = name.strip_prefix(b"\x01").unwrap_or(name);
    let name = name
        .strip_prefix(b"_")
        .filter(|rest| rest.starts_with(b"_"))
        .unwrap_or(name);
    if !name.starts_with(b"_Z") && !name.starts_with(b"_R") {
        return None;
    }
    let name = std::str::from_utf8(name).ok()?;
    // Rust's older mangling has dots of its own.
    let suffix_from = legacy_hash_end(name).unwrap_or(0);
    Some(
        name.split_at(
            name[suffix_from..]
                .find('.')
                .map_or(name.len(), |dot| suffix_from + dot),
        ),
    )
}

/// The end of the `17h0123456789abcdefE` that closes a name in Rust's older mangling.
fn legacy_hash_end(name: &str) -> Option<usize> {
    let is_hash = |hash: &[u8]| hash[3..19].iter().all(u8::is_ascii_hexdigit) && hash[19] == b'E';
    let mut ends = name.rmatch_indices("17h").map(|(start, _)| start + 20);
    ends.find(|&end| name.as_bytes().get(end - 20..end).is_some_and(is_hash))
}

pub fn demangle(name: &[u8]) -> Option<Demangled> {
    let (mangling, suffix) = split_mangled(name)?;
    Some(demangle_bare(mangling)?.with_suffix(suffix))
}

/// Demangles the first part of [`split_mangled`].
pub fn demangle_bare(mangling: &str) -> Option<Demangled> {
    if is_rust(mangling) {
        let symbol = rustc_demangle::try_demangle(mangling).ok()?;
        let full = bounded(|out| write!(out, "{symbol:#}"))?;
        return Some(Demangled {
            path: rust_path(&full),
            full,
            is_rust: true,
        });
    }
    let symbol = cpp_demangle::Symbol::new(mangling).ok();
    let print = |options| {
        bounded(|out| {
            symbol
                .as_ref()
                .ok_or(fmt::Error)?
                .structured_demangle(out, &options)
        })
    };
    let path =
        print(DemangleOptions::new().no_params().no_return_type()).or_else(|| leading_path(mangling))?;
    Some(Demangled {
        full: print(DemangleOptions::new()).unwrap_or_else(|| path.clone()),
        path: without_abi_tags(&path),
        is_rust: false,
    })
}

/// The compiler adds tags such as `[abi:cxx11]` by itself, so nobody knows a function by them.
fn without_abi_tags(path: &str) -> String {
    let mut parts = path.split("[abi:");
    let first = parts.next().unwrap_or_default();
    std::iter::once(first)
        .chain(parts.map(|part| part.split_once(']').map_or("", |(_, rest)| rest)))
        .collect()
}

/// `Vec<u8>::push<T>` for what the newer mangling prints as `<Vec<u8>>::push::<T>`.
fn rust_path(full: &str) -> String {
    let (owner, rest) = full.split_at(if full.starts_with('<') {
        bracketed_length(full, *b"<>")
    } else {
        0
    });
    let inherent = owner.strip_prefix('<').and_then(|owner| owner.strip_suffix('>'));
    let inherent = inherent.filter(|ty| ty.starts_with(is_identifier) && !outside_brackets(ty).contains(' '));
    let path = [inherent.unwrap_or(owner), rest].concat();
    path.split("::<impl ")
        .map(|part| part.replace("::<", "<"))
        .collect::<Vec<_>>()
        .join("::<impl ")
}

fn outside_brackets(mut text: &str) -> String {
    let mut outside = String::new();
    while let Some(open) = text.find('<') {
        outside.push_str(&text[..open]);
        text = &text[open + bracketed_length(&text[open..], *b"<>")..];
    }
    outside + text
}

pub fn is_rust(mangling: &str) -> bool {
    mangling.starts_with("_R") || legacy_hash_end(mangling).is_some()
}

/// The identifiers that a C++ name starts with, for manglings newer than the demangler.
fn leading_path(mangling: &str) -> Option<String> {
    let mut rest = mangling
        .strip_prefix("_Z")?
        .trim_start_matches(['N', 'K', 'V', 'R', 'O', 'L']);
    let mut parts = Vec::new();
    if let Some(after) = rest.strip_prefix("St") {
        parts.push("std");
        rest = after;
    }
    let known = parts.len();
    loop {
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let Some((part, after)) = digits
            .parse()
            .ok()
            .and_then(|length| after.split_at_checked(length))
        else {
            break;
        };
        parts.push(part);
        rest = after;
        if !mangling.starts_with("_ZN") {
            break;
        }
    }
    let operator = rest
        .get(..2)
        .filter(|_| parts.len() == known || mangling.starts_with("_ZN"))
        .and_then(operator_name);
    if let Some(operator) = &operator {
        parts.push(operator);
        rest = &rest[2..];
    }
    (parts.len() > known).then(|| parts.join("::") + if rest.starts_with('I') { "<…>" } else { "" })
}

/// `operator==` for `eq`.
fn operator_name(code: &str) -> Option<String> {
    let mangling = format!("_Z{code}v");
    let name = cpp_demangle::Symbol::new(&mangling)
        .ok()?
        .demangle_with_options(&DemangleOptions::new().no_params());
    name.ok().filter(|name| name.starts_with("operator"))
}

fn bounded(print: impl FnOnce(&mut Bounded) -> fmt::Result) -> Option<String> {
    let mut out = Bounded {
        text: String::with_capacity(128),
        overflowed: false,
    };
    match print(&mut out) {
        Ok(()) => Some(out.text),
        Err(_) => out.overflowed.then(|| out.text + "…"),
    }
}

struct Bounded {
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

/// Folds long arguments, and the paths inside `<T as Trait>`: `<Vec<…> as Drop>::drop`.
pub fn shorten(path: &str) -> String {
    fold(path, false)
}

fn fold(path: &str, keep_gist: bool) -> String {
    let mut short = String::with_capacity(path.len().min(96));
    // Inside `<T as Trait>`: where in `short` the path that is being read starts.
    let mut path_start = None;
    let mut rest = path;
    while let Some(next) = rest.chars().next() {
        let mut taken = next.len_utf8();
        if short.ends_with("operator") && matches!(next, '<' | '>' | '-') {
            taken = rest.bytes().take_while(|byte| b"<>=-*".contains(byte)).count();
            short.push_str(&rest[..taken]);
        } else if next == '<' && path_start.is_none() && (short.is_empty() || rest.starts_with("<impl ")) {
            short.push(next);
            path_start = Some(short.len());
        } else if next == '<' || (next == '(' && short.ends_with(|last| is_identifier(last) || last == '>')) {
            let (brackets, folded) = if next == '<' {
                (*b"<>", "<…>")
            } else {
                (*b"()", "(…)")
            };
            taken = bracketed_length(rest, brackets);
            let gist = (keep_gist && next == '<')
                .then(|| shorten(&rest[..taken]))
                .filter(|gist| gist.len() <= SHORT_GIST);
            short.push_str(if taken <= SHORT_ARGUMENTS {
                &rest[..taken]
            } else {
                gist.as_deref().unwrap_or(folded)
            });
        } else if let Some(start) = path_start.filter(|_| rest.starts_with("::") && !rest.starts_with("::{"))
        {
            taken = 2;
            short.truncate(start);
        } else {
            let closes = next == '>' && !short.ends_with('-');
            short.push(next);
            path_start = path_start.filter(|_| !closes).map(|start| {
                if " &*([,".contains(next) {
                    short.len()
                } else {
                    start
                }
            });
        }
        rest = &rest[taken..];
    }
    short
}

/// Arguments such as `<char>` are worth their room, since they tell instances apart.
const SHORT_ARGUMENTS: usize = 12;
const SHORT_GIST: usize = 32;

/// The length of the brackets that `text` starts with, and of what is in them.
fn bracketed_length(text: &str, [open, close]: [u8; 2]) -> usize {
    let mut depth = 0;
    for (index, byte) in text.bytes().enumerate() {
        let is_arrow = byte == b'>' && text[..index].ends_with('-');
        depth += i32::from(byte == open) - i32::from(byte == close && !is_arrow);
        if depth == 0 {
            return index + 1;
        }
    }
    text.len()
}

pub fn is_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The crate or outermost namespace of a demangled path. An `impl` belongs to its type's, or else its trait's.
pub fn namespace(path: &str) -> Option<&str> {
    let searched = if path.starts_with('<') {
        path
    } else {
        path.split('<').next()?
    };
    let before = searched.split_once("::")?.0;
    let name = match before.strip_suffix(')') {
        Some(open) if open.ends_with("(anonymous namespace") => &before[open.rfind('(')?..],
        _ => &before[before.trim_end_matches(is_identifier).len()..],
    };
    Some(name).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(mangled: &str, label: &str, owner: Option<&str>) {
        let name = demangle(mangled.as_bytes()).unwrap();
        assert_eq!((name.label().as_str(), namespace(&name.path)), (label, owner));
    }

    #[test]
    fn cpp_names() {
        check("_ZNK6Square7matchesEv", "Square::matches", Some("Square"));
        check("_ZN6Square4nameB5cxx11Ev", "Square::name", Some("Square"));
        check("_ZTV6Square.7", "vtable for Square.7", None);
        check("\x01__Z5twiceIiET_S0_", "twice<int>", None);
        check(
            "_ZNSt6vectorIiSaIiEE9push_backEOi",
            "std::vector<…>::push_back",
            Some("std"),
        );
        check("_ZN2nslsERNS_1AEi", "ns::operator<<", Some("ns"));
        check("_ZNK2ns1AptEv", "ns::A::operator->", Some("ns"));
        check(
            "_ZN12_GLOBAL__N_11fEv",
            "(anonymous namespace)::f",
            Some("(anonymous namespace)"),
        );
        assert_eq!(demangle(b"_Z5twiceIiET_S0_").unwrap().full, "int twice<int>(int)");
    }

    #[test]
    fn rust_names() {
        check(
            "_ZN4core3fmt5write17h0123456789abcdefE.llvm.5",
            "core::fmt::write.llvm.5",
            Some("core"),
        );
        check("_RNvNtCs1234_4core3fmt5write", "core::fmt::write", Some("core"));
        check(
            "_RINvC3app4dropNtNtC3std2io6StderrE",
            "app::drop<Stderr>",
            Some("app"),
        );
        check("_RINvMC3appNtC3app3Job3runhE", "app::Job::run<u8>", Some("app"));
        assert_eq!(shorten("<<a::B>::f::Local as c::D>::g"), "<Local as D>::g");
        assert_eq!(
            shorten("<a::f::{closure#0} as c::FnOnce<()>>::call"),
            "<f::{closure#0} as FnOnce<()>>::call"
        );
        check(
            "_ZN70_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h0123456789abcdefE",
            "<Vec<T,A> as Drop>::drop",
            Some("alloc"),
        );
    }

    #[test]
    fn a_mangling_that_is_too_new_still_gives_its_path() {
        check("_ZNSt6ranges4sortI!!!", "std::ranges::sort<…>", Some("std"));
        check("_ZN2nseqI!!!", "ns::operator==<…>", Some("ns"));
    }

    #[test]
    fn other_names_are_not_mangled() {
        for name in ["main", "_Z", "_Zzz", "_Run", "_Z99f"] {
            assert_eq!(demangle(name.as_bytes()), None, "{name}");
        }
    }

    #[test]
    fn a_name_that_doubles_with_each_part_is_cut_short() {
        let doublings: String = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY"
            .chars()
            .map(|n| format!("S_IS{n}_S{n}_E"))
            .collect();
        let full = demangle(format!("_Z1f1AIiiE{doublings}").as_bytes())
            .unwrap()
            .full;
        assert!(full.ends_with('…') && full.len() <= LONGEST + '…'.len_utf8());
    }
}
