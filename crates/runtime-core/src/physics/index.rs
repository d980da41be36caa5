//! The broad phase: finds the boxes that overlap a given one.
//!
//! Boxes of about one size share a tier, whose cells are as wide as its largest box and twice as
//! high, so each box is filed once, under its top left corner.
//! Cells are hashed into as many buckets as there are boxes,
//! so neither a crowd nor a wide level costs more than the boxes do. The cells of a row go to
//! consecutive buckets, which makes a search two short scans.

use std::ops::Range;

use super::geometry::{Area, Loops, Pixel};

/// Up to this many boxes, looking at all of them is quicker than filing them.
pub const FEW: usize = 16;
/// A tier's widths, and its heights, lie between two of these.
const TIER_SIDES: [f64; 3] = [32.0, 256.0, 2048.0];
const SIZES: usize = TIER_SIDES.len() + 1;
/// How many entries are looked at together.
const BATCH: usize = 4;

#[derive(Clone, Copy)]
struct Entry {
    area: Area,
    number: u32,
}

#[derive(Clone, Copy, Default)]
struct Tier {
    count: usize,
    largest: [f64; 2],
    cells_per_pixel: [f64; 2],
    first_bucket: usize,
    buckets: usize,
}

/// Boxes, numbered in the order in which they were added.
#[derive(Default)]
pub struct BoxIndex {
    areas: Vec<Area>,
    /// Empty until the boxes are filed.
    tiers: Vec<Tier>,
    /// Where each bucket starts in `entries`.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    buckets: Vec<u32>,
}

impl BoxIndex {
    pub fn filed(areas: impl IntoIterator<Item = Area>) -> Self {
        let mut index = Self { areas: areas.into_iter().collect(), ..Self::default() };
        index.file();
        index
    }

    pub fn clear(&mut self) {
        self.areas.clear();
        self.tiers.clear();
    }

    #[inline]
    pub fn push(&mut self, area: Area) {
        self.areas.push(area);
    }

    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// Makes searches quick. They find the same without it.
    pub fn file(&mut self) {
        if self.areas.len() <= FEW || !self.tiers.is_empty() {
            return;
        }
        let tiers = measure_tiers(&self.areas);
        self.tiers.extend(tiers.iter().filter(|tier| tier.count > 0));
        self.buckets.clear();
        self.buckets.extend(self.areas.iter().map(|area| {
            let tier = &tiers[tier_of(area)];
            (tier.first_bucket + tier.bucket(tier.cell([area.left, area.top]))) as u32
        }));

        // A counting sort, after which each bucket's end has become the next one's start.
        self.starts.clear();
        self.starts.resize(self.tiers.iter().map(|tier| tier.buckets).sum::<usize>() + 2, 0);
        self.buckets.iter().for_each(|&bucket| self.starts[bucket as usize + 2] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        let nowhere = Entry { area: Area::NOWHERE, number: 0 };
        self.entries.resize(self.areas.len() + BATCH, nowhere);
        self.entries[self.areas.len()..].fill(nowhere);
        for (number, (&area, &bucket)) in self.areas.iter().zip(&self.buckets).enumerate() {
            let next = &mut self.starts[bucket as usize + 1];
            self.entries[*next as usize] = Entry { area, number: number as u32 };
            *next += 1;
        }
    }

    /// Lists the numbers of the boxes that overlap `area`, in order. Gives how many it looked at.
    #[inline]
    pub fn search(&self, area: &Area, found: &mut Vec<u32>) -> usize {
        found.clear();
        if self.tiers.is_empty() {
            let numbers = (0..).zip(&self.areas).filter(|(_, other)| other.overlaps(area));
            numbers.for_each(|(number, _)| found.push(number));
            return self.areas.len();
        }
        let mut looked_at = 0;
        for tier in &self.tiers {
            tier.for_each_run(
                area,
                #[inline(always)]
                |run| {
                    let [from, to] =
                        [run.start, run.end].map(|at| self.starts[tier.first_bucket + at]);
                    looked_at += (to - from) as usize + 1;
                    self.scan(from as usize..to as usize, area, found);
                },
            );
        }
        if found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
        looked_at
    }

    /// Looks at whole batches with no branch, since no processor can guess how long a run is or which
    /// of it overlaps. To look past a run's end is harmless.
    #[inline(always)]
    fn scan(&self, mut run: Range<usize>, area: &Area, found: &mut Vec<u32>) {
        loop {
            let (length, mut count) = (found.len(), 0);
            found.extend([0; BATCH]);
            let batch = &mut found[length..length + BATCH];
            for entry in &self.entries[run.start..run.start + BATCH] {
                batch[count % BATCH] = entry.number;
                count += usize::from(entry.area.overlaps(area));
            }
            found.truncate(length + count);
            run.start += BATCH;
            if run.is_empty() {
                return;
            }
        }
    }

    /// Visits the boxes that overlap `area`, also across the joins of looping segments, each with the
    /// offset that brings it to this side. Gives how many it looked at.
    #[inline]
    pub fn search_loops(
        &self,
        area: &Area,
        loops: &Loops,
        found: &mut Vec<u32>,
        mut visit: impl FnMut(usize, Pixel),
    ) -> usize {
        let mut looked_at = 0;
        loops.for_each_lap(|lap| {
            looked_at += self.search(&area.moved(lap.map(f64::from)), found);
            for number in found.iter().map(|&number| number as usize) {
                if lap == [0; 2] || loops.repeats(lap, &self.areas[number]) {
                    visit(number, lap.map(|offset| -offset));
                }
            }
        });
        looked_at
    }
}

#[inline]
fn tier_of(area: &Area) -> usize {
    let [across, down] = area.size().map(|side| TIER_SIDES.iter().filter(|&&s| side > s).count());
    across * SIZES + down
}

fn measure_tiers(areas: &[Area]) -> [Tier; SIZES * SIZES] {
    let mut tiers = [Tier { largest: [1.0; 2], ..Tier::default() }; SIZES * SIZES];
    for area in areas {
        let (tier, size) = (&mut tiers[tier_of(area)], area.size());
        tier.count += 1;
        tier.largest = [0, 1].map(|axis| tier.largest[axis].max(size[axis]));
    }
    let mut next_bucket = 0;
    for tier in tiers.iter_mut().filter(|tier| tier.count > 0) {
        // A little more, since a box's size was rounded.
        tier.largest = tier.largest.map(|side| side * 1.001);
        tier.cells_per_pixel = [1.0 / tier.largest[0], 0.5 / tier.largest[1]];
        (tier.first_bucket, tier.buckets) = (next_bucket, (tier.count * 2).next_power_of_two());
        next_bucket += tier.buckets;
    }
    tiers
}

impl Tier {
    #[inline]
    fn cell(&self, point: [f64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| (point[axis] * self.cells_per_pixel[axis]) as i64)
    }

    #[inline]
    fn bucket(&self, [column, row]: [i64; 2]) -> usize {
        let row_start = (row as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        row_start.wrapping_add(column as u64) as usize & (self.buckets - 1)
    }

    /// Gives runs of buckets that hold every box that may overlap `area`.
    #[inline(always)]
    fn for_each_run(&self, area: &Area, mut scan: impl FnMut(Range<usize>)) {
        let first = self.cell([area.left - self.largest[0], area.top - self.largest[1]]);
        let last = self.cell([area.right, area.bottom]);
        let [columns, rows] = [0, 1].map(|axis| last[axis].abs_diff(first[axis]).saturating_add(1));
        if columns.saturating_mul(rows) >= self.buckets as u64 {
            return scan(0..self.buckets);
        }
        for row in 0..rows.max(2) as i64 {
            let from = self.bucket([first[0], first[1].wrapping_add(row)]);
            let to = from + columns as usize;
            scan(from..to.min(self.buckets));
            if to > self.buckets {
                scan(0..to - self.buckets);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn any_area() -> impl Strategy<Value = Area> {
        let place = || prop_oneof![9 => -300.0..300.0, 1 => -1e12..1e12];
        let half = || prop_oneof![6 => 0.1..20.0, 2 => 20.0..400.0, 1 => 1e3..1e13];
        (place(), place(), half(), half()).prop_map(|(x, y, w, h)| Area::around([x, y], [w, h]))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

        #[test]
        fn finds_what_looking_at_every_box_finds(areas in prop::collection::vec(any_area(), 0..200)) {
            let index = BoxIndex::filed(areas.iter().copied());
            for area in &areas {
                let expected = (0..areas.len() as u32).filter(|&at| areas[at as usize].overlaps(area));
                let mut found = Vec::new();
                index.search(area, &mut found);
                prop_assert_eq!(found, expected.collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn work_is_linear_whether_boxes_crowd_or_lie_far_apart() {
        for (columns, step) in [(100, 8.0), (100, 65_536.0), (1, 8.0), (10_000, 1e6)] {
            let place = |at: u32| [at % columns, at / columns].map(|n| f64::from(n) * step);
            let index = BoxIndex::filed((0..10_000).map(|at| Area::around(place(at), [4.0; 2])));
            let work: usize =
                index.areas().iter().map(|area| index.search(area, &mut Vec::new())).sum();
            assert!(work < 25 * 10_000, "{work} with {columns} columns {step} apart");
        }
    }
}
