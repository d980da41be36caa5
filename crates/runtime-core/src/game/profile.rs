//! Which scripts take the time. The clock is read only for this, and never reaches the state.

use std::time::{Duration, Instant};

use super::Game;
use crate::script::FunctionId;

/// What one handler or script took in a frame, with all that it called.
#[derive(Clone, Debug)]
pub struct Cost {
    pub name: String,
    pub runs: u32,
    pub time: Duration,
}

/// Runs and time for each function.
#[derive(Default)]
pub struct Profile(Vec<(u32, Duration)>);

impl Profile {
    pub fn now(&self) -> Instant {
        Instant::now()
    }

    #[cold]
    pub fn add(&mut self, function: FunctionId, started: Instant) {
        let time = started.elapsed();
        self.0.resize(self.0.len().max(function.index() + 1), Default::default());
        let (runs, total) = &mut self.0[function.index()];
        (*runs, *total) = (*runs + 1, *total + time);
    }
}

impl Game {
    pub fn set_profiling(&mut self, on: bool) {
        if on != self.profile.is_some() {
            self.profile = on.then(Profile::default);
        }
    }

    /// The last frame's costs, the greatest first.
    pub fn profile(&self) -> Vec<Cost> {
        let rows =
            self.profile.iter().flat_map(|profile| profile.0.iter().zip(&self.program.functions));
        let ran = rows.filter(|((runs, _), _)| *runs > 0);
        let mut costs: Vec<_> =
            ran.map(|(&(runs, time), f)| Cost { name: f.name.clone(), runs, time }).collect();
        costs.sort_by_key(|cost| std::cmp::Reverse(cost.time));
        costs
    }

    pub(super) fn start_profiling_frame(&mut self) {
        if let Some(profile) = &mut self.profile {
            profile.0.clear();
        }
    }
}
