// Captain Dredge's flying tug. The chase and the last fight each extend it with their own moves.

const RECOVERY_FRAMES = 40

object Dredger {
    sprite = "dredger"
    var health = 1
    var full_health = 1
    var recovery = 0

    on setup { full_health = health }

    on update {
        recovery = max(recovery - 1, 0)
        animate(self, if recovery > 0 || health == 0 { "hit" } else { "move" })
    }

    on touch(hero: Hero) {
        if recovery > 0 || health == 0 { return }
        if !hero.attacking() {
            hero.harm(x)
            return
        }
        health -= 1
        recovery = RECOVERY_FRAMES
        play_sound("clang")
        vpx_bounce = 3
        repel(hero)
    }

    fn repel(hero: Hero) { hero.bounce() }

    script blow_up(blasts: int) {
        score += 1000
        for i in 0..blasts {
            effect("blast", x + random(-36, 36), y + random(-28, 24))
            if i % 2 == 0 { play_sound("boom") }
            vpy_bounce = 3
            wait(6)
        }
    }
}
