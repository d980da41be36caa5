on setup {
    var seen = ""
    for i in 0..10 {
        if i == 1 { continue }
        if i == 4 { break }
        seen += "{i}"
    }
    for i in 5..5 { seen += "never" }
    for i in 7..=8 { seen += "{i}" }
    for i in (0..3).rev() { seen += "{i}" }
    for letter in "añb" { seen += upper(letter) }
    print(seen) // expect: 02378210AÑB

    var n = 0
    while n < 3 { n += 1 }
    loop {
        n *= 2
        for i in 0..9 { if i == 1 { break } }
        if n > 20 { break }
    }
    var limit = 2
    for i in 0..limit { limit += 1 }
    print(n, limit) // expect: 24 4
}
