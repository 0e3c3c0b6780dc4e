//! Functions whose objects disagree on the signature. wasm-ld keeps a variant of the name for each signature, and
//! makes all but one a stub that traps. See `getFunctionVariant` and `handleSymbolVariants` in lld's
//! wasm/SymbolTable.cpp.

use foldhash::{HashMap, HashSet};

use crate::liveness::RelocationKind;
use crate::native::model::{
    Binding, Definition, FileId, FileSymbol, GlobalId, Home, Resolution, SymbolIndex,
};
use crate::native::resolver::Taken;

/// What becomes of one name.
pub struct Verdict {
    pub global: GlobalId,
    /// That of the first variant which has one, even if it is weak and a later one is not.
    pub definition: FileSymbol,
    /// The symbols that stand for a stub.
    pub trapped: Vec<FileSymbol>,
    /// Whether the name itself stands for a stub, so that exporting it keeps nothing.
    pub is_name_trapped: bool,
}

/// In the order in which the linker meets the names.
pub fn settle(resolution: &Resolution, trail: &[Taken]) -> Vec<Verdict> {
    let disputed = trail
        .iter()
        .filter(|taken| differs_from_definition(resolution, taken));
    let disputed: Vec<GlobalId> = disputed.map(|taken| taken.global).collect();
    let mut histories: HashMap<GlobalId, Vec<Taken>> =
        disputed.iter().map(|&global| (global, Vec::new())).collect();
    for taken in trail {
        if let Some(history) = histories.get_mut(&taken.global) {
            history.push(*taken);
        }
    }
    let mut calls = Calls::default();
    let histories = disputed.iter().filter_map(|global| histories.remove(global));
    histories
        .filter_map(|history| replay(resolution, &history, &mut calls))
        .collect()
}

fn signature(resolution: &Resolution, symbol: FileSymbol) -> Option<&[u8]> {
    let object = resolution.object(symbol.file);
    Some(object.text(object.decoder.signature(symbol.symbol)?))
}

fn differs_from_definition(resolution: &Resolution, taken: &Taken) -> bool {
    let Definition::Object(definition) = resolution.globals[taken.global].definition else {
        return false;
    };
    let both = signature(resolution, taken.symbol).zip(signature(resolution, definition));
    both.is_some_and(|(expected, defined)| expected != defined)
}

/// One signature of a name, with the symbols that are bound to it.
#[derive(Default)]
struct Variant<'a> {
    /// Until it is called or defined, it gives way to any.
    signature: Option<&'a [u8]>,
    definition: Option<FileSymbol>,
    symbols: Vec<FileSymbol>,
}

/// Which variant a symbol gets depends on those before it.
fn replay(resolution: &Resolution, history: &[Taken], calls: &mut Calls) -> Option<Verdict> {
    let is_weak = |symbol| resolution.symbol(symbol).binding == Binding::Weak;
    let mut variants = vec![Variant::default()];
    // The variant that the symbol table holds.
    let mut primary = 0;
    for taken in history {
        let symbol = taken.symbol;
        let defines = is_definition(resolution, symbol);
        // A name that is on offer has no signature, and a reference is not compared with what it loads.
        if taken.was_lazy {
            variants[primary].signature = None;
        }
        let insists = defines || !taken.was_lazy && calls.is_called(resolution, symbol);
        let wanted = signature(resolution, symbol).filter(|_| insists);
        let count = variants.len();
        let chosen = if wanted.is_none() || variants[primary].signature.is_none() {
            primary
        } else {
            variants
                .iter()
                .position(|variant| variant.signature == wanted)
                .unwrap_or(count)
        };
        if chosen == count {
            variants.push(Variant::default());
        }
        if defines {
            let present = variants[primary].definition;
            if chosen == count || present.is_none_or(|present| is_weak(present) && !is_weak(symbol)) {
                variants[chosen].definition = Some(symbol);
            }
            primary = chosen;
        }
        let variant = &mut variants[chosen];
        variant.signature = wanted.or(variant.signature);
        variant.symbols.push(symbol);
    }
    let real = variants.iter().position(|variant| variant.definition.is_some())?;
    Some(Verdict {
        global: history[0].global,
        definition: variants.remove(real).definition?,
        trapped: variants.into_iter().flat_map(|variant| variant.symbols).collect(),
        is_name_trapped: primary != real,
    })
}

fn is_definition(resolution: &Resolution, symbol: FileSymbol) -> bool {
    let file = &resolution.files[symbol.file];
    matches!(resolution.symbol(symbol).home, Home::Section(section) if !file.is_discarded(section))
}

/// For each file that was asked about, the symbols that it calls, even from code that is removed.
#[derive(Default)]
struct Calls(HashMap<FileId, HashSet<SymbolIndex>>);

impl Calls {
    fn is_called(&mut self, resolution: &Resolution, symbol: FileSymbol) -> bool {
        let called = self.0.entry(symbol.file).or_insert_with(|| {
            let object = resolution.object(symbol.file);
            let mut relocations = Vec::new();
            for section in object.sections.ids() {
                // The relocations of WebAssembly were checked as the object was read.
                let _ = object.decoder.relocations(object, section, &mut relocations);
            }
            let calls = relocations
                .iter()
                .filter(|relocation| relocation.kind == RelocationKind::Call);
            calls.map(|relocation| relocation.symbol).collect()
        });
        called.contains(&symbol.symbol)
    }
}
