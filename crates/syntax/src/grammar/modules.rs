//! Modules: their headers, their ways in and their needs; and resources.

use super::{types::ParamStyle, *};
use crate::ast::Access;

const LEVELS: &[SyntaxKind] = &[PerformanceKw, BeatKw, BodyKw];
const MANAGER: Scope = Scope { owner: "the manager", at_outsider: behaviors::at_outsider };

/// The keyword of a declaration that starts here, if it is one that Java could take for its own.
pub(super) fn keyword(p: &Parser) -> Option<SyntaxKind> {
    let at = usize::from(at_access(p));
    let (word, is_named) = (p.nth(at), p.is_name(at + 1));
    let (second, third) = (p.nth(at + 1), p.nth(at + 2));
    let starts = match word {
        ModuleKw | UseKw if third == Dot => is_named && !lookahead::is_signature(p, 0),
        ModuleKw => is_named && (third == LevelKw || (third == Semi && !p.declares_type(word))),
        UseKw => is_named && third == Semi && !p.declares_type(word),
        NeedsKw => matches!(second, ActKw | WmeKw) && p.is_name(at + 2),
        ManagerKw | LayersKw => second == LBrace,
        TacticalKw => matches!(second, LBrace | WhenKw) && !p.declares_type(word),
        SharedKw => second == ResourceKw && p.is_name(at + 2),
        ResourceKw => is_named && matches!(third, Semi | Comma) && !p.declares_type(word),
        WmeKw | EnumKw => at == 1 && is_named && matches!(third, LBrace | ExtendsKw),
        InteractionKw => is_named && matches!(third, LParen | Dot) && !p.declares_type(word),
        OverrideKw | ExtendKw => second == InteractionKw && p.is_name(at + 2),
        InsteadKw => second == OfKw && p.is_name(at + 2),
        BeforeKw | AfterKw if third == LParen => is_named && !p.declares_type(word),
        BeforeKw | AfterKw => {
            is_named
                && (matches!(third, LBrace | Dot | WhenKw | AsKw)
                    || (second == ActKw && p.is_name(at + 2)))
        }
        NominationKw => is_named && matches!(third, OnKw | EveryKw | WhenKw | LBrace),
        InfluenceKw => is_named && matches!(third, OnKw | WhenKw | LBrace),
        ActionKw | GoalKw | StackKw => is_named && third == LParen && !p.declares_type(word),
        InterestKw => is_named && matches!(third, LParen | LBrace) && !p.declares_type(word),
        AppraisalKw | TendencyKw => is_named && third == OnKw,
        DispositionKw => is_named && matches!(third, LBrace | Dot),
        TriggerKw | CharacterKw => is_named && third == LBrace,
        _ => false,
    };
    starts.then_some(word)
}

/// Whether the word here says who may use the declaration after it.
pub(super) fn at_access(p: &Parser) -> bool {
    match p.nth(0) {
        PublicKw => matches!(p.nth(1), EnumKw | WmeKw | ResourceKw | SharedKw | InteractionKw),
        word if Access::from_kind(word).is_some() => {
            lookahead::is_java_modifier(p.nth(1))
                || lookahead::is_primitive(p.nth(1))
                || lookahead::is_signature(p, 1)
                || (p.is_name(1) && p.is_name(2))
        }
        _ => false,
    }
}

pub(super) fn access(p: &mut Parser) {
    if at_access(p) {
        p.bump();
    }
}

/// `module std.gaze level body;`
pub(super) fn header(p: &mut Parser) {
    p.bump();
    path(p, "a name for the module");
    if p.at(LevelKw) {
        p.node(LevelClause, level);
    }
    semicolon(p, "the module's name");
}

pub(super) fn level(p: &mut Parser) {
    p.bump();
    spelling::expect_one_of(p, "level", LEVELS);
}

/// `use std.gaze;`
pub(super) fn usage(p: &mut Parser) {
    p.bump();
    path(p, "the name of a module");
    semicolon(p, "the module's name");
}

/// `needs act say(String);` or `needs wme Seen { Character who; }`
pub(super) fn needs(p: &mut Parser) {
    if p.nth(1) == WmeKw {
        return p.node(NeedsWme, |p| {
            p.bump();
            p.node(Wme, items::wme);
        });
    }
    p.node(NeedsAct, |p| {
        p.bump();
        p.bump();
        name(p, "the name of an act");
        types::params(p, ParamStyle::NameOptional);
        semicolon(p, "the act");
    });
}

/// `manager { ... }`
pub(super) fn manager(p: &mut Parser) {
    p.bump();
    behaviors::body(p, &MANAGER, &[]);
}

/// `shared resource floor, piano;`
pub(super) fn resource(p: &mut Parser) {
    access(p);
    p.eat(SharedKw);
    p.bump();
    loop {
        name(p, "a name for the resource");
        if !p.eat(Comma) {
            break;
        }
    }
    semicolon(p, "the resource");
}
