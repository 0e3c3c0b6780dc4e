//! The part of the graph that is worth drawing.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::api::context::Context;
use crate::api::{EdgeState, Error, GraphEdge, GraphGroup, GraphNode, GraphQuery, GraphView, GroupKind};
use crate::liveness::{self, GroupId, ItemId};
use crate::query::Analysis;
use crate::query::neighbourhood::{Arrow, Fold, FoldNode, Neighbourhood, Request, neighbourhood};
use crate::wording;

const DEFAULT_NODES: usize = 150;
/// With no more symbols, their own names say more than those of their groups.
const LARGEST_WITHOUT_MAP: usize = 150;

pub fn graph(context: &Context, query: &GraphQuery) -> Result<GraphView, Error> {
    let analysis = context.analysis();
    let references = context.references()?;
    let around = match query.around.as_deref().map(|name| context.find(name)) {
        None => None,
        // It may have vanished in an earlier stage, and still be worth selecting.
        Some(Err(_)) if context.loaded.stages().is_some() => None,
        Some(found) => Some(found?),
    };
    let most_nodes = query.nodes.unwrap_or(DEFAULT_NODES);
    if query.map
        && around.is_none()
        && query.open.is_empty()
        && analysis.counts().symbols > most_nodes.max(LARGEST_WITHOUT_MAP)
        && let Some(view) = super::map::map(context, query.measure)?
    {
        return Ok(view);
    }
    let request = Request {
        around,
        open: query
            .open
            .iter()
            .filter_map(|id| fold_with_id(analysis, id))
            .collect(),
        most_nodes,
        fill: query.fill,
        types: !query.hide_types,
        removed: !query.hide_removed,
    };
    Ok(draw(context, &neighbourhood(analysis, references, &request)))
}

fn draw(context: &Context, drawn: &Neighbourhood) -> GraphView {
    let analysis = context.analysis();
    let counts = analysis.counts();
    let (mut anchors, mut items): (Vec<ItemId>, Vec<ItemId>) =
        drawn.nodes.iter().partition(|&&node| counts.is_anchor(node));
    items.sort_by_key(|&item| analysis.program().item(item).span.start);
    let boxes = Boxes::new(analysis, &items);
    let hidden = counts.reported().len() - items.len();
    anchors.append(&mut items);

    let mut view = GraphView {
        nodes: Vec::new(),
        edges: drawn.arrows.iter().map(|arrow| edge(analysis, arrow)).collect(),
        groups: boxes.groups,
        hidden,
        hidden_edges: drawn.hidden_arrows,
        map: None,
        caveats: context.caveats(),
    };
    for item in anchors {
        let mut node = node(context, item);
        node.group = boxes.innermost.get(&item).cloned();
        node.on_chain = drawn.on_chain.contains(&item);
        view.nodes.push(node);
    }
    for fold in &drawn.folds {
        add_fold(analysis, fold, &mut view);
    }
    view
}

fn node_id(analysis: &Analysis, item: ItemId) -> String {
    let counts = analysis.counts();
    if !counts.is_anchor(item) {
        return analysis.names.id(item);
    }
    // Linking can leave several anchors of one name.
    let number = item.0 as usize - counts.reported().len();
    format!("{} {number}", analysis.names.printed(item))
}

pub fn plain_node(id: String, label: String) -> GraphNode {
    GraphNode {
        id,
        label,
        item: None,
        folded: None,
        region: None,
        group: None,
        on_chain: false,
        retained: None,
        marked_at: None,
        swept_at: None,
        decided_at: None,
    }
}

fn node(context: &Context, item: ItemId) -> GraphNode {
    let analysis = context.analysis();
    let mut node = plain_node(node_id(analysis, item), analysis.names.label(item));
    node.item = context.item_unless_anchor(item);
    node.retained = analysis.retention().retained(item).map(|size| context.size(size));
    node.decided_at = analysis.timeline().decided_at(item);
    match analysis.liveness.status(item) {
        liveness::Status::Alive => node.marked_at = node.decided_at,
        liveness::Status::Removed => node.swept_at = node.decided_at,
        _ => {}
    }
    node
}

fn edge(analysis: &Analysis, arrow: &Arrow) -> GraphEdge {
    let edge = arrow.bundle.edge;
    let words = wording::edges::edge(analysis, edge);
    GraphEdge {
        from: node_id(analysis, edge.from),
        to: node_id(analysis, edge.to),
        kind: words.kind.into_owned(),
        label: words.short,
        count: arrow.bundle.count.max(1) as usize,
        state: match arrow.state {
            liveness::EdgeState::Dangling => EdgeState::Dangling,
            liveness::EdgeState::Followed => EdgeState::Followed,
            liveness::EdgeState::Cut => EdgeState::Cut,
            liveness::EdgeState::Unfollowed => EdgeState::Unfollowed,
            liveness::EdgeState::Dead => EdgeState::Dead,
        },
        on_chain: arrow.on_chain,
        cuttable: edge.is_cuttable(),
    }
}

fn fold_id(analysis: &Analysis, fold: Fold) -> String {
    match fold {
        Fold::Roots => "+roots".to_owned(),
        Fold::Removed => "+removed".to_owned(),
        Fold::Targets(holder) => format!("+targets {}", analysis.names.id(holder)),
        Fold::Holders(target) => format!("+holders {}", analysis.names.id(target)),
        Fold::Chain(index) => format!("+chain {index}"),
    }
}

/// `None` if what the fold hung on is gone.
fn fold_with_id(analysis: &Analysis, id: &str) -> Option<Fold> {
    let (kind, argument) = id.split_once(' ').unwrap_or((id, ""));
    match kind {
        "+roots" => Some(Fold::Roots),
        "+removed" => Some(Fold::Removed),
        "+targets" => analysis.names.find_exact(argument).map(Fold::Targets),
        "+holders" => analysis.names.find_exact(argument).map(Fold::Holders),
        "+chain" => argument.parse().ok().map(Fold::Chain),
        _ => None,
    }
}

fn add_fold(analysis: &Analysis, fold: &FoldNode, view: &mut GraphView) {
    let id = fold_id(analysis, fold.fold);
    let on_chain = matches!(fold.fold, Fold::Chain(_));
    let is_dead = fold
        .from
        .or(fold.to)
        .is_some_and(|end| !analysis.liveness.survives(end));
    let edge = |from: String, to: String| GraphEdge {
        from,
        to,
        kind: "fold".to_owned(),
        label: String::new(),
        count: fold.count,
        state: if is_dead {
            EdgeState::Dead
        } else {
            EdgeState::Followed
        },
        on_chain,
        cuttable: false,
    };
    if let Some(from) = fold.from {
        view.edges.push(edge(node_id(analysis, from), id.clone()));
    }
    if let Some(to) = fold.to {
        view.edges.push(edge(id.clone(), node_id(analysis, to)));
    }
    let mut node = plain_node(id, wording::summary::fold_label(fold));
    node.folded = Some(fold.count);
    node.on_chain = on_chain;
    view.nodes.push(node);
}

/// A box for each module, if there are several, and for each comdat that has several nodes.
#[derive(Default)]
struct Boxes {
    groups: Vec<GraphGroup>,
    /// The id of each node's box.
    innermost: HashMap<ItemId, String>,
}

impl Boxes {
    fn new(analysis: &Analysis, items: &[ItemId]) -> Self {
        let mut modules = BTreeMap::<usize, Vec<ItemId>>::new();
        let mut comdats = BTreeMap::<(GroupId, usize), Vec<ItemId>>::new();
        for &item in items {
            let module = analysis.names.module_of(item);
            modules.entry(module).or_default().push(item);
            if let Some(comdat) = analysis.groups().comdat_of(item) {
                comdats.entry((comdat, module)).or_default().push(item);
            }
        }

        let mut boxes = Self::default();
        let has_module_boxes = analysis.program().sources().len() > 1;
        let module_id = |module: usize| has_module_boxes.then(|| format!("module {module}"));
        for (module, members) in modules {
            if let Some(id) = module_id(module) {
                let label = analysis.names.module_name(module);
                boxes.add(
                    GraphGroup {
                        id,
                        kind: GroupKind::Module,
                        label,
                        parent: None,
                    },
                    &members,
                );
            }
        }
        for ((comdat, module), members) in comdats {
            if members.len() < 2 {
                continue;
            }
            let comdat = &analysis.groups().all[comdat];
            let group = GraphGroup {
                id: format!("comdat {module} {}", String::from_utf8_lossy(&comdat.name)),
                kind: GroupKind::Comdat,
                label: wording::summary::comdat_label(comdat),
                parent: module_id(module),
            };
            boxes.add(group, &members);
        }
        boxes
    }

    fn add(&mut self, group: GraphGroup, members: &[ItemId]) {
        for &member in members {
            self.innermost.insert(member, group.id.clone());
        }
        self.groups.push(group);
    }
}
