// What the player's input does. The interface has it first, and then ego.

/// Whether a direction starts ego walking and the same one stops it, as opposed to being held.
var tap_to_walk = false

// Runs at the start of every frame, and says whether cycles stand still.
fn read_controls() -> bool {
    if !alive(interface) { interface = spawn(Interface, 0, 0) }
    if !alive(ego) { set_ego(spawn(Actor, 0, 0)) }
    if stage.cutscene_is_orphan && in_level != 0 && !running(entry_script()) { end_cutscene() }
    var was_blocked = is_blocked()
    if !was_blocked && !stage.in_cutscene { note_key() }

    var was_free = has_control()
    interface.run_timers()
    if can_skip() && (pressed(Key.Escape) || tapped(Button.Start) && !pressed(Key.Enter)) {
        skip_cutscene()
    } else {
        interface.read_input()
    }
    if was_free && has_control() && !point_and_click { read_pad() } else { stage.steering = 0 }
    return was_blocked || is_blocked()
}

/// Whether a button was pressed, other than by a key that went to the input line.
fn tapped(button: Button) -> bool {
    return pressed(button, 0) && !(shows_input_line && typed() != "")
}

/// Whether the player asked to go on: by a click, Space, Enter or button A.
fn confirmed() -> bool {
    return pressed(Key.MouseLeft) || pressed(Key.Enter) || pressed(Key.Space) || tapped(Button.A) ||
        tapped(Button.Start)
}

fn pad_axis(less: Button, more: Button) -> int {
    return (if down(more, 0) { 1 } else { 0 }) - (if down(less, 0) { 1 } else { 0 })
}

// A press between two cycles still counts in the second.
fn read_pad() {
    var direction = direction_of(pad_axis(Button.Left, Button.Right), pad_axis(Button.Up, Button.Down))
    var is_new = pressed(Button.Left, 0) || pressed(Button.Right, 0) || pressed(Button.Up, 0) ||
        pressed(Button.Down, 0)
    if is_new || !stage.has_tapped { stage.steering = direction }
    if is_new { stage.has_tapped = true }
    if tapped(Button.A) { talk_ahead() }
}

/// Talks to, or acts on, whatever is in front of ego, as button A does.
fn talk_ahead() {
    var talker: Object = ego
    var facing = clamp(ego.direction, 0, 8)
    if alive(player(0)) && player(0) != ego {
        talker = player(0)
        facing = 0
    }
    var target = spot_in_front(talker, STEP_X[facing], STEP_Y[facing])
    if target != none { act_on(target, usual_verb(target), 0, true) }
}

// Runs before each cycle, and says whether that may have a typed line. The pad writes `ego_dir`
// only when it changes, which leaves a script free to write it too.
fn steer_ego() -> bool {
    var wanted = stage.steering
    var is_new = stage.has_tapped
    stage.has_tapped = false
    if tap_to_walk {
        if is_new && wanted != 0 { turn_ego(if wanted == ego_dir { 0 } else { wanted }) }
        if ego_dir == pad_direction && !has_control() { ego_dir = 0 }
        pad_direction = if is_new { ego_dir } else { pad_direction }
    } else if wanted != pad_direction {
        if wanted != 0 { turn_ego(wanted) } else if !is_walking(ego) { ego_dir = 0 }
        pad_direction = wanted
    }
    return has_control()
}

fn turn_ego(direction: int) {
    call_off_action()
    stop_walking(ego)
    ego_dir = direction
    follow_ego()
}

/// Walks ego towards a point of the room, as a click on the floor does.
fn send_ego(x: float, y: float) {
    call_off_action()
    begin_walk(ego, x, y)
    follow_ego()
}
