// Lottie, and Murk in a race. The embedded Platformer does the running, rolling and swimming.
// This adds shells, the shield, sounds and what happens after a hit.

const SHELLS_FOR_A_LIFE = 100
const MOST_SHELLS_DROPPED = 16

object Hero: Platformer {
    sprite = "lottie"
    can_swim = true

    var shells = 0
    var shield: Shield
    var won = false
    var lost = false
    var earned_life = false

    on setup {
        super.setup()
        set_may_leave(player, Side.Up, true)

        // Keeping the hero left of centre shows more of what is coming.
        set_camera_window(player, -40, -16, -24, 32)
    }

    on update {
        if !lost { super.update() }
    }

    fn pose() -> text {
        if won && on_ground && abs(ground_speed) < 0.5 { return "victory" }
        return super.pose()
    }

    // Past the bell, the hero brakes to a stop.
    fn steering() -> int {
        if won && abs(ground_speed) > 1 { return -sign(ground_speed) }
        return super.steering()
    }

    fn did(feat: Feat) {
        match feat {
            Feat.Jump => play_sound("jump")
            Feat.Roll => play_sound("roll")
            Feat.Rev => play_sound("rev")
            Feat.Stroke => play_sound("bubble")
            Feat.Skid => kick_up_dust("skid")
            Feat.Dash => kick_up_dust("dash")
            Feat.Splash => splash(x)
            _ => {}
        }
    }

    fn kick_up_dust(noise: sound) {
        play_sound(noise)
        for i in 0..3 { effect("dust", x - facing * i * 9, y + 13 - i * 2) }
    }

    fn collect(amount: int) {
        shells += amount
        score += 10 * amount
        play_sound("shell")
        if shells >= SHELLS_FOR_A_LIFE && !earned_life {
            earned_life = true
            lives += 1
            play_sound("goal")
        }
    }

    // A hit costs the shield, or else the shells, or else a life. A racer loses only time.
    fn harm(from_x: float) {
        if !playing || !hurt(from_x) { return }
        if alive(shield) {
            destroy(shield)
            play_sound("hurt")
        } else if shells > 0 {
            scatter_shells(x, y, min(shells, MOST_SHELLS_DROPPED))
            shells = 0
        } else if zone == RACE_ZONE {
            play_sound("hurt")
        } else {
            lose()
        }
    }

    // The hero stays put, unseen, while a double falls off the screen.
    fn lose() {
        lost = true
        visible = false
        destroy(shield)
        play_sound("hurt")
        spawn(Tumbler, x, y, sprite: sprite, flip_x: flip_x)
        start lose_life()
    }
}

object Tumbler: Projectile {
    ghost = true
    gravity = 0.22
    speed_y = -6
    lifetime = 120
    priority = 2

    on setup { animate(self, "hurt") }
}

object Shield {
    sprite = "shield"
    priority = 1
    var wearer: Hero

    on setup { animate(self, "wobble") }

    on update {
        x = wearer.x
        y = wearer.y
    }
}
