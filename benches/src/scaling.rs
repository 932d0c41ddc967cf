//! One character at work amid more or fewer things that should cost it nothing.

use enabl::{Cast, EventKind, FactId, FieldId, NoHost, Setup, Value, World};

use crate::Fallible;

/// How many different items are ordered in turn, spread evenly over those that there are.
const ORDERS: u32 = 500;

/// Enough for the daemons to be set up, and for every idle character to have had its review.
const WARM_TICKS: u32 = 2 * ORDERS;

/// What there is more or less of.
#[derive(Debug, Clone, Copy)]
pub enum Clutter {
    /// Other characters, each with a sleeping step.
    IdleCharacters,
    /// WMEs in its memory.
    Facts,
    /// Waiting success tests in its tree.
    Daemons,
}

/// The world of `scaling.abl`, in which each tick brings a new order.
pub struct Shop {
    /// The world.
    pub world: World,
    order: (FactId, FieldId),
    items: u32,
    turn: u32,
}

impl Shop {
    /// Sets one up with at least 500 of something, and warms it up.
    pub fn new(clutter: Clutter, count: u32) -> Fallible<Self> {
        let program = enabl::compile(include_str!("../scaling.abl"))?;
        let mut world =
            World::start(program, &Setup { cast: Cast::Nobody, ..Setup::default() }, &mut NoHost)?;
        world.claim_act("quote")?;
        let (entity, items, stocked, idlers) = match clutter {
            Clutter::IdleCharacters => ("Stockist", ORDERS, 0..ORDERS, count),
            Clutter::Facts => ("Stockist", count, 0..count, 0),
            // Its one item says how many daemons to start.
            Clutter::Daemons => ("Watcher", count, count..count + 1, 0),
        };
        let clerk = world.spawn("clerk", entity, &[], &mut NoHost)?;
        let (order, item) = (world.fact_type("Order")?, world.fact_type("Item")?);
        for id in stocked.map(i64::from) {
            world.add_fact(clerk, item, &[Value::Int(id), Value::Int(id * 2)])?;
        }
        for number in 0..idlers {
            world.spawn(&format!("idler{number}"), "Stockist", &[], &mut NoHost)?;
        }
        let order = (world.add_fact(clerk, order, &[Value::Int(-1)])?, world.field(order, "item")?);
        for _ in 0..WARM_TICKS {
            world.tick(&mut NoHost);
            world.drain_events();
        }
        let mut shop = Self { world, order, items, turn: 0 };
        shop.serve(WARM_TICKS)?;
        Ok(shop)
    }

    /// Runs so many ticks, and fails unless each has the right quote.
    pub fn serve(&mut self, ticks: u32) -> Fallible {
        for _ in 0..ticks {
            self.turn = (self.turn + 1) % ORDERS;
            let item = i64::from(self.turn * (self.items / ORDERS));
            self.world.set(self.order.0, self.order.1, Value::Int(item))?;
            self.world.tick(&mut NoHost);
            let quote = self.world.drain_events().find_map(|event| match event.kind {
                EventKind::ActStarted(call) => call.arguments.first().and_then(Value::as_int),
                _ => None,
            });
            if quote != Some(item * 2) {
                return Err(format!("item {item} was quoted at {quote:?}").into());
            }
        }
        Ok(())
    }
}
