//! Joins a plane's bands into a few large quads, because a GPU shades a quad that is one line tall
//! as if it were several.

use runtime_core::picture::Band;

/// Sorts bands into runs that have at most one on any line: the leftmost, then the next, and so on.
pub fn runs(bands: impl Iterator<Item = Band>) -> Vec<Vec<Band>> {
    let mut runs: Vec<Vec<Band>> = Vec::new();
    let (mut line, mut place) = (None, 0);
    for band in bands {
        place = if line.replace(band.area.y) == Some(band.area.y) { place + 1 } else { 0 };
        runs.resize(runs.len().max(place + 1), Vec::new());
        runs[place].push(band);
    }
    runs
}

/// The stamps from one row to the next, if a run is a plain grid, as it is with no line scroll.
pub fn grid_stride(run: &[Band], cell_height: i32) -> Option<i32> {
    let step = |above: &Band, below: &Band| below.first as i32 - above.first as i32;
    let stride = run.get(1).map_or(0, |second| step(&run[0], second));
    let follows = |[above, below]: &[Band; 2]| {
        (below.area.x, below.area.width) == (above.area.x, above.area.width)
            && below.area.y == above.area.bottom()
            && below.offset == [above.offset[0], 0]
            && i32::from(above.offset[1]) + above.area.height == cell_height
            && step(above, below) == stride
    };
    run.array_windows().all(follows).then_some(stride)
}
