//! The symbols of the IR that link-time optimisation must leave visible. See `VisibleToRegularObj` in lld's
//! ELF/LTO.cpp, and `Symbol::isUsed` in LLVM's IRSymtab.h.

use super::MixedProgram;
use crate::liveness::{ItemId, LinkerRoot};
use crate::llvm::ir::SymbolId;
use crate::llvm::link::Entry;
use crate::llvm::neutral::symbol_id;
use crate::native::model::{Definition, GlobalFlags, GlobalId, Holder, Home, SymbolFlags, Target};

/// What stays for the sake of code that has no references yet.
pub fn hidden_roots(program: &MixedProgram) -> Vec<(ItemId, LinkerRoot)> {
    let link = &program.native.link;
    let resolution = &link.resolution;
    let mut roots = Vec::new();
    for stand_in in program.bitcode.loaded_symbols(link) {
        let Some(global) = resolution.files[stand_in.file].global(stand_in.symbol) else {
            continue;
        };
        let symbol = resolution.symbol(stand_in);
        let is_in_assembler = matches!(program.bitcode.entry(stand_in), Some((_, Entry::Assembler)));
        let (target, reason) = if is_in_assembler && symbol.home == Home::Undefined {
            (resolution.globals[global].redirect, LinkerRoot::NamedInAssembler)
        } else if symbol.flags.contains(SymbolFlags::RUNTIME_CALL) && resolution.is_winner(stand_in) {
            (global, LinkerRoot::RuntimeCall)
        } else {
            continue;
        };
        if !matches!(
            resolution.globals[target].definition,
            Definition::Undefined | Definition::Lazy(_)
        ) {
            roots.extend(
                program
                    .items
                    .of_global(&program.native, target)
                    .map(|item| (item, reason)),
            );
        }
    }
    roots.extend(
        program
            .ambient_calls
            .iter()
            .map(|&item| (item, LinkerRoot::RuntimeCall)),
    );
    roots
}

/// `roots` are those beside the link's own.
pub fn visible_symbols(program: &MixedProgram, roots: impl Iterator<Item = ItemId>) -> Vec<SymbolId> {
    let native = &*program.native;
    let link = &native.link;
    let mut globals: Vec<GlobalId> = Vec::new();
    for (id, global) in link.resolution.globals.entries() {
        if global.flags.contains(GlobalFlags::IN_MACHINE_CODE) {
            globals.push(id);
        }
        if global.redirect != id {
            globals.extend([id, global.redirect]);
        }
    }
    // A section is no reason: `KEEP` acts only on what has been compiled.
    for root in &link.roots {
        if let Target::Global(global) = root.target {
            globals.push(global);
        }
    }

    let mut on_linker_side: Vec<ItemId> = globals
        .iter()
        .filter_map(|&global| native.items.of_global(global))
        .collect();
    for tie in link
        .ties
        .iter()
        .filter(|tie| matches!(tie.holder, Holder::Global(_)))
    {
        match tie.target {
            Target::Global(global) => on_linker_side.extend(native.items.of_global(global)),
            Target::Section(file, section) => {
                on_linker_side.extend(native.items.in_section(file, section).ids::<ItemId>())
            }
            Target::Symbol(_) | Target::At(..) => {}
        }
    }

    let items = on_linker_side
        .into_iter()
        .filter_map(|item| program.items.of_native(item));
    let in_ir = items.chain(roots).filter_map(|item| program.ir_item(item));
    let mut visible: Vec<SymbolId> = in_ir.map(symbol_id).collect();
    visible.sort_unstable();
    visible.dedup();
    visible
}
