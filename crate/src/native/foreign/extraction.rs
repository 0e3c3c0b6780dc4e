//! The archive members that are needed although no symbol table asks for them.

use bytes::Bytes;

use crate::base::Format;
use crate::diagnostic::Result;
use crate::liveness::LinkerRoot;
use crate::native::Wishes;
use crate::native::model::{
    Asker, Binding, Definition, FileSymbol, Home, Resolution, Root, SectionFlags, SymbolFlags, Target,
};
use crate::native::resolver::Resolver;

/// How the names end that rustc's allocator shim forwards to, each with the name that the shim defines.
const ALLOCATOR_FUNCTIONS: [(&str, &str); 7] = [
    ("__rdl_alloc", "__rust_alloc"),
    ("__rdl_dealloc", "__rust_dealloc"),
    ("__rdl_realloc", "__rust_realloc"),
    ("__rdl_alloc_zeroed", "__rust_alloc_zeroed"),
    ("__rdl_oom", "__rust_alloc_error_handler"),
    ("__rdl_alloc_error_handler", "__rust_alloc_error_handler"),
    ("__rg_oom", "__rust_alloc_error_handler"),
];

/// Bitcode cannot be added once the rest is compiled, so lld takes all that the code generator may call. See
/// `handleLibcall` in its ELF/Driver.cpp.
pub fn extract_runtime_calls(resolver: &mut Resolver) {
    let resolution = resolver.resolution();
    let is_bitcode = |&file| resolution.object(file).format == Format::Bitcode;
    if !resolution.load_order.iter().any(is_bitcode) {
        return;
    }
    let mut names = Vec::new();
    for global in resolution.globals.iter() {
        if let Definition::Lazy(symbol) = global.definition
            && resolution
                .symbol(symbol)
                .flags
                .contains(SymbolFlags::RUNTIME_CALL)
        {
            names.push(global.name.clone());
        }
    }
    for name in names {
        extract(resolver, &name);
    }
}

/// Machine code is taken only after compiling, for the calls that have come about.
pub fn extract_generated_calls(resolver: &mut Resolver, wishes: &Wishes) -> Result<()> {
    let resolution = resolver.resolution();
    if resolution
        .files
        .iter()
        .all(|file| file.is_loaded() || file.object().format == Format::Bitcode)
    {
        return Ok(());
    }
    let mut names = Vec::new();
    for &file in &resolution.load_order {
        if resolution.object(file).format == Format::Bitcode {
            names.extend(wishes.bitcode.generated_calls(&resolution.files[file].input)?);
        }
    }
    for name in names {
        extract(resolver, &name);
    }
    Ok(())
}

fn extract(resolver: &mut Resolver, name: &[u8]) {
    let resolution = resolver.resolution();
    let definition = resolution
        .find(name)
        .map(|global| resolution.globals[global].definition);
    if matches!(definition, Some(Definition::Lazy(_))) {
        resolver.need(name, Asker::Runtime);
    }
}

/// What the objects keep that rustc writes for a link: the `#[used]` statics of its libraries, and the functions
/// behind its allocator shim. A recorded link has those objects.
pub fn extract_for_rustc(resolver: &mut Resolver, wishes: &Wishes) -> Vec<Root> {
    let mut roots = Vec::new();
    if wishes.is_recorded {
        return roots;
    }
    for find in [used_statics, allocator_functions] {
        for (name, reason) in find(resolver.resolution()) {
            roots.push(Root {
                target: Target::Global(resolver.need(&name, Asker::Rustc)),
                reason,
                line: None,
            });
        }
    }
    roots
}

fn used_statics(resolution: &Resolution) -> Vec<(Bytes, LinkerRoot)> {
    let mut names = Vec::new();
    for global in resolution.globals.iter() {
        if let Definition::Lazy(symbol) = global.definition
            && is_used_static(resolution, symbol)
        {
            names.push((global.name.clone(), LinkerRoot::UsedStatic));
        }
    }
    names
}

fn is_used_static(resolution: &Resolution, symbol: FileSymbol) -> bool {
    let file = &resolution.files[symbol.file];
    let symbol = resolution.symbol(symbol);
    let Home::Section(section) = symbol.home else {
        return false;
    };
    let flags = file.object().sections[section].flags;
    let is_used = symbol.flags.contains(SymbolFlags::NO_STRIP)
        || flags.intersects(SectionFlags::RETAIN | SectionFlags::RESERVED);
    is_used
        && symbol.binding == Binding::Global
        && !flags.contains(SectionFlags::CODE)
        && file
            .input
            .archive()
            .is_some_and(|archive| archive.ends_with(".rlib"))
}

/// Those whose entry point is needed, and has no definition.
fn allocator_functions(resolution: &Resolution) -> Vec<(Bytes, LinkerRoot)> {
    let mut missing = Vec::new();
    for global in resolution
        .globals
        .iter()
        .filter(|global| global.definition == Definition::Undefined)
    {
        let is_it = |(_, entry): &&(&str, &str)| global.name.ends_with(entry.as_bytes());
        missing.extend(
            ALLOCATOR_FUNCTIONS
                .iter()
                .filter(is_it)
                .map(|&(function, _)| function),
        );
    }
    let mut names = Vec::new();
    for global in resolution.globals.iter() {
        let is_defined = matches!(global.definition, Definition::Object(_) | Definition::Lazy(_));
        if is_defined
            && missing
                .iter()
                .any(|function| global.name.ends_with(function.as_bytes()))
        {
            names.push((global.name.clone(), LinkerRoot::Allocator));
        }
    }
    names
}
