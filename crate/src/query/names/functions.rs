//! What the function of a frame is called. It may have been inlined everywhere, and so be no symbol.

use super::LONGEST_LABEL;
use super::demangle::{demangle, split_outside_brackets, without_arguments};
use crate::base::printable;

/// As a symbol of that name would be labelled.
pub fn function_label(name: &str) -> String {
    let label = demangle(name.as_bytes()).map(|name| name.label());
    printable(label.as_deref().unwrap_or(name), LONGEST_LABEL)
}

/// As it is called in source code: `Result::unwrap`, `vector::push_back`.
pub fn called_name(name: &str) -> String {
    let path = match demangle(name.as_bytes()) {
        Some(demangled) => demangled.impl_paths().pop().unwrap_or(demangled.path),
        None => name.to_owned(),
    };
    let path = without_arguments(&path);
    let parts = split_outside_brackets(&path, "::");
    let mut last_two = parts[parts.len().saturating_sub(2)..].to_vec();
    // The method of a type parameter, as in `<I as Iterator>::map`, is known by its name alone.
    last_two.retain(|part| part.len() > 1 || parts.last() == Some(part));
    printable(&last_two.join("::"), LONGEST_LABEL)
}

#[cfg(test)]
mod tests {
    use super::called_name;

    #[test]
    fn a_function_is_named_as_it_is_called() {
        for (name, expected) in [
            (
                "_ZN4core6result19Result$LT$T$C$E$GT$6unwrap17h0123456789abcdefE",
                "Result::unwrap",
            ),
            (
                "_ZN81_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$core..ops..index..Index$LT$I$GT$$GT$5index17h0123456789abcdefE",
                "Vec::index",
            ),
            ("_ZNSt6vectorIiSaIiEE9push_backERKi", "vector::push_back"),
            ("unwrap<u32, core::num::error::ParseIntError>", "unwrap"),
            ("putchar", "putchar"),
        ] {
            assert_eq!(called_name(name), expected);
        }
    }
}
