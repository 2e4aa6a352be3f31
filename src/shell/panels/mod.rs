//! The fixed parts around the dock, and how they share the window.

pub mod bottom;
pub mod file_tree;
mod focus;
mod menu_bar;
pub mod problem_list;
mod side;
mod status_bar;
pub mod toasts;

use std::path::{Path, PathBuf};

use egui::{Align2, CentralPanel, Frame, Panel, Rangef, Sense, Ui, Vec2, vec2};
use egui_tiles::LinearDir;

use self::file_tree::FileTree;
use self::focus::{PanelFocus, Region};
use super::automation::Automation;
use super::code_commands::CodeCommands;
use super::commands::CommandStates;
use super::games::Games;
use super::project::review::Review;
use super::project::{ProjectState, TreeCommand};
use super::session::{BottomPage, PanelSettings};
use super::tab::{Tab, TabId};
use super::tab_bar;
use super::workspace::Workspace;
use crate::commands::CommandState;
use crate::project::moving::Move;
use crate::settings::Settings;
use crate::tr;
use crate::widgets::editor::EditorKind;
use crate::widgets::theme::{self, BAR_HEIGHT, Theme};
use crate::widgets::{controls, fonts};

/// What the panels must leave for the documents.
const MIN_DOCK_SIZE: f32 = 240.0;

/// In a window that is narrower or lower than this, the file tree or the bottom panel gives way to
/// the document.
const ROOMY_WINDOW: Vec2 = vec2(900.0, 500.0);

crate::commands! {
    pub enum LayoutCommand {
        [
            ShowFiles = ("show-files", ["Ctrl+B"], ICON_DOCK_TO_RIGHT),
            ShowSide = ("show-side", ["Ctrl+Alt+B"], ICON_DOCK_TO_LEFT),
            ShowBottom = ("show-bottom", ["Ctrl+J"], ICON_DOCK_TO_BOTTOM),
            ShowProblems = ("show-problems", ["Ctrl+Alt+P"], ICON_WARNING),
        ],
        [
            NextTab = ("next-tab", ["Ctrl+Tab", "Ctrl+PageDown"]),
            PreviousTab = ("previous-tab", ["Ctrl+Shift+Tab", "Ctrl+PageUp"]),
            NextPanel = ("next-panel", ["Shift+F6"]),
            SplitRight = ("split-right", ["Ctrl+Backslash"], ICON_SPLITSCREEN_RIGHT),
            SplitDown = ("split-down", [], ICON_SPLITSCREEN_BOTTOM),
            Reset = ("reset-layout", []),
        ],
    }
}

impl LayoutCommand {
    pub fn state(self, workspace: &Workspace) -> CommandState {
        let panels = &workspace.session.panels;
        match self {
            Self::ShowFiles => CommandState::Toggle(!panels.hides_files),
            Self::ShowSide => CommandState::Toggle(!panels.hides_side),
            Self::ShowBottom => CommandState::Toggle(!panels.hides_bottom),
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

#[derive(Clone, Copy)]
enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

/// Where a panel goes, and how large it may be.
struct Placement {
    edge: Edge,
    /// Under this name the session keeps its size, once the user has changed that.
    name: String,
    natural_size: f32,
    range: Rangef,
}

/// Hides a panel as the window becomes too small for it, and shows it again afterwards. In between,
/// the user may bring it back.
#[derive(Default)]
struct Cramping {
    /// While the window is too small: whether the panel was hidden before.
    was_hidden: Option<bool>,
}

impl Cramping {
    fn update(&mut self, has_room: bool, is_hidden: &mut bool) {
        if has_room {
            *is_hidden &= self.was_hidden.take().unwrap_or(true);
        } else if self.was_hidden.is_none() {
            self.was_hidden = Some(std::mem::replace(is_hidden, true));
        }
    }
}

#[derive(Default)]
pub struct Panels {
    file_tree: FileTree,
    focus: PanelFocus,
    /// The editor whose sizes the side panel uses.
    side_kind: Option<&'static EditorKind>,
    /// Part of each panel's id, so that egui forgets their sizes when the session's change.
    generation: u32,
    files_cramping: Cramping,
    bottom_cramping: Cramping,
}

impl Panels {
    pub(crate) fn file_tree(&self) -> &FileTree {
        &self.file_tree
    }

    pub(crate) fn file_tree_mut(&mut self) -> &mut FileTree {
        &mut self.file_tree
    }

    pub fn run(&mut self, command: LayoutCommand, workspace: &mut Workspace) {
        let panels = &mut workspace.session.panels;
        match command {
            LayoutCommand::ShowFiles => panels.hides_files ^= true,
            LayoutCommand::ShowSide => panels.hides_side ^= true,
            LayoutCommand::ShowBottom => panels.hides_bottom ^= true,
            LayoutCommand::ShowProblems => panels.show_page(BottomPage::Problems),
            LayoutCommand::NextTab => workspace.cycle(1),
            LayoutCommand::PreviousTab => workspace.cycle(-1),
            LayoutCommand::NextPanel => self.focus.advance(),
            LayoutCommand::SplitRight => workspace.split_off_active(LinearDir::Horizontal),
            LayoutCommand::SplitDown => workspace.split_off_active(LinearDir::Vertical),
            LayoutCommand::Reset => {
                *panels = PanelSettings::default();
                self.generation += 1;
                workspace.join_splits();
            }
        }
    }

    /// Fills the window. `background_work` is for the status bar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        parts: &mut Parts,
        background_work: Option<String>,
    ) -> Vec<PanelRequest> {
        let window = ui.available_size();
        let panels = &mut parts.workspace.session.panels;
        self.files_cramping
            .update(window.x >= ROOMY_WINDOW.x, &mut panels.hides_files);
        self.bottom_cramping
            .update(window.y >= ROOMY_WINDOW.y, &mut panels.hides_bottom);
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

        let window_width = ui.available_width();
        let is_page = |tab: &Tab| tab.is_welcome() || tab.pack().is_some();
        let needs_no_panels = |id| parts.workspace.tabs.get(id).is_some_and(is_page);
        let visible = parts.workspace.dock.visible();
        let shows_documents = !visible.iter().all(needs_no_panels);
        let mut requests = Vec::new();
        requests.extend(self.files_ui(ui, parts, shows_documents));
        if shows_documents {
            self.side_ui(ui, parts, window_width);
        }
        if shows_documents || parts.project.wants_bottom_panel(parts.workspace) {
            requests.extend(self.bottom_ui(ui, parts));
        }
        let dock = CentralPanel::no_frame().show(ui, |ui| self.dock_ui(ui, parts.workspace));
        requests.extend(dock.inner);
        drop_hint_ui(ui);
        requests
    }

    fn files_ui(
        &mut self,
        ui: &mut Ui,
        parts: &mut Parts,
        shows_documents: bool,
    ) -> Option<PanelRequest> {
        let is_hidden = parts.workspace.session.panels.hides_files;
        let root = parts
            .workspace
            .tree_root()
            .filter(|_| !is_hidden)
            .map(Path::to_owned);
        self.file_tree
            .update(root.as_deref(), &parts.workspace.services.waker);
        // It also shows beside an untitled document, or the first save would push the editor aside.
        if is_hidden || root.is_none() && !shows_documents {
            return None;
        }
        let placement = Placement {
            edge: Edge::Left,
            name: "files".to_owned(),
            natural_size: 200.0,
            range: Rangef::new(140.0, (ui.available_width() * 0.3).max(160.0)),
        };
        self.resizable(ui, parts, placement, |panels, ui, parts| {
            panels.focus.enter(ui, Region::Files);
            panels.file_tree.show(ui, parts.workspace)
        })
    }

    fn side_ui(&mut self, ui: &mut Ui, parts: &mut Parts, window_width: f32) {
        let workspace = &*parts.workspace;
        // Between split tabs the width stays, or a click would move the canvas from under the
        // pointer.
        if workspace.dock.visible().len() == 1 || self.side_kind.is_none() {
            let of_game = workspace.shown_game().map(|document| document.kind);
            let of_tab = workspace.active().and_then(Tab::drawn_kind);
            self.side_kind = of_game.or(of_tab).or(self.side_kind);
        }
        if workspace.session.panels.hides_side {
            return;
        }
        let format = self.side_kind.map_or("none", |kind| kind.formats[0].id);
        let placement = Placement {
            edge: Edge::Right,
            name: format!("side-{format}"),
            natural_size: window_width * self.side_kind.map_or(0.28, |kind| kind.side_fraction),
            range: Rangef::new(220.0, (ui.available_width() - MIN_DOCK_SIZE).max(220.0)),
        };
        self.resizable(ui, parts, placement, |panels, ui, parts| {
            let room = ui.available_size();
            let placement = Placement {
                edge: Edge::Top,
                name: format!("preview-{format}"),
                natural_size: (room.x * 0.625 + 2.0 * BAR_HEIGHT).min(room.y * 0.62),
                range: Rangef::new(96.0, (room.y - BAR_HEIGHT).max(96.0)),
            };
            panels.resizable(ui, parts, placement, |panels, ui, parts| {
                panels.focus.enter(ui, Region::Preview);
                side::preview_ui(ui, parts.workspace, parts.games);
            });
            panels.focus.enter(ui, Region::Inspector);
            side::inspector_ui(ui, parts.workspace);
        });
    }

    fn bottom_ui(&mut self, ui: &mut Ui, parts: &mut Parts) -> Option<PanelRequest> {
        if parts.workspace.session.panels.hides_bottom {
            return None;
        }
        let placement = Placement {
            edge: Edge::Bottom,
            name: "bottom".to_owned(),
            natural_size: (ui.available_height() * 0.18).clamp(112.0, 200.0),
            range: Rangef::new(72.0, (ui.available_height() - MIN_DOCK_SIZE).max(72.0)),
        };
        self.resizable(ui, parts, placement, |panels, ui, parts| {
            panels.focus.enter(ui, Region::Bottom);
            bottom::show(ui, parts.workspace, parts.project, parts.automation)
        })
    }

    fn dock_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Option<PanelRequest> {
        self.focus.enter(ui, Region::Documents);
        let output = tab_bar::show(ui, workspace);
        if let Some(kind) = output.sample {
            workspace.open_sample(kind);
        }
        output.close.map(PanelRequest::Close)
    }

    fn resizable<R>(
        &mut self,
        ui: &mut Ui,
        parts: &mut Parts,
        placement: Placement,
        content: impl FnOnce(&mut Self, &mut Ui, &mut Parts) -> R,
    ) -> R {
        let Placement {
            edge,
            name,
            natural_size,
            range,
        } = placement;
        let kept_size = parts.workspace.session.panels.sizes.get(&name).copied();
        let size = range.clamp(kept_size.unwrap_or(natural_size).round());
        // With the size in the id, a panel that the user has not resized follows the window.
        let id = (name.as_str(), self.generation, size.to_bits());
        let panel = match edge {
            Edge::Left => Panel::left(id),
            Edge::Right => Panel::right(id),
            Edge::Top => Panel::top(id),
            Edge::Bottom => Panel::bottom(id),
        };
        let panel = panel
            .resizable(true)
            .default_size(size)
            .size_range(range)
            .frame(Frame::new().fill(Theme::of(ui).panel));
        let shown = panel.show(ui, |ui| {
            // The content goes in a child that takes no room of its own, so that it can never push
            // the panel wider.
            let builder = egui::UiBuilder::new()
                .max_rect(ui.max_rect())
                .scope_id(egui::Id::unique(("panel", name.as_str())));
            let result = content(self, &mut ui.new_child(builder), parts);
            ui.take_available_space();
            result
        });
        let shown_size = match edge {
            Edge::Left | Edge::Right => shown.response.rect.width(),
            Edge::Top | Edge::Bottom => shown.response.rect.height(),
        };
        if (shown_size - size).abs() > 2.0 && !ui.input(|input| input.pointer.any_down()) {
            parts
                .workspace
                .session
                .panels
                .sizes
                .insert(name, shown_size.round());
            // Otherwise a drag back to the old size would find the dragged size under its id.
            self.generation += 1;
        }
        shown.inner
    }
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
