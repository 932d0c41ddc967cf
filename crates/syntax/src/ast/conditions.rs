//! Tests on working memory, and the rules and effects that change it.

use super::*;

node_enums! {
    /// One part of a [`Test`].
    TestItem { Check(Check), Group(MemoryGroup) }

    /// One thing that must hold.
    Check { Pattern(Pattern), Expr(ExprCheck) }

    /// One consequence of a rule or a stand-in act.
    Effect { Wme(WmeEffect), Code(CodeEffect), Vars(VarDecl), Mark(MarkEffect) }

    /// What stands in a [`RuleGroup`].
    RuleGroupMember { Rule(Rule), Ref(RuleRef) }
}

nodes! {
    /// The checks of a condition, without the braces around them.
    Test {
        /// The memory named before the first check.
        memory: one(Name),
        items: many(TestItem),
    }

    /// `{ Memory check check }`
    MemoryGroup { memory: one(Name), checks: many(Check) }

    /// `!bindMem w = (Seat n :: k who == Player)`. A lone `(flag)` is a pattern too.
    Pattern {
        is_negated: has(Bang),
        is_bind_mem: has(BindMemKw),
        /// The variable before `=`.
        binding: inside_one(Binding, Path),
        ty: one(Path),
        fields: many(FieldTest),
    }

    /// `w =`, before a pattern or an effect.
    Binding { path: one(Path) }

    /// `n == k + 1` or `n :: k`.
    FieldTest {
        name: one(Name),
        op: token(FieldOp),
        /// The variable after `::`.
        binding: one(Path),
        /// The operand of any other operator.
        value: one(Expr),
    }

    /// `(x > 3)` or `!(x > 3)`. The expression includes the brackets and the `!`.
    ExprCheck { expr: one(Expr) }

    /// `rule r { test -> effects }`
    Rule { name: one(Name), test: one(Test), effects: many(Effect) }

    /// `rulegroup g { ... }`
    RuleGroup { name: one(Name), members: many(RuleGroupMember) }

    /// `rule r;` or `rulegroup g;` in a [`RuleGroup`].
    RuleRef { is_group: has(RulegroupKw), name: one(Name) }

    /// `!w = (Seat n = 1 who == Player)`
    WmeEffect {
        is_negated: has(Bang),
        /// The variable before `=`.
        binding: inside_one(Binding, Path),
        /// The first word in the brackets.
        subject: one(Path),
        fields: many(FieldEffect),
    }

    /// `n = 1` or `n == 1` in a [`WmeEffect`].
    FieldEffect { name: one(Name), op: token(FieldEffectOp), value: one(Expr) }

    /// `({ code })`
    CodeEffect { body: one(Block) }

    /// `(touch w)`, `(copy w)` or `(! w)`.
    MarkEffect { op: token(MarkOp), name: one(Name) }
}

token_enums! {
    /// The operator of a [`FieldTest`].
    FieldOp { Bind = ColonColon, Eq = EqEq, Ne = BangEq, Lt = Lt, Le = LtEq, Gt = Gt, Ge = GtEq }

    /// The operator of a [`FieldEffect`].
    FieldEffectOp { Assign = Eq, Eq = EqEq }

    /// What a [`MarkEffect`] does.
    MarkOp { Touch = TouchKw, Copy = CopyKw, Delete = Bang }
}
