//! The transport in the tool bar, and the popover with speed and volumes.

use egui::{
    Align, Button, Color32, Frame, Layout, Popup, PopupCloseBehavior, RichText, Role, Slider, Ui,
    WidgetInfo, vec2,
};

use super::{
    AUDIBLE_SCRUB, DETECT_TEMPO, LOOP, LOOP_FROM, LOOP_TO, METRONOME, PLAY, PLAY_AND_RETURN,
    RATE_STEPS, SOUND_SETTINGS, SPECTROGRAM, TAP_TEMPO, TO_END, TO_START,
};
use crate::audio::{Bus, Clock};
use crate::chart::ui::{ChartEditor, KIND, clock_text};
use crate::commands::Command;
use crate::tr;
use crate::widgets::controls::{self, command_menu_items};
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, ROW_HEIGHT};
use crate::widgets::{icons, property};

const POPOVER_WIDTH: f32 = 332.0;

impl ChartEditor {
    /// The start of the tool bar.
    pub(in crate::chart::ui) fn transport_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let play_icon = if self.player.transport.is_playing() {
            icons::ICON_PAUSE.codepoint
        } else {
            PLAY.icon
        };
        let buttons: [(&'static Command, &str, &[&Command]); 4] = [
            (&TO_START, TO_START.icon, &[&TO_START, &TO_END]),
            (&PLAY, play_icon, &[&PLAY, &PLAY_AND_RETURN]),
            (&LOOP, LOOP.icon, &[&LOOP, &LOOP_FROM, &LOOP_TO]),
            (
                &METRONOME,
                METRONOME.icon,
                &[&METRONOME, &DETECT_TEMPO, &TAP_TEMPO],
            ),
        ];
        for (command, icon, related) in buttons {
            let shown = Command { icon, ..*command };
            let button =
                controls::command_icon_button(ui, &shown, self.sound_command_state(command));
            if button.clicked() {
                host.run(command);
            }
            button.context_menu(|ui| command_menu_items(ui, host, self, related));
        }
        ui.label(RichText::new(clock_text(self.player.seconds())).monospace());
        self.popover_button(ui, host);
    }

    fn popover_button(&mut self, ui: &mut Ui, host: &mut Host) {
        let (rate, clock, label) = (
            self.player.transport.rate(),
            self.player.transport.clock(),
            SOUND_SETTINGS.label(),
        );
        let face = match clock {
            _ if rate != 1.0 => RichText::new(rate_text(rate))
                .small()
                .color(theme::accent(ui)),
            Clock::Audio => controls::icon(SOUND_SETTINGS.icon),
            Clock::Silent(_) => controls::icon(icons::ICON_VOLUME_OFF.codepoint),
        };
        let add = |ui: &mut Ui| {
            ui.spacing_mut().button_padding = vec2(2.0, 0.0);
            ui.add(
                Button::new(face)
                    .frame_when_inactive(false)
                    .min_size(vec2(ROW_HEIGHT, ROW_HEIGHT)),
            )
        };
        let button = ui.scope(add).inner.on_hover_text(&label);
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        let is_asked_for = std::mem::take(&mut self.sound.wants_popover);
        if is_asked_for {
            Popup::open_id(ui, Popup::default_response_id(&button));
        }
        // The click that ran the command is outside the popover too.
        let closing = if is_asked_for {
            PopupCloseBehavior::IgnoreClicks
        } else {
            PopupCloseBehavior::CloseOnClickOutside
        };
        Popup::from_toggle_button_response(&button)
            .close_behavior(closing)
            .frame(Frame::popup(ui.style()).inner_margin(8))
            .show(|ui| {
                ui.set_width(POPOVER_WIDTH);
                self.sound.wants_popover_focus |= is_asked_for;
                self.popover_ui(ui, host);
            });
    }

    fn popover_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        theme::set_accent(ui.style_mut(), KIND.accent);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        controls::section_heading(ui, &tr!("chart-rate"));
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            let width = ((POPOVER_WIDTH + 4.0) / RATE_STEPS.len() as f32 - 4.0).floor();
            for rate in RATE_STEPS {
                let is_current = rate == self.player.transport.rate();
                let button = ui.add_sized(
                    [width, ROW_HEIGHT],
                    Button::selectable(is_current, rate_text(rate)),
                );
                if is_current
                    && !ui.is_sizing_pass()
                    && std::mem::take(&mut self.sound.wants_popover_focus)
                {
                    button.request_focus();
                }
                if button.clicked() {
                    self.player.transport.set_rate(rate);
                }
            }
        });
        controls::section_heading(ui, &tr!("chart-volume"));
        for (bus, key) in Bus::ALL.into_iter().zip([
            "chart-volume-song",
            "chart-volume-hits",
            "chart-volume-metronome",
        ]) {
            let percent = self.sound.preferences.wanted.percent(bus);
            property::row(ui, &tr!(key), |ui, label| {
                ui.spacing_mut().slider_width = ui.available_width() - 48.0;
                ui.horizontal(|ui| {
                    ui.add(
                        Slider::new(percent, 0..=100)
                            .show_value(false)
                            .trailing_fill(true),
                    )
                    .labelled_by(label);
                    ui.weak(tr!("chart-percent", percent = *percent));
                });
            });
        }
        if let Clock::Silent(silence) = self.player.transport.clock() {
            ui.weak(silence.message());
        }
        ui.separator();
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
            command_menu_items(ui, host, self, &[&METRONOME, &AUDIBLE_SCRUB, &SPECTROGRAM]);
        });
    }
}

fn rate_text(rate: f64) -> String {
    tr!("chart-rate-value", rate = rate.to_string())
}
