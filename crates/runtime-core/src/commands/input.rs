//! Commands that ask about buttons, keys and the pointer.

use super::{Topic, commands, player_number};
use crate::input::{Button, Key, Press};
use crate::registers::CURR_PLAYER;
use crate::script::{Fault, Text};
use crate::sim::Sim;

pub const TOPICS: &[Topic] = &[commands! { "Input":
    /// Whether a button went down in this frame. Without a player, each of these asks about `curr_player`.
    reads fn pressed(sim, button: Button, player: i64 = -1) -> bool { press(sim, button, player)?.pressed }
    /// Whether it is down, and went down in an earlier frame.
    reads fn held(sim, button: Button, player: i64 = -1) -> bool { press(sim, button, player)?.held }
    /// Whether it came up in this frame.
    reads fn released(sim, button: Button, player: i64 = -1) -> bool { press(sim, button, player)?.released }
    /// Whether it repeats in this frame, by `key_initial_delay` and `key_repeat_delay`.
    reads fn repeated(sim, button: Button, player: i64 = -1) -> bool { press(sim, button, player)?.repeated }
    /// Whether it is pressed or released.
    reads fn changed(sim, button: Button, player: i64 = -1) -> bool { press(sim, button, player)?.changed() }
    /// Whether it is pressed or held.
    reads fn down(sim, button: Button, player: i64 = -1) -> bool { press(sim, button, player)?.down() }

    /// The same for a key or a mouse button.
    reads fn pressed(sim, key: Key) -> bool { sim.state.input.key(key).pressed }
    /// The same for a key or a mouse button.
    reads fn held(sim, key: Key) -> bool { sim.state.input.key(key).held }
    /// The same for a key or a mouse button.
    reads fn released(sim, key: Key) -> bool { sim.state.input.key(key).released }
    /// The same for a key or a mouse button.
    reads fn repeated(sim, key: Key) -> bool { sim.state.input.key(key).repeated }
    /// The same for a key or a mouse button.
    reads fn changed(sim, key: Key) -> bool { sim.state.input.key(key).changed() }
    /// The same for a key or a mouse button.
    reads fn down(sim, key: Key) -> bool { sim.state.input.key(key).down() }

    /// Whether any key or button went down in this frame.
    reads fn any_pressed(sim) -> bool { sim.state.input.any().pressed }

    /// The pointer's X on the screen, in the game's pixels.
    reads fn pointer_x(sim) -> i64 { sim.state.input.pointer()[0].into() }
    /// The pointer's Y.
    reads fn pointer_y(sim) -> i64 { sim.state.input.pointer()[1].into() }
    /// Whether the pointer moved in this frame.
    reads fn pointer_moved(sim) -> bool { sim.state.input.pointer_moved() }

    /// How far a player's stick is pushed, from -1 (left) to 1 (right).
    reads fn stick_x(sim, player: i64 = -1) -> f64 { stick(sim, player, 0)? }
    /// The same from -1 (up) to 1 (down).
    reads fn stick_y(sim, player: i64 = -1) -> f64 { stick(sim, player, 1)? }

    /// The characters typed in this frame. Enter is `"\n"` and Backspace is `"\u{8}"`.
    works fn typed(sim) -> Text { sim.memory.new_text(sim.state.input.typed())? }
}];

fn whose(sim: &Sim, player: i64) -> Result<usize, Fault> {
    player_number(if player == -1 { sim.memory.reg(CURR_PLAYER).into() } else { player })
}

fn press(sim: &Sim, button: Button, player: i64) -> Result<Press, Fault> {
    Ok(sim.state.input.button(whose(sim, player)?, button))
}

fn stick(sim: &Sim, player: i64, axis: usize) -> Result<f64, Fault> {
    Ok(f64::from(sim.state.input.stick(whose(sim, player)?)[axis]) / 100.0)
}
