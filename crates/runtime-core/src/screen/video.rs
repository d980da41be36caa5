//! The old video cards that `video_mode` imitates.

use std::sync::{Arc, OnceLock};

use crate::picture::{Colour, ColourMap};

const CGA: &[u32] = &[0x000000, 0x55FFFF, 0xFF55FF, 0xFFFFFF];
const CGA_RGB: &[u32] = &[0x0000AA, 0xFFFF55, 0xFF5555, 0x55FF55];
const HERCULES: &[u32] = &[0x000000, 0xFFFFFF];
const EGA: &[u32] = &[
    0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA, 0x555555,
    0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
];
/// By `video_mode`.
const CARDS: [&[u32]; 4] = [CGA, CGA_RGB, HERCULES, EGA];

/// For each place of a 2 by 2 pattern, its turn from the darkest colour of a mix to the lightest.
const BAYER: [usize; 4] = [0, 2, 3, 1];
/// The hundredths of red, green and blue in brightness.
const LUMA: [i32; 3] = [30, 59, 11];

/// VGA, and any mode that is not a card's, leaves the picture alone.
pub fn colour_map(mode: i32) -> Option<Arc<ColourMap>> {
    static MAPS: [OnceLock<Arc<ColourMap>>; 4] = [const { OnceLock::new() }; 4];
    let card = CARDS.get(mode as usize)?;
    Some(
        MAPS[mode as usize]
            .get_or_init(|| {
                Arc::new(ColourMap::new(|colour, place| mix(card, colour)[BAYER[place]]))
            })
            .clone(),
    )
}

/// Four of a card's colours whose average is near a colour, from the darkest. Each is the nearest
/// to what the earlier ones left over, so a colour that the card has is not dithered.
fn mix(card: &[u32], colour: Colour) -> [Colour; 4] {
    let channels = |colour: Colour| [colour.r, colour.g, colour.b].map(i32::from);
    let mut owed = [0; 3];
    let mut mix = [(); 4].map(|()| {
        let wanted: [i32; 3] = std::array::from_fn(|at| channels(colour)[at] + owed[at]);
        let left_by = |choice: Colour| [0, 1, 2].map(|at| wanted[at] - channels(choice)[at]);
        let distance =
            |&choice: &Colour| (0..3).map(|at| LUMA[at] * left_by(choice)[at].pow(2)).sum::<i32>();
        let nearest =
            card.iter().map(|&hex| Colour::from_hex(hex)).min_by_key(distance).unwrap_or(colour);
        owed = left_by(nearest);
        nearest
    });
    mix.sort_by_key(|&colour| (0..3).map(|at| LUMA[at] * channels(colour)[at]).sum::<i32>());
    mix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_shows_only_its_own_colours_and_those_exactly() {
        for (mode, card) in CARDS.into_iter().enumerate() {
            let map = colour_map(mode as i32).unwrap();
            assert!(map.entries().iter().all(|colour| card.contains(&colour.hex())));
            for (&hex, place) in card.iter().flat_map(|hex| (0..4).map(move |place| (hex, place))) {
                assert_eq!(map.apply(Colour::from_hex(hex), place % 2, place / 2).hex(), hex);
            }
        }
        assert!(colour_map(4).is_none());
    }

    #[test]
    fn hercules_shows_middle_grey_as_a_checkerboard() {
        let map = colour_map(2).unwrap();
        let lit = [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[x, y]| map.apply(Colour::from_hex(0x808080), x, y).r > 0);
        assert_eq!(lit, [false, true, true, false]);
    }
}
