// The things that take part in puzzles. Plain scenery needs no script: its words are in the maps.

// Drops something into its place from a tree.
script fall(thing: Object) {
    var ground = thing.y
    for left in (0..20).rev() {
        thing.y = ground - left * (40 - left) / 10.0
        wait(1)
    }
}

// Something lying about. Some can be had only with the crook.
object Find: Hotspot {
    sprite = "things"

    script take() {
        if wanted_item == CROOK && !has_item(CROOK) {
            say(ego, "I can't reach. I need something long, with a hook.")
            return
        }
        visible = false
        taken()
        destroy(self)
    }

    script use_item(item: int) {
        if item == wanted_item { take() } else { super.use_item(item) }
    }

    script taken() {}
}

object CrookByWall: Find {
    script taken() {
        reg_set(CROOK_TAKEN, 1)
        award(Deed.Crook)
        receive(CROOK)
    }
}

object Branch: Find {
    frame = 1
    priority = 1
    wanted_item = CROOK

    script taken() {
        reg_set(WHEEL_TURNS, 1)
        reg_set(MILLER_LOOK, AWAKE)
        play_sound("splash")
        award(Deed.Wheel)
        message("You hook the branch and heave. It sails off downstream, and the wheel begins to turn.")
        say(hotspot("miller") as Actor, "Morning already?")
    }
}

object Wheel: Hotspot {
    sprite = "wheel"

    on update {
        if is_set(WHEEL_TURNS) {
            animate(self, "turn")
            description = "Round and round, like the miller's stories."
        }
    }

    script use() {
        if is_set(WHEEL_TURNS) { say(ego, "It's turning nicely.") } else { act_on(hotspot("branch"), Verb.Take, 0, true) }
    }

    script use_item(item: int) {
        if item == CROOK { use() } else { super.use_item(item) }
    }
}

object AppleTree: Hotspot {
    wanted_item = CROOK
    take_reply = "The apples are too high. I could shake the tree."

    script use() {
        if is_set(APPLE_STATE) {
            say(ego, "One is a windfall. Two is stealing.")
            return
        }
        play_sound("rustle")
        vpx_bounce = 3
        reg_set(APPLE_STATE, FALLEN)
        fall(spawn(Windfall, 178, 102))
        say(ego, "Oh look. A windfall.")
    }

    script use_item(item: int) {
        if item == CROOK { use() } else { super.use_item(item) }
    }
}

object Windfall: Find {
    name = "apple"
    frame = 2
    description = "Red, round and only slightly dented."

    script taken() {
        reg_set(APPLE_STATE, PICKED_UP)
        award(Deed.Apple)
        receive(APPLE)
    }
}

object FloatingHat: Find {
    frame = 3
    wanted_item = CROOK

    script taken() {
        reg_set(HAT_TAKEN, 1)
        play_sound("splash")
        message("You fish it out with the crook, and return a newt to private life.")
        award(Deed.Hat)
        receive(HAT)
    }
}

object FallenBell: Find {
    name = "bell"
    frame = 4
    description = "Admiral's bell, with a few twigs in it."

    script taken() {
        reg_set(BELL_STATE, PICKED_UP)
        receive(BELL)
    }
}

object Well: Hotspot {
    script use() {
        award(Deed.Wish)
        message("You wish for a quiet life. The well has heard that one before.")
    }

    script use_item(item: int) { say(ego, "Wishing is free. I'll just WISH.") }
}
