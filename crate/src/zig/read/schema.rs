//! Makes `docs/value-tree.schema.json` from the table that the reader checks by.

use serde_json::{Map, Value, json};

use super::format::{DECL, DOCUMENT, TYPE, keys_of};
use crate::diagnostic::{ValueTreeContent as Content, ValueTreeKey as Key};
use crate::zig::tags::{Payload, TAGS};

fn schema() -> Value {
    let mut schema = object(DOCUMENT);
    schema["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
    schema["title"] = json!("A value tree for whyalive");
    let shorthands = [of_content(Content::Scalar), of_content(Content::Values)];
    let values: Vec<Value> = shorthands.into_iter().chain(TAGS.iter().map(tagged)).collect();
    schema["$defs"] = json!({ "decl": object(DECL), "type": object(TYPE), "value": { "anyOf": values } });
    schema
}

fn tagged(&(payload, tags): &(Payload, &[&str])) -> Value {
    let mut value = object(keys_of(payload));
    value["properties"]["tag"] = match payload {
        Payload::Data => json!({ "anyOf": [{ "enum": tags }, { "type": "string", "pattern": "_type$" }] }),
        _ => json!({ "enum": tags }),
    };
    value
}

fn object(keys: &[Key]) -> Value {
    let properties: Map<_, _> = keys
        .iter()
        .map(|key| (key.name.to_owned(), of_content(key.content)))
        .collect();
    let required: Vec<_> = keys
        .iter()
        .filter(|key| key.is_required)
        .map(|key| key.name)
        .collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn of_content(content: Content) -> Value {
    let defined = |name: &str| json!({ "$ref": format!("#/$defs/{name}") });
    let list = |item: Value| json!({ "type": "array", "items": item });
    let fields = |item: Value| json!({ "anyOf": [list(item.clone()), { "type": "object", "additionalProperties": item }] });
    match content {
        Content::String => json!({ "type": "string" }),
        Content::Boolean => json!({ "type": "boolean" }),
        Content::Scalar => json!({ "type": ["number", "string", "boolean", "null"] }),
        Content::Version => json!({ "const": 1 }),
        Content::Decls => list(defined("decl")),
        Content::Types => list(defined("type")),
        Content::Value => defined("value"),
        Content::Values => list(defined("value")),
        Content::ValueFields => fields(defined("value")),
        Content::TypeFields => fields(of_content(Content::String)),
    }
}

#[test]
fn the_published_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/value-tree.schema.json");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, format!("{:#}\n", schema())).unwrap();
    }
    let published: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(
        published,
        schema(),
        "`BLESS=1 cargo test --lib schema` rewrites it"
    );
}
