//! Scenes, cues and endings.

use super::{types::ParamStyle, *};

const MEMBERS: &[SyntaxKind] = &[
    CastKw,
    PlayerKw,
    OffstageKw,
    CrowdKw,
    FloorKw,
    PropKw,
    NarrationKw,
    SetupKw,
    CueKw,
    EndingKw,
    InvariantKw,
];
const CUE_CLAUSES: &[SyntaxKind] = &[LabelKw, NarrationKw, PreconditionKw, PhrasesKw];

const SCENE: Scope = Scope {
    owner: "the scene",
    at_outsider: |p| !MEMBERS.contains(&p.current()) && lookahead::at_declaration(p),
};
const CUE: Scope =
    Scope { owner: "the cue", at_outsider: |p| !at_cue_clause(p) && statements::at_outsider(p) };

/// `scene market { ... }`
pub(super) fn scene(p: &mut Parser) {
    p.node(Scene, |p| {
        p.bump();
        name(p, "a name for the scene");
        braced(p, &SCENE, |p| match spelling::leading_keyword(p, "part of a scene", MEMBERS) {
            Some(CastKw | PlayerKw | OffstageKw) => p.node(CastMember, cast),
            Some(CrowdKw) => p.node(Crowd, crowd),
            Some(FloorKw) => floors::floor(p),
            Some(PropKw) => floors::prop(p),
            Some(NarrationKw) => value_clause(p, Narration, "the narration"),
            Some(SetupKw) => setup(p),
            Some(CueKw) => cue(p),
            Some(InvariantKw) => items::invariant(p),
            Some(_) => ending(p),
            None => {}
        });
    });
}

/// `setup { ... }`
pub(super) fn setup(p: &mut Parser) {
    p.node(Setup, |p| {
        p.bump();
        statements::block(p, &statements::BLOCK);
    });
}

/// `cast Farid = Civilian("baker") { attitude = Wary; }`
fn cast(p: &mut Parser) {
    p.bump();
    name(p, "a name for the character");
    if p.expect(Eq, "and the character's entity") {
        name(p, "the name of an entity");
    }
    entrance(p, "the cast member");
}

/// `crowd 40 Shopper() in square;`
fn crowd(p: &mut Parser) {
    p.bump();
    signed_int(p, "crowd");
    name(p, "the name of an entity");
    entrance(p, "the crowd");
}

fn entrance(p: &mut Parser, what: &str) {
    if p.at(LParen) {
        expressions::args(p);
    }
    floors::placement(p);
    hosts::block_or_semicolon(p, what);
}

/// A keyword, an expression and `;`.
pub(super) fn value_clause(p: &mut Parser, kind: SyntaxKind, what: &str) {
    p.node(kind, |p| {
        p.bump();
        expressions::expr(p);
        semicolon(p, what);
    });
}

/// `cue shout(Character at) { label "Shout"; ... }`
pub(super) fn cue(p: &mut Parser) {
    p.node(Cue, |p| {
        p.bump();
        name(p, "a name for the cue");
        types::params(p, ParamStyle::WithDomain);
        p.node(Block, |p| braced(p, &CUE, cue_element));
    });
}

fn at_cue_clause(p: &Parser) -> bool {
    match p.current() {
        LabelKw | NarrationKw => lookahead::is_operand(p, 1) && p.nth(2) != Eq,
        PreconditionKw => p.nth(1) == LBrace,
        PhrasesKw => p.nth(1) == StringLit,
        _ => false,
    }
}

fn cue_element(p: &mut Parser) {
    let is_misspelt =
        matches!(p.nth(1), StringLit | LBrace) && spelling::mend(p, "clause", CUE_CLAUSES);
    if !is_misspelt && !at_cue_clause(p) {
        return statements::statement(p);
    }
    match p.current() {
        LabelKw => value_clause(p, Label, "the label"),
        NarrationKw => value_clause(p, Narration, "the narration"),
        PhrasesKw => p.node(Phrases, phrases),
        _ => conditions::keyword_and_test(p, Condition),
    }
}

/// `phrases "hello {who}", "good morning";`
fn phrases(p: &mut Parser) {
    loop {
        p.bump();
        if p.at(StringLit) {
            expressions::literal(p, false)
        } else {
            p.expected("a phrase")
        }
        if !p.at(Comma) {
            break;
        }
    }
    semicolon(p, "the phrases");
}

/// `character Hugo { sheet.likes(Ines, 7); }`
pub(super) fn character_sheet(p: &mut Parser) {
    p.node(CharacterSheet, |p| {
        p.bump();
        name(p, "the character's name");
        statements::block(p, &statements::BLOCK);
    });
}

/// `then morning keeping Hugo, Ines`
fn sequel(p: &mut Parser) {
    p.bump();
    name(p, "the name of the next scene");
    if p.eat(KeepingKw) {
        name(p, "the name of a character");
        while p.eat(Comma) {
            name(p, "the name of a character");
        }
    }
}

/// `ending failure "He walks away." { test }`
pub(super) fn ending(p: &mut Parser) {
    p.node(Ending, |p| {
        p.bump();
        name(p, "a name for the ending");
        if p.at(StringLit) {
            expressions::literal(p, false);
        }
        if p.at(ThenKw) {
            p.node(Sequel, sequel);
        }
        conditions::braced_test(p);
    });
}
