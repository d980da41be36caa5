//! Textures used as flat arrays.
//!
//! All images live in one, end to end, so that any run of sprites is one draw call, no image is too
//! wide for the adapter, and a flip is only a change of stride. Storage buffers would serve as
//! well, but OpenGL adapters may lack them.

use std::sync::{Arc, Weak};

use bytemuck::Pod;
use runtime_core::picture::{Art, Image, Pixels};
use rustc_hash::FxHashMap;

use super::Gpu;
use crate::RenderError;

/// A row holds `1 << row_bits` entries: as many as the adapter allows, up to 8,192.
pub fn row_bits(gpu: &Gpu) -> u32 {
    gpu.max_side().ilog2().min(13)
}

pub struct Table {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Table {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, rows: u32) -> Self {
        let texture =
            gpu.texture([1 << row_bits(gpu), rows], format, wgpu::TextureUsages::COPY_DST);
        Self { view: texture.create_view(&Default::default()), texture }
    }

    fn capacity(&self) -> usize {
        self.texture.width() as usize * self.texture.height() as usize
    }

    /// Makes room for `entries`. If the table has to grow, what it held is lost.
    fn reserve(&mut self, gpu: &Gpu, entries: usize) -> Result<(), RenderError> {
        if entries > self.capacity() {
            let rows = entries.div_ceil(self.texture.width() as usize);
            if rows > gpu.max_side() as usize {
                return Err(RenderError::Gpu("one frame shows more art than it can hold".into()));
            }
            let rows = (rows as u32).next_power_of_two().min(gpu.max_side());
            *self = Self::new(gpu, self.texture.format(), rows);
        }
        Ok(())
    }

    fn write<T: Pod>(&self, gpu: &Gpu, mut at: u32, mut entries: &[T]) {
        let row = self.texture.width();
        while !entries.is_empty() {
            let (x, left) = (at % row, entries.len() as u32);
            let size =
                if x == 0 && left >= row { [row, left / row] } else { [left.min(row - x), 1] };
            let (now, later) = entries.split_at((size[0] * size[1]) as usize);
            gpu.write(&self.texture, [x, at / row], size, bytemuck::cast_slice(now));
            (at, entries) = (at + now.len() as u32, later);
        }
    }

    pub fn replace<T: Pod>(&mut self, gpu: &Gpu, entries: &[T]) -> Result<(), RenderError> {
        self.reserve(gpu, entries.len())?;
        self.write(gpu, 0, entries);
        Ok(())
    }
}

/// The table of images. An entry is an index or a colour. The first is always zero, for fills.
pub struct Images {
    pub table: Table,
    /// By the image's address, which the weak reference keeps from being used again.
    starts: FxHashMap<usize, (u32, Weak<Image>)>,
    used: usize,
}

impl Images {
    pub fn new(gpu: &Gpu) -> Self {
        let table = Table::new(gpu, wgpu::TextureFormat::R32Uint, 16);
        Self { table, starts: FxHashMap::default(), used: 1 }
    }

    /// Uploads the images that are new, and gives where each art's starts. A full table is started
    /// afresh, with room for every image that is still alive if the adapter allows.
    pub fn load(&mut self, gpu: &Gpu, arts: &[Art]) -> Result<Vec<u32>, RenderError> {
        if self.used + self.missing(arts) > self.table.capacity() {
            let alive = self.starts.values().filter_map(|(_, image)| image.upgrade());
            let wanted = 1 + alive.map(|image| length(&image)).sum::<usize>() + self.missing(arts);
            self.starts.clear();
            self.used = 1;
            let least = 1 + self.missing(arts);
            self.table.reserve(gpu, wanted).or_else(|_| self.table.reserve(gpu, least))?;
        }
        Ok(arts.iter().map(|art| self.start(gpu, &art.image)).collect())
    }

    fn missing(&self, arts: &[Art]) -> usize {
        let images = arts.iter().map(|art| (Arc::as_ptr(&art.image).addr(), length(&art.image)));
        let missing = images.filter(|(address, _)| !self.starts.contains_key(address));
        missing.collect::<FxHashMap<_, _>>().values().sum()
    }

    fn start(&mut self, gpu: &Gpu, image: &Arc<Image>) -> u32 {
        let upload = || {
            let start = self.used as u32;
            self.used += length(image);
            match image.pixels() {
                Pixels::TrueColour(colours) => self.table.write(gpu, start, colours),
                Pixels::Indexed { indices, .. } => {
                    let words: Vec<u32> = indices.iter().copied().map(u32::from).collect();
                    self.table.write(gpu, start, &words);
                }
            }
            (start, Arc::downgrade(image))
        };
        self.starts.entry(Arc::as_ptr(image).addr()).or_insert_with(upload).0
    }
}

fn length(image: &Image) -> usize {
    image.width() as usize * image.height() as usize
}
