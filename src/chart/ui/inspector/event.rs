//! The fields of the selected events.

use std::ops::RangeInclusive;

use egui::{Align2, Ui, vec2};

use super::easing;
use super::event_summary::{EventSummary, Mixed};
use super::fields::{checked_beat_field, number_columns, number_row, variable_field};
use super::form::{Form, Setter};
use super::path;
use crate::chart::editing::events::{round_changed_values, set_easing};
use crate::chart::editing::{Change, ChartState};
use crate::chart::model::{Beat, Event, Property, Rgb, Value};
use crate::chart::ui::commands::{EventCommand, buttons};
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property::{self, Lines, tick};
use crate::widgets::theme::Theme;
use crate::widgets::{controls, icons};

/// What a bezier starts as: an ease in and out.
const FIRST_BEZIER: [f64; 4] = [0.42, 0.0, 0.58, 1.0];
const ANY_NUMBER: RangeInclusive<f64> = -1e15..=1e15;

/// A change goes to every selected event.
pub(crate) fn page_ui(
    ui: &mut Ui,
    state: &mut ChartState,
    host: &mut Host,
    summary: Option<&EventSummary>,
) {
    let Some(summary) = summary else {
        return controls::empty_state(ui, icons::ICON_TIMELINE.codepoint, &tr!("chart-no-event"));
    };
    let &EventSummary {
        lane,
        count,
        mixed,
        has_speed,
        ..
    } = summary;
    let event = &state.event_as_dragged(lane, &summary.first);
    let property = lane.property;
    ui.horizontal(|ui| {
        controls::section_heading(
            ui,
            &tr!(
                "chart-event-heading",
                count = count,
                property = property.label()
            ),
        );
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &tool in EventCommand::TOOLS.iter().rev() {
                buttons(ui, state, host, &[tool]);
            }
        });
    });
    let mut asked_of_path = None;
    let fields = |ui: &mut Ui| {
        let mut form = Form::new(ui);
        let is_single = state.objects().count() - state.objects().note_count() == 1;
        if is_single || summary.twins.is_some() {
            time_fields(&mut form, event, mixed, state);
        }
        if let Some(twins) = &summary.twins {
            asked_of_path = path::points_ui(form.ui, twins, state);
        } else if !mixed.kind {
            value_fields(&mut form, property, event, mixed);
        }
        // `extra.json` has neither beziers nor link groups.
        let is_variable = lane.uniform().is_some();
        curve_fields(&mut form, event, mixed, !has_speed && !is_variable);
        if is_variable {
            return (form.asked, None);
        }
        if property == Property::Text && !mixed.kind {
            let font = |ui: &mut Ui, label: &str| {
                text_row(ui, label, &event.details().font, mixed.font, Lines::One)
            };
            form.field("chart-font", font, |event, font| {
                event.change_details(|details| details.font = font);
            });
        }
        let group = [(event.link_group.into(), mixed.link_group)];
        let group = number_row(
            form.ui,
            &tr!("chart-link-group"),
            group,
            0.0,
            0.0..=i32::MAX.into(),
        );
        if event.link_group != 0 && !mixed.link_group {
            form.ui.weak(tr!("chart-link-group-help"));
        }
        (form.asked, group)
    };
    // Text that is half typed belongs to this event, not to the next one selected.
    let (asked, group) = ui.push_id(event.origin.id, fields).inner;
    if let Some((label, action)) = asked {
        state.change_selected(label, action.map(change_with));
    } else if let Some((label, action)) = asked_of_path {
        state.change_selected(label, action);
    } else if let Some(Action::Apply((_, group))) = group {
        state.link_events(group as i32);
    }
}

/// A number that `set` changes is rounded as the event's own lane needs.
fn change_with(set: Setter<Event>) -> Change {
    Change::events(move |lane, event| {
        let before = event.clone();
        set(event);
        round_changed_values(lane.property, &before, event);
    })
}

/// Why `event` of `list` cannot run over `span`, if it cannot. An overlap that it already has is
/// no obstacle.
fn check_span(event: &Event, list: &[Event], span: [Beat; 2]) -> Result<(), String> {
    if span[1] < span[0] {
        return Err(tr!("chart-ends-before-start"));
    }
    let meets =
        |other: &Event, [start, end]: [Beat; 2]| other.start_time < end && start < other.end_time;
    let is_new_overlap = |other: &&Event| {
        other.origin.id != event.origin.id
            && meets(other, span)
            && !meets(other, [event.start_time, event.end_time])
    };
    match list.iter().find(is_new_overlap) {
        Some(other) => Err(tr!(
            "chart-would-overlap",
            start = other.start_time.to_string(),
            end = other.end_time.to_string()
        )),
        None => Ok(()),
    }
}

fn time_fields(form: &mut Form<Event>, event: &Event, mixed: Mixed, state: &ChartState) {
    let field = |ui: &mut Ui, label: &str, side: usize| {
        let shown = (!mixed.beats[side]).then_some([event.start_time, event.end_time][side]);
        // The matching events of lines that are edited together need the room too.
        let check = |beat| {
            let chart = state.chart();
            for (line, lane, event) in state.edited_objects().events(chart) {
                let mut span = [event.start_time, event.end_time];
                span[side] = beat;
                check_span(event, chart.events(line, lane), span)?;
            }
            Ok(())
        };
        property::row(ui, label, |ui, label| {
            checked_beat_field(ui, label, shown, check)
        })
        .map(Action::Apply)
    };
    form.field(
        "chart-start-beat",
        |ui, label| field(ui, label, 0),
        |event, beat| event.start_time = beat,
    );
    form.field(
        "chart-end-beat",
        |ui, label| field(ui, label, 1),
        |event, beat| event.end_time = beat,
    );
}

fn value_fields(form: &mut Form<Event>, property: Property, event: &Event, mixed: Mixed) {
    let speed = match property {
        Property::ScaleX | Property::ScaleY | Property::Gif => 0.01,
        Property::Variable(_) => 0.002,
        Property::Speed => 0.1,
        _ => 1.0,
    };
    for (side, (key, value)) in [
        ("chart-start-value", &event.start),
        ("chart-end-value", &event.end),
    ]
    .into_iter()
    .enumerate()
    {
        let is_mixed = mixed.values[side];
        let show = |ui: &mut Ui, label: &str| {
            Some(match value {
                Value::Text(text) => text_row(ui, label, text, is_mixed, Lines::Few)?
                    .map(|text| Value::Text(text.into())),
                Value::Colour(colour) => {
                    colour_row(ui, label, *colour, is_mixed)?.map(Value::Colour)
                }
                Value::Vector(_) => {
                    let Property::Variable(uniform) = property else {
                        return None;
                    };
                    property::row(ui, label, |ui, label| {
                        variable_field(ui, label, uniform, value, is_mixed)
                    })?
                }
                Value::Number(number) => {
                    number_row(ui, label, [(*number, is_mixed)], speed, ANY_NUMBER)?
                        .map(|(_, number)| Value::Number(number))
                }
            })
        };
        form.field(key, show, move |event, value| {
            *[&mut event.start, &mut event.end][side] = value;
        });
    }
}

fn curve_fields(form: &mut Form<Event>, event: &Event, mixed: Mixed, takes_bezier: bool) {
    let details = event.details();
    let is_bezier = details.bezier != 0 && !mixed.bezier;
    let current = (!is_bezier && !mixed.easing && !mixed.bezier).then_some(event.easing);
    let picker = |ui: &mut Ui, label: &str| {
        let unnumbered = || {
            tr!(if is_bezier {
                "chart-bezier"
            } else {
                "field-mixed"
            })
        };
        property::read_only(ui, label, &current.map_or_else(unnumbered, easing::name));
        easing::picker(ui, current).map(Action::Apply)
    };
    form.field("chart-easing", picker, set_easing);
    if takes_bezier {
        let toggle = |ui: &mut Ui, label: &str| {
            property::row(ui, label, |ui, label| {
                tick(ui, label, is_bezier, mixed.bezier)
            })
            .map(Action::Apply)
        };
        form.field("chart-bezier", toggle, |event, is_on| {
            event.change_details(|details| {
                details.bezier = is_on.into();
                if is_on && details.bezier_points == [0.0; 4] {
                    details.bezier_points = FIRST_BEZIER;
                }
            });
        });
    }
    if !is_bezier {
        return form.field(
            "chart-cut",
            |ui, label| {
                number_row(
                    ui,
                    label,
                    [0, 1].map(|side| (details.cut[side], mixed.cut[side])),
                    0.01,
                    0.0..=1.0,
                )
            },
            |event, (side, point)| event.change_details(|details| details.cut[side] = point),
        );
    }
    for (key, x) in [("chart-first-handle", 0), ("chart-second-handle", 2)] {
        let handle = [x, x + 1].map(|at| (details.bezier_points[at], mixed.points[at]));
        form.field(
            key,
            |ui, label| number_row(ui, label, handle, 0.01, -100.0..=100.0),
            move |event, (axis, value)| {
                let value = if axis == 0 {
                    value.clamp(0.0, 1.0)
                } else {
                    value
                };
                event.change_details(|details| details.bezier_points[x + axis] = value);
            },
        );
    }
}

fn text_row(
    ui: &mut Ui,
    label: &str,
    text: &str,
    is_mixed: bool,
    lines: Lines,
) -> Option<Action<String>> {
    property::row(ui, label, |ui, label| {
        let id = ui.scope_id().with("text");
        let shown = if is_mixed { "" } else { text };
        let (response, action) = if lines == Lines::One {
            let (response, entered) = property::entry_field(ui, id, shown);
            (response, entered.map(Action::Apply))
        } else {
            property::text_field(ui, id, shown, lines)
        };
        if is_mixed && !response.has_focus() {
            let inside = response.rect.shrink2(vec2(8.0, 0.0));
            controls::paint_truncated(
                ui,
                inside,
                Align2::LEFT_CENTER,
                tr!("field-mixed"),
                Theme::of(ui).text_weak,
            );
        }
        response.labelled_by(label);
        action
    })
}

fn colour_row(ui: &mut Ui, label: &str, colour: Rgb, is_mixed: bool) -> Option<Action<Rgb>> {
    property::row(ui, label, |ui, label| {
        let mut bytes = colour.map(|level| level.clamp(0, 255) as u8);
        let swatch = egui::color_picker::color_edit_button_srgb(ui, &mut bytes);
        // A run of picks is one undo step.
        let picked = swatch
            .changed()
            .then(|| Action::Merge(swatch.id.value(), bytes.map(i32::from)));
        let typed = number_columns(
            ui,
            label,
            colour.map(|level| (level.into(), is_mixed)),
            1.0,
            0.0..=255.0,
        );
        let with = |(channel, level): (usize, f64)| {
            std::array::from_fn(|other| {
                if other == channel {
                    level.round() as i32
                } else {
                    colour[other]
                }
            })
        };
        picked.or(typed.map(|action| action.map(with)))
    })
}
