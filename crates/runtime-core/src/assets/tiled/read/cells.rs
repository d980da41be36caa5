//! Reads a tile layer's cells in each of Tiled's encodings, whole or in chunks.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use super::Reader;
use super::xml::{Element, MAX_COORDINATE};
use crate::diagnostic::Diagnostic;
use crate::picture::{Cell, Rect, TileGrid};

/// Tiled sizes an infinite map's layers in blocks of this many cells a side.
const BLOCK: i32 = 16;

struct Chunk {
    area: Rect,
    cells: Vec<Cell>,
}

impl Reader<'_> {
    pub(super) fn read_grid(&mut self, layer: Element) -> Result<TileGrid, Diagnostic> {
        let Chunk { area, cells } = match layer.child("data") {
            Some(data) if self.infinite || data.child("chunk").is_some() => {
                let chunks = data.all("chunk").map(|chunk| self.read_chunk(chunk, chunk, data));
                let mut chunks = chunks.collect::<Result<Vec<_>, _>>()?;
                if data.child("tile").is_some() || !data.content().trim().is_empty() {
                    chunks.push(self.read_chunk(layer, data, data)?);
                }
                self.join(layer, &chunks)?
            }
            Some(data) => self.read_chunk(layer, data, data)?,
            None => Chunk { area: Rect::default(), cells: Vec::new() },
        };
        let cell_size = self.map.tile_size.map(|side| side as u16);
        let mut grid = TileGrid::new(cell_size, area, cells, &self.map.tile_set);
        grid.order = self.order;
        Ok(grid)
    }

    /// `frame` has the position and size, `body` the cells, and `data` their encoding.
    fn read_chunk(
        &mut self,
        frame: Element,
        body: Element,
        data: Element,
    ) -> Result<Chunk, Diagnostic> {
        let [across, down] = self.map.tile_size.map(|side| MAX_COORDINATE / i64::from(side));
        let area = Rect::new(
            frame.int("x", -across..=across)?.unwrap_or(0),
            frame.int("y", -down..=down)?.unwrap_or(0),
            frame.required("width", 0..=across)?,
            frame.required("height", 0..=down)?,
        );
        let count = self.charge_cells(frame, area)?;
        let cells = match data.get("encoding") {
            Some("csv") => from_csv(body, count)?,
            Some("base64") => from_bytes(body, data, count)?,
            None => body.all("tile").map(from_tile).collect::<Result<_, _>>()?,
            Some(other) => {
                return Err(data.error(format!("`{other}` is not an encoding of Tiled's")));
            }
        };
        if cells.len() != count {
            let found =
                if cells.len() > count { "more".to_owned() } else { cells.len().to_string() };
            let Rect { width, height, .. } = area;
            return Err(
                body.error(format!("this should hold {width} x {height} tiles, not {found}"))
            );
        }
        match cells.iter().position(|cell| !self.knows(cell.tile())) {
            None => Ok(Chunk { area, cells }),
            Some(at) => {
                let (x, y) = (area.x + at as i32 % area.width, area.y + at as i32 / area.width);
                let is_csv = data.get("encoding") == Some("csv");
                let site = if is_csv { body.item_site(at) } else { body.site() };
                let fault = Self::unknown_tile(&site, cells[at].tile());
                Err(fault.note(format!("it is at column {x}, row {y}")))
            }
        }
    }

    fn charge_cells(&mut self, element: Element, area: Rect) -> Result<usize, Diagnostic> {
        let count = (area.width as usize).saturating_mul(area.height as usize);
        self.charge(element, count.saturating_mul(size_of::<Cell>()))?;
        Ok(count)
    }

    /// One grid that just holds the blocks in which `chunks` have tiles.
    fn join(&mut self, layer: Element, chunks: &[Chunk]) -> Result<Chunk, Diagnostic> {
        let tiles = || chunks.iter().flat_map(Chunk::tiles);
        let block = |(x, y, _)| Rect::new(x & -BLOCK, y & -BLOCK, BLOCK, BLOCK);
        let area = union(tiles().map(block)).unwrap_or_default();
        let mut cells = vec![Cell::EMPTY; self.charge_cells(layer, area)?];
        for (x, y, cell) in tiles() {
            cells[(y - area.y) as usize * area.width as usize + (x - area.x) as usize] = cell;
        }
        Ok(Chunk { area, cells })
    }
}

impl Chunk {
    /// The column, row and cell of each tile.
    fn tiles(&self) -> impl Iterator<Item = (i32, i32, Cell)> {
        let rows = self.cells.chunks(self.area.width.max(1) as usize).zip(self.area.y..);
        let cells = rows.flat_map(|(row, y)| row.iter().zip(self.area.x..).map(move |at| (at, y)));
        cells.filter(|((cell, _), _)| cell.tile() != 0).map(|((cell, x), y)| (x, y, *cell))
    }
}

/// The smallest rectangle around those that are not empty.
pub fn union(areas: impl Iterator<Item = Rect>) -> Option<Rect> {
    areas.filter(|area| !area.is_empty()).reduce(|a, b| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        Rect::new(x, y, a.right().max(b.right()) - x, a.bottom().max(b.bottom()) - y)
    })
}

fn from_tile(tile: Element) -> Result<Cell, Diagnostic> {
    Ok(Cell(tile.int("gid", 0..=u32::MAX.into())?.unwrap_or(0)))
}

/// Most of a large map's loading time is here, so it makes one pass over the bytes.
fn from_csv(body: Element, count: usize) -> Result<Vec<Cell>, Diagnostic> {
    let text = body.content().as_bytes();
    let mut cells = Vec::with_capacity(count.min(text.len()));
    let mut rest = text.trim_ascii_start();
    while !rest.is_empty() && cells.len() <= count {
        let (mut number, mut digits) = (0_u64, 0);
        while let Some(digit @ b'0'..=b'9') = rest.get(digits).filter(|_| digits < 11) {
            (number, digits) = (number * 10 + u64::from(digit - b'0'), digits + 1);
        }
        match (u32::try_from(number), rest[digits..].trim_ascii_start()) {
            (Ok(number), [b',', after @ ..] | after @ []) if digits > 0 => {
                cells.push(Cell(number));
                rest = after.trim_ascii_start();
            }
            _ => return Err(body.item_site(cells.len()).error("this is not a tile's number")),
        }
    }
    Ok(cells)
}

pub fn base64(body: Element) -> Result<Vec<u8>, Diagnostic> {
    let text: String = body.content().split_ascii_whitespace().collect();
    let decoded = STANDARD_PAD_INDIFFERENT.decode(text);
    decoded.map_err(|cause| body.error(format!("this is not valid base64: {cause}")))
}

fn from_bytes(body: Element, data: Element, count: usize) -> Result<Vec<Cell>, Diagnostic> {
    let damaged = |cause: &dyn std::fmt::Display| body.error(format!("this is damaged: {cause}"));
    let packed = base64(body)?;
    let packed = &packed[..];
    let reader: Box<dyn Read> = match data.get("compression").unwrap_or_default() {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => {
            let decoder = ruzstd::decoding::StreamingDecoder::new(packed);
            Box::new(decoder.map_err(|cause| damaged(&cause))?)
        }
        other => return Err(data.error(format!("`{other}` is not a compression of Tiled's"))),
    };
    let limit = (count + 1) * size_of::<Cell>();
    let mut bytes = Vec::with_capacity(limit);
    reader.take(limit as u64).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().map(|&bytes| Cell(u32::from_le_bytes(bytes))).collect())
}
