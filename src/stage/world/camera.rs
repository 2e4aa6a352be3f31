//! The 2D camera.

use glam::Vec2;

use super::{Entity, World, settings};
use crate::stage::draw::View;

/// In pixels a second. A slower target leaves the look-ahead where it is.
const LOOK_THRESHOLD: f32 = 5.0;
const LOOK_SECONDS: f32 = 0.5;

settings! {
    Camera {
        zoom: f32 = 1.0 => FACTOR,
        /// The name of the entity to follow.
        target: String = String::new() => ENTITY_NAME,
        offset: Vec2 = Vec2::ZERO => POSITION,
        deadzone: Vec2 = Vec2::ZERO => PIXELS,
        lookahead: Vec2 = Vec2::ZERO => PIXELS,
        smoothing: f32 = 0.12 => SECONDS,
        pixel_snap: bool = false,
        /// Left, top, width and height. A side of 0 is unlimited.
        bounds: [f32; 4] = [0.0; 4] => POSITION,
    }
}

#[derive(Clone, Default)]
pub(in crate::stage) struct Following {
    pub target: Option<Entity>,
    /// Where the target was a frame ago.
    pub last_seen: Option<Vec2>,
    look: Vec2,
}

impl Camera {
    fn zoom(&self) -> f32 {
        if self.zoom > 0.0 { self.zoom } else { 1.0 }
    }

    fn confine(&self, mut centre: Vec2, screen: Vec2) -> Vec2 {
        for axis in (0..2).filter(|axis| self.bounds[axis + 2] > 0.0) {
            let start = self.bounds[axis];
            let size = self.bounds[axis + 2];
            let half = screen[axis] / self.zoom() / 2.0;
            let inside = centre[axis].max(start + half).min(start + size - half);
            centre[axis] = if size < 2.0 * half {
                start + size / 2.0
            } else {
                inside
            };
        }
        centre
    }
}

fn closing(seconds: f32, time_constant: f32) -> f32 {
    if time_constant > 0.0 {
        1.0 - (-seconds / time_constant).exp()
    } else {
        1.0
    }
}

impl World {
    /// Through the newest camera.
    pub fn view(&self) -> View {
        let view = self.newest(&self.cameras).and_then(|(entity, camera)| {
            let centre = self.entities.transform(*entity)?.position;
            let zoom = camera.spec.zoom();
            Some(View {
                centre: if camera.spec.pixel_snap {
                    (centre * zoom).round() / zoom
                } else {
                    centre
                },
                zoom,
            })
        });
        view.unwrap_or(View {
            centre: self.screen() / 2.0,
            zoom: 1.0,
        })
    }

    pub(super) fn follow_with_cameras(&mut self, seconds: f32) {
        let screen = self.screen();
        let targets: Vec<_> = (self.cameras.values())
            .map(|camera| {
                camera
                    .state
                    .target
                    .or_else(|| self.named(&camera.spec.target))
            })
            .collect();
        for ((&entity, super::Live { spec, state }), target) in self.cameras.iter_mut().zip(targets)
        {
            let Some(target) = target
                .and_then(|target| self.entities.transform(target))
                .map(|transform| transform.position)
            else {
                continue;
            };
            let Some(transform) = self.entities.transform_mut(entity) else {
                continue;
            };
            let centre = match state.last_seen.replace(target) {
                None => target + spec.offset,
                Some(before) => {
                    let moved = target - before;
                    let eased = state.look.lerp(
                        spec.lookahead * moved.signum(),
                        closing(seconds, LOOK_SECONDS),
                    );
                    state.look = Vec2::select(
                        moved.abs().cmpgt(Vec2::splat(LOOK_THRESHOLD * seconds)),
                        eased,
                        state.look,
                    );
                    let goal = target + spec.offset + state.look;
                    let slack = spec.deadzone.abs() / 2.0;
                    let wanted = transform.position.max(goal - slack).min(goal + slack);
                    transform
                        .position
                        .lerp(wanted, closing(seconds, spec.smoothing))
                }
            };
            transform.position = spec.confine(centre, screen);
        }
    }
}
