// Registers 1 and 17 to 22. With no player, a viewport keeps any value.
on update {
    if frame_counter == 0 {
        r19 = -50
        r20 = 9000
        r21 = 7
        r22 = 8
    }
    if frame_counter == 1 { set_screen_mode(2) }
    if frame_counter == 2 { mainvpx = 5 }
    print("update {curr_screen}: {mainvpx}, {mainvpy}")
}

on draw { print("draw {r1}: {r17}, {r18}") }
