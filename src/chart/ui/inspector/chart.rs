//! The chart's song, offset, tempos and credits.

use std::collections::BTreeSet;

use egui::{Button, Ui, vec2};

use super::fields::{beat_field, file_field};
use super::form::{Form, changed};
use super::phira::milliseconds;
use crate::chart::edit::Edit;
use crate::chart::editing::ChartState;
use crate::chart::model::{Beat, Meta, Tempo};
use crate::chart::ui::commands::{FileCommand, SongCommand, StateCommand};
use crate::commands::CommandState;
use crate::document::Action;
use crate::document::json::Origin;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property::{self, number, text, width_before_button};
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons};

/// The numbers that RPE has written since charts had layers and controls.
const RPE_VERSIONS: [i32; 7] = [113, 123, 130, 140, 150, 160, 170];

pub(crate) fn page_ui(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    let meta = &state.chart().meta;
    let mut form = Form::<Meta>::new(ui);
    form.field(
        "chart-song",
        |ui, label| file_field(ui, host, label, &meta.song, FileCommand::ChooseSong),
        |meta, path| meta.song = path,
    );
    form.field(
        "chart-offset",
        |ui, label| number(ui, label, meta.offset_ms, 1.0, -1e9..=1e9),
        |meta, ms| meta.offset_ms = ms.round(),
    );
    change_meta(state, form);
    if state.chart().phira.offset_seconds != 0.0 {
        let total = milliseconds(state.chart().offset_seconds()).to_string();
        let added = milliseconds(state.chart().phira.offset_seconds).to_string();
        property::read_only(
            ui,
            &tr!("chart-played-offset"),
            &tr!("chart-played-offset-value", total = total, added = added),
        );
    }
    ui.horizontal_wrapped(|ui| {
        for command in [SongCommand::DetectTempo, SongCommand::TapTempo] {
            let button = Button::new(command.command().label());
            if ui
                .add_enabled(command.state(state).is_enabled(), button)
                .clicked()
            {
                host.run(command);
            }
        }
    });
    tempos_ui(ui, state);
    credits_ui(ui, state, host);
}

fn credits_ui(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    controls::section_heading(ui, &tr!("chart-credits"));
    let meta = &state.chart().meta;
    let mut form = Form::<Meta>::new(ui);
    form.field(
        "chart-name",
        |ui, label| text(ui, label, &meta.name),
        |meta, name| meta.name = name,
    );
    form.field(
        "chart-level",
        |ui, label| text(ui, label, &meta.level),
        |meta, level| meta.level = level,
    );
    form.field(
        "chart-composer",
        |ui, label| text(ui, label, &meta.composer),
        |meta, name| meta.composer = name,
    );
    form.field(
        "chart-charter",
        |ui, label| text(ui, label, &meta.charter),
        |meta, name| meta.charter = name,
    );
    form.field(
        "chart-illustrator",
        |ui, label| text(ui, label, &meta.illustrator),
        |meta, name| meta.illustrator = name,
    );
    form.field(
        "chart-background",
        |ui, label| {
            file_field(
                ui,
                host,
                label,
                &meta.background,
                FileCommand::ChooseBackground,
            )
        },
        |meta, path| meta.background = path,
    );
    form.field(
        "chart-meta-id",
        |ui, label| text(ui, label, &meta.id),
        |meta, id| meta.id = id,
    );
    let song_seconds = state
        .player
        .transport
        .song()
        .map(|song| song.duration_seconds());
    form.field(
        "chart-meta-length",
        |ui, label| length_field(ui, label, meta.duration_seconds, song_seconds),
        |meta, seconds| meta.duration_seconds = Some(seconds),
    );
    form.field(
        "chart-version",
        |ui, label| version_field(ui, label, meta.rpe_version),
        |meta, version| meta.rpe_version = version,
    );
    change_meta(state, form);
}

fn change_meta(state: &mut ChartState, form: Form<Meta>) {
    if let Some((label, action)) = form.asked {
        state.perform(
            label,
            action.map(|change| Edit::Meta(changed(&state.chart().meta, &change).into())),
        );
    }
}

fn tempos_ui(ui: &mut Ui, state: &mut ChartState) {
    controls::section_heading(ui, &tr!("chart-tempos"));
    let tempos = &state.chart().tempos;
    let mut asked = None;
    for (index, tempo) in tempos.iter().enumerate() {
        if !ui.is_rect_visible(egui::Rect::from_min_size(
            ui.cursor().min,
            vec2(1.0, ROW_HEIGHT),
        )) {
            ui.allocate_space(vec2(1.0, ROW_HEIGHT));
            continue;
        }
        let row = |ui: &mut Ui| {
            ui.horizontal(|ui| tempo_row(ui, tempo, tempos.len() > 1))
                .inner
        };
        if let Some(action) = ui.push_id(tempo.origin.id, row).inner {
            asked = Some(action.map(|tempo| {
                let mut tempos = tempos.clone();
                tempos.splice(index..=index, tempo);
                tempos
            }));
        }
    }
    let beat = state.chart_beat_at_playhead();
    let start_time = if tempos.is_empty() { Beat::ZERO } else { beat };
    let is_free = tempos.iter().all(|tempo| tempo.start_time != start_time);
    let button = ui.add_enabled(is_free, Button::new(tr!("chart-add-tempo")));
    if button
        .on_disabled_hover_text(tr!("chart-tempo-taken"))
        .clicked()
    {
        let bpm = tempos
            .iter()
            .rfind(|tempo| tempo.start_time < start_time)
            .map_or(120.0, |tempo| tempo.bpm);
        asked = Some(Action::Apply(
            [
                tempos,
                &[Tempo {
                    origin: Origin::fresh(),
                    start_time,
                    bpm,
                }][..],
            ]
            .concat(),
        ));
    }
    if let Some(action) = asked {
        state.perform(tr!("chart-step-tempos"), action.map(Edit::tempos));
    }
}

fn length_field(
    ui: &mut Ui,
    label: &str,
    seconds: Option<f64>,
    song_seconds: Option<f64>,
) -> Option<Action<f64>> {
    property::row(ui, label, |ui, label| {
        let typed = property::number_field(
            ui,
            label,
            width_before_button(ui),
            seconds.unwrap_or(0.0),
            0.1,
            0.0..,
        );
        let better = song_seconds
            .map(|exact| (exact * 1000.0).round() / 1000.0)
            .filter(|song| seconds != Some(*song));
        let name = tr!("chart-meta-take-length");
        let state = CommandState::enabled_if(better.is_some());
        let is_taken =
            controls::icon_button(ui, icons::ICON_MUSIC_NOTE.codepoint, &name, state).clicked();
        typed.or(better.filter(|_| is_taken).map(Action::Apply))
    })
}

fn version_field(ui: &mut Ui, label: &str, version: Option<i32>) -> Option<Action<Option<i32>>> {
    let options: BTreeSet<Option<i32>> = RPE_VERSIONS
        .into_iter()
        .map(Some)
        .chain([version])
        .collect();
    let name = |version: &Option<i32>| {
        version.map_or_else(|| tr!("chart-none"), |version| version.to_string())
    };
    property::choice(ui, label, &version, options, name)
}

/// Gives what the entry should become; `None` deletes it.
fn tempo_row(ui: &mut Ui, tempo: &Tempo, can_delete: bool) -> Option<Action<Option<Tempo>>> {
    let label = ui.weak(tr!("chart-beat")).id;
    let beat = ui
        .allocate_ui(vec2(72.0, ROW_HEIGHT), |ui| {
            beat_field(ui, label, tempo.start_time)
        })
        .inner;
    let label = ui.weak(tr!("chart-bpm")).id;
    let bpm = property::number_field(ui, label, width_before_button(ui), tempo.bpm, 0.1, 0.001..);
    let state = CommandState::enabled_if(can_delete);
    if controls::icon_button(
        ui,
        icons::ICON_CLOSE.codepoint,
        &tr!("chart-delete-tempo"),
        state,
    )
    .clicked()
    {
        return Some(Action::Apply(None));
    }
    let moved = beat.map(|start_time| {
        Action::Apply(Some(Tempo {
            start_time,
            ..*tempo
        }))
    });
    moved.or(bpm.map(|action| action.map(|bpm| Some(Tempo { bpm, ..*tempo }))))
}
