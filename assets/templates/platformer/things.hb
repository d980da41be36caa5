object Coin {
    sprite = "coin"

    on setup { animate(self, "spin") }

    on touch(hero: Hero) {
        coins += 1
        play_sound("coin")
        destroy(self)
    }
}

// A Solid stops the hero as the ground does, and hears about it in `bumped`.
object Spring: Solid {
    sprite = "spring"
    var power = 10.0

    fn bumped(body: Body, side: Side) {
        if side != Side.Up { return }
        if body is Hero {
            body.launch(body.speed_x, -power)
            animate(self, "bounce", restart: true)
            play_sound("spring")
        }
    }
}

// A Solid that moves carries whoever stands on it.
object Lift: Solid {
    sprite = "lift"
    one_way = true
    var travel = 64.0

    on setup { start sway() }

    script sway() {
        var middle = x
        var phase = 0.0
        loop {
            phase += 0.02
            x = middle + travel * sin(phase)
            wait(1)
        }
    }
}

object Goal {
    sprite = "flag"

    on setup { animate(self, "wave") }

    on update {
        var hero = first(Hero)
        if !finished && hero.x > x {
            finished = true
            hero.controlled = false
            // tests/finish.out holds what this prints when tests/finish.replay is played.
            print("finished with {coins} coins")
            start restart(180)
        }
    }
}
