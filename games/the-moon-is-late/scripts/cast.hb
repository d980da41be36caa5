// Who is in the game. The maps place them, and `number` is what the .scr files call them.

// The light of each room, as a tint for Pim.
const ROOM_LIGHT = [0xFFFFFF, 0xE4D8F0, 0xFFECDC, 0xC8DCE8, 0xECE0EC, 0xD0D8FF]

on setup {
    ego.sprite = "pim"
    ego.speed = 1.6
    ego.speech_colour = 0xFFF0C0
}

on act_init {
    ego.visible = act != TITLE
    ego.tint = ROOM_LIGHT[act]
}

object MrsBrine: Actor {
    number = 2
    sprite = "brine"
    speech_colour = 0x88E8C8
    tint = 0xFFECDC

    on talk { talk_to_brine() }

    script use_item(item: int) {
        say(self, if item == EGG { "No returns." } else { "Coin only, dear." })
    }
}

object Howell: Actor {
    number = 3
    sprite = "howell"
    speech_colour = 0xE0A8F0

    on talk { talk_to_howell() }

    script use_item(item: int) {
        if item == POLE {
            say(self, "Please don't throw that. I should have to fetch it.")
        } else if item == EGG {
            say(self, "My nose is ten thousand times keener than yours.~Have pity.")
        } else {
            say(self, if item == POEM { "Don't show it to me. Show it to Her!" } else { "Not for me, thank you." })
        }
    }
}

object Gull: Actor {
    number = 4
    sprite = "gull"
    scales = false
    tint = 0xD8D0F0

    // The map's `wanted_item` and `item_script` deal with the egg.
    script use_item(item: int) {
        if item == POLE {
            say(ego, "He has taken bigger sticks off bigger people.")
        } else if item == TREACLE {
            say(ego, "A sticky gull is no improvement.~He prefers savouries, anyway.")
        } else {
            super.use_item(item)
        }
    }
}

object Moon: Actor {
    number = 5
    sprite = "moon_dark"
    speech_colour = 0xB8D0FF
    scales = false

    on talk { talk_to_moon() }

    // A map's `item_script` answers one item. She answers several.
    script use_item(item: int) {
        if R4 == 0 {
            say(ego, "I can't reach her from this side.")
        } else if item == FIREFLIES {
            run_script(6)
        } else if item == POEM {
            run_script(7)
        } else if item == POLE {
            say(self, "Poke me with that and I'll have your tides off.")
        } else {
            say(self, "I am a heavenly body, not a jumble sale.")
        }
    }

    on draw {
        if R6 == 1 {
            for ring in 0..5 { draw_circle(x, y - 30, 42 + ring * 9 + sin(frame_counter / 30.0), 0xFFF0B0, 0.05) }
        }
    }
}
