//! What wasm-ld keeps without a reference. See `MarkLive::run` in lld's wasm/MarkLive.cpp.

use foldhash::HashSet;

use crate::liveness::{LinkerRoot, TieKind};
use crate::native::Wishes;
use crate::native::model::{
    Definition, FileId, FileSymbol, GlobalId, Holder, Loading, Relocation, Resolution, Root, SectionFlags,
    Symbol, SymbolFlags, Target, Tie, Visibility,
};
use crate::native::options::Options;

/// What resolution was asked for, beside the exports.
#[derive(Default)]
pub struct Demands {
    pub entry: Option<GlobalId>,
    /// `__wasm_call_dtors`, if the linker writes calls of it.
    pub destructors: Option<GlobalId>,
    /// By a stub library.
    pub needed_by_host: Vec<GlobalId>,
    /// The names that stand for a stub, and so keep nothing.
    pub trapped: HashSet<GlobalId>,
}

pub fn find(
    resolution: &Resolution,
    options: &Options,
    demands: &Demands,
    wishes: &Wishes,
) -> (Vec<Root>, Vec<Tie>) {
    let mut roots = Vec::new();
    let mut add = |target, reason| {
        if matches!(target, Target::Global(global) if demands.trapped.contains(&global)) {
            return;
        }
        roots.push(Root {
            target,
            reason,
            line: None,
        });
    };
    if let Some(entry) = demands.entry {
        // If the entry is wrapped, the wrapper is looked up by its name, and the original is still exported.
        add(Target::Global(entry), LinkerRoot::Entry);
        add(
            Target::Global(resolution.globals[entry].redirect),
            LinkerRoot::Entry,
        );
    }
    let exports = options
        .wasm
        .exports
        .iter()
        .chain(&options.wasm.exports_if_defined);
    for global in exports.filter_map(|name| resolution.bound(name.as_bytes())) {
        add(Target::Global(global), LinkerRoot::ExportedByName);
    }
    for &global in &demands.needed_by_host {
        add(Target::Global(global), LinkerRoot::ExportedToLibrary);
    }
    for (id, global) in resolution.globals.entries() {
        if let Definition::Object(definition) = global.definition {
            for reason in reasons(resolution.symbol(definition), options) {
                add(Target::Global(id), reason);
            }
        }
    }
    if !are_given(resolution, options, demands, wishes) {
        for (global, reason) in assumed(resolution) {
            add(Target::Global(global), reason);
        }
    }
    if let Some(destructors) = demands.destructors {
        add(Target::Global(destructors), LinkerRoot::CalledByLinker);
    }

    let mut ties = Vec::new();
    for &file in &resolution.load_order {
        for (target, reason) in unreferenced(resolution, file) {
            if resolution.files[file].loading == Loading::Always {
                add(target, reason);
            } else {
                ties.push(Tie {
                    holder: Holder::File(file),
                    target,
                    kind: TieKind::SameObject,
                });
            }
        }
    }
    (roots, ties)
}

/// False for loose objects if nothing says where the program starts.
fn are_given(resolution: &Resolution, options: &Options, demands: &Demands, wishes: &Wishes) -> bool {
    let is_defined = |entry: GlobalId| matches!(resolution.globals[entry].definition, Definition::Object(_));
    let by_option = options.entry.is_some()
        || options.no_entry
        || options.export_dynamic
        || !options.wasm.exports.is_empty()
        || !options.wasm.exports_if_defined.is_empty();
    wishes.is_recorded || wishes.keep.is_some() || by_option || demands.entry.is_some_and(is_defined)
}

/// The definitions that are not hidden. clang hides all unless it is told otherwise, so failing those, all.
fn assumed(resolution: &Resolution) -> Vec<(GlobalId, LinkerRoot)> {
    let definitions = resolution
        .globals
        .entries()
        .filter_map(|(id, global)| match global.definition {
            Definition::Object(definition) => Some((id, resolution.symbol(definition))),
            _ => None,
        });
    let is_offered = |(_, symbol): &(GlobalId, &Symbol)| {
        symbol.visibility == Visibility::Default || symbol.flags.contains(SymbolFlags::EXPORTED)
    };
    if definitions.clone().any(|definition| is_offered(&definition)) {
        definitions
            .filter(is_offered)
            .map(|(id, _)| (id, LinkerRoot::Visible))
            .collect()
    } else {
        definitions.map(|(id, _)| (id, LinkerRoot::NotLocal)).collect()
    }
}

/// For the definition of a name. The flags of a local symbol count for nothing.
fn reasons(symbol: &Symbol, options: &Options) -> impl Iterator<Item = LinkerRoot> {
    let is_visible = symbol.visibility == Visibility::Default;
    let is_exported = symbol.flags.contains(SymbolFlags::EXPORTED);
    let reasons = [
        (is_exported, LinkerRoot::ExportedByObject),
        (symbol.flags.contains(SymbolFlags::NO_STRIP), LinkerRoot::Retained),
        (options.export_dynamic && is_visible, LinkerRoot::ExportedWithAll),
        (options.wasm.export_all, LinkerRoot::ExportedEvenHidden),
    ];
    reasons
        .into_iter()
        .filter_map(|(holds, reason)| holds.then_some(reason))
}

/// A file's init functions and retained segments.
fn unreferenced(resolution: &Resolution, file: FileId) -> Vec<(Target, LinkerRoot)> {
    let object = resolution.object(file);
    let mut found = Vec::new();
    for (symbol, about) in object.symbols.entries() {
        if about.flags.contains(SymbolFlags::CONSTRUCTOR) {
            found.push((
                Target::Symbol(FileSymbol { file, symbol }),
                LinkerRoot::Constructor,
            ));
        }
    }
    for (section, about) in object.sections.entries() {
        if !about.flags.contains(SectionFlags::RETAIN) {
            continue;
        }
        if !resolution.files[file].is_discarded(section) {
            found.push((Target::Section(file, section), LinkerRoot::Retained));
            continue;
        }
        // wasm-ld marks a retained segment even if its comdat lost.
        let mut relocations = Vec::new();
        _ = object.decoder.relocations(object, section, &mut relocations);
        for Relocation { symbol, .. } in relocations {
            found.push((
                Target::Symbol(FileSymbol { file, symbol }),
                LinkerRoot::KeptByLosingCopy,
            ));
        }
    }
    found
}
