on setup { print(total, len(cells), Shop.PRICE) } // expect: 12 6 4

var total = base * 2
var base = twice(SIDE)
var cells: [Cell; SIDE * 2]
const SIDE = Shop.PRICE - 1
struct Cell { on: bool }
object Shop { const PRICE = 4 }
fn twice(n: int) -> int { return n * 2 }
