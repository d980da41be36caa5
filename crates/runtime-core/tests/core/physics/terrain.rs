//! What a map makes solid.

use runtime_core::game::Content;

use super::stage::*;

/// A PNG file whose pixels are opaque where `is_solid` says.
fn image([width, height]: [u32; 2], is_solid: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    let pixels = (0..width * height)
        .map(|at| [90, if is_solid(at % width, at / width) { 255 } else { 100 }]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels.flatten().collect::<Vec<_>>())
        .unwrap();
    file
}

/// A map of 8 by 8 cells, all empty but the one at column 3 and row 3.
fn one_tile([cell, tile]: [[u32; 2]; 2], shapes: &str, gid: u32, layer: &str) -> String {
    let cells: Vec<_> = (0..64).map(|at| if at == 27 { gid } else { 0 }.to_string()).collect();
    format!(
        r#"<map orientation="orthogonal" width="8" height="8" tilewidth="{}" tileheight="{}">
        <tileset firstgid="1" name="t" tilewidth="{}" tileheight="{}" tilecount="1" columns="1">
        <image source="t.png"/><tile id="0">{shapes}</tile></tileset>
        <layer name="ground" width="8" height="8" {layer}>{}<data encoding="csv">{}</data></layer></map>"#,
        cell[0],
        cell[1],
        tile[0],
        tile[1],
        properties("solid=true"),
        cells.join(",")
    )
}

fn printed(script: &str, map: &str, more: Vec<(&str, Vec<u8>)>) -> String {
    let mut stage = Stage::load(files(&format!("on act_init {{\n{script}\n}}"), map, more));
    stage.play(1, &[]);
    stage.printed
}

const LIST_SOLID: &str =
    r#"for y in 0..128 { for x in 0..128 { if solid_at(x, y) { print("{x} {y}") } } }"#;

#[test]
fn pixels_and_shapes_agree_under_every_flip_and_tile_size() {
    let is_solid = |x: u32, y: u32| y < 2 || x < 3 && y < 6;
    for sizes @ [cell, tile] in
        [[[16, 16], [16, 16]], [[8, 8], [8, 8]], [[21, 10], [21, 10]], [[16, 16], [40, 24]]]
    {
        let corner = [rectangle(0.0, 0.0, tile[0].into(), 2.0), rectangle(0.0, 0.0, 3.0, 6.0)];
        for flips in 0..8 {
            let [diagonal, vertical, horizontal] = [1, 2, 4].map(|bit| flips & bit != 0);
            let [width, height] = if diagonal { [tile[1], tile[0]] } else { tile };
            let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let shown = pixels.filter(|&(x, y)| {
                let (x, y) = (
                    if horizontal { width - 1 - x } else { x },
                    if vertical { height - 1 - y } else { y },
                );
                if diagonal { is_solid(y, x) } else { is_solid(x, y) }
            });
            let place =
                |(x, y)| format!("{} {}\n", 3 * cell[0] + x + 5, 4 * cell[1] - height + y - 2);
            let expected: String = shown.map(place).collect();
            for (shapes, art) in [
                (String::new(), image(tile, is_solid)),
                (layer("", &corner), image(tile, |_, _| true)),
            ] {
                let map = one_tile(sizes, &shapes, flips << 29 | 1, r#"offsetx="5" offsety="-2""#);
                assert_eq!(
                    printed(LIST_SOLID, &map, vec![("zone00/t.png", art)]),
                    expected,
                    "{sizes:?} {flips}"
                );
            }
        }
    }
}

#[test]
fn terrain_follows_changed_tiles_and_a_restored_snapshot() {
    let script = r#"on update {
        if frame_counter == 1 { set_tile("ground", 3, 3, 0) }
        if frame_counter == 2 { set_tile("ground", 4, 3, 1) }
        print("{solid_at(50, 50)} {solid_at(70, 50)}")
    }"#;
    let art = vec![("zone00/t.png", image([16, 16], |_, _| true))];
    let mut stage = Stage::load(files(script, &one_tile([[16; 2]; 2], "", 1, ""), art));
    let start = stage.game.snapshot();
    stage.play(3, &[]);
    stage.game.restore(&start);
    stage.play(1, &[]);
    assert_eq!(stage.printed, "true false\nfalse false\nfalse true\ntrue false\n");
}

#[test]
fn sensors_give_the_distance_and_angle_all_round_a_ball() {
    let ball = r#"<object x="400" y="400" width="200" height="200"><ellipse/></object>"#;
    for (side, from, base) in [
        ("Down", "500 + at, 300", 0.0),
        ("Right", "300, 500 - at", -90.0),
        ("Up", "500 - at, 700", 180.0),
        ("Left", "700, 500 + at", 90.0),
    ] {
        let script = format!(
            "for i in -95..95 {{\nvar at = i + 0.5\nvar hit = sense({from}, Side.{side}, 200)\nprint(\"{{at}} {{hit.distance}} {{hit.angle}}\")\n}}"
        );
        for line in printed(&script, &solid(&[ball.into()]), Vec::new()).lines() {
            let read: Vec<f64> = line.split(' ').map(|number| number.parse().unwrap()).collect();
            let angle = (read[0] / 100.0).asin();
            assert!((read[1] - 200.0 + 100.0 * angle.cos()).abs() < 0.8, "{side}: {line}");
            let error = (read[2] - base - angle.to_degrees() + 540.0) % 360.0 - 180.0;
            assert!(error.abs() < 3.5, "{side}: {line}");
        }
    }
}

#[test]
fn a_sensor_in_the_ground_looks_back_for_the_surface() {
    let script = r#"for y in [700.0, 790.5, 800.0, 803.25, 900.0] {
        var hit = sense(10, y, Side.Down)
        print("{hit.found} {hit.distance:.2}")
    }"#;
    let expected = "false 32.00\ntrue 9.50\ntrue 0.00\ntrue -3.25\ntrue -32.00\n";
    assert_eq!(printed(script, &solid(&[floor()]), Vec::new()), expected);
}

#[test]
fn shapes_may_be_turned_and_a_polyline_is_a_thin_wall() {
    let turned = r#"<object x="100" y="100" width="200" height="50" rotation="30"/>"#;
    let line = r#"<object x="400" y="200"><polyline points="0,0 100,-100 200,-100"/></object>"#;
    let script = r#"for x in [200, 450, 550] { print(round(sense(x, 0, Side.Down, 400).angle)) }"#;
    assert_eq!(printed(script, &solid(&[turned.into(), line.into()]), Vec::new()), "30\n-45\n0\n");
}

#[test]
fn mistakes_in_a_map_name_their_line() {
    let switch = |list| {
        layer(
            "",
            &[format!(
                r#"<object class="LayerSwitch" x="0" y="0" width="2" height="50">{}</object>"#,
                properties(list)
            )],
        )
    };
    let cases = [
        (layer("solid=yes", &[]), "map.tmx:2", "`solid` must be a bool"),
        (layer("solid=true collision_layer=2", &[]), "map.tmx:2", "0 or 1"),
        (switch("lft=1"), "map.tmx:3", "`left`"),
        (switch(""), "map.tmx:3", "names no collision layer"),
    ];
    for (map, place, cause) in cases {
        let errors = report(Content::check(files("", &map, Vec::new())));
        assert!(errors.contains(place) && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_tile_may_differ_from_its_layer_and_a_tile_object_may_be_stretched() {
    let art = || vec![("zone00/t.png", image([16, 16], |x, _| x < 8))];
    let script = r#"print("{solid_at(50, 50)} {sense(50, 40, Side.Down).found}")"#;
    for (list, expected) in
        [("", "true true"), ("one_way=true", "false true"), ("solid=false", "false false")]
    {
        let map = one_tile([[16; 2]; 2], &properties(list), 1, "");
        assert_eq!(printed(script, &map, art()).trim(), expected);
    }

    let mirrored =
        format!(r#"<object gid="{}" x="10" y="40" width="64" height="32"/>"#, 1u32 << 31 | 1);
    let map = one_tile([[16; 2]; 2], "", 0, "").replace("</map>", &(solid(&[mirrored]) + "</map>"));
    let pixels = (8..40).flat_map(|y| (42..74).map(move |x| format!("{x} {y}\n")));
    assert_eq!(printed(LIST_SOLID, &map, art()), pixels.collect::<String>());
}
