// Acts 9 to 11: windows, the inventory and the status line.

var cycles = 0

on cycle {
    cycles += 1
    if act == 9 && room_is_new {
        window_close_time = 1
        message("This closes by itself.")
        print("frame {frame_counter}: time {window_close_time}, {cycles} cycle, still new {room_is_new}")
        message("This waits for a key.")
        print("frame {frame_counter}: {cycles} cycle")
        windows_stay_open = true
        message("This holds nothing up.")
        wait(10)
        print("frame {frame_counter}: open {interface.shows_window}")
    }
}

on act_init {
    if act == 10 {
        for item in [4, 8, 15] { add_item(item) }
        start pick()
    }
    if act == 11 {
        score = 12
        max_score = 250
        start message("A window fits its text, and wraps what is too long for a line.", "Notice")
    }
}

script pick() {
    print(show_inventory(), selected_inventory_item)
    inventory_picks = true
    print(show_inventory(), selected_inventory_item)
    print(show_inventory(), selected_inventory_item)
}
