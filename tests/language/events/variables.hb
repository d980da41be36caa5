// frames: 6
var door = false
var rings = 0

on setup { rings = 5 }

on update {
    if frame_counter == 1 { door = true }
    if frame_counter == 2 { rings = 6 }
    if frame_counter == 3 {
        door = false
        // A value that is put back within the frame has not changed.
        rings = 9
        rings = 6
    }
    if changed(rings) { print("asked", frame_counter) }
}

on changed(door) { print("changed", frame_counter) }
on pressed(door) { print("pressed", frame_counter) }
on released(door) { print("released", frame_counter) }
on held(door) { print("held", frame_counter) }
on changed(rings) { print("rings", rings) }
// expect: held 1
// expect: changed 2
// expect: pressed 2
// expect: held 3
// expect: rings 6
// expect: asked 3
// expect: changed 4
// expect: released 4
// expect: held 5
