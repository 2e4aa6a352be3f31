//! What the graphics device holds for the 3D passes: meshes, textures and buffers.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bytemuck::Pod;
use eframe::wgpu::util::DeviceExt;
use eframe::wgpu::{self, BindingResource, BufferUsages, TextureUsages, TextureView};
use glam::{UVec2, Vec2, uvec2};
use image::{Rgba, RgbaImage};

use super::programs::Meshes;
use crate::stage::spatial::model::{Model, Opacity, Picture, Surface};
use crate::stage::spatial::pass::{Batch, Pass, Source};
use crate::widgets::offscreen::FORMAT;

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    fn texture(
        &self,
        size: UVec2,
        levels: usize,
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("3D"),
            size: wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: 1,
            },
            mip_level_count: levels as u32,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })
    }

    pub fn target(&self, size: UVec2, format: wgpu::TextureFormat) -> TextureView {
        self.texture(size, 1, format, TextureUsages::RENDER_ATTACHMENT)
            .create_view(&Default::default())
    }

    /// Levels that are too large for the device are left out.
    pub fn picture(&self, levels: &[RgbaImage]) -> TextureView {
        let most = self.device.limits().max_texture_dimension_2d;
        let levels = &levels[levels
            .iter()
            .take_while(|level| level.width().max(level.height()) > most)
            .count()..];
        let texture = self.texture(
            levels[0].dimensions().into(),
            levels.len(),
            FORMAT,
            TextureUsages::COPY_DST,
        );
        for (image, mip_level) in levels.iter().zip(0..) {
            let layout = wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(4 * image.width()),
                rows_per_image: None,
            };
            let size = wgpu::Extent3d {
                width: image.width(),
                height: image.height(),
                depth_or_array_layers: 1,
            };
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    mip_level,
                    ..texture.as_image_copy()
                },
                image,
                layout,
                size,
            );
        }
        texture.create_view(&Default::default())
    }

    /// Never empty, which could not be bound.
    pub fn buffer<T: Pod>(&self, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
        let contents = if items.is_empty() {
            &[0; 64]
        } else {
            bytemuck::cast_slice(items)
        };
        self.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("3D"),
                contents,
                usage,
            })
    }

    pub fn sampler(
        &self,
        repeats: bool,
        is_pixelated: bool,
        compare: Option<wgpu::CompareFunction>,
    ) -> wgpu::Sampler {
        let address_mode = if repeats {
            wgpu::AddressMode::Repeat
        } else {
            wgpu::AddressMode::ClampToEdge
        };
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            mag_filter: if is_pixelated {
                wgpu::FilterMode::Nearest
            } else {
                wgpu::FilterMode::Linear
            },
            min_filter: wgpu::FilterMode::Linear,
            compare,
            ..Default::default()
        })
    }

    pub(crate) fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [BindingResource; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("3D"),
            layout,
            entries: &entries,
        })
    }
}

/// Soft blotches of five sizes, which repeat without a seam. Clouds are cut from them.
pub(crate) fn cloud_noise() -> RgbaImage {
    const SIDE: u32 = 128;
    let corner = |cell: UVec2, cells: u32| {
        let bits = xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&(cell % cells).extend(cells)));
        (bits >> 40) as f32 / (1 << 24) as f32 - 0.5
    };
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let octave = |cells: u32| {
            let at = uvec2(x, y).as_vec2() * cells as f32 / SIDE as f32;
            let Vec2 { x, y } = at.fract().map(|part| part * part * (3.0 - 2.0 * part));
            let shares = [
                (0, 0, (1.0 - x) * (1.0 - y)),
                (1, 0, x * (1.0 - y)),
                (0, 1, (1.0 - x) * y),
                (1, 1, x * y),
            ];
            let sum: f32 = shares
                .iter()
                .map(|&(right, down, share)| {
                    corner(at.as_uvec2() + uvec2(right, down), cells) * share
                })
                .sum();
            sum * (4.0 / cells as f32).powf(0.85)
        };
        Rgba([((0.5 + 0.75 * [4, 8, 16, 32, 64].map(octave).iter().sum::<f32>()) * 255.0) as u8; 4])
    })
}

#[derive(Clone)]
pub struct Uploaded {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
    pub surface: wgpu::BindGroup,
}

impl Uploaded {
    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: std::ops::Range<u32>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.index_count, 0, instances);
    }
}

/// By the address of a model or a picture, which the weak pointer keeps from being used again.
type ByAddress<K, T, V> = HashMap<(usize, K), (Weak<T>, V)>;

pub struct Library {
    pub white: TextureView,
    shapes: std::collections::BTreeMap<Source, Uploaded>,
    parts: ByAddress<usize, Model, Uploaded>,
    pictures: ByAddress<(), Picture, TextureView>,
}

impl Library {
    pub fn new(gpu: &Gpu) -> Self {
        let white = gpu.picture(&[RgbaImage::from_pixel(1, 1, Rgba([255; 4]))]);
        Self {
            white,
            shapes: Default::default(),
            parts: HashMap::new(),
            pictures: HashMap::new(),
        }
    }

    /// What belongs to models that have been reloaded or dropped.
    pub(crate) fn forget_unused(&mut self) {
        self.parts.retain(|_, (model, _)| model.strong_count() > 0);
        self.pictures
            .retain(|_, (picture, _)| picture.strong_count() > 0);
    }

    pub(crate) fn traits(pass: &Pass, batch: Batch) -> Meshes {
        let plain = Meshes {
            is_deformed: false,
            is_textured: false,
            is_cut_out: false,
            is_two_sided: batch.is_two_sided,
        };
        let Source::Part {
            model,
            part,
            is_deformed,
        } = batch.source
        else {
            return plain;
        };
        let Surface {
            texture,
            glow,
            opacity,
            ..
        } = &pass.models[model].parts[part].surface;
        Meshes {
            is_deformed,
            is_textured: texture.is_some() || glow.is_some(),
            is_cut_out: matches!(opacity, Opacity::CutOut(_)),
            ..plain
        }
    }

    pub fn get(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        pass: &Pass,
        source: Source,
    ) -> Uploaded {
        let mut upload = |surface: &Surface, morph_offsets: &[[[f32; 4]; 2]]| {
            let [texture, glow] = [&surface.texture, &surface.glow].map(|given| {
                let Some(picture) = given else {
                    return self.white.clone();
                };
                let entry = self.pictures.entry((Arc::as_ptr(picture) as usize, ()));
                entry
                    .or_insert_with(|| (Arc::downgrade(picture), gpu.picture(&picture.0)))
                    .1
                    .clone()
            });
            let sampler = gpu.sampler(surface.repeats, surface.is_pixelated, None);
            let offsets = gpu.buffer(morph_offsets, BufferUsages::STORAGE);
            let resources = [
                BindingResource::TextureView(&texture),
                BindingResource::TextureView(&glow),
                BindingResource::Sampler(&sampler),
                offsets.as_entire_binding(),
            ];
            let mesh = pass.mesh(source);
            Uploaded {
                vertices: gpu.buffer(&mesh.vertices, BufferUsages::VERTEX),
                indices: gpu.buffer(&mesh.triangles, BufferUsages::INDEX),
                index_count: 3 * mesh.triangles.len() as u32,
                surface: gpu.bind(layout, resources),
            }
        };
        let Source::Part { model, part, .. } = source else {
            return self
                .shapes
                .entry(source)
                .or_insert_with(|| upload(&Surface::default(), &[]))
                .clone();
        };
        let (model, mesh_part) = (&pass.models[model], &pass.models[model].parts[part]);
        let entry = self.parts.entry((Arc::as_ptr(model) as usize, part));
        entry
            .or_insert_with(|| {
                (
                    Arc::downgrade(model),
                    upload(&mesh_part.surface, &mesh_part.morph_offsets),
                )
            })
            .1
            .clone()
    }
}
