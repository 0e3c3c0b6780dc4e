//! The references of a finished program: from its code and initializers, and from its relocations if it has any.

use foldhash::HashSet;
use wasmparser::{ConstExpr, ElementItems, ElementKind, RelocationType, TableInit};

use super::entities::Entities;
use crate::base::threads;
use crate::base::{Groups, Id};
use crate::diagnostic::{Result, WasmIndex};
use crate::liveness::RelocationKind;
use crate::native::model::{Home, SectionIndex, SymbolIndex};
use crate::native::wasm::binary::{Binary, section_id};
use crate::native::wasm::code::{Mention, scan_body, scan_instructions};
use crate::native::wasm::decoder::{Reference, relocation_kind, section_holding};
use crate::native::wasm::linking::{LinkingSection, visit_relocations};

/// How many function bodies one thread takes at a time.
const BATCH: usize = 64;

/// What each function body names.
pub fn scan_code(binary: &Binary) -> Result<Vec<Vec<Mention>>> {
    let scanned = threads::map_in_batches(&binary.bodies, BATCH, |body| scan_body(&body.value));
    scanned.into_iter().collect()
}

/// `code` is what `scan_code` gave.
pub fn find(
    binary: &Binary,
    linking: Option<&LinkingSection>,
    entities: &Entities,
    code: Vec<Vec<Mention>>,
) -> Result<Groups<SectionIndex, Reference>> {
    let mut found = Found::new(entities);
    for (mentions, holder) in code.into_iter().zip(entities.sections_of(WasmIndex::Function)) {
        found.add_mentions(holder, mentions)?;
    }
    if let Some(linking) = linking {
        found.add_relocations(binary, linking, section_id::CODE, WasmIndex::Function)?;
        found.add_relocations(binary, linking, section_id::DATA, WasmIndex::Segment)?;
    }
    for (global, holder) in binary.globals.iter().zip(entities.sections_of(WasmIndex::Global)) {
        found.add_expression(holder, &global.value.init_expr)?;
    }
    for (table, holder) in binary.tables.iter().zip(entities.sections_of(WasmIndex::Table)) {
        if let TableInit::Expr(expression) = &table.value.init {
            found.add_expression(holder, expression)?;
        }
    }
    found.add_elements(binary)?;
    Ok(Groups::new(entities.sections.len(), found.references))
}

struct Found<'a> {
    entities: &'a Entities<'a>,
    references: Vec<(SectionIndex, Reference)>,
    /// The functions whose slot in the table a relocation explains.
    address_taken: HashSet<SymbolIndex>,
}

impl<'a> Found<'a> {
    fn new(entities: &'a Entities<'a>) -> Self {
        Self {
            entities,
            references: Vec::new(),
            address_taken: HashSet::default(),
        }
    }

    /// `at` is an offset of the file.
    fn add(&mut self, holder: usize, at: usize, symbol: SymbolIndex, kind: RelocationKind) {
        let holder = SectionIndex::new(holder);
        let offset = at as u32 - self.entities.sections[holder].offset;
        self.references.push((holder, Reference { offset, symbol, kind }));
    }

    fn add_mentions(&mut self, holder: usize, mentions: Vec<Mention>) -> Result<()> {
        for mention in mentions {
            let kind = match (mention.is_call, mention.space) {
                (true, WasmIndex::Table) => RelocationKind::IndirectCall,
                (true, _) => RelocationKind::Call,
                (false, _) => RelocationKind::Address,
            };
            if let Some(symbol) = self.entities.symbol(mention.space, mention.index, mention.at)? {
                self.add(holder, mention.at, symbol, kind);
            }
        }
        Ok(())
    }

    fn add_expression(&mut self, holder: usize, expression: &ConstExpr) -> Result<()> {
        self.add_mentions(holder, scan_instructions(expression.get_binary_reader())?)
    }

    /// Only those for addresses: the rest patch indexes, which the code has shown.
    fn add_relocations(
        &mut self,
        binary: &Binary,
        linking: &LinkingSection,
        id: u8,
        space: WasmIndex,
    ) -> Result<()> {
        let entities = self.entities;
        let holders = entities.sections_of(space);
        visit_relocations(binary, id, &linking.symbols, |at, relocation| {
            let target = &linking.symbols[relocation.index as usize];
            let symbol = match (target.space, target.index) {
                (WasmIndex::Segment, _) => entities.data_symbols[relocation.index as usize],
                (WasmIndex::Function, Some(index)) if relocation.ty != RelocationType::FunctionIndexLeb => {
                    entities.symbol(WasmIndex::Function, index, at).ok().flatten()
                }
                _ => None,
            };
            let position = section_holding(&(*entities.sections)[holders.clone()], at);
            if let (Some(symbol), Some(position)) = (symbol, position) {
                self.address_taken.insert(symbol);
                let kind = relocation_kind(relocation.ty, target.space);
                self.add(holders.start + position, at, symbol, kind);
            }
        })
    }

    /// A table keeps the segments that fill it, and those keep the functions that nothing else explains.
    fn add_elements(&mut self, binary: &Binary) -> Result<()> {
        let entities = self.entities;
        let holders = entities.sections_of(WasmIndex::Element);
        for ((index, element), holder) in (0..).zip(&binary.elements).zip(holders) {
            let at = element.range.start;
            match &element.value.kind {
                ElementKind::Declared => continue,
                ElementKind::Passive => {}
                ElementKind::Active {
                    table_index,
                    offset_expr,
                } => {
                    self.add_expression(holder, offset_expr)?;
                    let table = entities.symbol(WasmIndex::Table, table_index.unwrap_or(0), at)?;
                    if let Some(Home::Section(table)) = table.map(|table| entities.home(table))
                        && let Some(segment) = entities.symbol(WasmIndex::Element, index, at)?
                    {
                        let start = entities.sections[table].offset as usize;
                        self.add(table.index(), start, segment, RelocationKind::TableContents);
                    }
                }
            }
            self.add_items(holder, element.value.items.clone())?;
        }
        Ok(())
    }

    fn add_items(&mut self, holder: usize, items: ElementItems) -> Result<()> {
        match items {
            ElementItems::Functions(functions) => {
                for function in functions.into_iter_with_offsets() {
                    let (at, index) = function?;
                    let symbol = self.entities.symbol(WasmIndex::Function, index, at as usize)?;
                    if let Some(symbol) = symbol.filter(|symbol| !self.address_taken.contains(symbol)) {
                        self.add(holder, at as usize, symbol, RelocationKind::TableContents);
                    }
                }
            }
            ElementItems::Expressions(_, expressions) => {
                for expression in expressions {
                    self.add_expression(holder, &expression?)?;
                }
            }
        }
        Ok(())
    }
}
