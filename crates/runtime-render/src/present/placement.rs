//! Where the game's picture goes in a window.

use runtime_core::picture::Rect;

/// The picture, centred and scaled by the largest whole number that fits. In a window smaller than
/// the game it is shrunk instead, so that none of it is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The game's resolution.
    pub game: [u32; 2],
    /// In the window's physical pixels.
    pub area: Rect,
}

impl Placement {
    pub fn fit(game: [u32; 2], window: [u32; 2]) -> Self {
        let game = game.map(|side| side.max(1));
        let [across, down] = [0, 1].map(|axis| f64::from(window[axis]) / f64::from(game[axis]));
        let room = across.min(down);
        let scale = if room >= 1.0 { room.floor() } else { room };
        let [width, height] = game.map(|side| ((f64::from(side) * scale) as i32).max(1));
        let (x, y) = ((window[0] as i32 - width) / 2, (window[1] as i32 - height) / 2);
        Self { game, area: Rect::new(x, y, width, height) }
    }

    /// Window pixels to one of the game's.
    pub fn scale(&self) -> f64 {
        f64::from(self.area.width) / f64::from(self.game[0])
    }

    /// The game's pixel under a point of the window. Over a border it is the nearest one.
    pub fn game_pixel(&self, x: f64, y: f64) -> [i32; 2] {
        let along = |at: f64, start: i32, length: i32, game: u32| {
            let pixel = (at - f64::from(start)) * f64::from(game) / f64::from(length);
            (pixel as i32).clamp(0, game as i32 - 1)
        };
        let Rect { x: left, y: top, width, height } = self.area;
        [along(x, left, width, self.game[0]), along(y, top, height, self.game[1])]
    }
}
