//! Paints rectangles and text over a window, in pixels enlarged by a whole number. The menu is
//! thus as legible over a 160x144 game as over a 1280x720 one.

use runtime_core::picture::{Colour, Rect};
use runtime_render::Overlay;

const TEXT_SHADOW: Colour = Colour::from_hex(0x07081a);

/// Where the menu's pixels lie in the window.
#[derive(Clone, Copy)]
pub struct Frame {
    origin: [i32; 2],
    scale: i32,
}

impl Frame {
    /// Centres something of `size`, at the largest scale at which `largest` would fit.
    pub fn centred(size: [i32; 2], largest: [i32; 2], window: [u32; 2]) -> Self {
        let window = window.map(u32::cast_signed);
        let scale = (window[0] / largest[0]).min(window[1] / largest[1]).max(1);
        Self { origin: [0, 1].map(|axis| (window[axis] - size[axis] * scale) / 2), scale }
    }

    pub fn unit_at(self, x: f64, y: f64) -> [i32; 2] {
        let unit = |at: f64, origin| (at as i32).saturating_sub(origin).div_euclid(self.scale);
        [unit(x, self.origin[0]), unit(y, self.origin[1])]
    }
}

pub struct Canvas {
    overlay: Overlay,
    frame: Frame,
}

impl Canvas {
    /// `background` is premultiplied. All that is painted on it is opaque.
    pub fn new([width, height]: [u32; 2], frame: Frame, background: Colour) -> Self {
        let pixels = vec![background; width as usize * height as usize];
        let overlay = Overlay { width, height, pixels, ..Overlay::default() };
        Self { overlay, frame }
    }

    pub fn finish(self) -> Overlay {
        self.overlay
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        let Frame { origin: [left, top], scale } = self.frame;
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(|n| n * scale);
        let window = Rect::new(0, 0, self.overlay.width as i32, self.overlay.height as i32);
        let Some(area) = Rect::new(left + x, top + y, width, height).intersection(window) else {
            return;
        };
        for y in area.y..area.y + area.height {
            let start = y as usize * window.width as usize + area.x as usize;
            self.overlay.pixels[start..][..area.width as usize].fill(colour);
        }
    }

    /// A rectangle without its corner pixels.
    pub fn rounded(&mut self, area: Rect, colour: Colour) {
        self.fill(Rect { x: area.x + 1, width: area.width - 2, ..area }, colour);
        self.fill(Rect { y: area.y + 1, height: area.height - 2, ..area }, colour);
    }

    pub fn gradient(&mut self, area: Rect, [top, bottom]: [Colour; 2]) {
        for row in 0..area.height {
            let colour = top.washed(bottom.with_alpha((255 * row / area.height) as u8));
            self.fill(Rect { y: area.y + row, height: 1, ..area }, colour);
        }
    }

    /// A small triangle with its base at `x`, in the middle of `row`, that points left (-1) or right.
    pub fn arrow(&mut self, x: i32, row: Rect, way: i32, colour: Colour) {
        let x = x - i32::from(way < 0);
        for step in 0..4 {
            let y = row.y + (row.height - 7) / 2 + step;
            self.fill(Rect::new(x + way * step, y, 1, 7 - 2 * step), colour);
        }
    }

    /// Text from `x` on, in the middle of `row`'s height.
    pub fn text(&mut self, x: i32, row: Rect, text: &str, colour: Colour) {
        self.fill(Rect { x, width: width_of(text), ..row }, colour.times(TEXT_SHADOW));
    }

    pub fn centred(&mut self, x: i32, row: Rect, text: &str, colour: Colour) {
        self.text(x - width_of(text) / 2, row, text, colour);
    }

    /// As much of `text` as fits in `width`.
    pub fn shortened(&self, text: &str, width: i32) -> String {
        let (mut kept, mut shown) = (text.to_owned(), text.to_owned());
        while width_of(&shown) > width && kept.pop().is_some() {
            shown = format!("{kept}..");
        }
        shown
    }
}

fn width_of(text: &str) -> i32 {
    6 * text.len() as i32
}
