// What a typed line means. The first `said` that matches wins, so the particular comes before the general.
//
// Most lines end in `act_on`, which walks Wren up to something and tries a verb on it, as a click
// does. What happens then is in that thing's own object.

on cycle {
    if !input_entered { return }
    if game_command() || travel() || special_phrase() || use_carried_item() || act_on_named_thing() { return }
    var reply = idle_reply()
    if reply != "" { message(reply) }
}

// Each map marks its ways out with points named after the compass.
fn travel() -> bool {
    for way in ["north", "east", "south", "west"] {
        if said(way) || way == "north" && room_no == POND && said("cross", REST) {
            if way == "north" && room_no == POND && !is_set(BRIDGE_OPEN) { return attempt("warden", Verb.Talk) }
            if has_marker(way) { send_ego(marker_x(way), marker_y(way)) } else { notice("No path leads {way}.") }
            return true
        }
    }
    return false
}

// Wren arrives on the very edge of a room. Unless the player is steering, she steps into view.
on act_init {
    var is_steered = down(Button.Left) || down(Button.Right) || down(Button.Up) || down(Button.Down)
    if !is_steered { send_ego(clamp(ego.x, 20.0, 300.0), clamp(ego.y, 34.0, 164.0)) }
}

// Acts on the thing of that name, if the room has one.
fn attempt(name: text, verb: Verb) -> bool {
    var thing = hotspot(name)
    if thing != none { act_on(thing, verb) } else { notice("You see no {name} here.") }
    return true
}

fn special_phrase() -> bool {
    if said("shake", "tree", REST) { return attempt("tree", Verb.Use) }
    if room_no == ORCHARD && !is_set(APPLE_STATE) && said(ANY, "apple", REST) { return attempt("tree", Verb.Take) }
    if said("fix", "wheel", REST) || said("shake", "wheel", REST) { return attempt("wheel", Verb.Use) }
    if said("fix", "branch", REST) || said("shake", "branch", REST) { return attempt("branch", Verb.Take) }
    if said("wake", REST) { return attempt("miller", Verb.Talk) }
    if room_no == MILL && said("take", "flour", REST) { return attempt("miller", Verb.Talk) }
    if room_no == GREEN && (said("bake", REST) || said("take", "pie", REST)) { return attempt("baker", Verb.Talk) }
    if room_no == WOOD && !is_set(BELL_STATE) && said("take", "bell", REST) { return attempt("nest", Verb.Take) }
    if said("wish", REST) { return attempt("well", Verb.Use) }
    for creature in all(Creature) {
        if said("pet", creature.name) { return attempt(creature.name, Verb.Use) }
    }
    return false
}

// "Give the pie to the warden", "give warden pie", "use crook on hat", or just "give pie".
fn use_carried_item() -> bool {
    for index in 0..item_count() {
        var item = item_at(index)
        var name = item_name(item)
        if said("look", name) {
            start message(find_item(item).description)
            return true
        }
        for thing in all(Hotspot) {
            if thing is Item || thing == ego { continue }
            var is_named = said("give", name, thing.name) || said("give", thing.name, name) ||
                said("use", name, thing.name) || said("drop", name, thing.name)
            if is_named || thing.wanted_item == item && (said("give", name) || said("use", name)) {
                act_on(thing, Verb.UseItem, item)
                return true
            }
        }
    }
    return false
}

// Every hot-spot answers to its name, so new scenery needs only a rectangle in Tiled and a word.
fn act_on_named_thing() -> bool {
    for thing in all(Hotspot) {
        if thing is Item || thing == ego { continue }
        if said("look", thing.name, REST) {
            face(ego, thing)
            start message(thing.description)
            return true
        }
        if said("take", thing.name, REST) { return attempt(thing.name, Verb.Take) }
        if said("use", thing.name) { return attempt(thing.name, Verb.Use) }
        if said("talk", thing.name, REST) { return attempt(thing.name, Verb.Talk) }
    }
    var listener = nearest_creature()
    return listener != none && (said("talk") || said("talk", "talk")) && attempt(listener.name, Verb.Talk)
}

fn nearest_creature() -> Creature {
    var nearest: Creature = none
    for other in all(Creature) {
        if nearest == none || distance(ego.x, ego.y, other.x, other.y) < distance(ego.x, ego.y, nearest.x, nearest.y) {
            nearest = other
        }
    }
    return nearest
}
