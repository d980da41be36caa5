// Things that move the hero. A property on the map's object sets the `var` of the same name.

object Spring {
    sprite = "spring"
    active_range = 32
    var power = 10.0

    on touch(hero: Hero) {
        if hero.speed_y < 0 && !hero.on_ground { return }
        hero.launch(hero.speed_x, -power)
        animate(self, "bounce", restart: true)
        play_sound("spring")
    }
}

object Booster {
    sprite = "booster"
    active_range = 32
    var power = 12.0

    on setup { animate(self, "glow") }

    on touch(hero: Hero) {
        if !hero.on_ground || hero.ground_speed >= power - 1 { return }
        hero.boost(power)
        play_sound("dash")
    }
}

// It goes out by (travel_x, travel_y) and back. A Solid carries its riders by itself.
object Platform: Solid {
    sprite = "platform"
    one_way = true
    active_range = 320

    var travel_x = 0
    var travel_y = 0
    var period = 240
    var look = 0

    var home_x = 0.0
    var home_y = 0.0
    var age = 0

    on setup {
        frame = look
        home_x = x
        home_y = y
    }

    on update {
        age += 1
        var share = swing(age, period)
        x = home_x + travel_x * share
        y = home_y + travel_y * share
    }
}

// Eases from 0 to 1 and back, once a period.
fn swing(age: int, period: int) -> float {
    return (1 - cos(2 * PI * age / period)) / 2
}
