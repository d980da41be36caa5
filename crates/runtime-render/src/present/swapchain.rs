//! A window drawn and shown by wgpu.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, PresentMode};

use super::{Frame, Window};
use crate::RenderError;
use crate::gpu::{Gpu, GpuRenderer};

pub struct Swapchain {
    surface: wgpu::Surface<'static>,
    gpu: Gpu,
    renderer: GpuRenderer,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface has `config` and still fits the window.
    configured: bool,
}

impl Swapchain {
    pub fn new(window: &Arc<dyn Window>, software: bool) -> Result<Self, RenderError> {
        let (gpu, surface) = Gpu::for_window(window, software)?;
        let unfit =
            || RenderError::NoGpu("it cannot show plain 8-bit colour in this window".into());
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(unfit)?;
        // The picture's bytes are sRGB already, and an sRGB format would encode them again.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format =
            formats.into_iter().find(|format| plain.contains(format)).ok_or_else(unfit)?;
        config.desired_maximum_frame_latency = 1;
        let renderer = GpuRenderer::new(&gpu);
        gpu.check()?;
        Ok(Self { surface, gpu, renderer, config, configured: false })
    }

    /// An error means that this swapchain is of no more use.
    pub fn present(&mut self, frame: &Frame, vsync: bool) -> Result<(), RenderError> {
        self.configure(frame.size, vsync)?;
        let window = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(window) | CurrentSurfaceTexture::Suboptimal(window) => {
                window
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return Ok(()),
            CurrentSurfaceTexture::Outdated => {
                self.configured = false;
                return Ok(());
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.gpu.check()?;
                return Err(RenderError::Gpu("it lost the window".into()));
            }
        };
        self.renderer.show(frame.picture, frame.overlay, &window.texture, frame.placement.area)?;
        self.gpu.queue.present(window);
        Ok(())
    }

    fn configure(&mut self, [width, height]: [u32; 2], vsync: bool) -> Result<(), RenderError> {
        let present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        let config =
            wgpu::SurfaceConfiguration { width, height, present_mode, ..self.config.clone() };
        if !self.configured || config != self.config {
            self.surface.configure(&self.gpu.device, &config);
            (self.config, self.configured) = (config, true);
        }
        self.gpu.check()
    }
}
