//! A diagram in Graphviz's DOT language.

use std::fmt::Write as _;

use super::{Declaration, Diagram, Edge, Node, Outline, Tone};

const HEADER: &str = r##"digraph whyalive {
  rankdir=LR;
  graph [fontname=Helvetica, fontsize=10, color="#bbbbbb"];
  node [fontname=Helvetica, fontsize=11];
  edge [fontname=Helvetica, fontsize=9];
"##;

impl Diagram {
    pub fn to_dot(&self) -> String {
        let mut text = String::from(HEADER);
        for (depth, declaration) in self.declarations() {
            let line = match declaration {
                Declaration::GroupStart(index) => {
                    let label = escape(&self.groups[index].label);
                    format!("subgraph cluster_{index} {{ label=\"{label}\";")
                }
                Declaration::Node(index) => node_line(index, &self.nodes[index]),
                Declaration::GroupEnd => "}".to_owned(),
            };
            let indent = "  ".repeat(depth + 1);
            _ = writeln!(text, "{indent}{line}");
        }
        for edge in &self.edges {
            _ = writeln!(text, "  {}", edge_line(edge));
        }
        text + "}\n"
    }
}

fn node_line(index: usize, node: &Node) -> String {
    let mut label = escape(&node.label);
    if let Some(remark) = &node.remark {
        label += "\\n";
        label += &escape(remark);
    }
    let shape = match node.outline {
        Outline::Code => "ellipse",
        Outline::Data => "box",
        Outline::Type => "hexagon",
        Outline::Other => "note",
    };
    let pen = pen_attributes(node.tone);
    format!("n{index} [label=\"{label}\", shape={shape}{pen}];")
}

fn edge_line(edge: &Edge) -> String {
    let label = escape(&edge.label);
    let pen = pen_attributes(edge.tone);
    format!("n{} -> n{} [label=\"{label}\"{pen}];", edge.from, edge.to)
}

fn pen_attributes(tone: Tone) -> String {
    let Some(pen) = tone.pen() else {
        return String::new();
    };
    let colour = pen.colour;
    let width = pen.width;
    let style = if pen.dashed { ", style=dashed" } else { "" };
    format!(", color=\"{colour}\", fontcolor=\"{colour}\", penwidth={width}{style}")
}

/// Graphviz expands `\N` and its kin in a label, and also `&lt;`.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace(char::is_control, " ")
}
