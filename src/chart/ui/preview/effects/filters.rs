//! Runs an effect's shader over a picture.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::wgpu;

use crate::chart::playback::Shading;
use crate::chart::shader::{self, BuiltIn, MOST_UNIFORMS, Program};
use crate::document::{Place, Problem, Source};
use crate::tr;
use crate::widgets::offscreen::{self, FORMAT, Offscreen};
use crate::widgets::readback::Readback;

/// One triangle over the whole target, with `uv` rising from the bottom left.
const VERTICES: &str = "
struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }
@vertex fn main(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(uv * 2.0 - 1.0, 0.0, 1.0), uv);
}";
/// A shader with loops is first tried on this many pixels a side, spread over the picture. Running
/// out of budget on every pixel of the real one could take seconds.
const TRIAL_SIDE: u32 = 16;
/// The screen and the time come before the shader's own variables.
const GIVEN_VECTORS: usize = 2;

/// What a shader is told of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Setting {
    /// In pixels.
    pub size: [u32; 2],
    /// How much of the screen's width and height the play area takes.
    pub play_share: [f64; 2],
    /// In chart seconds.
    pub seconds: f64,
}

/// It belongs to one device, and makes nothing there until the first effect.
#[derive(Default)]
pub(super) struct Filters {
    common: Option<Common>,
    /// By the name of the effect or its file.
    compiled: HashMap<String, Compiled>,
}

struct Compiled {
    text: Option<Source>,
    filter: Result<Filter, Problem>,
}

struct Filter {
    program: Arc<Program>,
    pipeline: wgpu::RenderPipeline,
}

impl Filters {
    /// An effect that fails leaves the picture as it was.
    pub(super) fn apply(
        &mut self,
        offscreen: &mut Offscreen,
        shading: &Shading,
        setting: Setting,
    ) -> Result<(), Problem> {
        let (device, queue) = offscreen.device();
        let common = self.common.get_or_insert_with(|| Common::new(device));
        let known = self.compiled.get(&shading.name);
        if known.is_none_or(|known| known.text != shading.custom) {
            let compiled = Compiled {
                text: shading.custom.clone(),
                filter: program_of(shading).and_then(|program| common.filter(device, program)),
            };
            self.compiled.insert(shading.name.clone(), compiled);
        }
        let named = |problem: &Problem| problem.clone().within(&shading.name);
        let filter = self.compiled[&shading.name]
            .filter
            .as_ref()
            .map_err(named)?;
        let vectors = vectors(&filter.program, shading, setting);
        queue.write_buffer(&common.vectors, 0, bytemuck::cast_slice(&vectors));
        if filter.program.may_run_out && common.runs_out(offscreen, filter) {
            return Err(named(&unplayed(tr!("chart-shader-endless"))));
        }
        let share = if shading.is_global {
            [1.0; 2]
        } else {
            setting.play_share
        };
        let [[left, width], [top, height]] = [0, 1].map(|axis| {
            let whole = setting.size[axis];
            let margin = (f64::from(whole) * (1.0 - share[axis]) / 2.0).round() as u32;
            [margin, whole.saturating_sub(2 * margin)]
        });
        offscreen.filter(|target| {
            target.pass.set_scissor_rect(left, top, width, height);
            common.draw(target.device, target.pass, filter, target.source);
        });
        Ok(())
    }
}

fn unplayed(cause: String) -> Problem {
    let message = tr!("chart-shader-unplayed", cause = cause);
    Problem::warning("chart-shader-unplayed", Place::WholeFile, message)
}

fn program_of(shading: &Shading) -> Result<Arc<Program>, Problem> {
    match (&shading.custom, BuiltIn::named(&shading.name)) {
        (Some(text), _) => shader::compile(text.without_bom()).map(Arc::new),
        (None, Some(built_in)) => Ok(built_in.program().clone()),
        (None, None) => Err(unplayed(tr!("chart-effect-unknown"))),
    }
}

/// The block that [`Program`] describes.
fn vectors(program: &Program, shading: &Shading, setting: Setting) -> Vec<[f32; 4]> {
    let [width, height] = setting.size.map(f64::from);
    let [across, down] = if shading.is_global {
        [1.0; 2]
    } else {
        setting.play_share
    };
    let given: [_; GIVEN_VECTORS] = [
        [width, height, across, down],
        [setting.seconds, 0.0, 0.0, 0.0],
    ];
    let variables = program.declared.iter().map(|declared| {
        let set = shading
            .values
            .iter()
            .find(|(uniform, _)| *uniform == declared.uniform);
        set.map_or(declared.default, |(_, channels)| {
            channels.map(|channel| channel / declared.scale())
        })
    });
    given
        .into_iter()
        .chain(variables)
        .map(|vector| vector.map(|number| number as f32))
        .collect()
}

/// What all filters share.
struct Common {
    corners: wgpu::ShaderModule,
    bindings: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    vectors: wgpu::Buffer,
    trial: wgpu::Texture,
    trial_result: Readback,
}

fn module_of(device: &wgpu::Device, wgsl: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("effect"),
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
    })
}

impl Common {
    fn new(device: &wgpu::Device) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let picture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let block = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Self {
            corners: module_of(device, VERTICES),
            bindings: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("effect"),
                entries: &[entry(0, picture), entry(1, sampler), entry(2, block)],
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            vectors: device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("effect"),
                size: size_of::<[[f32; 4]; GIVEN_VECTORS + MOST_UNIFORMS]>() as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            trial: offscreen::texture(device, [TRIAL_SIDE; 2], usage),
            trial_result: Readback::new(device, [TRIAL_SIDE; 2]),
        }
    }

    /// Whatever the device has against the shader is caught here, and leaves the device usable.
    fn filter(&self, device: &wgpu::Device, program: Arc<Program>) -> Result<Filter, Problem> {
        let kinds = [
            wgpu::ErrorFilter::Validation,
            wgpu::ErrorFilter::Internal,
            wgpu::ErrorFilter::OutOfMemory,
        ];
        let scopes = kinds.map(|kind| device.push_error_scope(kind));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.bindings)],
            ..Default::default()
        });
        // The shader's alpha is added, which leaves a picture opaque and shows on a trial's clear
        // target.
        let blend = wgpu::BlendState {
            color: wgpu::BlendComponent::REPLACE,
            alpha: wgpu::BlendComponent::OVER,
        };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("effect"),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.corners,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module_of(device, &program.wgsl),
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: Some(blend),
                    ..FORMAT.into()
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let errors = scopes
            .into_iter()
            .rev()
            .filter_map(|scope| pollster::block_on(scope.pop()));
        // The device's own words are about the translation, which the author has never seen.
        match errors.count() {
            0 => Ok(Filter { program, pipeline }),
            _ => Err(unplayed(tr!("chart-shader-refused"))),
        }
    }

    fn draw(
        &self,
        device: &wgpu::Device,
        pass: &mut wgpu::RenderPass,
        filter: &Filter,
        source: &wgpu::TextureView,
    ) {
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("effect"),
            layout: &self.bindings,
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(source)),
                entry(1, wgpu::BindingResource::Sampler(&self.sampler)),
                entry(2, self.vectors.as_entire_binding()),
            ],
        });
        pass.set_pipeline(&filter.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }

    /// Whether a loop is cut short on any of a few pixels. It waits for the device.
    fn runs_out(&mut self, offscreen: &Offscreen, filter: &Filter) -> bool {
        let (device, queue) = offscreen.device();
        let Some(picture) = offscreen.texture() else {
            return false;
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        self.draw(
            device,
            &mut offscreen::begin_pass(&self.trial, &mut encoder, clear),
            filter,
            &picture.create_view(&Default::default()),
        );
        queue.submit([encoder.finish()]);
        self.trial_result.start(queue, &self.trial);
        let mut has_run_out = false;
        let read = self.trial_result.finish(|rows| {
            has_run_out |= rows.as_chunks().0.iter().any(|[_, _, _, alpha]| *alpha > 0);
        });
        has_run_out || read.is_err()
    }
}
