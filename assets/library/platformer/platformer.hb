// A platform hero who runs up walls and round loops. Each rule is a small method and each figure a
// field, so a game changes the feel by overriding the one or setting the other. Speeds are in pixels
// a frame, and angles in degrees clockwise from a flat floor.

/// What a `Platformer` has just done, for its `did` method.
enum Feat { Jump, Land, Skid, Roll, Rev, Dash, Hurt, Splash, Stroke, Slip, Crush }

/// A player who runs, skids, rolls, spin dashes, jumps, slips, swims and gets hurt. Extend it, and give
/// it a sprite that faces right. A kind with its own `setup` or `update` calls `super`'s too.
object Platformer: Runner {
    /// Whose pad, screen and bounds it has: 0 or 1.
    var player = 0
    /// While this is false, it ignores the pad.
    var controlled = true

    /// Gained each frame while running.
    var acceleration = 0.046875
    /// Lost each frame while steering against the motion.
    var deceleration = 0.5
    /// Lost each frame while not steering.
    var friction = 0.046875
    /// The most that steering alone reaches.
    var top_speed = 6.0
    /// The most that anything does, along the ground or falling.
    var max_speed = 16.0
    /// Gained each frame by steering in the air.
    var air_acceleration = 0.09375
    /// Added to `speed_y` each frame in the air.
    var gravity = 0.21875
    /// The speed of a jump, straight out from the ground.
    var jump_speed = 6.5
    /// The fastest that a jump rises once the button is let go.
    var jump_release = 4.0
    /// Lost each frame while rolling.
    var roll_friction = 0.0234375
    /// Lost as well while steering against a roll.
    var roll_deceleration = 0.125
    /// How hard a wall pulls on a runner. A slope pulls by its sine.
    var slope_factor = 0.125
    /// The same when rolling uphill.
    var roll_uphill_factor = 0.078125
    /// The same when rolling downhill.
    var roll_downhill_factor = 0.3125
    /// Slower than this, it slips off steep ground.
    var slip_speed = 2.5
    /// Ground is steep above this angle.
    var slip_angle = 45.0
    /// How long steering is locked after a slip.
    var slip_frames = 30
    /// The speed of a spin dash with no revs. Each adds 1, up to 4.
    var dash_speed = 8.0
    /// How long it cannot be hurt again, from when it lands.
    var invulnerable_frames = 120
    /// Under water, this multiplies acceleration, deceleration, friction and top speed.
    var water_factor = 0.5
    /// `gravity` under water.
    var water_gravity = 0.0625
    /// `jump_speed` under water.
    var water_jump_speed = 3.5
    /// `jump_release` under water.
    var water_jump_release = 2.0
    /// The upward speed of a swimming stroke.
    var stroke_speed = 2.5
    /// Its half width and half height when upright.
    var standing_size = [9.0, 19.0]
    /// The same when curled up.
    var rolled_size = [7.0, 14.0]
    /// Whether Down curls it up as it runs.
    var can_roll = true
    /// Whether Down and a jump button charge a spin dash.
    var can_spin_dash = true
    /// Whether a jump button makes a stroke under water.
    var can_swim = false

    /// 1 for right and -1 for left.
    var facing = 1
    /// Whether it is curled up, on the ground or in the air.
    var rolling = false
    /// Whether it is in the air by its own jump.
    var jumping = false
    /// Whether it is rising from a `launch`.
    var launched = false
    /// Whether it is charging a spin dash.
    var charging = false
    /// Whether it is braking hard.
    var skidding = false
    /// Whether it is flying back from a hit.
    var hurting = false
    /// Whether its centre is below `water_level`.
    var underwater = false
    /// The frames left in which it cannot be hurt.
    var invulnerable = 0
    /// The frames left on the ground in which it cannot steer.
    var steering_lock = 0

    var revs = 0.0
    var look_frames = 0
    var look_y = 0.0

    on setup {
        set_player(player, self)
        curl(false)
    }

    on update {
        if crushed { did(Feat.Crush) }
        stop_at_bounds()
        if on_ground { act_on_ground() } else { act_in_air() }
        var is_falling = !on_ground
        move()
        if on_ground { check_footing() } else if is_falling { fall() }
        check_water()
        recover()
        show()
        guide_camera()
    }

    // ---- The pad. Override these for other buttons, or for a player that the game steers.

    /// -1 to go left, 1 to go right, or 0.
    fn steering() -> int {
        if !controlled { return 0 }
        if down(Button.Left, player) == down(Button.Right, player) { return 0 }
        return if down(Button.Left, player) { -1 } else { 1 }
    }

    /// Whether a jump button went down in this frame.
    fn wants_jump() -> bool {
        return controlled && (pressed(Button.A, player) || pressed(Button.B, player) || pressed(Button.C, player))
    }

    /// Whether one is down.
    fn holds_jump() -> bool {
        return controlled && (down(Button.A, player) || down(Button.B, player) || down(Button.C, player))
    }

    /// Whether it is asked to crouch or roll.
    fn holds_down() -> bool {
        return controlled && down(Button.Down, player)
    }

    /// Whether it is asked to look up.
    fn holds_up() -> bool {
        return controlled && down(Button.Up, player)
    }

    // ---- On the ground

    /// A frame's choices on the ground, before it moves.
    fn act_on_ground() {
        if charging {
            charge_dash()
        } else if wants_jump() {
            if can_spin_dash && crouching() { rev() } else { jump() }
        } else {
            feel_slope()
            var direction = if steering_lock > 0 { 0 } else { steering() }
            if rolling { roll(direction) } else { run(direction) }
            ground_speed = clamp(ground_speed, -max_speed, max_speed)
        }
    }

    /// Lets a slope pull it downhill. It can stand still on one that is not steep.
    fn feel_slope() {
        var pull = sin(radians(angle))
        if rolling {
            ground_speed += pull * if pull * ground_speed < 0 { roll_uphill_factor } else { roll_downhill_factor }
        } else if ground_speed != 0 || abs(angle) > slip_angle {
            ground_speed += pull * slope_factor
        }
    }

    /// Speeds up, brakes or coasts, and starts a roll.
    fn run(direction: int) {
        if direction * ground_speed < 0 {
            brake(direction)
            return
        }
        skidding = skidding && direction == 0 && ground_speed != 0
        if direction != 0 {
            facing = direction
            ground_speed = speed_up(ground_speed, direction, acceleration)
        } else if steering() == 0 {
            ground_speed = approach(ground_speed, 0, friction * thickness())
        }
        if can_roll && direction == 0 && holds_down() && abs(ground_speed) >= 1 {
            curl(true)
            did(Feat.Roll)
        }
    }

    /// Slows down hard, and skids if it was going fast on a floor.
    fn brake(direction: int) {
        if !skidding && abs(ground_speed) >= 4 * thickness() && abs(angle) <= 45 {
            skidding = true
            did(Feat.Skid)
        }
        ground_speed += direction * deceleration * thickness()
        if direction * ground_speed >= 0 {
            ground_speed = direction * deceleration * thickness()
            facing = direction
            skidding = false
        }
    }

    /// Rolls on. Steering can only slow a roll, and it ends once there is room to stand.
    fn roll(direction: int) {
        var drag = roll_friction * thickness()
        if direction * ground_speed < 0 { drag += roll_deceleration }
        ground_speed = approach(ground_speed, 0, drag)
        if abs(ground_speed) >= 0.5 {
            facing = sign(ground_speed)
        } else if fits(standing_size[1]) {
            curl(false)
        } else {
            if blocked_left || blocked_right { facing = if blocked_left { 1 } else { -1 } }
            ground_speed = 2 * facing
        }
    }

    /// Jumps straight out from the ground, keeping the speed along it.
    fn jump() {
        var power = if underwater { water_jump_speed } else { jump_speed }
        var slope = radians(angle)
        curl(true)
        leave_ground(ground_speed * cos(slope) + power * sin(slope), ground_speed * sin(slope) - power * cos(slope))
        jumping = true
        did(Feat.Jump)
    }

    /// Starts a spin dash, or winds it up further.
    fn rev() {
        revs = if charging { min(revs + 2, 8) } else { 0.0 }
        charging = true
        ground_speed = 0
        did(Feat.Rev)
    }

    /// Holds a spin dash, whose revs ebb away, and lets it go with Down.
    fn charge_dash() {
        if holds_down() {
            revs -= floor(revs * 8) / 256.0
            if wants_jump() { rev() }
            return
        }
        charging = false
        curl(true)
        ground_speed = facing * (dash_speed + floor(revs) / 2.0)
        did(Feat.Dash)
    }

    /// Slips if it is too slow for the ground that it is on.
    fn check_footing() {
        if steering_lock > 0 {
            steering_lock -= 1
        } else if abs(ground_speed) < slip_speed && abs(angle) > slip_angle {
            leave_ground(speed_x, speed_y)
            steering_lock = slip_frames
            did(Feat.Slip)
        }
        // Even with its steering locked, nothing holds a slow runner to a ceiling.
        if on_ground && abs(ground_speed) < slip_speed && abs(angle) > 90 { leave_ground(speed_x, speed_y) }
    }

    // ---- In the air

    /// A frame's choices in the air, before it moves.
    fn act_in_air() {
        charging = false
        if hurting { return }
        // A pit whose bottom is the level's bound is no trap.
        if wants_jump() { if at_bound(player, Side.Down) { jump() } else { air_jump() } }
        if jumping && !holds_jump() {
            speed_y = max(speed_y, -if underwater { water_jump_release } else { jump_release })
        }
        var direction = steering()
        if direction != 0 {
            facing = direction
            speed_x = speed_up(speed_x, direction, air_acceleration)
        }
        // Near the top of a jump, the air takes about a 32nd of the speed.
        if speed_y < 0 && speed_y > -4 { speed_x -= sign(speed_x) * floor(abs(speed_x) * 8) / 256.0 }
    }

    /// Called when a jump button is pressed in the air. It swims; override it for a double jump.
    fn air_jump() {
        if !(can_swim && underwater) { return }
        if fits(standing_size[1]) { curl(false) }
        jumping = false
        speed_y = min(speed_y, -stroke_speed)
        did(Feat.Stroke)
    }

    /// Adds gravity, after a move through the air.
    fn fall() {
        speed_y = min(speed_y + if underwater { water_gravity } else { gravity }, max_speed)
        if speed_y >= 0 { launched = false }
    }

    /// Turns the fall into speed along the ground: the steeper the ground, the more of it.
    fn land() {
        var steepness = abs(angle)
        if hurting {
            ground_speed = 0
            hurting = false
        } else if steepness < 23 || steepness < 90 && abs(speed_x) > abs(speed_y) {
            ground_speed = speed_x
        } else {
            ground_speed = speed_y * sign(angle) * if steepness <= 45 { 0.5 } else { 1.0 }
        }
        jumping = false
        launched = false
        var rolls_on = can_roll && holds_down() && abs(ground_speed) >= 1
        if !rolls_on && fits(standing_size[1]) { curl(false) }
        did(Feat.Land)
    }

    /// Water slows it as it goes in, and lets it leap as it comes out.
    fn check_water() {
        if underwater == (y >= water_level) { return }
        underwater = !underwater
        if underwater {
            ground_speed /= 2
            speed_x /= 2
            speed_y /= 4
        } else {
            speed_y = max(speed_y * 2, -max_speed)
        }
        did(Feat.Splash)
    }

    // ---- What the rest of the game can do to it

    /// Throws it into the air, as a spring does.
    fn launch(new_speed_x: float, new_speed_y: float) {
        if fits(standing_size[1]) { curl(false) }
        leave_ground(new_speed_x, new_speed_y)
        hurting = false
        launched = new_speed_y < 0
        if new_speed_x != 0 { facing = sign(new_speed_x) }
    }

    /// Sends it along the ground, or sideways in the air, and locks steering for a moment.
    fn boost(speed: float) {
        ground_speed = speed
        if !on_ground { speed_x = speed }
        if speed != 0 { facing = sign(speed) }
        charging = false
        skidding = false
        steering_lock = 16
    }

    /// Rebounds from something that it has hit in the air. A held jump keeps all of the height.
    fn bounce() {
        if on_ground { return }
        speed_y = if speed_y > 0 { -speed_y } else { speed_y + 1 }
    }

    /// Knocks it back, away from an X. It gives false, and does nothing, while it cannot be hurt.
    fn hurt(from_x: float) -> bool {
        if hurting || invulnerable > 0 { return false }
        var away = if x == from_x { -facing } else { sign(x - from_x) }
        launch(2 * away * thickness(), -4 * thickness())
        facing = -away
        launched = false
        hurting = true
        invulnerable = invulnerable_frames
        did(Feat.Hurt)
        return true
    }

    /// Puts it somewhere at rest, as at a checkpoint, and takes the camera there.
    fn place(new_x: float, new_y: float) {
        leave_ground(0, 0)
        curl(false)
        x = new_x
        y = new_y
        hurting = false
        steering_lock = 0
        collision_layer = 0
        rotation = 0
        underwater = y >= water_level
        snap_camera(player)
    }

    /// Whether touching an enemy should hurt the enemy.
    fn attacking() -> bool {
        return rolling || charging
    }

    /// Whether it is ducking.
    fn crouching() -> bool {
        return on_ground && !rolling && abs(ground_speed) < 1 && holds_down()
    }

    /// Whether it stands and looks up.
    fn looking_up() -> bool {
        return on_ground && ground_speed == 0 && holds_up()
    }

    /// Curls up or stands, which changes its size and its box.
    fn curl(curled: bool) {
        var size = if curled { rolled_size } else { standing_size }
        rolling = curled
        skidding = false
        resize(size[0], size[1])
        width = 2 * push_radius - 4
        height = 2 * half_height - 6
    }

    // ---- How it looks and sounds

    /// Called for each feat. It does nothing; override it to play sounds and raise dust.
    fn did(feat: Feat) {}

    /// The name of the animation for what it is doing.
    fn pose() -> text {
        if hurting { return "hurt" }
        if charging { return "spindash" }
        if rolling { return "roll" }
        if !on_ground {
            if launched { return "spring" }
            return if underwater && can_swim { "swim" } else { "fall" }
        }
        if skidding { return "skid" }
        if blocked_left && steering() < 0 || blocked_right && steering() > 0 { return "push" }
        if crouching() { return "crouch" }
        if looking_up() { return "look_up" }
        return gait()
    }

    fn gait() -> text {
        var speed = abs(if on_ground { ground_speed } else { speed_x })
        if speed == 0 { return "idle" }
        if speed < top_speed { return "walk" }
        return if speed < 10 { "run" } else { "sprint" }
    }

    /// Plays the pose, or the nearest that the sprite has, and turns the sprite with the ground.
    fn show() {
        var name = pose()
        if !has_animation(self, name) { name = if name == "spindash" { "roll" } else { gait() } }
        if name == "sprint" && !has_animation(self, name) { name = "run" }
        if name == "run" && !has_animation(self, name) { name = "walk" }
        if has_animation(self, name) {
            var is_paced = name == "walk" || name == "roll" && on_ground
            animate(self, name, speed: if is_paced { 0.5 + min(abs(ground_speed), 8) / 4 } else { 1.0 })
        }
        flip_x = facing < 0
        lean()
    }

    // It stays upright on gentle slopes, where turning would only blur the art.
    fn lean() {
        var upright = !on_ground || abs(angle) < 30
        var turn = ((if upright { 0.0 } else { angle }) - rotation + 540) % 360 - 180
        var most = if on_ground { 6 + abs(ground_speed) } else { 5.0 }
        rotation = if rolling { 0.0 } else { (rotation + clamp(turn, -most, most) + 540) % 360 - 180 }
    }

    /// Keeps the camera level on the ground, and pans it after a second of looking up or down.
    fn guide_camera() {
        var look = if looking_up() { -1 } else if crouching() && !charging { 1 } else { 0 }
        look_frames = if look == 0 { 0 } else { look_frames + 1 }
        look_y = approach(look_y, if look_frames > 60 { 88.0 * look } else { 0.0 }, 2)
        // Curling up lowers its centre, which the camera should not follow.
        set_camera_look(player, 0, look_y + half_height - standing_size[1])
        if on_ground { settle_camera(player, if abs(ground_speed) < 8 { 6 } else { 16 }) }
    }

    // ---- Helpers

    fn thickness() -> float {
        return if underwater { water_factor } else { 1.0 }
    }

    // Steering never takes away speed that a slope or a spring has given.
    fn speed_up(speed: float, direction: int, gain: float) -> float {
        var limit = top_speed * thickness()
        if direction * speed >= limit { return speed }
        return direction * min(direction * speed + gain * thickness(), limit)
    }

    fn leave_ground(new_speed_x: float, new_speed_y: float) {
        speed_x = new_speed_x
        speed_y = new_speed_y
        ground_speed = 0
        on_ground = false
        standing_on = none
        jumping = false
        launched = false
        charging = false
        skidding = false
    }

    fn stop_at_bounds() {
        if at_bound(player, Side.Left) && speed_x < 0 || at_bound(player, Side.Right) && speed_x > 0 {
            speed_x = 0
            ground_speed = 0
        }
        if at_bound(player, Side.Up) && speed_y < 0 { speed_y = 0 }
        if at_bound(player, Side.Down) && speed_y > 0 {
            ground_speed = speed_x
            speed_y = 0
        }
    }

    fn recover() {
        if hurting || invulnerable == 0 { return }
        invulnerable -= 1
        visible = invulnerable % 8 < 4
    }
}
