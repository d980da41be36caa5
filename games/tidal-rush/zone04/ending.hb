// The ending is one script, read from top to bottom like a film's.

const EPILOGUE = [
    "CAPTAIN DREDGE HAS PADDLED AWAY.",
    "THE MOON PEARL IS BACK WHERE IT BELONGS,",
    "AND THE TIDES KEEP TIME AGAIN.",
]

on act_init { start play_ending() }

script play_ending() {
    var lottie = spawn(Extra, -30, 189, sprite: "lottie")
    var murk = spawn(Extra, 454, 189, sprite: "murk")
    var caption = spawn(Caption, 212, 28)
    fade_in(60)
    lottie.walk_to(186)

    var pearl = spawn(Extra, 212, 180, sprite: "moon_pearl")
    animate(pearl, "glow")
    play_sound("shield")
    start pearl.rise_to(104)
    start murk.walk_to(240)
    for line in EPILOGUE { caption.spell(line) }

    animate(lottie, "victory")
    animate(murk, "victory")
    spawn(Banner, 0, 0, words: "THE END")
    caption.spell("FINAL SCORE {score}")
    print("The end, with {score} points")
    while !confirmed() { wait(1) }
    fade_out(60)
    go_to(TITLE_ZONE, 0)
}

object Extra {
    script walk_to(goal: float) {
        flip_x = goal < x
        animate(self, "walk")
        while x != goal {
            x = approach(x, goal, 1.5)
            wait(1)
        }
        animate(self, "idle")
    }

    script rise_to(goal: float) {
        while y > goal {
            y -= 0.25
            if frame_counter % 12 == 0 { effect("sparkle", x + random(-20, 20), y + random(-20, 20)) }
            wait(1)
        }
    }
}

status object Caption {
    var words = ""
    var letters = 0

    script spell(line: text) {
        words = line
        for shown in 0..len(line) {
            letters = shown + 1
            wait(2)
        }
        wait(110)
    }

    on draw { draw_text(words, x, y, align: Align.Centre, font: "small", letters: letters) }
}
