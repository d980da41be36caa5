// frames: 3
fn bump() { reg_add(0x8000, 65537) }

script run(times: int) {
    print(reg_get(0x8000))
    for i in 0..times { bump() }
    wait(1)
    print(reg_get(0x8000))
}

on act_init {
    start run(2)
    start run(5)
}
// expect: 0
// expect: 0
// expect: 2
// expect: 5
