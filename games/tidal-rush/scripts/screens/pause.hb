// While the game is paused only this menu runs, until it sets `game_paused` to 0.

const PAUSE_CHOICES = ["RESUME", "RESTART", "QUIT TO TITLE"]

on key_pressed {
    if playing && pressed(Button.Start) { pause_game(PauseMenu) }
}

status object PauseMenu: Menu {
    lines = len(PAUSE_CHOICES)

    on setup {
        x = screen_actual_width / 2
        y = 100
    }

    fn label(line: int) -> text { return PAUSE_CHOICES[line] }

    fn cancel() { game_paused = 0 }

    fn choose(line: int) {
        game_paused = 0
        match line {
            1 => go_to(zone, act)
            2 => go_to(TITLE_ZONE, 0)
            _ => {}
        }
    }

    on draw {
        draw_on(Canvas.Picture)
        draw_rect(0, 0, screen_actual_width, screen_actual_height, NAVY, 0.4)
        draw_text("PAUSED", x, y - 30, align: Align.Centre, font: "large")
        super.draw()
    }
}
