//! Clips, and where they put a model's nodes.

use glam::{Affine3A, Quat, Vec3};

use super::{Joint, Local, Model};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

pub(super) use gltf::animation::Interpolation;

pub(super) struct Track {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// In seconds. There is at least one.
    pub times: Vec<f32>,
    /// `width` numbers for each time; on a spline, with as many for the tangent before and after
    /// them.
    pub values: Vec<f32>,
    pub width: usize,
}

impl Track {
    fn sample(&self, time: f32, into: &mut Vec<f32>) {
        let next = self.times.partition_point(|key_time| *key_time <= time);
        let before = next.saturating_sub(1);
        let after = next.min(self.times.len() - 1);
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 {
            (time - self.times[before]) / span
        } else {
            0.0
        };
        let row = |index: usize| &self.values[index * self.width..][..self.width];
        into.clear();
        match self.interpolation {
            Interpolation::Step => into.extend(row(before)),
            Interpolation::Linear if self.property == Property::Rotation => {
                into.extend(unit(row(before)).slerp(unit(row(after)), t).to_array());
            }
            Interpolation::Linear => into.extend(
                row(before)
                    .iter()
                    .zip(row(after))
                    .map(|(from, to)| from + (to - from) * t),
            ),
            Interpolation::CubicSpline => {
                let eased = t * t * (3.0 - 2.0 * t);
                let rest = 1.0 - t;
                let rows = [3 * before + 1, 3 * before + 2, 3 * after + 1, 3 * after].map(row);
                let factors = [
                    1.0 - eased,
                    span * t * rest * rest,
                    eased,
                    -span * t * t * rest,
                ];
                into.extend((0..self.width).map(|part| {
                    rows.iter()
                        .zip(factors)
                        .map(|(row, by)| row[part] * by)
                        .sum::<f32>()
                }));
            }
        }
    }
}

pub(super) fn unit(parts: &[f32]) -> Quat {
    glam::Vec4::from_slice(parts)
        .try_normalize()
        .map_or(Quat::IDENTITY, Quat::from_vec4)
}

pub struct Clip {
    pub name: String,
    pub seconds: f32,
    pub(super) tracks: Vec<Track>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    /// With none, or one that the model lacks, it is at rest.
    pub clip: Option<usize>,
    pub seconds: f32,
    pub loops: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Pose {
    pub first: Playhead,
    pub second: Playhead,
    /// How far the pose is from the first clip, at 0, to the second, at 1.
    pub blend: f32,
    /// Added to what the file and the clips say.
    pub morphs: Vec<(String, f32)>,
}

pub struct Posed {
    /// In the model's own space.
    pub nodes: Vec<Affine3A>,
    pub weights: Vec<f32>,
}

impl Posed {
    pub(crate) fn of_joint(&self, joint: &Joint) -> Affine3A {
        self.nodes[joint.node] * joint.inverse_bind
    }
}

impl Model {
    fn play(
        &self,
        Playhead {
            clip,
            seconds,
            loops,
        }: Playhead,
    ) -> (Vec<Local>, Vec<f32>) {
        let mut locals: Vec<Local> = self.nodes.iter().map(|node| node.rest).collect();
        let mut weights: Vec<f32> = self.morphs.iter().map(|(_, weight)| *weight).collect();
        let Some(clip) = clip.and_then(|index| self.clips.get(index)) else {
            return (locals, weights);
        };
        let time = if loops && clip.seconds > 0.0 {
            seconds.rem_euclid(clip.seconds)
        } else {
            seconds
        };
        let mut value = Vec::new();
        for track in &clip.tracks {
            track.sample(time, &mut value);
            match track.property {
                Property::Translation => locals[track.node].translation = Vec3::from_slice(&value),
                Property::Rotation => locals[track.node].rotation = unit(&value),
                Property::Scale => locals[track.node].scale = Vec3::from_slice(&value),
                Property::Weights => {
                    weights[self.nodes[track.node].morphs.clone()].copy_from_slice(&value);
                }
            }
        }
        (locals, weights)
    }

    pub fn pose(&self, pose: &Pose) -> Posed {
        let (mut locals, mut weights) = self.play(pose.first);
        let blend = pose.blend.clamp(0.0, 1.0);
        if blend > 0.0 {
            let (other_locals, other_weights) = self.play(pose.second);
            for (local, other) in locals.iter_mut().zip(other_locals) {
                local.translation = local.translation.lerp(other.translation, blend);
                local.rotation = local.rotation.slerp(other.rotation, blend);
                local.scale = local.scale.lerp(other.scale, blend);
            }
            for (weight, other) in weights.iter_mut().zip(other_weights) {
                *weight += (other - *weight) * blend;
            }
        }
        for (weight, (name, _)) in weights.iter_mut().zip(&self.morphs) {
            *weight += pose
                .morphs
                .iter()
                .find(|(known, _)| known == name)
                .map_or(0.0, |(_, added)| *added);
        }
        let mut nodes: Vec<Affine3A> = Vec::with_capacity(locals.len());
        for (
            node,
            Local {
                translation,
                rotation,
                scale,
            },
        ) in self.nodes.iter().zip(locals)
        {
            let local = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            nodes.push(node.parent.map_or(local, |parent| nodes[parent] * local));
        }
        Posed { nodes, weights }
    }
}
