// Register 9. Players update first, and a change made in one's turn ends with it.
object Named {
    var name = ""

    on update {
        print("{name} {curr_player}")
        if name == "first" { Func_Set_CurrPlayer(1) }
    }
}

on act_init {
    spawn(Named, 0, 0, name: "other")
    set_player(1, spawn(Named, 0, 0, name: "second"))
    set_player(0, spawn(Named, 0, 0, name: "first"))
}

on update {
    if frame_counter == 1 { set_curr_player(1) }
    print("game {r9}")
}
