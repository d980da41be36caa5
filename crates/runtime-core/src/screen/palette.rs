//! A level's palettes.
//!
//! Indexed images keep their own palettes. The level has a *base*, the palette that its art was
//! drawn in, and an image's entry follows the level's palette only where it equals the base's. So
//! art that shares all or part of the palette changes together, and other art is left alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Clock;
use super::fade::Progress;
use crate::assets::{ActDef, Assets, PaletteCycle, Palettes};
use crate::diagnostic::Diagnostic;
use crate::picture::{Colour, Image, Palette};

/// A level has at least this many palettes. Those that its def leaves out start as its first.
const MIN_PALETTES: usize = 8;
/// The most colours that one entry's animation steps through.
pub const MAX_COLOUR_STEPS: usize = 1024;

pub struct LevelColours {
    base: Arc<Palette>,
    given: Palettes,
    cycles: Vec<PaletteCycle>,
}

impl LevelColours {
    /// The base is the palette of the first image that has the colours of the def's first palette,
    /// or else of the first indexed image. The map's images come before the sprites.
    pub fn load<'a>(
        assets: &'a Assets,
        act: &ActDef,
        map_images: impl Iterator<Item = &'a Arc<Image>>,
    ) -> Result<Self, Diagnostic> {
        let given = assets.palettes(act)?;
        let images = map_images.chain(assets.sprites.iter().map(|(_, _, sprite)| &sprite.image));
        let candidates: Vec<_> = images.filter_map(|image| image.palette()).collect();
        let first = given.dry.first().map_or(&[][..], Vec::as_slice);
        let fits = |palette: &&&Arc<Palette>| {
            first.iter().zip(palette.0).all(|(a, b)| b.a == 0 || a.hex() == b.hex())
        };
        let base = candidates.iter().find(fits).or(candidates.first());
        let base = base.map_or_else(|| Arc::new(Palette::new([])), |&base| base.clone());
        Ok(Self { base, given, cycles: act.cycles.clone() })
    }

    pub fn count(&self) -> usize {
        self.given.dry.len().max(self.given.underwater.len()).max(MIN_PALETTES)
    }
}

/// One entry of a palette.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Entry {
    pub dry: Colour,
    /// Without one, the dry colour takes the water's tint.
    pub underwater: Option<Colour>,
}

impl Entry {
    pub fn wet(self, wash: Colour) -> Colour {
        self.underwater.unwrap_or_else(|| self.dry.washed(wash))
    }
}

/// The colours of one frame.
pub struct Shown {
    base: Arc<Palette>,
    pub entries: [Entry; 256],
}

impl Shown {
    /// An image's colours above water and below it.
    pub fn apply(&self, own: &Palette, wash: Colour) -> [Palette; 2] {
        let entry = |index: usize| match own.0[index] {
            colour if colour.hex() == self.base.0[index].hex() => self.entries[index],
            dry => Entry { dry, underwater: None },
        };
        [
            Palette(std::array::from_fn(|at| entry(at).dry.with_alpha(own.0[at].a))),
            Palette(std::array::from_fn(|at| entry(at).wet(wash).with_alpha(own.0[at].a))),
        ]
    }
}

#[derive(Clone, Debug, Hash)]
struct Animation {
    colours: Arc<[Colour]>,
    delay: u32,
    start: Clock,
}

/// What scripts have done to the level's colours.
#[derive(Clone, Debug, Default, Hash)]
pub struct PaletteState {
    /// By palette and index.
    edits: Arc<BTreeMap<(u8, u8), Entry>>,
    /// By their first index, as are the def's cycles that have been stopped.
    cycles: BTreeMap<u8, (PaletteCycle, Clock)>,
    stopped: BTreeSet<u8>,
    animations: BTreeMap<u8, Animation>,
    /// The palette that the display is changing from.
    leaving: Option<(u8, Progress)>,
    clock: Clock,
}

impl PaletteState {
    pub(super) fn advance(&mut self, is_frozen: bool) {
        self.clock.0 += u64::from(!is_frozen);
        if let Some((_, progress)) = &mut self.leaving {
            progress.advance();
        }
        self.leaving.take_if(|(_, progress)| progress.is_done());
    }

    /// Shows the change from a palette to the current one over some frames.
    pub fn leave(&mut self, palette: u8, frames: u32) {
        self.leaving = (frames > 0).then(|| (palette, Progress::over(frames)));
    }

    pub fn edit(
        &mut self,
        level: &LevelColours,
        palette: u8,
        index: u8,
        change: impl FnOnce(&mut Entry),
    ) {
        let edits = Arc::make_mut(&mut self.edits);
        change(
            edits.entry((palette, index)).or_insert_with(|| unedited(level, palette, index.into())),
        );
    }

    /// Moves each colour of a range `steps` places up, and round.
    pub fn rotate(
        &mut self,
        level: &LevelColours,
        palette: u8,
        range: RangeInclusive<u8>,
        steps: i64,
    ) {
        let mut entries = self.stored(level, palette);
        rotate(&mut entries, *range.start(), *range.end(), steps);
        let moved = range.map(|index| ((palette, index), entries[usize::from(index)]));
        Arc::make_mut(&mut self.edits).extend(moved);
    }

    /// A cycle takes the place of one that has the same first index. Asking again for the one that
    /// is running does not restart it.
    pub fn cycle(&mut self, cycle: PaletteCycle) {
        self.stopped.insert(cycle.first);
        if self.cycles.get(&cycle.first).is_none_or(|(running, _)| *running != cycle) {
            self.cycles.insert(cycle.first, (cycle, self.clock));
        }
    }

    pub fn animate(&mut self, index: u8, colours: Arc<[Colour]>, delay: u32) {
        self.animations.insert(index, Animation { colours, delay, start: self.clock });
    }

    /// Ends the cycles and animations that start in a range.
    pub fn stop(&mut self, range: RangeInclusive<u8>) {
        self.cycles.retain(|first, _| !range.contains(first));
        self.animations.retain(|index, _| !range.contains(index));
        self.stopped.extend(range);
    }

    /// Whether every image shows in its own colours.
    pub(super) fn is_plain(&self, level: &LevelColours) -> bool {
        let is_given = !level.given.dry.is_empty()
            || !level.given.underwater.is_empty()
            || !level.cycles.is_empty();
        !is_given && self.edits.is_empty() && self.cycles.is_empty() && self.animations.is_empty()
    }

    pub fn shown(&self, level: &LevelColours, palette: u8, wash: Colour) -> Shown {
        let mut entries = self.stored(level, palette);
        if let Some((old, progress)) = self.leaving {
            for (entry, old) in entries.iter_mut().zip(self.stored(level, old)) {
                let underwater = Some(progress.mix(old.wet(wash), entry.wet(wash)));
                *entry = Entry { dry: progress.mix(old.dry, entry.dry), underwater };
            }
        }
        let given = level.cycles.iter().filter(|cycle| !self.stopped.contains(&cycle.first));
        for (cycle, start) in
            given.map(|&cycle| (cycle, Clock(0))).chain(self.cycles.values().copied())
        {
            let steps = (self.clock.since(start) / u64::from(cycle.delay.max(1))) as i64;
            rotate(
                &mut entries,
                cycle.first,
                cycle.last,
                if cycle.reverse { -steps } else { steps },
            );
        }
        for (&index, Animation { colours, delay, start }) in &self.animations {
            let step = self.clock.since(*start) / u64::from(*delay) % colours.len() as u64;
            entries[usize::from(index)] = Entry { dry: colours[step as usize], underwater: None };
        }
        Shown { base: level.base.clone(), entries }
    }

    fn stored(&self, level: &LevelColours, palette: u8) -> [Entry; 256] {
        let mut entries = std::array::from_fn(|index| unedited(level, palette, index));
        for (&(_, index), &entry) in self.edits.range((palette, 0)..=(palette, u8::MAX)) {
            entries[usize::from(index)] = entry;
        }
        entries
    }
}

/// A palette that is shorter than the base, or missing, is filled in from the first one.
fn unedited(level: &LevelColours, palette: u8, index: usize) -> Entry {
    let given = |palettes: &[Vec<Colour>], at: usize| palettes.get(at)?.get(index).copied();
    let (Palettes { dry, underwater }, palette) = (&level.given, usize::from(palette));
    let twin = if palette < dry.len().max(underwater.len()) { palette } else { 0 };
    Entry {
        dry: given(dry, palette).or_else(|| given(dry, 0)).unwrap_or(level.base.0[index]),
        underwater: given(underwater, twin),
    }
}

fn rotate(entries: &mut [Entry; 256], first: u8, last: u8, steps: i64) {
    if let Some(range) =
        entries.get_mut(first.into()..=last.into()).filter(|range| !range.is_empty())
    {
        range.rotate_right(steps.rem_euclid(range.len() as i64) as usize);
    }
}
