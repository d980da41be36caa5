//! The render pipelines and the bind groups that they read. A pipeline is built when first used,
//! since most games need only two or three.

use rustc_hash::FxHashMap;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, TextureSampleType};

use super::quads::{Program, Quad, Style};
use super::{Gpu, tables};

const QUAD_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Sint32x4, 2 => Sint32x4, 3 => Sint32x4],
};

pub struct Pipelines {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    tables: BindGroupLayout,
    source: BindGroupLayout,
    nearest: wgpu::Sampler,
    built: FxHashMap<(Program, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let colours = texture(TextureSampleType::Float { filterable: true });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let tables = [texture(TextureSampleType::Uint), colours, texture(TextureSampleType::Sint)];
        Self {
            gpu: gpu.clone(),
            module: gpu.device.create_shader_module(wgpu::include_wgsl!("shaders.wgsl")),
            tables: layout(gpu, &tables),
            source: layout(gpu, &[colours, sampler]),
            nearest: gpu.device.create_sampler(&Default::default()),
            built: FxHashMap::default(),
        }
    }

    /// Group 0: the tables of images, colours and stamps.
    pub fn bind_tables(&self, views: [&wgpu::TextureView; 3]) -> BindGroup {
        self.bind(&self.tables, views.map(BindingResource::TextureView))
    }

    /// Group 1: the texture that a covering pipeline reads.
    pub fn bind_source(&self, view: &wgpu::TextureView) -> BindGroup {
        let resources =
            [BindingResource::TextureView(view), BindingResource::Sampler(&self.nearest)];
        self.bind(&self.source, resources)
    }

    fn bind<'a>(
        &self,
        layout: &BindGroupLayout,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.gpu.device.create_bind_group(&descriptor)
    }

    /// Draws instanced quads from group 0.
    pub fn for_quads(&mut self, program: Program) -> &wgpu::RenderPipeline {
        self.get(program, super::FORMAT, true)
    }

    /// Covers the viewport with one triangle, from groups 0 and 1.
    pub fn covering(
        &mut self,
        program: Program,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        self.get(program, format, false)
    }

    fn get(
        &mut self,
        program: Program,
        format: wgpu::TextureFormat,
        quads: bool,
    ) -> &wgpu::RenderPipeline {
        self.built.entry((program, format)).or_insert_with(|| {
            let device = &self.gpu.device;
            let groups = [Some(&self.tables), Some(&self.source)];
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: if quads { &groups[..1] } else { &groups },
                ..Default::default()
            });
            let row_bits = tables::row_bits(&self.gpu).into();
            let [shaded, cut_out] = [Style::Shaded, Style::CutOut].map(|it| program.style == it);
            let constants =
                [("ROW_BITS", row_bits), ("SHADED", shaded.into()), ("CUT_OUT", cut_out.into())];
            let options =
                wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            let blend = (!cut_out).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(program.entry),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some(if quads { "quad_corner" } else { "cover" }),
                    compilation_options: options.clone(),
                    buffers: if quads { &[Some(QUAD_LAYOUT)] } else { &[] },
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(program.entry),
                    compilation_options: options,
                    targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

fn layout(gpu: &Gpu, types: &[BindingType]) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::FRAGMENT;
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
    gpu.device.create_bind_group_layout(&descriptor)
}
