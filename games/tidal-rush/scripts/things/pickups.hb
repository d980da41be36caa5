// Shells to collect, and clams with a prize inside.

object Shell {
    sprite = "shell"

    // It sleeps until it is this near the view, so hundreds of them cost almost nothing.
    active_range = 16

    on setup { animate(self, "spin") }

    on touch(hero: Hero) { give_shell(self, hero) }
}

fn give_shell(shell: Object, hero: Hero) {
    if hero.hurting || hero.lost { return }
    hero.collect(1)
    effect("sparkle", shell.x, shell.y)
    destroy(shell)
}

// A dropped shell bounces about for four seconds, and blinks before it goes.
object LooseShell: Body {
    sprite = "shell"
    var age = 0

    on setup { animate(self, "spin", speed: 2) }

    on update {
        speed_y += 0.1
        var falling = speed_y
        move()
        if on_ground { speed_y = -0.75 * falling }
        age += 1
        visible = age < 180 || age % 4 < 2
        if age == 240 { destroy(self) }
    }

    on touch(hero: Hero) {
        if age > 40 { give_shell(self, hero) }
    }
}

fn scatter_shells(x: float, y: float, amount: int) {
    play_sound("scatter")
    for i in 0..amount {
        var angle = radians(360.0 * (i + 0.5) / amount)
        var speed = 2.0 + i % 2
        spawn(LooseShell, x, y, speed_x: sin(angle) * speed, speed_y: -1 - cos(angle) * speed)
    }
}

const OPEN_FRAME = 2

// It holds ten shells, or a shield if the map says so, and opens at a touch.
object Clam {
    sprite = "clam"
    active_range = 32
    var shield = false

    on setup { frame = if shield { 1 } else { 0 } }

    on touch(hero: Hero) {
        if frame == OPEN_FRAME { return }
        frame = OPEN_FRAME
        explode(x, y - 16)
        if !shield {
            hero.collect(10)
        } else if !alive(hero.shield) {
            hero.shield = spawn(Shield, hero.x, hero.y, wearer: hero)
            play_sound("shield")
        }
    }
}
