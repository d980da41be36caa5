// The things in the rooms that move, or that need more than a map's properties.

// Something to pick up. The map gives its `frame`, and a `needs_variable` that keeps it away afterwards.
object Prop: Hotspot {
    sprite = "items"
    verb = Verb.Take
}

// Machines are actors, so that the .scr files can give them costumes and animations.
object Machine: Actor {
    verb = Verb.Use
    scales = false
    solid = false
}

object Bridge: Machine {
    number = 6
    sprite = "bridge"
    tint = 0xA8C0D0
    priority = -1                    // under Pim's feet
}

object Winch: Machine {
    number = 7
    sprite = "winch"
    tint = 0xE0D0E0
}

object Fire {
    sprite = "fire"

    on setup { animate(self, "burn") }
}

object Fireflies: Hotspot {
    script use_item(item: int) {
        if item == STICKY_JAR {
            run_script(10)
        } else if item == JAR {
            say(ego, "They won't go in. It smells of vinegar.~It needs something sweet.")
        } else if item == TREACLE {
            say(ego, "They love it, but a tin won't hold them.~I need a jar to put it in.")
        } else if item == EGG {
            say(ego, "Not with the egg in it. I'm not a monster.")
        } else {
            super.use_item(item)
        }
    }

    // Each fly's place is a function of the time, so there is nothing to update or to save.
    on draw {
        for fly in 0..18 {
            var time = frame_counter / (50.0 + fly * 3) + fly * 2.4
            var fly_x = x + width / 2 + sin(time) * (10 + fly * 1.4)
            var fly_y = y + height / 2 + sin(time * 1.7 + fly) * (8 + fly)
            var glow = 0.6 + 0.4 * sin(time * 5)
            draw_circle(fly_x, fly_y, 3, 0xC8F050, 0.25 * glow)
            draw_rect(fly_x - 1, fly_y - 1, 2, 2, 0xF8FFB0, glow)
        }
    }
}

// A rectangle of water or sky that twinkles.
object Glints {
    var colour = 0xFFD8B0
    var length = 3

    on draw {
        for glint in 0..16 {
            var age = frame_counter + glint * 23
            var seed = age / 90 * 31 + glint * 57
            var strength = sin(3.14 * (age % 90) / 90)
            draw_rect(x + seed * 37 % int(width), y + seed * 11 % int(height), length, 1, colour, strength)
        }
    }
}
