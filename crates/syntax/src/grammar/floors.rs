//! Floor plans, props, and where things stand.

use super::*;

const PARTS: &[SyntaxKind] = &[OutlineKw, WallKw, DoorKw, ObstacleKw, RegionKw, PointKw];

const FLOOR: Scope = Scope { owner: "the floor", at_outsider: at_scene_member };
const PROP: Scope = Scope { owner: "the prop", at_outsider: at_scene_member };

fn at_scene_member(p: &Parser) -> bool {
    lookahead::at_declaration(p)
        || (matches!(p.current(), CastKw | PlayerKw | OffstageKw | PropKw) && p.is_name(1))
}

/// `floor { outline (0, 0) (8, 6); ... }`
pub(super) fn floor(p: &mut Parser) {
    p.node(Floor, |p| {
        p.bump();
        braced(p, &FLOOR, |p| {
            if let Some(kind) = spelling::leading_keyword(p, "part of a floor", PARTS) {
                p.node(FloorPart, |p| part(p, kind));
            }
        });
    });
}

/// `door gate (4, 0) (5, 0) closed;`
fn part(p: &mut Parser, kind: SyntaxKind) {
    let what = format!("the {}", kind.text());
    p.bump();
    if matches!(kind, DoorKw | RegionKw | PointKw) || (kind == ObstacleKw && p.is_name(0)) {
        name(p, &format!("a name for {what}"));
    }
    coordinates(p);
    while p.at(LParen) && !p.is_halted() {
        coordinates(p);
    }
    match kind {
        DoorKw => _ = spelling::eat_one_of(p, "word", &[ClosedKw]),
        ObstacleKw => _ = spelling::eat_one_of(p, "word", &[LowKw]),
        _ => {}
    }
    semicolon(p, &what);
}

/// `(3, 4.5)`
fn coordinates(p: &mut Parser) {
    if !p.at(LParen) {
        return p.expected("coordinates such as `(3, 4.5)`");
    }
    p.node(Coordinates, |p| {
        p.bump();
        expressions::expr(p);
        if p.expect(Comma, "and the second coordinate") {
            expressions::expr(p);
        }
        close(p, RParen, "the coordinates");
    });
}

/// `at gate facing (3, 4)`, `in square`, or for a prop `with Farid`. All of it is optional.
pub(super) fn placement(p: &mut Parser) {
    let place = |p: &mut Parser| {
        p.bump();
        if p.at(LParen) { coordinates(p) } else { name(p, "a name, or coordinates") }
    };
    if matches!(p.current(), AtKw | InKw | WithKw) {
        p.node(Placement, place);
    }
    if p.at(FacingKw) {
        p.node(Facing, place);
    }
}

/// `prop stool at (2, 3) { fixed = true; affords sit from 8 within 1; }`
pub(super) fn prop(p: &mut Parser) {
    p.node(Prop, |p| {
        p.bump();
        name(p, "a name for the prop");
        placement(p);
        if p.at(LBrace) { braced(p, &PROP, prop_member) } else { semicolon(p, "the prop") }
    });
}

fn prop_member(p: &mut Parser) {
    if p.at(AffordsKw) && p.nth(1) != Eq {
        p.node(Affords, |p| {
            p.bump();
            name(p, "a name for what the prop affords");
            for keyword in [FromKw, WithinKw] {
                if p.eat(keyword) {
                    distance(p);
                }
            }
            semicolon(p, "the affordance");
        });
    } else if p.is_name(0) {
        p.node(PropValue, |p| {
            bump_name(p);
            if p.expect(Eq, "and the property's value") {
                expressions::expr(p);
            }
            semicolon(p, "the property");
        });
    } else {
        recovery::skip_unexpected(p, "a property such as `colour = \"red\";`, or `affords`");
    }
}

fn distance(p: &mut Parser) {
    if matches!(p.current(), IntLit | FloatLit) {
        expressions::literal(p, false);
    } else {
        p.expected("a distance in metres");
    }
}
