// The parts of the stock interface that come and go: speech, windows, choices and the inventory.

const PADDING = 7
const WIDEST_SPEECH = 220
const WIDEST_WINDOW = 280
const LIST_WIDTH = 180

/// The stock interface's speech, message window, choices and inventory screen.
status object Dialogs: Panels {
    /// Whether a message window is open.
    var shows_window = false
    /// Whether it holds up cycles until a key is pressed.
    var window_blocks = false
    /// Its text.
    var window_text = ""
    /// Its title.
    var window_title = ""
    /// Whether the player is picking one of the `options`.
    var is_choosing = false
    /// The options on offer.
    var options: [text; MAX_OPTIONS]
    /// How many there are.
    var option_count = 0
    /// Whether the inventory screen is open.
    var shows_inventory = false
    /// The option, or the place in the inventory, that is marked.
    var selection = 0

    var windows_opened = 0
    var window_left = 0
    var picked_item = NO_ITEM
    var narration = ""
    var narration_left = 0
    var notice_text = ""
    var notice_left = 0
    // The frames since anything last opened. The press that opens a thing must not close it.
    var age = 0

    fn open_window(words: text, title: text, frames: int) {
        shows_window = true
        window_text = words
        window_title = title
        window_left = frames
        windows_opened += 1
        notice_left = 0
        age = 0
    }

    fn open_choices(offered: int) {
        is_choosing = true
        option_count = offered
        selection = 0
        age = 0
    }

    fn open_inventory() {
        shows_inventory = true
        picked_item = NO_ITEM
        selection = 0
        age = 0
    }

    fn close_all() {
        close_window()
        is_choosing = false
        shows_inventory = false
        narration_left = 0
        notice_left = 0
    }

    fn run_timers() {
        age += 1
        if narration_left > 0 { narration_left -= 1 }
        if notice_left > 0 { notice_left -= 1 }
        if shows_window && window_left > 0 {
            window_left -= 1
            if window_left == 0 { close_window() }
        } else if window_blocks && is_skipping() {
            close_window()
        }
    }

    /// Gives the frame's input to whichever of these is open, and says whether one was.
    fn read_dialogs() -> bool {
        var is_ready = age > 1
        if window_blocks {
            if is_ready && (any_pressed() || typed() != "") { close_window() }
        } else if shows_inventory {
            if is_ready { read_inventory() }
        } else if is_choosing {
            if is_ready { read_choices() }
        } else if is_speech_held() {
            if confirmed() || typed() == "." || pressed(Key.Period) || pressed(Key.Escape) { skip_speech() }
        } else {
            return false
        }
        return true
    }

    fn move_selection(total: int) {
        if pressed(Button.Down, 0) || repeated(Button.Down, 0) || pressed(Key.WheelDown) { selection += 1 }
        if pressed(Button.Up, 0) || repeated(Button.Up, 0) || pressed(Key.WheelUp) { selection -= 1 }
        selection = selection % max(1, total)
    }

    /// Moves the mark among the options, and picks one.
    fn read_choices() {
        move_selection(option_count)
        var is_on_one = false
        for index in 0..option_count {
            var top = option_top(index)
            if points_at(0, top, screen_actual_width, option_top(index + 1) - top) {
                is_on_one = true
                if pointer_moved() || pressed(Key.MouseLeft) { selection = index }
            }
        }
        var digit = parse_int(typed())
        if digit >= 1 && digit <= option_count {
            selection = digit - 1
            is_choosing = false
        } else if confirmed() && (is_on_one || !pressed(Key.MouseLeft)) {
            is_choosing = false
        }
    }

    /// The width at which an option wraps.
    fn option_width() -> int { return screen_actual_width - 2 * PADDING - 20 }

    /// The Y of an option, both to draw it and to click on it. That of one past the last is their foot.
    fn option_top(index: int) -> int {
        var top = screen_actual_height - PADDING - 1
        for below in index..option_count { top -= text_height(options[below], text_font, option_width()) + 1 }
        return top
    }

    /// Moves the mark among the items, and picks one or closes the screen.
    fn read_inventory() {
        var is_cancelled = pressed(Key.Escape) || pressed(Key.MouseRight) || pressed(Button.B, 0) ||
            pressed(Button.Select, 0)
        move_selection(item_count())
        var row = int((cursor_y - list_top()) / list_step())
        var is_on_one = points_at(list_left(), list_top(), list_width(), list_rows() * list_step())
        if is_on_one && (pointer_moved() || pressed(Key.MouseLeft)) {
            selection = min(first_listed() + row, max(0, item_count() - 1))
        }
        if !is_cancelled && !confirmed() { return }
        shows_inventory = false
        if !inventory_picks { return }
        var is_picked = !is_cancelled && item_count() > 0 && (is_on_one || !pressed(Key.MouseLeft))
        picked_item = if is_picked { item_at(selection) } else { NO_ITEM }
        selected_inventory_item = picked_item
    }

    fn list_step() -> int { return line_height() + 2 }
    fn list_width() -> int { return min(LIST_WIDTH, screen_actual_width - 2 * PADDING) }
    fn list_left() -> int { return (screen_actual_width - list_width()) / 2 }
    fn list_rows() -> int { return clamp(item_count(), 1, max(1, screen_actual_height / list_step() - 6)) }
    fn list_top() -> int { return (screen_actual_height - (list_rows() - 1) * list_step()) / 2 }
    fn first_listed() -> int { return selection / list_rows() * list_rows() }

    /// Draws all of these that are open.
    fn draw_dialogs() {
        for who in all(Actor) {
            if who.speech != "" { draw_speech(who) }
        }
        if narration_left > 0 { draw_narration(narration) }
        if notice_left > 0 { draw_notice(notice_text) }
        if is_choosing { draw_choices() }
        if shows_inventory { draw_inventory() }
        if shows_window { draw_window() }
    }

    /// Draws an actor's `speech`.
    fn draw_speech(who: Actor) {
        var wrap = min(WIDEST_SPEECH, screen_actual_width - 8)
        var top = spot_top(who)
        // A short speaker's words must not cover the face of a listener beside it.
        if abs(ego.x - who.x) < wrap / 3 && ego.y > top && ego.sprite != none { top = min(top, spot_top(ego)) }
        draw_caption(who.speech, who.x - vpxr[0], top - vpyr[0] - 3, who.speech_colour, wrap)
    }

    /// Draws a narrator's line.
    fn draw_narration(words: text) {
        draw_text_panel(words, "", top_margin() + PADDING, 0.0)
    }

    /// Draws the line of a `notice`.
    fn draw_notice(words: text) {
        draw_text_panel(words, "", screen_actual_height - bottom_margin() - PADDING, 1.0)
    }

    /// Draws the message window.
    fn draw_window() {
        draw_text_panel(window_text, window_title, screen_actual_height * 9 / 20, 0.5)
    }

    // A panel that fits its text, with that share of its height above a line.
    fn draw_text_panel(words: text, title: text, line: int, share_above: float) {
        var wrap = min(WIDEST_WINDOW, screen_actual_width - 4 * PADDING)
        var heading = if title == "" { 0 } else { line_height() + 3 }
        var across = max(text_width(words, text_font, wrap), text_width(title, text_font)) + 2 * PADDING + 4
        var tall = heading + text_height(words, text_font, wrap) + 2 * PADDING - 2
        var left = (screen_actual_width - across) / 2
        var top = max(1, line - int(tall * share_above))
        draw_panel(left, top, across, tall)
        draw_label(title, left + PADDING + 2, top + PADDING - 1, highlight_colour)
        draw_label(words, left + PADDING + 2, top + PADDING - 1 + heading, text_colour, wrap: wrap)
    }

    /// Draws the options.
    fn draw_choices() {
        var top = min(option_top(0) - PADDING + 2, screen_actual_height - bottom_margin() + 3)
        draw_panel(3, top, screen_actual_width - 6, screen_actual_height - top - 3)
        for index in 0..option_count {
            var line = option_top(index)
            var colour = if index == selection { highlight_colour } else { dim_colour() }
            if index == selection { draw_arrow(PADDING + 7, line + line_height() / 2, 1, 0, colour) }
            draw_label(options[index], PADDING + 13, line, colour, wrap: option_width())
        }
    }

    /// Draws the inventory screen.
    fn draw_inventory() {
        var left = list_left()
        var step = list_step()
        var top = list_top() - step - PADDING - 2
        var foot = list_top() + list_rows() * step
        var middle = screen_actual_width / 2
        draw_panel(left, top, list_width(), foot - top + PADDING)
        var title = if inventory_picks { "Which one?" } else { "You are carrying" }
        draw_label(title, middle, top + PADDING - 1, highlight_colour, Align.Centre)
        draw_rect(left + PADDING, list_top() - 3, list_width() - 2 * PADDING, 1, edge_colour, 0.5)
        if item_count() == 0 { draw_label("nothing", middle, list_top() + 1, dim_colour(), Align.Centre) }
        for index in first_listed()..min(item_count(), first_listed() + list_rows()) {
            var line = list_top() + (index - first_listed()) * step
            var is_marked = inventory_picks && index == selection
            if is_marked { draw_rounded(left + 4, line, list_width() - 8, step, edge_colour, 0.3) }
            var colour = if is_marked { highlight_colour } else { text_colour }
            draw_label(item_name(item_at(index)), middle, line + 1, colour, Align.Centre)
        }
        if first_listed() + list_rows() < item_count() { draw_arrow(middle, foot + 3, 0, 1, edge_colour) }
    }
}
