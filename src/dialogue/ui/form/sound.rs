//! Picking the sound of an action from a file.
//!
//! A form lasts one frame and the file dialog many, so the field that has asked and the answer
//! wait in egui's memory.

use std::path::Path;

use egui::{Context, Id, Ui};

use super::{Form, button, cell, room};
use crate::commands::CommandState;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::model::outline::ItemKind;
use crate::dialogue::playback::effects::{SOUND_EXTENSIONS, SoundFolders};
use crate::document::Severity;
use crate::document::disk::file_name;
use crate::tr;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::icons;
use crate::widgets::property::Lines;

crate::commands! {
    pub(crate) enum SoundCommand {
        [AddCue = ("dialogue-add-sound", ["Shift+K"], ICON_VOLUME_UP)],
    }
}

/// The field whose button has been clicked.
#[derive(Clone, Copy)]
struct Asking(Id);

/// The name for one field.
#[derive(Clone)]
struct Answer(String);

#[derive(Default)]
pub(crate) struct SoundPicker {
    /// The field that the dialog is open for. With none, the answer makes a new cue.
    field: Option<Id>,
    answer: Option<String>,
}

impl SoundCommand {
    pub fn state(self, state: &DialogueState, is_graph_shown: bool) -> CommandState {
        let is_possible = match self {
            Self::AddCue => state
                .selected_item()
                .is_some_and(|item| matches!(item.kind, ItemKind::Speech(_))),
        };
        CommandState::enabled_if(is_graph_shown && is_possible)
    }
}

impl SoundPicker {
    pub fn ask(&mut self, field: Option<Id>, host: &mut Host) {
        if host.path.is_none() {
            return host.toast(Severity::Note, tr!("dialogue-sound-save-first"));
        }
        self.field = field;
        let wanted = Wanted::File(SOUND_EXTENSIONS.into());
        host.requests
            .push(Request::Path(SoundCommand::AddCue.command(), wanted));
    }

    pub fn update(&mut self, context: &Context, host: &mut Host) {
        if !host.is_active {
            return;
        }
        if let Some(Asking(field)) = context.data(|data| data.get_temp(Id::NULL)) {
            context.data_mut(|data| data.remove::<Asking>(Id::NULL));
            self.ask(Some(field), host);
        }
        if let Some((field, name)) = self.field.zip(self.answer.take()) {
            context.data_mut(|data| data.insert_temp(field, Answer(name)));
        }
    }

    pub fn take(&mut self, sound: &Path, state: &mut DialogueState, host: &mut Host) {
        let name = host
            .path
            .and_then(|path| SoundFolders::of(path).name_of(sound));
        match name {
            Some(name) if self.field.is_some() => self.answer = Some(name),
            Some(name) => state.add_sound_cue(name),
            None => {
                let message = tr!("dialogue-sound-outside", name = file_name(sound));
                host.toast(Severity::Warning, message);
            }
        }
        host.waker.wake();
    }
}

impl Form<'_> {
    pub(super) fn sound(&mut self, ui: &mut Ui, label: Id, name: &mut String) {
        let field = ui.scope_id().with(("sound", label));
        if let Some(Answer(picked)) = ui.data(|data| data.get_temp(field)) {
            ui.data_mut(|data| data.remove::<Answer>(field));
            self.set(name, picked);
        }
        cell(ui, room(ui, 1), |ui| self.text(ui, label, name, Lines::One));
        if button(ui, icons::ICON_FOLDER_OPEN, "dialogue-pick-sound") {
            ui.data_mut(|data| data.insert_temp(Id::NULL, Asking(field)));
            ui.request_repaint();
        }
    }
}
