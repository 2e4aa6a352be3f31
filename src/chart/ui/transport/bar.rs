//! The transport in the tool bar, and the popover with speed and volumes.

use egui::{
    Align, Button, Color32, Frame, Layout, Popup, PopupCloseBehavior, RichText, Role, Slider, Ui,
    WidgetInfo, vec2,
};

use super::{RATE_STEPS, TransportBar, TransportCommand};
use crate::audio::{Bus, Clock};
use crate::chart::editing::ChartState;
use crate::chart::ui::ACCENT;
use crate::chart::ui::commands::{SongCommand, StateCommand, menu_items};
use crate::chart::ui::hand_play::HandCommand;
use crate::chart::ui::labels::clock_text;
use crate::commands::Command;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, ROW_HEIGHT};
use crate::widgets::{controls, icons, property};

const POPOVER_WIDTH: f32 = 332.0;

impl TransportBar {
    pub(crate) fn ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        use TransportCommand::{
            Loop, LoopFrom, LoopTo, Metronome, Play, PlayAndReturn, ToEnd, ToStart,
        };
        // Each button's context menu has the commands that are related to its own.
        let buttons: [(_, &[_], &[_]); 4] = [
            (ToStart, &[ToStart, ToEnd], &[]),
            (Play, &[Play, PlayAndReturn], &[]),
            (Loop, &[Loop, LoopFrom, LoopTo], &[]),
            (
                Metronome,
                &[Metronome],
                &[SongCommand::DetectTempo, SongCommand::TapTempo],
            ),
        ];
        for (command, related, related_to_song) in buttons {
            let icon = if command == Play && state.player.transport.is_playing() {
                icons::ICON_PAUSE.codepoint
            } else {
                command.command().icon
            };
            let shown = Command {
                icon,
                ..*command.command()
            };
            let button =
                controls::command_icon_button(ui, &shown, self.command_state(command, state));
            if button.clicked() {
                host.run(command);
            }
            button.context_menu(|ui| {
                self.menu_items(ui, state, host, related);
                menu_items(ui, state, host, related_to_song);
            });
        }
        let by_hand = HandCommand::FromPlayhead;
        let button = controls::command_icon_button(ui, by_hand.command(), by_hand.state(state));
        if button.clicked() {
            host.run(by_hand);
        }
        button.context_menu(|ui| menu_items(ui, state, host, HandCommand::IN_ORDER));
        // The room for a sign is kept, so that the tools do not move when the clock passes 0.
        let clock = format!("{:>9}", clock_text(state.player.seconds()));
        ui.label(RichText::new(clock).monospace());
        self.popover_button(ui, state, host);
    }

    fn menu_items(
        &self,
        ui: &mut Ui,
        state: &ChartState,
        host: &mut Host,
        commands: &[TransportCommand],
    ) {
        controls::menu_items_for(ui, host, commands, |command| {
            self.command_state(command, state)
        });
    }

    fn popover_button(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        let command = TransportCommand::SoundSettings.command();
        let rate = state.player.transport.rate();
        let clock = state.player.transport.clock();
        let label = command.label();
        let face = match clock {
            _ if rate != 1.0 => RichText::new(rate_text(rate))
                .small()
                .color(theme::accent(ui)),
            Clock::Audio => controls::icon(command.icon),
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
        let is_asked_for = std::mem::take(&mut self.wants_popover);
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
                self.wants_popover_focus |= is_asked_for;
                self.popover_ui(ui, state, host);
            });
    }

    fn popover_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        theme::set_accent(ui.style_mut(), ACCENT);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        controls::section_heading(ui, &tr!("chart-rate"));
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            let width = ((POPOVER_WIDTH + 4.0) / RATE_STEPS.len() as f32 - 4.0).floor();
            for rate in RATE_STEPS {
                let is_current = rate == state.player.transport.rate();
                let button = ui.add_sized(
                    [width, ROW_HEIGHT],
                    Button::selectable(is_current, rate_text(rate)),
                );
                if is_current
                    && !ui.is_sizing_pass()
                    && std::mem::take(&mut self.wants_popover_focus)
                {
                    button.request_focus();
                }
                if button.clicked() {
                    state.player.transport.set_rate(rate);
                }
            }
        });
        controls::section_heading(ui, &tr!("chart-volume"));
        for (bus, key) in Bus::ALL.into_iter().zip([
            "chart-volume-song",
            "chart-volume-hits",
            "chart-volume-metronome",
        ]) {
            let percent = self.preferences.wanted.percent(bus);
            property::row(ui, &tr!(key), |ui, label| {
                ui.spacing_mut().slider_width = ui.available_width() - 48.0;
                ui.horizontal(|ui| {
                    ui.add(
                        Slider::new(percent, 0..=100)
                            .show_value(false)
                            .trailing_fill(true),
                    )
                    .labelled_by(label);
                    ui.weak(tr!("percent", percent = *percent));
                });
            });
        }
        if let Clock::Silent(silence) = state.player.transport.clock() {
            ui.weak(silence.message());
        }
        ui.separator();
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
            let switches = [
                TransportCommand::Metronome,
                TransportCommand::AudibleScrub,
                TransportCommand::Spectrogram,
            ];
            self.menu_items(ui, state, host, &switches);
        });
    }
}

fn rate_text(rate: f64) -> String {
    tr!("chart-rate-value", rate = rate.to_string())
}
