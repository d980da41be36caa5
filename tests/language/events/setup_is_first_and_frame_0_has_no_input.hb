// frames: 5
// input: 0-2 a
// input: 2 b
on update { print("update", frame_counter) }
on key_released { print("released", released(Button.A), released(Button.B), changed(Button.A)) }
on key_held { print("held", held(Button.A), held(Button.B)) }
on key_pressed { print("pressed", pressed(Button.A), pressed(Button.B), down(Button.A)) }
on act_init { print("act_init") }
on setup { print("setup") }
// expect: setup
// expect: act_init
// expect: update 0
// expect: pressed true false true
// expect: update 1
// expect: pressed false true true
// expect: held true false
// expect: update 2
// expect: released true true true
// expect: update 3
// expect: update 4
