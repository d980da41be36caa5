// The animals. "Pet" is their `use`.

object Admiral: Creature {
    name = "Admiral"
    sprite = "ram"
    wanted_item = BELL
    description = "The leader of the flock. Without his bell he is just a jumper with opinions."
    use_reply = "There, there. We'll get it back."
    refusal = "Bah."

    on talk {
        play_sound("baa", pitch: 0.7)
        say(self, "Baa.")
        say(ego, "I know. It isn't the same without the clonk.")
    }

    script accept() {
        reg_set(ADMIRAL_LOOK, BELLED)
        award(Deed.Admiral)
        start call_the_flock(self)
    }
}

object Ewe: Creature {
    name = "sheep"
    sprite = "ewe"
    description = "They are waiting for somebody to follow. One of them has been trying a stone."
    use_reply = "Like patting a warm doormat."
    refusal = "Meh."

    on setup { direction = if map_id % 2 == 0 { 3 } else { 7 } }

    on talk {
        play_sound("baa")
        say(self, "Baa?")
        say(ego, "Stay there. I'll send for the Admiral.")
    }
}

object Magpie: Creature {
    name = "magpie"
    sprite = "magpie"
    wanted_item = SIXPENCE
    priority = 1                     // in front of the oak, though her feet are higher
    description = "She is pricing your buttons."
    refusal = "Chak. (It isn't silver.)"

    on talk {
        play_sound("magpie")
        say(self, "Chak-chak-chak!")
        if !is_set(BELL_STATE) { message("She is sitting on Admiral's bell. It is only brass, and she looks open to offers.") }
    }

    script accept() {
        play_sound("magpie")
        message("You flip the sixpence up. She catches it, bites it, and kicks out something to make room.")
        reg_set(BELL_STATE, FALLEN)
        fall(spawn(FallenBell, 220, 96))
        play_sound("bell")
        award(Deed.Magpie)
    }
}

object Cat: Creature {
    name = "cat"
    sprite = "cat"
    description = "The deputy mayor. He looks as if he might allow you to PET him."
    refusal = "Mrrp. (No.)"

    on talk { say(self, "Mrrp.") }

    script use() {
        award(Deed.Cat)
        say(self, "Prrrrrrrr.")
    }
}

object Duck: Creature {
    name = "duck"
    sprite = "duck"
    description = "It saw everything, and will not be giving a statement."
    refusal = "Quack."

    on talk { say(self, "Quack.") }
}
