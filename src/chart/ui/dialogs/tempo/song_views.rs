//! The song with a timing drawn over it: a few seconds close up, above the whole of it. A click on
//! either moves the playhead.

use egui::{Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::audio::tempo::{BEATS_PER_BAR, Timing};
use crate::chart::editing::ChartState;
use crate::chart::ui::backdrop::{Backdrop, Direction};
use crate::tr;
use crate::widgets::theme::{self, Hue, RADIUS, Theme};

/// How much of the song the close view shows.
const CLOSE_SECONDS: f64 = 4.0;
const MOST_BEATS_DRAWN: usize = 200;

#[derive(Default)]
pub(super) struct SongViews {
    /// In song seconds. The close view turns its page when the playhead leaves it.
    close_start: Option<f64>,
}

impl SongViews {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        backdrop: &Backdrop,
        timing: &Timing,
    ) {
        let Some(song_seconds) = state
            .player
            .transport
            .song()
            .map(|song| song.duration_seconds())
        else {
            return;
        };
        let theme = Theme::of(ui);
        let id = ui.scope_id().with("song view");
        let position = state.player.transport.position();
        let is_held =
            ui.input(|input| input.pointer.any_down()) && ui.ctx().dragged_id() == Some(id);
        let start = self
            .close_start
            .filter(|start| is_held || (*start..start + CLOSE_SECONDS).contains(&position))
            .unwrap_or(position - CLOSE_SECONDS / 8.0);
        self.close_start = Some(start);

        let close = View::allocate(ui, 88.0, [start, start + CLOSE_SECONDS]);
        close.ui(ui, state, backdrop, id, &tr!("chart-tempo-close-view"));
        let beats = (0..MOST_BEATS_DRAWN).map(|index| timing.beat_at(start).ceil() + index as f64);
        for beat in beats.take_while(|beat| timing.seconds_at(*beat) < start + CLOSE_SECONDS) {
            let is_downbeat = beat % BEATS_PER_BAR as f64 == 0.0;
            let (width, opacity) = if is_downbeat { (2.0, 1.0) } else { (1.0, 0.6) };
            let colour = theme.hue(Hue::Teal).gamma_multiply(opacity);
            close.paint_line(ui, timing.seconds_at(beat), (width, colour));
        }

        let whole = View::allocate(ui, 28.0, [0.0, song_seconds]);
        whole.ui(
            ui,
            state,
            backdrop,
            id.with("whole"),
            &tr!("chart-tempo-whole-view"),
        );
        for change in timing.starts().skip(1) {
            whole.paint_line(ui, change, (2.0, theme.hue(Hue::Green)));
        }
    }
}

struct View {
    rect: Rect,
    song_seconds: [f64; 2],
}

impl View {
    fn allocate(ui: &mut Ui, height: f32, song_seconds: [f64; 2]) -> Self {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        Self { rect, song_seconds }
    }

    fn ui(&self, ui: &mut Ui, state: &mut ChartState, backdrop: &Backdrop, id: Id, label: &str) {
        let response = ui.interact(self.rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, label));
        let offset = state.player.song_seconds(0.0);
        let [start, end] = self.song_seconds.map(|seconds| seconds - offset);
        if let Some(pointer) = response.interact_pointer_pos() {
            let share = ((pointer.x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0);
            state
                .player
                .scrub_to(start + (end - start) * f64::from(share));
        }
        ui.painter()
            .rect_filled(self.rect, RADIUS, Theme::of(ui).canvas);
        backdrop.paint(
            ui,
            &state.player,
            self.rect,
            [start, end],
            Direction::Rightward,
        );
        self.paint_line(
            ui,
            state.player.transport.position(),
            (1.5, theme::accent(ui)),
        );
    }

    fn paint_line(&self, ui: &Ui, song_seconds: f64, stroke: impl Into<egui::Stroke>) {
        let [start, end] = self.song_seconds;
        let x =
            self.rect.left() + self.rect.width() * ((song_seconds - start) / (end - start)) as f32;
        ui.painter_at(self.rect)
            .vline(x, self.rect.y_range(), stroke);
    }
}
