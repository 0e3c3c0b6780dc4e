//! The reader of value trees. `docs/value-trees.md` describes the format.

mod format;
mod json;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod schema;
mod syntax;
mod type_names;
mod values;

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::tree::{Decl, DeclId, FieldType, NameId, Tree, Type, TypeId, TypeUse};
use crate::base::{Position, Run, Source, Span, Table};
use crate::diagnostic::{
    InputFinding, InputFindingKind, JsonKind, Result, ValueTreeFinding, ValueTreeKeys, ValueTreeObject,
    ValueTreeProblem,
};
pub use format::keys_of;
use format::{DECL, DOCUMENT, Object, TYPE};
use json::{Document, Json};
pub use syntax::{skip_comments, string_at};
use type_names::TypeNames;

pub fn read(source: Source) -> Result<Tree> {
    let text = source.bytes.clone();
    let document = syntax::parse(&text)?;
    let top = Object::check(document.root(), DOCUMENT, || ValueTreeObject::Document)?;

    // All names come first, since a Decl may refer to a later one.
    let types = definitions(top.get("types"), TYPE, &ValueTreeObject::Type)?;
    let decls = definitions(top.get("decls"), DECL, &ValueTreeObject::Decl)?;
    let mut reader = Reader::new(source, &types, &decls);
    for ty in &types {
        reader.read_type(ty)?;
    }
    for decl in &decls {
        reader.read_decl(decl)?;
    }

    let mut tree = reader.tree;
    tree.findings = findings(&tree, &document);
    Ok(tree)
}

/// Whether `text` is meant as JSON. IR never starts with a brace.
pub fn is_json(text: &[u8]) -> bool {
    let text = skip_comments(text);
    if let Some(elements) = text.strip_prefix(b"[") {
        return elements.trim_ascii_start().starts_with(b"{");
    }
    let is_jira_markup = text.starts_with(b"{code") || text.starts_with(b"{noformat");
    text.starts_with(b"{") && !is_jira_markup
}

/// A Decl or a type, before its content is read.
struct Definition<'a> {
    name: Cow<'a, str>,
    span: Span,
    object: Object<'a>,
}

fn definitions<'a>(
    list: Option<Json<'a>>,
    keys: ValueTreeKeys,
    kind: &ValueTreeObject,
) -> Result<Vec<Definition<'a>>> {
    let Some(list) = list else {
        return Ok(Vec::new());
    };
    let mut definitions = Vec::new();
    let mut seen = HashSet::default();
    for json in list.elements() {
        let object = Object::check(json, keys, || kind.clone())?;
        let quoted_name = object.get("name").expect("the key is required");
        let name = quoted_name.string()?;
        if name.is_empty() {
            return Err(quoted_name.error(ValueTreeProblem::EmptyName));
        }
        if !seen.insert(name.clone()) {
            let problem = ValueTreeProblem::RepeatedName {
                object: kind.clone(),
                name: name.into_owned(),
            };
            return Err(quoted_name.error(problem));
        }
        definitions.push(Definition {
            name,
            span: json.span(),
            object,
        });
    }
    Ok(definitions)
}

struct Reader<'a> {
    tree: Tree,
    decls: &'a [Definition<'a>],
    decl_ids: HashMap<&'a str, DeclId>,
    type_ids: TypeNames<'a, TypeId>,
    name_ids: HashMap<Cow<'a, str>, NameId>,
    /// For each type, the last Decl that used it.
    last_users: Table<TypeId, Option<DeclId>>,
}

impl<'a> Reader<'a> {
    fn new(source: Source, types: &'a [Definition<'a>], decls: &'a [Definition<'a>]) -> Self {
        let names = |list: &'a [Definition]| list.iter().map(|definition| definition.name.as_ref());
        Self {
            tree: Tree {
                source,
                decls: Table::default(),
                types: Table::default(),
                values: Table::default(),
                references: Table::default(),
                type_uses: Table::default(),
                names: Table::default(),
                findings: Vec::new(),
            },
            decls,
            decl_ids: names(decls).zip((0..).map(DeclId)).collect(),
            type_ids: TypeNames::new(names(types).zip((0..).map(TypeId))),
            name_ids: HashMap::default(),
            last_users: Table::filled(None, types.len()),
        }
    }

    fn read_type(&mut self, ty: &Definition) -> Result<()> {
        let fields = match ty.object.get("fields") {
            Some(fields) => format::fields(fields)?,
            None => Vec::new(),
        };
        let mut field_types = Vec::new();
        for (field, index) in fields.into_iter().zip(0..) {
            let expression = field.content;
            if expression.kind() != JsonKind::String {
                return Err(expression.error(ValueTreeProblem::FieldIsNoString(expression.kind())));
            }
            for ty in self.type_ids.used_by(&expression.string()?) {
                field_types.push(FieldType { field: index, ty });
            }
        }
        self.tree.types.push(Type {
            name: ty.name.to_string(),
            span: ty.span,
            field_types,
        });
        Ok(())
    }

    fn read_decl(&mut self, decl: &Definition<'a>) -> Result<()> {
        let first_value = self.tree.values.len();
        let first_reference = self.tree.references.len();
        let first_type_use = self.tree.type_uses.len();
        if let Some(expression) = decl.object.get("ty") {
            self.use_types(expression)?;
        }
        self.read_values(decl.object.get("val"), decl.object.get("body"))?;

        let run = |start: usize, end: usize| Run {
            start: start as u32,
            end: end as u32,
        };
        self.tree.decls.push(Decl {
            name: decl.name.to_string(),
            span: decl.span,
            is_root: decl.object.is_true("root"),
            is_anonymous: decl.object.is_true("anonymous"),
            values: run(first_value, self.tree.values.len()),
            references: run(first_reference, self.tree.references.len()),
            type_uses: run(first_type_use, self.tree.type_uses.len()),
        });
        Ok(())
    }

    /// The Decl that is being read.
    fn current_decl(&self) -> DeclId {
        DeclId(self.tree.decls.len() as u32)
    }

    fn use_types(&mut self, expression: Json) -> Result<()> {
        let from = self.current_decl();
        for to in self.type_ids.used_by(&expression.string()?) {
            if self.last_users[to] != Some(from) {
                self.last_users[to] = Some(from);
                self.tree.type_uses.push(TypeUse {
                    from,
                    to,
                    at: expression.span().start,
                });
            }
        }
        Ok(())
    }

    fn intern(&mut self, name: Cow<'a, str>) -> NameId {
        let names = &mut self.tree.names;
        *self
            .name_ids
            .entry(name)
            .or_insert_with_key(|name| names.push(name.to_string()))
    }
}

fn findings(tree: &Tree, document: &Document) -> Vec<InputFinding> {
    let finding = |kind, offset: Option<usize>| InputFinding {
        kind: InputFindingKind::ValueTree(kind),
        subject: tree.source.name.clone(),
        at: offset.map(|offset| Position(offset as u32)),
    };
    let mut findings = Vec::new();
    if document.first_comment.is_some() {
        findings.push(finding(ValueTreeFinding::SkippedComments, document.first_comment));
    }
    if document.first_trailing_comma.is_some() {
        findings.push(finding(
            ValueTreeFinding::SkippedTrailingCommas,
            document.first_trailing_comma,
        ));
    }
    if !tree.decls.is_empty() && !tree.decls.iter().any(|decl| decl.is_root) {
        findings.push(finding(ValueTreeFinding::NoRoots, None));
    }
    findings
}
