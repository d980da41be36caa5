// The title screen, and the start of a new game.

on setup {
    ego.sprite = "wren"
    ego.speed = 1.4
}

on act_init {
    ego.visible = act != TITLE
    if act == TITLE {
        interface_hidden = true
        start title_menu()
    }
}

script title_menu() {
    fade_room_in()
    var resume = if has_save(SLOT) { "Continue ({saved(SLOT, score)} points)" } else { "" }
    var picked = choose(["New game", resume, "Quit"])
    fade_room_out()
    match picked {
        0 => { start introduce() }
        1 => { load_game(SLOT) }
        _ => { quit() }
    }
}

// It is persistent so that it outlasts the change of room.
persistent script introduce() {
    new_room(PASTURE)
    wait(2)
    message("It is fair day in Little Fleecing. The sun is up, the bunting is ironed, and all but one of your sheep have gone.")
    message(HELP, "How to play")
    remark(hotspot("Gran") as Actor, "Wren! Come here and talk to me.")
}
