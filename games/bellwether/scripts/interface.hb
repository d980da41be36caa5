// The stock interface, on parchment and with speech in bubbles.

const BUBBLE_WIDTH = 190

status object Parchment: Interface {
    panel_colour = 0xF8ECC8
    edge_colour = 0xA87040
    text_colour = 0x48302C
    highlight_colour = 0xB03830
    shadow_colour = 0x38202C

    fn line_reply(unknown_word: text) -> text {
        if unknown_word != "" { return "You don't need the word \"{unknown_word}\". Try HELP or HINT." }
        return "Nothing comes of that. Try HINT."
    }

    // The bubble goes under a speaker who is too near the top for it.
    fn draw_speech(who: Actor) {
        var across = text_width(who.speech, text_font, BUBBLE_WIDTH) + 12
        var tall = text_height(who.speech, text_font, BUBBLE_WIDTH) + 8
        var tip_x = int(who.x) - vpxr[0]
        var feet = int(who.y) - vpyr[0]
        var is_above = feet - 38 - tall > top_margin()
        var top = if is_above { feet - 38 - tall } else { feet + 8 }
        var left = clamp(tip_x - across / 2, 3, screen_actual_width - across - 3)
        draw_panel(left, top, across, tall)
        for step in 0..6 {
            var line = if is_above { top + tall - 2 + step } else { top + 1 - step }
            draw_rect(tip_x - 6 + step, line, 13 - 2 * step, 1, shadow_colour)
            draw_rect(tip_x - 5 + step, line, 11 - 2 * step - step / 5, 1, panel_colour)
        }
        draw_label(who.speech, left + 6, top + 4, text_colour, wrap: BUBBLE_WIDTH)
    }

    // On the title screen the options stand over the picture, with no panel.
    fn draw_choices() {
        if act != TITLE {
            super.draw_choices()
            return
        }
        for index in 0..option_count {
            var foot = option_top(index + 1)
            var label = if index == selection { "▶ {options[index]} ◀" } else { options[index] }
            draw_caption(label, 210, foot, if index == selection { 0xFFE060 } else { 0xFFFFFF }, 200)
        }
    }
}

on setup { set_interface(spawn(Parchment, 0, 0)) }
