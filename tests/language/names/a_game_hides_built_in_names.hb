var score = "mine"
var frame = 99
var start = 3

fn abs(n: int) -> int { return 42 }

object Thing {
    var y = "field"

    on setup {
        var max = max(start, 4)
        print(frame, self.frame, y, x, max)
    }
}

on setup {
    print(score, v3, abs(-1)) // expect: mine 0 42
    spawn(Thing, 5, 6) // expect: 99 0 field 5 4
}
