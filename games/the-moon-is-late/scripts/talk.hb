// The dialogue choices. What is said in reply is in the room's .scr file.
//
// `R5` is the .scr files' BinVar 5, and README.md lists them all. An empty option is left out.

fn only_if(applies: bool, option: text) -> text { return if applies { option } else { "" } }

// Pim says the option that the player picks.
script ask(options: [text]) -> int {
    var picked = choose(options)
    say(ego, options[picked])
    return picked
}

script talk_to_brine() {
    loop {
        var poker = only_if(R11 == 1 && R15 == 0, "About that poker.")
        var gull = only_if(R2 == 0, "How do I shift a gull?")
        match ask(["Have you seen the Moon?", poker, gull, "I'm stuck. Any advice?", "Good night, Mrs Brine."]) {
            0 => { run_script(5) }
            1 => { run_script(6) }
            2 => { run_script(7) }
            3 => { run_script(8) }
            _ => { return }
        }
    }
}

script talk_to_howell() {
    loop {
        var poem = only_if(R7 == 0 && !has_item(POEM), "What are you writing?")
        match ask(["You look out of sorts, Mr Howell.", poem, "I'll leave you to it."]) {
            0 => { run_script(10) }
            1 => { finish_poem() }
            _ => { return }
        }
    }
}

script finish_poem() {
    run_script(11)
    var line = ask([
        "'...you lovely great big lump of cheese.'",
        "'...you make a chap forget his fleas.'",
        only_if(R16 == 1, "'...and hauls the tides with queenly ease.'"),
        "I'd better ask her what she likes.",
    ])
    if line < 3 {
        R12 = line + 1
        run_script(12)
    }
}

script talk_to_moon() {
    if R4 == 0 {
        run_script(11)
        return
    }
    loop {
        var tastes = only_if(R5 == 1 && R7 == 0, "What sort of verse do you like?")
        match ask(["What are you doing in a marsh?", "What would get you back up?", tastes, "Don't go anywhere."]) {
            0 => { run_script(3) }
            1 => { run_script(4) }
            2 => {
                run_script(5)
                R16 = 1
            }
            _ => { return }
        }
    }
}
