// Captain Dredge's clockwork crew. Enemy says how they all fight, and each kind how it moves.

object Enemy: Body {
    active_range = 64
    var home_x = 0.0
    var home_y = 0.0
    var age = 0

    on setup {
        animate(self, "move")
        home_x = x
        home_y = y
    }

    on update {
        age += 1
        behave()
    }

    fn behave() {}

    fn is_guarded() -> bool { return false }

    on touch(hero: Hero) {
        if hero.attacking() && !is_guarded() {
            hero.bounce()
            score += 100
            explode(x, y)
            destroy(self)
        } else {
            hero.harm(x)
        }
    }

    // How far to the right the nearest hero is.
    fn hero_dx() -> float {
        return nearest(Hero, x, y).x - x
    }
}

// Paces about, and turns at walls and edges.
object Hermit: Enemy {
    sprite = "hermit"
    var direction = -1

    fn behave() {
        speed_x = 0.5 * direction
        speed_y += 0.2
        move()
        var has_strayed = (x - home_x) * direction > 48
        if has_strayed || blocked_left || blocked_right || (on_ground && at_edge(direction)) {
            direction = -direction
        }
        flip_x = direction > 0
    }
}

// Flies to and fro, and drops a shot when a hero is below.
object Gull: Enemy {
    sprite = "gull"
    var loaded_at = 0

    fn behave() {
        x = home_x - 96 * swing(age, 300)
        y = home_y + 8 * swing(age, 60)
        flip_x = age % 300 >= 150
        if age >= loaded_at && abs(hero_dx()) < 40 {
            loaded_at = age + 120
            spawn(Shot, x, y + 10, gravity: 0.1)
            play_sound("shot")
        }
    }
}

// Leaps straight up, again and again.
object Snapper: Enemy {
    sprite = "snapper"

    fn behave() {
        speed_y = if y >= home_y { -7.0 } else { speed_y + 0.15 }
        y += speed_y
        rotation = clamp(-speed_y * 30, -90, 90)
    }
}

// Bobs in the air. While it crackles, an attack only hurts the attacker.
object Jelly: Enemy {
    sprite = "jelly"

    fn is_guarded() -> bool { return age % 180 >= 120 }

    fn behave() {
        y = home_y + 24 * swing(age, 150)
        animate(self, if is_guarded() { "charged" } else { "move" })
    }
}

// Turns to face a hero, and lobs a shot every two seconds.
object Turret: Enemy {
    sprite = "turret"

    fn behave() {
        var direction = if hero_dx() > 0 { 1 } else { -1 }
        flip_x = direction > 0
        if age % 120 != 30 { return }
        spawn(Shot, x + 18 * direction, y - 2, speed_x: 2 * direction, speed_y: -1.5, gravity: 0.05)
        animate(self, "fire", restart: true)
        play_sound("shot")
    }
}
