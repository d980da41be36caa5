//! Seeded maps with the features that the samples lack. The art is noise, so that a pixel out of
//! place shows.

use super::assert_all_match;
use crate::support::Sandbox;

const SEEDS: u64 = 3;
const ORDERS: [&str; 4] = ["right-down", "right-up", "left-down", "left-up"];
const ALIGNMENTS: [&str; 10] = [
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];
/// Each generated tileset has this many tiles, and this many gids to itself.
const TILES: i32 = 6;

pub fn png([width, height]: [u32; 2], mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let pixels: Vec<_> = points.flat_map(|(x, y)| pixel(x, y)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

struct Maker<'a> {
    sandbox: &'a Sandbox,
    seed: u64,
    cell: [i32; 2],
    tilesets: Vec<String>,
    /// The alphas that pixels may have.
    alphas: &'static [u8],
    /// How many of the eight flips tiles may have.
    flips: i32,
}

impl Maker<'_> {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        low + (self.seed >> 33) as i32 % (high - low + 1)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.between(0, items.len() as i32 - 1) as usize]
    }

    /// An `<image>` of noise, some of which is its colour key.
    fn image(&mut self, width: i32, height: i32) -> String {
        let file = png([width as u32, height as u32], |_, _| {
            let [r, g, b] = [(); 3].map(|()| self.between(0, 255) as u8);
            if r < 20 { [255, 0, 255, 255] } else { [r, g, b, self.pick(self.alphas)] }
        });
        let name = format!("{:x}.png", self.seed);
        self.sandbox.write(&format!("game/{name}"), file);
        format!("<image source='{name}' trans='ff00ff'/>")
    }

    fn add_tileset(&mut self, attributes: &str, body: &str) {
        let first = 1 + TILES * self.tilesets.len() as i32;
        self.tilesets.push(format!("<tileset firstgid='{first}' {attributes}>{body}</tileset>\n"));
    }

    fn add_sheet(&mut self, [width, height]: [i32; 2], offset: i32) {
        let (margin, spacing) = (self.between(0, 3), self.between(0, 3));
        let side = |tiles: i32, side: i32| margin + tiles * (side + spacing) - spacing + 1;
        let image = self.image(side(3, width), side(2, height));
        let [x, y] = [(); 2].map(|()| self.between(-offset, offset));
        let alignment = ALIGNMENTS[self.tilesets.len() % ALIGNMENTS.len()];
        let attributes = format!(
            "tilewidth='{width}' tileheight='{height}' margin='{margin}' spacing='{spacing}' \
             objectalignment='{alignment}'"
        );
        self.add_tileset(&attributes, &format!("<tileoffset x='{x}' y='{y}'/>{image}"));
    }

    fn add_collection(&mut self) {
        let tile = |id| {
            let [width, height] = [(); 2].map(|()| self.between(3, 40));
            let image = self.image(width, height).replace(" trans='ff00ff'", "");
            format!("<tile id='{id}'>{image}</tile>")
        };
        let tiles: String = (0..TILES).map(tile).collect();
        self.add_tileset("tilewidth='40' tileheight='40'", &tiles);
    }

    /// Any tile, with any flip.
    fn gid(&mut self) -> u32 {
        self.between(1, TILES * self.tilesets.len() as i32) as u32
            | (self.between(0, self.flips - 1) as u32) << 29
    }

    fn cells(&mut self, count: i32) -> String {
        let cell = |_| if self.between(0, 2) == 0 { 0 } else { self.gid() }.to_string();
        (0..count).map(cell).collect::<Vec<_>>().join(",")
    }

    fn layer(&mut self, attributes: &str) -> String {
        let data = format!("<data encoding='csv'>{}</data>", self.cells(12 * 10));
        format!("<layer width='12' height='10' {attributes}>{data}</layer>\n")
    }

    fn offset(&mut self, fraction: &str) -> String {
        let [x, y] = [(); 2].map(|()| self.between(-12, 12));
        format!("offsetx='{x}{fraction}' offsety='{y}{fraction}'")
    }

    fn look(&mut self) -> String {
        let tint = self.pick(&["#ffffff", "#ff8040", "#c0a0ffd0"]);
        format!("{} opacity='{}' tintcolor='{tint}'", self.offset(""), self.pick(&[1.0, 0.8, 0.45]))
    }

    fn objects(&mut self, mut attributes: impl FnMut(&mut Self) -> String) -> String {
        for _ in 0..ALIGNMENTS.len() {
            let size = [(); 2].map(|()| 2 * self.between(2, 12));
            self.add_sheet(size, 4);
        }
        let group = |order| {
            let offset = self.offset("");
            let object = |_| {
                let [x, y] = [12, 10].map(|cells| self.between(0, cells * 8));
                format!(
                    "<object gid='{}' x='{x}.37' y='{y}.87' {}/>\n",
                    self.gid(),
                    attributes(self)
                )
            };
            let objects: String = (0..15).map(object).collect();
            format!("<objectgroup draworder='{order}' {offset}>\n{objects}</objectgroup>")
        };
        ["topdown", "index"].map(group).concat()
    }
}

/// Checks a few maps, each with the attributes and layers that `make` gives.
#[track_caller]
fn check(make: impl Fn(&mut Maker) -> (&'static str, String)) {
    let sandbox = Sandbox::new();
    let map = |seed: u64| {
        let mut maker = Maker {
            sandbox: &sandbox,
            seed,
            cell: [0; 2],
            tilesets: vec![],
            alphas: &[255, 255, 0],
            flips: 8,
        };
        maker.cell = [[16, 16], [8, 8], [13, 21]][seed as usize % 3];
        let (attributes, layers) = make(&mut maker);
        let ([width, height], order) = (maker.cell, ORDERS[(seed as usize + 1) % ORDERS.len()]);
        let text = format!(
            "<map orientation='orthogonal' renderorder='{order}' width='12' height='10' \
             tilewidth='{width}' tileheight='{height}' backgroundcolor='#305070' {attributes}>\n\
             {}{layers}</map>",
            maker.tilesets.concat()
        );
        sandbox.write(&format!("game/{seed}.tmx"), text);
        format!("{seed}.tmx")
    };
    assert_all_match(&sandbox, &(0..SEEDS).map(map).collect::<Vec<_>>());
}

#[test]
fn flips_margins_spacing_and_colour_keys_across_many_tilesets() {
    check(|maker| {
        (0..12).for_each(|_| maker.add_sheet(maker.cell, 0));
        ("", maker.layer("") + &maker.layer("") + &maker.layer("visible='0'"))
    });
}

#[test]
fn tiles_of_other_sizes_overlap_in_the_render_order() {
    check(|maker| {
        maker.add_sheet([24, 37], 9);
        maker.add_sheet([5, 6], 9);
        maker.add_collection();
        ("", maker.layer(""))
    });
}

#[test]
fn groups_with_offsets_opacity_and_tints() {
    check(|maker| {
        maker.add_sheet(maker.cell, 0);
        let [outer, inner, own, pictured] = [(); 4].map(|()| maker.look());
        let (layer, image) = (maker.layer(&own), maker.image(70, 50));
        let image = format!("<imagelayer {pictured}>{image}</imagelayer>");
        ("", format!("<group {outer}><group {inner}>{layer}</group>{image}</group>"))
    });
}

#[test]
fn translucent_art_on_translucent_layers() {
    check(|maker| {
        maker.alphas = &[0, 40, 128, 200, 255];
        maker.add_collection();
        ("", maker.layer("opacity='0.7'"))
    });
}

#[test]
fn translucent_art_on_tinted_layers() {
    check(|maker| {
        maker.alphas = &[0, 40, 128, 200, 255];
        maker.add_sheet(maker.cell, 0);
        ("", maker.layer("tintcolor='#ff8040'"))
    });
}

#[test]
fn offsets_of_a_fraction_of_a_pixel() {
    check(|maker| {
        maker.add_sheet(maker.cell, 0);
        // The tool tears a flipped tile that lies exactly between two pixels.
        let layers = [(".25", 8), (".5", 1), (".75", 8)].map(|(fraction, flips)| {
            maker.flips = flips;
            let offset = maker.offset(fraction);
            maker.layer(&offset)
        });
        ("", layers.concat())
    });
}

#[test]
fn image_layers_that_repeat() {
    check(|maker| {
        let layers = ["repeatx='1' repeaty='1'", "repeatx='1'", "repeaty='1'"].map(|repeat| {
            let (offset, image) = (maker.offset(""), maker.image(23, 17));
            format!("<imagelayer {repeat} {offset}>{image}</imagelayer>")
        });
        ("", layers.concat())
    });
}

#[test]
fn infinite_maps_with_chunks_on_every_side_of_the_origin() {
    check(|maker| {
        maker.add_sheet(maker.cell, 0);
        let mut layer = |corners: &[[i32; 2]]| {
            let chunk = |[x, y]: &[i32; 2]| {
                format!(
                    "<chunk x='{x}' y='{y}' width='16' height='16'>{}</chunk>",
                    maker.cells(256)
                )
            };
            let chunks: String = corners.iter().map(chunk).collect();
            format!("<layer width='12' height='10'><data encoding='csv'>{chunks}</data></layer>")
        };
        ("infinite='1'", layer(&[[-16, -32], [0, 0]]) + &layer(&[[-16, 0], [0, 0], [16, -16]]))
    });
}

#[test]
fn tile_objects_of_every_alignment_and_flip() {
    check(|maker| ("", maker.objects(|_| String::new())));
}

#[test]
fn tile_objects_turned_by_right_angles() {
    check(|maker| ("", maker.objects(|maker| format!("rotation='{}'", 90 * maker.between(-2, 4)))));
}

#[test]
fn tile_objects_stretched() {
    let size = |maker: &mut Maker| {
        format!("width='{}' height='{}'", 2 * maker.between(2, 30), 2 * maker.between(2, 30))
    };
    check(|maker| ("", maker.objects(size)));
}

#[test]
fn tile_objects_turned_by_any_angle() {
    check(|maker| {
        ("", maker.objects(|maker| format!("rotation='{}.3'", maker.between(-180, 180))))
    });
}
