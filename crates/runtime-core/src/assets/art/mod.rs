//! Turns image files into pixels, once each and within a memory budget.
//!
//! A [`Gallery`] remembers the images that something still holds, so that maps and sprites share
//! them. A [`Loader`] serves one job, either the game's sprites or one map, and charges that job for
//! every image that it uses. What a job may load thus never depends on what was loaded before.

mod aseprite;
mod aseprite_cels;
mod png;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustc_hash::FxHashMap;

pub use self::png::decode as decode_png;
use super::{Animation, FileRef, Files};
use crate::diagnostic::{Diagnostic, Place};
use crate::picture::{Colour, Image, MAX_IMAGE_SIDE, Palette, Pixels, Region};

/// The most memory for the game's sprites and fonts together, and again for each map.
pub const MAX_ASSET_BYTES: usize = 384 << 20;
/// The most pixels in one image: 8,192 on each side.
const MAX_PIXELS: u64 = 1 << 26;

/// A decoded file. The frames of an Aseprite file are laid out in one image.
#[derive(Debug)]
pub struct Sheet {
    pub image: Arc<Image>,
    /// Never empty, and the first is at the image's top left corner.
    pub frames: Vec<Region>,
    pub animations: Vec<Animation>,
}

impl Sheet {
    fn still(image: Image) -> Self {
        Self { frames: vec![image.region()], image: Arc::new(image), animations: Vec::new() }
    }

    /// Fails with the reason, as a clause.
    pub fn decode(bytes: &[u8], colour_key: Option<Colour>) -> Result<Self, String> {
        let mut sheet = match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::still(png::decode(bytes)?),
            [_, _, _, _, 0xE0, 0xA5, ..] => aseprite::decode(bytes)?,
            _ => return Err("it is not a PNG or Aseprite file; save it as one of those".into()),
        };
        if let Some(key) = colour_key {
            sheet.image = Arc::new(without_colour(&sheet.image, key));
        }
        Ok(sheet)
    }
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    if width.max(height) <= MAX_IMAGE_SIDE && u64::from(width) * u64::from(height) <= MAX_PIXELS {
        return Ok(());
    }
    Err(format!(
        "it is {width} x {height} pixels, and the limit is {MAX_IMAGE_SIDE} on a side and \
         {MAX_PIXELS} in all"
    ))
}

fn without_colour(image: &Image, key: Colour) -> Image {
    let clear = |&colour: &Colour| if colour == key { colour.with_alpha(0) } else { colour };
    let pixels = match image.pixels() {
        Pixels::TrueColour(colours) => Pixels::TrueColour(colours.iter().map(clear).collect()),
        Pixels::Indexed { indices, palette } => Pixels::Indexed {
            indices: indices.clone(),
            palette: Arc::new(Palette::new(palette.0.iter().map(clear))),
        },
    };
    Image::new(image.width(), image.height(), pixels)
}

/// The cells of a grid laid over `area`, row by row. Partial cells are left out.
pub fn grid(
    area: Region,
    [width, height]: [u16; 2],
    margin: u16,
    spacing: u16,
) -> impl ExactSizeIterator<Item = Region> {
    let count = |length: u16, side: u16| {
        let spare = length.checked_sub(margin).and_then(|room| room.checked_sub(side));
        spare.map_or(0, |spare| u32::from(spare / (side + spacing)) + 1)
    };
    let columns = count(area.width, width);
    (0..columns * count(area.height, height)).map(move |index| {
        let x = area.x + margin + (index % columns) as u16 * (width + spacing);
        let y = area.y + margin + (index / columns) as u16 * (height + spacing);
        Region::new(x, y, width, height)
    })
}

type Key = (String, Option<Colour>);

#[derive(Default)]
pub struct Gallery(Mutex<FxHashMap<Key, Weak<Sheet>>>);

pub struct Loader<'a> {
    pub files: &'a Files,
    gallery: &'a Gallery,
    held: FxHashMap<Key, Result<Arc<Sheet>, String>>,
    bytes: usize,
}

/// Keeps a job's images in the gallery for as long as it lives.
#[derive(Debug, Default)]
pub struct Holdings {
    _sheets: Vec<Arc<Sheet>>,
    pub bytes: usize,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a Files, gallery: &'a Gallery) -> Self {
        Self { files, gallery, held: FxHashMap::default(), bytes: 0 }
    }

    pub fn sheet(
        &mut self,
        file: &FileRef,
        colour_key: Option<Colour>,
    ) -> Result<Arc<Sheet>, Diagnostic> {
        let path = self.files.find(file)?;
        let key = (path.to_owned(), colour_key);
        if !self.held.contains_key(&key) {
            let sheet = self.fetch(&key);
            self.held.insert(key.clone(), sheet);
        }
        self.held[&key].clone().map_err(|cause| {
            Diagnostic::error(format!("cannot load the image `{path}`: {cause}"))
                .at(Place::file(path))
                .related(file.site.place(), "it is named here")
        })
    }

    fn fetch(&mut self, key: &Key) -> Result<Arc<Sheet>, String> {
        self.charge(0)?;
        let mut gallery = self.gallery.0.lock().unwrap_or_else(PoisonError::into_inner);
        let sheet = match gallery.get(key).and_then(Weak::upgrade) {
            Some(sheet) => sheet,
            None => {
                let bytes = self.files.read(&key.0).map_err(|fault| fault.message.clone())?;
                Arc::new(Sheet::decode(&bytes, key.1)?)
            }
        };
        gallery.insert(key.clone(), Arc::downgrade(&sheet));
        self.charge_image(&sheet.image)?;
        Ok(sheet)
    }

    pub fn charge_image(&mut self, image: &Image) -> Result<(), String> {
        self.charge(match image.pixels() {
            Pixels::Indexed { indices, .. } => indices.len() + size_of::<Palette>(),
            Pixels::TrueColour(colours) => size_of_val(&colours[..]),
        })
    }

    /// Counts memory that the job is about to take. Fails with the reason, as a clause.
    pub fn charge(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.is_spent() {
            let limit = MAX_ASSET_BYTES >> 20;
            return Err(format!("the sprites and fonts, or any one map, may take {limit} MiB"));
        }
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.bytes > MAX_ASSET_BYTES
    }

    pub fn finish(self) -> Holdings {
        Holdings { _sheets: self.held.into_values().flatten().collect(), bytes: self.bytes }
    }
}
