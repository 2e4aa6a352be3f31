//! The tool bar's word on whether the game is running the text as it stands.

use egui::{Label, RichText, Sense, Ui, vec2};

use crate::document::{Place, Severity};
use crate::script::editing::ScriptState;
use crate::tr;
use crate::widgets::theme::{Hue, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons};

/// If an error is in the way, a click on it returns its place.
pub(super) fn status_ui(
    ui: &mut Ui,
    state: &ScriptState,
    is_game_shown: bool,
    is_reloading: bool,
) -> Option<Place> {
    let theme = Theme::of(ui);
    let session = state.game.session();
    let error = state
        .problems()
        .iter()
        .find(|problem| problem.severity == Severity::Error);
    let (icon, colour, text) = if let Some(error) = error {
        let (icon, colour) = theme.severity(Severity::Error);
        (icon, colour, controls::with_quotes(&error.to_string()))
    } else if !is_game_shown {
        return None;
    } else if let Some(error) = &session.error {
        let (icon, colour) = theme.severity(Severity::Error);
        (icon, colour, tr!("script-code-at-error", cause = error))
    } else if !session.stack.is_empty() {
        (
            icons::ICON_PAUSE.codepoint,
            theme.hue(Hue::Yellow),
            tr!("script-code-waits"),
        )
    } else if is_reloading {
        (
            icons::ICON_SYNC.codepoint,
            theme.text_weak,
            tr!("script-code-pending"),
        )
    } else if !session.used_files.contains(&state.game.setting().path) {
        (
            icons::ICON_INFO.codepoint,
            theme.text_weak,
            tr!("script-code-unused"),
        )
    } else if !session.inspection.restart_reasons.is_empty() {
        (
            icons::ICON_RESTART_ALT.codepoint,
            theme.hue(Hue::Yellow),
            tr!("script-code-needs-restart"),
        )
    } else {
        (
            icons::ICON_BOLT.codepoint,
            theme.hue(Hue::Green),
            tr!("script-code-live"),
        )
    };
    ui.label(controls::icon(icon).color(colour));
    let text_colour = if error.is_some() {
        colour
    } else {
        theme.text_weak
    };
    let label = Label::new(RichText::new(text).color(text_colour))
        .truncate()
        .sense(Sense::click());
    // Without a fixed width, the bar would wrap rather than cut the text.
    let width = (ui.clip_rect().right() - ui.cursor().left() - 4.0).max(0.0);
    let response = ui
        .allocate_ui(vec2(width, ROW_HEIGHT), |ui| ui.add(label))
        .inner;
    error
        .filter(|_| response.clicked())
        .map(|error| error.place.clone())
}
