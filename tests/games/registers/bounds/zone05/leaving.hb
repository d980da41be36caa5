// Each side holds the player's box until its flag is set. The camera never leaves.
on act_init {
    place(0, 5, 5, -30, -30)
    place(1, 2040, 1020, 30, 30)
}

on update {
    if frame_counter == 1 {
        assert(at_bound(0, Side.Left) && at_bound(1, Side.Down) && !at_bound(0, Side.Right))
        set_may_leave(0, Side.Left)
        set_may_leave(1, Side.Down)
    }
    if frame_counter == 2 {
        set_may_leave(0, Side.Up)
        set_may_leave(1, Side.Right)
    }
}

on draw {
    show(0)
    show(1)
}
