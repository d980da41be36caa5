const LIMIT = 3
struct Offer { name: text, price: int }
object Enemy {}
object Crab: Enemy { var claws = 2 }

fn half(n: int) -> int { // expect error: can reach its end
    if n > 0 { return n / 2.0 } // expect error: round it with `int(...)`
}

fn clear(items: [int]) {
    items[0] = 0 // expect error: read-only
    var kept = items // expect error: cannot be stored
}

on update {
    if LIMIT { } // expect error: expected `bool`, found `int`
    LIMIT = 4 // expect error: constant
    var offer = Offer { name: "Boots" } // expect error: needs a value for `price`
    print("n" + 1) // expect error: put the value in the text
    print(first(Enemy).claws) // expect error: `Crab` has it
    half(1, 2) // expect error: too many values
    var target = none // expect error: needs a type
    LIMIT == 3 // expect error: does nothing
    for i in 0..3 { i = 1 } // expect error: loop's variable
    break // expect error: outside any loop
}
