on setup {
    var total = 1 +
        2
    var is_big = total > 2
        && total < 9
    var list = [
        1, /* inside */ 2,
    ]
    if !is_big { print("no") }
    else { print(total, list); print("same line") } // expect: 3 [1, 2]
    // expect: same line
}
