// The stock interface is three kinds, each extending the last. This one has its colours, and the
// pieces that everything is drawn from.

/// The look of the stock interface. Colours are `0xRRGGBB`.
status object Panels {
    persistent = true

    /// The font of all its text, or `none` for the built-in one.
    var text_font: font
    /// The inside of windows and bars.
    var panel_colour = 0x1E2238
    /// Their borders.
    var edge_colour = 0x8C96C8
    /// Ordinary text.
    var text_colour = 0xF0ECE0
    /// What is chosen, or under the pointer.
    var highlight_colour = 0xFFD068
    /// Outlines and shadows.
    var shadow_colour = 0x0A0A14

    /// The pointer's X on the screen. The mouse and the pad both move it.
    var cursor_x = screen_actual_width / 2.0
    /// Its Y.
    var cursor_y = screen_actual_height / 2.0

    /// Text that is less important.
    fn dim_colour() -> int { return mix_colours(text_colour, panel_colour, 0.4) }

    /// The height of a line of text.
    fn line_height() -> int { return text_height("A", text_font) }

    /// Whether the pointer is in a box.
    fn points_at(left: int, top: int, across: int, tall: int) -> bool {
        return cursor_x >= left && cursor_x < left + across && cursor_y >= top && cursor_y < top + tall
    }

    /// Draws a window's frame and inside.
    fn draw_panel(left: int, top: int, across: int, tall: int) {
        draw_rounded(left + 2, top + 3, across, tall, shadow_colour, 0.45)
        draw_rounded(left - 1, top - 1, across + 2, tall + 2, shadow_colour)
        draw_rounded(left, top, across, tall, edge_colour)
        draw_rect(left + 1, top + 1, across - 2, tall - 2, mix_colours(edge_colour, shadow_colour, 0.65))
        draw_shaded(left + 2, top + 2, across - 4, tall - 4, panel_colour)
    }

    /// Draws a button, or with `is_sunken` a slot.
    fn draw_button(left: int, top: int, across: int, tall: int, is_sunken: bool, is_lit: bool) {
        var inside = mix_colours(panel_colour, edge_colour, 0.2)
        if is_sunken { inside = mix_colours(panel_colour, shadow_colour, 0.45) }
        var light = mix_colours(inside, edge_colour, 0.4)
        var dark = mix_colours(inside, shadow_colour, 0.6)
        draw_rounded(left, top, across, tall, if is_lit { highlight_colour } else if is_sunken { light } else { dark })
        if !is_lit { draw_rounded(left, top, across, tall - 1, if is_sunken { dark } else { light }) }
        draw_rect(left + 1, top + 1, across - 2, tall - 2, inside)
    }

    /// Draws text on a panel.
    fn draw_label(words: text, left: int, top: int, colour: int, align: Align = Align.Left, wrap: int = 0) {
        var shade = mix_colours(panel_colour, shadow_colour, if is_light(panel_colour) { 0.1 } else { 0.8 })
        draw_text(words, left, top, colour, align, text_font, width: wrap, shadow: shade)
    }

    /// Draws outlined text over the room, with its foot at a point, or as near as keeps it on the screen.
    fn draw_caption(words: text, middle: float, foot: float, colour: int, wrap: int) {
        var half = text_width(words, text_font, wrap) / 2 + 3
        var tall = text_height(words, text_font, wrap)
        var top = clamp(int(foot) - tall, top_margin() + 2, screen_actual_height - tall - 2)
        var centre = clamp(int(middle), half, screen_actual_width - half)
        draw_text(words, centre, top, colour, Align.Centre, text_font, width: wrap, outline: shadow_colour)
    }

    /// The height of what covers the top of the screen. The view allows for it.
    fn top_margin() -> int { return 0 }

    /// The same for the bottom.
    fn bottom_margin() -> int { return 0 }

    // A small triangle with its tip at a point, pointing along one axis.
    fn draw_arrow(tip_x: int, tip_y: int, dx: int, dy: int, colour: int) {
        for row in 0..4 {
            var spread_x = row * abs(dy)
            var spread_y = row * abs(dx)
            var left = tip_x - dx * row - spread_x
            draw_rect(left, tip_y - dy * row - spread_y, 2 * spread_x + 1, 2 * spread_y + 1, colour)
        }
    }

    fn draw_rounded(left: int, top: int, across: int, tall: int, colour: int, share: float = 1.0) {
        draw_rect(left + 1, top, across - 2, 1, colour, share)
        draw_rect(left, top + 1, across, tall - 2, colour, share)
        draw_rect(left + 1, top + tall - 1, across - 2, 1, colour, share)
    }

    // Lighter at the top, in bands.
    fn draw_shaded(left: int, top: int, across: int, tall: int, colour: int) {
        const BANDS = 5
        for band in 0..BANDS {
            var from = tall * band / BANDS
            var shade = mix_colours(colour, edge_colour, (BANDS - 1 - band) * 0.03)
            draw_rect(left, top + from, across, tall * (band + 1) / BANDS - from, shade)
        }
    }

    fn is_light(colour: int) -> bool { return (colour >> 8 & 0xFF) > 0x80 }
}
