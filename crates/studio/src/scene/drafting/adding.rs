//! New pieces. Each is written after the last of its kind.

use enabl_syntax::{
    SyntaxKind, SyntaxNode,
    ast::{AstNode, SceneMember},
};

use super::{Draft, changing::before_body, coordinates};
use crate::{
    scene::{
        Xy,
        plan::{PlanKind, floor_of, no_scene},
    },
    splice::{INDENT, Splice, appended, following, indentation},
    wire::{Answer, Refusal},
};

/// Between those who are placed on a new floor, in metres.
const SPACING: f32 = 2.0;

impl Draft<'_> {
    pub(super) fn add_floor(&self) -> Answer<Vec<Splice>> {
        let cast: Vec<_> = self.pieces.iter().filter(|it| it.kind == PlanKind::Cast).collect();
        let columns = (cast.len() * 2).isqrt().max(5);
        let rows = cast.len().div_ceil(columns).max(3);
        let size = [columns, rows].map(|it| (it + 1) as f32 * SPACING);
        let mut parts = vec![format!("outline {};", coordinates(&[[0.0; 2], size]))];

        let mut splices = Vec::new();
        for (index, member) in cast.iter().enumerate() {
            let at = [index % columns, index / columns].map(|it| (it + 1) as f32 * SPACING);
            splices.push(before_body(&member.node, &format!("at {}", coordinates(&[at]))));
        }
        let room = self.free_name("room");
        for crowd in self.scene.members().filter(|it| matches!(it, SceneMember::Crowd(_))) {
            splices.push(before_body(crowd.syntax(), &format!("in {room}")));
            parts.resize(2, format!("region {room} {};", coordinates(&[[0.0; 2], size])));
        }
        splices.push(self.opening_floor(&parts).ok_or_else(no_scene)?);
        Ok(splices)
    }

    fn opening_floor(&self, parts: &[String]) -> Option<Splice> {
        let scene = self.scene.syntax();
        let brace = scene.children_with_tokens().find(|it| it.kind() == SyntaxKind::LBrace)?;
        let at = brace.text_range().end();
        let margin = format!("{}{INDENT}", indentation(self.source, at.into()));
        let text = match scene.text().contains_char('\n') {
            true => {
                let parts = parts.join(&format!("\n{margin}{INDENT}"));
                format!("\n{margin}floor {{\n{margin}{INDENT}{parts}\n{margin}}}\n")
            }
            false => format!(" floor {{ {} }}", parts.join(" ")),
        };
        Some(Splice::insert(at, text))
    }

    pub(super) fn add(&self, kind: PlanKind, corners: &[Xy]) -> Answer<Splice> {
        let (keyword, corners) = (kind.keyword(), coordinates(corners));
        let name = self.free_name(keyword);
        let floor = floor_of(&self.scene).ok_or_else(|| Refusal::new("the scene has no floor"))?;
        let (home, text) = match kind {
            PlanKind::Prop => (self.scene.syntax(), format!("prop {name} at {corners};")),
            PlanKind::Wall | PlanKind::Obstacle | PlanKind::Outline => {
                (floor.syntax(), format!("{keyword} {corners};"))
            }
            _ => (floor.syntax(), format!("{keyword} {name} {corners};")),
        };
        self.after_last(kind, home, &text)
    }

    pub(super) fn cast(
        &self,
        name: &str,
        entity: &str,
        arguments: &[String],
        at: Xy,
    ) -> Answer<Splice> {
        let (arguments, at) = (arguments.join(", "), coordinates(&[at]));
        let text = format!("cast {name} = {entity}({arguments}) at {at};");
        self.after_last(PlanKind::Cast, self.scene.syntax(), &text)
    }

    fn after_last(&self, kind: PlanKind, home: &SyntaxNode, text: &str) -> Answer<Splice> {
        let last = |kind| self.pieces.iter().rfind(|it| it.kind == kind);
        match last(kind).or_else(|| last(PlanKind::Cast).filter(|_| kind == PlanKind::Prop)) {
            Some(last) => Ok(following(&last.node, text, self.source)),
            None => appended(home, text, self.source).ok_or_else(no_scene),
        }
    }

    /// All code sees the names of places, so it must be one that no file has.
    fn free_name(&self, stem: &str) -> String {
        let is_free = |name: &String| self.project.sources.iter().all(|it| !it.text.contains(name));
        (1..).map(|number| format!("{stem}{number}")).find(is_free).unwrap_or_default()
    }
}
