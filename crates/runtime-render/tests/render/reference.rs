//! The slowest possible painter: it asks each thing what it shows at each pixel.

use runtime_core::picture::{
    ArtId, Colour, Draw, Flip, Picture, Pixels, Rect, Region, Sprite, WARP_BITS, scale_channel,
};

use crate::scene::{Layer, Scene, Screen, Thing};

pub fn paint(scene: &Scene) -> Vec<Colour> {
    let [width, height] = scene.size.map(|side| side as i32);
    let pixel = |x, y| {
        let mut colour = Colour::BLACK;
        for screen in scene.screens.iter().filter(|screen| screen.area.contains(x, y)) {
            let (x, y) = (x - screen.area.x, y - screen.area.y);
            let wash = screen.water.filter(|water| y >= water.line).map(|water| water.wash);
            let mut spot = Spot { scene, screen, x, y, wash, colour };
            screen.things.iter().for_each(|thing| spot.thing(thing));
            colour = spot.colour;
        }
        scene.colour_map.as_ref().map_or(colour, |map| map.apply(colour, x as usize, y as usize))
    };
    (0..width * height).map(|at| pixel(at % width, at / width)).collect()
}

/// One pixel of one screen.
struct Spot<'a> {
    scene: &'a Scene,
    screen: &'a Screen,
    x: i32,
    y: i32,
    wash: Option<Colour>,
    colour: Colour,
}

impl Spot<'_> {
    fn thing(&mut self, thing: &Thing) {
        match *thing {
            Thing::Sprite(sprite) => self.sprite(sprite, self.x, self.y),
            Thing::Layer(ref layer) => self.layer(layer),
            Thing::Fill(area, colour) if area.contains(self.x, self.y) => {
                self.lay(colour.washed(self.wash.unwrap_or(Colour::CLEAR)), Colour::WHITE);
            }
            Thing::Fill(..) => {}
            Thing::Turned(sprite, transform) => {
                let mut view = Picture::default().new_view(self.screen.area);
                view.transformed(sprite, transform);
                if let [Draw::Warp(warp)] = view.draws()
                    && warp.area.contains(self.x, self.y)
                {
                    let source = warp.source_at(self.x - warp.area.x, self.y - warp.area.y);
                    self.texel(warp.art, warp.region, source.map(|at| at >> WARP_BITS), warp.tint);
                }
            }
        }
    }

    fn layer(&mut self, layer: &Layer) {
        let shift = layer.line_scroll.get(self.y as usize).copied().unwrap_or(0);
        let [x, y] = [(0, self.x + shift), (1, self.y)].map(|(axis, at)| {
            let at = layer.scroll[axis] + i64::from(at);
            layer.wrap[axis]
                .map_or(at, |wrap| wrap.start + (at - wrap.start).rem_euclid(wrap.length))
        });
        let (extent, [width, height]) = (layer.grid.extent(), layer.grid.cell_size());
        let (mut columns, mut rows) =
            (Vec::from_iter(extent.x..extent.right()), Vec::from_iter(extent.y..extent.bottom()));
        if layer.grid.order.leftward {
            columns.reverse();
        }
        if layer.grid.order.upward {
            rows.reverse();
        }
        for (row, &column) in rows.iter().flat_map(|&row| columns.iter().map(move |c| (row, c))) {
            let cell = layer.shown(column, layer.grid.cell(column, row));
            let Some(tile) = layer.tiles.tile(cell) else { continue };
            let left = column * width + i32::from(tile.offset[0]);
            let top =
                (row + 1) * height - tile.region.size(cell.flip())[1] + i32::from(tile.offset[1]);
            let sprite = Sprite::new(ArtId(tile.image), tile.region, left, top);
            self.sprite(
                Sprite { flip: cell.flip(), tint: layer.tint, ..sprite },
                x as i32,
                y as i32,
            );
        }
    }

    fn sprite(&mut self, sprite: Sprite, x: i32, y: i32) {
        let area = sprite.area();
        let has = |flip| sprite.flip.contains(flip);
        let u = if has(Flip::HORIZONTAL) { area.right() - 1 - x } else { x - area.x };
        let v = if has(Flip::VERTICAL) { area.bottom() - 1 - y } else { y - area.y };
        let place = if has(Flip::DIAGONAL) { [v, u] } else { [u, v] };
        self.texel(sprite.art, sprite.region, place, sprite.tint);
    }

    fn texel(&mut self, art: ArtId, region: Region, [u, v]: [i32; 2], tint: Colour) {
        let art = &self.scene.arts[art.0 as usize];
        let (x, y) = (i32::from(region.x) + u, i32::from(region.y) + v);
        let (width, height) = (art.image.width() as i32, art.image.height() as i32);
        if !Rect::new(0, 0, region.width.into(), region.height.into()).contains(u, v)
            || !Rect::new(0, 0, width, height).contains(x, y)
        {
            return;
        }
        let (at, wash) = ((y * width + x) as usize, self.wash.unwrap_or(Colour::CLEAR));
        let colour = match (art.image.pixels(), self.wash.and(art.underwater.as_ref())) {
            (Pixels::TrueColour(colours), _) => colours[at].washed(wash),
            (Pixels::Indexed { indices, .. }, Some(twin)) => twin.0[usize::from(indices[at])],
            (Pixels::Indexed { indices, palette }, None) => {
                art.palette.as_ref().unwrap_or(palette).0[usize::from(indices[at])].washed(wash)
            }
        };
        self.lay(colour, tint);
    }

    fn lay(&mut self, colour: Colour, tint: Colour) {
        let channel = |own, by, under| {
            let mut over = scale_channel(own, colour.a);
            if tint.with_alpha(255) != Colour::WHITE {
                over = scale_channel(scale_channel(over + (255 - colour.a), by), colour.a);
            }
            scale_channel(over, tint.a)
                + scale_channel(under, 255 - scale_channel(colour.a, tint.a))
        };
        let Colour { r, g, b, .. } = self.colour;
        let [r, g, b] = [(colour.r, tint.r, r), (colour.g, tint.g, g), (colour.b, tint.b, b)]
            .map(|(own, by, under)| channel(own, by, under));
        self.colour = Colour::rgb(r, g, b);
    }
}
