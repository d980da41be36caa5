//! Finds how much of each sprite in a crowd is left showing by the sprites in front of it.
//!
//! An adapter that is a program, as in a virtual machine, takes longer to shade a pixel than this
//! takes to rule it out. Going from front to back, only pixels that are still uncovered are looked
//! at, so a dense crowd costs little more than one screenful.

use runtime_core::picture::{Art, Draw, Pixels, Rect, Sprite};

use crate::compose::{Inks, Pass, Walk};

/// Fewer draws than this hardly overlap.
const CROWD: usize = 300;
/// A row of a sprite must fit a word, wherever in a byte it starts.
const WIDEST: i32 = 56;

/// For each draw, a rectangle outside which it does not show. It is empty if none was looked for.
pub fn showing_parts(pass: &Pass, arts: &[Art]) -> Vec<Rect> {
    if pass.draws.len() < CROWD {
        return Vec::new();
    }
    let stride = pass.clip.right() as usize / 8 + size_of::<u64>();
    let mut cover = Cover { bits: vec![0; stride * pass.clip.bottom() as usize], stride };
    let inks: Vec<Inks> = arts.iter().map(|art| Inks::of(art, pass.water)).collect();
    let mut parts = vec![pass.clip; pass.draws.len()];
    for (part, draw) in parts.iter_mut().zip(pass.draws).rev() {
        let Draw::Sprite(sprite) = draw else { continue };
        let art = sprite.art.0 as usize;
        let image = &arts[art].image;
        let area = sprite.area().intersection(pass.clip);
        let Some(area) = area.filter(|area| area.width <= WIDEST && image.holds(sprite.region))
        else {
            continue;
        };
        let walk = Walk::new(image, sprite.region, sprite.flip);
        *part = cover.add(sprite, area, walk, |at| match (image.pixels(), &inks[art].palette) {
            (Pixels::TrueColour(colours), _) => colours[at].a,
            (Pixels::Indexed { indices, palette }, chosen) => {
                chosen.as_ref().unwrap_or(palette).0[usize::from(indices[at])].a
            }
        });
    }
    parts
}

/// One bit for each pixel of the view, set where something opaque lies.
struct Cover {
    bits: Vec<u8>,
    stride: usize,
}

impl Cover {
    /// Lays `area` of a sprite behind what is there, and gives the bounds of what shows of it.
    fn add(
        &mut self,
        sprite: &Sprite,
        area: Rect,
        walk: Walk,
        alpha: impl Fn(usize) -> u8,
    ) -> Rect {
        let (left, span) = (area.x & !7, ((1u64 << area.width) - 1) << (area.x & 7));
        let (mut columns, mut top, mut bottom) = (0u64, area.bottom(), area.y);
        for y in area.y..area.bottom() {
            let bytes = &mut self.bits[y as usize * self.stride + left as usize / 8..];
            let bytes = bytes.first_chunk_mut().expect("each row ends in a spare word");
            let mut covered = u64::from_le_bytes(*bytes);
            let mut open = span & !covered;
            let start = walk.start + (y - sprite.y) * walk.down + (left - sprite.x) * walk.across;
            while open != 0 {
                let bit = open.trailing_zeros();
                open &= open - 1;
                let alpha = alpha((start + bit as i32 * walk.across) as usize);
                if alpha > 0 {
                    (columns, top, bottom) = (columns | 1 << bit, top.min(y), y + 1);
                    covered |= u64::from(alpha & sprite.tint.a == 255) << bit;
                }
            }
            *bytes = covered.to_le_bytes();
        }
        let (first, end) = (columns.trailing_zeros() as i32, 64 - columns.leading_zeros() as i32);
        Rect::new(left + first, top, end - first, bottom - top)
    }
}
