// Things that hurt, and that no attack can break.

object Hazard {
    active_range = 64
    var armed = true

    on touch(hero: Hero) {
        if armed { hero.harm(x) }
    }
}

object Spikes: Hazard {
    sprite = "spikes"
}

object Urchin: Hazard {
    sprite = "urchin"
    var travel_y = 0
    var home_y = 0.0
    var age = 0

    on setup {
        animate(self, "move")
        home_y = y
    }

    on update {
        age += 1
        y = home_y + travel_y * swing(age, 180)
    }
}

object Shot: Projectile {
    sprite = "shot"
    lifetime = 180

    on setup { animate(self, "move") }

    on touch(hero: Hero) { hero.harm(x) }

    fn hit_wall() {
        effect("dust", x, y)
        destroy(self)
    }
}
