// frames: 4
temp var visits = 0
var loads = 0
var hud: Hud
var rock: Rock

object Rock {}
persistent status object Hud {
    var n = 0
    script tick() { loop { n += 1; wait(1) } }
}

persistent script lasting() { wait(3); print("lasting") }
script passing() { wait(3); print("passing") }

on act_init {
    visits += 1
    loads += 1
    if loads == 1 {
        rock = spawn(Rock, 0, 0)
        hud = spawn(Hud, 0, 0)
        start hud.tick()
        start lasting()
        start passing()
    } else {
        print(visits, alive(rock), hud.n) // expect: 1 false 2
    }
}

on update { if frame_counter == 1 { in_level = 0 } }
// expect: lasting
