//! Stacks of layers. A named `stack` is a kind of [`Behavior`].

use super::*;

nodes! {
    /// `layers { ... }` or `tactical when trigger { ... }`
    Layers { is_tactical: has(TacticalKw), trigger: one(LayerTrigger), list: one(LayerList) }
    /// The braces of a stack.
    LayerList { layers: many(Layer) }
    /// `when sees("Thief") do follow(them) "quietly" suppressing legs every 10 seconds;`
    Layer {
        is_off: has(OffKw),
        trigger: one(LayerTrigger),
        finishes: has(FinishKw),
        path: one(Path),
        args: inside(ArgList, Expr),
        adverbs: one(Literal),
        policy: one(LayerPolicy),
        rest: one(Period),
        /// What stands in place of a behavior.
        nested: one(LayerList),
    }
    /// `when sees("Thief") && !isSeated()` or `when { test }`
    LayerTrigger { formula: one(Expr), test: one(Test) }
    /// `suppressing legs, gaze`, `throttling legs by 0.3` or `alongside`
    LayerPolicy { kind: token(PolicyKind), effectors: many(Name), share: one(Expr) }
    /// `@menu("follow {who}", finish)`, which is about the declaration after it.
    Annotation { name: one(Name), args: inside(ArgList, Expr) }
}

token_enums! {
    /// What a [`LayerPolicy`] does to the layers below.
    PolicyKind { Suppressing = SuppressingKw, Throttling = ThrottlingKw, Alongside = AlongsideKw }
}

impl Annotation {
    /// The one right before a declaration.
    pub fn of(declaration: &SyntaxNode) -> Option<Self> {
        declaration.prev_sibling().and_then(Self::cast)
    }

    /// Whether it is a `@phrase`, which is for scripts and not for menus.
    pub fn is_phrase(&self) -> bool {
        self.name().is_some_and(|it| it.text() == "phrase")
    }

    /// The declaration that it is about.
    pub fn subject(&self) -> Option<Member> {
        self.syntax().next_sibling().and_then(Member::cast)
    }
}
