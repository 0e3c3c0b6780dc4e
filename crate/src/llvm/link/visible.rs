//! The structs of a module that the linker knows of before it has linked any body.

use crate::base::{Format, Table};
use crate::llvm::ir::{
    ConstantId, Form, Module, NodeId, Operand, RefKind, Reference, StructId, Target, TypeId,
};
use crate::rules::{Rule, RuleSet};

/// A bitcode reader lists its type table. Otherwise the linker walks the module: with `reader-types` off, as if
/// no body had been read.
pub fn visible_structs(module: &Module, rules: RuleSet) -> Vec<StructId> {
    let sees_bodies = rules.has(Rule::ReaderTypes);
    if module.types.structs.is_empty() || (sees_bodies && module.sources[0].format == Format::Bitcode) {
        return module.types.structs.ids().collect();
    }
    let of_symbols = module.symbols.iter().flat_map(|symbol| {
        [
            Some(symbol.header),
            symbol.code().map(|code| code.references).filter(|_| sees_bodies),
        ]
    });
    let runs = of_symbols
        .flatten()
        .chain(module.metadata.named.iter().map(|list| list.references));
    let references = runs
        .flat_map(|run| module.references_in(run))
        .map(|(_, reference)| reference);

    let mut types = Table::<TypeId, bool>::filled(false, module.types.count());
    let mut constants = Table::<ConstantId, bool>::filled(false, module.constants.count());
    let mut nodes = Table::<NodeId, bool>::filled(!module.metadata.holds_struct(), module.metadata.count());
    let (mut found, mut pending) = (Vec::new(), Vec::new());
    for reference in references.filter(|reference| is_searched(reference)) {
        pending.push(reference.target());
        while let Some(target) = pending.pop() {
            match target {
                Target::Type(ty) if !std::mem::replace(&mut types[ty], true) => {
                    found.extend(module.types.as_struct(ty));
                    pending.extend(
                        module
                            .types
                            .children(ty)
                            .iter()
                            .rev()
                            .map(|&child| Target::Type(child)),
                    );
                }
                Target::Constant(id) if !std::mem::replace(&mut constants[id], true) => {
                    pending.extend(
                        module
                            .constants
                            .operands(id)
                            .iter()
                            .map(|&operand| Target::Constant(operand)),
                    );
                    if let Form::Gep { source, .. } = module.constants[id].form {
                        pending.push(Target::Type(source));
                    }
                    pending.push(Target::Type(module.constants[id].ty));
                }
                Target::Node(node) if !std::mem::replace(&mut nodes[node], true) => {
                    pending.extend(module.metadata.operands(node).iter().filter_map(
                        |&operand| match operand {
                            Operand::Node(child) => Some(Target::Node(child)),
                            Operand::Constant(constant) => Some(Target::Constant(constant)),
                            _ => None,
                        },
                    ));
                }
                _ => {}
            }
        }
    }
    found
}

/// No version of LLVM looks for types in the other places.
fn is_searched(reference: &Reference) -> bool {
    use RefKind::{DebugLocation, GlobalAttachment, Resolver, VariableAttribute};
    !matches!(
        reference.kind,
        GlobalAttachment | DebugLocation | Resolver | VariableAttribute
    )
}
