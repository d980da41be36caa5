// The chase. The map's rectangle is a lap, which loops until the tug has been hit four times.

object Chase {
    var floor = 0
    var has_begun = false

    on inside {
        if has_begun || !is_mid_lap() { return }
        has_begun = true
        set_player_target_bounds(0, int(x), 0, int(x + width), map_height(), at_once: true)
        xloop_active[0] = 1
        start announce("CATCH HIM!", 100)

        var hero = first(Hero)
        spawn(Getaway, hero.x + OUT_OF_SIGHT, floor - 150, hero: hero, floor: floor).run()

        while !is_mid_lap() { wait(1) }
        xloop_active[0] = 0
        set_player_target_bounds(0, int(x), 0, map_width(), map_height(), at_once: true)
        play_music("coast")
    }

    // The loop is switched on and off only while its join is out of sight.
    fn is_mid_lap() -> bool {
        return vpxr[0] > x && vpxr[0] + screen_active_width < x + width
    }
}

const OUT_OF_SIGHT = 320.0
const FAR_LEAD = 170.0
const TIRED_SPEED = 3.5

object Getaway: Dredger {
    health = 4
    flip_x = true
    var hero: Hero
    var floor = 0

    // It keeps its place by the hero, and so follows her over the join.
    var lead = OUT_OF_SIGHT
    var altitude = 120.0

    on update {
        super.update()
        x = hero.x + lead
        var ground = floor + sense(x, floor - 8, Side.Down, reach: 96).distance
        y = lerp(y, ground - altitude, 0.08)
    }

    script run() {
        play_music("chase")
        while health > 0 {
            pull_ahead()
            lay_mines(2 + (full_health - health) / 2)
            tire()
        }
        for mine in all(Mine) { mine.lifetime = 0 }
        blow_up(12)
        altitude = 150
        while lead < OUT_OF_SIGHT {
            lead += 3
            wait(1)
        }
        destroy(self)
    }

    script pull_ahead() {
        altitude = 105
        while lead != FAR_LEAD {
            lead = approach(lead, FAR_LEAD, 4)
            wait(1)
        }
        altitude = 90
    }

    script lay_mines(mines: int) {
        for i in 0..mines {
            wait(75)
            spawn(Mine, x, y + 30)
            play_sound("shot")
        }
        wait(30)
    }

    // Its engine coughs, and a hero who keeps running gains on it.
    script tire() {
        var health_before = health
        altitude = 84
        while health == health_before && lead > -60 {
            lead = min(lead + (TIRED_SPEED - hero.speed_x) * 0.7, FAR_LEAD)
            if frame_counter % 8 == 0 { effect("dust", x - 26, y - 44) }
            wait(1)
        }
    }
}

// It rolls along more slowly than the hero runs, which gives her time to jump it.
object Mine: Body {
    sprite = "mine"
    var lifetime = 150

    on setup { animate(self, "move") }

    on update {
        speed_x = 2.5
        speed_y += 0.3
        move()
        rotation += 12
        lifetime -= 1
        if lifetime > 0 { return }
        if in_view(self) { explode(x, y) }
        destroy(self)
    }

    on touch(hero: Hero) {
        hero.harm(x)
        lifetime = 0
    }
}
