//! Line numbers, with the breakpoints and fold arrows beside them.

use egui::{Align2, Color32, Pos2, Rect, Response, Shape, Ui, pos2};

use super::buffer::Buffer;
use super::folding;
use super::geometry::{GUTTER_GAP, Geometry, MARK_WIDTH};
use super::motion::Navigate;
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{fonts, icons};

/// A breakpoint on a line without code would never be met, so it goes to the next line that has
/// some.
pub fn toggle_breakpoint(buffer: &mut Buffer, line: usize) {
    let rope = buffer.rope().clone();
    for line in line..rope.len_lines() {
        let is_set = buffer.breakpoints.condition_at(&rope, line).is_some();
        if is_set || !rope.is_blank(line) && buffer.is_code(rope.indentation(line).end) {
            return buffer
                .breakpoints
                .set(&rope, line, (!is_set).then(String::new));
        }
    }
}

/// Folds or unfolds the block that this line opens, or with `None` all blocks. A caret that would
/// be hidden moves up to the line that stays.
pub fn toggle_fold(buffer: &mut Buffer, line: Option<usize>) {
    let rope = buffer.rope().clone();
    match line {
        Some(line) => buffer.layout.folds.toggle(&rope, line),
        None => buffer.layout.folds.toggle_all(&rope),
    }
    let lifted = buffer.selections().map(|selection| {
        match buffer
            .layout
            .folds
            .hiding(rope.byte_to_line(selection.caret))
        {
            Some(fold) => selection.moved_to(rope.line_range(fold.start - 1).end, false),
            None => selection,
        }
    });
    buffer.select(lifted);
    buffer.reveal = None;
}

/// What the gutter shows of a running program.
#[derive(Clone, Copy)]
pub struct Gutter {
    /// A click sets a breakpoint.
    pub has_breakpoints: bool,
    /// The line, from 0, at which the program stands.
    pub current_line: Option<usize>,
}

impl Gutter {
    /// Returns whether the pointer was pressed on a breakpoint's place or on a fold arrow.
    pub fn handle(
        self,
        ui: &Ui,
        response: &Response,
        geometry: &Geometry,
        buffer: &mut Buffer,
    ) -> bool {
        let frame = &geometry.frame;
        let origin = ui
            .input(|input| input.pointer.press_origin())
            .or(response.interact_pointer_pos());
        let Some(at) = origin
            .filter(|at| at.x < frame.text.left() && response.interact_pointer_pos().is_some())
        else {
            return false;
        };
        let line = geometry.nearest_row(at.y).line;
        let is_mark = self.has_breakpoints && at.x < frame.whole.left() + MARK_WIDTH;
        let is_arrow =
            at.x >= frame.text.left() - GUTTER_GAP && folding::opens_block(buffer.rope(), line);
        if response.clicked() && is_mark {
            toggle_breakpoint(buffer, line);
        } else if response.clicked() && is_arrow {
            toggle_fold(buffer, Some(line));
        }
        is_mark || is_arrow
    }

    /// Beside the first row of a line, which is at `row`.
    pub fn paint(
        self,
        ui: &Ui,
        geometry: &Geometry,
        buffer: &Buffer,
        (line, row): (usize, Rect),
        pointer: Option<Pos2>,
    ) {
        let theme = Theme::of(ui);
        let frame = &geometry.frame;
        let painter = ui.painter_at(frame.whole);
        let rope = buffer.rope();
        let colour = if buffer
            .selections()
            .touching(rope.line_range(line))
            .is_empty()
        {
            theme.text_weak.gamma_multiply(0.75)
        } else {
            theme.text_strong
        };
        let corner = pos2(frame.text.left() - GUTTER_GAP, row.center().y);
        painter.text(
            corner,
            Align2::RIGHT_CENTER,
            line + 1,
            frame.font.clone(),
            colour,
        );

        let pointer = pointer.filter(|at| at.x < frame.text.left());
        let mark = pos2(row.left() + MARK_WIDTH / 2.0, row.center().y);
        let blue = theme.hue(Hue::Blue);
        let is_offered = self.has_breakpoints && pointer.is_some_and(|at| row.contains(at));
        painter.extend(match buffer.breakpoints.condition_at(rope, line) {
            Some("") => Some(breakpoint_shape(mark, blue, blue)),
            Some(_) => Some(breakpoint_shape(mark, Color32::TRANSPARENT, blue)),
            None => is_offered
                .then(|| breakpoint_shape(mark, blue.gamma_multiply(0.35), Color32::TRANSPARENT)),
        });
        if self.current_line == Some(line) {
            let arrow = icons::ICON_ARROW_FORWARD.codepoint;
            let yellow = theme.hue(Hue::Yellow);
            painter.text(
                mark,
                Align2::CENTER_CENTER,
                arrow,
                fonts::icon(18.0),
                yellow,
            );
        }
        let is_folded = buffer.layout.folds.hiding(line + 1).is_some();
        if is_folded || pointer.is_some() && folding::opens_block(rope, line) {
            let arrow = if is_folded {
                icons::ICON_CHEVRON_RIGHT.codepoint
            } else {
                icons::ICON_KEYBOARD_ARROW_DOWN.codepoint
            };
            let centre = gap_centre(geometry, row);
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                arrow,
                fonts::icon(14.0),
                theme.text_weak,
            );
        }
    }
}

/// A tag that points at its line. A dot would look like the sign of an error, which stands in the
/// same place.
fn breakpoint_shape(centre: Pos2, fill: Color32, outline: Color32) -> Shape {
    let corners = [
        (-6.0, -4.0),
        (2.0, -4.0),
        (6.0, 0.0),
        (2.0, 4.0),
        (-6.0, 4.0),
    ];
    let corners = corners.map(|(x, y)| centre + egui::vec2(x, y));
    Shape::convex_polygon(corners.into(), fill, (1.5, outline))
}

/// The middle of the room between a line's number and its text.
pub fn gap_centre(geometry: &Geometry, row: Rect) -> Pos2 {
    pos2(
        geometry.frame.text.left() - GUTTER_GAP / 2.0 + 1.0,
        row.center().y,
    )
}
