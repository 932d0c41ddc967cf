//! A decision as an indented tree.

use enabl_program::Program;

use super::{Decision, Leaf, Outcome, Tree};

impl Decision {
    /// A heading, the behaviors with their numbers and places, and the tree.
    pub fn to_text(&self, program: &Program) -> String {
        let mut text = format!("{} in {}\n", self.signature, self.entities.join(", "));
        for (number, it) in (1..).zip(&self.behaviors) {
            let notes = [
                Some(program.locate(it.span).to_string()),
                it.label.as_ref().map(|it| format!("as {it}")),
                (it.specificity != 0).then(|| format!("specificity {}", it.specificity)),
            ];
            text += &format!(
                "  #{number} {}\n",
                Vec::from_iter(notes.into_iter().flatten()).join(", ")
            );
        }
        let always = if matches!(self.tree, Tree::Leaf(_)) { "always: " } else { "" };
        branch(&mut text, &self.tree, always, 1, self.is_planned);
        text
    }
}

fn branch(text: &mut String, tree: &Tree, answer: &str, depth: usize, is_planned: bool) {
    let line = match tree {
        Tree::Test(test) => format!("{}?", test.text),
        Tree::Leaf(leaf) => describe(leaf, is_planned),
        Tree::Cut => "CUT, too many cases".to_owned(),
    };
    *text += &format!("{}{answer}{line}\n", "  ".repeat(depth));
    if let Tree::Test(test) = tree {
        branch(text, &test.yes, "yes: ", depth + 1, is_planned);
        branch(text, &test.no, "no: ", depth + 1, is_planned);
    }
}

fn describe(leaf: &Leaf, is_planned: bool) -> String {
    let list =
        |all: &[usize]| Vec::from_iter(all.iter().map(|it| format!("#{}", it + 1))).join(" ");
    let chosen = list(&leaf.chosen);
    let mut line = match leaf.outcome {
        Outcome::One => chosen,
        Outcome::Overlap { .. } if is_planned => {
            format!("OVERLAP, the worthiest plan with {chosen}")
        }
        Outcome::Gap if is_planned => "GAP, other steps must come first".to_owned(),
        Outcome::Overlap { is_weighted: false } => format!("OVERLAP, an even draw among {chosen}"),
        Outcome::Overlap { is_weighted: true } => {
            format!("OVERLAP, a draw among {chosen} that `prefer` weighs")
        }
        Outcome::Gap => "GAP, the goal fails".to_owned(),
    };
    let fallbacks = [("", &leaf.outranked), ("perhaps ", &leaf.maybe_outranked)].into_iter();
    let fallbacks: Vec<_> = fallbacks
        .filter(|it| !it.1.is_empty())
        .map(|it| format!("{}{}", it.0, list(it.1)))
        .collect();
    if !fallbacks.is_empty() {
        line += &format!("; on failure {}", fallbacks.join(" and "));
    }
    line
}
