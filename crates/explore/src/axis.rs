//! A tweak, and the values that it is tried with.

use enabl::{
    TweakInfo, World,
    program::{ClassKind, Type, abbreviates},
};

use crate::dice::Dice;

/// How many numbers a range has, unless it says.
const STEPS: usize = 5;

const MOST_STEPS: usize = 1000;

/// Its values are written as after `--set`.
#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    /// The tweak, as it was named.
    pub name: String,
    /// Those of a grid.
    pub values: Vec<String>,
    /// The value that the tweak has to begin with.
    pub present: String,
    /// The ends, if any number between them may be tried.
    range: Option<(f64, f64)>,
    is_whole: bool,
}

impl Axis {
    /// Reads `name`, `name=a,b,c`, `name=low..high` or `name=low..high:steps`. An `Err` says what is
    /// wrong.
    pub fn parse(world: &mut World, text: &str) -> Result<Self, String> {
        let (name, values) =
            text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1.trim())));
        let mut axis = Self::of(world, name.trim())?;
        match values.map(|it| (it, it.split_once(".."))) {
            None if axis.values.len() < 2 => {
                return Err(format!("list the values of `{0}`, as in `{0}=a,b`", axis.name));
            }
            None => {}
            Some((_, Some((low, rest)))) if axis.range.is_some() => {
                let (high, steps) = rest
                    .split_once(':')
                    .map_or((rest, Some(STEPS)), |it| (it.0, it.1.trim().parse().ok()));
                let [low, high] =
                    [low, high].map(|it| it.trim().parse::<f64>().ok().filter(|it| it.is_finite()));
                let (Some(low), Some(high), Some(steps @ 2..=MOST_STEPS)) = (low, high, steps)
                else {
                    return Err(format!(
                        "write a range as `low..high`, or with 2 to {MOST_STEPS} steps as `low..high:steps`"
                    ));
                };
                axis.spread((low.min(high), low.max(high)), steps);
            }
            Some((list, _)) => {
                (axis.values, axis.range) =
                    (list.split(',').map(|it| it.trim().to_owned()).collect(), None);
            }
        }
        let mut trial = world.fork();
        axis.values
            .iter()
            .try_for_each(|it| trial.set_tweak(&axis.name, it.as_str()))
            .map_err(|it| it.to_string())?;
        Ok(axis)
    }

    /// Every value of a switch or an enum, or five numbers over the tweak's range or around its value.
    fn of(world: &mut World, name: &str) -> Result<Self, String> {
        let Some(TweakInfo { ty, value, range, .. }) = find(world, name) else {
            let refusal = world.fork().set_tweak(name, "").err();
            return Err(
                refusal.map_or_else(|| format!("there is no tweak `{name}`"), |it| it.to_string())
            );
        };
        let present = value.as_text().map_or_else(|| world.describe(&value), str::to_owned);
        let is_whole = !matches!(ty, Type::Float | Type::Double);
        let mut axis =
            Self { name: name.to_owned(), values: Vec::new(), present, range: None, is_whole };
        match (ty, value.as_number()) {
            (Type::Boolean, _) => axis.values = vec!["false".to_owned(), "true".to_owned()],
            (Type::Ref(class), _) => {
                if let ClassKind::Enum(names) = &world.program().classes[class].kind {
                    axis.values.clone_from(names);
                }
            }
            (_, Some(number)) => {
                let reach = if number == 0.0 { 4.0 } else { 2.0 * number };
                axis.present = axis.spell(number);
                axis.spread(range.unwrap_or((reach.min(0.0), reach.max(0.0))), STEPS);
            }
            _ => {}
        }
        Ok(axis)
    }

    /// One for each of the project's own tweaks that has values to go through, but not a crowd's.
    pub fn all(world: &mut World) -> Vec<Self> {
        let program = world.program();
        let cast = world.scene().into_iter().flat_map(|it| &program.scenes[it].cast);
        let extras: Vec<_> = cast
            .filter(|it| it.billing == enabl::program::Billing::Extra)
            .map(|it| it.name.clone())
            .collect();
        let mut tweaks = world.tweaks();
        tweaks.retain(|it| {
            it.name.split('.').all(|part| part != "std" && extras.iter().all(|it| it != part))
        });
        tweaks.iter().filter_map(|it| Self::parse(world, &it.name).ok()).collect()
    }

    fn spread(&mut self, (low, high): (f64, f64), steps: usize) {
        let share = |step| step as f64 / (steps - 1) as f64;
        self.values =
            (0..steps).map(|it| self.spell(low * (1.0 - share(it)) + high * share(it))).collect();
        self.values.dedup();
        self.range = Some((low, high));
    }

    /// Six digits leave out the noise of binary fractions.
    fn spell(&self, number: f64) -> String {
        let tidy = if self.is_whole {
            number.round()
        } else {
            format!("{number:.5e}").parse().unwrap_or(number)
        };
        (tidy + 0.0).to_string()
    }

    /// The value at a share of the way along it, from 0 up to 1.
    pub(crate) fn at(&self, share: f64) -> String {
        match self.range {
            Some((low, high)) if self.is_whole => {
                self.spell((low + (high - low + 1.0) * share).floor().clamp(low, high))
            }
            Some((low, high)) => {
                let grain = 10f64.powf(((high - low) / 200.0).log10().floor());
                let rounded = ((low + (high - low) * share) / grain).round() * grain;
                self.spell(if rounded.is_finite() { rounded.clamp(low, high) } else { low })
            }
            None => self.values
                [((share * self.values.len() as f64) as usize).min(self.values.len() - 1)]
            .clone(),
        }
    }

    /// How far along it a value is.
    pub(crate) fn position(&self, value: &str) -> f64 {
        match (self.range, value.parse::<f64>()) {
            (Some((low, high)), Ok(number)) if self.is_whole => {
                (number - low + 0.5) / (high - low + 1.0)
            }
            (Some((low, high)), Ok(number)) if high > low => (number - low) / (high - low),
            _ => {
                (self.values.iter().position(|it| it == value).unwrap_or(0) as f64 + 0.5)
                    / self.values.len() as f64
            }
        }
    }
}

/// The tweak that `--set` would mean by a name, or one of them.
fn find(world: &World, name: &str) -> Option<TweakInfo> {
    let entity_of =
        |who: &str| Some(&world.program().entities[world.entity(world.character(who).ok()?)?].name);
    world.tweaks().into_iter().find(|it| {
        let is_owned =
            it.name.split_once('.').zip(name.split_once('.')).is_some_and(|(full, written)| {
                (full.0 == written.0 || entity_of(full.0).is_some_and(|it| it == written.0))
                    && (full.1 == written.1
                        || (written.1.contains('.') && abbreviates(written.1, full.1)))
            });
        it.name == name || is_owned || (name.contains('.') && abbreviates(name, &it.name))
    })
}

/// Every combination, with the last axis changing fastest. Nothing, if they are more than `most`.
pub fn grid(axes: &[Axis], most: usize) -> Option<Vec<Vec<String>>> {
    axes.iter().try_fold(vec![Vec::new()], |points, axis| {
        let longer = points.iter().flat_map(|start| {
            axis.values.iter().map(move |it| [&start[..], std::slice::from_ref(it)].concat())
        });
        (points.len() * axis.values.len() <= most).then(|| longer.collect())
    })
}

/// A Latin hypercube: along each axis, the points are spread evenly.
pub fn sample(axes: &[Axis], count: usize, seed: u64) -> Vec<Vec<String>> {
    let (mut dice, mut points) = (Dice::new(seed, u64::MAX), vec![Vec::new(); count]);
    for (position, axis) in axes.iter().enumerate() {
        let mut strata = Vec::from_iter(0..count);
        for last in (1..count).rev().filter(|_| position > 0) {
            strata.swap(last, dice.below(last as u64 + 1) as usize);
        }
        for (point, stratum) in points.iter_mut().zip(strata) {
            point.push(axis.at((stratum as f64 + dice.fraction()) / count as f64));
        }
    }
    points
}
