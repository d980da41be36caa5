// frames: 2
on act_init { print(reg_get(0x4000), reg_get(0x401F), reg_get(0x4020), reg_get(0x416F), levels_entered) }

on update {
    for id in [0x4000, 0x401F, 0x4020, 0x416F] { reg_set(id, 9) }
    set_level(0, 0)
}
// expect: 0 0 0 0 1
// expect: 0 0 9 9 2
