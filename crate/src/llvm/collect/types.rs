//! Which struct types the printer finds in what is left, and which it needs but misses.

use std::cell::LazyCell;

use super::leftovers::{Leftover, Leftovers};
use super::{Holder, Mark, TypeMark, TypeUse, Uses};
use crate::base::Table;
use crate::llvm::ir::{
    ConstantId, Form, Module, NodeClass, NodeId, Opcode, Operand, Place, RefKind, Reference, ReferenceId,
    Shape, SymbolId, Target, TypeId,
};
use crate::rules::Pointers;
use crate::rules::{Rule, RuleSet};

/// Walks the survivors, in the given order, and named metadata.
pub(super) fn find(
    graph: &Module,
    edges: &Uses,
    marks: &Table<SymbolId, Mark>,
    survivors: &[SymbolId],
) -> Table<TypeId, TypeMark> {
    let mut types = Table::filled(TypeMark::Dropped, graph.types.count());
    for definition in graph.types.structs.iter() {
        if let Some(into) = definition.merged_into {
            types[definition.ty] = TypeMark::Merged(into);
        }
    }
    if graph.types.structs.is_empty() {
        return types;
    }
    let mut walk = Walk {
        graph,
        edges,
        leftovers: LazyCell::new(|| Leftovers::new(graph, marks, edges.rules)),
        types,
        constants: Table::filled(false, graph.constants.count()),
        nodes: Table::filled(false, graph.metadata.count()),
        pending: Vec::new(),
        hidden: Vec::new(),
        hiding_place: None,
    };
    for &symbol in survivors {
        graph
            .references_of(symbol)
            .for_each(|(id, reference)| walk.start(Holder::Symbol(symbol), id, reference));
    }
    for (list, index) in graph.metadata.named.iter().zip(0..) {
        if !(edges.debug_info_stripped && graph.names.get(list.name).starts_with(b"llvm.dbg.")) {
            let holder = Holder::NamedMetadata(index);
            graph
                .references_in(list.references)
                .for_each(|(id, reference)| walk.start(holder, id, reference));
        }
    }
    // Whatever the places that the rules skipped still add is printed, but never defined.
    for (step, rule) in std::mem::take(&mut walk.hidden) {
        walk.hiding_place = Some(rule);
        walk.run(step);
    }
    walk.types
}

#[derive(Clone, Copy)]
enum Item {
    Type(TypeId),
    Constant(ConstantId),
    InMetadata(ConstantId, Place),
    Node(NodeId),
}

type Step = (Item, TypeUse);

struct Walk<'a, F> {
    graph: &'a Module,
    edges: &'a Uses,
    leftovers: LazyCell<Leftovers, F>,
    types: Table<TypeId, TypeMark>,
    constants: Table<ConstantId, bool>,
    nodes: Table<NodeId, bool>,
    pending: Vec<Step>,
    /// Steps that only a rule which is off would take.
    hidden: Vec<(Step, Rule)>,
    /// Set while those are being taken.
    hiding_place: Option<Rule>,
}

impl<F: FnOnce() -> Leftovers> Walk<'_, F> {
    #[inline]
    fn start(&mut self, holder: Holder, id: ReferenceId, reference: &Reference) {
        let graph = self.graph;
        let item = match reference.target() {
            Target::Type(ty) if matches!(self.types[ty], TypeMark::Dropped) => Item::Type(ty),
            Target::Constant(constant) if graph.constants[constant].holds_struct => {
                if reference.kind.is_metadata() {
                    Item::InMetadata(constant, Place::of_reference(reference.kind))
                } else {
                    Item::Constant(constant)
                }
            }
            Target::Node(node) if graph.metadata.holds_struct() => Item::Node(node),
            _ => return,
        };
        if self.is_erased(reference) {
            return;
        }
        let origin = TypeUse {
            holder,
            reference: id,
            node: None,
            left_behind: false,
            parent: None,
        };
        let pruned = self
            .edges
            .constructors
            .as_ref()
            .filter(|pruned| holder == Holder::Symbol(pruned.list));
        match (hiding_rule(graph, self.edges.rules, reference), pruned) {
            (Some(rule), _) => self.hidden.push(((item, origin), rule)),
            (None, Some(pruned)) if reference.kind == RefKind::Initializer => {
                pruned
                    .kept()
                    .for_each(|entry| self.run((Item::Constant(entry), origin)));
            }
            (None, _) => self.run((item, origin)),
        }
    }

    /// Whether LLVM's reader takes the reference out of the module.
    fn is_erased(&self, reference: &Reference) -> bool {
        match reference.kind {
            RefKind::RetiredArgument => self.edges.rules.has(Rule::RetiredIntrinsics),
            RefKind::LifetimeMarker => self.edges.rules.has(Rule::LifetimeUpgrade),
            _ => self.edges.debug_info_stripped && self.graph.is_debug_info(reference),
        }
    }

    fn run(&mut self, first: Step) {
        self.pending.push(first);
        while let Some((item, origin)) = self.pending.pop() {
            match item {
                Item::Type(ty) => self.enter_type(ty, origin),
                Item::Constant(constant) => self.enter_constant(constant, origin),
                Item::InMetadata(constant, place) => self.enter_leftover(constant, place, origin),
                Item::Node(node) => self.enter_node(node, origin),
            }
        }
    }

    fn push(&mut self, step: Step, missing_rule: Option<Rule>) {
        match missing_rule.filter(|_| self.hiding_place.is_none()) {
            Some(rule) => self.hidden.push((step, rule)),
            None => self.pending.push(step),
        }
    }

    fn enter_type(&mut self, ty: TypeId, origin: TypeUse) {
        let types = &self.graph.types;
        if !types[ty].holds_struct || self.types[ty] != TypeMark::Dropped {
            return;
        }
        self.types[ty] = self
            .hiding_place
            .map_or(TypeMark::Retained(origin), |rule| TypeMark::Lost(origin, rule));
        let is_target = matches!(types[ty].shape, Shape::Target { .. });
        let missing_rule = self
            .edges
            .rules
            .lacks(Rule::TargetTypeParameters)
            .filter(|_| is_target);
        for &child in types.children(ty).iter().rev() {
            self.push(
                (
                    Item::Type(child),
                    TypeUse {
                        parent: Some(ty),
                        ..origin
                    },
                ),
                missing_rule,
            );
        }
    }

    fn enter_constant(&mut self, id: ConstantId, origin: TypeUse) {
        let constants = &self.graph.constants;
        let constant = &constants[id];
        // A global's type is found at its definition, if that is still there.
        let is_global = matches!(constant.form, Form::Global(_));
        if is_global || !constant.holds_struct || std::mem::replace(&mut self.constants[id], true) {
            return;
        }
        self.pending.extend(
            constants
                .operands(id)
                .iter()
                .rev()
                .map(|&operand| (Item::Constant(operand), origin)),
        );
        if let Form::Gep { source, .. } = constant.form {
            self.push(
                (Item::Type(source), origin),
                behind_pointer(self.graph, self.edges.rules),
            );
        }
        self.pending.push((Item::Type(constant.ty), origin));
    }

    fn enter_leftover(&mut self, constant: ConstantId, place: Place, origin: TypeUse) {
        match self.leftovers.get(constant, place) {
            Leftover::Itself => self.enter_constant(constant, origin),
            Leftover::ItsType => {
                self.enter_type(
                    self.graph.constants[constant].ty,
                    TypeUse {
                        left_behind: true,
                        ..origin
                    },
                );
            }
            Leftover::Nothing => {}
        }
    }

    fn enter_node(&mut self, node: NodeId, origin: TypeUse) {
        let graph = self.graph;
        let class = graph.metadata[node].class;
        let is_stripped = class == NodeClass::Location && self.edges.debug_info_stripped;
        if is_stripped || std::mem::replace(&mut self.nodes[node], true) {
            return;
        }
        let origin = TypeUse {
            node: Some(node),
            ..origin
        };
        for &operand in graph.metadata.operands(node).iter().rev() {
            match operand {
                Operand::Node(child) if !self.nodes[child] => self.pending.push((Item::Node(child), origin)),
                Operand::Constant(constant) if graph.constants[constant].holds_struct => {
                    self.pending
                        .push((Item::InMetadata(constant, Place::in_node(class)), origin));
                }
                _ => {}
            }
        }
    }
}

/// The rule, if any, that would have to be on for the printer to look here.
pub fn hiding_rule(graph: &Module, rules: RuleSet, reference: &Reference) -> Option<Rule> {
    let in_record = reference.opcode == Opcode::DebugRecord || rules.has(Rule::DebugIntrinsicUpgrade);
    let debug_operand = |of_record| {
        rules.lacks(if in_record {
            of_record
        } else {
            Rule::MetadataArguments
        })
    };
    match reference.kind {
        RefKind::Signature | RefKind::AliasType | RefKind::Allocated | RefKind::GepSource => {
            behind_pointer(graph, rules)
        }
        RefKind::Attribute => rules.lacks(Rule::AttributeTypes).or(behind_pointer(graph, rules)),
        RefKind::IfuncType => rules.lacks(Rule::IfuncTypes),
        RefKind::Resolver => rules.lacks(Rule::ResolverTypes),
        RefKind::VariableAttribute => rules.lacks(Rule::VariableAttributes),
        RefKind::GlobalAttachment => rules.lacks(Rule::GlobalAttachments),
        RefKind::InstructionAttachment => rules.lacks(Rule::InstructionAttachments),
        RefKind::DebugLocation => rules.lacks(Rule::DebugLocations),
        RefKind::MetadataArgument => rules.lacks(Rule::MetadataArguments),
        RefKind::DebugValue => debug_operand(Rule::DebugRecords),
        RefKind::ArgList => rules.lacks(Rule::DiArgList).or(debug_operand(Rule::DebugRecords)),
        RefKind::DebugVariable => debug_operand(Rule::DebugRecordVariables),
        RefKind::NamedMetadata => rules.lacks(Rule::NamedMetadata),
        _ => None,
    }
}

/// For the places that the oldest printer sees only as the pointee of a typed pointer.
fn behind_pointer(graph: &Module, rules: RuleSet) -> Option<Rule> {
    rules
        .lacks(Rule::OpaquePointerTypes)
        .filter(|_| matches!(graph.pointers, Pointers::Opaque | Pointers::Upgraded))
}
