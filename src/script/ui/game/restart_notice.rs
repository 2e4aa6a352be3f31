//! Says, over the game's picture, which edits a reload could not apply, and offers the restart that
//! would.

use egui::{Align, CursorIcon, Frame, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder};

use super::commands::GameCommand;
use crate::commands::CommandState;
use crate::script::editing::GameState;
use crate::stage::RestartReason;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{Hue, RADIUS, Theme};
use crate::widgets::{controls, icons, shortcut};

/// `area` is the game's, and `replaying` the state of [`GameCommand::RestartToFrame`].
pub(super) fn ui(
    ui: &mut Ui,
    area: Rect,
    state: &mut GameState,
    host: &mut Host,
    replaying: CommandState,
) {
    let reasons = state.session().undismissed_reasons();
    let Some((first, rest)) = reasons.split_first() else {
        return;
    };
    let theme = Theme::of(ui);
    let frame = Frame::new()
        .fill(theme.raised)
        .stroke((1.0, theme.hue(Hue::Yellow)))
        .corner_radius(RADIUS)
        .inner_margin(8);
    let builder = UiBuilder::new().max_rect(area.shrink(8.0));
    let ui = &mut ui.new_child(builder.layout(Layout::top_down(Align::Min)));
    // It takes the clicks that would otherwise reach the game below.
    ui.scope_builder(UiBuilder::new().sense(Sense::click_and_drag()), |ui| {
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            reason_ui(ui, first, state);
            ui.horizontal(|ui| buttons_ui(ui, rest, state, host, replaying));
        });
    });
}

/// A click goes to the code that it is about.
fn reason_ui(ui: &mut Ui, reason: &RestartReason, state: &mut GameState) {
    let text = RichText::new(controls::with_quotes(&reason.message));
    let label = Label::new(text.color(Theme::of(ui).text)).wrap();
    let response = ui.add(label.selectable(false).sense(Sense::click()));
    if let Some(place) = &reason.place {
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if response.on_hover_text(place.to_string()).clicked() {
            state.go_to(place.clone());
        }
    }
}

fn buttons_ui(
    ui: &mut Ui,
    other_reasons: &[RestartReason],
    state: &mut GameState,
    host: &mut Host,
    replaying: CommandState,
) {
    let command = match replaying.is_enabled() {
        true => GameCommand::RestartToFrame,
        false => GameCommand::Restart,
    };
    let button = controls::primary_button(ui, &command.command().label());
    let keys = shortcut::text(ui, command.command());
    let button = button.on_hover_ui(|ui| {
        if command == GameCommand::RestartToFrame {
            ui.label(tr!("script-restart-to-frame-hint"));
        }
        ui.weak(keys);
    });
    if button.clicked() {
        host.run(command);
    }
    if !other_reasons.is_empty() {
        ui.menu_button(tr!("restart-more", count = other_reasons.len()), |ui| {
            ui.set_max_width(360.0);
            for reason in other_reasons {
                reason_ui(ui, reason, state);
            }
        });
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if controls::icon_clicked(ui, icons::ICON_CLOSE.codepoint, &tr!("restart-dismiss")) {
            state.session_mut().dismiss_reasons();
        }
    });
}
