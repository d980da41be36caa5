// A player with a box of 20 by 40, in a level of 2048 by 1024.
object Runner {
    var dx = 0.0
    var dy = 0.0
    width = 20
    height = 40

    on update {
        x += dx
        y += dy
    }
}

fn place(number: int, x: float, y: float, dx: float = 0.0, dy: float = 0.0) -> Runner {
    var runner = spawn(Runner, x, y, dx: dx, dy: dy)
    set_player(number, runner)
    return runner
}

fn show(number: int) {
    var runner = player(number)
    print("{int(runner.x)}, {int(runner.y)} seen from {vpxr[number]}, {vpyr[number]}")
}
