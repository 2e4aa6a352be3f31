//! What the player has read, what they are reading, and what they can do next.

use egui::text::LayoutJob;
use egui::{
    Align2, Atom, Button, Color32, FontId, Frame, Key, Label, RichText, Sense, TextFormat, Ui, vec2,
};

use super::PlayCommand;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::model::symbols::Use;
use crate::dialogue::playback::effects::Effect;
use crate::dialogue::playback::performance::{Moment, Performance};
use crate::dialogue::playback::{Entry, Firing, Offer, Prompt, Scene};
use crate::dialogue::ui::look::remark;
use crate::document::Severity;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::shortcut::NUMBER_KEYS;
use crate::widgets::theme::{self, Hue, RADIUS, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons};

/// How much of what has been read stays in the panel.
const MAX_ENTRIES: usize = 40;

/// What came before the latest step. Returns the row of the entry that was clicked.
pub(super) fn log_ui(ui: &mut Ui, scene: &Scene) -> Option<Use> {
    let weak = Theme::of(ui).text_weak;
    // The last entry is the page of the latest step, if that has one.
    let end = scene
        .log
        .len()
        .saturating_sub(usize::from(!scene.step.text.is_empty()));
    let mut clicked = None;
    let entries = scene.log[..end].iter().zip(&scene.log_places);
    for (entry, place) in entries.skip(end.saturating_sub(MAX_ENTRIES)) {
        let text = match entry {
            Entry::Page(text) => RichText::new(text).color(weak),
            Entry::Chosen(text) => RichText::new(format!("› {text}")).color(theme::accent(ui)),
            Entry::Ran(name) => RichText::new(tr!("dialogue-play-ran", name = name))
                .small()
                .color(weak),
        };
        let response = ui
            .add(Label::new(text).selectable(false).sense(Sense::CLICK))
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .on_hover_text(tr!("dialogue-play-go-to"));
        if response.clicked() {
            clicked = Some(*place);
        }
    }
    clicked
}

/// The latest page, what it has fired, and what the game would do differently.
pub(super) fn step_ui(ui: &mut Ui, state: &mut DialogueState) {
    let theme = Theme::of(ui);
    let step = &state.scene().step;
    let performance = state.reading().performance();
    if !step.text.is_empty() || performance.run_progress().is_some() {
        let frame = Frame::new()
            .fill(theme.raised)
            .stroke((1.0, theme.border_strong))
            .corner_radius(RADIUS)
            .inner_margin(8);
        let page = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(typed_page(&step.text, performance, theme)).selectable(false));
        });
        let rect = page.response.rect.shrink(1.0);
        if let Some(seconds) = performance.run_progress() {
            let right = rect.left() + rect.width() * (seconds / step.seconds) as f32;
            ui.painter().hline(
                rect.left()..=right,
                rect.bottom() - 1.0,
                (2.0, theme.hue(Hue::Pink)),
            );
        }
        if page.response.interact(Sense::CLICK).clicked() {
            // The first click ends the typing, as in a game.
            if !state.reading().performance().is_over() {
                state.performance_mut().advance(f64::INFINITY);
            } else if let Some(&place) = state.scene().log_places.last() {
                state.show_place(place);
            }
        }
    }
    for (moment, firing) in state.reading().performance().fired().take(MAX_ENTRIES) {
        firing_ui(ui, moment, firing);
    }
    for difference in state.reading().differences() {
        remark(ui, theme.severity(Severity::Warning), difference);
    }
}

/// The page as far as it has been typed. The rest takes its room unseen, so that no word jumps to
/// the next line.
fn typed_page(text: &str, performance: &Performance, theme: &Theme) -> LayoutJob {
    let mut changes = Vec::new();
    for (moment, firing) in performance.fired() {
        let at = match moment {
            Moment::Character(at) => at,
            Moment::Seconds(_) => 0.0,
        };
        for action in &firing.actions {
            if let Some(Effect::Colour([red, green, blue])) = Effect::of(action) {
                changes.push((at, Color32::from_rgb(red, green, blue)));
            }
        }
    }
    let colour_at = |index: usize| {
        if index >= performance.shown() {
            return Color32::TRANSPARENT;
        }
        let latest = changes.iter().rfind(|(at, _)| *at <= index as f64);
        latest.map_or(theme.text_strong, |(_, colour)| *colour)
    };
    let mut runs: Vec<(String, Color32)> = Vec::new();
    for (index, character) in text.chars().enumerate() {
        let colour = colour_at(index);
        match runs.last_mut() {
            Some((run, last)) if *last == colour => run.push(character),
            _ => runs.push((character.into(), colour)),
        }
    }
    let mut job = LayoutJob::default();
    for (run, colour) in runs {
        job.append(
            &run,
            0.0,
            TextFormat::simple(FontId::proportional(14.0), colour),
        );
    }
    job
}

fn firing_ui(ui: &mut Ui, moment: Moment, firing: &Firing) {
    let when = match moment {
        Moment::Seconds(seconds) => tr!("dialogue-seconds", seconds = format!("{seconds:.2}")),
        Moment::Character(index) => tr!("dialogue-play-at-character", index = index),
    };
    let actions = firing.actions.iter().map(ToString::to_string);
    let what: Vec<String> = firing.event.iter().cloned().chain(actions).collect();
    let pink = Theme::of(ui).hue(Hue::Pink);
    let (icon, colour) = match firing.actions.iter().find_map(Effect::of) {
        Some(Effect::Colour([red, green, blue])) => {
            (icons::ICON_PALETTE, Color32::from_rgb(red, green, blue))
        }
        Some(Effect::Sound(_)) => (icons::ICON_VOLUME_UP, pink),
        None => (icons::ICON_BOLT, pink),
    };
    remark(
        ui,
        (icon.codepoint, colour),
        &format!("{when}  {}", what.join("  ")),
    );
}

/// Returns the option that the player has taken.
pub(super) fn prompt_ui(ui: &mut Ui, prompt: &Prompt, host: &mut Host) -> Option<Offer> {
    let theme = Theme::of(ui);
    let mut taken = None;
    match prompt {
        Prompt::Continue => {
            if controls::primary_button(ui, &PlayCommand::Continue.command().label()).clicked() {
                host.run(PlayCommand::Continue);
            }
        }
        Prompt::Choose(offers) => {
            for offer in offers {
                if offer_ui(ui, offer, host.has_keyboard) {
                    taken = Some(offer.clone());
                }
            }
        }
        Prompt::Finished => {
            ui.label(RichText::new(tr!("dialogue-play-finished")).color(theme.text_weak));
        }
        Prompt::MissingNode(_) | Prompt::Loop(_) => {}
    }
    if let Some(fault) = prompt.fault() {
        remark(ui, theme.severity(Severity::Error), &fault);
    }
    taken
}

/// Returns whether it was taken, by a click or by its number.
fn offer_ui(ui: &mut Ui, offer: &Offer, has_keyboard: bool) -> bool {
    let weak = Theme::of(ui).text_weak;
    let key = NUMBER_KEYS.get(offer.position);
    let button = Button::new((&offer.text, Atom::grow()))
        .wrap()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.add_enabled(offer.unmet.is_none(), button);
    ui.painter().text(
        response.rect.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        key.map(|key| key.symbol_or_name()).unwrap_or_default(),
        FontId::proportional(10.0),
        weak,
    );
    if let Some(test) = &offer.unmet {
        ui.label(
            RichText::new(tr!("dialogue-play-unmet", condition = test))
                .small()
                .color(weak),
        );
        return false;
    }
    let is_pressed =
        |key: &Key| ui.input(|input| input.key_pressed(*key) && !input.modifiers.command);
    response.clicked() || has_keyboard && key.is_some_and(is_pressed)
}
