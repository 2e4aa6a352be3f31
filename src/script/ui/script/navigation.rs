//! The commands on the name at the caret, and those that retrace their jumps.

use egui::os::OperatingSystem;
use egui::{Context, PointerButton, Ui};

use super::renaming::{Chosen, RenameDialog};
use crate::commands::CommandState;
use crate::document::spot::Spot;
use crate::document::{AnyDocument, Place, Severity};
use crate::script::editing::{Destination, Jumps, ScriptState, Stop};
use crate::tr;
use crate::widgets::code_editor::CodeEditor;
use crate::widgets::dialog::Outcome;
use crate::widgets::editor::{Host, Request};
use crate::widgets::shortcut;

crate::commands! {
    pub(crate) enum NameCommand {
        [
            FindReferences = ("lua-find-references", ["Shift+F12"], ICON_MANAGE_SEARCH),
            Rename = ("lua-rename", ["F2"], ICON_DRIVE_FILE_RENAME_OUTLINE),
            GoBack = ("lua-go-back", ["Alt+ArrowLeft", "Ctrl+F12"], ICON_ARROW_BACK),
            GoForward = ("lua-go-forward", ["Alt+ArrowRight", "Ctrl+Shift+F12"], ICON_ARROW_FORWARD),
        ],
    }
}

/// What the user wants of a name.
#[derive(Clone, Copy)]
enum Question {
    Definition,
    References,
    NewName,
}

/// A question that waits for the analysis to catch up with the text.
struct Asked {
    question: Question,
    byte: usize,
    version: u64,
}

#[derive(Default)]
pub(super) struct Navigation {
    asked: Option<Asked>,
    renaming: Option<RenameDialog>,
    /// The code takes the keys again once the dialogs of a rename have closed.
    awaits_keys: bool,
    can_go_back: bool,
    can_go_forward: bool,
}

fn stop_at_caret(editor: &CodeEditor, state: &ScriptState, host: &Host) -> Stop {
    let text = state.document.model().code();
    let caret = text.floor_char_boundary(editor.caret());
    Stop {
        file: host.path.map(Into::into),
        spot: Spot {
            text: text.into(),
            bytes: caret..caret,
        },
    }
}

impl Navigation {
    pub fn is_busy(&self) -> bool {
        self.asked.is_some()
    }

    pub fn command_state(&self, command: NameCommand) -> CommandState {
        CommandState::enabled_if(match command {
            NameCommand::FindReferences | NameCommand::Rename => true,
            NameCommand::GoBack => self.can_go_back,
            NameCommand::GoForward => self.can_go_forward,
        })
    }

    pub fn run(
        &mut self,
        command: NameCommand,
        editor: &mut CodeEditor,
        state: &mut ScriptState,
        host: &mut Host,
    ) {
        let here = stop_at_caret(editor, state, host);
        let stop = match command {
            NameCommand::FindReferences => {
                return self.ask(Question::References, editor.caret(), state);
            }
            NameCommand::Rename => return self.ask(Question::NewName, editor.caret(), state),
            NameCommand::GoBack => host.shared.get::<Jumps>().back(here),
            NameCommand::GoForward => host.shared.get::<Jumps>().forward(here),
        };
        match stop {
            Some(Stop {
                file: Some(file),
                spot,
            }) => host.requests.push(Request::Show(file, spot)),
            Some(Stop { file: None, spot }) => {
                editor.reveal(spot.bytes_in(&state.document.model().code()));
            }
            None => {}
        }
    }

    fn ask(&mut self, question: Question, byte: usize, state: &mut ScriptState) {
        // A file that the game does not load may have changed unnoticed.
        if !matches!(question, Question::Definition) {
            state.look_at_files_again();
        }
        self.asked = Some(Asked {
            question,
            byte,
            version: state.document.version(),
        });
    }

    /// Forgets a question that has yet to be answered.
    pub fn cancel(&mut self) {
        self.asked = None;
    }

    /// Call before the code is shown. The shell leaves arrow keys to whatever takes text, so those
    /// that go back and forward are taken here. On macOS, Option moves by words.
    pub fn take_input(ui: &Ui, editor: &CodeEditor, host: &mut Host) {
        let takes_keys = editor.has_focus() && ui.os() != OperatingSystem::Mac;
        let rebindings = shortcut::rebindings(ui);
        for (command, button) in [
            (NameCommand::GoBack, PointerButton::Extra1),
            (NameCommand::GoForward, PointerButton::Extra2),
        ] {
            let keys = shortcut::bound(&rebindings, command.command());
            let is_its_key = |event: &mut egui::Event| {
                let pressed = shortcut::pressed(event).filter(|_| takes_keys);
                pressed.is_some_and(|pressed| keys.contains(&pressed))
            };
            let is_pressed =
                ui.input_mut(|input| input.events.extract_if(.., is_its_key).count() > 0);
            if is_pressed
                || ui.ui_contains_pointer()
                    && ui.input(|input| input.pointer.button_pressed(button))
            {
                host.run(command);
            }
        }
    }

    /// Call after the code is shown.
    pub fn ui(
        &mut self,
        context: &Context,
        editor: &mut CodeEditor,
        state: &mut ScriptState,
        host: &mut Host,
    ) {
        if let Some(byte) = editor.take_definition_request() {
            self.ask(Question::Definition, byte, state);
        }
        self.asked
            .take_if(|asked| asked.version != state.document.version());
        if let Some(asked) = self.asked.take_if(|_| state.is_analysis_settled()) {
            if let Err(refusal) = self.answer(&asked, editor, state, host) {
                host.toast(Severity::Note, refusal);
            }
            context.request_repaint();
        }
        if self.awaits_keys && (host.has_keyboard || editor.has_focus()) {
            self.awaits_keys = false;
            editor.focus();
            context.request_repaint();
        }
        self.rename_ui(context, state, host);
        let jumps = host.shared.get::<Jumps>();
        (self.can_go_back, self.can_go_forward) = (jumps.can_go_back(), jumps.can_go_forward());
    }

    fn answer(
        &mut self,
        asked: &Asked,
        editor: &mut CodeEditor,
        state: &mut ScriptState,
        host: &mut Host,
    ) -> Result<(), String> {
        let here = stop_at_caret(editor, state, host);
        let analysis = state
            .current_analysis()
            .cloned()
            .ok_or_else(|| tr!("lua-unreadable"));
        match asked.question {
            Question::NewName => {
                self.renaming = Some(RenameDialog::new(analysis?, asked.byte)?);
                return Ok(());
            }
            Question::References => {
                let analysis = analysis?;
                let name = analysis
                    .name_at(asked.byte)
                    .ok_or_else(|| tr!("lua-no-name"))?;
                let places = state.references_at(&analysis, asked.byte);
                host.requests.push(Request::ListReferences(
                    analysis.code()[name].to_owned(),
                    places,
                ));
            }
            Question::Definition => match state.go_to_definition(asked.byte) {
                Some(Destination::Bytes(bytes)) => editor.reveal(bytes),
                Some(Destination::Spot(file, spot)) => {
                    host.requests.push(Request::Show(file, spot));
                }
                Some(Destination::File(file)) => {
                    host.requests.push(Request::Reveal(file, Place::WholeFile));
                }
                Some(Destination::Name(name)) => host.requests.push(Request::Definition(name)),
                None => {}
            },
        }
        host.shared.get::<Jumps>().leave(here);
        Ok(())
    }

    fn rename_ui(&mut self, context: &Context, state: &mut ScriptState, host: &mut Host) {
        match self.renaming.as_mut().map(|dialog| dialog.show(context)) {
            Some(Outcome::StillOpen) | None => return,
            Some(Outcome::Cancelled) => {}
            Some(Outcome::Chosen(Chosen {
                renaming,
                new_name,
                title,
            })) => {
                host.requests.extend(
                    state
                        .rename(renaming, &new_name, title)
                        .map(Request::Rewrite),
                );
            }
        }
        self.renaming = None;
        self.awaits_keys = true;
        context.request_repaint();
    }
}
