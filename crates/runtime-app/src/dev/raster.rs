//! Draws egui's triangles into an overlay, so that the inspector needs no GPU.
//!
//! egui smooths its own edges and puts text on whole pixels, so it is enough to fill the pixels whose
//! centres a triangle covers and to take the nearest texel.

use std::collections::HashMap;

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{ClippedPrimitive, Color32, ColorImage, Pos2, Rect, TextureId, TexturesDelta};
use runtime_core::picture::{Colour, scale_channel};
use runtime_render::Overlay;

/// What varies across a triangle: red, green, blue and alpha, then the place in the texture.
type Shade = [f32; 6];

#[derive(Default)]
pub struct Raster {
    textures: HashMap<TextureId, ColorImage>,
}

impl Raster {
    pub fn update_textures(&mut self, mut delta: TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for change in changes {
                let ImageData::Color(image) = change.image;
                match (change.pos, self.textures.get_mut(&id)) {
                    (Some(corner), Some(texture)) => patch(texture, corner, &image),
                    _ => drop(self.textures.insert(id, ColorImage::clone(&image))),
                }
            }
        }
        self.textures.retain(|id, _| !delta.free.contains(id));
        delta.clear();
    }

    /// `zoom` is the pixels to one of egui's points.
    pub fn draw(&self, primitives: &[ClippedPrimitive], zoom: f32, overlay: &mut Overlay) {
        overlay.pixels.clear();
        overlay.pixels.resize(overlay.width as usize * overlay.height as usize, Colour::CLEAR);
        let whole =
            Rect::from_min_max(Pos2::ZERO, [overlay.width as f32, overlay.height as f32].into());
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = (*clip_rect * zoom).intersect(whole);
            for indices in mesh.indices.as_chunks::<3>().0 {
                let corners = indices.map(|index| mesh.vertices[index as usize]);
                let corners = corners.map(|corner| Vertex { pos: corner.pos * zoom, ..corner });
                fill_triangle(corners, texture, clip, overlay);
            }
        }
    }
}

fn patch(texture: &mut ColorImage, [x, y]: [usize; 2], part: &ColorImage) {
    let stride = texture.width();
    let rows = texture.pixels_mut().chunks_exact_mut(stride).skip(y);
    for (row, line) in rows.zip(part.pixels().chunks_exact(part.width().max(1))) {
        row[x..x + line.len()].copy_from_slice(line);
    }
}

/// The pixels whose centres lie from `from` up to, but not at, `to`.
fn centres(from: f32, to: f32) -> std::ops::Range<usize> {
    (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize
}

fn fill_triangle(mut corners: [Vertex; 3], texture: &ColorImage, clip: Rect, to: &mut Overlay) {
    corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
    let [top, middle, bottom] = corners.map(|corner| corner.pos);
    let Some((start, across, down)) = gradients(corners) else { return };
    let flat = (across == [0.0; 6] && down == [0.0; 6]).then(|| colour_of(start, texture));
    for y in centres(top.y.max(clip.top()), bottom.y.min(clip.bottom())) {
        let centre = y as f32 + 0.5;
        let cross = |a: Pos2, b: Pos2| a.x + (centre - a.y) * (b.x - a.x) / (b.y - a.y);
        let long = cross(top, bottom);
        let short = if centre < middle.y { cross(top, middle) } else { cross(middle, bottom) };
        let span = centres(long.min(short).max(clip.left()), long.max(short).min(clip.right()));
        if span.is_empty() {
            continue;
        }
        let row = &mut to.pixels[y * to.width as usize..][span.clone()];
        if let Some(opaque) = flat.filter(|colour| colour.a == 255) {
            row.fill(opaque);
            continue;
        }
        for (pixel, x) in row.iter_mut().zip(span) {
            let (dx, dy) = (x as f32 + 0.5 - top.x, centre - top.y);
            let shade = || std::array::from_fn(|at| start[at] + dx * across[at] + dy * down[at]);
            *pixel = lay_over(flat.unwrap_or_else(|| colour_of(shade(), texture)), *pixel);
        }
    }
}

/// The first corner's shade and how it changes by the pixel, unless the triangle has no area.
fn gradients(corners: [Vertex; 3]) -> Option<(Shade, Shade, Shade)> {
    let [first, second, third] = corners.map(|corner| {
        let [r, g, b, a] = corner.color.to_array().map(f32::from);
        [r, g, b, a, corner.uv.x, corner.uv.y]
    });
    let (one, other) = (corners[1].pos - corners[0].pos, corners[2].pos - corners[0].pos);
    let area = one.x * other.y - other.x * one.y;
    let slope = |a: f32, b: f32| {
        std::array::from_fn(|at| {
            ((second[at] - first[at]) * a - (third[at] - first[at]) * b) / area
        })
    };
    (area != 0.0).then(|| (first, slope(other.y, one.y), slope(-other.x, -one.x)))
}

fn colour_of([r, g, b, a, u, v]: Shade, texture: &ColorImage) -> Colour {
    let texel = |at: f32, side: usize| ((at * side as f32) as usize).min(side.saturating_sub(1));
    let at = texel(v, texture.height()) * texture.width() + texel(u, texture.width());
    let texel = texture.pixels().get(at).unwrap_or(&Color32::WHITE).to_array();
    bytemuck::cast::<_, Colour>([r, g, b, a].map(|value| (value + 0.5) as u8))
        .times(bytemuck::cast(texel))
}

fn lay_over(over: Colour, under: Colour) -> Colour {
    let mix = |part: u8, below: u8| part.saturating_add(scale_channel(below, 255 - over.a));
    Colour::rgba(
        mix(over.r, under.r),
        mix(over.g, under.g),
        mix(over.b, under.b),
        mix(over.a, under.a),
    )
}

#[cfg(test)]
mod tests {
    use egui::{Mesh, pos2};

    use super::*;

    #[test]
    fn the_two_triangles_of_a_translucent_square_cover_each_of_its_pixels_once() {
        let mut raster = Raster::default();
        raster.textures.insert(TextureId::default(), ColorImage::filled([1, 1], Color32::WHITE));
        let mut mesh = Mesh::default();
        let square = Rect::from_min_max(pos2(1.0, -3.0), pos2(6.0, 2.0));
        mesh.add_colored_rect(square, Color32::from_rgba_premultiplied(9, 0, 0, 100));
        let primitive =
            ClippedPrimitive { clip_rect: Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) };
        let mut overlay = Overlay { width: 8, height: 6, ..Overlay::default() };
        raster.draw(&[primitive], 2.0, &mut overlay);
        for (at, &pixel) in overlay.pixels.iter().enumerate() {
            let inside = at % 8 >= 2 && at / 8 < 4;
            assert_eq!(
                pixel,
                if inside { Colour::rgba(9, 0, 0, 100) } else { Colour::CLEAR },
                "{at}"
            );
        }
    }
}
