use egui::{Button, DragValue, RichText, Ui};

use super::commands::{ADD_EVENT, DELETE, FRAME, PLAY, TO_START};
use super::{ChartEditor, clock_text};
use crate::audio::Clock;
use crate::commands::{Command, CommandState};
use crate::tr;
use crate::widgets::controls::{self, command_buttons, toolbar_separator};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::Theme;

impl ChartEditor {
    pub(super) fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::toolbar(ui, |ui| {
            command_buttons(ui, host, self, &[&TO_START]);
            let icon = if self.player.transport.is_playing() { icons::ICON_PAUSE.codepoint } else { PLAY.icon };
            if controls::command_icon_button(ui, &Command { icon, ..PLAY }, CommandState::Enabled).clicked() {
                host.run(&PLAY);
            }
            ui.label(RichText::new(clock_text(self.player.seconds())).monospace());
            if let Clock::Silent(silence) = self.player.transport.clock() {
                let icon = controls::icon(icons::ICON_VOLUME_OFF.codepoint).color(Theme::of(ui).text_weak);
                ui.label(icon).on_hover_text(silence.message());
            }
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
