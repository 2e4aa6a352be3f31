//! A timeline as a track of runs and waits, whose ends can be dragged, above the list of its steps.

use egui::{Align2, CursorIcon, Rect, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{Form, button, cell, room, unseen_label};
use crate::dialogue::model::outline::{DefinitionKind, TimelineStep};
use crate::tr;
use crate::widgets::theme::{Hue, RADIUS, Theme};
use crate::widgets::{controls, icons, property};

/// So that a step that takes no time can still be seen and held.
const LEAST_WIDTH: f32 = 12.0;
const STEP_SECONDS: f64 = 0.05;

impl Form<'_> {
    fn seconds_of(&self, step: &TimelineStep) -> f64 {
        match step {
            TimelineStep::Wait { seconds } => *seconds,
            TimelineStep::Run(run) if run.ignores_duration => 0.0,
            TimelineStep::Run(run) => self
                .names
                .events
                .get(&*run.name)
                .and_then(|event| event.duration_seconds)
                .unwrap_or_default(),
        }
    }

    /// A run lasts as long as its event, so that is what changes.
    fn set_seconds(&mut self, step: &mut TimelineStep, new: f64) {
        let (run, outline) = match step {
            TimelineStep::Wait { seconds } => {
                *seconds = new;
                return;
            }
            TimelineStep::Run(run) => (run, self.names.outline),
        };
        run.ignores_duration = false;
        let event = outline.definitions.iter().rfind(|definition| {
            definition.name == run.name && matches!(definition.kind, DefinitionKind::Event(_))
        });
        if let Some(DefinitionKind::Event(event)) = event
            .and_then(|event| self.draft.revision.definition_mut(outline, event.id))
            .map(|copy| &mut copy.kind)
        {
            event.duration_seconds = Some(new);
        }
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui, steps: &mut Vec<TimelineStep>) {
        self.timeline_track(ui, steps);
        let mut moved = None;
        let mut index = 0;
        self.list(ui, steps, |form, ui, step| {
            ui.horizontal_top(|ui| {
                let mut seconds = form.seconds_of(step);
                cell(ui, room(ui, 1) - 136.0, |ui| match step {
                    TimelineStep::Wait { .. } => {
                        ui.horizontal(|ui| ui.label(tr!("dialogue-form-wait")));
                    }
                    TimelineStep::Run(run) => {
                        form.run_target(
                            ui,
                            unseen_label(ui, &tr!("dialogue-kind-event")),
                            run,
                            false,
                        );
                        form.loose_arguments(ui, &mut run.arguments);
                    }
                });
                cell(ui, 72.0, |ui| {
                    if let TimelineStep::Run(run) = step {
                        let now = ui.checkbox(&mut run.ignores_duration, tr!("dialogue-form-now"));
                        if now.on_hover_text(tr!("dialogue-form-now-hint")).changed() {
                            form.changed();
                        }
                    }
                });
                if cell(ui, room(ui, 1), |ui| {
                    form.number(
                        ui,
                        unseen_label(ui, &tr!("dialogue-form-seconds")),
                        &mut seconds,
                        0.01,
                    )
                }) {
                    form.set_seconds(step, seconds.max(0.0));
                }
                if index > 0 && button(ui, icons::ICON_ARROW_UPWARD, "dialogue-form-earlier") {
                    moved = Some(index);
                }
            });
            index += 1;
        });
        if let Some(index) = moved {
            steps.swap(index - 1, index);
            self.changed();
        }
        ui.horizontal(|ui| {
            if self.add_button(ui, "dialogue-form-add-run") {
                steps.push(TimelineStep::Run(self.draft.any_run(false)));
            }
            if self.add_button(ui, "dialogue-form-add-wait") {
                steps.push(TimelineStep::Wait { seconds: 1.0 });
            }
        });
    }

    fn timeline_track(&mut self, ui: &mut Ui, steps: &mut [TimelineStep]) {
        let theme = Theme::of(ui);
        let total = steps.iter().map(|step| self.seconds_of(step)).sum::<f64>();
        let (rect, track) =
            ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
        ui.painter().rect_filled(rect, RADIUS, theme.canvas);
        // The scale and the starting value hold still during a drag, or the end would run away from
        // the pointer.
        let held: Option<(f32, f64)> = ui
            .data(|data| data.get_temp(track.id))
            .filter(|_| ui.input(|input| input.pointer.any_down()));
        let fitting = (rect.width() - 8.0 - LEAST_WIDTH * steps.len() as f32).max(1.0)
            / (total * 1.25).max(2.0) as f32;
        let scale = held.map_or(fitting, |(scale, _)| scale);
        let mut left = rect.left() + 4.0;
        let mut begins = 0.0;
        if held.is_none() {
            ui.data_mut(|data| data.remove::<(f32, f64)>(track.id));
        }
        for (index, step) in steps.iter_mut().enumerate() {
            let seconds = self.seconds_of(step).max(0.0);
            let right = left + LEAST_WIDTH + seconds as f32 * scale;
            let block = Rect::from_min_max(
                pos2(left, rect.top() + 4.0),
                pos2(right - 1.0, rect.top() + 28.0),
            )
            .intersect(rect);
            let (name, colour) = match step {
                TimelineStep::Wait { .. } => (tr!("dialogue-form-wait"), theme.text_weak),
                TimelineStep::Run(run) => (run.name.clone(), theme.hue(Hue::Pink)),
            };
            ui.painter()
                .rect_filled(block, RADIUS, colour.gamma_multiply(0.3));
            if block.width() > 32.0 {
                controls::paint_truncated(
                    ui,
                    block.shrink2(vec2(6.0, 0.0)),
                    Align2::LEFT_CENTER,
                    &name,
                    theme.text_strong,
                );
                let time = RichText::new(tr!("dialogue-seconds", seconds = format!("{begins:.2}")))
                    .small();
                controls::paint_truncated(
                    ui,
                    block.translate(vec2(0.0, 20.0)),
                    Align2::LEFT_CENTER,
                    time,
                    theme.text_weak,
                );
            }
            let grip = Rect::from_center_size(block.right_center(), vec2(10.0, block.height()));
            let end = ui
                .interact(grip, track.id.with(index), Sense::DRAG)
                .on_hover_cursor(CursorIcon::ResizeHorizontal);
            end.widget_info(|| {
                WidgetInfo::labeled(
                    Role::Slider,
                    true,
                    tr!("dialogue-form-step-end", number = index + 1),
                )
            });
            let is_hot = end.hovered() || end.dragged();
            ui.painter().vline(
                block.right() - 2.0,
                block.y_range().shrink(4.0),
                (2.0, if is_hot { theme.text_strong } else { colour }),
            );
            let dragged_to = end
                .total_drag_delta()
                .filter(|_| end.dragged())
                .map(|delta| {
                    let at_start = held.map_or(seconds, |(_, seconds)| seconds);
                    ui.data_mut(|data| data.insert_temp(track.id, (scale, at_start)));
                    (((at_start + f64::from(delta.x / scale)) / STEP_SECONDS).round()
                        / STEP_SECONDS.recip())
                    .max(0.0)
                });
            let mut new = seconds;
            if self.take(
                property::drag_action(ui, &end, dragged_to.filter(|to| *to != seconds)),
                &mut new,
            ) {
                self.set_seconds(step, new);
            }
            left = right;
            begins += seconds;
        }
    }
}
