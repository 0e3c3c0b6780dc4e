//! A Decl's `val` and `body`, read without recursion.

use std::borrow::Cow;

use foldhash::HashSet;

use super::Reader;
use super::format::{Content, Object, keys_of, repeated_key, suggest};
use super::json::{Json, Kind};
use crate::base::limits::MAX_NESTING;
use crate::base::{Id as _, Run};
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::{Payload, RefKind, Site, Slot, SymbolId, TAGS, Value, ValueId};

/// A value that is still to be read.
#[derive(Clone, Copy)]
struct Pending<'a> {
    json: Json<'a>,
    parent: Option<ValueId>,
    slot: Slot,
    depth: u16,
    kind: RefKind,
}

impl Reader<'_> {
    pub(super) fn read_values(&mut self, val: Option<Json>, body: Option<Json>) -> Result<Run> {
        let start = self.graph.values.all.len() as u32;
        let top = |json, slot, kind| Pending {
            json,
            parent: None,
            slot,
            depth: 0,
            kind,
        };
        let val = val.map(|json| top(json, Slot::Key("val"), RefKind::DeclValue));
        let body = body.into_iter().flat_map(Json::elements).zip(0..);
        let body = body.map(|(json, index)| top(json, Slot::Body(index), RefKind::DeclBody));
        let mut stack: Vec<Pending> = val.into_iter().chain(body).collect();
        stack.reverse();
        while let Some(pending) = stack.pop() {
            let children = stack.len();
            self.read_value(pending, &mut stack)?;
            stack[children..].reverse();
        }
        Ok(Run {
            start,
            end: self.graph.values.all.len() as u32,
        })
    }

    /// Adds one value to the graph, and its children to `stack`.
    fn read_value<'a>(&mut self, pending: Pending<'a>, stack: &mut Vec<Pending<'a>>) -> Result<()> {
        let Pending {
            json,
            parent,
            slot,
            depth,
            kind,
        } = pending;
        if usize::from(depth) > MAX_NESTING {
            return Err(Error::too_deep(json.start()));
        }
        let id = ValueId::new(self.graph.values.all.len());
        let child = |json, slot| Pending {
            json,
            parent: Some(id),
            slot,
            depth: depth + 1,
            kind,
        };
        let (tag, payload) = tag_of(json)?;
        let (mut decl, mut data) = (None, None);
        match json.kind() {
            Kind::Object => {
                let object = Object::check(
                    json,
                    keys_of(payload),
                    &format_args!("a value with the tag `{tag}`"),
                )?;
                for (key, content) in object.entries() {
                    match (key.name, key.content) {
                        ("decl", _) => {
                            let target = *decl.insert(self.decl_named(content)?);
                            let site = Site {
                                detail: id.0,
                                ..Site::new(kind, content.span().start)
                            };
                            self.graph.record_symbol(site, target);
                        }
                        ("type", _) => {
                            self.use_types(content)?;
                            data = Some(content.span());
                        }
                        ("data", _) => data = Some(content.span()),
                        ("init", _) if kind == RefKind::DeclValue => {
                            stack.push(Pending {
                                kind: RefKind::DeclInit,
                                ..child(content, Slot::Key("init"))
                            });
                        }
                        (name, Content::Value) => stack.push(child(content, Slot::Key(name))),
                        (_, Content::Values | Content::ValueFields) => {
                            for ((name, field), index) in fields(content)?.into_iter().zip(0..) {
                                let name = name.map(|name| self.graph.names.intern(name.as_bytes()));
                                stack.push(child(field, name.map_or(Slot::Index(index), Slot::Field)));
                            }
                        }
                        _ => {}
                    }
                }
            }
            Kind::Array => stack.extend(
                json.elements()
                    .zip(0..)
                    .map(|(json, index)| child(json, Slot::Index(index))),
            ),
            _ => data = Some(json.span()),
        }
        let tag = self.graph.names.intern(tag.as_bytes());
        self.graph.values.all.push(Value {
            tag,
            payload,
            parent,
            slot,
            depth,
            span: json.span(),
            decl,
            data,
        });
        Ok(())
    }

    fn decl_named(&self, json: Json) -> Result<SymbolId> {
        let name = json.string()?;
        self.decls.get(name.as_ref()).copied().ok_or_else(|| {
            let names = self.graph.symbols.ids().map(|decl| self.graph.symbol_name(decl));
            let help =
                suggest(&name, names).unwrap_or_else(|| "add a Decl of this name to `decls`".to_owned());
            Error::at(json.start(), format!("there is no Decl named `{name}`")).with_help(help)
        })
    }
}

/// The elements of a list, or the members of an object with their names.
pub(super) fn fields(json: Json<'_>) -> Result<Vec<(Option<Cow<'_, str>>, Json<'_>)>> {
    if json.kind() == Kind::Array {
        return Ok(json.elements().map(|element| (None, element)).collect());
    }
    let mut seen = HashSet::default();
    json.members()
        .map(|(key, value)| {
            let name = key.string()?;
            if seen.insert(name.clone()) {
                Ok((Some(name), value))
            } else {
                Err(repeated_key(key, &name))
            }
        })
        .collect()
}

/// A value's tag as written, or the one that its shorthand stands for.
fn tag_of(json: Json<'_>) -> Result<(Cow<'_, str>, Payload)> {
    let leaf = match json.kind() {
        Kind::Object => return written_tag(json),
        Kind::Array => return Ok(("array".into(), Payload::Elems)),
        Kind::String => "bytes",
        Kind::True => "bool_true",
        Kind::False => "bool_false",
        Kind::Null => "null_value",
        Kind::Number => number_tag(str::from_utf8(json.text()).unwrap_or_default()),
    };
    Ok((leaf.into(), Payload::Data))
}

fn number_tag(number: &str) -> &'static str {
    match (
        number.contains(['.', 'e', 'E', 'N', 'I']),
        number.starts_with('-'),
    ) {
        (true, _) => "float_64",
        (false, false) => number.parse::<u64>().map_or("int_big_positive", |_| "int_u64"),
        (false, true) => number.parse::<i64>().map_or("int_big_negative", |_| "int_i64"),
    }
}

fn written_tag(value: Json<'_>) -> Result<(Cow<'_, str>, Payload)> {
    let is_tag = |key: Json| key.string().is_ok_and(|key| key == "tag");
    let Some((_, json)) = value.members().find(|&(key, _)| is_tag(key)) else {
        let misspelt = value
            .members()
            .find_map(|(key, _)| Some((key, suggest(&key.string().ok()?, ["tag"].iter())?)));
        let example = || {
            (
                value,
                r#"write it as in { "tag": "decl_ref", "decl": "main" }"#.to_owned(),
            )
        };
        let (place, help) = misspelt.unwrap_or_else(example);
        return Err(
            Error::at(place.start(), "a value that is an object needs the key `tag`").with_help(help),
        );
    };
    if json.kind() != Kind::String {
        return Err(Error::at(
            json.start(),
            format!("`tag` must be a string, not {}", json.kind().noun()),
        ));
    }
    let tag = json.string()?;
    let Some(payload) = Payload::of_tag(&tag) else {
        let tags = TAGS.iter().flat_map(|(_, tags)| tags.iter().copied());
        let list = || {
            format!(
                "the tags are {} and any that ends in `_type`",
                tags.clone().collect::<Vec<_>>().join(", ")
            )
        };
        let help = suggest(&tag, tags.clone()).unwrap_or_else(list);
        return Err(Error::at(json.start(), format!("unknown tag `{tag}`")).with_help(help));
    };
    Ok((tag, payload))
}
