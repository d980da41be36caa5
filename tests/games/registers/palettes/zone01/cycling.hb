// Bit 0 of register 2 holds a cycle and an animation where they are.
on act_init { animate_colour(2, [0xAA, 0xBB, 0xCC], 1) }

on update {
    freeze_objects = if frame_counter == 3 || frame_counter == 4 { 1 } else { 2 }
    if frame_counter == 7 { stop_colours() }
}

on draw { show_colours() }
