// The script's viewport is kept as it is, so the background needs no offset.
on act_init {
    set_player_target_bounds(0, 0, 0, 512, 1024)
    x_loop_active[0] = 1
}

on update { vpxr[0] = 300 * frame_counter }
on draw { print("{vpxr[0]} {bg_offset_x[0]}") }
