//! The preview in a window of its own, for a second screen.
//!
//! It is an immediate viewport, because it draws from the editor itself. It hands the keys that its
//! widgets do not want to the main window's input queue, so that keys become commands in one place.

use egui::{
    CentralPanel, Context, Event, Frame, Key, Popup, Ui, ViewportBuilder, ViewportClass,
    ViewportCommand, ViewportId,
};

use super::side::{self, Seat};
use crate::shell::games::Games;
use crate::shell::keys::belongs_to_text_fields;
use crate::shell::layouts::WindowPlace;
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::shortcut;
use crate::widgets::theme::Theme;

const FIRST_PLACE: WindowPlace = WindowPlace {
    corner: None,
    size: [960.0, 640.0],
};
const LEAST_SIZE: [f32; 2] = [320.0, 240.0];

fn viewport_id() -> ViewportId {
    ViewportId::from_hash_of("preview window")
}

#[derive(Default)]
pub struct PreviewWindow {
    /// Where it was asked to open. Asking for another place later would fight the user's drag.
    opened_at: Option<WindowPlace>,
    /// What was pressed in it and is meant for the main window.
    keys: Vec<Event>,
}

impl PreviewWindow {
    pub(crate) fn take_keys(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.keys)
    }

    pub(crate) fn toggle_full_screen(context: &Context) {
        let is_full = context.input(|input| input.raw.viewports.get(&viewport_id())?.fullscreen);
        let command = ViewportCommand::Fullscreen(is_full != Some(true));
        context.send_viewport_cmd_to(viewport_id(), command);
    }

    /// Once a frame, after the panels that edit, so that it shows their edits.
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace, games: &mut Games) {
        let panels = &mut workspace.session.panels;
        // The main window shows only after its first frame, and would then lie on top of this one.
        if panels.has_preview_window && context.cumulative_frame_nr() < 2 {
            return context.request_repaint();
        }
        // egui panics if the system refuses the window. Until it has been drawn the preview
        // therefore counts as docked, and a refusal is not met again in every frame.
        if !std::mem::take(&mut panels.has_preview_window) {
            self.opened_at = None;
            return;
        }
        let kept = panels.preview_window.unwrap_or(FIRST_PLACE);
        let place = *self.opened_at.get_or_insert(kept);
        let mut builder = ViewportBuilder::default()
            .with_title(tr!("preview-window-title"))
            .with_app_id("trowel")
            .with_inner_size(place.size.map(|side| side.clamp(LEAST_SIZE[1], 8192.0)))
            .with_min_inner_size(LEAST_SIZE);
        builder.position = place.corner.map(Into::into);
        let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        let is_closed = context.show_viewport_immediate(viewport_id(), builder, |ui, class| {
            // Where there can be no second window, egui draws one inside the first.
            let is_real = class != ViewportClass::EmbeddedWindow;
            if is_real {
                self.pass_keys_on(ui, has_dialog);
                let kept = &mut workspace.session.panels.preview_window;
                *kept = place_of(ui).or(*kept);
            }
            let had_focus = ui.egui_wants_keyboard_input();
            let frame = Frame::new().fill(Theme::of(ui).panel);
            CentralPanel::no_frame().frame(frame).show(ui, |ui| {
                side::preview_ui(ui, workspace, games, Seat::OwnWindow);
            });
            // A game that is given the keys from the main window needs those of the system too.
            if is_real && !had_focus && ui.egui_wants_keyboard_input() {
                ui.send_viewport_cmd(ViewportCommand::Focus);
            }
            is_real && ui.input(|input| input.viewport().close_requested())
        });
        workspace.session.panels.has_preview_window = !is_closed;
        if self.keys.iter().any(is_typing_key) && !has_dialog {
            // Space here means play, and not a space in the code that was last typed in.
            context.memory_mut(|memory| memory.stop_text_input());
        }
        if is_closed || !self.keys.is_empty() {
            context.request_repaint();
        }
    }

    /// Keeps only the keys that a widget of this window wants. The rest act as in the main window.
    fn pass_keys_on(&mut self, ui: &Ui, has_dialog: bool) {
        if ui.input(|input| input.events.contains(&Event::WindowFocused(false))) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let wants_keys = (ui.egui_wants_keyboard_input() || Popup::is_any_open(ui)) && !has_dialog;
        let is_passed = |event: &Event| match event {
            Event::Key {
                key: Key::Tab,
                modifiers,
                ..
            } if !modifiers.command => has_dialog,
            Event::Key { .. } => !(wants_keys && is_typing_key(event)),
            Event::Cut | Event::Copy | Event::Paste(_) => !wants_keys,
            Event::Text(_) => has_dialog,
            _ => false,
        };
        ui.input_mut(|input| {
            input.events.retain(|event| {
                let is_passed = is_passed(event);
                if is_passed {
                    self.keys.push(event.clone());
                }
                // A game needs Shift and Ctrl too, and either window may have had a release's press.
                !is_passed || wants_keys || matches!(event, Event::Key { pressed: false, .. })
            });
        });
    }
}

fn is_typing_key(event: &Event) -> bool {
    matches!(event, Event::Cut | Event::Copy | Event::Paste(_))
        || shortcut::pressed(event).is_some_and(|keys| belongs_to_text_fields(&keys))
}

/// `None` while the window is minimised or fills the screen, which is no place to return to.
fn place_of(ui: &Ui) -> Option<WindowPlace> {
    let size = ui.content_rect().size().round();
    ui.input(|input| {
        let window = input.viewport();
        let is_plain = window.minimized != Some(true) && window.fullscreen != Some(true);
        is_plain.then(|| WindowPlace {
            corner: window.outer_rect.map(|rect| rect.min.round().into()),
            size: size.into(),
        })
    })
}
