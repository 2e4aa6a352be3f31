//! The steps of one 3D pass, in their order.

use std::collections::BTreeMap;
use std::ops::Range;

use eframe::wgpu::{self, BindingResource, BufferUsages, LoadOp, TextureView};
use glam::{Mat4, UVec2};

use super::programs::{DecalInstance, Lights, Meshes, Mixing, Program};
use super::resources::{Library, Uploaded};
use super::uniforms::{Frame, Shadows, specks};
use super::{Painter, Role};
use crate::stage::spatial::pass::{Batch, Decal, Item, Pass, Source, rows_of};
use crate::stage::spatial::shape::{Detail, Form};

/// Of the matrices of the shadow views. Every device takes this as an offset.
const CASTER_STRIDE: u32 = 256;

/// Instances that are drawn in one go.
struct Run {
    batch: Batch,
    meshes: Meshes,
    uploaded: Uploaded,
    instances: Range<u32>,
}

pub struct Recording<'a> {
    painter: &'a mut Painter,
    pass: &'a Pass,
    size: UVec2,
    encoder: wgpu::CommandEncoder,
    lights: Lights,
    runs: Vec<Run>,
    instances: wgpu::Buffer,
    casters: wgpu::Buffer,
    deforms: wgpu::Buffer,
    atlas: TextureView,
    frame: Option<wgpu::BindGroup>,
    /// Holds the picture as far as it has got.
    latest: Role,
}

fn begin(
    encoder: &mut wgpu::CommandEncoder,
    colours: &[TextureView],
    depth: Option<&TextureView>,
    cleared_depth: Option<f32>,
) -> wgpu::RenderPass<'static> {
    let load = cleared_depth.map_or(LoadOp::Load, |_| LoadOp::Clear(wgpu::Color::TRANSPARENT));
    let store = wgpu::StoreOp::Store;
    let attachment = |view| {
        Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store },
        })
    };
    let depth_ops = Some(wgpu::Operations {
        load: cleared_depth.map_or(LoadOp::Load, LoadOp::Clear),
        store,
    });
    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: &colours.iter().map(attachment).collect::<Vec<_>>(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

/// Opaque ones by batch and then from the front, which spares shading; translucent ones from the
/// back.
fn in_order(pass: &Pass) -> Vec<&Item> {
    let eye = pass.lens.position;
    let forward = pass.lens.forward();
    let depth = |item: &Item| (item.instance.position() - eye).dot(forward);
    let (mut opaque, mut translucent) = (BTreeMap::<Batch, Vec<_>>::new(), Vec::new());
    for alike in pass.items.chunk_by(|a, b| a.batch == b.batch) {
        match alike[0].batch {
            batch if batch.is_translucent => {
                translucent.extend(alike.iter().map(|item| (-depth(item), item)));
            }
            batch => opaque
                .entry(batch)
                .or_default()
                .extend(alike.iter().map(|item| (depth(item), item))),
        }
    }
    let sorted = opaque
        .into_values()
        .chain([translucent])
        .flat_map(|mut items| {
            items.sort_by(|a, b| a.0.total_cmp(&b.0));
            items
        });
    sorted.map(|(_, item)| item).collect()
}

impl<'a> Recording<'a> {
    /// Begins with the shadows, which all samples of TAA share.
    pub fn new(painter: &'a mut Painter, pass: &'a Pass, size: UVec2, shadows: &Shadows) -> Self {
        let gpu = painter.gpu.clone();
        let items = in_order(pass);
        let mut runs = Vec::<Run>::new();
        for alike in items.chunk_by(|a, b| a.batch == b.batch) {
            let batch = alike[0].batch;
            let first = runs.last().map_or(0, |run| run.instances.end);
            let uploaded =
                painter
                    .library
                    .get(&gpu, &painter.programs.surface_layout, pass, batch.source);
            runs.push(Run {
                batch,
                meshes: Library::traits(pass, batch),
                uploaded,
                instances: first..first + alike.len() as u32,
            });
        }
        let casters = shadows
            .views
            .iter()
            .map(|view| [view.to_clip; CASTER_STRIDE as usize / size_of::<Mat4>()]);
        let mut recording = Self {
            encoder: gpu.device.create_command_encoder(&Default::default()),
            lights: Lights {
                has_sun_shadows: pass.sunlight.shadows,
                has_lamps: !pass.lamps.is_empty(),
                has_lamp_shadows: pass.lamps.iter().any(|(_, lamp)| lamp.shadows),
            },
            instances: gpu.buffer(
                &items.iter().map(|item| item.instance).collect::<Vec<_>>(),
                BufferUsages::VERTEX,
            ),
            casters: gpu.buffer(&casters.collect::<Vec<_>>(), BufferUsages::UNIFORM),
            deforms: gpu.buffer(&pass.deforms, BufferUsages::STORAGE),
            atlas: painter.target(Role::NoShadows, UVec2::ONE),
            frame: None,
            latest: Role::Colour(false),
            painter,
            pass,
            size,
            runs,
        };
        if !shadows.views.is_empty() {
            recording.draw_shadows(shadows);
        }
        recording
    }

    fn set_frame(&mut self, frame: &Frame) {
        let Painter {
            gpu,
            programs,
            library,
            noise,
            samplers: [repeating, _, comparing],
            ..
        } = &*self.painter;
        let uniforms = gpu.buffer(std::slice::from_ref(frame), BufferUsages::UNIFORM);
        let caster = wgpu::BufferBinding {
            buffer: &self.casters,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Mat4>() as u64),
        };
        let resources = [
            uniforms.as_entire_binding(),
            BindingResource::Buffer(caster),
            self.deforms.as_entire_binding(),
            BindingResource::TextureView(&self.atlas),
            BindingResource::Sampler(comparing),
            BindingResource::TextureView(noise.as_ref().unwrap_or(&library.white)),
            BindingResource::Sampler(repeating),
        ];
        self.frame = Some(gpu.bind(&programs.frame_layout, resources));
    }

    fn target(&mut self, role: Role) -> TextureView {
        let is_half = role == Role::Occlusion && self.pass.effects.ssao_half;
        self.painter.target(
            role,
            if is_half {
                (self.size + 1) / 2
            } else {
                self.size
            },
        )
    }

    fn draw_runs(
        &mut self,
        into: &mut wgpu::RenderPass,
        program_of: impl Fn(&Run) -> Option<Program>,
    ) {
        into.set_vertex_buffer(1, self.instances.slice(..));
        for (run, program) in self
            .runs
            .iter()
            .filter_map(|run| Some((run, program_of(run)?)))
        {
            into.set_pipeline(self.painter.programs.get(program));
            into.set_bind_group(1, &run.uploaded.surface, &[]);
            run.uploaded.draw(into, run.instances.clone());
        }
    }

    fn draw_shadows(&mut self, shadows: &Shadows) {
        self.set_frame(&bytemuck::Zeroable::zeroed());
        self.atlas = self.painter.target(Role::Shadows, shadows.atlas);
        let mut into = begin(&mut self.encoder, &[], Some(&self.atlas), Some(1.0));
        for (view, index) in shadows.views.iter().zip(0..) {
            into.set_viewport(
                view.corner.x as f32,
                view.corner.y as f32,
                view.side as f32,
                view.side as f32,
                0.0,
                1.0,
            );
            into.set_bind_group(0, self.frame.as_ref(), &[index * CASTER_STRIDE]);
            self.draw_runs(&mut into, |run| {
                run.batch.casts_shadows.then_some(Program::Shadow(Meshes {
                    is_textured: false,
                    ..run.meshes
                }))
            });
        }
    }

    fn begin_in_depth(
        &mut self,
        colours: &[Role],
        cleared_depth: Option<f32>,
    ) -> wgpu::RenderPass<'static> {
        let (colours, depth): (Vec<_>, _) = (
            colours.iter().map(|role| self.target(*role)).collect(),
            self.target(Role::Depth),
        );
        let mut into = begin(&mut self.encoder, &colours, Some(&depth), cleared_depth);
        into.set_bind_group(0, self.frame.as_ref(), &[0]);
        into
    }

    fn has_details(&self) -> bool {
        let effects = &self.pass.effects;
        effects.ssao > 0.0
            || effects.ssr > 0.0
            || effects.need_motion()
            || !self.pass.decals.is_empty()
    }

    /// For what `effects.wgsl` draws: into `output`, reading the depth and these two.
    fn begin_flat(
        &mut self,
        output: TextureView,
        [picture, history]: [Option<Role>; 2],
    ) -> wgpu::RenderPass<'static> {
        let details = [Role::Normals, Role::Motion].map(|role| self.has_details().then_some(role));
        let views = [picture, Some(Role::Depth), details[0], details[1], history].map(|role| {
            role.map(|role| self.target(role))
                .unwrap_or_else(|| self.painter.library.white.clone())
        });
        let [picture, depth, normals, motion, history] =
            views.each_ref().map(BindingResource::TextureView);
        let resources = [
            picture,
            depth,
            normals,
            motion,
            history,
            BindingResource::Sampler(&self.painter.samplers[1]),
        ];
        let mut into = begin(&mut self.encoder, &[output], None, None);
        into.set_bind_group(0, self.frame.as_ref(), &[0]);
        into.set_bind_group(
            1,
            &self
                .painter
                .gpu
                .bind(&self.painter.programs.screen_layout, resources),
            &[],
        );
        into
    }

    fn cover(&mut self, program: Program, output: TextureView, sources: [Option<Role>; 2]) {
        let mut into = self.begin_flat(output, sources);
        into.set_pipeline(self.painter.programs.get(program));
        into.draw(0..3, 0..1);
    }

    /// Mixes it into the picture.
    fn overlay(&mut self, program: Program, source: Option<Role>) {
        let output = self.target(self.latest);
        self.cover(program, output, [source, None]);
    }

    /// Makes a new picture from the one before.
    fn filter(&mut self, name: &'static str) {
        let next = Role::Colour(self.latest == Role::Colour(false));
        let output = self.target(next);
        let source = std::mem::replace(&mut self.latest, next);
        self.cover(
            Program::Filter(name, Mixing::Replace),
            output,
            [Some(source), None],
        );
    }

    pub(crate) fn draw_scene(&mut self, frame: &Frame) {
        self.set_frame(frame);
        self.latest = Role::Colour(false);
        let effects = self.pass.effects;
        let lights = self.lights;
        let has_details = self.has_details();
        let colours = [self.latest, Role::Normals, Role::Motion];
        let mut into = self.begin_in_depth(&colours[..if has_details { 3 } else { 1 }], Some(0.0));
        self.draw_runs(&mut into, |run| {
            (!run.batch.is_translucent).then_some(Program::Opaque {
                meshes: run.meshes,
                lights,
                has_details,
            })
        });
        drop(into);
        if !self.pass.decals.is_empty() {
            self.draw_decals();
        }
        if effects.ssao > 0.0 {
            let output = self.target(Role::Occlusion);
            self.cover(
                Program::Filter("occlusion", Mixing::Replace),
                output,
                [None; 2],
            );
            self.overlay(
                Program::Filter("darken", Mixing::Multiply),
                Some(Role::Occlusion),
            );
        }
        if self.pass.sky.is_some() {
            self.draw_sky();
        }
        if effects.ssr > 0.0 {
            self.filter("reflections");
        }
        self.draw_translucent();
        if effects.motion_blur > 0.0 {
            self.filter("motion_blur");
        }
        if effects.shafts > 0.0 {
            self.overlay(Program::Filter("shafts", Mixing::Add), None);
        }
        if effects.flare > 0.0 {
            self.overlay(Program::Flare, None);
        }
    }

    fn draw_decals(&mut self) {
        let instance = |decal: &Decal| -> DecalInstance {
            let [a, b, c] = rows_of(decal.place);
            let [d, e, f] = rows_of(decal.place.inverse());
            [a, b, c, d, e, f, decal.colour]
        };
        let output = self.target(self.latest);
        let mut into = self.begin_flat(output, [None; 2]);
        let Painter {
            gpu,
            programs,
            library,
            ..
        } = &mut *self.painter;
        let cube = library.get(
            gpu,
            &programs.surface_layout,
            self.pass,
            Source::Shape {
                form: Form::Cube,
                detail: Detail::Coarse,
            },
        );
        into.set_vertex_buffer(
            1,
            gpu.buffer(
                &self.pass.decals.iter().map(instance).collect::<Vec<_>>(),
                BufferUsages::VERTEX,
            )
            .slice(..),
        );
        let mut first = 0;
        for alike in self.pass.decals.chunk_by(|a, b| a.paints == b.paints) {
            into.set_pipeline(programs.get(Program::Decal(alike[0].paints.then_some(self.lights))));
            cube.draw(&mut into, first..first + alike.len() as u32);
            first += alike.len() as u32;
        }
    }

    fn draw_sky(&mut self) {
        let mut into = self.begin_in_depth(&[self.latest], None);
        into.set_pipeline(self.painter.programs.get(Program::Sky));
        into.draw(0..3, 0..1);
    }

    fn draw_translucent(&mut self) {
        let mut into = self.begin_in_depth(&[self.latest], None);
        let lights = self.lights;
        let guides = &self.pass.guides;
        self.draw_runs(&mut into, |run| {
            run.batch
                .is_translucent
                .then_some(Program::Translucent(run.meshes, lights))
        });
        let speck_count = self
            .pass
            .sky
            .as_ref()
            .map_or(0, |sky| specks(sky).iter().sum());
        let extras = [
            (Program::Specks, &[][..], 4, speck_count),
            (
                Program::GuideFaces,
                guides.faces.as_flattened(),
                3 * guides.faces.len() as u32,
                1,
            ),
            (
                Program::GuideLines,
                guides.lines.as_flattened(),
                4,
                guides.lines.len() as u32,
            ),
        ];
        for (program, points, vertices, instances) in extras
            .into_iter()
            .filter(|&(_, _, vertices, instances)| vertices > 0 && instances > 0)
        {
            into.set_pipeline(self.painter.programs.get(program));
            into.set_vertex_buffer(
                0,
                self.painter
                    .gpu
                    .buffer(points, BufferUsages::VERTEX)
                    .slice(..),
            );
            into.draw(0..vertices, 0..instances);
        }
    }

    /// Mixes the picture with the older history into the newer.
    pub(crate) fn accumulate(&mut self, [older, newer]: [Role; 2]) {
        let output = self.target(newer);
        let picture = std::mem::replace(&mut self.latest, newer);
        self.cover(
            Program::Filter("accumulate", Mixing::Replace),
            output,
            [Some(picture), Some(older)],
        );
    }

    pub fn finish(mut self, output: &TextureView) {
        let mut last = if self.pass.effects.taa {
            "sharpen"
        } else {
            "soften"
        };
        // At a lowered resolution, that is cheaper before the picture is stretched.
        if output.texture().width() != self.size.x {
            self.filter(std::mem::replace(&mut last, "copy"));
        }
        self.cover(
            Program::Filter(last, Mixing::Over),
            output.clone(),
            [Some(self.latest), None],
        );
        self.painter.gpu.queue.submit([self.encoder.finish()]);
    }
}
