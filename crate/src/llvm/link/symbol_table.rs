//! What a linker sees of a module. See `Builder::addSymbol` in LLVM's IRSymtab.cpp.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::archives::is_definition;
use crate::base::Table;
use crate::llvm::assembler::{self, AssemblerSymbol};
use crate::llvm::ir::{
    Bases, Flags, Label, Layout, Linkage, Module, Operand, Selection, Symbol, SymbolId, SymbolKind, Target,
};
use crate::resolve::{ForeignBinding, ForeignFile, ForeignFlags, ForeignState, ForeignSymbol};

/// Where an entry of a symbol table comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Global(SymbolId),
    Assembler,
}

/// Appends a module's symbols to those of its file, and returns what each of them is. A local is listed only if the
/// linker has something to say about it.
pub fn add_symbols(module: &Module, runtime_calls: &HashSet<Vec<u8>>, file: &mut ForeignFile) -> Vec<Entry> {
    let bases = bases(module);
    let roles = roles(module);
    let mut is_aliased = Table::filled(false, module.symbols.len());
    for (id, &base) in bases.entries() {
        is_aliased[base] |= base != id;
    }

    let layout = OnceCell::new();
    let mut entries = Vec::new();
    let mut indexes = Table::filled(None, module.symbols.len());
    for (id, symbol) in module.symbols.entries() {
        let base = &module.symbols[bases[id]];
        let is_notable = base.section.is_some()
            || base.comdat.is_some()
            || is_aliased[bases[id]]
            || roles[id].contains(ForeignFlags::CONSTRUCTOR);
        if is_for_llvm(module, symbol) || is_local(symbol) && !is_notable {
            continue;
        }
        let mut foreign = foreign_symbol(module, symbol, base);
        foreign.flags |= roles[id];
        if !is_local(symbol) && runtime_calls.contains(&foreign.name) {
            foreign.flags |= ForeignFlags::RUNTIME_CALL;
        }
        if symbol.linkage == Linkage::Common {
            let layout = layout.get_or_init(|| Layout::new(module, true));
            let size = symbol.value_type.and_then(|ty| layout.size(ty)).unwrap_or(0);
            foreign.state = ForeignState::Common { size };
        }
        indexes[id] = Some(file.symbols.len());
        file.symbols.push(foreign);
        entries.push(Entry::Global(id));
    }
    for (id, &base) in bases.entries().filter(|&(id, &base)| id != base) {
        if let Some(index) = indexes[id] {
            file.symbols[index].base = indexes[base];
        }
    }

    for symbol in assembler_symbols(module) {
        file.symbols.push(from_assembler(module, &symbol));
        entries.push(Entry::Assembler);
    }
    file.dependent_libraries.extend(dependent_libraries(module));
    entries
}

/// For an alias the object that it points into, and for any other symbol itself.
pub fn bases(module: &Module) -> Table<SymbolId, SymbolId> {
    let mut bases = Bases::new(module);
    let base_of = |(id, symbol): (SymbolId, &Symbol)| match (symbol.kind, symbol.value) {
        (SymbolKind::Alias, Some(aliasee)) => bases.of(aliasee).unwrap_or(id),
        _ => id,
    };
    module.symbols.entries().map(base_of).collect()
}

/// What LLVM's lists say about each symbol.
fn roles(module: &Module) -> Table<SymbolId, ForeignFlags> {
    let mut roles = Table::filled(ForeignFlags::empty(), module.symbols.len());
    for id in module.listed_in("llvm.used") {
        roles[id] |= ForeignFlags::USED | ForeignFlags::RETAINED;
    }
    for id in module.listed_in("llvm.compiler.used") {
        roles[id] |= ForeignFlags::USED;
    }
    let constructors = module.special_symbol("llvm.global_ctors");
    for (_, reference) in constructors
        .into_iter()
        .flat_map(|list| module.references_of(list))
    {
        if let Target::Symbol(id) = reference.target()
            && module.symbols[id].kind == SymbolKind::Function
        {
            roles[id] |= ForeignFlags::CONSTRUCTOR;
        }
    }
    roles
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
fn need_not_be_exported(symbol: &Symbol) -> bool {
    let is_writable = symbol.kind == SymbolKind::Variable && !symbol.flags.contains(Flags::CONSTANT);
    let has_no_identity = symbol.flags.contains(Flags::UNNAMED_ADDR)
        || (symbol.flags.contains(Flags::LOCAL_UNNAMED_ADDR) && !is_writable);
    symbol.linkage == Linkage::LinkOnceOdr && has_no_identity
}

fn is_for_llvm(module: &Module, symbol: &Symbol) -> bool {
    let section = symbol.section.map(|section| module.names.get(section));
    module.names.of(symbol.label).starts_with(b"llvm.")
        || section == Some(b"llvm.metadata")
        || symbol.linkage == Linkage::Appending
}

fn is_local(symbol: &Symbol) -> bool {
    symbol.linkage.is_local() || matches!(symbol.label, Label::Numbered(_))
}

/// `base` is the object that an alias points into, or else the symbol itself.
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
    let flags = &mut foreign.flags;
    let is_function = matches!(base.kind, SymbolKind::Function | SymbolKind::Ifunc);
    flags.set(ForeignFlags::FUNCTION, is_function);
    flags.set(ForeignFlags::CONSTANT, base.flags.contains(Flags::CONSTANT));
    flags.set(
        ForeignFlags::ZEROED,
        base.value
            .is_some_and(|value| module.constants.are_zero(&[value])),
    );
    flags.set(ForeignFlags::HIDDEN, symbol.flags.contains(Flags::HIDDEN));
    flags.set(ForeignFlags::OMITTABLE, need_not_be_exported(symbol));
    if !is_definition(symbol) {
        return foreign;
    }
    foreign.state = ForeignState::Defined;
    foreign.section = base.section.map(|section| module.names.get(section).to_vec());
    if let Some(comdat) = base.comdat.map(|comdat| &module.comdats[comdat]) {
        flags.set(
            ForeignFlags::NO_DEDUPLICATE,
            comdat.selection == Selection::NoDeduplicate,
        );
        foreign.group = Some(module.names.get(comdat.name).to_vec());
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
    let is_in_code = symbol
        .section
        .is_some_and(|section| section.starts_with(b".text"));
    foreign.flags = ForeignFlags::LABEL;
    foreign.flags.set(ForeignFlags::FUNCTION, is_in_code);
    foreign.flags.set(ForeignFlags::HIDDEN, symbol.is_hidden);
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
