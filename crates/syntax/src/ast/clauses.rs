//! The clauses that ENABL adds to a behavior.

use super::*;

nodes! {
    /// `uses hands, gaze else restart;`
    Uses { claims: many(Claim), loss: token(Loss) }

    /// `hands` or `seat(chair)` in a [`Uses`].
    Claim { path: one(Path), key: one(Expr) }

    /// `level body`, in a behavior or a [`Module`] header.
    LevelClause { level: token(Level) }

    /// `priority 20;`
    PriorityClause { value: one(SignedInt) }

    /// `cooldown 10 seconds;`
    Cooldown { period: one(Period) }

    /// `prefer 2 when { test };`
    Prefer { weight: one(Expr), test: one(Test) }

    /// `about { kind "chore"; value 2; }`
    About { aspects: inside(Body, Aspect) }

    /// `kind "chore";` in an [`About`].
    Aspect { name: one(Name), value: one(Expr) }

    /// `finally step`
    Finally { step: one(Step) }

    /// `initiator host;` or `responder guest, other;`
    Roles { is_initiator: has(InitiatorKw), names: many(Name) }

    /// `2 seconds`. Without a unit it is in seconds.
    Period { amount: one(Expr), unit: token(TimeUnit) }
}

token_enums! {
    /// What becomes of a behavior that loses what it [`Uses`].
    Loss { Resume = ResumeKw, Restart = RestartKw, Fallback = FallbackKw }

    /// How far from the body a behavior is.
    Level { Performance = PerformanceKw, Beat = BeatKw, Body = BodyKw }
}
