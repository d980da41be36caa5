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

    // Where a racer comes back after a fall.
    var home_x = 0.0
    var home_y = 0.0

    on setup {
        super.setup()
        home_x = x
        home_y = y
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
            Feat.Crush => lose()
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

    // A hit costs the shield, or else the shells, or else a life.
    fn harm(from_x: float) {
        if lost || !playing || !hurt(from_x) { return }
        if alive(shield) {
            destroy(shield)
            play_sound("hurt")
        } else if shells > 0 {
            scatter_shells(x, y, min(shells, MOST_SHELLS_DROPPED))
            shells = 0
        } else {
            lose()
        }
    }

    fn lose() {
        if lost { return }
        lost = true
        play_sound("hurt")
        start tumble()
        if zone != RACE_ZONE { start lose_life() }
    }

    // The hero stays put, unseen, while a double falls off the screen.
    script tumble() {
        visible = false
        spawn(Tumbler, x, y, sprite: sprite, flip_x: flip_x)
        if zone != RACE_ZONE { return }
        wait(70)
        place(home_x, home_y)
        visible = true
        lost = false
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
