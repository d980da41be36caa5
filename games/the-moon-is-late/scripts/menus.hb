// The title screen, and the menu that saves and loads.

const TITLE = 0
const QUAY = 1
const SLOT = 0

on act_init {
    if act == TITLE {
        interface_hidden = true
        start title_menu()
    }
}

script title_menu() {
    fade_room_in()
    var picked = choose(["New game", only_if(has_save(SLOT), "Continue"), "Quit"])
    fade_room_out()
    match picked {
        0 => { new_room(QUAY) }
        1 => { load_game(SLOT) }
        _ => { quit() }
    }
}

on draw {
    if act == TITLE { draw_sprite("title", 166, 62) }
}

script explain_controls() {
    notice("Click to walk or act, and right-click to look.~Escape opens the menu.")
}

// Escape also skips speech, so the press counts only if Pim was already free.
temp var was_free = false

on update {
    if was_free && has_control() && (pressed(Key.Escape) || pressed(Button.Start)) { start pause_menu() }
    was_free = has_control()
}

script pause_menu() {
    stop_walking(ego)
    match choose(["Carry on", "Save", only_if(has_save(SLOT), "Load"), "Back to the title"]) {
        1 => {
            save_game(SLOT)
            while is_saving() { wait(1) }
            notice(if save_error() == "" { "Saved." } else { "Not saved: {save_error()}" })
        }
        2 => { load_game(SLOT) }
        3 => { restart_game() }
        _ => {}
    }
}
