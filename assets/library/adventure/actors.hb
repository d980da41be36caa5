// Actors: finding them, turning them and walking them about.

// A step in each direction, from 0, which stands, and 1, north, clockwise to 8.
const SLANT = 0.7071067811865476
const STEP_X = [0.0, 0.0, SLANT, 1.0, SLANT, 0.0, -SLANT, -1.0, -SLANT]
const STEP_Y = [0.0, -1.0, -SLANT, 0.0, SLANT, 1.0, SLANT, 0.0, -SLANT]
const TOWARDS_CAMERA = 5
const PIXELS_PER_STEP = 16
const SMALLEST_SCALE = 0.05

// What the pad and ego's last walk wrote to `ego_dir`. They are saved with it, so that a save made
// in mid-stride does not leave ego walking on.
var pad_direction = 0
var walk_direction = 0

/// Someone who can walk, speak and wear a costume. Its `x` and `y` are where its feet are.
object Actor: Hotspot {
    verb = Verb.Talk
    solid = true
    width = 12
    height = 8

    /// Where it faces: 1 is north, and so on clockwise to 8.
    var direction = TOWARDS_CAMERA
    /// Where its head faces, or 0 for the same way as its body.
    var head_direction = 0
    /// The direction in which it keeps walking, or 0. Ego's is `ego_dir`.
    var heading = 0
    /// The pixels that it walks in a cycle.
    var speed = 1.5
    /// Whether the room's depth sets its size and speed.
    var scales = true
    /// The colour of its speech, as `0xRRGGBB`.
    var speech_colour = 0xFFFFFF
    /// The number of the walk area in which it last stood.
    var walk_area = 0
    /// What it is saying, or an empty text.
    var speech = ""

    var speech_left = 0
    var speech_age = 0
    var speech_is_held = false
    var is_moving = false

    var is_new = true
    var pose = -1
    var pose_name = ""
    var posed_sprite: sprite
    var head: ActorHead
    var head_name = ""

    var reel = Reel { costume: 0, set: 1, first: 1, last: 1 }
    var playing = Reel { costume: 0, set: 1, first: 1, last: 1 }
    var is_animating = false
    var image_delay = 6
    var loops = 0
    var image_step = 0
    var image_age = 0
}

/// The actor with that number, which is made if there is none. 0 and 1 are ego.
fn actor(number: int) -> Actor {
    if number <= 1 { return ego }
    var known = stage.cast[number & 31]
    if alive(known) && known.number == number { return known }
    known = find_actor(number)
    if known == none {
        known = spawn(Actor, (room_left() + room_right()) / 2, (horizon + room_bottom()) / 2)
        known.number = number
    }
    stage.cast[number & 31] = known
    return known
}

/// The actor with that number, or `none`.
fn find_actor(number: int) -> Actor {
    for other in all(Actor) {
        if other.number == number { return other }
    }
    return none
}

/// Makes an actor the player's, and destroys the one that was.
fn set_ego(who: Actor) {
    if who != ego { destroy(ego) }
    ego = who
    who.number = 1
    who.persistent = true
    make_ego_the_player()
}

/// Puts an actor at a point, and ends its walk.
fn place(who: Actor, x: float, y: float) {
    cancel_walk(who)
    who.x = x
    who.y = y
    hold_below_horizon(who)
    dress(who)
    if who == ego { move_view(true) }
}

/// Walks an actor by the shortest way to the nearest point that it can reach, and waits for that.
script walk_to(who: Actor, x: float, y: float) {
    begin_walk(who, x, y)
    if is_hurried() { advance_walk(who, 1000000000) }
    while is_walking(who) { wait(1) }
}

fn begin_walk(who: Actor, x: float, y: float) {
    stop_walking(who)
    plan_walk(who, x, y)
}

/// Walks an actor to the hot-spot with that `number`, or else the map object with that ID.
script walk_to_object(who: Actor, id: int) {
    var spot = find_hotspot(id)
    if spot != none {
        walk_up_to(who, spot)
    } else if has_map_object(id) {
        walk_to(who, standing_x(id), standing_y(id))
    } else if find_actor(id) != none {
        walk_up_to(who, find_actor(id))
    } else {
        fail("this room has no object {id} to walk to")
    }
}

/// Ends an actor's walk where it is.
fn stop_walking(who: Actor) {
    cancel_walk(who)
    who.heading = 0
    if who == ego {
        ego_dir = 0
        walk_direction = 0
    }
}

/// Tells an actor which walk area it is in, and moves it to the nearest point of that if it is not.
fn set_walk_area(who: Actor, number: int) {
    who.walk_area = number
    move_into_walk_area(who, number)
    place(who, who.x, who.y)
}

/// Turns an actor towards something, or towards the camera if that is `none`.
fn face(who: Actor, other: Object) {
    if other == none {
        face_camera(who)
    } else {
        face_point(who, other.x, other.y)
    }
}

/// Turns an actor towards a point.
fn face_point(who: Actor, x: float, y: float) {
    var towards = direction_of(x - who.x, y - who.y)
    if towards != 0 { set_direction(who, towards) }
}

/// Turns an actor towards the audience.
fn face_camera(who: Actor) { set_direction(who, TOWARDS_CAMERA) }

/// Turns an actor: 1 is north, and so on clockwise to 8. 0 faces the camera.
fn set_direction(who: Actor, direction: int) {
    who.direction = if checked_direction(direction) == 0 { TOWARDS_CAMERA } else { direction }
    dress(who)
}

/// Turns an actor's head until it next walks. 0 turns it the same way as its body.
fn set_head_direction(who: Actor, direction: int) {
    who.head_direction = checked_direction(direction)
    dress(who)
}

/// Draws an actor over those with a lower index, wherever their feet are.
fn set_z_index(who: Actor, z: int) {
    who.is_new = false
    who.priority = stage.floor_priority + z
    dress(who)
}

fn checked_direction(direction: int) -> int {
    if direction < 0 || direction > 8 {
        fail("there is no direction {direction}: 1 is north, and so on clockwise to 8")
    }
    return direction
}

/// The direction, from 1 to 8, that is nearest to a step's. It is 0 for no step.
fn direction_of(dx: float, dy: float) -> int {
    const BY_SIGNS = [8, 1, 2, 7, 0, 3, 6, 5, 4]
    // The tangent of half the angle between two directions.
    const HALF_SECTOR = 0.414
    var across = if abs(dx) > abs(dy) * HALF_SECTOR { sign(dx) } else { 0 }
    var along = if abs(dy) > abs(dx) * HALF_SECTOR { sign(dy) } else { 0 }
    return BY_SIGNS[(along + 1) * 3 + across + 1]
}

fn depth_scale(who: Actor) -> float {
    if !stage.is_scaled || !who.scales { return 1.0 }
    return max(SMALLEST_SCALE, stage.far_scale + (who.y - stage.far_y) * stage.scale_per_line)
}

fn hold_below_horizon(who: Actor) {
    if who.y < horizon && horizon > room_top() { who.y = horizon }
}

// Runs every frame. Actors move only in those that have a cycle.
fn run_actors(may_move: bool) {
    for who in all(Actor) {
        if !is_awake(who) { continue }
        if may_move {
            move_actor(who)
        } else if is_blocked() {
            who.is_moving = false
        }
        if who.speech_left > 0 { age_speech(who) }
        if who.is_animating { turn_reel(who) }
        dress(who)
    }
    if !alive(ego) { set_ego(spawn(Actor, 0, 0)) }
    if may_move { leave_by_exits() }
    report_ego()
    move_view(false)
}

fn move_actor(who: Actor) {
    var from_x = who.x
    var from_y = who.y
    var reach = who.speed * depth_scale(who)
    if who == ego { take_ego_dir() }
    var has_goal = is_walking(who)
    if has_goal {
        advance_walk(who, reach)
    } else if who.heading >= 1 && who.heading <= 8 {
        who.direction = who.heading
        take_step(who, STEP_X[who.heading] * reach, STEP_Y[who.heading] * reach)
    }
    var moved = distance(from_x, from_y, who.x, who.y)
    who.is_moving = moved > 0
    if has_goal && moved > reach / 4 { who.direction = direction_of(who.x - from_x, who.y - from_y) }
    if who.is_moving {
        who.head_direction = 0
        who.walk_area = walk_area_under(who)
    }
    hold_below_horizon(who)

    var edge = edge_touched_by(who)
    if who == ego {
        ego_edge_code = edge
        count_steps(moved)
        if has_goal {
            walk_direction = if is_walking(who) { who.direction } else { 0 }
            ego_dir = walk_direction
        }
    } else if edge != 0 {
        object_touching_edge = if who.number != 0 { who.number } else { who.map_id }
        object_edge_code = edge
    }
}

// A write to `ego_dir` takes over from a walk to a point.
fn take_ego_dir() {
    if ego_dir != walk_direction && (ego_dir != 0 || is_walking(ego)) {
        cancel_walk(ego)
        walk_direction = 0
    } else if walk_direction != 0 && !is_walking(ego) {
        walk_direction = 0
        ego_dir = 0
    }
    ego.heading = if is_walking(ego) { 0 } else { ego_dir }
}

fn count_steps(pixels: float) {
    stage.walked += pixels
    var steps = int(stage.walked / PIXELS_PER_STEP)
    steps_walked += steps
    stage.walked -= steps * PIXELS_PER_STEP
}

// Keeps ego and the variables that describe it in step, whichever a script has changed.
fn report_ego() {
    if ego_view_no != stage.view_number { ego.sprite = find_sprite(ego_view_no) }
    if ego.sprite != none { ego_view_no = costume_number(ego.sprite) }
    stage.view_number = ego_view_no

    if ego_hidden != stage.was_hidden { ego.visible = !ego_hidden }
    ego_hidden = !ego.visible || stands_in(ego, AreaKind.CoverArea)
    stage.was_hidden = ego_hidden
    ego_on_water = stands_in(ego, AreaKind.WaterArea)
    ego_on_signal = stands_in(ego, AreaKind.SignalArea)
}
