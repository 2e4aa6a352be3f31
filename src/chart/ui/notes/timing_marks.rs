//! Shows at each note how it was last played by hand.

use egui::{Align2, FontId, Rect, Ui, pos2, vec2};

use super::axis::{FieldAxis, NOTE_HEIGHT};
use crate::chart::editing::ChartState;
use crate::chart::judging::{Judgement, Mark};
use crate::chart::ui::colours::judgement_hue;
use crate::chart::ui::labels::judgement_name;
use crate::widgets::theme::{SMALL_TEXT_SIZE, Theme};

/// With more notes in view there is no room for marks.
const MOST_MARKED: usize = 300;
const LABEL_GAP: f32 = 4.0;

/// A stroke crosses the note's column where it was struck, so above it if that was late. A label
/// gives the error in milliseconds, where it would cover no note and no other label.
pub(super) fn paint(ui: &Ui, axis: &FieldAxis, state: &ChartState) {
    let (Some(outcome), Some(played)) = (state.hand_play.outcome(), state.played_line()) else {
        return;
    };
    let (_, within) = played.notes.between(axis.visible());
    if within.len() > MOST_MARKED {
        return;
    }
    let theme = Theme::of(ui);
    let painter = ui.painter_at(axis.rect);
    let head_of = |timed: &_| axis.note_rect(played.notes.note(timed), [timed.hit; 2]);
    let mut taken: Vec<Rect> = within.iter().map(head_of).collect();
    for timed in within {
        let Some(mark) = outcome.mark_of(played.notes.note(timed).origin.id, timed) else {
            continue;
        };
        let head = head_of(timed);
        let colour = theme.hue(judgement_hue(mark.judgement));
        if let Some(error) = mark.error_seconds {
            let y = axis.y(timed.hit + error * outcome.rate());
            let stroke =
                Rect::from_x_y_ranges(head.x_range(), y - 1.0..=y + 1.0).expand2(vec2(2.0, 0.0));
            painter.rect_filled(stroke.expand(1.0), 1, theme.canvas);
            painter.rect_filled(stroke, 1, colour);
        }
        let text =
            painter.layout_no_wrap(label(mark), FontId::proportional(SMALL_TEXT_SIZE), colour);
        let size = vec2(text.size().x, NOTE_HEIGHT + 2.0);
        let y = head.center().y;
        let places = [
            Align2::LEFT_CENTER.anchor_size(pos2(head.right() + LABEL_GAP, y), size),
            Align2::RIGHT_CENTER.anchor_size(pos2(head.left() - LABEL_GAP, y), size),
        ];
        let is_free = |place: &Rect| {
            axis.rect.contains_rect(*place) && !taken.iter().any(|other| other.intersects(*place))
        };
        if let Some(place) = places.into_iter().find(is_free) {
            taken.push(place);
            painter.rect_filled(place.expand(1.0), 2, theme.canvas);
            painter.galley(place.center() - text.size() / 2.0, text, colour);
        }
    }
}

/// A drag or a flick has no error, since any moment of its window earns it.
fn label(mark: Mark) -> String {
    match (mark.error_seconds, mark.judgement) {
        (Some(error), _) => format!("{:+}", (error * 1000.0).round() as i32),
        (None, Judgement::Perfect) => "✓".to_owned(),
        (None, judgement) => judgement_name(judgement),
    }
}
