//! The fields that open beside an event in its lane, to type its end value and its easing number.

use std::collections::HashMap;

use egui::{Align, Frame, Id, Key, Label, Layout, Pos2, Rect, RichText, Sense, TextEdit, Ui};
use egui::{UiBuilder, vec2};

use super::orientation::Orientation;
use crate::chart::editing::events::{number_for, set_easing};
use crate::chart::editing::together::at_distance;
use crate::chart::editing::{Change, ChartState};
use crate::chart::model::{Event, Lane, Value};
use crate::chart::playback::{EASINGS, easing_index};
use crate::document::{Action, ObjectId, Severity};
use crate::tr;
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};
use crate::widgets::{property, shortcut, typed};

const LABEL_WIDTH: f32 = 76.0;
const FIELD_WIDTH: f32 = 96.0;
const MARGIN: i8 = 6;
const ROW_GAP: f32 = 4.0;
/// From the event's end to the fields, in points.
const DISTANCE: f32 = 12.0;

/// What a field sets.
enum Target {
    /// The end value in this lane, which is of the same kind as this one.
    End(Lane, Value),
    Easing,
}

enum Typed {
    End(Lane, Value),
    Easing(i32),
}

struct Field {
    target: Target,
    label: String,
    text: String,
    /// A field that still holds this changes nothing.
    first_text: String,
}

impl Field {
    fn new(target: Target, label: String, text: String) -> Self {
        Self {
            target,
            label,
            first_text: text.clone(),
            text,
        }
    }

    /// `None` if the text is as it was.
    fn read(&self) -> Option<Result<Typed, String>> {
        (self.text != self.first_text).then(|| match &self.target {
            Target::End(lane, like) => Ok(Typed::End(*lane, read_value(&self.text, *lane, like)?)),
            Target::Easing => typed::number(&self.text)
                .ok()
                .filter(|number| number.fract() == 0.0)
                .filter(|number| (1.0..=EASINGS.len() as f64).contains(number))
                .map(|number| Typed::Easing(number as i32))
                .ok_or_else(|| tr!("chart-entry-bad-easing", last = EASINGS.len())),
        })
    }
}

fn spell(value: &Value) -> String {
    match value {
        Value::Number(number) => typed::spell_number(*number),
        Value::Colour([red, green, blue]) => format!("{red} {green} {blue}"),
        Value::Text(text) => text.to_string(),
        Value::Vector(numbers) => {
            Vec::from_iter(numbers.iter().copied().map(typed::spell_number)).join(" ")
        }
    }
}

fn read_value(text: &str, lane: Lane, like: &Value) -> Result<Value, String> {
    match like {
        Value::Number(_) => Ok(number_for(
            lane.property,
            typed::number(text)?.clamp(-1e15, 1e15),
        )),
        Value::Colour(_) => {
            let levels = read_numbers(text, 3)?;
            Ok(Value::Colour([0, 1, 2].map(|channel| {
                levels[channel].clamp(0.0, 255.0).round() as i32
            })))
        }
        Value::Vector(like) => {
            let typed = Value::Vector(read_numbers(text, like.len())?.into());
            let as_kept = lane
                .uniform()
                .map(|uniform| uniform.kind.value(typed.channels()));
            Ok(as_kept.unwrap_or(typed))
        }
        Value::Text(_) => Ok(Value::Text(text.to_owned().into())),
    }
}

fn read_numbers(text: &str, count: usize) -> Result<Vec<f64>, String> {
    let text = typed::fold_width(text);
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<f64> = words.map(typed::number).collect::<Result<_, _>>()?;
    if numbers.len() == count {
        Ok(numbers)
    } else {
        Err(tr!("chart-entry-bad-count", count = count))
    }
}

/// What is typed is previewed on the selected events, and is one undo step once the fields close.
pub(crate) struct Entry {
    fields: Vec<Field>,
    /// The event that the fields stand beside, as it was when they opened, and its lane.
    pub event: Event,
    pub lane: Lane,
    /// The matches on other lines end this far from what is typed, so that a fan stays a fan.
    distances: HashMap<ObjectId, f64>,
    /// Names the undo step that has just added the event, which the typing then joins.
    run: Option<u64>,
    /// Where the fields were last drawn. `None` until they have been.
    rect: Option<Rect>,
}

impl Entry {
    /// For the selected events of the current lane and, in a path, their twins. `None` if there are
    /// none.
    pub(crate) fn of_selection(state: &ChartState) -> Option<Self> {
        let first_in = |lane: Lane| {
            let mut selected = state.objects().events(state.chart());
            selected.find_map(|(_, other, event)| (other == lane).then_some(event))
        };
        let event = first_in(state.lane)?.clone();
        let mut fields = Vec::new();
        for lane in state.lane_options.lanes_with(state.lane) {
            if let Some(event) = first_in(lane) {
                let label = tr!("chart-entry-end", property = lane.property.label());
                let target = Target::End(lane, event.end.clone());
                fields.push(Field::new(target, label, spell(&event.end)));
            }
        }
        let easing = if event.details().bezier == 0 {
            (easing_index(event.easing) + 1).to_string()
        } else {
            tr!("chart-bezier")
        };
        fields.push(Field::new(
            Target::Easing,
            tr!("chart-entry-easing"),
            easing,
        ));
        Some(Self {
            fields,
            event,
            lane: state.lane,
            distances: state.end_distances(),
            run: None,
            rect: None,
        })
    }

    /// For the event that the undo step named by `run` has just added and selected.
    pub(crate) fn of_new_event(state: &ChartState, run: u64) -> Option<Self> {
        Some(Self {
            run: Some(run),
            ..Self::of_selection(state)?
        })
    }

    /// Keeps what was typed.
    pub(crate) fn close(self, state: &mut ChartState) {
        state.finish_drag_in_run(self.run);
    }

    /// Whether a button has gone down elsewhere, which closes the fields.
    pub(crate) fn is_left(&self, ui: &Ui) -> bool {
        let pressed_at = ui.input(|input| {
            let pointer = &input.pointer;
            pointer.interact_pos().filter(|_| pointer.any_pressed())
        });
        (self.rect.zip(pressed_at)).is_some_and(|(rect, pressed_at)| !rect.contains(pressed_at))
    }

    /// Draws the fields near `end`, the end of the event, and within `room`. Returns whether they
    /// stay open.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        end: Pos2,
        orientation: Orientation,
        room: Rect,
    ) -> bool {
        let first_id = ui.scope_id().with("event entry");
        if self.rect.is_none() {
            // The click that opened the fields would take the focus from them again.
            if ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
                ui.request_repaint();
                return true;
            }
            ui.memory_mut(|memory| memory.request_focus(first_id.with(0_usize)));
        }
        let is_fresh = self.rect.is_none();
        let rect = *self
            .rect
            .get_or_insert(place(self.fields.len(), end, orientation, room));
        // This keeps clicks between the fields from the lanes below.
        ui.interact(rect, first_id, Sense::CLICK | Sense::DRAG);
        let layout = Layout::top_down(Align::Min);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
        ui.spacing_mut().item_spacing = vec2(0.0, ROW_GAP);
        let frame = Frame::popup(ui.style())
            .inner_margin(MARGIN)
            .stroke((1.0, theme::accent(&ui)));
        let mut is_changed = false;
        let mut has_focus = false;
        frame.show(&mut ui, |ui| {
            for (index, field) in self.fields.iter_mut().enumerate() {
                let id = first_id.with(index);
                let response = field_ui(ui, id, field, is_fresh);
                is_changed |= response.changed();
                let is_entered =
                    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                let refusal = field.read().and_then(Result::err).filter(|_| is_entered);
                if refusal.is_some() {
                    response.request_focus();
                }
                property::show_refusal(ui, &response, refusal);
                has_focus |= ui.memory(|memory| memory.has_focus(id));
            }
        });
        if is_changed && !shortcut::is_composing(&ui) {
            self.preview(state);
        }
        // Tab takes the focus from one field a frame before it gives it to the next.
        has_focus || ui.input(|input| input.key_pressed(Key::Tab))
    }

    fn preview(&self, state: &mut ChartState) {
        let read = self.fields.iter().filter_map(Field::read);
        let typed: Vec<Typed> = read.filter_map(Result::ok).collect();
        if typed.is_empty() {
            return state.rewind_drag();
        }
        let distances = self.distances.clone();
        let change = Change::events(move |lane, event| {
            for typed in &typed {
                match typed {
                    Typed::End(of, value) if *of == lane => {
                        let apart = distances
                            .get(&event.origin.id)
                            .map(|distance| at_distance(value.number(), *distance));
                        event.end = apart
                            .filter(|end| end.is_finite())
                            .map_or_else(|| value.clone(), Value::Number);
                    }
                    Typed::End(..) => {}
                    Typed::Easing(number) => set_easing(event, *number),
                }
            }
        });
        state.change_selected(tr!("chart-step-type-event"), Action::Preview(change));
    }
}

/// After the event's end, where the fields do not hide it, as far as `room` allows.
fn place(field_count: usize, end: Pos2, orientation: Orientation, room: Rect) -> Rect {
    let border = 2.0 * f32::from(MARGIN) + 2.0;
    let height = field_count as f32 * (ROW_HEIGHT + ROW_GAP) - ROW_GAP;
    let size = vec2(LABEL_WIDTH + FIELD_WIDTH + border, height + border);
    let corner = match orientation {
        Orientation::Rightward => end + vec2(DISTANCE, DISTANCE),
        Orientation::Upward => end + vec2(DISTANCE, -DISTANCE - size.y),
    };
    Rect::from_min_size(corner.min(room.max - size).max(room.min).round(), size)
}

fn field_ui(ui: &mut Ui, id: Id, field: &mut Field, is_fresh: bool) -> egui::Response {
    let theme = Theme::of(ui);
    let row = |ui: &mut Ui| {
        let size = vec2(LABEL_WIDTH, ROW_HEIGHT);
        let name = Label::new(RichText::new(&field.label).color(theme.text_weak)).truncate();
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(name).id
        });
        if is_fresh || !ui.memory(|memory| memory.has_focus(id)) {
            property::select_all(ui, id, &field.text);
        }
        let is_wrong = matches!(field.read(), Some(Err(_)));
        let edit = TextEdit::singleline(&mut field.text)
            .id(id)
            .margin(vec2(8.0, 4.0))
            .text_color_opt(is_wrong.then(|| theme.severity_colour(Severity::Warning)));
        let response = ui.add_sized(vec2(FIELD_WIDTH, ROW_HEIGHT), edit);
        if response.gained_focus() && field.text == field.first_text {
            property::select_all(ui, id, &field.text);
        }
        response.labelled_by(label.inner)
    };
    ui.horizontal(row).inner
}
