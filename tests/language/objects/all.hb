// frames: 6
object Coin { var n = 0 }
object Gem: Coin {}
const KINDS = [Coin, Gem]

script visit() {
    for coin in all(Coin) {
        print("visit", coin.n)
        wait(1)
    }
}

on act_init {
    for i in 0..4 { spawn(KINDS[i % 2], 0, 0, n: i) }
    for gem in all(Gem) { spawn(Gem, 0, 0, n: gem.n + 10) }
    start visit()
}

on update {
    for coin in all(Coin) {
        if frame_counter == 1 && coin.n < 3 { destroy(coin) }
    }
}
// expect: visit 0
// expect: visit 3
// expect: visit 11
// expect: visit 13
