//! A window drawn by the CPU compositor and shown through `softbuffer`.

use std::num::NonZeroU32;
use std::sync::Arc;

use runtime_core::picture::{Colour, scale_channel};

use super::{Frame, Overlay, Placement, Window};
use crate::RenderError;
use crate::compose::Pixel;
use crate::cpu::Compositor;

pub struct SoftWindow {
    surface: softbuffer::Surface<Arc<dyn Window>, Arc<dyn Window>>,
    compositor: Compositor,
}

impl SoftWindow {
    pub fn new(window: &Arc<dyn Window>) -> Result<Self, RenderError> {
        let context = softbuffer::Context::new(Arc::clone(window))?;
        let surface = softbuffer::Surface::new(&context, Arc::clone(window))?;
        Ok(Self { surface, compositor: Compositor::default() })
    }

    pub fn present(&mut self, frame: &Frame) -> Result<(), RenderError> {
        let pixels = self.compositor.render(frame.picture);
        let [width, height] =
            frame.size.map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        enlarge(pixels, frame.placement, &mut buffer, width.get() as usize);
        if let Some(overlay) = frame.overlay {
            lay_over(overlay, &mut buffer, width.get() as usize);
        }
        Ok(buffer.present()?)
    }
}

impl From<softbuffer::SoftBufferError> for RenderError {
    fn from(error: softbuffer::SoftBufferError) -> Self {
        Self::Window(error.to_string())
    }
}

/// Fills a window of `0x00RRGGBB` pixels with the placed picture and its borders.
fn enlarge(pixels: &[Pixel], placement: Placement, window: &mut [u32], stride: usize) {
    let [game_width, game_height] = placement.game.map(|side| side as usize);
    if pixels.len() < game_width * game_height {
        return window.fill(0);
    }
    let area = placement.area;
    let [left, top, width, height] =
        [area.x, area.y, area.width, area.height].map(|at| at as usize);
    let under = |at: usize, game: usize, shown: usize| (2 * at + 1) * game / (2 * shown);
    let columns: Vec<u32> = (0..width).map(|x| under(x, game_width, width) as u32).collect();
    let (mut line, mut source) = (vec![0; stride], vec![0; game_width]);
    let mut line_shows = None;
    for (y, row) in window.chunks_exact_mut(stride).enumerate() {
        if !(top..top + height).contains(&y) {
            row.fill(0);
            continue;
        }
        let wanted = under(y - top, game_height, height);
        if line_shows.replace(wanted) != Some(wanted) {
            for (to, from) in source.iter_mut().zip(&pixels[wanted * game_width..]) {
                *to = from.swap_bytes() >> 8;
            }
            for (to, &column) in line[left..].iter_mut().zip(&columns) {
                *to = source[column as usize];
            }
        }
        row.copy_from_slice(&line);
    }
}

fn lay_over(overlay: &Overlay, window: &mut [u32], stride: usize) {
    let lines = overlay.pixels.chunks_exact(overlay.width.max(1) as usize);
    for (row, line) in window.chunks_exact_mut(stride).zip(lines) {
        for (pixel, over) in row.iter_mut().zip(line).filter(|(_, over)| **over != Colour::CLEAR) {
            if over.a == 255 {
                *pixel = over.hex();
                continue;
            }
            let under = Colour::from_hex(*pixel);
            let mix = |over_part: u8, part| over_part.saturating_add(scale_channel(part, !over.a));
            let [r, g, b] = [mix(over.r, under.r), mix(over.g, under.g), mix(over.b, under.b)];
            *pixel = Colour::rgb(r, g, b).hex();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Pixel = 0xFF00_00FF;
    const BLUE: Pixel = 0xFFFF_0000;

    #[test]
    fn a_picture_is_doubled_between_black_borders() {
        let mut window = [7; 6 * 4];
        enlarge(&[RED, BLUE], Placement::fit([2, 1], [5, 4]), &mut window, 6);
        let row = [0xFF_0000, 0xFF_0000, 0xFF, 0xFF, 0, 0];
        assert_eq!(window[..], [[0; 6], row, row, [0; 6]].concat());
    }

    #[test]
    fn an_overlay_of_another_size_is_blended_where_it_fits() {
        let pixels = vec![Colour::rgba(0, 128, 0, 128), Colour::CLEAR, Colour::WHITE];
        let mut window = [0xFF_0000; 4];
        lay_over(&Overlay { width: 3, height: 1, pixels, panel_width: 0 }, &mut window, 2);
        assert_eq!(window, [0x7F_8000, 0xFF_0000, 0xFF_0000, 0xFF_0000]);
    }
}
