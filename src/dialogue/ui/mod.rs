//! The editor for Mortar dialogue. It lays out the panels, lends each the [`DialogueState`], and
//! routes commands to them.

mod clipboard;
mod definitions;
mod files;
mod form;
mod graph;
mod inspector;
mod languages;
mod layout;
mod look;
mod menus;
mod navigator;
mod preview;
mod prose;
mod search;
mod source;
mod speller;

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, Frame, Rangef, Rect, Ui};

use self::definitions::DefinitionsPanel;
use self::files::{FileCommand, Files, Work};
use self::form::{SoundCommand, SoundPicker};
use self::graph::GraphPanel;
pub use self::graph::picture;
use self::languages::{LanguageRequest, LanguagesPanel};
use self::layout::{Layout, ViewCommand};
use self::menus::{DialogueCommand, NewCommand};
use self::navigator::{Navigator, NavigatorCommand};
use self::preview::PreviewPanel;
use self::search::SearchPanel;
use self::source::SourcePanel;
pub use self::source::highlight;
use self::speller::Speller;
use super::check::is_about_syntax;
use super::editing::{Approach, DialogueState, View};
use super::file::source::BOM_CODE;
use super::locale::language_folder;
use super::model::symbols::{Kind, Symbol};
use super::{Dialogue, FORMATS, SOURCE};
use crate::commands::{Command, CommandState};
use crate::document::operation::{AnyOperable, Operable, Report};
use crate::document::{AnyDocument, ObjectId, Place, Problem, Severity};
use crate::tr;
use crate::widgets::code_editor::CodeEditor;
use crate::widgets::editor::{ClipboardCommand, Editor, EditorKind, Host};
use crate::widgets::panes::{Edge, Pane};
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{controls, icons};

/// A node with a line or two takes about this much of a pasted text.
const NODE_BYTES: usize = 100;

/// The sample's sounds, which are filtered noise.
const WIND: &[u8] = include_bytes!("../../../assets/samples/dialogue/sounds/wind.ogg");
const THUNDER: &[u8] = include_bytes!("../../../assets/samples/dialogue/sounds/thunder.ogg");

/// In points. Longer lines are hard to read, so a large preview keeps to a column.
const WIDEST_STORY: f32 = 720.0;

pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "dialogue-name",
    summary: "dialogue-summary",
    manual_page: "dialogue.md",
    sample_picture: include_bytes!("../../../assets/welcome/dialogue.png"),
    icon: icons::ICON_FORUM.codepoint,
    accent: Hue::Violet,
    new_command: NewCommand::Dialogue.command(),
    new_from_file: None,
    menus: &[
        &menus::DIALOGUE_MENU,
        &menus::REVISE_MENU,
        &menus::GRAPH_MENU,
        &menus::PLAY_MENU,
    ],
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
        ("en/wind.ogg", WIND),
        ("en/thunder.ogg", THUNDER),
        ("zh-Hans/wind.ogg", WIND),
        ("zh-Hans/thunder.ogg", THUNDER),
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
    file.extension()
        .is_some_and(|extension| extension == SOURCE.extension)
        && language_folder(file) == file.parent()
}

pub struct DialogueEditor {
    state: DialogueState,
    layout: Layout,
    graph: GraphPanel,
    definitions: DefinitionsPanel,
    languages: LanguagesPanel,
    source: SourcePanel,
    search: SearchPanel,
    navigator: Navigator,
    speller: Speller,
    sounds: SoundPicker,
    preview: PreviewPanel,
    files: Files,
    /// Whether the latest check found source that could not be read.
    has_syntax_error: bool,
    /// Stands for that check's problems. The next makes its list while this one still exists.
    problems_address: usize,
}

impl DialogueEditor {
    fn new(dialogue: Dialogue) -> Self {
        let state = DialogueState::new(dialogue);
        Self {
            layout: Layout::suiting(state.outline()),
            graph: GraphPanel::default(),
            definitions: DefinitionsPanel::default(),
            languages: LanguagesPanel::default(),
            source: SourcePanel::default(),
            search: SearchPanel::default(),
            navigator: Navigator::suiting(state.outline()),
            speller: Speller::default(),
            sounds: SoundPicker::default(),
            preview: PreviewPanel::default(),
            files: Files::new(&state),
            has_syntax_error: false,
            problems_address: 0,
            state,
        }
    }

    pub fn state(&self) -> &DialogueState {
        &self.state
    }

    /// Where the graph was last drawn.
    pub fn viewport(&self) -> Rect {
        self.graph.viewport()
    }

    /// Where a card's title, or its row with this id, is on the screen. The row of `next` has the
    /// node's id.
    pub fn screen_rect(&self, node: ObjectId, row: Option<ObjectId>) -> Option<Rect> {
        Some(
            self.graph
                .screen_rect(self.state.shown_board().card(node)?, row),
        )
    }

    /// Acts on the notes that operations have left for the shell, the layout, and the panels that
    /// may be hidden. The other panels take theirs when they are drawn.
    fn attend(&mut self, host: &mut Host) {
        let attention = &mut self.state.attention;
        for (severity, message) in attention.notices.drain(..) {
            host.toast(severity, controls::with_quotes(&message));
        }
        self.layout.attend(attention);
        self.source.attend(attention);
        self.search.attend(attention);
    }

    fn state_of(&self, command: DialogueCommand) -> CommandState {
        let state = &self.state;
        let is_graph_shown = self.layout.shows(View::Graph);
        match command {
            DialogueCommand::Add(command) => command.state(state, is_graph_shown),
            DialogueCommand::Edit(command) => command.state(state, is_graph_shown),
            DialogueCommand::Sound(command) => command.state(state, is_graph_shown),
            DialogueCommand::Shape(command) => command.state(state, is_graph_shown),
            DialogueCommand::Way(command) => command.state(state, is_graph_shown),
            DialogueCommand::Navigator(_) if !is_graph_shown => CommandState::Disabled,
            DialogueCommand::Navigator(command) => self.navigator.state(command),
            DialogueCommand::Select(command) => command.state(state, is_graph_shown),
            DialogueCommand::Canvas(command) => command.state(state, is_graph_shown),
            DialogueCommand::Align(_) => inspector::align_state(state, is_graph_shown),
            DialogueCommand::File(command) => command.state(state),
            DialogueCommand::Language(command) => self.languages.state_of(command, state),
            DialogueCommand::Play(command) => command.state(state),
            DialogueCommand::View(command) => self.view_state(command),
            DialogueCommand::Clipboard(ClipboardCommand::Paste) => CommandState::Enabled,
            DialogueCommand::Clipboard(ClipboardCommand::Cut | ClipboardCommand::Copy) => {
                CommandState::enabled_if(self.can_copy())
            }
        }
    }

    fn view_state(&self, command: ViewCommand) -> CommandState {
        let shows = |view| CommandState::Toggle(self.layout.shows(view));
        match command {
            ViewCommand::Graph => shows(View::Graph),
            ViewCommand::Definitions => shows(View::Definitions),
            ViewCommand::Languages => shows(View::Languages),
            ViewCommand::Source if self.state.is_source() => shows(View::Source),
            ViewCommand::Source => CommandState::Disabled,
            ViewCommand::Search => CommandState::Enabled,
            ViewCommand::FindUses => CommandState::enabled_if(
                self.state.selected_node().is_some() || self.source.has_focus(),
            ),
        }
    }

    fn run(&mut self, command: DialogueCommand, context: &Context, host: &mut Host) {
        let state = &mut self.state;
        match command {
            DialogueCommand::Add(command) => self.graph.add(command, state),
            DialogueCommand::Edit(command) => command.run(state, context),
            DialogueCommand::Sound(SoundCommand::AddCue) => self.sounds.ask(None, host),
            DialogueCommand::Shape(command) => {
                let (title, size) = (command.command().label(), state.selection_size());
                state.operate(title, size, move |state| command.run(state));
            }
            DialogueCommand::Way(command) => command.run(state),
            DialogueCommand::Navigator(command) => {
                // The two share one place, so the search makes way for whichever page is asked for.
                let was_covered = self.search.close();
                if !(was_covered && self.navigator.state(command).is_on()) {
                    self.navigator.run(command, state, host);
                }
            }
            DialogueCommand::Select(command) => command.run(state),
            DialogueCommand::Canvas(command) => self.graph.run(command, state, context),
            DialogueCommand::Align(command) => command.run(state),
            DialogueCommand::File(command) => self.files.run(command, state, host),
            DialogueCommand::Language(command) => self.languages.run(command, state),
            DialogueCommand::Play(command) => self.preview.run(command, state),
            DialogueCommand::View(command) => self.change_view(command, context),
            // The shell runs these itself, through `copy_selection` and `paste`.
            DialogueCommand::Clipboard(_) => {}
        }
    }

    fn change_view(&mut self, command: ViewCommand, context: &Context) {
        let state = &mut self.state;
        let is_in_source = self.layout.shows(View::Source) && self.source.has_focus();
        match command {
            ViewCommand::Graph => self.layout.toggle(View::Graph, state.is_source()),
            ViewCommand::Definitions => self.layout.toggle(View::Definitions, state.is_source()),
            ViewCommand::Languages => self.layout.toggle(View::Languages, state.is_source()),
            ViewCommand::Source => {
                self.layout.toggle_source();
                state.show_selection_in_source();
            }
            ViewCommand::Search if is_in_source || self.layout.view() == View::Source => {
                self.source.open_find(state, context);
            }
            ViewCommand::Search => self.search.open(),
            ViewCommand::FindUses => {
                let at_caret = self.source.symbol_at_caret(state).filter(|_| is_in_source);
                let node = state.selected_node().map(|node| Symbol {
                    kind: Kind::Node,
                    name: node.name.clone(),
                });
                state.attention.uses = at_caret.or(node);
            }
        }
    }

    fn graph_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let canvas = self.graph.show(ui, &mut self.state, host.problems);
        canvas.context_menu(|ui| {
            self.speller.menu_ui(ui, &mut self.state, host);
            menus::context_menu_ui(ui, host, self.state.selection(), |command| {
                self.state_of(command)
            });
        });
        // A command that was chosen in the menu runs after this frame, and still needs the spot.
        if !canvas.context_menu_opened() && host.requests.is_empty() {
            self.graph.forget_menu_spot();
        }
    }

    fn languages_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let work = match self.languages.show(ui, &mut self.state, host) {
            Some(LanguageRequest::NameSource(locale)) => Work::NameSource(locale),
            Some(LanguageRequest::Add(locale)) => Work::AddLanguage(locale),
            None => return,
        };
        self.files.begin(work, &mut self.state, host);
    }

    /// Shows these bytes of the source, and selects what is written there.
    fn reveal_bytes(&mut self, bytes: std::ops::Range<usize>) {
        let part = self.state.part_at(bytes.start);
        // A row is put right in the inspector, unless the fault is in how it is written.
        let is_row = part.is_some_and(|part| part.element.is_some());
        if !is_row || self.has_syntax_error || !self.layout.shows(View::Graph) {
            self.layout.show_source();
        }
        if self.layout.shows(View::Source) {
            self.source.focus();
        }
        self.state.attention.source = Some(bytes);
        match part {
            Some(part) => self.state.select_from_source(part, Approach::Read),
            None => self.state.select_nothing(),
        }
    }
}

impl Editor for DialogueEditor {
    fn document(&self) -> &dyn AnyDocument {
        self.state.document()
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        self.state.document_mut()
    }

    fn operable(&mut self) -> Option<&mut dyn AnyOperable> {
        Some(&mut self.state)
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        self.state.update(host.waker);
        self.graph.update(&self.state, host.problems);
        self.attend(host);
        let address = host.problems.as_ptr().addr();
        if std::mem::replace(&mut self.problems_address, address) != address {
            let all = host.problems.iter();
            let mut errors = all.take_while(|problem| problem.severity == Severity::Error);
            self.has_syntax_error = errors.any(is_about_syntax);
        }
        self.state.follow_syntax(self.has_syntax_error);
        if let Some(copied) = self.state.just_copied.take() {
            clipboard::keep(copied, host);
        }
        if self.files.update(&mut self.state, host) {
            self.languages.compare_again();
        }
        self.preview.update(context, &mut self.state, host);
        self.search.update(&mut self.state, host.waker);
        self.speller.update(&mut self.state, host);
        self.sounds.update(context, host);
        let is_shown = self.layout.shows(View::Languages);
        self.languages.update(&mut self.state, host, is_shown);
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.state.catch_up();
        let shows_all = self.layout.shows(View::Languages);
        self.files.banners_ui(ui, shows_all, &self.state, host);
        controls::toolbar(ui, |ui| {
            menus::toolbar_ui(ui, host, |command| self.state_of(command));
        });
        let frame = Frame::new().fill(Theme::of(ui).canvas);
        let width = ui.available_width();
        let list_frame = Frame::new().fill(Theme::of(ui).panel).inner_margin(6);
        let list_pane = |name: &'static str, natural_size: f32, least_size: f32| Pane {
            edge: Edge::Left,
            layout: SOURCE.id,
            name,
            natural_size,
            range: Rangef::new(least_size, width * 0.5),
            frame: list_frame,
        };
        if self.search.is_shown() {
            list_pane("search", 250.0, 160.0)
                .show(ui, |ui| self.search.show(ui, &mut self.state, host.waker));
        } else if self.navigator.is_shown() && self.layout.shows(View::Graph) {
            list_pane("navigator", (width * 0.16).clamp(184.0, 260.0), 140.0).show(ui, |ui| {
                self.navigator
                    .show(ui, &mut self.speller, &mut self.state, host);
            });
        }
        self.attend(host);
        if self.layout.has_source_beside() {
            let pane = Pane {
                edge: Edge::Right,
                layout: SOURCE.id,
                name: "source",
                natural_size: width * 0.5,
                range: Rangef::new(width * 0.2, width * 0.8),
                frame,
            };
            pane.show(ui, |ui| self.source.show(ui, &mut self.state, host));
        }
        CentralPanel::no_frame()
            .frame(frame)
            .show(ui, |ui| match self.layout.view() {
                View::Graph => self.graph_ui(ui, host),
                View::Definitions => self.definitions.show(ui, &mut self.state),
                View::Languages => self.languages_ui(ui, host),
                View::Source => self.source.show(ui, &mut self.state, host),
            });
        self.files.question_ui(ui.ctx(), &self.state, host);
        self.attend(host);
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.preview.show(ui, &mut self.state, host);
    }

    fn late_preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let room = ui.available_rect_before_wrap();
        let margin = ((room.width() - WIDEST_STORY) / 2.0).max(0.0).round();
        let column = egui::UiBuilder::new().max_rect(room.shrink2(egui::vec2(margin, 0.0)));
        self.preview_ui(&mut ui.new_child(column), host);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        inspector::show(ui, &mut self.state, host, self.layout.shows(View::Graph));
        menus::selection_buttons_ui(ui, host, self.state.selection(), |command| {
            self.state_of(command)
        });
        self.attend(host);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        DialogueCommand::of(command)
            .map_or(CommandState::Disabled, |command| self.state_of(command))
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        if let Some(command) = DialogueCommand::of(command) {
            self.state.catch_up();
            self.run(command, context, host);
            self.attend(host);
            context.request_repaint();
        }
    }

    fn code_editor(&mut self) -> Option<&mut CodeEditor> {
        let is_shown = self.state.is_source() && self.layout.shows(View::Source);
        is_shown.then(|| self.source.code_editor())
    }

    fn shows_only_code(&self) -> bool {
        self.layout.view() == View::Source
    }

    fn cancel_gesture(&mut self) {
        self.graph.cancel_gesture(&mut self.state);
        self.source.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        if let Place::Object { id, .. } = place {
            self.state.show_object(*id);
        } else if let Place::Text { bytes, .. } = place
            && self.state.is_source()
        {
            self.reveal_bytes(bytes.clone());
        }
    }

    fn fix(&mut self, problem: &Problem, host: &mut Host) {
        if problem.code == BOM_CODE && self.state.locales.all.len() > 1 {
            self.files.begin(Work::RemoveBom, &mut self.state, host);
        } else if problem.code == BOM_CODE {
            self.state.remove_bom();
        }
    }

    fn can_copy(&self) -> bool {
        self.layout.shows(View::Graph) && self.state.can_copy()
    }

    fn copy_selection(&mut self, command: ClipboardCommand, _: &Context) {
        let (title, size) = (command.command().label(), self.state.selection_size());
        self.state.operate(title, size, move |state| {
            let copied = state.copy();
            if copied.is_some() {
                state.just_copied = state.copied(|| state.copied_elements());
                if command == ClipboardCommand::Cut {
                    state.delete_selection();
                }
            }
            Report::copying(copied)
        });
    }

    fn paste(&mut self, text: String, _: &Context, host: &mut Host) {
        let (translations, size) = (clipboard::translations(host), text.len() / NODE_BYTES);
        self.state.operate(tr!("paste"), size, move |state| {
            state.paste_with(&text, translations.as_deref());
        });
        self.attend(host);
    }

    fn rewrites(&self, path: &Path, other: &Path) -> bool {
        self.state.is_ahead_of_its_files() && self.state.for_comparing().rewrites(path, other)
    }

    fn before_save(&mut self) {
        self.state.store_cards_for_saving();
    }

    fn saves_ended(&mut self, host: &mut Host) {
        self.files.saves_ended(&mut self.state, host);
    }

    fn saved(&mut self, host: &mut Host) {
        self.files.compile_after_save(&self.state, host);
        self.languages.saved();
    }

    fn folder_changed(&mut self) {
        self.languages.compare_again();
    }

    fn path_chosen(&mut self, command: &Command, path: PathBuf, host: &mut Host) {
        if SoundCommand::of(command).is_some() {
            self.sounds.take(&path, &mut self.state, host);
        } else if NavigatorCommand::of(command).is_some() {
            self.speller.choose(Some(path), host);
        } else if let Some(command) = FileCommand::of(command) {
            self.files.use_table(command, path, &mut self.state, host);
        }
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        self.state.selection_for_scripts()
    }

    fn status(&self) -> Vec<String> {
        let mut status = Vec::new();
        if self.layout.shows(View::Source) {
            status.extend(self.source.status());
        }
        status.extend(self.state.selected_node().map(|node| node.name.clone()));
        let selected = self.state.selection().node_count();
        if selected > 1 {
            status.push(tr!("dialogue-status-selected", count = selected));
        }
        let rows = self.state.selection().rows().len();
        if rows > 1 {
            status.push(tr!("dialogue-rows-selected", count = rows));
        }
        if self.state.locales.open > 0 {
            let source = &self.state.locales.all[0];
            status.push(tr!("locale-status-translation", source = source));
        }
        status.push(tr!(
            "dialogue-status-nodes",
            count = self.state.outline().nodes.len()
        ));
        if self.layout.shows(View::Graph) {
            status.push(tr!(
                "percent",
                percent = (self.graph.zoom() * 100.0).round()
            ));
        }
        status
    }

    fn is_busy(&self) -> bool {
        self.state.is_arranging()
            || self.graph.is_busy()
            || self.files.is_busy()
            || self.state.is_surveying()
            || self.speller.is_busy()
            || self.search.is_busy()
            || self.preview.is_busy()
            || self.languages.is_busy()
    }
}
