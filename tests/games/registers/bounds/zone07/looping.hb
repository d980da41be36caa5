// Registers 39 to 46. Screen 0 loops on X and screen 1 on Y. The viewport plus the offset never jumps.
on act_init {
    set_player_target_bounds(0, 512, 0, 1024, 1024, at_once: true)
    set_player_target_bounds(1, 0, 256, 2048, 640, at_once: true)
    x_loop_active[0] = 1
    y_loop_active[1] = 1
    place(0, 1000, 500, 10, 0)
    place(1, 1000, 280, 0, -10)
}

on draw {
    show(0)
    show(1)
    print("offsets {r43} {r44} {r45} {r46}")
}
