// With no handler nothing but `draw` runs again, whatever the frame skip.
on update {
    print("update")
    frame_skip = 5
    game_paused = 1
}

on key_pressed { game_paused = 0 }
on draw { print("draw {frame_counter}") }
