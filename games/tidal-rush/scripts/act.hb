// How an act begins and ends. Each act's map has one Start and one Bell.

// A `temp var` goes back to its starting value whenever a level loads.
temp var clock = 0
temp var playing = false

// Where a lost life starts again. Reloading the act must not clear it, so it is not `temp`.
struct Checkpoint { reached: bool, x: float, y: float, clock: int }
var checkpoint: Checkpoint

fn forget_checkpoint() {
    checkpoint.reached = false
}

on update {
    if playing { clock += 1 }
}

object Start {
    visible = false

    // The level stands still for as long as an `act_init` handler waits.
    on act_init {
        spawn(Hud, 0, 0)
        if zone == RACE_ZONE { start_race(x, y) } else { start_act() }
        playing = true
    }

    script start_act() {
        if checkpoint.reached {
            clock = checkpoint.clock
            spawn(Hero, checkpoint.x, checkpoint.y)
        } else {
            spawn(Hero, x, y)
        }
        print("Started {STAGES[stage_number()].name} at {time_text(clock)}, lives: {lives}")
        snap_camera(0)
        show_title_card()
    }
}

object Beacon {
    sprite = "beacon"
    active_range = 64
    var is_lit = false

    on touch(hero: Hero) {
        if is_lit { return }
        is_lit = true
        animate(self, "lit")
        play_sound("checkpoint")
        checkpoint = Checkpoint { reached: true, x: x, y: y - 20, clock: clock }
    }
}

object Bell {
    sprite = "bell"
    active_range = 256

    // The box is far taller than the bell, so that nobody can jump over the finish.
    width = 16
    height = 2000

    on touch(hero: Hero) {
        if !playing { return }
        playing = false
        animate(self, "ring")
        play_sound("goal")
        fade_out_music(40)
        for runner in all(Hero) { runner.controlled = false }
        hero.won = true
        var half = screen_active_width / 2
        set_player_target_bounds(hero.player, int(x) - half, 0, int(x) + half, map_height())
        wait(70)
        play_music("clear", looping: false)
        if zone == RACE_ZONE { end_race(hero) } else { end_act(hero) }
    }
}

script end_act(hero: Hero) {
    print("Cleared {STAGES[stage_number()].name} in {time_text(clock)} with {hero.shells} shells")
    spawn(Results, 0, 0, is_record: record_time(clock)).count_up(hero.shells)
    fade_out()
    go_to_next_stage()
}

script lose_life() {
    playing = false
    fade_out_music(60)
    wait(90)
    lives -= 1
    if lives > 0 {
        fade_out()
        set_level(zone, act)
        return
    }
    print("Game over")
    play_music("game_over", looping: false)
    spawn(Banner, 0, 0, words: "GAME OVER")
    wait(330)
    fade_out()
    go_to(TITLE_ZONE, 0)
}
