// The ending: two cutscenes, which Escape skips, and the final score.

temp var is_over = false

script call_the_flock(admiral: Actor) {
    begin_cutscene()
    play_sound("bell")
    say(admiral, "BAA!")
    narrate("The clonk carries over the green, across the pond and into the Old Wood, where four heads come up.")
    play_sound("baa")
    fade_room_out()
    end_cutscene()
    reg_set(FAIR_BEGUN, 1)
    new_room(FAIRGROUND)
}

on act_init {
    if act == FAIRGROUND { start grand_parade() }
}

script grand_parade() {
    begin_cutscene()
    place(ego, 186, 104)
    face_camera(ego)
    fade_room_in()
    say(hotspot("mayor") as Actor, "I declare this fair open! And now, a few remarks on drainage...")
    play_sound("bell")
    var place_x = 214
    for ewe in all(Ewe) {
        start walk_to(ewe, place_x, 126 - place_x % 3 * 4)
        place_x += 29
    }
    say(hotspot("Tib") as Actor, "SHEEP!")
    play_sound("baa")
    wait_seconds(1.5)
    say(hotspot("Gran") as Actor, "All four, and on time. You can keep the crook, Wren.")
    play_sound("magpie")
    say(hotspot("magpie") as Actor, "Chak!")
    say(ego, "Gran? I think she has just had your teeth.")
    say(hotspot("Gran") as Actor, "That'sh a job for tomorrow.")
    end_cutscene()
    show_final_score()
}

script show_final_score() {
    interface_hidden = true
    is_over = true
    print("the fair opens, with {score} of {max_score} points")      // the tests expect this
    wait(90)
    while !confirmed() { wait(1) }
    fade_room_out()
    restart_game()
}

on draw {
    if !is_over { return }
    draw_sprite("the_end", 160, 34)
    draw_rect(0, 0, 320, 12, 0x38202C)
    draw_rect(0, 188, 320, 12, 0x38202C)
    draw_text("{score} of {max_score} points: {rank()}", 160, 188, 0xFFE8A0, Align.Centre)
}
