//! The village of minds in `minds.abl`.

use enabl::World;

use crate::Fallible;

const COMPANY: usize = 5;

/// So many villagers, before their first tick.
pub fn start(villagers: usize) -> Fallible<World> {
    let source = include_str!("../minds.abl").replace("crowd 1000", &format!("crowd {villagers}"));
    let mut world = World::new(enabl::compile(&source)?, 1);
    let names: Vec<_> = world.characters().map(|it| world.name(it).to_owned()).collect();
    for (at, name) in names.iter().enumerate() {
        world.set_tweak(&format!("{name}.mind.company"), (at / COMPANY) as i32)?;
    }
    Ok(world)
}
