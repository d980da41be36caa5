//! What scripts have changed about one of the map's layers, apart from its tiles.

use super::Finite;
use crate::picture::Colour;

/// The most parallax bands of one layer.
pub const MAX_BANDS: usize = 1024;

/// Each `None` leaves the layer as the map has it.
#[derive(Clone, Debug, Default, Hash)]
pub struct LayerState {
    pub visible: Option<bool>,
    pub opacity: Option<u8>,
    pub tint: Option<Colour>,
    pub offset: Option<[i32; 2]>,
    /// For each screen, by the line of its view.
    pub line_scroll: [Vec<i32>; 2],
    /// Where they overlap, the later one holds.
    pub bands: Vec<ParallaxBand>,
}

impl LayerState {
    pub(super) const UNCHANGED: &Self = &Self {
        visible: None,
        opacity: None,
        tint: None,
        offset: None,
        line_scroll: [Vec::new(), Vec::new()],
        bands: Vec::new(),
    };

    #[inline]
    pub fn scroll_line(&mut self, screen: usize, line: usize, dx: i32) {
        let lines = &mut self.line_scroll[screen];
        if line >= lines.len() {
            lines.resize(line + 1, 0);
        }
        lines[line] = dx;
    }
}

/// Some lines of a layer that have an X parallax of their own. Each pair holds the value at the
/// first line and at the last.
#[derive(Clone, Copy, Debug, Hash)]
pub struct ParallaxBand {
    pub lines: [i32; 2],
    pub factors: [Finite; 2],
    /// Pixels a frame.
    pub drifts: [Finite; 2],
}

impl ParallaxBand {
    /// The factor and the drift of a line, if it is in the band.
    #[inline]
    pub(super) fn at(&self, line: i64) -> Option<[f64; 2]> {
        let [first, last] = self.lines.map(i64::from);
        (first..=last).contains(&line).then(|| {
            let share = (line - first) as f64 / (last - first).max(1) as f64;
            [self.factors, self.drifts].map(|[a, b]| a.get() + (b.get() - a.get()) * share)
        })
    }
}
