//! Finds an adapter, opens it, and turns its failures into errors instead of panics.

use std::sync::{Arc, OnceLock};

use wgpu::wgt::WgpuHasDisplayHandle;

use crate::RenderError;

/// An open adapter.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Whether it is a program on the CPU.
    pub is_software: bool,
    failure: Arc<OnceLock<String>>,
}

/// OpenGL is tried only if nothing newer answers, because merely loading it is slow.
const APIS: [wgpu::Backends; 2] = [wgpu::Backends::PRIMARY, wgpu::Backends::GL];

impl Gpu {
    /// Any adapter, for drawing with no window.
    pub fn offscreen() -> Result<Self, RenderError> {
        first_success(|backends| Self::open(&instance(backends, None), None, true))
    }

    /// An adapter that can draw to `window`. It may be a program only if `software` allows.
    pub fn for_window(
        window: &(impl wgpu::DisplayAndWindowHandle + WgpuHasDisplayHandle + Clone),
        software: bool,
    ) -> Result<(Self, wgpu::Surface<'static>), RenderError> {
        if !software && !may_have_hardware() {
            return Err(RenderError::NoGpu("the system has no graphics device".into()));
        }
        first_success(|backends| {
            let instance = instance(backends, Some(Box::new(window.clone())));
            let surface = instance.create_surface(window.clone()).map_err(no_gpu)?;
            Ok((Self::open(&instance, Some(&surface), software)?, surface))
        })
    }

    fn open(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface>,
        software: bool,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(no_gpu)?;
        let info = adapter.get_info();
        let is_software = info.device_type == wgpu::DeviceType::Cpu;
        if is_software && !software {
            return Err(no_gpu(format!("{} is not hardware", info.name)));
        }
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(no_gpu)?;
        log::info!("drawing with {} through {}", info.name, info.backend);

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, message| _ = on_loss.set(message));
        Ok(Self { adapter, device, queue, is_software, failure })
    }

    /// Fails from the device's first error on.
    pub fn check(&self) -> Result<(), RenderError> {
        self.failure.get().map_or(Ok(()), |message| Err(RenderError::Gpu(message.clone())))
    }

    /// The longest side that a texture or a window may have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// Writes `bytes` to the rectangle of `texture` that starts at `x`, `y`.
    pub fn write(&self, texture: &wgpu::Texture, [x, y]: [u32; 2], size: [u32; 2], bytes: &[u8]) {
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let bytes_per_row = Some(bytes.len() as u32 / size[1]);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        );
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }
}

fn first_success<T>(
    attempt: impl Fn(wgpu::Backends) -> Result<T, RenderError>,
) -> Result<T, RenderError> {
    attempt(APIS[0]).or_else(|error| attempt(APIS[1]).map_err(|_| error))
}

fn instance(
    backends: wgpu::Backends,
    display: Option<Box<dyn WgpuHasDisplayHandle>>,
) -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backends & wgpu::Backends::all().with_env(),
        flags: wgpu::InstanceFlags::empty().with_env(),
        display,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    })
}

/// Asking Mesa loads its software driver, which takes longer and more memory than all the rest of
/// starting a game. On Linux every real GPU has a device file, and looking for one is free.
fn may_have_hardware() -> bool {
    const DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux") || DEVICES.iter().any(|path| std::path::Path::new(path).exists())
}

fn no_gpu(cause: impl ToString) -> RenderError {
    RenderError::NoGpu(cause.to_string())
}
