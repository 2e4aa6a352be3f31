//! Drawing the visible part of each visible line.

use std::ops::Range;

use egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, RichText, Shape, Stroke, StrokeKind, Ui, pos2,
    vec2,
};
use ropey::Rope;
use unicode_segmentation::UnicodeSegmentation;

use super::geometry::{FONT, GUTTER_GAP, Geometry, MARK_WIDTH};
use super::motion::Navigate;
use super::syntax::{Span, token_at};
use super::{CodeEditor, columns};
use crate::document::Problem;
use crate::widgets::controls::with_quotes;
use crate::widgets::fonts;
use crate::widgets::theme::{self, Hue, Theme};

const MARK_SIZE: f32 = 14.0;
/// More problems than this on one line are not drawn.
const MARKS_PER_LINE: usize = 16;
/// A message at the end of a line is left out if it has less room than this.
const MESSAGE_MIN_WIDTH: f32 = 60.0;

/// One line's visible stretch, laid out.
struct Row<'a> {
    line: usize,
    /// The whole line, without its ending.
    bytes: Range<usize>,
    visible: Range<usize>,
    text: std::borrow::Cow<'a, str>,
    first_column: usize,
    gap: Gap,
}

/// The room in a line for text that an input method is composing.
struct Gap {
    byte: usize,
    /// How far it pushes the rest of the line aside.
    columns: usize,
}

impl Row<'_> {
    /// A place outside the visible stretch gives its nearer end.
    fn column(&self, byte: usize) -> usize {
        let before = self
            .text
            .floor_char_boundary(byte.saturating_sub(self.visible.start));
        columns::advance(self.first_column, &self.text[..before])
            + if byte > self.gap.byte {
                self.gap.columns
            } else {
                0
            }
    }

    fn cells(&self, geometry: &Geometry, bytes: &Range<usize>) -> Rect {
        geometry.cells(self.line, self.column(bytes.start)..self.column(bytes.end))
    }
}

impl CodeEditor {
    pub(super) fn paint(&mut self, ui: &Ui, geometry: &Geometry, response: &Response) {
        let rope = self.buffer.rope().clone();
        let lines = geometry.visible_lines();
        ui.painter()
            .rect_filled(geometry.whole, 0, Theme::of(ui).canvas);
        if !self.buffer.syntax.catch_up(&rope, geometry.top_line()) {
            ui.request_repaint();
        }
        self.caret_rect = None;
        let painter = ui.painter_at(geometry.text);
        let mut hovered = Vec::new();
        for line in lines {
            // The highlighter must also read the lines that a fold hides.
            self.buffer
                .syntax
                .catch_up(&rope, if geometry.hidden.is_empty() { 0 } else { line });
            let row = self.lay_out(&rope, geometry, line);
            self.paint_behind(ui, &painter, geometry, &row);
            paint_text(
                &painter,
                Theme::of(ui),
                geometry,
                &row,
                self.buffer.syntax.spans(&rope, line),
            );
            self.paint_gutter(ui, geometry, line, response.hover_pos());
            hovered.extend(self.paint_problems(ui, geometry, &row, response.hover_pos()));
            if (row.visible.start..=row.visible.end).contains(&self.caret()) {
                self.paint_caret(ui, &painter, geometry, &row, response.has_focus());
            }
        }
        let pointer = response
            .hover_pos()
            .filter(|at| geometry.text.contains(*at));
        self.pointed_at = pointer
            .and_then(|at| self.byte_under(geometry, at))
            .map(|byte| (byte, response.clone()));
        if !hovered.is_empty() {
            response
                .clone()
                .on_hover_ui_at_pointer(|ui| problems_ui(ui, &hovered));
        }
    }

    fn lay_out<'a>(&mut self, rope: &'a Rope, geometry: &Geometry, line: usize) -> Row<'a> {
        let bytes = rope.line_range(line);
        let has_preedit = (bytes.start..=bytes.end).contains(&self.caret());
        let gap = Gap {
            byte: self.caret(),
            columns: if has_preedit {
                columns::width(&self.preedit)
            } else {
                0
            },
        };
        // A wide character may straddle either edge.
        let left = geometry.column_at(geometry.text.left()) - 2.0 - gap.columns as f64;
        let right = geometry.column_at(geometry.text.right()) + 2.0;
        let start = if left > 0.0 {
            self.buffer.byte_at(line, left)
        } else {
            bytes.start
        };
        let is_short = (bytes.len() as f64) < right;
        let visible = start..if is_short {
            bytes.end
        } else {
            self.buffer.byte_at(line, right).max(start)
        };
        let first_column = if start > bytes.start {
            self.buffer.column_of(start)
        } else {
            0
        };
        Row {
            line,
            bytes,
            text: rope.text(visible.clone()),
            visible,
            first_column,
            gap,
        }
    }

    /// The line's number, the current line, matches, the selection and matched brackets.
    fn paint_behind(&mut self, ui: &Ui, painter: &Painter, geometry: &Geometry, row: &Row) {
        let theme = Theme::of(ui);
        let selected = self.selection();
        let rect = geometry.row(row.line);
        let is_current = (row.bytes.start..=row.bytes.end).contains(&self.caret());
        let whole = ui.painter_at(geometry.whole);
        if is_current && selected.is_empty() {
            whole.rect_filled(rect, 0, theme.grid);
        }
        if self.current_line == Some(row.line) {
            whole.rect_filled(rect, 0, theme.hue(Hue::Yellow).gamma_multiply(0.2));
        }
        let colour = if is_current {
            theme.text_strong
        } else {
            theme.text_weak.gamma_multiply(0.75)
        };
        let corner = pos2(geometry.text.left() - GUTTER_GAP, rect.center().y);
        whole.text(corner, Align2::RIGHT_CENTER, row.line + 1, FONT, colour);

        if self.bar.is_finding() {
            let matches = self.search.matches(&self.buffer);
            let from_here =
                &matches[matches.partition_point(|found| found.end <= row.visible.start)..];
            for found in from_here
                .iter()
                .take_while(|found| found.start < row.visible.end)
            {
                let cells = row.cells(geometry, found);
                let yellow = theme.hue(Hue::Yellow);
                let outline = if *found == selected {
                    Stroke::new(1.0, yellow)
                } else {
                    Stroke::NONE
                };
                painter.rect(
                    cells,
                    2,
                    yellow.gamma_multiply(0.2),
                    outline,
                    StrokeKind::Inside,
                );
            }
        }
        if !selected.is_empty() && selected.start <= row.bytes.end && selected.end > row.bytes.start
        {
            let mut cells = row.cells(geometry, &selected);
            // A sliver shows that the line ending is selected.
            cells.max.x += if selected.end > row.bytes.end {
                geometry.column_width * 0.6
            } else {
                0.0
            };
            painter.rect_filled(cells, 0, ui.visuals().selection.bg_fill);
        }
        let brackets = if selected.is_empty() {
            self.buffer.brackets()
        } else {
            None
        };
        for bracket in brackets
            .into_iter()
            .flatten()
            .filter(|bracket| row.visible.contains(bracket))
        {
            let end = row.column(bracket + 1);
            let cell = geometry
                .cells(row.line, end.saturating_sub(1)..end)
                .shrink2(vec2(0.0, 1.0));
            painter.rect(
                cell,
                2,
                theme.hover,
                Stroke::new(1.0, theme.border_strong),
                StrokeKind::Middle,
            );
        }
    }

    fn paint_caret(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        geometry: &Geometry,
        row: &Row,
        has_focus: bool,
    ) {
        let start = row.column(self.caret());
        let composed = geometry.cells(row.line, start..start + row.gap.columns);
        if !self.preedit.is_empty() {
            let colour = Theme::of(ui).text_strong;
            paint_graphemes(painter, geometry, row.line, start, &self.preedit, |_| {
                colour
            });
            painter.hline(
                composed.x_range(),
                composed.bottom() - 1.5,
                (1.0, theme::accent(ui)),
            );
        }
        let caret = composed.with_min_x(composed.right());
        self.caret_rect = Some(caret).filter(|caret| geometry.text.intersects(*caret));
        if has_focus {
            painter.vline(
                caret.left(),
                caret.y_range().shrink(1.0),
                ui.visuals().text_cursor.stroke,
            );
        }
    }

    /// Squiggles, the gutter's mark and the message. Returns the problems that the pointer is on.
    fn paint_problems(
        &self,
        ui: &Ui,
        geometry: &Geometry,
        row: &Row,
        pointer: Option<Pos2>,
    ) -> Vec<Problem> {
        let theme = Theme::of(ui);
        let rect = geometry.row(row.line);
        let painter = ui.painter_at(geometry.text);
        let marks: Vec<_> = self
            .buffer
            .marks
            .touching(row.bytes.clone())
            .take(MARKS_PER_LINE)
            .collect();
        let is_pointed_at = |rect: Rect| pointer.is_some_and(|pointer| rect.contains(pointer));
        let mut points_at_all = false;
        if let Some((_, worst)) = marks
            .iter()
            .find(|(bytes, _)| bytes.start >= row.bytes.start)
        {
            let (icon, colour) = theme.severity(worst.severity);
            let centre = pos2(rect.left() + MARK_WIDTH / 2.0, rect.center().y);
            ui.painter_at(geometry.whole).text(
                centre,
                Align2::CENTER_CENTER,
                icon,
                fonts::icon(MARK_SIZE),
                colour,
            );
            points_at_all = is_pointed_at(rect.with_max_x(geometry.text.left()));

            let left = geometry
                .x(row.column(row.bytes.end + 1) + 3)
                .max(geometry.text.left());
            let room = rect.with_min_x(left).with_max_x(rect.right() - 12.0);
            if room.width() >= MESSAGE_MIN_WIDTH {
                let message = RichText::new(with_quotes(
                    worst.message.lines().next().unwrap_or_default(),
                ))
                .size(12.0);
                let galley = egui::WidgetText::from(message);
                let galley = galley.into_galley(
                    ui,
                    Some(egui::TextWrapMode::Truncate),
                    room.width(),
                    egui::TextStyle::Body,
                );
                let placed = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), room);
                painter.rect_filled(
                    placed.expand2(vec2(6.0, 1.0)),
                    theme::RADIUS,
                    colour.gamma_multiply(0.1),
                );
                painter.galley(placed.min, galley, colour);
                points_at_all |= is_pointed_at(placed);
            }
        }
        let mut hovered = Vec::new();
        for (bytes, problem) in marks {
            let mut cells = row.cells(geometry, &bytes);
            if bytes.start >= row.bytes.start {
                cells.max.x = cells.max.x.max(cells.min.x + geometry.column_width);
            }
            paint_squiggle(&painter, cells, theme.severity_colour(problem.severity));
            if points_at_all || is_pointed_at(cells) {
                hovered.push(problem.clone());
            }
        }
        hovered
    }
}

fn paint_text(painter: &Painter, theme: &Theme, geometry: &Geometry, row: &Row, spans: &[Span]) {
    let split = if row.gap.columns > 0 {
        row.gap.byte.clamp(row.visible.start, row.visible.end)
    } else {
        row.visible.end
    };
    let (before, after) = row.text.split_at(split - row.visible.start);
    let after_column = columns::advance(row.first_column, before) + row.gap.columns;
    for (start, column, text) in [
        (row.visible.start, row.first_column, before),
        (split, after_column, after),
    ] {
        let colour_at = |offset: usize| {
            token_at(spans, start + offset - row.bytes.start)
                .map_or(theme.text, |token| token.colour(theme))
        };
        paint_graphemes(painter, geometry, row.line, column, text, colour_at);
    }
}

/// ASCII words are drawn whole and everything else alone in its cells, which keeps the text on its
/// grid and stops the font from joining `~=` into a sign that is not in the file.
fn paint_graphemes(
    painter: &Painter,
    geometry: &Geometry,
    line: usize,
    mut column: usize,
    text: &str,
    colour_at: impl Fn(usize) -> Color32,
) {
    let is_letter =
        |grapheme: &str| matches!(grapheme.as_bytes(), [byte] if byte.is_ascii_alphanumeric());
    let mut graphemes = text.grapheme_indices(true).peekable();
    let y = geometry.row(line).center().y;
    while let Some((start, first)) = graphemes.next() {
        let colour = colour_at(start);
        let mut end = start + first.len();
        while is_letter(first)
            && graphemes
                .next_if(|&(at, next)| is_letter(next) && colour_at(at) == colour)
                .is_some()
        {
            end += 1;
        }
        let piece = &text[start..end];
        let next_column = columns::advance(column, piece);
        let centre = pos2((geometry.x(column) + geometry.x(next_column)) / 2.0, y);
        if piece != " " && piece != "\t" {
            let shown = if piece.starts_with(char::is_control) {
                "\u{fffd}"
            } else {
                piece
            };
            painter.text(centre, Align2::CENTER_CENTER, shown, FONT, colour);
        }
        column = next_column;
    }
}

fn paint_squiggle(painter: &Painter, cells: Rect, colour: Color32) {
    const STEP: f32 = 2.5;
    let point = |step: usize| {
        pos2(
            cells.left() + step as f32 * STEP,
            cells.bottom() - 1.0 - (step % 2) as f32 * 2.0,
        )
    };
    let points = (0..=(cells.width() / STEP).round() as usize)
        .map(point)
        .collect();
    painter.add(Shape::line(points, Stroke::new(1.0, colour)));
}

fn problems_ui(ui: &mut Ui, problems: &[Problem]) {
    for problem in problems {
        let (icon, colour) = Theme::of(ui).severity(problem.severity);
        ui.horizontal_top(|ui| {
            ui.label(
                RichText::new(icon)
                    .font(fonts::icon(MARK_SIZE))
                    .color(colour),
            );
            ui.add(egui::Label::new(with_quotes(&problem.message)).wrap());
        });
    }
}
