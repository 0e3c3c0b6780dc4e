//! Gives each function, global, table, tag and segment of a finished program a section and its symbols.

use std::ops::Range;

use bytes::Bytes;
use foldhash::HashSet;
use wasmparser::{ElementKind, SymbolFlags as WasmFlags};

use super::names::{Named, Names, Origin};
use crate::base::{Format, Id, Table};
use crate::diagnostic::{Result, WasmIndex};
use crate::liveness::LinkerRoot;
use crate::native::model::{
    Binding, Home, Object, Section, SectionFlags, SectionIndex, Symbol, SymbolFlags, SymbolIndex, SymbolKind,
    Text,
};
use crate::native::wasm::binary::{Binary, Imports, lookup, section_id};
use crate::native::wasm::decoder::{function_sections, section_at, segment_section, text_in};
use crate::native::wasm::linking::LinkingSection;

/// The row for the header, and for types, imports, exports and the like.
const REST: &[u8] = b"[types, imports, exports and headers]";

pub struct Entities<'a> {
    binary: &'a Binary<'a>,
    pub sections: Table<SectionIndex, Section>,
    symbols: Table<SymbolIndex, Symbol>,
    made_names: Vec<u8>,
    /// The names of the symbols that are not local, which must differ.
    global_names: HashSet<&'a str>,
    /// By `WasmIndex`, up to `Segment`.
    spaces: [Space; WasmIndex::Segment as usize + 1],
    /// For each symbol of the `linking` section, ours if it is defined data.
    pub data_symbols: Vec<Option<SymbolIndex>>,
    /// Those that no index names.
    pub roots: Vec<(SymbolIndex, LinkerRoot)>,
}

#[derive(Default)]
struct Space {
    /// For each index, imports included, the symbol that a reference leads to.
    symbols: Vec<Option<SymbolIndex>>,
    /// Of the definitions.
    sections: Range<usize>,
}

impl<'a> Entities<'a> {
    pub fn new(binary: &'a Binary<'a>, linking: Option<&LinkingSection<'a>>) -> Result<Self> {
        let names = Names::new(binary, linking);
        let mut this = Self {
            binary,
            sections: Table::default(),
            symbols: Table::default(),
            made_names: Vec::new(),
            global_names: HashSet::default(),
            spaces: Default::default(),
            data_symbols: Vec::new(),
            roots: Vec::new(),
        };
        this.import(WasmIndex::Function, &binary.function_imports, &names);
        this.import(WasmIndex::Global, &binary.global_imports, &names);
        this.import(WasmIndex::Table, &binary.table_imports, &names);
        this.import(WasmIndex::Tag, &binary.tag_imports, &names);

        let entry = |range: &Range<usize>| section_at(range.clone(), SectionFlags::ALLOCATED);
        let globals = binary.globals.iter().map(|global| entry(&global.range));
        let tables = binary.tables.iter().map(|table| entry(&table.range));
        let tags = binary.tags.iter().map(|tag| entry(&tag.range));
        let elements = binary.elements.iter().map(|element| entry(&element.range));
        this.define_all(WasmIndex::Function, function_sections(binary), &names);
        this.define_all(WasmIndex::Global, globals, &names);
        this.define_all(WasmIndex::Table, tables, &names);
        this.define_all(WasmIndex::Tag, tags, &names);
        this.define_all(WasmIndex::Element, elements, &names);
        match linking {
            Some(linking) => this.define_data_by_symbol(linking),
            None => this.define_segments(&names),
        }
        this.root_declarations()?;
        this.define_rest();
        Ok(this)
    }

    /// What an index at the offset `at` names. `None` for a data segment that is split into symbols.
    pub fn symbol(&self, space: WasmIndex, index: u32, at: usize) -> Result<Option<SymbolIndex>> {
        lookup(&self.spaces[space as usize].symbols, space, index, at).copied()
    }

    /// Those of the definitions in a space, in order.
    pub fn sections_of(&self, space: WasmIndex) -> Range<usize> {
        self.spaces[space as usize].sections.clone()
    }

    pub fn home(&self, symbol: SymbolIndex) -> Home {
        self.symbols[symbol].home
    }

    pub fn into_object(self, bytes: &Bytes) -> Object {
        Object {
            sections: self.sections,
            symbols: self.symbols,
            made_names: self.made_names.into(),
            ..Object::empty(Format::Wasm, bytes.clone())
        }
    }

    fn import(&mut self, space: WasmIndex, imports: &Imports<'a>, names: &Names<'a>) {
        for (index, import) in imports.iter().enumerate() {
            let named = names
                .of(space, index)
                .first()
                .filter(|named| named.origin != Origin::Export);
            let name = named.map_or(import.value.name, |named| named.name);
            let name = if !name.is_empty() && self.global_names.insert(name) {
                text_in(self.binary, name.as_bytes())
            } else {
                self.numbered(space, index)
            };
            let symbol = self.symbols.push(Symbol {
                name,
                kind: kind(space),
                binding: Binding::Global,
                flags: SymbolFlags::IMPORTED,
                ..Symbol::default()
            });
            self.spaces[space as usize].symbols.push(Some(symbol));
        }
    }

    fn define_all(&mut self, space: WasmIndex, sections: impl Iterator<Item = Section>, names: &Names<'a>) {
        let start = self.sections.len();
        for section in sections {
            let index = self.spaces[space as usize].symbols.len();
            let symbol = self.define(space, index, section, names.of(space, index));
            self.spaces[space as usize].symbols.push(Some(symbol));
        }
        self.spaces[space as usize].sections = start..self.sections.len();
    }

    /// Each further name is an alias.
    fn define(
        &mut self,
        space: WasmIndex,
        index: usize,
        section: Section,
        names: &[Named<'a>],
    ) -> SymbolIndex {
        let home = self.sections.push(section);
        let symbol = Symbol {
            home: Home::Section(home),
            size: section.size,
            kind: kind(space),
            ..Symbol::default()
        };
        let first = SymbolIndex::new(self.symbols.len());
        let is_exported = names.last().is_some_and(|named| named.origin == Origin::Export);
        let mut seen = HashSet::default();
        for (position, named) in names.iter().enumerate() {
            let is_respelling = named.origin == Origin::NameSection && position > 0;
            if is_respelling || names.len() > 1 && !seen.insert(named.name) {
                continue;
            }
            let is_global = is_exported || named.origin == Origin::GlobalSymbol;
            self.push_named(named.name, is_global, symbol);
        }
        if names.is_empty() {
            let name = self.numbered(space, index);
            let flags = SymbolFlags::SYNTHETIC;
            self.symbols.push(Symbol {
                name,
                flags,
                ..symbol
            });
        }
        self.sections[home].name = self.symbols[first].name;
        first
    }

    fn push_named(&mut self, name: &'a str, is_global: bool, mut symbol: Symbol) -> SymbolIndex {
        symbol.name = text_in(self.binary, name.as_bytes());
        if is_global && self.global_names.insert(name) {
            symbol.binding = Binding::Global;
        }
        self.symbols.push(symbol)
    }

    /// `func[12]`, as other tools for WebAssembly write it.
    fn numbered(&mut self, space: WasmIndex, index: usize) -> Text {
        let word = match space {
            WasmIndex::Function => "func",
            WasmIndex::Global => "global",
            WasmIndex::Table => "table",
            WasmIndex::Tag => "tag",
            WasmIndex::Element => "elem",
            _ => "data",
        };
        Text::made(&mut self.made_names, format!("{word}[{index}]").as_bytes())
    }

    fn define_segments(&mut self, names: &Names<'a>) {
        let sections = self.binary.segments.iter().enumerate().map(|(index, segment)| {
            let named = names.of(WasmIndex::Segment, index).first();
            Section {
                overhead: (segment.range.len() - segment.value.data.len()) as u32,
                ..segment_section(segment, named.map_or("", |named| named.name))
            }
        });
        self.define_all(WasmIndex::Segment, sections, names);
    }

    fn define_data_by_symbol(&mut self, linking: &LinkingSection<'a>) {
        let start = self.sections.len();
        for (segment, about) in self.binary.segments.iter().zip(&linking.segments) {
            let mut section = segment_section(segment, about.name);
            section.name = text_in(self.binary, about.name.as_bytes());
            section.flags |= SectionFlags::BY_SYMBOL;
            self.sections.push(section);
        }
        self.spaces[WasmIndex::Segment as usize] = Space {
            symbols: vec![None; linking.segments.len()],
            sections: start..self.sections.len(),
        };
        // Data is exported as a global of its name, which holds its address.
        let exports: HashSet<&str> = self
            .binary
            .exports
            .iter()
            .map(|export| export.value.name)
            .collect();
        for read in &linking.symbols {
            let Some(segment) = read.index.filter(|_| read.space == WasmIndex::Segment) else {
                self.data_symbols.push(None);
                continue;
            };
            let mut symbol = Symbol {
                home: Home::Section(SectionIndex::new(start + segment as usize)),
                value: read.offset.into(),
                size: read.size.into(),
                kind: SymbolKind::Variable,
                ..Symbol::default()
            };
            symbol
                .flags
                .set(SymbolFlags::SYNTHETIC, read.name.starts_with(".L"));
            let is_global = !read.flags.contains(WasmFlags::BINDING_LOCAL);
            let symbol = self.push_named(read.name, is_global, symbol);
            self.data_symbols.push(Some(symbol));
            if is_global && exports.contains(read.name) {
                self.roots.push((symbol, LinkerRoot::ExportedToHost));
            } else if is_global && read.flags.contains(WasmFlags::NO_STRIP) {
                self.roots.push((symbol, LinkerRoot::Retained));
            }
        }
    }

    /// A declarative element segment is only there for validation.
    fn root_declarations(&mut self) -> Result<()> {
        for (index, element) in (0..).zip(&self.binary.elements) {
            if matches!(element.value.kind, ElementKind::Declared) {
                let symbol = self.symbol(WasmIndex::Element, index, element.range.start)?;
                self.roots
                    .extend(symbol.map(|symbol| (symbol, LinkerRoot::FileStructure)));
            }
        }
        Ok(())
    }

    /// With this, the sizes add up to that of the file without its custom sections.
    fn define_rest(&mut self) {
        let custom = self
            .binary
            .sections
            .iter()
            .filter(|section| section.id == section_id::CUSTOM);
        let custom_size: usize = custom.map(|section| section.whole.len()).sum();
        let sizes = self
            .sections
            .iter()
            .map(|section| section.size as usize + section.overhead as usize);
        let size = self.binary.bytes.len() - custom_size - sizes.sum::<usize>();
        let name = Text::made(&mut self.made_names, REST);
        let section = self.sections.push(Section {
            name,
            ..section_at(0..size, SectionFlags::ALLOCATED)
        });
        let symbol = self.symbols.push(Symbol {
            name,
            home: Home::Section(section),
            size: size as u64,
            kind: SymbolKind::Variable,
            flags: SymbolFlags::SYNTHETIC,
            ..Symbol::default()
        });
        self.roots.push((symbol, LinkerRoot::FileStructure));
    }
}

fn kind(space: WasmIndex) -> SymbolKind {
    if space == WasmIndex::Function {
        SymbolKind::Function
    } else {
        SymbolKind::Variable
    }
}
