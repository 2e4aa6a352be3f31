//! The card at the foot of the canvas that says what to do now.

use egui::{Align2, FontId, Key, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::script::editing::SceneState;
use crate::script::editing::scene::Tool;
use crate::tr;
use crate::widgets::lessons::{self, Deed, Lesson};
use crate::widgets::theme::{RADIUS, ROW_HEIGHT, Theme};

/// Says what the scene lacks, for as long as it does.
fn advice_for(state: &SceneState) -> Option<&'static str> {
    if state.tool() != Tool::Select {
        None
    } else if state.scene().entities.is_empty() {
        Some("scene-hint-empty")
    } else {
        (state.is_spatial() && state.game.session().is_bare).then_some("scene-hint-no-camera")
    }
}

fn lesson_for(state: &SceneState) -> Lesson {
    let (key, deed) = match state.tool() {
        Tool::Select if state.is_spatial() => ("scene-hint-space", Deed::RightDrag),
        Tool::Select if state.selected_map().is_some() => {
            ("scene-hint-map", Deed::AnyOf(&[Key::B]))
        }
        Tool::Select => ("scene-hint-select", Deed::Drag),
        Tool::Turn | Tool::Scale => ("scene-hint-shaping", Deed::Drag),
        Tool::Paint | Tool::Erase => ("scene-hint-paint", Deed::WithShift),
        Tool::Line | Tool::Fill => ("scene-hint-stamp", Deed::WithAlt),
        Tool::Rectangle | Tool::Ellipse => ("scene-hint-figure", Deed::Drag),
        Tool::Pick => ("scene-hint-pick", Deed::Click),
    };
    Lesson { key, deed }
}

/// Before the canvas acts on this frame's input.
pub(super) fn watch(ui: &Ui, canvas: &Response, state: &SceneState) {
    let lesson = advice_for(state).is_none().then(|| lesson_for(state));
    Lesson::watch(lesson, ui, canvas);
}

pub(super) fn show(ui: &mut Ui, viewport: Rect, state: &SceneState) {
    let lesson = lesson_for(state);
    let (key, button_width) = match advice_for(state) {
        Some(advice) => (advice, 0.0),
        None if lesson.is_learnt(ui) => return,
        None => (lesson.key, ROW_HEIGHT),
    };
    let theme = Theme::of(ui);
    let painter = ui.painter_at(viewport);
    let width = viewport.width() - 32.0 - button_width;
    let galley = painter.layout(tr!(key), FontId::proportional(11.0), theme.text, width);
    let size = (galley.size() + vec2(16.0 + button_width, 8.0)).max(Vec2::splat(ROW_HEIGHT));
    let card = Align2::CENTER_BOTTOM.anchor_size(viewport.center_bottom() - vec2(0.0, 8.0), size);
    let response = ui.interact(card, ui.scope_id().with("hint"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
    painter.rect_filled(card, RADIUS, theme.raised);
    let corner = card.left_center() + vec2(8.0, -galley.size().y / 2.0);
    painter.galley(corner, galley, theme.text);
    if button_width > 0.0 {
        let button = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(ROW_HEIGHT), card);
        lessons::dismiss_ui(ui, button, key);
    }
}
