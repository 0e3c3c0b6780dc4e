//! A diagram as a Mermaid flowchart.

use std::fmt::Write as _;

use super::{Declaration, Diagram, Edge, Node, Outline, Tone};

impl Diagram {
    pub fn to_mermaid(&self) -> String {
        let mut text = String::from("flowchart LR\n");
        for (depth, declaration) in self.declarations() {
            let line = match declaration {
                Declaration::GroupStart(index) => {
                    let label = escape(&self.groups[index].label);
                    format!("subgraph g{index}[\"{label}\"]")
                }
                Declaration::Node(index) => node_line(index, &self.nodes[index]),
                Declaration::GroupEnd => "end".to_owned(),
            };
            let indent = "  ".repeat(depth + 1);
            _ = writeln!(text, "{indent}{line}");
        }
        for edge in &self.edges {
            _ = writeln!(text, "  {}", edge_line(edge));
        }
        for tone in [Tone::Lit, Tone::Faint, Tone::Broken] {
            write_styles(self, tone, &mut text);
        }
        text
    }
}

fn node_line(index: usize, node: &Node) -> String {
    let mut label = escape(&node.label);
    if let Some(remark) = &node.remark {
        label += "<br>";
        label += &escape(remark);
    }
    let (open, close) = match node.outline {
        Outline::Code => ("([", "])"),
        Outline::Data => ("[", "]"),
        Outline::Type => ("{{", "}}"),
        Outline::Other => ("[/", "/]"),
    };
    format!("n{index}{open}\"{label}\"{close}")
}

fn edge_line(edge: &Edge) -> String {
    let is_dashed = edge.tone.pen().is_some_and(|pen| pen.dashed);
    let mut arrow = String::from(if is_dashed { "-.->" } else { "-->" });
    if !edge.label.is_empty() {
        _ = write!(arrow, "|\"{}\"|", escape(&edge.label));
    }
    format!("n{} {arrow} n{}", edge.from, edge.to)
}

/// Styles the nodes and the edges that have `tone`.
fn write_styles(diagram: &Diagram, tone: Tone, text: &mut String) {
    let Some(pen) = tone.pen() else {
        return;
    };
    let mut style = format!("stroke:{},stroke-width:{}px", pen.colour, pen.width);
    if pen.dashed {
        style += ",stroke-dasharray:4";
    }

    let mut nodes = Vec::new();
    for (index, node) in diagram.nodes.iter().enumerate() {
        if node.tone == tone {
            nodes.push(format!("n{index}"));
        }
    }
    if !nodes.is_empty() {
        _ = writeln!(text, "  classDef {tone:?} {style}");
        _ = writeln!(text, "  class {} {tone:?}", nodes.join(","));
    }

    let mut edges = Vec::new();
    for (index, edge) in diagram.edges.iter().enumerate() {
        if edge.tone == tone {
            edges.push(index.to_string());
        }
    }
    if !edges.is_empty() {
        _ = writeln!(text, "  linkStyle {} {style}", edges.join(","));
    }
}

/// Mermaid reads HTML and Markdown in a label, so all but the plainest characters get a code. It looks for
/// mathematics, icons and `\n` after it has decoded those, so an invisible word joiner breaks them up.
fn escape(text: &str) -> String {
    let text = text
        .replace('$', "$\u{2060}")
        .replace('\\', "\\\u{2060}")
        .replace(":fa-", ":\u{2060}fa-");
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_alphanumeric() || " ,…".contains(character) {
            escaped.push(character);
        } else {
            _ = write!(escaped, "#{};", u32::from(character));
        }
    }
    escaped
}
