// A fade waits as long as it takes, and goes on in a pause if the pause handler began it.
script dim() {
    fade_out(2)
    fade_in(3)
    game_paused = 0
}

on act_init { pause_game(dim) }
on draw { print("{round(fade_amount() * 255)} {fading()}") }
