//! Calls that expect another signature than the definition has. wasm-ld sends each to a stub that traps, so the
//! call does not keep the definition. See `getFunctionVariant` in lld's wasm/SymbolTable.cpp.

use foldhash::{HashMap, HashSet};

use crate::liveness::RelocationKind;
use crate::native::model::{Definition, FileId, FileSymbol, GlobalId, Home, Resolution, SymbolIndex};
use crate::native::resolver::Taken;

/// The symbols that stand for a stub, in the order in which the linker meets them.
pub fn mismatched(resolution: &Resolution, trail: &[Taken]) -> Vec<FileSymbol> {
    let mut histories: HashMap<GlobalId, Vec<Taken>> = HashMap::default();
    let disputed: Vec<GlobalId> = trail
        .iter()
        .filter(|taken| differs_from_definition(resolution, taken))
        .map(|taken| taken.global)
        .collect();
    histories.extend(disputed.iter().map(|&global| (global, Vec::new())));
    for taken in trail {
        if let Some(history) = histories.get_mut(&taken.global) {
            history.push(*taken);
        }
    }
    let mut calls = Calls::default();
    let histories = disputed.iter().filter_map(|global| histories.remove(global));
    histories
        .flat_map(|history| replay(resolution, &history, &mut calls))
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
struct Variant<'a> {
    signature: &'a [u8],
    /// Until it is called or defined, its signature gives way to any other.
    is_settled: bool,
    is_defined: bool,
    users: Vec<FileSymbol>,
}

/// Which variant a symbol gets depends on those before it.
fn replay(resolution: &Resolution, history: &[Taken], calls: &mut Calls) -> Vec<FileSymbol> {
    let mut variants: Vec<Variant> = Vec::new();
    // The variant that the symbol table holds.
    let mut primary = 0;
    for taken in history {
        let Some(signature) = signature(resolution, taken.symbol) else {
            continue;
        };
        let is_definition = is_definition(resolution, taken.symbol);
        // A reference that meets a lazy name is not compared with the definition that it loads.
        let insists = is_definition || !taken.was_lazy && calls.is_called(resolution, taken.symbol);
        let new = || Variant {
            signature,
            is_settled: false,
            is_defined: false,
            users: Vec::new(),
        };
        if variants.is_empty() {
            variants.push(new());
        }
        let mut chosen = primary;
        if insists && variants[primary].is_settled && !taken.was_lazy {
            let same = variants.iter().position(|variant| variant.signature == signature);
            chosen = same.unwrap_or(variants.len());
            if same.is_none() {
                variants.push(new());
            }
        }
        let variant = &mut variants[chosen];
        if insists {
            variant.signature = signature;
            variant.is_settled = true;
        }
        if is_definition {
            variant.is_defined = true;
            primary = chosen;
        } else {
            variant.users.push(taken.symbol);
        }
    }
    let stubs = variants.into_iter().filter(|variant| !variant.is_defined);
    stubs.flat_map(|variant| variant.users).collect()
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
