//! Arrays with appending linkage, such as `llvm.global_ctors`: every module adds its entries.
//!
//! Mirrors `IRLinker::linkAppendingVarProto` in LLVM's IRMover.cpp.

use foldhash::{HashMap, HashSet};

use super::mover::{Contents, Mover};
use super::translation::Translation;
use crate::base::Position;
use crate::diagnostic::{ArrayProperty, LinkConflict, LinkFindingKind};
use crate::llvm::ir::{
    ConstantId, Flags, Form, LinkReason, Linkage, LossReason, Module, ModuleBuilder, RefKind, Shape, Site,
    Symbol, SymbolId, Target, TypeId,
};
use crate::rules::Rule;

/// One module's entries of an array.
pub struct ArrayPart {
    module_index: usize,
    /// In the module's ids. An array of plain numbers or zeros lists none.
    entries: Vec<ConstantId>,
    len: u64,
    /// Where the module's initializer is.
    at: Position,
}

impl Mover<'_> {
    pub fn append(&mut self, id: SymbolId, rival: Option<SymbolId>) -> SymbolId {
        let (symbol, global) = self.prototype(id, LinkReason::Always);
        let linked = match rival {
            None => self.composite.add_visible(symbol, global),
            Some(rival) if self.composite.output.symbols[rival].linkage != Linkage::Appending => {
                self.composite.replace(rival, symbol, global);
                rival
            }
            Some(rival) => {
                self.composite.skip_suffix();
                self.record_loss(id, LossReason::Appended);
                self.check_arrays_agree(rival, &symbol);
                rival
            }
        };
        let part = self.array_part(id, linked);
        self.unsearched
            .push((Contents::Entries(part.entries.clone()), linked));
        self.composite.arrays.entry(linked).or_default().push(part);
        linked
    }

    fn array_part(&mut self, id: SymbolId, linked: SymbolId) -> ArrayPart {
        let module = self.module;
        let symbol = &module.symbols[id];
        let mut references = module.references_of(id);
        let at = match references.find(|(_, reference)| reference.kind == RefKind::Initializer) {
            Some((_, initializer)) => initializer.at,
            None => symbol.span.start,
        };
        let mut part = ArrayPart {
            module_index: self.translation.module_index,
            entries: Vec::new(),
            len: 0,
            at: self.translation.position(at),
        };
        if let Some(ty) = symbol.value_type
            && let Shape::Array(len) = module.types[ty].shape
        {
            part.len = len;
        }
        let Some(array) = symbol.value else { return part };
        let name = module.names.of(symbol.label);
        let has_keys = matches!(name, b"llvm.global_ctors" | b"llvm.global_dtors")
            && self.composite.rules.has(Rule::CtorKeys);
        for &entry in module.constants.operands(array) {
            if has_keys
                && let Some(key) = key_of(module, entry)
                && (!self.should_link(key, Some(linked)) || self.is_only_for_inlining(key))
            {
                part.len = part.len.saturating_sub(1);
            } else {
                part.entries.push(entry);
            }
        }
        part
    }

    fn check_arrays_agree(&mut self, rival: SymbolId, new: &Symbol) {
        let output = &self.composite.output;
        if let Some(property) = first_difference(output, &output.symbols[rival], new) {
            let kind = LinkFindingKind::Conflict(LinkConflict::AppendingArray(property));
            let name = output.symbol_name(rival);
            let first = self.composite.globals[rival].module_index;
            self.composite.report(kind, name, first, new.span.start);
        }
    }
}

/// The third field of a constructor's entry, if that is a global.
fn key_of(module: &Module, entry: ConstantId) -> Option<SymbolId> {
    let constants = &module.constants;
    let &key = constants.operands(entry).get(2)?;
    constants.as_global(constants.strip_pointer_casts(key))
}

fn first_difference(output: &Module, old: &Symbol, new: &Symbol) -> Option<ArrayProperty> {
    let compared = Flags::CONSTANT | Flags::HIDDEN | Flags::PROTECTED | Flags::UNNAMED_ADDR;
    if element_type(output, old) != element_type(output, new) {
        Some(ArrayProperty::ElementType)
    } else if old.flags & compared != new.flags & compared {
        Some(ArrayProperty::Flags)
    } else if old.align != new.align {
        Some(ArrayProperty::Alignment)
    } else if old.section != new.section {
        Some(ArrayProperty::Section)
    } else if old.address_space != new.address_space {
        Some(ArrayProperty::AddressSpace)
    } else {
        None
    }
}

fn element_type(output: &Module, array: &Symbol) -> Option<TypeId> {
    output.types.element(array.value_type?, 0)
}

/// Gives a linked array its type, its initializer and its references, each at the place in its own module.
pub fn concatenate(
    output: &mut ModuleBuilder,
    array: SymbolId,
    parts: &[ArrayPart],
    translations: &[Translation],
) {
    let Some(element) = element_type(output, &output.symbols[array]) else {
        return;
    };
    let Some(first_part) = parts.first() else { return };
    let mut len = 0u64;
    let mut entries = Vec::new();
    let mut positions = FirstPositions::default();
    for part in parts {
        len = len.saturating_add(part.len);
        for &entry in &part.entries {
            let entry = translations[part.module_index].constant(entry);
            entries.push(entry);
            positions.add(output, entry, part.at);
        }
    }
    let ty = output.intern_type(Shape::Array(len), &[element]);
    let value = output.intern_constant(ty, Form::Aggregate, &entries);

    let start = output.symbols[array].span.start;
    output.begin_references();
    output.record_type(Site::new(RefKind::VariableType, start), ty);
    output.record_constant(Site::new(RefKind::Initializer, first_part.at), value);
    for reference in output.recorded_mut() {
        if let Target::Symbol(symbol) = reference.target()
            && let Some(&at) = positions.of_symbols.get(&symbol)
        {
            reference.at = at;
        }
    }
    let header = output.end_references();

    let symbol = &mut output.symbols[array];
    symbol.value_type = Some(ty);
    symbol.value = Some(value);
    symbol.header = header;
}

/// For each global in some entries, the position of the first entry that has it.
#[derive(Default)]
struct FirstPositions {
    of_symbols: HashMap<SymbolId, Position>,
    seen: HashSet<ConstantId>,
}

impl FirstPositions {
    fn add(&mut self, output: &Module, entry: ConstantId, at: Position) {
        let mut pending = vec![entry];
        while let Some(constant) = pending.pop() {
            if let Some(symbol) = output.constants.as_global(constant) {
                self.of_symbols.entry(symbol).or_insert(at);
            } else if self.seen.insert(constant) {
                pending.extend(output.constants.operands(constant));
            }
        }
    }
}
