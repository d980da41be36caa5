//! Turns a scrolled tile layer into draws.
//!
//! Scrolling, wrapping, line scroll, animation and changed tiles all end here. What is left is
//! [`Strips`]: the visible cells, and the bands of the view that show runs of them. Its size follows
//! the view's and not the map's. Tiles that do not fill their cells exactly overlap their
//! neighbours, so while any of those is near the view, the layer becomes sprites instead.

use std::ops::Range;

use super::axis::Axis;
use super::{ArtId, Cell, Colour, Draw, Flip, Rect, Region, Sprite, Tile, TileGrid, TileSet, View};

/// Lines that scroll apart share one fetch of their row, widened by at most this many cells.
const MAX_SLACK: i64 = 4;
/// How many of the latest fetches a line may reuse. A wrapped line needs two.
const FETCHES_SEARCHED: usize = 4;

/// Makes the pixels `start..start + length` of a layer repeat for ever along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wrap {
    pub start: i64,
    /// Unless it is positive, nothing wraps.
    pub length: i64,
}

/// A tile layer as one view sees it. The view's pixel `x`, `y` shows the layer's pixel
/// `scroll[0] + line_scroll[y] + x`, `scroll[1] + y`, wrapped.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub grid: &'a TileGrid,
    pub tiles: &'a TileSet,
    /// This frame's art for each of [`TileSet::images`].
    pub arts: &'a [ArtId],
    pub scroll: [i64; 2],
    /// Lines past its end have none.
    pub line_scroll: &'a [i32],
    pub wrap: [Option<Wrap>; 2],
    /// Multiplies the colours, and its alpha is the opacity.
    pub tint: Colour,
}

/// A tile that fills its cell and lies inside its image, by the corner of its region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub art: ArtId,
    pub corner: [u16; 2],
    pub flip: Flip,
}

/// A rectangle of the view, no taller than a cell, that shows consecutive stamps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    pub area: Rect,
    /// The place in [`Strips::stamps`] of the cell under its top left pixel.
    pub first: u32,
    /// Where in that cell the pixel is.
    pub offset: [u16; 2],
}

/// The visible part of a plane. Its bands run from the top down and never overlap.
#[derive(Clone, Debug)]
pub struct Strips {
    pub cell_size: [u16; 2],
    pub tint: Colour,
    pub stamps: Vec<Option<Stamp>>,
    pub bands: Vec<Band>,
}

impl Strips {
    /// What `stamp` shows of its image.
    #[inline]
    pub fn region(&self, stamp: Stamp) -> Region {
        let [width, height] = self.cell_size;
        let turned = stamp.flip.contains(Flip::DIAGONAL);
        let (width, height) = if turned { (height, width) } else { (width, height) };
        Region::new(stamp.corner[0], stamp.corner[1], width, height)
    }
}

impl View {
    /// Draws a plane. `shown` gets a column, a row and the grid's cell there, and gives the cell to
    /// draw: that is where animation, a script's changes and tile priority come in. It is asked only
    /// about cells in or near the view, and inside the grid's extent.
    pub fn plane(&mut self, plane: &Plane, shown: impl Fn(i32, i32, Cell) -> Cell) {
        if plane.tint.a == 0 || self.area.is_empty() {
            return;
        }
        if let Some(reach) = plane.reach_near(self.bounds(), &shown) {
            return self.loose_tiles(plane, reach, shown);
        }
        let strips = plane.strips(self.bounds(), shown);
        if !strips.bands.is_empty() {
            self.draws.push(Draw::Strips(Box::new(strips)));
        }
    }

    /// Draws each tile as a sprite. `reach` is all that a tile may cover, from its cell's corner.
    fn loose_tiles(&mut self, plane: &Plane, reach: Rect, shown: impl Fn(i32, i32, Cell) -> Cell) {
        let [columns, rows] = [0, 1].map(|axis| Axis::of(plane, axis));
        let order = plane.grid.order;
        for (lines, shift) in plane.line_groups(0..self.area.height) {
            let across = columns.reaching(shift, 0..self.area.width, reach.x..reach.right());
            let down = rows.reaching(0, lines, reach.y..reach.bottom());
            for row in in_order(&down, order.upward) {
                for column in in_order(&across, order.leftward) {
                    let cell =
                        shown(column.index, row.index, plane.grid.cell(column.index, row.index));
                    let Some(tile) = plane.tiles.tile(cell) else { continue };
                    let Rect { x, y, .. } = tile.area(cell.flip(), rows.cell as i32);
                    let art = plane.arts[tile.image as usize];
                    let sprite = Sprite::new(art, tile.region, column.at + x, row.at + y);
                    let sprite = Sprite { flip: cell.flip(), tint: plane.tint, ..sprite };
                    let (width, height) = (column.clip.len() as i32, row.clip.len() as i32);
                    let clip = Rect::new(column.clip.start, row.clip.start, width, height);
                    self.sprite_within(sprite, clip);
                }
            }
        }
    }

    /// Cuts the sprite only if the view's own edges would not, since renderers keep whole tiles.
    fn sprite_within(&mut self, sprite: Sprite, clip: Rect) {
        let Some(cut) = sprite.clipped(clip) else { return };
        let same = sprite.area().intersection(self.bounds()) == Some(cut.area());
        self.draws.push(Draw::Sprite(if same { sprite } else { cut }));
    }
}

fn in_order<T>(items: &[T], reversed: bool) -> impl Iterator<Item = &T> {
    (0..items.len()).map(move |at| &items[if reversed { items.len() - 1 - at } else { at }])
}

impl Plane<'_> {
    /// All that a tile in or near the view covers, unless each fills its cell exactly.
    fn reach_near(&self, bounds: Rect, shown: impl Fn(i32, i32, Cell) -> Cell) -> Option<Rect> {
        let most = self.grid.reach?;
        let [columns, rows] = [0, 1].map(|axis| Axis::of(self, axis));
        let shifts = self.shifts(0..bounds.height);
        let across =
            shifts.start - i64::from(most.right())..shifts.end + i64::from(bounds.width - most.x);
        let down = (-most.bottom()).into()..(bounds.height - most.y).into();
        let (columns, shown) = (columns.touched(across), &shown);
        let rows = rows.touched(down).into_iter().flatten();
        let spans = rows.flat_map(|row| columns.iter().map(move |columns| (row, columns.clone())));
        let cells = spans.flat_map(|(row, columns)| {
            self.grid.row(row, columns).map(move |(column, cell)| shown(column, row, cell))
        });
        self.tiles.reach(cells, self.grid.cell_size())
    }

    /// Every tile that it meets must fill its cell.
    fn strips(&self, bounds: Rect, shown: impl Fn(i32, i32, Cell) -> Cell) -> Strips {
        let [columns, rows] = [0, 1].map(|axis| Axis::of(self, axis));
        let cell_size = self.grid.cell_size().map(|side| side as u16);
        let cells = (i64::from(bounds.width) / columns.cell + 3) as usize;
        let bands = (i64::from(bounds.height) / rows.cell + 2) as usize;
        let mut strips = Strips {
            cell_size,
            tint: self.tint,
            stamps: Vec::with_capacity(cells * bands),
            bands: Vec::with_capacity(2 * bands + self.line_scroll.len()),
        };
        let mut fetched: Vec<(Range<i64>, usize)> = Vec::new();
        for (row, lines, top) in rows.runs(0, 0..bounds.height).flat_map(|run| rows.cells(run)) {
            fetched.clear();
            let Range { start: least, end: most } = self.shifts(lines.clone());
            let slack = ((most - least + columns.cell - 1) / columns.cell).min(MAX_SLACK);
            for (group, shift) in self.line_groups(lines.clone()) {
                for run in columns.runs(shift, 0..bounds.width) {
                    let wanted = columns.indices(&run);
                    let covers = |(held, _): &&(Range<i64>, usize)| {
                        held.start <= wanted.start && wanted.end <= held.end
                    };
                    let found = fetched.iter().rev().take(FETCHES_SEARCHED).find(covers).cloned();
                    let (held, first) = match found {
                        Some(found) => found,
                        None => {
                            let held = (wanted.start - slack).max(columns.extent.start)
                                ..(wanted.end + slack).min(columns.extent.end);
                            fetched.push((held.clone(), strips.stamps.len()));
                            self.fetch(row, held, &shown, &mut strips.stamps);
                            fetched[fetched.len() - 1].clone()
                        }
                    };
                    let (width, height) = (run.view.len() as i32, group.len() as i32);
                    let left = run.layer - wanted.start * columns.cell;
                    strips.bands.push(Band {
                        area: Rect::new(run.view.start, group.start, width, height),
                        first: (first as i64 + wanted.start - held.start) as u32,
                        offset: [left as u16, (top + group.start - lines.start) as u16],
                    });
                }
            }
        }
        strips
    }

    /// Adds the stamps of some of a row's cells.
    fn fetch(
        &self,
        row: i32,
        columns: Range<i64>,
        shown: impl Fn(i32, i32, Cell) -> Cell,
        stamps: &mut Vec<Option<Stamp>>,
    ) {
        let cells = self.grid.row(row, columns.start as i32..columns.end as i32);
        stamps.extend(cells.map(|(column, cell)| {
            let cell = shown(column, row, cell);
            let &Tile { image, region, .. } = self.tiles.tile(cell)?;
            Some(Stamp {
                art: self.arts[image as usize],
                corner: [region.x, region.y],
                flip: cell.flip(),
            })
        }));
    }

    fn shift(&self, line: i32) -> i64 {
        self.line_scroll.get(line as usize).copied().unwrap_or(0).into()
    }

    /// From the least to the most that any of `lines` is scrolled.
    fn shifts(&self, lines: Range<i32>) -> Range<i64> {
        let shifts = lines.map(|line| self.shift(line));
        shifts.clone().min().unwrap_or(0)..shifts.max().unwrap_or(0)
    }

    /// Splits `lines` into runs that scroll alike.
    fn line_groups(&self, mut lines: Range<i32>) -> impl Iterator<Item = (Range<i32>, i64)> {
        std::iter::from_fn(move || {
            let start = lines.next()?;
            let shift = self.shift(start);
            lines.start =
                lines.clone().find(|&line| self.shift(line) != shift).unwrap_or(lines.end);
            Some((start..lines.start, shift))
        })
    }
}
