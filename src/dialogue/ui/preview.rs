//! The dialogue as the player reads it, with the state that it depends on.

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, Ui, vec2};

use super::{DialogueEditor, commands};
use crate::commands::CommandState;
use crate::dialogue::play::{Entry, Prompt};
use crate::document::Severity;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, RADIUS, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, property};

/// How much of what has been read stays in the panel.
const MAX_ENTRIES: usize = 40;

impl DialogueEditor {
    pub(super) fn player_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.outline.nodes.is_empty() {
            return controls::empty_state(ui, icons::ICON_FORUM.codepoint, &tr!("dialogue-nothing-to-play"));
        }
        let state_id = ui.scope_id().with("shows state");
        let mut shows_state = ui.data(|data| data.get_temp(state_id)).unwrap_or(false);
        let bar = Panel::top("player bar").frame(Frame::new().inner_margin(4)).resizable(false);
        bar.show_separator_line(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                controls::command_buttons(ui, host, self, &[&commands::RESTART, &commands::STEP_BACK]);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (icon, state) = (icons::ICON_TUNE.codepoint, CommandState::Toggle(shows_state));
                    shows_state ^= controls::icon_button(ui, icon, &tr!("dialogue-play-state"), state).clicked();
                    if let Some(placed) = self.scene.node.and_then(|node| self.board.card(node)) {
                        let place = RichText::new(tr!("dialogue-play-place", name = &placed.card.node.name));
                        ui.add(Label::new(place.color(Theme::of(ui).text_weak)).truncate());
                    }
                });
            });
        });
        ui.data_mut(|data| data.insert_temp(state_id, shows_state));
        let area = ScrollArea::vertical().id_salt(shows_state).auto_shrink(false).stick_to_bottom(!shows_state);
        area.show(ui, |ui| {
            Frame::new().inner_margin(Margin { top: 0, ..Margin::same(8) }).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                if shows_state {
                    self.state_ui(ui);
                } else {
                    self.log_ui(ui);
                    self.prompt_ui(ui, host);
                }
            });
        });
    }

    fn log_ui(&self, ui: &mut Ui) {
        let (theme, log) = (Theme::of(ui), &self.scene.log);
        let latest = log.iter().rposition(|entry| !matches!(entry, Entry::Ran(_)));
        for (index, entry) in log.iter().enumerate().skip(log.len().saturating_sub(MAX_ENTRIES)) {
            match entry {
                Entry::Page(text) if Some(index) == latest => {
                    let frame = Frame::new().fill(theme.raised).stroke((1.0, theme.border_strong));
                    frame.corner_radius(RADIUS).inner_margin(8).show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        ui.label(RichText::new(text).size(14.0).color(theme.text_strong));
                    });
                }
                Entry::Page(text) => drop(ui.label(RichText::new(text).color(theme.text_weak))),
                Entry::Chosen(text) => drop(ui.label(RichText::new(format!("› {text}")).color(theme::accent(ui)))),
                Entry::Ran(name) => {
                    ui.label(RichText::new(tr!("dialogue-play-ran", name = name)).small().color(theme.text_weak));
                }
            }
        }
    }

    fn prompt_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let theme = Theme::of(ui);
        let fault = |ui: &mut Ui, message: String| {
            ui.label(RichText::new(message).color(theme.severity(Severity::Error).1));
        };
        match self.scene.prompt.clone() {
            Prompt::Continue => {
                if controls::primary_button(ui, &commands::CONTINUE.label()).clicked() {
                    host.run(&commands::CONTINUE);
                }
            }
            Prompt::Choose(offers) => {
                for offer in offers {
                    let button = Button::new((&offer.text, egui::Atom::grow())).wrap();
                    let button = button.min_size(vec2(ui.available_width(), ROW_HEIGHT));
                    if ui.add_enabled(offer.unmet.is_none(), button).clicked() {
                        self.play(|playthrough, scene| playthrough.choose(scene, &offer));
                        ui.request_repaint();
                    }
                    if let Some(condition) = &offer.unmet {
                        let reason = tr!("dialogue-play-unmet", condition = condition);
                        ui.label(RichText::new(reason).small().color(theme.text_weak));
                    }
                }
            }
            Prompt::Finished => drop(ui.label(RichText::new(tr!("dialogue-play-finished")).color(theme.text_weak))),
            Prompt::MissingNode(name) => fault(ui, tr!("dialogue-missing-node", name = name)),
            Prompt::Loop(name) => fault(ui, tr!("dialogue-play-loop", name = name)),
        }
    }

    fn state_ui(&mut self, ui: &mut Ui) {
        if self.scene.variables.is_empty() && self.scene.open_tests.is_empty() {
            ui.label(RichText::new(tr!("dialogue-play-no-state")).color(Theme::of(ui).text_weak));
        }
        for test in &self.scene.open_tests | &self.playthrough.true_tests {
            let mut is_true = self.playthrough.true_tests.contains(&test);
            if ui.checkbox(&mut is_true, &test).changed() {
                self.play(|playthrough, _| {
                    if !playthrough.true_tests.remove(&test) {
                        playthrough.true_tests.insert(test);
                    }
                });
            }
        }
        for (name, value) in &self.scene.variables {
            property::read_only(ui, name, &value.to_string());
        }
    }
}
