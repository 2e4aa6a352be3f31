//! The preview and the inspector, which the editor in front fills.

use egui::{Frame, Margin, ScrollArea, Ui};

use super::bottom::page_button_ui;
use super::{LayoutCommand, header_ui};
use crate::commands::CommandState;
use crate::shell::games::Games;
use crate::shell::tab_page::editor_part;
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::{controls, icons};

/// Where the preview is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Docked,
    Enlarged,
    OwnWindow,
}

pub(crate) fn preview_ui(ui: &mut Ui, workspace: &mut Workspace, games: &mut Games, seat: Seat) {
    let header = &mut header_ui(ui, &tr!("panel-preview"));
    header.spacing_mut().item_spacing.x = 4.0;
    for command in [LayoutCommand::EnlargePreview, LayoutCommand::PreviewWindow] {
        let state = if command == LayoutCommand::PreviewWindow {
            CommandState::Toggle(seat == Seat::OwnWindow)
        } else {
            command.state(workspace)
        };
        if controls::command_icon_button(header, command.command(), state).clicked() {
            workspace.services.run(command);
        }
    }
    if let Some(kind) = workspace.active_kind().filter(|_| games.is_offered()) {
        for (is_own, title) in [(true, tr!(kind.name)), (false, tr!("panel-game"))] {
            if page_button_ui(header, &title, games.prefers_own_preview == is_own) {
                games.prefers_own_preview = is_own;
            }
        }
    }
    let Workspace { tabs, services, .. } = workspace;
    let previewed = services.shown_game.or(services.active_tab);
    if let Some(tab) = previewed.and_then(|id| tabs.get_mut(&id))
        && tab.drawn_kind().is_some()
    {
        editor_part(
            ui,
            tab,
            services,
            "preview",
            |editor, ui, host| match seat {
                Seat::Docked => editor.preview_ui(ui, host),
                Seat::Enlarged | Seat::OwnWindow => editor.late_preview_ui(ui, host),
            },
        );
    } else {
        controls::empty_state(ui, icons::ICON_PLAY_CIRCLE.codepoint, &tr!("preview-empty"));
    }
}

pub(crate) fn inspector_ui(ui: &mut Ui, workspace: &mut Workspace) {
    let header = &mut header_ui(ui, &tr!("panel-inspector"));
    // The preview's own window may be out of sight, so this is the way back too.
    if workspace.session.panels.has_preview_window {
        let command = LayoutCommand::PreviewWindow;
        let state = command.state(workspace);
        if controls::command_icon_button(header, command.command(), state).clicked() {
            workspace.services.run(command);
        }
    }
    if let Some((tab, services)) = workspace.active_mut()
        && tab.drawn_kind().is_some()
    {
        editor_part(ui, tab, services, "inspector", |editor, ui, host| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Frame::new()
                    .inner_margin(Margin::symmetric(12, 8))
                    .show(ui, |ui| editor.inspector_ui(ui, host));
                controls::reveal_focus(ui);
            });
        });
    } else {
        controls::empty_state(ui, icons::ICON_TUNE.codepoint, &tr!("inspector-empty"));
    }
}
