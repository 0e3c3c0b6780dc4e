//! The module block: everything but function bodies, of which only the places are noted.

use super::codes::block;
use super::constants;
use super::fault::{Fault, Result};
use super::file::ModuleInFile;
use super::globals::{self, Globals, Header};
use super::objc;
use super::record::Record;
use super::stream::{BlockInfo, Entry, Extent};
use super::tables::{Attachment, MetadataUses, NamedList, Tables};
use super::types::{self, TypeTable};
use super::values::Value;
use crate::base::{Position, Table};
use crate::llvm::ir::{
    Assembly, Body, ModuleBuilder, NamedMetadata, Operand, RefKind, Site, SymbolId, SymbolKind,
};
use crate::rules::Pointers;
use crate::rules::{Rule, RuleChoice};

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

/// What reading bodies and source lines needs later.
pub struct ModuleIndex {
    pub info: BlockInfo,
    pub tables: Tables,
    pub bodies: Table<SymbolId, Option<Extent>>,
    pub metadata_blocks: Vec<Extent>,
}

pub fn read(
    file: &[u8],
    place: &ModuleInFile,
    graph: &mut ModuleBuilder,
    choice: &RuleChoice,
) -> Result<ModuleIndex> {
    check_version(file, place)?;
    let (info, tables) = (BlockInfo::default(), Tables::default());
    let mut reader = Reader {
        file,
        graph,
        choice,
        module: ModuleIndex {
            info,
            tables,
            bodies: Table::default(),
            metadata_blocks: Vec::new(),
        },
        globals: Globals {
            string_table: place.string_table.as_deref().unwrap_or_default(),
            sections: Vec::new(),
        },
        headers: Table::default(),
        bodies: Vec::new(),
        uses: MetadataUses::default(),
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
    let (mut record, bit) = (Record::default(), place.extent.start);
    if place.epoch != 0 {
        return Err(Fault::Unknown {
            bit,
            what: "an epoch",
            code: place.epoch,
        });
    }
    let has_version = place
        .extent
        .open(file, &BlockInfo::default())
        .next_record(&mut record)?
        && record.code == VERSION;
    match if has_version { record.field(0)? } else { 0 } {
        SUPPORTED_VERSION if place.string_table.is_some() => Ok(()),
        SUPPORTED_VERSION => Err(Fault::corrupt(
            file.len() as u64 * 8,
            "the file ends before its string table",
        )),
        ..SUPPORTED_VERSION => Err(Fault::TooOld { bit }),
        code => Err(Fault::Unknown {
            bit,
            what: "a format version",
            code,
        }),
    }
}

struct Reader<'a> {
    file: &'a [u8],
    graph: &'a mut ModuleBuilder,
    choice: &'a RuleChoice,
    module: ModuleIndex,
    globals: Globals<'a>,
    headers: Table<SymbolId, Header>,
    bodies: Vec<Extent>,
    uses: MetadataUses,
}

impl Reader<'_> {
    fn record(&mut self, record: &mut Record) -> Result<()> {
        let graph = &mut *self.graph;
        match record.code {
            TRIPLE => graph.triple = String::from_utf8_lossy(record.string()).into_owned(),
            DATA_LAYOUT => graph.data_layout = String::from_utf8_lossy(record.string()).into_owned(),
            SECTION => self.globals.sections.push(graph.names.intern(record.string())),
            ASSEMBLY => {
                let text = graph.names.intern(record.string());
                graph.add_assembly(Assembly {
                    owner: None,
                    text,
                    at: record.at(),
                });
            }
            COMDAT => self.globals.comdat(record, graph)?,
            VARIABLE => self.symbol(SymbolKind::Variable, record)?,
            FUNCTION => self.symbol(SymbolKind::Function, record)?,
            ALIAS => self.symbol(SymbolKind::Alias, record)?,
            IFUNC => self.symbol(SymbolKind::Ifunc, record)?,
            _ => {}
        }
        Ok(())
    }

    fn symbol(&mut self, kind: SymbolKind, record: &Record) -> Result<()> {
        let (symbol, header) = self
            .globals
            .symbol(kind, record, self.graph, &self.module.tables)?;
        self.module
            .tables
            .values
            .push(Value::Symbol(self.graph.add_symbol(symbol)));
        self.headers.push(header);
        Ok(())
    }

    fn block(&mut self, extent: Extent) -> Result<()> {
        let ModuleIndex {
            info,
            tables,
            metadata_blocks,
            ..
        } = &mut self.module;
        let open = || extent.open(self.file, info);
        match extent.id {
            block::FUNCTION => self.bodies.push(extent),
            block::INFO => *info = BlockInfo::read(self.file, extent)?,
            block::ATTRIBUTE_GROUPS => tables.attributes.read_groups(open(), &mut tables.unknown)?,
            block::ATTRIBUTE_LISTS => tables.attributes.read_lists(open())?,
            block::TYPES if tables.values.count() > 0 => {
                return Err(Fault::corrupt(extent.start, "the type table comes after values"));
            }
            block::TYPES => {
                let written = types::pointers(open())?;
                let rules = self.choice.resolve(written);
                let is_upgraded = written == Pointers::Typed && !rules.has(Rule::TypedPointers);
                self.graph.pointers = if is_upgraded { Pointers::Upgraded } else { written };
                tables.values.folds = rules.has(Rule::ConstantFolding);
                tables.types = TypeTable::read(open(), self.graph, !is_upgraded, &mut tables.unknown)?;
            }
            block::CONSTANTS => {
                constants::read(
                    open(),
                    &mut constants::new_record(),
                    self.graph,
                    &tables.types,
                    &mut tables.values,
                )?;
            }
            block::METADATA | block::METADATA_KINDS => metadata_blocks.push(extent),
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self, extent: Extent) -> Result<ModuleIndex> {
        globals::number_unnamed(self.graph);
        self.read_metadata()?;
        let mut attachments = std::mem::take(&mut self.uses.attachments);
        attachments.sort_by_key(|attachment| attachment.symbol);
        let mut rest = attachments.as_slice();
        for symbol in self.graph.symbols.ids() {
            let own;
            (own, rest) = rest.split_at(
                rest.iter()
                    .take_while(|attachment| attachment.symbol == symbol)
                    .count(),
            );
            self.record_header(symbol, own)?;
        }
        for list in std::mem::take(&mut self.uses.lists) {
            self.record_list(list)?;
        }
        self.module.tables.redirects = objc::upgrade(self.graph);
        self.place_bodies(extent)?;
        Ok(self.module)
    }

    fn read_metadata(&mut self) -> Result<()> {
        let ModuleIndex {
            info,
            tables,
            metadata_blocks,
            ..
        } = &mut self.module;
        let (mark, mut record) = (tables.nodes.mark(), Record::default());
        for extent in metadata_blocks.iter() {
            tables.read_metadata(
                extent.open(self.file, info),
                &mut record,
                self.graph,
                &mut self.uses,
            )?;
        }
        tables
            .nodes
            .settle(mark, metadata_blocks.last().map_or(0, |extent| extent.start))
    }

    fn record_header(&mut self, id: SymbolId, attachments: &[Attachment]) -> Result<()> {
        let (graph, tables, header) = (&mut *self.graph, &mut self.module.tables, self.headers[id]);
        let (kind, at, ty) = (
            graph.symbols[id].kind,
            graph.symbols[id].span.start,
            graph.symbols[id].value_type,
        );
        let (type_kind, attribute_kind) = match kind {
            SymbolKind::Function => (RefKind::Signature, RefKind::Attribute),
            SymbolKind::Alias => (RefKind::AliasType, RefKind::Attribute),
            SymbolKind::Ifunc => (RefKind::IfuncType, RefKind::Attribute),
            _ => (RefKind::VariableType, RefKind::VariableAttribute),
        };
        graph.begin_references();
        ty.into_iter()
            .for_each(|ty| graph.record_type(Site::new(type_kind, at), ty));
        let site = Site::new(attribute_kind, at);
        for ty in tables
            .attributes
            .types(&tables.types, header.attributes.into(), header.ty.into())
        {
            graph.record_type(site, ty);
        }
        for (&role, value) in globals::value_kinds(kind)
            .iter()
            .zip(header.values)
            .filter(|&(_, value)| value != 0)
        {
            let constant = tables
                .values
                .constant(graph, u64::from(value - 1), u64::from(at.0) * 8)?;
            graph.record_constant(Site::new(role, at), constant);
            graph.symbols[id].value = Some(constant).filter(|_| kind != SymbolKind::Function);
        }
        for &Attachment { kind, node, at, .. } in attachments {
            let unnamed = Fault::corrupt(
                u64::from(at.0) * 8,
                "an attachment is of a kind that does not exist",
            );
            let detail = self.module.tables.kind(kind).ok_or(unnamed)?.0;
            let node = self.metadata(node, at)?;
            self.graph.record_metadata(
                Site {
                    detail,
                    ..Site::new(RefKind::GlobalAttachment, at)
                },
                node,
            );
        }
        self.graph.symbols[id].header = self.graph.end_references();
        Ok(())
    }

    fn record_list(&mut self, NamedList { name, nodes, at }: NamedList) -> Result<()> {
        self.graph.begin_references();
        for (node, detail) in nodes.into_iter().zip(0..) {
            let node = self.metadata(node, at)?;
            self.graph.record_metadata(
                Site {
                    detail,
                    ..Site::new(RefKind::NamedMetadata, at)
                },
                node,
            );
        }
        let references = self.graph.end_references();
        self.graph
            .metadata
            .named
            .push(NamedMetadata { name, at, references });
        Ok(())
    }

    fn metadata(&mut self, id: u64, at: Position) -> Result<Operand> {
        let nodes = &mut self.module.tables.nodes;
        if !nodes.exists(id) {
            return Err(Fault::corrupt(
                u64::from(at.0) * 8,
                "a record names metadata that does not exist",
            ));
        }
        Ok(nodes.add(self.graph, self.file, id))
    }

    /// Bodies come in the order of the functions that have one.
    fn place_bodies(&mut self, module: Extent) -> Result<()> {
        let mut bodies = self.bodies.iter().copied();
        for symbol in self.graph.symbols.iter_mut() {
            let mut body = None;
            if matches!(symbol.body, Body::Lazy(_)) {
                let extent = bodies
                    .next()
                    .ok_or(Fault::corrupt(module.end, "a function's body is missing"))?;
                (symbol.span, body) = (extent.span(), Some(extent));
            }
            self.module.bodies.push(body);
        }
        bodies.next().map_or(Ok(()), |extra| {
            Err(Fault::corrupt(extra.start, "a body belongs to no function"))
        })
    }
}
