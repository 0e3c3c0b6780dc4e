//! A link as a [`Program`]: its atoms are the symbols, and its files the modules.

use std::borrow::Cow;

use crate::base::{Format, Id, Source, spell};
use crate::liveness::{
    Capabilities, Contents, Details, Frame, Item, ItemCounts, ItemFlags, ItemId, ItemKind, Leaf, LosingCopy,
    LosingReferrer, MachineSymbol, Measure, ModuleLinking, Name, Program, References, SymbolLinking,
    WrittenName,
};
use crate::native::NativeProgram;
use crate::native::items::{Origin, plain_name};
use crate::native::model::{Binding, Definition, Home, SectionFlags, Sweep, Symbol, SymbolFlags, SymbolKind};

impl Program for NativeProgram {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            measures: &[Measure::File, Measure::Ram, Measure::Bytes, Measure::Symbols],
            has_values: false,
            has_passes: false,
            can_prune: false,
            has_sigils: true,
            renumbers_names: true,
            is_line_based: false,
        }
    }

    fn references(&self) -> References {
        self.link.references
    }

    fn recorded_options(&self) -> &[String] {
        &self.link.recorded_options
    }

    fn sources(&self) -> &[Source] {
        &self.sources
    }

    fn counts(&self) -> ItemCounts {
        ItemCounts {
            symbols: self.items.atoms.len(),
            ..ItemCounts::default()
        }
    }

    fn item(&self, item: ItemId) -> Item<'_> {
        Item {
            name: Name::Text(self.name(item)),
            kind: self.kind(item),
            span: self.span(item),
            flags: self.flags(item),
        }
    }

    fn name_of(&self, item: ItemId) -> Name<'_> {
        Name::Text(self.name(item))
    }

    fn is_function_definition(&self, item: ItemId) -> bool {
        self.declared_global(item).is_none() && self.kind(item) == ItemKind::Function
    }

    fn module_of(&self, item: ItemId) -> usize {
        self.atom(item).file.index()
    }

    fn spell(&self, _item: ItemId, name: Name) -> String {
        spell('@', name.text())
    }

    fn name_at(&self, _source: usize, _offset: usize, _enclosing: Option<ItemId>) -> Option<WrittenName> {
        None
    }

    fn encoded_length(&self, symbol: ItemId) -> u64 {
        self.items.length(self.resolution(), symbol)
    }

    fn details(&self, item: ItemId) -> Details<'_> {
        let atom = self.atom(item);
        let group = atom
            .section()
            .and_then(|section| self.ties.group(self.resolution(), atom.file, section));
        Details {
            linkage: atom
                .symbol()
                .map(|symbol| linkage(self.resolution().symbol(symbol))),
            comdat: group.map(|group| self.object_of(item).text(group.name)),
            ..Details::default()
        }
    }

    fn machine_symbol(&self, item: ItemId) -> Option<MachineSymbol<'_>> {
        let atom = self.atom(item);
        let symbol = atom.symbol().map(|symbol| self.resolution().symbol(symbol));
        let stated = symbol
            .filter(|symbol| symbol.home != Home::Absolute)
            .map(|symbol| symbol.size);
        let section = match symbol.map(|symbol| symbol.home) {
            Some(Home::Section(section)) => Some(section),
            _ => atom.section(),
        };
        let owned = atom.section().map(|_| self.encoded_length(item));
        Some(MachineSymbol {
            section: section.map(|section| self.object_of(item).section_name(section)),
            size: if self.is_synthetic(item) { owned } else { stated },
        })
    }

    fn definition_line(&self, symbol: ItemId) -> Option<Frame> {
        let Origin::Declared(global) = self.atom(symbol).origin else {
            return self.line_of_definition(symbol);
        };
        let assigned = self.link.assignments.get(&global)?;
        Some(Frame {
            file: assigned.file.to_string(),
            line: assigned.line,
            ..Frame::default()
        })
    }

    fn output_section(&self, item: ItemId) -> Option<Cow<'_, [u8]>> {
        let atom = self.atom(item);
        let section = atom.section()?;
        let output = self.link.output.placement(atom.file, section);
        Some(Cow::Borrowed(
            output.map_or(self.object_of(item).section_name(section), |output| &output.name),
        ))
    }

    fn shape(&self, item: ItemId) -> String {
        format!("[{} x i8]", self.encoded_length(item))
    }

    fn contents(&self, symbol: ItemId) -> Option<Contents<'_>> {
        self.start_of_contents(symbol)
    }

    fn content_leaves(&self, symbol: ItemId) -> Option<Vec<Leaf>> {
        self.leaves(symbol)
    }

    fn original_name(&self, item: ItemId) -> Name<'_> {
        if self.is_synthetic(item) {
            return Name::Text(self.name(item));
        }
        Name::Text(plain_name(self.resolution(), &self.items, item))
    }

    fn symbol_linking(&self, symbol: ItemId) -> Option<SymbolLinking> {
        self.linking_of_symbol(symbol)
    }

    fn losing_copies(&self) -> Vec<LosingCopy> {
        self.find_losing_copies(|_| true)
    }

    fn losing_copies_of(&self, winner: ItemId) -> Vec<LosingCopy> {
        self.find_losing_copies(|item| item == winner)
    }

    fn losing_referrer(&self, symbol: ItemId) -> Option<LosingReferrer> {
        self.losing_referrers
            .get_or_init(|| self.find_losing_referrers())
            .get(&symbol)
            .copied()
    }

    fn module_linking(&self, module: usize) -> ModuleLinking {
        self.linking_of_file(Id::new(module))
    }

    fn bodies_read(&self) -> usize {
        0
    }
}

impl NativeProgram {
    /// The symbol that says what an item is. For a declaration, that of the library or member which defines it.
    fn telling_symbol(&self, item: ItemId) -> Option<&Symbol> {
        let symbol = match self.atom(item).origin {
            Origin::Declared(global) => match self.resolution().globals[global].definition {
                Definition::Shared(symbol) | Definition::Lazy(symbol) => symbol,
                _ => return None,
            },
            _ => self.atom(item).symbol()?,
        };
        Some(self.resolution().symbol(symbol))
    }

    pub fn kind(&self, item: ItemId) -> ItemKind {
        match self.telling_symbol(item).map(|symbol| symbol.kind) {
            Some(SymbolKind::Function) => ItemKind::Function,
            Some(SymbolKind::Ifunc) => ItemKind::Ifunc,
            Some(SymbolKind::Variable) => ItemKind::Variable,
            _ => match self.atom(item).origin {
                Origin::Declared(global) => self.resolution().globals[global].used_as.item_kind(),
                _ if self.section_flags(item).contains(SectionFlags::CODE) => ItemKind::Function,
                _ => ItemKind::Variable,
            },
        }
    }

    /// Whether the output's symbol table would not have it as a function or a variable.
    pub fn is_synthetic(&self, item: ItemId) -> bool {
        match self.atom(item).origin {
            Origin::Unnamed | Origin::Piece | Origin::Loser(_) | Origin::Linker => true,
            Origin::Declared(_) => false,
            Origin::Symbol(index) | Origin::Stranded(index) => {
                let object = self.object_of(item);
                let symbol = &object.symbols[index];
                let is_label = symbol.kind == SymbolKind::Untyped && object.format == Format::Elf;
                is_label || symbol.flags.contains(SymbolFlags::SYNTHETIC)
            }
        }
    }

    fn flags(&self, item: ItemId) -> ItemFlags {
        let mut flags = match self.atom(item).origin {
            Origin::Declared(_) => ItemFlags::DECLARATION,
            Origin::Stranded(_) => ItemFlags::NOT_EXTRACTED | ItemFlags::SUPERSEDED,
            Origin::Loser(_) => ItemFlags::LOSING,
            Origin::Piece => ItemFlags::UNNAMED,
            Origin::Unnamed if self.atom(item).offset > 0 => ItemFlags::UNNAMED,
            Origin::Symbol(_) if self.name(item).starts_with(b".L") && self.is_synthetic(item) => {
                ItemFlags::UNNAMED
            }
            Origin::Unnamed | Origin::Symbol(_) | Origin::Linker => ItemFlags::empty(),
        };
        if self.link.sweep == Sweep::Finished && self.object_of(item).format == Format::Wasm {
            flags |= ItemFlags::DEMANGLED;
        }
        if self.is_synthetic(item) {
            flags |= ItemFlags::SYNTHETIC;
        } else if self.names.is_repeated_in_its_file(item) {
            flags |= ItemFlags::EXTRA_COPY;
        }
        if let Some(section) = self.section_of(item) {
            flags.set(
                ItemFlags::READ_ONLY,
                !section
                    .flags
                    .intersects(SectionFlags::WRITABLE | SectionFlags::CODE),
            );
        }
        flags
    }
}

pub(super) fn linkage(symbol: &Symbol) -> &'static str {
    match symbol.binding {
        Binding::Local => "local",
        Binding::Global => "global",
        Binding::Weak => "weak",
        Binding::Common => "common",
    }
}
