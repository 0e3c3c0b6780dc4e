//! The records of variables, functions, aliases, ifuncs and comdats.

use super::fault::Result;
use super::record::{Record, lookup};
use super::tables::Tables;
use crate::base::Span;
use crate::llvm::ir::{
    Body, Comdat, ComdatId, Flags, Label, Linkage, Module, ModuleBuilder, Name, RefKind, Selection, Shape,
    Symbol, SymbolKind,
};

const FUNCTION_COMDAT: usize = 14;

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

/// Reads records whose first two fields place a name in the string table.
pub struct Globals<'a> {
    pub string_table: &'a [u8],
    pub sections: Vec<Name>,
}

impl Globals<'_> {
    pub fn comdat(&self, record: &Record, graph: &mut ModuleBuilder) -> Result<()> {
        let selection = match record.field(2)? {
            2 => Selection::ExactMatch,
            3 => Selection::Largest,
            4 => Selection::NoDeduplicate,
            5 => Selection::SameSize,
            _ => Selection::Any,
        };
        let name = graph.intern_name(self.name(record)?);
        graph.comdats.push(Comdat {
            name,
            selection,
            span: Span {
                start: record.at(),
                end: record.at(),
            },
        });
        Ok(())
    }

    /// A symbol without a name is `@0` until all have been read.
    pub fn symbol(
        &self,
        kind: SymbolKind,
        record: &Record,
        graph: &mut ModuleBuilder,
        tables: &Tables,
    ) -> Result<(Symbol, Header)> {
        let name = self.name(record)?;
        let label = if name.is_empty() {
            Label::Numbered(0)
        } else {
            Label::Named(intern_name(name, kind, record, graph))
        };
        let mut symbol = Symbol::new(
            label,
            kind,
            Span {
                start: record.at(),
                end: record.at(),
            },
        );
        let ty = tables.types.in_field(record, 2)?;
        symbol.value_type = Some(ty);
        symbol.linkage = linkage(record.field(5)?);
        let field = |index| record.field_or_zero(index);
        let small = |index| u32::try_from(field(index)).unwrap_or(u32::MAX);
        let mut header = Header {
            values: [0; 3],
            attributes: 0,
            ty: small(2),
        };
        match kind {
            SymbolKind::Variable => {
                symbol.flags = visibility_flags(field(8), field(12), field(10));
                symbol.flags.set(Flags::CONSTANT, field(3) & 1 != 0);
                symbol.flags.set(Flags::DECLARATION, field(4) == 0);
                symbol.flags.set(Flags::THREAD_LOCAL, field(9) != 0);
                symbol.flags.set(Flags::EXTERNALLY_INITIALIZED, field(11) != 0);
                symbol.address_space = small(3) >> 2;
                self.place(&mut symbol, record, graph, [6, 7, 13])?;
                (header.values[0], header.attributes) = (small(4), small(14));
            }
            SymbolKind::Function => {
                if !matches!(graph.types[ty].shape, Shape::Function { .. }) {
                    return Err(record.corrupt("a function's type is no function type"));
                }
                symbol.flags = visibility_flags(field(9), field(13), field(11));
                symbol.flags.set(Flags::DECLARATION, field(4) != 0);
                symbol
                    .flags
                    .set(Flags::NAKED, tables.attributes.is_naked(field(6)));
                symbol.body = if symbol.is_declaration() {
                    Body::None
                } else {
                    Body::lazy()
                };
                symbol.address_space = small(18);
                self.place(&mut symbol, record, graph, [7, 8, FUNCTION_COMDAT])?;
                (header.values, header.attributes) = ([small(15), small(12), small(16)], small(6));
            }
            _ => {
                symbol.flags = visibility_flags(field(6), 0, 0);
                if kind == SymbolKind::Alias {
                    symbol.flags = visibility_flags(field(6), field(7), field(9));
                    symbol.flags.set(Flags::THREAD_LOCAL, field(8) != 0);
                }
                symbol.address_space = small(3);
                header.values[0] = small(4).saturating_add(1);
            }
        }
        Ok((symbol, header))
    }

    /// Reads the fields that give alignment, section and comdat. Each is one more than its value, or 0.
    fn place(&self, symbol: &mut Symbol, record: &Record, graph: &Module, fields: [usize; 3]) -> Result<()> {
        let [align, section, comdat] = fields.map(|index| record.field_or_zero(index).checked_sub(1));
        symbol.align = align.map_or(0, |exponent| 1 << exponent.min(31));
        if let Some(section) = section {
            let missing = || record.corrupt("a global is in a section that does not exist");
            symbol.section = Some(*lookup(&self.sections, section).ok_or_else(missing)?);
        }
        if let Some(comdat) = comdat {
            lookup(&graph.comdats, comdat)
                .ok_or_else(|| record.corrupt("a global is in a comdat that does not exist"))?;
            symbol.comdat = Some(ComdatId(comdat as u32));
        }
        Ok(())
    }

    fn name(&self, record: &Record) -> Result<&[u8]> {
        let (start, length) = (record.field(0)?, record.field(1)?);
        let name = || {
            self.string_table
                .get(usize::try_from(start).ok()?..)?
                .get(..usize::try_from(length).ok()?)
        };
        name().ok_or_else(|| record.corrupt("a name lies outside the string table"))
    }
}

/// Most C++ functions are named like their comdat, which spares a look-up in a large table.
fn intern_name(name: &[u8], kind: SymbolKind, record: &Record, graph: &mut ModuleBuilder) -> Name {
    let comdat = lookup(
        &graph.comdats,
        record.field_or_zero(FUNCTION_COMDAT).wrapping_sub(1),
    );
    let of_comdat = comdat
        .map(|comdat| comdat.name)
        .filter(|&other| kind == SymbolKind::Function && graph.names.get(other) == name);
    of_comdat.unwrap_or_else(|| graph.intern_name(name))
}

/// Numbers unnamed globals as LLVM's printer does.
pub fn number_unnamed(graph: &mut ModuleBuilder) {
    let mut next = 0..;
    for kind in [
        SymbolKind::Variable,
        SymbolKind::Alias,
        SymbolKind::Ifunc,
        SymbolKind::Function,
    ] {
        let unnamed = graph
            .symbols
            .iter_mut()
            .filter(|s| s.kind == kind && matches!(s.label, Label::Numbered(_)));
        unnamed
            .zip(&mut next)
            .for_each(|(symbol, number)| symbol.label = Label::Numbered(number));
    }
}

/// Zig's writer uses the codes that LLVM retired: 1, 4, 10 and 11.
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

fn visibility_flags(visibility: u64, dll_storage: u64, unnamed_addr: u64) -> Flags {
    let mut flags = Flags::empty();
    flags.set(Flags::HIDDEN, visibility == 1);
    flags.set(Flags::PROTECTED, visibility == 2);
    flags.set(Flags::DLL_EXPORT, dll_storage == 2);
    flags.set(Flags::UNNAMED_ADDR, unnamed_addr == 1);
    flags.set(Flags::LOCAL_UNNAMED_ADDR, unnamed_addr == 2);
    flags
}
