//! Gives each image that a frame draws its colours and its place in the picture, once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Scene;
use crate::assets::{Assets, Id, SpriteId};
use crate::picture::{Art, ArtId, Colour, Image, Palette, Picture};
use crate::registers as reg;
use crate::screen::palette::Shown;

#[derive(Default)]
pub struct Arts {
    /// The picture that is being described.
    pub picture: Picture,
    /// `None` while the level leaves every image in its own colours.
    shown: Option<Shown>,
    wash: Colour,
    of_sprites: Vec<Option<ArtId>>,
    /// By the addresses of an image and of the palette that it starts from, or 0 if it is left plain.
    of_images: FxHashMap<[usize; 2], ArtId>,
    /// The dry and underwater colours for each palette that images have of their own.
    recoloured: Vec<(Arc<Palette>, [Arc<Palette>; 2])>,
    pub of_tile_set: Vec<ArtId>,
}

impl Arts {
    pub fn begin(&mut self, scene: &Scene, picture: Picture) {
        let (palette, colours) = (&scene.state.palette, &scene.level.colours);
        self.picture = picture;
        self.wash = scene.state.water.wash(&scene.level.water);
        let current = scene.memory.reg(reg::CURR_PALETTE) as u8;
        self.shown =
            (!palette.is_plain(colours)).then(|| palette.shown(colours, current, self.wash));
        self.of_sprites.clear();
        self.of_sprites.resize(scene.assets.sprites.len(), None);
        self.of_images.clear();
        self.recoloured.clear();
        self.of_tile_set.clear();
    }

    /// A sprite's image, in the palette of `swap` if that is another indexed sprite.
    #[inline]
    pub fn sprite(&mut self, assets: &Assets, id: SpriteId, swap: Option<SpriteId>) -> ArtId {
        match (self.of_sprites[id.index()], swap) {
            (Some(art), None) => art,
            _ => self.first_sprite(assets, id, swap),
        }
    }

    fn first_sprite(&mut self, assets: &Assets, id: SpriteId, swap: Option<SpriteId>) -> ArtId {
        let image = &assets.sprites[id].image;
        match swap.and_then(|swap| assets.sprites.get(swap)?.image.palette()) {
            Some(palette) => self.coloured(image, Some(palette)),
            None => {
                let art = self.image(image);
                *self.of_sprites[id.index()].insert(art)
            }
        }
    }

    /// An image that follows the level's palette.
    pub fn image(&mut self, image: &Arc<Image>) -> ArtId {
        self.coloured(image, image.palette())
    }

    /// An image that keeps its own colours.
    pub fn plain(&mut self, image: &Arc<Image>) -> ArtId {
        self.coloured(image, None)
    }

    fn coloured(&mut self, image: &Arc<Image>, own: Option<&Arc<Palette>>) -> ArtId {
        let key = [Arc::as_ptr(image).addr(), own.map_or(0, |own| Arc::as_ptr(own).addr())];
        if let Some(&art) = self.of_images.get(&key) {
            return art;
        }
        let [palette, underwater] = match own.and_then(|own| self.recolour(own)) {
            Some(palettes) => palettes.map(Some),
            None => [own.cloned(), None],
        };
        let art = self.picture.add_art(Art { image: image.clone(), palette, underwater });
        self.of_images.insert(key, art);
        art
    }

    fn recolour(&mut self, own: &Arc<Palette>) -> Option<[Arc<Palette>; 2]> {
        let shown = self.shown.as_ref()?;
        if let Some((_, palettes)) = self.recoloured.iter().find(|(known, _)| known == own) {
            return Some(palettes.clone());
        }
        let palettes = shown.apply(own, self.wash).map(Arc::new);
        self.recoloured.push((own.clone(), palettes.clone()));
        Some(palettes)
    }
}
