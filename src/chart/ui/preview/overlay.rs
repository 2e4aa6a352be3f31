//! What the editor draws over the game's screen: the selection, the current line's handles and its
//! motion path.

use egui::{Color32, Pos2, Shape, Stroke};
use glam::{DVec2, dvec2};

use super::Preview;
use super::art::note_bounds;
use super::canvas::Canvas;
use super::gesture::Handles;
use super::guides;
use crate::chart::editing::selection::ListId;
use crate::chart::editing::{ChartState, CurrentLine};
use crate::chart::playback::scene::Scene;
use crate::chart::ui::ACCENT;
use crate::widgets::theme::DARK;

/// How many beats the path shows on either side of the playhead.
const PATH_BEATS: i32 = 4;
const PATH_STEPS_PER_BEAT: i32 = 24;
/// A longer step of the path, in chart units, is a jump and is dashed.
const JUMP_LENGTH: f64 = 150.0;

impl Preview {
    pub(super) fn paint_overlay(&self, state: &ChartState, canvas: &Canvas, scene: &Scene) {
        let view = canvas.view;
        let accent = DARK.hue(ACCENT);
        for note in scene.notes.iter().filter(|note| {
            state
                .objects()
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
        if self.shows_numbers {
            guides::number_lines(state, canvas, scene, accent);
        }
        let Some(CurrentLine { id, index }) = state.line() else {
            return;
        };
        let current = scene
            .lines
            .iter()
            .find(|line| line.id == id && line.pose.place(DVec2::ONE).is_finite());
        let Some(line) = current else { return };
        // A chart that plays over the whole window is being watched, not edited.
        let is_watched = self.is_large && state.player.transport.is_playing();
        if !self.hides_outline && !is_watched {
            guides::outline_if_invisible(canvas, line, accent);
        }
        if self.shows_path {
            self.paint_path(state, canvas, index, accent);
        }
        if !state.player.transport.is_playing() {
            let Handles { anchor, turn } = Handles::of(line.pose, view);
            canvas.painter.line_segment([anchor, turn], (1.0, accent));
            canvas.painter.circle(turn, 4.0, DARK.chrome, (1.5, accent));
            canvas
                .painter
                .circle(anchor, 5.0, accent, (1.5, DARK.chrome));
        }
    }

    /// The path is faint behind the playhead, and has a dot on every beat.
    fn paint_path(&self, state: &ChartState, canvas: &Canvas, index: usize, accent: Color32) {
        let lineage = state.playback().lineage(index);
        let now = state.tempo().beat_at(state.player.seconds());
        let steps = -PATH_BEATS * PATH_STEPS_PER_BEAT..=PATH_BEATS * PATH_STEPS_PER_BEAT;
        let mut last: Option<(DVec2, Pos2)> = None;
        for step in steps {
            let beat = now.round() + f64::from(step) / f64::from(PATH_STEPS_PER_BEAT);
            let place = lineage
                .pose(state.tempo().seconds_at(beat), self.stretch(state))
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
