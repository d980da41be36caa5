// What the player can carry. The inventory holds numbers, and a kind that extends Item gives a
// number its name, its picture and its replies.

const BUCKET = 1
const ROPE = 2
const TIED_BUCKET = 3
const KEY = 4

object Bucket: Item {
    number = BUCKET
    name = "bucket"
    sprite = "items"
    description = "It hardly leaks at all."

    // This runs whichever of the two is used on the other.
    script use_item(item: int) {
        if item != ROPE {
            super.use_item(item)
            return
        }
        remove_item(BUCKET)
        remove_item(ROPE)
        add_item(TIED_BUCKET)
        say(ego, "That knot should hold.")
    }
}

object Rope: Item {
    number = ROPE
    name = "rope"
    sprite = "items"
    frame = 1
    description = "Long enough to reach the bottom of something."
}

object TiedBucket: Item {
    number = TIED_BUCKET
    name = "bucket on a rope"
    sprite = "items"
    frame = 2
}

object DoorKey: Item {
    number = KEY
    name = "key"
    sprite = "items"
    frame = 3
    description = "Wet, but mine."
}

// An item lying in a room. Place one in Tiled, and set its `item` property.
object Pickup: Hotspot {
    verb = Verb.Take

    var item = 0

    on setup {
        var model = find_item(item)
        assert(alive(model), "no Item has the number {item}, which map object {map_id} names")
        name = model.name
        description = model.description
        sprite = model.sprite
        frame = model.frame
        if taken[item] { destroy(self) }
    }

    script take() {
        taken[item] = true
        add_item(item)
        destroy(self)
    }
}

// A `var` lasts from room to room, and goes into saves.
var taken: [bool; 16]
