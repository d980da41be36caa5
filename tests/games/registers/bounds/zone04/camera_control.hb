// A player's camera holds its viewport until the flag is cleared.
on act_init { place(1, 1000, 500) }

on update {
    if frame_counter == 1 { vpxr[1] = 836 }
    if frame_counter == 2 {
        set_camera_follows(1, false)
        vpxr[1] = -7
    }
    if frame_counter == 3 {
        set_camera_follows(1, true)
        snap_camera(1)
        set_camera_look(1, 0, 10)
    }
    if frame_counter >= 3 { settle_camera(1, 6) }
}

on draw { show(1) }
