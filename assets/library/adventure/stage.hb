// Who has control, and the commands that pace a scene.
//
// A `var` goes into saves, so whatever lasts only for the moment is a field of the stage. Nothing
// here relies on a script running to its end: a hold on the controls names the script that has it,
// and speech and windows run on timers.

const FADE_FRAMES = 30
const KEPT_SCRIPT_BITS = 6

/// The player's actor, number 1.
var ego: Actor
/// The interface in use.
var interface: Interface
var stage: Stage

/// Whether the verb bar shows, and the pad moves the pointer and not ego.
var point_and_click = false
/// Whether the player can type commands.
var shows_input_line = false
/// Whether the score shows. It also does while `max_score` is above 0.
var shows_status_line = false
/// Hides the verb bar and both lines, and holds the controls, until the room ends.
temp var interface_hidden = false

status object Stage {
    persistent = true

    // The room's first scripts, once they have been looked up.
    var scripts: [script(int); 1 << KEPT_SCRIPT_BITS]
    // Actors by the low bits of their numbers, as last found.
    var cast: [Actor; 32]

    var in_cutscene = false
    var director: script
    // The cutscene came from the last room, and its director did not.
    var cutscene_is_orphan = false
    var dialogue: script
    var action: script
    // Ego has arrived, so the action can no longer be called off.
    var is_acting = false
    var has_tried_both_items = false

    // The direction that the pad has asked for since the last cycle.
    var steering = 0
    var has_tapped = false
    var walked = 0.0
    // What the runtime last wrote, by which it notices a script's write.
    var view_number = 0
    var was_hidden = false
    var view_x = 0
    var view_y = 0
    var view_is_held = false

    // Ego is player 0, and so the view is not the usual camera's.
    var has_camera = false

    var floor_priority = 0
    var leaving_edge = 0
    var is_scaled = false
    var far_y = 0.0
    var far_scale = 1.0
    var scale_per_line = 0.0
}

on setup {
    stage = spawn(Stage, 0, 0)
    interface = spawn(Interface, 0, 0)
    set_ego(spawn(Actor, screen_actual_width / 2, screen_actual_height / 2))
    room_no = act
    point_and_click = wants_point_and_click()
    shows_input_line = has_words()
    shows_status_line = has_words()
}

/// Puts an interface of your own in the place of the stock one.
fn set_interface(own: Interface) {
    if own != interface { destroy(interface) }
    interface = own
}

/// Whether the player may walk, click and type.
fn has_control() -> bool {
    if stage.in_cutscene || interface_hidden || in_level == 0 || is_blocked() { return false }
    if running(stage.dialogue) || is_talk_going_on() || interface.is_choosing { return false }
    return !(stage.is_acting && running(stage.action)) && !is_speech_held()
}

// Whether cycles stand still.
fn is_blocked() -> bool {
    return interface.window_blocks || interface.shows_inventory
}

/// Takes control from the player, who may skip until `end_cutscene`.
fn begin_cutscene() {
    stage.in_cutscene = true
    stage.director = this_script()
    stage.cutscene_is_orphan = false
    call_off_action()
    if !is_walking(ego) { ego_dir = 0 }
}

/// Gives control back.
fn end_cutscene() {
    stage.in_cutscene = false
    stage.cutscene_is_orphan = false
}

/// Whether a cutscene is going on.
fn in_cutscene() -> bool { return stage.in_cutscene }

fn can_skip() -> bool {
    return stage.in_cutscene && !interface.is_choosing && !interface.shows_inventory
}

/// Holds the controls until `end_dialogue`, or the end of this script.
fn begin_dialogue() { stage.dialogue = this_script() }

/// Lets go of the controls that this script holds.
fn end_dialogue() {
    if stage.dialogue == this_script() { stage.dialogue = none }
}

/// Waits for a time in seconds.
script wait_seconds(seconds: float) {
    if seconds > 0 && !is_hurried() { wait(max(1, round(seconds * 60))) }
}

/// Fades the screen in from black, and waits for that.
script fade_room_in() {
    if !is_hurried() { fade_in(FADE_FRAMES, 0x000000) }
}

/// Fades the screen to black, and waits for that.
script fade_room_out() {
    if !is_hurried() { fade_out(FADE_FRAMES) }
}

/// Runs a script of the room's `.scr` file, with that current actor, and waits for it.
script run_script(number: int, actor_number: int = 0) {
    var found = if number >> KEPT_SCRIPT_BITS == 0 { stage.scripts[number] } else { none }
    if found == none {
        found = room_script(number)
        if number >> KEPT_SCRIPT_BITS == 0 { stage.scripts[number] = found }
    }
    found(actor_number)
}

script run_named_script(name: text) {
    var found = named_script(name)
    found()
}
