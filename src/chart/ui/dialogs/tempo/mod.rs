//! Finding the BPM and offset: by listening to the song or from taps, tried out with the metronome,
//! then applied.

mod fields;
mod song_views;

use egui::{Button, Context, Key, RichText, Ui, vec2};

use self::song_views::SongViews;
use crate::audio::tempo::{self, BEATS_PER_BAR, Detection, Grid, Taps, Timing};
use crate::chart::editing::{ChartState, timing};
use crate::chart::model::Chart;
use crate::chart::ui::ACCENT;
use crate::chart::ui::backdrop::Backdrop;
use crate::chart::ui::labels::clock_text;
use crate::document::Severity;
use crate::document::job::Job;
use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};
use crate::widgets::{controls, shortcut};

const WIDTH: f32 = 540.0;
const BPM_RANGE: std::ops::RangeInclusive<f64> = 10.0..=2000.0;

enum Stage {
    /// The song is still loading. With a BPM, only tempos near it will be considered.
    Waiting(Option<f64>),
    Listening {
        job: Job<Option<Detection>>,
        is_hinted: bool,
    },
    Heard(Detection),
    /// The song has the tempo that the chart's notes are written in.
    Confirmed(Detection),
    NoSteadyBeat,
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
            if chart.tempos.len() == 1 && !timing::has_notes(chart) {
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
        let trial = matches!(outcome, Outcome::StillOpen).then(|| open.tried.clone());
        if state.player.trial != trial {
            state.player.trial = trial;
            context.request_repaint();
        }
        match outcome {
            Outcome::StillOpen => return,
            Outcome::Chosen(()) => {
                let edit = timing::edit(state.chart(), &open.tried);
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
    /// What the metronome plays, and Apply would give the chart.
    tried: Timing,
    taps: Taps,
    /// Whether the run of taps is timed by the song, and so says where the beats are too.
    are_taps_in_song: bool,
    views: SongViews,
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
            tried: grid.into(),
            taps: Taps::default(),
            are_taps_in_song: false,
            views: SongViews::default(),
        }
    }

    fn is_working(&self) -> bool {
        matches!(self.stage, Stage::Waiting(_) | Stage::Listening { .. })
    }

    /// What is going on. It has no severity while work is under way.
    fn status(&self) -> (Option<Severity>, String) {
        let note = |text| (Some(Severity::Note), text);
        let warning = |text| (Some(Severity::Warning), text);
        match &self.stage {
            Stage::Waiting(_) => (None, tr!("chart-song-loading")),
            Stage::Listening { .. } => (None, tr!("chart-tempo-listening")),
            Stage::Heard(detection) | Stage::Confirmed(detection) => {
                let sections = detection.timing.sections();
                let (bpm, count) = (sections[0].bpm.to_string(), sections.len());
                match detection.doubt {
                    Some(doubt) => {
                        warning(tr!("chart-tempo-doubtful", reason = doubt.explanation()))
                    }
                    None if matches!(self.stage, Stage::Confirmed(_)) => {
                        note(tr!("chart-tempo-confirmed"))
                    }
                    None if count > 1 => note(tr!("chart-tempo-changing", count = count)),
                    None => note(tr!("chart-tempo-steady", bpm = bpm)),
                }
            }
            Stage::NoSteadyBeat => warning(tr!("chart-tempo-unsteady")),
            Stage::Tapping => note(tr!("chart-tempo-taps", count = self.taps.count())),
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

    fn advance_detection(&mut self, state: &ChartState, host: &Host) {
        self.stage = match (&self.stage, state.player.transport.song().cloned()) {
            (&Stage::Waiting(hint), Some(song)) => Stage::Listening {
                job: Job::spawn(host.waker, move |cancellation| {
                    tempo::detect(&song, hint, cancellation)
                }),
                is_hinted: hint.is_some(),
            },
            (Stage::Waiting(_), None) if !state.player.is_loading() => {
                let problem = state.player.problems().first();
                Stage::Failed(problem.map_or_else(
                    || tr!("chart-song-absent"),
                    |problem| problem.message.clone(),
                ))
            }
            (Stage::Listening { job, is_hinted }, _) => match job.poll() {
                Some(Ok(Some(mut detection))) => {
                    // One who asks for the double of the chart's tempo must get it.
                    let is_confirmed = !is_hinted
                        && timing::has_notes(state.chart())
                        && timing::count_as_chart(state, &mut detection);
                    self.tried = detection.timing.clone();
                    if is_confirmed {
                        Stage::Confirmed(detection)
                    } else {
                        Stage::Heard(detection)
                    }
                }
                Some(Ok(None)) => Stage::NoSteadyBeat,
                Some(Err(problem)) => Stage::Failed(problem.message),
                None => return,
            },
            (
                Stage::Waiting(_)
                | Stage::Heard(_)
                | Stage::Confirmed(_)
                | Stage::NoSteadyBeat
                | Stage::Tapping
                | Stage::Failed(_),
                _,
            ) => return,
        };
    }

    /// The index of the section that the BPM field is about.
    fn section(&self, state: &ChartState) -> usize {
        self.tried.section_at(state.player.transport.position())
    }

    fn ui(&mut self, ui: &mut Ui, state: &mut ChartState, backdrop: &Backdrop) -> Outcome<()> {
        // Read first, since a field gives up the focus on the Enter that ends its typing.
        let was_typing = ui.text_edit_focused();
        theme::set_accent(ui.style_mut(), ACCENT);
        dialog::title_ui(ui, &tr!("chart-tempo-title"));
        self.status_ui(ui);
        self.views.ui(ui, state, backdrop, &self.tried);
        self.trial_buttons_ui(ui, state);
        ui.separator();
        // In a scope, so that the fields below keep their ids when these rows come and go.
        ui.scope(|ui| {
            if let Stage::Heard(detection) = &self.stage {
                fields::readings_ui(ui, detection, &mut self.tried);
            }
            fields::sections_ui(ui, state, &self.tried);
        });
        let section = self.section(state);
        fields::bpm_ui(ui, &mut self.tried, section);
        fields::offset_ui(ui, state.chart(), &mut self.tried);
        self.consequences_ui(ui, state);
        if was_typing {
            dialog::is_pressed(ui, Key::Enter);
        }
        let apply = (tr!("chart-tempo-apply"), Outcome::Chosen(()));
        // Enter must not move the notes of a chart that is already timed.
        let buttons = if timing::has_notes(state.chart()) {
            [(tr!("chart-tempo-keep"), Outcome::Cancelled), apply]
        } else {
            [apply, (tr!("cancel"), Outcome::Cancelled)]
        };
        match dialog::buttons_ui(ui, buttons) {
            Outcome::Chosen(()) if self.is_working() => Outcome::StillOpen,
            outcome => outcome,
        }
    }

    /// What the chart has now, and what Apply would do to it.
    fn consequences_ui(&self, ui: &mut Ui, state: &ChartState) {
        let chart = state.chart();
        let has_notes = timing::has_notes(chart);
        let Some(first) = chart
            .tempos
            .first()
            .filter(|_| has_notes || chart.tempos.len() > 1)
        else {
            return;
        };
        let present = tr!(
            "chart-tempo-present",
            count = chart.tempos.len(),
            bpm = first.bpm.to_string(),
            offset = chart.meta.offset_ms.to_string()
        );
        let moved = timing::greatest_move_seconds(state, &self.tried);
        let consequence = match tempo::whole_milliseconds(moved) {
            _ if !has_notes || self.is_working() => String::new(),
            0.0 => tr!("chart-tempo-moves-nothing"),
            ms @ ..1000.0 => tr!("chart-tempo-moves-ms", ms = ms.to_string()),
            _ => tr!("chart-tempo-moves-seconds", seconds = format!("{moved:.1}")),
        };
        ui.add(egui::Label::new(format!("{present} {consequence}")).wrap());
    }

    fn trial_buttons_ui(&mut self, ui: &mut Ui, state: &mut ChartState) {
        let now = ui.input(|input| input.time);
        let has_focus = ui.memory(|memory| memory.focused().is_some());
        let is_pressed = |ui: &Ui, key| !has_focus && dialog::is_pressed(ui, key);
        ui.horizontal(|ui| {
            let button = |key: &str, hint: Key| {
                Button::new(tr!(key))
                    .shortcut_text(shortcut::key_label(hint.name()))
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
                (
                    "chart-tempo-fit",
                    Some(self.tried.sections()[self.section(state)].bpm),
                ),
            ] {
                let button = ui.add_enabled(can_detect, Button::new(tr!(key)));
                if button.on_hover_text(tr!(&format!("{key}-help"))).clicked() {
                    self.stage = Stage::Waiting(hint);
                    ui.request_repaint();
                }
            }
            let time = clock_text(state.player.transport.position());
            ui.label(RichText::new(time).monospace().weak());
        });
        for (key, bars) in [(Key::ArrowLeft, -4.0), (Key::ArrowRight, 4.0)] {
            if is_pressed(ui, key) {
                let bar = (self.tried.beat_at(state.player.transport.position())
                    / BEATS_PER_BAR as f64)
                    .round()
                    + bars;
                let end = state.player.song_seconds(state.end_seconds());
                state.player.transport.seek(
                    self.tried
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
            let offset_seconds = if is_in_song {
                tapped.offset_seconds
            } else {
                self.tried.offset_seconds
            };
            self.tried = Timing::from(Grid {
                offset_seconds,
                ..tapped
            });
        }
    }
}
