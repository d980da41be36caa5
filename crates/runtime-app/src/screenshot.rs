//! Screenshots: a frame's pixels at the game's resolution, and their PNG files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use runtime_core::assets::decode_png;
use runtime_core::picture::Picture;
use runtime_render::{RenderError, Renderer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screenshot {
    pub size: [u32; 2],
    /// RGBA, row by row.
    pub pixels: Vec<u8>,
}

impl Screenshot {
    pub fn take(picture: &Picture, renderer: &mut Renderer) -> Result<Self, RenderError> {
        Ok(Self {
            size: [picture.width, picture.height],
            pixels: renderer.render(picture)?.to_vec(),
        })
    }

    pub fn from_png(file: &[u8]) -> Result<Self, String> {
        let image = &decode_png(file)?;
        let size = [image.width(), image.height()];
        let row = |y| (0..size[0]).map(move |x| image.colour_at(x, y));
        let pixels = (0..size[1]).flat_map(row).flat_map(|it| [it.r, it.g, it.b, it.a]).collect();
        Ok(Self { size, pixels })
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut png| png.write_image_data(&self.pixels));
        written.expect("a picture's pixels fit its size");
        file
    }

    /// Writes it under the first free number from `number` on, and gives that file and number.
    pub fn save_numbered(&self, folder: &Path, mut number: u32) -> io::Result<(PathBuf, u32)> {
        fs::create_dir_all(folder)?;
        loop {
            let path = folder.join(format!("screenshot{number:04}.png"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => return file?.write_all(&self.to_png()).map(|()| (path, number)),
            }
            number = number.wrapping_add(1);
        }
    }
}
