//! How the menu looks, and which part of it lies under the mouse. Lengths are in the menu's own
//! pixels, which the canvas enlarges to suit the window.

use runtime_core::input::Button;
use runtime_core::picture::{Colour, Rect};
use runtime_render::Overlay;

use super::canvas::{Canvas, Frame};
use super::{Column, Menu, Row, VOLUME_STEP};
use crate::settings::{FULL_VOLUME, Settings, VSync, Window};

/// The largest page fits the 256x224 of the smaller consoles.
const WIDTH: i32 = 252;
const TALLEST: i32 = 220;
const TITLE_HEIGHT: i32 = 20;
const FOOTER_HEIGHT: i32 = 16;
const MARGIN: i32 = 16;

/// The middles of the main page's values and of the two columns of bindings.
const VALUE_X: i32 = 186;
const COLUMNS: [(Column, &str, i32); 2] =
    [(Column::Keyboard, "Keyboard", 112), (Column::Gamepad, "Gamepad", 200)];
const CELL_WIDTH: i32 = 86;

const SHADE: Colour = Colour::rgba(3, 4, 14, 168);
const OUTLINE: Colour = Colour::from_hex(0x07081a);
const EDGE: Colour = Colour::from_hex(0x6f86d6);
const BODY: [Colour; 2] = [Colour::from_hex(0x202a66), Colour::from_hex(0x12173c)];
const BAR: [Colour; 2] = [Colour::from_hex(0x4a66d0), Colour::from_hex(0x3048a4)];
const TEXT: Colour = Colour::from_hex(0xc9d3f5);
const FAINT: Colour = Colour::from_hex(0x7f8cc4);
const GOLD: Colour = Colour::from_hex(0xffd75e);
const AQUA: Colour = Colour::from_hex(0x7fe8f0);

/// The smallest scale of the window at which every page fits.
pub fn smallest_scale(resolution: [u32; 2]) -> u32 {
    (WIDTH as u32).div_ceil(resolution[0]).max((TALLEST as u32).div_ceil(resolution[1]))
}

/// Where a page's rows go.
struct Layout {
    top: i32,
    row_height: i32,
    height: i32,
}

impl Layout {
    fn row(&self, index: usize) -> Rect {
        Rect::new(5, self.top + index as i32 * self.row_height, WIDTH - 10, self.row_height)
    }

    fn frame(&self, window: [u32; 2]) -> Frame {
        Frame::centred([WIDTH, self.height], [WIDTH, TALLEST], window)
    }
}

impl Menu {
    fn layout(&self) -> Layout {
        let (gap, row_height) = if self.player.is_some() { (13, 12) } else { (5, 14) };
        let top = TITLE_HEIGHT + gap;
        let height = top + self.rows().len() as i32 * row_height + 3 + FOOTER_HEIGHT;
        Layout { top, row_height, height }
    }

    /// Selects what lies under a point of a window of this size. Says whether the selection moved.
    pub fn point(&mut self, window: [u32; 2], x: f64, y: f64) -> bool {
        let layout = self.layout();
        let frame = layout.frame(window);
        let (x, y) = (frame.unit(0, x), frame.unit(1, y));
        let spot = Rect::new(x, y, 1, 1);
        let row = (0..self.rows().len()).find(|&row| layout.row(row).intersection(spot).is_some());
        self.click = row.map(|_| if (VALUE_X - CELL_WIDTH..VALUE_X).contains(&x) { -1 } else { 1 });
        let Some(row) = row.filter(|_| self.listening.is_none()) else { return false };
        let column = COLUMNS[usize::from(x > COLUMNS[0].2 + CELL_WIDTH / 2)].0;
        let column = if self.player.is_some() { column } else { self.column };
        let moved = (self.row, self.column) != (row, column);
        (self.row, self.column) = (row, column);
        moved
    }

    /// The menu over a shade, for a window of this size.
    pub fn paint(&self, size: [u32; 2], window: Window, settings: &Settings) -> Overlay {
        let layout = self.layout();
        let mut canvas = Canvas::new(WIDTH, layout.height);
        self.paint_panel(&mut canvas, layout.height);
        for (index, row) in self.rows().into_iter().enumerate() {
            let (area, selected) = (layout.row(index), index == self.row);
            if selected {
                canvas.gradient(area, BAR);
                canvas.arrow(area.x + 4, area, 1, GOLD);
            }
            canvas.text(MARGIN, area, &label(row), if selected { Colour::WHITE } else { TEXT });
            match value(row, window, settings) {
                Value::None => {}
                Value::Word(word) => paint_word(&mut canvas, area, &word, selected),
                Value::Level(percent) => paint_level(&mut canvas, area, percent, selected),
                Value::Bindings(names) => self.paint_bindings(&mut canvas, area, &names, selected),
            }
        }
        canvas.over_window(size, layout.frame(size), SHADE)
    }

    fn paint_panel(&self, canvas: &mut Canvas, height: i32) {
        canvas.rounded(Rect::new(0, 0, WIDTH, height), OUTLINE);
        canvas.rounded(Rect::new(1, 1, WIDTH - 2, height - 2), EDGE);
        canvas.gradient(Rect::new(2, 2, WIDTH - 4, height - 4), BODY);
        let title = Rect::new(2, 2, WIDTH - 4, TITLE_HEIGHT - 2);
        let footer = Rect::new(2, height - FOOTER_HEIGHT, WIDTH - 4, FOOTER_HEIGHT - 2);
        canvas.gradient(title, [BODY[1], OUTLINE]);
        canvas.fill(Rect { y: TITLE_HEIGHT, height: 1, ..title }, EDGE);
        canvas.fill(footer, OUTLINE);
        let name = self.player.map_or("Settings".into(), |player| label(Row::Controls(player)));
        canvas.centred(WIDTH / 2, title, &name.to_uppercase(), GOLD);
        canvas.centred(WIDTH / 2, footer, &self.hint(), FAINT);
        for (_, heading, x) in COLUMNS.into_iter().filter(|_| self.player.is_some()) {
            canvas.centred(x, Rect::new(0, TITLE_HEIGHT + 1, WIDTH, 12), heading, FAINT);
        }
    }

    fn paint_bindings(&self, canvas: &mut Canvas, area: Rect, names: &[String; 2], selected: bool) {
        for ((column, _, x), name) in COLUMNS.into_iter().zip(names) {
            let chosen = selected && column == self.column;
            if chosen {
                let cell = Rect { x: x - CELL_WIDTH / 2, width: CELL_WIDTH, ..area };
                canvas.rounded(cell, OUTLINE);
            }
            let name = if chosen && self.listening.is_some() { "Press one..." } else { name };
            let name = Canvas::shortened(name, CELL_WIDTH - 2);
            canvas.centred(x, area, &name, if chosen { GOLD } else { AQUA });
        }
    }

    fn hint(&self) -> String {
        if let Some(frames) = self.listening {
            return format!("Escape cancels, or wait {} s", frames / 60 + 1);
        }
        match self.selected() {
            Row::Resume => "F1, or Start + Select, opens this",
            Row::Fullscreen => "Also F11 or Alt + Enter",
            Row::Scale => "Times the game's own size",
            Row::VSync => "When to wait for the monitor",
            Row::ShowFps => "Also F3. F12 takes a screenshot",
            Row::Master | Row::Music | Row::Effects => "Left and right change it",
            Row::Binding(..) => "Enter or A rebinds it",
            Row::Controls(_) | Row::Quit | Row::Reset(_) | Row::Back => "Enter or A chooses",
        }
        .into()
    }
}

enum Value {
    None,
    Word(String),
    Level(u8),
    Bindings([String; 2]),
}

fn label(row: Row) -> String {
    match row {
        Row::Resume => "Resume",
        Row::Fullscreen => "Fullscreen",
        Row::Scale => "Window size",
        Row::VSync => "VSync",
        Row::ShowFps => "Frame rate",
        Row::Master => "Volume",
        Row::Music => "Music",
        Row::Effects => "Effects",
        Row::Controls(player) => return format!("Player {} controls", player + 1),
        Row::Quit => "Quit the game",
        Row::Binding(_, button) => Button::name(button),
        Row::Reset(_) => "Restore the defaults",
        Row::Back => "Back",
    }
    .into()
}

fn value(row: Row, window: Window, settings: &Settings) -> Value {
    let word = |word: &str| Value::Word(word.into());
    let list = |names: Vec<String>| if names.is_empty() { "-".into() } else { names.join(", ") };
    match row {
        Row::Fullscreen => word(if window.fullscreen { "On" } else { "Off" }),
        Row::ShowFps => word(if window.show_fps { "Shown" } else { "Hidden" }),
        Row::Scale if window.scale == 0 => word("Automatic"),
        Row::Scale => Value::Word(format!("{}x", window.scale)),
        Row::VSync => word(match window.vsync {
            VSync::Off => "Never",
            VSync::Fullscreen => "Fullscreen",
            VSync::Windowed => "Windowed",
            VSync::On => "Always",
        }),
        Row::Master => Value::Level(settings.volume.master),
        Row::Music => Value::Level(settings.volume.music),
        Row::Effects => Value::Level(settings.volume.effects),
        Row::Binding(player, button) => {
            let bindings = &settings.players[player];
            let keys = bindings.keys.get(button).iter().map(|key| key.name().into()).collect();
            let pad = bindings.pad.get(button).iter().map(|button| button.name()).collect();
            Value::Bindings([list(keys), list(pad)])
        }
        Row::Resume | Row::Controls(_) | Row::Quit | Row::Reset(_) | Row::Back => Value::None,
    }
}

fn paint_arrows(canvas: &mut Canvas, area: Rect, selected: bool) {
    for way in [-1, 1].into_iter().filter(|_| selected) {
        canvas.arrow(VALUE_X + way * (CELL_WIDTH / 2 + 4), area, way, GOLD);
    }
}

fn paint_word(canvas: &mut Canvas, area: Rect, word: &str, selected: bool) {
    paint_arrows(canvas, area, selected);
    canvas.centred(VALUE_X, area, word, if selected { GOLD } else { AQUA });
}

/// A row of blocks that rise, like a mixer's meter.
fn paint_level(canvas: &mut Canvas, area: Rect, percent: u8, selected: bool) {
    const PITCH: i32 = 8;
    paint_arrows(canvas, area, selected);
    let blocks = i32::from(FULL_VOLUME) / VOLUME_STEP;
    for block in 0..blocks {
        let lit = if selected { GOLD } else { AQUA };
        let colour = if block * VOLUME_STEP < percent.into() { lit } else { OUTLINE };
        let (x, height) = (VALUE_X + (2 * block - blocks) * PITCH / 2 + 1, 4 + block / 2);
        canvas.fill(Rect::new(x, area.y + area.height - 3 - height, PITCH - 2, height), colour);
    }
}
