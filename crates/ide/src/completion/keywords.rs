//! The keywords that can stand at a place.

use enabl_syntax::{
    SyntaxKind as Syntax, SyntaxToken,
    ast::{self, AstNode},
};

const STEPS: &str = "subgoal spawngoal act mental_act wait with if sequential parallel collection \
    repeat for while joint choose run_rule run_rulegroup succeed_step fail_step";
const CLAUSES: &str = "precondition context_condition success_condition entry_condition \
    specificity number_needed_for_success teammembers uses priority cooldown prefer about setup finally \
    initiator responder level";
const MEMBERS: &str = "sequential parallel collection interaction joint atomic wme enum tweak \
    register stand_in host conflict property rule rulegroup before after instead nomination \
    influence trigger invariant resource shared use override extend renamed final void \
                       appraisal disposition tendency goal interest action stack setup";
const TOP_LEVEL: &str = "behaving_entity scene character cue ending module package import needs manager \
    setter getter open public static";
const MODIFIERS: &str = "success_test priority priority_modifier persistent ignore_failure \
    timeout effect_only team_effect_only team_needed_for_success one_needed_for_success post \
    post_to property policy";
const SCENE: &str = "cast player offstage crowd floor prop narration setup cue ending invariant";
const FLOOR: &str = "outline wall door obstacle region point";
const STAND_IN: &str = "duration narration fail_chance fail_condition effects on_start on_success \
    on_failure on_abort";
const STATEMENTS: &str = "if for while do switch return break continue throw try assert final";
const GOAL: &str = "activation success failure importance importance_of_success \
                    importance_of_failure likelihood uses priority cooldown setup finally";
const ACTION: &str = "precondition effects expects chance context_condition uses priority cooldown \
                      setup finally";
const APPRAISAL: &str = "desirability praiseworthiness liking likelihood specificity";
const CUE: &str = "label precondition narration phrases";
const PRIMITIVES: &str = "boolean int long float double";
const VALUES: &str = "true false null new";

/// The keywords, and whether they are likelier than any name.
pub(super) fn at(cursor: &SyntaxToken) -> (Vec<&'static str>, bool) {
    let mut earlier = std::iter::successors(cursor.prev_token(), SyntaxToken::prev_token);
    let before = earlier.find(|it| !it.kind().is_trivia());
    let (lists, lead): (&[&str], _) = match before.as_ref().map(SyntaxToken::kind) {
        None => (&[TOP_LEVEL, MEMBERS, PRIMITIVES], true),
        Some(Syntax::Dot) => (&[], false),
        Some(_) => match before.and_then(|it| after(&it)) {
            Some(found) => found,
            None if is_in_expression(cursor) => (&[VALUES], false),
            None => (&[], false),
        },
    };
    (lists.iter().flat_map(|it| it.split(' ')).collect(), lead)
}

fn is_in_expression(cursor: &SyntaxToken) -> bool {
    cursor.parent_ancestors().nth(1).is_some_and(|it| it.kind() == Syntax::NameExpr)
}

fn after(token: &SyntaxToken) -> Option<(&'static [&'static str], bool)> {
    let parent = token.parent()?;
    let lists: &[&str] = match (token.kind(), parent.kind()) {
        (Syntax::LParen | Syntax::Comma, Syntax::ModifierList) => &[MODIFIERS],
        (Syntax::RParen, Syntax::ModifierList | Syntax::ForStep)
        | (Syntax::RBrace, Syntax::IfStep | Syntax::WhileStep)
        | (Syntax::ElseKw, Syntax::IfStep)
        | (Syntax::Colon, Syntax::PerformerStep)
        | (Syntax::FinallyKw, Syntax::Finally)
        | (Syntax::TimesKw, _) => &[STEPS],
        (Syntax::ElseKw, Syntax::Uses) => &["resume restart fallback"],
        (Syntax::SequentialKw | Syntax::ParallelKw | Syntax::CollectionKw, _) => &["behavior"],
        (Syntax::RegisterKw | Syntax::NeedsKw, _) => &["act wme"],
        (Syntax::StandInKw, _) => &["act sensor"],
        (Syntax::PersistentKw, _) => &["when_fails when_succeeds"],
        (Syntax::LevelKw, _) => &["performance beat body"],
        (Syntax::OffKw, _) => &["when do finish"],
        (Syntax::TacticalKw, _) => &["when"],
        (Syntax::SuppressingKw | Syntax::Comma, Syntax::LayerPolicy) => &["legs gaze hands voice"],
        (Syntax::ThrottlingKw, _) => &["by legs gaze hands voice"],
        (Syntax::InsteadKw, _) => &["of"],
        (Syntax::OverrideKw | Syntax::ExtendKw, _) => {
            &["sequential parallel collection interaction"]
        }
        (Syntax::WaitKw, _) => return Some((&["until"], true)),
        (Syntax::IntLit | Syntax::FloatLit, _) => {
            let is_timed = |kind| matches!(kind, Syntax::Period | Syntax::Duration);
            token
                .parent_ancestors()
                .any(|it| is_timed(it.kind()))
                .then_some(&["seconds ticks ms"])?
        }
        (Syntax::LBrace | Syntax::RBrace | Syntax::Semi, _) => return at_start(token),
        _ => return None,
    };
    Some((lists, true))
}

/// What can start an item in the braces that go on after this token.
fn at_start(token: &SyntaxToken) -> Option<(&'static [&'static str], bool)> {
    let end = token.text_range().end();
    let mut around = token.parent_ancestors().filter(|it| {
        token.kind() == Syntax::LBrace || it.text_range().end() > end || it.parent().is_none()
    });
    let node = around.next()?;
    let owner = node.parent().map(|it| it.kind());
    let behavior = node.parent().and_then(ast::Behavior::cast);
    Some(match node.kind() {
        Syntax::SourceFile => (&[TOP_LEVEL, MEMBERS, PRIMITIVES], true),
        Syntax::Entity => (&[MEMBERS, "initial_tree layers tactical", PRIMITIVES], true),
        Syntax::LayerList => (&["when do finish off"], true),
        Syntax::Body if owner == Some(Syntax::InitialTree) => (&[STEPS, PRIMITIVES], true),
        Syntax::Body if owner == Some(Syntax::Appraisal) => (&[APPRAISAL], true),
        Syntax::Body if owner == Some(Syntax::About) => {
            (&["kind value role personality feeling progress takes obscure"], true)
        }
        Syntax::Body if owner == Some(Syntax::Disposition) => (&["threshold decay"], true),
        Syntax::Body if owner == Some(Syntax::Interest) => {
            (&["activation protect importance"], true)
        }
        Syntax::Body if behavior.as_ref().is_some_and(|it| it.is_goal()) => (&[GOAL], true),
        Syntax::Body if behavior.as_ref().is_some_and(|it| it.is_action()) => {
            (&[ACTION, STEPS], true)
        }
        Syntax::Body => (&[STEPS, CLAUSES, PRIMITIVES], true),
        Syntax::Scene => (&[SCENE], true),
        Syntax::Floor => (&[FLOOR], true),
        Syntax::StandInBody => (&[STAND_IN], true),
        Syntax::Wme => (&[PRIMITIVES], true),
        Syntax::Block if owner == Some(Syntax::Cue) => (&[CUE, STATEMENTS, PRIMITIVES], true),
        Syntax::Block | Syntax::SwitchCase => (&[STATEMENTS, PRIMITIVES, "new"], false),
        _ => return None,
    })
}
