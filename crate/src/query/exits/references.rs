//! Which of the references from one symbol to another are in own code. A library's function can have some, inlined.

use foldhash::HashMap;

use crate::liveness::{Edge, ItemId};
use crate::query::own::OwnLine;
use crate::query::{Analysis, Bundle};

pub struct OwnReference {
    pub edge: Edge,
    pub line: Option<OwnLine>,
}

pub struct OwnReferences<'a> {
    analysis: &'a Analysis,
    /// For each holder that was asked about, its references in own code, sorted by target.
    by_holder: HashMap<ItemId, Vec<Edge>>,
}

impl<'a> OwnReferences<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        Self {
            analysis,
            by_holder: HashMap::default(),
        }
    }

    pub fn count(&mut self, bundle: Bundle) -> u32 {
        let holder = bundle.edge.from;
        if self.analysis.is_own(holder) {
            return bundle.count;
        }
        if !self.analysis.is_own_module(self.analysis.names.module_of(holder)) {
            return 0;
        }
        self.edges(bundle).len() as u32
    }

    pub fn list(&mut self, bundle: Bundle) -> Vec<OwnReference> {
        let analysis = self.analysis;
        let with_line = |&edge: &Edge| OwnReference {
            edge,
            line: analysis.own_line(edge, &analysis.collection().frames(edge)),
        };
        self.edges(bundle).iter().map(with_line).collect()
    }

    fn edges(&mut self, bundle: Bundle) -> &[Edge] {
        let Edge { from, to, .. } = bundle.edge;
        let edges = self.by_holder.entry(from);
        let edges = edges.or_insert_with(|| own_edges(self.analysis, from));
        let start = edges.partition_point(|edge| edge.to < to);
        let end = edges.partition_point(|edge| edge.to <= to);
        &edges[start..end]
    }
}

fn own_edges(analysis: &Analysis, holder: ItemId) -> Vec<Edge> {
    let collection = analysis.collection();
    let mut edges = Vec::new();
    collection.keeping_edges(holder, &mut |edge| edges.push(edge));
    if !analysis.is_own(holder) {
        edges.retain(|&edge| {
            let frames = collection.frames(edge);
            frames.iter().any(|frame| analysis.is_own_frame(frame, holder))
        });
    }
    edges.sort_by_key(|edge| edge.to);
    edges
}
