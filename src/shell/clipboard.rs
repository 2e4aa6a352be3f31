//! Cut, copy and paste for the editor in front. A focused text field sees to its own.

use egui::{Context, Event, ViewportCommand};

use super::workspace::Workspace;
use crate::widgets::editor::ClipboardCommand;

/// Takes this frame's clipboard events out of the input. `long_paste` is the text of a paste that
/// was kept out of its event.
pub(crate) fn take_events(
    context: &Context,
    workspace: &mut Workspace,
    mut long_paste: Option<String>,
) {
    let is_clipboard =
        |event: &mut Event| matches!(event, Event::Cut | Event::Copy | Event::Paste(_));
    let events: Vec<Event> =
        context.input_mut(|input| input.events.extract_if(.., is_clipboard).collect());
    for event in events {
        match event {
            Event::Paste(text) => {
                let text = long_paste.take().unwrap_or(text);
                workspace.with_active_editor(|editor, host| editor.paste(text, context, host));
            }
            Event::Cut => workspace.services.run(ClipboardCommand::Cut),
            _ => workspace.services.run(ClipboardCommand::Copy),
        }
    }
}

pub fn run(command: ClipboardCommand, context: &Context, workspace: &mut Workspace) {
    match command {
        ClipboardCommand::Cut | ClipboardCommand::Copy => {
            workspace.with_active_editor(|editor, _| editor.copy_selection(command, context));
        }
        // The system answers with an `Event::Paste`.
        ClipboardCommand::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
    }
}
