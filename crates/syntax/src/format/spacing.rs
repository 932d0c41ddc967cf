//! What stands between two neighbours in a node, where no bracket or group decides it.

use super::trivia::Gap;
use crate::{SyntaxElement, SyntaxKind, SyntaxKind::*};

/// `Glue`, `Space`, or `Line` where a long line may be wrapped.
pub(super) fn between(parent: SyntaxKind, left: &SyntaxElement, right: &SyntaxElement) -> Gap {
    match (parent, left.kind(), right.kind()) {
        // These would run together into other tokens.
        (PrefixExpr, Minus | Plus, PrefixExpr) if repeats_sign(left.kind(), right) => Gap::Space,
        (_, Literal, Dot) if first_token(left) == Some(IntLit) => Gap::Space,

        (MarkEffect, Bang, _) => Gap::Space,
        (_, LParen | LBracket | Dot | Bang | At, _)
        | (_, _, RParen | LBracket | RBracket | Dot | Comma | Semi)
        | (_, _, ArgList | ParamList | TypeArgs)
        | (PrefixExpr | PostfixExpr | SignedInt | Claim, ..)
        | (TypeArgs, Lt, _)
        | (TypeArgs, _, Gt)
        | (SwitchCase | LabeledStmt | PerformerStep | Rename, _, Colon)
        | (Rename, Colon, _) => Gap::Glue,

        (Coordinates | TypeArgs, ..) | (_, OutlineKw | WallKw | ConflictKw | TeammembersKw, _) => {
            Gap::Space
        }
        (_, Comma, _)
        | (ForStmt, Semi, _)
        | (AssertStmt, _, Colon)
        | (Conflict | TeamMembers, ..)
        | (Layer, LayerTrigger, _)
        | (Layer, _, LayerPolicy | EveryKw)
        | (FloorPart, Coordinates, Coordinates)
        | (_, _, FieldTest | FieldEffect | Placement | Facing) => Gap::Line,
        _ => Gap::Space,
    }
}

fn repeats_sign(sign: SyntaxKind, operand: &SyntaxElement) -> bool {
    first_token(operand).is_some_and(|it| it.text().starts_with(sign.text()))
}

fn first_token(element: &SyntaxElement) -> Option<SyntaxKind> {
    element.as_node()?.first_token().map(|it| it.kind())
}

/// Whether a line is better ended inside this operator's operands than before it.
pub(super) fn is_comparison(operator: SyntaxKind) -> bool {
    matches!(operator, EqEq | BangEq | Lt | LtEq | Gt | GtEq)
}
