// What Wren can carry. Each `name` is one of the `words` in game.toml.

const CROOK = 1
const APPLE = 2
const FLOUR = 3
const PIE = 4
const HAT = 5
const SIXPENCE = 6
const BELL = 7

object Crook: Item {
    number = CROOK
    name = "crook"
    description = "Six feet of hazel with a hook on the end. It makes your arm a good deal longer."
}

object Apple: Item {
    number = APPLE
    name = "apple"
    description = "A cooking apple, with ambitions."
}

object Flour: Item {
    number = FLOUR
    name = "flour"
    description = "A bag of best white, still warm from the stones."
}

object Pie: Item {
    number = PIE
    name = "pie"
    description = "Hot apple pie. It could stop a man at forty paces."
}

object Hat: Item {
    number = HAT
    name = "hat"
    description = "The mayor's hat, and about a pint of the pond."
}

object Sixpence: Item {
    number = SIXPENCE
    name = "sixpence"
    description = "Brand new silver. It is the shiniest thing in the parish."
}

object Bell: Item {
    number = BELL
    name = "bell"
    description = "Admiral's bell. Where it goes, the flock goes, so long as he is wearing it."
}

script receive(item: int) {
    add_item(item)
    play_sound("take")
    message("You have the {item_name(item)}.")
}
