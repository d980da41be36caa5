// The split-screen race. A hero's `player` picks its pad, its screen and its camera.

const RACERS = ["LOTTIE", "MURK"]

script start_race(x: float, y: float) {
    set_screen_mode(2)
    spawn(Hero, x + 8, y, player: 0)
    spawn(Hero, x - 8, y, player: 1, sprite: "murk")
    for screen in 0..2 {
        // Half a screen leaves little room above and below.
        set_camera_window(screen, -48, -8, -32, 12)
        snap_camera(screen)
    }
    fade_in(20, NAVY)
    for count in ["3", "2", "1"] {
        play_sound("move")
        announce(count, 40)
    }
    play_sound("choose")
    start announce("GO!", 40)
}

script end_race(winner: Hero) {
    print("{RACERS[winner.player]} won the race in {time_text(clock)}")
    announce("{RACERS[winner.player]} WINS!", 280)
    fade_out()
    go_to(TITLE_ZONE, 0)
}

// Both racers' places along the course, and the line between the screens.
fn draw_race_track() {
    var finish = first(Bell).x
    draw_rect(111, 12, 202, 5, NAVY)
    draw_rect(112, 13, 200, 3, SEA_GREEN)
    for hero in all(Hero) {
        draw_sprite("face", 112 + 200 * min(hero.x / finish, 1), 13, hero.player)
    }
    var edge = if curr_screen == 0 { screen_active_height - 1 } else { 0 }
    draw_rect(0, edge, screen_active_width, 1, NAVY)
}
