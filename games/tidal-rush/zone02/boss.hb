// The last fight. The map's rectangle is one screen, and the bounds close in on it.

object Arena {
    var has_begun = false

    on inside {
        var hero = first(Hero)
        if has_begun || hero.x < x + 100 { return }
        has_begun = true
        set_player_target_bounds(0, int(x), int(y), int(x + width), int(y + height))
        fade_out_music(50)
        play_sound("warning")
        announce("WARNING!", 70)

        spawn(Captain, x + width - 80, y - 90, arena: self).fight()

        play_music("works")
        set_player_target_bounds(0, int(x), 0, map_width(), int(y + height))
    }
}

const SHORT_CHAIN = 56.0

object Captain: Dredger {
    health = 8
    var arena: Arena
    var anchor: Anchor

    on setup {
        super.setup()
        anchor = spawn(Anchor, x, y, tug: self)
    }

    fn is_angry() -> bool { return health <= full_health / 2 }

    fn repel(hero: Hero) {
        hero.speed_x = if hero.x < x { -3 } else { 3 }
        hero.speed_y = -hero.speed_y / 2
    }

    // The attacks run as a script of their own, so that the last hit can stop them anywhere.
    script fight() {
        play_music("boss")
        var attacks = start attack()
        while health > 0 { wait(1) }
        stop(attacks)
        explode(anchor.x, anchor.y)
        destroy(anchor)
        fade_out_music(90)
        blow_up(22)
        spawn(MoonPearl, x, y)
        flee()
        destroy(self)
    }

    script attack() {
        fly_to(x, arena.y + 56, 2)
        loop {
            sweep(arena.x + 100)
            slam()
            sweep(arena.x + arena.width - 100)
            slam()
        }
    }

    script sweep(goal_x: float) {
        anchor.sway = 55
        anchor.length = 84
        fly_to(goal_x, arena.y + 56, if is_angry() { 1.6 } else { 1.1 })
        anchor.sway = 0
        anchor.length = SHORT_CHAIN
    }

    // He drops the anchor on the hero. It sticks, and hauling on it drags him within reach.
    script slam() {
        fly_to(clamp(first(Hero).x, arena.x + 96, arena.x + arena.width - 96), y, 2.5)
        play_sound("warning")
        wait(30)
        anchor.drop()
        vpy_bounce = 8
        play_sound("boom")
        if is_angry() { throw_sparks() }
        fly_to(x, arena.y + 108, 2)
        wait(80)
        anchor.is_stuck = false
        anchor.armed = true
        fly_to(x, arena.y + 56, 2)
    }

    fn throw_sparks() {
        for speed in [-2.6, -1.3, 1.3, 2.6] {
            spawn(Shot, anchor.x, anchor.y - 8, speed_x: speed, speed_y: -4, gravity: 0.12)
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

    script fly_to(goal_x: float, goal_y: float, speed: float) {
        if goal_x != x { flip_x = goal_x > x }
        while x != goal_x || y != goal_y {
            x = approach(x, goal_x, speed)
            y = approach(y, goal_y, speed)
            wait(1)
        }
    }
}

// What the captain stole. It floats to the hero.
object MoonPearl {
    sprite = "moon_pearl"
    priority = 1

    on setup {
        animate(self, "glow")
        start go_home(first(Hero))
    }

    script go_home(hero: Hero) {
        wait(60)
        while !overlaps(self, hero) {
            x = lerp(x, hero.x, 0.06)
            y = lerp(y, hero.y, 0.06)
            wait(1)
        }
        play_sound("shield")
        fade_from(0xFFFFFF, 30)
        destroy(self)
    }
}
