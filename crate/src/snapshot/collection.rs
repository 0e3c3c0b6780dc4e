//! What a snapshot recorded, less what the user cuts now, as a `Collection`.
//!
//! The first number of an edge's `Site` is an index into the table of sites.

use std::sync::Arc;

use foldhash::HashSet;

use super::marking::{Marks, mark};
use super::program::{Snapshot, optional_item};
use super::tables::{EdgeRow, PlaceRow, SiteRow};
use super::words;
use crate::base::{Position, Table};
use crate::diagnostic::Result;
use crate::liveness::{
    Collection, Edge, Event, Frame, Group, GroupKind, ItemId, LinkerTable, NoRootReason, Obstacle, Place,
    Program, RecordedPlace, Role, RootReason, Site, Size, Status, TypeReason,
};
use crate::rules::Rule;

pub struct SnapshotCollection {
    pub(super) snapshot: Arc<Snapshot>,
    cuts: HashSet<(ItemId, ItemId)>,
    /// For each row of the table of places.
    passages: Vec<(Role, Option<Obstacle>)>,
    /// `None` without cuts, when what was recorded holds.
    marks: Option<Table<ItemId, Marks>>,
}

impl SnapshotCollection {
    pub fn new(snapshot: Arc<Snapshot>, cuts: &[(ItemId, ItemId)]) -> Self {
        let places = snapshot.tables.places.iter();
        let mut collection = Self {
            passages: places.map(|place| passage(&snapshot, place)).collect(),
            snapshot,
            cuts: cuts.iter().copied().collect(),
            marks: None,
        };
        if !cuts.is_empty() {
            collection.marks = Some(mark(&collection));
        }
        collection
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The rows of a holder's edges, each with the edge.
    pub(super) fn edges_from(&self, holder: ItemId) -> impl Iterator<Item = (&EdgeRow, Edge)> {
        let indexes = self.snapshot.edges_from.get(holder).iter();
        let rows = indexes.map(|&index| &self.snapshot.tables.edges[index as usize]);
        rows.map(move |row| (row, self.edge(holder, ItemId(row.to), row.site)))
    }

    pub(super) fn edge(&self, from: ItemId, to: ItemId, site: u32) -> Edge {
        let (role, mut obstacle) = self.passages[self.snapshot.tables.sites[site as usize].place as usize];
        if role == Role::Reference && obstacle.is_none() && self.cuts.contains(&(from, to)) {
            obstacle = Some(Obstacle::Cut);
        }
        Edge {
            from,
            to,
            role,
            obstacle,
            site: Site(site, 0),
        }
    }

    fn site(&self, edge: Edge) -> &SiteRow {
        &self.snapshot.tables.sites[edge.site.0 as usize]
    }

    fn cause(&self, item: ItemId) -> &str {
        self.snapshot.text(self.snapshot.row(item).cause)
    }

    fn is_cut_off(&self, item: ItemId) -> bool {
        self.marks.as_ref().is_some_and(|marks| !marks[item].is_reached)
    }
}

impl Collection for SnapshotCollection {
    fn status(&self, item: ItemId) -> Status {
        match self.snapshot.items[item].status {
            Status::Alive if self.is_cut_off(item) => Status::Removed,
            Status::Retained | Status::Lost if self.is_cut_off(item) => Status::Dropped,
            status => status,
        }
    }

    fn root_reason(&self, symbol: ItemId) -> Option<RootReason> {
        match self.cause(symbol) {
            "" => None,
            sort => Some(words::ROOTS.value(sort).unwrap_or(RootReason::Kept)),
        }
    }

    /// Which other reason it is, the recorded words say.
    fn no_root_reason(&self, symbol: ItemId) -> NoRootReason {
        if self.snapshot.has_flag(symbol, words::DISCARDED) {
            NoRootReason::Discarded
        } else {
            NoRootReason::Linkage
        }
    }

    fn type_reason(&self, ty: ItemId) -> Option<TypeReason> {
        match self.cause(ty) {
            words::LEFT_BEHIND => Some(TypeReason::LeftBehind),
            rule => Rule::named(rule).map(TypeReason::NotSearched),
        }
    }

    fn first_edge(&self, item: ItemId) -> Option<Edge> {
        if let Some(marks) = &self.marks {
            return marks[item].first_edge;
        }
        let row = self.snapshot.row(item);
        Some(self.edge(
            optional_item(row.first_holder)?,
            item,
            row.first_site.checked_sub(1)?,
        ))
    }

    fn first_edges_are_shortest(&self) -> bool {
        let mut capabilities = self.snapshot.facts(words::fact::CAPABILITY);
        capabilities.any(|word| word == words::SHORTEST_FIRST_EDGES)
    }

    fn keeping_edges(&self, symbol: ItemId, visit: &mut dyn FnMut(Edge)) {
        if self.is_cut_off(symbol) {
            return;
        }
        for (row, edge) in self.edges_from(symbol) {
            if row.keeps && edge.obstacle != Some(Obstacle::Cut) {
                (0..row.count).for_each(|_| visit(edge));
            }
        }
    }

    fn refers_to(&self, holder: ItemId, target: ItemId) -> bool {
        let mut edges = self.edges_from(holder);
        edges.any(|(_, edge)| edge.to == target && edge.role == Role::Reference)
    }

    fn all_edges(&self, visit: &mut dyn FnMut(Edge)) -> Result<()> {
        for row in &self.snapshot.tables.edges {
            let edge = self.edge(ItemId(row.from), ItemId(row.to), row.site);
            (0..row.count).for_each(|_| visit(edge));
        }
        Ok(())
    }

    fn groups(&self) -> Vec<Group> {
        let tables = &self.snapshot.tables;
        let mut groups = Vec::new();
        for row in &tables.groups {
            // Of the kinds that are known, this one assumes least about holders and members.
            let kind = words::GROUPS.value(self.snapshot.text(row.kind));
            groups.push(Group {
                kind: kind.unwrap_or(GroupKind::Object),
                name: tables.texts.bytes(row.name).to_vec(),
                holders: Vec::new(),
                members: Vec::new(),
            });
        }
        for row in &tables.memberships {
            let group = &mut groups[row.group as usize];
            match row.site.checked_sub(1) {
                Some(site) => group.holders.push((ItemId(row.item), Site(site, 0))),
                None => group.members.push(ItemId(row.item)),
            }
        }
        groups
    }

    fn place(&self, edge: Edge) -> Place {
        let site = self.site(edge);
        let row = &self.snapshot.tables.places[site.place as usize];
        let (hexadecimal, decimal) = (format!("{:#x}", site.offset), site.offset.to_string());
        let words = |id| {
            let text = self.snapshot.text(id).replace(words::OFFSET_MARK, &hexadecimal);
            text.replace(words::DECIMAL_OFFSET_MARK, &decimal)
        };
        let text = words(row.text);
        let (before_holder, after_holder) = match text.split_once(words::NAME_MARK) {
            Some((before, after)) => (before.to_owned(), Some(after.to_owned())),
            None => (text, None),
        };
        Place::Recorded(Box::new(RecordedPlace {
            kind: words(row.kind),
            place: words(row.place),
            short: words(row.short),
            before_holder,
            after_holder,
            obstacle: words(row.obstacle_words),
        }))
    }

    fn position(&self, edge: Edge) -> Position {
        match self.site(edge).module.checked_sub(1) {
            // The edges from a holder to all the members of its group have one site.
            _ if edge.role == Role::Group => self.snapshot.items[edge.to].position,
            Some(module) => self.snapshot.sources()[module as usize].start,
            None => self.snapshot.items[edge.from].position,
        }
    }

    fn frames(&self, edge: Edge) -> Vec<Frame> {
        self.snapshot.frames(self.site(edge).frame, edge.from)
    }

    fn size(&self, symbol: ItemId) -> Size {
        let row = self.snapshot.row(symbol);
        Size {
            file_bytes: row.file_bytes,
            ram_bytes: row.ram_bytes,
            instructions: row.instructions,
            bytes: row.data_bytes,
            symbols: row.symbols,
            functions: row.functions,
        }
    }

    fn table_entries(&self, symbol: ItemId, visit: &mut dyn FnMut(LinkerTable, Size)) {
        if self.is_cut_off(symbol) {
            return;
        }
        let rows = &self.snapshot.tables.shares;
        let rows = rows[rows.partition_point(|share| share.item < symbol.0)..].iter();
        for row in rows.take_while(|share| share.item == symbol.0) {
            let size = Size {
                file_bytes: row.file_bytes,
                ram_bytes: row.ram_bytes,
                ..Size::default()
            };
            if let Some(table) = words::LINKER_TABLES.value(self.snapshot.text(row.table)) {
                visit(table, size);
            }
        }
    }

    fn events(&self) -> Vec<Event> {
        let mut symbols: Vec<ItemId> = self.snapshot.counts().symbols().collect();
        let is_removed = |symbol| self.status(symbol) == Status::Removed;
        symbols.sort_by_key(|&symbol| (self.is_cut_off(symbol), self.snapshot.row(symbol).turn));
        let event = |symbol| match self.first_edge(symbol) {
            _ if is_removed(symbol) => Event::Swept(symbol),
            Some(edge) => Event::Marked(edge),
            None => Event::Rooted(symbol),
        };
        symbols.into_iter().map(event).collect()
    }
}

fn passage(snapshot: &Snapshot, place: &PlaceRow) -> (Role, Option<Obstacle>) {
    // A role from a newer release is one that no cut is offered for.
    let role = words::ROLES
        .value(snapshot.text(place.role))
        .unwrap_or(Role::Implied);
    let obstacle = match snapshot.text(place.obstacle) {
        "" => None,
        words::CUT => Some(Obstacle::Cut),
        sort => Some(Obstacle::Recorded {
            rule: Rule::named(snapshot.text(place.rule)),
            leaves_the_reference: sort == words::LEAVES_REFERENCE,
        }),
    };
    (role, obstacle)
}
