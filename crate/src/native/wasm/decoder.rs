//! What a WebAssembly `Object` holds beside its sections and symbols, and how both readers make sections.

use std::ops::Range;

use wasmparser::{BinaryReader, Data, DataKind, FunctionBody, RelocationType};

use super::binary::{Binary, Entry, section_id};
use crate::base::{Groups, Table};
use crate::diagnostic::{Result, WasmIndex};
use crate::liveness::RelocationKind;
use crate::native::model::{
    Decoder, Object, Relocation, Section, SectionFlags, SectionIndex, SymbolIndex, Text,
};

/// The number of a section is its address in DWARF, or this.
pub const NO_ADDRESS: u32 = u32::MAX;

const I32_CONST: u8 = 0x41;
const I64_CONST: u8 = 0x42;

pub struct WasmDecoder {
    pub references: Groups<SectionIndex, Reference>,
    /// Empty for what is no function, and in a finished program.
    pub signatures: Table<SymbolIndex, Text>,
}

/// A `Relocation`, without what WebAssembly has no use for.
#[derive(Clone, Copy)]
pub struct Reference {
    pub offset: u32,
    pub symbol: SymbolIndex,
    pub kind: RelocationKind,
}

impl Decoder for WasmDecoder {
    fn relocations(&self, _: &Object, section: SectionIndex, found: &mut Vec<Relocation>) -> Result<()> {
        found.extend(self.references.get(section).iter().map(|reference| Relocation {
            offset: reference.offset.into(),
            symbol: reference.symbol,
            addend: 0,
            shortfall: 0,
            kind: reference.kind,
        }));
        Ok(())
    }

    fn signature(&self, symbol: SymbolIndex) -> Option<Text> {
        let signature = self.signatures.get(symbol.0 as usize)?;
        Some(*signature).filter(|signature| !signature.is_empty())
    }
}

pub fn relocation_kind(ty: RelocationType, target: WasmIndex) -> RelocationKind {
    use RelocationType::*;
    match ty {
        GlobalIndexLeb if target != WasmIndex::Global => RelocationKind::Got,
        FunctionIndexLeb => RelocationKind::Call,
        TableIndexSleb | TableIndexSleb64 | TableIndexRelSleb | TableIndexRelSleb64 | TableIndexI32
        | TableIndexI64 => RelocationKind::TableSlot,
        MemoryAddrI32 | MemoryAddrI64 => RelocationKind::Pointer,
        _ => RelocationKind::Address,
    }
}

/// `part` is a slice of the file.
pub fn text_in(binary: &Binary, part: &[u8]) -> Text {
    if part.is_empty() {
        return Text::default();
    }
    Text::in_file(part.as_ptr().addr() - binary.bytes.as_ptr().addr(), part.len())
}

pub fn section_at(range: Range<usize>, flags: SectionFlags) -> Section {
    Section {
        offset: range.start as u32,
        size: range.len() as u64,
        number: NO_ADDRESS,
        flags: flags | SectionFlags::MARKED,
        ..Section::default()
    }
}

/// One for each body, without a name.
pub fn function_sections<'b>(binary: &'b Binary) -> impl Iterator<Item = Section> + 'b {
    let code_start = binary
        .section(section_id::CODE)
        .map_or(0, |code| code.content.start);
    let section = move |(body, declaration): (&Entry<FunctionBody>, &Entry<u32>)| Section {
        number: (body.range.start - code_start) as u32,
        overhead: declaration.range.len() as u32,
        ..section_at(body.range.clone(), SectionFlags::ALLOCATED | SectionFlags::CODE)
    };
    binary.bodies.iter().zip(&binary.functions).map(section)
}

pub fn segment_section(segment: &Entry<Data>, name: &str) -> Section {
    let mut flags = SectionFlags::ALLOCATED;
    flags.set(SectionFlags::WRITABLE, !name.starts_with(".rodata"));
    let address = match &segment.value.kind {
        DataKind::Active { offset_expr, .. } => constant(offset_expr.get_binary_reader()),
        DataKind::Passive => None,
    };
    Section {
        number: address.unwrap_or(NO_ADDRESS),
        ..section_at(segment.content(), flags)
    }
}

fn constant(mut expression: BinaryReader) -> Option<u32> {
    let is_constant = matches!(expression.read_u8().ok()?, I32_CONST | I64_CONST);
    let value = expression.read_var_i64().ok().filter(|_| is_constant)?;
    Some(value as u32)
}

/// Of sections that follow one another in the file, the position of the one that holds an offset of the file.
pub fn section_holding(sections: &[Section], at: usize) -> Option<usize> {
    let after = sections.partition_point(|section| section.offset as usize <= at);
    let position = after.checked_sub(1)?;
    let section = &sections[position];
    (((at - section.offset as usize) as u64) < section.size).then_some(position)
}
