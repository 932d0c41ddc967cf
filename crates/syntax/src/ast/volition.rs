//! The rules by which a character comes to want things.

use super::*;

nodes! {
    /// `nomination n on { test } -> greet(self, who);`, or with `every 5 seconds when { test }`.
    Nomination {
        name: one(Name), period: one(Period), test: one(Test), proposal: one(Proposal),
        threshold: after(AboveKw, Expr),
    }

    /// `greet(self, who)` in a [`Nomination`].
    Proposal { path: one(Path), args: inside(ArgList, Expr) }

    /// `influence fondness on chat(Character me, Character other) when { test } -> 2;`
    Influence {
        name: one(Name), path: one(Path), param_list: one(ParamList), test: one(Test),
        amount: one(Expr),
    }

    /// `trigger grudge { test -> effects }`
    Trigger { name: one(Name), test: one(Test), effects: many(Effect) }
}
