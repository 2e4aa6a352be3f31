use egui::{Button, DragValue, RichText, Ui};

use super::ChartEditor;
use super::commands::{DELETE, FRAME};
use super::event_commands::ADD_EVENT;
use crate::tr;
use crate::widgets::controls::{self, command_buttons, toolbar_separator};
use crate::widgets::editor::Host;

impl ChartEditor {
    pub(super) fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::toolbar(ui, |ui| {
            self.transport_ui(ui, host);
            toolbar_separator(ui);
            self.layer_buttons(ui);
            toolbar_separator(ui);
            let label = ui.weak(tr!("chart-grid")).id;
            let division = DragValue::new(&mut self.division).range(1..=192).speed(0.1).prefix("1/");
            ui.add(division).labelled_by(label).on_hover_text(tr!("chart-grid-help"));
            toolbar_separator(ui);
            command_buttons(ui, host, self, &[&ADD_EVENT, &DELETE, &FRAME]);
        });
    }

    fn layer_buttons(&mut self, ui: &mut Ui) {
        ui.weak(tr!("chart-layer"));
        // A file may hold any number of layers; the bar shows the first few and the current one.
        let layers = (0..self.layer_count().min(8)).chain(self.lane.layer().filter(|layer| *layer >= 8));
        for layer in layers.map(Some).chain([None]) {
            let lists = self.played_line().into_iter().flat_map(|played| played.line.lists());
            let count: usize = lists.filter(|(lane, _)| lane.layer() == layer).map(|(_, list)| list.events.len()).sum();
            let is_current = layer == self.lane.layer();
            let text = RichText::new(layer.map_or_else(|| tr!("chart-extended"), |layer| (layer + 1).to_string()));
            let text = if count == 0 && !is_current { text.weak() } else { text };
            let button = ui.add(Button::selectable(is_current, text));
            if button.on_hover_text(tr!("chart-event-count", count = count)).clicked() {
                self.choose_layer(layer);
            }
        }
    }
}
