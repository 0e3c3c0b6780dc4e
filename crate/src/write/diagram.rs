//! A picture of the graph as text: DOT for Graphviz, Mermaid for Markdown.
//!
//! Nodes and groups are called by their index, so users' text occurs only in labels, and there escaped.

use std::fmt::Write as _;

#[derive(Debug, Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub groups: Vec<Group>,
}

#[derive(Debug)]
pub struct Node {
    pub label: String,
    /// A second line, so that status does not rest on colour alone.
    pub remark: Option<String>,
    pub outline: Outline,
    pub tone: Tone,
    pub group: Option<usize>,
}

#[derive(Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub tone: Tone,
}

#[derive(Debug)]
pub struct Group {
    pub label: String,
    /// A group with a parent has no groups in it.
    pub parent: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    Code,
    Data,
    Type,
    /// Metadata, and what stands for many nodes.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// On a chain to the selection.
    Lit,
    /// Removed, or not followed.
    Faint,
    /// Lost or dangling.
    Broken,
}

impl Tone {
    const SPECIAL: [Self; 3] = [Self::Lit, Self::Faint, Self::Broken];

    /// Colour, width of the line, and whether it is dashed.
    fn pen(self) -> Option<(&'static str, u8, bool)> {
        match self {
            Self::Plain => None,
            Self::Lit => Some(("#1a66d2", 2, false)),
            Self::Faint => Some(("#888888", 1, true)),
            Self::Broken => Some(("#d1242f", 3, true)),
        }
    }
}

/// What a walk through the groups comes to.
enum Entry {
    Open(usize),
    Node(usize),
    Close,
}

impl Diagram {
    /// Each with how many groups are around it.
    fn entries(&self) -> Vec<(usize, Entry)> {
        let slot = |group: Option<usize>| group.map_or(0, |group| group + 1);
        let mut contents: Vec<Vec<Entry>> = std::iter::repeat_with(Vec::new)
            .take(self.groups.len() + 1)
            .collect();
        self.nodes
            .iter()
            .enumerate()
            .for_each(|(index, node)| contents[slot(node.group)].push(Entry::Node(index)));
        self.groups
            .iter()
            .enumerate()
            .for_each(|(index, it)| contents[slot(it.parent)].push(Entry::Open(index)));
        let mut pending: Vec<_> = contents[0].drain(..).rev().map(|entry| (0, entry)).collect();
        let mut entries = Vec::new();
        while let Some((depth, entry)) = pending.pop() {
            if let Entry::Open(group) = entry {
                pending.push((depth, Entry::Close));
                pending.extend(
                    contents[group + 1]
                        .drain(..)
                        .rev()
                        .map(|entry| (depth + 1, entry)),
                );
            }
            entries.push((depth, entry));
        }
        entries
    }

    pub fn to_dot(&self) -> String {
        let mut text = String::from("digraph whyalive {\n  rankdir=LR;\n");
        text += "  graph [fontname=Helvetica, fontsize=10, color=\"#bbbbbb\"];\n";
        text += "  node [fontname=Helvetica, fontsize=11];\n  edge [fontname=Helvetica, fontsize=9];\n";
        for (depth, entry) in self.entries() {
            text += &"  ".repeat(depth + 1);
            _ = match entry {
                Entry::Open(group) => {
                    writeln!(
                        text,
                        "subgraph cluster_{group} {{ label=\"{}\";",
                        dot_text(&self.groups[group].label)
                    )
                }
                Entry::Close => writeln!(text, "}}"),
                Entry::Node(index) => {
                    let Node {
                        label,
                        remark,
                        outline,
                        tone,
                        ..
                    } = &self.nodes[index];
                    let remark = remark
                        .as_ref()
                        .map(|remark| format!("\\n{}", dot_text(remark)))
                        .unwrap_or_default();
                    let shape = match outline {
                        Outline::Code => "ellipse",
                        Outline::Data => "box",
                        Outline::Type => "hexagon",
                        Outline::Other => "note",
                    };
                    writeln!(
                        text,
                        "n{index} [label=\"{}{remark}\", shape={shape}{}];",
                        dot_text(label),
                        dot_pen(*tone)
                    )
                }
            };
        }
        for Edge {
            from,
            to,
            label,
            tone,
        } in &self.edges
        {
            _ = writeln!(
                text,
                "  n{from} -> n{to} [label=\"{}\"{}];",
                dot_text(label),
                dot_pen(*tone)
            );
        }
        text + "}\n"
    }

    pub fn to_mermaid(&self) -> String {
        let mut text = String::from("flowchart LR\n");
        for (depth, entry) in self.entries() {
            text += &"  ".repeat(depth + 1);
            _ = match entry {
                Entry::Open(group) => {
                    writeln!(
                        text,
                        "subgraph g{group}[\"{}\"]",
                        mermaid_text(&self.groups[group].label)
                    )
                }
                Entry::Close => writeln!(text, "end"),
                Entry::Node(index) => {
                    let Node {
                        label,
                        remark,
                        outline,
                        ..
                    } = &self.nodes[index];
                    let remark = remark
                        .as_ref()
                        .map(|remark| format!("<br>{}", mermaid_text(remark)))
                        .unwrap_or_default();
                    let (open, close) = match outline {
                        Outline::Code => ("([", "])"),
                        Outline::Data => ("[", "]"),
                        Outline::Type => ("{{", "}}"),
                        Outline::Other => ("[/", "/]"),
                    };
                    writeln!(text, "n{index}{open}\"{}{remark}\"{close}", mermaid_text(label))
                }
            };
        }
        for Edge {
            from,
            to,
            label,
            tone,
        } in &self.edges
        {
            let arrow = if tone.pen().is_some_and(|(_, _, dashed)| dashed) {
                "-.->"
            } else {
                "-->"
            };
            let label = if label.is_empty() {
                String::new()
            } else {
                format!("|\"{}\"|", mermaid_text(label))
            };
            _ = writeln!(text, "  n{from} {arrow}{label} n{to}");
        }
        Tone::SPECIAL
            .into_iter()
            .for_each(|tone| self.mermaid_styles(tone, &mut text));
        text
    }

    fn mermaid_styles(&self, tone: Tone, text: &mut String) {
        let Some((colour, width, dashed)) = tone.pen() else {
            return;
        };
        let style = format!(
            "stroke:{colour},stroke-width:{width}px{}",
            if dashed { ",stroke-dasharray:4" } else { "" }
        );
        let nodes = self
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.tone == tone);
        let nodes: Vec<String> = nodes.map(|(index, _)| format!("n{index}")).collect();
        if !nodes.is_empty() {
            _ = writeln!(
                text,
                "  classDef {tone:?} {style}\n  class {} {tone:?}",
                nodes.join(",")
            );
        }
        let edges = self
            .edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.tone == tone);
        let edges: Vec<String> = edges.map(|(index, _)| index.to_string()).collect();
        if !edges.is_empty() {
            _ = writeln!(text, "  linkStyle {} {style}", edges.join(","));
        }
    }
}

fn dot_pen(tone: Tone) -> String {
    tone.pen().map_or_else(String::new, |(colour, width, dashed)| {
        let style = if dashed { ", style=dashed" } else { "" };
        format!(", color=\"{colour}\", fontcolor=\"{colour}\", penwidth={width}{style}")
    })
}

/// Graphviz expands `\N` and its kin in a label, and also `&lt;`.
fn dot_text(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace(char::is_control, " ")
}

/// Mermaid reads HTML and Markdown in a label, so all but the plainest characters get a code. It looks for
/// mathematics, icons and `\n` after it has decoded those, so an invisible word joiner breaks them up.
fn mermaid_text(text: &str) -> String {
    let text = text
        .replace('$', "$\u{2060}")
        .replace('\\', "\\\u{2060}")
        .replace(":fa-", ":\u{2060}fa-");
    let escape = |character: char| {
        let is_plain = character.is_alphanumeric() || " ,…".contains(character);
        if is_plain {
            character.to_string()
        } else {
            format!("#{};", u32::from(character))
        }
    };
    text.chars().map(escape).collect()
}
