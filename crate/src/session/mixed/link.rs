//! Links the IR as the linker has chosen. See `BitcodeCompiler::add` in lld's ELF/LTO.cpp.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;

use super::bitcode::{BitcodeFile, BitcodeReader};
use super::items::Items;
use super::sources::Sources;
use crate::base::{Format, Groups, Table};
use crate::diagnostic::Result;
use crate::liveness::{ItemId, Program};
use crate::llvm::ir::{Module, Symbol, SymbolId};
use crate::llvm::link::{self, Choices, Defeat, Entry, Unit};
use crate::llvm::neutral::LlvmProgram;
use crate::native::NativeProgram;
use crate::native::model::{Definition, FileId, FileSymbol, Home, Link};
use crate::native::resolver::strength;
use crate::resolve::{self, Loss};
use crate::rules::RuleSet;

pub struct MixedProgram {
    pub ir: Arc<LlvmProgram>,
    pub native: Arc<NativeProgram>,
    pub(super) bitcode: Bitcode,
    pub(super) items: Items,
    pub(super) sources: Sources,
    /// For each symbol of the IR, the definitions that its machine code may call although the IR does not.
    pub(super) generated_calls: Groups<SymbolId, ItemId>,
    /// The definitions that any of it may call.
    pub(super) ambient_calls: Vec<ItemId>,
}

/// The bitcode among the files of a link.
pub(super) struct Bitcode {
    /// In the order of the files. The IR has one source for each.
    units: Vec<Unit>,
    /// Each with the index of its first unit.
    files: Table<FileId, Option<(Arc<BitcodeFile>, usize)>>,
}

impl MixedProgram {
    /// `reader` has read at least one of the link's files.
    pub fn new(native: NativeProgram, reader: &BitcodeReader, rules: RuleSet) -> Result<Self> {
        let bitcode = Bitcode::new(&native, reader);
        let choices = bitcode.choices(&native.link);
        let module = match &bitcode.units[..] {
            [unit] if needs_no_linking(unit.module(), &choices) => Arc::clone(unit.module()),
            units => link::link_chosen(units, rules, &choices)?,
        };
        let ir = LlvmProgram { module };
        let items = Items::new(&ir, &native, &bitcode);
        Ok(Self {
            sources: Sources::new(ir.sources(), native.sources(), &bitcode)?,
            generated_calls: generated_calls(&ir.module, &native, &items),
            ambient_calls: ambient_calls(&bitcode, &choices, &native, &items),
            ir: Arc::new(ir),
            native: Arc::new(native),
            bitcode,
            items,
        })
    }

    /// For each module, which of the user's inputs holds it.
    pub fn input_of_module(&self) -> Vec<usize> {
        let files = &self.native.resolution().files;
        let modules = 0..self.sources.all.len();
        modules
            .map(|module| files[self.sources.file_of(module)].input.input)
            .collect()
    }

    pub fn has_machine_code(&self) -> bool {
        let mut files = self.native.resolution().files.iter();
        files.any(|file| {
            file.is_loaded() && !matches!(file.object().format, Format::Bitcode | Format::SharedLibrary)
        })
    }

    /// What an item is in the IR, unless machine code or the linker defines it.
    pub fn ir_item(&self, item: ItemId) -> Option<ItemId> {
        self.items
            .in_ir(item)
            .filter(|_| self.items.shown_as_native(item).is_none())
    }

    pub fn item_of_ir(&self, item: ItemId) -> ItemId {
        self.items.of_ir(item)
    }
}

/// One text stays as it is if linking would take nothing from it, so that it can be pruned.
fn needs_no_linking(module: &Module, choices: &Choices) -> bool {
    let has_raw_name = |symbol: &Symbol| module.names.of(symbol.label).starts_with(b"\x01");
    module.sources[0].format == Format::Text
        && !choices.loaded.is_empty()
        && choices.defeats.is_empty()
        && !module.symbols.iter().any(has_raw_name)
}

fn generated_calls(module: &Module, native: &NativeProgram, items: &Items) -> Groups<SymbolId, ItemId> {
    let mut pairs = Vec::new();
    let mut seen = HashSet::default();
    for call in link::generated_calls(module) {
        if let Some(callee) = machine_code_named(native, items, &call.name)
            && seen.insert((call.holder, callee))
        {
            pairs.push((call.holder, callee));
        }
    }
    Groups::new(module.symbols.len(), pairs)
}

fn ambient_calls(bitcode: &Bitcode, choices: &Choices, native: &NativeProgram, items: &Items) -> Vec<ItemId> {
    let names = choices
        .loaded
        .iter()
        .flat_map(|&unit| link::ambient_calls(bitcode.units[unit].module()));
    let mut callees: Vec<ItemId> = names
        .filter_map(|name| machine_code_named(native, items, &name))
        .collect();
    callees.sort_unstable();
    callees.dedup();
    callees
}

/// The pass knows nothing of generated calls, so only a definition in machine code can be kept for one.
fn machine_code_named(native: &NativeProgram, items: &Items, name: &[u8]) -> Option<ItemId> {
    let global = native.resolution().bound(name)?;
    let is_defined = matches!(
        native.resolution().globals[global].definition,
        Definition::Object(_)
    );
    let item = items.of_global(native, global)?;
    (is_defined && items.shown_as_native(item).is_some()).then_some(item)
}

impl Bitcode {
    fn new(native: &NativeProgram, reader: &BitcodeReader) -> Self {
        let mut bitcode = Self {
            units: Vec::new(),
            files: Table::default(),
        };
        for file in native.resolution().files.iter() {
            let first = bitcode.units.len();
            let read = reader.file(&file.input);
            bitcode
                .units
                .extend(read.iter().flat_map(|read| read.units.iter().cloned()));
            bitcode.files.push(read.map(|read| (read, first)));
        }
        bitcode
    }

    pub fn has(&self, file: FileId) -> bool {
        self.files[file].is_some()
    }

    /// Empty for machine code.
    pub fn units_of(&self, file: FileId) -> Range<usize> {
        match &self.files[file] {
            Some((read, first)) => *first..first + read.units.len(),
            None => 0..0,
        }
    }

    /// The index of a stand-in's module, and what it is there. `None` for a symbol of machine code.
    pub fn entry(&self, symbol: FileSymbol) -> Option<(usize, Entry)> {
        let (read, first) = self.files[symbol.file].as_ref()?;
        let (unit, entry) = read.entry(symbol.symbol);
        Some((first + unit, entry))
    }

    /// The symbols of the bitcode files that are loaded.
    pub fn loaded_symbols<'a>(&'a self, link: &'a Link) -> impl Iterator<Item = FileSymbol> + 'a {
        let files = link.resolution.load_order.iter().filter(|&&file| self.has(file));
        files.flat_map(|&file| {
            let symbols = link.resolution.object(file).symbols.ids();
            symbols.map(move |symbol| FileSymbol { file, symbol })
        })
    }

    fn choices(&self, link: &Link) -> Choices {
        let mut choices = Choices::default();
        for &file in &link.resolution.load_order {
            choices.loaded.extend(self.units_of(file));
        }
        for symbol in self.loaded_symbols(link) {
            if let Some((unit, Entry::Global(id))) = self.entry(symbol)
                && let Some(defeat) = defeat(link, symbol)
            {
                choices.defeats.push((unit, id, defeat));
            }
        }
        choices
    }
}

/// `None` for a declaration, and for a definition that prevails.
fn defeat(link: &Link, loser: FileSymbol) -> Option<Defeat> {
    let resolution = &link.resolution;
    let file = &resolution.files[loser.file];
    let symbol = resolution.symbol(loser);
    match symbol.home {
        Home::Undefined => return None,
        Home::Section(section) if file.is_discarded(section) => return Some(Defeat::Group),
        _ if resolution.is_winner(loser) => return None,
        _ => {}
    }
    let Definition::Object(winner) = resolution.globals[file.global(loser.symbol)?].definition else {
        return Some(Defeat::Script);
    };
    let (resolve::Resolution::Keep(loss) | resolve::Resolution::Replace(loss)) =
        resolve::resolve(strength(resolution.symbol(winner)), strength(symbol));
    Some(Defeat::Symbol(match loss {
        Loss::Duplicate if !link.reports_duplicates => Loss::Later,
        loss => loss,
    }))
}
