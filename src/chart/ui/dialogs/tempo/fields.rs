//! The rows in which a timing is chosen and adjusted.

use egui::{Button, Ui};

use super::BPM_RANGE;
use crate::audio::tempo::{Detection, Timing};
use crate::chart::editing::{ChartState, timing};
use crate::chart::model::Chart;
use crate::document::Action;
use crate::tr;
use crate::widgets::property;

const FIELD_WIDTH: f32 = 88.0;

/// The result and its runners-up, any of which a click tries out.
pub(super) fn readings_ui(ui: &mut Ui, detection: &Detection, tried: &mut Timing) {
    if detection.runners_up.is_empty() {
        return;
    }
    let label = |reading: &Timing| {
        let bpm = reading.sections()[0].bpm.to_string();
        match (reading.sections(), detection.timing.sections()) {
            (sections @ [_, _, ..], _) => {
                tr!("chart-tempo-reading-sections", count = sections.len())
            }
            (_, [_, _, ..]) => tr!("chart-tempo-reading-throughout", bpm = bpm),
            (these, best) if these == best && *reading != detection.timing => {
                tr!("chart-tempo-reading-off-beat", bpm = bpm)
            }
            _ => tr!("chart-tempo-reading", bpm = bpm),
        }
    };
    property::row(ui, &tr!("chart-tempo-readings"), |ui, _| {
        ui.horizontal_wrapped(|ui| {
            for reading in std::iter::once(&detection.timing).chain(&detection.runners_up) {
                let button = ui.add(Button::new(label(reading)).selected(reading == tried));
                if button
                    .on_hover_text(tr!("chart-tempo-reading-help"))
                    .clicked()
                {
                    tried.clone_from(reading);
                }
            }
        });
    });
}

/// A button for each section, which moves the playhead into it.
pub(super) fn sections_ui(ui: &mut Ui, state: &mut ChartState, tried: &Timing) {
    if tried.sections().len() < 2 {
        return;
    }
    let current = tried.section_at(state.player.transport.position());
    property::row(ui, &tr!("chart-tempo-sections"), |ui, _| {
        ui.horizontal_wrapped(|ui| {
            for (index, (section, start)) in tried.sections().iter().zip(tried.starts()).enumerate()
            {
                let label = tr!(
                    "chart-tempo-section",
                    bpm = section.bpm.to_string(),
                    beat = section.beat.to_string()
                );
                let button = ui.add(Button::new(label).selected(index == current));
                if button
                    .on_hover_text(tr!("chart-tempo-section-help"))
                    .clicked()
                {
                    // A hair inside, as rounding could leave the very start in the section before.
                    state.player.transport.seek(start.max(0.0) + 1e-6);
                }
            }
        });
    });
}

pub(super) fn bpm_ui(ui: &mut Ui, tried: &mut Timing, section: usize) {
    let bpm = tried.sections()[section].bpm;
    property::row(ui, &tr!("chart-bpm"), |ui, label| {
        let field = property::number_field(ui, label, FIELD_WIDTH, bpm, 0.01, BPM_RANGE);
        if let Some(bpm) = value_of(field) {
            tried.set_bpm(section, bpm);
        }
        for (key, factor) in [("chart-tempo-half", 0.5), ("chart-tempo-double", 2.0)] {
            let is_possible = BPM_RANGE.contains(&(bpm * factor));
            if ui.add_enabled(is_possible, Button::new(tr!(key))).clicked() {
                tried.scale(section, factor);
            }
        }
    });
}

pub(super) fn offset_ui(ui: &mut Ui, chart: &Chart, tried: &mut Timing) {
    property::row(ui, &tr!("chart-offset"), |ui, label| {
        let offset_ms = timing::offset_ms(chart, tried);
        let field = property::number_field(ui, label, FIELD_WIDTH, offset_ms, 0.5, -1e9..=1e9);
        if let Some(ms) = value_of(field) {
            tried.offset_seconds = ms.round() / 1000.0 + timing::added_seconds(chart);
        }
        for (key, beats) in [
            ("chart-downbeat-back", -1.0),
            ("chart-downbeat-half-back", -0.5),
            ("chart-downbeat-half-on", 0.5),
            ("chart-downbeat-on", 1.0),
        ] {
            let button = ui.button(tr!(key));
            if button.on_hover_text(tr!("chart-downbeat-help")).clicked() {
                tried.shift(beats);
            }
        }
    });
}

fn value_of(action: Option<Action<f64>>) -> Option<f64> {
    match action {
        Some(Action::Apply(value) | Action::Preview(value)) => Some(value),
        _ => None,
    }
}
