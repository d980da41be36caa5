// Registers 0 and 11 to 16. With no map a tile is 16 pixels, and act 1's are 8.
fn show_sizes() {
    print("mode {r0}, tiles {r11}x{r12}, active {r13}x{r14}, actual {r15}x{r16}")
}

on setup { show_sizes() }

on update {
    if frame_counter == 0 { Func_Set_ScreenMode(2) }
    if frame_counter == 2 { set_screen_mode(0) }
    show_sizes()
    if frame_counter == 0 { set_level(0, 1) }
}
