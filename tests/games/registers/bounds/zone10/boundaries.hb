// The player's centre is at 1010 on frame 0 and moves 10 a frame. Boundaries see the camera as the
// last frame left it: at 848, 858, 860, 870, 880 and 890.
var gate = 0

object Sign: Boundary {
    var name = ""

    on enter(number: int) {
        print("{frame_counter} enter {name} {number}")
        if name == "gated" { gate = 2 }
    }

    on inside { if name == "centre" { print("{frame_counter} inside {name}") } }
    on leave { print("{frame_counter} leave {name}") }
}

on act_init { place(0, 1000, 500, 10, 0) }
on update { if frame_counter == 3 { gate = 1 } }
