var total = 0
const ACTIONS = [count_up]

object Base { fn show() { } }
object Noisy: Base { fn show() { total = 1 } } // expect error: `draw` cannot change the state

fn count_up(n: int) { total += n }
fn pick() -> int { return random(3) } // expect error: `random` does

on draw {
    var local = [0, 0]
    local[0] = pick()
    first(Base).show()
    ACTIONS[0](1) // expect error: this call does
    vpxr[0] = 1 // expect error: this assignment does
}

on update { draw_text("hello", 0, 0) } // expect error: only in `on draw`
