// Captain Dredge's flying tug. The chase and the last fight each extend it with their own moves.

const RECOVERY_FRAMES = 40

object Dredger {
    sprite = "dredger"
    var health = 1
    var full_health = 1
    var recovery = 0

    on setup {
        full_health = health
        play_music("boss")
    }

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
        for mine in all(Mine) { mine.fuse = 0 }
        for i in 0..blasts {
            effect("blast", x + random(-36, 36), y + random(-28, 24))
            if i % 2 == 0 { play_sound("boom") }
            vpy_bounce = 3
            wait(6)
        }
    }

    script flee() {
        flip_x = true
        var speed = 0.0
        while in_view(self, 48) {
            speed += 0.15
            x += speed
            y -= speed / 3
            wait(1)
        }
    }
}
