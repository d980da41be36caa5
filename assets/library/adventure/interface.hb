// The parts of the stock interface that stay: the pointer, the verb bar, and the two lines.

const BAR_HEIGHT = 40
const BAR_VERBS = [Verb.Look, Verb.Take, Verb.Use, Verb.Talk]
const VERB_WIDTH = 52
const VERB_HEIGHT = 17
const SLOT_SIZE = 32
// The arrows that turn the inventory's pages stand on either side of its slots.
const ARROW_WIDTH = 11
const SLOTS_LEFT = 2 * VERB_WIDTH + 7 + ARROW_WIDTH
const FASTEST_POINTER = 4.0

/// The stock interface. Extend it, override what you like, and pass one to `set_interface`.
status object Interface: Dialogs {
    /// The verb that the player has chosen, or `Verb.Walk` for none.
    var chosen_verb = Verb.Walk
    /// The item that the player is about to use on something, or -1.
    var item_in_hand = -1
    /// What the pointer is over, or `none`.
    var hovered: Object
    /// What has been typed so far.
    var typed_line = ""

    var first_slot = 0
    var pointer_speed = 0.0
    var last_visited = 0
    var replies_given = 0
    // What was last clicked on, and in what words.
    var clicked: Object
    var clicked_sentence = ""

    /// The words for a verb.
    fn verb_name(verb: Verb) -> text {
        const NAMES = ["Go to", "Look at", "Pick up", "Use", "Talk to", "Use"]
        return NAMES[verb as int]
    }

    /// What ego says when a hot-spot has no answer to a verb.
    fn stock_reply(verb: Verb, target: Hotspot) -> text {
        const REPLIES = [
            ["", ""],
            ["Nothing special about it.", "I see nothing unusual."],
            ["I can't pick that up.", "That had better stay where it is."],
            ["I don't see how.", "That does nothing."],
            ["No answer.", "It has nothing to say."],
            ["That doesn't work.", "Those don't go together."],
        ]
        if verb == Verb.Take && target is Item { return "I have it already." }
        replies_given += 1
        return REPLIES[verb as int][(replies_given + 1) % 2]
    }

    /// The answer to a typed line that nothing matched. An empty one is not shown.
    fn line_reply(unknown_word: text) -> text {
        return if unknown_word != "" { "I don't know the word \"{unknown_word}\"." } else { "You can't do that here." }
    }

    fn shows_bar() -> bool { return point_and_click && !interface_hidden }
    fn shows_status() -> bool { return (shows_status_line || max_score > 0) && !interface_hidden }
    fn shows_input() -> bool { return shows_input_line && !interface_hidden }
    fn bar_top() -> int { return screen_actual_height - bottom_margin() }
    fn slot_count() -> int { return max(1, (screen_actual_width - SLOTS_LEFT - ARROW_WIDTH) / (SLOT_SIZE + 2)) }
    fn slot_left(slot: int) -> int { return SLOTS_LEFT + slot * (SLOT_SIZE + 2) }
    fn verb_left(index: int) -> int { return 3 + index % 2 * (VERB_WIDTH + 1) }
    fn verb_top(index: int) -> int { return bar_top() + 4 + index / 2 * VERB_HEIGHT }

    /// The status line's height, if it shows.
    fn top_margin() -> int { return if shows_status() { line_height() + 1 } else { 0 } }

    /// The height of the verb bar and the input line, if they show.
    fn bottom_margin() -> int {
        return (if shows_bar() { BAR_HEIGHT } else { 0 }) + (if shows_input() { line_height() + 1 } else { 0 })
    }

    fn close_all() {
        super.close_all()
        put_away()
        hovered = none
    }

    fn put_away() {
        chosen_verb = Verb.Walk
        item_in_hand = -1
    }

    fn reveal_item(index: int) { first_slot = max(first_slot, index + 1 - slot_count()) }

    /// Runs at the start of every frame.
    fn read_input() {
        if pointer_moved() {
            cursor_x = pointer_x()
            cursor_y = pointer_y()
        }
        hovered = none
        var was_in_menu = is_choosing || shows_inventory
        var was_taken = read_dialogs()
        // Typing on through a window or speech loses no letter.
        var is_typing = !was_taken || !was_in_menu && (len(typed()) > 1 || upper(typed()) != lower(typed()))
        if shows_input() && !in_cutscene() && is_typing { read_input_line() }
        if was_taken || !has_control() { return }

        if item_in_hand != -1 && !has_item(item_in_hand) { put_away() }
        if tapped(Button.Select) || pressed(Key.Tab) {
            if item_count() > 0 || inventory_picks || shows_input() { open_inventory() }
        } else if point_and_click || pressed(Key.MouseLeft) || pressed(Key.MouseRight) {
            read_pointer()
        }
    }

    /// Takes the frame's typing.
    fn read_input_line() {
        var letters = typed()
        for at in 0..len(letters) {
            var letter = char_at(letters, at)
            if letter == "\n" {
                if trim(typed_line) != "" {
                    enter_line(typed_line)
                    notice_left = 0
                } else if has_control() {
                    talk_ahead()
                }
                typed_line = ""
            } else if code(letter) == 8 {
                typed_line = slice(typed_line, 0, max(0, len(typed_line) - 1))
            } else if letters == " " && typed_line == "" {
                if has_control() { talk_ahead() }
            } else if len(typed_line) < max_input_length && (typed_line != "" || letter != " ") {
                typed_line = "{typed_line}{letter}"
            }
        }
        if pressed(Key.Escape) { typed_line = "" }
    }

    /// Finds what the pointer is over, and acts on a click.
    fn read_pointer() {
        var acts = pressed(Key.MouseLeft)
        var looks = pressed(Key.MouseRight)
        if point_and_click {
            read_pad_pointer()
            acts = acts || tapped(Button.A)
            looks = looks || tapped(Button.B)
        }
        var is_on_bar = shows_bar() && cursor_y >= bar_top()
        hovered = if is_on_bar { item_under_pointer() } else { spot_under(cursor_x + vpxr[0], cursor_y + vpyr[0], ego) }
        if looks {
            if hovered is Hotspot && item_in_hand == -1 {
                chosen_verb = Verb.Look
                click_on(hovered)
            }
            put_away()
        } else if acts && hovered != none {
            click_on(hovered)
        } else if acts && is_on_bar {
            click_bar()
        } else if acts {
            put_away()
            send_ego(cursor_x + vpxr[0], cursor_y + vpyr[0])
        }
    }

    fn read_pad_pointer() {
        var dx = pad_axis(Button.Left, Button.Right)
        var dy = pad_axis(Button.Up, Button.Down)
        pointer_speed = if dx != 0 || dy != 0 { clamp(pointer_speed + 0.125, 1.0, FASTEST_POINTER) } else { 0.0 }
        var has_stick = stick_x(0) != 0 || stick_y(0) != 0
        var step_x = if has_stick { stick_x(0) * FASTEST_POINTER } else { dx * pointer_speed }
        var step_y = if has_stick { stick_y(0) * FASTEST_POINTER } else { dy * pointer_speed }
        cursor_x = clamp(cursor_x + step_x, 0.0, screen_actual_width - 1.0)
        cursor_y = clamp(cursor_y + step_y, 0.0, screen_actual_height - 1.0)

        var turn = if pressed(Key.WheelUp) { -1 } else if pressed(Key.WheelDown) || tapped(Button.X) { 1 } else { 0 }
        if turn != 0 {
            const ORDER = [Verb.Walk, Verb.Look, Verb.Take, Verb.Use, Verb.Talk]
            item_in_hand = -1
            chosen_verb = ORDER[(chosen_verb as int + turn) % len(ORDER)]
        }
        if tapped(Button.Y) { visit_next_hotspot() }
    }

    // Puts the pointer on each hot-spot in view in turn.
    fn visit_next_hotspot() {
        for pass in 0..2 {
            var index = 0
            for spot in all(Hotspot) {
                index += 1
                var middle_x = (spot_left(spot) + spot_right(spot)) / 2
                var middle_y = (spot_top(spot) + spot_bottom(spot)) / 2
                var on_x = clamp(middle_x - vpxr[0], 1.0, screen_actual_width - 2.0)
                var on_y = clamp(middle_y - vpyr[0], 1.0, bar_top() - 2.0)
                if index > last_visited && spot_under(on_x + vpxr[0], on_y + vpyr[0], ego) == spot {
                    last_visited = index
                    cursor_x = on_x
                    cursor_y = on_y
                    return
                }
            }
            last_visited = 0
        }
    }

    fn item_under_pointer() -> Object {
        first_slot = clamp(first_slot, 0, max(0, item_count() - slot_count()))
        for slot in 0..min(slot_count(), item_count() - first_slot) {
            if points_at(slot_left(slot), bar_top() + 5, SLOT_SIZE, SLOT_SIZE) {
                return item_of(item_at(first_slot + slot))
            }
        }
        return none
    }

    /// Acts on a hot-spot or an item with the chosen verb, or with the item in hand.
    fn click_on(target: Object) {
        var item = item_in_hand
        var verb = verb_for(target)
        clicked = none
        clicked_sentence = sentence()
        clicked = target
        put_away()
        if target is Item {
            if item == target.number { return }
            if verb == Verb.Walk {
                item_in_hand = target.number
                return
            }
        }
        follow_ego()
        act_on(target, verb, item)
    }

    fn verb_for(target: Object) -> Verb {
        if item_in_hand != -1 { return Verb.UseItem }
        if chosen_verb != Verb.Walk || target == none || target is Item { return chosen_verb }
        return usual_verb(target)
    }

    /// Acts on a click in the verb bar that is not on an item.
    fn click_bar() {
        var was_chosen = chosen_verb
        if points_at(SLOTS_LEFT - ARROW_WIDTH, bar_top(), ARROW_WIDTH, BAR_HEIGHT) {
            first_slot = max(0, first_slot - slot_count())
        } else if points_at(slot_left(slot_count()), bar_top(), screen_actual_width, BAR_HEIGHT) {
            first_slot = min(first_slot + slot_count(), max(0, item_count() - slot_count()))
        } else {
            put_away()
        }
        for index in 0..len(BAR_VERBS) {
            if points_at(verb_left(index), verb_top(index), VERB_WIDTH, VERB_HEIGHT) && was_chosen != BAR_VERBS[index] {
                chosen_verb = BAR_VERBS[index]
            }
        }
    }

    on draw {
        if shows_bar() { draw_bar() }
        if shows_status() { draw_status_line() }
        if shows_input() { draw_input_line() }
        draw_on(Canvas.Picture)
        draw_dialogs()
        if shows_bar() && (has_control() || is_choosing || shows_inventory) { draw_pointer() }
    }

    /// Draws the verbs and the inventory's slots.
    fn draw_bar() {
        var top = bar_top()
        var is_live = has_control()
        draw_shaded(0, top, screen_actual_width, BAR_HEIGHT, panel_colour)
        draw_rect(0, top, screen_actual_width, 1, shadow_colour)
        draw_rect(0, top + 1, screen_actual_width, 1, edge_colour)
        for index in 0..len(BAR_VERBS) {
            var is_chosen = BAR_VERBS[index] == chosen_verb
            var is_lit = is_chosen || is_live && points_at(verb_left(index), verb_top(index), VERB_WIDTH, VERB_HEIGHT)
            draw_button(verb_left(index), verb_top(index), VERB_WIDTH, VERB_HEIGHT - 1, false, is_chosen)
            var line = verb_top(index) + (VERB_HEIGHT - line_height()) / 2
            var colour = if is_lit { highlight_colour } else { text_colour }
            draw_label(verb_name(BAR_VERBS[index]), verb_left(index) + VERB_WIDTH / 2, line, colour, Align.Centre)
        }
        var shown_from = clamp(first_slot, 0, max(0, item_count() - slot_count()))
        for slot in 0..slot_count() {
            var item = item_at(shown_from + slot)
            draw_button(slot_left(slot), top + 5, SLOT_SIZE, SLOT_SIZE, true, item != -1 && item == item_in_hand)
            if item != -1 { draw_item(item, slot_left(slot) + SLOT_SIZE / 2, top + 5 + SLOT_SIZE / 2) }
        }
        var faint = mix_colours(panel_colour, edge_colour, 0.25)
        var has_more = shown_from + slot_count() < item_count()
        draw_arrow(SLOTS_LEFT - 8, top + 21, -1, 0, if shown_from > 0 { highlight_colour } else { faint })
        draw_arrow(slot_left(slot_count()) + 5, top + 21, 1, 0, if has_more { highlight_colour } else { faint })
        if in_cutscene() { draw_rect(0, top, screen_actual_width, BAR_HEIGHT, shadow_colour, 0.6) }
    }

    /// Draws an item's sprite about a point, or the start of its name if it has none.
    fn draw_item(item: int, middle_x: int, middle_y: int) {
        var known = find_item(item)
        if known != none && known.sprite != none {
            draw_sprite(known.sprite, middle_x, middle_y, known.frame)
        } else {
            var short = if known != none { slice(item_name(item), 0, 4) } else { "{item}" }
            draw_label(short, middle_x, middle_y - line_height() / 2, text_colour, Align.Centre)
        }
    }

    /// What a click would do, in words.
    fn sentence() -> text {
        var target = hovered
        var is_on_the_way = running(stage.action) && !stage.is_acting && chosen_verb == Verb.Walk
        if is_on_the_way && target == clicked && item_in_hand == -1 { return clicked_sentence }
        var name = ""
        if alive(target) {
            if target is Hotspot { name = target.name }
        }
        if item_in_hand != -1 {
            var held_name = item_name(item_in_hand)
            return if name != "" && name != held_name { "Use {held_name} with {name}" } else { "" }
        }
        if name == "" { return if chosen_verb == Verb.Walk { "" } else { verb_name(chosen_verb) } }
        var verb = verb_for(target)
        return if target is Item && verb == Verb.Walk { name } else { "{verb_name(verb)} {name}" }
    }

    /// Draws the pointer, with the item in hand and the `sentence`.
    fn draw_pointer() {
        var at_x = int(cursor_x)
        var at_y = int(cursor_y)
        if item_in_hand != -1 { draw_item(item_in_hand, at_x + 12, at_y + 10) }
        var colour = if hovered != none { highlight_colour } else { text_colour }
        for side in [-4, 2] {
            draw_rect(at_x + side - 1, at_y - 1, 5, 3, shadow_colour)
            draw_rect(at_x - 1, at_y + side - 1, 3, 5, shadow_colour)
        }
        for side in [-4, 2] {
            draw_rect(at_x + side, at_y, 3, 1, colour)
            draw_rect(at_x, at_y + side, 1, 3, colour)
        }
        var foot = if at_y < top_margin() + 22 { at_y + 20 } else { min(at_y - 7, bar_top() - 2) }
        if has_control() { draw_caption(sentence(), at_x, foot, 0xFFFFFF, screen_actual_width - 8) }
    }

    /// Draws the score, the act's name and whether sound is on.
    fn draw_status_line() {
        draw_shaded(0, 0, screen_actual_width, top_margin(), panel_colour)
        draw_rect(0, top_margin() - 1, screen_actual_width, 1, edge_colour, 0.6)
        draw_label(if max_score > 0 { "Score: {score} of {max_score}" } else { "Score: {score}" }, 4, 0, text_colour)
        draw_label(act_name(), screen_actual_width / 2, 0, highlight_colour, Align.Centre)
        var state = if sound_on { "on" } else { "off" }
        draw_label("Sound: {state}", screen_actual_width - 4, 0, dim_colour(), Align.Right)
    }

    /// Draws what has been typed.
    fn draw_input_line() {
        var top = screen_actual_height - line_height() - 1
        var across = text_width(typed_line, text_font)
        var left = min(13, screen_actual_width - 10 - across)
        draw_rect(0, top, screen_actual_width, line_height() + 1, panel_colour)
        draw_rect(0, top, screen_actual_width, 1, edge_colour, 0.6)
        var colour = if has_control() { highlight_colour } else { dim_colour() }
        if left == 13 { draw_arrow(8, top + 1 + line_height() / 2, 1, 0, colour) }
        draw_label(typed_line, left, top + 1, text_colour)
        var shows_caret = has_control() && frame_counter % 40 < 24
        if shows_caret { draw_rect(left + across + 1, top + line_height() - 2, 5, 1, colour) }
    }
}
