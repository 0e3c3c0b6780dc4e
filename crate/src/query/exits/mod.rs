//! Exits: the places in the user's own code by which chains leave it, and what an edit at each would free.

mod gains;
mod references;
mod region;

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Analysis;
use super::own::{OwnLine, Through, rust};
use crate::base::Id;
use crate::liveness::{Edge, ItemId, Measure, Size};
use references::{OwnReference, OwnReferences};
pub use region::Region;

/// Indexing a `Vec` inlines this many frames, and is still the user's own doing.
const SHALLOW_INLINING: usize = 2;

/// The references that one edit removes: those of one line, wherever it was inlined, to one thing or through it.
/// Without debug information they are all from one symbol to another.
pub struct Exit {
    pub line: Option<OwnLine>,
    /// By holder and target, the most telling first. Never empty.
    pub strands: Vec<Strand>,
    /// By this edit alone.
    pub frees: Size,
}

/// The references of an exit from one symbol to another.
#[derive(Clone, Copy)]
pub struct Strand {
    /// The first of them.
    pub edge: Edge,
    pub count: u32,
    /// The edge of the retention graph that stands for them, and perhaps for others.
    pub index: u32,
}

/// What several exits lead to, so that only all of them together free it.
pub struct SharedTarget {
    pub target: ItemId,
    /// Indexes into `Exits::all`.
    pub exits: Vec<usize>,
    pub frees: Size,
}

pub struct Exits {
    /// Nearest to a goal first, then in order of their lines.
    pub all: Vec<Exit>,
    pub shared: Vec<SharedTarget>,
    /// What goes with all of them.
    pub frees: Size,
    /// For each node of the retention graph, whether it stays without any of them.
    stays: Vec<bool>,
}

impl Exits {
    /// The references by which a chain to a goal leaves own code for the last time, and what lies beyond them.
    pub fn toward(analysis: &Analysis, goals: &[ItemId]) -> (Self, Region) {
        let mut own = OwnReferences::new(analysis);
        let (region, entries) = Region::around(analysis, goals, &mut own);
        let exits = Self::along(analysis, &entries, &mut own, |edge| {
            let is_automatic = !edge.is_cuttable() || is_for_unwinding(analysis, edge.to);
            (is_automatic, region.distance(edge.to))
        });
        (exits, region)
    }

    /// Every reference from own code to anything else.
    pub fn everywhere(analysis: &Analysis) -> Self {
        let retention = analysis.retention();
        let mut own = OwnReferences::new(analysis);
        let mut entries: Vec<u32> = (0..retention.digraph.edge_count() as u32).collect();
        entries.retain(|&index| {
            retention.cuttable_bundle(index).is_some_and(|bundle| {
                analysis.is_own_module(analysis.names.module_of(bundle.edge.from))
                    && !analysis.is_own(bundle.edge.to)
                    && !is_intrinsic(analysis, bundle.edge.to)
                    && own.count(bundle) > 0
            })
        });
        Self::along(analysis, &entries, &mut own, |_| ())
    }

    /// Whether a symbol stays whatever is edited at the exits.
    pub fn leave_alive(&self, symbol: ItemId) -> bool {
        self.stays[symbol.index()]
    }

    /// The indexes of the exits, by what they free alone and then with others.
    pub fn by_gain(&self, measure: Measure) -> Vec<usize> {
        let mut with_others = vec![Size::default().rank(measure); self.all.len()];
        for shared in &self.shared {
            for &exit in &shared.exits {
                with_others[exit] = with_others[exit].max(shared.frees.rank(measure));
            }
        }
        let mut order: Vec<usize> = (0..self.all.len()).collect();
        order.sort_by_key(|&exit| Reverse((self.all[exit].frees.get(measure), with_others[exit])));
        order
    }

    /// `entries` are edges of the retention graph that stand for references in own code.
    fn along<Distance: Ord + Copy>(
        analysis: &Analysis,
        entries: &[u32],
        own: &mut OwnReferences,
        distance: impl Fn(Edge) -> Distance,
    ) -> Self {
        let retention = analysis.retention();
        let mut all = gather(analysis, entries, own);
        for exit in &mut all {
            exit.strands.sort_by_cached_key(|strand| {
                let target = strand.edge.to;
                let is_nameless = analysis.names.is_generated(target);
                (
                    distance(strand.edge),
                    is_nameless,
                    Reverse(retention.retained(target)),
                )
            });
        }
        all.sort_by_cached_key(|exit| {
            let line = exit.line.as_ref();
            let depth = line.map_or(0, |line| line.depth).max(SHALLOW_INLINING);
            let place = line.map(|line| (line.frame.line == 0, line.frame.file.clone(), line.frame.line));
            (distance(exit.strands[0].edge), depth, place)
        });

        let gains = gains::measure(retention, &all);
        for (exit, frees) in all.iter_mut().zip(gains.of_exits) {
            exit.frees = frees;
        }
        Self {
            all,
            shared: gains.shared,
            frees: retention.outside(&gains.stays),
            stays: gains.stays,
        }
    }
}

/// An intrinsic stands for an instruction, and is nothing that a person called.
fn is_intrinsic(analysis: &Analysis, symbol: ItemId) -> bool {
    analysis.names.text(symbol).starts_with(b"llvm.")
}

/// Whether the compiler refers to a symbol of its own accord, in every function that has something to clean up.
fn is_for_unwinding(analysis: &Analysis, symbol: ItemId) -> bool {
    let name = analysis.names.text(symbol);
    let is_personality = name.ends_with(b"_personality") || name.ends_with(b"_personality_v0");
    is_personality || name == b"_Unwind_Resume" || rust::is_for_cleanup(name)
}

/// What the references of one exit have in common.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Through {
        path: String,
        line: u32,
        through: Through,
    },
    Direct {
        path: String,
        line: u32,
        target: ItemId,
    },
    NoLine {
        holder: ItemId,
        target: ItemId,
    },
}

impl Key {
    fn of(reference: &OwnReference) -> Self {
        let (holder, target) = (reference.edge.from, reference.edge.to);
        let Some(own) = reference.line.as_ref().filter(|own| own.frame.line > 0) else {
            return Self::NoLine { holder, target };
        };
        let (path, line) = (own.frame.path().into_owned(), own.frame.line);
        match own.through.as_ref().map(Through::without_instance) {
            Some(through) => Self::Through { path, line, through },
            None => Self::Direct { path, line, target },
        }
    }
}

fn gather(analysis: &Analysis, entries: &[u32], own: &mut OwnReferences) -> Vec<Exit> {
    let retention = analysis.retention();
    let mut entries = entries.to_vec();
    // The edges of one holder are then side by side, and debug information is read holder by holder.
    entries.sort_unstable();

    let mut exits: Vec<Exit> = Vec::new();
    let mut by_key = HashMap::<Key, usize>::default();
    for index in entries {
        let Some(bundle) = retention.bundle(index) else {
            continue;
        };
        for reference in own.list(bundle) {
            let exit = *by_key.entry(Key::of(&reference)).or_insert(exits.len());
            if exit == exits.len() {
                exits.push(Exit {
                    line: reference.line,
                    strands: Vec::new(),
                    frees: Size::default(),
                });
            }
            let strands = &mut exits[exit].strands;
            match strands.last_mut() {
                Some(strand) if strand.index == index => strand.count += 1,
                _ => strands.push(Strand {
                    edge: reference.edge,
                    count: 1,
                    index,
                }),
            }
        }
    }
    exits
}
