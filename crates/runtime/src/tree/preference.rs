//! The draw among equally specific behaviors of which some have a `prefer`.

use enabl_program::BehaviorId;
use smallvec::SmallVec;

use crate::{
    Alternatives,
    fault::Run,
    machine::{Machine, Registers},
};

impl Machine<'_> {
    /// A behavior's weight, given the registers that its precondition has left.
    pub(crate) fn weigh(&mut self, behavior: BehaviorId, registers: &mut Registers) -> Run<f64> {
        let (mut weight, mut amounts) = (1.0, SmallVec::<[_; 8]>::new());
        for preference in &self.program.behaviors[behavior].preferences {
            if let Some(condition) = preference.condition {
                self.sense_for(condition);
                if !self.holds(condition, registers)? {
                    amounts.push(None);
                    continue;
                }
            }
            let amount = f64::from_bits(self.run(preference.weight, registers)?);
            amounts.push(Some(amount));
            weight += amount;
        }
        if self.is_observed() {
            self.trace_weight(behavior, weight, &amounts);
        }
        Ok(if weight.is_nan() { f64::NEG_INFINITY } else { weight })
    }

    /// Draws among those whose weight is positive. A preference is no gate, so if there are none,
    /// or some are infinite, the heaviest have equal chances.
    pub(super) fn draw_by_weight(&mut self, behaviors: &[BehaviorId], weights: &[f64]) -> usize {
        let heaviest = weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let chance = |weight: f64| match heaviest > 0.0 && heaviest.is_finite() {
            true => weight / heaviest,
            false => f64::from(weight == heaviest),
        };
        let eligible: Vec<_> = (0..weights.len()).filter(|&at| chance(weights[at]) > 0.0).collect();
        if let [only] = eligible[..] {
            return only;
        }
        let (behaviors, chances): (Vec<_>, Vec<_>) =
            eligible.iter().map(|&at| (behaviors[at], chance(weights[at]))).unzip();
        self.note_next_tick();
        eligible
            [self.choose_by(self.site(), Alternatives::Behaviors(&behaviors), &chances) as usize]
    }
}
