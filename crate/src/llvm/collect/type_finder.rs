//! Which struct types the printer finds in what is left, and which it needs but misses.
//!
//! Mirrors `TypeFinder` in LLVM's TypeFinder.cpp, which `TypePrinting::incorporateTypes` in AsmWriter.cpp runs.

use super::constructors::PrunedConstructors;
use super::leftovers::{Leftover, Leftovers};
use super::{Holder, Mark, TypeMark, TypeUse, Uses};
use crate::base::Table;
use crate::llvm::ir::{
    ConstantId, Form, Module, NodeClass, NodeId, Opcode, Operand, Place, RefKind, Reference, ReferenceId,
    Shape, SymbolId, Target, TypeId,
};
use crate::rules::{Pointers, Rule, RuleSet};

/// Walks the survivors, in the given order, and named metadata.
pub(super) fn find(
    module: &Module,
    edges: &Uses,
    marks: &Table<SymbolId, Mark>,
    survivors: &[SymbolId],
) -> Table<TypeId, TypeMark> {
    let mut types = Table::filled(TypeMark::Dropped, module.types.count());
    for definition in module.types.structs.iter() {
        if let Some(into) = definition.merged_into {
            types[definition.ty] = TypeMark::Merged(into);
        }
    }
    if module.types.structs.is_empty() {
        return types;
    }
    let mut finder = TypeFinder {
        module,
        edges,
        marks,
        leftovers: None,
        types,
        seen_constants: Table::filled(false, module.constants.count()),
        seen_nodes: Table::filled(false, module.metadata.count()),
        pending: Vec::new(),
        hidden: Vec::new(),
        missing_rule: None,
    };
    for symbol in finder.worth_searching(survivors) {
        for (id, reference) in module.references_of(symbol) {
            finder.search(Holder::Symbol(symbol), id, reference);
        }
    }
    for (index, list) in module.metadata.named.iter().enumerate() {
        if edges.debug_info_stripped && module.names.get(list.name).starts_with(b"llvm.dbg.") {
            continue;
        }
        for (id, reference) in module.references_in(list.references) {
            finder.search(Holder::NamedMetadata(index as u32), id, reference);
        }
    }
    // Whatever the places that the rules skipped still add is printed, but never defined.
    for (step, rule) in std::mem::take(&mut finder.hidden) {
        finder.missing_rule = Some(rule);
        finder.run(step);
    }
    finder.types
}

/// Something to search, and the use that led to it.
type Step = (Part, TypeUse);

#[derive(Clone, Copy)]
enum Part {
    Type(TypeId),
    Constant(ConstantId),
    InMetadata(ConstantId, Place),
    Node(NodeId),
}

/// How the printer gets to the target of a reference.
enum Route<'a> {
    Direct,
    Erased,
    /// Only with this rule, which is off.
    Hidden(Rule),
    /// Only to the entries that stay in the list.
    Constructors(&'a PrunedConstructors),
}

struct TypeFinder<'a> {
    module: &'a Module,
    edges: &'a Uses,
    marks: &'a Table<SymbolId, Mark>,
    /// Computed when first needed, which few modules do.
    leftovers: Option<Leftovers>,
    types: Table<TypeId, TypeMark>,
    seen_constants: Table<ConstantId, bool>,
    seen_nodes: Table<NodeId, bool>,
    pending: Vec<Step>,
    /// Steps that only a rule which is off would take.
    hidden: Vec<(Step, Rule)>,
    /// That rule, while such a step is being taken.
    missing_rule: Option<Rule>,
}

impl<'a> TypeFinder<'a> {
    /// Leaves out the survivors that only mention types which an earlier one finds. It goes through the symbols in
    /// the order of memory, which is several times as fast as that of marking.
    fn worth_searching(&self, survivors: &[SymbolId]) -> Vec<SymbolId> {
        const NO_RANK: u32 = u32::MAX;
        let module = self.module;
        let mut ranks: Table<SymbolId, u32> = Table::filled(NO_RANK, module.symbols.len());
        for (rank, &symbol) in survivors.iter().enumerate().rev() {
            ranks[symbol] = rank as u32;
        }
        let mut first_finders: Table<TypeId, u32> = Table::filled(NO_RANK, module.types.count());
        let mut wanted = Vec::new();
        for (symbol, &rank) in ranks.entries().filter(|&(_, &rank)| rank != NO_RANK) {
            for (_, reference) in module.references_of(symbol) {
                let is_direct = || matches!(self.route(Holder::Symbol(symbol), reference), Route::Direct);
                match self.part_to_search(reference) {
                    Some(Part::Type(ty)) if first_finders[ty] <= rank => {}
                    Some(Part::Type(ty)) if is_direct() => first_finders[ty] = rank,
                    Some(_) => wanted.push(rank),
                    None => {}
                }
            }
        }
        wanted.extend(first_finders.iter().filter(|&&rank| rank != NO_RANK));
        wanted.sort_unstable();
        wanted.dedup();
        wanted.into_iter().map(|rank| survivors[rank as usize]).collect()
    }

    #[inline(always)]
    fn search(&mut self, holder: Holder, id: ReferenceId, reference: &Reference) {
        if let Some(part) = self.part_to_search(reference) {
            self.search_part(part, holder, id, reference);
        }
    }

    /// `None` if the target can add no type.
    #[inline(always)]
    fn part_to_search(&self, reference: &Reference) -> Option<Part> {
        let module = self.module;
        match reference.target() {
            Target::Type(ty) if matches!(self.types[ty], TypeMark::Dropped) => Some(Part::Type(ty)),
            Target::Constant(constant) if module.constants[constant].holds_struct => {
                if reference.kind.is_metadata() {
                    Some(Part::InMetadata(constant, Place::of_reference(reference.kind)))
                } else {
                    Some(Part::Constant(constant))
                }
            }
            Target::Node(node) if module.metadata.holds_struct() => Some(Part::Node(node)),
            _ => None,
        }
    }

    fn search_part(&mut self, part: Part, holder: Holder, id: ReferenceId, reference: &Reference) {
        let origin = TypeUse {
            holder,
            reference: id,
            node: None,
            left_behind: false,
            parent: None,
        };
        match self.route(holder, reference) {
            Route::Direct => self.run((part, origin)),
            Route::Erased => {}
            Route::Hidden(rule) => self.hidden.push(((part, origin), rule)),
            Route::Constructors(constructors) => {
                for entry in constructors.kept() {
                    self.run((Part::Constant(entry), origin));
                }
            }
        }
    }

    fn route(&self, holder: Holder, reference: &Reference) -> Route<'a> {
        if self.is_erased(reference) {
            Route::Erased
        } else if let Some(rule) = hiding_rule(self.module, self.edges.rules, reference) {
            Route::Hidden(rule)
        } else if let Some(constructors) = &self.edges.constructors
            && holder == Holder::Symbol(constructors.list)
            && reference.kind == RefKind::Initializer
        {
            Route::Constructors(constructors)
        } else {
            Route::Direct
        }
    }

    /// Whether LLVM's reader takes the reference out of the module.
    fn is_erased(&self, reference: &Reference) -> bool {
        match reference.kind {
            RefKind::RetiredArgument => self.edges.rules.has(Rule::RetiredIntrinsics),
            RefKind::LifetimeMarker => self.edges.rules.has(Rule::LifetimeUpgrade),
            _ => self.edges.debug_info_stripped && self.module.is_debug_info(reference),
        }
    }

    fn run(&mut self, first: Step) {
        self.pending.push(first);
        while let Some((part, origin)) = self.pending.pop() {
            match part {
                Part::Type(ty) => self.enter_type(ty, origin),
                Part::Constant(constant) => self.enter_constant(constant, origin),
                Part::InMetadata(constant, place) => self.enter_leftover(constant, place, origin),
                Part::Node(node) => self.enter_node(node, origin),
            }
        }
    }

    /// Puts a step off until the end if it needs a rule that is off, unless this is the end.
    fn push_unless_hidden(&mut self, step: Step, hidden_by: Option<Rule>) {
        match hidden_by {
            Some(rule) if self.missing_rule.is_none() => self.hidden.push((step, rule)),
            _ => self.pending.push(step),
        }
    }

    /// `incorporateType` in LLVM.
    fn enter_type(&mut self, ty: TypeId, origin: TypeUse) {
        let types = &self.module.types;
        if !types[ty].holds_struct || self.types[ty] != TypeMark::Dropped {
            return;
        }
        self.types[ty] = match self.missing_rule {
            Some(rule) => TypeMark::Lost(origin, rule),
            None => TypeMark::Retained(origin),
        };
        let hidden_by = match types[ty].shape {
            Shape::Target { .. } => self.edges.rules.lacks(Rule::TargetTypeParameters),
            _ => None,
        };
        let as_child = TypeUse {
            parent: Some(ty),
            ..origin
        };
        for &child in types.children(ty).iter().rev() {
            self.push_unless_hidden((Part::Type(child), as_child), hidden_by);
        }
    }

    /// `incorporateValue` in LLVM.
    fn enter_constant(&mut self, id: ConstantId, origin: TypeUse) {
        let constants = &self.module.constants;
        let constant = &constants[id];
        // A global's type is found at its definition, if that is still there.
        let is_global = matches!(constant.form, Form::Global(_));
        if is_global || !constant.holds_struct || self.seen_constants[id] {
            return;
        }
        self.seen_constants[id] = true;
        for &operand in constants.operands(id).iter().rev() {
            self.pending.push((Part::Constant(operand), origin));
        }
        if let Form::Gep { source, .. } = constant.form {
            let hidden_by = behind_pointer(self.module, self.edges.rules);
            self.push_unless_hidden((Part::Type(source), origin), hidden_by);
        }
        self.pending.push((Part::Type(constant.ty), origin));
    }

    fn enter_leftover(&mut self, constant: ConstantId, place: Place, mut origin: TypeUse) {
        let leftovers = self
            .leftovers
            .get_or_insert_with(|| Leftovers::new(self.module, self.marks, self.edges.rules));
        match leftovers.get(constant, place) {
            Leftover::Itself => self.enter_constant(constant, origin),
            Leftover::ItsType => {
                origin.left_behind = true;
                self.enter_type(self.module.constants[constant].ty, origin);
            }
            Leftover::Nothing => {}
        }
    }

    /// `incorporateMDNode` in LLVM.
    fn enter_node(&mut self, node: NodeId, mut origin: TypeUse) {
        let module = self.module;
        let class = module.metadata[node].class;
        let is_stripped = class == NodeClass::Location && self.edges.debug_info_stripped;
        if is_stripped || self.seen_nodes[node] {
            return;
        }
        self.seen_nodes[node] = true;
        origin.node = Some(node);
        for &operand in module.metadata.operands(node).iter().rev() {
            let part = match operand {
                Operand::Node(child) if !self.seen_nodes[child] => Part::Node(child),
                Operand::Constant(constant) if module.constants[constant].holds_struct => {
                    Part::InMetadata(constant, Place::in_node(class))
                }
                _ => continue,
            };
            self.pending.push((part, origin));
        }
    }
}

/// The rule, if any, that would have to be on for the printer to look here.
pub fn hiding_rule(module: &Module, rules: RuleSet, reference: &Reference) -> Option<Rule> {
    // Where a debug intrinsic stays a call, its operands are `metadata` arguments.
    let is_in_record = reference.opcode == Opcode::DebugRecord || rules.has(Rule::DebugIntrinsicUpgrade);
    let debug_operand = |rule_for_records| {
        if is_in_record {
            rules.lacks(rule_for_records)
        } else {
            rules.lacks(Rule::MetadataArguments)
        }
    };
    match reference.kind {
        RefKind::Signature | RefKind::AliasType | RefKind::Allocated | RefKind::GepSource => {
            behind_pointer(module, rules)
        }
        RefKind::Attribute => rules
            .lacks(Rule::AttributeTypes)
            .or(behind_pointer(module, rules)),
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
fn behind_pointer(module: &Module, rules: RuleSet) -> Option<Rule> {
    match module.pointers {
        Pointers::Opaque | Pointers::Upgraded => rules.lacks(Rule::OpaquePointerTypes),
        Pointers::Typed | Pointers::Absent => None,
    }
}
