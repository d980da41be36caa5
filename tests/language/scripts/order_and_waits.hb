// frames: 6
script count(name: text, frames: int) -> int {
    wait(frames)
    print(name, frame_counter)
    return frames
}

script main() {
    print("main", frame_counter)
    start count("child", 0)
    var total = 1 + count("first", 2) + count("second", 1)
    print("total", total)
}

on act_init {
    start main()
    start count("other", 2)
    print("init")
}
// expect: init
// expect: main 0
// expect: child 0
// expect: first 2
// expect: other 2
// expect: second 3
// expect: total 4
