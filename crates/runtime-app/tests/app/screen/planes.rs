//! Viewports, parallax, line scroll, looping and tiles.

use super::*;

fn over_chart(script: &str) -> Play {
    Level { script, layers: chart_layer("", ""), ..Level::default() }.start()
}

#[test]
fn the_viewport_registers_scroll_the_level_and_the_background_shows_beyond_it() {
    let script = "on update {\nvpxr[0] = 40 - 45 * frame_counter\nvpyr[0] = 3\n}";
    let mut play = Level {
        script,
        layers: chart_layer("", ""),
        map: "backgroundcolor='#123456'",
        ..Level::default()
    }
    .start();
    for left in [40, -5] {
        play.shows(
            |x, y| if (0..SIDE).contains(&(left + x)) { chart(left + x, y + 3) } else { 0x123456 },
        );
    }
}

#[test]
fn split_screen_shows_each_viewport_and_can_be_switched_at_any_time() {
    over_chart(
        "on update {\nvpxr[1] = 20\nvpyr[1] = 30\nset_screen_mode(frame_counter % 2 * 2)\n}",
    )
    .shows(chart)
    .shows(|x, y| if y < 12 { chart(x, y) } else { chart(x + 20, y - 12 + 30) })
    .shows(chart);
}

#[test]
fn a_bounce_shakes_the_level_from_the_frame_that_sets_it_and_leaves_the_hud() {
    let mut play = over_chart(
        "on act_init {\nvpxr[0] = 10\nvpyr[0] = 10\nvpx_bounce = 2\nvpy_bounce = 1\n}
        on draw { draw_rect(0, 0, 1, 1, 0xFFFFFF) }",
    );
    for (dx, dy) in [(2, 1), (-2, -1), (1, 0), (-1, 0), (0, 0), (0, 0)] {
        play.shows(|x, y| if x + y == 0 { 0xFFFFFF } else { chart(x + 10 + dx, y + 10 + dy) });
    }
}

#[test]
fn parallax_follows_the_centre_of_the_view_and_takes_the_background_offset() {
    let script = "on update {\nvpxr[0] = 24\nvpyr[0] = 20\nbg_offset_x[0] = 8 * frame_counter\nbg_offset_y[0] = -4 * frame_counter\n}";
    let layers = chart_layer("parallaxx='0.5' parallaxy='0.25' offsetx='3'", "");
    // Tiled moves the layer by (1 - factor) * (centre - origin): 0.5 * (40 - 4) and 0.75 * (32 - 16).
    Level { script, layers, map: "parallaxoriginx='4' parallaxoriginy='16'", ..Level::default() }
        .start()
        .shows(|x, y| chart(x + 24 - 18 - 3, y + 20 - 12))
        .shows(|x, y| chart(x + 24 - 18 - 3 + 4, y + 20 - 12 - 1));
    over_chart(script).run(1).shows(|x, y| chart(x + 24, y + 20));
}

#[test]
fn line_scroll_moves_lines_of_one_screen_or_both_until_it_is_cleared() {
    over_chart(
        "on act_init {
            set_screen_mode(2)
            for line in -5..300 { set_line_scroll(\"chart\", line, line) }
            set_line_scroll(\"chart\", 2, 30, screen: 1)
        }
        on update { if frame_counter == 1 { clear_line_scroll(\"chart\") } }",
    )
    .shows(|x, y| chart(x + if y == 14 { 30 } else { y % 12 }, y % 12))
    .shows(|x, y| chart(x, y % 12));
}

#[test]
fn a_parallax_band_gives_each_line_of_a_repeating_image_its_own_speed() {
    let script = "on act_init {\nvpxr[0] = 80\nvpyr[0] = 2\nset_line_parallax(\"sea\", 4, 8, 0, 0.5, 3, 3)\n}";
    let layers =
        "<imagelayer name='sea' repeatx='1'><image source='chart.png'/></imagelayer>".into();
    let mut play =
        Level { script, layers, map: "parallaxoriginx='16'", ..Level::default() }.start();
    for frame in 0..3 {
        let scroll =
            |line: i32| if (4..=8).contains(&line) { 10 * (line - 4) + 3 * frame } else { 80 };
        play.shows(|x, y| chart((x + scroll(y + 2)) % SIDE, y + 2));
    }
}

#[test]
fn a_looping_segment_repeats_its_planes_and_objects_on_its_own_screen() {
    let mut play = over_chart(
        "object Mark { sprite = \"bars\" }
        on act_init {
            set_screen_mode(2)
            set_player_target_bounds(0, 8, 0, 48, 64, true)
            set_player_target_bounds(1, 0, 16, 64, 36, true)
            x_loop_active[0] = 1
            y_loop_active[1] = 1
            spawn(Mark, 44, 2)
        }
        on update {
            vpxr[0] = 13 * frame_counter - 30
            vpyr[1] = 7 * frame_counter
        }",
    );
    for frame in 0..12 {
        play.shows(|x, y| match (8 + (x + 13 * frame - 30 - 8).rem_euclid(40), y) {
            (_, 12..) => chart(x, 16 + (y - 12 + 7 * frame - 16).rem_euclid(20)),
            (44.. | ..12, 2..10) => BARS[0],
            (level_x, _) => chart(level_x, y),
        });
    }
}

#[test]
fn the_background_does_not_jump_when_a_player_is_carried_round() {
    let script = "object Runner { on update { x += 2 } }
        on act_init {
            set_player_target_bounds(0, 0, 0, 40, 24, true)
            x_loop_active[0] = 1
            set_camera_window(0, 0, 0, 0, 0)
            set_player(0, spawn(Runner, 14, 12))
        }";
    let layers = chart_layer("parallaxx='0.5'", &property("repeat_x", true));
    let mut play =
        Level { script, layers, map: "parallaxoriginx='16'", ..Level::default() }.start();
    for frame in 0..40 {
        play.shows(|x, y| chart((x + frame) % SIDE, y));
    }
    assert_eq!(play.0.register(runtime_core::registers::BG_OFFSET_X[0]), 80);
}

#[test]
fn animated_tiles_keep_time_and_stand_still_while_frozen() {
    let script = "on update { freeze_objects = if frame_counter >= 4 && frame_counter < 7 { 2 } else { 1 } }";
    let bars = "<tile id='0'><animation><frame tileid='1' duration='50'/><frame tileid='2' duration='100'/></animation></tile>";
    let mut play =
        Level { script, bars, layers: layer("sea", "", "", |_, _| 65), ..Level::default() }.start();
    for tile in [1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1] {
        play.shows(|_, _| BARS[tile]);
    }
}

#[test]
fn changed_tiles_show_and_go_back_with_a_snapshot_or_a_new_level() {
    let mut play = over_chart(
        "on update {
            if frame_counter == 1 {
                set_tile(\"chart\", 1, 1, tile_at(\"chart\", 7, 0), flip_x: true)
                set_tile(\"chart\", 0, 0, tile_number(\"bars\", 1))
                assert(tile_at(\"chart\", 0, 0) == 66 && tile_at(\"chart\", -1, 0) == 0)
            }
            if frame_counter == 2 { in_level = 0 }
        }",
    );
    let edited = |x, y| match (in_square(x, y, 8, 8), in_square(x, y, 0, 0)) {
        (Some((x, y)), _) => chart(63 - x, y),
        (_, Some(_)) => BARS[1],
        _ => chart(x, y),
    };
    let (snapshot, hash) = (play.shows(chart).0.snapshot(), play.0.hash());
    play.shows(edited).0.restore(&snapshot);
    play.0.redraw().unwrap();
    assert_eq!((play.pixels()[0], play.0.hash()), (chart(0, 0), hash));
    play.run(1).shows(edited).shows(chart);
}

#[test]
fn scripts_move_tint_and_hide_layers() {
    over_chart(
        "on update {
            set_layer_offset(\"chart\", 2, -3)
            if frame_counter == 1 { set_layer_tint(\"chart\", 0x00FF00) }
            if frame_counter == 2 { set_layer_visible(\"chart\", false) }
        }",
    )
    .shows(|x, y| chart(x - 2, y + 3))
    .shows(|x, y| chart(x - 2, y + 3) & 0x00FF00)
    .shows(|_, _| 0);
}
