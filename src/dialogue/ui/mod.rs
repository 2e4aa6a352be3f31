//! The editor for Mortar dialogue.

mod commands;
mod definitions;
mod graph;
mod highlight;
mod inspector;
mod paint;
mod preview;
mod source;

use std::collections::HashSet;

use egui::{CentralPanel, Context, Frame, Panel, Pos2, Ui};

use self::graph::GraphView;
use self::source::SourcePane;
use super::board::Board;
use super::outline::{Located, Node, Outline};
use super::play::{Playthrough, Scene};
use super::{Change, Dialogue, FORMATS};
use crate::commands::{Command, CommandState};
use crate::document::job::Job;
use crate::document::{Action, AnyDocument, ObjectId, Place, Severity};
use crate::tr;
use crate::widgets::editor::{Editor, EditorKind, Host};
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{controls, icons};

pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "dialogue-name",
    summary: "dialogue-summary",
    icon: icons::ICON_FORUM.codepoint,
    accent: Hue::Violet,
    new_command: &commands::NEW,
    new_from_file: None,
    menus: &[&commands::MENU],
    blank: "node Start {\n    text: \"Hello.\"\n}\n",
    sample: &[("lighthouse.mortar", include_bytes!("../../../assets/samples/dialogue/lighthouse.mortar"))],
    side_fraction: 0.26,
    create: |document| {
        Box::new(DialogueEditor::new(Dialogue::new(document).expect("the shell matches formats to editors")))
    },
};

/// What fills the tab beside the source.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Graph,
    Definitions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub node: ObjectId,
    /// An item or an option of the node, or else the node as a whole.
    pub element: Option<ObjectId>,
}

impl Selection {
    fn id(self) -> ObjectId {
        self.element.unwrap_or(self.node)
    }
}

pub struct DialogueEditor {
    dialogue: Dialogue,
    /// The document's version that the outline, the board and the scene show.
    version: u64,
    outline: Outline,
    board: Board,
    arranging: Option<Job<Board>>,
    selection: Option<Selection>,
    view: Option<View>,
    graph: GraphView,
    /// The world point at which the context menu was opened.
    menu_spot: Option<Pos2>,
    source: SourcePane,
    playthrough: Playthrough,
    scene: Scene,
    is_new: bool,
}

impl DialogueEditor {
    fn new(dialogue: Dialogue) -> Self {
        let outline = dialogue.outline();
        let has_only_definitions = outline.nodes.is_empty() && !outline.definitions.is_empty();
        Self {
            version: dialogue.document().version(),
            dialogue,
            board: Board::default(),
            arranging: None,
            selection: None,
            view: Some(if has_only_definitions { View::Definitions } else { View::Graph }),
            graph: GraphView::default(),
            menu_spot: None,
            source: SourcePane::default(),
            playthrough: Playthrough::default(),
            scene: Playthrough::default().run(&outline),
            outline,
            is_new: true,
        }
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn selection(&self) -> Option<Selection> {
        self.selection
    }

    fn selected_node(&self) -> Option<&Node> {
        self.board.card(self.selection?.node).map(|placed| &*placed.card.node)
    }

    fn selected_element(&self) -> Option<Located<'_>> {
        self.selected_node()?.locate(self.selection?.element?)
    }

    /// Selects in the graph, and shows the same place in the source.
    fn select(&mut self, selection: Option<Selection>) {
        self.selection = selection;
        if let (Dialogue::Source(document), Some(selection)) = (&self.dialogue, selection)
            && let Some(bytes) = document.model().bytes_of(selection.node, selection.id())
        {
            self.source.code.reveal(bytes.start..bytes.start);
        }
    }

    fn arrange(&mut self, host: &Host) {
        let outline = self.outline.clone();
        self.arranging = Some(Job::spawn(host.waker, move |_| Board::arranged(&outline)));
    }

    /// Brings everything that is derived from the document up to date.
    fn catch_up(&mut self, host: &Host) {
        let version = self.dialogue.document().version();
        if std::mem::replace(&mut self.version, version) != version {
            self.outline = self.dialogue.outline();
            self.scene = self.playthrough.run(&self.outline);
            self.follow_outline(host);
            host.waker.wake();
        }
    }

    fn follow_outline(&mut self, host: &Host) {
        if self.arranging.is_none() && !self.board.follow(&self.outline, self.graph.free_spot()) {
            self.arrange(host);
        }
        // Never widened to the whole node, or a second Delete would take that.
        let is_gone = |selection: &Selection| selection.element.is_some() && self.selected_element().is_none();
        self.selection = self.selection.filter(|selection| self.selected_node().is_some() && !is_gone(selection));
    }

    /// Returns whether the change was made; if not, the user has been told why.
    fn change(&mut self, change: &Change, run: Option<u64>, host: &mut Host) -> bool {
        let outcome = self.dialogue.apply(change, run);
        self.catch_up(host);
        outcome.map_err(|reason| host.toast(Severity::Warning, reason)).is_ok()
    }

    /// Carries out what a field asks for.
    fn perform<T>(&mut self, action: Option<Action<T>>, host: &mut Host, change: impl FnOnce(T) -> Change) {
        match action {
            Some(Action::Merge(run, value)) => self.change(&change(value), Some(run), host),
            Some(Action::Apply(value)) => self.change(&change(value), None, host),
            _ => false,
        };
    }

    /// `from` is the node and exit to connect, and `spot` the world point for the card's corner.
    fn add_node(&mut self, from: Option<(ObjectId, ObjectId)>, spot: Option<Pos2>, host: &mut Host) {
        let name = self.outline.unused_name(if self.outline.nodes.is_empty() { "Start" } else { "Node" });
        if self.change(&Change::AddNode { name: name.clone(), from }, None, host)
            && let Some(node) = self.outline.node_named(&name).map(|node| node.id)
        {
            if let Some((index, spot)) = self.board.index_of(node).zip(spot) {
                self.board.settle(index, glam::vec2(spot.x, spot.y));
            }
            self.begin_typing(Selection { node, element: None }, true);
        }
    }

    /// Makes a change that adds a text or an option, and starts typing in that.
    fn add_element(&mut self, node: ObjectId, change: &Change, host: &mut Host) {
        let typed = |outline: &Outline| -> Vec<ObjectId> {
            let elements = outline.node(node).map(|node| node.elements()).unwrap_or_default();
            elements.iter().filter(|found| found.element.text().is_some()).map(|found| found.element.id()).collect()
        };
        let before: HashSet<ObjectId> = typed(&self.outline).into_iter().collect();
        if self.change(change, None, host)
            && let Some(new) = typed(&self.outline).into_iter().find(|id| !before.contains(id))
        {
            self.begin_typing(Selection { node, element: Some(new) }, true);
        }
    }

    /// Does what the player did, and has the graph follow.
    fn play(&mut self, act: impl FnOnce(&mut Playthrough, &Scene)) {
        act(&mut self.playthrough, &self.scene);
        self.scene = self.playthrough.run(&self.outline);
        if let Some(node) = self.scene.node {
            self.graph.bring_into_view(Selection { node, element: self.scene.item }, false);
        }
    }

    fn toolbar_ui(&self, ui: &mut Ui, host: &mut Host) {
        use commands::*;
        let groups: [&[&'static Command]; 5] = [
            &[&ADD_NODE, &ADD_TEXT, &ADD_OPTION],
            &[&MOVE_UP, &MOVE_DOWN, &DELETE],
            &[&PLAY_FROM],
            &[&FRAME, &FRAME_SELECTION, &ARRANGE],
            &[&SHOW_GRAPH, &SHOW_DEFINITIONS, &SHOW_SOURCE],
        ];
        for (index, group) in groups.into_iter().enumerate() {
            if index > 0 {
                controls::toolbar_separator(ui);
            }
            controls::command_buttons(ui, host, self, group);
        }
    }
}

impl Editor for DialogueEditor {
    fn document(&self) -> &dyn AnyDocument {
        self.dialogue.document()
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        self.dialogue.document_mut()
    }

    fn update(&mut self, _: &Context, host: &mut Host) {
        if std::mem::take(&mut self.is_new) {
            self.arrange(host);
        }
        self.catch_up(host);
        match Job::take_finished(&mut self.arranging) {
            Some(Ok(board)) => {
                (self.board, self.graph.is_framing_all) = (board, true);
                self.follow_outline(host);
            }
            Some(Err(problem)) => host.toast(Severity::Error, problem.message),
            None => {}
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.catch_up(host);
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        let frame = Frame::new().fill(Theme::of(ui).canvas);
        if self.source.is_shown && self.view.is_some() {
            let width = ui.available_width();
            let pane = Panel::right("source").frame(frame).resizable(true).default_size(width * 0.5);
            pane.size_range(width * 0.2..=width * 0.8).show(ui, |ui| self.source_ui(ui, host));
        }
        CentralPanel::no_frame().frame(frame).show(ui, |ui| match self.view {
            Some(View::Graph) => self.graph_ui(ui, host),
            Some(View::Definitions) => self.definitions_ui(ui, host),
            None => self.source_ui(ui, host),
        });
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.player_ui(ui, host);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.selection_ui(ui, host);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        self.state_of(command)
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        self.catch_up(host);
        self.run(command, context, host);
        context.request_repaint();
    }

    fn cancel_gesture(&mut self) {
        self.graph.cancel_gesture(&mut self.board);
        self.source.code.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        self.selection = match (place, &self.dialogue) {
            (Place::Text { bytes, .. }, Dialogue::Source(document)) => {
                self.source.is_shown = true;
                self.source.code.reveal(bytes.clone());
                self.source.code.focus();
                document.model().at(bytes.start).map(|(node, element)| Selection { node, element })
            }
            (Place::Object { id, .. }, _) => {
                self.view = Some(View::Graph);
                let holder = self.outline.nodes.iter().find(|node| node.id == *id || node.locate(*id).is_some());
                holder.map(|node| Selection { node: node.id, element: Some(*id).filter(|id| *id != node.id) })
            }
            _ => return,
        };
        if let Some(selection) = self.selection {
            self.graph.bring_into_view(selection, true);
        }
    }

    fn status(&self) -> Vec<String> {
        let mut status = if self.source.is_shown { self.source.code.status() } else { Vec::new() };
        status.extend(self.selected_node().map(|node| node.name.clone()));
        status.push(tr!("dialogue-status-nodes", count = self.outline.nodes.len()));
        if self.view == Some(View::Graph) {
            status.push(tr!("dialogue-status-zoom", percent = (self.graph.camera.zoom * 100.0).round()));
        }
        status
    }

    fn is_busy(&self) -> bool {
        self.is_new || self.arranging.is_some()
    }
}
