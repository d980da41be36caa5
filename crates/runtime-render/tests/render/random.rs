//! Small random scenes that use every feature, with sizes on both sides of the renderers' cases.

use std::ops::Range;
use std::sync::Arc;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use runtime_core::picture::{
    Art, ArtId, Cell, Colour, ColourMap, Flip, Image, Palette, Rect, Region, RenderOrder, Sprite,
    Tile, TileGrid, TileSet, Transform, Water, Wrap,
};

use crate::scene::{Layer, Scene, Screen, Thing};

const ARTS: i32 = 4;
const TILES: i32 = 6;

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    fn roll(&mut self, range: Range<i32>) -> i32 {
        self.0.random_range(range)
    }

    fn one_in(&mut self, odds: i32) -> bool {
        self.roll(0..odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..choices.len() as i32) as usize]
    }

    fn several<T>(&mut self, count: Range<i32>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.roll(count)).map(|_| make(self)).collect()
    }

    fn colour(&mut self, translucent: bool) -> Colour {
        let [r, g, b, a] = self.0.random();
        Colour::rgba(r, g, b, self.pick(&[0, 255, 255, if translucent { a } else { 255 }]))
    }

    fn tint(&mut self) -> Colour {
        let any = self.colour(true);
        self.pick(&[Colour::WHITE, Colour::WHITE, Colour::WHITE.with_alpha(any.r), any])
    }

    fn palette(&mut self) -> Palette {
        let translucent = self.one_in(2);
        Palette::new((0..256).map(|_| self.colour(translucent)))
    }

    fn image(&mut self) -> Arc<Image> {
        let (width, height) = (self.roll(70..90) as u32, self.roll(70..80) as u32);
        let (count, translucent) = (width * height, self.one_in(2));
        Arc::new(if self.one_in(3) {
            Image::true_colour(
                width,
                height,
                (0..count).map(|_| self.colour(translucent)).collect(),
            )
        } else {
            let indices = (0..count).map(|at| (at / 20) as u8 ^ self.roll(0..2) as u8).collect();
            Image::indexed(width, height, indices, self.palette())
        })
    }

    fn art(&mut self, images: &[Arc<Image>]) -> Art {
        let image = Arc::clone(&images[self.roll(0..images.len() as i32) as usize]);
        let [palette, underwater] = [(); 2].map(|()| self.one_in(2).then(|| self.palette().into()));
        Art { image, palette, underwater }
    }

    fn rect(&mut self) -> Rect {
        Rect::new(self.roll(-10..30), self.roll(-10..20), self.roll(-1..60), self.roll(-1..40))
    }

    fn flip(&mut self) -> Flip {
        Flip::from_bits_truncate(self.roll(0..8) as u8)
    }

    /// Some reach outside their image.
    fn region(&mut self) -> Region {
        let longest = self.pick(&[9, 20, 90]);
        let [x, y, width, height] = [70, 70, longest, longest].map(|end| self.roll(0..end) as u16);
        Region::new(x, y, width, height)
    }

    fn sprite(&mut self) -> Sprite {
        let (art, Rect { x, y, .. }) = (ArtId(self.roll(0..ARTS) as u32), self.rect());
        Sprite { x, y, art, region: self.region(), flip: self.flip(), tint: self.tint() }
    }

    fn transform(&mut self) -> Transform {
        let [x, y, across, down] =
            [0..400, 0..300, -30..30, -30..30].map(|of| f64::from(self.roll(of)) / 10.0);
        Transform { x, y, scale: [across, down], degrees: f64::from(self.roll(1..25) * 15) }
    }

    /// Only layers whose tiles fill their cells wrap, since the reference knows nothing of tiles
    /// that hang over a join.
    fn layer(&mut self, arts: &[Art]) -> Layer {
        let size = self.pick(&[[8, 8], [16, 16], [5, 3], [20, 11], [1, 7], [66, 66]]);
        let loose = self.one_in(3);
        let tile = |dice: &mut Self| {
            let [x, y] = size.map(|side| dice.roll(0..70 - i32::from(side)) as u16);
            let (mut region, mut offset) = (Region::new(x, y, size[0], size[1]), [0, 0]);
            if loose && dice.one_in(3) {
                (region, offset) = (dice.region(), [(); 2].map(|()| dice.roll(-3..4) as i16));
            }
            Some(Tile { image: dice.roll(0..ARTS) as u32, region, offset })
        };
        let tiles = TileSet {
            images: arts.iter().map(|art| Arc::clone(&art.image)).collect(),
            tiles: std::iter::once(None).chain((0..TILES).map(|_| tile(self))).collect(),
        };
        let flips = if loose || size[0] == size[1] { Flip::all() } else { !Flip::DIAGONAL };
        let cell = |dice: &mut Self| Cell::new(dice.roll(0..TILES + 2) as u32, dice.flip() & flips);
        let extent =
            Rect::new(self.roll(-2..2), self.roll(-2..2), self.roll(1..6), self.roll(1..5));
        let cells = (0..extent.width * extent.height).map(|_| cell(self)).collect();
        let mut grid = TileGrid::new(size, extent, cells, &tiles);
        grid.order = RenderOrder { leftward: self.one_in(2), upward: self.one_in(2) };
        let wrap = [(); 2].map(|()| {
            let (start, length) = (self.roll(-20..20).into(), self.roll(1..70).into());
            (!loose && self.one_in(2)).then_some(Wrap { start, length })
        });
        let (lines, spread) = (self.pick(&[1, 40]), self.pick(&[2, 20, 200]));
        Layer {
            tiles,
            grid,
            scroll: [(); 2].map(|()| self.roll(-20..20).into()),
            line_scroll: self.several(0..lines, |dice| dice.roll(0..spread)),
            wrap,
            tint: self.tint(),
            edit: (self.roll(-2..9), cell(self)),
        }
    }

    fn screen(&mut self, arts: &[Art]) -> Screen {
        let any = self.rect();
        let water = Water { line: self.roll(-5..35), wash: self.colour(true) };
        Screen {
            area: self.pick(&[any, Rect::new(0, 0, 50, 35)]),
            water: self.one_in(2).then_some(water),
            things: self.several(1..7, |dice| match dice.roll(0..7) {
                0 => Thing::Fill(dice.rect(), dice.colour(true)),
                1 => Thing::Turned(dice.sprite(), dice.transform()),
                2..5 => Thing::Layer(dice.layer(arts)),
                _ => Thing::Sprite(dice.sprite()),
            }),
        }
    }

    pub fn scene(&mut self) -> Scene {
        let images = self.several(1..4, Self::image);
        let arts: Vec<Art> = (0..ARTS).map(|_| self.art(&images)).collect();
        let scramble =
            |colour: Colour, place| Colour::rgb(colour.g, colour.r ^ colour.b, place as u8);
        Scene {
            size: [self.roll(20..50) as u32, self.roll(15..35) as u32],
            screens: self.several(1..4, |dice| dice.screen(&arts)),
            colour_map: self.one_in(10).then(|| Arc::new(ColourMap::new(scramble))),
            arts,
        }
    }

    /// A scene whose one screen fills the picture, and has hundreds of sprites behind its things.
    pub fn crowd(&mut self) -> Scene {
        let mut scene = self.scene();
        let mut screen = Screen { area: Rect::new(0, 0, 50, 35), ..self.screen(&scene.arts) };
        let background = Thing::Fill(screen.area, self.colour(false).with_alpha(255));
        let sprites = self.several(600..700, |dice| Thing::Sprite(dice.sprite()));
        screen.things.splice(..0, std::iter::once(background).chain(sprites));
        scene.screens = vec![screen];
        scene
    }

    /// Changes a few colours, as a palette cycle does from one frame to the next.
    pub fn recolour(&mut self, scene: &mut Scene) {
        for art in &mut scene.arts {
            for palette in art.palette.iter_mut().chain(&mut art.underwater) {
                for _ in 0..self.roll(0..9) {
                    Arc::make_mut(palette).0[self.roll(0..256) as usize] = self.colour(true);
                }
            }
        }
        for water in scene.screens.iter_mut().filter_map(|screen| screen.water.as_mut()) {
            water.wash.r ^= self.pick(&[0, 64]);
        }
    }
}
