// What the .scr format has no command for. A .scr file runs these with `"Call Script","name"`.

// Where an action's script finds the map ID of the thing that the player clicked on.
const CLICKED_ID = 0x800D

script reach_out() {
    set_frames(ego, 1, if ego.direction > 5 { 6 } else { 4 }, 1, 3)
    set_delay(ego, 6)
    do_animation(ego, -1)
    finish_animation(ego)
}

// Takes the thing that was clicked on out of the room.
script pocket_it() {
    reach_out()
    chime()
    for prop in all(Prop) {
        if prop.map_id == reg_get(CLICKED_ID) { destroy(prop) }
    }
}

script open_bridge() {
    set_area("bridge", true)
    set_area("island", true)
}

script fly_away() {
    var gull = actor(4)
    for beat in 0..90 {
        gull.x += 2
        gull.y -= beat / 25.0
        wait(1)
    }
    destroy(gull)
}

script flash() {
    play_sound("shimmer")
    fade_out(24, 0xFFF8D0)
    fade_from(0xFFF8D0, 50)
}

script thud() {
    splash()
    vpy_bounce = 3
}

script chime() { play_sound("take") }
script click_lock() { play_sound("unlock") }
script creak_door() { play_sound("door") }
script groan() { play_sound("bridge") }
script howl() { play_sound("howl") }
script ratchet() { play_sound("ratchet") }
script splash() { play_sound("splash") }
script squawk() { play_sound("gull") }
