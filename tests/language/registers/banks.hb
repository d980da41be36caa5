on update {
    R2 = 0x80000000
    reg_set(U0 + 3, 7)
    R3 += 1
    print(R2, reg_get(U3), U3 - U0) // expect: -2147483648 8 3
    v200 = 257
    f200 = true
    print(v200, reg_get(V200), f200, reg_get(F200)) // expect: 1 1 true 1
    reg_set(0x4070, -1)
    var id = 0x4070
    reg_add(id, 3)
    reg_get(id) += 1
    print(reg_get(0x4070), r100, r4, reg_get(3)) // expect: 3 0 0 0
    reg_set_bit(2, 31)
    print(freeze_objects, reg_test_bit(2, 31)) // expect: 2147483648 true
    for screen in 0..2 { bg_offset_x[screen] += 5 + screen }
    print(bg_offset_x) // expect: [5, 6]
}
