//! Sorts symbols into nested parts, such as crates or objects. Each symbol is in one, so their sizes add up.

mod constants;
mod paths;

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Analysis;
use crate::base::{Id, Table, define_ids, threads};
use crate::liveness::{ItemFlags, ItemId, LinkerTable, Measure, Size};
use paths::Paths;

define_ids! {
    /// An index into `Partition::parts`.
    PartId,
}

/// The part that holds all others.
pub const WHOLE: PartId = PartId(0);

/// What the symbols of a part share.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum By {
    Crate,
    File,
    Object,
    Section,
    Generic,
    Symbol,
}

impl By {
    pub const COUNT: usize = Self::Symbol as usize + 1;

    /// Whether a constant goes with what keeps it. It has an object and a section of its own.
    fn moves_constants(self) -> bool {
        matches!(self, Self::Crate | Self::File | Self::Generic)
    }
}

/// What a part is called within its parent.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PartName {
    #[default]
    Whole,
    /// A crate, a namespace or a class.
    Namespace(String),
    /// A file, a section or a template.
    Other(String),
    Symbol(ItemId),
    /// It has bytes of symbols that are in other parts, and no symbols of its own.
    Table(LinkerTable),
    /// What is in no namespace, where no file is known either.
    Global,
    /// The constants that several parts keep.
    Constants,
    /// What is used but not defined.
    Declarations,
    NotGeneric,
    NoSection,
}

impl PartName {
    pub fn is_namespace(&self) -> bool {
        matches!(self, Self::Namespace(_))
    }
}

#[derive(Default)]
pub struct Part {
    pub name: PartName,
    pub parent: Option<PartId>,
    pub children: Vec<PartId>,
    /// Those that are in none of the children.
    pub symbols: Vec<ItemId>,
    /// Its alive symbols, with those of its children.
    pub own: Size,
    /// What those each keep alive, with nothing counted twice.
    pub retained: Size,
    /// How many of the alive symbols are no constants that were moved here.
    pub members: usize,
}

pub struct Partition {
    pub parts: Table<PartId, Part>,
    /// The innermost part of each symbol that was sorted.
    part_of: Table<ItemId, Option<PartId>>,
    by_name: HashMap<(PartId, PartName), PartId>,
}

impl Partition {
    pub(super) fn of_alive(analysis: &Analysis, by: By) -> Self {
        let symbols = analysis.counts().symbols();
        let alive = symbols.filter(|&symbol| analysis.liveness.survives(symbol));
        Self::new(analysis, by, alive.collect())
    }

    /// Of what is alive, and of what the collector removed.
    pub(super) fn of_linked(analysis: &Analysis, by: By) -> Self {
        let unlinked = ItemFlags::NOT_EXTRACTED | ItemFlags::SUPERSEDED;
        let is_linked = |&symbol: &ItemId| {
            analysis.liveness.survives(symbol) || !analysis.program().item(symbol).flags.intersects(unlinked)
        };
        Self::new(
            analysis,
            by,
            analysis.counts().symbols().filter(is_linked).collect(),
        )
    }

    fn new(analysis: &Analysis, by: By, symbols: Vec<ItemId>) -> Self {
        let mut partition = Self {
            parts: [Part::default()].into_iter().collect(),
            part_of: Table::filled(None, analysis.counts().symbols),
            by_name: HashMap::default(),
        };
        let is_moved = |symbol| by.moves_constants() && constants::is_constant(analysis, symbol);
        let (moved, named): (Vec<ItemId>, Vec<ItemId>) =
            symbols.iter().partition(|&&symbol| is_moved(symbol));

        let paths = Paths::new(analysis, by, &named);
        let paths_of_named = threads::map_many(&named, |&symbol| paths.of(symbol));
        for (&symbol, path) in named.iter().zip(paths_of_named) {
            partition.place(symbol, path);
        }
        constants::place(&mut partition, analysis, &named, &moved);
        // What no symbol refers to, such as a root, has only its file to go by.
        for &constant in &moved {
            if partition.part_of[constant].is_none() {
                partition.place(constant, paths.of(constant));
            }
        }
        for &symbol in &symbols {
            if let Some(part) = partition.part_of[symbol] {
                partition.parts[part].symbols.push(symbol);
            }
        }
        partition.sum_up(analysis, symbols, is_moved);
        if by == By::Section {
            partition.move_table_entries(analysis);
        }
        partition
    }

    fn place(&mut self, symbol: ItemId, path: Vec<PartName>) {
        let part = path
            .into_iter()
            .fold(WHOLE, |parent, name| self.find_or_add(parent, name));
        self.part_of[symbol] = Some(part);
    }

    /// A function is charged for its unwind entry, but `.text` does not hold that. Sections have no parts in them.
    fn move_table_entries(&mut self, analysis: &Analysis) {
        for symbol in analysis.counts().symbols() {
            let Some(section) = self.part_of[symbol] else {
                continue;
            };
            analysis
                .collection()
                .table_entries(symbol, &mut |table, entries| {
                    let table = self.find_or_add(WHOLE, PartName::Table(table));
                    self.parts[section].own = self.parts[section].own.without(entries);
                    self.parts[table].own += entries;
                    self.parts[table].retained += entries;
                });
        }
    }

    /// A part, then those around it, up to the whole.
    pub fn outwards(&self, part: PartId) -> impl Iterator<Item = PartId> {
        std::iter::successors(Some(part), |&part| self.parts[part].parent)
    }

    /// The symbols of a part and of all parts in it.
    pub fn symbols_in(&self, part: PartId) -> Vec<ItemId> {
        let mut symbols = Vec::new();
        let mut pending = vec![part];
        while let Some(part) = pending.pop() {
            symbols.extend(&self.parts[part].symbols);
            pending.extend(&self.parts[part].children);
        }
        symbols
    }

    /// The children that hold something alive, largest first.
    pub fn ranked_children(&self, part: PartId, measure: Measure) -> Vec<PartId> {
        let mut children = self.parts[part].children.clone();
        children.retain(|&child| self.parts[child].own != Size::default());
        children.sort_by_key(|&child| {
            let child = &self.parts[child];
            // It would else lead every list of templates.
            let is_last = child.name == PartName::NotGeneric;
            (is_last, Reverse(child.own.rank(measure)), &child.name)
        });
        children
    }

    fn find_or_add(&mut self, parent: PartId, name: PartName) -> PartId {
        let key = (parent, name);
        if let Some(&known) = self.by_name.get(&key) {
            return known;
        }
        let part = self.parts.push(Part {
            name: key.1.clone(),
            parent: Some(parent),
            ..Part::default()
        });
        self.parts[parent].children.push(part);
        self.by_name.insert(key, part);
        part
    }

    fn sum_up(&mut self, analysis: &Analysis, mut symbols: Vec<ItemId>, is_moved: impl Fn(ItemId) -> bool) {
        let retention = analysis.retention();
        let subtree = |symbol: ItemId| retention.dominators().subtree(symbol.0);
        symbols.retain(|&symbol| analysis.liveness.survives(symbol));
        // In the dominator tree's pre-order, what a symbol retains follows it at once.
        symbols.sort_unstable_by_key(|&symbol| subtree(symbol).start);

        let mut counted_up_to = vec![0; self.parts.len()];
        for symbol in symbols {
            let is_member = !is_moved(symbol);
            let mut next = self.part_of[symbol];
            while let Some(id) = next {
                let part = &mut self.parts[id];
                part.own += retention.own(symbol);
                part.members += usize::from(is_member);
                if subtree(symbol).start >= counted_up_to[id.index()] {
                    part.retained += retention.retained(symbol).unwrap_or_default();
                    counted_up_to[id.index()] = subtree(symbol).end;
                }
                next = part.parent;
            }
        }
    }
}
