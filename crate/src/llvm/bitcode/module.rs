//! The module block: everything but function bodies, of which only the places are noted. See `parseModule` and
//! `resolveGlobalAndIndirectSymbolInits` in LLVM's BitcodeReader.cpp.

use super::codes::block;
use super::constants;
use super::fault::{Fault, FaultKind, Result};
use super::file::ModuleInFile;
use super::globals::{self, Globals, Header};
use super::objc;
use super::record::{Record, bit_of};
use super::stream::{BlockInfo, Entry, Extent};
use super::tables::{Attachment, MetadataUses, NamedList, Tables};
use super::types::{self, TypeTable};
use crate::base::{Groups, Position, Table};
use crate::diagnostic::{BitcodeConstruct, Corruption};
use crate::llvm::ir::{
    Assembly, Body, ModuleBuilder, NamedMetadata, Names, Opcode, Operand, RefKind, Site, SymbolId, SymbolKind,
};
use crate::rules::{Pointers, Rule, RuleChoice};

// `ModuleCodes` in LLVMBitCodes.h.
const VERSION: u32 = 1;
const TRIPLE: u32 = 2;
const DATA_LAYOUT: u32 = 3;
const ASSEMBLY: u32 = 4;
const SECTION: u32 = 5;
const VARIABLE: u32 = 7;
const FUNCTION: u32 = 8;
const COMDAT: u32 = 12;
const ALIAS: u32 = 14;
const IFUNC: u32 = 18;

/// The one with a string table.
const SUPPORTED_VERSION: u64 = 2;

/// A guess, for the string table of a C++ module.
const BYTES_FOR_A_NAME: usize = 64;

/// What reading bodies and source lines needs later.
#[derive(Default)]
pub struct ModuleIndex {
    pub info: BlockInfo,
    pub tables: Tables,
    pub bodies: Table<SymbolId, Option<Extent>>,
    pub metadata_blocks: Vec<Extent>,
}

pub fn read(
    file: &[u8],
    place: &ModuleInFile,
    module: &mut ModuleBuilder,
    rules: &RuleChoice,
) -> Result<ModuleIndex> {
    check_version(file, place)?;
    let string_table = place.string_table.clone().unwrap_or_default();
    module.names = Names::borrowing(string_table.clone(), string_table.len() / BYTES_FOR_A_NAME);
    let mut reader = ModuleReader {
        file,
        module,
        rules,
        index: ModuleIndex::default(),
        globals: Globals {
            string_table: &string_table,
            sections: Vec::new(),
            comdats: Vec::new(),
        },
        headers: Table::default(),
        function_blocks: Vec::new(),
    };
    let no_info = BlockInfo::default();
    let mut block = place.extent.open(file, &no_info);
    let mut record = Record::with_strings(&[TRIPLE, DATA_LAYOUT, ASSEMBLY, SECTION]);
    loop {
        match block.next_entry(&mut record)? {
            Entry::Record => reader.record(&mut record)?,
            Entry::Block(extent) => reader.block(extent)?,
            Entry::End => return reader.finish(place.extent),
        }
    }
}

/// The version is the module's first record.
fn check_version(file: &[u8], place: &ModuleInFile) -> Result<()> {
    let bit = place.extent.start;
    if place.epoch != 0 {
        return Err(Fault::new(
            bit,
            FaultKind::Unknown(BitcodeConstruct::Epoch, place.epoch),
        ));
    }
    let no_info = BlockInfo::default();
    let mut block = place.extent.open(file, &no_info);
    let mut record = Record::default();
    let mut version = 0;
    if block.next_record(&mut record)? && record.code == VERSION {
        version = record.field(0)?;
    }
    if version < SUPPORTED_VERSION {
        return Err(Fault::new(bit, FaultKind::TooOld));
    }
    if version > SUPPORTED_VERSION {
        return Err(Fault::new(
            bit,
            FaultKind::Unknown(BitcodeConstruct::FormatVersion, version),
        ));
    }
    if place.string_table.is_none() {
        return Err(Fault::corrupt(
            file.len() as u64 * 8,
            Corruption::EndsBeforeStringTable,
        ));
    }
    Ok(())
}

struct ModuleReader<'a> {
    file: &'a [u8],
    module: &'a mut ModuleBuilder,
    rules: &'a RuleChoice,
    index: ModuleIndex,
    globals: Globals<'a>,
    headers: Table<SymbolId, Header>,
    function_blocks: Vec<Extent>,
}

impl ModuleReader<'_> {
    fn record(&mut self, record: &mut Record) -> Result<()> {
        let module = &mut *self.module;
        match record.code {
            TRIPLE => module.triple = String::from_utf8_lossy(record.string()).into_owned(),
            DATA_LAYOUT => module.data_layout = String::from_utf8_lossy(record.string()).into_owned(),
            SECTION => self.globals.sections.push(module.intern_name(record.string())),
            ASSEMBLY => {
                let text = module.intern_name(record.string());
                module.add_assembly(Assembly {
                    owner: None,
                    text,
                    at: record.at(),
                });
            }
            COMDAT => self.globals.comdat(record, module)?,
            VARIABLE => self.symbol(SymbolKind::Variable, record)?,
            FUNCTION => self.symbol(SymbolKind::Function, record)?,
            ALIAS => self.symbol(SymbolKind::Alias, record)?,
            IFUNC => self.symbol(SymbolKind::Ifunc, record)?,
            _ => {}
        }
        Ok(())
    }

    fn symbol(&mut self, kind: SymbolKind, record: &Record) -> Result<()> {
        self.globals.add_comdats(self.module);
        let (mut symbol, header) = self
            .globals
            .symbol(kind, record, self.module, &self.index.tables)?;
        if kind != SymbolKind::Function {
            symbol.bytes_outside_span = record.bit_length().div_ceil(8);
        }
        let id = self.module.add_symbol(symbol);
        self.index.tables.values.push_symbol(id);
        self.index
            .tables
            .intrinsics
            .push(self.module.symbols[id].intrinsic);
        self.headers.push(header);
        Ok(())
    }

    fn block(&mut self, extent: Extent) -> Result<()> {
        let tables = &mut self.index.tables;
        let inner = extent.open(self.file, &self.index.info);
        match extent.id {
            block::FUNCTION => self.function_blocks.push(extent),
            block::INFO => self.index.info = BlockInfo::read(self.file, extent)?,
            block::ATTRIBUTE_GROUPS => {
                tables.attributes.read_groups(inner, &mut tables.skipped)?;
                self.module.syntax = tables.attributes.syntax;
            }
            block::ATTRIBUTE_LISTS => tables.attributes.read_lists(inner)?,
            block::TYPES => self.type_table(extent)?,
            block::CONSTANTS => {
                let mut record = constants::new_record();
                constants::read(inner, &mut record, self.module, &tables.types, &mut tables.values)?;
            }
            block::METADATA | block::METADATA_KINDS => self.index.metadata_blocks.push(extent),
            block::THIN_LTO_SUMMARY | block::FULL_LTO_SUMMARY => self.module.has_summary = true,
            _ => {}
        }
        Ok(())
    }

    /// The type table shows how the module writes pointers, and so settles which rules it is read by.
    fn type_table(&mut self, extent: Extent) -> Result<()> {
        let tables = &mut self.index.tables;
        if tables.values.count() > 0 {
            return Err(Fault::corrupt(extent.start, Corruption::TypesAfterValues));
        }
        let written = types::pointers(extent.open(self.file, &self.index.info))?;
        let rules = self.rules.resolve(written);
        self.module.pointers = match written {
            Pointers::Typed if !rules.has(Rule::TypedPointers) => Pointers::Upgraded,
            _ => written,
        };
        tables.values.folds = rules.has(Rule::ConstantFolding);
        let block = extent.open(self.file, &self.index.info);
        tables.types = TypeTable::read(block, self.module, &mut tables.skipped)?;
        Ok(())
    }

    /// Records the references of globals and named lists, now that everything they can name has been seen.
    fn finish(mut self, extent: Extent) -> Result<ModuleIndex> {
        self.globals.add_comdats(self.module);
        globals::number_unnamed(self.module);
        let uses = self.read_metadata()?;
        let attachments = Groups::new(self.module.symbols.len(), uses.attachments);
        for symbol in self.module.symbols.ids() {
            self.module.begin_references();
            self.record_header_types(symbol);
            self.record_header_values(symbol)?;
            self.record_attachments(attachments.get(symbol))?;
            self.module.symbols[symbol].header = self.module.end_references();
        }
        for list in uses.lists {
            self.record_list(list)?;
        }
        self.index.tables.redirects = objc::upgrade(self.module);
        self.assign_bodies(extent)?;
        Ok(self.index)
    }

    fn read_metadata(&mut self) -> Result<MetadataUses> {
        let tables = &mut self.index.tables;
        let mark = tables.nodes.mark();
        let mut uses = MetadataUses::default();
        let mut record = Record::default();
        let mut last_block_start = 0;
        for extent in &self.index.metadata_blocks {
            let block = extent.open(self.file, &self.index.info);
            tables.read_metadata(block, &mut record, self.module, &mut uses)?;
            last_block_start = extent.start;
        }
        tables.nodes.resolve_since(mark, last_block_start)?;
        Ok(uses)
    }

    fn record_header_types(&mut self, id: SymbolId) {
        let symbol = &self.module.symbols[id];
        let at = symbol.span.start;
        let (type_kind, attribute_kind) = match symbol.kind {
            SymbolKind::Function => (RefKind::Signature, RefKind::Attribute),
            SymbolKind::Alias => (RefKind::AliasType, RefKind::Attribute),
            SymbolKind::Ifunc => (RefKind::IfuncType, RefKind::Attribute),
            _ => (RefKind::VariableType, RefKind::VariableAttribute),
        };
        if let Some(ty) = symbol.value_type {
            self.module.record_type(Site::new(type_kind, at), ty);
        }
        let header = self.headers[id];
        let tables = &self.index.tables;
        for ty in tables
            .attributes
            .types(&tables.types, header.attributes.into(), header.ty.into())
        {
            self.module.record_type(Site::new(attribute_kind, at), ty);
        }
    }

    fn record_header_values(&mut self, id: SymbolId) -> Result<()> {
        let symbol_kind = self.module.symbols[id].kind;
        let at = self.module.symbols[id].span.start;
        for (&kind, value) in globals::value_kinds(symbol_kind)
            .iter()
            .zip(self.headers[id].values)
        {
            let Some(value) = value.checked_sub(1) else {
                continue;
            };
            let constant = self
                .index
                .tables
                .values
                .constant(self.module, value.into(), bit_of(at))?;
            self.module.record_constant(Site::new(kind, at), constant.id);
            if symbol_kind != SymbolKind::Function {
                let symbol = &mut self.module.symbols[id];
                symbol.value = Some(constant.id);
                // Operands that are used many times could add up to more than the file holds.
                let bytes = symbol.bytes_outside_span + constant.bits.div_ceil(8);
                symbol.bytes_outside_span = bytes.min(self.file.len() as u32);
            }
        }
        Ok(())
    }

    fn record_attachments(&mut self, attachments: &[Attachment]) -> Result<()> {
        for &Attachment { kind, node, at } in attachments {
            let kind = self.index.tables.attachment_kind(kind, bit_of(at))?;
            let node = self.add_metadata(node, at)?;
            self.module
                .record_metadata(Site::attachment(kind, Opcode::None, at), node);
        }
        Ok(())
    }

    fn record_list(&mut self, list: NamedList) -> Result<()> {
        self.module.begin_references();
        let mut site = Site::new(RefKind::NamedMetadata, list.at);
        for node in list.nodes {
            let node = self.add_metadata(node, list.at)?;
            self.module.record_metadata(site, node);
            site.advance();
        }
        let references = self.module.end_references();
        self.module.metadata.named.push(NamedMetadata {
            name: list.name,
            at: list.at,
            references,
        });
        Ok(())
    }

    fn add_metadata(&mut self, id: u64, at: Position) -> Result<Operand> {
        let nodes = &mut self.index.tables.nodes;
        if !nodes.exists(id) {
            return Err(Fault::corrupt(bit_of(at), Corruption::UndefinedMetadata));
        }
        Ok(nodes.add_to(self.module, self.file, id))
    }

    /// Function blocks come in the order of the functions that have a body.
    fn assign_bodies(&mut self, module_block: Extent) -> Result<()> {
        let mut blocks = self.function_blocks.iter();
        for symbol in self.module.symbols.iter_mut() {
            if !matches!(symbol.body, Body::Lazy(_)) {
                self.index.bodies.push(None);
                continue;
            }
            let Some(&extent) = blocks.next() else {
                return Err(Fault::corrupt(module_block.end, Corruption::MissingBody));
            };
            symbol.span = extent.span();
            self.index.bodies.push(Some(extent));
        }
        match blocks.next() {
            Some(extra) => Err(Fault::corrupt(extra.start, Corruption::ExtraBody)),
            None => Ok(()),
        }
    }
}
