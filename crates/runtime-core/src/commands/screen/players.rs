//! Commands for the screens, the players, their bounds and their cameras.

use super::whole;
use crate::commands::{Topic, commands, player_number};
use crate::registers as reg;
use crate::screen::{self, BoundaryTest, Player, Segment, Side};
use crate::script::{Fault, Object, ObjectRef};
use crate::sim::Sim;

pub const TOPIC: Topic = commands! { "Screens, players and cameras":
    /// 0 gives one screen and 2 splits it. The registers that describe a screen follow at once.
    changes fn set_screen_mode(sim, mode: i64) {
        if ![screen::SINGLE, screen::SPLIT].contains(&screen::narrow(mode)) {
            return Err(Fault::new(format!("there is no screen mode {mode}: 0 is one screen and 2 is split screen")));
        }
        screen::set_screen_mode(&mut sim.memory, mode as i32, sim.level.screen.tile_size);
    }

    /// Makes an object player 0 or 1, or with `none` leaves that player without one. A player
    /// updates first, stays within its bounds, and has its screen's camera follow it.
    changes fn set_player(sim, player: i64, object: ObjectRef) {
        let number = player_number(player)?;
        sim.state.screen.set_player(&sim.memory, number, object);
        let player = &sim.state.screen.players[number];
        if player.snaps && player.follows {
            snap(sim, number);
        }
    }

    /// The object of player 0 or 1, or `none`.
    reads fn player(sim, number: i64) -> ObjectRef {
        let object = sim.memory.find_alive(sim.state.screen.player(player_number(number)?));
        object.map_or(ObjectRef::NONE, |object| sim.memory.reference(object))
    }

    /// Sets `curr_player`. In a player's own handler or script it lasts until that ends or waits.
    changes fn set_curr_player(sim, player: i64) {
        sim.memory.set_reg(reg::CURR_PLAYER, player_number(player)? as i32)
    }

    /// Sets the targets of a player's four bounds, and its loop sizes to match. `x2` and `y2` are
    /// exclusive. With `at_once` the bounds jump there even in view.
    changes fn set_player_target_bounds(sim, player: i64, x1: f64, y1: f64, x2: f64, y2: f64, at_once: bool = false) {
        screen::set_target_bounds(&mut sim.memory, player_number(player)?, [x1, y1, x2, y2].map(whole), at_once)
    }

    /// Lets a player cross one of its bounds, or stops it. Each level starts with all four closed.
    changes fn set_may_leave(sim, player: i64, side: Side, allowed: bool = true) {
        player_mut(sim, player)?.may_leave[side as usize] = allowed
    }

    /// Whether a player may cross one of its bounds.
    reads fn may_leave(sim, player: i64, side: Side) -> bool {
        sim.state.screen.players[player_number(player)?].may_leave[side as usize]
    }

    /// Whether a player was up against a closed bound at the end of the last frame.
    reads fn at_bound(sim, player: i64, side: Side) -> bool {
        sim.state.screen.players[player_number(player)?].stopped[side as usize]
    }

    /// Whether the camera follows its player. While it does not, `vpxr` and `vpyr` are the script's.
    /// Each level starts with it on.
    changes fn set_camera_follows(sim, player: i64, follows: bool) { player_mut(sim, player)?.follows = follows }

    /// Sets how far from the view's centre a player moves before the camera does. It starts as -16,
    /// -48, 0, 16.
    changes fn set_camera_window(sim, player: i64, left: f64, top: f64, right: f64, bottom: f64) {
        player_mut(sim, player)?.window = [[left, right], [top, bottom]].map(|ends| ends.map(whole))
    }

    /// Sets the most pixels a frame that the camera moves. It starts as 16.
    changes fn set_camera_speed(sim, player: i64, speed: f64) { player_mut(sim, player)?.speed = whole(speed) }

    /// Makes the camera follow a point that far from its player, to look ahead, up or down.
    changes fn set_camera_look(sim, player: i64, dx: f64, dy: f64) { player_mut(sim, player)?.look = [dx, dy].map(whole) }

    /// For this frame, has the camera seek the middle height of its window at that speed. A
    /// platformer calls it while the player is on the ground.
    changes fn settle_camera(sim, player: i64, speed: f64) { player_mut(sim, player)?.settle = Some(whole(speed)) }

    /// Puts the camera on its player at once, as after a teleport.
    changes fn snap_camera(sim, player: i64) { snap(sim, player_number(player)?) }

    /// Whether an object is within `margin` pixels of what a screen shows.
    reads fn in_view(sim, object: Object, margin: f64 = 0.0) -> bool { screen::is_in_view(&sim.memory, object, margin) }

    /// How far it is from one X to another, by the shorter way if the screen's X loops.
    reads fn loop_dx(sim, from: f64, to: f64, screen: i64 = 0) -> f64 { shortest(sim, screen, 0, to - from)? }

    /// The same for Y.
    reads fn loop_dy(sim, from: f64, to: f64, screen: i64 = 0) -> f64 { shortest(sim, screen, 1, to - from)? }

    // An enum reaches scripts through a signature, and the library's `Boundary` needs this one.
    pure fn usual_boundary_test() -> BoundaryTest { BoundaryTest::Centre }
};

fn player_mut(sim: &mut Sim, number: i64) -> Result<&mut Player, Fault> {
    Ok(&mut sim.state.screen.players[player_number(number)?])
}

fn snap(sim: &mut Sim, number: usize) {
    sim.state.screen.players[number].snap(&mut sim.memory, number);
    screen::select_screen(&mut sim.memory, 0);
}

fn shortest(sim: &Sim, screen: i64, axis: usize, distance: f64) -> Result<f64, Fault> {
    let segment = Segment::of(&sim.memory, player_number(screen)?, axis);
    Ok(segment.map_or(distance, |segment| segment.shorten(distance)))
}
