//! Lights the picture of the world, in linear space.

use eframe::wgpu;
use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::stage::draw::{Lit, View};
use crate::stage::world::heading;
use crate::widgets::offscreen::{FORMAT, FilterPass};

/// As in `lighting.wgsl`. Those nearest to the middle of the screen count.
const MOST_LIGHTS: usize = 64;
const MOST_OCCLUDERS: usize = 256;
const VECTORS_A_LIGHT: usize = 4;
const HEADER_VECTORS: usize = 3;
const OCCLUDERS_AT: usize = HEADER_VECTORS + MOST_LIGHTS * VECTORS_A_LIGHT;

pub(super) struct LightFilter {
    pipeline: wgpu::RenderPipeline,
    uniforms: wgpu::Buffer,
}

fn linear(colour: Vec3) -> Vec3 {
    colour.max(Vec3::ZERO).powf(2.2)
}

fn nearest<T>(items: &[T], most: usize, distance: impl Fn(&T) -> f32) -> Vec<&T> {
    let mut items: Vec<&T> = items.iter().collect();
    items.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    items.truncate(most);
    items
}

fn uniforms(lit: &Lit, view: View, size: UVec2, scale: f32) -> Vec<[f32; 4]> {
    let lights = nearest(&lit.lights, MOST_LIGHTS, |(place, _)| {
        place.position.distance(view.centre)
    });
    let occluders = nearest(&lit.occluders, MOST_OCCLUDERS, |occluder| {
        view.centre
            .max(occluder.min)
            .min(occluder.max)
            .distance(view.centre)
    });
    let pixel = (view.zoom * scale).recip();
    let mut vectors = vec![
        (view.centre - size.as_vec2() / 2.0 * pixel)
            .extend(pixel)
            .extend(lit.lighting.exposure)
            .into(),
        linear(Vec4::from(lit.lighting.ambient).truncate())
            .extend(0.0)
            .into(),
        [lights.len() as f32, occluders.len() as f32, 0.0, 0.0],
    ];
    for (place, light) in lights {
        let Vec2 { x, y } = heading(place.rotation + light.angle);
        let half_cone = light.cone.to_radians() / 2.0;
        vectors.extend([
            [
                place.position.x,
                place.position.y,
                light.radius.max(0.001),
                light.size.max(0.001),
            ],
            (linear(light.tint()) * light.intensity)
                .extend(light.kind as u8 as f32)
                .into(),
            [
                x,
                y,
                half_cone.cos(),
                (half_cone * (1.0 - light.softness.clamp(0.0, 1.0))).cos() + 1e-4,
            ],
            [
                light.height.max(0.001),
                light.elevation.to_radians(),
                light.cast_shadows.into(),
                0.0,
            ],
        ]);
    }
    vectors.resize(OCCLUDERS_AT, [0.0; 4]);
    vectors.extend(occluders.iter().map(|occluder| {
        [
            occluder.min.x,
            occluder.min.y,
            occluder.max.x,
            occluder.max.y,
        ]
    }));
    vectors
}

impl LightFilter {
    pub fn new(device: &wgpu::Device) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("lighting.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("lighting"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("lighting"),
            size: ((OCCLUDERS_AT + MOST_OCCLUDERS) * size_of::<Vec4>()) as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { pipeline, uniforms }
    }

    pub(crate) fn shine(&self, filter: FilterPass, lit: &Lit, view: View, size: UVec2, scale: f32) {
        filter.queue.write_buffer(
            &self.uniforms,
            0,
            bytemuck::cast_slice(&uniforms(lit, view, size, scale)),
        );
        let bindings = filter.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("lighting"),
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: self.uniforms.as_entire_binding(),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(filter.source),
                },
            ],
        });
        filter.pass.set_pipeline(&self.pipeline);
        filter.pass.set_bind_group(0, &bindings, &[]);
        filter.pass.draw(0..3, 0..1);
    }
}
