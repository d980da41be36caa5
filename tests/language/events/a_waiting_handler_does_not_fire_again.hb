// frames: 8
// input: 1 a
// input: 3 a
// input: 5 a
object Bell {
    on key_pressed {
        print("bell", frame_counter)
    }
}

on act_init { spawn(Bell, 0, 0) }

on key_pressed {
    print("start", frame_counter)
    wait(3)
    print("end", frame_counter)
}
// expect: start 1
// expect: bell 1
// expect: bell 3
// expect: end 4
// expect: start 5
// expect: bell 5
