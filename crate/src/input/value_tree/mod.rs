//! The reader of value trees: Decls and their constant values, as JSON.

mod format;
mod json;
mod type_names;
mod values;

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use crate::base::{Position, Source};
use crate::diagnostic::FindingCode;
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::{
    Flags, Label, Linkage, ModuleBuilder, RefKind, Site, StructBody, StructId, Symbol, SymbolId, SymbolKind,
    TypeId,
};
use format::{DECL, DOCUMENT, Object, TYPE};
use json::{Document, Json, Kind};
use type_names::TypeNames;

/// Whether `text` is meant as JSON. IR never starts with a brace.
pub fn is_json(text: &[u8]) -> bool {
    Document::opening(text).is_some_and(|rest| match rest {
        [b'[', rest @ ..] => rest.trim_ascii_start().starts_with(b"{"),
        _ => rest.starts_with(b"{") && !rest.starts_with(b"{code") && !rest.starts_with(b"{noformat"),
    })
}

pub fn read(source: Source) -> Result<ModuleBuilder> {
    let text = source.bytes.clone();
    let document = Document::parse(&text)?;
    let top = Object::check(document.root(), DOCUMENT, &"a value tree")?;
    let mut graph = ModuleBuilder::new(source);

    let types = Named::list(top.get("types"), TYPE, "type")?;
    let decls = Named::list(top.get("decls"), DECL, "Decl")?;
    let mut reader = Reader {
        decls: decls
            .iter()
            .map(|decl| (decl.name.as_ref(), declare(&mut graph, decl)))
            .collect(),
        types: TypeNames::new(
            types
                .iter()
                .map(|ty| (ty.name.as_ref(), declare_type(&mut graph, ty))),
        ),
        graph,
    };
    for (ty, id) in types.iter().zip(0..) {
        reader.define_type(StructId(id), &ty.object)?;
    }
    for (decl, id) in decls.iter().zip(0..) {
        reader.define(SymbolId(id), &decl.object)?;
    }
    let mut graph = reader.graph;
    add_notes(&mut graph, &document);
    Ok(graph)
}

/// A Decl or a type, before its content is read.
struct Named<'a> {
    name: Cow<'a, str>,
    json: Json<'a>,
    object: Object<'a>,
}

impl<'a> Named<'a> {
    fn list(list: Option<Json<'a>>, keys: &'static [format::Key], noun: &str) -> Result<Vec<Self>> {
        let (mut all, mut seen) = (Vec::new(), HashSet::default());
        for json in list.into_iter().flat_map(Json::elements) {
            let object = Object::check(json, keys, &format_args!("a {noun}"))?;
            let (name, at) = object.name()?;
            if !seen.insert(name.clone()) {
                return Err(Error::at(at, format!("there is already a {noun} named `{name}`"))
                    .with_help(format!("give each {noun} a name of its own")));
            }
            all.push(Self { name, json, object });
        }
        Ok(all)
    }
}

fn declare(graph: &mut ModuleBuilder, decl: &Named) -> SymbolId {
    let label = Label::Named(graph.names.intern(decl.name.as_bytes()));
    let is_set = |key| decl.object.get(key).is_some_and(|json| json.kind() == Kind::True);
    let mut symbol = Symbol::new(label, SymbolKind::Decl, decl.json.span());
    symbol.flags.set(Flags::ROOT, is_set("root"));
    symbol.flags.set(Flags::ANONYMOUS, is_set("anonymous"));
    symbol.linkage = if is_set("root") {
        Linkage::External
    } else {
        Linkage::Internal
    };
    // Not `add_symbol`: a Decl named `llvm.…` is no intrinsic.
    graph.symbols.push(symbol)
}

fn declare_type(graph: &mut ModuleBuilder, ty: &Named) -> TypeId {
    let label = Label::Named(graph.names.intern(ty.name.as_bytes()));
    let id = graph.types.add_struct(label, ty.json.span());
    graph.types.structs[id].ty
}

struct Reader<'a> {
    graph: ModuleBuilder,
    decls: HashMap<&'a str, SymbolId>,
    types: TypeNames<'a, TypeId>,
}

impl Reader<'_> {
    /// The type's children in the graph are the declared types that its fields name.
    fn define_type(&mut self, id: StructId, ty: &Object) -> Result<()> {
        let mut used = Vec::new();
        for (_, field) in ty
            .get("fields")
            .map(values::fields)
            .transpose()?
            .unwrap_or_default()
        {
            if field.kind() != Kind::String {
                let message = format!("a type's field must be a string, not {}", field.kind().noun());
                return Err(
                    Error::at(field.start(), message).with_help("write the field's type: \"[]const u8\"")
                );
            }
            used.extend(self.types.used_by(&field.string()?));
        }
        self.graph
            .types
            .define_struct(id, StructBody::Fields { packed: false }, &used);
        Ok(())
    }

    fn define(&mut self, id: SymbolId, decl: &Object) -> Result<()> {
        self.graph.begin_references();
        if let Some(ty) = decl.get("ty") {
            self.use_types(ty)?;
        }
        let values = self.read_values(decl.get("val"), decl.get("body"))?;
        self.graph.values.of_decl.push(values);
        self.graph.symbols[id].header = self.graph.end_references();
        Ok(())
    }

    fn use_types(&mut self, expression: Json) -> Result<()> {
        for ty in self.types.used_by(&expression.string()?) {
            self.graph
                .record_type(Site::new(RefKind::DeclType, expression.span().start), ty);
        }
        Ok(())
    }
}

fn add_notes(graph: &mut ModuleBuilder, document: &Document) {
    let subject = graph
        .sources
        .first()
        .map(|source| source.name.clone())
        .unwrap_or_default();
    let note = |code, message: &str, help: Option<&str>, at: Option<usize>| {
        crate::diagnostic::UntypedFinding {
            code,
            subject: subject.clone(),
            message: message.to_owned(),
            help: help.map(str::to_owned),
            at: at.map(|at| Position(at as u32)),
        }
        .done()
    };
    for (first, message) in [
        (
            document.first_comment,
            "Comments, which strict JSON does not allow, were skipped.",
        ),
        (
            document.first_trailing_comma,
            "Trailing commas, which strict JSON does not allow, were skipped.",
        ),
    ] {
        graph
            .findings
            .extend(first.map(|at| note(FindingCode::RepairedInput, message, None, Some(at))));
    }
    if !graph.symbols.is_empty() && !graph.symbols.iter().any(|decl| decl.flags.contains(Flags::ROOT)) {
        let message = "No Decl is marked as a root, so by default every named one counts as one.";
        let help = "Add `\"root\": true` to the Decls that the program starts from or exports.";
        graph
            .findings
            .push(note(FindingCode::NoRoots, message, Some(help), None));
    }
}
