//! What the editor draws over the game's screen: the selection, the current line's handles and its
//! motion path.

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
        self.path
            .paint(state, canvas, index, self.stretch(state), accent);
        if !state.player.transport.is_playing() {
            let Handles { anchor, turn } = Handles::of(line.pose, view);
            canvas.painter.line_segment([anchor, turn], (1.0, accent));
            canvas.painter.circle(turn, 4.0, DARK.chrome, (1.5, accent));
            canvas
                .painter
                .circle(anchor, 5.0, accent, (1.5, DARK.chrome));
        }
        let mut points = self.path.points(state, self.stretch(state));
        points.sort_by_key(|point| point.is_selected);
        for point in points {
            point.paint(canvas);
        }
        if let Some(gesture) = &self.gesture
            && state.held_back_edit().is_some()
        {
            let goal = gesture.goal();
            guides::outline(canvas, goal, accent);
            let anchor = view.point(goal.position);
            canvas.painter.circle_stroke(anchor, 5.0, (1.5, accent));
        }
    }
}
