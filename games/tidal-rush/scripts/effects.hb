// Sparkles, dust, splashes and blasts: sprites that play their `once` animation and go.

object Effect {
    priority = 1

    on setup { animate(self, "once") }

    on update {
        if animation_done(self) { destroy(self) }
    }
}

fn effect(look: sprite, x: float, y: float) {
    spawn(Effect, x, y, sprite: look)
}

fn splash(x: float) {
    effect("splash", x, water_level)
    play_sound("splash")
}

fn explode(x: float, y: float) {
    effect("blast", x, y)
    play_sound("pop")
}
