// Acts 6 to 8: the cycle, the clock and keys.

on act_init {
    if act == 6 {
        cycle_delay = 2
        ego_dir = 3
    }
    if act == 7 {
        cycle_delay = 100
        clock_seconds = 58
        clock_minutes = 59
        clock_hours = 23
    }
    if act == 8 { cycle_delay = 3 }
}

on cycle {
    if act == 6 { print("frame {frame_counter}: ego at {ego.x:.1}, new {room_is_new}") }
    if act == 8 { print("key {key_pressed}") }
}

on changed(clock_seconds) {
    if act == 7 { print("frame {frame_counter}: {clock_days} {clock_hours}:{clock_minutes}:{clock_seconds}") }
}
