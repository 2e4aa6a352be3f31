//! The five curves that scale something about a note by its distance from the line.

use egui::{Align2, CollapsingHeader, FontId, Pos2, Sense, Stroke, Ui, pos2, vec2};

use super::easing;
use super::fields::number_columns;
use crate::chart::edit::Edit;
use crate::chart::model::{Control, ControlKey, Event, Line};
use crate::chart::playback::{ControlCurve, EASINGS, union};
use crate::document::Action;
use crate::document::json::Origin;
use crate::tr;
use crate::widgets::theme::{self, RADIUS, ROW_HEIGHT, SMALL_TEXT_SIZE, Theme};
use crate::widgets::{controls, icons, property};

/// The height of the screen, in chart units. The picture shows at least this much.
const SCREEN: f64 = 900.0;
/// Where RPE puts a key that stands for any distance.
const FAR: f64 = 9_999_999.0;

/// Gives a step's label with its action.
pub(super) fn controls_ui(ui: &mut Ui, line: &Line) -> Option<(String, Action<Edit>)> {
    controls::section_heading(ui, &tr!("chart-controls"));
    let mut asked = None;
    for control in Control::ALL {
        let (file_key, value_key) = control.keys();
        let stored = &line.controls[control as usize];
        let name = tr!(&format!("chart-control-{value_key}"));
        let is_used = stored.iter().any(|key| key.value != control.neutral());
        let title = if is_used {
            tr!("chart-control-used", name = &name)
        } else {
            name.clone()
        };
        let body = |ui: &mut Ui| {
            let mut keys = stored.clone();
            keys.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            picture(ui, control, &keys);
            keys_ui(ui, control, &keys)
        };
        if let Some(action) = CollapsingHeader::new(title)
            .id_salt(file_key)
            .show(ui, body)
            .body_returned
            .flatten()
        {
            let action = action.map(|keys| Edit::Control {
                line: line.id(),
                control,
                keys,
            });
            asked = Some((tr!("chart-step-change", field = name), action));
        }
    }
    asked
}

fn picture(ui: &mut Ui, control: Control, keys: &[ControlKey]) {
    let theme = Theme::of(ui);
    let curve = ControlCurve::new(control, keys);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
    let near = keys
        .iter()
        .map(|key| key.distance)
        .filter(|distance| distance.abs() < FAR / 100.0);
    let [left, right] = near
        .map(|distance| [distance; 2])
        .fold([0.0, SCREEN], union);
    let samples: Vec<[f64; 2]> = (0..=96)
        .map(|step| left + (right - left) * f64::from(step) / 96.0)
        .map(|at| [at, curve.at(at)])
        .collect();
    let [low, high] = samples
        .iter()
        .map(|sample| [sample[1]; 2])
        .fold([0.0, 1.0], union);
    let plot = rect.shrink(8.0).with_max_y(rect.bottom() - 16.0);
    let point = |[distance, value]: [f64; 2]| -> Pos2 {
        let shares = [
            (distance - left) / (right - left),
            (high - value) / (high - low),
        ];
        let [x, y] = shares.map(|share| {
            if share.is_nan() {
                0.0
            } else {
                share.clamp(0.0, 1.0) as f32
            }
        });
        plot.lerp_inside(vec2(x, y))
    };
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, RADIUS, theme.canvas);
    painter.hline(
        plot.x_range(),
        point([0.0, control.neutral()]).y,
        (1.0, theme.grid_strong),
    );
    painter.line(
        samples.into_iter().map(point).collect(),
        Stroke::new(1.5, theme::accent(ui)),
    );
    for key in keys
        .iter()
        .filter(|key| (left..=right).contains(&key.distance))
        .take(96)
    {
        painter.circle_filled(point([key.distance, key.value]), 3.0, theme::accent(ui));
    }
    for (x, align, distance) in [
        (plot.left(), Align2::LEFT_BOTTOM, left),
        (plot.right(), Align2::RIGHT_BOTTOM, right),
    ] {
        let font = FontId::proportional(SMALL_TEXT_SIZE - 2.0);
        painter.text(
            pos2(x, rect.bottom() - 1.0),
            align,
            format!("{distance:.0}"),
            font,
            theme.text_weak,
        );
    }
}

fn keys_ui(ui: &mut Ui, control: Control, keys: &[ControlKey]) -> Option<Action<Vec<ControlKey>>> {
    let changed = |change: &dyn Fn(&mut Vec<ControlKey>)| {
        let mut keys = keys.to_vec();
        change(&mut keys);
        keys.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        keys
    };
    ui.spacing_mut().item_spacing.x = 4.0;
    let width = ((ui.available_width() - ROW_HEIGHT - 12.0) / 3.0)
        .floor()
        .max(24.0);
    let mut titles = Vec::new();
    ui.horizontal(|ui| {
        for key in [
            "chart-control-distance",
            "chart-control-value",
            "chart-control-easing",
        ] {
            titles.push(
                ui.add_sized(
                    [width, 16.0],
                    egui::Label::new(egui::RichText::new(tr!(key)).small().weak()),
                )
                .id,
            );
        }
    });
    let mut asked = None;
    let mut row = |ui: &mut Ui, index: usize| {
        let key = &keys[index];
        // A key stays between its neighbours, so that rows never change places under the pointer.
        let least = index
            .checked_sub(1)
            .map_or(-FAR, |before| keys[before].distance)
            .min(key.distance);
        let most = keys
            .get(index + 1)
            .map_or(FAR, |after| after.distance)
            .max(key.distance);
        for (column, (value, speed, range)) in [
            (key.distance, 2.0, least..=most),
            (key.value, 0.01, -1e6..=1e6),
        ]
        .into_iter()
        .enumerate()
        {
            let field =
                |ui: &mut Ui| number_columns(ui, titles[column], [(value, false)], speed, range);
            if let Some(action) = ui
                .push_id(column, |ui| {
                    ui.allocate_ui(vec2(width, ROW_HEIGHT), field).inner
                })
                .inner
            {
                asked = Some(action.map(|(_, number)| {
                    changed(&|keys| {
                        if column == 0 {
                            keys[index].distance = number;
                        } else {
                            keys[index].value = number;
                        }
                    })
                }));
            }
        }
        ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
            ui.spacing_mut().combo_width = width;
            let easings = 1..=EASINGS.len() as i32;
            let name = |number: &i32| easing::name(*number);
            if let Some(action) = property::choice_field(ui, titles[2], &key.easing, easings, name)
            {
                asked = Some(action.map(|number| changed(&|keys| keys[index].easing = number)));
            }
        });
        if controls::icon_clicked(
            ui,
            icons::ICON_CLOSE.codepoint,
            &tr!("chart-control-remove"),
        ) {
            asked = Some(Action::Apply(changed(&|keys| _ = keys.remove(index))));
        }
    };
    egui::ScrollArea::vertical()
        .max_height(240.0)
        .min_scrolled_height(240.0)
        .show_rows(ui, ROW_HEIGHT, keys.len(), |ui, rows| {
            for index in rows {
                ui.push_id(index, |ui| ui.horizontal(|ui| row(ui, index)));
            }
        });
    if ui.button(tr!("chart-control-add")).clicked() {
        let key = |distance| ControlKey {
            origin: Origin::fresh(),
            distance,
            easing: Event::LINEAR,
            value: (ControlCurve::new(control, keys).at(distance) * 1000.0).round() / 1000.0,
        };
        let last_near = keys
            .iter()
            .map(|key| key.distance)
            .filter(|distance| *distance < FAR / 100.0)
            .fold(0.0, f64::max);
        // Players need a key at either end.
        let ends = [0.0, FAR].into_iter().filter(|_| keys.is_empty());
        let added: Vec<ControlKey> = ends.chain([last_near + SCREEN / 4.0]).map(key).collect();
        asked = Some(Action::Apply(changed(&|keys| keys.extend(added.clone()))));
    }
    asked
}
