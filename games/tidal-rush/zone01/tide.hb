// Rising water. Below `water_level` the runtime ripples the picture, in zone.toml's underwater colours.

on act_init { spawn(Surf, 0, 0) }

// Crossing this rectangle of the map brings the tide in, up to `level`.
object Tide {
    var level = 0
    var has_turned = false

    on enter {
        if has_turned { return }
        has_turned = true
        play_sound("warning")
        start announce("HIGH TIDE!", 100)
        vpy_bounce = 4
        while water_level > level {
            water_level -= 1
            wait(1)
        }
    }
}

// The waves along the water line.
object Surf {
    priority = 2

    on draw {
        if water_level > vpyr[0] + screen_active_height + 8 { return }
        var left = vpxr[0] / 64 * 64
        for i in 0..8 { draw_sprite("surf", left + i * 64, water_level, frame_counter / 6 % 8) }
    }
}
