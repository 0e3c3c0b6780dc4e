//! What a linker sees of a module. See `Builder::addSymbol` in LLVM's IRSymtab.cpp.

use std::cell::OnceCell;

use super::archives::is_definition;
use crate::llvm::assembler::{self, AssemblerSymbol};
use crate::llvm::ir::{
    Bases, Flags, Label, Layout, Linkage, Module, Operand, Selection, Symbol, SymbolId, SymbolKind, Target,
};
use crate::resolve::{ForeignBinding, ForeignFile, ForeignState, ForeignSymbol};

/// Where an entry of a symbol table comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Global(SymbolId),
    Assembler,
}

/// Appends a module's symbols to those of its file, and returns what each of them is. A local is listed only if it
/// has a section or a comdat, through which a linker can keep it.
pub fn add_symbols(module: &Module, file: &mut ForeignFile) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut bases = Bases::new(module);
    let layout = OnceCell::new();
    for (id, symbol) in module.symbols.entries() {
        let base = match (symbol.kind, symbol.value) {
            (SymbolKind::Alias, Some(aliasee)) => bases.of(aliasee).unwrap_or(id),
            _ => id,
        };
        let base = &module.symbols[base];
        if !is_listed(module, symbol, base) {
            continue;
        }
        let mut foreign = foreign_symbol(module, symbol, base);
        if symbol.linkage == Linkage::Common {
            let layout = layout.get_or_init(|| Layout::new(module, true));
            let size = symbol.value_type.and_then(|ty| layout.size(ty)).unwrap_or(0);
            foreign.state = ForeignState::Common { size };
        }
        file.symbols.push(foreign);
        entries.push(Entry::Global(id));
    }
    for symbol in assembler_symbols(module) {
        file.symbols.push(from_assembler(module, &symbol));
        entries.push(Entry::Assembler);
    }
    file.dependent_libraries.extend(dependent_libraries(module));
    entries
}

/// The name by which other files know a global. A leading `\01` turns off the target's decoration; the result is
/// without decoration in either case.
pub fn linker_name<'a>(module: &Module, name: &'a [u8]) -> &'a [u8] {
    match name.strip_prefix(b"\x01") {
        Some(raw) => undecorated(module, raw).unwrap_or(name),
        None => name,
    }
}

/// The name that IR has for one in assembler text. `None` if it lacks the target's prefix.
pub fn undecorated<'a>(module: &Module, name: &'a [u8]) -> Option<&'a [u8]> {
    const PREFIXING_TARGETS: [&str; 4] = ["apple", "darwin", "i686-pc-windows", "i686-w64"];
    if PREFIXING_TARGETS
        .iter()
        .any(|target| module.triple.contains(target))
    {
        return name.strip_prefix(b"_");
    }
    Some(name)
}

/// Whether no other file can tell its copy from this one, so that a shared library need not export it: see
/// `GlobalValue::canBeOmittedFromSymbolTable`.
pub fn need_not_be_exported(symbol: &Symbol) -> bool {
    let is_writable = symbol.kind == SymbolKind::Variable && !symbol.flags.contains(Flags::CONSTANT);
    let has_no_identity = symbol.flags.contains(Flags::UNNAMED_ADDR)
        || (symbol.flags.contains(Flags::LOCAL_UNNAMED_ADDR) && !is_writable);
    symbol.linkage == Linkage::LinkOnceOdr && has_no_identity
}

/// `base` is the object that an alias points into, or else the symbol itself.
fn is_listed(module: &Module, symbol: &Symbol, base: &Symbol) -> bool {
    let is_for_llvm = module.names.of(symbol.label).starts_with(b"llvm.")
        || base
            .section
            .is_some_and(|section| module.names.get(section) == b"llvm.metadata");
    if is_for_llvm || symbol.linkage == Linkage::Appending {
        return false;
    }
    !is_local(symbol) || base.section.is_some() || base.comdat.is_some()
}

fn is_local(symbol: &Symbol) -> bool {
    symbol.linkage.is_local() || matches!(symbol.label, Label::Numbered(_))
}

fn foreign_symbol(module: &Module, symbol: &Symbol, base: &Symbol) -> ForeignSymbol {
    let name = linker_name(module, module.names.of(symbol.label));
    let mut foreign = ForeignSymbol::new(name, ForeignState::Undefined);
    foreign.binding = match symbol.linkage {
        _ if is_local(symbol) => ForeignBinding::Local,
        Linkage::Weak | Linkage::WeakOdr | Linkage::LinkOnce | Linkage::LinkOnceOdr | Linkage::ExternWeak => {
            ForeignBinding::Weak
        }
        _ => ForeignBinding::Global,
    };
    foreign.is_function = matches!(base.kind, SymbolKind::Function | SymbolKind::Ifunc);
    foreign.is_hidden = symbol.flags.contains(Flags::HIDDEN);
    if is_definition(symbol) {
        foreign.state = ForeignState::Defined;
        foreign.section = base.section.map(|section| module.names.get(section).to_vec());
        let comdat = base.comdat.map(|comdat| &module.comdats[comdat]);
        let comdat = comdat.filter(|comdat| comdat.selection != Selection::NoDeduplicate);
        foreign.group = comdat.map(|comdat| module.names.get(comdat.name).to_vec());
    }
    foreign
}

fn assembler_symbols(module: &Module) -> Vec<AssemblerSymbol<'_>> {
    let mut texts = module.assembly();
    texts.retain(|assembly| assembly.owner.is_none());
    assembler::symbols(texts.iter().map(|assembly| module.names.get(assembly.text)))
}

fn from_assembler(module: &Module, symbol: &AssemblerSymbol) -> ForeignSymbol {
    let state = match (symbol.common_size, symbol.section) {
        (Some(size), _) => ForeignState::Common { size },
        (None, Some(_)) => ForeignState::Defined,
        (None, None) => ForeignState::Undefined,
    };
    let name = undecorated(module, symbol.name).unwrap_or(symbol.name);
    let mut foreign = ForeignSymbol::new(name, state);
    if symbol.is_weak {
        foreign.binding = ForeignBinding::Weak;
    } else if symbol.is_defined() && !symbol.is_global {
        foreign.binding = ForeignBinding::Local;
    }
    foreign.is_function = symbol
        .section
        .is_some_and(|section| section.starts_with(b".text"));
    foreign.is_hidden = symbol.is_hidden;
    foreign.section = symbol.section.map(<[u8]>::to_vec);
    foreign
}

fn dependent_libraries(module: &Module) -> Vec<String> {
    let mut libraries = Vec::new();
    for list in &module.metadata.named {
        if module.names.get(list.name) != b"llvm.dependent-libraries" {
            continue;
        }
        for (_, reference) in module.references_in(list.references) {
            if let Target::Node(node) = reference.target()
                && let &[Operand::String(name)] = module.metadata.operands(node)
            {
                libraries.push(String::from_utf8_lossy(module.names.get(name)).into_owned());
            }
        }
    }
    libraries
}
