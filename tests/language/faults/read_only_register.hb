on update {
    var id = 0
    reg_set(id, 2) // expect fault: set_screen_mode
}
