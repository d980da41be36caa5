//! Stacks the cels of one Aseprite frame.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::raw_file::RawFile;
use aseprite_loader::binary::{file::File, image::Image, palette::create_palette};
use aseprite_loader::loader::{self, AsepriteFile, LayerSelection};

use super::png::from_grey;
use crate::picture::{Colour, Flip, Palette, Rect, Region, scale_channel};

pub const DAMAGED: &str = "it is cut off or damaged";

/// The most pixels in all of a file's cels, which bounds the time that it takes.
const MAX_CEL_PIXELS: usize = 1 << 26;
/// The crate's own name for this layer flag has the wrong value.
const REFERENCE_LAYER: u16 = 0x40;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

/// Pixels as colours and, in an indexed file, as indices too.
pub struct Canvas {
    width: usize,
    height: usize,
    pub colours: Vec<Colour>,
    pub indices: Vec<u8>,
}

impl Canvas {
    /// Copies those pixels of `other` whose colour is `wanted`, with its corner at `x`, `y`.
    pub fn paste(&mut self, other: &Self, x: i32, y: i32, wanted: impl Fn(Colour) -> bool) {
        for (to, from) in self.overlap(other, x, y).filter(|at| wanted(other.colours[at.1])) {
            self.colours[to] = other.colours[from];
            if let Some(index) = other.indices.get(from) {
                self.indices[to] = *index;
            }
        }
    }

    /// The pairs of positions, here and in `other`, that lie on each other.
    fn overlap(
        &self,
        other: &Self,
        x: i32,
        y: i32,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (width, other_width) = (self.width, other.width);
        let area = Rect::new(x, y, other.width as i32, other.height as i32);
        let both = area.intersection(Rect::new(0, 0, width as i32, self.height as i32));
        let both = both.unwrap_or_default();
        (both.y..both.bottom()).flat_map(move |row| {
            let to = row as usize * width + both.x as usize;
            let from = (row - y) as usize * other_width + (both.x - x) as usize;
            (to..to + both.width as usize).zip(from..)
        })
    }
}

struct Layer<'a> {
    chunk: &'a LayerChunk<'a>,
    /// With the groups around it taken into account, as is the opacity.
    shown: bool,
    opacity: u8,
}

pub struct Stack<'a> {
    file: &'a RawFile<'a>,
    layers: Vec<Layer<'a>>,
    tilesets: Vec<&'a TilesetChunk<'a>>,
    /// An indexed file's. Its transparent entry is opaque if there is a background layer.
    pub palette: Option<Palette>,
    pixels_left: usize,
}

impl<'a> Stack<'a> {
    pub fn new(file: &'a RawFile<'a>) -> Result<Self, String> {
        let (mut layers, mut tilesets, mut groups) = (Vec::new(), Vec::new(), Vec::new());
        for chunk in file.frames.iter().flat_map(|frame| &frame.chunks) {
            match chunk {
                Chunk::Layer(chunk) => layers.push(Layer::new(chunk, &file.header, &mut groups)),
                Chunk::Tileset(tileset) => tilesets.push(tileset),
                _ => {}
            }
        }
        let mut palette = None;
        if file.header.color_depth == ColorDepth::Indexed {
            let entries = create_palette(&file.header, &file.frames).map_err(|_| DAMAGED)?.colors;
            let mut colours = entries.map(|c| Colour::rgba(c.red, c.green, c.blue, c.alpha));
            if layers.iter().any(|layer| layer.shown && layer.is_background()) {
                colours[usize::from(file.header.transparent_index)].a = 255;
            }
            palette = Some(Palette(colours));
        }
        Ok(Self { file, layers, tilesets, palette, pixels_left: MAX_CEL_PIXELS })
    }

    pub fn blank(&self, size: Region) -> Canvas {
        let (width, height) = (usize::from(size.width), usize::from(size.height));
        let indexed = if self.palette.is_some() { width * height } else { 0 };
        let indices = vec![self.file.header.transparent_index; indexed];
        Canvas { width, height, colours: vec![Colour::CLEAR; width * height], indices }
    }

    pub fn flatten(&mut self, frame: usize) -> Result<Canvas, String> {
        let (file, header) = (self.file, &self.file.header);
        let mut canvas = self.blank(Region::new(0, 0, header.width, header.height));
        let mut cels: Vec<_> = file.frames[frame].cels().collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        for cel in cels {
            let layer = self.layers.get(usize::from(cel.layer_index)).ok_or(DAMAGED)?;
            let (mode, opacity) =
                (layer.chunk.blend_mode, scale_channel(layer.opacity, cel.opacity));
            if !layer.shown || opacity == 0 {
                continue;
            }
            let pixels = self.pixels(cel)?;
            let solid = pixels.colours.iter().all(|colour| matches!(colour.a, 0 | 255));
            let blended = match solid && opacity == 255 && matches!(mode, BlendMode::Normal) {
                true => None,
                false => Some(blend(header, &canvas, &pixels, cel, mode, opacity)?),
            };
            let (x, y) = (cel.x.into(), cel.y.into());
            canvas.paste(&pixels, x, y, |colour| colour.a > 0);
            if let Some(blended) = blended {
                for ((to, _), colour) in canvas.overlap(&pixels, x, y).zip(blended) {
                    canvas.colours[to] = colour;
                }
            }
        }
        Ok(canvas)
    }

    fn pixels(&mut self, cel: &'a CelChunk<'a>) -> Result<Canvas, String> {
        let mut content = &cel.content;
        if let CelContent::LinkedCel { frame_position } = *content {
            let frame = self.file.frames.get(usize::from(frame_position)).ok_or(DAMAGED)?;
            self.spend(frame.chunks.len())?;
            let linked = frame.cels().find(|other| other.layer_index == cel.layer_index);
            content = &linked.ok_or(DAMAGED)?.content;
        }
        let layer = &self.layers[usize::from(cel.layer_index)];
        let (background, tileset) = (layer.is_background(), layer.chunk.tileset_index);
        match *content {
            CelContent::Image(Image { width, height, data, compressed }) => {
                self.image([width.into(), height.into()], data, compressed, background)
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile: 32, data, .. } => {
                self.tilemap([width, height], data, tileset.ok_or(DAMAGED)?)
            }
            _ => Err(DAMAGED.into()),
        }
    }

    fn spend(&mut self, pixels: usize) -> Result<(), String> {
        let too_many = || format!("its cels hold more than {MAX_CEL_PIXELS} pixels");
        self.pixels_left = self.pixels_left.checked_sub(pixels).ok_or_else(too_many)?;
        Ok(())
    }

    fn image(
        &mut self,
        [width, height]: [usize; 2],
        data: &[u8],
        compressed: bool,
        background: bool,
    ) -> Result<Canvas, String> {
        self.spend(width.saturating_mul(height))?;
        let depth = match self.file.header.color_depth {
            ColorDepth::Rgba => 4,
            ColorDepth::Grayscale => 2,
            ColorDepth::Indexed => 1,
            ColorDepth::Unknown(_) => return Err(DAMAGED.into()),
        };
        let length = width * height * depth;
        let data = match compressed {
            true => inflate(data, length)?,
            false => data.get(..length).ok_or(DAMAGED)?.to_vec(),
        };
        let (colours, indices) = match &self.palette {
            Some(palette) => {
                let clear = |index| !background && index == self.file.header.transparent_index;
                let colour =
                    |&at: &u8| if clear(at) { Colour::CLEAR } else { palette.0[at as usize] };
                (data.iter().map(colour).collect(), data)
            }
            None if depth == 2 => (from_grey(&data), Vec::new()),
            None => (bytemuck::cast_slice(&data).to_vec(), Vec::new()),
        };
        Ok(Canvas { width, height, colours, indices })
    }

    /// A tileset is one image with its tiles in a column. Cells keep their flips as Tiled's do.
    fn tilemap(&mut self, grid: [u16; 2], data: &[u8], tileset: u32) -> Result<Canvas, String> {
        let tileset = *self.tilesets.get(tileset as usize).ok_or(DAMAGED)?;
        let tiles = tileset.tiles.as_ref().ok_or("its tileset is in another file")?;
        let [width, height] = [tileset.width, tileset.height].map(usize::from);
        let column = [width, height.saturating_mul(tileset.number_of_tiles as usize)];
        let tiles = self.image(column, tiles.data, true, false)?;
        let side = |cells: u16, step: u16| cells.checked_mul(step).filter(|_| step > 0);
        let size = side(grid[0], tileset.width).zip(side(grid[1], tileset.height));
        let (across, down) = size.ok_or(DAMAGED)?;
        self.spend(usize::from(across) * usize::from(down))?;
        let cells = inflate(data, usize::from(grid[0]) * usize::from(grid[1]) * 4)?;
        let mut canvas = self.blank(Region::new(0, 0, across, down));
        for to in 0..canvas.colours.len() {
            let (x, y) = (to % canvas.width, to / canvas.width);
            let cell = cells.as_chunks().0[y / height * usize::from(grid[0]) + x / width];
            let cell = crate::picture::Cell(u32::from_le_bytes(cell));
            let mirrored = |flip, at: usize, side: usize| match cell.flip().contains(flip) {
                true => side - 1 - at % side,
                false => at % side,
            };
            let (x, y) =
                (mirrored(Flip::HORIZONTAL, x, width), mirrored(Flip::VERTICAL, y, height));
            let (x, y) = if cell.flip().contains(Flip::DIAGONAL) { (y, x) } else { (x, y) };
            let from = (cell.tile() as usize * height + y) * width + x;
            if x < width && y < height && from < tiles.colours.len() {
                canvas.colours[to] = tiles.colours[from];
                if let Some(index) = tiles.indices.get(from) {
                    canvas.indices[to] = *index;
                }
            }
        }
        Ok(canvas)
    }
}

impl<'a> Layer<'a> {
    /// `groups` holds what each level of nesting passes down, as the layers go by in order.
    fn new(chunk: &'a LayerChunk<'a>, header: &Header, groups: &mut Vec<(bool, u8)>) -> Self {
        groups.truncate(chunk.child_level.into());
        let (shown, opacity) = groups.last().copied().unwrap_or((true, 255));
        let is_reference = chunk.flags.bits() & REFERENCE_LAYER != 0;
        let shown = shown && chunk.flags.contains(LayerFlags::VISIBLE) && !is_reference;
        let is_group = chunk.layer_type == LayerType::Group;
        let valid = if is_group { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let own = if header.flags & valid != 0 { chunk.opacity } else { 255 };
        let opacity = scale_channel(opacity, own);
        groups.push((shown, opacity));
        Self { chunk, shown, opacity }
    }

    fn is_background(&self) -> bool {
        self.chunk.flags.contains(LayerFlags::BACKGROUND)
    }
}

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>, String> {
    let mut inflated = vec![0; length];
    loader::decompress(data, &mut inflated).map_err(|_| DAMAGED)?;
    Ok(inflated)
}

/// The colours where `front` overlaps `back`, once blended. The crate offers its blend modes only
/// through a file, so this makes one that holds nothing but those pixels.
fn blend(
    header: &Header,
    back: &Canvas,
    front: &Canvas,
    cel: &CelChunk,
    blend_mode: BlendMode,
    opacity: u8,
) -> Result<Vec<Colour>, String> {
    if matches!(blend_mode, BlendMode::Unknown(_)) {
        return Err("a layer has an unknown blend mode".into());
    }
    let pairs = back.overlap(front, cel.x.into(), cel.y.into());
    let (mut under, over): (Vec<_>, Vec<_>) =
        pairs.map(|(to, from)| (back.colours[to], front.colours[from])).unzip();
    for (under, over) in under.chunks_mut(u16::MAX.into()).zip(over.chunks(u16::MAX.into())) {
        let (width, height) = (over.len() as u16, 1);
        let header = Header { width, height, color_depth: ColorDepth::Rgba, ..*header };
        let (name, layer_type) = (String::new(), LayerType::Normal);
        let (origin, size) = ((0, 0), (width, height));
        let cels = vec![loader::FrameCel { origin, size, layer_index: 0, image_index: 0 }];
        let (layers, frames, tags, slices) = Default::default();
        let file = AsepriteFile {
            file: File { header, palette: None, layers, frames, tags, slices },
            layers: vec![loader::Layer { name, opacity, blend_mode, visible: true, layer_type }],
            frames: vec![loader::Frame { duration: 0, origin, cels }],
            tags: Vec::new(),
            images: vec![Image {
                width,
                height,
                data: bytemuck::cast_slice(over),
                compressed: false,
            }],
        };
        let target = bytemuck::cast_slice_mut(under);
        file.render_frame(0, target, &LayerSelection::All).map_err(|_| DAMAGED)?;
    }
    Ok(under)
}
