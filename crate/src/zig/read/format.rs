//! The keys of every object in a value tree. The reader checks by this table, and the JSON Schema is made from it.

use std::borrow::Cow;

use foldhash::HashSet;

use super::json::Json;
use crate::base::nearest;
use crate::diagnostic::{
    JsonKind, Result, ValueTreeContent as Content, ValueTreeKey as Key, ValueTreeObject, ValueTreeProblem,
};
use crate::zig::tags::Payload;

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
    /// In the order of `keys`. A Decl has the most.
    contents: [Option<Json<'a>>; DECL.len()],
}

impl<'a> Object<'a> {
    /// `object` says what kind of object it is, and is called only for an error.
    pub fn check(json: Json<'a>, keys: &'static [Key], object: impl Fn() -> ValueTreeObject) -> Result<Self> {
        if json.kind() != JsonKind::Object {
            return Err(json.error(ValueTreeProblem::NotAnObject {
                object: object(),
                found: json.kind(),
                keys,
            }));
        }
        let mut contents = [None; DECL.len()];
        for (key, content) in json.members() {
            let name = key.string()?;
            let Some(index) = keys.iter().position(|known| known.name == name) else {
                return Err(key.error(ValueTreeProblem::UnknownKey {
                    object: object(),
                    suggestion: suggest(&name, keys.iter().map(|known| known.name)),
                    key: name.into_owned(),
                    keys,
                }));
            };
            if contents[index].is_some() {
                return Err(key.error(ValueTreeProblem::RepeatedKey(name.into_owned())));
            }
            check_content(keys[index].name, keys[index].content, content)?;
            contents[index] = Some(content);
        }
        for (key, content) in keys.iter().zip(contents) {
            if key.is_required && content.is_none() {
                return Err(json.error(ValueTreeProblem::MissingKey {
                    object: object(),
                    key: key.name,
                    keys,
                }));
            }
        }
        Ok(Self { keys, contents })
    }

    /// The keys that are there, in the order of the table.
    pub fn entries(&self) -> impl Iterator<Item = (&'static Key, Json<'a>)> + use<'a> {
        self.keys
            .iter()
            .zip(self.contents)
            .filter_map(|(key, content)| Some((key, content?)))
    }

    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        let index = self.keys.iter().position(|key| key.name == name)?;
        self.contents[index]
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.get(name).is_some_and(|json| json.kind() == JsonKind::True)
    }
}

pub fn check_content(key: &'static str, expected: Content, json: Json) -> Result<()> {
    let found = json.kind();
    let is_container = matches!(found, JsonKind::Array | JsonKind::Object);
    let fits = match expected {
        Content::String => found == JsonKind::String,
        Content::Boolean => matches!(found, JsonKind::True | JsonKind::False),
        Content::Scalar => !is_container,
        Content::Version => found == JsonKind::Number,
        Content::Decls | Content::Types | Content::Values => found == JsonKind::Array,
        Content::ValueFields | Content::TypeFields => is_container,
        Content::Value => true,
    };
    if !fits {
        return Err(json.error(ValueTreeProblem::WrongContent { key, expected, found }));
    }
    if expected == Content::Version && !matches!(json.text(), b"1" | b"1.0") {
        let version = String::from_utf8_lossy(json.text()).into_owned();
        return Err(json.error(ValueTreeProblem::UnknownVersion(version)));
    }
    Ok(())
}

/// An element of a list, or a member of an object.
pub struct Field<'a> {
    pub name: Option<Cow<'a, str>>,
    pub content: Json<'a>,
}

/// What a `fields` key holds, be that a list or an object.
pub fn fields(json: Json<'_>) -> Result<Vec<Field<'_>>> {
    if json.kind() == JsonKind::Array {
        return Ok(json
            .elements()
            .map(|content| Field { name: None, content })
            .collect());
    }
    let mut fields = Vec::new();
    let mut seen = HashSet::default();
    for (key, content) in json.members() {
        let name = key.string()?;
        if !seen.insert(name.clone()) {
            return Err(key.error(ValueTreeProblem::RepeatedKey(name.into_owned())));
        }
        fields.push(Field {
            name: Some(name),
            content,
        });
    }
    Ok(fields)
}

/// The candidate that differs from `word` only in case and punctuation, or else one that is close to it.
pub fn suggest<'a>(word: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let letters = |text: &str| text.to_lowercase().replace(['_', '-', ' ', '.'], "");
    let wanted = letters(word);
    let alike = candidates.clone().find(|candidate| letters(candidate) == wanted);
    alike.or_else(|| nearest(word, candidates))
}
