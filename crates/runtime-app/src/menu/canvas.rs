//! Paints the menu as a small picture, and lays it over the window enlarged by a whole number. It
//! is thus as legible over a 160x144 game as over a 1280x720 one.

use runtime_core::picture::{Colour, Picture, Rect, View};
use runtime_core::screen::{LINE_HEIGHT, paint_text, text_width};
use runtime_render::{Backend, Overlay, Renderer};

const TEXT_SHADOW: Colour = Colour::from_hex(0x07081a);
const ONLY_A_GPU_FAILS: &str = "the CPU renderer has no way to fail";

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

    /// The menu's pixel at a place along one axis of the window.
    pub fn unit(self, axis: usize, at: f64) -> i32 {
        (at as i32).saturating_sub(self.origin[axis]).div_euclid(self.scale)
    }
}

pub struct Canvas {
    picture: Picture,
    view: View,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        let mut picture = Picture::new(width as u32, height as u32);
        Self { view: picture.new_view(picture.area()), picture }
    }

    /// The window's overlay. `shade`, which is premultiplied, is wherever nothing was painted.
    pub fn over_window(self, size: [u32; 2], frame: Frame, shade: Colour) -> Overlay {
        let Self { mut picture, view } = self;
        picture.views.push(view);
        let mut renderer = Renderer::new(Backend::Cpu).expect(ONLY_A_GPU_FAILS);
        let painted: &[Colour] =
            bytemuck::cast_slice(renderer.render(&picture).expect(ONLY_A_GPU_FAILS));
        let rows = Vec::from_iter(painted.chunks(picture.width as usize));
        let [columns, lines] = [0, 1].map(|axis| {
            Vec::from_iter((0..size[axis]).map(|at| frame.unit(axis, at.into()) as usize))
        });
        let mut pixels = Vec::with_capacity(columns.len() * lines.len());
        for line in lines {
            let row = rows.get(line).copied().unwrap_or_default();
            let colour = |&x: &usize| row.get(x).copied().filter(|&it| it != Colour::BLACK);
            pixels.extend(columns.iter().map(|x| colour(x).unwrap_or(shade)));
        }
        Overlay { width: size[0], height: size[1], pixels, ..Overlay::default() }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.view.fill(area, colour);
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
        let y = row.y + (row.height - LINE_HEIGHT) / 2;
        paint_text(&mut self.picture, &mut self.view, text, x + 1, y + 1, TEXT_SHADOW);
        paint_text(&mut self.picture, &mut self.view, text, x, y, colour);
    }

    pub fn centred(&mut self, x: i32, row: Rect, text: &str, colour: Colour) {
        self.text(x - text_width(text) / 2, row, text, colour);
    }

    /// As much of `text` as fits in `width`.
    pub fn shortened(text: &str, width: i32) -> String {
        let (mut kept, mut shown) = (text.to_owned(), text.to_owned());
        while text_width(&shown) > width && kept.pop().is_some() {
            shown = format!("{kept}..");
        }
        shown
    }
}
