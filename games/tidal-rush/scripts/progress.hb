// The order of the acts, and what the game remembers from one to the next.

const TITLE_ZONE = 0
const RACE_ZONE = 3
const ENDING_ZONE = 4
const SAVE_SLOT = 0
const STARTING_LIVES = 3

struct Stage { zone: int, act: int, name: text, motto: text }

const STAGES = [
    Stage { zone: 1, act: 0, name: "CORAL COAST 1", motto: "THE TIDE IS TURNING" },
    Stage { zone: 1, act: 1, name: "CORAL COAST 2", motto: "STOP, THIEF!" },
    Stage { zone: 2, act: 0, name: "DYNAMO WORKS 1", motto: "MIND THE BEAT" },
    Stage { zone: 2, act: 1, name: "DYNAMO WORKS 2", motto: "ANCHORS AWAY" },
]

// A plain `var` outlasts a level, and `save_game` stores it.
var lives = STARTING_LIVES
var score = 0
var time_trial = false
var save_on_arrival = false

// A `profile var` is stored whenever it changes. These are in frames, and 0 until an act is cleared.
profile var best_times: [int; 4]

// This level's place in STAGES, or -1.
fn stage_number() -> int {
    for i in 0..len(STAGES) {
        if STAGES[i].zone == zone && STAGES[i].act == act { return i }
    }
    return -1
}

fn new_game(stage: int, trial: bool) {
    lives = STARTING_LIVES
    score = 0
    time_trial = trial
    go_to(STAGES[stage].zone, STAGES[stage].act)
}

fn go_to(new_zone: int, new_act: int) {
    forget_checkpoint()
    set_level(new_zone, new_act)
}

fn go_to_next_stage() {
    var next = stage_number() + 1
    if time_trial {
        go_to(TITLE_ZONE, 0)
    } else if next == len(STAGES) {
        go_to(ENDING_ZONE, 0)
    } else {
        save_on_arrival = true
        go_to(STAGES[next].zone, STAGES[next].act)
    }
}

// A save holds the level that it was made in, so it is made once the next act has loaded.
on act_init {
    if save_on_arrival {
        save_on_arrival = false
        save_game(SAVE_SLOT)
    }
}

// Keeps the time if it is this act's best, and says whether it was.
fn record_time(frames: int) -> bool {
    var stage = stage_number()
    if best_times[stage] != 0 && best_times[stage] <= frames { return false }
    best_times[stage] = frames
    return true
}

fn time_text(frames: int) -> text {
    return "{frames / 3600}:{frames / 60 % 60:02}.{frames % 60 * 100 / 60:02}"
}
