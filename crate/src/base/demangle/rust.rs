//! Rust's two manglings, brought to one form.

use std::fmt::Write as _;

use super::bounded::bounded;
use super::brackets::{split_outside_brackets, tokens};
use super::{Demangled, is_identifier};

pub fn is_rust(mangling: &str) -> bool {
    mangling.starts_with("_R") || legacy_hash_end(mangling).is_some()
}

/// The end of the `17h0123456789abcdefE` that closes a name in Rust's older mangling.
pub fn legacy_hash_end(name: &str) -> Option<usize> {
    const DIGITS: usize = 16;
    let name = name.as_bytes();
    for last in memchr::memrchr_iter(b'h', name).filter(|&last| name[..last].ends_with(b"17")) {
        let rest = &name[last + 1..];
        if rest.get(DIGITS) == Some(&b'E') && rest[..DIGITS].iter().all(u8::is_ascii_hexdigit) {
            return Some(last + 1 + DIGITS + 1);
        }
    }
    None
}

pub fn demangle(mangling: &str) -> Option<Demangled> {
    let symbol = rustc_demangle::try_demangle(mangling).ok()?;
    let full = bounded(|out| write!(out, "{symbol:#}"))?;
    Some(Demangled {
        path: path(&full),
        full,
    })
}

/// `Vec<u8>::push<T>` for what the newer mangling prints as `<Vec<u8>>::push::<T>`.
pub(super) fn path(full: &str) -> String {
    let mut path = full.to_owned();
    if let Some(first) = tokens(full).next()
        && let Some(owner) = first.inside('<')
        && owner.starts_with(is_identifier)
        && split_outside_brackets(owner, " ").len() == 1
    {
        path = [owner, &full[first.end()..]].concat();
    }
    if !path.contains("::<") {
        return path;
    }
    let parts: Vec<String> = path
        .split("::<impl ")
        .map(|part| part.replace("::<", "<"))
        .collect();
    parts.join("::<impl ")
}

/// `a::Type::f` and `b::Trait::f` for `<a::Type as b::Trait>::f` and for `m::<impl b::Trait for a::Type>::f`.
pub fn impl_paths(path: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut current = path.to_owned();
    // A type that is local to a method has that method's `impl` in its own path.
    while let Some(found) = find_impl(&current) {
        if let Some(trait_path) = found.trait_path {
            paths.push([trait_path, found.member].concat());
        }
        current = [pointee(found.type_path), found.member].concat();
        paths.push(current.clone());
    }
    paths
}

struct Impl<'a> {
    type_path: &'a str,
    trait_path: Option<&'a str>,
    /// The rest of the path, from its `::` on.
    member: &'a str,
}

fn find_impl(path: &str) -> Option<Impl<'_>> {
    if !path.starts_with('<') && !path.contains("::<impl ") {
        return None;
    }
    let mut parts = tokens(path).filter(|token| token.start == 0 || path[..token.start].ends_with("::"));
    let (inside, member) = parts.find_map(|token| Some((token.inside('<')?, &path[token.end()..])))?;
    let (type_path, trait_path) = match inside.strip_prefix("impl ") {
        Some(header) => match split_outside_brackets(header, " for ")[..] {
            [trait_path, type_path] => (type_path, Some(trait_path)),
            _ => (header, None),
        },
        None => match split_outside_brackets(inside, " as ")[..] {
            [type_path, trait_path] => (type_path, Some(trait_path)),
            _ => (inside, None),
        },
    };
    Some(Impl {
        type_path,
        trait_path,
        member,
    })
}

/// `a::T` for `&mut a::T`, `*const a::T` and `&dyn a::T`.
fn pointee(mut ty: &str) -> &str {
    const PREFIXES: [&str; 5] = ["&mut ", "&", "*const ", "*mut ", "dyn "];
    while let Some(rest) = PREFIXES.iter().find_map(|prefix| ty.strip_prefix(prefix)) {
        ty = rest;
    }
    ty
}

/// Whether the start of a path is a type such as `char` or `f64`, and so no crate.
pub fn is_rust_primitive(name: &str) -> bool {
    let width = name.strip_prefix(['i', 'u', 'f']);
    let is_number = width.is_some_and(|width| width == "size" || width.parse::<u8>().is_ok());
    is_number || matches!(name, "str" | "bool" | "char")
}
