// Speech, choices and message windows, as scripts ask for them. The interface shows them.

const MAX_OPTIONS = 16
// Even the shortest line stays for this many characters' time.
const READING_PAUSE = 14
const FRAMES_PER_HALF_SECOND = 30

/// In `said`, any one word.
const ANY = "*"
/// In `said`, all the words that remain, if any.
const REST = "..."

/// The frames that speech stays for each character.
var speech_delay = 3

/// Shows speech over an actor, holds the controls, and waits until it has been read or skipped.
/// `~` breaks the line. With `none`, it is a narrator's.
script say(who: Actor, words: text) {
    if who == none {
        narrate(words)
        return
    }
    if is_hurried() { return }
    while alive(who) && who.speech_is_held { wait(1) }
    if !alive(who) { return }
    remark(who, words)
    who.speech_is_held = true
    while alive(who) && who.speech_is_held { wait(1) }
}

/// Shows speech over an actor without waiting, or holding the controls.
fn remark(who: Actor, words: text) {
    if who.speech_is_held { return }
    who.speech = with_breaks(words)
    who.speech_left = reading_time(words)
    who.speech_age = 0
}

/// Like `say`, with no one to say it.
script narrate(words: text) {
    if is_hurried() { return }
    while interface.narration_left > 0 { wait(1) }
    interface.narration = with_breaks(words)
    interface.narration_left = reading_time(words)
    interface.age = 0
    while interface.narration_left > 0 { wait(1) }
}

fn with_breaks(words: text) -> text { return replace(words, "~", "\n") }

fn reading_time(words: text) -> int { return max(1, (READING_PAUSE + len(words)) * speech_delay) }

fn age_speech(who: Actor) {
    who.speech_age += 1
    who.speech_left -= 1
    if who.speech_left == 0 { hush(who) }
}

fn hush(who: Actor) {
    who.speech = ""
    who.speech_left = 0
    who.speech_is_held = false
}

fn is_speech_held() -> bool {
    for who in all(Actor) {
        if who.speech_is_held { return true }
    }
    return interface.narration_left > 0
}

/// Ends the speech that scripts are waiting for, as a click does.
fn skip_speech() {
    for who in all(Actor) {
        if who.speech_is_held && who.speech_age > 0 { hush(who) }
    }
    if interface.age > 1 { interface.narration_left = 0 }
}

/// Waits for the player to pick one of up to 16 options, and gives its index. Empty ones are left
/// out, and if all are empty it gives -1.
script choose(options: [text]) -> int {
    if len(options) > MAX_OPTIONS { fail("`choose` can offer {MAX_OPTIONS} options, not {len(options)}") }
    while interface.is_choosing { wait(1) }
    var indices: [int; MAX_OPTIONS]
    var offered = 0
    for index in 0..len(options) {
        if options[index] == "" { continue }
        interface.options[offered] = with_breaks(options[index])
        indices[offered] = index
        offered += 1
    }
    if offered == 0 { return -1 }
    if is_hurried() { return indices[offered - 1] }
    interface.open_choices(offered)
    while interface.is_choosing { wait(1) }
    return indices[clamp(interface.selection, 0, offered - 1)]
}

/// Opens a window, and waits until a key is pressed or `window_close_time` runs out. Cycles stop
/// meanwhile. With `windows_stay_open` it does not wait, and the window stays until `close_window`.
script message(words: text, title: text = "") {
    if is_hurried() { return }
    while interface.window_blocks { wait(1) }
    interface.open_window(with_breaks(words), title, window_close_time * FRAMES_PER_HALF_SECOND)
    interface.window_blocks = !windows_stay_open
    window_close_time = 0
    var mine = interface.windows_opened
    while interface.window_blocks && interface.windows_opened == mine { wait(1) }
}

/// Closes the message window.
fn close_window() {
    interface.shows_window = false
    interface.window_blocks = false
}

/// Shows a line above the input line for a moment, and holds nothing up.
fn notice(words: text) {
    interface.notice_text = with_breaks(words)
    interface.notice_left = max(120, 2 * reading_time(words))
}

// Follows a cycle in which nothing matched the line.
fn answer_line() {
    if !interface.shows_window && !is_speech_held() {
        notice(interface.line_reply(typed_word(unknown_word_no)))
    }
}
