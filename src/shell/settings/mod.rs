//! The settings dialog, and putting the settings into effect.

mod general;
mod shortcuts;

use egui::{Context, Key, ThemePreference};

use self::general::GeneralPage;
use self::shortcuts::ShortcutSheet;
use super::App;
use super::panels::bottom::page_button_ui;
use super::tab::{Content, Services};
use crate::i18n::Language;
use crate::settings::{Settings, ThemeChoice};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal};
use crate::widgets::shortcut;

/// What the dialog's margins, tabs and buttons take of the window's height.
const SURROUND_HEIGHT: f32 = 150.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    General,
    Shortcuts,
}

pub struct SettingsDialog {
    page: Page,
    general: GeneralPage,
    shortcuts: ShortcutSheet,
}

impl SettingsDialog {
    pub fn at(page: Page) -> Self {
        Self {
            page,
            general: GeneralPage::default(),
            shortcuts: ShortcutSheet::default(),
        }
    }

    /// Each change takes effect at once.
    pub fn show(
        &mut self,
        context: &Context,
        settings: &mut Settings,
        services: &Services,
    ) -> Outcome<()> {
        let room = context.content_rect().size();
        let size = egui::vec2(
            (room.x - 64.0).min(620.0),
            (room.y - SURROUND_HEIGHT).min(440.0),
        );
        self.shortcuts.listen(context, &mut settings.shortcuts);
        let had_focus = context.egui_wants_keyboard_input();
        modal(context, "settings", size.x, |ui| {
            ui.horizontal(|ui| {
                for (page, title) in [
                    (Page::General, "settings-general"),
                    (Page::Shortcuts, "settings-shortcuts"),
                ] {
                    if page_button_ui(ui, &tr!(title), self.page == page) {
                        *self = Self::at(page);
                    }
                }
            });
            ui.allocate_ui(size, |ui| {
                ui.set_min_size(size);
                match self.page {
                    Page::General => self.general.ui(ui, settings, services),
                    Page::Shortcuts => self.shortcuts.ui(ui, &mut settings.shortcuts),
                }
            });
            // The Enter that ends a number is not for the Close button.
            (had_focus && !ui.egui_wants_keyboard_input()).then(|| is_pressed(ui, Key::Enter));
            buttons_ui(ui, [(tr!("close"), Outcome::Cancelled)])
        })
    }
}

impl App {
    pub(super) fn apply_settings(&mut self, context: &Context) {
        context.set_theme(match self.settings.theme {
            ThemeChoice::System => ThemePreference::System,
            ThemeChoice::Dark => ThemePreference::Dark,
            ThemeChoice::Light => ThemePreference::Light,
        });
        context.set_zoom_factor(self.settings.scale());
        shortcut::set_rebindings(context, &self.settings.shortcuts);
        let environment = &mut self.workspace.services.environment;
        environment.sound.clone_from(&self.settings.sound);
        let language = self
            .settings
            .chosen_language()
            .unwrap_or(environment.system_language);
        if language != Language::current() {
            language.make_current();
            // It holds the project's problems, in the old language.
            self.project.index = None;
            self.project.examined = None;
            for tab in self
                .workspace
                .tabs
                .values_mut()
                .filter(|tab| matches!(tab.content, Content::Welcome))
            {
                tab.title = tr!("welcome");
            }
            context.request_repaint();
        }
    }
}
