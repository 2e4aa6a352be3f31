//! Draws the dock: the tabs of each group, and through `tab_page` what is in them.

use std::collections::BTreeMap;

use egui::{
    Align2, Color32, Id, Rect, Response, Role, Sense, Stroke, Style, TextStyle, TextWrapMode, Ui,
    Vec2, Visuals, WidgetInfo, WidgetText, vec2,
};
use egui_tiles::{
    Behavior, ResizeState, SimplificationOptions, TabState, TileId, Tiles, UiResponse,
};

use super::commands::FileCommand;
use super::dock::SIMPLIFICATION;
use super::panels::LayoutCommand;
use super::project::TreeCommand;
use super::session::Session;
use super::tab::{Services, Tab, TabId};
use super::tab_page;
use super::workspace::Workspace;
use crate::commands::CommandState;
use crate::document::disk::file_name;
use crate::tr;
use crate::widgets::editor::EditorKind;
use crate::widgets::theme::{BAR_HEIGHT, ICON_SIZE, RADIUS, Theme};
use crate::widgets::{controls, fonts, icons};

const MAX_TITLE_WIDTH: f32 = 200.0;

/// What the user asked for that takes more than one tab's own state.
#[derive(Default)]
pub struct DockOutput {
    pub close: Option<TabId>,
    pub sample: Option<&'static EditorKind>,
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace) -> DockOutput {
    let splittable = workspace
        .dock
        .in_order()
        .into_iter()
        .filter(|&tab| workspace.dock.group(tab).len() > 1)
        .collect();
    let mut dock_ui = DockUi {
        tabs: &mut workspace.tabs,
        services: &mut workspace.services,
        theme: Theme::of(ui),
        session: &workspace.session,
        splittable,
        activated: None,
        output: DockOutput::default(),
    };
    workspace.dock.tree.ui(&mut dock_ui, ui);
    let DockUi {
        activated, output, ..
    } = dock_ui;
    // A drop can put another tab in front of the active one.
    let visible = workspace.dock.visible();
    let in_front = workspace
        .services
        .active_tab
        .filter(|active| !visible.contains(active))
        .and_then(|hidden| {
            workspace
                .dock
                .group(hidden)
                .into_iter()
                .find(|tab| visible.contains(tab))
        });
    if let Some(tab) = activated.or(in_front) {
        workspace.activate(tab);
        ui.request_repaint();
    }
    output
}

struct DockUi<'a> {
    tabs: &'a mut BTreeMap<TabId, Tab>,
    services: &'a mut Services,
    theme: &'static Theme,
    session: &'a Session,
    splittable: Vec<TabId>,
    activated: Option<TabId>,
    output: DockOutput,
}

impl DockUi<'_> {
    fn close_button(
        &self,
        ui: &Ui,
        tab: &Tab,
        tab_response: &Response,
        is_front: bool,
    ) -> Response {
        let rect = Rect::from_center_size(
            tab_response.rect.right_center() - vec2(16.0, 0.0),
            Vec2::splat(20.0),
        );
        let response = ui.interact(rect, tab_response.id.with("close"), Sense::click());
        let label = tr!("close-named", name = &tab.title);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, RADIUS, self.theme.hover);
        }
        if tab.is_dirty() && !response.hovered() {
            ui.painter()
                .circle_filled(rect.center(), 4.0, self.theme.text_strong);
        } else if is_front || tab_response.contains_pointer() {
            let cross = icons::ICON_CLOSE.codepoint;
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                cross,
                fonts::icon(14.0),
                self.theme.text_weak,
            );
        }
        response
    }

    fn context_menu(&mut self, ui: &mut Ui, id: TabId) {
        let Some(tab) = self.tabs.get(&id) else {
            return;
        };
        let is_document = tab.document().is_some();
        let can_split = self.splittable.contains(&id);
        let items = [
            (FileCommand::Save.command(), is_document),
            (FileCommand::SaveAs.command(), is_document),
            (TreeCommand::OpenExternally.command(), tab.path.is_some()),
            (LayoutCommand::SplitRight.command(), can_split),
            (LayoutCommand::SplitDown.command(), can_split),
            (FileCommand::CloseTab.command(), true),
            (FileCommand::CloseOtherTabs.command(), self.tabs.len() > 1),
        ];
        for (command, is_enabled) in items {
            if controls::command_menu_item(ui, command, CommandState::enabled_if(is_enabled))
                .clicked()
            {
                self.services.run(command);
            }
        }
    }
}

impl Behavior<TabId> for DockUi<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, id: &mut TabId) -> UiResponse {
        if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.max_rect())
        {
            self.activated = Some(*id);
        }
        if let Some(tab) = self.tabs.get_mut(id) {
            self.output.sample =
                tab_page::show(ui, tab, self.services, self.session).or(self.output.sample);
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, id: &TabId) -> WidgetText {
        let Some(tab) = self.tabs.get(id) else {
            return WidgetText::default();
        };
        let has_namesake = self
            .tabs
            .values()
            .any(|other| other.id != tab.id && other.title == tab.title);
        match tab
            .path
            .as_deref()
            .and_then(std::path::Path::parent)
            .filter(|_| has_namesake)
        {
            Some(folder) => format!("{}/{}", file_name(folder), tab.title).into(),
            None => tab.title.as_str().into(),
        }
    }

    fn tab_title_for_tile(&mut self, tiles: &Tiles<TabId>, tile: TileId) -> WidgetText {
        tiles
            .get_pane(&tile)
            .map_or_else(|| tr!("tab-group").into(), |id| self.tab_title_for_pane(id))
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<TabId>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let title = self.tab_title_for_tile(tiles, tile);
        let title = title.into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            MAX_TITLE_WIDTH,
            TextStyle::Button,
        );
        let (_, rect) = ui.allocate_space(vec2(title.size().x + 68.0, ui.available_height()));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let tab = tiles.get_pane(&tile).and_then(|id| self.tabs.get(id));
        let name = match tab {
            Some(tab) if tab.is_dirty() => tr!("tab-unsaved", name = title.text()),
            _ => tr!("tab-saved", name = title.text()),
        };
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, state.active, &name));
        if state.is_being_dragged {
            return response;
        }
        if state.active {
            ui.painter().rect_filled(rect, 0.0, self.theme.panel);
        }
        let colour = if state.active || response.hovered() {
            self.theme.text_strong
        } else {
            self.theme.text_weak
        };
        ui.painter().galley(
            rect.left_center() + vec2(34.0, -title.size().y / 2.0),
            title,
            colour,
        );
        ui.painter()
            .vline(rect.right() - 0.5, rect.y_range(), (1.0, self.theme.border));
        let Some(tab) = tab else { return response };

        let (icon, accent) = tab.icon(self.theme);
        ui.painter().text(
            rect.left_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            icon,
            fonts::icon(ICON_SIZE),
            accent,
        );
        let is_active = self.services.active_tab == Some(tab.id);
        if is_active {
            ui.painter()
                .rect_filled(rect.with_max_y(rect.top() + 2.0), 0.0, accent);
        }
        // Again whenever the bar changes width, as it does when its arrows appear.
        let place = (state.active, ui.clip_rect().x_range(), rect.width());
        let has_moved =
            ui.data_mut(|data| data.get_temp_mut_or(id, None).replace(place)) != Some(place);
        if state.active && has_moved {
            response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
            ui.request_repaint();
        }
        let tab_id = tab.id;
        let path = tab.path.clone();
        if self
            .close_button(ui, tab, &response, state.active)
            .clicked()
            || response.middle_clicked()
        {
            self.output.close = Some(tab_id);
        } else if response.clicked() || response.secondary_clicked() || response.drag_started() {
            self.activated = Some(tab_id);
        }
        response.context_menu(|ui| self.context_menu(ui, tab_id));
        match path {
            Some(path) => response.on_hover_text(path.display().to_string()),
            None => response,
        }
    }

    fn tab_bar_height(&self, _: &Style) -> f32 {
        BAR_HEIGHT
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.theme.chrome
    }

    fn resize_stroke(&self, style: &Style, state: ResizeState) -> Stroke {
        match state {
            ResizeState::Idle => Stroke::new(1.0, self.theme.border_strong),
            ResizeState::Hovering | ResizeState::Dragging => {
                Stroke::new(2.0, style.visuals.hyperlink_color)
            }
        }
    }

    fn drag_preview_color(&self, visuals: &Visuals) -> Color32 {
        visuals.selection.bg_fill
    }

    fn min_size(&self) -> f32 {
        160.0
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SIMPLIFICATION
    }

    /// The registry has commands for this, which can be seen and rebound.
    fn cycle_tabs_with_keyboard(&self) -> bool {
        false
    }
}
