// Registers 56 to 244, and 255.
on act_init {
    for id in 56..256 {
        if id < 245 || id == 255 {
            reg_set(id, 7)
            assert(reg_get(id) == 0)
        }
    }
    print("all read 0")
}
