//! Holds both back ends to a naive painter on random scenes, and to arithmetic on small ones.

mod random;
mod reference;
mod scene;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runtime_core::picture::{
    Art, Cell, Colour, Flip, Image, Picture, Plane, Rect, Region, Sprite, Tile, TileGrid, TileSet,
    Transform, View,
};
use runtime_render::{Backend, Placement, Renderer};

/// Each back end's pixels. The renderers are shared, so that their caches meet many pictures.
fn render(picture: &Picture) -> [Vec<Colour>; 2] {
    static RENDERERS: OnceLock<Mutex<[Renderer; 2]>> = OnceLock::new();
    let open = |backend| Renderer::new(backend).expect("a Vulkan driver, such as lavapipe");
    let renderers = RENDERERS.get_or_init(|| Mutex::new([Backend::Cpu, Backend::Gpu].map(open)));
    let mut renderers = renderers.lock().unwrap_or_else(PoisonError::into_inner);
    renderers
        .each_mut()
        .map(|renderer| bytemuck::cast_slice(renderer.render(picture).unwrap()).to_vec())
}

#[track_caller]
fn assert_shows(picture: &Picture, expected: &[Colour]) {
    for (pixels, name) in render(picture).iter().zip(["CPU", "GPU"]) {
        assert_eq!(pixels.len(), expected.len());
        if let Some(at) = pixels.iter().zip(expected).position(|(drawn, right)| drawn != right) {
            let (x, y) = (at as u32 % picture.width, at as u32 / picture.width);
            panic!("the {name} drew {:?} at {x}, {y}, and not {:?}", pixels[at], expected[at]);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_back_ends_match_the_reference_as_palettes_change(seed: u64) {
        let mut dice = random::Dice::new(seed);
        let mut scene = dice.scene();
        for _ in 0..3 {
            assert_shows(&scene.describe(), &reference::paint(&scene));
            dice.recolour(&mut scene);
        }
    }
}

#[test]
fn a_large_tile_that_a_script_puts_just_outside_the_view_hangs_into_it() {
    let image = Arc::new(Image::true_colour(2, 1, vec![RED, GREEN]));
    let tile = |width| Some(Tile { image: 0, region: Region::new(0, 0, width, 1), offset: [0, 0] });
    let tiles = TileSet { images: vec![image], tiles: vec![None, tile(1), tile(2)] };
    let grid =
        TileGrid::new([1, 1], Rect::new(-1, 0, 3, 1), vec![Cell(0), Cell(0), Cell(1)], &tiles);
    let picture = picture_with(2, 1, |view, Sprite { art, .. }| {
        let plane = Plane {
            grid: &grid,
            tiles: &tiles,
            arts: &[art],
            scroll: [0, 0],
            line_scroll: &[],
            wrap: [None; 2],
            tint: Colour::WHITE,
        };
        view.plane(&plane, |column, _, cell| if column == -1 { Cell(2) } else { cell });
    });
    assert_shows(&picture, &[GREEN, RED]);
}

#[test]
fn crowds_of_sprites_that_hide_each_other_match_the_reference() {
    for seed in 0..10 {
        let scene = random::Dice::new(seed).crowd();
        assert_shows(&scene.describe(), &reference::paint(&scene));
    }
}

const RED: Colour = Colour::rgb(255, 0, 0);
const GREEN: Colour = Colour::rgb(0, 255, 0);
const BLACK: Colour = Colour::BLACK;

/// A picture of one view, drawn with a sprite that is red on the left and green on the right.
fn picture_with(width: u32, height: u32, draw: impl FnOnce(&mut View, Sprite)) -> Picture {
    let image = Arc::new(Image::true_colour(2, 1, vec![RED, GREEN]));
    let mut picture = Picture::new(width, height);
    let art = picture.add_art(Art::plain(&image));
    let mut view = picture.new_view(picture.area());
    draw(&mut view, Sprite::new(art, image.region(), 0, 0));
    picture.views.push(view);
    picture
}

#[test]
fn a_quarter_turn_is_clockwise_about_the_pivot() {
    let turn = Transform { x: 1.0, y: 0.0, scale: [1.0, 1.0], degrees: 90.0 };
    let picture = picture_with(2, 2, |view, sprite| view.transformed(sprite, turn));
    assert_shows(&picture, &[RED, BLACK, GREEN, BLACK]);
}

#[test]
fn a_negative_scale_mirrors_and_enlarges() {
    let mirror = Transform { x: 4.0, y: 0.0, scale: [-2.0, 1.0], degrees: 0.0 };
    let picture = picture_with(5, 1, |view, sprite| view.transformed(sprite, mirror));
    assert_shows(&picture, &[GREEN, GREEN, RED, RED, BLACK]);
}

/// The right answers are `tmxrasterizer --no-smoothing`'s.
#[test]
fn a_centre_between_two_pixels_takes_the_one_that_tiled_does() {
    let scaled = |by: f64, flip| {
        let transform = Transform { x: 0.0, y: 0.0, scale: [by, 1.0], degrees: 0.0 };
        picture_with(3, 1, |view, sprite| view.transformed(Sprite { flip, ..sprite }, transform))
    };
    assert_shows(&scaled(0.5, Flip::empty()), &[RED, BLACK, BLACK]);
    assert_shows(&scaled(0.5, Flip::HORIZONTAL), &[RED, BLACK, BLACK]);
    assert_shows(&scaled(1.5, Flip::empty()), &[RED, RED, GREEN]);
}

#[test]
fn every_blend_is_within_a_level_of_real_arithmetic() {
    let picture = picture_with(256, 256, |view, _| {
        (0..=255).for_each(|x| view.fill(Rect::new(x.into(), 0, 1, 256), Colour::rgb(x, x, x)));
        (0..=255)
            .for_each(|y| view.fill(Rect::new(0, y.into(), 256, 1), Colour::rgba(200, 0, 0, y)));
    });
    let [cpu, gpu] = render(&picture);
    assert!(cpu == gpu);
    for (at, pixel) in cpu.iter().enumerate() {
        let (under, alpha) = ((at % 256) as f64, (at / 256) as f64 / 255.0);
        assert!((f64::from(pixel.r) - (200.0 * alpha + under * (1.0 - alpha))).abs() <= 1.0);
    }
}

#[test]
fn a_line_has_both_its_ends_and_no_gaps() {
    let picture = picture_with(4, 2, |view, _| view.line([3, 1], [0, 0], RED));
    assert_shows(&picture, &[RED, RED, BLACK, BLACK, BLACK, BLACK, RED, RED]);
}

#[test]
fn wild_numbers_draw_nothing_and_harm_nothing() {
    let picture = picture_with(2, 1, |view, sprite| {
        for far in [i32::MIN, i32::MAX] {
            view.sprite(Sprite { x: far, y: far, ..sprite });
            view.fill(Rect::new(far, far, far, far), RED);
            view.outline(Rect::new(-9, -9, far, far), RED);
            view.line([i32::MIN, far], [i32::MAX, far], RED);
        }
        for wild in [f64::NAN, f64::INFINITY, 1e300, -1e300] {
            view.transformed(sprite, Transform { x: wild, y: 0.0, scale: [1.0; 2], degrees: wild });
            view.transformed(
                sprite,
                Transform { x: 0.0, y: 0.0, scale: [wild, 0.0], degrees: 0.0 },
            );
        }
    });
    assert_shows(&picture, &[BLACK; 2]);
}

#[test]
fn more_art_than_the_caches_hold_is_still_drawn() {
    let shade = |at: u32| Colour::rgb((at % 251) as u8, (at % 241) as u8, 0);
    let image = Arc::new(Image::true_colour(256, 256, (0..256 * 256).map(shade).collect()));
    let mut picture = Picture::new(64, 64);
    let art = picture.add_art(Art::plain(&image));
    let mut view = picture.new_view(picture.area());
    for step in 0..2500 {
        let region = Region::new(step % 100, step / 100, 64, 64);
        view.sprite(Sprite::new(art, region, 0, 0));
    }
    picture.views.push(view);
    let last: Vec<_> = (0..64 * 64).map(|at| image.colour_at(99 + at % 64, 24 + at / 64)).collect();
    assert_shows(&picture, &last);
}

#[test]
fn a_window_gets_the_largest_whole_scale_and_maps_the_pointer_back() {
    let placement = Placement::fit([424, 240], [1920, 1080]);
    assert_eq!(placement.area, Rect::new(112, 60, 1696, 960));
    assert_eq!(placement.game_pixel(115.9, 64.0), [0, 1]);
    assert_eq!(placement.game_pixel(-5.0, 5000.0), [0, 239]);
    assert_eq!(Placement::fit([424, 240], [212, 500]).area, Rect::new(0, 190, 212, 120));
}
