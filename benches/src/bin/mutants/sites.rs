//! The faults that can be planted in a file, found by its syntax alone.

use enabl_syntax::{SyntaxKind, SyntaxNode, TextRange, TextSize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    DroppedTimeout,
    FlippedComparison,
    RemovedMessage,
    SwappedPriorities,
}

impl Fault {
    pub(crate) const ALL: [Self; 4] = [
        Self::DroppedTimeout,
        Self::FlippedComparison,
        Self::RemovedMessage,
        Self::SwappedPriorities,
    ];

    /// Each way to plant it, as replacements in the order of the text.
    pub(crate) fn sites(self, text: &str) -> Vec<Vec<(TextRange, String)>> {
        let root = enabl_syntax::parse(text).syntax();
        let nodes = |kind| root.descendants().filter(move |it| it.kind() == kind);
        let replace = |node: SyntaxNode, text: &str| vec![(node.text_range(), text.to_owned())];
        match self {
            Self::DroppedTimeout => {
                nodes(SyntaxKind::Timeout).map(|it| replace(it, "priority_modifier 0")).collect()
            }
            Self::RemovedMessage => {
                let sends = |it: &SyntaxNode| {
                    ["add(new ", "addWME("].iter().any(|call| it.to_string().contains(call))
                };
                nodes(SyntaxKind::ExprStmt).filter(sends).map(|it| replace(it, ";")).collect()
            }
            Self::FlippedComparison => {
                let tokens = nodes(SyntaxKind::Test).flat_map(|it| it.descendants_with_tokens());
                let flips = tokens.filter_map(|it| {
                    Some((it.text_range(), opposite(it.as_token()?.text())?.to_owned()))
                });
                flips.map(|it| vec![it]).collect()
            }
            Self::SwappedPriorities => {
                let priorities =
                    nodes(SyntaxKind::Priority).chain(nodes(SyntaxKind::PriorityClause));
                let mut numbers: Vec<_> = priorities.filter_map(|it| number_in(&it)).collect();
                numbers.sort_by_key(|it| it.0.start());
                // The last changes places with the steps that have none, whose priority is 0.
                let unranked = numbers.last().map(|it| vec![(it.0, "0".to_owned())]);
                let pairs = numbers.windows(2).filter(|it| it[0].1 != it[1].1);
                let swaps =
                    pairs.map(|it| vec![(it[0].0, it[1].1.clone()), (it[1].0, it[0].1.clone())]);
                swaps.chain(unranked).collect()
            }
        }
    }
}

/// With its sign.
fn number_in(priority: &SyntaxNode) -> Option<(TextRange, String)> {
    let text = priority.to_string();
    let start = text.find(|it: char| it == '-' || it.is_ascii_digit())?;
    let number = text[start..].trim_end_matches([';', ' ']);
    let offset = priority.text_range().start() + TextSize::of(&text[..start]);
    Some((TextRange::at(offset, TextSize::of(number)), number.to_owned()))
}

fn opposite(comparison: &str) -> Option<&'static str> {
    let pairs = [("==", "!="), ("<", ">="), (">", "<=")];
    pairs
        .into_iter()
        .flat_map(|(a, b)| [(a, b), (b, a)])
        .find(|it| it.0 == comparison)
        .map(|it| it.1)
}
