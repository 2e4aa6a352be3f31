//! The fixed parts around the dock.

pub mod bottom;
pub mod file_tree;
pub mod focus;
mod menu_bar;
pub mod problem_list;
mod status_bar;
pub mod toasts;

use egui::{Align2, CentralPanel, Frame, Margin, Panel, Rangef, ScrollArea, Sense, Ui, Vec2, vec2};

use self::focus::Region;
use super::closing::Closing;
use super::session::Panels;
use super::tab::Content;
use super::workspace::Workspace;
use super::{App, tab_bar, tab_page};
use crate::tr;
use crate::widgets::theme::{self, BAR_HEIGHT, Theme};
use crate::widgets::{controls, fonts, icons};

/// What the panels must leave for the documents.
const MIN_DOCK_SIZE: f32 = 240.0;

/// In a window that is narrower or lower than this, the file tree or the bottom panel gives way to
/// the document.
const ROOMY_WINDOW: Vec2 = vec2(900.0, 500.0);

#[derive(Clone, Copy)]
enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl App {
    pub(super) fn panels_ui(&mut self, ui: &mut Ui) {
        self.make_room(ui.available_size());
        self.panel_focus.begin_frame(ui);
        self.menu_bar_ui(ui);
        self.status_bar_ui(ui);
        let window_width = ui.available_width();
        let tree_root = self
            .tree_root()
            .filter(|_| !self.session.panels.hides_files)
            .map(std::path::Path::to_owned);
        self.file_tree
            .update(tree_root.as_deref(), &self.workspace.services.waker);
        let visible = self.workspace.dock.visible();
        let is_welcome = |id| {
            self.workspace
                .tabs
                .get(id)
                .is_some_and(|tab| matches!(tab.content, Content::Welcome))
        };
        let shows_documents = !visible.iter().all(is_welcome);
        // Also beside an untitled document, or its first save would push the editor aside.
        if tree_root.is_some() || (shows_documents && !self.session.panels.hides_files) {
            let largest = (window_width * 0.3).max(160.0);
            self.resizable_panel(
                ui,
                Edge::Left,
                "files",
                200.0,
                Rangef::new(140.0, largest),
                |app, ui| {
                    app.panel_focus.enter(ui, Region::Files);
                    app.files_ui(ui);
                },
            );
        }
        if shows_documents {
            // Between split tabs the width stays, or a click would move the canvas from under the
            // pointer.
            if visible.len() == 1 || self.side_kind.is_none() {
                let game = self
                    .workspace
                    .services
                    .shown_game
                    .and_then(|id| self.workspace.tabs.get(&id)?.document());
                self.side_kind = game
                    .map(|own| own.kind)
                    .or(self.active_kind())
                    .or(self.side_kind);
            }
            if !self.session.panels.hides_side {
                let width = window_width * self.side_kind.map_or(0.28, |kind| kind.side_fraction);
                let range = Rangef::new(220.0, (ui.available_width() - MIN_DOCK_SIZE).max(220.0));
                self.resizable_panel(
                    ui,
                    Edge::Right,
                    &self.side_name("side"),
                    width,
                    range,
                    Self::side_ui,
                );
            }
        }
        if (shows_documents || self.wants_bottom_panel_alone()) && !self.session.panels.hides_bottom
        {
            let range = Rangef::new(72.0, (ui.available_height() - MIN_DOCK_SIZE).max(72.0));
            let height = (ui.available_height() * 0.18).clamp(112.0, 200.0);
            self.resizable_panel(ui, Edge::Bottom, "bottom", height, range, |app, ui| {
                app.panel_focus.enter(ui, Region::Bottom);
                app.bottom_ui(ui);
            });
        }
        CentralPanel::no_frame().show(ui, |ui| self.dock_ui(ui));
        drop_hint_ui(ui);
    }

    /// Only as the window becomes cramped, so the user can bring the panel back.
    fn make_room(&mut self, window: Vec2) {
        let Panels {
            hides_files,
            hides_bottom,
            ..
        } = &mut self.session.panels;
        for (axis, is_hidden) in [hides_files, hides_bottom].into_iter().enumerate() {
            let was_hidden = &mut self.hidden_before_cramping[axis];
            if window[axis] >= ROOMY_WINDOW[axis] {
                *is_hidden &= was_hidden.take().unwrap_or(true);
            } else {
                was_hidden.get_or_insert_with(|| std::mem::replace(is_hidden, true));
            }
        }
    }

    fn side_name(&self, part: &str) -> String {
        format!(
            "{part}-{}",
            self.side_kind.map_or("none", |kind| kind.formats[0].id)
        )
    }

    /// A panel whose size, once the user has changed it, is kept in the session under `name`.
    fn resizable_panel(
        &mut self,
        ui: &mut Ui,
        edge: Edge,
        name: &str,
        natural_size: f32,
        range: Rangef,
        content: fn(&mut Self, &mut Ui),
    ) {
        let size = range.clamp(
            self.session
                .panels
                .sizes
                .get(name)
                .copied()
                .unwrap_or(natural_size)
                .round(),
        );
        // With the size in the id, a panel that the user has not resized follows the window.
        let id = (name, self.panel_generation, size.to_bits());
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
            // In a child that takes no room of its own, so that content can never push the panel
            // wider.
            let builder = egui::UiBuilder::new()
                .max_rect(ui.max_rect())
                .scope_id(egui::Id::unique(("panel", name)));
            content(self, &mut ui.new_child(builder));
            ui.take_available_space();
        });
        let rect = shown.response.rect;
        let shown_size = if matches!(edge, Edge::Left | Edge::Right) {
            rect.width()
        } else {
            rect.height()
        };
        if (shown_size - size).abs() > 2.0 && !ui.input(|input| input.pointer.any_down()) {
            self.session
                .panels
                .sizes
                .insert(name.to_owned(), shown_size.round());
            // Or a drag back to the old size would find the dragged size under its id.
            self.panel_generation += 1;
        }
    }

    fn side_ui(&mut self, ui: &mut Ui) {
        let room = ui.available_size();
        let height = (room.x * 0.625 + 2.0 * BAR_HEIGHT).min(room.y * 0.62);
        let range = Rangef::new(96.0, (room.y - BAR_HEIGHT).max(96.0));
        self.resizable_panel(
            ui,
            Edge::Top,
            &self.side_name("preview"),
            height,
            range,
            Self::preview_ui,
        );
        self.panel_focus.enter(ui, Region::Inspector);
        header_ui(ui, &tr!("panel-inspector"));
        match self
            .workspace
            .active_mut()
            .filter(|(tab, _)| tab.document().is_some())
        {
            Some((tab, services)) => {
                tab_page::editor_part(ui, tab, services, "inspector", |editor, ui, host| {
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                        Frame::new()
                            .inner_margin(Margin::symmetric(12, 8))
                            .show(ui, |ui| editor.inspector_ui(ui, host));
                        controls::reveal_focus(ui);
                    });
                })
            }
            None => controls::empty_state(ui, icons::ICON_TUNE.codepoint, &tr!("inspector-empty")),
        }
    }

    fn preview_ui(&mut self, ui: &mut Ui) {
        self.panel_focus.enter(ui, Region::Preview);
        let header = &mut header_ui(ui, &tr!("panel-preview"));
        if let Some(kind) = self.active_kind().filter(|_| self.games.is_offered()) {
            for (is_own, title) in [(true, tr!(kind.name)), (false, tr!("panel-game"))] {
                if bottom::page_button_ui(header, &title, self.games.prefers_own_preview == is_own)
                {
                    self.games.prefers_own_preview = is_own;
                }
            }
        }
        let Workspace { tabs, services, .. } = &mut self.workspace;
        let tab = services
            .shown_game
            .or(services.active_tab)
            .and_then(|id| tabs.get_mut(&id));
        match tab
            .filter(|tab| tab.document().is_some())
            .zip(Some(services))
        {
            Some((tab, services)) => {
                tab_page::editor_part(ui, tab, services, "preview", |editor, ui, host| {
                    editor.preview_ui(ui, host)
                });
            }
            None => {
                controls::empty_state(ui, icons::ICON_PLAY_CIRCLE.codepoint, &tr!("preview-empty"))
            }
        }
    }

    fn dock_ui(&mut self, ui: &mut Ui) {
        self.panel_focus.enter(ui, Region::Documents);
        let output = tab_bar::show(ui, &mut self.workspace, &self.session);
        if let Some(tab) = output.close {
            self.close_tabs(Closing {
                tabs: vec![tab],
                quits: false,
            });
            ui.request_repaint();
        }
        if let Some(kind) = output.sample {
            self.workspace.open_sample(kind);
        }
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
    let (theme, rect) = (Theme::of(ui), ui.content_rect().shrink(8.0));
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
