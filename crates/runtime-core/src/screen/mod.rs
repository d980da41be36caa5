//! What the player sees: viewports and the cameras that move them, bounds, looping, colours, planes
//! and painting.
//!
//! Whatever E02 keeps in a register is kept only there, and read when it is needed, so a script's
//! write needs no further step. Whatever moves by itself is worked out from a clock as the picture
//! is described, so a frame that nobody sees costs almost nothing.

mod activity;
mod boundaries;
mod bounds;
mod describe;
mod fade;
mod font;
mod layers;
mod level;
mod looping;
mod paint;
mod palette;
mod player;
mod scenery;
mod text;
mod tiles;
mod video;
mod viewport;
mod water;

pub use activity::{Activity, is_in_view};
pub use boundaries::{BoundaryKind, BoundaryTest, Visitor, Visits};
pub use bounds::{Side, set_target_bounds};
pub use describe::{Describer, Pose, Scene, shown_sprite, tint_of};
pub use fade::Fade;
pub use font::{LINE_HEIGHT, built_in_font};
pub use layers::{LayerState, MAX_BANDS, ParallaxBand};
pub use level::ScreenLevel;
pub use looping::{Segment, loops};
pub use paint::{Canvas, Mark, Painting};
pub use palette::{MAX_COLOUR_STEPS, PaletteState};
pub use player::{Extent, Player};
pub use text::{Align, TextStyle, measure_text, paint_text, text_width, wrap_text};
pub use tiles::TileEdits;
pub use viewport::{
    SINGLE, SPLIT, advance_bounce, place_of, screen_count, select_screen, set_screen_mode,
};
pub use water::WaterState;

use crate::assets::Assets;
use crate::registers as reg;
use crate::script::{Memory, Object, ObjectRef, Program};

/// The bits of `freeze_objects` that stop colours and tiles.
const FREEZE_PALETTE: i32 = 1;
const FREEZE_TILES: i32 = 2;

/// This subsystem's part of the state.
#[derive(Clone, Debug, Default, Hash)]
pub struct ScreenState {
    pub players: [Player; 2],
    pub visits: Visits,
    pub fade: Fade,
    pub palette: PaletteState,
    pub water: WaterState,
    pub tiles: TileEdits,
    /// What a script chose, in place of what the level says.
    pub sort_by_feet: Option<bool>,
    /// The IDs of the scenery and shapes whose condition did not hold as the level loaded.
    pub absent: std::collections::BTreeSet<u32>,
    /// By the layer's place in the map. It reaches only as far as scripts have changed layers.
    layers: Vec<LayerState>,
    /// Moves animated tiles, drifting lines and the ripple.
    tile_clock: Clock,
}

impl ScreenState {
    /// The object of player 0 or 1, or `none`.
    pub fn player(&self, number: usize) -> ObjectRef {
        self.players[number].object
    }

    pub fn set_player(&mut self, memory: &Memory, number: usize, object: ObjectRef) {
        self.players[number].become_object(memory, object);
    }

    pub fn layer_mut(&mut self, layer: usize) -> &mut LayerState {
        if layer >= self.layers.len() {
            self.layers.resize_with(layer + 1, LayerState::default);
        }
        &mut self.layers[layer]
    }

    pub fn layer(&self, layer: usize) -> &LayerState {
        self.layers.get(layer).unwrap_or(LayerState::UNCHANGED)
    }

    /// Forgets what belonged to the last level, in the registers too.
    pub fn enter_level(&mut self, memory: &mut Memory, level: &ScreenLevel) {
        let players = self.players.each_ref().map(Player::in_next_level);
        *self = Self { players, fade: self.fade.in_next_level(), ..Self::default() };
        let shared = [reg::FREEZE_OBJECTS, reg::CURR_PALETTE, reg::VPX_BOUNCE, reg::VPY_BOUNCE];
        let per_screen = viewport::AXES.iter().flat_map(|a| [a.viewport, a.loops, a.offset]);
        per_screen.flatten().chain(shared).for_each(|register| memory.set_reg(register, 0));
        let area = level.bounds;
        for screen in 0..2 {
            set_target_bounds(memory, screen, [area.x, area.y, area.right(), area.bottom()], true);
        }
        memory.set_reg(reg::WATER_LEVEL, level.water.level);
        set_screen_mode(memory, memory.reg(reg::SCREEN_MODE), level.tile_size);
        select_screen(memory, 0);
    }

    /// Moves the bounds and the cameras, and loops. `extents` are the boxes of the live players.
    pub fn move_views(
        &mut self,
        memory: &mut Memory,
        level: &ScreenLevel,
        extents: [Option<Extent>; 2],
    ) {
        for (screen, extent) in extents.into_iter().enumerate() {
            let player = &mut self.players[screen];
            player.snap_if_due(memory, screen);
            bounds::scroll(memory, screen);
            player.stopped = [false; 4];
            let Some((object, extent)) = memory.find_alive(player.object).zip(extent) else {
                continue;
            };
            player.keep_in_bounds(memory, screen, object, extent);
            looping::carry_player(memory, screen, object, player.follows);
            player.follow(memory, screen, object);
        }
        looping::carry_objects(memory, level, [0, 1].map(|number| self.player(number)));
        select_screen(memory, 0);
    }

    /// Moves colours and tiles on by a frame, unless they are frozen.
    pub fn animate(&mut self, memory: &Memory) {
        let frozen = memory.reg(reg::FREEZE_OBJECTS);
        self.fade.advance();
        self.palette.advance(frozen & FREEZE_PALETTE != 0);
        self.tile_clock.0 += u64::from(frozen & FREEZE_TILES == 0);
    }
}

/// What lasts between frames but is not state: buffers, and what is looked up once in the program.
pub struct ScreenScratch {
    pub painting: Painting,
    pub describer: Describer,
    pub boundary: BoundaryKind,
    pub boundaries: Vec<Object>,
}

impl ScreenScratch {
    pub fn new(_assets: &Assets, program: &Program) -> Self {
        Self {
            painting: Painting::default(),
            describer: Describer::default(),
            boundary: BoundaryKind::find(program),
            boundaries: Vec::new(),
        }
    }
}

/// Counts the frames that an animation has been shown for.
#[derive(Clone, Copy, Debug, Default, Hash)]
struct Clock(u64);

impl Clock {
    /// A clock ticks before its frame is drawn, and the first picture shows time 0.
    fn since(self, start: Self) -> u64 {
        self.0.saturating_sub(start.0 + 1)
    }
}

/// A float that the state can hash. It is never NaN or infinite.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Finite(u64);

impl Finite {
    /// Beyond any level, and small enough that its products with clocks and positions are finite.
    const LARGEST: f64 = 1e12;

    pub const fn new(value: f64) -> Self {
        Self(if value.is_nan() { 0 } else { value.clamp(-Self::LARGEST, Self::LARGEST).to_bits() })
    }

    pub const fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// The pixel that holds a position. Sprites, paint and cameras all round by this, so that none
/// shakes against another. Its results can be added without overflow.
#[inline]
pub fn pixel(position: f64) -> i64 {
    let whole = position as i32;
    i64::from(whole) - i64::from(f64::from(whole) > position)
}

/// The nearest value that a register or a picture's coordinate can hold.
#[inline]
pub fn narrow(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// From a share between 0 and 1 to an alpha.
#[inline]
pub fn alpha(share: f64) -> u8 {
    (share * 255.0 + 0.5) as u8
}
