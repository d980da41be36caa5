// Register 253. Only the handler runs, and the frame counter stands still.
script hold() {
    print("paused {game_paused} at {frame_counter}")
    wait(2)
    game_paused = 0
}

script tick() {
    loop {
        print("tick")
        wait(1)
    }
}

on act_init { start tick() }

on update {
    print("update {frame_counter}")
    if frame_counter == 0 { pause_game(hold) }
}
