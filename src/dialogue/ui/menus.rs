//! Where the commands of all the panels appear: the menu bar, the tool bar, the graph's context
//! menu and the foot of the inspector.

use egui::Ui;

use super::files::FileCommand;
use super::form::SoundCommand;
use super::graph::{
    AddCommand, CanvasCommand, EditCommand, SelectCommand, ShapeCommand, WayCommand,
};
use super::inspector::AlignCommand;
use super::languages::LanguageCommand;
use super::layout::ViewCommand;
use super::navigator::NavigatorCommand;
use super::preview::PlayCommand;
use crate::commands::{CommandState, Menu};
use crate::dialogue::editing::{NodePart, Selection};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Host};

use DialogueCommand::{
    Add, Align, Canvas, Clipboard, Edit, Navigator, Play, Shape, Sound, View, Way,
};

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
        Sound(SoundCommand),
        Shape(ShapeCommand),
        Way(WayCommand),
        Navigator(NavigatorCommand),
        File(FileCommand),
        Language(LanguageCommand),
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
        SoundCommand::SECTIONS,
        FileCommand::SECTIONS,
        LanguageCommand::SECTIONS,
    ],
};

pub(super) static REVISE_MENU: Menu = Menu {
    title: "dialogue-revise-menu",
    groups: &[
        EditCommand::SECTIONS,
        ShapeCommand::SECTIONS,
        NavigatorCommand::SECTIONS,
        SelectCommand::SECTIONS,
    ],
};

pub(super) static GRAPH_MENU: Menu = Menu {
    title: "dialogue-graph-menu",
    groups: &[
        ViewCommand::SECTIONS,
        WayCommand::SECTIONS,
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
        Navigator(NavigatorCommand::Outline),
        Way(WayCommand::Back),
        Way(WayCommand::Forward),
    ],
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
        Way(WayCommand::Focus),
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
    Add(AddCommand::Nested),
    Add(AddCommand::Cue),
    Sound(SoundCommand::AddCue),
];
const COPYING: &[DialogueCommand] = &[
    Clipboard(ClipboardCommand::Cut),
    Clipboard(ClipboardCommand::Copy),
    Clipboard(ClipboardCommand::Paste),
    Edit(EditCommand::Duplicate),
];
const MOVING_ROWS: &[DialogueCommand] = &[
    Edit(EditCommand::MoveUp),
    Edit(EditCommand::MoveDown),
    Edit(EditCommand::Delete),
];
const TYPING_AND_LINKING: &[DialogueCommand] = &[
    Edit(EditCommand::Type),
    Shape(ShapeCommand::Comment),
    Edit(EditCommand::Connect),
    Edit(EditCommand::Disconnect),
    Shape(ShapeCommand::InsertNode),
];

const ON_NOTHING: Groups = &[
    &[
        Add(AddCommand::Node),
        Canvas(CanvasCommand::AddNote),
        Clipboard(ClipboardCommand::Paste),
    ],
    &[Canvas(CanvasCommand::Frame), Canvas(CanvasCommand::Arrange)],
    &[Way(WayCommand::GroupChapters), Way(WayCommand::FoldAll)],
];
const ON_NODE: Groups = &[
    &[
        Play(PlayCommand::FromSelection),
        Way(WayCommand::Focus),
        View(ViewCommand::FindUses),
        Shape(ShapeCommand::Entry),
    ],
    TYPING_AND_LINKING,
    COPYING,
    &[
        Shape(ShapeCommand::Merge),
        Shape(ShapeCommand::Bypass),
        Edit(EditCommand::Delete),
    ],
];
const ON_ROW: Groups = &[
    TYPING_AND_LINKING,
    &[Shape(ShapeCommand::Split), Edit(EditCommand::Unwrap)],
    COPYING,
    MOVING_ROWS,
];
const ON_ROWS: Groups = &[COPYING, MOVING_ROWS];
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
        Shape(ShapeCommand::Entry),
        Shape(ShapeCommand::Merge),
    ],
    COPYING,
    &[Shape(ShapeCommand::Bypass), Edit(EditCommand::Delete)],
];
const ON_PATCH: Groups = &[&[
    Edit(EditCommand::Type),
    Way(WayCommand::Fold),
    Edit(EditCommand::Delete),
]];

/// A row of a menu that opens another, lined up with the rows that have icons.
pub(super) fn submenu(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) {
    ui.menu_button((controls::menu_icon_space(), title), content);
}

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
        Selection::Rows(_) => ON_ROWS,
        Selection::Nodes(_) => ON_NODES,
        Selection::Patch(_) => ON_PATCH,
    };
    if selection.part().is_some() {
        submenu(ui, &tr!("dialogue-add-menu"), |ui| {
            controls::menu_items_for(ui, host, ADDING_ROWS, &state_of);
        });
    }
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
        Selection::Rows(_) => MOVING_ROWS,
        Selection::Patch(_) => &[Way(WayCommand::Fold), Edit(EditCommand::Delete)],
        Selection::Nothing | Selection::Part(_) => return,
    };
    ui.horizontal(|ui| controls::buttons_for(ui, host, commands, state_of));
}
