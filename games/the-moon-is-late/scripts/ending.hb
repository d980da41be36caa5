// The moonrise. zone00/5.scr directs it, and calls these.

const ENDING = 5
const RISE_FRAMES = 360

temp var is_over = false

on act_init {
    if act == ENDING {
        interface_hidden = true
        set_moonlight(0)
    }
}

// The map has the bay twice, with the moonlit picture over the dark one.
fn set_moonlight(strength: float) {
    set_layer_opacity("moonlight", strength)
    set_layer_opacity("moonlit sea", strength)
}

object RisingMoon {
    sprite = "moon_risen"

    on setup { animate(self, "stand") }

    on draw { draw_rect(x - 1, 0, 1, y - 42, 0xC0C0C8) }
}

script raise_moon() {
    var moon = spawn(RisingMoon, 322, 220, priority: layer_priority("sea"))
    play_sound("shimmer")
    for step in 0..RISE_FRAMES + 1 {
        var risen = sin(1.5708 * step / RISE_FRAMES)
        moon.y = 220 - 152 * risen
        set_moonlight(risen)
        wait(1)
    }
}

script change_howell() {
    flash()
    actor(3).sprite = "wolf"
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
