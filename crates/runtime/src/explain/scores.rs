//! Sums that decide something: a behavior's weight in a draw, and a proposal's score.

use std::fmt;

use enabl_program::{BehaviorId, Span};
use serde::Serialize;

use super::Site;
use crate::machine::Machine;

/// A weight, a score or a part of one. Two are equal if their bits are.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(transparent)]
pub struct Amount(pub f64);

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Amount {}

impl fmt::Display for Amount {
    /// With a float's digits, so that `0.1f` and `0.1 + 0.2` read as they were meant.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 as f32 {
            short if short.is_normal() => short.fmt(f),
            _ => self.0.fmt(f),
        }
    }
}

/// A sum that starts at 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// What it came to.
    pub total: Amount,
    /// Each rule that could add to it, in order.
    pub shares: Vec<Share>,
}

/// What one `prefer` or influence adds to a [`Tally`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Share {
    /// An influence's name.
    pub name: Option<String>,
    /// Where the rule is written.
    pub site: Site,
    /// What it added over all its matches, if it had any.
    pub amount: Option<Amount>,
}

impl Machine<'_> {
    pub(super) fn share(&self, name: Option<&str>, span: Span, amount: Option<f64>) -> Share {
        Share {
            name: name.map(str::to_owned),
            site: self.site_of(span),
            amount: amount.map(Amount),
        }
    }

    /// A behavior has been weighed. There is an amount for each of its `prefer`s.
    #[cold]
    pub(crate) fn trace_weight(&mut self, id: BehaviorId, total: f64, amounts: &[Option<f64>]) {
        let preferences = self.program.behaviors[id].preferences.iter().zip(amounts);
        let shares = preferences.map(|(it, &amount)| self.share(None, it.span, amount)).collect();
        self.observer_mut().weights.insert(id, Tally { total: Amount(total), shares });
    }
}
