//! Draws 3D passes: shadows, surfaces, sky and effects into targets of their own, and then over the
//! frame.
//!
//! The renderer is our own, since kiss3d needs several times the memory under software rendering
//! and lacks most of njin's effects.

mod programs;
mod recording;
mod resources;
mod uniforms;

use std::collections::HashMap;

use eframe::wgpu::{self, TextureView};
use glam::UVec2;

use self::programs::Programs;
use self::recording::Recording;
use self::resources::{Gpu, Library};
use self::uniforms::{Frame, Shadows};
use crate::stage::spatial::pass::Pass;
use crate::widgets::offscreen::FORMAT;

/// Of each of the sun's shadow maps, in texels: under software rendering, and on a graphics card.
const SHADOW_SIDES: [u32; 2] = [1024, 2048];
/// With no frames before it to go by, a picture with TAA is drawn this often.
const STILL_SAMPLES: u64 = 4;
const HISTORY_WEIGHT: f32 = 0.88;
/// After more frames than this, the history is of no use.
const LONGEST_GAP: u64 = 8;

/// What a target is for. Each is made when it is first wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    /// Effects go back and forth between two.
    Colour(bool),
    Depth,
    Normals,
    Motion,
    Occlusion,
    Shadows,
    /// Stands in for the shadows while they are drawn.
    NoShadows,
    /// Of the pass with this number. There are two as well.
    History(usize, bool),
}

/// Which of a pass's histories is the newer, and the frame and size that it was drawn at.
type Past = (bool, u64, UVec2);

pub struct Painter {
    gpu: Gpu,
    programs: Programs,
    library: Library,
    targets: HashMap<Role, TextureView>,
    pasts: HashMap<usize, Past>,
    /// Made for the first sky.
    noise: Option<TextureView>,
    /// Repeating, clamping, and for shadows.
    samplers: [wgpu::Sampler; 3],
    shadow_side: u32,
}

impl Painter {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu {
            device: device.clone(),
            queue: queue.clone(),
        };
        let comparing = Some(wgpu::CompareFunction::LessEqual);
        Self {
            programs: Programs::new(device),
            library: Library::new(&gpu),
            targets: HashMap::new(),
            pasts: HashMap::new(),
            noise: None,
            samplers: [(true, None), (false, None), (false, comparing)]
                .map(|(repeats, compare)| gpu.sampler(repeats, false, compare)),
            shadow_side: SHADOW_SIDES
                [usize::from(device.adapter_info().device_type != wgpu::DeviceType::Cpu)],
            gpu,
        }
    }

    /// Grows in a frame that was slow for a reason that will not come again.
    pub(crate) fn compiled_count(&self) -> usize {
        self.programs.compiled_count()
    }

    fn target(&mut self, role: Role, size: UVec2) -> TextureView {
        let format = match role {
            Role::Depth | Role::Shadows | Role::NoShadows => programs::DEPTH_FORMAT,
            Role::Motion => programs::MOTION_FORMAT,
            _ => FORMAT,
        };
        let fits =
            |view: &TextureView| (view.texture().width(), view.texture().height()) == size.into();
        let view = self
            .targets
            .remove(&role)
            .filter(fits)
            .unwrap_or_else(|| self.gpu.target(size, format));
        self.targets.entry(role).or_insert(view).clone()
    }

    /// Draws the frame's pass of this number at `size`, and stretches that over what `output`
    /// holds.
    pub fn draw(&mut self, number: usize, pass: &Pass, size: UVec2, output: &wgpu::Texture) {
        self.library.forget_unused();
        if pass.sky.is_some() && self.noise.is_none() {
            self.noise = Some(self.gpu.picture(&[resources::cloud_noise()]));
        }
        let shadows = Shadows::new(pass, self.shadow_side, size.x == output.width());
        let frame = Frame::new(
            pass,
            &shadows,
            size,
            output.width() as f32 / output.height() as f32,
        );
        let is_recent = |&(_, then, old_size): &Past| {
            old_size == size && (1..=LONGEST_GAP).contains(&pass.frame.wrapping_sub(then))
        };
        let past = self.pasts.remove(&number).filter(is_recent);
        let mut recording = Recording::new(self, pass, size, &shadows);
        let mut newer = past.is_some_and(|(newer, ..)| newer);
        if pass.effects.taa {
            let samples = if past.is_some() {
                pass.frame..pass.frame + 1
            } else {
                0..STILL_SAMPLES
            };
            for sample in samples {
                let mut frame = frame.jittered(sample);
                (frame.history_weight, frame.is_still) = past
                    .map_or((sample as f32 / (sample + 1) as f32, 1.0), |_| {
                        (HISTORY_WEIGHT, 0.0)
                    });
                recording.draw_scene(&frame);
                recording.accumulate([newer, !newer].map(|which| Role::History(number, which)));
                newer = !newer;
            }
        } else {
            recording.draw_scene(&frame);
        }
        recording.finish(&output.create_view(&Default::default()));
        self.pasts.extend(
            pass.effects
                .taa
                .then_some((number, (newer, pass.frame, size))),
        );
    }
}
