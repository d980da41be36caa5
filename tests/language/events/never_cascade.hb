// frames: 5
var name = "a"

on update { if frame_counter == 0 { R2 = 1 } }
on changed(R2) {
    print("user", frame_counter)
    reg_set(0x4070, 1)
    name = lower("A")
}
on changed(0x4070) {
    print("story", frame_counter)
    name += "b"
}
on changed(name) { print(name, frame_counter) }
// expect: user 1
// expect: story 2
// expect: ab 3
