// Registers 3 to 7. Writing the act does nothing until `in_level` is 0.
fn show_level(when: text) { print("{frame_counter} {when}: {r4}-{r3} after {r6}-{r5}, in {r7}") }

on act_init {
    show_level("init")
    if act == 2 {
        wait(1)
        show_level("waited")
    }
}

on update {
    if frame_counter == 0 { r3 = 2 }
    show_level("update")
    if frame_counter == 1 { InLevel = 0 }
    if frame_counter == 4 { Func_Set_Level(0, 0) }
}
