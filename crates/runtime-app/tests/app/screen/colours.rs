//! Palettes, fades, water and video modes.

use super::*;

fn bars_layer() -> String {
    layer("bars", "", "", |column, _| 65 + column % 4)
}

/// `share` 255ths of the way from one colour to another.
fn mixed(from: u32, to: u32, share: u32) -> u32 {
    let part = |hex: u32, shift: u32, share: u32| ((hex >> shift & 255) * share + 127) / 255;
    [0, 8, 16]
        .map(|shift| (part(from, shift, 255 - share) + part(to, shift, share)) << shift)
        .iter()
        .sum()
}

fn under_blue_water(colour: u32) -> u32 {
    mixed(colour, 0x1048C8, 112)
}

#[test]
fn a_palette_recolours_the_entries_that_an_image_shares_with_the_level() {
    let script =
        "on update { switch_palette(frame_counter) }\non draw { draw_sprite(\"other\", 2, 0) }";
    let act = "palettes = ['../bars.png', ['#0000A0', '#0000A1', '#0000A2']]";
    let mut play = Level { script, act, layers: bars_layer(), ..Level::default() }.start();
    for palette in [BARS, [0xA0, 0xA1, 0xA2, BARS[3]]] {
        play.shows(|x, y| match (x, y) {
            (2, 0) => palette[2],
            (..4, 0) => OTHER[x as usize],
            _ => palette[x as usize / 8],
        });
    }
}

#[test]
fn cycles_and_set_colours_need_no_palette_in_the_def() {
    let script = "on act_init {\ncycle_colours(0, 2, 2, reverse: true)\nset_colour(3, 0x777777)\n}";
    let mut play = Level { script, layers: bars_layer(), ..Level::default() }.start();
    for frame in 0..7 {
        play.shows(|x, _| if x >= 24 { 0x777777 } else { BARS[(x as usize / 8 + frame / 2) % 3] });
    }
}

#[test]
fn an_object_can_wear_another_sprites_palette() {
    let script = "object Mark { sprite = \"bars\" }
        on act_init {\nspawn(Mark, 0, 0, palette: \"other\")\nspawn(Mark, 8, 0)\n}";
    Level { script, ..Level::default() }.start().shows(|x, y| match (x / 8, y / 8) {
        (0, 0) => OTHER[0],
        (1, 0) => BARS[0],
        _ => 0,
    });
}

#[test]
fn a_fade_covers_true_colour_art_and_the_hud_but_not_the_picture_canvas() {
    let script = "on act_init { fade_to(0xFF8000, 3) }
        on draw {
            draw_rect(0, 0, 1, 1, 0xFFFFFF)
            draw_on(Canvas.Picture)
            draw_rect(1, 0, 1, 1, 0xFFFFFF)
        }";
    let mut play = Level { script, layers: chart_layer("", ""), ..Level::default() }.start();
    for share in [85, 170, 255, 255] {
        play.shows(|x, y| match (x, y) {
            (0, 0) => mixed(0xFFFFFF, 0xFF8000, share),
            (1, 0) => 0xFFFFFF,
            _ => mixed(chart(x, y), 0xFF8000, share),
        });
    }
}

#[test]
fn water_tints_each_screen_from_its_own_line_and_leaves_the_hud_dry() {
    let script = "on act_init {\nset_screen_mode(2)\nvpyr[1] = 5\nset_water_ripple(0)\n}
        on update { water_level += frame_counter }
        on draw { draw_rect(0, 11, 1, 1, 0xFFFFFF) }";
    let mut play =
        Level { script, act: "water_level = 8", layers: chart_layer("", ""), ..Level::default() }
            .start();
    for water_level in [8, 9] {
        play.shows(|x, y| match y % 12 + y / 12 * 5 {
            _ if (x, y % 12) == (0, 11) => 0xFFFFFF,
            level_y if level_y >= water_level => under_blue_water(chart(x, level_y)),
            level_y => chart(x, level_y),
        });
    }
}

#[test]
fn indexed_art_takes_the_levels_underwater_colours_or_else_the_tint() {
    let act = "water_level = 10\npalettes = ['../bars.png']\nunderwater = [['#000001', '#000002']]";
    let script = "on act_init {\nset_water_ripple(0)\nset_underwater_colour(2, 3)\n}";
    let wet = [1, 2, 3, under_blue_water(BARS[3])];
    let mut play = Level { script, act, layers: bars_layer(), ..Level::default() }.start();
    play.shows(|x, y| if y < 10 { BARS } else { wet }[x as usize / 8]);
}

#[test]
fn the_ripple_travels_under_water_and_never_uncovers_the_levels_edge() {
    let script = "on act_init {\nset_water_colour(0, 0)\nset_water_ripple(3, 4, 1)\n}
        on update { vpxr[0] = if frame_counter < 2 { 10 } else { 1 } }";
    let mut play =
        Level { script, act: "water_level = 6", layers: chart_layer("", ""), ..Level::default() }
            .start();
    for (frame, left) in [10, 10, 1].into_iter().enumerate() {
        let sway = |y: i32| if y < 6 { 0 } else { [0, 3, 0, -3][(y as usize + frame) % 4] };
        play.shows(|x, y| chart(x + (left + sway(y)).max(0), y));
    }
}

#[test]
fn each_video_mode_has_its_cards_colours() {
    let script = "on update { video_mode = frame_counter }";
    let mut play = Level { script, layers: chart_layer("", ""), ..Level::default() }.start();
    let cga: [&[u32]; 3] =
        [&[0, 0x55FFFF, 0xFF55FF, 0xFFFFFF], &[0xAA, 0xFFFF55, 0xFF5555, 0x55FF55], &[0, 0xFFFFFF]];
    for card in cga {
        let pixels = play.run(1).pixels();
        assert!(
            pixels.iter().all(|pixel| card.contains(pixel))
                && pixels.iter().any(|&pixel| pixel != pixels[0])
        );
    }
    assert!(
        play.run(1)
            .pixels()
            .iter()
            .flat_map(|pixel| pixel.to_be_bytes())
            .all(|part| part % 0x55 == 0)
    );
    play.shows(chart);
}
