// A status object steps the game: 3 lets three more frames run.
status object Stepper {
    on key_pressed { game_paused = 3 }
}

on act_init { pause_game(spawn(Stepper, 0, 0)) }
on update { print("update {frame_counter}") }
