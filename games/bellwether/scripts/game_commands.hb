// The typed commands that are about the game and not the story.

const SLOT = 0
const HELP = "Walk with the arrow keys, or type NORTH. Space talks to whoever is in front of you.~~Type things like LOOK, LOOK AT WELL, TAKE CROOK or GIVE PIE TO CAT. There are also HINT, INVENTORY, SAVE, LOAD, SOUND, RESTART and QUIT."

fn game_command() -> bool {
    if said("help") {
        start message(HELP, "How to play")
    } else if said("hint", REST) {
        start message(hint(), "Hint")
    } else if said("inventory") {
        start show_inventory()
    } else if said("score") {
        notice("{score} of {max_score} makes you a {rank()}.")
    } else if said("sound", REST) {
        sound_on = !sound_on
    } else if said("save") {
        start save()
    } else if said("load") {
        if has_save(SLOT) { load_game(SLOT) } else { notice("There is no saved game yet.") }
    } else if said("restart") {
        start confirm_leaving(false)
    } else if said("quit") {
        start confirm_leaving(true)
    }
    return input_accepted
}

script save() {
    save_game(SLOT)
    while is_saving() { wait(1) }
    notice(if save_error() == "" { "Saved." } else { "Not saved: {save_error()}" })
}

script confirm_leaving(quits: bool) {
    if choose(["Keep playing", "Leave, and lose what is not saved"]) == 0 { return }
    if quits { quit() } else { restart_game() }
}
