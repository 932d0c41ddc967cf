//! The floors that a stage and its forks have used lately. Each keeps the meshes that it has built,
//! so a door that swings back, or another run of the scene, need not build them again.

use std::sync::{Arc, Mutex, PoisonError};

use enabl_floor::{Floor, Plan};

const KEPT: usize = 8;

/// The latest comes last.
#[derive(Default, Clone)]
pub(crate) struct Floors(Arc<Mutex<Vec<Arc<Floor>>>>);

impl Floors {
    pub(crate) fn of(&self, plan: Plan) -> Arc<Floor> {
        let mut floors = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let floor = match floors.iter().position(|it| *it.plan() == plan) {
            Some(at) => floors.remove(at),
            None => Arc::new(Floor::new(plan)),
        };
        if floors.len() == KEPT {
            floors.remove(0);
        }
        floors.push(Arc::clone(&floor));
        floor
    }
}
