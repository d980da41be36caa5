// A level resets registers 2 and 17 to 54, and leaves the screen mode and the frame counter.
on act_init {
    print("{r2} {r19} {r22} {r23} {r28} {r31} {r38} {r39} {r42} {r43} {r46} {r47} {r50} {r51} {r52} {r53} {r54}")
    print("{screen_mode} {frame_counter}")
    for id in 17..55 {
        if id != 51 { reg_set(id, 33) }
    }
    freeze_objects = 11
    switch_palette(1)
    set_screen_mode(2)
    in_level = 0
}
