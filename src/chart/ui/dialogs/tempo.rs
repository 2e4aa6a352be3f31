//! Finding the BPM and offset: by listening to the song or from taps, tried out with the metronome,
//! then applied.

use egui::{Align2, Button, Context, Key, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::audio::tempo::{self, BEATS_PER_BAR, Grid, Taps, Verdict};
use crate::chart::edit::Edit;
use crate::chart::editing::ChartState;
use crate::chart::model::{Beat, Chart, Meta, Tempo};
use crate::chart::ui::ACCENT;
use crate::chart::ui::backdrop::{Backdrop, Direction};
use crate::chart::ui::labels::clock_text;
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
    /// The song is still loading. With a BPM, only tempos near it will be considered.
    Waiting(Option<f64>),
    Listening(Job<Verdict>),
    Heard(Verdict),
    Tapping,
    Failed(String),
}

/// Opens the dialog when asked, and by itself when a new chart's song arrives.
pub(crate) struct TempoFinder {
    dialog: Option<TempoDialog>,
    /// The chart has had no song so far, or its song has only a stand-in BPM.
    awaits_song: bool,
}

impl TempoFinder {
    pub(crate) fn new(chart: &Chart) -> Self {
        Self {
            dialog: None,
            awaits_song: chart.meta.song.is_empty() || chart.is_new_from_song(),
        }
    }

    pub(crate) fn start_detecting(&mut self, state: &ChartState) {
        self.dialog = Some(TempoDialog::new(Stage::Waiting(None), state));
    }

    pub(crate) fn start_tapping(&mut self, state: &ChartState) {
        self.dialog = Some(TempoDialog::new(Stage::Tapping, state));
    }

    pub(crate) fn is_working(&self) -> bool {
        self.dialog.as_ref().is_some_and(TempoDialog::is_working)
    }

    /// Once a frame. The dialog shows only while its chart is in front.
    pub(crate) fn update(
        &mut self,
        context: &Context,
        state: &mut ChartState,
        host: &Host,
        backdrop: &Backdrop,
    ) {
        if self.awaits_song && state.player.transport.song().is_some() {
            self.awaits_song = false;
            let chart = state.chart();
            if chart.tempos.len() == 1 && chart.lines.iter().all(|line| line.notes.is_empty()) {
                self.start_detecting(state);
            }
        }
        let Some(open) = &mut self.dialog else { return };
        open.advance_detection(state, host);
        let outcome = if host.is_active {
            dialog::modal(context, "chart tempo", WIDTH, |ui| {
                open.ui(ui, state, backdrop)
            })
        } else {
            Outcome::StillOpen
        };
        let trial = matches!(outcome, Outcome::StillOpen).then_some(open.grid);
        if state.player.trial != trial {
            state.player.trial = trial;
            context.request_repaint();
        }
        match outcome {
            Outcome::StillOpen => return,
            Outcome::Chosen(()) => {
                let edit = timing_edit(state.chart(), open.grid.bpm, open.offset_ms());
                state.apply(tr!("chart-step-set-tempo"), edit);
            }
            Outcome::Cancelled => {}
        }
        self.dialog = None;
        state.player.pause();
    }
}

struct TempoDialog {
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
    fn new(stage: Stage, state: &ChartState) -> Self {
        let chart = state.chart();
        let played_bpm = 60.0 / state.playback().tempo().seconds_at(1.0);
        let bpm = chart.tempos.first().map_or(played_bpm, |first| first.bpm);
        let grid = Grid {
            bpm: bpm.clamp(*BPM_RANGE.start(), *BPM_RANGE.end()),
            offset_seconds: state.player.song_seconds(0.0),
        };
        Self {
            stage,
            grid,
            added_seconds: grid.offset_seconds - chart.meta.offset_ms / 1000.0,
            taps: Taps::default(),
            are_taps_in_song: false,
            close_start: state.player.transport.position() - CLOSE_SECONDS / 8.0,
        }
    }

    fn is_working(&self) -> bool {
        matches!(self.stage, Stage::Waiting(_) | Stage::Listening(_))
    }

    /// What is going on. It has no severity while work is under way.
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

    /// The offset that the chart will get. Adding zero turns -0 into 0.
    fn offset_ms(&self) -> f64 {
        ((self.grid.offset_seconds - self.added_seconds) * 1000.0).round() + 0.0
    }

    fn fields_ui(&mut self, ui: &mut Ui) {
        let value = |action: Option<Action<f64>>| match action {
            Some(Action::Apply(value) | Action::Preview(value)) => Some(value),
            _ => None,
        };
        let offset_ms = self.offset_ms();
        let grid = &mut self.grid;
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

    fn advance_detection(&mut self, state: &ChartState, host: &Host) {
        self.stage = match (&self.stage, state.player.transport.song().cloned()) {
            (&Stage::Waiting(hint), Some(song)) => {
                Stage::Listening(Job::spawn(host.waker, move |cancellation| {
                    tempo::detect(&song, hint, cancellation)
                }))
            }
            (Stage::Waiting(_), None) if !state.player.is_loading() => {
                let problem = state.player.problems().first();
                Stage::Failed(problem.map_or_else(
                    || tr!("chart-song-absent"),
                    |problem| problem.message.clone(),
                ))
            }
            (Stage::Listening(job), _) => match job.poll() {
                Some(Ok(verdict)) => {
                    if let Verdict::Steady(grid) | Verdict::Changing(grid) = verdict {
                        self.grid = grid;
                    }
                    Stage::Heard(verdict)
                }
                Some(Err(problem)) => Stage::Failed(problem.message),
                None => return,
            },
            (Stage::Waiting(_) | Stage::Heard(_) | Stage::Tapping | Stage::Failed(_), _) => return,
        };
    }

    fn ui(&mut self, ui: &mut Ui, state: &mut ChartState, backdrop: &Backdrop) -> Outcome<()> {
        // Read first, since a field gives up the focus on the Enter that ends its typing.
        let was_typing = ui.text_edit_focused();
        theme::set_accent(ui.style_mut(), ACCENT);
        dialog::title_ui(ui, &tr!("chart-tempo-title"));
        self.status_ui(ui);
        if state.player.transport.song().is_some() {
            self.song_views_ui(ui, state, backdrop);
        }
        self.trial_buttons_ui(ui, state);
        ui.separator();
        self.fields_ui(ui);
        if state.chart().tempos.len() > 1 {
            ui.weak(tr!(
                "chart-tempo-replaces",
                count = state.chart().tempos.len()
            ));
        }
        if was_typing {
            dialog::is_pressed(ui, Key::Enter);
        }
        let apply = (tr!("chart-tempo-apply"), Outcome::Chosen(()));
        match dialog::buttons_ui(ui, [apply, (tr!("cancel"), Outcome::Cancelled)]) {
            Outcome::Chosen(()) if self.is_working() => Outcome::StillOpen,
            outcome => outcome,
        }
    }

    fn trial_buttons_ui(&mut self, ui: &mut Ui, state: &mut ChartState) {
        let now = ui.input(|input| input.time);
        let has_focus = ui.memory(|memory| memory.focused().is_some());
        let is_pressed = |ui: &Ui, key| !has_focus && dialog::is_pressed(ui, key);
        ui.horizontal(|ui| {
            let button = |key: &str, hint: Key| {
                Button::new(tr!(key))
                    .shortcut_text(hint.name())
                    .min_size(vec2(104.0, ROW_HEIGHT))
            };
            let play = if state.player.transport.is_playing() {
                "chart-tempo-pause"
            } else {
                "chart-tempo-play"
            };
            if ui.add(button(play, Key::Space)).clicked() || is_pressed(ui, Key::Space) {
                state.play_or_pause(now);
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
            let can_detect = state.player.transport.song().is_some() && !self.is_working();
            for (key, hint) in [
                ("chart-tempo-detect", None),
                ("chart-tempo-fit", Some(self.grid.bpm)),
            ] {
                let button = ui.add_enabled(can_detect, Button::new(tr!(key)));
                if button.on_hover_text(tr!(&format!("{key}-help"))).clicked() {
                    self.stage = Stage::Waiting(hint);
                    ui.request_repaint();
                }
            }
        });
        for (key, bars) in [(Key::ArrowLeft, -4.0), (Key::ArrowRight, 4.0)] {
            if is_pressed(ui, key) {
                let bar = (self.grid.beat_at(state.player.transport.position())
                    / BEATS_PER_BAR as f64)
                    .round()
                    + bars;
                let end = state.player.song_seconds(state.end_seconds());
                state.player.transport.seek(
                    self.grid
                        .seconds_at(bar * BEATS_PER_BAR as f64)
                        .min(end)
                        .max(0.0),
                );
            }
        }
    }

    fn tap(&mut self, state: &ChartState, now: f64) {
        let is_in_song = state.player.transport.is_playing();
        if std::mem::replace(&mut self.are_taps_in_song, is_in_song) != is_in_song {
            self.taps = Taps::default();
        }
        self.stage = Stage::Tapping;
        self.taps.tap(if is_in_song {
            state.player.transport.position()
        } else {
            now
        });
        if let Some(tapped) = self
            .taps
            .grid()
            .filter(|grid| BPM_RANGE.contains(&grid.bpm))
        {
            self.grid = if is_in_song {
                tapped
            } else {
                Grid {
                    bpm: tapped.bpm,
                    ..self.grid
                }
            };
        }
    }

    /// A few seconds with the grid over them, above the whole song. A click on either moves the
    /// playhead.
    fn song_views_ui(&mut self, ui: &mut Ui, state: &mut ChartState, backdrop: &Backdrop) {
        let position = state.player.transport.position();
        let is_held = ui.input(|input| input.pointer.any_down())
            && ui.ctx().dragged_id() == Some(close_view_id(ui));
        if !is_held && !(self.close_start..self.close_start + CLOSE_SECONDS).contains(&position) {
            self.close_start = position - CLOSE_SECONDS / 8.0;
        }
        let close = [self.close_start, self.close_start + CLOSE_SECONDS];
        let rect = song_view_ui(
            ui,
            state,
            backdrop,
            close_view_id(ui),
            "chart-tempo-close-view",
            96.0,
            close,
        );
        let theme = Theme::of(ui);
        let painter = ui.painter_at(rect);
        let beats = (0..).map(|index| self.grid.beat_at(close[0]).ceil() + f64::from(index));
        for beat in beats
            .take_while(|beat| self.grid.seconds_at(*beat) < close[1])
            .take(200)
        {
            let x = x_of(rect, close, self.grid.seconds_at(beat));
            let is_downbeat = beat % BEATS_PER_BAR as f64 == 0.0;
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
            state
                .player
                .transport
                .song()
                .map_or(1.0, |song| song.duration_seconds()),
        ];
        song_view_ui(
            ui,
            state,
            backdrop,
            close_view_id(ui).with("whole"),
            "chart-tempo-whole-view",
            28.0,
            whole,
        );
    }
}

/// `span` is in song seconds.
fn song_view_ui(
    ui: &mut Ui,
    state: &mut ChartState,
    backdrop: &Backdrop,
    id: egui::Id,
    name: &str,
    height: f32,
    span: [f64; 2],
) -> Rect {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!(name)));
    let offset = state.player.song_seconds(0.0);
    if let Some(pointer) = response.interact_pointer_pos() {
        let share = f64::from(((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0));
        state
            .player
            .scrub_to(span[0] + (span[1] - span[0]) * share - offset);
    }
    ui.painter().rect_filled(rect, RADIUS, Theme::of(ui).canvas);
    backdrop.paint(
        ui,
        &state.player,
        rect,
        span.map(|seconds| seconds - offset),
        Direction::Rightward,
    );
    let x = x_of(rect, span, state.player.transport.position());
    ui.painter_at(rect)
        .vline(x, rect.y_range(), (1.5, theme::accent(ui)));
    rect
}

fn close_view_id(ui: &Ui) -> egui::Id {
    ui.scope_id().with("song view")
}

fn x_of(rect: Rect, [start, end]: [f64; 2], seconds: f64) -> f32 {
    rect.left() + rect.width() * ((seconds - start) / (end - start)) as f32
}

/// Replaces the whole BPM list with one tempo.
fn timing_edit(chart: &Chart, bpm: f64, offset_ms: f64) -> Edit {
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
    Edit::Batch(vec![Edit::Meta(meta.into()), Edit::Tempos(vec![tempo])])
}
