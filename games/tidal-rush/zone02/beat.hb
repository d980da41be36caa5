// Machines that keep time. The song has Z01 to Z04 on the four beats of each bar, and each of
// those raises `xm_event`. A machine's `beat` property says which one it strikes on.

// 0 on that beat, then 1, 2 and 3.
fn beats_since(beat: int) -> int {
    return (xm_effect_param - beat) % 4
}

const PISTON_STROKE = 88

object Piston: Hazard {
    sprite = "piston"
    active_range = 256
    var beat = 1

    // Its rod slides up behind the ceiling.
    on setup { priority = layer_priority("rock") }

    // A handler may wait, and does not fire again until it has ended.
    on xm_event {
        if beats_since(beat) != 0 { return }
        var top = y
        slide_to(top + PISTON_STROKE, 11)
        if in_view(self) {
            vpy_bounce = 2
            effect("dust", x - 24, y - 4)
            effect("dust", x + 24, y - 4)
            play_sound("clang", volume: 0.6)
        }
        wait(12)
        slide_to(top, 4)
    }

    script slide_to(goal: float, speed: float) {
        while y != goal {
            y = approach(y, goal, speed)
            wait(1)
        }
    }
}

// It sparks for one beat as a warning, and arcs for the next.
object Coil: Hazard {
    sprite = "coil"
    active_range = 256
    armed = false
    var beat = 1

    on xm_event {
        armed = beats_since(beat) == 0
        var warns = beats_since(beat) == 3
        animate(self, if armed { "arc" } else if warns { "warn" } else { "off" })
        if armed && in_view(self) { play_sound("zap") }
    }
}

// It steps up on its beat, and down two beats later.
object BeatPlatform: Solid {
    sprite = "platform"
    one_way = true
    active_range = 256
    var beat = 1
    var home_y = 0.0
    var is_up = false

    on setup { home_y = y }

    on xm_event { is_up = beats_since(beat) < 2 }

    on update {
        y = approach(y, if is_up { home_y - 32 } else { home_y }, 3)
        frame = if is_up { 3 } else { 2 }
    }
}
