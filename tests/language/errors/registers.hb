on update {
    screen_mode = 2 // expect error: use `set_screen_mode(mode)`
    reg_set(51, 1) // expect error: use `switch_palette(id)`
    r9 += 1 // expect error: use `set_curr_player(n)`
    print(R256) // expect error: `user_registers`
    print(reg_get(0x4170)) // expect error: `story_variables`
    print(reg_get(256)) // expect error: no register
    U2 = 1 // expect error: register's ID
}
