// Register 51. A short palette is filled in from the first, and so is one that the def leaves out.
on act_init {
    show_colours()
    Func_Switch_Palette(1)
    show_colours()
    set_colour(1, 0xABCDEF, palette: 7)
    switch_palette(7)
    show_colours()
    switch_palette(0)
    rotate_colours(0, 2)
    show_colours()
    print("{palette_colour(1, underwater: true):06x}")
    switch_palette(8)
}
