use egui::{Button, DragValue, Frame, Margin, Panel, RichText, ScrollArea, Ui};

use super::arrange::{FLIP_SIDE, MIRROR};
use super::commands::{DELETE, FRAME, VIEWS};
use super::event_commands::ADD_EVENT;
use super::{ChartEditor, View};
use crate::tr;
use crate::widgets::controls::{self, command_buttons, toolbar_separator};
use crate::widgets::editor::Host;
use crate::widgets::shortcut;
use crate::widgets::theme::Theme;

/// A tab at least this wide starts with both views.
const ROOM_FOR_BOTH: f32 = 900.0;
const LEAST_PANE_WIDTH: f32 = 120.0;

/// The slim bar of one view's own tools.
pub(super) fn pane_bar(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(Theme::of(ui).panel)
        .inner_margin(Margin::symmetric(4, 0));
    Panel::top(name)
        .exact_size(28.0)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.horizontal_centered(content);
            });
        });
}

impl ChartEditor {
    pub(super) fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let first_view = if ui.available_width() >= ROOM_FOR_BOTH {
            View::Both
        } else {
            View::Curves
        };
        let current = *self.view.get_or_insert(first_view);
        controls::toolbar(ui, |ui| {
            self.transport_ui(ui, host);
            toolbar_separator(ui);
            for (command, view, key) in VIEWS {
                let tip = format!("{}  {}", command.label(), shortcut::text(ui, command));
                if ui
                    .add(Button::selectable(view == current, tr!(key)))
                    .on_hover_text(tip)
                    .clicked()
                {
                    host.run(command);
                }
            }
            toolbar_separator(ui);
            let label = ui.weak(tr!("chart-grid")).id;
            let division = DragValue::new(&mut self.division)
                .range(1..=192)
                .speed(0.1)
                .prefix("1/");
            ui.add(division)
                .labelled_by(label)
                .on_hover_text(tr!("chart-grid-help"));
            toolbar_separator(ui);
            command_buttons(ui, host, self, &[&MIRROR, &FLIP_SIDE, &DELETE, &FRAME]);
        });
    }

    pub(super) fn views_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.view == Some(View::Notes) {
            return self.notes_ui(ui, host);
        }
        if self.view == Some(View::Both) {
            let room = ui.available_width();
            let widths = LEAST_PANE_WIDTH..=(room - LEAST_PANE_WIDTH).max(LEAST_PANE_WIDTH);
            let pane = Panel::left("notes")
                .default_size((room * 0.42).max(216.0))
                .size_range(widths);
            pane.frame(Frame::new())
                .show(ui, |ui| self.notes_ui(ui, host));
        }
        pane_bar(ui, "curve tools", |ui| {
            ui.add_space(4.0);
            self.layer_buttons(ui);
            toolbar_separator(ui);
            command_buttons(ui, host, self, &[&ADD_EVENT]);
        });
        self.curves_ui(ui, host);
    }

    pub(super) fn show_curves(&mut self) {
        if self.view == Some(View::Notes) {
            self.view = Some(View::Both);
        }
    }

    fn layer_buttons(&mut self, ui: &mut Ui) {
        ui.weak(tr!("chart-layer"));
        // A file may hold any number of layers; the bar shows the first few and the current one.
        let layers =
            (0..self.layer_count().min(8)).chain(self.lane.layer().filter(|layer| *layer >= 8));
        for layer in layers.map(Some).chain([None]) {
            let lists = self
                .played_line()
                .into_iter()
                .flat_map(|played| played.line.lists());
            let count: usize = lists
                .filter(|(lane, _)| lane.layer() == layer)
                .map(|(_, list)| list.events.len())
                .sum();
            let is_current = layer == self.lane.layer();
            let text = RichText::new(
                layer.map_or_else(|| tr!("chart-extended"), |layer| (layer + 1).to_string()),
            );
            let text = if count == 0 && !is_current {
                text.weak()
            } else {
                text
            };
            let button = ui.add(Button::selectable(is_current, text));
            if button
                .on_hover_text(tr!("chart-event-count", count = count))
                .clicked()
            {
                self.choose_layer(layer);
            }
        }
    }
}
