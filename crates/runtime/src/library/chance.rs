//! `Math.random`, `Random` and shuffling.
//!
//! A generator without a seed draws from its character's stream, as choices that can be recorded
//! and forced. One with a seed gives the sequence that Java's documentation specifies.

use enabl_program::{Builtin, Native, real_word};

use super::misrouted;
use crate::{
    Alternatives,
    fault::{Fault, Run},
    machine::Machine,
    store::{Body, ObjectId, Ref},
};

const MULTIPLIER: u64 = 0x5_deec_e66d;
const INCREMENT: u64 = 0xb;
const STATE_BITS: u32 = 48;
const STATE_MASK: u64 = (1 << STATE_BITS) - 1;

/// Undoes a multiplication by [`MULTIPLIER`], within the state's bits.
const INVERSE: u64 = 0xdfe0_5bcb_1365;

/// How many steps of the generator give a point for the polar method.
const STEPS_PER_POINT: u64 = 4;

#[derive(Clone, Copy)]
enum Source {
    Character,
    Seeded(ObjectId),
}

impl Machine<'_> {
    pub(super) fn chance_native(&mut self, native: Native, first: u64, second: u64) -> Run<u64> {
        let scrambled = |seed: u64| Some((seed ^ MULTIPLIER) & STATE_MASK);
        let source = match native {
            Native::NewRandom | Native::NewSeededRandom => {
                let state = scrambled(first).filter(|_| native == Native::NewSeededRandom);
                return Ok(Ref::from(self.allocate(Builtin::Random.id(), Body::Random(state))).0);
            }
            Native::MathRandom | Native::Shuffle => Source::Character,
            Native::ShuffleWith => self.source(Ref(second))?,
            _ => self.source(Ref(first))?,
        };
        Ok(match native {
            Native::SetSeed => {
                if let Some(body) = self.contents_mut(Ref(first)) {
                    *body = Body::Random(scrambled(second));
                }
                0
            }
            Native::NextInt => self.bits(source, 32) as i32 as u64,
            Native::NextIntBelow => match u32::try_from(second as i32) {
                Ok(bound @ 1..) => self.below(source, bound),
                _ => return Err(Fault::raise(Builtin::IllegalArgument, "bound must be positive")),
            },
            Native::NextLong => {
                (self.bits(source, 32) << 32).wrapping_add(self.bits(source, 32) as i32 as u64)
            }
            Native::NextBoolean => self.bits(source, 1),
            Native::NextFloat => real_word(self.bits(source, 24) as f64 / f64::from(1 << 24)),
            Native::MathRandom | Native::NextDouble => real_word(self.fraction(source)),
            Native::NextGaussian => real_word(self.gaussian(source)?),
            Native::Shuffle | Native::ShuffleWith => {
                let mut items = self.items(Ref(first))?;
                self.burn(items.len())?;
                for last in (1..items.len()).rev() {
                    items.swap(last, self.below(source, last as u32 + 1) as usize);
                }
                self.replace_items(Ref(first), &items)?;
                0
            }
            _ => misrouted(native),
        })
    }

    fn source(&mut self, generator: Ref) -> Run<Source> {
        match (generator.object(), self.view().body(generator)) {
            (Some(object), Some(Body::Random(Some(_)))) => Ok(Source::Seeded(object)),
            (_, Some(Body::Random(None))) => Ok(Source::Character),
            _ => Err(self.unusable(generator, "draw from this generator")),
        }
    }

    fn bits(&mut self, source: Source, count: u32) -> u64 {
        let Source::Seeded(generator) = source else {
            return self.draw(Alternatives::Below(1 << count));
        };
        // A draw is not a change: a step that only draws runs once a tick, and no more often.
        self.note_next_tick();
        match &mut self.state.objects[generator].body {
            Body::Random(Some(word)) => {
                let (mut state, age) = (*word & STATE_MASK, *word >> STATE_BITS);
                let bits = step(&mut state, count);
                *word = state | (age + u64::from(age > 0)) << STATE_BITS;
                bits
            }
            _ => 0,
        }
    }

    fn below(&mut self, source: Source, bound: u32) -> u64 {
        let bound = u64::from(bound);
        match source {
            Source::Character => self.draw(Alternatives::Below(bound)),
            Source::Seeded(_) if bound.is_power_of_two() => (bound * self.bits(source, 31)) >> 31,
            Source::Seeded(_) => loop {
                // The last, incomplete run of `bound` numbers would favour the small results.
                let bits = self.bits(source, 31);
                if bits - bits % bound + bound <= 1 << 31 {
                    break bits % bound;
                }
            },
        }
    }

    fn fraction(&mut self, source: Source) -> f64 {
        let bits = match source {
            Source::Character => self.bits(source, 53),
            Source::Seeded(_) => (self.bits(source, 26) << 27) + self.bits(source, 27),
        };
        bits as f64 / (1u64 << 53) as f64
    }

    /// The polar method, which gives two results for each point.
    ///
    /// Java keeps the second for the next call. Here the spare bits of a seeded generator count the
    /// steps since that point, and it is found again by stepping back.
    fn gaussian(&mut self, source: Source) -> Run<f64> {
        if let Some(word) = self.seeded_word(source).filter(|word| **word > STATE_MASK) {
            let age = *word >> STATE_BITS;
            *word &= STATE_MASK;
            let back = |state: u64, _| state.wrapping_sub(INCREMENT).wrapping_mul(INVERSE);
            let mut state = (0..age).fold(*word, back);
            let mut fraction = || {
                ((step(&mut state, 26) << 27) + step(&mut state, 27)) as f64 / (1u64 << 53) as f64
            };
            if let Some([_, second]) = polar([fraction(), fraction()]) {
                self.note_next_tick();
                return self.bulk(age as usize).map(|()| second);
            }
        }
        loop {
            self.burn(1)?;
            if let Some([first, _]) = polar([self.fraction(source), self.fraction(source)]) {
                if let Some(word) = self.seeded_word(source) {
                    *word |= STEPS_PER_POINT << STATE_BITS;
                }
                return Ok(first);
            }
        }
    }

    fn seeded_word(&mut self, source: Source) -> Option<&mut u64> {
        let Source::Seeded(generator) = source else { return None };
        match &mut self.state.objects[generator].body {
            Body::Random(word) => word.as_mut(),
            _ => None,
        }
    }
}

/// Advances Java's generator, and gives the top bits of its state.
fn step(state: &mut u64, count: u32) -> u64 {
    *state = state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & STATE_MASK;
    *state >> (STATE_BITS - count)
}

/// Two normal deviates, if the fractions give a point within the unit circle.
fn polar(fractions: [f64; 2]) -> Option<[f64; 2]> {
    let [x, y] = fractions.map(|it| 2.0 * it - 1.0);
    let square = x * x + y * y;
    let scale = (-2.0 * libm::log(square) / square).sqrt();
    (square < 1.0 && square != 0.0).then_some([x * scale, y * scale])
}
