//! The bar beneath the map that says what to do now.

use std::sync::Arc;

use egui::{FontId, Galley, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::play;
use crate::level::editing::{LevelState, Tool};
use crate::tr;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

const PADDING: egui::Vec2 = vec2(8.0, 4.0);

pub(super) struct HintBar {
    galley: Arc<Galley>,
    pub rect: Rect,
}

fn hint_for(state: &LevelState) -> String {
    if state.is_floating() {
        return tr!("level-hint-floating");
    }
    match state.tool() {
        Tool::Select | Tool::Wand | Tool::SelectAlike | Tool::SelectIsland => {
            if state.selection().region().is_some() {
                tr!("level-hint-selection")
            } else {
                tr!("level-hint-select")
            }
        }
        Tool::Brush => tr!("level-hint-brush"),
        Tool::Eraser => tr!("level-hint-eraser"),
        Tool::Wire => tr!("level-hint-wire"),
        Tool::Path => tr!("level-hint-path"),
        Tool::Stamp if state.is_pasting() => tr!("level-hint-paste"),
        Tool::Stamp => tr!("level-hint-stamp"),
        Tool::Rectangle | Tool::Ellipse => tr!("level-hint-figure"),
        Tool::Fill | Tool::Replace => tr!("level-hint-fill"),
        Tool::Player => tr!("level-hint-player"),
        Tool::Message => tr!("level-hint-message"),
        Tool::Line | Tool::Picker => tr!("level-hint-any"),
    }
}

impl HintBar {
    /// At the foot of `room`, and as tall as its text needs. `last_line` is added to that.
    pub(super) fn new(ui: &Ui, room: Rect, state: &LevelState, last_line: Option<String>) -> Self {
        let theme = Theme::of(ui);
        let colour = if state.is_playing() || state.is_floating() {
            theme.text_strong
        } else {
            theme.text_weak
        };
        let text = play::banner(state).unwrap_or_else(|| hint_for(state));
        let text = Vec::from_iter([text].into_iter().chain(last_line)).join("\n");
        let width = room.width() - 2.0 * PADDING.x;
        let galley = ui
            .painter()
            .layout(text, FontId::proportional(12.0), colour, width);
        let height = (galley.size().y + 2.0 * PADDING.y).ceil().max(ROW_HEIGHT);
        Self {
            galley,
            rect: room.with_min_y(room.bottom() - height),
        }
    }

    pub(super) fn show(self, ui: &Ui) {
        let Self { galley, rect } = self;
        let theme = Theme::of(ui);
        let response = ui.interact(rect, ui.scope_id().with("hint"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, theme.panel);
        painter.hline(rect.x_range(), rect.top() + 0.5, (1.0, theme.border));
        let corner = rect.left_center() + vec2(PADDING.x, -galley.size().y / 2.0);
        painter.galley(corner, galley, theme.text);
    }
}
