on act_init { switch_palette(1, frames: 2) }
on draw { show_colours() }
