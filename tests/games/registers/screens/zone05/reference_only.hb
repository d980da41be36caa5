on act_init {
    var id = frame_counter
    reg_set(id, 2)
}
