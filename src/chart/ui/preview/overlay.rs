//! What the editor draws over the game's screen: the selection, the current line's handles and its
//! motion path.

use egui::{Color32, Pos2, Shape, Stroke};
use glam::{DVec2, dvec2};

use super::art::note_bounds;
use super::canvas::Canvas;
use super::gesture::Handles;
use crate::chart::editing::selection::ListId;
use crate::chart::playback::scene::Scene;
use crate::chart::ui::{ChartEditor, KIND};
use crate::widgets::theme::DARK;

/// On either side of the playhead.
const PATH_BEATS: i32 = 4;
const PATH_STEPS_PER_BEAT: i32 = 24;
/// A longer step of the path, in chart units, is a jump and is dashed.
const JUMP_LENGTH: f64 = 150.0;

impl ChartEditor {
    pub(super) fn paint_overlay(&self, canvas: &Canvas, scene: &Scene) {
        let (view, accent) = (canvas.view, DARK.hue(KIND.accent));
        for note in scene.notes.iter().filter(|note| {
            self.selection
                .contains(ListId::Notes { line: note.line }, note.id)
        }) {
            let [least, greatest] = note_bounds(note, 3.0 / view.scale);
            let corners = [
                least,
                dvec2(least.x, greatest.y),
                greatest,
                dvec2(greatest.x, least.y),
            ];
            canvas.outline(corners.map(|corner| note.pose.place(corner)), (1.5, accent));
        }
        let Some((id, index)) = self.line else { return };
        let current = scene
            .lines
            .iter()
            .find(|line| line.id == id && line.pose.place(DVec2::ONE).is_finite());
        let Some(line) = current else { return };
        if self.preview.shows_path {
            self.paint_path(canvas, index, accent);
        }
        if !self.player.transport.is_playing() {
            let Handles { anchor, turn } = Handles::of(line.pose, view);
            canvas.painter.line_segment([anchor, turn], (1.0, accent));
            canvas.painter.circle(turn, 4.0, DARK.chrome, (1.5, accent));
            canvas
                .painter
                .circle(anchor, 5.0, accent, (1.5, DARK.chrome));
        }
    }

    /// Faint behind the playhead, with a dot on every beat.
    fn paint_path(&self, canvas: &Canvas, index: usize, accent: Color32) {
        let (lineage, now) = (
            self.playback.lineage(index),
            self.tempo().beat_at(self.player.seconds()),
        );
        let steps = -PATH_BEATS * PATH_STEPS_PER_BEAT..=PATH_BEATS * PATH_STEPS_PER_BEAT;
        let mut last: Option<(DVec2, Pos2)> = None;
        for step in steps {
            let beat = now.round() + f64::from(step) / f64::from(PATH_STEPS_PER_BEAT);
            let place = lineage
                .pose(self.tempo().seconds_at(beat), self.screen_stretch())
                .position;
            if !place.is_finite() {
                continue;
            }
            let point = canvas.view.point(place);
            let stroke = Stroke::new(
                1.5,
                if beat <= now {
                    accent.gamma_multiply(0.4)
                } else {
                    accent
                },
            );
            let is_near = |point| {
                canvas
                    .view
                    .rect
                    .expand(canvas.view.rect.width())
                    .contains(point)
            };
            match last.replace((place, point)) {
                Some((before, from)) if before.distance(place) <= JUMP_LENGTH => {
                    canvas.painter.line_segment([from, point], stroke);
                }
                Some((_, from)) if is_near(from) && is_near(point) => {
                    canvas.painter.extend(Shape::dashed_line(
                        &[from, point],
                        (1.0, stroke.color),
                        4.0,
                        8.0,
                    ));
                }
                _ => {}
            }
            if step % PATH_STEPS_PER_BEAT == 0 {
                canvas.painter.circle_filled(point, 2.5, stroke.color);
            }
        }
    }
}
