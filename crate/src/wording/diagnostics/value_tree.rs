//! The sentences for what can go wrong in reading or pruning a value tree.

use super::Message;
use crate::diagnostic::{
    JsonExpectation, JsonKind, ValueTreeContent, ValueTreeFinding, ValueTreeKeys, ValueTreeObject,
    ValueTreeProblem,
};

pub fn problem(problem: &ValueTreeProblem) -> Message {
    use ValueTreeProblem::*;
    match problem {
        UnexpectedToken { expected, found } => unexpected_token(*expected, found),
        UnexpectedEnd(expected) => {
            let expected = expectation(*expected);
            Message::new(format!("the value tree stops where {expected} should follow"))
                .with_help("it seems to be cut off, or a closing bracket is missing")
        }
        TextAfterEnd => Message::new("there is more text after the end of the value tree")
            .with_help("check for one `}` too many; a file holds one value tree"),
        UnterminatedString => Message::new("this string does not end on its line")
            .with_help(r#"close it with `"`, and write a line break as `\n`"#),
        UnterminatedComment => Message::new("this comment has no `*/`"),
        InvalidEscape => {
            Message::new("this string has an escape or a control character that JSON does not allow")
                .with_help(r"write a backslash as `\\`, and a byte or character as `\u00e4`")
        }

        NotAnObject { object, found, keys } => {
            let text = format!("a {} must be an object, not {}", noun(object), json_kind(*found));
            Message::new(text).with_help(list_keys(keys))
        }
        UnknownKey {
            object,
            key,
            suggestion,
            keys,
        } => {
            let help = suggestion.map_or_else(|| list_keys(keys), did_you_mean);
            Message::new(format!("a {} has no key `{key}`", noun(object))).with_help(help)
        }
        MissingKey { object, key, keys } => {
            Message::new(format!("a {} needs the key `{key}`", noun(object))).with_help(list_keys(keys))
        }
        RepeatedKey(key) => Message::new(format!("the key `{key}` occurs twice in one object"))
            .with_help("remove one of them"),
        WrongContent { key, expected, found } => Message::new(format!(
            "`{key}` must be {}, not {}",
            content(*expected),
            json_kind(*found)
        )),
        UnknownVersion(version) => Message::new(format!("unknown version {version} of the format"))
            .with_help("this whyalive reads version 1"),
        FieldIsNoString(found) => Message::new(format!(
            "a type's field must be a string, not {}",
            json_kind(*found)
        ))
        .with_help(r#"write the field's type: "[]const u8""#),
        MissingTag { is_misspelt } => {
            let help = if *is_misspelt {
                did_you_mean("tag")
            } else {
                r#"write it as in { "tag": "decl_ref", "decl": "main" }"#.to_owned()
            };
            Message::new("a value that is an object needs the key `tag`").with_help(help)
        }
        UnknownTag {
            tag,
            suggestion,
            tags,
        } => {
            let help = match suggestion {
                Some(suggestion) => did_you_mean(suggestion),
                None => format!("the tags are {} and any that ends in `_type`", tags.join(", ")),
            };
            Message::new(format!("unknown tag `{tag}`")).with_help(help)
        }

        EmptyName => Message::new("a name cannot be empty"),
        RepeatedName { object, name } => {
            let noun = noun(object);
            Message::new(format!("there is already a {noun} named `{name}`"))
                .with_help(format!("give each {noun} a name of its own"))
        }
        UnknownDecl { name, suggestion } => {
            let help = match suggestion {
                Some(suggestion) => did_you_mean(suggestion),
                None => "add a Decl of this name to `decls`".to_owned(),
            };
            Message::new(format!("there is no Decl named `{name}`")).with_help(help)
        }

        StillReferenced { holder, freed } => Message::new(format!("{holder} stays, but {freed} is freed"))
            .with_help("No value tree can say that. Switch the rule back on, or undo the cut."),
    }
}

pub fn finding(finding: &ValueTreeFinding, _subject: &str) -> Message {
    match finding {
        ValueTreeFinding::SkippedComments => {
            Message::new("Comments, which strict JSON does not allow, were skipped.")
        }
        ValueTreeFinding::SkippedTrailingCommas => {
            Message::new("Trailing commas, which strict JSON does not allow, were skipped.")
        }
        ValueTreeFinding::NoRoots => {
            Message::new("No Decl is marked as a root, so by default every named one counts as one.")
                .with_help(r#"Add `"root": true` to the Decls that the program starts from or exports."#)
        }
    }
}

fn unexpected_token(expected: JsonExpectation, found: &str) -> Message {
    let message = Message::new(format!("expected {}, found `{found}`", expectation(expected)));
    let expects_comma = matches!(
        expected,
        JsonExpectation::CommaOrBrace | JsonExpectation::CommaOrBracket
    );
    let is_word = found.starts_with(|first: char| first.is_ascii_alphanumeric() || "+-._".contains(first));
    match found {
        "'" => message.with_help("JSON writes strings and keys in double quotation marks"),
        "True" | "False" | "None" => message.with_help("JSON writes `true`, `false` and `null`"),
        "\"" | "{" | "[" if expects_comma => message.with_help("put a comma before it"),
        _ if is_word && expected == JsonExpectation::Value => {
            message.with_help("put it in double quotation marks, or write it as a plain decimal number")
        }
        _ => message,
    }
}

fn expectation(expected: JsonExpectation) -> &'static str {
    match expected {
        JsonExpectation::Value => "a value",
        JsonExpectation::Key => "a key in double quotation marks",
        JsonExpectation::Colon => "`:`",
        JsonExpectation::CommaOrBrace => "`,` or `}`",
        JsonExpectation::CommaOrBracket => "`,` or `]`",
    }
}

fn json_kind(kind: JsonKind) -> &'static str {
    match kind {
        JsonKind::Object => "an object",
        JsonKind::Array => "a list",
        JsonKind::String => "a string",
        JsonKind::Number => "a number",
        JsonKind::True | JsonKind::False => "a boolean",
        JsonKind::Null => "null",
    }
}

fn content(content: ValueTreeContent) -> &'static str {
    use ValueTreeContent::*;
    match content {
        String => "a string",
        Boolean => "`true` or `false`",
        Scalar => "a number, a string, a boolean or null",
        Version => "the number 1",
        Value => "a value",
        Decls | Types | Values => "a list",
        ValueFields | TypeFields => "a list, or an object by field name",
    }
}

fn noun(object: &ValueTreeObject) -> String {
    match object {
        ValueTreeObject::Document => "value tree".to_owned(),
        ValueTreeObject::Decl => "Decl".to_owned(),
        ValueTreeObject::Type => "type".to_owned(),
        ValueTreeObject::Value { tag } => format!("value with the tag `{tag}`"),
    }
}

fn list_keys(keys: ValueTreeKeys) -> String {
    let mut required = Vec::new();
    let mut optional = Vec::new();
    for key in keys {
        let list = if key.is_required {
            &mut required
        } else {
            &mut optional
        };
        list.push(format!("`{}`", key.name));
    }
    let mut text = format!("its keys are {}", required.join(", "));
    if !optional.is_empty() {
        text += &format!(" and, optionally, {}", optional.join(", "));
    }
    text
}

fn did_you_mean(suggestion: &str) -> String {
    format!("did you mean `{suggestion}`?")
}
