//! What only a link of two modules shows: a merged or duplicate type, and a duplicate symbol. The two are written
//! as the parts of one `split-file` test.

use std::collections::VecDeque;
use std::fmt::Write as _;

use foldhash::{HashMap, HashSet};

use super::{Reproducer, Roots, command};
use crate::llvm::collect::{Outcome, TypeMark};
use crate::llvm::ir::{
    Label, MergeReason, Module, ModuleBuilder, Shape, StructId, SymbolId, SymbolKind, TypeId, TypeMapping,
};

pub fn split_file(first: &str, second: &str) -> String {
    format!("\n;--- a.ll\n{first}\n;--- b.ll\n{second}")
}

/// A strong definition that clashes with the skeleton's.
pub fn second_definition(module: &Module, symbol: SymbolId) -> String {
    let name = module.symbol_name(symbol);
    match module.symbols[symbol].kind {
        SymbolKind::Function => format!("define void {name}() {{\n  ret void\n}}\n"),
        _ => format!("{name} = global i8 0\n"),
    }
}

/// `None` if linking has no part in what became of the type.
pub fn of_types(
    module: &Module,
    outcome: &Outcome,
    subject: StructId,
    is_duplicate: bool,
) -> Option<Reproducer> {
    let linked = module.linked.as_ref()?;
    let structs = &module.types.structs;
    let record = linked.types[subject];
    // A type can be merged as a part of an outer one, or because both modules give it to one symbol.
    let (outer, shared_symbol) = match record.mapping {
        TypeMapping::Merged(MergeReason::Name(outer)) => (outer, None),
        TypeMapping::Merged(MergeReason::Symbol(symbol)) => (subject, Some(symbol)),
        _ => (subject, None),
    };
    let partner = match (structs[outer].merged_into, record.apart) {
        (Some(partner), _) => partner,
        (None, Some(apart)) if is_duplicate => structs[apart.from].ty,
        (None, _) => return None,
    };

    let source_of = |id: StructId| module.source_index(structs[id].span.start);
    let is_from_second = |id: StructId| source_of(id) == source_of(subject);
    let mut first = Half::new(module);
    for id in structs.ids() {
        if let TypeMapping::Completed(Some(donor)) = linked.types[id].mapping
            && is_from_second(donor)
        {
            first.opaque.insert(id);
        }
    }
    let mut second = Half::new(module);
    for id in structs
        .ids()
        .filter(|&id| is_from_second(id))
        .chain([outer, subject])
    {
        if let Some(merged_into) = structs[id].merged_into {
            second.stand_ins.insert(merged_into, id);
        }
    }

    let first_text = first.write("first", partner, shared_symbol);
    let second_text = second.write("second", structs[outer].ty, shared_symbol);
    let (roots, flags) = match outcome.types[structs[subject].ty] {
        TypeMark::Dropped => (Roots::None, "-passes=internalize,globaldce"),
        _ => (Roots::ByLinkage, "-passes=globaldce"),
    };
    Some(Reproducer {
        command: command::link_then_opt(flags),
        text: split_file(&first_text, &second_text),
        selection: format!("b.ll:{}", second.name(subject)),
        names: Vec::new(),
        references: Vec::new(),
        roots,
    })
}

/// One of the two modules: a type, and all the types that it is made of.
struct Half<'a> {
    module: &'a Module,
    /// The types that this half had before linking, by the types that they merged into.
    stand_ins: HashMap<TypeId, StructId>,
    /// The types that got their fields only from the other half.
    opaque: HashSet<StructId>,
    /// The copied types, in a module of their own that can print them under their original names.
    own: ModuleBuilder,
    copies: HashMap<TypeId, TypeId>,
    labels: HashSet<Label>,
    /// The structs that are copied, but not yet written.
    unwritten: VecDeque<StructId>,
}

impl<'a> Half<'a> {
    fn new(module: &'a Module) -> Self {
        Self {
            module,
            stand_ins: HashMap::default(),
            opaque: HashSet::default(),
            own: ModuleBuilder::default(),
            copies: HashMap::default(),
            labels: HashSet::default(),
            unwritten: VecDeque::new(),
        }
    }

    /// The type is used in a body, where a linker that reads lazily does not see it by itself.
    fn write(&mut self, function: &str, ty: TypeId, shared_symbol: Option<SymbolId>) -> String {
        let mut text = String::new();
        let copy = self.copy(ty);
        while let Some(id) = self.unwritten.pop_front() {
            let body = self.body(id);
            _ = writeln!(text, "{} = type {body}", self.name(id));
        }
        let ty = self.own.type_name(copy);
        let mut argument = format!("{ty} poison");
        if let Some(symbol) = shared_symbol {
            let name = self.module.symbol_name(symbol);
            _ = writeln!(text, "{name} = external global {ty}");
            argument = format!("{ty}* {name}");
        }
        text + &format!("define void @{function}() {{\n  call void poison({argument})\n  ret void\n}}\n")
    }

    fn body(&mut self, id: StructId) -> String {
        let types = &self.module.types;
        let original = types.structs[id].ty;
        let packed = match types.packing(original) {
            Some(packed) if !self.opaque.contains(&id) => packed,
            _ => return "opaque".to_owned(),
        };
        let fields: Vec<TypeId> = types
            .children(original)
            .iter()
            .map(|&field| self.copy(field))
            .collect();
        let literal = self.own.intern_type(Shape::Struct { packed }, &fields);
        self.own.type_name(literal)
    }

    fn name(&self, id: StructId) -> String {
        let copy = self.copies.get(&self.module.types.structs[id].ty);
        copy.map(|&ty| self.own.type_name(ty)).unwrap_or_default()
    }

    /// Copies a type down to its identified structs, whose fields are left for later.
    fn copy(&mut self, whole: TypeId) -> TypeId {
        let types = &self.module.types;
        let mut pending = vec![(whole, false)];
        while let Some((ty, children_done)) = pending.pop() {
            if self.copies.contains_key(&ty) {
                continue;
            }
            if let Some(id) = self.stand_ins.get(&ty).copied().or(types.as_struct(ty)) {
                let copy = self.copy_struct(id);
                self.copies.insert(ty, copy);
            } else if children_done {
                let mut shape = types[ty].shape;
                if let Shape::Target { name, .. } = &mut shape {
                    *name = self.own.intern_name(self.module.names.get(*name));
                }
                let children: Vec<TypeId> = types
                    .children(ty)
                    .iter()
                    .map(|child| self.copies[child])
                    .collect();
                self.copies.insert(ty, self.own.intern_type(shape, &children));
            } else {
                pending.push((ty, true));
                pending.extend(types.children(ty).iter().map(|&child| (child, false)));
            }
        }
        self.copies[&whole]
    }

    /// Under the name that its module gave it, if that is free here.
    fn copy_struct(&mut self, id: StructId) -> TypeId {
        let module = self.module;
        let definition = &module.types.structs[id];
        if let Some(&copy) = self.copies.get(&definition.ty) {
            return copy;
        }
        let mut name = format!("type{}", id.0).into_bytes();
        if let Some(linked) = &module.linked
            && let label @ Label::Named(original) = linked.types[id].original
            && self.labels.insert(label)
        {
            name = module.names.get(original).to_vec();
        }
        let label = Label::Named(self.own.intern_name(&name));
        let copy = self.own.types.add_struct(label, definition.span);
        let copy = self.own.types.structs[copy].ty;
        self.copies.insert(definition.ty, copy);
        self.unwritten.push_back(id);
        copy
    }
}
