//! Modal dialogs. While one shows, the shell fires no shortcut.

use egui::{
    Align, Align2, Color32, Context, Frame, Id, Key, Layout, Modal, Modifiers, Popup, RichText,
    ScrollArea, Ui,
};

use super::theme::{self, Theme};
use super::{controls, shortcut};

/// In a window with less room than this, a dialog scrolls.
const TALLEST_DIALOG: f32 = 560.0;

/// How a dialog's frame went.
pub enum Outcome<T> {
    StillOpen,
    Cancelled,
    Chosen(T),
}

impl<T> Outcome<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::StillOpen => Outcome::StillOpen,
            Self::Cancelled => Outcome::Cancelled,
            Self::Chosen(choice) => Outcome::Chosen(convert(choice)),
        }
    }
}

impl Outcome<()> {
    /// For a dialog that has done its work itself, so that its caller only has to close it.
    pub(crate) fn unanswered<U>(self) -> Outcome<U> {
        match self {
            Self::StillOpen => Outcome::StillOpen,
            Self::Cancelled | Self::Chosen(()) => Outcome::Cancelled,
        }
    }
}

/// Escape cancels. A click beside the dialog does not, since these all ask something that matters.
pub(crate) fn modal<T>(
    context: &Context,
    name: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> Outcome<T>,
) -> Outcome<T> {
    let frame = Frame::window(&context.global_style()).inner_margin(20);
    let shown = Modal::new(Id::unique(name))
        .frame(frame)
        .show(context, |ui| {
            theme::style_dialog(ui);
            let room = context.content_rect().size() - egui::Vec2::splat(56.0);
            ui.set_width(width.min(room.x));
            ui.spacing_mut().item_spacing.y = 8.0;
            if room.y >= TALLEST_DIALOG {
                return content(ui);
            }
            let content = |ui: &mut Ui| {
                let outcome = content(ui);
                controls::reveal_focus(ui);
                outcome
            };
            ScrollArea::vertical()
                .max_height(room.y)
                .min_scrolled_height(room.y)
                .show(ui, content)
                .inner
        });
    if is_pressed(context, Key::Escape) {
        Outcome::Cancelled
    } else {
        shown.inner
    }
}

/// A dialog whose effect shows at once. It keeps to the bottom right of the window and dims
/// nothing, so that the document stays in sight. Escape cancels, unless it closes a list.
pub(crate) fn in_corner<T>(
    context: &Context,
    name: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> Outcome<T>,
) -> Outcome<T> {
    let id = Id::unique(name);
    let had_open_list = Popup::is_any_open(context);
    let shown = Modal::new(id)
        .area(Modal::default_area(id).anchor(Align2::RIGHT_BOTTOM, [-4.0, -4.0]))
        .backdrop_color(Color32::TRANSPARENT)
        .frame(Frame::window(&context.global_style()).inner_margin(12))
        .show(context, |ui| {
            theme::style_dialog(ui);
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 4.0;
            content(ui)
        });
    if !had_open_list && is_pressed(context, Key::Escape) {
        Outcome::Cancelled
    } else {
        shown.inner
    }
}

/// Takes the press, so that nothing else acts on it. An input method's Enter and Escape are its
/// own.
pub(crate) fn is_pressed(context: &Context, key: Key) -> bool {
    !shortcut::is_composing(context)
        && context.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

pub(crate) fn title_ui(ui: &mut Ui, title: &str) {
    ui.label(
        RichText::new(title)
            .heading()
            .color(Theme::of(ui).text_strong),
    );
}

/// A row of buttons from the right. The first is the default, which Enter presses unless another
/// has the focus.
pub(crate) fn buttons_ui<T>(
    ui: &mut Ui,
    buttons: impl IntoIterator<Item = (String, Outcome<T>)>,
) -> Outcome<T> {
    ui.add_space(8.0);
    let mut chosen = Outcome::StillOpen;
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().button_padding = egui::vec2(12.0, 6.0);
            for (index, (label, outcome)) in buttons.into_iter().enumerate() {
                let is_clicked = if index == 0 {
                    let has_no_focus = ui.memory(|memory| memory.focused().is_none());
                    controls::primary_button(ui, &label).clicked()
                        || (has_no_focus && is_pressed(ui, Key::Enter))
                } else {
                    ui.button(label).clicked()
                };
                if is_clicked {
                    chosen = outcome;
                }
            }
        },
    );
    chosen
}
