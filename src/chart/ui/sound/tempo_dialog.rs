//! Finding the BPM and offset: by listening to the song or from taps, tried out with the metronome,
//! then applied.

use egui::{Align2, Button, Context, Key, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::{Direction, paint_backdrop};
use crate::audio::tempo::{self, BEATS_PER_BAR, Grid, Taps, Verdict};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Meta, Tempo};
use crate::chart::ui::{ChartEditor, KIND, clock_text};
use crate::document::job::Job;
use crate::document::json::Origin;
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, RADIUS, ROW_HEIGHT, Theme};
use crate::widgets::{controls, property};

const WIDTH: f32 = 520.0;
const BPM_RANGE: std::ops::RangeInclusive<f64> = 10.0..=2000.0;
/// How much of the song the close view shows.
const CLOSE_SECONDS: f64 = 4.0;

enum Stage {
    /// For the song to load. With a BPM, only tempos near it will be considered.
    Waiting(Option<f64>),
    Listening(Job<Verdict>),
    Heard(Verdict),
    Tapping,
    Failed(String),
}

pub struct TempoDialog {
    stage: Stage,
    grid: Grid,
    /// The part of the grid's offset that a package adds to the chart's own.
    added_seconds: f64,
    taps: Taps,
    /// Whether the run of taps is timed by the song, and so says where the beats are too.
    are_taps_in_song: bool,
    /// In song seconds. The close view turns its page when the playhead leaves it.
    close_start: f64,
}

impl TempoDialog {
    pub fn is_working(&self) -> bool {
        matches!(self.stage, Stage::Waiting(_) | Stage::Listening(_))
    }

    /// What is going on, and how it is marked. `None` while there is work under way.
    fn status(&self) -> (Option<Severity>, String) {
        match &self.stage {
            Stage::Waiting(_) => (None, tr!("chart-song-loading")),
            Stage::Listening(_) => (None, tr!("chart-tempo-listening")),
            Stage::Heard(Verdict::Steady(grid)) => (
                Some(Severity::Note),
                tr!("chart-tempo-steady", bpm = grid.bpm.to_string()),
            ),
            Stage::Heard(Verdict::Changing(grid)) => (
                Some(Severity::Warning),
                tr!("chart-tempo-changing", bpm = grid.bpm.to_string()),
            ),
            Stage::Heard(Verdict::NoSteadyBeat) => {
                (Some(Severity::Warning), tr!("chart-tempo-unsteady"))
            }
            Stage::Tapping => (
                Some(Severity::Note),
                tr!("chart-tempo-taps", count = self.taps.count()),
            ),
            Stage::Failed(message) => (Some(Severity::Error), message.clone()),
        }
    }

    fn status_ui(&self, ui: &mut Ui) {
        let (severity, text) = self.status();
        ui.horizontal_top(|ui| {
            ui.set_min_height(36.0);
            match severity.map(|severity| Theme::of(ui).severity(severity)) {
                Some((icon, colour)) => ui.label(controls::icon(icon).color(colour)),
                None => ui.add(egui::Spinner::new().size(theme::ICON_SIZE)),
            };
            ui.add(egui::Label::new(text).wrap());
        });
    }

    /// As the chart will have it. Adding zero turns -0 into 0.
    fn offset_ms(&self) -> f64 {
        ((self.grid.offset_seconds - self.added_seconds) * 1000.0).round() + 0.0
    }

    fn fields_ui(&mut self, ui: &mut Ui) {
        let value = |action: Option<Action<f64>>| match action {
            Some(Action::Apply(value) | Action::Preview(value)) => Some(value),
            _ => None,
        };
        let (offset_ms, grid) = (self.offset_ms(), &mut self.grid);
        property::row(ui, &tr!("chart-bpm"), |ui, label| {
            grid.bpm = value(property::number_field(
                ui, label, 88.0, grid.bpm, 0.01, BPM_RANGE,
            ))
            .unwrap_or(grid.bpm);
            for (key, factor) in [("chart-tempo-half", 0.5), ("chart-tempo-double", 2.0)] {
                if ui
                    .add_enabled(
                        BPM_RANGE.contains(&(grid.bpm * factor)),
                        Button::new(tr!(key)),
                    )
                    .clicked()
                {
                    *grid = grid.scaled(factor);
                }
            }
        });
        property::row(ui, &tr!("chart-offset"), |ui, label| {
            if let Some(ms) = value(property::number_field(
                ui,
                label,
                88.0,
                offset_ms,
                0.5,
                -1e9..=1e9,
            )) {
                grid.offset_seconds = ms.round() / 1000.0 + self.added_seconds;
            }
            let shifts = [
                ("back", -1.0),
                ("half-back", -0.5),
                ("half-on", 0.5),
                ("on", 1.0),
            ];
            for (name, beats) in shifts {
                let button = ui.button(tr!(&format!("chart-downbeat-{name}")));
                if button.on_hover_text(tr!("chart-downbeat-help")).clicked() {
                    *grid = grid.shifted(beats);
                }
            }
        });
    }
}

impl ChartEditor {
    pub(super) fn open_tempo_dialog(&mut self, is_detecting: bool) {
        let tempo = self.playback.tempo();
        let bpm = self
            .chart()
            .tempos
            .first()
            .map_or(60.0 / tempo.seconds_at(1.0), |first| first.bpm);
        let grid = Grid {
            bpm: bpm.clamp(*BPM_RANGE.start(), *BPM_RANGE.end()),
            offset_seconds: self.player.song_seconds(0.0),
        };
        let added_seconds = grid.offset_seconds - self.chart().meta.offset_ms / 1000.0;
        let stage = if is_detecting {
            Stage::Waiting(None)
        } else {
            Stage::Tapping
        };
        let (taps, close_start) = (
            Taps::default(),
            self.player.transport.position() - CLOSE_SECONDS / 8.0,
        );
        self.sound.tempo_dialog = Some(TempoDialog {
            stage,
            grid,
            added_seconds,
            taps,
            are_taps_in_song: false,
            close_start,
        });
    }

    pub(super) fn update_tempo_dialog(&mut self, context: &Context, host: &mut Host) {
        let Some(mut state) = self.sound.tempo_dialog.take() else {
            return;
        };
        self.advance_detection(&mut state, host);
        let outcome = match host.is_active {
            true => dialog::modal(context, "chart tempo", WIDTH, |ui| {
                self.tempo_dialog_ui(ui, &mut state)
            }),
            false => Outcome::StillOpen,
        };
        let trial = matches!(outcome, Outcome::StillOpen).then_some(state.grid);
        if std::mem::replace(&mut self.player.trial, trial) != trial {
            context.request_repaint();
        }
        match outcome {
            Outcome::StillOpen => return self.sound.tempo_dialog = Some(state),
            Outcome::Chosen(()) => self.set_timing(state.grid.bpm, state.offset_ms()),
            Outcome::Cancelled => {}
        }
        self.pause();
    }

    fn advance_detection(&self, state: &mut TempoDialog, host: &Host) {
        state.stage = match (&state.stage, self.player.transport.song().cloned()) {
            (&Stage::Waiting(hint), Some(song)) => {
                Stage::Listening(Job::spawn(host.waker, move |cancellation| {
                    tempo::detect(&song, hint, cancellation)
                }))
            }
            (Stage::Waiting(_), None) if !self.player.is_loading() => {
                let problem = self.player.problems().first();
                Stage::Failed(problem.map_or_else(
                    || tr!("chart-song-absent"),
                    |problem| problem.message.clone(),
                ))
            }
            (Stage::Listening(job), _) => match job.poll() {
                Some(Ok(verdict)) => {
                    if let Verdict::Steady(grid) | Verdict::Changing(grid) = verdict {
                        state.grid = grid;
                    }
                    Stage::Heard(verdict)
                }
                Some(Err(problem)) => Stage::Failed(problem.message),
                None => return,
            },
            _ => return,
        };
    }

    fn set_timing(&mut self, bpm: f64, offset_ms: f64) {
        let chart = self.chart();
        let origin = chart
            .tempos
            .first()
            .map_or_else(Origin::fresh, |first| first.origin);
        let start_time = chart
            .tempos
            .first()
            .map(|first| first.start_time)
            .filter(|beat| beat.to_f64() == 0.0);
        let tempo = Tempo {
            origin,
            start_time: start_time.unwrap_or(Beat::ZERO),
            bpm,
        };
        let meta = Meta {
            offset_ms,
            ..chart.meta.clone()
        };
        let edit = Edit::Batch(vec![Edit::Meta(meta.into()), Edit::Tempos(vec![tempo])]);
        self.perform(tr!("chart-step-set-tempo"), Action::Apply(edit));
    }

    fn tempo_dialog_ui(&mut self, ui: &mut Ui, state: &mut TempoDialog) -> Outcome<()> {
        // Read first, since a field gives up the focus on the Enter that ends its typing.
        let was_typing = ui.text_edit_focused();
        theme::set_accent(ui.style_mut(), KIND.accent);
        dialog::title_ui(ui, &tr!("chart-tempo-title"));
        state.status_ui(ui);
        if self.player.transport.song().is_some() {
            self.song_views_ui(ui, state);
        }
        self.trial_buttons_ui(ui, state);
        ui.separator();
        state.fields_ui(ui);
        if self.chart().tempos.len() > 1 {
            ui.weak(tr!(
                "chart-tempo-replaces",
                count = self.chart().tempos.len()
            ));
        }
        if was_typing {
            dialog::is_pressed(ui, Key::Enter);
        }
        let apply = (tr!("chart-tempo-apply"), Outcome::Chosen(()));
        match dialog::buttons_ui(ui, [apply, (tr!("cancel"), Outcome::Cancelled)]) {
            Outcome::Chosen(()) if state.is_working() => Outcome::StillOpen,
            outcome => outcome,
        }
    }

    fn trial_buttons_ui(&mut self, ui: &mut Ui, state: &mut TempoDialog) {
        let (now, has_focus) = (
            ui.input(|input| input.time),
            ui.memory(|memory| memory.focused().is_some()),
        );
        let is_pressed = |ui: &Ui, key| !has_focus && dialog::is_pressed(ui, key);
        ui.horizontal(|ui| {
            let button = |key: &str, hint: Key| {
                Button::new(tr!(key))
                    .shortcut_text(hint.name())
                    .min_size(vec2(104.0, ROW_HEIGHT))
            };
            let play = if self.player.transport.is_playing() {
                "chart-tempo-pause"
            } else {
                "chart-tempo-play"
            };
            if ui.add(button(play, Key::Space)).clicked() || is_pressed(ui, Key::Space) {
                self.play_or_pause(now);
            }
            // The press is on the beat; the release that makes a click is not.
            let tap = ui.add(button("chart-tempo-tap", Key::T));
            let is_down = tap.is_pointer_button_down_on() || tap.clicked();
            let is_key = |event: &egui::Event| {
                matches!(
                    event,
                    egui::Event::Key {
                        key: Key::T,
                        pressed: true,
                        repeat: false,
                        ..
                    }
                )
            };
            let is_tapped = ui.input(|input| {
                is_down && input.pointer.primary_pressed() || input.events.iter().any(is_key)
            });
            if is_tapped || tap.clicked() && !tap.clicked_by(egui::PointerButton::Primary) {
                self.tap(state, now);
            }
            let can_detect = self.player.transport.song().is_some() && !state.is_working();
            for (key, hint) in [
                ("chart-tempo-detect", None),
                ("chart-tempo-fit", Some(state.grid.bpm)),
            ] {
                let button = ui.add_enabled(can_detect, Button::new(tr!(key)));
                if button.on_hover_text(tr!(&format!("{key}-help"))).clicked() {
                    state.stage = Stage::Waiting(hint);
                    ui.request_repaint();
                }
            }
        });
        for (key, bars) in [(Key::ArrowLeft, -4.0), (Key::ArrowRight, 4.0)] {
            if is_pressed(ui, key) {
                let bar = (state.grid.beat_at(self.player.transport.position())
                    / BEATS_PER_BAR as f64)
                    .round()
                    + bars;
                let end = self.player.song_seconds(self.end_seconds());
                self.player.transport.seek(
                    state
                        .grid
                        .seconds_at(bar * BEATS_PER_BAR as f64)
                        .min(end)
                        .max(0.0),
                );
            }
        }
    }

    fn tap(&mut self, state: &mut TempoDialog, now: f64) {
        let is_in_song = self.player.transport.is_playing();
        if std::mem::replace(&mut state.are_taps_in_song, is_in_song) != is_in_song {
            state.taps = Taps::default();
        }
        state.stage = Stage::Tapping;
        state.taps.tap(if is_in_song {
            self.player.transport.position()
        } else {
            now
        });
        if let Some(tapped) = state
            .taps
            .grid()
            .filter(|grid| BPM_RANGE.contains(&grid.bpm))
        {
            state.grid = if is_in_song {
                tapped
            } else {
                Grid {
                    bpm: tapped.bpm,
                    ..state.grid
                }
            };
        }
    }

    /// A few seconds with the grid over them, above the whole song. A click on either moves the
    /// playhead.
    fn song_views_ui(&mut self, ui: &mut Ui, state: &mut TempoDialog) {
        let position = self.player.transport.position();
        let is_held = ui.input(|input| input.pointer.any_down())
            && ui.ctx().dragged_id() == Some(close_view_id(ui));
        if !is_held && !(state.close_start..state.close_start + CLOSE_SECONDS).contains(&position) {
            state.close_start = position - CLOSE_SECONDS / 8.0;
        }
        let close = [state.close_start, state.close_start + CLOSE_SECONDS];
        let rect = self.song_view_ui(ui, close_view_id(ui), "chart-tempo-close-view", 96.0, close);
        let (theme, painter) = (Theme::of(ui), ui.painter_at(rect));
        let beats = (0..).map(|index| state.grid.beat_at(close[0]).ceil() + f64::from(index));
        for beat in beats
            .take_while(|beat| state.grid.seconds_at(*beat) < close[1])
            .take(200)
        {
            let (x, is_downbeat) = (
                x_of(rect, close, state.grid.seconds_at(beat)),
                beat % BEATS_PER_BAR as f64 == 0.0,
            );
            let colour =
                theme
                    .hue(theme::Hue::Teal)
                    .gamma_multiply(if is_downbeat { 1.0 } else { 0.5 });
            painter.vline(
                x,
                rect.y_range(),
                (if is_downbeat { 2.0 } else { 1.0 }, colour),
            );
        }
        let time = RichText::new(clock_text(position)).small();
        controls::paint_truncated(
            ui,
            rect.shrink(4.0),
            Align2::RIGHT_TOP,
            time,
            theme.text_weak,
        );
        let whole = [
            0.0,
            self.player
                .transport
                .song()
                .map_or(1.0, |song| song.duration_seconds()),
        ];
        self.song_view_ui(
            ui,
            close_view_id(ui).with("whole"),
            "chart-tempo-whole-view",
            28.0,
            whole,
        );
    }

    /// `span` is in song seconds.
    fn song_view_ui(
        &mut self,
        ui: &mut Ui,
        id: egui::Id,
        name: &str,
        height: f32,
        span: [f64; 2],
    ) -> Rect {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!(name)));
        let offset = self.player.song_seconds(0.0);
        if let Some(pointer) = response.interact_pointer_pos() {
            let share = f64::from(((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0));
            self.scrub_to(span[0] + (span[1] - span[0]) * share - offset);
        }
        ui.painter().rect_filled(rect, RADIUS, Theme::of(ui).canvas);
        paint_backdrop(
            self,
            ui,
            rect,
            span.map(|seconds| seconds - offset),
            Direction::Rightward,
        );
        let x = x_of(rect, span, self.player.transport.position());
        ui.painter_at(rect)
            .vline(x, rect.y_range(), (1.5, theme::accent(ui)));
        rect
    }
}

fn close_view_id(ui: &Ui) -> egui::Id {
    ui.scope_id().with("song view")
}

fn x_of(rect: Rect, [start, end]: [f64; 2], seconds: f64) -> f32 {
    rect.left() + rect.width() * ((seconds - start) / (end - start)) as f32
}
