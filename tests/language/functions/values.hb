struct Move { name: text, run: fn(int) -> int }
const MOVES = [Move { name: "double", run: double }, Move { name: "negate", run: negate }]

fn double(n: int) -> int { return n * 2 }
fn negate(n: int) -> int { -n }
fn twice(step: fn(int) -> int, n: int = 3) -> int { return step(step(n)) }
fn factorial(n: int) -> int { return if n < 2 { 1 } else { n * factorial(n - 1) } }

on setup {
    for move in MOVES { print(move.name, move.run(4)) }
    // expect: double 8
    // expect: negate -4
    var step = double
    print(twice(step), twice(n: 5, step: negate), step == double, factorial(20)) // expect: 12 5 true 2432902008176640000
}
