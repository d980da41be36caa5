// The stock interface, in this game's colours and with Pim's own replies.

status object Lamplight: Interface {
    panel_colour = 0x241C3C
    edge_colour = 0xB08858
    text_colour = 0xF0E4D0

    fn stock_reply(verb: Verb, target: Hotspot) -> text {
        if verb == Verb.Take && !(target is Item) { return "It's happier where it is." }
        if verb == Verb.Use { return "That wasn't covered in my training." }
        if verb == Verb.Talk { return "It's been a long night, but not that long." }
        if verb == Verb.UseItem { return "Inventive. Useless, but inventive." }
        return super.stock_reply(verb, target)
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
            draw_caption(label, 330, foot, if index == selection { highlight_colour } else { text_colour }, 200)
        }
    }
}

on setup { set_interface(spawn(Lamplight, 0, 0)) }
