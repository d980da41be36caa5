enum Mood { Calm, Angry, Asleep }

fn describe(n: int) -> text {
    match n {
        0 => return "none"
        1 | 2 => return "few",
        3..=9 if n % 2 == 0 => { return "even" }
        -5..0 => return "owed"
        _ => return "many"
    }
}

fn speed(mood: Mood) -> float {
    match mood {
        Mood.Calm => 1,
        Angry => 2.5,
        Asleep => 0,
    }
}

on setup {
    print(describe(0), describe(2), describe(4), describe(5), describe(-1)) // expect: none few even many owed
    print(speed(Mood.Angry), speed(Mood.Asleep)) // expect: 2.5 0
    var word = "b"
    var score = match word { "a" => 1, "b" => 2, _ => 0 }
    print(score, if score > 1 { "high" } else { "low" }) // expect: 2 high
}
