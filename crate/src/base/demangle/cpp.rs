//! The Itanium C++ ABI's mangling, through `cpp_demangle`.
//!
//! Where that library cannot read a mangling, or would print the wrong parameters, it is given another that means
//! the same. A builtin type such as `v` or `z` can go anywhere in one, since no substitution counts it.

use cpp_demangle::{DemangleOptions, Symbol};

use super::Demangled;
use super::bounded::{LONGEST, bounded};
use super::brackets::{split_outside_brackets, tokens};

pub fn demangle(mangling: &str) -> Option<Demangled> {
    let Some((mangling, name)) = read_despite_constraints(mangling) else {
        let path = print_path(mangling).or_else(|| leading_path(mangling))?;
        return Some(finish(&path, &path));
    };
    let Demangled { mut full, path } = name;
    let with_return_type = with_return_type(&mangling, &full, &path);
    let mangling = with_return_type.as_deref().unwrap_or(&mangling);
    if let Some(expanded) = print_with_trailing_pack(mangling) {
        full = expanded;
    } else if with_return_type.is_some() {
        full = print_full(mangling).unwrap_or(full);
    }
    Some(finish(&full, &path))
}

pub fn path(mangling: &str) -> Option<String> {
    Some(without_abi_tags(&tidy(&print_path(mangling)?)))
}

fn finish(full: &str, path: &str) -> Demangled {
    // For a method of a local class, the library leaves out the parameters but not the qualifier after them.
    let path = if path.len() < full.len() {
        path.trim_end_matches(" const")
    } else {
        path
    };
    Demangled {
        full: tidy(full),
        path: without_abi_tags(&tidy(path)),
    }
}

fn print(symbol: &Symbol<&str>, options: DemangleOptions) -> Option<String> {
    bounded(|out| symbol.structured_demangle(out, &options))
}

fn print_full(mangling: &str) -> Option<String> {
    print(&Symbol::new(mangling).ok()?, DemangleOptions::new())
}

fn print_path(mangling: &str) -> Option<String> {
    print(
        &Symbol::new(mangling).ok()?,
        DemangleOptions::new().no_params().no_return_type(),
    )
}

fn read(mangling: &str) -> Option<Demangled> {
    let symbol = Symbol::new(mangling).ok()?;
    Some(Demangled {
        full: print(&symbol, DemangleOptions::new())?,
        path: print(&symbol, DemangleOptions::new().no_params().no_return_type())?,
    })
}

/// The library prints no `requires` clause, and cannot read all of them. Also returns the mangling that it read.
fn read_despite_constraints(mangling: &str) -> Option<(String, Demangled)> {
    if let Some(name) = read(mangling) {
        return Some((mangling.to_owned(), name));
    }
    if mangling.len() > LONGEST || !mangling.contains('Q') {
        return None;
    }
    let mangling = without_template_levels(mangling);
    // A function's own clause starts with `Q` and ends the mangling. A `Q` elsewhere leaves a rest that is invalid.
    let clause_starts = mangling.rmatch_indices('Q').map(|(start, _)| start);
    let mut ends = std::iter::once(mangling.len()).chain(clause_starts);
    ends.find_map(|end| Some((mangling[..end].to_owned(), read(&mangling[..end])?)))
}

/// Puts `T_` for each `TL0_1_`, by which a clause names a parameter of an inner template. Each is one substitution.
fn without_template_levels(mangling: &str) -> String {
    let after_number = |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit()).strip_prefix('_');
    let mut parts = mangling.split("TL");
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match after_number(part).and_then(after_number) {
            Some(rest) => result.extend(["T_", rest]),
            None => result.extend(["TL", part]),
        }
    }
    result
}

/// For a template constructor, the mangling with `void` before its parameters. The library takes the first type of
/// every template function for its return type, although a constructor has none.
fn with_return_type(mangling: &str, full: &str, path: &str) -> Option<String> {
    let has_no_return_type = full.strip_prefix(path).is_some_and(|rest| rest.starts_with('('));
    if !has_no_return_type || !path.ends_with('>') || mangling.len() > LONGEST {
        return None;
    }
    if split_outside_brackets(path, "::")
        .iter()
        .any(|part| part.starts_with("operator "))
    {
        return None;
    }
    // The name is the shortest start that is a mangling by itself. One `E` ends its arguments, and one its scope.
    let mut ends = (0..mangling.len()).filter(|&end| mangling.as_bytes()[..end].ends_with(b"EE"));
    let name_end = ends.find(|&end| Symbol::new(&mangling[..end]).is_ok())?;
    let (name, parameters) = mangling.split_at(name_end);
    // The name of a function that is no template, such as `operator>`, would now get `void` as a parameter.
    let repaired = format!("{name}v{parameters}");
    let has_void_parameter = print_full(&repaired)?.strip_prefix(path)?.starts_with("(void,");
    (!has_void_parameter).then_some(repaired)
}

/// Prints a function whose last parameter is a pack such as `Args&&...`. The library would put the `&&` only once.
fn print_with_trailing_pack(mangling: &str) -> Option<String> {
    let (before, pattern) = mangling.rsplit_once("Dp")?;
    let pack = pattern.trim_start_matches(['O', 'R', 'P', 'K']);
    let modifiers = &pattern[..pattern.len() - pack.len()];
    let index = pack.strip_prefix(['T', 'S'])?.strip_suffix('_')?;
    if modifiers.is_empty()
        || !index
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
    {
        return None;
    }

    // `z` prints as `...`, and so shows where the elements of the bare pack start.
    let full = print_full(&format!("{before}zDp{pack}"))?;
    let list = tokens(&full).filter(|token| token.inside('(').is_some()).last()?;
    let parameters = split_outside_brackets(list.inside('(')?, ", ");
    let marker = parameters.iter().position(|&parameter| parameter == "...")?;
    let mut expanded: Vec<String> = parameters[..marker]
        .iter()
        .map(|&parameter| parameter.to_owned())
        .collect();
    for element in parameters[marker + 1..]
        .iter()
        .filter(|element| !element.is_empty())
    {
        expanded.push(with_modifiers(element, modifiers));
    }
    Some(format!(
        "{}({}){}",
        &full[..list.start],
        expanded.join(", "),
        &full[list.end()..]
    ))
}

/// `int const&` for `int` and `RK`. A reference to a reference collapses, as it does in C++.
fn with_modifiers(ty: &str, modifiers: &str) -> String {
    // In `void (*)(int)` and `char (&) [4]`, a modifier goes inside the first parentheses.
    let is_declarator = |inside: &str| inside.ends_with(['*', '&']);
    let declarator = tokens(ty).find(|token| token.inside('(').is_some_and(is_declarator));
    let (head, tail) = ty.split_at(declarator.map_or(ty.len(), |token| token.end() - 1));
    let mut head = head.to_owned();
    for modifier in modifiers.chars().rev() {
        match modifier {
            'P' => head.push('*'),
            'R' => head = format!("{}&", head.trim_end_matches('&')),
            _ if head.ends_with('&') => {}
            'O' => head.push_str("&&"),
            _ if head.ends_with(" const") => {}
            _ => head.push_str(" const"),
        }
    }
    head + tail
}

/// Makes a name read as `c++filt` prints it, where the library's form would mislead.
fn tidy(name: &str) -> String {
    without_empty_packs(with_literal_suffixes(name))
}

/// `4ul` for `(unsigned long)4`.
fn with_literal_suffixes(name: &str) -> String {
    const CASTS: [(&str, &str); 5] = [
        ("unsigned long long)", "ull"),
        ("unsigned long)", "ul"),
        ("unsigned int)", "u"),
        ("long long)", "ll"),
        ("long)", "l"),
    ];
    let mut parts = name.split('(');
    let mut result = String::with_capacity(name.len());
    result.push_str(parts.next().unwrap_or_default());
    for part in parts {
        let cast = CASTS.iter().find(|(cast, _)| part.starts_with(cast));
        let (cast, suffix) = cast.copied().unwrap_or_default();
        let value = &part[cast.len()..];
        let digits = value
            .bytes()
            .take_while(|&byte| byte.is_ascii_digit() || byte == b'-')
            .count();
        if cast.is_empty() || digits == 0 {
            result.extend(["(", part]);
        } else {
            result.extend([&value[..digits], suffix, &value[digits..]]);
        }
    }
    result
}

/// The library prints a comma for a pack that has no elements.
fn without_empty_packs(mut name: String) -> String {
    const REPLACEMENTS: [(&str, &str); 6] = [
        (", , ", ", "),
        (">, >", "> >"),
        (", >", ">"),
        (", )", ")"),
        ("<, ", "<"),
        ("(, ", "("),
    ];
    let is_gap = |bytes: &[u8]| {
        matches!(
            bytes,
            [b',', b' ', b',' | b'>' | b')'] | [b'<' | b'(', b',', b' ']
        )
    };
    while name.as_bytes().windows(3).any(is_gap) {
        let before = name.len();
        for (wrong, right) in REPLACEMENTS {
            name = name.replace(wrong, right);
        }
        if name.len() == before {
            break;
        }
    }
    name
}

/// The compiler adds tags such as `[abi:cxx11]` by itself, so nobody knows a function by them.
pub fn without_abi_tags(path: &str) -> String {
    if !path.contains('[') {
        return path.to_owned();
    }
    let mut parts = path.split("[abi:");
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some((_tag, rest)) = part.split_once(']') {
            result.push_str(rest);
        }
    }
    result
}

/// The identifiers that a C++ name starts with, for manglings newer than the demangler.
fn leading_path(mangling: &str) -> Option<String> {
    let is_nested = mangling.starts_with("_ZN");
    let mut rest = mangling
        .strip_prefix("_Z")?
        .trim_start_matches(['N', 'K', 'V', 'R', 'O', 'L']);
    let mut scope = "";
    if let Some(after) = rest.strip_prefix("St") {
        scope = "std::";
        rest = after;
    }
    let mut parts = Vec::new();
    while is_nested || parts.is_empty() {
        if let Some((identifier, after)) = identifier(rest) {
            parts.push(identifier.to_owned());
            rest = after;
            continue;
        }
        if let Some(operator) = rest.get(..2).and_then(operator_name) {
            parts.push(operator);
            rest = &rest[2..];
        }
        break;
    }
    if parts.is_empty() {
        return None;
    }
    let arguments = if rest.starts_with('I') { "<…>" } else { "" };
    Some(format!("{scope}{}{arguments}", parts.join("::")))
}

/// `sort`, and what follows it, for `4sort…`.
fn identifier(mangling: &str) -> Option<(&str, &str)> {
    let digits = mangling.bytes().take_while(u8::is_ascii_digit).count();
    let (length, rest) = mangling.split_at(digits);
    rest.split_at_checked(length.parse().ok()?)
}

/// `operator==` for `eq`.
fn operator_name(code: &str) -> Option<String> {
    print_path(&format!("_Z{code}v")).filter(|name| name.starts_with("operator"))
}
