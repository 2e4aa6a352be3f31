//! The modal dialogs. One is open at a time, and each can be answered from the keyboard.

pub mod palette;
pub mod path_picker;
mod recovery;
pub mod unsaved;

use egui::{Align, Context, Frame, Id, Key, Layout, Modal, Modifiers, RichText, Ui};

use self::palette::Palette;
use self::path_picker::{PathPicker, Purpose};
use super::closing::Closing;
use super::{App, welcome};
use crate::document::journal::Recovered;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Request;
use crate::widgets::theme::Theme;

pub enum Dialog {
    Palette(Palette),
    Path(Box<PathPicker>),
    Unsaved(Closing),
    Recovery(Vec<Recovered>),
    About,
}

/// How a dialog's frame went.
pub enum Outcome<T> {
    StillOpen,
    Cancelled,
    Chosen(T),
}

impl Dialog {
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Path(picker) if picker.is_listing())
    }
}

impl App {
    pub(super) fn dialog_ui(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_still_open = match &mut dialog {
            Dialog::Palette(palette) => settle(palette.show(context), |choice| match choice {
                palette::Choice::Request(request) => self.workspace.services.requests.push(request),
                palette::Choice::Sample(kind) => self.workspace.open_sample(kind),
            }),
            Dialog::Path(picker) => {
                let outcome = picker.show(context, &self.workspace.services.waker);
                if matches!(outcome, Outcome::Cancelled) {
                    self.cancel_saving();
                }
                settle(outcome, |paths| match picker.purpose {
                    Purpose::SaveAs { tab, .. } => paths.into_iter().for_each(|path| self.save_as(tab, path)),
                    _ => self.workspace.services.requests.extend(paths.into_iter().map(Request::Open)),
                })
            }
            Dialog::Unsaved(closing) => {
                let unsaved = self.unsaved_among(&closing.tabs);
                let tabs: Vec<_> = unsaved.iter().filter_map(|id| self.workspace.tabs.get(id)).collect();
                settle(unsaved::show(context, &tabs), |answer| self.answer_unsaved(context, closing.clone(), answer))
            }
            Dialog::Recovery(found) => settle(recovery::show(context, found), |answer| match answer {
                recovery::Answer::Recover => self.recover(std::mem::take(found)),
                recovery::Answer::Discard => found.drain(..).for_each(Recovered::discard),
            }),
            Dialog::About => settle(modal(context, "about", 420.0, about_ui), drop),
        };
        if is_still_open {
            self.dialog = Some(dialog);
        } else {
            context.request_repaint();
        }
    }
}

/// Returns whether the dialog stays open.
fn settle<T>(outcome: Outcome<T>, act: impl FnOnce(T)) -> bool {
    match outcome {
        Outcome::StillOpen => return true,
        Outcome::Cancelled => {}
        Outcome::Chosen(choice) => act(choice),
    }
    false
}

/// Escape cancels. A click beside the dialog does not, since these all ask something that matters.
fn modal<T>(context: &Context, name: &str, width: f32, content: impl FnOnce(&mut Ui) -> Outcome<T>) -> Outcome<T> {
    let frame = Frame::window(&context.global_style()).inner_margin(20);
    let shown = Modal::new(Id::unique(name)).frame(frame).show(context, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        content(ui)
    });
    if is_pressed(context, Key::Escape) { Outcome::Cancelled } else { shown.inner }
}

/// Takes the press, so that nothing else acts on it. An input method's Enter and Escape are its own.
fn is_pressed(context: &Context, key: Key) -> bool {
    !crate::widgets::shortcut::is_composing(context)
        && context.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

fn title_ui(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).heading().color(Theme::of(ui).text_strong));
}

/// A row of buttons from the right. The first is the default, which Enter presses unless another has the focus.
fn buttons_ui<T>(ui: &mut Ui, buttons: impl IntoIterator<Item = (String, Outcome<T>)>) -> Outcome<T> {
    ui.add_space(8.0);
    let mut chosen = Outcome::StillOpen;
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 6.0);
        for (index, (label, outcome)) in buttons.into_iter().enumerate() {
            let is_clicked = if index == 0 {
                let has_no_focus = ui.memory(|memory| memory.focused().is_none());
                controls::primary_button(ui, &label).clicked() || (has_no_focus && is_pressed(ui, Key::Enter))
            } else {
                ui.button(label).clicked()
            };
            if is_clicked {
                chosen = outcome;
            }
        }
    });
    chosen
}

fn about_ui(ui: &mut Ui) -> Outcome<()> {
    welcome::logo_ui(ui, 56.0);
    title_ui(ui, concat!("Trowel ", env!("CARGO_PKG_VERSION")));
    ui.label(tr!("welcome-tagline"));
    ui.weak(tr!("about-licences"));
    buttons_ui(ui, [(tr!("close"), Outcome::Cancelled)])
}

/// For the one text field of a dialog, which takes the keys whenever nothing else does.
fn keep_focus(ui: &Ui, field: &egui::Response, name: &str) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    ui.accesskit_node_builder(field.id, |node| node.set_label(name));
}
