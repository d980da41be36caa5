// A boss with phases, and a chain of segments that can be shot off.
// frames: 60
enum Phase { Circling, Charging, Beaten }

object Segment {
    var ahead: Object = none

    on update {
        x = approach(x, ahead.x - 8, 2.0)
        y = ahead.y
    }

    fn shoot_off() {
        // The chain closes up over the gap.
        for other in all(Segment) {
            if other.ahead == self { other.ahead = ahead }
        }
        destroy(self)
    }
}

object Serpent {
    var phase = Phase.Circling

    on setup {
        var last: Object = self
        for i in 0..3 { last = spawn(Segment, x, y, ahead: last) }
        start fight()
    }

    script fight() {
        while count(Segment) > 1 { wait(1) }
        enter(Phase.Charging)
        while count(Segment) > 0 {
            x -= 1
            wait(1)
        }
        enter(Phase.Beaten)
    }

    fn enter(next: Phase) {
        phase = next
        print("{phase} at frame {frame_counter}, x {x}")
    }
}

script shoot() {
    while count(Segment) > 0 {
        wait(15)
        first(Segment).shoot_off()
        for segment in all(Segment) { print(segment.x) }
    }
}

on act_init {
    spawn(Serpent, 100, 50)
    start shoot()
}
// expect: 84
// expect: 76
// expect: 84
// expect: Charging at frame 31, x 100
// expect: Beaten at frame 46, x 85
