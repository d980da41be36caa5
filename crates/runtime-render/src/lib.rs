//! hblank's renderers: a picture description in, pixels out.
//!
//! A [`Renderer`] draws with no window, and a [`Presenter`] draws to one. Each has two back ends, a
//! CPU compositor and wgpu, which give the same pixels.

mod compose;
mod cpu;
mod gpu;
mod present;

use cpu::Compositor;
use gpu::{Gpu, GpuRenderer};
pub use present::{Overlay, Placement, Presenter};
use runtime_core::picture::Picture;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// The GPU for a window where there is a hardware adapter, and otherwise the CPU.
    #[default]
    Auto,
    Gpu,
    Cpu,
}

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error("no GPU is available: {0}")]
    NoGpu(String),
    #[error("the GPU failed: {0}")]
    Gpu(String),
    #[error("cannot draw to the window: {0}")]
    Window(String),
}

/// Draws pictures with no window.
pub struct Renderer(Offscreen);

enum Offscreen {
    Gpu(Box<GpuRenderer>),
    Cpu(Box<Compositor>),
}

impl Renderer {
    pub fn new(backend: Backend) -> Result<Self, RenderError> {
        Ok(Self(match backend {
            Backend::Gpu => Offscreen::Gpu(Box::new(GpuRenderer::new(&Gpu::offscreen()?))),
            Backend::Cpu | Backend::Auto => Offscreen::Cpu(Box::default()),
        }))
    }

    /// The picture's pixels as opaque RGBA bytes, row by row.
    pub fn render(&mut self, picture: &Picture) -> Result<&[u8], RenderError> {
        match &mut self.0 {
            Offscreen::Gpu(renderer) => renderer.render(picture),
            Offscreen::Cpu(compositor) => Ok(bytemuck::cast_slice(compositor.render(picture))),
        }
    }
}
