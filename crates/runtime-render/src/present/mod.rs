//! Shows pictures in a window, through wgpu or through a buffer in ordinary memory.
//!
//! A GPU can be lost at any moment, to a driver update or a laptop's sleep. The presenter then opens
//! it again, and carries on with the CPU if that fails too.

mod placement;
mod soft;
mod swapchain;

use std::fmt::Debug;
use std::sync::Arc;

pub use placement::Placement;
use runtime_core::picture::{Colour, Picture};
use soft::SoftWindow;
use swapchain::Swapchain;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::{Backend, RenderError};

trait Window: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync {}
impl<W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync> Window for W {}

/// Pixels laid over the window at its own resolution, from its top left corner.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub width: u32,
    pub height: u32,
    /// Row by row, with premultiplied alpha.
    pub pixels: Vec<Colour>,
    /// The width of a panel at the window's right edge, which the game makes room for.
    pub panel_width: u32,
}

/// One frame of a window.
struct Frame<'a> {
    picture: &'a Picture,
    overlay: Option<&'a Overlay>,
    /// Neither side is zero.
    size: [u32; 2],
    placement: Placement,
}

enum Target {
    Gpu(Box<Swapchain>),
    Cpu(Box<SoftWindow>),
}

impl Target {
    fn open(window: &Arc<dyn Window>, backend: Backend) -> Result<Self, RenderError> {
        let gpu = |software| Ok(Self::Gpu(Box::new(Swapchain::new(window, software)?)));
        let cpu = || Ok(Self::Cpu(Box::new(SoftWindow::new(window)?)));
        match backend {
            Backend::Gpu => gpu(true),
            Backend::Cpu => cpu(),
            Backend::Auto => gpu(false).or_else(|error: RenderError| {
                log::info!("drawing with the CPU: {error}");
                cpu()
            }),
        }
    }
}

/// Draws pictures to a window, scaled by a whole number with black borders.
pub struct Presenter {
    window: Arc<dyn Window>,
    /// `None` after the GPU has failed, until the next frame opens `fallback`.
    target: Option<Target>,
    fallback: Backend,
    size: [u32; 2],
    vsync: bool,
    placement: Placement,
}

impl Presenter {
    /// `size` is the window's, in physical pixels.
    pub fn new<W>(
        window: Arc<W>,
        size: [u32; 2],
        backend: Backend,
        vsync: bool,
    ) -> Result<Self, RenderError>
    where
        W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let window: Arc<dyn Window> = window;
        let target = Some(Target::open(&window, backend)?);
        let placement = Placement::fit(size, size);
        Ok(Self { window, target, fallback: Backend::Auto, size, vsync, placement })
    }

    /// Any size is allowed. While a side is zero, nothing is presented.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size;
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// Whether presenting waits for the monitor. It never does on the CPU.
    pub fn waits_for_vsync(&self) -> bool {
        self.vsync && matches!(self.target, Some(Target::Gpu(_)))
    }

    /// A window that is hidden or not ready is no error: the frame is dropped.
    pub fn present(
        &mut self,
        picture: &Picture,
        overlay: Option<&Overlay>,
    ) -> Result<(), RenderError> {
        let size @ [width, height] = self.size;
        if width == 0 || height == 0 {
            return Ok(());
        }
        let room = width.saturating_sub(overlay.map_or(0, |overlay| overlay.panel_width)).max(1);
        self.placement = Placement::fit([picture.width, picture.height], [room, height]);
        let frame = Frame { picture, overlay, size, placement: self.placement };
        match &mut self.target {
            Some(Target::Cpu(window)) => return window.present(&frame),
            Some(Target::Gpu(swapchain)) => {
                if let Err(error) = swapchain.present(&frame, self.vsync) {
                    log::warn!("{error}");
                    self.target = None;
                }
            }
            None => {
                let backend = std::mem::replace(&mut self.fallback, Backend::Cpu);
                self.target = Some(Target::open(&self.window, backend)?);
            }
        }
        Ok(())
    }

    /// Where the last picture went.
    pub fn placement(&self) -> Placement {
        self.placement
    }
}
