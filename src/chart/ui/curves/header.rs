//! The head of a lane: its name, and its value at the playhead.

use egui::{Align, Align2, Color32, Rect, RichText, StrokeKind, Ui, Vec2, vec2};

use super::axis::LaneView;
use super::labels::brief_value;
use super::lane::hue;
use super::orientation::Orientation;
use crate::chart::model::Value;
use crate::chart::ui::colours::colour_of;
use crate::widgets::controls::paint_truncated;
use crate::widgets::theme::Theme;

/// A lower header shows only the name.
const ROOM_FOR_VALUE: f32 = 32.0;
const SWATCH_SIZE: Vec2 = vec2(24.0, 10.0);

/// `flat` is where the header lies on the flat plane.
pub(crate) fn paint(ui: &Ui, view: &LaneView, flat: Rect, value: Option<Value>, is_current: bool) {
    let theme = Theme::of(ui);
    let colour = theme.hue(hue(view.lane.property));
    let rect = view.orientation.window_rect(flat);
    let name = RichText::new(view.lane.property.label());
    // A variable has whatever name its shader gives it, which is often long.
    let name = if view.lane.uniform().is_some() {
        name.small()
    } else {
        name
    };
    let (mark, inside, across, name) = match view.orientation {
        Orientation::Rightward => (
            rect.with_max_x(rect.left() + 2.0),
            rect.with_min_x(rect.left() + 8.0)
                .with_max_x(rect.right() - 2.0),
            Align::Min,
            name,
        ),
        Orientation::Upward => (
            rect.with_max_y(rect.top() + 2.0),
            rect.shrink(1.0),
            Align::Center,
            name.small(),
        ),
    };
    if is_current {
        ui.painter().rect_filled(rect, 0, theme.control);
        ui.painter().rect_filled(mark, 0, colour);
    }
    let Some(value) = value.filter(|_| rect.height() >= ROOM_FOR_VALUE) else {
        paint_truncated(ui, inside, Align2([across, Align::Center]), name, colour);
        return;
    };
    let (upper, lower) = inside.split_top_bottom_at_y(inside.center().y);
    paint_truncated(ui, upper, Align2([across, Align::Max]), name, colour);
    // A colour's numbers are too long for a header, and say less than the colour itself.
    if let Some(fill) = colour_in(&value) {
        let room = lower.shrink(2.0);
        let size = SWATCH_SIZE.min(room.size());
        let swatch = Align2([across, Align::Min]).align_size_within_rect(size, room);
        ui.painter().rect(
            swatch,
            2,
            fill,
            (1.0, theme.border_strong),
            StrokeKind::Inside,
        );
        return;
    }
    let value = RichText::new(brief_value(&value)).small();
    paint_truncated(
        ui,
        lower,
        Align2([across, Align::Min]),
        value,
        theme.text_weak,
    );
}

/// A shader's variable with four channels is a colour too.
fn colour_in(value: &Value) -> Option<Color32> {
    match value {
        Value::Colour(levels) => Some(colour_of(*levels)),
        Value::Vector(levels) => {
            let levels = <[f64; 4]>::try_from(&levels[..]).ok()?;
            let [red, green, blue, alpha] = levels.map(|level| level as u8);
            Some(Color32::from_rgba_unmultiplied(red, green, blue, alpha))
        }
        Value::Number(_) | Value::Text(_) => None,
    }
}
