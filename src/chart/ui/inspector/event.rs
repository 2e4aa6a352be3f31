use egui::Ui;

use super::{Form, beat_field, easing, numbers};
use crate::chart::model::{Beat, Event, Property, Value};
use crate::chart::ui::ChartEditor;
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::{controls, icons, property};

/// What a bezier starts as: an ease in and out.
const FIRST_BEZIER: [f64; 4] = [0.42, 0.0, 0.58, 1.0];

impl ChartEditor {
    /// Shows the first selected event. A change goes to all of them, so only what they can share is offered.
    pub(super) fn event_page(&mut self, ui: &mut Ui, host: &mut Host) {
        let Some((_, lane, event)) = self.selection.events(self.chart()).next() else {
            return controls::empty_state(ui, icons::ICON_TIMELINE.codepoint, &tr!("chart-no-event"));
        };
        let (count, property) = (self.selection.len(), lane.property);
        let heading = tr!("chart-event-heading", count = count, property = property.label());
        controls::section_heading(ui, &heading);
        let fields = |ui: &mut Ui| {
            let mut form = Form::new(ui);
            if count == 1 {
                time_fields(&mut form, host, event);
                form.field(
                    "chart-start-value",
                    |ui, label| value_field(ui, label, property, &event.start),
                    |event, value| event.start = value,
                );
                form.field(
                    "chart-end-value",
                    |ui, label| value_field(ui, label, property, &event.end),
                    |event, value| event.end = value,
                );
            }
            if property == Property::Speed && self.chart().meta.played_version() < 160 {
                form.ui.weak(tr!("chart-speed-is-linear"));
            } else {
                curve_fields(&mut form, property, event);
            }
            if property == Property::Text {
                form.field(
                    "chart-font",
                    |ui, label| property::text(ui, label, &event.details().font),
                    |event, font| event.change_details(|details| details.font = font),
                );
            }
            form.field(
                "chart-link-group",
                |ui, label| property::number(ui, label, event.link_group, 0.05, 0..),
                |event, group| event.link_group = group,
            );
            form.asked
        };
        // Text that is half typed belongs to this event, not to the next one selected.
        if let Some((label, action)) = ui.push_id(event.origin.id, fields).inner {
            let action = action.map(|change| self.selection.change_events(self.chart(), |_, event| change(event)));
            self.perform(label, action);
        }
    }
}

fn time_fields(form: &mut Form<Event>, host: &mut Host, event: &Event) {
    let mut field = |ui: &mut Ui, label: &str, beat: Beat, is_in_order: &dyn Fn(Beat) -> bool| {
        let beat = property::row(ui, label, |ui, label| beat_field(ui, host, label, beat))?;
        if !is_in_order(beat) {
            host.toast(Severity::Warning, tr!("chart-ends-before-start"));
        }
        is_in_order(beat).then_some(Action::Apply(beat))
    };
    form.field(
        "chart-start-beat",
        |ui, label| field(ui, label, event.start_time, &|start| start <= event.end_time),
        |event, beat| event.start_time = beat,
    );
    form.field(
        "chart-end-beat",
        |ui, label| field(ui, label, event.end_time, &|end| end >= event.start_time),
        |event, beat| event.end_time = beat,
    );
}

fn value_field(ui: &mut Ui, label: &str, property: Property, value: &Value) -> Option<Action<Value>> {
    let speed = match property {
        Property::Text => return Some(property::text(ui, label, value.text())?.map(|text| Value::Text(text.into()))),
        Property::Colour => return Some(colour_field(ui, label, value.colour())?.map(Value::Colour)),
        Property::ScaleX | Property::ScaleY | Property::Gif => 0.01,
        Property::Speed => 0.1,
        _ => 1.0,
    };
    let stored = |number: f64| Value::Number(if property == Property::Alpha { number.round() } else { number });
    Some(property::number(ui, label, value.number(), speed, ..)?.map(stored))
}

fn colour_field(ui: &mut Ui, label: &str, colour: [i32; 3]) -> Option<Action<[i32; 3]>> {
    property::row(ui, label, |ui, label| {
        let (width, mut asked) = (super::column_width(ui, 3), None);
        for channel in 0..3 {
            let with = |level| std::array::from_fn(|other| if other == channel { level } else { colour[other] });
            let action = property::number_field(ui, label, width, colour[channel], 1.0, 0..=255);
            asked = action.map(|action| action.map(with)).or(asked);
        }
        asked
    })
}

fn curve_fields(form: &mut Form<Event>, property: Property, event: &Event) {
    let details = event.details();
    let is_bezier = details.bezier != 0;
    let picker = |ui: &mut Ui, label: &str| {
        property::read_only(ui, label, &if is_bezier { tr!("chart-bezier") } else { easing::name(event.easing) });
        easing::picker(ui, (!is_bezier).then_some(event.easing)).map(Action::Apply)
    };
    form.field("chart-easing", picker, |event, number| {
        event.easing = number;
        event.change_details(|details| details.bezier = 0);
    });
    if property != Property::Speed {
        let set = |event: &mut Event, is_on: bool| {
            event.change_details(|details| {
                details.bezier = is_on.into();
                if is_on && details.bezier_points == [0.0; 4] {
                    details.bezier_points = FIRST_BEZIER;
                }
            });
        };
        form.field("chart-bezier", |ui, label| property::toggle(ui, label, is_bezier), set);
    }
    if !is_bezier {
        return form.field(
            "chart-cut",
            |ui, label| numbers(ui, label, details.cut, [0.0, 1.0]),
            |event, (side, point)| event.change_details(|details| details.cut[side] = point),
        );
    }
    for (key, x) in [("chart-first-handle", 0), ("chart-second-handle", 2)] {
        form.field(
            key,
            |ui, label| numbers(ui, label, [details.bezier_points[x], details.bezier_points[x + 1]], [-100.0, 100.0]),
            move |event, (axis, value)| {
                let value = if axis == 0 { value.clamp(0.0, 1.0) } else { value };
                event.change_details(|details| details.bezier_points[x + axis] = value);
            },
        );
    }
}
