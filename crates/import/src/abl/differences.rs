//! The lines of a program that meant something else to the original runtime.

use enabl_syntax::{
    Parse, SyntaxKind as K, SyntaxNode,
    ast::{self, AstNode},
};

use crate::{report::Report, sources::Document};

pub(super) fn report(parse: &Parse, document: &Document, report: &Report) {
    for node in parse.syntax().descendants() {
        let keyword = node
            .children_with_tokens()
            .find(|it| matches!(it.kind(), K::AtomicKw | K::SpawngoalKw));
        let start = keyword.map_or(node.text_range(), |it| it.text_range()).start();
        for (code, message) in differences(&node) {
            report.warn(&document.place(start.into()), code, message);
        }
    }
}

fn has(node: &SyntaxNode, word: K) -> bool {
    node.children_with_tokens().any(|it| it.kind() == word)
}

fn has_modifier(step: &SyntaxNode, word: K) -> bool {
    let modifiers =
        step.children().filter(|it| it.kind() == K::ModifierList).flat_map(|it| it.children());
    modifiers.into_iter().any(|it| has(&it, word))
}

/// Only a pattern before it gives the search somewhere to go back to.
fn may_backtrack(negated: &SyntaxNode) -> bool {
    let test = negated.ancestors().find(|it| it.kind() == K::Test);
    let earlier = test.iter().flat_map(SyntaxNode::descendants).take_while(|it| it != negated);
    earlier.filter_map(ast::Pattern::cast).any(|it| !it.is_negated())
}

fn differences(node: &SyntaxNode) -> impl Iterator<Item = (&'static str, &'static str)> {
    let (kind, is_spawn) = (node.kind(), has(node, K::SpawngoalKw));
    let with = |word| has_modifier(node, word);
    let in_parallel = || {
        node.ancestors()
            .find(|it| it.kind() == K::Behavior)
            .is_some_and(|it| !has(&it, K::SequentialKw))
    };
    let all = [
        (
            has(node, K::AtomicKw),
            "atomic",
            "`atomic` had no effect; here nothing else runs while one of its steps is ready",
        ),
        (
            kind == K::Pattern && has(node, K::Bang) && may_backtrack(node),
            "negation",
            "a match for this negation failed the whole test; here the patterns before it try their other matches",
        ),
        (
            is_spawn && !with(K::PriorityKw),
            "spawn-priority",
            "this spawned goal's priority depended on what else was ready; here it is the spawner's",
        ),
        (
            with(K::PersistentKw) && (is_spawn || kind == K::WaitStep),
            "persistent",
            "a persistent `wait` was an error, and a persistent `spawngoal` an endless loop; here both work",
        ),
        (
            kind == K::GoalStep && with(K::PersistentKw) && with(K::SuccessTestKw),
            "persistent",
            "this goal lost its success test at its first reset; here it keeps it",
        ),
        (
            with(K::EffectOnlyKw),
            "effect-only",
            "a failure of this step stalled a sequence; here that goes on",
        ),
        (
            with(K::PostKw) && with(K::IgnoreFailureKw),
            "post",
            "a failure of this step was recorded twice; here it is once",
        ),
        (
            kind == K::AssertStmt,
            "assert",
            "`assert` was off unless the JVM enabled it; here it is always checked",
        ),
        (
            has(node, K::EntryConditionKw) && in_parallel(),
            "entry-condition",
            "this held back no step of a parallel behavior; here it holds back all",
        ),
    ];
    all.into_iter().filter(|it| it.0).map(|it| (it.1, it.2))
}
