// frames: 3
object Thing {
    var n = 0
    on update { print("update", n) }
}

var old: Thing = none

on update {
    if frame_counter == 0 {
        print(alive(old), old == none) // expect: false true
        old = spawn(Thing, 0, 0, n: 1)
    } else if frame_counter == 1 {
        destroy(old)
        destroy(old)
        print(alive(old), old.n, max_objects_used) // expect: false 1 0
    } else {
        var new = spawn(Thing, 0, 0, n: 2)
        print(alive(old), alive(new), old == new, old is Thing) // expect: false true false false
    }
}
