fn show_colours() {
    print("{curr_palette}: {palette_colour(0):06x} {palette_colour(1):06x} {palette_colour(2):06x}")
}
