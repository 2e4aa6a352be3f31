//! The bar beneath the map that says what to do now.

use std::sync::Arc;

use egui::{Align2, FontId, Galley, Key, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::play;
use crate::level::editing::{LevelState, Tool};
use crate::tr;
use crate::widgets::lessons::{self, Deed, Lesson};
use crate::widgets::theme::{ROW_HEIGHT, Theme};

const PADDING: Vec2 = vec2(8.0, 4.0);
const TURNING: Deed = Deed::AnyOf(&[Key::X, Key::Y, Key::Z]);

pub(super) struct HintBar {
    /// `None` if there is nothing to say, and then the bar has no height.
    galley: Option<Arc<Galley>>,
    /// What it says, if that goes once it is learnt.
    lesson: Option<Lesson>,
    pub rect: Rect,
}

fn lesson_for(state: &LevelState) -> Lesson {
    let (key, deed) = match state.tool() {
        Tool::Select | Tool::Wand | Tool::SelectAlike | Tool::SelectIsland => {
            if state.selection().region().is_some() {
                ("level-hint-selection", TURNING)
            } else {
                ("level-hint-select", Deed::Drag)
            }
        }
        Tool::Brush => ("level-hint-brush", Deed::WithShift),
        Tool::Eraser => ("level-hint-eraser", Deed::WithShift),
        Tool::Wire => ("level-hint-wire", Deed::Drag),
        Tool::Path => ("level-hint-path", Deed::Drag),
        Tool::Stamp if state.is_pasting() => ("level-hint-paste", TURNING),
        Tool::Stamp => ("level-hint-stamp", TURNING),
        Tool::Rectangle | Tool::Ellipse => ("level-hint-figure", Deed::Drag),
        Tool::Fill | Tool::Replace => ("level-hint-fill", Deed::Click),
        Tool::Player => ("level-hint-player", Deed::Click),
        Tool::Message => ("level-hint-message", Deed::Click),
        Tool::Line | Tool::Picker => ("level-hint-any", Deed::RightDrag),
    };
    Lesson { key, deed }
}

impl HintBar {
    /// At the foot of `room`, and as tall as its text needs. `last_line` is added to that.
    pub(super) fn new(ui: &Ui, room: Rect, state: &LevelState, last_line: Option<String>) -> Self {
        let theme = Theme::of(ui);
        // These tell how things stand, so they are never learnt.
        let notice =
            play::banner(state).or_else(|| state.is_floating().then(|| tr!("level-hint-floating")));
        let lesson =
            Some(lesson_for(state)).filter(|lesson| notice.is_none() && !lesson.is_learnt(ui));
        let (colour, button_width) = match lesson {
            Some(_) => (theme.text_weak, ROW_HEIGHT),
            None => (theme.text_strong, 0.0),
        };
        let first_line = notice.or(lesson.map(|lesson| tr!(lesson.key)));
        let text = Vec::from_iter(first_line.into_iter().chain(last_line)).join("\n");
        let width = room.width() - 2.0 * PADDING.x - button_width;
        let font = FontId::proportional(12.0);
        let galley = (!text.is_empty()).then(|| ui.painter().layout(text, font, colour, width));
        let height = galley.as_ref().map_or(0.0, |galley| {
            (galley.size().y + 2.0 * PADDING.y).ceil().max(ROW_HEIGHT)
        });
        Self {
            galley,
            lesson,
            rect: room.with_min_y(room.bottom() - height),
        }
    }

    pub(super) fn show(self, ui: &mut Ui, map: &Response) {
        Lesson::watch(self.lesson, ui, map);
        let (Some(galley), rect) = (self.galley, self.rect) else {
            return;
        };
        let theme = Theme::of(ui);
        let response = ui.interact(rect, ui.scope_id().with("hint"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, theme.panel);
        painter.hline(rect.x_range(), rect.top() + 0.5, (1.0, theme.border));
        let corner = rect.left_center() + vec2(PADDING.x, -galley.size().y / 2.0);
        painter.galley(corner, galley, theme.text);
        if let Some(lesson) = self.lesson {
            let button = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(ROW_HEIGHT), rect);
            lessons::dismiss_ui(ui, button, lesson.key);
        }
    }
}
