//! What the screen's registers and commands do to the picture, on both renderers. Each test says by
//! arithmetic what every pixel must be.

mod colours;
mod extremes;
mod figures;
mod planes;

use std::sync::{LazyLock, Mutex, PoisonError};

use runtime_core::assets::Files;
use runtime_core::game::{Content, Game, Start};
use runtime_core::input::InputRecord;
use runtime_core::picture::Colour;
use runtime_render::{Backend, Renderer};

const WIDTH: i32 = 32;
/// The map is this many pixels each way, in tiles of 8.
const SIDE: i32 = 64;

const GAME: &str = "title = 'Pictures'
resolution = [32, 24]
[sprites]
chart = { image = 'chart.png', frame = [8, 8], origin = [0, 0] }
middle = { image = 'chart.png', frame = [8, 8], number = 7 }
changing = { image = 'chart.png', frame = [4, 4], number = 103 }
bars = { image = 'bars.png', frame = [8, 8], origin = [0, 0] }
other = { image = 'other.png' }
[fonts]
chart = { image = 'chart.png', frame = [8, 8], first = 'A' }";

/// Every pixel of `chart.png` has a colour of its own. Its 64 tiles have the gids 1 to 64.
fn chart(x: i32, y: i32) -> u32 {
    let is_inside = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
    if is_inside { Colour::rgb(x as u8 * 4, y as u8 * 4, 99).hex() } else { 0 }
}

/// The palette of `bars.png`, whose tiles are of one index each and have the gids 65 to 68.
const BARS: [u32; 4] = [0xC01010, 0x10C010, 0x1010C0, 0xE0E0E0];
/// The palette of `other.png`.
const OTHER: [u32; 4] = [0x111111, 0x222222, 0x1010C0, 0x444444];

fn png(
    [width, height]: [i32; 2],
    palette: Option<[u32; 4]>,
    pixel: impl Fn(i32, i32) -> u32,
) -> Vec<u8> {
    let rgb = |hex: u32| hex.to_be_bytes().into_iter().skip(1);
    let pixels = (0..width * height).map(|at| pixel(at % width, at / width));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    let data: Vec<u8> = match palette {
        Some(palette) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.into_iter().flat_map(rgb).collect::<Vec<_>>());
            pixels.map(|index| index as u8).collect()
        }
        None => {
            encoder.set_color(png::ColorType::Rgb);
            pixels.flat_map(rgb).collect()
        }
    };
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

/// A tile layer. `inside` is more of its XML.
fn layer(name: &str, attributes: &str, inside: &str, gid: impl Fn(i32, i32) -> i32) -> String {
    let cells: Vec<_> = (0..64).map(|at| gid(at % 8, at / 8).to_string()).collect();
    let data = format!("<data encoding='csv'>{}</data>", cells.join(","));
    format!("<layer name='{name}' width='8' height='8' {attributes}>{inside}{data}</layer>")
}

/// A layer named `chart` that shows the whole chart.
fn chart_layer(attributes: &str, inside: &str) -> String {
    layer("chart", attributes, inside, |column, row| 1 + column + 8 * row)
}

fn property(name: &str, value: impl std::fmt::Display) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

#[derive(Default)]
struct Level<'a> {
    script: &'a str,
    layers: String,
    /// Attributes of the map, more of the `bars` tileset, and more keys of the act.
    map: &'a str,
    bars: &'a str,
    act: &'a str,
}

impl Level<'_> {
    fn start(&self) -> Play {
        let Self { script, layers, map, bars, act } = self;
        let map = format!(
            "<map orientation='orthogonal' width='8' height='8' tilewidth='8' tileheight='8' {map}>
            <tileset firstgid='1' name='chart' tilewidth='8' tileheight='8'><image source='chart.png'/></tileset>
            <tileset firstgid='65' name='bars' tilewidth='8' tileheight='8'><image source='bars.png'/>{bars}</tileset>
            {layers}</map>"
        );
        let files = Files::from_memory([
            ("game.toml", GAME.as_bytes().to_vec()),
            ("main.hb", script.as_bytes().to_vec()),
            ("level.tmx", map.into_bytes()),
            ("zone00/zone.toml", format!("[act.0]\nmap = '../level.tmx'\n{act}").into_bytes()),
            ("chart.png", png([SIDE; 2], None, chart)),
            ("bars.png", png([32, 8], Some(BARS), |x, _| x as u32 / 8)),
            ("other.png", png([4, 1], Some(OTHER), |x, _| x as u32)),
        ]);
        let content = Content::load(files).unwrap_or_else(|faults| panic!("{}", faults[0]));
        Play(Game::new(content, Start::default()).unwrap())
    }
}

struct Play(Game);

impl Play {
    fn run(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.0
                .step(&InputRecord::default(), true)
                .unwrap_or_else(|faults| panic!("{}", faults[0]));
        }
        self
    }

    /// The picture as `0xRRGGBB`, on which the renderers must agree. A machine may have no GPU one.
    fn pixels(&self) -> Vec<u32> {
        static RENDERERS: LazyLock<Mutex<Vec<Renderer>>> = LazyLock::new(|| {
            Mutex::new([Backend::Cpu, Backend::Gpu].into_iter().flat_map(Renderer::new).collect())
        });
        let mut renderers = RENDERERS.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pictures = renderers.iter_mut().map(|renderer| {
            let colours =
                bytemuck::cast_slice::<_, Colour>(renderer.render(self.0.picture()).unwrap());
            colours.iter().map(|colour| colour.hex()).collect::<Vec<_>>()
        });
        let first = pictures.next().unwrap();
        assert!(pictures.all(|other| other == first), "the renderers differ");
        first
    }

    /// Runs a frame, and checks all of its picture.
    #[track_caller]
    fn shows(&mut self, wanted: impl Fn(i32, i32) -> u32) -> &mut Self {
        for (at, found) in (0..).zip(self.run(1).pixels()) {
            let (x, y, frame) = (at % WIDTH, at / WIDTH, self.0.frame() - 1);
            assert!(
                found == wanted(x, y),
                "frame {frame}, pixel {x}, {y}: {found:06x}, not {:06x}",
                wanted(x, y)
            );
        }
        self
    }
}

/// Where a pixel is within the 8 by 8 square whose corner is at `left`, `top`.
fn in_square(x: i32, y: i32, left: i32, top: i32) -> Option<(i32, i32)> {
    ((left..left + 8).contains(&x) && (top..top + 8).contains(&y)).then_some((x - left, y - top))
}
