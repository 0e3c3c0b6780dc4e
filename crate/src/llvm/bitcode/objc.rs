//! Before LLVM 8, Objective-C's reference counting called runtime functions by name. LLVM's reader
//! turns those calls into intrinsics, after which nothing keeps the declarations. See
//! `UpgradeARCRuntime` in LLVM's AutoUpgrade.cpp.

use foldhash::HashMap;

use crate::llvm::ir::{Flags, Label, Module, ModuleBuilder, Primitive, Shape, Symbol, SymbolId, SymbolKind};

/// Modules of that time have this named list; later ones have a module flag.
const MARKER: &[u8] = b"clang.arc.retainAutoreleasedReturnValueMarker";

/// Each `objc_NAME` becomes `llvm.objc.NAME`, with dots for underscores.
const RUNTIME: &str = "autorelease autoreleasePoolPop autoreleasePoolPush autoreleaseReturnValue copyWeak \
    destroyWeak initWeak loadWeak loadWeakRetained moveWeak release retain retainAutorelease \
    retainAutoreleaseReturnValue retainAutoreleasedReturnValue retainBlock storeStrong storeWeak \
    unsafeClaimAutoreleasedReturnValue retainedObject unretainedObject unretainedPointer retain_autorelease \
    sync_enter sync_exit arc_annotation_topdown_bbstart arc_annotation_topdown_bbend \
    arc_annotation_bottomup_bbstart arc_annotation_bottomup_bbend";

/// Declares the intrinsics, and says which one takes the direct calls of each function.
pub fn upgrade(module: &mut ModuleBuilder) -> HashMap<SymbolId, SymbolId> {
    let mut redirects = HashMap::default();
    redirect(module, "clang.arc.use", "clang.arc.use", &mut redirects);
    let has_marker = module
        .metadata
        .named
        .iter()
        .any(|list| module.names.get(list.name) == MARKER);
    if has_marker {
        for name in RUNTIME.split_whitespace() {
            redirect(module, &format!("objc_{name}"), name, &mut redirects);
        }
    }
    redirects
}

/// Sends the calls of `function_name`, if the module has it, to the intrinsic for `name`.
fn redirect(
    module: &mut ModuleBuilder,
    function_name: &str,
    name: &str,
    redirects: &mut HashMap<SymbolId, SymbolId>,
) {
    let Some(function) = module.special_symbol(function_name) else {
        return;
    };
    if !fits_intrinsic(module, &module.symbols[function], name) {
        return;
    }
    let intrinsic_name = format!("llvm.objc.{}", name.replace('_', "."));
    let intrinsic = match module.special_symbol(&intrinsic_name) {
        Some(intrinsic) => intrinsic,
        None => declare(module, &intrinsic_name, function),
    };
    redirects.insert(function, intrinsic);
}

/// Whether the function's arguments and result can be cast to the intrinsic's.
fn fits_intrinsic(module: &Module, function: &Symbol, name: &str) -> bool {
    let (SymbolKind::Function, Some(signature)) = (function.kind, function.value_type) else {
        return false;
    };
    let Some((&result, parameters)) = module.types.children(signature).split_first() else {
        return false;
    };
    let result_fits = match module.types[result].shape {
        Shape::Pointer(_) | Shape::Primitive(Primitive::Void) => true,
        _ => name.starts_with("sync"),
    };
    let takes_pointers = parameters
        .iter()
        .all(|&ty| matches!(module.types[ty].shape, Shape::Pointer(_)));
    result_fits && takes_pointers
}

fn declare(module: &mut ModuleBuilder, name: &str, like: SymbolId) -> SymbolId {
    let label = Label::Named(module.names.intern(name.as_bytes()));
    let Symbol { span, value_type, .. } = module.symbols[like];
    module.add_symbol(Symbol {
        flags: Flags::DECLARATION,
        value_type,
        ..Symbol::new(label, SymbolKind::Function, span)
    })
}
