// frames: 4
var lines = ["one", "two"]

script recite(items: [text]) {
    for i in 0..len(items) {
        wait(1)
        print(items[i])
    }
}

script twice() { recite(lines) }

on act_init {
    start recite(lines)
    start twice()
}

on update { if frame_counter == 1 { lines[1] = "changed" } }
// expect: one
// expect: one
// expect: two
// expect: two
