//! The menus of the dialogue editor, and what each of their commands does.

use egui::{Context, Popup};

use super::{DialogueEditor, Selection, View, form};
use crate::commands::{Command, CommandState, Menu};
use crate::dialogue::model::outline::{Element, ItemKind, Target};
use crate::dialogue::model::side::{Entry, ExportSettings, PatchKind};
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::dialogue::playback::Prompt;
use crate::dialogue::{COMPILED, Change, Direction, SOURCE};
use crate::tr;
use crate::widgets::code_editor::commands::{CodeCommand, NavigationCommand};
use crate::widgets::editor::{ClipboardCommand, Editor, Host, Request};
use crate::widgets::icons;

pub static NEW: Command = Command::new("dialogue-new", icons::ICON_FORUM.codepoint, &[]);
pub static ADD_NODE: Command =
    Command::new("dialogue-add-node", icons::ICON_ADD_BOX.codepoint, &["N"]);
pub static ADD_TEXT: Command = Command::new(
    "dialogue-add-text",
    icons::ICON_ADD_COMMENT.codepoint,
    &["T"],
);
pub static ADD_OPTION: Command = Command::new(
    "dialogue-add-option",
    icons::ICON_ALT_ROUTE.codepoint,
    &["O"],
);
pub static ADD_NESTED: Command = Command::new(
    "dialogue-add-nested",
    icons::ICON_SUBDIRECTORY_ARROW_RIGHT.codepoint,
    &["Shift+O"],
);
pub static EDIT: Command = Command::new(
    "dialogue-edit",
    icons::ICON_EDIT.codepoint,
    &["Enter", "F2"],
);
pub static DELETE: Command = Command::new(
    "dialogue-delete",
    icons::ICON_DELETE.codepoint,
    &["Delete", "Backspace"],
);
pub static DISCONNECT: Command =
    Command::new("dialogue-disconnect", icons::ICON_LINK_OFF.codepoint, &[]);
pub static MOVE_UP: Command = Command::new(
    "dialogue-move-up",
    icons::ICON_ARROW_UPWARD.codepoint,
    &["Alt+ArrowUp"],
);
pub static MOVE_DOWN: Command = Command::new(
    "dialogue-move-down",
    icons::ICON_ARROW_DOWNWARD.codepoint,
    &["Alt+ArrowDown"],
);
pub static SELECT_PREVIOUS: Command = Command::new("dialogue-select-previous", "", &["ArrowUp"]);
pub static SELECT_NEXT: Command = Command::new("dialogue-select-next", "", &["ArrowDown"]);
pub static FRAME: Command =
    Command::new("dialogue-frame", icons::ICON_FIT_SCREEN.codepoint, &["F"]);
pub static FRAME_SELECTION: Command = Command::new(
    "dialogue-frame-selection",
    icons::ICON_CENTER_FOCUS_STRONG.codepoint,
    &["Shift+F"],
);
pub static ARRANGE: Command = Command::new(
    "dialogue-arrange",
    icons::ICON_AUTO_AWESOME_MOSAIC.codepoint,
    &["L"],
);
pub static SHOW_GRAPH: Command = Command::new(
    "dialogue-show-graph",
    icons::ICON_ACCOUNT_TREE.codepoint,
    &["Ctrl+1"],
);
pub static SHOW_DEFINITIONS: Command = Command::new(
    "dialogue-show-definitions",
    icons::ICON_TABLE_ROWS.codepoint,
    &["Ctrl+2"],
);
pub static SHOW_SOURCE: Command = Command::new(
    "dialogue-show-source",
    icons::ICON_CODE.codepoint,
    &["Ctrl+E"],
);
pub static PLAY_FROM: Command = Command::new(
    "dialogue-play-from",
    icons::ICON_PLAY_ARROW.codepoint,
    &["P"],
);
pub static CONTINUE: Command = Command::new(
    "dialogue-continue",
    icons::ICON_SKIP_NEXT.codepoint,
    &["Space"],
);
pub static STEP_BACK: Command = Command::new(
    "dialogue-step-back",
    icons::ICON_SKIP_PREVIOUS.codepoint,
    &["Shift+Space"],
);
pub static RESTART: Command =
    Command::new("dialogue-restart", icons::ICON_REPLAY.codepoint, &["R"]);
pub static ADD_LINE: Command = Command::new(
    "dialogue-add-line",
    icons::ICON_SHORT_TEXT.codepoint,
    &["Shift+T"],
);
pub static ADD_CONDITION: Command =
    Command::new("dialogue-add-condition", icons::ICON_HELP.codepoint, &["I"]);
pub static UNWRAP: Command = Command::new(
    "dialogue-unwrap",
    icons::ICON_FORMAT_INDENT_DECREASE.codepoint,
    &[],
);
pub static ADD_ASSIGNMENT: Command = Command::new(
    "dialogue-add-assignment",
    icons::ICON_EQUAL.codepoint,
    &["A"],
);
pub static ADD_RUN: Command = Command::new("dialogue-add-run", icons::ICON_BOLT.codepoint, &["U"]);
pub static ADD_CUE: Command = Command::new("dialogue-add-cue", icons::ICON_FLAG.codepoint, &["K"]);
pub static ADD_BRANCH: Command =
    Command::new("dialogue-add-branch", icons::ICON_CALL_SPLIT.codepoint, &[]);
pub static CONNECT: Command = Command::new("dialogue-connect", icons::ICON_LINK.codepoint, &["C"]);
pub static FOLLOW: Command = Command::new(
    "dialogue-follow",
    icons::ICON_ARROW_FORWARD.codepoint,
    &["ArrowRight"],
);
pub static GO_BACK: Command = Command::new(
    "dialogue-go-back",
    icons::ICON_ARROW_BACK.codepoint,
    &["ArrowLeft"],
);
pub static SELECT_ALL: Command = Command::new(
    "dialogue-select-all",
    icons::ICON_SELECT_ALL.codepoint,
    &["Ctrl+A"],
);
pub static DUPLICATE: Command = Command::new(
    "dialogue-duplicate",
    icons::ICON_CONTROL_POINT_DUPLICATE.codepoint,
    &["Ctrl+D"],
);
pub static GROUP: Command = Command::new(
    "dialogue-group",
    icons::ICON_FILTER_NONE.codepoint,
    &["Ctrl+G"],
);
pub static ADD_NOTE: Command = Command::new(
    "dialogue-add-note",
    icons::ICON_STICKY_NOTE_2.codepoint,
    &["Shift+N"],
);
pub static ALIGN_LEFT: Command = Command::new(
    "dialogue-align-left",
    icons::ICON_ALIGN_HORIZONTAL_LEFT.codepoint,
    &[],
);
pub static ALIGN_TOP: Command = Command::new(
    "dialogue-align-top",
    icons::ICON_ALIGN_VERTICAL_TOP.codepoint,
    &[],
);
pub static ALIGN_BOTTOM: Command = Command::new(
    "dialogue-align-bottom",
    icons::ICON_ALIGN_VERTICAL_BOTTOM.codepoint,
    &[],
);
pub static SPREAD_ACROSS: Command = Command::new(
    "dialogue-spread-across",
    icons::ICON_HORIZONTAL_DISTRIBUTE.codepoint,
    &[],
);
pub static SPREAD_DOWN: Command = Command::new(
    "dialogue-spread-down",
    icons::ICON_VERTICAL_DISTRIBUTE.codepoint,
    &[],
);
pub static SEARCH: Command =
    Command::new("dialogue-search", icons::ICON_SEARCH.codepoint, &["Ctrl+F"]);
pub static FIND_USES: Command = Command::new(
    "dialogue-find-uses",
    icons::ICON_MANAGE_SEARCH.codepoint,
    &["Shift+F12"],
);
pub static SHOW_LANGUAGES: Command = Command::new(
    "dialogue-show-languages",
    icons::ICON_TRANSLATE.codepoint,
    &["Ctrl+3"],
);
pub static SAVE_PLAYTHROUGH: Command = Command::new(
    "dialogue-save-playthrough",
    icons::ICON_BOOKMARK_ADD.codepoint,
    &[],
);
pub static EXPORT: Command =
    Command::new("dialogue-export", icons::ICON_FILE_EXPORT.codepoint, &[]);
pub static EXPORT_ON_SAVE: Command =
    Command::new("dialogue-export-on-save", icons::ICON_SYNC.codepoint, &[]);
pub static TO_SOURCE: Command = Command::new("dialogue-to-source", icons::ICON_CODE.codepoint, &[]);
pub static ADD_LANGUAGE: Command = Command::new("locale-add", icons::ICON_TRANSLATE.codepoint, &[]);
pub static EXPORT_LINES: Command = Command::new("locale-export", icons::ICON_UPLOAD.codepoint, &[]);
pub static IMPORT_LINES: Command =
    Command::new("locale-import", icons::ICON_DOWNLOAD.codepoint, &[]);

pub static ALIGNING: &[&Command] = &[
    &ALIGN_LEFT,
    &ALIGN_TOP,
    &ALIGN_BOTTOM,
    &SPREAD_ACROSS,
    &SPREAD_DOWN,
];
/// Those that [`DialogueEditor::revise_selected`] carries out.
static REVISING: &[&Command] = &[
    &ADD_LINE,
    &ADD_CONDITION,
    &UNWRAP,
    &ADD_ASSIGNMENT,
    &ADD_RUN,
    &ADD_CUE,
    &ADD_BRANCH,
];

pub static MENU: Menu = Menu {
    title: "dialogue-menu",
    groups: &[&[
        &[
            &ADD_NODE,
            &ADD_TEXT,
            &ADD_LINE,
            &ADD_OPTION,
            &ADD_NESTED,
            &ADD_CONDITION,
            &ADD_ASSIGNMENT,
            &ADD_RUN,
            &ADD_CUE,
            &ADD_BRANCH,
        ],
        &[
            &EDIT,
            &MOVE_UP,
            &MOVE_DOWN,
            &UNWRAP,
            &CONNECT,
            &DISCONNECT,
            &DUPLICATE,
            &DELETE,
        ],
        &[
            &EXPORT,
            &EXPORT_ON_SAVE,
            &TO_SOURCE,
            &ADD_LANGUAGE,
            &EXPORT_LINES,
            &IMPORT_LINES,
        ],
    ]],
};

pub static GRAPH_MENU: Menu = Menu {
    title: "dialogue-graph-menu",
    groups: &[&[
        &[
            &SHOW_GRAPH,
            &SHOW_DEFINITIONS,
            &SHOW_LANGUAGES,
            &SHOW_SOURCE,
            &SEARCH,
            &FIND_USES,
        ],
        &[
            &SELECT_ALL,
            &SELECT_PREVIOUS,
            &SELECT_NEXT,
            &FOLLOW,
            &GO_BACK,
        ],
        &[&FRAME, &FRAME_SELECTION, &ARRANGE, &GROUP, &ADD_NOTE],
        ALIGNING,
    ]],
};

pub static PLAY_MENU: Menu = Menu {
    title: "dialogue-play-menu",
    groups: &[&[
        &[&PLAY_FROM, &CONTINUE, &STEP_BACK, &RESTART],
        &[&SAVE_PLAYTHROUGH],
    ]],
};

impl DialogueEditor {
    pub(super) fn state_of(&self, command: &Command) -> CommandState {
        let (is_source, is_in_view) = (self.is_source(), self.view == Some(View::Graph));
        let (node, located) = (self.selected_node(), self.selected_element());
        let is_item = |is_it: fn(&ItemKind) -> bool| {
            located.is_some_and(
                |found| matches!(found.element, Element::Item(item) if is_it(&item.kind)),
            )
        };
        // An item at the edge of an `if` moves out of it.
        let is_in_if = is_item(|_| true)
            && located
                .zip(node)
                .is_some_and(|(found, node)| found.parent != node.id);
        let is_enabled = match command {
            _ if *command == SHOW_GRAPH => return CommandState::Toggle(is_in_view),
            _ if *command == SHOW_DEFINITIONS => {
                return CommandState::Toggle(self.view == Some(View::Definitions));
            }
            _ if *command == SHOW_LANGUAGES => {
                return CommandState::Toggle(self.view == Some(View::Languages));
            }
            _ if *command == SHOW_SOURCE && is_source => {
                return CommandState::Toggle(self.source.is_shown);
            }
            _ if *command == EXPORT_ON_SAVE && is_source => {
                return CommandState::Toggle(self.dialogue.side().export.on_save);
            }
            _ if [&SHOW_SOURCE, &EXPORT, &EXPORT_ON_SAVE].contains(&command) => is_source,
            _ if *command == TO_SOURCE => !is_source,
            _ if [
                &ADD_NODE,
                &SEARCH,
                &ADD_LANGUAGE,
                &EXPORT_LINES,
                &IMPORT_LINES,
                ClipboardCommand::Paste.command(),
            ]
            .contains(&command) =>
            {
                true
            }
            _ if command == ClipboardCommand::Copy.command() => self.can_copy(),
            _ if *command == CONTINUE => self.scene().prompt == Prompt::Continue,
            _ if *command == STEP_BACK => self.scene().can_step_back(),
            _ if [&RESTART, &SAVE_PLAYTHROUGH].contains(&command) => !self.outline.nodes.is_empty(),
            _ if *command == FIND_USES => node.is_some() || self.source.code.has_focus(),
            _ if *command == PLAY_FROM => node.is_some(),
            _ if !is_in_view => false,
            _ if [
                &FRAME,
                &ARRANGE,
                &SELECT_NEXT,
                &SELECT_PREVIOUS,
                &SELECT_ALL,
                &ADD_NOTE,
            ]
            .contains(&command) =>
            {
                !self.board.cards.is_empty()
            }
            _ if ALIGNING.contains(&command) => self.selected.len() > 1,
            _ if [&GROUP, &DUPLICATE].contains(&command) => !self.selected.is_empty(),
            _ if *command == DELETE => !self.selected.is_empty() || self.patch.is_some(),
            _ if *command == EDIT => node.is_some() || self.patch.is_some(),
            _ if *command == ADD_NESTED => {
                located.is_some_and(|found| matches!(found.element, Element::Choice(_)))
            }
            _ if *command == ADD_CUE => is_item(|kind| matches!(kind, ItemKind::Speech(_))),
            _ if *command == UNWRAP => is_item(|kind| matches!(kind, ItemKind::If { .. })),
            _ if *command == MOVE_UP => {
                is_in_if || located.is_some_and(|found| found.previous.is_some())
            }
            _ if *command == MOVE_DOWN => {
                is_in_if || located.is_some_and(|found| found.following.is_some())
            }
            _ if *command == DISCONNECT => self
                .selected_exit()
                .is_some_and(|(.., target)| target != Target::End),
            _ => node.is_some(),
        };
        CommandState::enabled_if(is_enabled)
    }

    pub(super) fn run(&mut self, command: &Command, context: &Context, host: &mut Host) {
        match command {
            _ if *command == ADD_NODE => self.add_node(None, self.menu_spot, host),
            _ if *command == ADD_NOTE => self.add_patch(
                PatchKind::Note,
                self.menu_spot
                    .or(self.pointed_spot(context))
                    .unwrap_or(self.graph.free_spot()),
            ),
            _ if *command == GROUP => self.add_patch(PatchKind::Group, self.graph.free_spot()),
            _ if ALIGNING.contains(&command) => self.align(command),
            _ if REVISING.contains(&command) => drop(self.revise_selected(command, host)),
            _ if *command == DELETE => self.delete_selection(host),
            _ if *command == DUPLICATE => {
                self.paste_text(&self.dialogue.copy(&self.selected), host)
            }
            _ if *command == EDIT && self.patch.is_some() => self.begin_typing_on_patch(),
            _ if *command == FRAME => self.graph.is_framing_all = true,
            _ if *command == ARRANGE => self.arrange(true, host),
            _ if *command == SHOW_GRAPH => self.toggle_view(View::Graph),
            _ if *command == SHOW_DEFINITIONS => self.toggle_view(View::Definitions),
            _ if *command == SHOW_LANGUAGES => self.toggle_view(View::Languages),
            _ if *command == SHOW_SOURCE => {
                self.source.is_shown = !self.source.is_shown;
                self.view = self.view.or((!self.source.is_shown).then_some(View::Graph));
                self.select(self.selection);
            }
            _ if *command == SEARCH
                && (self.view.is_none()
                    || self.source.is_shown && self.source.code.has_focus()) =>
            {
                self.run_in_source(CodeCommand::Navigation(NavigationCommand::Find), context);
            }
            _ if *command == SEARCH => self.search.open(),
            _ if *command == FIND_USES => {
                let at_caret = self
                    .symbol_at_caret()
                    .filter(|_| self.source.is_shown && self.source.code.has_focus());
                let node = self.selected_node().map(|node| Symbol {
                    kind: Kind::Node,
                    name: node.name.clone(),
                });
                at_caret
                    .or(node)
                    .into_iter()
                    .for_each(|symbol| self.search.look_up(symbol));
            }
            _ if *command == SELECT_ALL => {
                self.select_nodes(self.outline.nodes.iter().map(|node| node.id).collect())
            }
            _ if *command == SELECT_NEXT => self.select_neighbour(1),
            _ if *command == SELECT_PREVIOUS => self.select_neighbour(-1),
            _ if *command == FOLLOW => self.follow_exit(host),
            _ if *command == GO_BACK => self.go_back(),
            _ if *command == CONTINUE => {
                self.play(|playthrough, scene| playthrough.turn_page(scene))
            }
            _ if *command == STEP_BACK => {
                self.play(|playthrough, scene| playthrough.step_back(scene))
            }
            _ if *command == RESTART => self.restart(None),
            _ if *command == SAVE_PLAYTHROUGH => self.save_playthrough(),
            _ if *command == EXPORT => host.requests.push(Request::Export(&COMPILED)),
            _ if *command == TO_SOURCE => host.requests.push(Request::Export(&SOURCE)),
            _ if *command == EXPORT_ON_SAVE => {
                let settings = ExportSettings {
                    on_save: !self.dialogue.side().export.on_save,
                };
                self.dialogue
                    .edit_side(command.label(), vec![Entry::Export(settings)], None);
            }
            _ if *command == ADD_LANGUAGE => {
                (self.view != Some(View::Languages)).then(|| self.toggle_view(View::Languages));
                self.languages.wants_locale = true;
            }
            _ if *command == EXPORT_LINES => self.ask_for_table(&EXPORT_LINES, host),
            _ if *command == IMPORT_LINES => self.ask_for_table(&IMPORT_LINES, host),
            _ => {
                if let Some(selection) = self.selection {
                    self.run_on(selection, command, context, host);
                }
            }
        }
    }

    fn run_on(
        &mut self,
        selection: Selection,
        command: &Command,
        context: &Context,
        host: &mut Host,
    ) {
        let (node, element, item) = (selection.node, selection.id(), self.selected_item());
        let (text, exit) = (
            tr!("dialogue-new-option"),
            self.selected_exit().map_or(node, |(_, exit, _)| exit),
        );
        let moved = |direction| Change::Move {
            node,
            element,
            direction,
        };
        match command {
            _ if *command == ADD_TEXT => self.add_element(
                node,
                &Change::AddText {
                    node,
                    after: item,
                    text: String::new(),
                },
                host,
            ),
            _ if *command == ADD_OPTION => {
                let after = selection.element.filter(|_| item.is_none());
                self.add_element(node, &Change::AddOption { node, after, text }, host);
            }
            _ if *command == ADD_NESTED => self.add_element(
                node,
                &Change::Nest {
                    node,
                    option: element,
                    text,
                },
                host,
            ),
            _ if *command == EDIT => self.begin_typing(selection, false),
            _ if *command == MOVE_UP => drop(self.change(&moved(Direction::Up), None, host)),
            _ if *command == MOVE_DOWN => drop(self.change(&moved(Direction::Down), None, host)),
            _ if *command == DISCONNECT => {
                self.change(
                    &Change::Connect {
                        node,
                        exit,
                        target: Target::End,
                    },
                    None,
                    host,
                );
            }
            _ if *command == CONNECT => {
                self.select(Some(Selection::of_row(node, exit)));
                Popup::open_id(context, form::target_picker_id(exit));
            }
            _ if *command == FRAME_SELECTION => self.graph.bring_into_view(selection, true),
            _ if *command == PLAY_FROM => self.restart(Some(node)),
            _ => {}
        }
    }

    /// Turning the only view off leaves the source to fill the tab.
    fn toggle_view(&mut self, view: View) {
        self.view = match self.view == Some(view) {
            true if view == View::Graph && self.is_source() => None,
            true => Some(View::Graph),
            false => Some(view),
        };
        self.source.is_shown |= self.view.is_none();
    }
}
