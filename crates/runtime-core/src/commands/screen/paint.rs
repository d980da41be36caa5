//! Commands that paint from `draw`, and that measure text.

use super::whole;
use crate::assets::{Font, FontId, SpriteId};
use crate::commands::{Topic, commands};
use crate::picture::Rect;
use crate::registers as reg;
use crate::screen::{self, Align, Canvas, Mark, Pose, TextStyle, tint_of};
use crate::script::{Fault, Text};
use crate::sim::Sim;

/// Drawing this many pixels costs a unit of work, so that no frame takes the renderer long.
const PIXELS_PER_WORK: f64 = 64.0;
const MAX_TEXT_SCALE: i64 = 64;
/// A mark's sides are cut to this, which is far past any view and leaves room to move it.
const MAX_SIDE: f64 = (1 << 30) as f64;

pub const TOPIC: Topic = commands! { "Painting":
    /// Chooses where the rest of this handler paints. `Canvas.Level` has the level's coordinates and
    /// water, and is where an object starts. `Canvas.Screen` is over the level on each screen, and
    /// is where the game and status objects start. `Canvas.Picture` is over both screens and the fade.
    paints fn draw_on(sim, canvas: Canvas) { sim.screen.painting.set_canvas(canvas) }

    /// Paints text with its top at `y`. Lines break at `\n`, and to fit a `width` above 0. `shadow`
    /// and `outline` are colours, or -1 for none. `letters` shows only that many characters.
    paints fn draw_text(
        sim, text: Text, x: f64, y: f64, colour: i64 = 0xFFFFFF, align: Align = Align.Left, font: Option<FontId> = none,
        width: f64 = 0.0, opacity: f64 = 1.0, scale: i64 = 1, shadow: i64 = -1, outline: i64 = -1, letters: i64 = -1
    ) {
        let edge = |colour: i64| (colour >= 0).then(|| tint_of(colour, opacity));
        let style = TextStyle {
            font,
            colour: tint_of(colour, opacity),
            align,
            width: whole(width),
            scale: scale.clamp(1, MAX_TEXT_SCALE) as u8,
            shadow: edge(shadow),
            outline: edge(outline),
            letters: letters.try_into().unwrap_or(usize::MAX),
        };
        let glyphs = sim.memory.text(text).len() * style.coats().count();
        let cell = font.and_then(|font| sim.content.assets.fonts.get(font)).map_or([8; 2], |font| font.size);
        charge(sim, glyphs, cell.map(|side| f64::from(side) * f64::from(style.scale)))?;
        sim.screen.painting.add(glyphs, |letters| {
            let start = letters.len();
            letters.push_str(sim.memory.text(text));
            Mark::Text([x, y].map(whole), start..letters.len(), style)
        })?;
    }

    /// Paints a frame of a sprite with its origin at `x`, `y`. The rest is as for an object's fields.
    paints fn draw_sprite(
        sim, sprite: Option<SpriteId>, x: f64, y: f64, frame: i64 = 0, flip_x: bool = false, flip_y: bool = false,
        opacity: f64 = 1.0, tint: i64 = 0xFFFFFF, scale: f64 = 1.0, rotation: f64 = 0.0, palette: Option<SpriteId> = none
    ) {
        let size = sprite.and_then(|sprite| sim.content.assets.sprites.get(sprite)).map_or([0; 2], |sheet| sheet.size);
        let pose = Pose { sprite, frame, palette, mirrored: [flip_x, flip_y], tint: tint_of(tint, opacity), scale: [scale; 2], degrees: rotation };
        add(sim, 1, size.map(|side| f64::from(side) * scale), Mark::Sprite([x, y].map(whole), pose))?
    }

    /// Paints a filled rectangle.
    paints fn draw_rect(sim, x: f64, y: f64, width: f64, height: f64, colour: i64, opacity: f64 = 1.0) {
        add(sim, 1, [width, height], Mark::Fill(rect(x, y, width, height), tint_of(colour, opacity)))?
    }

    /// Paints the outermost pixels of a rectangle.
    paints fn draw_outline(sim, x: f64, y: f64, width: f64, height: f64, colour: i64, opacity: f64 = 1.0) {
        add(sim, 4, [width, 16.0], Mark::Outline(rect(x, y, width, height), tint_of(colour, opacity)))?
    }

    /// Paints a line one pixel thick, with both of its ends.
    paints fn draw_line(sim, x1: f64, y1: f64, x2: f64, y2: f64, colour: i64, opacity: f64 = 1.0) {
        let [width, height] = on_screen(sim, [x2 - x1, y2 - y1]);
        let ends = [[x1, y1], [x2, y2]].map(|end| end.map(whole));
        add(sim, width.max(height) as usize, [1.0; 2], Mark::Line(ends, tint_of(colour, opacity)))?
    }

    /// Paints a filled circle.
    paints fn draw_circle(sim, x: f64, y: f64, radius: f64, colour: i64, opacity: f64 = 1.0) {
        let [width, rows] = on_screen(sim, [2.0 * radius; 2]);
        add(sim, rows as usize, [width, 1.0], Mark::Circle([x, y].map(whole), whole(radius), tint_of(colour, opacity)))?
    }

    /// The width in pixels of the widest line that `draw_text` would paint.
    works fn text_width(sim, text: Text, font: Option<FontId> = none, width: f64 = 0.0) -> i64 {
        lay_out(sim, text, font, width, screen::measure_text)?[0]
    }

    /// The height of all those lines.
    works fn text_height(sim, text: Text, font: Option<FontId> = none, width: f64 = 0.0) -> i64 {
        lay_out(sim, text, font, width, screen::measure_text)?[1]
    }

    /// The text with a `\n` wherever `draw_text` would break it to fit `width`.
    works fn wrap_text(sim, text: Text, width: f64, font: Option<FontId> = none) -> Text {
        let wrapped = lay_out(sim, text, font, width, screen::wrap_text)?;
        sim.memory.new_text(&wrapped)?
    }
};

fn rect(x: f64, y: f64, width: f64, height: f64) -> Rect {
    Rect::new(
        whole(x),
        whole(y),
        whole(width.clamp(0.0, MAX_SIDE)),
        whole(height.clamp(0.0, MAX_SIDE)),
    )
}

/// As much of a size as the picture can show.
fn on_screen(sim: &Sim, size: [f64; 2]) -> [f64; 2] {
    let most = [reg::SCREEN_ACTUAL_WIDTH, reg::SCREEN_ACTUAL_HEIGHT]
        .map(|side| f64::from(sim.memory.reg(side)));
    [0, 1].map(|axis| size[axis].abs().min(most[axis]))
}

fn charge(sim: &mut Sim, pieces: usize, size: [f64; 2]) -> Result<(), Fault> {
    let [width, height] = on_screen(sim, size);
    sim.memory.charge(pieces.saturating_mul(1 + (width * height / PIXELS_PER_WORK) as usize))
}

/// Adds a mark that is drawn as some pieces of one size.
#[inline]
fn add(sim: &mut Sim, pieces: usize, size: [f64; 2], mark: Mark) -> Result<(), Fault> {
    charge(sim, pieces, size)?;
    sim.screen.painting.add(pieces, |_| mark)
}

fn lay_out<T>(
    sim: &mut Sim,
    text: Text,
    font: Option<FontId>,
    width: f64,
    by: fn(&Font, &str, i64) -> T,
) -> Result<T, Fault> {
    sim.memory.charge(2 * sim.memory.text(text).len())?;
    let font = font
        .and_then(|font| sim.content.assets.fonts.get(font))
        .unwrap_or_else(|| screen::built_in_font());
    Ok(by(font, sim.memory.text(text), whole(width).into()))
}
