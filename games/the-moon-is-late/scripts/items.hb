// What Pim can carry. The .scr files and the maps know items by these numbers.

const POLE = 1
const EGG = 2
const JAR = 3
const TREACLE = 4
const STICKY_JAR = 5
const FIREFLIES = 6
const KEY = 7
const CRANK = 8
const POEM = 9

object Pole: Item {
    number = POLE
    name = "lamplighter's pole"
    sprite = "items"
    frame = 0
    description = "Six feet of ash with a brass hook.~It folds, somehow."
}

object Egg: Item {
    number = EGG
    name = "pickled egg"
    sprite = "items"
    frame = 1
    description = "I think it just blinked."

    script use_item(item: int) {
        if item == TREACLE { say(ego, "The jar is occupied.") } else { super.use_item(item) }
    }
}

object Jar: Item {
    number = JAR
    name = "empty jar"
    sprite = "items"
    frame = 2
    description = "Empty, but it remembers the egg."

    // Combining works in either order, so only one of the two needs to know how.
    script use_item(item: int) {
        if item != TREACLE {
            super.use_item(item)
            return
        }
        remove_item(TREACLE)
        remove_item(JAR)
        add_item(STICKY_JAR)
        chime()
        say(ego, "Most of that went in the jar.")
    }
}

object Treacle: Item {
    number = TREACLE
    name = "treacle"
    sprite = "items"
    frame = 3
    description = "Irresistible to anything with six legs."
}

object StickyJar: Item {
    number = STICKY_JAR
    name = "sticky jar"
    sprite = "items"
    frame = 4
    description = "To an insect, this is a grand hotel."
}

object JarOfFireflies: Item {
    number = FIREFLIES
    name = "jar of fireflies"
    sprite = "items"
    frame = 5
    description = "About forty candlepower, and very full of treacle."
}

object TowerKey: Item {
    number = KEY
    name = "key"
    sprite = "items"
    frame = 6
    description = "The key of the Lunar Works."
}

object Crank: Item {
    number = CRANK
    name = "crank"
    sprite = "items"
    frame = 7
    description = "Square at one end, sooty at the other."
}

object Poem: Item {
    number = POEM
    name = "poem"
    sprite = "items"
    frame = 8
    description = "Two lines and a paw print. Nine years' work."
}
