//! Commands for palettes, fades and water.

use std::ops::RangeInclusive;

use super::{colour_of, count_of};
use crate::assets::PaletteCycle;
use crate::commands::{Topic, commands};
use crate::registers as reg;
use crate::screen::{Finite, MAX_COLOUR_STEPS, alpha, tint_of};
use crate::script::{Fault, List};
use crate::sim::Sim;

/// What going over a whole palette costs.
const PALETTE_WORK: usize = 256;

pub const TOPIC: Topic = commands! { "Colours, fades and water":
    /// The colour `0xRRGGBB` with those parts, each from 0 to 255.
    pure fn rgb(red: f64, green: f64, blue: f64) -> i64 {
        i64::from(u32::from_be_bytes([0, red as u8, green as u8, blue as u8]))
    }

    /// The colour that lies `share` of the way from one colour to another.
    pure fn mix_colours(from: i64, to: i64, share: f64) -> i64 { colour_of(from).washed(tint_of(to, share)).hex().into() }

    /// Shows another of the level's palettes, changing to it over some frames. A level has at least 8.
    changes fn switch_palette(sim, id: i64, frames: i64 = 0) {
        let id = palette_id(sim, id)?;
        let old = sim.memory.reg(reg::CURR_PALETTE) as u8;
        sim.state.screen.palette.leave(old, count_of(frames));
        sim.memory.set_reg(reg::CURR_PALETTE, id.into());
    }

    /// Sets one colour of a palette. The palette -1 is the one on display.
    changes fn set_colour(sim, index: i64, colour: i64, palette: i64 = -1) {
        let (palette, index) = (palette_or_current(sim, palette)?, colour_index(index)?);
        sim.state.screen.palette.edit(&sim.level.screen.colours, palette, index, |entry| entry.dry = colour_of(colour));
    }

    /// Sets what one colour of a palette looks like under water.
    changes fn set_underwater_colour(sim, index: i64, colour: i64, palette: i64 = -1) {
        let (palette, index) = (palette_or_current(sim, palette)?, colour_index(index)?);
        sim.state.screen.palette.edit(&sim.level.screen.colours, palette, index, |entry| entry.underwater = Some(colour_of(colour)));
    }

    /// The colour that an index has on display, with its cycles and animation but no fade.
    works fn palette_colour(sim, index: i64, underwater: bool = false) -> i64 {
        sim.memory.charge(PALETTE_WORK)?;
        let (state, level) = (&sim.state.screen, &sim.level.screen);
        let wash = state.water.wash(&level.water);
        let entry = state.palette.shown(&level.colours, palette_or_current(sim, -1)?, wash).entries[usize::from(colour_index(index)?)];
        if underwater { entry.wet(wash) } else { entry.dry }.hex().into()
    }

    /// Moves the colours `first` to `last` of the palette on display some places up, and round.
    changes fn rotate_colours(sim, first: i64, last: i64, steps: i64 = 1) {
        sim.memory.charge(PALETTE_WORK)?;
        let palette = palette_or_current(sim, -1)?;
        sim.state.screen.palette.rotate(&sim.level.screen.colours, palette, colour_range(first, last)?, steps);
    }

    /// Keeps the colours `first` to `last` rotating by one place every `delay` frames, in every palette.
    changes fn cycle_colours(sim, first: i64, last: i64, delay: i64, reverse: bool = false) {
        let (first, last) = colour_range(first, last)?.into_inner();
        sim.state.screen.palette.cycle(PaletteCycle { first, last, delay: count_of(delay).max(1), reverse });
    }

    /// Keeps one index stepping through a list of colours, showing each for `delay` frames.
    changes fn animate_colour(sim, index: i64, colours: List<i64>, delay: i64) {
        let count = sim.memory.items(colours).len();
        if !(1..=MAX_COLOUR_STEPS).contains(&count) {
            return Err(Fault::new(format!("an animation takes from 1 to {MAX_COLOUR_STEPS} colours, and these are {count}")));
        }
        sim.memory.charge(2 + count / 8)?;
        let colours = sim.memory.items(colours).map(colour_of).collect();
        sim.state.screen.palette.animate(colour_index(index)?, colours, count_of(delay).max(1));
    }

    /// Ends the cycles and animations that start from `first` to `last`, and puts their colours back.
    changes fn stop_colours(sim, first: i64 = 0, last: i64 = 255) {
        sim.memory.charge(PALETTE_WORK)?;
        sim.state.screen.palette.stop(colour_range(first, last)?);
    }

    /// Starts to fade the screens to a colour, or with an `amount` below 1 part of the way.
    changes fn fade_to(sim, colour: i64, frames: i64, amount: f64 = 1.0) {
        sim.state.screen.fade.begin(tint_of(colour, amount), count_of(frames));
        sim.state.screen.fade.runs_paused = sim.memory.running_task().runs_paused;
    }

    /// Covers the screens with a colour and starts to lift it. The colour -1 is that of the last fade.
    changes fn fade_from(sim, colour: i64, frames: i64) {
        let fade = &mut sim.state.screen.fade;
        fade.lift(if colour < 0 { fade.veil() } else { colour_of(colour) }, count_of(frames));
        fade.runs_paused = sim.memory.running_task().runs_paused;
    }

    /// Whether a fade is under way.
    reads fn fading(sim) -> bool { sim.state.screen.fade.is_moving() }

    /// How much the fade hides, from 0 to 1.
    reads fn fade_amount(sim) -> f64 { f64::from(sim.state.screen.fade.veil().a) / 255.0 }

    /// Sets the tint of whatever has no underwater colour of its own, and how strong it is.
    changes fn set_water_colour(sim, colour: i64, amount: f64 = 0.44) {
        sim.state.screen.water.wash = Some(colour_of(colour).with_alpha(alpha(amount)))
    }

    /// Sets how many pixels the planes sway under water, the lines in one wave, and the lines that
    /// a wave travels in a frame. 0 pixels makes the water still.
    changes fn set_water_ripple(sim, pixels: f64 = 2.0, lines: i64 = 64, speed: f64 = 0.5) {
        let water = &mut sim.state.screen.water;
        (water.ripple_pixels, water.ripple_lines, water.ripple_speed) = (Finite::new(pixels), count_of(lines), Finite::new(speed));
    }
};

fn palette_id(sim: &Sim, id: i64) -> Result<u8, Fault> {
    let count = sim.level.screen.colours.count();
    let id_in_level = u8::try_from(id).ok().filter(|&id| usize::from(id) < count);
    id_in_level.ok_or_else(|| {
        Fault::new(format!("there is no palette {id}: this level has 0 to {}", count - 1))
            .help("an act lists its `palettes` in zone.toml")
    })
}

fn palette_or_current(sim: &Sim, id: i64) -> Result<u8, Fault> {
    if id == -1 { Ok(sim.memory.reg(reg::CURR_PALETTE) as u8) } else { palette_id(sim, id) }
}

fn colour_index(index: i64) -> Result<u8, Fault> {
    index
        .try_into()
        .map_err(|_| Fault::new(format!("there is no colour {index}: a palette has 0 to 255")))
}

fn colour_range(first: i64, last: i64) -> Result<RangeInclusive<u8>, Fault> {
    if first > last {
        return Err(Fault::new(format!("the first colour, {first}, is after the last, {last}")));
    }
    Ok(colour_index(first)?..=colour_index(last)?)
}
