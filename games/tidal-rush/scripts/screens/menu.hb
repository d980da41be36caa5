// A list of choices. A menu extends this, and says what its lines read and do.

const NAVY = 0x140C28
const SEA_GREEN = 0x18A8A0
const CORAL = 0xE82870
const LINE_GAP = 16

fn confirmed() -> bool {
    return pressed(Button.A) || pressed(Button.Start)
}

// A dark box with a bright rim, centred on x.
fn draw_panel(x: float, y: float, width: int, height: int) {
    draw_rect(x - width / 2, y, width, height, NAVY, 0.8)
    draw_outline(x - width / 2 + 1, y + 1, width - 2, height - 2, SEA_GREEN)
}

status object Menu {
    priority = 10
    var lines = 1
    var cursor = 0
    var panel_width = 152

    // The press that opened the menu must not also choose from it.
    var is_new = true

    fn label(line: int) -> text { return "" }
    fn is_enabled(line: int) -> bool { return true }
    fn choose(line: int) {}
    fn cancel() {}

    on update {
        if is_new || fading() {
            is_new = false
        } else if pressed(Button.Down) {
            step(1)
        } else if pressed(Button.Up) {
            step(-1)
        } else if pressed(Button.B) {
            cancel()
        } else if confirmed() {
            play_sound("choose")
            choose(cursor)
        }
    }

    fn step(direction: int) {
        play_sound("move")
        loop {
            cursor = (cursor + direction) % lines
            if is_enabled(cursor) { break }
        }
    }

    on draw {
        // One menu lies over both halves of a split screen.
        draw_on(Canvas.Picture)
        if fading() { return }
        draw_panel(x, y, panel_width, lines * LINE_GAP + 12)
        for line in 0..lines {
            var top = y + 8 + line * LINE_GAP
            if line == cursor {
                draw_rect(x - panel_width / 2 + 4, top - 2, panel_width - 8, LINE_GAP, CORAL)
            }
            var colour = if is_enabled(line) { 0xFFFFFF } else { 0x5C6088 }
            draw_text(label(line), x, top, colour, Align.Centre, "small")
        }
    }
}
