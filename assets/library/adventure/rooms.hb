// Entering and leaving rooms, and the view that follows ego through them.

enum Edge { Nothing, Horizon, Right, Bottom, Left }

// The map property that names the room beyond each edge.
const BEYOND = ["", "north", "east", "south", "west"]
// The view stays still while ego is this near to its middle.
const VIEW_SLACK = 16
const VIEW_SPEED = 6

/// The least Y at which an actor may stand. A room starts with its map's `horizon`, or its top.
temp var horizon = 0

/// Loads that act of this zone at the next frame, with ego at the edge opposite to `ego_edge_code`.
fn new_room(room: int) {
    set_level(zone, room)
    if ego_edge_code != 0 { stage.leaving_edge = ego_edge_code }
    ego_edge_code = 0
}

// Runs before the map's objects are spawned.
fn prepare_room() {
    if !alive(ego) { set_ego(spawn(Actor, 0, 0)) }
    if !alive(interface) { interface = spawn(Interface, 0, 0) }
    horizon = int(room_property("horizon", room_top()))
    read_depth_scale()
    for at in 0..len(stage.scripts) { stage.scripts[at] = none }
    stage.cutscene_is_orphan = stage.in_cutscene && !running(stage.director)
    stage.view_is_held = false
    stage.view_x = vpxr[0]
    stage.view_y = vpyr[0]
    interface.close_all()
    hush(ego)
    if ego.is_animating { end_animation(ego) }
    stage.floor_priority = object_layer_priority()
    ego.priority = stage.floor_priority
    make_ego_the_player()
    bring_ego_in()
    stage.leaving_edge = 0
    ego_edge_code = 0
}

// An actor that the map places as number 1 takes over as ego.
on act_init {
    for other in all(Actor) {
        if other != ego && other.number == 1 { set_ego(other) }
    }
    for other in all(Actor) { dress(other) }
    follow_ego(true)
}

fn read_depth_scale() {
    if stage.is_scaled {
        ego.scale_x = 1
        ego.scale_y = 1
    }
    var near_y = room_property("near_y", room_bottom())
    var near_scale = room_property("near_scale", 1)
    stage.far_y = room_property("far_y", horizon)
    stage.far_scale = room_property("far_scale", 1)
    stage.is_scaled = (stage.far_scale != 1 || near_scale != 1) && near_y != stage.far_y
    if stage.is_scaled {
        stage.scale_per_line = (near_scale - stage.far_scale) / (near_y - stage.far_y)
    }
}

fn make_ego_the_player() {
    if alive(player(0)) && player(0) != ego { return }
    take_camera(true)
    set_player(0, ego)
}

// Ego has the room's edges in place of a player's bounds, and a view that allows for the interface.
fn take_camera(is_taken: bool) {
    stage.has_camera = is_taken
    set_camera_follows(0, !is_taken)
    for side in [Side.Left, Side.Up, Side.Right, Side.Down] { set_may_leave(0, side, is_taken) }
}

// Ego comes in a pixel short of an edge, so that it does not touch that.
fn bring_ego_in() {
    var door = "from_{prev_room_no}"
    var edge = stage.leaving_edge
    if edge == 0 && !has_marker(door) { door = "start" }
    if has_marker(door) {
        place(ego, marker_x(door), marker_y(door))
        return
    }
    var x = clamp(ego.x, room_left() + 1, room_right() - 1)
    var y = clamp(ego.y, horizon + 1.0, room_bottom() - 1)
    if edge == Edge.Horizon as int { y = room_bottom() - 1 }
    if edge == Edge.Right as int { x = room_left() + 1 }
    if edge == Edge.Bottom as int { y = horizon + 1 }
    if edge == Edge.Left as int { x = room_right() - 1 }
    place(ego, x, y)
    if edge != 0 { step_onto_floor(ego) }
}

// At a corner, the horizon or the bottom wins.
fn edge_touched_by(who: Actor) -> int {
    if who.y <= horizon { return Edge.Horizon as int }
    if who.y >= room_bottom() { return Edge.Bottom as int }
    if who.x >= room_right() { return Edge.Right as int }
    if who.x <= room_left() { return Edge.Left as int }
    return Edge.Nothing as int
}

// Follows the map's own links between rooms, when the player has walked to one.
fn leave_by_exits() {
    var may_leave = (ego.is_moving || ego_dir != 0) && !stage.in_cutscene
    var beyond = int(room_property(BEYOND[ego_edge_code], -1))
    if may_leave && beyond >= 0 && !is_walking(ego) { new_room(beyond) }
    for way in all(Exit) {
        var had_ego = way.has_ego
        way.has_ego = way.enabled && ego.x >= spot_left(way) && ego.x <= spot_right(way) &&
            ego.y >= spot_top(way) && ego.y <= spot_bottom(way)
        if may_leave && way.has_ego && !had_ego && !is_walking(ego) && !running(stage.action) {
            act_on(way, Verb.Walk, 0, true)
        }
    }
}

/// Makes the view follow ego again after a script has moved it.
fn follow_ego(at_once: bool = false) {
    stage.view_is_held = false
    stage.view_x = vpxr[0]
    stage.view_y = vpyr[0]
    move_view(at_once)
}

fn scroll_to(x: int) {
    vpxr[0] = x
    stage.view_is_held = true
}

fn move_view(at_once: bool) {
    if vpxr[0] != stage.view_x || vpyr[0] != stage.view_y { stage.view_is_held = true }
    if stage.has_camera && player(0) != ego { take_camera(false) }
    if stage.view_is_held || !stage.has_camera { return }
    var width = screen_active_width
    var height = screen_active_height
    var left = int(room_left())
    var top = int(room_top())
    var room_width = int(room_right()) + 1 - left
    var room_height = int(room_bottom()) + 1 - top
    var above = interface.top_margin()
    var shown = height - above - interface.bottom_margin()

    if room_width > width {
        vpxr[0] = chase(vpxr[0], int(ego.x) - width / 2, left, left + room_width - width, at_once)
    }
    if room_height > height {
        var wanted = int(ego.y) - above - shown * 9 / 16
        vpyr[0] = chase(vpyr[0], wanted, top - above, top + room_height - above - shown, at_once)
    } else if above > 0 && room_height <= shown {
        vpyr[0] = top - above
    }
    stage.view_x = vpxr[0]
    stage.view_y = vpyr[0]
}

fn chase(now: int, wanted: int, least: int, most: int, at_once: bool) -> int {
    if at_once { return clamp(wanted, least, most) }
    var near_enough = clamp(now, wanted - VIEW_SLACK, wanted + VIEW_SLACK)
    return approach(now, clamp(near_enough, least, most), VIEW_SPEED)
}

// Follows `load_game`, once the variables and the actors are as they were saved.
fn settle_restored_room() {
    for other in all(Actor) {
        if other.number == 1 && other != ego { set_ego(other) }
        hush(other)
        other.is_moving = false
        dress(other)
    }
    stage.leaving_edge = 0
    stage.view_number = ego_view_no
    stage.was_hidden = ego_hidden
    if !running(stage.director) || stage.cutscene_is_orphan { end_cutscene() }
    if !fading() { fade_to(0, 0, 0.0) }
    move_view(true)
}
