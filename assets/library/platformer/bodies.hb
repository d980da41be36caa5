// Things that move among the terrain, and things that stand in their way. The runtime does the
// tracing, in `move_body` and `move_runner`, and reads and writes these fields by name.

/// An object whose box stops bodies. Move it by changing `x` and `y`: at the end of the frame it
/// carries those who stand on it, and pushes those in its way.
object Solid {
    /// Whether it stops anything at the moment.
    var solid = true
    /// Whether only its top does, so that a body can jump up through it.
    var one_way = false

    /// Called on each frame in which a body stands on it or presses against it. `side` is its own
    /// side, so `Side.Up` means that the body is on top.
    fn bumped(body: Body, side: Side) {}
}

/// An object that moves as a box and cannot pass the terrain or a `Solid`. It has no gravity of its
/// own: set its speed, and call `move()` once a frame.
object Body {
    /// In pixels a frame, to the right.
    var speed_x = 0.0
    /// In pixels a frame, downwards.
    var speed_y = 0.0
    /// Whether its last move left it standing on something.
    var on_ground = false
    /// The `Solid` that it stands on, or `none`.
    var standing_on: Solid = none
    /// Whether its last move was stopped on the left.
    var blocked_left = false
    /// Whether it was stopped on the right.
    var blocked_right = false
    /// Whether it hit its head.
    var blocked_up = false
    /// Whether, since its last move, a `Solid` has squeezed it against something else.
    var crushed = false
    /// The terrain that it collides with: 0 or 1. Switch lines change it.
    var collision_layer = 0
    /// The highest step that it walks up or down.
    var step_height = 6.0
    /// Whether it passes through everything.
    var ghost = false

    // The solids that it has met and not yet told.
    var met_left: Solid = none
    var met_right: Solid = none
    var met_up: Solid = none

    /// Moves by its speed, and loses the speed that anything stops. On the ground it follows slopes.
    fn move() {
        if ghost { drift() } else { move_body(self) }
        finish_move()
    }

    /// Whether the ground ends just ahead, to the left for -1 or the right for 1.
    fn at_edge(direction: int) -> bool {
        var left = box_edge(self, Side.Left)
        var right = box_edge(self, Side.Right)
        var toe = if direction < 0 { left - 1 } else { right }
        // On a slope, the ground under its toe may be as far down as the body is wide.
        var drop = right - left + step_height
        var feet = box_edge(self, Side.Down)
        return on_ground && !is_ground_below(toe, feet - step_height, step_height + drop, collision_layer)
    }

    fn drift() {
        x += speed_x
        y += speed_y
        on_ground = false
        standing_on = none
        blocked_left = false
        blocked_right = false
        blocked_up = false
    }

    fn finish_move() {
        crushed = false
        if standing_on != none { tell(standing_on, Side.Up) }
        if met_left == none && met_right == none && met_up == none { return }
        tell(met_left, Side.Right)
        tell(met_right, Side.Left)
        tell(met_up, Side.Down)
        met_left = none
        met_right = none
        met_up = none
    }

    fn tell(solid: Solid, side: Side) {
        if alive(solid) && alive(self) { solid.bumped(self, side) }
    }
}

/// A `Body` that flies by itself until it hits something or its time is up.
object Projectile: Body {
    /// Added to `speed_y` each frame.
    var gravity = 0.0
    /// The frames that it has left.
    var lifetime = 300

    on update {
        move()
        speed_y += gravity
        lifetime -= 1
        if on_ground || blocked_left || blocked_right || blocked_up { hit_wall() }
        if lifetime <= 0 { destroy(self) }
    }

    /// Called when the terrain or a `Solid` stops it. It destroys the projectile.
    fn hit_wall() {
        destroy(self)
    }
}

/// A `Body` that follows the ground up walls and across ceilings. `x` and `y` are its centre. On the
/// ground `move()` goes by `ground_speed`, and in the air by `speed_x` and `speed_y`. To leave the
/// ground, set those and make `on_ground` false.
object Runner: Body {
    /// Its speed along the ground. It is positive to the right on a floor.
    var ground_speed = 0.0
    /// The ground's angle in degrees clockwise, from -180 to 180. It is 0 in the air.
    var angle = 0.0
    /// How far its feet are to each side of its centre.
    var half_width = 9.0
    /// How far they are below it.
    var half_height = 19.0
    /// How near its centre comes to a wall. Keep it above `half_width`.
    var push_radius = 10.0
    /// The furthest that the ground may fall away in a frame without leaving it in the air.
    var snap_distance = 14.0

    fn move() {
        var was_on_ground = on_ground
        if ghost { drift() } else { move_runner(self) }
        if on_ground && !was_on_ground { land() }
        finish_move()
    }

    /// Called as it lands. `speed_x` and `speed_y` are still those of the fall, and `ground_speed` is
    /// the part of them that runs along the ground.
    fn land() {}

    /// Changes its size. On the ground its feet stay where they are.
    fn resize(new_half_width: float, new_half_height: float) {
        if on_ground { lower_runner(self, half_height - new_half_height) }
        half_width = new_half_width
        half_height = new_half_height
    }

    /// Whether there is room where it is for that half height.
    fn fits(new_half_height: float) -> bool {
        return runner_fits(self, new_half_height)
    }
}
