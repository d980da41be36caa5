// frames: 6
var ticker: script

script tick() {
    loop {
        print("tick")
        if frame_counter == 101 { stop(ticker) }
        print("tock")
        wait(2)
    }
}

on update {
    if frame_counter == 0 { ticker = start tick() }
    if frame_counter == 1 { frame_counter = 100 }
    if frame_counter >= 101 { print(running(ticker)) }
}
// expect: tick
// expect: tock
// expect: true
// expect: tick
// expect: false
// expect: false
// expect: false
