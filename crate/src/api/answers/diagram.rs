//! The graph view as DOT or Mermaid.

use foldhash::HashMap;

use crate::api::{DiagramFormat, EdgeState, GraphEdge, GraphNode, GraphView, Kind, Status};
use crate::wording::diagram::{Diagram, Edge, Group, Node, Outline, Tone};

pub fn text(view: &GraphView, format: DiagramFormat) -> String {
    let diagram = diagram(view);
    match format {
        DiagramFormat::Dot => diagram.to_dot(),
        DiagramFormat::Mermaid => diagram.to_mermaid(),
    }
}

fn diagram(view: &GraphView) -> Diagram {
    let node_indexes: HashMap<&str, usize> =
        view.nodes.iter().map(|node| node.id.as_str()).zip(0..).collect();
    let group_indexes: HashMap<&str, usize> = view
        .groups
        .iter()
        .map(|group| group.id.as_str())
        .zip(0..)
        .collect();
    let group_index = |id: &Option<String>| group_indexes.get(id.as_deref()?).copied();

    let mut diagram = Diagram {
        nodes: view
            .nodes
            .iter()
            .map(|drawn| node(drawn, group_index(&drawn.group)))
            .collect(),
        edges: Vec::new(),
        groups: Vec::new(),
    };
    for drawn in &view.edges {
        if let Some(&from) = node_indexes.get(drawn.from.as_str())
            && let Some(&to) = node_indexes.get(drawn.to.as_str())
        {
            diagram.edges.push(edge(drawn, from, to));
        }
    }
    for group in &view.groups {
        diagram.groups.push(Group {
            label: group.label.clone(),
            parent: group_index(&group.parent),
        });
    }
    diagram
}

fn node(node: &GraphNode, group: Option<usize>) -> Node {
    let mut drawn = Node {
        label: node.label.clone(),
        remark: None,
        outline: Outline::Other,
        tone: if node.on_chain { Tone::Lit } else { Tone::Plain },
        group,
    };
    if let Some(region) = &node.region {
        drawn.remark = Some(region.text.clone());
        drawn.outline = Outline::Data;
        drawn.tone = if region.own { Tone::Lit } else { Tone::Plain };
    }
    let Some(item) = &node.item else {
        return drawn;
    };
    drawn.outline = match item.kind {
        Kind::Function | Kind::Ifunc => Outline::Code,
        Kind::Type => Outline::Type,
        _ => Outline::Data,
    };
    match item.status {
        Status::Alive | Status::Retained if item.root => drawn.remark = Some("(root)".to_owned()),
        Status::Alive | Status::Retained => {}
        status => {
            drawn.tone = if status == Status::Lost {
                Tone::Broken
            } else {
                Tone::Faint
            };
            drawn.remark = Some(format!("({status})"));
        }
    }
    drawn
}

fn edge(edge: &GraphEdge, from: usize, to: usize) -> Edge {
    let tone = match edge.state {
        EdgeState::Dangling => Tone::Broken,
        EdgeState::Followed if edge.on_chain => Tone::Lit,
        EdgeState::Followed => Tone::Plain,
        _ => Tone::Faint,
    };
    let label = match edge.state {
        EdgeState::Dangling | EdgeState::Cut => format!("{} ({})", edge.label, edge.state),
        _ => edge.label.clone(),
    };
    Edge {
        from,
        to,
        label,
        tone,
    }
}
