//! Theme, size, language, sound, and what charts need.

use egui::{Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::charts::{ChartSection, PathSetting};
use crate::audio::{Clock, Device, KIT, Output, Transport};
use crate::document::Action;
use crate::document::job::Derived;
use crate::i18n::Language;
use crate::settings::{Settings, SoundSettings, ThemeChoice};
use crate::shell::tab::Services;
use crate::tr;
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};
use crate::widgets::{controls, property};

const SECONDS_BETWEEN_CLICKS: f64 = 1.0;
const FLASH_SECONDS: f64 = 0.1;

#[derive(Default)]
pub struct GeneralPage {
    /// Asking the system can take seconds.
    devices: Derived<Vec<Device>>,
    /// Clicks while the latency is being tried.
    metronome: Option<Transport>,
    charts: ChartSection,
}

pub(super) fn set<T>(place: &mut T, action: Option<Action<T>>) {
    if let Some(Action::Apply(value) | Action::Preview(value)) = action {
        *place = value;
    }
}

pub(super) fn advice_ui(ui: &mut Ui, advice: String) {
    property::row(ui, "", |ui, _| {
        ui.add(Label::new(RichText::new(advice).small().weak()).wrap())
    });
}

impl GeneralPage {
    /// Gives the path that the user wants to pick, if any.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        services: &mut Services,
    ) -> Option<PathSetting> {
        let page = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            controls::section_heading(ui, &tr!("settings-interface"));
            interface_ui(ui, settings, services.environment.system_language);
            controls::section_heading(ui, &tr!("settings-sound"));
            self.device_ui(ui, &mut settings.sound, services);
            self.latency_ui(ui, &mut settings.sound, services);
            controls::section_heading(ui, &tr!("settings-charts"));
            let asked = self.charts.ui(ui, settings, services);
            controls::reveal_focus(ui);
            asked
        });
        page.inner
    }

    fn device_ui(&mut self, ui: &mut Ui, sound: &mut SoundSettings, services: &Services) {
        let uses_device = services.environment.uses_sound_device;
        self.devices.update(0, &services.waker, || {
            move || {
                if uses_device {
                    Device::all()
                } else {
                    Vec::new()
                }
            }
        });
        let devices = self.devices.latest().and_then(Result::ok);
        let name = |id: &Option<String>| match (id, devices) {
            (None, _) => tr!("settings-default-device"),
            (Some(id), None) => id.clone(),
            (Some(id), Some(devices)) => match devices.iter().find(|device| device.id == *id) {
                Some(device) => device.name.clone(),
                None => tr!("settings-missing-device", device = id.as_str()),
            },
        };
        let ids = std::iter::once(None).chain(
            devices
                .into_iter()
                .flatten()
                .map(|device| Some(device.id.clone())),
        );
        let chosen = property::choice(ui, &tr!("settings-device"), &sound.device, ids, name);
        set(&mut sound.device, chosen);
    }

    fn latency_ui(&mut self, ui: &mut Ui, sound: &mut SoundSettings, services: &Services) {
        let now = ui.input(|input| input.time);
        let is_flashing = self.metronome.as_mut().is_some_and(|metronome| {
            metronome.follow_settings(sound);
            ui.request_repaint();
            metronome.update(now) < FLASH_SECONDS
        });
        property::row(ui, &tr!("settings-latency"), |ui, label| {
            let typed = property::number_field(
                ui,
                label,
                96.0,
                sound.latency_ms,
                1.0,
                SoundSettings::LATENCIES_MS,
            );
            set(&mut sound.latency_ms, typed);
            let key = if self.metronome.is_some() {
                "settings-stop-clicks"
            } else {
                "settings-play-clicks"
            };
            if ui.button(tr!(key)).clicked() && self.metronome.take().is_none() {
                let metronome = self
                    .metronome
                    .insert(Transport::new(Output::of(&services.environment)));
                metronome.set_song(Some(KIT.downbeat.clone()));
                metronome.set_loop(Some([0.0, SECONDS_BETWEEN_CLICKS]));
                metronome.play(now);
            }
            let (lamp, _) = ui.allocate_exact_size(vec2(ROW_HEIGHT, ROW_HEIGHT), Sense::hover());
            let colour = if is_flashing {
                theme::accent(ui)
            } else {
                Theme::of(ui).border_strong
            };
            ui.painter().circle_filled(lamp.center(), 8.0, colour);
        });
        match self.metronome.as_ref().map(Transport::clock) {
            Some(Clock::Silent(silence)) => advice_ui(ui, silence.message()),
            _ => advice_ui(ui, tr!("settings-latency-advice")),
        }
    }
}

fn interface_ui(ui: &mut Ui, settings: &mut Settings, system_language: Language) {
    // Each in its own words, for whoever cannot read the current one.
    let native_name = |language: Language| language.message("settings-language-name", None);
    let name = |language: &Option<Language>| {
        language.map_or_else(
            || {
                tr!(
                    "settings-system-language",
                    language = native_name(system_language)
                )
            },
            native_name,
        )
    };
    let languages = std::iter::once(None).chain(Language::ALL.map(Some));
    let chosen = property::choice(
        ui,
        &tr!("settings-language"),
        &settings.chosen_language(),
        languages,
        name,
    );
    set(
        &mut settings.language,
        chosen.map(|action| action.map(|chosen| chosen.map(|language| language.tag().to_owned()))),
    );
    if Language::current() != Language::English {
        advice_ui(ui, tr!("settings-model-made"));
    }

    let name = |theme: &ThemeChoice| match theme {
        ThemeChoice::System => tr!("settings-theme-system"),
        ThemeChoice::Dark => tr!("settings-theme-dark"),
        ThemeChoice::Light => tr!("settings-theme-light"),
    };
    let themes = [ThemeChoice::System, ThemeChoice::Dark, ThemeChoice::Light];
    let chosen = property::choice(ui, &tr!("settings-theme"), &settings.theme, themes, name);
    set(&mut settings.theme, chosen);

    let percent = |steps: &i8| tr!("percent", percent = 100 + 10 * i32::from(*steps));
    let chosen = property::choice(
        ui,
        &tr!("settings-scale"),
        &settings.scale_steps,
        Settings::SCALE_STEPS,
        percent,
    );
    set(&mut settings.scale_steps, chosen);
}
