// Register 2. Bits 28 to 31 freeze by flag, bit 3 all but status objects, and the rest no object.
const FREEZES = [1 << 28, 1 << 29, 1 << 30, 1 << 31, 8, 0x0FFFFFF7, 0]

on act_init {
    spawn(Panel, 0, 0)
    spawn(Counter, 0, 0, flags: 0x0FFFFFFF)
    for bit in 28..32 { spawn(Counter, 0, 0, flags: 1 << bit) }
}

on update {
    freeze_objects = FREEZES[frame_counter]
    assert(r2 == FREEZES[frame_counter])
}

on draw { show_counts() }
