//! Cues as markers on the characters of their text, and a row of fields for each.

use egui::text::{CCursor, LayoutJob};
use egui::{
    CursorIcon, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::picker::Picker;
use super::{Form, cell, more, room, unseen_label};
use crate::dialogue::model::condition::Call;
use crate::dialogue::model::outline::Cue;
use crate::dialogue::model::wording::Wording;
use crate::tr;
use crate::widgets::property;
use crate::widgets::theme::{Hue, RADIUS, Theme};

const LINE_HEIGHT: f32 = 28.0;
const PADDING: f32 = 8.0;
/// The finest step of a dragged cue, in characters.
const FRACTION: f64 = 0.1;

/// Where on the screen each whole index of a text is: the top of the gap before that character.
struct Track {
    gaps: Vec<Pos2>,
}

/// What the menu beside a cue offers.
#[derive(Clone, Copy)]
enum CueChange {
    AddAction,
    RemoveAction,
    AddParameter,
    FixedIndex,
    VariableIndex,
    Remove,
}

impl Track {
    fn point(&self, index: f64) -> Pos2 {
        let at = |index: f64| self.gaps[(index as usize).min(self.gaps.len() - 1)];
        let from = at(index);
        let to = at(index + 1.0);
        if from.y == to.y {
            from.lerp(to, index.fract() as f32)
        } else {
            from + vec2(6.0 * index.fract() as f32, 0.0)
        }
    }

    fn index_near(&self, pointer: Pos2, is_fractional: bool) -> f64 {
        let distance = |index: &f64| {
            let away = self.point(*index) + vec2(0.0, LINE_HEIGHT / 3.0) - pointer;
            // A point on a nearer line always wins, however far along that line it is.
            away.x.abs() + 1000.0 * (away.y / LINE_HEIGHT).round().abs()
        };
        let nearest = |all: &mut dyn Iterator<Item = f64>| {
            all.min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .unwrap_or_default()
        };
        let whole = nearest(&mut (0..self.gaps.len()).map(|index| index as f64));
        let mut close =
            (-9..=9).map(|step| ((whole / FRACTION).round() + f64::from(step)) / FRACTION.recip());
        if is_fractional {
            nearest(&mut close).clamp(0.0, (self.gaps.len() - 1) as f64)
        } else {
            whole
        }
    }
}

impl Form<'_> {
    pub(super) fn add_cue(&mut self, cues: &mut Vec<Cue>, index: f64) {
        cues.push(self.draft.any_cue(index));
        self.changed();
    }

    /// `can_name` says whether a cue here may be a named event.
    pub(super) fn cues(
        &mut self,
        ui: &mut Ui,
        wording: &Wording,
        cues: &mut Vec<Cue>,
        can_name: bool,
    ) {
        self.track(ui, wording, cues);
        let count = cues.len();
        let mut removed = None;
        for (index, cue) in cues.iter_mut().enumerate() {
            let is_removed = ui
                .push_id(index, |ui| {
                    self.cue(ui, cue, can_name && self.is_source, count == 1)
                })
                .inner;
            if is_removed {
                removed = Some(index);
            }
        }
        if let Some(index) = removed {
            cues.remove(index);
        }
        if self.add_button(ui, "dialogue-form-add-cue") {
            self.add_cue(cues, 0.0);
        }
        self.draft.make_sayable(cues);
    }

    fn track(&mut self, ui: &mut Ui, wording: &Wording, cues: &mut Vec<Cue>) {
        let theme = Theme::of(ui);
        let width = ui.available_width();
        let mut job = LayoutJob::simple(
            wording.typed(),
            FontId::proportional(14.0),
            theme.text,
            width - 2.0 * PADDING,
        );
        for section in &mut job.sections {
            section.format.line_height = Some(LINE_HEIGHT);
        }
        let galley = ui.painter().layout_job(job);
        let (rect, response) = ui.allocate_exact_size(
            vec2(width, galley.size().y.max(LINE_HEIGHT) + 10.0),
            Sense::CLICK,
        );
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Canvas, true, tr!("dialogue-form-cue-track"))
        });
        let origin = rect.min + vec2(PADDING, 12.0);
        let place = |index: usize| {
            origin
                + galley
                    .pos_from_cursor(CCursor {
                        prefer_next_row: true,
                        ..CCursor::new(index)
                    })
                    .min
                    .to_vec2()
        };
        let track = Track {
            gaps: wording.cue_places().into_iter().map(place).collect(),
        };
        ui.painter().rect_filled(rect, RADIUS, theme.canvas);
        ui.painter().galley(origin, galley, theme.text);

        let is_fractional = ui.input(|input| input.modifiers.shift);
        for (number, cue) in cues
            .iter_mut()
            .enumerate()
            .filter(|(_, cue)| cue.index_variable.is_none())
        {
            let (index, _) = self.names.resolve(cue);
            let top = track.point(index);
            let is_past = index > (track.gaps.len() - 1) as f64;
            let grip = Rect::from_min_max(top - vec2(6.0, 10.0), top + vec2(6.0, 16.0));
            let marker = ui
                .interact(grip, response.id.with(("cue", number)), Sense::DRAG)
                .on_hover_cursor(CursorIcon::ResizeHorizontal);
            marker.widget_info(|| {
                WidgetInfo::labeled(
                    Role::Slider,
                    true,
                    tr!("dialogue-form-marker", number = number + 1),
                )
            });
            let is_hot = marker.hovered() || marker.dragged();
            let colour = if is_hot {
                theme.text_strong
            } else {
                theme.hue(if is_past { Hue::Red } else { Hue::Pink })
            };
            ui.painter().add(Shape::convex_polygon(
                vec![top + vec2(-5.0, -8.0), top + vec2(5.0, -8.0), top],
                colour,
                Stroke::NONE,
            ));
            ui.painter()
                .line_segment([top, pos2(top.x, top.y + 16.0)], (1.0, colour));
            let dragged_to = marker
                .interact_pointer_pos()
                .filter(|_| marker.dragged())
                .map(|at| track.index_near(at, is_fractional));
            self.take(
                property::drag_action(ui, &marker, dragged_to.filter(|to| *to != index).map(Some)),
                &mut cue.index,
            );
            marker.on_hover_text(tr!("dialogue-form-marker-hint", cue = cue.to_string()));
        }
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.double_clicked())
        {
            self.add_cue(cues, track.index_near(pointer, is_fractional));
        }
        response.on_hover_text(tr!("dialogue-form-track-hint"));
    }

    /// Returns whether it is to be removed.
    fn cue(&mut self, ui: &mut Ui, cue: &mut Cue, can_name: bool, is_alone: bool) -> bool {
        let row = |ui: &mut Ui| {
            let width = if cue.index_variable.is_some() {
                96.0
            } else {
                52.0
            };
            cell(ui, width, |ui| self.cue_index(ui, cue));
            cell(ui, room(ui, 1), |ui| self.cue_actions(ui, cue, can_name));
            more(ui, &self.cue_changes(cue, is_alone))
        };
        let Some(change) = ui.horizontal_top(row).inner else {
            return false;
        };
        self.changed();
        match change {
            CueChange::AddAction => cue.actions.push(self.draft.any_action()),
            CueChange::RemoveAction => {
                cue.actions.pop();
            }
            CueChange::AddParameter => {
                if let Some(call) = cue.actions.last_mut() {
                    self.add_parameter(call);
                }
            }
            CueChange::FixedIndex => cue.index_variable = None,
            CueChange::VariableIndex => {
                cue.index_variable = Some(self.draft.any_variable("Number", "position"));
            }
            CueChange::Remove => return true,
        }
        false
    }

    fn cue_index(&mut self, ui: &mut Ui, cue: &mut Cue) {
        let label = unseen_label(ui, &tr!("dialogue-form-index"));
        let (mut index, _) = self.names.resolve(cue);
        if let Some(name) = &mut cue.index_variable {
            self.variable(ui, label, name, Some("Number"));
        } else if self.number(ui, label, &mut index, 0.05) {
            cue.index = Some(index);
        }
    }

    fn cue_changes(&self, cue: &Cue, is_alone: bool) -> Vec<(CueChange, &'static str)> {
        let is_event = cue.event.is_some();
        let mut offered = Vec::new();
        if !is_event {
            offered.push((CueChange::AddAction, "dialogue-form-add-action"));
        }
        if cue.actions.len() > 1 {
            offered.push((CueChange::RemoveAction, "dialogue-form-remove-action"));
        }
        if !is_event {
            offered.push((CueChange::AddParameter, "dialogue-form-add-parameter"));
        }
        // Source can give a variable index only to a named event that is the text's one cue.
        if !self.is_source || is_alone && is_event {
            offered.push(match cue.index_variable {
                Some(_) => (CueChange::FixedIndex, "dialogue-form-fixed-index"),
                None => (CueChange::VariableIndex, "dialogue-form-variable-index"),
            });
        }
        offered.push((CueChange::Remove, "dialogue-form-remove"));
        offered
    }

    fn cue_actions(&mut self, ui: &mut Ui, cue: &mut Cue, can_name: bool) {
        let first = cue
            .event
            .as_ref()
            .or(cue.actions.first())
            .map(|call| call.name.clone())
            .unwrap_or_default();
        let candidates = || {
            [
                self.draft.functions(|_| true),
                if can_name {
                    self.draft.events(false)
                } else {
                    Vec::new()
                },
            ]
            .concat()
        };
        match Picker::new(ui, unseen_label(ui, &tr!("dialogue-form-action")), &first)
            .creating()
            .show(ui, candidates)
        {
            Some(name) if can_name && self.names.events.contains_key(&*name) => {
                let index_variable = cue.index_variable.take();
                self.set(
                    cue,
                    Cue {
                        index_variable,
                        event: Some(Call {
                            name,
                            arguments: Vec::new(),
                        }),
                        ..Cue::default()
                    },
                );
            }
            Some(name) => {
                let (index, _) = self.names.resolve(cue);
                let call = self.draft.call_of(&name, None);
                let actions = [call]
                    .into_iter()
                    .chain(cue.actions.drain(..).skip(1))
                    .collect();
                let index_variable = cue.index_variable.take().filter(|_| !self.is_source);
                self.set(
                    cue,
                    Cue {
                        index: Some(index),
                        index_variable,
                        event: None,
                        actions,
                    },
                );
            }
            None => {}
        }
        for (number, call) in cue.actions.iter_mut().enumerate() {
            ui.push_id(number, |ui| match number {
                0 => self.arguments(ui, call),
                _ => self.action(ui, unseen_label(ui, &tr!("dialogue-form-action")), call),
            });
        }
    }
}
