//! The commands for boxes, terrain and animation.

mod animation;
mod boxes;
mod terrain;

use super::Topic;
use crate::physics::Space;
use crate::sim::Sim;

pub const TOPICS: &[Topic] = &[animation::TOPIC, boxes::TOPIC, terrain::TOPIC];

impl Sim {
    pub(crate) fn space(&mut self) -> Space<'_> {
        Space {
            memory: &mut self.memory,
            assets: &self.content.assets,
            level: &self.level.physics,
            screen: &self.state.screen,
            state: &mut self.state.physics,
            scratch: &mut self.physics,
        }
    }
}
