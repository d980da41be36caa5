// The title screen. Handlers in a zone's folder run only in that zone.

on act_init {
    set_screen_mode(0)
    spawn(Emblem, 0, 0)
    spawn(MainMenu, 284, 132)
    fade_from(0xFFFFFF, 24)
}

on update { vpxr[0] += 1 }

status object Emblem {
    on draw {
        var winks = frame_counter % 200 > 180
        var bob = 3 * sin(frame_counter / 30.0)
        draw_sprite("portrait", 88, 112 + bob, if winks { 4 } else { frame_counter / 8 % 4 })
        draw_sprite("logo", 284, 68)
        draw_text("Z: JUMP   DOWN + Z: DASH   F1: SETTINGS", 212, 226, align: Align.Centre, font: "gold")
    }
}

const MAIN_CHOICES = ["NEW GAME", "CONTINUE", "TIME TRIAL", "2 PLAYER RACE"]

status object MainMenu: Menu {
    lines = len(MAIN_CHOICES)

    on setup {
        if has_save(SAVE_SLOT) { cursor = 1 }
    }

    fn label(line: int) -> text { return MAIN_CHOICES[line] }

    fn is_enabled(line: int) -> bool { return line != 1 || has_save(SAVE_SLOT) }

    fn choose(line: int) {
        if line == 2 {
            spawn(TrialMenu, x, y - 6)
            destroy(self)
        } else {
            start begin(line)
        }
    }

    script begin(line: int) {
        fade_out(20, NAVY)
        match line {
            0 => new_game(0, trial: false)
            1 => load_game(SAVE_SLOT)
            _ => go_to(RACE_ZONE, 0)
        }
    }
}

// The best times. An act can be tried once the one before it has been cleared.
status object TrialMenu: Menu {
    lines = len(STAGES) + 1
    panel_width = 252

    fn label(line: int) -> text {
        if line == len(STAGES) { return "BACK" }
        var best = if best_times[line] > 0 { time_text(best_times[line]) } else { "-:--.--" }
        return "{STAGES[line].name:<15} {best}"
    }

    fn is_enabled(line: int) -> bool {
        return line == 0 || line == len(STAGES) || best_times[line - 1] > 0
    }

    fn choose(line: int) {
        if line < len(STAGES) { new_game(line, trial: true) } else { cancel() }
    }

    fn cancel() {
        spawn(MainMenu, x, y + 6)
        destroy(self)
    }
}
