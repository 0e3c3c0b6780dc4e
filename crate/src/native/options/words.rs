//! From the words of a command line to options, in every spelling that lld takes or that people paste.

use super::Flavor;
use super::table::{self, Flag, Value};

pub enum Word<'a> {
    Input,
    Flag(Flag),
    /// The value is absent if it is the next word.
    Value(Value, Option<&'a str>),
    Unknown,
}

/// A long name wins over a letter with its value attached, as in LLVM's `OptTable`: `-entry` is not `-e ntry`.
pub fn classify(flavor: Flavor, word: &str) -> Word<'_> {
    let Some(after_dash) = word.strip_prefix('-').filter(|rest| !rest.is_empty()) else {
        return Word::Input;
    };
    if let Some(long) = after_dash.strip_prefix('-') {
        return named(flavor, long).unwrap_or(Word::Unknown);
    }
    let as_long = if needs_two_dashes(after_dash) {
        None
    } else {
        named(flavor, after_dash)
    };
    as_long
        .or_else(|| letter_with_value(flavor, after_dash))
        .unwrap_or(Word::Unknown)
}

/// `-omagic` names the output, and `-lto-util` a library.
fn needs_two_dashes(text: &str) -> bool {
    let is_output = text.len() > 1 && text.starts_with('o') && !text.starts_with("orphan-handling");
    is_output || text.starts_with("lto")
}

fn named(flavor: Flavor, text: &str) -> Option<Word<'_>> {
    match text.split_once('=') {
        None => match table::flag(flavor, text) {
            Some(flag) => Some(Word::Flag(flag)),
            None => Some(Word::Value(table::value(flavor, text)?, None)),
        },
        // The sign is part of a letter's value: `-L=/lib` is in the sysroot.
        Some((name, _)) if name.len() == 1 => None,
        Some((name, _)) if table::has_optional_value(name) => table::flag(flavor, name).map(Word::Flag),
        Some((name, value)) => Some(Word::Value(table::value(flavor, name)?, Some(value))),
    }
}

fn letter_with_value(flavor: Flavor, text: &str) -> Option<Word<'_>> {
    let (letter, value) = text.split_at_checked(1)?;
    Some(Word::Value(table::value(flavor, letter)?, Some(value)))
}

/// The linker's own words for arguments that were copied from the command line of a compiler, or from a build file.
pub fn unwrap_pasted(flavor: Flavor, arguments: &[String]) -> Vec<String> {
    let mut words = Vec::new();
    for word in arguments
        .iter()
        .flat_map(|argument| split_at_spaces(flavor, argument))
    {
        let word = word
            .strip_prefix("-Clink-arg=")
            .or(word.strip_prefix("link-arg="))
            .unwrap_or(&word);
        match word {
            "-Xlinker" | "-C" => {}
            "-rdynamic" => words.push("--export-dynamic".to_owned()),
            _ => match word.strip_prefix("-Wl,") {
                Some(list) => words.extend(list.split(',').map(str::to_owned)),
                None => words.push(word.to_owned()),
            },
        }
    }
    words
}

/// `-z now` in one argument is two words, but `-Lmy libs` and `--defsym=a = b` are one each.
fn split_at_spaces(flavor: Flavor, argument: &str) -> Vec<String> {
    let argument = argument.trim();
    let Some((first, rest)) = argument.split_once(char::is_whitespace) else {
        return vec![argument.to_owned()];
    };
    let first_is_whole = match classify(flavor, first) {
        Word::Input => false,
        Word::Value(_, Some(_)) => rest.trim_start().starts_with('-'),
        Word::Flag(_) | Word::Value(_, None) | Word::Unknown => true,
    };
    let words = if first_is_whole {
        shlex::split(argument)
    } else {
        None
    };
    words.unwrap_or_else(|| vec![argument.to_owned()])
}
