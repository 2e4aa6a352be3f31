//! Colours, icons and small labels that several panels use.

use egui::{Color32, Label, RichText, Ui};

use crate::dialogue::board::card::RowKind;
use crate::dialogue::model::side::Colour;
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{controls, fonts, icons};

pub(super) fn colour(colour: Colour, theme: &Theme) -> Color32 {
    theme.hue(match colour {
        Colour::Red => Hue::Red,
        Colour::Orange => Hue::Orange,
        Colour::Yellow => Hue::Yellow,
        Colour::Green => Hue::Green,
        Colour::Teal => Hue::Teal,
        Colour::Blue => Hue::Blue,
        Colour::Pink => Hue::Pink,
    })
}

/// A row's icon, and its colour.
pub(super) fn row_icon(kind: RowKind, theme: &Theme) -> (&'static str, Color32) {
    match kind {
        RowKind::Text => (icons::ICON_CHAT_BUBBLE.codepoint, theme.text_weak),
        RowKind::Line => (icons::ICON_SHORT_TEXT.codepoint, theme.text_weak),
        RowKind::Choice => (icons::ICON_ALT_ROUTE.codepoint, theme.hue(Hue::Blue)),
        RowKind::Condition => (icons::ICON_HELP.codepoint, theme.hue(Hue::Orange)),
        RowKind::Assign => (icons::ICON_EQUAL.codepoint, theme.hue(Hue::Teal)),
        RowKind::Run => (icons::ICON_BOLT.codepoint, theme.hue(Hue::Pink)),
        RowKind::Branch => (icons::ICON_CALL_SPLIT.codepoint, theme.hue(Hue::Teal)),
        RowKind::Unknown => (icons::ICON_ERROR.codepoint, theme.hue(Hue::Red)),
        RowKind::Comment => (icons::ICON_NOTES.codepoint, theme.text_weak),
        RowKind::Next => (icons::ICON_ARROW_FORWARD.codepoint, theme.text_weak),
    }
}

/// The mark of an entry node, or of one that no entry node leads to.
pub(super) fn reach_icon(
    is_entry: bool,
    is_unreached: bool,
    theme: &Theme,
) -> Option<(&'static str, Color32)> {
    if is_entry {
        Some((icons::ICON_LOGIN.codepoint, theme.hue(Hue::Blue)))
    } else {
        is_unreached.then_some((icons::ICON_BLOCK.codepoint, theme.text_weak))
    }
}

/// A small line of text after an icon.
pub(super) fn remark(ui: &mut Ui, (icon, colour): (&str, Color32), text: &str) {
    let text = controls::with_quotes(text);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(RichText::new(icon).font(fonts::icon(13.0)).color(colour));
        ui.add(Label::new(RichText::new(text).small().color(Theme::of(ui).text_weak)).wrap());
    });
}
