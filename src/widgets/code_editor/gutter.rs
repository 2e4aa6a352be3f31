//! Breakpoints and fold arrows, beside the line numbers.

use egui::{Align2, Pos2, Response, Ui, pos2};

use super::buffer::Breakpoint;
use super::geometry::{FONT, GUTTER_GAP, Geometry, MARK_WIDTH};
use super::motion::Navigate;
use super::{CodeEditor, folding};
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{fonts, icons};

impl CodeEditor {
    /// The line of each breakpoint, from 0, with its condition. Breakpoints move with the text.
    pub(crate) fn breakpoints(&self) -> Vec<(usize, String)> {
        let rope = self.buffer.rope();
        let breakpoints = self.buffer.breakpoints.iter();
        let mut all: Vec<_> = breakpoints
            .map(|breakpoint| (breakpoint.line(rope), breakpoint.condition.clone()))
            .collect();
        all.sort_by_key(|(line, _)| *line);
        all.dedup_by_key(|(line, _)| *line);
        all
    }

    /// An empty condition always stops the program, and `None` removes the line's breakpoint.
    pub(crate) fn set_breakpoint(&mut self, line: usize, condition: Option<String>) {
        let rope = self.buffer.rope().clone();
        let breakpoints = &mut self.buffer.breakpoints;
        breakpoints.retain(|breakpoint| breakpoint.line(&rope) != line);
        if let Some(condition) = condition {
            let byte = rope.indentation(line.min(rope.len_lines() - 1)).end;
            breakpoints.push(Breakpoint { byte, condition });
        }
    }

    /// A breakpoint on a line without code would never be met, so it goes to the next line that has
    /// some.
    pub(crate) fn toggle_breakpoint(&mut self, line: usize) {
        let rope = self.buffer.rope().clone();
        let all = self.breakpoints();
        let is_set = |line: &usize| all.iter().any(|(marked, _)| marked == line);
        let mut has_code = |line: &usize| {
            rope.indentation(*line).end < rope.line_range(*line).end
                && self.buffer.is_code(rope.indentation(*line).end)
        };
        if let Some(line) = (line..rope.len_lines()).find(|line| is_set(line) || has_code(line)) {
            self.set_breakpoint(line, (!is_set(&line)).then(String::new));
        }
    }

    /// Returns whether the pointer was pressed on a breakpoint's place or on a fold arrow.
    pub(super) fn handle_gutter(
        &mut self,
        ui: &Ui,
        response: &Response,
        geometry: &Geometry,
    ) -> bool {
        let origin = ui
            .input(|input| input.pointer.press_origin())
            .or(response.interact_pointer_pos());
        let Some(at) = origin
            .filter(|at| at.x < geometry.text.left() && response.interact_pointer_pos().is_some())
        else {
            return false;
        };
        let line = geometry.line_at(at.y).min(geometry.line_count - 1);
        let is_mark = self.has_breakpoints && at.x < geometry.whole.left() + MARK_WIDTH;
        let is_arrow = at.x >= geometry.text.left() - GUTTER_GAP
            && folding::opens_block(self.buffer.rope(), line);
        if response.clicked() && is_mark {
            self.toggle_breakpoint(line);
        } else if response.clicked() && is_arrow {
            self.buffer.toggle_fold(line);
        }
        is_mark || is_arrow
    }

    pub(super) fn paint_gutter(
        &mut self,
        ui: &Ui,
        geometry: &Geometry,
        line: usize,
        pointer: Option<Pos2>,
    ) {
        let theme = Theme::of(ui);
        let painter = ui.painter_at(geometry.whole);
        let row = geometry.row(line);
        let pointer = pointer.filter(|at| at.x < geometry.text.left());
        let bytes = self.buffer.rope().line_range(line);
        let mark = pos2(row.left() + MARK_WIDTH / 2.0, row.center().y);
        let breakpoint = self
            .buffer
            .breakpoints
            .iter()
            .find(|breakpoint| (bytes.start..=bytes.end).contains(&breakpoint.byte));
        match breakpoint.map(|breakpoint| breakpoint.condition.is_empty()) {
            Some(true) => {
                painter.circle_filled(mark, 5.0, theme.hue(Hue::Red));
            }
            Some(false) => {
                painter.circle_stroke(mark, 4.0, (2.5, theme.hue(Hue::Red)));
            }
            None if self.has_breakpoints && pointer.is_some_and(|at| row.contains(at)) => {
                painter.circle_filled(mark, 5.0, theme.hue(Hue::Red).gamma_multiply(0.35));
            }
            None => {}
        }
        if self.current_line == Some(line) {
            painter.text(
                mark,
                Align2::CENTER_CENTER,
                icons::ICON_ARROW_FORWARD.codepoint,
                fonts::icon(18.0),
                theme.hue(Hue::Yellow),
            );
        }
        let is_folded = geometry.hidden.begins_at(line + 1);
        if is_folded || pointer.is_some() && folding::opens_block(self.buffer.rope(), line) {
            let arrow = if is_folded {
                icons::ICON_CHEVRON_RIGHT
            } else {
                icons::ICON_KEYBOARD_ARROW_DOWN
            }
            .codepoint;
            let centre = pos2(geometry.text.left() - GUTTER_GAP / 2.0 + 1.0, mark.y);
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                arrow,
                fonts::icon(14.0),
                theme.text_weak,
            );
        }
        if is_folded {
            let end = self.buffer.column_of(bytes.end);
            let cells = geometry
                .cells(line, end + 1..end + 3)
                .shrink2(egui::vec2(0.0, 3.0));
            let painter = ui.painter_at(geometry.text);
            painter.rect_filled(cells, 3, theme.hover);
            painter.text(
                cells.center() - egui::vec2(0.0, 3.0),
                Align2::CENTER_CENTER,
                "…",
                FONT,
                theme.text,
            );
        }
    }
}
