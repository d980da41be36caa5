// frames: 5
object Walker {
    script walk(steps: int) -> int {
        for i in 0..steps {
            x += 1
            print("x", x)
            wait(1)
        }
        return steps
    }
}

script direct(walker: Walker) { print("walked", walker.walk(9)) }

on act_init {
    start spawn(Walker, 10, 0).walk(9)
    start direct(spawn(Walker, 20, 0))
}

on update { if frame_counter == 1 { for walker in all(Walker) { destroy(walker) } } }
// expect: x 11
// expect: x 21
// expect: x 22
// expect: walked 0
