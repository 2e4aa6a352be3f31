//! The settings dialog, and putting the settings into effect.

mod charts;
mod code;
mod general;
mod presets;
mod shortcuts;

use egui::{Context, Key, ThemePreference};

pub use self::charts::PathSetting;
use self::general::GeneralPage;
use self::shortcuts::ShortcutSheet;
use super::kept_file::KeptFile;
use super::panels::bottom::page_button_ui;
use super::tab::Services;
use crate::commands::CommandState;
use crate::i18n::Language;
use crate::settings::{Environment, Settings, ThemeChoice};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal};
use crate::widgets::{code_editor, shortcut};

/// What the dialog's margins, tabs and buttons take of the window's height.
const SURROUND_HEIGHT: f32 = 150.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    General,
    Code,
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

    /// Each change takes effect at once. It makes way for another dialog to pick a path.
    pub fn show(
        &mut self,
        context: &Context,
        settings: &mut Settings,
        services: &mut Services,
    ) -> Outcome<PathSetting> {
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
                    (Page::Code, "settings-code"),
                    (Page::Shortcuts, "settings-shortcuts"),
                ] {
                    if page_button_ui(ui, &tr!(title), self.page == page) {
                        *self = Self::at(page);
                    }
                }
            });
            let mut asked = None;
            ui.allocate_ui(size, |ui| {
                ui.set_min_size(size);
                match self.page {
                    Page::General => asked = self.general.ui(ui, settings, services),
                    Page::Code => asked = code::ui(ui, settings),
                    Page::Shortcuts => self.shortcuts.ui(ui, &mut settings.shortcuts),
                }
            });
            // The Enter that ends a number is used up here, or it would press the Close button.
            if had_focus && !ui.egui_wants_keyboard_input() {
                is_pressed(ui, Key::Enter);
            }
            let closing = buttons_ui(ui, [(tr!("close"), Outcome::Cancelled)]);
            asked.map_or(closing, Outcome::Chosen)
        })
    }
}

crate::commands! {
    pub enum AppearanceCommand {
        [
            DarkTheme = ("theme-dark", [], ICON_DARK_MODE),
            LightTheme = ("theme-light", [], ICON_LIGHT_MODE),
            SystemTheme = ("theme-system", [], ICON_CONTRAST),
        ],
        [
            ScaleUp = ("scale-up", ["Ctrl+Plus", "Ctrl+Equals"], ICON_TEXT_INCREASE),
            ScaleDown = ("scale-down", ["Ctrl+Minus"], ICON_TEXT_DECREASE),
            ResetScale = ("scale-reset", ["Ctrl+0"]),
        ],
    }
}

impl AppearanceCommand {
    pub fn state(self, settings: &Settings) -> CommandState {
        match self {
            Self::DarkTheme => CommandState::Toggle(settings.theme == ThemeChoice::Dark),
            Self::LightTheme => CommandState::Toggle(settings.theme == ThemeChoice::Light),
            Self::SystemTheme => CommandState::Toggle(settings.theme == ThemeChoice::System),
            Self::ScaleUp | Self::ScaleDown | Self::ResetScale => CommandState::Enabled,
        }
    }
}

/// The settings, and the file that they are kept in.
pub struct Preferences {
    settings: Settings,
    file: KeptFile<Settings>,
}

impl Preferences {
    /// Also makes the chosen language the current one.
    pub fn load(services: &mut Services) -> Self {
        let (file, settings) = KeptFile::load(services);
        let preferences = Self { settings, file };
        preferences.language(&services.environment).make_current();
        preferences
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    pub(crate) fn read_again(&mut self) {
        self.file.read_again(&mut self.settings);
    }

    pub fn keep(&mut self, services: &mut Services) {
        self.file.keep(&self.settings, services);
    }

    pub fn flush(&mut self) {
        self.file.flush(&self.settings);
    }

    pub fn run(&mut self, command: AppearanceCommand) {
        let settings = &mut self.settings;
        match command {
            AppearanceCommand::DarkTheme => settings.theme = ThemeChoice::Dark,
            AppearanceCommand::LightTheme => settings.theme = ThemeChoice::Light,
            AppearanceCommand::SystemTheme => settings.theme = ThemeChoice::System,
            AppearanceCommand::ScaleUp => settings.change_scale(1),
            AppearanceCommand::ScaleDown => settings.change_scale(-1),
            AppearanceCommand::ResetScale => settings.scale_steps = 0,
        }
    }

    /// Puts the settings into effect. Returns whether that has changed the language.
    pub fn apply(&self, context: &Context, environment: &mut Environment) -> bool {
        context.set_theme(match self.settings.theme {
            ThemeChoice::System => ThemePreference::System,
            ThemeChoice::Dark => ThemePreference::Dark,
            ThemeChoice::Light => ThemePreference::Light,
        });
        context.set_zoom_factor(self.settings.scale());
        shortcut::set_rebindings(context, &self.settings.shortcuts);
        code_editor::apply_settings(context, self.settings.code);
        environment
            .external_editor
            .clone_from(&self.settings.external_editor);
        environment.sound.clone_from(&self.settings.sound);
        environment.ffmpeg.clone_from(&self.settings.ffmpeg);
        environment
            .resource_pack
            .clone_from(&self.settings.resource_pack);
        let language = self.language(environment);
        let is_new = language != Language::current();
        if is_new {
            language.make_current();
        }
        is_new
    }

    fn language(&self, environment: &Environment) -> Language {
        self.settings
            .chosen_language()
            .unwrap_or(environment.system_language)
    }
}
