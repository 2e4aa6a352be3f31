//! The fixed parts around the dock, and how they share the window.

pub mod bottom;
mod enlargement;
pub mod file_tree;
mod focus;
mod menu_bar;
mod news;
mod preview_window;
pub mod problem_list;
mod side;
mod status_bar;
pub mod toasts;

use std::path::{Path, PathBuf};

use egui::{Align2, CentralPanel, Context, Event, Frame, Rangef, Sense, Ui, Vec2, vec2};
use egui_tiles::LinearDir;

pub use self::enlargement::Enlargement;
use self::file_tree::FileTree;
use self::focus::{PanelFocus, Region};
use self::news::News;
use self::preview_window::PreviewWindow;
use self::side::Seat;
use super::automation::Automation;
use super::code_commands::CodeCommands;
use super::commands::CommandStates;
use super::games::Games;
use super::layouts::{LayoutName, Situation};
use super::project::review::Review;
use super::project::{ProjectState, TreeCommand};
use super::session::{BottomPage, Session};
use super::tab::{Tab, TabId};
use super::tab_bar;
use super::workspace::Workspace;
use crate::commands::{Command, CommandState};
use crate::project::moving::Move;
use crate::settings::Settings;
use crate::tr;
use crate::widgets::panes::{self, Edge, Pane};
use crate::widgets::theme::{self, BAR_HEIGHT, Theme};
use crate::widgets::{controls, fonts, lessons};

/// What the panels must leave for the documents.
const MIN_DOCK_SIZE: f32 = 240.0;

/// With no preview above it, a wider inspector would only stretch its fields.
const MOST_NATURAL_INSPECTOR_WIDTH: f32 = 340.0;

/// In a window that is narrower or lower than this, the file tree or the bottom panel gives way to
/// the document.
const ROOMY_WINDOW: Vec2 = vec2(900.0, 500.0);

/// The bottom panel's height on pages such as Search is the same for all editors.
const EVERY_LAYOUT: &str = "all";

crate::commands! {
    pub enum LayoutCommand {
        [
            ShowFiles = ("show-files", ["Ctrl+B"], ICON_DOCK_TO_RIGHT),
            ShowSide = ("show-side", ["Ctrl+Alt+B"], ICON_DOCK_TO_LEFT),
            ShowBottom = ("show-bottom", ["Ctrl+J"], ICON_DOCK_TO_BOTTOM),
            ShowProblems = ("show-problems", ["Ctrl+Alt+P"], ICON_WARNING),
            ShowConsole = ("show-console", [], ICON_TERMINAL),
        ],
        [
            EnlargePreview = ("enlarge-preview", ["Shift+F4"], ICON_FULLSCREEN),
            PreviewWindow = ("preview-window", ["Ctrl+Alt+W"], ICON_OPEN_IN_NEW),
        ],
        [
            NextTab = ("next-tab", ["Ctrl+Tab", "Ctrl+PageDown"]),
            PreviousTab = ("previous-tab", ["Ctrl+Shift+Tab", "Ctrl+PageUp"]),
            NextPanel = ("next-panel", ["Shift+F6"]),
            SplitRight = ("split-right", ["Ctrl+Backslash"], ICON_SPLITSCREEN_RIGHT),
            SplitDown = ("split-down", [], ICON_SPLITSCREEN_BOTTOM),
            Reset = ("reset-layout", []),
            ShowHints = ("show-hints", [], ICON_LIGHTBULB),
        ],
    }
}

impl LayoutCommand {
    pub fn state(self, workspace: &Workspace) -> CommandState {
        let panels = &workspace.session.panels;
        match self {
            Self::ShowFiles => CommandState::Toggle(panels.shows_files()),
            Self::ShowSide => CommandState::Toggle(panels.shows_side()),
            Self::ShowBottom => CommandState::Toggle(panels.shown_page().is_some()),
            Self::ShowConsole => {
                let open = workspace.active_document();
                CommandState::enabled_if(open.is_some_and(|open| open.editor.has_console()))
            }
            Self::EnlargePreview => enlarging_state(workspace),
            Self::PreviewWindow => CommandState::Toggle(panels.has_preview_window),
            Self::ShowHints => CommandState::enabled_if(!workspace.session.learnt_hints.is_empty()),
            Self::NextTab | Self::PreviousTab => CommandState::enabled_if(workspace.tabs.len() > 1),
            Self::SplitRight | Self::SplitDown => {
                let active = workspace.services.active_tab;
                CommandState::enabled_if(
                    active.is_some_and(|tab| workspace.dock.group(tab).len() > 1),
                )
            }
            Self::ShowProblems | Self::NextPanel | Self::Reset => CommandState::Enabled,
        }
    }
}

/// The command with which the editor in front enlarges its preview, if that is the one that shows.
fn enlarging_command(workspace: &Workspace) -> Option<&'static Command> {
    let is_docked = !workspace.session.panels.has_preview_window;
    let is_own = workspace.shown_game().is_none() && workspace.enlargement.is_none();
    let open = workspace
        .active_document()
        .filter(|_| is_docked && is_own)?;
    open.editor.enlarging_command()
}

fn enlarging_state(workspace: &Workspace) -> CommandState {
    let Some(open) = workspace.shown_game().or(workspace.active_document()) else {
        return CommandState::Disabled;
    };
    match enlarging_command(workspace) {
        Some(command) => open.editor.command_state(command),
        None if open.editor.has_preview() => CommandState::Toggle(workspace.enlargement.is_some()),
        None => CommandState::Disabled,
    }
}

fn enlarge_preview(workspace: &mut Workspace, context: &Context) {
    if workspace.session.panels.has_preview_window {
        PreviewWindow::toggle_full_screen(context);
    } else if let Some(command) = enlarging_command(workspace) {
        workspace.services.run(command);
    } else if workspace.enlargement.take().is_none() {
        workspace.enlargement = Enlargement::of_front(workspace);
        context.memory_mut(|memory| memory.stop_text_input());
    }
}

/// What the panels show. Each is handed only its own share of this.
pub struct Parts<'a> {
    pub workspace: &'a mut Workspace,
    pub settings: &'a Settings,
    pub project: &'a mut ProjectState,
    pub automation: &'a mut Automation,
    pub code: &'a CodeCommands,
    pub games: &'a mut Games,
}

/// What the user has asked of a panel that may need a dialog.
pub enum PanelRequest {
    Close(TabId),
    /// A command from the menu of this file or folder.
    OnFile(TreeCommand, PathBuf),
    /// Of this folder, or of the one that this file is in.
    ShowPack(PathBuf),
    Move(Move),
    Review(Box<Review>),
}

#[derive(Default)]
pub struct Panels {
    file_tree: FileTree,
    focus: PanelFocus,
    news: News,
    preview_window: PreviewWindow,
    /// The share of the window's width that the side panel takes until it is resized.
    side_fraction: Option<f32>,
    /// The side panel is sized for a game that shows beside another kind of document.
    is_side_for_game: bool,
}

impl Panels {
    /// Hands the widgets the sizes of their panes, and the hints that have gone.
    pub(crate) fn restore(context: &Context, session: &Session) {
        panes::with_sizes(context, |sizes| sizes.clone_from(&session.panels.sizes));
        lessons::with_learnt(context, |learnt| learnt.clone_from(&session.learnt_hints));
    }

    /// The reverse of [`Self::restore`].
    pub(crate) fn record(context: &Context, session: &mut Session) {
        panes::with_sizes(context, |sizes| session.panels.sizes.clone_from(sizes));
        lessons::with_learnt(context, |learnt| session.learnt_hints.clone_from(learnt));
    }

    /// The keys that were pressed in the preview's own window, for the main one to act on.
    pub(crate) fn take_preview_keys(&mut self) -> Vec<Event> {
        self.preview_window.take_keys()
    }

    pub(crate) fn file_tree(&self) -> &FileTree {
        &self.file_tree
    }

    pub(crate) fn file_tree_mut(&mut self) -> &mut FileTree {
        &mut self.file_tree
    }

    pub fn run(&mut self, command: LayoutCommand, workspace: &mut Workspace, context: &Context) {
        let panels = &mut workspace.session.panels;
        match command {
            LayoutCommand::ShowFiles => panels.toggle_files(),
            LayoutCommand::ShowSide => panels.toggle_side(),
            LayoutCommand::ShowBottom => panels.toggle_bottom(),
            LayoutCommand::ShowProblems => panels.show_page(BottomPage::Problems),
            LayoutCommand::ShowConsole => panels.show_page(BottomPage::Console),
            LayoutCommand::EnlargePreview => enlarge_preview(workspace, context),
            LayoutCommand::PreviewWindow => panels.has_preview_window ^= true,
            LayoutCommand::ShowHints => lessons::with_learnt(context, |learnt| learnt.clear()),
            LayoutCommand::NextTab => workspace.cycle(1),
            LayoutCommand::PreviousTab => workspace.cycle(-1),
            LayoutCommand::NextPanel => self.focus.advance(),
            LayoutCommand::SplitRight => workspace.split_off_active(LinearDir::Horizontal),
            LayoutCommand::SplitDown => workspace.split_off_active(LinearDir::Vertical),
            LayoutCommand::Reset => {
                panels.reset();
                panes::reset(context, panels.layout().0);
                panes::reset(context, EVERY_LAYOUT);
                workspace.join_splits();
            }
        }
        // What any other of these commands does would be hidden beneath it.
        if command != LayoutCommand::EnlargePreview {
            workspace.enlargement = None;
        }
    }

    /// Takes up the layout of the tab in front.
    fn follow_front(&mut self, ui: &Ui, workspace: &mut Workspace, games: &Games) {
        let last = workspace.session.panels.layout();
        let visible = workspace.dock.visible();
        let layout_of = |id: &TabId| workspace.tabs.get(id).and_then(LayoutName::of);
        // Between split tabs the layout stays, or a click would move the canvas from under the
        // pointer. Only one that has no preview gives way.
        let is_held = visible.len() > 1
            && last.has_preview()
            && visible.iter().any(|id| layout_of(id) == Some(last));
        let front = workspace.active().and_then(LayoutName::of);
        let layout = front.filter(|_| !is_held).unwrap_or(last);
        let of_game = workspace.shown_game().map(|open| open.kind);
        if !is_held && let Some(kind) = of_game.or(workspace.active().and_then(Tab::drawn_kind)) {
            self.side_fraction = Some(kind.side_fraction);
            self.is_side_for_game = of_game.is_some();
        }
        let has_document = |tab: &Tab| tab.document().is_some();
        let window = ui.available_size();
        let situation = Situation {
            layout,
            has_folder: workspace.session.folder.is_some(),
            has_subject: workspace.tree_root().is_some()
                || workspace.tabs.values().any(has_document),
            has_game: games.is_offered(),
            news: self.news.update(ui, workspace),
            lacks_width: window.x < ROOMY_WINDOW.x,
            lacks_height: window.y < ROOMY_WINDOW.y,
        };
        workspace.session.panels.follow(situation);
        if workspace.enlargement != Enlargement::of_front(workspace) {
            workspace.enlargement = None;
        }
        if layout != last {
            ui.request_repaint();
        }
    }

    /// Fills the window. `background_work` is for the status bar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        parts: &mut Parts,
        background_work: Option<String>,
    ) -> Vec<PanelRequest> {
        self.follow_front(ui, parts.workspace, parts.games);
        self.focus.begin_frame(ui);

        let states = CommandStates {
            workspace: parts.workspace,
            settings: parts.settings,
            project: parts.project,
            automation: parts.automation,
            code: parts.code,
        };
        let chosen = menu_bar::show(ui, &states, &mut self.focus);
        parts.workspace.services.requests.extend(chosen);
        status_bar::show(ui, parts.workspace, background_work);

        let room = ui.available_rect_before_wrap();
        let mut requests = Vec::new();
        requests.extend(self.files_ui(ui, parts.workspace));
        self.side_ui(ui, parts, room.width());
        requests.extend(self.bottom_ui(ui, parts));
        let dock = CentralPanel::no_frame().show(ui, |ui| self.dock_ui(ui, parts.workspace));
        requests.extend(dock.inner);
        if parts.workspace.enlargement.is_some() {
            enlargement::show(ui, room, parts.workspace, parts.games);
        }
        self.preview_window.show(ui, parts.workspace, parts.games);
        drop_hint_ui(ui);
        requests
    }

    fn files_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Option<PanelRequest> {
        let is_shown = workspace.session.panels.shows_files();
        let root = workspace
            .tree_root()
            .filter(|_| is_shown)
            .map(Path::to_owned);
        self.file_tree
            .update(root.as_deref(), &workspace.services.waker);
        if !is_shown {
            return None;
        }
        let pane = Pane {
            edge: Edge::Left,
            layout: workspace.session.panels.layout().0,
            name: "files",
            natural_size: (ui.available_width() * 0.125).clamp(200.0, 280.0),
            range: Rangef::new(140.0, (ui.available_width() * 0.3).max(160.0)),
            frame: panel_frame(ui),
        };
        let shown = pane.show(ui, |ui| {
            self.focus.enter(ui, Region::Files);
            self.file_tree.show(ui, workspace)
        });
        shown.inner
    }

    fn side_ui(&mut self, ui: &mut Ui, parts: &mut Parts, window_width: f32) {
        let panels = &parts.workspace.session.panels;
        if !panels.shows_side() {
            return;
        }
        let layout = panels.layout().0;
        let has_preview = !panels.has_preview_window;
        let width = window_width * self.side_fraction.unwrap_or(0.28);
        let (name, natural_size) = match (has_preview, self.is_side_for_game) {
            (false, _) => ("inspector", width.min(MOST_NATURAL_INSPECTOR_WIDTH)),
            (true, true) => ("game", width),
            (true, false) => ("side", width),
        };
        let pane = Pane {
            edge: Edge::Right,
            layout,
            name,
            natural_size,
            range: Rangef::new(220.0, ui.available_width() - MIN_DOCK_SIZE),
            frame: panel_frame(ui),
        };
        pane.show(ui, |ui| {
            if has_preview {
                self.preview_ui(ui, parts, layout);
            }
            self.focus.enter(ui, Region::Inspector);
            side::inspector_ui(ui, parts.workspace);
        });
    }

    fn preview_ui(&mut self, ui: &mut Ui, parts: &mut Parts, layout: &str) {
        let room = ui.available_size();
        let pane = Pane {
            edge: Edge::Top,
            layout,
            name: "preview",
            // A picture of 3:2 fills the width, between the title and a bar of controls.
            natural_size: (room.x / 1.5 + 2.0 * BAR_HEIGHT).min(room.y * 0.62),
            range: Rangef::new(96.0, room.y - BAR_HEIGHT),
            frame: panel_frame(ui),
        };
        pane.show(ui, |ui| {
            if parts.workspace.enlargement.is_none() {
                self.focus.enter(ui, Region::Preview);
                side::preview_ui(ui, parts.workspace, parts.games, Seat::Docked);
            }
        });
    }

    fn bottom_ui(&mut self, ui: &mut Ui, parts: &mut Parts) -> Option<PanelRequest> {
        let panels = &parts.workspace.session.panels;
        panels.shown_page()?;
        let (layout, least_natural_size) = if panels.is_bottom_tall() {
            (EVERY_LAYOUT, 220.0)
        } else {
            (panels.layout().0, 112.0)
        };
        let pane = Pane {
            edge: Edge::Bottom,
            layout,
            name: "bottom",
            natural_size: (ui.available_height() * 0.18).clamp(least_natural_size, 260.0),
            range: Rangef::new(72.0, ui.available_height() - MIN_DOCK_SIZE),
            frame: panel_frame(ui),
        };
        let shown = pane.show(ui, |ui| {
            self.focus.enter(ui, Region::Bottom);
            bottom::show(ui, parts.workspace, parts.project, parts.automation)
        });
        shown.inner
    }

    fn dock_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Option<PanelRequest> {
        self.focus.enter(ui, Region::Documents);
        let output = tab_bar::show(ui, workspace);
        if let Some(kind) = output.sample {
            workspace.open_sample(kind);
        }
        output.close.map(PanelRequest::Close)
    }
}

fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Theme::of(ui).panel)
}

/// A panel's title bar. Returns a `Ui` for buttons, laid out from the right.
fn header_ui(ui: &mut Ui, title: &str) -> Ui {
    let theme = Theme::of(ui);
    let rect = bar_rect(ui);
    let heading = ui.interact(rect, ui.next_auto_id().with("title"), Sense::hover());
    heading.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Heading, true, title));
    let text = egui::RichText::new(title).font(fonts::strong(12.0));
    let room = rect.shrink2(vec2(12.0, 0.0));
    controls::paint_truncated(
        ui,
        room.with_max_x(room.right() - 24.0),
        Align2::LEFT_CENTER,
        text,
        theme.text_weak,
    );
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.new_child(
        egui::UiBuilder::new()
            .max_rect(rect.shrink2(vec2(4.0, 0.0)))
            .layout(layout),
    )
}

/// Takes and fills the top of `ui`, leaving no gap below.
fn bar_rect(ui: &mut Ui) -> egui::Rect {
    let gap = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    ui.spacing_mut().item_spacing.y = gap;
    ui.painter().rect_filled(rect, 0.0, Theme::of(ui).chrome);
    rect
}

fn drop_hint_ui(ui: &Ui) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let theme = Theme::of(ui);
    let rect = ui.content_rect().shrink(8.0);
    let painter = ui.layer_painter(egui::LayerId::new(
        egui::Order::Foreground,
        egui::Id::unique("drop hint"),
    ));
    painter.rect(
        rect,
        8,
        theme.canvas.gamma_multiply(0.85),
        (2.0, theme::accent(ui)),
        egui::StrokeKind::Inside,
    );
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        tr!("drop-to-open"),
        fonts::strong(20.0),
        theme.text_strong,
    );
}
