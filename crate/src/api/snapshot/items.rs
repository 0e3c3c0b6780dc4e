//! Records symbols, types and anchors.

use super::{Recorder, optional};
use crate::base::Id;
use crate::liveness::{ItemId, Leaf, Name, NoRootReason, TypeReason};
use crate::snapshot::tables::{ItemRow, LeafRow, ShareRow, TextId};
use crate::snapshot::{usual_spelling, words};
use crate::wording::{linking, reasons};

impl Recorder<'_> {
    pub(super) fn add_items(&mut self) {
        let analysis = self.analysis;
        let counts = analysis.counts();
        for id in (0..counts.total()).map(ItemId::new) {
            let mut flags = Vec::new();
            let mut row = self.item(id, &mut flags);
            if !counts.is_anchor(id) {
                self.add_verdict(id, &mut row);
            }
            if counts.is_symbol(id) {
                self.add_size_and_origin(id, &mut row, &mut flags);
                self.add_shares(id);
                self.add_reasons(id, &mut row, &mut flags);
                self.add_contents(id, &mut row, &mut flags);
            } else if counts.is_type(id) {
                row.shape = self.text(analysis.program().shape(id));
                row.cause = self.text(match analysis.collection().type_reason(id) {
                    Some(TypeReason::LeftBehind) => words::LEFT_BEHIND,
                    Some(TypeReason::NotSearched(rule)) => rule.name(),
                    None => "",
                });
            }
            row.flags = self.text(flags.join(" "));
            self.tables.items.push(row);
        }
        for (rank, item) in (0..).zip(analysis.names.in_order()) {
            self.tables.items[item.index()].rank = rank;
        }
    }

    fn item(&mut self, id: ItemId, flags: &mut Vec<&'static str>) -> ItemRow {
        let (analysis, program) = (self.analysis, self.analysis.program());
        let item = program.item(id);
        let mut row = ItemRow {
            kind: self.text(words::KINDS.word(item.kind).unwrap_or_default()),
            status: self.text(
                words::STATUSES
                    .word(analysis.liveness.status(id))
                    .unwrap_or_default(),
            ),
            module: analysis.names.module_of(id) as u32,
            ..ItemRow::default()
        };
        (row.name, row.number) = self.name(item.name);
        let original = program.original_name(id);
        if original != item.name {
            (row.original_name, row.original_number) = self.name(original);
        }
        let printed = analysis.names.printed(id);
        if printed != usual_spelling(item.kind, item.name, program.capabilities().has_sigils) {
            row.printed = self.text(printed);
        }
        let present = words::FLAGS
            .entries()
            .filter(|&(flag, _)| item.flags.contains(flag));
        flags.extend(present.map(|(_, word)| word));
        row
    }

    fn add_verdict(&mut self, id: ItemId, row: &mut ItemRow) {
        let analysis = self.analysis;
        let details = analysis.program().details(id);
        row.linkage = self.text(details.linkage.unwrap_or_default());
        row.comdat = self.with_name_mark(details.comdat, id);
        row.merged_into = optional(details.merged_into);
        row.field_count = details.field_count as u32;
        row.linking = self.sentence(&linking::sentences(analysis, id).join("\n"));
        if let Some(edge) = analysis.collection().first_edge(id) {
            row.first_holder = optional(Some(edge.from));
            row.first_site = self.site(edge) + 1;
        }
    }

    fn add_size_and_origin(&mut self, symbol: ItemId, row: &mut ItemRow, flags: &mut Vec<&'static str>) {
        let program = self.analysis.program();
        let size = self.analysis.collection().size(symbol);
        row.file_bytes = size.file_bytes;
        row.ram_bytes = size.ram_bytes;
        row.instructions = size.instructions;
        row.data_bytes = size.bytes;
        row.symbols = size.symbols;
        row.functions = size.functions;
        let definition = program.definition_line(symbol);
        row.definition = self.frames(definition.as_slice(), symbol);
        let source_file = program.source_file(symbol);
        if source_file != definition.map(|frame| frame.file) {
            row.source_file = self.text(self.folders.path(&source_file.unwrap_or_default()));
        }
        row.output_section = self.text(program.output_section(symbol).unwrap_or_default());

        let machine_symbol = program.machine_symbol(symbol);
        if let Some(machine_symbol) = machine_symbol {
            flags.push(words::MACHINE_CODE);
            row.section = self.with_name_mark(machine_symbol.section, symbol);
        }
        // These sizes are mostly equal or nearly so, and their differences compress well.
        let size_in_object = machine_symbol.and_then(|symbol| symbol.size);
        if let Some(size_in_object) = size_in_object {
            let overhead = size.file_bytes.checked_sub(size_in_object);
            flags.extend(overhead.map(|_| words::OVERHEAD));
            row.size_in_object = overhead.unwrap_or(size_in_object).saturating_add(1);
        }
        let encoded_length = program.encoded_length(symbol);
        if encoded_length != size_in_object.unwrap_or(0) {
            row.encoded_length = encoded_length.saturating_add(1);
        }
    }

    fn add_shares(&mut self, symbol: ItemId) {
        self.analysis
            .collection()
            .table_entries(symbol, &mut |table, size| {
                let row = ShareRow {
                    item: symbol.0,
                    table: self.text(words::LINKER_TABLES.word(table).unwrap_or_default()),
                    file_bytes: size.file_bytes,
                    ram_bytes: size.ram_bytes,
                };
                self.tables.shares.push(row);
            });
    }

    fn add_reasons(&mut self, symbol: ItemId, row: &mut ItemRow, flags: &mut Vec<&'static str>) {
        let analysis = self.analysis;
        row.turn = analysis.timeline().decided_at(symbol).unwrap_or(0) as u32;
        if let Some(reason) = analysis.liveness.root_reason(symbol) {
            row.cause = self.text(words::sort_of_root(reason));
            row.root = self.sentence(&reasons::root_reason(analysis, symbol));
        } else {
            // A cut can remove a symbol that is alive now.
            row.no_root = self.sentence(&reasons::no_root_reason(analysis, symbol));
            if analysis.collection().no_root_reason(symbol) == NoRootReason::Discarded {
                flags.push(words::DISCARDED);
            }
        }
        row.left_out = self.sentence(&linking::left_out(analysis, symbol).unwrap_or_default());
        row.losing_referrer = self.sentence(&linking::losing_referrer(analysis, symbol).unwrap_or_default());
        row.extraction = self.sentence(&linking::extraction_note(analysis, symbol).unwrap_or_default());
    }

    /// What answers make of a constant's value, in place of that value.
    fn add_contents(&mut self, symbol: ItemId, row: &mut ItemRow, flags: &mut Vec<&'static str>) {
        let (names, program) = (&self.analysis.names, self.analysis.program());
        if !names.is_generated(symbol) {
            return;
        }
        row.meaning = self.sentence(&names.content_label(symbol).unwrap_or_default());
        flags.extend(names.is_vtable(symbol).then_some(words::VTABLE));
        flags.extend(program.ends_line(symbol).map(|ends_line| match ends_line {
            true => words::ENDS_LINE,
            false => words::CONTINUES_LINE,
        }));
        let Some(leaves) = program.lasting_leaves(symbol) else {
            return;
        };
        flags.push(words::HAS_LEAVES);
        for leaf in leaves {
            let (target, digest) = match leaf {
                Leaf::Pointer(target) => (Some(target), 0),
                Leaf::Data(digest) => (None, digest as u32),
            };
            self.tables.leaves.push(LeafRow {
                item: symbol.0,
                target: optional(target),
                digest,
            });
        }
    }

    fn name(&mut self, name: Name) -> (TextId, u32) {
        match name {
            Name::Text(text) => (self.text(text), 0),
            Name::Number(number) => (TextId::default(), number.saturating_add(1)),
        }
    }

    /// A section or a comdat is mostly named after its item.
    fn with_name_mark(&mut self, text: Option<&[u8]>, item: ItemId) -> TextId {
        let (text, name) = (text.unwrap_or_default(), self.analysis.names.text(item));
        match text.strip_suffix(name) {
            Some(start) if !name.is_empty() => self.text([start, words::NAME_MARK.as_bytes()].concat()),
            _ => self.text(text),
        }
    }
}
