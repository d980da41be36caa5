// The tally after an act.

const PAR_SECONDS = 120

status object Results {
    priority = 5
    var is_record = false
    var time_bonus = 0
    var shell_bonus = 0

    script count_up(shells: int) {
        time_bonus = max(PAR_SECONDS - clock / 60, 0) * 50
        shell_bonus = shells * 50
        wait(70)
        while time_bonus + shell_bonus > 0 {
            var from_time = min(time_bonus, 100)
            var from_shells = min(shell_bonus, 100)
            time_bonus -= from_time
            shell_bonus -= from_shells
            score += from_time + from_shells
            play_sound("tick")
            wait(2)
        }
        play_sound("choose")
        wait(130)
    }

    on draw {
        draw_text("ACT {act + 1} CLEAR!", 212, 12, align: Align.Centre, font: "large")
        draw_panel(212, 38, 216, 4 * LINE_GAP + 12)
        var flashes = is_record && frame_counter % 32 < 20
        draw_row(0, if flashes { "NEW RECORD!" } else { "TIME" }, time_text(clock))
        draw_row(1, "TIME BONUS", "{time_bonus}")
        draw_row(2, "SHELL BONUS", "{shell_bonus}")
        draw_row(3, "SCORE", "{score}")
    }

    fn draw_row(row: int, name: text, value: text) {
        var top = 46 + row * LINE_GAP
        draw_text(name, 114, top, font: "gold")
        draw_text(value, 310, top, align: Align.Right, font: "small")
    }
}
