// frames: 40
var kept: [text; 3]

object Sign { var words = "" }

script hold(words: text) {
    wait(30)
    print(words, kept, first(Sign).words) // expect: script 1 ["a0", "", "c2"] sign 1
}

on act_init {
    var one = 1
    kept[0] = "a{one - 1}"
    kept[2] = "c{one + 1}"
    spawn(Sign, 0, 0, words: "sign {one}")
    start hold("script {one}")
}

on update {
    var local = "local {frame_counter}"
    for i in 0..2000 { assert(len("garbage {i} {local}") > 10) }
    assert_eq(local, "local {frame_counter}")
}
