// A high-score table with name entry.
// frames: 14
// input: 1 up
// input: 3 a
// input: 5 down
// input: 7 a
// input: 9 a
struct Entry { name: text, points: int }
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

profile var table = [
    Entry { name: "KAI", points: 900 },
    Entry { name: "MOE", points: 500 },
    Entry { name: "LIV", points: 100 },
]

script choose_letter() -> text {
    var at = 0
    loop {
        wait(1)
        if pressed(Button.Up) { at += 1 }
        if pressed(Button.Down) { at -= 1 }
        if pressed(Button.A) { return LETTERS[at % len(LETTERS)] }
    }
}

fn insert(entry: Entry) {
    for place in (0..len(table)).rev() {
        if entry.points <= table[place].points { break }
        if place + 1 < len(table) { table[place + 1] = table[place] }
        table[place] = entry
    }
}

script game_over(points: int) {
    var name = ""
    while len(name) < 3 { name += choose_letter() }
    insert(Entry { name, points })
    for entry in table { print("{entry.name} {entry.points:05}") }
}

on act_init { start game_over(640) }
// expect: KAI 00900
// expect: BZA 00640
// expect: MOE 00500
