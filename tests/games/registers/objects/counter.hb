// Counts its updates, and the turns of its script.
object Counter {
    var updates = 0
    var turns = 0

    on setup { start count_turns() }
    on update { updates += 1 }

    script count_turns() {
        loop {
            turns += 1
            wait(1)
        }
    }
}

status object Panel {
    var updates = 0
    on update { updates += 1 }
}

fn show_counts() {
    var line = "{first(Panel).updates}:"
    for counter in all(Counter) {
        assert(counter.turns == counter.updates)
        line = "{line} {counter.updates}"
    }
    print(line)
}
