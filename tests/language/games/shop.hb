// A shop driven by a table.
// frames: 12
// input: 1 a
// input: 3 down
// input: 5 a
// input: 7 down
// input: 9 a
struct Offer { name: text, price: int, give: fn() }

const SHOP = [
    Offer { name: "Heart", price: 30, give: add_heart },
    Offer { name: "Boots", price: 80, give: add_speed },
    Offer { name: "Feather", price: 20, give: add_speed },
]

var rings = 100
var hearts = 3
var speed = 1.0
var chosen = 0

fn add_heart() { hearts += 1 }
fn add_speed() { speed *= 1.5 }

fn buy(offer: Offer) {
    if offer.price > rings {
        print("{offer.name} costs {offer.price - rings} more")
        return
    }
    rings -= offer.price
    offer.give()
    print("{offer.name:<8}{rings:03} rings, {hearts} hearts, speed {speed}")
}

on key_pressed {
    if pressed(Button.Down) { chosen = (chosen + 1) % len(SHOP) }
    if pressed(Button.A) { buy(SHOP[chosen]) }
}
// expect: Heart   070 rings, 4 hearts, speed 1
// expect: Boots costs 10 more
// expect: Feather 050 rings, 4 hearts, speed 1.5
