// Acts 12 to 16: what describes the machine, faults, ego's view and restarting.

var visits = 0
profile var restarts = 0

on act_init {
    if act == 12 {
        print(free_memory, computer_type, max_input_length, video_mode, sound_on, sound_volume)
        joystick_sensitivity = 60
    }
    if act == 13 { start change_views() }
    if act == 14 { start divide(0) }
    if act == 15 {
        visits = 5
        R1 = 5
        add_item(1)
        restarts += 1
        restart_game()
    }
    if act == 16 {
        ego_view_no = 3
        video_mode = 0
    }
}

on changed(ego_dir) {
    if act == 12 { print("frame {frame_counter}: heading {ego_dir}") }
}

script change_views() {
    ego.sprite = "first"
    wait(1)
    print(ego_view_no)
    ego_view_no = 9
    ego_hidden = true
    wait(1)
    print(ego.sprite == find_sprite("second"), ego.visible)
}

script divide(by: int) { print(1 / by) }

on error {
    assert(act == 14, "a script failed")
    print("error {error_code} on line {error_information}")
}

on cycle {
    if game_restarted { print("restarted in act {act}: {visits} {R1} {item_count()} {restarts}") }
}
