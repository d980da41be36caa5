const TITLE = "Act {1 + 1}" + "!"

on setup {
    var name = "Zoë"
    print(len(name), name[2], name[1..], name[..1], slice(name, 1, 99), name.lower()) // expect: 3 ë oë Z oë zoë
    print(code("A"), char(code("A") + 1), find("añejo", "e"), contains(name, "x")) // expect: 65 B 2 false
    print(parse_int(" 42 "), parse_int("x", -1), parse_float("2.5"), repeat("ab", 2)) // expect: 42 -1 2.5 abab
    print(name == "Zo" + "ë", "apple" < name, replace("a-b", "-", "+"), TITLE) // expect: true false a+b Act 2!
    var n = -7
    print("{n:03}|{5:3}|{name:>4}|{name:*^5}|{255:04x}|{1.0 / 3:.2}|{2:+}|{{n}}") // expect: -07|  5| Zoë|*Zoë*|00ff|0.33|+2|{n}
    print("{if n < 0 { "minus" } else { "plus" }} \"q\"") // expect: minus "q"
}
