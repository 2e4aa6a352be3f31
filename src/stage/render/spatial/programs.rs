//! The 3D pipelines. Each is compiled when it is first wanted, with only the features that it is
//! wanted for.

use std::collections::HashMap;

use eframe::wgpu::{
    self, BindingType, BlendState, CompareFunction, TextureFormat, VertexStepMode,
    vertex_attr_array,
};

use crate::stage::spatial::mesh::Vertex;
use crate::stage::spatial::pass::{GuidePoint, Instance};
use crate::widgets::offscreen::FORMAT;

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const MOTION_FORMAT: TextureFormat = TextureFormat::Rg16Float;
/// Three rows out of a decal's box, three rows into it, and its colour.
pub type DecalInstance = [[f32; 4]; 7];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Meshes {
    pub is_deformed: bool,
    pub is_textured: bool,
    pub is_cut_out: bool,
    pub is_two_sided: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Lights {
    pub has_sun_shadows: bool,
    pub has_lamps: bool,
    pub has_lamp_shadows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mixing {
    Replace,
    /// With premultiplied alpha.
    Over,
    Multiply,
    Add,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Program {
    Shadow(Meshes),
    /// With details on, this writes normals and motion as well as colour.
    Opaque {
        meshes: Meshes,
        lights: Lights,
        has_details: bool,
    },
    Translucent(Meshes, Lights),
    Sky,
    Specks,
    GuideFaces,
    GuideLines,
    /// With lights it paints, and with none it multiplies.
    Decal(Option<Lights>),
    Flare,
    /// The function of that name in `effects.wgsl`, over the whole picture.
    Filter(&'static str, Mixing),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shader {
    Surfaces,
    Scenery,
    Effects,
}

pub struct Programs {
    device: wgpu::Device,
    pub frame_layout: wgpu::BindGroupLayout,
    pub surface_layout: wgpu::BindGroupLayout,
    pub screen_layout: wgpu::BindGroupLayout,
    modules: HashMap<Shader, wgpu::ShaderModule>,
    pipelines: HashMap<Program, wgpu::RenderPipeline>,
}

fn buffer_layout<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode,
        attributes,
    })
}

impl Mixing {
    fn blend(self) -> Option<BlendState> {
        use wgpu::BlendFactor::{Dst, One, OneMinusDst, Zero};
        let sum = |src_factor, dst_factor| wgpu::BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        };
        match self {
            Self::Replace => None,
            Self::Over => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Self::Multiply => Some(BlendState {
                color: sum(Dst, Zero),
                alpha: sum(Zero, One),
            }),
            // Less as it nears white, so that a bright sky does not burn out.
            Self::Add => Some(BlendState {
                color: sum(OneMinusDst, One),
                alpha: sum(Zero, One),
            }),
        }
    }
}

impl Programs {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |types: &[BindingType]| {
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("3D"),
                entries: &entries,
            })
        };
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let [uniform, caster] =
            [false, true].map(|is_dynamic| buffer(wgpu::BufferBindingType::Uniform, is_dynamic));
        let storage = buffer(wgpu::BufferBindingType::Storage { read_only: true }, false);
        let [picture, numbers] =
            [true, false].map(|filterable| texture(wgpu::TextureSampleType::Float { filterable }));
        let [sampler, comparing] = [
            wgpu::SamplerBindingType::Filtering,
            wgpu::SamplerBindingType::Comparison,
        ]
        .map(BindingType::Sampler);
        Self {
            device: device.clone(),
            frame_layout: layout(&[
                uniform,
                caster,
                storage,
                texture(wgpu::TextureSampleType::Depth),
                comparing,
                picture,
                sampler,
            ]),
            surface_layout: layout(&[picture, picture, sampler, storage]),
            screen_layout: layout(&[picture, numbers, numbers, numbers, picture, sampler]),
            modules: HashMap::new(),
            pipelines: HashMap::new(),
        }
    }

    pub(crate) fn compiled_count(&self) -> usize {
        self.pipelines.len()
    }

    pub fn get(&mut self, program: Program) -> &wgpu::RenderPipeline {
        if !self.pipelines.contains_key(&program) {
            let pipeline = self.compile(program);
            self.pipelines.insert(program, pipeline);
        }
        &self.pipelines[&program]
    }

    fn module(&mut self, shader: Shader) -> wgpu::ShaderModule {
        let code = match shader {
            Shader::Surfaces => include_str!("surfaces.wgsl"),
            Shader::Scenery => include_str!("scenery.wgsl"),
            Shader::Effects => include_str!("effects.wgsl"),
        };
        let source =
            || wgpu::ShaderSource::Wgsl([include_str!("common.wgsl"), code].concat().into());
        let create = || {
            self.device
                .create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: Some("3D"),
                    source: source(),
                })
        };
        self.modules.entry(shader).or_insert_with(create).clone()
    }

    fn compile(&mut self, program: Program) -> wgpu::RenderPipeline {
        use Program::*;
        let (shader, vertex, fragment, mixing) = match program {
            Shadow(meshes) => (
                Shader::Surfaces,
                "cast_shadow",
                meshes.is_cut_out.then_some("cut_shadow"),
                Mixing::Replace,
            ),
            Opaque { .. } => (
                Shader::Surfaces,
                "show_surface",
                Some("shade_surface"),
                Mixing::Replace,
            ),
            Translucent(..) => (
                Shader::Surfaces,
                "show_surface",
                Some("shade_surface"),
                Mixing::Over,
            ),
            Sky => (
                Shader::Scenery,
                "whole_screen",
                Some("sky"),
                Mixing::Replace,
            ),
            Specks => (Shader::Scenery, "fall", Some("speck"), Mixing::Over),
            GuideFaces => (Shader::Scenery, "guide_face", Some("speck"), Mixing::Over),
            GuideLines => (Shader::Scenery, "guide_line", Some("speck"), Mixing::Over),
            Decal(lights) => (
                Shader::Effects,
                "decal_box",
                Some("decal"),
                lights.map_or(Mixing::Multiply, |_| Mixing::Over),
            ),
            Flare => (Shader::Effects, "find_sun", Some("flare"), Mixing::Add),
            Filter(name, mixing) => (Shader::Effects, "whole_screen", Some(name), mixing),
        };
        let (meshes, lights) = match program {
            Shadow(meshes) => (Some(meshes), Lights::default()),
            Opaque { meshes, lights, .. } | Translucent(meshes, lights) => (Some(meshes), lights),
            Decal(Some(lights)) => (None, lights),
            _ => (None, Lights::default()),
        };
        let mut switches = vec![
            ("SUN_SHADOWS", lights.has_sun_shadows),
            ("LAMPS", lights.has_lamps),
            ("LAMP_SHADOWS", lights.has_lamp_shadows),
        ];
        switches.extend(
            (shader == Shader::Effects).then_some(("PAINTS", matches!(program, Decal(Some(_))))),
        );
        switches.extend(meshes.into_iter().flat_map(|mesh| {
            [
                ("DEFORMED", mesh.is_deformed),
                ("TEXTURED", mesh.is_textured),
                ("CUT_OUT", mesh.is_cut_out),
                ("TRANSLUCENT", mixing == Mixing::Over),
            ]
        }));
        let constants: Vec<(&str, f64)> = switches
            .into_iter()
            .map(|(name, is_on)| (name, is_on.into()))
            .collect();
        let options = || wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        };

        let of_vertex = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint16x4, 5 => Float32x4];
        let of_instance = vertex_attr_array![
            6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4,
            11 => Float32x4, 12 => Float32x4, 13 => Float32x4, 14 => Float32x2, 15 => Uint32x3,
        ];
        let of_guide =
            vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Float32x3, 3 => Float32x4];
        let vertices = buffer_layout::<Vertex>(VertexStepMode::Vertex, &of_vertex);
        let buffers = match program {
            _ if meshes.is_some() => vec![
                vertices,
                buffer_layout::<Instance>(VertexStepMode::Instance, &of_instance),
            ],
            Decal(_) => vec![
                vertices,
                buffer_layout::<DecalInstance>(VertexStepMode::Instance, &of_instance[..7]),
            ],
            GuideFaces => vec![buffer_layout::<GuidePoint>(
                VertexStepMode::Vertex,
                &of_guide[..2],
            )],
            GuideLines => vec![buffer_layout::<[GuidePoint; 2]>(
                VertexStepMode::Instance,
                &of_guide,
            )],
            _ => Vec::new(),
        };
        let colour = Some(wgpu::ColorTargetState {
            blend: mixing.blend(),
            ..FORMAT.into()
        });
        let targets = match program {
            Shadow(_) => Vec::new(),
            Opaque {
                has_details: true, ..
            } => vec![colour, Some(FORMAT.into()), Some(MOTION_FORMAT.into())],
            _ => vec![colour],
        };
        let is_shadow = matches!(program, Shadow(_));
        let depth_stencil = (shader != Shader::Effects).then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(is_shadow || matches!(program, Opaque { .. })),
            depth_compare: Some(if is_shadow {
                CompareFunction::LessEqual
            } else {
                CompareFunction::GreaterEqual
            }),
            stencil: Default::default(),
            bias: if is_shadow {
                wgpu::DepthBiasState {
                    constant: 4,
                    slope_scale: 1.0,
                    clamp: 0.0,
                }
            } else {
                Default::default()
            },
        });
        let primitive = wgpu::PrimitiveState {
            topology: match program {
                Specks | GuideLines => wgpu::PrimitiveTopology::TriangleStrip,
                _ => wgpu::PrimitiveTopology::TriangleList,
            },
            cull_mode: match program {
                // Its back is there even when the camera is inside it.
                Decal(_) => Some(wgpu::Face::Front),
                _ => meshes
                    .filter(|mesh| !mesh.is_two_sided)
                    .map(|_| wgpu::Face::Back),
            },
            ..Default::default()
        };
        let module = &self.module(shader);
        let second = match shader {
            Shader::Surfaces => Some(&self.surface_layout),
            Shader::Scenery => None,
            Shader::Effects => Some(&self.screen_layout),
        };
        let groups: Vec<_> = [&self.frame_layout]
            .into_iter()
            .chain(second)
            .map(Some)
            .collect();
        let layout = wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups,
            immediate_size: 0,
        };
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: fragment.or(Some(vertex)),
                layout: Some(&self.device.create_pipeline_layout(&layout)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: options(),
                    buffers: &buffers,
                },
                fragment: fragment.map(|name| wgpu::FragmentState {
                    module,
                    entry_point: Some(name),
                    compilation_options: options(),
                    targets: &targets,
                }),
                primitive,
                depth_stencil,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
    }
}
