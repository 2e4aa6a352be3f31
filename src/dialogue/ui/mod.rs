//! The editor for Mortar dialogue.

mod arranging;
mod commands;
mod completion;
mod definitions;
mod editing;
mod files;
mod form;
mod gestures;
mod graph;
pub mod highlight;
mod inspector;
mod languages;
mod minimap;
mod paint;
mod preview;
mod search;
mod source;
mod still;
mod typing;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{CentralPanel, Context, Frame, Panel, Pos2, Ui};

use self::files::Files;
use self::graph::GraphView;
use self::languages::Languages;
use self::preview::Preview;
use self::search::Search;
use self::source::SourcePane;
pub use self::still::still;
use crate::commands::{Command, CommandState};
use crate::dialogue::board::Board;
use crate::dialogue::locale::is_locale;
use crate::dialogue::model::outline::{Located, Node, Outline};
use crate::dialogue::model::symbols::Use;
use crate::dialogue::{Change, Dialogue, FORMATS, SOURCE};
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
    menus: &[&commands::MENU, &commands::GRAPH_MENU, &commands::PLAY_MENU],
    blank: "node Start {\n    text: \"Hello.\"\n}\n",
    sample: &[
        (
            "en/lighthouse.mortar",
            include_bytes!("../../../assets/samples/dialogue/en/lighthouse.mortar"),
        ),
        (
            "zh-Hans/lighthouse.mortar",
            include_bytes!("../../../assets/samples/dialogue/zh-Hans/lighthouse.mortar"),
        ),
    ],
    side_fraction: 0.26,
    is_in_subfolder: is_in_language_folder,
    create: |document| {
        Box::new(DialogueEditor::new(
            Dialogue::new(document).expect("the shell matches formats to editors"),
        ))
    },
};

fn is_in_language_folder(file: &Path) -> bool {
    let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
    file.extension().is_some_and(|own| own == SOURCE.extension)
        && is_locale(&folder.to_string_lossy())
}

/// What fills the tab beside the source.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Graph,
    Definitions,
    Languages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub node: ObjectId,
    /// An item or an option of the node, or else the node as a whole.
    pub element: Option<ObjectId>,
}

impl Selection {
    /// A card's last row, for the node's own way out, has the node's id and stands for the node as
    /// a whole.
    fn of_row(node: ObjectId, row: ObjectId) -> Self {
        Self {
            node,
            element: Some(row).filter(|row| *row != node),
        }
    }

    fn id(self) -> ObjectId {
        self.element.unwrap_or(self.node)
    }
}

pub struct DialogueEditor {
    dialogue: Dialogue,
    /// The document's version that the outline, the board and the preview show.
    version: u64,
    outline: Arc<Outline>,
    board: Board,
    /// With whether the result replaces the places that the side file has.
    arranging: Option<Job<(Board, bool)>>,
    /// The one node that the inspector shows.
    selection: Option<Selection>,
    /// Every selected node, that one too.
    selected: HashSet<ObjectId>,
    /// The selected group or note.
    patch: Option<usize>,
    /// The way out that was last followed by keyboard.
    came_from: Option<Selection>,
    view: Option<View>,
    graph: GraphView,
    /// The world point at which the context menu was opened.
    menu_spot: Option<Pos2>,
    /// To be scrolled to, with whether to begin typing its name.
    wanted_definition: Option<(ObjectId, bool)>,
    marked_definition: Option<ObjectId>,
    definition_heights: HashMap<ObjectId, f32>,
    source: SourcePane,
    search: Search,
    preview: Preview,
    languages: Languages,
    files: Files,
    runs_begun: u64,
    has_syntax_error: bool,
    is_new: bool,
}

impl DialogueEditor {
    fn new(dialogue: Dialogue) -> Self {
        let (outline, mut preview) = (dialogue.outline(), Preview::default());
        preview.follow(&outline, matches!(dialogue, Dialogue::Source(_)));
        let has_only_definitions = outline.nodes.is_empty() && !outline.definitions.is_empty();
        Self {
            version: dialogue.document().version(),
            dialogue,
            outline,
            board: Board::default(),
            arranging: None,
            selection: None,
            selected: HashSet::new(),
            patch: None,
            came_from: None,
            view: Some(if has_only_definitions {
                View::Definitions
            } else {
                View::Graph
            }),
            graph: GraphView::default(),
            menu_spot: None,
            wanted_definition: None,
            marked_definition: None,
            definition_heights: HashMap::new(),
            source: SourcePane::default(),
            search: Search::default(),
            preview,
            languages: Languages::default(),
            files: Files::default(),
            runs_begun: 0,
            has_syntax_error: false,
            is_new: true,
        }
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn selection(&self) -> Option<Selection> {
        self.selection
    }

    fn is_source(&self) -> bool {
        matches!(self.dialogue, Dialogue::Source(_))
    }

    fn selected_node(&self) -> Option<&Node> {
        self.board
            .card(self.selection?.node)
            .map(|placed| &*placed.card.node)
    }

    fn selected_element(&self) -> Option<Located<'_>> {
        self.selected_node()?.locate(self.selection?.element?)
    }

    fn mark(&mut self, selection: Option<Selection>) {
        (self.selection, self.selected, self.patch) = (
            selection,
            selection.iter().map(|own| own.node).collect(),
            None,
        );
    }

    /// Selects in the graph, and shows the same place in the source.
    fn select(&mut self, selection: Option<Selection>) {
        self.mark(selection);
        if let (Dialogue::Source(document), Some(selection)) = (&self.dialogue, selection)
            && let Some(bytes) = document.model().bytes_of(selection.node, selection.id())
        {
            self.source.code.reveal(bytes.start..bytes.start);
        }
    }

    fn select_nodes(&mut self, nodes: HashSet<ObjectId>) {
        self.mark(
            nodes
                .iter()
                .next()
                .filter(|_| nodes.len() == 1)
                .map(|&node| Selection {
                    node,
                    element: None,
                }),
        );
        self.selected = nodes;
    }

    fn arrange(&mut self, is_afresh: bool, host: &Host) {
        let (outline, looks) = (self.outline.clone(), self.dialogue.side().cards.clone());
        self.arranging = Some(Job::spawn(host.waker, move |_| match is_afresh {
            true => (Board::rearranged(&outline, &looks), true),
            false => (Board::as_stored(&outline, &looks), false),
        }));
    }

    /// Brings everything that is derived from the document up to date.
    fn catch_up(&mut self, host: &Host) {
        let version = self.dialogue.document().version();
        if std::mem::replace(&mut self.version, version) == version {
            return;
        }
        let outline = self.dialogue.outline();
        if !Arc::ptr_eq(&outline, &self.outline) {
            self.outline = outline;
            self.preview.follow(&self.outline, self.is_source());
            self.follow_outline(host);
        }
        self.board.follow_looks(&self.dialogue.side().cards);
        host.waker.wake();
    }

    fn follow_outline(&mut self, host: &Host) {
        let spot = self.graph.free_spot();
        if self.arranging.is_none() && !self.board.follow(&self.outline, glam::vec2(spot.x, spot.y))
        {
            self.arrange(false, host);
        }
        // Never widened to the whole node, or a second Delete would take that.
        let is_gone = |selection: &Selection| {
            selection.element.is_some() && self.selected_element().is_none()
        };
        if self
            .selection
            .is_some_and(|selection| self.selected_node().is_none() || is_gone(&selection))
        {
            self.mark(None);
        }
        self.selected
            .retain(|node| self.arranging.is_some() || self.board.index_of(*node).is_some());
    }

    /// A number that joins the edits of one undo step.
    fn new_run(&mut self) -> u64 {
        self.runs_begun += 1;
        self.runs_begun
    }

    /// Once the side file has places, it also gets those of new cards and of cards that were pushed
    /// aside.
    fn keep_cards_stored(&mut self, run: u64) {
        if self.board.take_has_moved() && !self.dialogue.side().cards.is_empty() {
            self.store_cards("dialogue-step-move", Vec::new(), Some(run));
        }
    }

    /// Returns whether the change was made; if not, the user has been told why.
    fn act(&mut self, action: Action<&Change>, host: &mut Host) -> bool {
        let action = match action {
            Action::Apply(change) => Action::Merge(self.new_run(), change),
            other => other,
        };
        let run = if let Action::Merge(run, _) = action {
            Some(run)
        } else {
            None
        };
        let outcome = self.dialogue.perform(action);
        self.catch_up(host);
        run.filter(|_| outcome.is_ok())
            .into_iter()
            .for_each(|run| self.keep_cards_stored(run));
        outcome
            .map_err(|reason| host.toast(Severity::Warning, reason))
            .is_ok()
    }

    fn change(&mut self, change: &Change, run: Option<u64>, host: &mut Host) -> bool {
        self.act(super::change::action(change, run), host)
    }

    /// Carries out what a text field asks for.
    fn perform<T>(
        &mut self,
        action: Option<Action<T>>,
        host: &mut Host,
        change: impl FnOnce(T) -> Change,
    ) {
        match action {
            Some(Action::Merge(run, value)) => self.change(&change(value), Some(run), host),
            Some(Action::Apply(value)) => self.change(&change(value), None, host),
            _ => false,
        };
    }

    fn toolbar_ui(&self, ui: &mut Ui, host: &mut Host) {
        use commands::*;
        let groups: [&[&'static Command]; 5] = [
            &[
                &ADD_NODE,
                &ADD_TEXT,
                &ADD_OPTION,
                &ADD_CONDITION,
                &ADD_ASSIGNMENT,
                &ADD_RUN,
                &ADD_CUE,
            ],
            &[&MOVE_UP, &MOVE_DOWN, &DELETE],
            &[&PLAY_FROM],
            &[&SEARCH, &FRAME, &FRAME_SELECTION, &ARRANGE],
            &[
                &SHOW_GRAPH,
                &SHOW_DEFINITIONS,
                &SHOW_LANGUAGES,
                &SHOW_SOURCE,
            ],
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

    fn update(&mut self, context: &Context, host: &mut Host) {
        if std::mem::take(&mut self.is_new) {
            self.arrange(false, host);
            self.look_around(host);
        }
        self.catch_up(host);
        match Job::take_finished(&mut self.arranging) {
            Some(Ok((board, is_afresh))) => {
                (self.board, self.graph.is_framing_all) = (board, true);
                self.graph.minimap.forget();
                self.follow_outline(host);
                if is_afresh && !self.dialogue.side().cards.is_empty() {
                    self.store_cards(commands::ARRANGE.id, Vec::new(), None);
                }
                self.board.follow_looks(&self.dialogue.side().cards);
            }
            Some(Err(problem)) => host.toast(Severity::Error, problem.message),
            None => {}
        }
        self.has_syntax_error = host
            .problems
            .iter()
            .take_while(|own| own.severity == Severity::Error)
            .any(super::check::is_about_syntax);
        self.poll_files(host);
        self.preview.update(context, host);
        self.search.update(&self.outline, self.version, host);
        match host.is_active && self.view == Some(View::Languages) {
            true => self.update_languages(host),
            // A translation may be edited meanwhile.
            false => self.languages.comparison = Default::default(),
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.catch_up(host);
        self.source_offer_ui(ui, host);
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        let (frame, width) = (
            Frame::new().fill(Theme::of(ui).canvas),
            ui.available_width(),
        );
        if self.search.is_shown {
            let pane = Panel::left("search")
                .frame(Frame::new().fill(Theme::of(ui).panel).inner_margin(6))
                .resizable(true);
            pane.default_size(250.0)
                .size_range(160.0..=(width * 0.5).max(160.0))
                .show(ui, |ui| self.search_ui(ui, host));
        }
        if self.source.is_shown && self.view.is_some() {
            let pane = Panel::right("source")
                .frame(frame)
                .resizable(true)
                .default_size(width * 0.5);
            pane.size_range(width * 0.2..=width * 0.8)
                .show(ui, |ui| self.source_ui(ui, host));
        }
        CentralPanel::no_frame()
            .frame(frame)
            .show(ui, |ui| match self.view {
                Some(View::Graph) => self.graph_ui(ui, host),
                Some(View::Definitions) => self.definitions_ui(ui, host),
                Some(View::Languages) => self.languages_ui(ui, host),
                None => self.source_ui(ui, host),
            });
        self.question_ui(ui.ctx(), host);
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
        self.cancel_drag();
        self.source.code.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        match (place, &self.dialogue) {
            (Place::Text { bytes, .. }, Dialogue::Source(document)) => {
                // A row is mended in the inspector, unless the fault is in how it is written.
                let is_row = document
                    .model()
                    .at(bytes.start)
                    .is_some_and(|(_, element)| element.is_some());
                self.source.is_shown |=
                    !is_row || self.has_syntax_error || self.view != Some(View::Graph);
                self.source.code.reveal(bytes.clone());
                if self.source.is_shown {
                    self.source.code.focus();
                }
                self.mark(
                    document
                        .model()
                        .at(bytes.start)
                        .map(|(node, element)| Selection { node, element }),
                );
                self.selection
                    .into_iter()
                    .for_each(|selection| self.graph.bring_into_view(selection, true));
            }
            (&Place::Object { id, .. }, _) => {
                let holds = |node: &&Arc<Node>| {
                    node.locate(id).is_some() || node.variables.iter().any(|own| own.id == id)
                };
                let holder = self.outline.nodes.iter().find(holds);
                let element = holder
                    .filter(|node| node.locate(id).is_none())
                    .map_or(id, |node| node.id);
                self.show_place(Use {
                    declaration: holder.map_or(id, |node| node.id),
                    element,
                });
            }
            _ => {}
        }
    }

    fn can_copy(&self) -> bool {
        let has_words = self
            .selected_element()
            .is_none_or(|found| found.element.text().is_some());
        !self.selected.is_empty() && self.view == Some(View::Graph) && has_words
    }

    /// A selected text or option is copied as its words, and selected nodes whole. Other rows
    /// cannot be copied.
    fn copy(&self) -> Option<String> {
        let words = self.selected_element().map(|found| found.element.text());
        words
            .unwrap_or_else(|| Some(self.dialogue.copy(&self.selected)))
            .filter(|_| self.can_copy())
    }

    fn delete_copied(&mut self, host: &mut Host) {
        self.delete_selection(host);
    }

    fn paste(&mut self, text: &str, _: &Context, host: &mut Host) {
        self.paste_text(text, host);
    }

    fn saved(&mut self, host: &mut Host) {
        self.compile_after_save(host);
    }

    fn path_chosen(&mut self, command: &Command, path: PathBuf, host: &mut Host) {
        self.use_table(command, path, host);
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        let main = self.selection.and_then(|own| self.outline.node(own.node));
        let others = self.outline.nodes.iter().filter(|node| {
            self.selected.contains(&node.id) && main.is_none_or(|own| own.id != node.id)
        });
        let nodes: Vec<&str> = main
            .into_iter()
            .chain(others)
            .map(|node| node.name.as_str())
            .collect();
        let wanted = self.selection.and_then(|own| own.element);
        let element = main.and_then(|node| {
            node.elements()
                .iter()
                .position(|own| Some(own.element.id()) == wanted)
        });
        serde_json::json!({ "nodes": nodes, "element": element.map(|index| index + 1) })
    }

    fn status(&self) -> Vec<String> {
        let mut status = if self.source.is_shown {
            self.source.code.status()
        } else {
            Vec::new()
        };
        status.extend(self.selected_node().map(|node| node.name.clone()));
        status.extend(
            (self.selected.len() > 1)
                .then(|| tr!("dialogue-status-selected", count = self.selected.len())),
        );
        status.push(tr!(
            "dialogue-status-nodes",
            count = self.outline.nodes.len()
        ));
        if self.view == Some(View::Graph) {
            status.push(tr!(
                "dialogue-status-zoom",
                percent = (self.graph.camera.zoom * 100.0).round()
            ));
        }
        status
    }

    fn is_busy(&self) -> bool {
        let is_comparing =
            self.view == Some(View::Languages) && self.languages.comparison.is_working();
        self.is_new
            || self.arranging.is_some()
            || self.files.is_busy()
            || self.search.is_busy()
            || self.preview.is_busy()
            || is_comparing
    }
}
