//! The wgpu back end.
//!
//! A picture becomes a list of instanced [`quads`], drawn at the game's resolution. Images stay on
//! the GPU with their indices; palettes and the visible cells of each plane go up every frame, and
//! the fragment shader looks each pixel up in them. No format here is sRGB, so no colour is converted.

mod bands;
mod device;
mod hidden;
mod pipelines;
mod quads;
mod tables;

pub use device::Gpu;
use pipelines::Pipelines;
use quads::{Program, Quads, Style};
use runtime_core::picture::{Colour, Picture, Rect};
use tables::{Images, Table};
use wgpu::TextureUsages;

use crate::{Overlay, RenderError};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A texture that can be drawn to, written, read back and shown.
struct Canvas {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
    as_source: wgpu::BindGroup,
}

impl Canvas {
    /// The canvas in `slot`, made anew unless it has this size already.
    fn sized<'a>(
        slot: &'a mut Option<Self>,
        size: [u32; 2],
        gpu: &Gpu,
        pipelines: &Pipelines,
    ) -> &'a Self {
        slot.take_if(|canvas| [canvas.texture.width(), canvas.texture.height()] != size);
        slot.get_or_insert_with(|| {
            let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
            let texture = gpu.texture(size, FORMAT, TextureUsages::RENDER_ATTACHMENT | copies);
            let view = texture.create_view(&Default::default());
            Self { as_source: pipelines.bind_source(&view), texture, view }
        })
    }
}

/// A picture whose commands are recorded but not yet submitted.
struct Recorded {
    encoder: wgpu::CommandEncoder,
    tables: wgpu::BindGroup,
    texture: wgpu::Texture,
    as_source: wgpu::BindGroup,
}

pub struct GpuRenderer {
    gpu: Gpu,
    pipelines: Pipelines,
    quads: Quads,
    images: Images,
    colours: Table,
    stamps: Table,
    instances: wgpu::Buffer,
    scene: Option<Canvas>,
    mapped: Option<Canvas>,
    overlay: Option<Canvas>,
    readback: Option<wgpu::Buffer>,
    pixels: Vec<u8>,
}

impl GpuRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu),
            quads: Quads::default(),
            images: Images::new(gpu),
            colours: Table::new(gpu, FORMAT, 1),
            stamps: Table::new(gpu, wgpu::TextureFormat::Rgba32Sint, 1),
            instances: gpu.buffer(1 << 16, wgpu::BufferUsages::VERTEX),
            scene: None,
            mapped: None,
            overlay: None,
            readback: None,
            pixels: Vec::new(),
        }
    }

    /// Draws a picture and waits for its pixels.
    pub fn render(&mut self, picture: &Picture) -> Result<&[u8], RenderError> {
        let Recorded { mut encoder, texture, .. } = self.record(picture)?;
        let row = picture.width * 4;
        let padded_row =
            texture.width().next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4) * 4;
        let size = u64::from(padded_row) * u64::from(texture.height());
        self.readback.take_if(|buffer| buffer.size() != size);
        let buffer = &*self
            .readback
            .get_or_insert_with(|| self.gpu.buffer(size, wgpu::BufferUsages::MAP_READ));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let target = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
        self.gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        self.gpu.check()?;

        let bytes = buffer.get_mapped_range(..).map_err(failed)?;
        self.pixels.clear();
        for line in bytes.chunks_exact(padded_row as usize).take(picture.height as usize) {
            self.pixels.extend_from_slice(&line[..row as usize]);
        }
        drop(bytes);
        buffer.unmap();
        Ok(&self.pixels)
    }

    /// Draws a picture into `area` of a window's texture, with black around it.
    pub fn show(
        &mut self,
        picture: &Picture,
        overlay: Option<&Overlay>,
        window: &wgpu::Texture,
        area: Rect,
    ) -> Result<(), RenderError> {
        let Recorded { mut encoder, tables, as_source, .. } = self.record(picture)?;
        let mut layers = vec![(&as_source, area, Style::CutOut)];
        if let Some(overlay) = overlay.filter(|overlay| !overlay.pixels.is_empty()) {
            let size = [overlay.width, overlay.height];
            let canvas = Canvas::sized(&mut self.overlay, size, &self.gpu, &self.pipelines);
            self.gpu.write(&canvas.texture, [0, 0], size, bytemuck::cast_slice(&overlay.pixels));
            layers.push((
                &canvas.as_source,
                Rect::new(0, 0, size[0] as i32, size[1] as i32),
                Style::Blended,
            ));
        }
        let mut pass = begin_pass(
            &mut encoder,
            &window.create_view(&Default::default()),
            &tables,
            Colour::BLACK,
        );
        for (source, Rect { x, y, width, height }, style) in layers {
            let program = Program { entry: "stretch", style };
            pass.set_pipeline(self.pipelines.covering(program, window.format()));
            pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
            pass.set_bind_group(1, source, &[]);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()
    }

    fn record(&mut self, picture: &Picture) -> Result<Recorded, RenderError> {
        let tables = self.upload(picture)?;
        let size = [picture.width.max(1), picture.height.max(1)];
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut canvas = Canvas::sized(&mut self.scene, size, &self.gpu, &self.pipelines);
        let mut pass = begin_pass(&mut encoder, &canvas.view, &tables, self.quads.background);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        for (program, quads) in &self.quads.batches {
            pass.set_pipeline(self.pipelines.for_quads(*program));
            pass.draw(0..4, quads.clone());
        }
        drop(pass);
        if picture.colour_map.is_some() {
            let mapped = Canvas::sized(&mut self.mapped, size, &self.gpu, &self.pipelines);
            let mut pass = begin_pass(&mut encoder, &mapped.view, &tables, Colour::BLACK);
            pass.set_pipeline(
                self.pipelines
                    .covering(Program { entry: "map_colours", style: Style::CutOut }, FORMAT),
            );
            pass.set_bind_group(1, &canvas.as_source, &[]);
            pass.draw(0..3, 0..1);
            canvas = mapped;
        }
        let (texture, as_source) = (canvas.texture.clone(), canvas.as_source.clone());
        Ok(Recorded { encoder, tables, texture, as_source })
    }

    fn upload(&mut self, picture: &Picture) -> Result<wgpu::BindGroup, RenderError> {
        let Self { gpu, quads, images, colours, stamps, instances, .. } = self;
        quads.describe(picture, &images.load(gpu, &picture.arts)?, gpu.is_software);
        colours.replace(gpu, &quads.colours)?;
        stamps.replace(gpu, &quads.stamps)?;
        let bytes: &[u8] = bytemuck::cast_slice(&quads.quads);
        if bytes.len() as u64 > instances.size() {
            *instances = gpu.buffer(bytes.len().next_power_of_two() as u64, instances.usage());
            gpu.check()?;
        }
        gpu.queue.write_buffer(instances, 0, bytes);
        Ok(self.pipelines.bind_tables([&images.table.view, &colours.view, &stamps.view]))
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    tables: &wgpu::BindGroup,
    background: Colour,
) -> wgpu::RenderPass<'a> {
    let [r, g, b] = [background.r, background.g, background.b].map(|it| f64::from(it) / 255.0);
    let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let target =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let descriptor =
        wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
    let mut pass = encoder.begin_render_pass(&descriptor);
    pass.set_bind_group(0, tables, &[]);
    pass
}

fn failed(cause: impl ToString) -> RenderError {
    RenderError::Gpu(cause.to_string())
}
