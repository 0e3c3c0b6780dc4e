//! Records edges and groups.

use foldhash::{HashMap, HashSet};

use super::{Recorder, index_of};
use crate::api::Error;
use crate::liveness::{Edge, GroupKind, ItemId, Obstacle, Place, Role};
use crate::snapshot::tables::{EdgeRow, GroupRow, MembershipRow, PlaceRow, SiteRow};
use crate::snapshot::words;
use crate::wording;

impl Recorder<'_> {
    pub(super) fn add_edges(&mut self) -> Result<(), Error> {
        let mut of_holder: Vec<Edge> = Vec::new();
        let result = self.analysis.collection().all_edges(&mut |edge| {
            if of_holder.first().is_some_and(|first| first.from != edge.from) {
                self.add_edges_of_holder(&std::mem::take(&mut of_holder));
            }
            of_holder.push(edge);
        });
        self.add_edges_of_holder(&of_holder);
        Ok(result.map_err(|error| self.context.loaded.with_input(error))?)
    }

    /// An answer shows only the first of the references from one symbol to another, unless they may be exits.
    fn add_edges_of_holder(&mut self, edges: &[Edge]) {
        let analysis = self.analysis;
        let Some(holder) = edges.first().map(|edge| edge.from) else {
            return;
        };
        let mut keeping = HashSet::default();
        if analysis.counts().is_symbol(holder) {
            let mut note = |edge: Edge| _ = keeping.insert((edge.to, edge.site.0, edge.site.1));
            analysis.collection().keeping_edges(holder, &mut note);
        }
        let may_have_exits = analysis.is_own_module(analysis.names.module_of(holder));

        let mut rows_into = HashMap::<(ItemId, u32), Vec<(Edge, usize)>>::default();
        for &edge in edges {
            let is_between_symbols = matches!(edge.role, Role::Reference | Role::Implied | Role::Group);
            let keeps = is_between_symbols && keeping.contains(&(edge.to, edge.site.0, edge.site.1));
            let mut frame = 0;
            if keeps && may_have_exits {
                frame = self.frames(&analysis.collection().frames(edge), holder);
            }
            let rows = rows_into.entry((edge.to, frame)).or_default();
            let is_alike = |first: &Edge| first.role == edge.role && first.obstacle == edge.obstacle;
            if let Some(&(_, row)) = rows.iter().find(|(first, _)| is_alike(first)) {
                self.tables.edges[row].count += 1;
                self.tables.edges[row].keeps |= keeps;
                continue;
            }
            rows.push((edge, self.tables.edges.len()));
            let row = EdgeRow {
                from: holder.0,
                to: edge.to.0,
                site: self.site(edge),
                count: 1,
                keeps,
            };
            self.tables.edges.push(row);
        }
    }

    pub(super) fn add_groups(&mut self) {
        for (id, group) in self.analysis.groups().all.entries() {
            let row = GroupRow {
                kind: self.text(words::GROUPS.word(group.kind).unwrap_or_default()),
                name: self.text(&group.name),
            };
            self.tables.groups.push(row);
            let membership = |item: ItemId, site| MembershipRow {
                group: id.0,
                item: item.0,
                site,
            };
            for &(holder, site) in &group.holders {
                let other = group.members.iter().copied().find(|&member| member != holder);
                let is_call = group.kind == GroupKind::VirtualSlot;
                let site = self.site(Edge {
                    from: holder,
                    to: other.unwrap_or(holder),
                    role: if is_call { Role::Reference } else { Role::Group },
                    obstacle: None,
                    site,
                });
                self.tables.memberships.push(membership(holder, site + 1));
            }
            let members = group.members.iter().map(|&member| membership(member, 0));
            self.tables.memberships.extend(members);
        }
    }

    pub(super) fn site(&mut self, edge: Edge) -> u32 {
        let analysis = self.analysis;
        let place = analysis.collection().place(edge);
        let offset = match place {
            Place::Relocation { offset, .. } => offset,
            _ => 0,
        };
        let module = analysis
            .program()
            .source_index(analysis.collection().position(edge));
        let is_elsewhere = module != analysis.names.module_of(edge.from);
        let row = SiteRow {
            place: self.place(edge, &place, offset),
            offset,
            frame: self.frames(&analysis.collection().frames(edge), edge.from),
            module: if is_elsewhere { module as u32 + 1 } else { 0 },
        };
        index_of(row, &mut self.sites, &mut self.tables.sites)
    }

    fn place(&mut self, edge: Edge, place: &Place, offset: u32) -> u32 {
        let worded = wording::edges::at_place(self.analysis, edge, place, words::NAME_MARK);
        // With the offset taken out, a few rows do for all relocations.
        let (hexadecimal, decimal) = (format!("{offset:#x}"), format!(" {offset} "));
        let decimal_mark = format!(" {} ", words::DECIMAL_OFFSET_MARK);
        let marked = |text: &str| {
            text.replace(&hexadecimal, words::OFFSET_MARK)
                .replace(&decimal, &decimal_mark)
        };
        let mut row = PlaceRow {
            role: self.text(words::ROLES.word(edge.role).unwrap_or_default()),
            kind: self.text(worded.kind.as_bytes()),
            place: self.sentence(&marked(&worded.place)),
            short: self.sentence(&marked(&worded.short)),
            text: self.sentence(&marked(&worded.text)),
            ..PlaceRow::default()
        };
        if let Some(obstacle) = edge.obstacle {
            row.obstacle = self.text(match obstacle {
                Obstacle::Cut => words::CUT,
                _ if obstacle.leaves_the_reference() => words::LEAVES_REFERENCE,
                _ => words::NOT_FOLLOWED,
            });
            row.rule = self.text(obstacle.rule().map_or("", |rule| rule.name()));
            row.obstacle_words = self.text(wording::reasons::obstacle(self.analysis, edge));
        }
        index_of(row, &mut self.places, &mut self.tables.places)
    }
}
