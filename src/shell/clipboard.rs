//! Cut, copy and paste for the editor in front. A focused text field sees to its own.

use egui::{Context, Event, ViewportCommand};

use super::workspace::Workspace;
use crate::widgets::editor::ClipboardCommand;

/// Takes this frame's clipboard events out of the input.
pub(crate) fn take_events(context: &Context, workspace: &mut Workspace) {
    let is_clipboard =
        |event: &mut Event| matches!(event, Event::Cut | Event::Copy | Event::Paste(_));
    let events: Vec<Event> =
        context.input_mut(|input| input.events.extract_if(.., is_clipboard).collect());
    for event in events {
        match event {
            Event::Paste(text) => {
                workspace.with_active_editor(|editor, host| editor.paste(&text, context, host));
            }
            Event::Cut => workspace.services.run(ClipboardCommand::Cut),
            _ => workspace.services.run(ClipboardCommand::Copy),
        }
    }
}

pub fn run(command: ClipboardCommand, context: &Context, workspace: &mut Workspace) {
    match command {
        ClipboardCommand::Cut | ClipboardCommand::Copy => {
            workspace.with_active_editor(|editor, host| {
                let Some(text) = editor.copy() else { return };
                context.copy_text(text);
                if command == ClipboardCommand::Cut {
                    editor.delete_copied(host);
                }
            });
        }
        // The system answers with an `Event::Paste`.
        ClipboardCommand::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
    }
}
