//! Both sides as one [`Program`].

use std::borrow::Cow;

use foldhash::HashSet;

use super::MixedProgram;
use super::items::Side;
use crate::base::{Id, Source};
use crate::liveness::{
    Capabilities, Contents, Details, Extraction, Field, Frame, Item, ItemCounts, ItemId, Leaf, LinkReason,
    LosingCopy, LosingReferrer, MachineSymbol, Measure, MergeReason, MergeTarget, ModuleLinking, Name,
    NeededBy, Program, References, SymbolLinking, TypeDecision, TypeLinking, WrittenName,
};

/// IR has no size in a file yet, so those measures cannot come first.
const MEASURES: &[Measure] = &[
    Measure::Instructions,
    Measure::Bytes,
    Measure::File,
    Measure::Ram,
    Measure::Symbols,
];

impl MixedProgram {
    /// The side that shows an item, and its id there.
    #[inline]
    fn shown(&self, item: ItemId) -> (&dyn Program, ItemId) {
        match self.items.side(item) {
            Side::Ir(item) => (&*self.ir, item),
            Side::Native(item) => (&*self.native, item),
        }
    }

    /// What the side that shows `holder` means by one of its ids.
    fn target_of(&self, holder: ItemId, target: ItemId) -> Option<ItemId> {
        match self.items.side(holder) {
            Side::Ir(_) => Some(self.items.bound(target)),
            Side::Native(_) => self.items.of_native(target),
        }
    }

    fn extraction_of_native(&self, extraction: Extraction) -> Option<Extraction> {
        Some(Extraction {
            symbol: self.items.of_native(extraction.symbol)?,
            module: extraction
                .module
                .map(|module| self.sources.module_of_native(module)),
            needed_by: match extraction.needed_by {
                NeededBy::Symbol(holder) => NeededBy::Symbol(self.items.of_native(holder)?),
                NeededBy::Module(module) => NeededBy::Module(self.sources.module_of_native(module)),
                other => other,
            },
        })
    }

    /// The linker knows which bitcode file needs a member, but not which of its symbols.
    fn with_holder_in_ir(&self, mut extraction: Extraction) -> Extraction {
        if let NeededBy::Module(module) = extraction.needed_by
            && let Some(unit) = self.sources.in_ir(module)
            && let Some(needed) = self.items.in_ir(extraction.symbol)
            && let Some(holder) = self.ir.first_holder_in(unit, needed)
        {
            extraction.needed_by = NeededBy::Symbol(self.items.of_ir(holder));
        }
        extraction
    }

    /// For either side of a `--wrap`.
    fn wrapping(&self, symbol: ItemId) -> Option<LinkReason> {
        match self.native.symbol_linking(self.items.in_native(symbol)?)?.reason {
            LinkReason::WrappedBy(wrapper) => self.items.of_native(wrapper).map(LinkReason::WrappedBy),
            LinkReason::Wraps(original) => self.items.of_native(original).map(LinkReason::Wraps),
            _ => None,
        }
    }

    fn link_reason_in_ir(&self, symbol: ItemId) -> LinkReason {
        match self.ir.symbol_linking(symbol).map(|linking| linking.reason) {
            Some(LinkReason::MentionedBy(holder)) => LinkReason::MentionedBy(self.items.of_ir(holder)),
            Some(LinkReason::TargetOf(alias)) => LinkReason::TargetOf(self.items.of_ir(alias)),
            Some(reason) => reason,
            None => LinkReason::Always,
        }
    }
}

impl Program for MixedProgram {
    fn capabilities(&self) -> Capabilities {
        let mut capabilities = self.ir.capabilities();
        capabilities.can_prune &= self.ir.module.linked.is_none() && self.sources.all.len() == 1;
        if self.has_machine_code() {
            capabilities.measures = MEASURES;
        }
        capabilities
    }

    fn references(&self) -> References {
        self.native.references()
    }

    fn recorded_options(&self) -> &[String] {
        self.native.recorded_options()
    }

    fn sources(&self) -> &[Source] {
        &self.sources.all
    }

    fn counts(&self) -> ItemCounts {
        self.items.counts
    }

    fn item(&self, item: ItemId) -> Item<'_> {
        match self.items.side(item) {
            Side::Native(id) => {
                let shown = self.native.item(id);
                let span = self.sources.span_of_native(shown.span);
                Item { span, ..shown }
            }
            Side::Ir(id) => {
                let shown = self.ir.item(id);
                Item {
                    name: self.items.new_name(item).map_or(shown.name, Name::Text),
                    span: self.sources.span_of_ir(shown.span),
                    ..shown
                }
            }
        }
    }

    fn spell(&self, item: ItemId, name: Name) -> String {
        let (side, item) = self.shown(item);
        side.spell(item, name)
    }

    fn name_at(&self, source: usize, offset: usize, enclosing: Option<ItemId>) -> Option<WrittenName> {
        let enclosing = enclosing.and_then(|item| self.items.in_ir(item));
        self.ir.name_at(self.sources.in_ir(source)?, offset, enclosing)
    }

    fn encoded_length(&self, symbol: ItemId) -> u64 {
        let (side, symbol) = self.shown(symbol);
        side.encoded_length(symbol)
    }

    fn details(&self, item: ItemId) -> Details<'_> {
        let (side, item) = self.shown(item);
        let mut details = side.details(item);
        details.merged_into = details.merged_into.map(|into| self.items.of_ir(into));
        details
    }

    fn machine_symbol(&self, symbol: ItemId) -> Option<MachineSymbol<'_>> {
        let symbol = self.items.shown_as_native(symbol)?;
        let mut machine = self.native.machine_symbol(symbol)?;
        // Nothing has assembled a module's assembler text yet.
        machine.size = machine
            .size
            .filter(|_| !self.bitcode.has(self.native.atom(symbol).file));
        Some(machine)
    }

    fn shape(&self, item: ItemId) -> String {
        let (side, item) = self.shown(item);
        side.shape(item)
    }

    fn contents(&self, symbol: ItemId) -> Option<Contents<'_>> {
        let (side, id) = self.shown(symbol);
        let mut contents = side.contents(id)?;
        for field in &mut contents.fields {
            if let Field::Pointer(target) = *field {
                *field = self
                    .target_of(symbol, target)
                    .map_or(Field::Other, Field::Pointer);
            }
        }
        Some(contents)
    }

    fn content_leaves(&self, symbol: ItemId) -> Option<Vec<Leaf>> {
        let (side, id) = self.shown(symbol);
        let leaves = side.content_leaves(id)?.into_iter().map(|leaf| match leaf {
            Leaf::Pointer(target) => self.target_of(symbol, target).map(Leaf::Pointer),
            data => Some(data),
        });
        leaves.collect()
    }

    fn definition_line(&self, symbol: ItemId) -> Option<Frame> {
        let (side, symbol) = self.shown(symbol);
        side.definition_line(symbol)
    }

    fn source_file(&self, symbol: ItemId) -> Option<String> {
        let (side, symbol) = self.shown(symbol);
        side.source_file(symbol)
    }

    fn output_section(&self, symbol: ItemId) -> Option<Cow<'_, [u8]>> {
        let (side, id) = self.shown(symbol);
        let placed = self
            .items
            .in_native(symbol)
            .and_then(|stand_in| self.native.output_section(stand_in));
        placed.or_else(|| side.output_section(id))
    }

    fn original_name(&self, item: ItemId) -> Name<'_> {
        let (side, item) = self.shown(item);
        side.original_name(item)
    }

    fn symbol_linking(&self, symbol: ItemId) -> Option<SymbolLinking> {
        let (reason, extraction) = match self.items.side(symbol) {
            Side::Native(id) => {
                let linking = self.native.symbol_linking(id)?;
                let extraction = linking
                    .extraction
                    .and_then(|extraction| self.extraction_of_native(extraction));
                let reason = match linking.reason {
                    LinkReason::SharesBytes(owner) => self
                        .items
                        .of_native(owner)
                        .map_or(LinkReason::Always, LinkReason::SharesBytes),
                    reason => self.wrapping(symbol).unwrap_or(reason),
                };
                (reason, extraction)
            }
            Side::Ir(id) => {
                let item = self.item(symbol);
                let extraction = match self.module_linking(self.source_index(item.span.start)) {
                    ModuleLinking::Extracted(extraction) if !item.is_declaration() => Some(extraction),
                    _ => None,
                };
                (
                    self.wrapping(symbol)
                        .unwrap_or_else(|| self.link_reason_in_ir(id)),
                    extraction,
                )
            }
        };
        let extraction = extraction.map(|extraction| self.with_holder_in_ir(extraction));
        Some(SymbolLinking { reason, extraction })
    }

    fn type_linking(&self, ty: ItemId) -> Option<TypeLinking> {
        let mut linking = self.ir.type_linking(self.items.in_ir(ty)?)?;
        let renumber = |item: &mut ItemId| *item = self.items.of_ir(*item);
        match &mut linking.decision {
            Some(TypeDecision::Merged { into, reason }) => {
                if let MergeTarget::Named(into) = into {
                    renumber(into);
                }
                if let MergeReason::Name(item) | MergeReason::Symbol(item) = reason {
                    renumber(item);
                }
            }
            Some(TypeDecision::Completed(Some(other)) | TypeDecision::KeptApart { from: other, .. }) => {
                renumber(other)
            }
            Some(TypeDecision::Completed(None)) | None => {}
        }
        Some(linking)
    }

    /// Both sides know most copies in bitcode, and the IR knows their places.
    fn losing_copies(&self) -> Vec<LosingCopy> {
        let file_of = |copy: &LosingCopy| self.sources.file_of(self.source_index(copy.span.start));
        let mut copies = self.ir.losing_copies();
        for copy in &mut copies {
            copy.winner = self.items.of_ir(copy.winner);
            copy.span = self.sources.span_of_ir(copy.span);
        }
        let known: HashSet<_> = copies.iter().map(|copy| (copy.winner, file_of(copy))).collect();
        for mut copy in self.native.losing_copies() {
            let Some(winner) = self.items.of_native(copy.winner) else {
                continue;
            };
            copy.winner = winner;
            copy.span = self.sources.span_of_native(copy.span);
            if !known.contains(&(winner, file_of(&copy))) {
                copies.push(copy);
            }
        }
        copies.sort_by_key(|copy| (copy.winner, copy.span.start));
        copies
    }

    fn losing_referrer(&self, symbol: ItemId) -> Option<LosingReferrer> {
        if let Some(referrer) = self
            .items
            .in_ir(symbol)
            .and_then(|id| self.ir.losing_referrer(id))
        {
            return Some(LosingReferrer {
                winner: self.items.of_ir(referrer.winner),
                at: self.sources.of_ir(referrer.at),
            });
        }
        let referrer = self.native.losing_referrer(self.items.in_native(symbol)?)?;
        Some(LosingReferrer {
            winner: self.items.of_native(referrer.winner)?,
            at: self.sources.of_native(referrer.at),
        })
    }

    fn module_linking(&self, module: usize) -> ModuleLinking {
        match self.native.module_linking(self.sources.file_of(module).index()) {
            ModuleLinking::Extracted(extraction) => {
                let extraction = self.extraction_of_native(extraction);
                extraction.map_or(ModuleLinking::Always, ModuleLinking::Extracted)
            }
            other => other,
        }
    }

    fn types_after_linking(&self) -> usize {
        self.ir.types_after_linking()
    }

    fn bodies_read(&self) -> usize {
        self.ir.bodies_read()
    }
}
