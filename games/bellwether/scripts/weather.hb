// The light and the small life of each room. All of it is painted from the time, so none of it is state.

const WOOD_LAYERS = ["grass", "long grass", "path", "water", "flowers"]

on act_init {
    if act == TITLE { return }
    spawn(Air, 0, 0, priority: 2)
    if act == WOOD {
        for layer in WOOD_LAYERS { set_layer_tint(layer, 0xD0E0E0) }
    }
}

object Air {
    on draw {
        if act == WOOD {
            draw_rect(0, 0, 320, 176, 0x102850, 0.17)
            draw_sunbeams()
        } else if act == FAIRGROUND {
            draw_rect(0, 0, 320, 176, 0xC84828, 0.2)
            draw_confetti()
        } else {
            draw_butterflies()
        }
    }

    fn draw_sunbeams() {
        for beam in 0..4 {
            var strength = 0.11 + 0.04 * sin(frame_counter / 50.0 + beam * 2)
            for line in 0..70 {
                draw_rect(20 + beam * 66 + line, line * 2, 12 + beam % 2 * 12, 2, 0xFFF8B0, strength * (1.4 - line / 50.0))
            }
        }
    }

    fn draw_confetti() {
        const COLOURS = [0xFF6060, 0xFFE060, 0x70B8FF, 0xFFFFFF]
        for bit in 0..40 {
            var drift = 6 * sin(frame_counter / 20.0 + bit)
            draw_rect(bit * 83 % 320 + drift, (bit * bit * 7 + frame_counter / 2) % 176, 2, 1 + bit % 2, COLOURS[bit % 4])
        }
    }

    fn draw_butterflies() {
        for one in 0..2 {
            var time = frame_counter / 170.0 + one * 3 + act
            var at_x = 160 + 130 * sin(time)
            var at_y = 110 + 40 * sin(time * 1.7) + 3 * sin(time * 19)
            var span = 1 + frame_counter / 5 % 2
            var colour = if one == 0 { 0xFFFFFF } else { 0xFFE060 }
            draw_rect(at_x - span, at_y - 1, span, 2, colour)
            draw_rect(at_x + 1, at_y - 1, span, 2, colour)
            draw_rect(at_x, at_y, 1, 2, 0x403040)
        }
    }
}
