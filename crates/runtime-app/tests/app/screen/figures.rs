//! Objects, scenery, priority and painting.

use super::*;

/// Runs `setup` on an object at 16, 12, whose sprite is the chart's first tile with a central origin.
fn posed(setup: &str) -> Play {
    let script = format!(
        "object Mark {{ on setup {{\nsprite = \"middle\"\n{setup}\n}} }}\non act_init {{ spawn(Mark, 16, 12) }}"
    );
    Level { script: &script, ..Level::default() }.start()
}

fn painted(draw: &str) -> Play {
    Level { script: &format!("on draw {{\n{draw}\n}}"), ..Level::default() }.start()
}

#[test]
fn sprites_flip_turn_and_scale_about_their_origin() {
    let square = |source: fn(i32, i32) -> u32| {
        move |x, y| in_square(x, y, 12, 8).map_or(0, |(x, y)| source(x, y))
    };
    posed("frame = 64 + 9").shows(square(|x, y| chart(x + 8, y + 8)));
    posed("flip_x = true").shows(square(|x, y| chart(7 - x, y)));
    posed("flip_y = true").shows(square(|x, y| chart(x, 7 - y)));
    posed("rotation = 90").shows(square(|x, y| chart(y, 7 - x)));
    posed("tint = 0xFF00FF").shows(square(|x, y| chart(x, y) & 0xFF00FF));
    posed("tint = 0x0000FF\nopacity = 1.0 / 3").shows(square(|_, _| 33));
    posed("visible = false").shows(|_, _| 0);
    posed("scale_x = 2").shows(|x, y| in_square(x / 2, y, 4, 8).map_or(0, |(x, y)| chart(x, y)));
}

#[test]
fn sprite_numbers_from_101_show_what_their_story_variable_names() {
    posed("sprite = \"changing\"\nreg_set(0x4022, 7)")
        .shows(|x, y| in_square(x, y, 12, 8).map_or(0, |(x, y)| chart(x, y)));
}

#[test]
fn a_followed_player_stands_still_on_the_screen_at_any_speed() {
    let script = "object Runner {\nsprite = \"bars\"\non update { x += 0.7 }\n}
        on act_init {\nset_camera_window(0, 0, 0, 0, 0)\nset_player(0, spawn(Runner, 20.4, 30))\n}";
    let mut play = Level { script, ..Level::default() }.start();
    for _ in 0..12 {
        play.shows(|x, y| in_square(x, y, 16, 12).map_or(0, |_| BARS[0]));
    }
}

#[test]
fn priority_orders_objects_planes_and_single_tiles() {
    let script = "object Mark { sprite = \"bars\" }
        on act_init {
            spawn(Mark, 0, 0)
            spawn(Mark, 0, 0, frame: 1)
            spawn(Mark, 8, 0, priority: 1)
            spawn(Mark, 8, 0, frame: 1)
            spawn(Mark, 16, 0, priority: -1)
            spawn(Mark, 0, 8)
            spawn(Mark, 8, 8, priority: 1)
            spawn(Mark, 16, 8, priority: 1)
            spawn(Mark, 24, 8, priority: 6)
        }";
    let roof =
        layer(
            "roof",
            "",
            &property("priority", 0),
            |column, row| if row == 1 && column < 2 { 67 } else { 0 },
        );
    let ground =
        layer("ground", "", "", |column, row| if row == 1 && column >= 2 { 68 } else { 1 });
    let bars = format!("<tile id='3'>{}</tile>", property("priority", 5));
    let mut play =
        Level { script, layers: ground + &roof, bars: &bars, ..Level::default() }.start();
    play.shows(|x, y| match (x / 8, y / 8) {
        (0, 0) => BARS[1],
        (1, 0) | (1 | 3, 1) => BARS[0],
        (0, 1) => BARS[2],
        (2, 1) => BARS[3],
        _ => chart(x % 8, y % 8),
    });
}

#[test]
fn the_maps_objects_lie_in_their_layer_and_show_their_tile_as_tiled_does() {
    let script = "object Mark { on update { x += frame_counter } }";
    let objects = "<objectgroup><object id='1' type='Mark' gid='2147483649' x='2' y='12'/>
        <object id='2' gid='66' x='0' y='10'/><object id='3' gid='67' x='6' y='14'/></objectgroup>";
    let roof = layer("roof", "", "", |_, row| if row == 1 { 68 } else { 0 });
    let mut play = Level { script, layers: objects.to_owned() + &roof, ..Level::default() }.start();
    for left in [2, 3] {
        play.shows(|x, y| {
            let roof = (y / 8 == 1).then_some(BARS[3]);
            let mark = in_square(x, y, left, 4).map(|(x, y)| chart(7 - x, y));
            let [back, front] = [(0, 2, 1), (6, 6, 2)]
                .map(|(left, top, bar)| in_square(x, y, left, top).map(|_| BARS[bar]));
            roof.or(front).or(mark).or(back).unwrap_or(0)
        });
    }
}

#[test]
fn sorting_by_feet_lets_an_object_walk_behind_scenery() {
    let script = "object Walker {\nsprite = \"bars\"\non update { y = 7 + 2 * frame_counter }\n}
        on act_init {\nset_sort_by_feet(true)\nspawn(Walker, 4, 0)\n}";
    let layers = "<objectgroup><object id='1' gid='66' x='0' y='16'/></objectgroup>".into();
    let scenery = |x, y| in_square(x, y, 0, 8).map(|_| BARS[1]);
    let walker = |x, y, top| in_square(x, y, 4, top).map(|_| BARS[0]);
    Level { script, layers, ..Level::default() }
        .start()
        .shows(|x, y| scenery(x, y).or(walker(x, y, 7)).unwrap_or(0))
        .shows(|x, y| walker(x, y, 9).or(scenery(x, y)).unwrap_or(0));
}

#[test]
fn objects_paint_in_the_level_and_the_game_and_status_objects_on_each_screen() {
    let script = "object Mark { on draw { draw_rect(x, y, 1, 1, 1) } }
        status object Hud {\nsprite = \"bars\"\non draw { draw_rect(x, y, 1, 1, 2) }\n}
        on act_init {\nset_screen_mode(2)\nvpxr[0] = 100\nvpxr[1] = 95\nspawn(Mark, 101, 1)\nspawn(Hud, 20, 2)\n}
        on draw {
            draw_rect(10, 11, 1, 5, 3 + curr_screen)
            draw_on(Canvas.Picture)
            draw_rect(12, 11, 1, 2, 5 + curr_screen)
        }";
    Level { script, ..Level::default() }.start().shows(|x, y| match (x, y) {
        (1, 1) | (6, 13) => 1,
        (20, 2 | 14) => 2,
        (10, 11) => 3,
        (10, 23) => 4,
        (12, 11 | 12) => 5,
        _ => in_square(x, y % 12, 20, 2).map_or(0, |_| BARS[0]),
    });
}

#[test]
fn shapes_cover_the_pixels_that_they_should() {
    painted("draw_line(2, 2, 9.9, 9, 1)").shows(|x, y| u32::from(x == y && (2..=9).contains(&x)));
    painted("draw_outline(-1, 2, 8, 8, 1)").shows(|x, y| {
        in_square(x, y, -1, 2).map_or(0, |(x, y)| u32::from(x % 7 == 0 || y % 7 == 0))
    });
    painted("draw_circle(3, 10, 5, 1)")
        .shows(|x, y| u32::from(f64::from(x - 3).hypot(f64::from(y - 10)) < 5.5));
}

#[test]
fn text_in_a_games_font_is_aligned_wrapped_and_revealed() {
    let letter = |x, y, left, top, number: i32| {
        in_square(x, y, left, top).map(|(x, y)| chart(x + 8 * number, y))
    };
    painted("draw_text(\"AB C\", 16, 2, align: Align.Centre, font: \"chart\", width: 24)").shows(
        |x, y| {
            letter(x, y, 8, 2, 0)
                .or(letter(x, y, 16, 2, 1))
                .or(letter(x, y, 12, 10, 2))
                .unwrap_or(0)
        },
    );
    painted("draw_text(\"DEF\", 32, 0, align: Align.Right, font: \"chart\", letters: 1)")
        .shows(|x, y| letter(x, y, 8, 0, 3).unwrap_or(0));
}

#[test]
fn the_built_in_font_draws_with_a_shadow() {
    let letter = |x, y| y == 2 && (0..5).contains(&x) || x == 2 && (2..9).contains(&y);
    painted("draw_text(\"T\", 0, 0, 0xFF0000, shadow: 0x0000FF)")
        .shows(|x, y| if letter(x, y) { 0xFF0000 } else { 0xFF * u32::from(letter(x - 1, y - 1)) });
}

#[test]
fn the_first_game_flag_shows_the_hosts_frame_rate() {
    let mut play =
        Level { script: "on update { game_flags = frame_counter }", ..Level::default() }.start();
    play.0.set_fps(59.7);
    let wanted = painted("draw_text(\"60 FPS\", 28, 2, align: Align.Right)").run(1).pixels();
    assert!(wanted.contains(&0xFFFFFF));
    play.shows(|_, _| 0).shows(|x, y| wanted[(y * WIDTH + x) as usize]);
}

#[test]
fn painting_without_end_is_a_fault_whether_or_not_the_frame_is_described() {
    for describe in [false, true] {
        let fault =
            painted("loop { draw_rect(0, 0, 1, 1, 1) }").0.step(&InputRecord::default(), describe);
        assert!(fault.unwrap_err()[0].message.contains("too much painting"));
    }
}
