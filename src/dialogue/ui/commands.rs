//! The Dialogue menu, and what each of its commands does.

use egui::Context;

use super::{DialogueEditor, Selection, View};
use crate::commands::{Command, CommandState, Menu};
use crate::dialogue::outline::{Element, Target};
use crate::dialogue::play::Prompt;
use crate::dialogue::{Change, Dialogue, Direction};
use crate::tr;
use crate::widgets::code_editor::commands as code;
use crate::widgets::editor::Host;
use crate::widgets::icons;

pub static NEW: Command = Command::new("dialogue-new", icons::ICON_FORUM.codepoint, &[]);
pub static ADD_NODE: Command = Command::new("dialogue-add-node", icons::ICON_ADD_BOX.codepoint, &["N"]);
pub static ADD_TEXT: Command = Command::new("dialogue-add-text", icons::ICON_ADD_COMMENT.codepoint, &["T"]);
pub static ADD_OPTION: Command = Command::new("dialogue-add-option", icons::ICON_ALT_ROUTE.codepoint, &["O"]);
pub static ADD_NESTED: Command =
    Command::new("dialogue-add-nested", icons::ICON_SUBDIRECTORY_ARROW_RIGHT.codepoint, &["Shift+O"]);
pub static EDIT: Command = Command::new("dialogue-edit", icons::ICON_EDIT.codepoint, &["Enter", "F2"]);
pub static DELETE: Command = Command::new("dialogue-delete", icons::ICON_DELETE.codepoint, &["Delete", "Backspace"]);
pub static DISCONNECT: Command = Command::new("dialogue-disconnect", icons::ICON_LINK_OFF.codepoint, &[]);
pub static MOVE_UP: Command = Command::new("dialogue-move-up", icons::ICON_ARROW_UPWARD.codepoint, &["Alt+ArrowUp"]);
pub static MOVE_DOWN: Command =
    Command::new("dialogue-move-down", icons::ICON_ARROW_DOWNWARD.codepoint, &["Alt+ArrowDown"]);
pub static SELECT_PREVIOUS: Command = Command::new("dialogue-select-previous", "", &["ArrowUp"]);
pub static SELECT_NEXT: Command = Command::new("dialogue-select-next", "", &["ArrowDown"]);
pub static FRAME: Command = Command::new("dialogue-frame", icons::ICON_FIT_SCREEN.codepoint, &["F"]);
pub static FRAME_SELECTION: Command =
    Command::new("dialogue-frame-selection", icons::ICON_CENTER_FOCUS_STRONG.codepoint, &["Shift+F"]);
pub static ARRANGE: Command = Command::new("dialogue-arrange", icons::ICON_AUTO_AWESOME_MOSAIC.codepoint, &["L"]);
pub static SHOW_GRAPH: Command = Command::new("dialogue-show-graph", icons::ICON_ACCOUNT_TREE.codepoint, &["Ctrl+1"]);
pub static SHOW_DEFINITIONS: Command =
    Command::new("dialogue-show-definitions", icons::ICON_TABLE_ROWS.codepoint, &["Ctrl+2"]);
pub static SHOW_SOURCE: Command = Command::new("dialogue-show-source", icons::ICON_CODE.codepoint, &["Ctrl+E"]);
pub static PLAY_FROM: Command = Command::new("dialogue-play-from", icons::ICON_PLAY_ARROW.codepoint, &["P"]);
pub static CONTINUE: Command = Command::new("dialogue-continue", icons::ICON_SKIP_NEXT.codepoint, &["Space"]);
pub static STEP_BACK: Command =
    Command::new("dialogue-step-back", icons::ICON_SKIP_PREVIOUS.codepoint, &["Shift+Space"]);
pub static RESTART: Command = Command::new("dialogue-restart", icons::ICON_REPLAY.codepoint, &["R"]);

pub static MENU: Menu = Menu {
    title: "dialogue-menu",
    sections: &[
        &[&ADD_NODE, &ADD_TEXT, &ADD_OPTION, &ADD_NESTED],
        &[&EDIT, &MOVE_UP, &MOVE_DOWN, &DISCONNECT, &DELETE, &SELECT_PREVIOUS, &SELECT_NEXT],
        &[&PLAY_FROM, &CONTINUE, &STEP_BACK, &RESTART],
        &[&SHOW_GRAPH, &SHOW_DEFINITIONS, &SHOW_SOURCE, &code::FIND],
        &[&FRAME, &FRAME_SELECTION, &ARRANGE],
    ],
};

impl DialogueEditor {
    pub(super) fn state_of(&self, command: &Command) -> CommandState {
        let is_source = matches!(self.dialogue, Dialogue::Source(_));
        let (node, located) = (self.selected_node(), self.selected_element());
        let is_in_view = self.view == Some(View::Graph);
        let is_enabled = match command {
            _ if *command == SHOW_GRAPH => return CommandState::Toggle(is_in_view),
            _ if *command == SHOW_DEFINITIONS => return CommandState::Toggle(self.view == Some(View::Definitions)),
            _ if *command == SHOW_SOURCE && is_source => return CommandState::Toggle(self.source.is_shown),
            _ if [&SHOW_SOURCE, &code::FIND].contains(&command) => is_source,
            _ if *command == ADD_NODE => true,
            _ if *command == CONTINUE => self.scene.prompt == Prompt::Continue,
            _ if [&STEP_BACK, &RESTART].contains(&command) => self.scene.can_step_back(),
            _ if [&FRAME, &ARRANGE, &SELECT_NEXT, &SELECT_PREVIOUS].contains(&command) => {
                is_in_view && !self.board.cards.is_empty()
            }
            _ if *command == ADD_NESTED => located.is_some_and(|found| matches!(found.element, Element::Choice(_))),
            _ if *command == MOVE_UP => located.is_some_and(|found| found.previous.is_some()),
            _ if *command == MOVE_DOWN => located.is_some_and(|found| found.following.is_some()),
            _ if *command == DISCONNECT => node.zip(self.selection).is_some_and(|(node, selection)| {
                node.exits().iter().any(|(exit, target)| *exit == selection.id() && **target != Target::End)
            }),
            _ if *command == DELETE => node.is_some() && self.view != Some(View::Definitions),
            _ => node.is_some(),
        };
        CommandState::enabled_if(is_enabled)
    }

    pub(super) fn run(&mut self, command: &Command, context: &Context, host: &mut Host) {
        match command {
            _ if *command == ADD_NODE => self.add_node(None, self.menu_spot, host),
            _ if *command == FRAME => self.graph.is_framing_all = true,
            _ if *command == ARRANGE => self.arrange(host),
            _ if *command == SHOW_GRAPH => self.toggle_view(View::Graph),
            _ if *command == SHOW_DEFINITIONS => self.toggle_view(View::Definitions),
            _ if *command == SHOW_SOURCE => {
                self.source.is_shown = !self.source.is_shown;
                self.view = self.view.or((!self.source.is_shown).then_some(View::Graph));
                self.select(self.selection);
            }
            _ if *command == code::FIND => self.run_in_source(command, context),
            _ if *command == SELECT_NEXT => self.select_neighbour(1),
            _ if *command == SELECT_PREVIOUS => self.select_neighbour(-1),
            _ if *command == CONTINUE => self.play(|playthrough, scene| playthrough.turn_page(scene)),
            _ if *command == STEP_BACK => self.play(|playthrough, scene| playthrough.step_back(scene)),
            _ if *command == RESTART => self.play(|playthrough, _| playthrough.restart()),
            _ => {
                if let Some(selection) = self.selection {
                    self.run_on(selection, command, host);
                }
            }
        }
    }

    fn run_on(&mut self, selection: Selection, command: &Command, host: &mut Host) {
        let (node, element) = (selection.node, selection.id());
        let is_option = self.selected_element().is_some_and(|found| matches!(found.element, Element::Choice(_)));
        let text = tr!("dialogue-new-option");
        let moved = |direction| Change::Move { node, element, direction };
        match command {
            _ if *command == ADD_TEXT => {
                let after = selection.element.filter(|_| !is_option);
                self.add_element(node, &Change::AddText { node, after, text: String::new() }, host);
            }
            _ if *command == ADD_OPTION => {
                let after = selection.element.filter(|_| is_option);
                self.add_element(node, &Change::AddOption { node, after, text }, host);
            }
            _ if *command == ADD_NESTED => self.add_element(node, &Change::Nest { node, option: element, text }, host),
            _ if *command == EDIT => self.begin_typing(selection, false),
            _ if *command == MOVE_UP => drop(self.change(&moved(Direction::Up), None, host)),
            _ if *command == MOVE_DOWN => drop(self.change(&moved(Direction::Down), None, host)),
            _ if *command == DISCONNECT => {
                self.change(&Change::Connect { node, exit: element, target: Target::End }, None, host);
            }
            _ if *command == DELETE && selection.element.is_none() => {
                self.change(&Change::RemoveNode(node), None, host);
            }
            _ if *command == DELETE => {
                let neighbour = self.selected_element().and_then(|found| found.following.or(found.previous));
                if self.change(&Change::Remove { node, element }, None, host) {
                    self.select(Some(Selection { node, element: neighbour }));
                }
            }
            _ if *command == FRAME_SELECTION => self.graph.bring_into_view(selection, true),
            _ if *command == PLAY_FROM => self.play(|playthrough, _| {
                playthrough.restart();
                playthrough.start = Some(node);
            }),
            _ => {}
        }
    }

    /// Turning the only view off leaves the source to fill the tab.
    fn toggle_view(&mut self, view: View) {
        let can_hide = matches!(self.dialogue, Dialogue::Source(_));
        self.view = (self.view != Some(view) || !can_hide).then_some(view);
        self.source.is_shown |= self.view.is_none();
    }

    /// Steps through a card's title and rows, then on to the card that follows it in the file.
    fn select_neighbour(&mut self, step: isize) {
        let current = self.selection.and_then(|selection| self.board.index_of(selection.node)).unwrap_or(0);
        let mut stops = Vec::new();
        for placed in self.board.cards.iter().take(current + 2).skip(current.saturating_sub(1)) {
            let node = placed.id();
            stops.push(Selection { node, element: None });
            for row in placed.card.rows.iter().filter(|row| row.id != node) {
                let stop = Selection { node, element: Some(row.id) };
                stops.extend((!stops.contains(&stop)).then_some(stop));
            }
        }
        let at = stops.iter().position(|stop| Some(*stop) == self.selection);
        if let Some(&stop) = stops.get(at.map_or(0, |at| at.saturating_add_signed(step))) {
            self.select(Some(stop));
            self.graph.bring_into_view(stop, false);
        }
    }
}
