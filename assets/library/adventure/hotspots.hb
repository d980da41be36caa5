// Things that the player can act on, and what each verb does by default.

// How far to one side of an actor another stands to deal with it.
const ARMS_LENGTH = 24

/// What the player can do to a hot-spot. `UseItem` uses the item in hand on it.
enum Verb { Walk, Look, Take, Use, Talk, UseItem }

/// A rectangle, a polygon or a sprite that the player can act on.
object Hotspot {
    /// What the pointer calls it.
    var name = ""
    /// What `.scr` files call it.
    var number = 0
    /// Whether the player can point at it.
    var enabled = true
    /// Whether it stops an actor that is walked in a direction.
    var solid = false
    /// What a plain click does.
    var verb = Verb.Look
    /// Where an actor stands to use it. At -1 that is below its middle.
    var walk_to_x = -1.0
    /// The same for Y.
    var walk_to_y = -1.0

    /// What ego says on looking at it.
    var description = ""
    /// What ego says on trying to pick it up.
    var take_reply = ""
    /// What ego says on trying to use it.
    var use_reply = ""
    /// What ego says on talking to it.
    var talk_reply = ""
    /// The script of the room's `.scr` file that looking at it runs, or 0.
    var look_script = 0
    /// The same for picking it up.
    var take_script = 0
    /// The same for using it.
    var use_script = 0
    /// The same for talking to it.
    var talk_script = 0
    /// The same for using its `wanted_item` on it, or any item if that is 0.
    var item_script = 0
    /// The item for which `item_script` runs.
    var wanted_item = 0

    /// Runs when ego has walked up to it with no other purpose.
    script reach() {}

    /// Runs when the player looks at it.
    script look() { respond(Verb.Look, look_script, description) }

    /// Runs when the player tries to pick it up.
    script take() { respond(Verb.Take, take_script, take_reply) }

    /// Runs when the player uses it.
    script use() { respond(Verb.Use, use_script, use_reply) }

    /// Runs when the player uses an item on it.
    script use_item(item: int) {
        respond(Verb.UseItem, if wants(item) { item_script } else { 0 }, "")
    }

    fn wants(item: int) -> bool { return item_script != 0 && (wanted_item == 0 || wanted_item == item) }

    script respond(tried: Verb, script_number: int, reply: text) {
        if script_number != 0 {
            stage.action = start run_action_script(script_number, if self is Actor { number } else { 0 }, map_id)
        } else {
            say(ego, if reply != "" { reply } else { interface.stock_reply(tried, self) })
        }
    }
}

// It is a script of its own so that it may destroy the hot-spot and go on.
script run_action_script(number: int, actor_number: int, map_id: int) {
    reg_set(0x800D, map_id)
    run_script(number, actor_number)
}

/// A hot-spot that leads to another room, when the player clicks on it or steps into it.
object Exit: Hotspot {
    verb = Verb.Walk

    /// The act that it leads to.
    var room = 0
    // It starts true so that ego can arrive inside it.
    var has_ego = true

    /// Goes to its room.
    script reach() {
        ego_edge_code = 0
        new_room(room)
    }

    /// The same.
    script use() { reach() }
}

/// A rectangle that runs a script of the room's `.scr` file when ego comes into it.
object Trigger {
    /// The script's number, or 0.
    var enter_script = 0

    on enter(player: int) {
        if enter_script != 0 { run_script(enter_script) }
    }
}

/// The room's hot-spot or actor with that `name`, or that name in Tiled, or `none`.
fn hotspot(name: text) -> Hotspot {
    for spot in all(Hotspot) {
        if spot.name == name && !(spot is Item) { return spot }
    }
    var placed = find_object(name)
    if placed is Hotspot { return placed }
    return none
}

fn find_hotspot(id: int) -> Hotspot {
    var by_id: Hotspot = none
    for spot in all(Hotspot) {
        if spot is Item { continue }
        if spot.number == id && !(spot is Actor) { return spot }
        if spot.map_id == id { by_id = spot }
    }
    return if id != 0 { by_id } else { none }
}

/// Walks an actor to where it can use something, waits for that, and turns it that way.
script walk_up_to(who: Actor, target: Object) {
    var x = (spot_left(target) + spot_right(target)) / 2
    var y = spot_bottom(target) + 3
    if target is Actor {
        x = target.x + ARMS_LENGTH * depth_scale(target) * if who.x < target.x { -1 } else { 1 }
        y = target.y
    }
    if target is Hotspot {
        if target.walk_to_x != -1 { x = target.walk_to_x }
        if target.walk_to_y != -1 { y = target.walk_to_y }
    }
    walk_to(who, x, y)
    if alive(who) && alive(target) { face_spot(who, target) }
}

fn face_spot(who: Actor, target: Object) {
    if target is Actor {
        face(who, target)
    } else {
        var x = (spot_left(target) + spot_right(target)) / 2
        face_point(who, x, clamp(who.y, spot_top(target), spot_bottom(target)))
    }
}

/// Does what the player's click does: walks ego to something, unless it `is_near`, and tries a verb on it.
fn act_on(target: Object, verb: Verb, item: int = 0, is_near: bool = false) {
    call_off_action()
    stage.is_acting = is_near || target is Item
    stage.has_tried_both_items = false
    if stage.is_acting {
        stop_walking(ego)
        if verb == Verb.Talk && can_talk(target) {
            open_talk(target)
            return
        }
    }
    stage.action = start carry_out(target, verb, item)
}

// Stops ego on its way to an action.
fn call_off_action() {
    if stage.is_acting || !running(stage.action) { return }
    stop_walking(ego)
    stop(stage.action)
}

script carry_out(target: Object, verb: Verb, item: int) {
    if alive(target) && !stage.is_acting { walk_up_to(ego, target) }
    stage.is_acting = true
    if !alive(target) { return }
    if verb == Verb.Talk || !(target is Hotspot) { open_talk(target) }
    if target is Hotspot {
        if verb == Verb.Walk { target.reach() }
        if verb == Verb.Look { target.look() }
        if verb == Verb.Take { target.take() }
        if verb == Verb.Use { target.use() }
        if verb == Verb.UseItem { target.use_item(item) }
    }
    if verb == Verb.Talk && alive(target) && !can_talk(target) {
        if target is Hotspot { target.respond(Verb.Talk, target.talk_script, target.talk_reply) }
    }
}

fn open_talk(target: Object) {
    if target is Actor { face(target, ego) }
    if can_talk(target) { send_talk(target) }
}

/// The verb for a plain click on something.
fn usual_verb(target: Object) -> Verb {
    if target is Hotspot {
        if target.verb != Verb.Look || !can_talk(target) { return target.verb }
    }
    return Verb.Talk
}
