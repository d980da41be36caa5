// The card that names an act, and the banner for short announcements.

script show_title_card() {
    var card = spawn(TitleCard, 0, 0)
    card.slide_to(0)
    wait(45)
    start card.leave()
}

status object TitleCard {
    priority = 5

    // From 1, off to the right, through 0 to -1, off to the left.
    var slide = 1.0
    var curtain = 1.0

    script slide_to(goal: float) {
        while slide != goal {
            slide = approach(slide, goal, 0.05)
            wait(1)
        }
    }

    script leave() {
        start slide_to(-1)
        while curtain > 0 {
            curtain -= 0.05
            wait(1)
        }
        destroy(self)
    }

    on draw {
        // Squaring the slide makes the bands ease to a stop.
        var shift = slide * abs(slide) * screen_active_width
        draw_rect(0, 0, screen_active_width, screen_active_height, NAVY, curtain)
        draw_band(shift, 78, 46, SEA_GREEN)
        draw_band(-shift, 128, 22, CORAL)
        for i in 0..7 { draw_sprite("surf", shift + i * 64 - 16, 76, frame_counter / 4 % 8) }
        draw_text(upper(zone_name()), 48 + shift, 92, font: "large")
        draw_text("ACT {act + 1}", 376 + shift, 92, align: Align.Right, font: "large")
        draw_text(STAGES[stage_number()].motto, 376 - shift, 133, align: Align.Right, font: "small")
        draw_sprite("lottie", 72 - shift, 160, 28 + frame_counter / 2 % 4)
    }

    fn draw_band(left: float, top: int, height: int, colour: int) {
        draw_rect(left, top, screen_active_width, height, colour)
        draw_rect(left, top + height - 3, screen_active_width, 3, NAVY, 0.35)
    }
}

status object Banner {
    priority = 5
    var words = ""

    script show_for(frames: int) {
        wait(frames)
        destroy(self)
    }

    on draw {
        var top = screen_active_height / 4
        draw_text(words, screen_active_width / 2, top, align: Align.Centre, font: "large")
    }
}

script announce(words: text, frames: int) {
    spawn(Banner, 0, 0, words: words).show_for(frames)
}
