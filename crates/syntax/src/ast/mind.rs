//! A mind's declarations. An `action` and a `goal` are kinds of [`Behavior`].

use super::*;

nodes! {
    /// `appraisal slight on insult(self) when { test } { desirability -6; }`
    Appraisal { name: one(Name), occasion: one(Occasion), test: one(Test), body: one(Body) }

    /// `disposition Distress { threshold 2; decay 3; }`
    Disposition { emotion: one(Expr), body: one(Body) }

    /// `tendency weep on Distress >= 7 from insult(self) when { test } { act cry(); }`
    Tendency {
        name: one(Name), emotion: one(Expr), least: inside_one(Least, Expr), occasion: one(Occasion),
        test: one(Test), body: one(Body),
    }

    /// `>= 7` in a [`Tendency`].
    Least { intensity: one(Expr) }

    /// `interest polite() { protect { !(Rude) } importance 3; }`
    Interest { name: one(Name), params: inside(ParamList, Param), body: one(Body) }

    /// `insult(self, String word) by Character bully`. The name may be `_`, or a string instead.
    Occasion {
        name: one(Name), literal: one(Literal), slots: inside(ParamList, Slot),
        doer: inside_one(Doer, Slot),
    }

    /// `by Character bully`
    Doer { slot: one(Slot) }

    /// A part of an event: a name for it, what it must be, or `_`.
    Slot { param: one(Param), value: one(Expr) }

    /// `activation { test }` and its like.
    MindTest { kind: token(MindTestKind), test: one(Test) }

    /// `importance 3;`, `desirability -5 for victim;` and their like.
    Measure { kind: token(MeasureKind), amount: nth(Expr, 0), object: nth(Expr, 1) }

    /// `effects 0.7 in World { ... }`, or the same with `expects`.
    Outcome { is_expected: has(ExpectsKw), chance: one(Expr), memory: one(Name), effects: many(Effect) }
}

token_enums! {
    /// What a [`MindTest`] decides.
    MindTestKind { Activation = ActivationKw, Success = SuccessKw, Failure = FailureKw, Protect = ProtectKw }

    /// What a [`Measure`] gives.
    MeasureKind {
        Chance = ChanceKw, Importance = ImportanceKw, OfSuccess = ImportanceOfSuccessKw,
        OfFailure = ImportanceOfFailureKw, Likelihood = LikelihoodKw, Desirability = DesirabilityKw,
        Praiseworthiness = PraiseworthinessKw, Liking = LikingKw, Threshold = ThresholdKw,
        Decay = DecayKw,
    }
}
