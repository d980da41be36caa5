// The moonrise. zone00/5.scr directs it, and calls these.

const ENDING = 5
const RISE_FRAMES = 300

temp var is_over = false

on act_init {
    if act == ENDING {
        interface_hidden = true
        set_layer_opacity("moonlight", 0)
        actor(3).opacity = 0
    }
}

object RisingMoon {
    sprite = "moon_risen"

    on setup { animate(self, "stand") }

    on draw { draw_rect(x - 1, 0, 1, y - 42 * scale_y, 0xC0C0C8) }
}

// She starts near and large, and the moonlit picture fades in over the dark one as she goes.
script raise_moon() {
    var moon = spawn(RisingMoon, 322, 320)
    play_sound("shimmer")
    for step in 0..RISE_FRAMES + 1 {
        var risen = sin(1.5708 * step / RISE_FRAMES)
        moon.y = 320 - 252 * risen
        moon.scale_x = 1.6 - 0.6 * risen
        moon.scale_y = moon.scale_x
        set_layer_opacity("moonlight", risen)
        actor(3).opacity = risen
        wait(1)
    }
}

script the_end() {
    is_over = true
    print("the Moon is up")          // the tests expect this
    wait(90)
    while !confirmed() { wait(1) }
    fade_room_out()
    restart_game()
}

on draw {
    if is_over { draw_sprite("the_end", 176, 60) }
}
