//! What only a link of two modules shows: a merged or duplicate type, and a duplicate symbol. The two are written
//! as the parts of one `split-file` test.

use std::fmt::Write as _;

use foldhash::{HashMap, HashSet};

use super::{Reproducer, Request, comment, module};
use crate::diagnostic::FindingCode;
use crate::explain::{Case, Subject};
use crate::llvm::ir::{
    Label, MergeReason, Module, Shape, StructId, SymbolId, SymbolKind, TypeId, TypeMapping, Types,
};

/// `None` if one module will do.
pub fn reduce(case: Case, request: &Request) -> Option<Reproducer> {
    let has = |code| request.flaws.iter().any(|flaw| flaw.finding.code == code);
    let (parts, selection) = match request.subject {
        Subject::Symbol(symbol) if has(FindingCode::DuplicateSymbol) => {
            let name = case.graph.symbol_name(symbol);
            let definition = match case.graph.symbols[symbol].kind {
                SymbolKind::Function => format!("define void {name}() {{\n  ret void\n}}\n"),
                _ => format!("{name} = global i8 0\n"),
            };
            ([definition.clone(), definition], name)
        }
        Subject::Symbol(_) => return None,
        Subject::Type(ty) => types(case.graph, ty, has(FindingCode::DuplicateType))?,
    };
    let command = format!(
        "split-file {} parts && llvm-link parts/a.ll parts/b.ll | opt -S -passes=globaldce",
        module::FILE
    );
    let text = format!(
        "{}\n;--- a.ll\n{}\n;--- b.ll\n{}",
        comment(&command, request),
        parts[0],
        parts[1]
    );
    let names = Vec::from_iter(request.subject.symbol().map(|symbol| (symbol, selection.clone())));
    Some(Reproducer {
        file: module::FILE,
        text,
        selection,
        names,
        references: Vec::new(),
        is_pair: true,
    })
}

fn types(graph: &Module, subject: StructId, is_duplicate: bool) -> Option<([String; 2], String)> {
    let (linked, structs) = (graph.linked.as_ref()?, &graph.types.structs);
    let record = linked.types[subject];
    let (outer, shared) = match record.destiny {
        TypeMapping::Merged(MergeReason::Name(outer)) => (outer, None),
        TypeMapping::Merged(MergeReason::Symbol(symbol)) => (subject, Some(symbol)),
        _ => (subject, None),
    };
    let partner = structs[outer].merged_into.or(record
        .apart
        .filter(|_| is_duplicate)
        .map(|it| structs[it.from].ty))?;

    // The second module had types of its own where the program now has those that they merged into.
    let module = |id: StructId| graph.source_index(structs[id].span.start);
    let of_second = structs
        .ids()
        .filter(|&id| module(id) == module(subject))
        .chain([outer, subject]);
    let stand_ins = of_second.filter_map(|id| Some((structs[id].merged_into?, id)));
    let mut first = Part::new(graph, HashMap::default());
    let mut second = Part::new(graph, stand_ins.collect());
    let is_from_second =
        |donor: Option<StructId>| donor.is_some_and(|donor| module(donor) == module(subject));
    let was_opaque =
        |&id: &StructId| matches!(linked.types[id].destiny, TypeMapping::Completed(it) if is_from_second(it));
    first.opaque = structs.ids().filter(was_opaque).collect();

    let parts = [
        first.write("first", partner, shared),
        second.write("second", structs[outer].ty, shared),
    ];
    Some((parts, format!("b.ll:{}", second.name(subject))))
}

/// A module with one type, and all the types that it is made of.
struct Part<'a> {
    graph: &'a Module,
    stand_ins: HashMap<TypeId, StructId>,
    opaque: HashSet<StructId>,
    /// The structs so far, with their labels, in a graph of their own that can print them.
    own: crate::llvm::ir::ModuleBuilder,
    copies: HashMap<TypeId, TypeId>,
    labels: HashSet<Label>,
    pending: Vec<StructId>,
}

impl<'a> Part<'a> {
    fn new(graph: &'a Module, stand_ins: HashMap<TypeId, StructId>) -> Self {
        let (opaque, own, copies, labels, pending) = Default::default();
        Self {
            graph,
            stand_ins,
            opaque,
            own,
            copies,
            labels,
            pending,
        }
    }

    /// The type is used in a body, where a linker that reads lazily does not see it by itself.
    fn write(&mut self, function: &str, ty: TypeId, shared: Option<SymbolId>) -> String {
        let (graph, mut text) = (self.graph, String::new());
        let ty = self.copy(ty);
        let mut next = 0;
        while let Some(&id) = self.pending.get(next) {
            next += 1;
            let original = graph.types.structs[id].ty;
            let body = graph
                .types
                .packing(original)
                .filter(|_| !self.opaque.contains(&id))
                .map(|packed| {
                    let fields: Vec<TypeId> = graph
                        .types
                        .children(original)
                        .iter()
                        .map(|&it| self.copy(it))
                        .collect();
                    let literal = self.own.types.intern(Shape::Struct { packed }, &fields);
                    self.own.type_name(literal)
                });
            _ = writeln!(
                text,
                "{} = type {}",
                self.name(id),
                body.as_deref().unwrap_or("opaque")
            );
        }
        let mut ty = self.own.type_name(ty);
        let mut value = "poison".to_owned();
        if let Some(symbol) = shared {
            value = graph.symbol_name(symbol);
            _ = writeln!(text, "{value} = external global {ty}");
            ty.push('*');
        }
        text + &format!("define void @{function}() {{\n  call void poison({ty} {value})\n  ret void\n}}\n")
    }

    fn name(&self, id: StructId) -> String {
        self.copies
            .get(&self.graph.types.structs[id].ty)
            .map(|&ty| self.own.type_name(ty))
            .unwrap_or_default()
    }

    /// Copies a type down to its identified structs, whose fields are left for later.
    fn copy(&mut self, first: TypeId) -> TypeId {
        let types: &Types = &self.graph.types;
        let mut pending = vec![(first, false)];
        while let Some((ty, children_done)) = pending.pop() {
            if self.copies.contains_key(&ty) {
                continue;
            }
            let copy = match (
                self.stand_ins.get(&ty).copied().or(types.as_struct(ty)),
                types[ty].shape,
            ) {
                (Some(id), _) => self.copy_struct(id),
                _ if !children_done => {
                    pending.push((ty, true));
                    pending.extend(types.children(ty).iter().map(|&child| (child, false)));
                    continue;
                }
                (None, mut shape) => {
                    if let Shape::Target { name, .. } = &mut shape {
                        *name = self.own.names.intern(self.graph.names.get(*name));
                    }
                    let children: Vec<TypeId> = types
                        .children(ty)
                        .iter()
                        .map(|child| self.copies[child])
                        .collect();
                    self.own.types.intern(shape, &children)
                }
            };
            self.copies.insert(ty, copy);
        }
        self.copies[&first]
    }

    /// Under the name that its module gave it, if that is free here.
    fn copy_struct(&mut self, id: StructId) -> TypeId {
        let (graph, definition) = (self.graph, &self.graph.types.structs[id]);
        if let Some(&copy) = self.copies.get(&definition.ty) {
            return copy;
        }
        let original = graph.linked.as_ref().map(|linked| linked.types[id].original);
        let name = match original.filter(|&label| self.labels.insert(label)) {
            Some(Label::Named(name)) => graph.names.get(name).to_vec(),
            _ => format!("type{}", id.0).into_bytes(),
        };
        let label = Label::Named(self.own.names.intern(&name));
        let copy = self.own.types.add_struct(label, definition.span);
        self.pending.push(id);
        *self
            .copies
            .entry(definition.ty)
            .or_insert(self.own.types.structs[copy].ty)
    }
}
