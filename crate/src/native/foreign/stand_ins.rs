//! An object with a stand-in for each symbol of a bitcode file, in the section that the code generator will give
//! it. So the rules about sections apply to bitcode too, although it has neither bytes nor relocations.

use bytes::Bytes;
use foldhash::HashMap;
use object::elf;

use crate::base::Format;
use crate::diagnostic::Result;
use crate::native::model::{
    Binding, Decoder, Home, Object, Relocation, Section, SectionFlags, SectionGroup, SectionIndex, Symbol,
    SymbolFlags, SymbolKind, Text, Visibility,
};
use crate::native::options::Flavor;
use crate::resolve::{ForeignBinding, ForeignFile, ForeignFlags, ForeignState, ForeignSymbol};

/// The sections that the code generator types as lists for the loader, or that lld keeps by name.
const RESERVED_PREFIXES: [&str; 6] = [
    ".init_array",
    ".fini_array",
    ".preinit_array",
    ".ctors",
    ".dtors",
    ".note",
];
const RESERVED_NAMES: [&str; 3] = [".init", ".fini", ".jcr"];

/// Its symbols are those of `table`, in order.
pub fn object(table: ForeignFile, bytes: Bytes, flavor: Flavor) -> Object {
    let mut builder = Builder {
        object: Object::empty(Format::Bitcode, bytes),
        flavor,
        names: Vec::new(),
        named_sections: HashMap::default(),
        groups: HashMap::default(),
    };
    for symbol in &table.symbols {
        builder.add_symbol(symbol);
    }
    // An alias goes where its base is, which may come after it.
    for is_alias in [false, true] {
        for (index, symbol) in table.symbols.iter().enumerate() {
            if symbol.is_definition() && symbol.base.is_some() == is_alias {
                builder.place(index, symbol);
            }
        }
    }
    let mut object = builder.object;
    object.made_names = builder.names.into();
    object.decoder = Box::new(Libraries(table.dependent_libraries));
    object
}

struct Libraries(Vec<String>);

impl Decoder for Libraries {
    fn relocations(&self, _: &Object, _: SectionIndex, _: &mut Vec<Relocation>) -> Result<()> {
        Ok(())
    }

    fn dependent_libraries(&self) -> &[String] {
        &self.0
    }
}

struct Builder<'a> {
    object: Object,
    flavor: Flavor,
    names: Vec<u8>,
    /// By their name and that of their group.
    named_sections: HashMap<(&'a [u8], Option<&'a [u8]>), SectionIndex>,
    /// Indexes into `Object::groups`.
    groups: HashMap<&'a [u8], usize>,
}

impl<'a> Builder<'a> {
    fn add_symbol(&mut self, symbol: &ForeignSymbol) {
        let has = |flag| symbol.flags.contains(flag);
        let mut flags = SymbolFlags::empty();
        flags.set(SymbolFlags::NO_STRIP, has(ForeignFlags::USED));
        flags.set(SymbolFlags::RUNTIME_CALL, has(ForeignFlags::RUNTIME_CALL));
        flags.set(SymbolFlags::OMITTABLE, has(ForeignFlags::OMITTABLE));
        // An attribute that is not read can make any function an import.
        flags.set(
            SymbolFlags::IMPORTED,
            self.flavor == Flavor::Wasm && has(ForeignFlags::FUNCTION),
        );
        let (binding, size) = match (symbol.binding, symbol.state) {
            (_, ForeignState::Common { size }) => (Binding::Common, size),
            (ForeignBinding::Local, _) => (Binding::Local, 0),
            (ForeignBinding::Weak, _) => (Binding::Weak, 0),
            (ForeignBinding::Global, _) => (Binding::Global, 0),
        };
        let kind = if has(ForeignFlags::LABEL) {
            SymbolKind::Untyped
        } else if has(ForeignFlags::FUNCTION) {
            SymbolKind::Function
        } else {
            SymbolKind::Variable
        };
        self.object.symbols.push(Symbol {
            name: Text::made(&mut self.names, &symbol.name),
            size,
            kind,
            binding,
            visibility: if has(ForeignFlags::HIDDEN) {
                Visibility::Hidden
            } else {
                Visibility::Default
            },
            flags,
            ..Symbol::default()
        });
    }

    /// Each stand-in takes one byte, so that it has an address of its own.
    fn place(&mut self, index: usize, symbol: &'a ForeignSymbol) {
        let home_of_base = symbol.base.map(|base| (*self.object.symbols)[base].home);
        let section = match (home_of_base, symbol.section.as_deref()) {
            (Some(Home::Section(section)), _) => section,
            // wasm-ld keeps functions one by one, whatever their section.
            (_, Some(name))
                if self.flavor == Flavor::Elf || !symbol.flags.contains(ForeignFlags::FUNCTION) =>
            {
                self.named_section(name, symbol)
            }
            _ => self.add_section(&default_section_name(symbol), symbol),
        };
        let size = &mut self.object.sections[section].size;
        let stand_in = &mut (*self.object.symbols)[index];
        stand_in.home = Home::Section(section);
        stand_in.value = *size;
        *size += 1;
    }

    fn named_section(&mut self, name: &'a [u8], symbol: &'a ForeignSymbol) -> SectionIndex {
        // What must be retained gets a section of its own.
        if symbol.flags.contains(ForeignFlags::RETAINED) {
            return self.add_section(name, symbol);
        }
        let key = (name, symbol.group.as_deref());
        if let Some(&section) = self.named_sections.get(&key) {
            return section;
        }
        let section = self.add_section(name, symbol);
        self.named_sections.insert(key, section);
        section
    }

    fn add_section(&mut self, name: &[u8], symbol: &'a ForeignSymbol) -> SectionIndex {
        let has = |flag| symbol.flags.contains(flag);
        let is_reserved = RESERVED_PREFIXES
            .iter()
            .any(|prefix| name.starts_with(prefix.as_bytes()))
            || RESERVED_NAMES.iter().any(|reserved| name == reserved.as_bytes());
        let mut flags = SectionFlags::MARKED | SectionFlags::ZEROED;
        flags.set(SectionFlags::CODE, has(ForeignFlags::FUNCTION));
        flags.set(SectionFlags::CONSTRUCTORS, has(ForeignFlags::CONSTRUCTOR));
        flags.set(SectionFlags::RESERVED, is_reserved);
        flags.set(SectionFlags::GROUPED, symbol.group.is_some());
        let mut elf_flags = elf::SHF_ALLOC.0;
        if has(ForeignFlags::FUNCTION) {
            elf_flags |= elf::SHF_EXECINSTR.0;
        } else if !has(ForeignFlags::CONSTANT) {
            elf_flags |= elf::SHF_WRITE.0;
        }
        let section = Section {
            name: Text::made(&mut self.names, name),
            flags,
            elf_flags: elf_flags as _,
            ..Section::default()
        };
        let section = self.object.sections.push(section);
        if let Some(group) = &symbol.group {
            let index = self.group(group, !has(ForeignFlags::NO_DEDUPLICATE));
            self.object.groups[index].members.push(section);
        }
        section
    }

    fn group(&mut self, name: &'a [u8], is_comdat: bool) -> usize {
        let groups = &mut self.object.groups;
        *self.groups.entry(name).or_insert_with(|| {
            groups.push(SectionGroup {
                signature: None,
                name: Text::made(&mut self.names, name),
                members: Vec::new(),
                is_comdat,
                keeps_members: self.flavor == Flavor::Elf,
            });
            groups.len() - 1
        })
    }
}

/// Link-time optimisation always gives each function and variable a section of its own.
fn default_section_name(symbol: &ForeignSymbol) -> Vec<u8> {
    let prefix: &[u8] = if symbol.flags.contains(ForeignFlags::FUNCTION) {
        b".text."
    } else if symbol.flags.contains(ForeignFlags::CONSTANT) {
        b".rodata."
    } else if symbol.flags.contains(ForeignFlags::ZEROED) {
        b".bss."
    } else {
        b".data."
    };
    [prefix, &symbol.name].concat()
}
