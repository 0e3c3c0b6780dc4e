//! The graph view as DOT or Mermaid.

use foldhash::HashMap;

use super::{
    DiagramFormat, EdgeState, Error, GraphEdge, GraphNode, GraphQuery, GraphView, Kind, Status, Workspace,
};
use crate::wording::diagram::{Diagram, Edge, Group, Node, Outline, Tone};

impl Workspace {
    /// What [`graph`](Self::graph) shows, as DOT or Mermaid.
    pub fn diagram(&mut self, format: DiagramFormat, query: &GraphQuery) -> Result<String, Error> {
        let diagram = diagram(&self.graph(query)?);
        Ok(match format {
            DiagramFormat::Dot => diagram.to_dot(),
            DiagramFormat::Mermaid => diagram.to_mermaid(),
        })
    }
}

fn diagram(view: &GraphView) -> Diagram {
    let nodes: HashMap<&str, usize> = view.nodes.iter().map(|node| node.id.as_str()).zip(0..).collect();
    let groups: HashMap<&str, usize> = view
        .groups
        .iter()
        .map(|group| group.id.as_str())
        .zip(0..)
        .collect();
    let group = |id: &Option<String>| groups.get(id.as_deref()?).copied();
    let ends = |it: &GraphEdge| Some((*nodes.get(it.from.as_str())?, *nodes.get(it.to.as_str())?));
    Diagram {
        nodes: view.nodes.iter().map(|it| node(it, group(&it.group))).collect(),
        edges: view
            .edges
            .iter()
            .filter_map(|it| Some(edge(it, ends(it)?)))
            .collect(),
        groups: view
            .groups
            .iter()
            .map(|it| Group {
                label: it.label.clone(),
                parent: group(&it.parent),
            })
            .collect(),
    }
}

fn node(node: &GraphNode, group: Option<usize>) -> Node {
    let item = node.item.as_ref();
    let outline = match item.map(|item| item.kind) {
        Some(Kind::Function | Kind::Ifunc) => Outline::Code,
        Some(Kind::Type) => Outline::Type,
        Some(_) => Outline::Data,
        None => Outline::Other,
    };
    let (tone, remark) = match item.map(|item| item.status) {
        Some(status @ Status::Lost) => (Tone::Broken, Some(status.as_str())),
        Some(status @ (Status::Removed | Status::Dropped | Status::Merged)) => {
            (Tone::Faint, Some(status.as_str()))
        }
        _ => (
            if node.on_chain { Tone::Lit } else { Tone::Plain },
            item.is_some_and(|it| it.root).then_some("root"),
        ),
    };
    Node {
        label: node.label.clone(),
        remark: remark.map(|remark| format!("({remark})")),
        outline,
        tone,
        group,
    }
}

fn edge(edge: &GraphEdge, (from, to): (usize, usize)) -> Edge {
    let tone = match edge.state {
        EdgeState::Dangling => Tone::Broken,
        EdgeState::Followed if edge.on_chain => Tone::Lit,
        EdgeState::Followed => Tone::Plain,
        _ => Tone::Faint,
    };
    let is_notable = matches!(edge.state, EdgeState::Dangling | EdgeState::Cut);
    let label = if is_notable {
        format!("{} ({})", edge.label, edge.state)
    } else {
        edge.label.clone()
    };
    Edge {
        from,
        to,
        label,
        tone,
    }
}
