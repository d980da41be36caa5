//! Commands that play a sprite's animations.

use crate::commands::{Topic, commands};
use crate::physics::Animations;
use crate::script::{Object, Text};

pub const TOPIC: Topic = commands! { "Animation":
    /// Plays one of the animations of an object's sprite, which sets its `frame` from then on. If that
    /// one is playing it goes on, at the new speed, unless `restart` is true. A speed of 2 is twice as fast.
    changes fn animate(sim, object: Object, name: Text, speed: f64 = 1.0, restart: bool = false) {
        let (memory, assets) = (&mut sim.memory, &sim.content.assets);
        let Some(found) = Animations::find(memory, assets, object, memory.text(name)) else {
            return Err(Animations::missing(memory, assets, object, memory.text(name)));
        };
        sim.physics.animations.play(memory, assets, object, found, speed, restart);
    }

    /// Leaves an object at its present `frame`.
    changes fn stop_animation(sim, object: Object) { Animations::stop(&mut sim.memory, object) }

    /// The name of the animation that an object plays, or `""`.
    works fn animation(sim, object: Object) -> Text {
        let playing = sim.physics.animations.playing(&sim.memory, &sim.content.assets, object);
        sim.memory.new_text(playing.map_or("", |animation| &animation.name))?
    }

    /// Whether an object's animation has shown its last frame in full, or none is playing.
    reads fn animation_done(sim, object: Object) -> bool { Animations::is_done(&sim.memory, object) }

    /// Whether an object's sprite has an animation of that name.
    reads fn has_animation(sim, object: Object, name: Text) -> bool {
        Animations::find(&sim.memory, &sim.content.assets, object, sim.memory.text(name)).is_some()
    }
};
