// The view is 424 wide. An object with a range runs only near a screen that is shown.
on act_init {
    spawn(Panel, 9000, 0, active_range: 1)
    spawn(Counter, 9000, 0)
    spawn(Counter, 434, 0, active_range: 10)
    spawn(Counter, 435, 0, active_range: 10)
    spawn(Counter, 5000, 0, active_range: 10)
    vpxr[1] = 4900
}

on update {
    if frame_counter == 1 { vpxr[0] = 1 }
    if frame_counter == 2 { set_screen_mode(2) }
}

on draw { if curr_screen == 0 { show_counts() } }
