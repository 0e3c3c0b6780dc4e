//! A snapshot as a `Program`.

use std::borrow::Cow;

use bytes::Bytes;

use super::check::check;
use super::tables::{ItemRow, Tables, TextId};
use super::words::{self, fact};
use crate::base::limits::MAX_FRAMES;
use crate::base::{Format, Groups, Id, Position, Source, Span, Table, spell};
use crate::diagnostic::{Error, FindingCode, Result, SnapshotProblem};
use crate::liveness::{
    Capabilities, Details, Extraction, Finding, FindingKind, Frame, Item, ItemCounts, ItemFlags, ItemId,
    ItemKind, Leaf, MachineSymbol, Measure, ModuleLinking, Name, NeededBy, Program, Recorded,
    RecordedFinding, References, Status, WrittenName,
};

pub struct Snapshot {
    pub(super) tables: Tables,
    counts: ItemCounts,
    measures: &'static [Measure],
    sources: Vec<Source>,
    pub(super) items: Table<ItemId, ItemFacts>,
    /// The indexes of the edges of each holder.
    pub(super) edges_from: Groups<ItemId, u32>,
}

/// What the words and numbers of an item's row mean.
pub(super) struct ItemFacts {
    kind: ItemKind,
    flags: ItemFlags,
    pub status: Status,
    pub position: Position,
}

/// The lists of measures that programs have. The last has all.
const MEASURE_LISTS: [&[Measure]; 4] = {
    use Measure::{Bytes, File, Instructions, Ram, Symbols};
    [
        &[Symbols],
        &[Instructions, Bytes, Symbols],
        &[File, Ram, Bytes, Symbols],
        &[Instructions, Bytes, File, Ram, Symbols],
    ]
};

impl Snapshot {
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::from_tables(Tables::read(file).map_err(Error::new)?).map_err(Error::new)
    }

    fn from_tables(mut tables: Tables) -> std::result::Result<Self, SnapshotProblem> {
        let mut items = Table::default();
        for row in &tables.items {
            items.push(item_facts(&tables, row).ok_or(SnapshotProblem::Damaged)?);
        }
        let counts = count(&items).ok_or(SnapshotProblem::Damaged)?;
        check(&tables, counts)?;
        fill_in_names(&mut tables)?;
        let sources = lay_out(&tables, &mut items);
        let edges = tables.edges.iter().zip(0..);
        let edges_from = edges.map(|(edge, index)| (ItemId(edge.from), index)).collect();
        let mut snapshot = Self {
            edges_from: Groups::new(counts.total(), edges_from),
            measures: &[],
            tables,
            counts,
            sources,
            items,
        };
        let measures = snapshot.facts(fact::MEASURE);
        let measures: Vec<Measure> = measures.filter_map(|word| words::MEASURES.value(word)).collect();
        let has_all = |list: &&[Measure]| measures.iter().all(|measure| list.contains(measure));
        snapshot.measures = MEASURE_LISTS
            .into_iter()
            .find(has_all)
            .ok_or(SnapshotProblem::Damaged)?;
        Ok(snapshot)
    }

    /// The values that the table of facts has for a key.
    pub fn facts(&self, key: &str) -> impl Iterator<Item = &str> {
        let rows = self
            .tables
            .facts
            .iter()
            .filter(move |row| self.text(row.key) == key);
        rows.map(|row| self.text(row.value))
    }

    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for row in &self.tables.findings {
            // A finding from a newer release may put the answers in doubt, as syntax from a newer LLVM does.
            let code = FindingCode::named(self.text(row.code)).unwrap_or(FindingCode::UnknownSyntax);
            let recorded = RecordedFinding {
                code,
                subject: self.text(row.subject).to_owned(),
                message: self.text(row.message).to_owned(),
                help: self.tables.texts.optional(row.help).map(str::to_owned),
                item: optional_item(row.item),
            };
            findings.push(Finding {
                kind: FindingKind::Recorded(Box::new(recorded)),
                at: row
                    .module
                    .checked_sub(1)
                    .map(|module| self.sources[module as usize].start),
            });
        }
        findings
    }

    pub(super) fn text(&self, id: TextId) -> &str {
        self.tables.texts.text(id)
    }

    pub(super) fn row(&self, item: ItemId) -> &ItemRow {
        &self.tables.items[item.index()]
    }

    pub(super) fn has_flag(&self, item: ItemId, word: &str) -> bool {
        self.text(self.row(item).flags)
            .split(' ')
            .any(|flag| flag == word)
    }

    /// From an optional frame outwards.
    pub(super) fn frames(&self, innermost: u32, holder: ItemId) -> Vec<Frame> {
        let rows = &self.tables.frames;
        let outer = |&index: &u32| Some(index - rows[index as usize].outer).filter(|&outer| outer != index);
        let indexes = std::iter::successors(innermost.checked_sub(1), outer);
        let frame = |index: u32| {
            let row = &rows[index as usize];
            let scope = &self.tables.scopes[row.scope as usize];
            let function = if scope.is_holder {
                self.row(holder).name
            } else {
                scope.function
            };
            Frame {
                function: self.text(function).to_owned(),
                file: self.text(scope.file).to_owned(),
                directory: self.text(scope.directory).to_owned(),
                line: row.line,
            }
        };
        indexes.take(MAX_FRAMES).map(frame).collect()
    }

    fn name(&self, text: TextId, number: u32) -> Name<'_> {
        match number.checked_sub(1) {
            Some(number) => Name::Number(number),
            None => Name::Text(self.tables.texts.bytes(text)),
        }
    }

    fn optional_bytes(&self, id: TextId) -> Option<&[u8]> {
        Some(self.tables.texts.bytes(id)).filter(|bytes| !bytes.is_empty())
    }

    fn size_in_object(&self, symbol: ItemId) -> Option<u64> {
        let row = self.row(symbol);
        let number = row.size_in_object.checked_sub(1)?;
        if self.has_flag(symbol, words::OVERHEAD) {
            return row.file_bytes.checked_sub(number);
        }
        Some(number)
    }

    fn is_capable(&self, word: &str) -> bool {
        self.facts(fact::CAPABILITY).any(|capability| capability == word)
    }
}

impl Program for Snapshot {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            measures: self.measures,
            has_values: false,
            has_passes: false,
            can_prune: false,
            has_sigils: self.is_capable(words::SIGILS),
            renumbers_names: self.is_capable(words::RENUMBERED_NAMES),
            is_line_based: false,
        }
    }

    fn sources(&self) -> &[Source] {
        &self.sources
    }

    fn counts(&self) -> ItemCounts {
        self.counts
    }

    fn item(&self, item: ItemId) -> Item<'_> {
        let (row, facts) = (self.row(item), &self.items[item]);
        Item {
            name: self.name(row.name, row.number),
            kind: facts.kind,
            span: Span {
                start: facts.position,
                end: facts.position,
            },
            flags: facts.flags,
        }
    }

    fn spell(&self, item: ItemId, name: Name) -> String {
        match self.tables.texts.optional(self.row(item).printed) {
            Some(printed) if name == self.item(item).name => printed.to_owned(),
            _ => usual_spelling(self.items[item].kind, name, self.is_capable(words::SIGILS)),
        }
    }

    fn name_at(&self, _source: usize, _offset: usize, _enclosing: Option<ItemId>) -> Option<WrittenName> {
        None
    }

    fn encoded_length(&self, symbol: ItemId) -> u64 {
        let length = self.row(symbol).encoded_length.checked_sub(1);
        length.or_else(|| self.size_in_object(symbol)).unwrap_or(0)
    }

    fn details(&self, item: ItemId) -> Details<'_> {
        let row = self.row(item);
        Details {
            linkage: self.tables.texts.optional(row.linkage),
            comdat: self.optional_bytes(row.comdat),
            merged_into: optional_item(row.merged_into),
            field_count: row.field_count as usize,
        }
    }

    fn shape(&self, item: ItemId) -> String {
        self.text(self.row(item).shape).to_owned()
    }

    fn ends_line(&self, symbol: ItemId) -> Option<bool> {
        let ends_line = self.has_flag(symbol, words::ENDS_LINE);
        (ends_line || self.has_flag(symbol, words::CONTINUES_LINE)).then_some(ends_line)
    }

    fn lasting_leaves(&self, symbol: ItemId) -> Option<Vec<Leaf>> {
        let rows = &self.tables.leaves;
        let rows = rows[rows.partition_point(|leaf| leaf.item < symbol.0)..].iter();
        let leaves = rows.take_while(|leaf| leaf.item == symbol.0);
        let leaves = leaves
            .map(|leaf| optional_item(leaf.target).map_or(Leaf::Data(leaf.digest.into()), Leaf::Pointer));
        self.has_flag(symbol, words::HAS_LEAVES).then(|| leaves.collect())
    }

    fn definition_line(&self, symbol: ItemId) -> Option<Frame> {
        self.frames(self.row(symbol).definition, symbol).pop()
    }

    fn source_file(&self, symbol: ItemId) -> Option<String> {
        let file = self.tables.texts.optional(self.row(symbol).source_file);
        file.map(str::to_owned)
            .or_else(|| Some(self.definition_line(symbol)?.file))
    }

    fn output_section(&self, symbol: ItemId) -> Option<Cow<'_, [u8]>> {
        self.optional_bytes(self.row(symbol).output_section)
            .map(Cow::Borrowed)
    }

    fn machine_symbol(&self, symbol: ItemId) -> Option<MachineSymbol<'_>> {
        let row = self.row(symbol);
        self.has_flag(symbol, words::MACHINE_CODE).then(|| MachineSymbol {
            section: self.optional_bytes(row.section),
            size: self.size_in_object(symbol),
        })
    }

    fn references(&self) -> References {
        let word = self.facts(fact::REFERENCES).next().unwrap_or_default();
        words::REFERENCES.value(word).unwrap_or(References::Partial)
    }

    fn original_name(&self, item: ItemId) -> Name<'_> {
        let row = self.row(item);
        match self.name(row.original_name, row.original_number) {
            Name::Text([]) => self.item(item).name,
            original => original,
        }
    }

    fn module_linking(&self, module: usize) -> ModuleLinking {
        let row = &self.tables.modules[module];
        match optional_item(row.pulled_by) {
            _ if !row.is_linked => ModuleLinking::NotExtracted,
            None => ModuleLinking::Always,
            // What needed the symbol is among the recorded words.
            Some(symbol) => ModuleLinking::Extracted(Extraction {
                symbol,
                module: Some(module),
                needed_by: NeededBy::Runtime,
            }),
        }
    }

    fn types_after_linking(&self) -> usize {
        let count = self.facts(fact::TYPES_AFTER_LINKING).next();
        count
            .and_then(|count| count.parse().ok())
            .unwrap_or(self.counts.types)
    }

    fn bodies_read(&self) -> usize {
        0
    }

    fn recorded(&self, item: ItemId) -> Option<Recorded<'_>> {
        let row = self.row(item);
        let texts = &self.tables.texts;
        Some(Recorded {
            meaning: texts.optional(row.meaning),
            is_vtable: self.has_flag(item, words::VTABLE),
            root: texts.text(row.root),
            no_root: texts.text(row.no_root),
            linking: texts.text(row.linking),
            left_out: texts.optional(row.left_out),
            losing_referrer: texts.optional(row.losing_referrer),
            extraction: texts.optional(row.extraction),
        })
    }
}

/// The name that a snapshot need not hold.
pub fn usual_spelling(kind: ItemKind, name: Name, has_sigils: bool) -> String {
    let sigil = if kind == ItemKind::Type { '%' } else { '@' };
    match name {
        Name::Text(text) if has_sigils => spell(sigil, text),
        Name::Text(text) => String::from_utf8_lossy(text).into_owned(),
        Name::Number(number) => format!("{sigil}{number}"),
    }
}

pub(super) fn optional_item(index: u32) -> Option<ItemId> {
    index.checked_sub(1).map(ItemId)
}

fn item_facts(tables: &Tables, row: &ItemRow) -> Option<ItemFacts> {
    let text = |id| tables.texts.text(id);
    let flags = text(row.flags).split(' ');
    let facts = ItemFacts {
        // A newer release may know more kinds of symbol.
        kind: words::KINDS.value(text(row.kind)).unwrap_or(ItemKind::Variable),
        flags: flags.filter_map(|flag| words::FLAGS.value(flag)).collect(),
        status: words::STATUSES.value(text(row.status))?,
        position: Position(0),
    };
    let is_of_symbol = matches!(facts.status, Status::Alive | Status::Removed);
    (is_of_symbol != (facts.kind == ItemKind::Type)).then_some(facts)
}

/// `None` unless the symbols come first, then the types, then the anchors.
fn count(items: &[ItemFacts]) -> Option<ItemCounts> {
    let sort = |item: &ItemFacts| match item.kind {
        ItemKind::Type => 1,
        ItemKind::Anchor => 2,
        _ => 0,
    };
    let count = |wanted| items.iter().filter(|item| sort(item) == wanted).count();
    items.is_sorted_by_key(sort).then(|| ItemCounts {
        symbols: count(0),
        types: count(1),
        anchors: count(2),
    })
}

/// Puts each item's name in place of the mark that may end the names of its section and its comdat.
fn fill_in_names(tables: &mut Tables) -> std::result::Result<(), SnapshotProblem> {
    let mut room = crate::base::limits::MAX_SNAPSHOT_BYTES;
    for row in &mut tables.items {
        for column in [&mut row.section, &mut row.comdat] {
            let Some(start) = tables
                .texts
                .bytes(*column)
                .strip_suffix(words::NAME_MARK.as_bytes())
            else {
                continue;
            };
            if start.is_empty() {
                *column = row.name;
                continue;
            }
            let name = [start, tables.texts.bytes(row.name)].concat();
            room = room.checked_sub(name.len()).ok_or(SnapshotProblem::TooLarge)?;
            *column = tables.texts.add(name.into());
        }
    }
    Ok(())
}

/// Makes up positions: each module starts at one, and its items follow in the order that the input had.
fn lay_out(tables: &Tables, items: &mut Table<ItemId, ItemFacts>) -> Vec<Source> {
    let mut order: Vec<ItemId> = items.ids().collect();
    order.sort_by_key(|item| (tables.items[item.index()].module, tables.items[item.index()].rank));
    let mut order = order.into_iter().peekable();
    let mut sources = Vec::new();
    let mut next = 0;
    for (module, row) in (0..).zip(&tables.modules) {
        let mut source = Source::new(tables.texts.text(row.name), Format::Snapshot, Bytes::new());
        source.start = Position(next);
        sources.push(source);
        next += 1;
        while let Some(item) = order.next_if(|item| tables.items[item.index()].module == module) {
            items[item].position = Position(next);
            next += 1;
        }
    }
    sources
}
