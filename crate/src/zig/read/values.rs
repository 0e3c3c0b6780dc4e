//! A Decl's `val` and `body`, read without recursion.

use std::borrow::Cow;

use super::Reader;
use super::format::{Object, check_content, fields, keys_of, suggest};
use super::json::Json;
use crate::base::limits::MAX_NESTING;
use crate::diagnostic::{Error, JsonKind, Result, ValueTreeContent, ValueTreeObject, ValueTreeProblem};
use crate::zig::tags::{Payload, TAGS};
use crate::zig::tree::{DeclId, Part, Reference, Slot, Value, ValueId};

/// A value that is still to be read.
#[derive(Clone, Copy)]
struct Pending<'a> {
    json: Json<'a>,
    parent: Option<ValueId>,
    slot: Slot,
    part: Part,
    depth: u16,
}

impl<'a> Reader<'a> {
    pub(super) fn read_values(&mut self, val: Option<Json<'a>>, body: Option<Json<'a>>) -> Result<()> {
        let outermost = |json, slot, part| Pending {
            json,
            parent: None,
            slot,
            part,
            depth: 0,
        };
        let mut stack = Vec::new();
        if let Some(val) = val {
            stack.push(outermost(val, Slot::Key("val"), Part::Val));
        }
        if let Some(body) = body {
            for (json, index) in body.elements().zip(0..) {
                stack.push(outermost(json, Slot::Body(index), Part::Body));
            }
        }
        // Values go on the stack backwards, so that the first comes off first.
        stack.reverse();
        while let Some(pending) = stack.pop() {
            let first_child = stack.len();
            self.read_value(pending, &mut stack)?;
            stack[first_child..].reverse();
        }
        Ok(())
    }

    /// Adds one value to the tree, and its children to `stack`.
    fn read_value(&mut self, pending: Pending<'a>, stack: &mut Vec<Pending<'a>>) -> Result<()> {
        let json = pending.json;
        if usize::from(pending.depth) > MAX_NESTING {
            return Err(Error::too_deep(json.start()));
        }
        let (tag, payload) = tag_of(json)?;
        let tag = self.intern(tag);
        let id = self.tree.values.push(Value {
            tag,
            payload,
            parent: pending.parent,
            slot: pending.slot,
            part: pending.part,
            depth: pending.depth,
            span: json.span(),
            decl: None,
            data: None,
        });
        match json.kind() {
            JsonKind::Object => self.read_keys(id, json, stack)?,
            JsonKind::Array => {
                for (element, index) in json.elements().zip(0..) {
                    stack.push(self.child(id, element, Slot::Index(index)));
                }
            }
            _ => self.tree.values[id].data = Some(json.span()),
        }
        Ok(())
    }

    fn read_keys(&mut self, id: ValueId, json: Json<'a>, stack: &mut Vec<Pending<'a>>) -> Result<()> {
        let keys = keys_of(self.tree.values[id].payload);
        let object = Object::check(json, keys, || ValueTreeObject::Value {
            tag: self.tree.tag(id).to_owned(),
        })?;
        for (key, content) in object.entries() {
            match (key.name, key.content) {
                ("decl", _) => {
                    let to = self.decl_named(content)?;
                    let from = self.current_decl();
                    self.tree.values[id].decl = Some(to);
                    self.tree.references.push(Reference {
                        from,
                        to,
                        value: id,
                        at: content.span().start,
                    });
                }
                ("type", _) => {
                    self.use_types(content)?;
                    self.tree.values[id].data = Some(content.span());
                }
                ("data", _) => self.tree.values[id].data = Some(content.span()),
                (name, ValueTreeContent::Value) => stack.push(self.child(id, content, Slot::Key(name))),
                (_, ValueTreeContent::Values | ValueTreeContent::ValueFields) => {
                    for (field, index) in fields(content)?.into_iter().zip(0..) {
                        let slot = match field.name {
                            Some(name) => Slot::Field(self.intern(name)),
                            None => Slot::Index(index),
                        };
                        stack.push(self.child(id, field.content, slot));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn child(&self, parent: ValueId, json: Json<'a>, slot: Slot) -> Pending<'a> {
        let outer = &self.tree.values[parent];
        let starts_init = outer.part == Part::Val && outer.payload == Payload::Variable;
        Pending {
            json,
            parent: Some(parent),
            slot,
            part: if starts_init { Part::Init } else { outer.part },
            depth: outer.depth + 1,
        }
    }

    fn decl_named(&self, json: Json) -> Result<DeclId> {
        let name = json.string()?;
        if let Some(&decl) = self.decl_ids.get(name.as_ref()) {
            return Ok(decl);
        }
        let names = self.decls.iter().map(|decl| decl.name.as_ref());
        let suggestion = suggest(&name, names).map(str::to_owned);
        Err(json.error(ValueTreeProblem::UnknownDecl {
            name: name.into_owned(),
            suggestion,
        }))
    }
}

/// A value's tag as written, or the one that its shorthand stands for.
fn tag_of(json: Json<'_>) -> Result<(Cow<'_, str>, Payload)> {
    let leaf = match json.kind() {
        JsonKind::Object => return written_tag(json),
        JsonKind::Array => return Ok(("array".into(), Payload::Elems)),
        JsonKind::String => "bytes",
        JsonKind::True => "bool_true",
        JsonKind::False => "bool_false",
        JsonKind::Null => "null_value",
        JsonKind::Number => number_tag(str::from_utf8(json.text()).unwrap_or_default()),
    };
    Ok((leaf.into(), Payload::Data))
}

fn number_tag(number: &str) -> &'static str {
    let digits = number.trim_start_matches('-');
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        "float_64"
    } else if number.parse::<u64>().is_ok() {
        "int_u64"
    } else if number.parse::<i64>().is_ok() {
        "int_i64"
    } else if number.starts_with('-') {
        "int_big_negative"
    } else {
        "int_big_positive"
    }
}

fn written_tag(value: Json<'_>) -> Result<(Cow<'_, str>, Payload)> {
    let is_tag = |key: Json| key.string().is_ok_and(|key| key == "tag");
    let Some((_, json)) = value.members().find(|&(key, _)| is_tag(key)) else {
        return Err(missing_tag(value));
    };
    check_content("tag", ValueTreeContent::String, json)?;
    let tag = json.string()?;
    let Some(payload) = Payload::of_tag(&tag) else {
        let tags: Vec<&str> = TAGS.iter().flat_map(|&(_, tags)| tags).copied().collect();
        let suggestion = suggest(&tag, tags.iter().copied());
        return Err(json.error(ValueTreeProblem::UnknownTag {
            tag: tag.into_owned(),
            suggestion,
            tags,
        }));
    };
    Ok((tag, payload))
}

#[cold]
fn missing_tag(value: Json) -> Error {
    for (key, _) in value.members() {
        if let Ok(name) = key.string()
            && suggest(&name, std::iter::once("tag")).is_some()
        {
            return key.error(ValueTreeProblem::MissingTag { is_misspelt: true });
        }
    }
    value.error(ValueTreeProblem::MissingTag { is_misspelt: false })
}
