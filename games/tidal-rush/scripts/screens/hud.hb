// `draw` runs once for each screen, so in a race each player sees their own figures.

status object Hud {
    on draw {
        var hero = player(curr_screen)
        if hero is Hero {
            draw_counters(hero)
            if zone == RACE_ZONE { draw_race_track() } else { draw_lives() }
        }
        var boss = first(Dredger)
        if alive(boss) { draw_health(boss) }
    }

    fn draw_counters(hero: Hero) {
        var warns = hero.shells == 0 && frame_counter % 32 < 16
        draw_sprite("shell", 17, 15)
        draw_text("{hero.shells:03}", 28, 9, if warns { 0xFF7488 } else { 0xFFFFFF }, font: "small")
        draw_text(time_text(clock), screen_active_width - 8, 9, align: Align.Right, font: "gold")
    }

    fn draw_lives() {
        draw_text("{score:06}", 9, 25, font: "gold")
        draw_sprite("face", 20, screen_active_height - 15)
        draw_text("*{lives}", 33, screen_active_height - 20, font: "small")
    }

    fn draw_health(boss: Dredger) {
        var left = (screen_active_width - boss.full_health * 12) / 2
        var top = screen_active_height - 20
        draw_rect(left - 2, top, boss.full_health * 12 + 2, 10, NAVY)
        for i in 0..boss.full_health {
            draw_rect(left + i * 12, top + 2, 10, 6, if i < boss.health { CORAL } else { 0x343458 })
        }
    }
}
