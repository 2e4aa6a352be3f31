//! The settings that Phira reads from a chart's info file.

use egui::{Label, RichText, Ui};

use super::form::{Form, changed};
use crate::chart::edit::Edit;
use crate::chart::editing::ChartState;
use crate::chart::model::{Chart, PhiraSettings};
use crate::document::Action;
use crate::tr;
use crate::widgets::property::{self, Lines, number, toggle};
use crate::widgets::{controls, typed};

/// How long Phira's menu plays a song whose preview has no end.
const DEFAULT_PREVIEW_SECONDS: f64 = 15.0;
const COMMON_ASPECT_RATIOS: [[f64; 2]; 5] = [
    [4.0, 3.0],
    [3.0, 2.0],
    [16.0, 10.0],
    [16.0, 9.0],
    [21.0, 9.0],
];

pub(crate) fn page_ui(ui: &mut Ui, state: &mut ChartState) {
    played_chart_ui(ui, state);
    let chart = state.chart();
    let found = &chart.surroundings.found;
    let obstacle = match (&found.info_problem, &found.played_instead) {
        (Some(problem), _) => Some(problem.message.clone()),
        (None, Some(other)) if found.is_unrelated => {
            Some(tr!("chart-settings-of-another", chart = other))
        }
        _ => None,
    };
    if let Some(obstacle) = &obstacle {
        remark(ui, obstacle);
    }
    let asked = ui.add_enabled_ui(obstacle.is_none(), |ui| {
        let mut form = Form::new(ui);
        listing_fields(&mut form, chart);
        picture_fields(&mut form, &chart.phira);
        rule_fields(&mut form, &chart.phira);
        form.asked
    });
    if let Some((label, action)) = asked.inner {
        state.perform(
            label,
            action.map(|change| Edit::Phira(changed(&state.chart().phira, &change).into())),
        );
    }
    remark(ui, &tr!("chart-settings-home"));
}

fn played_chart_ui(ui: &mut Ui, state: &mut ChartState) {
    let Some(package) = state
        .chart()
        .package
        .as_ref()
        .filter(|_| state.chart().may_share_files())
    else {
        return;
    };
    let open = state.chart().surroundings.name.clone();
    property::read_only(ui, &tr!("chart-played-chart"), package.played_chart());
    if package.played_chart() != open && ui.button(tr!("chart-play-this-chart")).clicked() {
        state.perform(
            tr!("chart-play-this-chart"),
            Action::Apply(Edit::PlayedChart(Some(open))),
        );
    }
}

fn remark(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).weak().small()).wrap());
}

/// What Phira's menu shows and plays.
fn listing_fields(form: &mut Form<PhiraSettings>, chart: &Chart) {
    let settings = &chart.phira;
    let of_level = PhiraSettings::difficulty_in(&chart.meta.level);
    let difficulty = settings
        .difficulty
        .or(of_level)
        .unwrap_or(PhiraSettings::DEFAULT_DIFFICULTY);
    form.field(
        "chart-difficulty",
        |ui, label| number(ui, label, difficulty, 0.1, 0.0..=99.0),
        |settings, difficulty| settings.difficulty = Some(difficulty),
    );
    if let Some(of_level) = of_level.filter(|of_level| *of_level != difficulty) {
        remark(
            form.ui,
            &tr!("chart-difficulty-of-level", difficulty = of_level),
        );
    }
    form.field(
        "chart-preview-start",
        |ui, label| number(ui, label, settings.preview_start_seconds, 0.1, 0.0..),
        |settings, seconds| {
            settings.preview_start_seconds = seconds;
            settings.preview_end_seconds =
                settings.preview_end_seconds.filter(|end| *end > seconds);
        },
    );
    let end = settings
        .preview_end_seconds
        .unwrap_or(settings.preview_start_seconds + DEFAULT_PREVIEW_SECONDS);
    form.field(
        "chart-preview-end",
        |ui, label| number(ui, label, end, 0.1, settings.preview_start_seconds + 1.0..),
        |settings, seconds| settings.preview_end_seconds = Some(seconds),
    );
    form.field(
        "chart-tags",
        |ui, label| tags_field(ui, label, &settings.tags),
        |settings, tags| settings.tags = tags,
    );
    form.field(
        "chart-intro",
        |ui, label| paragraph(ui, label, &settings.intro),
        |settings, text| settings.intro = text,
    );
    form.field(
        "chart-tip",
        |ui, label| paragraph(ui, label, settings.tip.as_deref().unwrap_or_default()),
        |settings, text| settings.tip = Some(text).filter(|text| !text.is_empty()),
    );
}

fn picture_fields(form: &mut Form<PhiraSettings>, settings: &PhiraSettings) {
    controls::section_heading(form.ui, &tr!("chart-picture-settings"));
    form.field(
        "chart-aspect-ratio",
        |ui, label| aspect_ratio_field(ui, label, settings.aspect_ratio),
        |settings, ratio| settings.aspect_ratio = ratio,
    );
    form.field(
        "chart-force-aspect-ratio",
        |ui, label| toggle(ui, label, settings.forces_aspect_ratio),
        |settings, is_on| settings.forces_aspect_ratio = is_on,
    );
    form.field(
        "chart-background-dim",
        |ui, label| number(ui, label, settings.background_dim, 0.01, 0.0..=1.0),
        |settings, dim| settings.background_dim = dim,
    );
    form.field(
        "chart-line-length",
        |ui, label| number(ui, label, settings.line_length, 0.05, 0.0..=100.0),
        |settings, length| settings.line_length = length,
    );
}

fn rule_fields(form: &mut Form<PhiraSettings>, settings: &PhiraSettings) {
    controls::section_heading(form.ui, &tr!("chart-play-settings"));
    form.field(
        "chart-info-offset",
        |ui, label| {
            number(
                ui,
                label,
                milliseconds(settings.offset_seconds),
                1.0,
                -1e9..=1e9,
            )
        },
        |settings, ms| settings.offset_seconds = ms.round() / 1000.0,
    );
    form.field(
        "chart-hold-partial-cover",
        |ui, label| toggle(ui, label, settings.covers_holds_by_tail),
        |settings, is_on| settings.covers_holds_by_tail = is_on,
    );
    form.field(
        "chart-note-uniform-scale",
        |ui, label| toggle(ui, label, settings.scales_notes_uniformly),
        |settings, is_on| settings.scales_notes_uniformly = is_on,
    );
    form.field(
        "chart-eases-speed",
        |ui, label| toggle(ui, label, settings.eases_speed != Some(false)),
        |settings, is_on| settings.eases_speed = Some(is_on),
    );
}

/// Rounded to a thousandth, so that 0.07 s does not show as 70.00000000000001.
pub(super) fn milliseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e3
}

fn paragraph(ui: &mut Ui, label: &str, text: &str) -> Option<Action<String>> {
    property::row(ui, label, |ui, label| {
        let (response, action) =
            property::text_field(ui, ui.scope_id().with("text"), text, Lines::Few);
        response.labelled_by(label);
        action
    })
}

fn tags_field(ui: &mut Ui, label: &str, tags: &[String]) -> Option<Action<Vec<String>>> {
    let typed = property::row(ui, label, |ui, label| {
        let id = ui.scope_id().with("entry");
        let (response, typed) = property::entry_field(ui, id, &tags.join(", "));
        response
            .labelled_by(label)
            .on_hover_text(tr!("chart-tags-help"));
        typed
    })?;
    let tags = typed
        .split([',', '，', '、'])
        .map(str::trim)
        .filter(|tag| !tag.is_empty());
    Some(Action::Apply(tags.map(str::to_owned).collect()))
}

/// Takes a ratio such as `16:9`, or a number.
fn aspect_ratio_field(ui: &mut Ui, label: &str, ratio: f64) -> Option<Action<f64>> {
    let common = COMMON_ASPECT_RATIOS
        .into_iter()
        .find(|[width, height]| (width / height - ratio).abs() < 1e-3);
    let text = common.map_or(ratio.to_string(), |[width, height]| {
        format!("{width}:{height}")
    });
    property::row(ui, label, |ui, label| {
        let help = tr!("chart-aspect-ratio-help");
        let id = ui.scope_id().with("entry");
        let (response, ratio) = property::parsed_field(ui, id, &text, |text| {
            let ratio = typed::number(&text.replace(':', "/")).ok();
            ratio
                .filter(|ratio| (0.1..=10.0).contains(ratio))
                .ok_or_else(|| help.clone())
        });
        response.labelled_by(label).on_hover_text(help);
        ratio.map(Action::Apply)
    })
}
