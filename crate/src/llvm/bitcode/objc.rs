//! Before LLVM 8, Objective-C's reference counting called runtime functions by name. LLVM's reader
//! turns those calls into intrinsics, after which nothing keeps the declarations.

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
pub fn upgrade(graph: &mut ModuleBuilder) -> HashMap<SymbolId, SymbolId> {
    let mut names = vec![("clang.arc.use".to_owned(), "clang.arc.use")];
    if graph
        .metadata
        .named
        .iter()
        .any(|list| graph.names.get(list.name) == MARKER)
    {
        names.extend(
            RUNTIME
                .split_whitespace()
                .map(|name| (format!("objc_{name}"), name)),
        );
    }
    let mut redirects = HashMap::default();
    for (old_name, name) in names {
        let old = graph.special_symbol(&old_name);
        if let Some(old) = old.filter(|&old| fits(graph, &graph.symbols[old], name)) {
            let intrinsic = format!("llvm.objc.{}", name.replace('_', "."));
            let new = graph
                .special_symbol(&intrinsic)
                .unwrap_or_else(|| declare(graph, &intrinsic, old));
            redirects.insert(old, new);
        }
    }
    redirects
}

/// Whether the function's arguments and result can be cast to the intrinsic's.
fn fits(graph: &Module, function: &Symbol, name: &str) -> bool {
    let signature = function
        .value_type
        .filter(|_| function.kind == SymbolKind::Function);
    let Some([result, parameters @ ..]) = signature.map(|ty| graph.types.children(ty)) else {
        return false;
    };
    let result_fits = match graph.types[*result].shape {
        Shape::Pointer(_) | Shape::Primitive(Primitive::Void) => true,
        _ => name.starts_with("sync"),
    };
    result_fits
        && parameters
            .iter()
            .all(|&ty| matches!(graph.types[ty].shape, Shape::Pointer(_)))
}

fn declare(graph: &mut ModuleBuilder, name: &str, like: SymbolId) -> SymbolId {
    let label = Label::Named(graph.names.intern(name.as_bytes()));
    let Symbol { span, value_type, .. } = graph.symbols[like];
    graph.add_symbol(Symbol {
        flags: Flags::DECLARATION,
        value_type,
        ..Symbol::new(label, SymbolKind::Function, span)
    })
}
