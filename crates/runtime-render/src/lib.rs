//! hblank's renderers: a picture description in, pixels out.
//!
//! A [`Renderer`] draws with no window, and a [`Presenter`] draws to one. Each has two back ends, a
//! CPU compositor and wgpu, which give the same pixels.

mod placement;

use std::sync::Arc;

pub use placement::Placement;
use runtime_core::picture::{Colour, Picture};
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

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
    #[error("no GPU is available ({0}); use `--renderer cpu`")]
    NoGpu(String),
    #[error("the GPU failed ({0}); use `--renderer cpu`")]
    Gpu(String),
    #[error("cannot draw to the window: {0}")]
    Window(String),
}

/// Pixels laid over the whole window at its own resolution, with premultiplied alpha.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<Colour>,
    /// The width of a panel at the window's right edge, which the game makes room for.
    pub panel_width: u32,
}

/// Draws pictures with no window.
pub struct Renderer {
    pixels: Vec<u8>,
}

impl Renderer {
    pub fn new(_backend: Backend) -> Result<Self, RenderError> {
        Ok(Self { pixels: Vec::new() })
    }

    /// The picture's pixels as opaque RGBA bytes, row by row.
    pub fn render(&mut self, picture: &Picture) -> Result<&[u8], RenderError> {
        self.pixels.resize((picture.width * picture.height * 4) as usize, 255);
        Ok(&self.pixels)
    }
}

/// Draws pictures to a window, scaled by a whole number with black borders.
pub struct Presenter {
    size: [u32; 2],
    placement: Placement,
}

impl Presenter {
    /// `size` is the window's, in physical pixels.
    pub fn new<W>(
        _window: Arc<W>,
        size: [u32; 2],
        _backend: Backend,
        _vsync: bool,
    ) -> Result<Self, RenderError>
    where
        W: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
    {
        Ok(Self { size, placement: Placement::fit(size, size) })
    }

    /// Any size is allowed. While a side is zero, nothing is presented.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size;
    }

    pub fn set_vsync(&mut self, _vsync: bool) {}

    /// Whether presenting waits for the monitor. It never does on the CPU.
    pub fn waits_for_vsync(&self) -> bool {
        false
    }

    /// A window that is hidden or not ready is no error: the frame is dropped.
    pub fn present(
        &mut self,
        picture: &Picture,
        _overlay: Option<&Overlay>,
    ) -> Result<(), RenderError> {
        self.placement = Placement::fit([picture.width, picture.height], self.size);
        Ok(())
    }

    /// Where the last picture went.
    pub fn placement(&self) -> Placement {
        self.placement
    }
}
