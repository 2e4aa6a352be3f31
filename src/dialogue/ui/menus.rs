//! Where the commands of all the panels appear: the menu bar, the tool bar, the graph's context
//! menu and the foot of the inspector.

use egui::Ui;

use super::files::FileCommand;
use super::graph::{AddCommand, CanvasCommand, EditCommand, SelectCommand};
use super::inspector::AlignCommand;
use super::layout::ViewCommand;
use super::preview::PlayCommand;
use crate::commands::{CommandState, Menu};
use crate::dialogue::editing::{NodePart, Selection};
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Host};

use DialogueCommand::{Add, Align, Canvas, Clipboard, Edit, Play, View};

crate::commands! {
    /// The shell runs this one.
    pub(super) enum NewCommand {
        [Dialogue = ("dialogue-new", [], ICON_FORUM)],
    }
}

crate::command_routes! {
    pub(super) enum DialogueCommand {
        Add(AddCommand),
        Edit(EditCommand),
        File(FileCommand),
        View(ViewCommand),
        Select(SelectCommand),
        Canvas(CanvasCommand),
        Align(AlignCommand),
        Play(PlayCommand),
        Clipboard(ClipboardCommand),
    }
}

pub(super) static DIALOGUE_MENU: Menu = Menu {
    title: "dialogue-menu",
    groups: &[
        AddCommand::SECTIONS,
        EditCommand::SECTIONS,
        FileCommand::SECTIONS,
    ],
};

pub(super) static GRAPH_MENU: Menu = Menu {
    title: "dialogue-graph-menu",
    groups: &[
        ViewCommand::SECTIONS,
        SelectCommand::SECTIONS,
        CanvasCommand::SECTIONS,
        AlignCommand::SECTIONS,
    ],
};

pub(super) static PLAY_MENU: Menu = Menu {
    title: "dialogue-play-menu",
    groups: &[PlayCommand::SECTIONS],
};

/// Commands in groups, with a separator between one group and the next.
type Groups = &'static [&'static [DialogueCommand]];

const TOOLBAR: Groups = &[
    &[
        Add(AddCommand::Node),
        Add(AddCommand::Text),
        Add(AddCommand::Option),
        Add(AddCommand::Condition),
        Add(AddCommand::Assignment),
        Add(AddCommand::Run),
        Add(AddCommand::Cue),
    ],
    MOVING_ROWS,
    &[Play(PlayCommand::FromSelection)],
    &[
        View(ViewCommand::Search),
        Canvas(CanvasCommand::Frame),
        Canvas(CanvasCommand::FrameSelection),
        Canvas(CanvasCommand::Arrange),
    ],
    &[
        View(ViewCommand::Graph),
        View(ViewCommand::Definitions),
        View(ViewCommand::Languages),
        View(ViewCommand::Source),
    ],
];

const ADDING_ROWS: &[DialogueCommand] = &[
    Add(AddCommand::Text),
    Add(AddCommand::Line),
    Add(AddCommand::Option),
    Add(AddCommand::Condition),
    Add(AddCommand::Assignment),
    Add(AddCommand::Run),
];
const MOVING_ROWS: &[DialogueCommand] = &[
    Edit(EditCommand::MoveUp),
    Edit(EditCommand::MoveDown),
    Edit(EditCommand::Delete),
];
const TYPING_AND_LINKING: &[DialogueCommand] = &[
    Edit(EditCommand::Type),
    Edit(EditCommand::Connect),
    Edit(EditCommand::Disconnect),
];

const ON_NOTHING: Groups = &[
    &[
        Add(AddCommand::Node),
        Canvas(CanvasCommand::AddNote),
        Clipboard(ClipboardCommand::Paste),
    ],
    &[Canvas(CanvasCommand::Frame), Canvas(CanvasCommand::Arrange)],
];
const ON_NODE: Groups = &[
    &[
        Play(PlayCommand::FromSelection),
        View(ViewCommand::FindUses),
    ],
    ADDING_ROWS,
    TYPING_AND_LINKING,
    &[
        Clipboard(ClipboardCommand::Copy),
        Edit(EditCommand::Duplicate),
        Edit(EditCommand::Delete),
    ],
];
const ON_ROW: Groups = &[
    ADDING_ROWS,
    &[
        Add(AddCommand::Nested),
        Add(AddCommand::Cue),
        Edit(EditCommand::Unwrap),
    ],
    TYPING_AND_LINKING,
    MOVING_ROWS,
];
const ON_NODES: Groups = &[
    &[
        Align(AlignCommand::Left),
        Align(AlignCommand::Top),
        Align(AlignCommand::Bottom),
        Align(AlignCommand::SpreadAcross),
        Align(AlignCommand::SpreadDown),
    ],
    &[
        Canvas(CanvasCommand::Group),
        Clipboard(ClipboardCommand::Copy),
        Edit(EditCommand::Duplicate),
        Edit(EditCommand::Delete),
    ],
];
const ON_PATCH: Groups = &[&[Edit(EditCommand::Type), Edit(EditCommand::Delete)]];

pub(super) fn toolbar_ui(
    ui: &mut Ui,
    host: &mut Host,
    state_of: impl Fn(DialogueCommand) -> CommandState,
) {
    for (index, group) in TOOLBAR.iter().enumerate() {
        if index > 0 {
            controls::toolbar_separator(ui);
        }
        controls::buttons_for(ui, host, group, &state_of);
    }
}

pub(super) fn context_menu_ui(
    ui: &mut Ui,
    host: &mut Host,
    selection: &Selection,
    state_of: impl Fn(DialogueCommand) -> CommandState,
) {
    let groups = match selection {
        Selection::Nothing => ON_NOTHING,
        Selection::Part(NodePart { element: None, .. }) => ON_NODE,
        Selection::Part(_) => ON_ROW,
        Selection::Nodes(_) => ON_NODES,
        Selection::Patch(_) => ON_PATCH,
    };
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        controls::menu_items_for(ui, host, group, &state_of);
    }
}

/// The buttons below the inspector's fields.
pub(super) fn selection_buttons_ui(
    ui: &mut Ui,
    host: &mut Host,
    selection: &Selection,
    state_of: impl Fn(DialogueCommand) -> CommandState,
) {
    let commands: &[DialogueCommand] = match selection {
        Selection::Nodes(_) => &[
            Canvas(CanvasCommand::Group),
            Edit(EditCommand::Duplicate),
            Edit(EditCommand::Delete),
        ],
        Selection::Patch(_) => &[Edit(EditCommand::Delete)],
        Selection::Nothing | Selection::Part(_) => return,
    };
    ui.horizontal(|ui| controls::buttons_for(ui, host, commands, state_of));
}
