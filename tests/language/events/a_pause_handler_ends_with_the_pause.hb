// frames: 9
// input: 1 start
// input: 3 start
// input: 6 start
script menu() {
    loop {
        print("menu")
        if pressed(Button::Start) { game_paused = 0 }
        wait(1)
    }
}

on key_pressed { pause_game(menu) }
on update { print(text(frame_counter)) }
// expect: 0
// expect: 1
// expect: menu
// expect: menu
// expect: 2
// expect: 3
// expect: 4
// expect: menu
// expect: menu
