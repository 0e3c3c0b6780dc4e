//! What a language has read: the part of an analysis that roots, cuts and most rules leave as it is.

use std::borrow::Cow;
use std::ops::Range;

use super::{
    Frame, Item, ItemCounts, ItemId, LosingCopy, LosingReferrer, MachineSymbol, Measure, ModuleLinking, Name,
    References, SymbolLinking, TypeLinking,
};
use crate::base::{Position, Source, digest_of_numbers};

/// The methods with a default are for languages that have linking, types, constants or debug information.
pub trait Program: Send + Sync {
    fn capabilities(&self) -> Capabilities;

    fn references(&self) -> References {
        References::Complete
    }

    /// The linker's options in a recorded link.
    fn recorded_options(&self) -> &[String] {
        &[]
    }

    /// One for each module, in order of position.
    fn sources(&self) -> &[Source];

    fn counts(&self) -> ItemCounts;

    fn item(&self, item: ItemId) -> Item<'_>;

    /// The name of `item`, for a language that has it sooner than the rest.
    fn name_of(&self, item: ItemId) -> Name<'_> {
        self.item(item).name
    }

    /// Likewise.
    fn is_function_definition(&self, item: ItemId) -> bool {
        self.item(item).is_function_definition()
    }

    /// The index in `sources` of the module that defines an item.
    fn module_of(&self, item: ItemId) -> usize {
        self.source_index(self.item(item).span.start)
    }

    /// A name as the toolchain prints it for this item: `@main`, `%"a b"`, `!llvm.ident`.
    fn spell(&self, item: ItemId, name: Name) -> String;

    /// How the input writes a reference to the item.
    fn written_name(&self, item: ItemId) -> String {
        self.spell(item, self.original_name(item))
    }

    /// The name that is written at an offset of a source, inside the definition of `enclosing`.
    fn name_at(&self, source: usize, offset: usize, enclosing: Option<ItemId>) -> Option<WrittenName>;

    /// How many bytes of the input a symbol's definition takes up.
    fn encoded_length(&self, symbol: ItemId) -> u64 {
        self.item(symbol).span.range().len() as u64
    }

    fn details(&self, item: ItemId) -> Details<'_>;

    /// `None` unless the symbol is machine code.
    fn machine_symbol(&self, _symbol: ItemId) -> Option<MachineSymbol<'_>> {
        None
    }

    /// A type's definition, or the type of a variable's value. It may be cut short.
    fn shape(&self, item: ItemId) -> String;

    /// The start of a variable's value, from which a constant without a telling name gets its label.
    fn contents(&self, _symbol: ItemId) -> Option<Contents<'_>> {
        None
    }

    /// All of a variable's value, by which a constant without a stable name is found in another build.
    fn content_leaves(&self, _symbol: ItemId) -> Option<Vec<Leaf>> {
        None
    }

    /// `content_leaves` as a snapshot holds them: each run of data is one leaf, with a digest of 32 bits.
    fn lasting_leaves(&self, symbol: ItemId) -> Option<Vec<Leaf>> {
        let leaves = self.content_leaves(symbol)?;
        let data = |leaf: &Leaf| match *leaf {
            Leaf::Data(data) => Some(data),
            Leaf::Pointer(_) => None,
        };
        let runs = leaves.chunk_by(|one, next| data(one).and(data(next)).is_some());
        let merge = |run: &[Leaf]| match run[0] {
            Leaf::Data(_) => Leaf::Data(digest_of_numbers(run.iter().filter_map(data)) >> 32),
            pointer => pointer,
        };
        Some(runs.map(merge).collect())
    }

    /// For a short string: whether it ends with a line break, before any NUL.
    fn ends_line(&self, symbol: ItemId) -> Option<bool> {
        let contents = self.contents(symbol)?;
        let text = contents.text.filter(|_| contents.is_whole)?;
        Some(text.strip_suffix(b"\0").unwrap_or(text).ends_with(b"\n"))
    }

    /// `None` unless the program is a snapshot.
    fn recorded(&self, _item: ItemId) -> Option<super::Recorded<'_>> {
        None
    }

    /// Where a symbol is defined in the source code. It is asked of many, to tell whose they are.
    fn definition_line(&self, _symbol: ItemId) -> Option<Frame> {
        None
    }

    /// The path of the source file that defines a symbol. It is asked of every symbol.
    fn source_file(&self, symbol: ItemId) -> Option<String> {
        self.definition_line(symbol).map(|frame| frame.file)
    }

    /// The section of the output that a symbol's bytes go to.
    fn output_section(&self, _symbol: ItemId) -> Option<Cow<'_, [u8]>> {
        None
    }

    /// What the item's own module calls it, before linking renames it.
    fn original_name(&self, item: ItemId) -> Name<'_> {
        self.item(item).name
    }

    /// `None` unless several modules were linked.
    fn symbol_linking(&self, _symbol: ItemId) -> Option<SymbolLinking> {
        None
    }

    /// `None` unless several modules were linked.
    fn type_linking(&self, _ty: ItemId) -> Option<TypeLinking> {
        None
    }

    /// The definitions that another module's took the place of, in order of their symbols.
    fn losing_copies(&self) -> Vec<LosingCopy> {
        Vec::new()
    }

    /// Those of one symbol.
    fn losing_copies_of(&self, winner: ItemId) -> Vec<LosingCopy> {
        let mut copies = self.losing_copies();
        copies.retain(|copy| copy.winner == winner);
        copies
    }

    /// The first reference to a symbol from a losing copy.
    fn losing_referrer(&self, _symbol: ItemId) -> Option<LosingReferrer> {
        None
    }

    /// `module` is an index into `sources`.
    fn module_linking(&self, _module: usize) -> ModuleLinking {
        ModuleLinking::Always
    }

    fn types_after_linking(&self) -> usize {
        self.counts().types
    }

    /// How many function bodies have been decoded so far.
    fn bodies_read(&self) -> usize;

    /// The index in `sources` of the one that holds a position.
    fn source_index(&self, at: Position) -> usize {
        let after = self.sources().partition_point(|source| source.start <= at);
        after.saturating_sub(1)
    }
}

/// What a program can answer, and how it writes names. Code above the languages asks this, never which language it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Capabilities {
    /// The parts of a size that mean something. The first ranks sizes unless the user chooses.
    pub measures: &'static [Measure],
    /// Whether a symbol has a tree of values to show.
    pub has_values: bool,
    /// Whether there is a choice of pass and toolchain version.
    pub has_passes: bool,
    pub can_prune: bool,
    /// Whether a printed name starts with `@` or `%`.
    pub has_sigils: bool,
    /// Whether the toolchain adds numbers to names, which then differ from build to build.
    pub renumbers_names: bool,
    /// Whether a reference is written on the line that its position is in.
    pub is_line_based: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Details<'a> {
    /// As written in the input.
    pub linkage: Option<&'a str>,
    /// The name of the comdat that the input puts it in.
    pub comdat: Option<&'a [u8]>,
    /// The type that replaced a merged one, if that has a name.
    pub merged_into: Option<ItemId>,
    pub field_count: usize,
}

pub struct WrittenName {
    /// In the source's bytes.
    pub range: Range<usize>,
    /// The NAMEs that it may stand for, likeliest first.
    pub candidates: Vec<String>,
}

pub struct Contents<'a> {
    /// The first bytes, if it is a string, or a struct of one string.
    pub text: Option<&'a [u8]>,
    /// Whether `text` is all of the string.
    pub is_whole: bool,
    /// The first few fields, if it is an aggregate.
    pub fields: Vec<Field>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Pointer(ItemId),
    Bytes,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leaf {
    Pointer(ItemId),
    /// A digest of anything else. Snapshots hold it, so it is a `content_digest`, and what goes into it stays.
    Data(u64),
}
