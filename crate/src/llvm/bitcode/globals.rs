//! The records of variables, functions, aliases, ifuncs and comdats. See `parseGlobalVarRecord`,
//! `parseFunctionRecord`, `parseGlobalIndirectSymbolRecord` and `parseComdatRecord` in LLVM's BitcodeReader.cpp.

use super::fault::Result;
use super::record::{Record, lookup};
use super::tables::Tables;
use crate::base::Span;
use crate::diagnostic::Corruption;
use crate::llvm::ir::{
    Body, Comdat, ComdatId, Flags, Label, Linkage, Module, ModuleBuilder, Name, RefKind, Selection, Shape,
    Symbol, SymbolKind,
};

// The fields that all globals have. The first two place the name in the string table.
const TYPE: usize = 2;
const LINKAGE: usize = 5;

/// See `Names::intern_each`.
const COMDATS_AT_ONCE: usize = 256;

mod variable {
    /// The constant flag in bit 0, and the address space from bit 2 on.
    pub const CONSTANT_AND_ADDRESS_SPACE: usize = 3;
    pub const INITIALIZER: usize = 4;
    pub const ALIGNMENT: usize = 6;
    pub const SECTION: usize = 7;
    pub const VISIBILITY: usize = 8;
    pub const THREAD_LOCAL: usize = 9;
    pub const UNNAMED_ADDR: usize = 10;
    pub const EXTERNALLY_INITIALIZED: usize = 11;
    pub const DLL_STORAGE: usize = 12;
    pub const COMDAT: usize = 13;
    pub const ATTRIBUTES: usize = 14;
    pub const DSO_LOCAL: usize = 15;
}

mod function {
    pub const IS_DECLARATION: usize = 4;
    pub const ATTRIBUTES: usize = 6;
    pub const ALIGNMENT: usize = 7;
    pub const SECTION: usize = 8;
    pub const VISIBILITY: usize = 9;
    pub const UNNAMED_ADDR: usize = 11;
    pub const PROLOGUE: usize = 12;
    pub const DLL_STORAGE: usize = 13;
    pub const COMDAT: usize = 14;
    pub const PREFIX: usize = 15;
    pub const PERSONALITY: usize = 16;
    pub const DSO_LOCAL: usize = 17;
    pub const ADDRESS_SPACE: usize = 18;
}

/// An ifunc has the first three too.
mod alias {
    pub const ADDRESS_SPACE: usize = 3;
    pub const TARGET: usize = 4;
    pub const VISIBILITY: usize = 6;
    pub const DLL_STORAGE: usize = 7;
    pub const THREAD_LOCAL: usize = 8;
    pub const UNNAMED_ADDR: usize = 9;
    pub const DSO_LOCAL: usize = 10;
}

mod ifunc {
    pub const DSO_LOCAL: usize = 7;
}

/// What a global's record refers to. Constants and metadata come later in the file.
#[derive(Clone, Copy)]
pub struct Header {
    /// Value ids plus one, with 0 for none, in the order of `value_kinds`.
    pub values: [u32; 3],
    pub attributes: u32,
    /// The id of its type in the file.
    pub ty: u32,
}

pub fn value_kinds(kind: SymbolKind) -> &'static [RefKind] {
    match kind {
        SymbolKind::Function => &[RefKind::Prefix, RefKind::Prologue, RefKind::Personality],
        SymbolKind::Alias => &[RefKind::Aliasee],
        SymbolKind::Ifunc => &[RefKind::Resolver],
        _ => &[RefKind::Initializer],
    }
}

/// What the records of globals refer to by number.
pub struct Globals<'a> {
    pub string_table: &'a [u8],
    pub sections: Vec<Name>,
    /// Those that `add_comdats` has yet to add.
    pub comdats: Vec<ComdatRecord<'a>>,
}

pub struct ComdatRecord<'a> {
    name: &'a [u8],
    selection: Selection,
    span: Span,
}

impl<'a> Globals<'a> {
    pub fn comdat(&mut self, record: &Record, module: &mut ModuleBuilder) -> Result<()> {
        let selection = match record.field(2)? {
            2 => Selection::ExactMatch,
            3 => Selection::Largest,
            4 => Selection::NoDeduplicate,
            5 => Selection::SameSize,
            _ => Selection::Any,
        };
        self.comdats.push(ComdatRecord {
            name: self.name(record)?,
            selection,
            span: record.span(),
        });
        if self.comdats.len() == COMDATS_AT_ONCE {
            self.add_comdats(module);
        }
        Ok(())
    }

    /// Must come before any symbol is read, and after the last record.
    pub fn add_comdats(&mut self, module: &mut ModuleBuilder) {
        if self.comdats.is_empty() {
            return;
        }
        let names = module
            .names
            .intern_each(self.comdats.iter().map(|comdat| comdat.name));
        for (ComdatRecord { selection, span, .. }, name) in self.comdats.drain(..).zip(names) {
            module.comdats.push(Comdat {
                name,
                selection,
                span,
            });
        }
    }

    pub fn symbol(
        &self,
        kind: SymbolKind,
        record: &Record,
        module: &mut ModuleBuilder,
        tables: &Tables,
    ) -> Result<(Symbol, Header)> {
        let label = self.label(kind, record, module)?;
        let ty = tables.types.in_field(record, TYPE)?;
        let mut symbol = Symbol::new(label, kind, record.span());
        symbol.value_type = Some(ty);
        symbol.linkage = linkage(record.field(LINKAGE)?);
        let header = match kind {
            SymbolKind::Variable => self.variable(record, module, &mut symbol)?,
            SymbolKind::Function => {
                if !matches!(module.types[ty].shape, Shape::Function { .. }) {
                    return Err(record.corrupt(Corruption::BadFunctionType));
                }
                self.function(record, module, tables, &mut symbol)?
            }
            _ => alias_or_ifunc(record, &mut symbol),
        };
        if is_explicitly_dso_local(record, &symbol) {
            symbol.flags |= Flags::DSO_LOCAL;
        }
        Ok((symbol, header))
    }

    fn variable(&self, record: &Record, module: &Module, symbol: &mut Symbol) -> Result<Header> {
        use variable::*;
        let field = |index| record.field_or_zero(index);
        symbol.flags = visibility(field(VISIBILITY))
            | dll_storage(field(DLL_STORAGE))
            | unnamed_addr(field(UNNAMED_ADDR));
        symbol
            .flags
            .set(Flags::CONSTANT, field(CONSTANT_AND_ADDRESS_SPACE) & 1 != 0);
        symbol.flags.set(Flags::DECLARATION, field(INITIALIZER) == 0);
        symbol.flags.set(Flags::THREAD_LOCAL, field(THREAD_LOCAL) != 0);
        symbol
            .flags
            .set(Flags::EXTERNALLY_INITIALIZED, field(EXTERNALLY_INITIALIZED) != 0);
        symbol.address_space = narrow_field(record, CONSTANT_AND_ADDRESS_SPACE) >> 2;
        symbol.align = alignment(field(ALIGNMENT));
        symbol.section = self.section(record, SECTION)?;
        symbol.comdat = comdat(record, COMDAT, module)?;
        Ok(Header {
            values: [narrow_field(record, INITIALIZER), 0, 0],
            attributes: narrow_field(record, ATTRIBUTES),
            ty: narrow_field(record, TYPE),
        })
    }

    fn function(
        &self,
        record: &Record,
        module: &Module,
        tables: &Tables,
        symbol: &mut Symbol,
    ) -> Result<Header> {
        use function::*;
        let field = |index| record.field_or_zero(index);
        symbol.flags = visibility(field(VISIBILITY))
            | dll_storage(field(DLL_STORAGE))
            | unnamed_addr(field(UNNAMED_ADDR));
        symbol.flags |= tables.attributes.flags(field(ATTRIBUTES));
        if field(IS_DECLARATION) == 0 {
            symbol.body = Body::lazy();
        } else {
            symbol.flags |= Flags::DECLARATION;
        }
        symbol.address_space = narrow_field(record, ADDRESS_SPACE);
        symbol.align = alignment(field(ALIGNMENT));
        symbol.section = self.section(record, SECTION)?;
        symbol.comdat = comdat(record, COMDAT, module)?;
        Ok(Header {
            values: [PREFIX, PROLOGUE, PERSONALITY].map(|index| narrow_field(record, index)),
            attributes: narrow_field(record, ATTRIBUTES),
            ty: narrow_field(record, TYPE),
        })
    }

    /// The field holds the section's number plus one, or 0.
    fn section(&self, record: &Record, field: usize) -> Result<Option<Name>> {
        let Some(number) = record.field_or_zero(field).checked_sub(1) else {
            return Ok(None);
        };
        match lookup(&self.sections, number) {
            Some(&section) => Ok(Some(section)),
            None => Err(record.corrupt(Corruption::UndefinedSection)),
        }
    }

    /// A symbol without a name is `@0` until `number_unnamed` has run.
    fn label(&self, kind: SymbolKind, record: &Record, module: &mut ModuleBuilder) -> Result<Label> {
        let name = self.name(record)?;
        if name.is_empty() {
            return Ok(Label::Numbered(0));
        }
        // Most C++ functions share their name with their comdat, which spares a look-up in a large table.
        let comdat_number = record.field_or_zero(function::COMDAT).wrapping_sub(1);
        if kind == SymbolKind::Function
            && let Some(comdat) = lookup(&module.comdats, comdat_number)
            && std::ptr::eq(module.names.get(comdat.name), name)
        {
            return Ok(Label::Named(comdat.name));
        }
        Ok(Label::Named(module.intern_name(name)))
    }

    fn name(&self, record: &Record) -> Result<&'a [u8]> {
        let start = record.field(0)?;
        let end = start.saturating_add(record.field(1)?);
        if end > self.string_table.len() as u64 {
            return Err(record.corrupt(Corruption::NameOutsideStringTable));
        }
        Ok(&self.string_table[start as usize..end as usize])
    }
}

fn alias_or_ifunc(record: &Record, symbol: &mut Symbol) -> Header {
    use alias::*;
    let field = |index| record.field_or_zero(index);
    symbol.flags = visibility(field(VISIBILITY));
    if symbol.kind == SymbolKind::Alias {
        symbol.flags |= dll_storage(field(DLL_STORAGE)) | unnamed_addr(field(UNNAMED_ADDR));
        symbol.flags.set(Flags::THREAD_LOCAL, field(THREAD_LOCAL) != 0);
    }
    symbol.address_space = narrow_field(record, ADDRESS_SPACE);
    Header {
        values: [narrow_field(record, TARGET).saturating_add(1), 0, 0],
        attributes: 0,
        ty: narrow_field(record, TYPE),
    }
}

/// A number too large for 32 bits becomes one that names nothing.
fn narrow_field(record: &Record, index: usize) -> u32 {
    u32::try_from(record.field_or_zero(index)).unwrap_or(u32::MAX)
}

/// The field holds the comdat's number plus one, or 0.
fn comdat(record: &Record, field: usize, module: &Module) -> Result<Option<ComdatId>> {
    let Some(number) = record.field_or_zero(field).checked_sub(1) else {
        return Ok(None);
    };
    if number >= module.comdats.len() as u64 {
        return Err(record.corrupt(Corruption::UndefinedComdat));
    }
    Ok(Some(ComdatId(number as u32)))
}

/// Numbers unnamed globals as LLVM's printer does: see `SlotTracker::processModule` in AsmWriter.cpp.
pub fn number_unnamed(module: &mut ModuleBuilder) {
    let is_unnamed = |symbol: &&mut Symbol| matches!(symbol.label, Label::Numbered(_));
    let mut unnamed: Vec<&mut Symbol> = module.symbols.iter_mut().filter(is_unnamed).collect();
    let mut next = 0;
    for kind in [
        SymbolKind::Variable,
        SymbolKind::Alias,
        SymbolKind::Ifunc,
        SymbolKind::Function,
    ] {
        for symbol in unnamed.iter_mut().filter(|symbol| symbol.kind == kind) {
            symbol.label = Label::Numbered(next);
            next += 1;
        }
    }
}

/// See `getDecodedLinkage`. Zig's writer uses the codes that LLVM retired: 1, 4, 10 and 11.
fn linkage(code: u64) -> Linkage {
    match code {
        1 | 16 => Linkage::Weak,
        2 => Linkage::Appending,
        3 => Linkage::Internal,
        4 | 18 => Linkage::LinkOnce,
        7 => Linkage::ExternWeak,
        8 => Linkage::Common,
        9 | 13 | 14 => Linkage::Private,
        10 | 17 => Linkage::WeakOdr,
        11 | 19 => Linkage::LinkOnceOdr,
        12 => Linkage::AvailableExternally,
        _ => Linkage::External,
    }
}

/// The code is the exponent plus one, or 0.
fn alignment(code: u64) -> u32 {
    match code.checked_sub(1) {
        Some(exponent) => 1 << exponent.min(31),
        None => 0,
    }
}

fn visibility(code: u64) -> Flags {
    match code {
        1 => Flags::HIDDEN,
        2 => Flags::PROTECTED,
        _ => Flags::empty(),
    }
}

fn dll_storage(code: u64) -> Flags {
    match code {
        2 => Flags::DLL_EXPORT,
        _ => Flags::empty(),
    }
}

fn unnamed_addr(code: u64) -> Flags {
    match code {
        1 => Flags::UNNAMED_ADDR,
        2 => Flags::LOCAL_UNNAMED_ADDR,
        _ => Flags::empty(),
    }
}

/// The record has the flag also where the text leaves it out as implied.
fn is_explicitly_dso_local(record: &Record, symbol: &Symbol) -> bool {
    let field = match symbol.kind {
        SymbolKind::Variable => variable::DSO_LOCAL,
        SymbolKind::Function => function::DSO_LOCAL,
        SymbolKind::Alias => alias::DSO_LOCAL,
        _ => ifunc::DSO_LOCAL,
    };
    let is_implied = symbol.linkage.is_local() || symbol.flags.intersects(Flags::HIDDEN | Flags::PROTECTED);
    record.field_or_zero(field) != 0 && !is_implied
}
