//! Asks which part of the chart to film, how large and how smoothly.

use egui::{Context, Key, Label, Ui};

use crate::audio::Song;
use crate::chart::editing::ChartState;
use crate::chart::ui::ACCENT;
use crate::chart::ui::labels::clock_text;
use crate::chart::video::{FRAME_RATES, SIDES, USUAL_FORMAT, VideoPlan, whole_span};
use crate::document::Action;
use crate::ffmpeg::{FfmpegError, VideoFormat};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::widgets::{property, theme};

const WIDTH: f32 = 400.0;
const COMMON_SIZES: [[u32; 2]; 7] = [
    [854, 480],
    [1280, 720],
    [1440, 1080],
    [1620, 1080],
    [1920, 1080],
    [2560, 1440],
    [3840, 2160],
];

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    Loop,
    /// In chart seconds.
    Typed([f64; 2]),
}

pub(super) struct Choices {
    part: Part,
    format: VideoFormat,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            part: Part::Whole,
            format: USUAL_FORMAT,
        }
    }
}

fn chosen<T>(action: Option<Action<T>>) -> Option<T> {
    match action? {
        Action::Apply(value) | Action::Preview(value) | Action::Merge(_, value) => Some(value),
        Action::Commit | Action::Cancel => None,
    }
}

impl Choices {
    pub(super) fn format(&self) -> VideoFormat {
        self.format
    }

    /// `None` for the whole chart, which the export measures itself.
    pub(super) fn chosen_span(&self, state: &ChartState) -> Option<[f64; 2]> {
        match self.part {
            Part::Whole => None,
            Part::Loop => state.player.loop_range(),
            Part::Typed(span) => Some(span),
        }
    }

    fn span(&self, state: &ChartState) -> [f64; 2] {
        self.chosen_span(state).unwrap_or_else(|| {
            let song = state.player.transport.song();
            let song_seconds = song.map(|song| Song::duration_seconds(song));
            whole_span(state.chart(), state.playback(), song_seconds)
        })
    }

    pub(super) fn ask(&mut self, context: &Context, state: &ChartState) -> Outcome<()> {
        let had_focus = context.egui_wants_keyboard_input();
        modal(context, "export video", WIDTH, |ui| {
            theme::set_accent(ui.style_mut(), ACCENT);
            title_ui(ui, &tr!("video-title"));
            self.part_ui(ui, state);
            self.format_ui(ui);
            let plan = VideoPlan::new(self.format, self.span(state));
            match &plan {
                Ok(plan) => ui.weak(tr!(
                    "video-summary",
                    length = clock_text(plan.duration_seconds()),
                    frames = plan.frame_count()
                )),
                Err(reason) => ui.colored_label(ui.visuals().warn_fg_color, reason),
            };
            // The Enter that ends a number is used up here, or it would press the first button.
            if had_focus && !ui.egui_wants_keyboard_input() {
                is_pressed(ui, Key::Enter);
            }
            let export = if plan.is_ok() {
                Outcome::Chosen(())
            } else {
                Outcome::StillOpen
            };
            let cancel = (tr!("cancel"), Outcome::Cancelled);
            buttons_ui(ui, [(tr!("video-export"), export), cancel])
        })
    }

    fn part_ui(&mut self, ui: &mut Ui, state: &ChartState) {
        let has_loop = state.player.loop_range().is_some();
        if self.part == Part::Loop && !has_loop {
            self.part = Part::Whole;
        }
        let [from, to] = self.span(state);
        let parts = [Part::Whole, Part::Loop, Part::Typed([from, to])];
        let offered = parts
            .into_iter()
            .filter(|part| has_loop || *part != Part::Loop);
        let name = |part: &Part| match part {
            Part::Whole => tr!("video-part-whole"),
            Part::Loop => tr!("video-part-loop"),
            Part::Typed(_) => tr!("video-part-typed"),
        };
        let part = property::choice(ui, &tr!("video-part"), &self.part, offered, name);
        let mut time_ui = |key: &str, seconds: f64| {
            let shown = (seconds * 1000.0).round() / 1000.0;
            chosen(property::number(ui, &tr!(key), shown, 0.05, -1e6..=1e6))
        };
        let new_from = time_ui("video-from", from).map(|from| Part::Typed([from, to]));
        let new_to = time_ui("video-to", to).map(|to| Part::Typed([from, to]));
        self.part = chosen(part).or(new_from).or(new_to).unwrap_or(self.part);
    }

    fn format_ui(&mut self, ui: &mut Ui) {
        let VideoFormat {
            size,
            frames_per_second,
        } = &mut self.format;
        let name = |[width, height]: &[u32; 2]| format!("{width} × {height}");
        let common = property::choice(ui, &tr!("video-size"), size, COMMON_SIZES, name);
        *size = chosen(common).unwrap_or(*size);
        for (side, key) in size.iter_mut().zip(["video-width", "video-height"]) {
            let typed = chosen(property::number(ui, &tr!(key), *side, 2.0, SIDES));
            // H.264 stores colour for squares of two by two pixels.
            *side = typed.unwrap_or(*side).next_multiple_of(2);
        }
        let rate = property::number(ui, &tr!("video-rate"), *frames_per_second, 0.2, FRAME_RATES);
        *frames_per_second = chosen(rate).unwrap_or(*frames_per_second);
    }
}

/// Says how to get FFmpeg.
pub(super) fn explain(context: &Context, error: &FfmpegError) -> Outcome<()> {
    modal(context, "export video", WIDTH, |ui| {
        theme::set_accent(ui.style_mut(), ACCENT);
        title_ui(ui, &tr!("video-title"));
        ui.add(Label::new(error.to_string()).selectable(true));
        buttons_ui(ui, [(tr!("close"), Outcome::Cancelled)])
    })
}
