//! A graph in Graphviz's language.

use super::{EdgeKind, Graph, NodeKind};

impl Graph {
    /// The text of a DOT file. What is not the project's own is grey.
    pub fn to_dot(&self) -> String {
        let mut dot = "digraph dependencies {\n  rankdir=LR;\n".to_owned();
        for (at, node) in self.nodes.iter().enumerate() {
            let (shape, label) = match node.kind {
                NodeKind::Goal | NodeKind::WrapOn => ("box", node.name.clone()),
                NodeKind::Fact => ("ellipse", node.name.clone()),
                NodeKind::Resource => ("diamond", node.name.clone()),
                entry => ("cds", format!("{} {}", entry.name(), node.name)),
            };
            let grey = if node.is_own { "" } else { ", color=gray50, fontcolor=gray30" };
            dot += &format!("  n{at} [label=\"{}\", shape={shape}{grey}];\n", escaped(&label));
        }
        for edge in &self.edges {
            let style = match edge.kind {
                EdgeKind::Pursues | EdgeKind::Spawns => "solid",
                EdgeKind::Tests => "dashed",
                EdgeKind::Adds | EdgeKind::Removes | EdgeKind::Changes => "bold",
                EdgeKind::Claims => "dotted",
            };
            let (from, to, label) = (edge.from, edge.to, edge.kind.name());
            dot += &format!("  n{from} -> n{to} [label=\"{label}\", style={style}];\n");
        }
        dot + "}\n"
    }
}

/// Graphviz reads backslashes and HTML entities in a label.
fn escaped(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    text.replace(char::is_control, "\u{fffd}")
}
