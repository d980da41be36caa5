// The people. What they say, and which sprite they show, follows the story variables.

// Anyone who can be talked to, petted or given things.
object Creature: Actor {
    speed = 1
    take_reply = "I don't think they would come quietly."
    use_reply = "We aren't on those terms."

    // What it says to a present that it does not want.
    var refusal = "That's kind, but no."

    script use_item(item: int) {
        face(self, ego)
        if item == wanted_item {
            remove_item(item)
            accept()
        } else {
            say(self, refusal)
        }
    }

    // Runs when it has been given its `wanted_item`.
    script accept() {}
}

object Gran: Creature {
    name = "Gran"
    sprite = "gran"
    description = "She has buried two husbands and out-stared a bull."

    on talk {
        if !is_done[Deed.Errand] {
            say(self, "Admiral's lost his bell, and without it the flock won't follow him. They've all wandered off.")
            say(self, "And the Grand Parade is at sundown! Find that bell, Wren, and put it back on him.")
            say(self, "Take my crook. And ask about: folk see things.")
            award(Deed.Errand)
        } else if has_item(BELL) {
            say(self, "Don't show it to me, child. I'm not the one with the horns.")
        } else if is_set(BRIDGE_OPEN) {
            say(self, "The Old Wood? Never rob a magpie. Trade with her.")
        } else {
            say(self, "Do folk a good turn and they'll do you one. It's slow, but so am I.")
        }
    }
}

object Tib: Creature {
    name = "Tib"
    sprite = "tib"
    description = "He is six, and sticky."

    on talk {
        if is_set(BELL_STATE) {
            say(self, "I helped! Tell everyone I helped.")
            return
        }
        say(self, "I saw a magpie go by, clonking. She went over the bridge to the Old Wood.")
        if is_set(APPLE_STATE) {
            say(self, "She only likes silver, really. She had my tooth money.")
        } else {
            say(self, "I'm not allowed to SHAKE that TREE. I'm only telling you.")
        }
    }
}

object Miller: Creature {
    name = "miller"
    sprite = "miller"
    description = "He works when the wheel turns, and sleeps when it stops. He has never needed a clock."

    on talk {
        if !is_set(WHEEL_TURNS) {
            say(self, "Zzz... wheel's stopped... must be night... zzz...")
        } else if !is_done[Deed.Flour] {
            say(self, "A branch, was it? I thought it was a long Sunday. Here, first bag's yours.")
            award(Deed.Flour)
            receive(FLOUR)
        } else {
            say(self, "Can't stop. It's the same old grind.")
        }
    }

    script use_item(item: int) {
        if is_set(WHEEL_TURNS) { super.use_item(item) } else { say(self, "Zzz.") }
    }
}

object Baker: Creature {
    name = "baker"
    sprite = "baker"
    description = "Her pies have ended feuds, and started others."
    refusal = "I can't put that in a pie. Not again."

    on talk {
        if is_set(BAKER_LOOK) {
            say(self, "Forty more to go by sundown. Isn't it lovely?")
        } else {
            say(self, "Fair day, and not one pie! I haven't even made the warden's lunch.")
            ask_for_more()
        }
    }

    script use_item(item: int) {
        if item != FLOUR && item != APPLE {
            super.use_item(item)
            return
        }
        face(self, ego)
        remove_item(item)
        reg_set(if item == FLOUR { FLOUR_DELIVERED } else { APPLE_DELIVERED }, 1)
        say(self, "Oh, you treasure!")
        if is_set(FLOUR_DELIVERED) && is_set(APPLE_DELIVERED) { bake() } else { ask_for_more() }
    }

    script ask_for_more() {
        if !is_set(FLOUR_DELIVERED) { say(self, "I need flour, but nothing has come from the mill.") }
        if !is_set(APPLE_DELIVERED) { say(self, "I need an apple, from the orchard up the lane.") }
    }

    script bake() {
        fade_room_out()
        reg_set(BAKER_LOOK, GLAD)
        fade_room_in()
        say(self, "There! Run this to the warden before he eats the bridge.")
        award(Deed.Pie)
        receive(PIE)
    }
}

object Mayor: Creature {
    name = "mayor"
    sprite = "mayor"
    wanted_item = HAT
    description = "Elected nine times, mostly on the strength of his hat."
    refusal = "I cannot accept gifts. Not that one, anyway."

    on talk {
        if is_set(MAYOR_LOOK) {
            say(self, "I feel a speech coming on. Bring those sheep, and I may keep it short.")
        } else {
            say(self, "The wind has taken my hat! It went east, and I heard a plop.")
            say(self, "I can't open a fair like this. People will see my head. There is a reward!")
        }
    }

    script accept() {
        reg_set(MAYOR_LOOK, HATTED)
        say(self, "Ah! Authority returns. It is trickling down my neck.")
        say(self, "Accept this silver sixpence, from a grateful parish.")
        award(Deed.Mayor)
        receive(SIXPENCE)
    }
}

object Warden: Creature {
    name = "warden"
    sprite = "warden"
    wanted_item = PIE
    description = "He has kept this bridge for twenty years, and nobody has stolen it yet."
    refusal = "Is it a pie? It is not a pie."

    on talk {
        if is_set(BRIDGE_OPEN) {
            say(self, "Mmf. Go frough. Mind the magpie.")
        } else {
            say(self, "Bridge is closed until after lunch. Lunch is a pie from the baker.")
            say(self, "No pie, no lunch. No lunch, no after.")
        }
    }

    script accept() {
        reg_set(WARDEN_LOOK, FED)
        reg_set(BRIDGE_OPEN, 1)
        say(self, "Apple! I declare this bridge open.")
        set_area("barrier", false)
        walk_to(self, 206, 98)
        face_camera(self)
        award(Deed.Warden)
    }
}

// A trigger in front of the bridge. The map lets it fire only while BRIDGE_OPEN is 0.
object Checkpoint: Trigger {
    on enter(player: int) {
        if has_control() { remark(hotspot("warden") as Actor, "Halt! Closed for lunch.") }
    }
}
