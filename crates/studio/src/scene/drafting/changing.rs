//! Changes to a piece that is there.

use enabl::stage::floor::{Door, Wall};
use enabl_syntax::{
    SyntaxKind, SyntaxNode, TextRange,
    ast::{self, AstNode},
};

use super::{Draft, coordinates, number};
use crate::{
    scene::{
        Xy,
        plan::{Piece, PlanKind, literal},
        point, xy,
    },
    splice::{Splice, appended, removed},
    wire::{Answer, Refusal},
};

impl Draft<'_> {
    pub(super) fn reshape(&self, piece: &Piece, corners: &[Xy]) -> Answer<Vec<Splice>> {
        if let (PlanKind::Cast | PlanKind::Prop, &[at]) = (piece.kind, corners) {
            return place(piece, at);
        }
        let old = piece.corners().ok_or_else(|| computed(piece))?;
        let mut splices = recorner(piece, corners);
        if let Some(step) = translation(&old, corners) {
            for door in self.doors_in(piece) {
                let moved: Vec<_> =
                    door.corners().into_iter().flatten().map(|it| shifted(it, step)).collect();
                splices.extend(recorner(door, &moved));
            }
        }
        Ok(splices)
    }

    /// The doors that go where a wall goes.
    pub(super) fn doors_in(&self, piece: &Piece) -> impl Iterator<Item = &Piece> {
        let corners = piece.corners().filter(|_| piece.kind == PlanKind::Wall).unwrap_or_default();
        let walls: Vec<_> =
            corners.windows(2).map(|it| Wall { from: point(it[0]), to: point(it[1]) }).collect();
        self.pieces.iter().filter(move |it| {
            let Some(&[from, to]) = it.corners().as_deref() else { return false };
            let door =
                Door { name: String::new(), from: point(from), to: point(to), is_closed: false };
            it.kind == PlanKind::Door && walls.iter().any(|wall| wall.opening(&door).is_some())
        })
    }

    /// The scene's other pieces follow, where they are placed by it or face it.
    pub(super) fn rename(&self, piece: &Piece, name: &str) -> Vec<Splice> {
        let Some(old) = piece.name() else {
            let keyword = piece.node.first_token().map(|it| it.text_range().end());
            return Vec::from_iter(keyword.map(|at| Splice::insert(at, format!(" {name}"))));
        };
        let is_placing =
            |it: SyntaxNode| matches!(it.kind(), SyntaxKind::Placement | SyntaxKind::Facing);
        let names = self.scene.syntax().descendants().filter_map(ast::Name::cast);
        let uses = names
            .filter(|it| it.text() == old.text() && it.syntax().parent().is_some_and(is_placing));
        uses.chain([old.clone()]).map(|it| Splice::replace(it.syntax(), name)).collect()
    }

    pub(super) fn mark(&self, piece: &Piece, is_marked: bool) -> Vec<Splice> {
        match piece.kind {
            _ if piece.is_marked() == is_marked => Vec::new(),
            PlanKind::Door | PlanKind::Obstacle => Vec::from_iter(toggle_word(piece)),
            PlanKind::Prop => Vec::from_iter(self.toggle_fixed(piece)),
            // A scene has one player.
            PlanKind::Cast => {
                let others =
                    self.pieces.iter().filter(|it| it.kind == piece.kind && it.key != piece.key);
                others
                    .filter(|it| it.is_marked())
                    .chain([piece])
                    .filter_map(toggle_player)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn toggle_fixed(&self, prop: &Piece) -> Option<Splice> {
        let last = prop.node.last_token()?;
        match prop.fixture() {
            Some(fixture) if prop.is_marked() => Some(removed(fixture.syntax(), self.source)),
            Some(fixture) => Some(Splice::replace(fixture.value()?.syntax(), "true")),
            None if last.kind() == SyntaxKind::RBrace => {
                appended(&prop.node, "fixed = true;", self.source)
            }
            None => {
                Some(Splice { range: last.text_range(), text: " { fixed = true; }".to_owned() })
            }
        }
    }
}

pub(super) fn face(piece: &Piece, toward: Xy) -> Answer<Splice> {
    let text = format!("facing {}", coordinates(&[toward]));
    match (piece.child::<ast::Facing>(), piece.child::<ast::Placement>()) {
        (Some(old), _) => Ok(Splice::replace(old.syntax(), text)),
        (None, Some(place)) => Ok(Splice::insert(place.range().end(), format!(" {text}"))),
        (None, None) => Err(Refusal(format!("the {} cannot be turned", piece.key))),
    }
}

/// Puts words before a declaration's `;` or block.
pub(super) fn before_body(node: &SyntaxNode, words: &str) -> Splice {
    let is_body = |kind| matches!(kind, SyntaxKind::Semi | SyntaxKind::Block | SyntaxKind::LBrace);
    let head = node.children_with_tokens().take_while(|it| !is_body(it.kind()));
    let last = head.filter(|it| !it.kind().is_trivia()).last();
    Splice::insert(last.map_or(node.text_range(), |it| it.text_range()).end(), format!(" {words}"))
}

/// One that faces coordinates keeps its heading, and one that faces a name goes on facing that.
fn place(piece: &Piece, at: Xy) -> Answer<Vec<Splice>> {
    let words = format!("at {}", coordinates(&[at]));
    let Some(placement) = piece.child::<ast::Placement>() else {
        return Ok(vec![before_body(&piece.node, &words)]);
    };
    let Some(written) = placement.coordinates() else {
        return Ok(vec![Splice::replace(placement.syntax(), words)]);
    };
    let old = literal(&written).ok_or_else(|| computed(piece))?;
    let mut splices = renumber(&written, at);
    if let Some(faced) = piece.child::<ast::Facing>().and_then(|it| it.coordinates())
        && let Some(target) = literal(&faced)
    {
        splices.extend(renumber(&faced, shifted(target, xy(point(at) - point(old)))));
    }
    Ok(splices)
}

fn computed(piece: &Piece) -> Refusal {
    Refusal(format!("code works out where the {} is, so move it in Write", piece.key))
}

fn recorner(piece: &Piece, corners: &[Xy]) -> Vec<Splice> {
    let written: Vec<_> = piece.node.children().filter_map(ast::Coordinates::cast).collect();
    match (written.first(), written.last()) {
        (Some(first), Some(last)) if written.len() != corners.len() => {
            vec![Splice { range: first.range().cover(last.range()), text: coordinates(corners) }]
        }
        _ => written.iter().zip(corners).flat_map(|(old, &new)| renumber(old, new)).collect(),
    }
}

/// A number that stays keeps its spelling.
fn renumber(written: &ast::Coordinates, new: Xy) -> Vec<Splice> {
    let old = literal(written).unwrap_or([f32::NAN; 2]);
    let axes = [written.x(), written.y()].into_iter().zip(old.into_iter().zip(new));
    let changed = axes.filter(|(_, (old, new))| number(*old) != number(*new));
    changed.filter_map(|(it, (_, new))| Some(Splice::replace(it?.syntax(), number(new)))).collect()
}

/// How far a shape has moved, if it has only moved.
fn translation(old: &[Xy], new: &[Xy]) -> Option<Xy> {
    let mut steps = old.iter().zip(new).map(|(&old, &new)| point(new) - point(old));
    let first = steps.next().filter(|_| old.len() == new.len())?;
    steps.all(|it| it.distance(first) < 0.005).then(|| xy(first))
}

fn shifted(at: Xy, step: Xy) -> Xy {
    xy(point(at) + point(step))
}

fn toggle_word(part: &Piece) -> Option<Splice> {
    let is_word = |kind| matches!(kind, SyntaxKind::ClosedKw | SyntaxKind::LowKw);
    let Some(word) = part.node.children_with_tokens().find(|it| is_word(it.kind())) else {
        return Some(before_body(
            &part.node,
            if part.kind == PlanKind::Door { "closed" } else { "low" },
        ));
    };
    let gap = word.prev_sibling_or_token().filter(|it| it.to_string() == " ");
    let start = gap.as_ref().unwrap_or(&word).text_range().start();
    Some(Splice { range: TextRange::new(start, word.text_range().end()), text: String::new() })
}

fn toggle_player(member: &Piece) -> Option<Splice> {
    let text = if member.is_marked() { "cast" } else { "player" }.to_owned();
    Some(Splice { range: member.node.first_token()?.text_range(), text })
}
