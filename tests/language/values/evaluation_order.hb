var n = 1
var cells = [0, 0, 0, 0]

fn bump() -> int {
    n += 1
    return n
}

fn is_never_called() -> bool {
    print("called")
    return true
}

on setup {
    print(n + bump(), n) // expect: 3 2
    print("{n} {bump()} {n}") // expect: 2 3 3
    n = 0
    cells[bump()] += 5
    print(cells, n) // expect: [0, 5, 0, 0] 1
    print(n == 0 && is_never_called(), n == 1 || is_never_called()) // expect: false true
}
