//! Scrolling and wrapping in one dimension: which cells of a layer lie under a stretch of the view.

use std::ops::Range;

use super::{Plane, Wrap};

/// A stretch of the view that shows an unbroken stretch of the layer, starting at `layer`.
pub struct Run {
    pub view: Range<i32>,
    pub layer: i64,
}

/// A column or row whose tiles may show: where its edge is in the view, and what they may cover.
pub struct Placed {
    pub index: i32,
    pub at: i32,
    pub clip: Range<i32>,
}

/// How a plane maps one of the view's axes onto its layer.
pub struct Axis {
    scroll: i64,
    wrap: Option<Wrap>,
    pub cell: i64,
    /// In cells.
    pub extent: Range<i64>,
}

impl Axis {
    /// Further than any layer reaches, and near enough that no sum of distances overflows.
    const FAR: i64 = 1 << 60;

    pub fn of(plane: &Plane, axis: usize) -> Self {
        let near = |distance: i64| distance.clamp(-Self::FAR, Self::FAR);
        let extent = plane.grid.extent();
        let [start, end] = [[extent.x, extent.right()], [extent.y, extent.bottom()]][axis];
        Self {
            scroll: near(plane.scroll[axis]),
            wrap: plane.wrap[axis]
                .filter(|wrap| wrap.length > 0)
                .map(|wrap| Wrap { start: near(wrap.start), length: near(wrap.length) }),
            cell: plane.grid.cell_size()[axis].into(),
            extent: start.into()..end.into(),
        }
    }

    /// The parts of `view` that show the layer, split where it wraps.
    pub fn runs(&self, shift: i64, mut view: Range<i32>) -> impl Iterator<Item = Run> {
        std::iter::from_fn(move || {
            while !view.is_empty() {
                let (start, mut length) = (view.start, view.len() as i64);
                let mut layer = self.scroll + shift + i64::from(start);
                if let Some(wrap) = self.wrap {
                    let into = (layer - wrap.start).rem_euclid(wrap.length);
                    (layer, length) = (wrap.start + into, length.min(wrap.length - into));
                }
                view.start += length as i32;
                let from = layer.max(self.extent.start * self.cell);
                let to = (layer + length).min(self.extent.end * self.cell);
                if from < to {
                    let view = start + (from - layer) as i32..start + (to - layer) as i32;
                    return Some(Run { view, layer: from });
                }
            }
            None
        })
    }

    /// The cells that a stretch of the view touches, however long it is and often it wraps.
    pub fn touched(&self, view: Range<i64>) -> Vec<Range<i32>> {
        let longest = self.wrap.map_or(i64::MAX, |wrap| wrap.length).min(i32::MAX.into());
        let runs = self.runs(view.start, 0..(view.end - view.start).min(longest) as i32);
        runs.map(|run| self.indices(&run)).map(|it| it.start as i32..it.end as i32).collect()
    }

    /// The cells that `run` touches.
    pub fn indices(&self, run: &Run) -> Range<i64> {
        let last = run.layer + run.view.len() as i64 - 1;
        run.layer.div_euclid(self.cell)..last.div_euclid(self.cell) + 1
    }

    /// Each cell that `run` touches, the stretch of the view that shows it, and how far into the
    /// cell that stretch starts.
    pub fn cells(&self, run: Run) -> impl Iterator<Item = (i32, Range<i32>, i32)> {
        self.indices(&run).map(move |index| {
            let edge = run.view.start + (index * self.cell - run.layer) as i32;
            let start = edge.max(run.view.start);
            (index as i32, start..(edge + self.cell as i32).min(run.view.end), start - edge)
        })
    }

    /// The cells whose tiles may show in `view`, if a tile can cover `reach` from its cell's edge.
    /// Tiles hang over a wrap's join, unless the join cuts through their cell.
    pub fn reaching(&self, shift: i64, view: Range<i32>, reach: Range<i32>) -> Vec<Placed> {
        let cell = self.cell as i32;
        let widened = view.start - reach.end..view.end - reach.start + cell;
        let cells = self.runs(shift, widened).flat_map(|run| self.cells(run));
        cells
            .map(|(index, part, into)| {
                let at = part.start - into;
                let start = if into > 0 { part.start.max(view.start) } else { view.start };
                let end = if part.end < at + cell { part.end.min(view.end) } else { view.end };
                Placed { index, at, clip: start..end }
            })
            .filter(|placed| !placed.clip.is_empty())
            .collect()
    }
}
