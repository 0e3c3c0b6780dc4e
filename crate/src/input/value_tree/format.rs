//! The keys of every object in a value tree. The reader checks by this table, and the JSON Schema is made from it.

use std::borrow::Cow;

use super::json::{Json, Kind};
use crate::base::nearest;
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::Payload;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    String,
    Boolean,
    /// A number, string, boolean or null.
    Scalar,
    Version,
    Decls,
    Types,
    Value,
    /// A list of values.
    Values,
    /// A list of values, or an object of them.
    ValueFields,
    /// A list of type expressions, or an object of them.
    TypeFields,
}

pub struct Key {
    pub name: &'static str,
    pub content: Content,
    pub is_required: bool,
}

const fn required(name: &'static str, content: Content) -> Key {
    Key {
        name,
        content,
        is_required: true,
    }
}

const fn optional(name: &'static str, content: Content) -> Key {
    Key {
        name,
        content,
        is_required: false,
    }
}

pub const DOCUMENT: &[Key] = &[
    required("decls", Content::Decls),
    optional("types", Content::Types),
    optional("version", Content::Version),
    optional("$schema", Content::String),
];

pub const DECL: &[Key] = &[
    required("name", Content::String),
    optional("root", Content::Boolean),
    optional("anonymous", Content::Boolean),
    optional("ty", Content::String),
    optional("val", Content::Value),
    optional("body", Content::Values),
];

pub const TYPE: &[Key] = &[
    required("name", Content::String),
    optional("fields", Content::TypeFields),
];

/// The keys of a value, `tag` first.
pub fn keys_of(payload: Payload) -> &'static [Key] {
    use Content::{Scalar, String, Value, ValueFields, Values};
    const TAG: Key = required("tag", String);
    match payload {
        Payload::Decl => const { &[TAG, required("decl", String)] },
        Payload::Variable => const { &[TAG, required("decl", String), optional("init", Value)] },
        Payload::Val => const { &[TAG, required("val", Value)] },
        Payload::Elems => const { &[TAG, required("elems", Values)] },
        Payload::Fields => const { &[TAG, required("fields", ValueFields)] },
        Payload::Slice => const { &[TAG, required("ptr", Value), required("len", Value)] },
        Payload::Union => const { &[TAG, required("active", Value), required("val", Value)] },
        Payload::ElemPtr => const { &[TAG, required("array_ptr", Value), optional("index", Value)] },
        Payload::FieldPtr => {
            const {
                &[
                    TAG,
                    required("container_ptr", Value),
                    optional("field_index", Value),
                ]
            }
        }
        Payload::Type => const { &[TAG, required("type", String)] },
        Payload::Data => const { &[TAG, optional("data", Scalar)] },
    }
}

/// An object whose keys have been checked.
pub struct Object<'a> {
    keys: &'static [Key],
    found: [Option<Json<'a>>; DECL.len()],
}

impl<'a> Object<'a> {
    /// `what` completes a sentence: "a Decl".
    pub fn check(json: Json<'a>, keys: &'static [Key], what: &dyn std::fmt::Display) -> Result<Self> {
        if json.kind() != Kind::Object {
            return Err(Error::at(
                json.start(),
                format!("{what} must be an object, not {}", json.kind().noun()),
            )
            .with_help(list(keys)));
        }
        let mut object = Self {
            keys,
            found: Default::default(),
        };
        for (key, value) in json.members() {
            let name = key.string()?;
            let Some(index) = keys.iter().position(|known| known.name == name) else {
                let help = suggest(&name, keys.iter().map(|known| known.name)).unwrap_or_else(|| list(keys));
                return Err(Error::at(key.start(), format!("{what} has no key `{name}`")).with_help(help));
            };
            if object.found[index].replace(value).is_some() {
                return Err(repeated_key(key, &name));
            }
            keys[index].content.check(&name, value)?;
        }
        match keys
            .iter()
            .zip(object.found)
            .find(|(key, found)| key.is_required && found.is_none())
        {
            Some((key, _)) => Err(
                Error::at(json.start(), format!("{what} needs the key `{}`", key.name)).with_help(list(keys)),
            ),
            None => Ok(object),
        }
    }

    /// The keys that are there, in the order of the table.
    pub fn entries(&self) -> impl Iterator<Item = (&'static Key, Json<'a>)> + use<'a> {
        self.keys
            .iter()
            .zip(self.found)
            .filter_map(|(key, found)| Some((key, found?)))
    }

    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        self.entries()
            .find(|(key, _)| key.name == name)
            .map(|(_, json)| json)
    }

    /// The object's `name`, and where that stands.
    pub fn name(&self) -> Result<(Cow<'a, str>, usize)> {
        let (name, at) = self.get("name").map_or(Ok(Default::default()), |json| {
            json.string().map(|name| (name, json.start()))
        })?;
        if name.is_empty() {
            Err(Error::at(at, "a name cannot be empty"))
        } else {
            Ok((name, at))
        }
    }
}

impl Content {
    fn check(self, key: &str, json: Json) -> Result<()> {
        let kind = json.kind();
        let is_container = matches!(kind, Kind::Array | Kind::Object);
        let (fits, wanted) = match self {
            Self::String => (kind == Kind::String, "a string"),
            Self::Boolean => (matches!(kind, Kind::True | Kind::False), "`true` or `false`"),
            Self::Scalar => (!is_container, "a number, a string, a boolean or null"),
            Self::Version if kind == Kind::Number && !matches!(json.text(), b"1" | b"1.0") => {
                let message = format!(
                    "unknown version {} of the format",
                    String::from_utf8_lossy(json.text())
                );
                return Err(Error::at(json.start(), message).with_help("this whyalive reads version 1"));
            }
            Self::Version => (kind == Kind::Number, "the number 1"),
            Self::Decls | Self::Types | Self::Values => (kind == Kind::Array, "a list"),
            Self::ValueFields | Self::TypeFields => (is_container, "a list, or an object by field name"),
            Self::Value => return Ok(()),
        };
        if fits {
            Ok(())
        } else {
            Err(Error::at(
                json.start(),
                format!("`{key}` must be {wanted}, not {}", kind.noun()),
            ))
        }
    }
}

pub fn repeated_key(key: Json, name: &str) -> Error {
    Error::at(
        key.start(),
        format!("the key `{name}` occurs twice in one object"),
    )
    .with_help("remove one of them")
}

/// "did you mean …?", if one of the candidates is close to `word` or differs only in case and underscores.
pub fn suggest<S: AsRef<str>>(word: &str, candidates: impl Iterator<Item = S> + Clone) -> Option<String> {
    let letters = |text: &str| text.to_lowercase().replace(['_', '-', ' ', '.'], "");
    let wanted = letters(word);
    let alike = candidates
        .clone()
        .find(|candidate| letters(candidate.as_ref()) == wanted);
    let meant = alike.or_else(|| nearest(word, candidates))?;
    Some(format!("did you mean `{}`?", meant.as_ref()))
}

fn list(keys: &[Key]) -> String {
    let names = |is_required: bool| {
        let chosen = keys.iter().filter(|key| key.is_required == is_required);
        chosen
            .map(|key| format!("`{}`", key.name))
            .collect::<Vec<_>>()
            .join(", ")
    };
    match names(false).as_str() {
        "" => format!("its keys are {}", names(true)),
        optional => format!("its keys are {} and, optionally, {optional}", names(true)),
    }
}
